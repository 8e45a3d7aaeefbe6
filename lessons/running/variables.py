"""A plain variable that is changed in place: each `compare` notes how it differs from before."""

import sys
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from math import inf
from operator import is_
from types import FrameType
from typing import Any, NamedTuple

from lessons.puzzle import around
from lessons.running.log import Grid, Place
from lessons.running.rows import is_grid, live_rows_of
from lessons.running.snapshots import ATOMS, Shadow, alike, snapshot
from lessons.support.values import as_cell

ABSENT: Any = object()  # the value of a key that a set or a dict lacks
SMALL = 64  # up to this length all items are compared; above it, only the likely ones
_ENDS = (0, 1, 2, 3, -4, -3, -2, -1)


@dataclass(slots=True)
class Moment:
    tick: int  # moments are numbered in the order of time
    file: str
    line: int
    variables: dict[str, str] | None

    @property
    def place(self) -> Place:
        return self.file, self.line


class Move(NamedTuple):
    moment: Moment
    kind: str
    item: Any


class Change(NamedTuple):
    moment: Moment
    key: Any
    old: Any
    new: Any


Now = Callable[[int], Moment]  # takes the number of changes to this variable so far


class Variable:
    name: str  # as the player gives it
    names: set[str]  # all that `follow=` takes for it
    site: tuple[int, str]  # the function and the expression by which it was first seen
    siblings = 1  # how many objects that expression stood for
    birth: Moment | None = None  # where this run made it, if that is known
    broken: Moment | None = None  # from here on, its changes cannot be told as steps

    def __init__(self, live: Any) -> None:
        self.live = live

    def compare(self, now: Now, frame: FrameType) -> None:
        raise NotImplementedError

    def holds_up(self, exits: dict[str, int]) -> bool:
        """Once the run is over: was it what it was taken for?"""
        return True


