"""A choice never undone. The evidence is a cure: the code is right once we undo for it."""

import ast
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from itertools import combinations, product
from types import CodeType, FrameType
from typing import Any

from lessons.checking.attempt import Attempt
from lessons.checking.calls import Call, Calls
from lessons.checking.exercise import mistake
from lessons.checking.mistakes.returning import return_of
from lessons.containers import Stack
from lessons.rules.walk import Misstep
from lessons.running.guard import Guard
from lessons.support.values import comparable, is_array, says_none
from lessons.support.words import short


@dataclass
class Cure:
    """Which containers to put back, and when."""

    names: tuple[str, ...]
    search: CodeType | None = None  # the recursive function
    by_caller: bool = False  # is a choice made before the call, or in it?
    after_success: bool = False  # a search for all answers goes on after one
    loops: tuple[int, ...] = ()  # with no recursion, the lines of its `while` statements
    stack: str | None = None  # and the name of its stack, if that is a plain list
    first: tuple[int, str] | None = None  # the number of the call that first needed it, and why
    finds_any: bool = False  # to undo everything is right wherever there is no solution


class Undoing(Calls):
    """A run in which the containers are put back whenever the search backtracks."""

    def __init__(self, cure: Cure, attempt: Attempt, *args: Any) -> None:
        self._cure, self._depth, answers = cure, -1, []
        self._saved: dict[Call | int | None, list[tuple[str, Any, Any]]] = {}
        guard = Guard(attempt.work, None, None)  # the experiment round this run has the limits
        super().__init__(guard, lambda: answers.append(attempt.run(*args)))
        (self.answer,) = answers

    def _event(self, call: Call, frame: FrameType, event: str) -> None:
        cure = self._cure
        if event == "call" and call not in self._saved:  # a generator is called many times
            self._save(call)
        elif event == "return" and call.code is cure.search:
            if cure.after_success or not call.result:
                self._restore(call.caller if cure.by_caller else call, call.number)
        elif event == "line" and frame.f_lineno in cure.loops:
            stacks = (h for h in self.held if h.name == cure.stack or isinstance(h.value, Stack))
            depth = len(next(stacks).value)
            if depth > self._depth:
                self._save(depth)
            elif depth < self._depth:
                self._restore(depth, 0)
            self._depth = depth

    def _save(self, key: Call | int) -> None:
        chosen = [(held.name, held.value) for held in self.held if held.name in self._cure.names]
        rows = [(f"{name}[{n}]", row) for name, each in chosen for n, row in enumerate(each)]
        chosen += [(name, row) for name, row in rows if type(row) in (list, set)]
        self._saved[key] = [(name, each, copy(each)) for name, each in chosen]

    def _restore(self, key: Call | int | None, number: int) -> None:
        for name, container, old in self._saved.get(key, ()):
            if not self._cure.first and comparable(container) != comparable(old):
                now, then = short(container, 60), short(old, 60)
                why = f"It goes back here, but `{name}` is still {now}. Before, it was {then}."
                self._cure.first = number, why
            if is_array(container):
                container[...] = old
            else:
                container.clear()
                (getattr(container, "update", None) or container.extend)(old)


def _cures(attempt: Attempt) -> Iterator[Cure]:
    """For one container that the run has changed, for all but one (its answers), and for all."""
    calls, changed = attempt.calls, attempt.calls.changed
    sizes = {1, len(changed) - 1, len(changed)} - {-1, 0}
    for names in (names for size in sorted(sizes) for names in combinations(changed, size)):
        if root := calls.recursion:
            for by_caller, after_success in product((True, False), (False, True)):
                yield Cure(names, root.code, by_caller, after_success)
        elif attempt.history.count("pop"):
            lines = (n for call, n in set(calls.lines) if type(call.line(n).statement) is ast.While)
            yield Cure(names, loops=tuple(lines), stack=attempt.history.followed)


@mistake(
    "a choice never undone",
    "An old choice is still there when the next one is tried. Which lists, sets or grids does "
    "a choice change, and where is each of them changed back?",
)
def keeps_old_choices(attempt: Attempt) -> Misstep | bool:
    if attempt.ran_away or not attempt.can_be_followed:
        return False

    def undoing(*args: Any) -> Any:
        answer = Undoing(cure, attempt, *args).answer
        cure.finds_any |= not says_none(answer)
        return answer

    for cure in _cures(attempt):
        numbers = attempt.number, *attempt.later_cases  # on one input, it may be right by luck
        if attempt.is_right_on(numbers, work=undoing) and cure.first and cure.finds_any:
            number, why = cure.first
            if cure.loops:
                return Misstep(attempt.history[attempt.history.where("pop")[0]], why)
            return return_of(attempt, attempt.calls.all[number], why)
    return False
