"""Which reading of a followed run is the stack that its author had in mind."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from lessons.running.following import Run
from lessons.running.readings import CALLED, CHOSEN, GROWING, Reading, of_keys, of_line
from lessons.running.recursions import of_calls
from lessons.running.snapshots import text_of
from lessons.running.variables import Keyed, Line, Matrix, Variable
from lessons.support.values import is_cell

# A search tries several options for each one that it takes, so its calls outnumber the moves of its
# stack. What moves more rarely than this is a list of results, or belongs to the setting up.
MOST_TRIES = 20


def readings_of(run: Run) -> Iterator[Reading]:
    # What each call makes for itself, such as a list of moves to try, is not the stack.
    variables = [v for v in run.variables if v.siblings == 1 or v.site[0] not in run.inner]
    for function in run.recursions:
        for reading in of_calls(function, variables):
            yield reading if function in run.searches else replace(reading, rank=GROWING)
    began = _first_search(run)  # a list that is complete before that is the search's input
    for variable in variables:
        if isinstance(variable, Line) and variable.moves:
            reading = of_line(variable, run.exits, run.recursions)
            yield reading if variable.moved_since(began) else replace(reading, rank=GROWING)
        elif isinstance(variable, Keyed) and (reading := of_keys(variable, run.recursions)).size:
            keeps_count = any(
                _keeps_count(variable, other) for other in variables if other.siblings == 1
            )
            yield replace(reading, rank=GROWING) if keeps_count else reading


def _first_search(run: Run) -> int:
    """The tick at which a recursion or a loop first begins to search, or else 0."""
    stacks = (each for each in run.variables if isinstance(each, Line) and each.is_refilled)
    starts = [*(f.ticks[0] for f in run.searches), *(each.moves[0].moment.tick for each in stacks)]
    return min(starts, default=0)


def _keeps_count(flags: Keyed, grid: Variable) -> bool:
    """Is it a table of flags about another grid, such as the digits that each row has used?"""
    if not (isinstance(flags, Matrix) and isinstance(grid, Matrix) and flags is not grid):
        return False
    keys, cells = ({change.key for change in each.changes} for each in (flags, grid))
    return flags.holds_flags and not grid.holds_flags and not keys <= cells


def named(found: list[Reading], name: str) -> Reading | None:
    """A variable of this name is meant, sooner than the bare calls of a function of this name."""
    found = [reading for reading in found if name in reading.names]
    return _best([r for r in found if r.name == name and r.rank < CALLED] or found)


def likeliest(found: list[Reading], run: Run) -> Reading | None:
    """One that stops being a stack while the search goes on never was one."""
    found = [reading for reading in found if reading.rank < GROWING]
    last_calls = (next(e for e in reversed(f.events) if e.begins) for f in run.searches)
    last_call = max((event.moment.tick for event in last_calls), default=0)
    found = [each for each in found if not each.broken or each.broken.tick > last_call] or found
    busiest = max((reading.size for reading in found), default=0)
    return _best([reading for reading in found if reading.size * MOST_TRIES >= busiest])


class _Drawbacks(NamedTuple):
    """What speaks against a reading, the gravest first. The reading with the least is taken."""

    is_idle: bool  # another that is as sure moves over twice as often
    has_no_cells: bool  # so it cannot be drawn
    holds_iterators: bool  # which show nothing
    rank: int
    is_a_buffer: bool  # a list that is only filled, and then emptied
    says_little: bool
    is_no_list: bool
    is_one_of_many: bool  # that one name stood for
    has_no_order: bool  # as a frontier has, or the options that a path is chosen from
    spread: int  # of a board's columns and diagonals, the columns are the fewest numbers
    idleness: int


def _best(found: list[Reading]) -> Reading | None:
    busiest: dict[int, int] = defaultdict(int)  # the most moves that a reading of each rank has
    for reading in found:
        busiest[reading.rank] = max(busiest[reading.rank], reading.size)

    def drawbacks(reading: Reading) -> _Drawbacks:
        pushed, moves = reading.pushed[:2000], reading.size
        variable = reading.variable
        is_one_of_many = bool(variable and variable.siblings > 1)
        is_drained = type(variable) is Line and not (variable.live or variable.is_refilled)
        return _Drawbacks(
            is_idle=2 * moves < busiest[reading.rank],
            has_no_cells=reading.rank > CHOSEN or not all(map(is_cell, pushed)),
            holds_iterators=any(hasattr(type(x), "__next__") or callable(x) for x in pushed[:1]),
            rank=reading.rank,
            is_a_buffer=is_drained and not reading.nested,
            says_little=any(map(_says_little, pushed[:3])),
            is_no_list=not isinstance(variable, Line),
            is_one_of_many=is_one_of_many,
            has_no_order=reading.container == "frontier",
            spread=0 if is_one_of_many else len({x for x in pushed if type(x) is int}),
            idleness=-moves,
        )

    return min(found, key=drawbacks, default=None)


def _says_little(item: Any) -> bool:
    """A mere flag, a list of options, or what cannot be written out."""
    return (type(item) in (bool, list) and not is_cell(item)) or not 0 < len(text_of(item)) <= 40
