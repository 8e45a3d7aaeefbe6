"""A History: the steps of one run, with the stack and the marks after any of them."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from operator import itemgetter
from typing import Any, overload

from lessons.running.guard import Failure
from lessons.running.log import Call, Grid, Log, Place
from lessons.running.surroundings import unwrapped
from lessons.support.values import says_none

__all__ = ["Call", "History", "Step"]


@dataclass(frozen=True)
class Step:
    """One thing that the solver did, and the state that it left."""

    history: "History" = field(repr=False)
    index: int
    kind: str
    item: Any
    file: str | None = field(repr=False)
    line: int | None

    @cached_property
    def stack(self) -> tuple[Any, ...]:
        """Bottom (or front) first."""
        return self.history._stack_after(self.index)

    @cached_property
    def visited(self) -> frozenset[Any]:
        return self.history._marks_after(self.index)

    @cached_property
    def grid(self) -> Grid | None:
        """The real values of the grid that the search works on, if one was followed."""
        return self.history._log.grid_after(self.index)

    @property
    def variables(self) -> dict[str, str] | None:
        """The function's variables, as text. None if they were not watched."""
        glimpse = self.history._log.glimpses.get(self.index)
        return glimpse.variables if glimpse else None

    @property
    def ran(self) -> frozenset[Place]:
        """The lines that ran since the step before, if they were watched."""
        glimpse = self.history._log.glimpses.get(self.index)
        return glimpse.ran if glimpse else frozenset()


