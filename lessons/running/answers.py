"""When a followed search gave its answers.

It may store, yield, return or print them, and it does the same with what is no answer: a log of
visits, a line for debugging. The first way that passes the tests here is taken.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sized
from functools import partial
from itertools import islice, pairwise
from typing import Any, NamedTuple

from lessons.running.calls import Activation, Function
from lessons.running.following import Follower, Run
from lessons.running.log import FIELDS, Log
from lessons.running.snapshots import ATOMS, alike, text_of
from lessons.running.variables import ABSENT, Keyed, Line, Table, Variable
from lessons.support.values import is_cell, is_number, parts, says_none

Ticks = list[int]


class Way(NamedTuple):
    """In which a search may have given its answers."""

    ticks: Ticks
    how: str  # as in "solution 1 is printed"
    are_some: bool = False  # it may let others go, as one does that keeps only the best


def answers_of(
    follower: Follower, run: Run, shown: Collection[Variable | None], log: Log, steps: Ticks
) -> Way:
    """The variables that are `shown`, as the stack and the marks, hold no answers."""
    began = next(filter(None, steps), 0)
    # A search before or after the steps has answers of its own.
    apart = [f for f in run.searches if f.ticks[-1] < began or f.ticks[0] > steps[-1]]
    others = [each for each in run.variables if each not in shown]
    if searches := [function for function in run.searches if function not in apart]:
        search = max(searches, key=lambda function: len(function.calls))
        ways = _of_a_recursion(follower, others, search, log, steps)
    else:
        code = next((each.site[0] for each in shown if each), 0)
        ways = _of_a_loop(follower, others, code, log, steps)
    ended = max([steps[-1], *(function.ticks[-1] for function in searches)])
    for way in ways:
        ours = [tick for tick in way.ticks if not any(function.spans(tick) for function in apart)]
        # What a run does only before its search sets the puzzle up, and only after it, prints it.
        if ours and ours[-1] >= began and (ours[0] <= ended or len(ours) == 1):
            return way._replace(ticks=ours)
    # A call may succeed, and the search still fail.
    return Way([], "", any(_is_something(call.result) for f in searches for call in f.calls))


def scripts_answer(follower: Follower, began: int, ended: int) -> Activation | None:
    """A script returns nothing. Take the outermost call round its search that returns something."""
    script, *functions = follower.functions.values()
    functions = [each for each in functions if each.may_search]  # and is no decorator's wrapper
    for function in functions if script.code.co_name == "<module>" else ():
        earlier = {event.call for event in function.events if event.moment.tick <= began}
        for moment, call, begins in function.events:
            if not begins and call in earlier and moment.tick >= ended:
                is_unchanged = text_of(call.result) == call.result_text != ""
                if call.result is not None and is_unchanged:
                    return call
    return None


class Store(NamedTuple):
    """A list, a set or a dict of words that only grows, and by no mere numbers."""

    ticks: Ticks
    items: list[Any]
    variable: Variable


def _stored_in(variable: Variable) -> str:
    return f"stored in ‘{variable.name}’"


def _stores(variables: list[Variable]) -> list[Store]:
    """The longest first."""
    found = []
    for each in variables:
        added = []
        if isinstance(each, Line) and not each.pops:
            added = [(move.moment.tick, move.item) for move in each.moves if move.kind == "push"]
        elif isinstance(each, Table) and (isinstance(each.live, set) or _has_words(each)):
            added = [(c.moment.tick, c.key if c.new is not ABSENT else None) for c in each.changes]
        if added and each.siblings == 1 and all(isinstance(item, Sized) for _, item in added):
            found.append(Store([tick for tick, _ in added], [item for _, item in added], each))
    return sorted(found, key=lambda store: (len(store.ticks), store.ticks), reverse=True)


def _has_words(table: Table) -> bool:
    return all(type(key) is str and old is ABSENT for _, key, old, _ in table.changes)


# A recursion gives its answers at its tips: in calls that make no further call.


def _of_a_recursion(
    follower: Follower, others: list[Variable], search: Function, log: Log, steps: Ticks
) -> Iterator[Way]:
    # Of two that grow in the same calls, the longer holds the parts of answers.
    spell = partial(bisect_right, search.ticks)
    stores = sorted(_stores(others), key=lambda s: (-len({*map(spell, s.ticks)}), len(s.ticks)))
    # An answer that comes twice leaves no trace in a set, nor after `if path not in found`.
    hides_some = any(isinstance(v, Table) or v.names & search.plan.searched for *_, v in stores)
    for store in stores:
        if _at_tips(search, store.ticks):
            yield Way(store.ticks, _stored_in(store.variable), hides_some)
        elif _on_the_way(search, store):
            yield Way(store.ticks, _stored_in(store.variable), are_some=True)
    if printed := _printed(search, follower.printed.values()):
        printed = _each_once(printed, steps, others)
    yielded = [pair for pair in follower.yielded[id(search.code)] if not is_number(pair[1])]
    ticks = [tick for tick, _ in yielded]
    prints, yields = [*map(spell, printed)], [*map(spell, ticks)]
    if {*prints} < {*yields} and prints != yields[: len(prints)]:  # its caller tests them
        yield Way(printed, "printed", are_some=True)
    if _at_tips(search, ticks) or not _are_places([value for _, value in yielded], log):
        yield Way(ticks, "yielded")
    if any(call.parent for call in search.calls):  # a lone call is no tip
        yield from _returned(search, others)
        if _at_tips(search, kept := _kept(follower, search, log)):
            yield Way(kept, "copied", are_some=True)
        are_the_first_few = prints == search.deepest[:-1][: len(prints)]
        yield Way(printed, "printed", are_the_first_few)


def _at_tips(search: Function, ticks: Ticks) -> bool:
    events, places = search.events, (bisect_right(search.ticks, tick) for tick in ticks)
    return all(0 < at < len(events) and events[at - 1].call is events[at].call for at in places)


def _on_the_way(search: Function, store: Store) -> bool:
    """As subsets and words are stored. But so is a log of visits, or a memo of what has failed."""
    before = (search.events[bisect_right(search.ticks, tick) - 1] for tick in store.ticks)
    adders = {event.call if event.begins else None for event in before}
    inner = {call.parent for call in search.calls if call.parent and call.parent.parent}
    is_choosy = None not in adders and not inner <= adders  # on the way down, and only at times
    if isinstance(store.items[0], str):
        return is_choosy
    is_looked_up = store.variable.names & search.plan.searched
    return len(set(map(len, store.items))) > 1 and (is_choosy or not is_looked_up)


def _kept(follower: Follower, search: Function, log: Log) -> Ticks:
    """Where a line such as `self.best = path[:]` ran."""
    names = {name.rpartition(".")[2] for name in (log.followed or "", log.grid_name)}
    lines = {(search.code.co_filename, at) for at, name in search.plan.keeps if name in names}
    spells = enumerate(follower.ran if follower.watching else ())
    return [tick for tick, ran in spells if not lines.isdisjoint(ran)]


def _returned(search: Function, variables: list[Variable]) -> Iterator[Way]:
    """Where the outermost call's answers were first returned. A number is none."""
    outermost = (call.result for call in search.calls if not call.parent)  # one for each start
    whole = next(filter(_is_something, outermost), None)
    branches = search.plan.loops or max(Counter(c.parent for c in search.calls).values()) > 1
    if whole is None or not branches:
        return
    # If a failure is of another type, such as None, an empty path is an answer too.
    may_be_empty = type(whole) in (list, str) and len({type(c.result) for c in search.calls}) > 1
    sources = []
    fed: dict[Activation | None, int] = {}  # the calls that were returned something, by which line
    for moment, call, begins in search.events:
        is_empty = may_be_empty and type(call.result) is type(whole)
        if not begins and (is_empty or _is_something(call.result)):
            fed[call.parent] = moment.line
            if call not in fed:
                sources.append((moment.tick - 1, call.result))
    best = [tick for tick, found in sources if found is whole]
    ticks = [t for t, found in sources for x in parts(found) if isinstance(x, Sized) or parts(x)]
    if len(sources) == 1:  # a path grows by an item at each return, and a list of answers faster
        ((tick, found),) = sources
        is_a_log = len(parts(whole)) >= len(fed) and len({*fed.values()}) == 1  # it has no goal
        if not is_a_log and len(parts(whole)) - len(parts(found)) < len(fed):
            yield Way([tick], "returned")
    elif len(best) == 1 and all(each.live is not whole for each in variables):
        yield Way(best, "returned", are_some=True)
    elif len(ticks) == len(parts(whole)):
        yield Way(ticks, "returned")


