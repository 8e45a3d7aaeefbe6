"""The ways in which a followed variable can be read as a stack. See docs/following.md."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from math import inf
from typing import Any

from lessons.running.calls import Event, Function
from lessons.running.prefix import Prefix
from lessons.running.snapshots import alike, snapshot
from lessons.running.variables import (
    ABSENT,
    Change,
    Keyed,
    Line,
    Matrix,
    Moment,
    Move,
    Table,
    Variable,
)

# How sure we are that a reading is the stack that its author had in mind.
UNDONE, CHOSEN, IMPLIED, CALLED, GROWING = range(5)


@dataclass
class Reading:
    name: str
    names: set[str]
    rank: int
    pushed: list[Any]
    size: int  # about how many moves it has
    moves: Callable[[], list[Move]] = field(repr=False)  # made only for the one that is taken
    phrase: str = ""  # what the stack is, if more than the name
    container: str = "stack"
    first_items: tuple[Any, ...] = ()
    nested: bool = False
    keyed: bool = False
    variable: Variable | None = None
    broken: Moment | None = None
    gaps: bool = False


def _of_moves(variable: Variable, moves: list[Move], rank: int, **more: Any) -> Reading:
    pushed = [move.item for move in moves if move.kind == "push"]
    name, names = variable.name, variable.names
    return Reading(name, names, rank, pushed, len(moves), moves.copy, variable=variable, **more)


def of_line(line: Line, exits: dict[str, int], searches: list[Function]) -> Reading:
    """A search that is lucky never pops, so the pop in its code counts too."""
    searches = [f for f in searches if any(f.depth_at(move.moment.tick) for move in line.moves)]
    ends = [exits[name] for name in sorted(line.names) if name in exits]
    joins, leaves = next((way for way in line.ways if [way[1]] == ends[:1]), line.ways[0])
    moves, first = line.moves, line.first_items
    if line.birth and moves:
        moves, first = [Move(line.birth, "push", item) for item in first] + moves, ()
    if isinstance(line, Prefix):  # if its top counts along, it may be better read by its entries
        rank = CALLED if any(move.kind == "revise" for move in moves) else CHOSEN
        phrase = f"`{line.name}`, as far as `{line.counter}` counts"
        return _of_moves(line, moves, rank, first_items=first, phrase=phrase)
    broken, grows = line.broken, any(move.kind == "push" for move in line.moves)
    if broken and any(move.kind == "pop" and move.moment.tick >= broken.tick for move in moves):
        rank = UNDONE if grows and line.pops and not searches else GROWING
        return _of_moves(line, moves, rank, container="frontier", first_items=first)

    paced = line.siblings == 1 and any(f.plan.loops and _paced_by(f, line.moves) for f in searches)
    if line.pops or (ends and grows):
        is_a_trail = any({"push", "pop"} <= _in_bursts(f, moves) for f in searches)  # to undo by
        rank = UNDONE if grows and not is_a_trail else CALLED  # or the input, less its header
    else:
        rank = IMPLIED if paced and not all(_logs(f, line) for f in searches) else GROWING
    if searches and line.moves and line.moves[0].kind == "pop" and len(line.first_items) > 1:
        rank = GROWING  # the options that are left, from which a choice is taken and put back
    if searches and all(_only_fills(function, line.moves) for function in searches):
        rank = GROWING  # the search's output, which may then be read backwards
    container = "stack" if joins == leaves else "queue"
    nested = paced or (bool(line.pops) and any(_follows_calls(f, line.moves) for f in searches))
    return _of_moves(
        line, moves, rank, container=container, first_items=first, nested=nested, broken=broken
    )


def of_keys(table: Keyed, searches: list[Function]) -> Reading:
    """Setting a cell, a flag or a member is a push, and setting it back is the pop."""
    began = min((function.ticks[0] for function in searches), default=0)
    changes, route = without_setting_up(table.changes, began), route_of(table, began)
    if route:
        changes = [change for change in changes if change.moment.tick >= began]
    is_grid, flags = isinstance(table, Matrix), table.holds_flags
    moves: list[Move] = []
    held: dict[Any, tuple[Any, Any]] = {}  # the value to which each key goes back, and its item
    undone, broken = False, table.broken
    swaps = len({change.moment.tick for change in changes}) < len(changes)
    for moment, key, old, new in _newest_first(changes, held) if swaps else changes:
        if not is_grid and table.is_blank(new) and table.is_blank(old):
            continue
        if key in held:
            if key != next(reversed(held)):
                broken = moment
                break
            old, item = held.pop(key)
            moves.append(Move(moment, "pop", item))
            new = old if old is ABSENT and new is False else new
            undone = undone or alike(old, new)
        if new is ABSENT and old is not ABSENT and not flags:  # at the very end, the start may go
            broken = None if moment is changes[-1].moment else moment
            break
        if not alike(old, new):
            item = (
                key if is_grid or (flags and not route) else snapshot(new if route else (key, new))
            )
            held[key] = old, item
            moves.append(Move(moment, "push", item))
    if broken and isinstance(table, Table) and isinstance(table.live, set) and not searches:
        return _of_a_pool(table)
    paced = any(_paced_by(function, moves) for function in searches)
    if is_grid or (route and paced):
        rank = UNDONE if undone or route else IMPLIED if paced else GROWING
    else:
        likely = undone or (paced and flags and isinstance(table.live, list))
        rank = IMPLIED if likely and not (broken or swaps) else GROWING
    keyed = not (is_grid or flags or route)
    nested = paced or (undone and not is_grid and any(_follows_calls(f, moves) for f in searches))
    return _of_moves(
        table, moves, rank, first_items=route, nested=nested, keyed=keyed, broken=broken
    )


def _of_a_pool(table: Table) -> Reading:
    """A set whose members leave in any order is a frontier."""
    same = {key: key for key in table.first}  # a pop must have the very item that was pushed
    moves = [
        Move(moment, "pop" if new is ABSENT else "push", same.setdefault(key, key))
        for moment, key, _, new in table.changes
    ]
    return _of_moves(table, moves, IMPLIED, container="frontier", first_items=tuple(table.first))


def route_of(table: Keyed, began: int) -> tuple[Any, ...]:
    """The given start of a list that is filled from there on, as in [0, None, None]."""
    if (
        not (isinstance(table, Table) and isinstance(table.live, list) and table.first)
        or table.holds_flags
    ):
        return ()
    start, *rest = table.first.values()
    early, *_ = table.changes
    if early.key == 0 and early.moment.tick < began:  # as after `path[0] = start`
        start = early.new
    is_blank = any(all(value is blank for value in rest) for blank in (None, -1))
    return (start,) if rest and is_blank and start is not rest[0] else ()


def _newest_first(changes: list[Change], held: dict[Any, Any]) -> Iterator[Change]:
    """Keys that one line sets back together have no order of their own."""
    for _, group in groupby(changes, key=lambda change: change.moment.tick):
        together = list(group)
        yield from reversed(together) if together[0].key in held else together


def without_setting_up(changes: list[Change], began: int) -> list[Change]:
    """Leave out what a loop wrote only before the search began: that built the grid."""
    count = bisect_right(changes, began - 1, key=lambda change: change.moment.tick)
    early = Counter(change.moment.place for change in changes[:count])
    later = {change.moment.place for change in changes[count:]} if count else ()
    kept = [c for c in changes[:count] if c.moment.place in later or early[c.moment.place] == 1]
    return kept + changes[count:]


def _next_events(function: Function, moves: list[Move]) -> Iterator[tuple[Move, Event]]:
    """Each move that is made during its calls, with the call or the return that follows."""
    during = (move for move in moves if function.spans(move.moment.tick))
    return ((m, function.events[bisect_right(function.ticks, m.moment.tick)]) for m in during)


def _logs(function: Function, line: Line) -> bool:
    """Do the calls return it, or look in it for the place that each is about to hand on?"""
    if all(call.result is line.live for call in function.calls):
        return True
    pairs = _next_events(function, line.moves)
    are_handed_on = (any(alike(m.item, x) for x in event.call.values) for m, event in pairs)
    return not line.names.isdisjoint(function.plan.searched) and all(are_handed_on)


def _in_bursts(function: Function, moves: list[Move]) -> set[str]:
    """The kinds of move that one line makes again and again, with no call or return between."""
    during = _next_events(function, moves)
    turns = {m.moment.tick: (m.kind, m.moment.line, id(event)) for m, event in during}
    return {kind for (kind, *_), count in Counter(turns.values()).items() if count > 1}


def _only_fills(function: Function, moves: list[Move]) -> bool:
    """Is each move that it makes a push just before a return?"""
    return all(m.kind == "push" and not event.begins for m, event in _next_events(function, moves))


def _paced_by(function: Function, moves: list[Move]) -> bool:
    """Is each push followed by a recursive call, before any return or other push?"""
    ticks = function.ticks
    pushes = [m.moment.tick for m in moves if m.kind == "push" and m.moment.tick >= ticks[0]]
    for push, next_push in pairwise([*pushes, inf]):
        at = bisect_right(ticks, push)
        if at == len(ticks) or ticks[at] > next_push or not function.events[at].begins:
            return False
    return bool(pushes)


def _follows_calls(function: Function, moves: list[Move]) -> bool:
    return _deepens(function, moves) or _opens_calls(function, moves)


def _opens_calls(function: Function, moves: list[Move]) -> bool:
    """Is each push the first thing that its call does? That holds even if a pop is missed."""
    pushes = [move for move in moves if move.kind == "push" and function.spans(move.moment.tick)]
    before = (function.events[bisect_right(function.ticks, m.moment.tick) - 1] for m in pushes)
    come_first = bool(pushes) and all(event.begins for event in before)
    return come_first and not _in_bursts(function, moves)


def _deepens(function: Function, moves: list[Move]) -> bool:
    """Is each push made a call deeper than the one below it?"""
    held = [-1]
    for moment, kind, _ in moves:
        if kind == "push":
            held.append(function.depth_at(moment.tick))
            if held[-1] <= held[-2]:
                return False
        elif kind == "pop" and held[1:]:
            held.pop()
    return True