class Line(Variable):
    """A list or a deque. It is `broken` once items come or go anywhere but at its ends."""

    def __init__(self, live: Any) -> None:
        super().__init__(live)
        self.moves: list[Move] = []
        self.pops = 0
        self._items = deque(live)
        self._shadow = Shadow()
        self.first_items = tuple(map(self._shadow.push, live))
        # The ends at which items join and leave. One item alone cannot tell them apart.
        self.ways = [(-1, -1), (-1, 0), (0, -1), (0, 0)][: 2 if len(live) > 1 else 4]

    @property
    def may_differ(self) -> bool:
        return self._shadow.changeable or len(self.live) != len(self._items)

    @property
    def is_refilled(self) -> bool:
        """As in a search. A list of options is only filled, and then only emptied."""
        return self._pushes_after("pop")

    def _pushes_after(self, kind: str) -> bool:
        return (kind, "push") in pairwise(m.kind for m in self.moves if m.kind != "revise")

    @property
    def has_run_out(self) -> bool:
        return not (self._items or self.live) and self.is_refilled

    @property
    def rebirth_line(self) -> int | None:
        """Where it got its start, if it was empty and has been made afresh."""
        return self.birth.line if self.birth and not self._items else None

    def drives_a_search(self, exits: dict[str, int]) -> bool:
        """It is made once, and it rises, falls and rises again. A lucky search need not fall."""
        is_lucky = not (self.pops or self.names.isdisjoint(exits))
        return self.siblings == 1 and self._pushes_after("push") and (is_lucky or self.is_refilled)

    def spans(self, tick: int) -> bool:
        return self.moves[0].moment.tick <= tick <= self.moves[-1].moment.tick

    def moved_since(self, tick: int) -> bool:
        """One that is complete before the search begins is part of the puzzle."""
        return bool(self.moves) and self.moves[-1].moment.tick >= tick

    def compare(self, now: Now, frame: FrameType) -> None:
        if self.live.__sizeof__() < [].__sizeof__():  # while it is sorted, a list poses as empty
            return
        growth = len(self.live) - len(self._items)
        if self.broken:
            self._compare_in_any_order(now)
        if self.broken or (not growth and self._same_but_for_the_top(now)):
            return
        ends = {way[growth < 0] for way in self.ways} if growth else ()
        fit = [end for end in ends if self._overlaps(0 if end else growth)]
        ways = [way for way in self.ways if way[growth < 0] in fit]
        if not ways:
            self.broken = now(len(self.moves))
            self._items = self._oldest_first()
            self._compare_in_any_order(now)
            return
        joins, leaves = ways[0]
        # Several pushes at once have an order, so they commit us to one end.
        self.ways = [way for way in ways if growth < 2 or way[0] == joins]
        moment = now(len(self.moves))
        for number in range(growth):
            item = self.live[number - growth if joins else growth - 1 - number]
            (self._items.append if joins else self._items.appendleft)(item)
            self.moves.append(Move(moment, "push", self._shadow.push(item)))
        for _ in range(-growth):
            (self._items.pop if leaves else self._items.popleft)()
            self.moves.append(Move(moment, "pop", self._shadow.pop(-1 if joins == leaves else 0)))
            self.pops += 1
        if growth < 0 and self._shadow.changeable:
            self.look_again(lambda _: moment, at=len(self.moves) - 1)

    def _compare_in_any_order(self, now: Now) -> None:
        """As in a heap, or a list that is sorted before each pop."""
        self.look_again(now)
        self.pops += len(self.live) < len(self._items)
        unmatched, before, self._items = Counter(map(id, self.live)), self._items, deque()
        moves = []
        for item in before:
            unmatched[id(item)] -= 1
            if unmatched[id(item)] < 0:
                moves.append(("pop", self._shadow.pop(len(self._items))))
            else:
                self._items.append(item)
        for item in self.live:
            if unmatched[id(item)] > 0:
                unmatched[id(item)] -= 1
                self._items.append(item)
                moves.append(("push", self._shadow.push(item)))
        if moves:
            moment = now(len(self.moves))
            self.moves += [Move(moment, kind, item) for kind, item in moves]

    def _oldest_first(self) -> deque[Any]:
        return self._items if self.ways[0][0] else deque(reversed(self._items))

    def look_again(self, now: Now, at: int | None = None) -> None:
        """Note the items that were changed in place, and a top item that was replaced."""
        items = self._items if self.broken else self._oldest_first()
        if revisions := self._shadow.revise(items, 0, -1):
            moment, at = now(len(self.moves)), len(self.moves) if at is None else at
            self.moves[at:at] = [Move(moment, "revise", each) for each in revisions]

    def _same_but_for_the_top(self, now: Now) -> bool:
        replaceable = int(bool(self._items) and self.ways[0] == (-1, -1))
        if not self._overlaps(0, replaceable):
            return False
        if replaceable:
            self._items[-1] = self.live[-1]
        self.look_again(now)
        return True

    def _overlaps(self, shift: int, but_the_last: int = 0) -> bool:
        """Are the old items still there, moved along by `shift`, as far as both reach?"""
        live, items = self.live, self._items
        places = range(max(0, -shift), min(len(items), len(live) - shift) - but_the_last)
        probes = places if len(places) <= SMALL else [places[end] for end in _ENDS]
        return all([items[at] is live[at + shift] for at in probes])  # noqa: C419 (quicker)


class Keyed(Variable):
    changes: list[Change]

    @property
    def holds_flags(self) -> bool:
        """A 0 that takes back no 1 is a value, such as a parent or a colour."""
        olds = (old for _, _, old, new in self.changes if alike(new, 0))
        are_flags = all(new is ABSENT or _is_one_of(new, 0, 1) for *_, new in self.changes)
        return are_flags and all(_is_one_of(old, 1) for old in olds)

    def is_blank(self, value: Any) -> bool:
        """Is this as good as no entry? Merely to read a `defaultdict` gives it one."""
        by_default = isinstance(self.live, defaultdict) and _is_one_of(value, 0, inf)
        return value is ABSENT or value is False or by_default


def _is_one_of(value: Any, *numbers: float) -> bool:
    """As an int, a float or a truth value. No `__eq__` of the user's is called."""
    return type(value) in ATOMS and value in numbers