def _is_something(value: Any) -> bool:
    if type(value) in ATOMS:
        return value is True or (type(value) is str and value != "")
    if isinstance(value, tuple) and len(value) == 2 and type(value[0]) is bool:
        return value[0]  # as in (True, board)
    return bool(parts(value))


def _printed(search: Function, lines: Iterable[set[int]]) -> Ticks:
    """Beside prints for debugging, only those at the deepest tips count."""
    during: dict[frozenset[int], Ticks] = {}  # lines that print in the same calls are as one
    for line in lines:
        if ticks := sorted(tick for tick in line if search.ticks[0] <= tick < search.ticks[-1]):
            during.setdefault(frozenset(bisect_right(search.ticks, t) for t in ticks), ticks)
    if len(during) > 1:
        deepest = set(search.deepest)
        during = {places: ticks for places, ticks in during.items() if places <= deepest}
    likely = [ticks for ticks in during.values() if _at_tips(search, ticks)]
    return likely[0] if len(likely) == 1 else []


def _each_once(ticks: Ticks, steps: Ticks, variables: list[Variable]) -> Ticks:
    """An answer may take several prints. The next one needs a step, or a change to a table."""
    tables = (each for each in variables if isinstance(each, Keyed) and each.siblings == 1)
    bounds = sorted([*steps, *(c.moment.tick for each in tables for c in each.changes)])
    return sorted({bisect_right(bounds, tick): tick for tick in reversed(ticks)}.values())


