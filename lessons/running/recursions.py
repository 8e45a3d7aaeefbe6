"""The ways in which the calls of a recursion can be read as a stack. See docs/following.md."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from inspect import CO_GENERATOR
from typing import Any

from lessons.running.calls import Activation, Event, Function
from lessons.running.log import Call, Entry
from lessons.running.readings import CALLED, CHOSEN, Reading, route_of
from lessons.running.rows import live_rows_of, rows_of
from lessons.running.snapshots import alike, snapshot, text_of
from lessons.running.variables import ABSENT, Change, Keyed, Move, Table, Variable
from lessons.support.values import as_cell, name_of, strides

VARYING_TEXT, FIXED_TEXT = 80, 12  # characters, of an argument that differs between calls or not
Items = list[list[Any]]  # what each call pushes: as a rule one item, and none if it chose nothing


def of_calls(function: Function, variables: list[Variable]) -> Iterator[Reading]:
    name, calls = function.code.co_name, function.calls
    if _take_turns(function):
        return

    def reading(shown: str, phrase: str, rank: int, items: Callable[[], Items]) -> Reading:
        pushed = [item for some in items() for item in some] if rank < CALLED else []
        size = 2 * (len(pushed) if rank < CALLED else len(calls))
        names, moves = {shown, shown.rpartition(".")[2], name}, lambda: _nested(function, items())
        return Reading(
            shown, names, rank, pushed, size, moves, phrase, nested=True, gaps=function.gaps
        )

    plain = f"the calls of `{name}`"
    for table in (each for each in variables if isinstance(each, Table)):
        if not route_of(table, function.ticks[0]) and (items := _written(function, table)):
            found = reading(table.name, f"`{table.name}`, as {plain} fill it", CHOSEN, items.copy)
            found.keyed = True
            yield found
    if items := _cells(function):
        yield reading(name, plain, CHOSEN, items.copy)
    for place, parameter in enumerate(function.parameters):
        if items := _extended(function, place) or _handed_on(calls, place):
            found = reading(
                parameter, f"the argument `{parameter}` of `{name}`", CHOSEN, items.copy
            )
            found.keyed = _has_slots(calls, place)
            yield found
    yield reading(name, plain, CALLED, partial(_as_calls, function, variables))


def _take_turns(function: Function) -> bool:
    """Generators may, and then they make no stack."""
    return bool(function.code.co_flags & CO_GENERATOR) and not _nested(
        function, [[None]] * len(function.calls)
    )


def _nested(function: Function, items: Items) -> list[Move]:
    """A push at each call and a pop at its return. A generator that waits to go on stays."""
    moves: list[Move] = []
    running: dict[Activation | None, list[Any]] = {None: []}
    to_push, ending = iter(items), {call for _, call, begins in function.events if not begins}

    def is_dropped(top: Activation | None, stays: Activation | None) -> bool:
        return top is not stays and top not in ending

    for moment, call, begins in function.events:
        stays = call.parent if call.parent and call.parent.kept else None
        if begins and stays not in running:
            return []
        while call in running or (begins and is_dropped(next(reversed(running)), stays)):
            moves += [Move(moment, "pop", item) for item in reversed(running.popitem()[1])]
        if begins:
            running[call] = next(to_push)
            moves += [Move(moment, "push", item) for item in running[call]]
    return moves


def _inner(calls: list[Activation]) -> Iterator[tuple[Activation, Activation]]:
    return ((call.parent, call) for call in calls if call.parent and call.parent.kept)


def _as_calls(function: Function, variables: list[Variable]) -> Items:
    """With what was written just before each, if one variable is written before most."""
    variables = [*variables, *function.grids.values()]
    written = (each for each in variables if isinstance(each, Keyed) and not each.holds_flags)
    changes = max((_changes_before(function, each) for each in written), key=len, default={})
    if 3 * len(changes) < 2 * (len(function.calls) - 1):
        changes = {}
    calls, name = function.calls, function.code.co_name
    columns = [_arguments(calls, *parameter) for parameter in enumerate(function.parameters)]
    texts = [", ".join(each[at] for each in columns) for at in range(len(calls))]
    tells = any(call.result is not None for call in calls)
    return [
        [Call(name, tuple(call.copies), text, changes.get(call), call.result_text if tells else "")]
        for call, text in zip(calls, texts, strict=True)
    ]


def _arguments(calls: list[Activation], place: int, name: str) -> list[str]:
    """What is long, or may have been changed since, is given by its name; a vertex, by its key."""
    texts = []
    for call in calls:
        copy = call.copies[place]
        is_live = copy is call.values[place] and isinstance(copy, list | dict | set)
        texts.append("" if is_live or rows_of(copy) else text_of(copy, 200))
    most = VARYING_TEXT if len(set(texts)) > 1 else FIXED_TEXT
    names = [name_of(call.copies[place]) for call in calls]
    are_apart = len(set(filter(None, names))) > 1
    if are_apart and max(map(len, texts)) > most:
        texts = [f"<{own}>" if own else text for own, text in zip(names, texts, strict=True)]
    return [text if 0 < len(text) <= most else name for text in texts]


def _changes_before(function: Function, variable: Keyed) -> dict[Activation, Entry]:
    """Not one of several at once, nor a note on the caller, such as `time[vertex]`."""
    labels, counts = {}, Counter(change.moment.tick for change in variable.changes)
    for moment, key, _, new in variable.changes:
        at = bisect_left(function.ticks, moment.tick)
        is_before_a_call = 0 < at < len(function.events) and function.events[at].begins
        if is_before_a_call and new is not ABSENT and counts[moment.tick] == 1:
            indices = (key,) if isinstance(variable, Table) else key
            labels[function.events[at].call] = Entry(variable.name, indices, new)
    keys = [(call.parent.values, entry.indices) for call, entry in labels.items() if call.parent]
    places = range(len(function.parameters))
    is_a_note = any(all(alike((given[at],), key) for given, key in keys) for at in places)
    return {} if is_a_note else labels


def _written(function: Function, table: Table) -> Items | None:
    """`cols[row] = c`, read at the call: writing what is there already changes nothing to see."""
    changes = [change for change in table.changes if function.spans(change.moment.tick)]
    rises = (alike(new, old + 1 if type(old) is int else 1) for *_, old, new in changes)
    is_a_tally = isinstance(table.live, dict) and all(rises)
    is_a_tally |= all(change.new is True for change in changes)
    if isinstance(table.live, set) or table.siblings > 1 or is_a_tally:
        return None  # it is only read, or keeps count, or each call has its own
    for place in range(len(function.parameters)):
        if all(type(call.values[place]) is int for call in function.calls):
            steps = {call.values[place] - up.values[place] for up, call in _inner(function.calls)}
            if steps in ({1}, {-1}) and (items := _read_at_calls(function, place, table)):
                return items
    return None


def _read_at_calls(function: Function, place: int, table: Table) -> Items | None:
    """Nothing, unless each call changes only the slot that its parameter names, or swaps that."""
    values, items = dict(table.first), []
    rows: list[int] = []
    recent: list[Change] = []  # since the last event: a swap may take three lines
    events: list[Event | Change] = [*function.events, *table.changes]
    for event in sorted(events, key=lambda event: event.moment.tick):
        if isinstance(event, Change):
            values[event.key] = event.new
            recent.append(event)
            continue
        if rows and not _fills_or_swaps(recent, rows[-1]):
            return None
        recent.clear()
        if not event.begins:
            rows.pop()
        elif rows and values.get(rows[-1], ABSENT) is ABSENT:
            return None
        else:
            items.append([(rows[-1], snapshot(values[rows[-1]]))] if rows else [])
            rows.append(event.call.values[place])
    return items


def _fills_or_swaps(changes: list[Change], slot: int) -> bool:
    """It may clear the next slot too."""
    keys = {change.key for change in changes}
    if slot not in keys or len(keys) <= 2:
        return slot in keys or not keys
    return Counter(id(c.old) for c in changes) == Counter(id(c.new) for c in changes)


def _cells(function: Function) -> Items | None:
    """A cell, or two numbers side by side, from which each call takes one short step."""
    calls, count = function.calls, len(function.parameters)
    ways = [slice(at, at + 1) for at in range(count)]
    if function.sees_a_grid:
        ways += [slice(at, at + 2) for at in range(count - 1)]
    for way in ways:
        cells: dict[Activation, Any] = {}
        for call in calls:
            values = call.copies[way]
            if values[0] is None and call.settled:
                values = call.settled[way]
            cells[call] = as_cell(values if len(values) == 2 else values[0])
            if not cells[call]:
                break
        else:
            if _is_a_walk(cells) and not (len(values) == 2 and _has_a_size(cells)):
                return [[cell] for cell in cells.values()]
    return None


def _is_a_walk(at: dict[Activation, Any]) -> bool:
    sizes = strides((at[a], at[b]) for a, b in _inner(list(at)))
    return sizes in ({(0, 1)}, {(0, 1), (1, 1)}, {(1, 2)})  # the last is a knight's


def _has_a_size(at: dict[Activation, Any]) -> bool:
    """Is it `solve(row, n)`? Then one number is handed on, and as large as the other's range."""
    fixed = (axis for axis in (0, 1) if all(at[a][axis] == at[b][axis] for a, b in _inner([*at])))
    numbers = [set(column) for column in zip(*at.values(), strict=True)]
    return any(max(numbers[axis]) >= len(numbers[1 - axis]) - 1 for axis in fixed)