class History(Sequence[Step]):
    """The steps of one run. No stack is stored: each is rebuilt from links when asked for."""

    def __init__(
        self,
        function: Callable[..., Any],
        args: tuple[Any, ...],
        log: Log,
        failure: Failure | None,
    ) -> None:
        self.function, self.args = function, args
        self.result, self.returner, self.yields = log.result, log.returner, log.yields
        self.container, self.followed, self.nested = log.container, log.followed, log.nested
        self.others, self.notes, self.cut_short = log.others, log.notes, log.cut_short
        self.advice, self.keyed, self.answers = log.advice, log.keyed, log.answers
        self.grid_name, self.on_grid, self.turned = log.grid_name, log.on_grid, log.turned
        self.capacity, self.failure, self.grid_phrase = log.capacity, failure, log.grid_phrase
        self.answers_how, self.answers_are_some = log.answers_how, log.answers_are_some
        self.items_change = bool(log.revisions)  # while they are on the stack
        self.stopped = str(failure) if failure else None
        self.kinds, self.items, self._files, self._lines = log.take_columns()
        self.watched = sum(0 <= index < len(self) for index in log.glimpses)
        self.walks: dict[Any, Any] = {}  # `rules` keeps here what it has made of the steps
        self._log = log
        self._where: dict[str, array[int]] = defaultdict(lambda: array("i"))
        for index, kind in enumerate(self.kinds):
            self._where[kind].append(index)
        self._link_pushes(log.first_items)
        self._checkpoint_marks(log.first_marks)

    def __len__(self) -> int:
        return len(self.kinds)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no step {index} in a history of {len(self)} steps")
        i = int(index) % len(self)
        return Step(self, i, self.kinds[i], self.items[i], self._files[i], self._lines[i])

    @property
    def start(self) -> Step:
        """The state before the first step."""
        return Step(self, -1, "start", None, None, None)

    @property
    def end(self) -> Step:
        """The outcome, after the last step. Its item is the result; its line, where it failed."""
        place = (self.failure.file, self.failure.line) if self.failure else (None, None)
        return Step(self, len(self), "end", self.result, *place)

    def where(self, *kinds: str) -> Sequence[int]:
        """The indices of the steps of these kinds, in order."""
        if len(kinds) == 1:
            return self._where.get(kinds[0], ())
        return array("i", sorted(i for kind in kinds for i in self.where(kind)))

    def first(self, count: int, *kinds: str) -> list[Step]:
        """The earliest steps of these kinds."""
        early = sorted(index for kind in kinds for index in self.where(kind)[:count])
        return [self[index] for index in early[:count]]

    def latest(self, upto: int, *kinds: str) -> Step:
        """The last step of these kinds up to and including that index, or else the start."""
        found = [self.where(kind)[n - 1] for kind in kinds if (n := self.count(kind, upto))]
        return self[max(found)] if found else self.start

    def count(self, kind: str, upto: int | None = None) -> int:
        """How many steps are of this kind: in all, or up to and including the index `upto`."""
        return bisect_right(self.where(kind), len(self) if upto is None else upto)

    @property
    def found(self) -> bool:
        """Did it hand over anything but None, False or an empty list?"""
        return not says_none(self.result)

    @property
    def has_grid(self) -> bool:
        return self._log.first_grid is not None

    @property
    def name(self) -> str:
        return getattr(unwrapped(self.function), "__name__", type(self.function).__name__)

    def __repr__(self) -> str:
        counts = ", ".join(f"{len(where):,} {kind}" for kind, where in sorted(self._where.items()))
        heading = f"History of {self.name}, {len(self):,} steps"
        return f"<{heading}: {counts}>" if counts else f"<{heading}>"

    def _link_pushes(self, first_items: tuple[Any, ...]) -> None:
        """Number the pushes. Note which lies below each, and which is on top after each move."""
        self._adopted = len(first_items)
        self._pushed = [*first_items, *(self.items[i] for i in self.where("push"))]
        if self.container == "frontier":
            self._note_departures()
        if self.container != "stack":
            return  # a queue is a slice of the pushes
        top = self._adopted - 1
        self._below, self._tops = array("i", range(-1, top)), array("i", [top])
        for kind in self.kinds:
            if kind == "push":
                self._below.append(top)
                top = len(self._below) - 1
                self._tops.append(top)
            elif kind == "pop":
                top = self._below[top]
                self._tops.append(top)

    def _note_departures(self) -> None:
        """The index at which each push is popped. Its pop has the very item that it became."""
        numbers: dict[int, list[int]] = defaultdict(list)
        for number, item in reversed(list(enumerate(self._pushed))):
            numbers[id(self._log.revised(number, len(self), item))].append(number)
        self._left = {numbers[id(self.items[index])].pop(): index for index in self.where("pop")}

    def _stack_after(self, index: int) -> tuple[Any, ...]:
        numbers = self.held_after(index)
        if not self._log.revisions:
            return tuple([self._pushed[number] for number in numbers])
        return tuple(self._log.revised(number, index, self._pushed[number]) for number in numbers)

    def held_after(self, index: int) -> Sequence[int]:
        """The numbers of the pushes whose items are still there."""
        pushes, pops = self.count("push", index), self.count("pop", index)
        if self.container == "frontier":
            return [n for n in range(self._adopted + pushes) if self._left.get(n, inf) > index]
        if self.container != "stack":
            return range(pops, self._adopted + pushes)
        numbers, top = [], self._tops[pushes + pops]
        while top >= 0:
            numbers.append(top)
            top = self._below[top]
        return numbers[::-1]

    def _checkpoint_marks(self, first_marks: tuple[Any, ...]) -> None:
        """Keep the marks now and then, so seldom that the copies cost 2 bytes a step."""
        self._marking = self.where("visit", "unvisit")
        self._checkpoints = [(0, first_marks)]
        while True:
            done, marks = self._checkpoints[-1]
            done += max(256, 4 * len(marks))
            if done >= len(self._marking):
                return
            self._checkpoints.append((done, tuple(self._replay_marks(done))))

    def _replay_marks(self, count: int) -> set[Any]:
        nearest = bisect_right(self._checkpoints, count, key=itemgetter(0)) - 1
        done, kept = self._checkpoints[nearest]
        marks = set(kept)
        for index in self._marking[done:count]:
            if self.kinds[index] == "visit":
                marks.add(self.items[index])
            else:
                marks.discard(self.items[index])
        return marks

    def _marks_after(self, index: int) -> frozenset[Any]:
        return frozenset(self._replay_marks(bisect_right(self._marking, index)))