# A loop has no tips to go by.


class Turn(NamedTuple):
    """A push or a pop, and how many items it leaves."""

    tick: int
    kind: str
    item: Any
    line: int
    depth: int


def _of_a_loop(
    follower: Follower, others: list[Variable], code: int, log: Log, steps: Ticks
) -> Iterator[Way]:
    turns, depth = [], len(log.first_items)
    for at, kind, item in log.of_kind("push", "pop"):
        depth += 1 if kind == "push" else -1
        if at < len(steps):
            turns.append(Turn(steps[at], kind, item, log.steps[at * FIELDS + 3], depth))
    for store in _stores(others):
        if _is_handed_over(store, log, turns) and not _are_places(store.items, log):
            yield Way(store.ticks, _stored_in(store.variable))
    if not _are_places([value for _, value in follower.yielded[code]], log):
        yield Way([tick for tick, _ in follower.yielded[code]], "yielded")
    printed = [Way([*ticks], "printed") for ticks in follower.printed.values()]
    lists = (each for each in others if isinstance(each, Line))
    grown = [Way([move.moment.tick for move in each.moves], _stored_in(each)) for each in lists]
    if turns:
        yield from _at_full_length(turns, printed + grown)
        is_whole = len(log) == len(steps) and not (log.cut_short or log.yields)
        is_a_search = is_whole and len(log.first_items) < 2  # and no given stack that is rearranged
        if is_a_search and _stops_early(follower, turns) and _tells(follower, log, turns[-1]):
            yield Way(steps[-1:], "printed" if log.result is None else "returned")


def _is_handed_over(store: Store, log: Log, turns: list[Turn]) -> bool:
    """A script returns nothing. There, what is stored from the first pop on is a log of visits."""
    if log.result is None:
        pops = (turn.tick for turn in turns if turn.kind == "pop")
        return store.ticks[0] >= next(islice(pops, 1, None), 0)
    returned = log.result, *parts(log.result)[:2]
    sizes = [len(each) for each in returned if isinstance(each, list | set)]
    return len(store.items) in sizes or any(each is store.variable.live for each in returned)


def _are_places(items: list[Any], log: Log) -> bool:
    """Cells, nodes or names. A string that grew on the stack, letter by letter, is no name."""
    if not (items and all(isinstance(item, str) for item in items)):
        return all(isinstance(x, str) or is_cell(x) or not isinstance(x, Sized) for x in items)
    met = (part for item in log.steps[1::FIELDS] for part in (item, *parts(item)))
    beginnings = {part for part in met if type(part) is str and part}
    return not all(item[:-1] in beginnings for item in items)


def _at_full_length(turns: list[Turn], acts: list[Way]) -> Iterator[Way]:
    """It may print or store only when its path is longest, and in only one way.

    The path is the item that it pops, or else the stack. A single or short one may be chance.
    """
    when = [turn.tick for turn in turns]
    latest = {frozenset(when[bisect_right(when, t) - 1] for t in a.ticks): a.how for a in acts}
    paths = (turn for turn in turns if turn.kind == "pop" and type(turn.item) in (list, tuple, str))
    for lengths in {t.tick: len(t.item) for t in paths}, {t.tick: t.depth for t in turns}:
        most = max(lengths.values(), default=0)
        longest = {tick for tick, length in lengths.items() if length == most}
        likely = [ticks for ticks in latest if ticks <= longest and len(ticks) > 1]
        if most > 2 and len(longest) < len(lengths) and len(likely) == 1:
            yield Way(sorted(likely[0]), latest[likely[0]])


def _stops_early(follower: Follower, turns: list[Turn]) -> bool:
    """A loop that has run out of items goes back to its test, which stands above its pop."""
    last, is_refilled = turns[-1], ("pop", "push") in pairwise(turn.kind for turn in turns)
    if last.depth > 0 or not (follower.watching and is_refilled):
        return last.depth > 0
    before, after = follower.ran[: last.tick], [*follower.ran[last.tick :], follower.ran_since]
    again = set().union(*set(before)) & set().union(*after)
    return all(line >= last.line for _, line in again)


def _tells(follower: Follower, log: Log, last: Turn) -> bool:
    """Does it return more than a number or a message, or print a path to where it stopped?"""
    if log.result is not None:
        is_a_refusal = type(log.result) is tuple and any(map(says_none, log.result))
        return log.result is True or (bool(parts(log.result)) and not is_a_refusal)
    tick, path = follower.last_printed
    ends = (path, *path[:1], *path[-1:]) if tick >= last.tick else ()
    return any(alike(end, part) for end in ends for part in (last.item, *parts(last.item)))