def _extended(function: Function, place: int) -> Items | None:
    """`path = path + [start]`: each call adds to what it was given, and hands that on."""
    for up, call in _inner(function.calls):
        # `path += [start]` makes no new list, so a return takes nothing back.
        is_shared = call.values[place] is up.values[place]
        handed_on = up.copies if is_shared else up.settled
        if not (up.settled and handed_on and alike(handed_on[place], call.copies[place])):
            return None
    items = []
    for call in function.calls:
        given = call.copies[place]
        added = _added(given, call.settled[place]) if call.settled else []
        if added is None or len(added) > 1:
            return None
        items.append(added if call.parent else _given(given) + added)
    inner = (added for added, call in zip(items, function.calls, strict=True) if call.parent)
    return items if any(inner) else None


def _handed_on(calls: list[Activation], place: int) -> Items | None:
    """`path + [x]`: each call gets what its caller got, or a copy with one item more."""
    items: dict[Activation, list[Any]] = {}
    for parent, call in _inner(calls):
        if call.values[place] is not parent.values[place]:
            added = _added(parent.copies[place], call.copies[place])
            if added is None or len(added) > 1:
                return None
            items[call] = snapshot(added)
    if not any(items.values()):
        return None
    if not _has_slots(calls, place):
        outermost = (call for call in calls if not (call.parent and call.parent.kept))
        items |= {call: _given(call.copies[place]) for call in outermost}
    return [items.get(call, []) for call in calls]


