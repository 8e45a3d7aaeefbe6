"""Where in a history the solutions stand, whether the code yields, returns or collects them."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from lessons.history import History, Step
from lessons.puzzle import Cell
from lessons.show.matching import results_at_leaves, results_on_the_stack, tries_options_in_order
from lessons.show.positions import is_number


class Findings:
    """The half of a View that judges. With no puzzle, only the results say what a solution is."""

    def __init__(self, history: History, puzzle: Any = None) -> None:
        self.history = history
        self.puzzle: Any = history.args[0] if puzzle is None and history.args else puzzle

    def fault(self, value: Any) -> str | None:
        """What is wrong with an answer, as a clause: "" if nothing is, None if we cannot tell."""
        return None

    def bears_out(self, step: Step) -> bool:
        """Does the search support an answer that `fault` cannot judge, such as True or a count?"""
        return True

    @cached_property
    def reached(self) -> Sequence[int]:
        """The indices of the steps that leave one of the results on the stack."""
        history = self.history
        if self._spelt or not (history.nested or history.start.grid is not None):
            return self._spelt
        return results_at_leaves(history)

    @cached_property
    def solutions(self) -> Sequence[int]:
        """The indices of the steps at which a solution stands; the outcome's is len(history).

        Set it to (), and nothing is announced as a solution or shown in the colour of success.
        """
        history, reported, last = self.history, self.reported, self.last_move
        if reported and reported[0] < last:  # handed over as they were found
            return reported
        reached = self.reached
        if reported and len(reached) <= 1 and min(reached, default=last) >= last:
            return reported
        if history.yields or len(reached) > 1 or not self._accepts(history.end):
            return reached
        return [*(index for index in reached if index < last), len(history)]

    def is_solution(self, step: Step) -> bool:
        before = bisect_right(self.solutions, step.index)
        return before > 0 and self.solutions[before - 1] == step.index

    def is_success(self, step: Step) -> bool:
        """Has this step earned the colour of success?"""
        if step.kind in ("solution", "end"):
            return bool(self.solutions) and self._accepts(step)
        return step.kind != "start" and self.is_solution(step)

    def unwinds(self, step: Step) -> bool:
        """Is this one of the pops that follow the last solution, with no push to come?"""
        pushes = self.history.where("push")
        if self.history.yields or not (pushes and self.solutions):
            return False
        before = bisect_right(self.solutions, step.index - 1)
        return before > 0 and pushes[-1] <= self.solutions[before - 1]

    def found_by(self, step: Step) -> int:
        return bisect_right(self.solutions, min(step.index, len(self.history) - 1))

    def fault_at(self, step: Step) -> str | None:
        """`fault`, of what this step hands over."""
        return self._last_fault if step.kind == "end" else self.fault(step.item)

    @cached_property
    def _last_fault(self) -> str | None:
        return self.fault(self.history.result)

    def _accepts(self, step: Step) -> bool:
        history = self.history
        if step.kind == "end" and (history.stopped or not history.found):
            return False
        if step.kind == "end" and history.yields:
            return len(self.reported) == history.count("solution")
        fault = self.fault_at(step)
        return self.bears_out(step) if fault is None else not fault

    @cached_property
    def reported(self) -> list[int]:
        """The "solution" steps whose answer is not wrong."""
        return [i for i in self.history.where("solution") if self._accepts(self.history[i])]

    @cached_property
    def _spelt(self) -> Sequence[int]:
        return results_on_the_stack(self.history)

    @property
    def last_move(self) -> int:
        return max([-1, *self.history.where("push")[-1:], *self.history.where("pop")[-1:]])

    @cached_property
    def stack_is_path(self) -> bool:
        """Does the stack hold the choices made so far? Then it has a search tree."""
        history = self.history
        if history.container != "stack":
            return False
        if history.nested or tries_options_in_order(history):
            return True
        return any(len(history[index].stack) > 1 for index in self._spelt[-50:] if index >= 0)

    @cached_property
    def branching(self) -> Sequence[int]:
        """The indices of the pushes and pops that shape the tree."""
        return self.history.where("push", "pop")

    @property
    def starred_steps(self) -> Sequence[int]:
        """The solutions that belong to a node. One handed over after the last pop does not."""
        last, solutions = self.last_move, self.solutions
        if last < 0 or self.history.kinds[last] == "push":
            return solutions
        on_the_way = bool(solutions) and solutions[0] < last
        return [index for index in solutions if on_the_way and index < len(self.history)]

    @property
    def knows_dead_ends(self) -> bool:
        """Is a leaf that is not a solution sure to be a dead end?"""
        history = self.history
        if history.yields and not history.found:
            return True
        said_none = not history.found and history.result is not None
        return bool(self.starred_steps) or said_none


class PuzzleFindings(Findings):
    """On a board or in a maze, we can tell a solution for ourselves."""

    def read(self, value: Any) -> list[list[Cell]]:
        """The boards or paths that `value` is or lists, if it can be read."""
        raise NotImplementedError

    def answers(self, value: Any) -> list[list[Cell]]:
        """Those that it hands over, perhaps beside a flag or a count, as in (True, board)."""
        if isinstance(value, tuple) and len(value) == 2:
            others = [part for part in value if not isinstance(part, int | float)]
            value = others[0] if len(others) == 1 else value
        return self.read(value)

    def flaw(self, cells: Sequence[Cell]) -> str:
        raise NotImplementedError

    def arrivals(self, short: bool) -> Sequence[int]:
        """The steps at which the search has a solution, or is one right move `short` of one."""
        raise NotImplementedError

    def completed(self, step: Step) -> list[Cell]:
        """The solution at one of the `arrivals`."""
        raise NotImplementedError

    def fault(self, value: Any) -> str | None:
        answers = self.answers(value)
        for number, cells in enumerate(answers, start=1):
            if flaw := self.flaw(cells):
                which = f"number {number:,}" if len(answers) > 1 else "that"
                return f"{which} is no solution: {flaw}"
        return "" if answers else None

    def bears_out(self, step: Step) -> bool:
        if is_number(step.item) and step.item <= 0:
            return False
        return self.history.cut_short or (bool(self.reached) and self.reached[0] <= step.index)

    @cached_property
    def arrived(self) -> Sequence[int]:
        return self.arrivals(short=False)

    @cached_property
    def _nearly(self) -> Sequence[int]:
        """Some programs see that the last move is right, and never make it."""
        return () if self.arrived else self.arrivals(short=True)

    @cached_property
    def reached(self) -> Sequence[int]:
        history, nearly = self.history, self._nearly
        if not (nearly and history.found):
            return self.arrived
        if answers := set(map(frozenset, self.answers(history.result))):
            return [i for i in nearly if frozenset(self.completed(history[i])) in answers]
        if history.result is True:
            return [i for i in nearly if i >= max(history.where("push"), default=0)]
        return nearly if is_number(history.result) and history.result == len(nearly) else ()

    @property
    def knows_dead_ends(self) -> bool:
        return bool(self.starred_steps) or not (self.arrived or self._nearly)

    def shown(self, step: Step) -> list[Cell] | None:
        """The answer to draw at this step in place of the stack, if there is one."""
        history = self.history
        if step.kind == "solution" or (step.kind == "end" and not history.yields):
            answers = self._outcome if step.kind == "end" else self.answers(step.item)
            if answers:
                return answers[0]
        if not self.is_solution(step):
            return None
        earlier = self.reached[: bisect_right(self.reached, step.index)]
        return self.completed(history[earlier[-1]]) if earlier and earlier[-1] >= 0 else None

    @cached_property
    def _outcome(self) -> list[list[Cell]]:
        """The one answer that was returned, or the first wrong one of many."""
        answers = self.answers(self.history.result)
        return answers if len(answers) == 1 else [cells for cells in answers if self.flaw(cells)]
