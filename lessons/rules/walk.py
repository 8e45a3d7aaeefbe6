"""A walk is a history read as a search: where it is at each step, and when it has a solution."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from lessons.history import History, Step
from lessons.rules import matching
from lessons.rules.base import Answer, Rules
from lessons.running.log import circle
from lessons.support.values import is_number
from lessons.support.words import short

SEARCHED_MOVES = 2_000  # for a misstep


class Misstep(NamedTuple):
    """A step of a history that is provably wrong, and why it is."""

    step: Step
    why: str


def earliest(missteps: Iterable[Misstep | None]) -> Misstep | None:
    return min(filter(None, missteps), key=lambda misstep: misstep.step.index, default=None)


@dataclass(frozen=True, eq=False)
class Walk:
    """With no place on a puzzle, only the results say what a solution is."""

    history: History
    rules: Rules

    @cached_property
    def is_path(self) -> bool:
        """Does the stack hold the choices made so far? Then it has a search tree."""
        history = self.history
        if history.container != "stack":
            return False
        if history.nested or history.keyed:
            return True
        if matching.tries_options_in_order(history) or matching.pushes_once_a_turn(history):
            return True
        return any(len(history[index].stack) > 1 for index in self._spelt[0][-50:] if index >= 0)

    @cached_property
    def branching(self) -> Sequence[int]:
        """The indices of the pushes and pops that shape the tree."""
        return self.history.where("push", "pop")

    @cached_property
    def arrivals(self) -> Sequence[int]:
        """The indices of the steps after which the search stands on a solution."""
        if self.fault(self.history.result):
            return []
        if self.history.answers or self.history.followed:
            return self.history.answers
        spelt, are_all = self._spelt  # a run that was not followed has no other facts
        return spelt if are_all else []

    @cached_property
    def circle(self) -> tuple[int, int] | None:
        """In a run that had to be stopped: a move, and the first return to its very state."""
        return self._repeat_of(lambda s: (s.variables, len(s.stack), short(s.stack[-3:])))

    @cached_property
    def repeat(self) -> tuple[int, int] | None:
        """The same for the moves alone. A search with no marks repeats them on a growing stack."""
        return self.circle or self._repeat_of(lambda step: short(step.item))

    def _repeat_of(self, state: Callable[[Step], object]) -> tuple[int, int] | None:
        history = self.history
        if not (history.failure and isinstance(history.failure.error, RecursionError | None)):
            return None
        moves = [s for s in history.first(SEARCHED_MOVES, "push", "pop") if s.variables is not None]
        found = circle([(step.kind, step.line, state(step)) for step in moves])
        return found and (moves[found[0]].index, moves[found[1]].index)

    @property
    def is_fruitless(self) -> bool:
        """Is it certain that the search passes no solution?"""
        history = self.history
        return not history.found and (history.yields or history.result is not None)

    def answers(self, value: Any) -> list[Answer]:
        """Those that `value` hands over, perhaps beside a flag or a count, as in (True, board)."""
        if isinstance(value, tuple) and len(value) == 2:
            others = [part for part in value if not isinstance(part, int | float)]
            value = others[0] if len(others) == 1 else value
        return self._answers(value)

    def fault(self, value: Any) -> str | None:
        """What is wrong with an answer, as a clause: "" if nothing is, None if we cannot tell."""
        answers = self.answers(value)
        for number, answer in enumerate(answers, start=1):
            if flaw := self.rules.flaw(answer):
                which = f"number {number:,}" if len(answers) > 1 else "that"
                return f"{which} is no solution: {flaw}"
        return "" if answers else None

    def bears_out(self, step: Step) -> bool:
        """Does the search support an answer that `fault` cannot judge, such as True or a count?"""
        return step.kind != "end" or bool(self.arrivals)

    def confirms(self, value: Any) -> bool:
        """Have we checked such an answer, and found it right?"""
        return False

    def lacks_some(self, value: Any) -> bool:
        """Is it a list of solutions that is known to miss some, or to repeat one?"""
        return False

    def solution_at(self, step: Step) -> Answer:
        """Of one of the `arrivals`. It is empty if the steps do not show it."""
        return []

    def _answers(self, value: Any) -> list[Answer]:
        return self.rules.answers(value)

    @cached_property
    def _spelt(self) -> tuple[list[int], bool]:
        return matching.results_on_the_stack(self.history)


class PuzzleWalk(Walk):
    """On a board or in a maze, we can tell a solution for ourselves."""

    notes: Sequence[str] = ()  # where the program's numbers differ from ours

    def _arrivals(self, short: bool) -> Sequence[int]:
        """The steps at which the search has a solution, or is one right move `short` of one."""
        raise NotImplementedError

    @cached_property
    def _exactly(self) -> Sequence[int]:
        return self._arrivals(short=False)

    @cached_property
    def _nearly(self) -> Sequence[int]:
        """Some programs see that the last move is right, and never make it."""
        return () if self._exactly else self._arrivals(short=True)

    @cached_property
    def arrivals(self) -> Sequence[int]:
        """Being one move short counts only where an answer shows that the program saw it."""
        history, nearly = self.history, self._nearly
        if not (nearly and history.found):
            return self._exactly or sorted({*nearly} & {*history.answers} if self.is_path else ())
        if answers := set(map(frozenset, self.answers(history.result))):
            return [i for i in nearly if frozenset(self.solution_at(history[i])) in answers]
        if history.result is True:
            return [i for i in nearly if i >= max(history.where("push"), default=0)]
        return nearly if is_number(history.result) and history.result == len(nearly) else ()

    @property
    def fits(self) -> bool:
        """Is this the puzzle that the program solves?"""
        has_all = len(self.arrivals) >= max(len(self.history.answers), 1)
        return has_all and not self.fault(self.history.result)

    @property
    def is_fruitless(self) -> bool:
        return not (self._exactly or self._nearly)

    @property
    def is_whole(self) -> bool:
        """Is every move searched for a misstep? If not, nothing is provably untried."""
        moves = self.history.count("push") + self.history.count("pop")
        return not self.history.cut_short and moves <= SEARCHED_MOVES

    def bears_out(self, step: Step) -> bool:
        if is_number(step.item) and step.item <= 0:
            return False
        return bool(self.arrivals) and self.arrivals[0] <= step.index