def _has_slots(calls: list[Activation], place: int) -> bool:
    """Is it a dict, or a list of one length, whose copies differ in what its slots hold?"""
    lists = [call.copies[place] for call in calls]
    is_flat = all(type(each) is list for each in lists) and not rows_of(lists[0])
    return type(lists[-1]) is dict or (is_flat and len(set(map(len, lists))) == 1)


def _given(path: Any) -> list[Any]:
    """What the path of an outermost call holds already, as in `walk([start])`."""
    return (
        snapshot(list(path)) if isinstance(path, list | tuple | str) and not rows_of(path) else []
    )


def _added(old: Any, new: Any) -> list[Any] | None:
    if old is None and type(new) in (list, dict):  # the default, as in `path=None`
        old = type(new)()
    if type(old) is type(new) is dict and old.keys() <= new.keys():
        return [(at, value) for at, value in new.items() if not alike(old.get(at, ABSENT), value)]
    if type(old) is not type(new) or not isinstance(old, list | tuple | str | set | frozenset):
        return None
    if isinstance(old, set | frozenset):
        return list(new - old) if old <= new else None
    if len(old) == len(new) and (before := rows_of(old)) and (after := rows_of(new)):
        rows = enumerate(zip(before, after, strict=False))
        return [(r, c) for r, (a, b) in rows for c in range(len(a)) if a[c : c + 1] != b[c : c + 1]]
    if alike(old, new[: len(old)]):
        more = new[len(old) :]
        return [more] if type(more) is str and more.strip() else list(more)
    if len(old) == len(new) > 1 and type(old) is list and not live_rows_of(old):  # one slot filled
        return [(at, value) for at, value in enumerate(new) if not alike(old[at], value)] or None
    return [new[0]] if alike(old, new[1:]) else None
