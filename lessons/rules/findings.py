"""Which steps are solutions, whether the code yields, returns, collects or only counts them.

Two things can happen at a step: the search *arrives* at a solution, or it *hands over* an answer.
Each solution is announced once, at one of the two.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from lessons.history import Call, History, Step
from lessons.rules.base import Answer
from lessons.rules.matching import places_of_pushes
from lessons.rules.walk import PuzzleWalk, Walk


@dataclass(frozen=True)
class Findings:
    """Steps are given by their index. The outcome's is len(history)."""

    walk: Walk
    solutions: Sequence[int]
    right_yields: Sequence[int]  # the "solution" steps whose answer is not wrong
    checked: Sequence[int]  # those, and the outcome, that we have checked for ourselves

    def is_solution(self, step: Step) -> bool:
        return _latest(self.solutions, step.index) == step.index

    def is_success(self, step: Step) -> bool:
        """Has this step earned the colour of success? Only what we have checked does."""
        if step.kind in ("solution", "end"):
            return bool(self.solutions) and _latest(self.checked, step.index) == step.index
        return isinstance(self.walk, PuzzleWalk) and step.kind != "start" and self.is_solution(step)

    @property
    def are_checked(self) -> bool:
        """If not, the solutions are only what the program takes for such."""
        return isinstance(self.walk, PuzzleWalk) or bool(self.checked)

    @property
    def are_all(self) -> bool:
        """If not, the search may have reached others, and not handed them over."""
        return self.are_checked or not self.walk.history.answers_are_some

    def found_by(self, step: Step) -> int:
        """How many solutions the steps up to this one have found."""
        return bisect_right(self.solutions, min(step.index, len(step.history) - 1))

    def unwinds(self, step: Step) -> bool:
        """Is this one of the pops that follow the last solution, with no push to come?"""
        pushes = step.history.where("push")
        solution = _latest(self.solutions, step.index - 1)
        if step.history.yields or not pushes or solution is None:
            return False
        return pushes[-1] <= solution

    def led_to_solution(self, pop: Step) -> bool:
        """Was a solution found while the item that this step pops was on the stack?"""
        pushes = pop.history.where("push")
        solution = _latest(self.solutions, pop.index - 1)
        if solution is None:
            return False
        since = slice(bisect_right(pushes, solution), bisect_right(pushes, pop.index))
        return len(pop.stack) not in places_of_pushes(pop.history)[since]

    def answer_at(self, step: Step) -> Answer | None:
        """What to draw in place of the stack: an answer, or the first wrong one of many."""
        walk, history = self.walk, step.history
        if step.kind == "solution" or (step.kind == "end" and not history.yields):
            answers = walk.answers(step.item)
            if step.kind == "end" and len(answers) > 1:
                answers = [answer for answer in answers if walk.rules.flaw(answer)]
            if answers:
                return answers[0]
        if not self.is_solution(step):
            return None
        arrival = _latest(walk.arrivals, step.index)
        return None if arrival is None or arrival < 0 else walk.solution_at(history[arrival])

    @property
    def in_the_tree(self) -> Sequence[int]:
        """The solutions that belong to a node. One handed over after the last pop does not."""
        history, last = self.walk.history, _last_move(self.walk.history)
        if last < 0 or history.kinds[last] == "push":
            return self.solutions
        if self.solutions and self.solutions[0] < last:
            return [index for index in self.solutions if index < len(history)]
        return []

    @property
    def knows_dead_ends(self) -> bool:
        """Is any other tip than a solution a dead end? Not if answers grow on the way back."""
        moves = (self.walk.history.latest(index, "push", "pop") for index in self.in_the_tree[:50])
        builds_up = any(move.kind == "pop" and isinstance(move.item, Call) for move in moves)
        has_stars = bool(self.in_the_tree) and not builds_up
        return self.are_all and (has_stars or self.walk.is_fruitless)


def findings(walk: Walk, fault: Callable[[Any], str | None]) -> Findings:
    """`fault` is the walk's own, or that of a view which knows its puzzle better."""
    history = walk.history

    handed_over = list(history.where("solution"))
    solved_in_place = history.result is None and walk.fault(None) == ""
    if (history.found or solved_in_place) and not (history.stopped or history.yields):
        handed_over.append(len(history))
    right, checked = [], []
    for index in handed_over:
        step = history[index] if index < len(history) else history.end
        problem = fault(step.item)
        if problem == "" or (problem is None and walk.bears_out(step)):
            right.append(index)
            if problem == "" or walk.confirms(step.item):
                checked.append(index)
    if history.yields and checked == handed_over and not history.stopped:
        checked.append(len(history))
    if checked[-1:] == [len(history)] and walk.lacks_some(history.result):
        checked.pop()
    yields = [index for index in right if index < len(history)]
    return Findings(walk, _announced(walk, yields, len(history) in right), yields, checked)


def _announced(walk: Walk, yields: list[int], returns_one: bool) -> Sequence[int]:
    last = _last_move(walk.history)
    if yields and yields[0] < last:  # each is handed over as it is found
        return yields
    arrivals = walk.arrivals
    if len(arrivals) > 1:  # they are collected, and the outcome is no further one
        return arrivals
    on_the_way = [index for index in arrivals if index < last]
    if yields and not on_the_way:
        return yields
    return [*on_the_way, len(walk.history)] if returns_one else arrivals


def _last_move(history: History) -> int:
    return history.latest(len(history), "push", "pop").index


def _latest(indices: Sequence[int], upto: int) -> int | None:
    before = bisect_right(indices, upto)
    return indices[before - 1] if before else None