class Table(Keyed):
    """A set, a dict, or a list of fixed length: values by key."""

    def __init__(self, live: Any) -> None:
        super().__init__(live)
        self.changes = []
        self.first = self._read()
        self._values = dict(self.first)
        self._keys = set(self.first)  # two sets are the quickest to compare

    def _read(self) -> dict[Any, Any]:
        if isinstance(self.live, set):
            return dict.fromkeys(self.live, True)
        return dict(self.live if isinstance(self.live, dict) else enumerate(self.live))

    def compare(self, now: Now, frame: FrameType) -> None:
        if self.broken:
            return
        moment = None
        for key, new in self._differences(frame):
            moment = moment or now(len(self.changes))
            self.changes.append(Change(moment, key, self._values.get(key, ABSENT), new))
            if new is ABSENT:
                self._keys.discard(key)
                del self._values[key]
            else:
                self._keys.add(key)
                self._values[key] = new

    def _differences(self, frame: FrameType) -> list[tuple[Any, Any]]:
        live, old = self.live, self._values
        if len(live) > SMALL and not isinstance(live, list):
            growth = len(live) - len(old)
            if isinstance(live, dict) and growth == 1:
                return [next(reversed(dict.items(live)))]
            for key in _likely_keys(frame) if abs(growth) <= 1 else ():
                new = (True if isinstance(live, set) else live[key]) if key in live else ABSENT
                if (key in live) - (key in old) == growth and not alike(old.get(key, ABSENT), new):
                    return [(key, new)]
            if isinstance(live, set):
                return [(key, True if key in live else ABSENT) for key in live ^ self._keys]
            if not growth and all(map(is_, live.values(), old.values())):
                return []
        values = self._read()
        gone = [(key, ABSENT) for key in old if key not in values]
        return gone + [(k, new) for k, new in values.items() if not alike(old.get(k, ABSENT), new)]


def _likely_keys(frame: FrameType) -> Iterator[Any]:
    """What the frame has in hand, and the cells next to that. It spares reading a large set."""
    values = list(frame.f_locals.values())
    numbers = [value for value in values if type(value) is int]
    tops = [value[-1] for value in values if type(value) in (list, deque) and value]
    cells: list[Any] = list(filter(None, map(as_cell, values + tops)))
    yield from cells
    cells += product(numbers, repeat=2)
    yield from cells + [value for value in values if type(value) in ATOMS]
    for cell in cells:
        yield from around(cell)


class Matrix(Keyed):
    """A grid, in any of the forms that `live_rows_of` knows."""

    since = 0  # the tick at which it came into sight
    is_several = False  # has it become another object?

    def __init__(self, live: Any, name: str = "") -> None:
        super().__init__(live)
        self.name, self.changes = name, []
        self._has_rows = type(live) is list and is_grid(live)
        self._rows = [row[:] for row in live_rows_of(live)]
        self.first: Grid = tuple(map(tuple, self._rows))

    def catch_up(self) -> bool:
        """Note what was written unseen, as if at the very end. Has anything ever changed?"""
        self._has_rows = False  # by now it may hold anything
        self.compare(lambda _: Moment(sys.maxsize, "", 0, None))
        return bool(self.changes or self.broken)

    def become(self, live: Any, moment: Moment) -> None:
        """For one grid after another, as if they were one that changes."""
        if live is not self.live:
            self.live, self.is_several, self._has_rows = live, True, False
        self.compare(lambda _: moment)

    def compare(self, now: Now, frame: FrameType | None = None) -> None:
        if self.broken:
            return
        rows, moment = self.live if self._has_rows else live_rows_of(self.live), None
        if len(rows) != len(self._rows):
            self.broken = now(len(self.changes))
            return
        for row, old in enumerate(self._rows):
            if old == rows[row]:
                continue
            new = self._rows[row] = rows[row][:]
            moment = moment or now(len(self.changes))
            if len(old) != len(new):
                self.broken = moment
                return
            for col, value in enumerate(new):
                if value is not old[col] and not alike(old[col], value):
                    self.changes.append(Change(moment, (row, col), old[col], snapshot(value)))
