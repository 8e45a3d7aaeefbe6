"""The cells that a followed search has been to: do they lie on a grid, and which way round?"""

import linecache
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from lessons.puzzle import Cell, around
from lessons.running.log import Call, Log, Place
from lessons.running.variables import Matrix
from lessons.support.values import as_cell, fields_of, is_array, is_number, parts

MARGIN = 2  # by which a search may overstep its grid, as a knight does before it looks
_JUMPS = [(down, across) for down in range(-2, 3) for across in range(-2, 3) if down or across]


class Cells:
    def __init__(self, log: Log, ran: set[Place]) -> None:
        pushed, visited = ([item for _, _, item in log.of_kind(kind)] for kind in ("push", "visit"))
        self._log = log
        self._marked = cells_among(visited)  # these are sure, while (row, col, cost) seems like two
        self._pushed = cells_among([*log.first_items, *pushed])
        self._all = set() if log.keyed else self._marked | self._pushed
        code = "".join(linecache.getline(*place) for place in ran)
        self._has_two_indices = log.nested or not code or bool(re.search(r"\] *\[", code))

    def lie_on(self, grid: Matrix) -> bool:
        """Pairs such as (town, colour) may fit a list of neighbours, but that gets one index."""
        may_be_cells = self._has_two_indices or is_array(grid.live)
        moves = _JUMPS if self._log.nested or self._marked else around((0, 0))  # no (town, hops)
        is_walked = may_be_cells and _lie_on(self._all, grid, moves)
        return is_walked or _lie_on(self._marked, grid, _JUMPS)

    def are_rooms_of(self, grid: Matrix) -> bool:
        """A maze may be carved on a grid that has cells for the walls between its rooms too."""
        keys = {change.key for change in grid.changes}
        rooms = {(2 * row + 1, 2 * col + 1) for row, col in self._pushed}
        return any(len(rooms - way) <= 1 < len(self._pushed - way) for way in (keys, _turn(keys)))

    def are_turned(self, grid: Matrix, written: list[Matrix]) -> bool | None:
        """Are they (x, y)? Best told by the cells that were written, on any grid of this shape."""
        alike = (each for each in written if _shape(each) == _shape(grid))
        if keys := {change.key for each in alike for change in each.changes}:
            fitting, turned = len(keys & self._all), len(keys & _turn(self._all))
            return None if turned == fitting else turned > fitting
        return _seem_turned(self._entered() or self._all, grid) or None

    def _entered(self) -> set[Cell]:
        """A call may look into a wall, or over the edge, and return at once. These went further."""
        moves = self._log.of_kind("push", "pop") if self._log.nested else ()
        return cells_among([old for (_, a, old), (_, b, _) in pairwise(moves) if a == b == "push"])


def cells_among(items: list[Any]) -> set[Cell]:
    with suppress(TypeError):
        items = list(set(items))  # a few cells, pushed again and again
    return {cell for item in items for cell in cells_in(item) if cell}


def cells_in(item: Any) -> list[Cell | None]:
    """At each place where one may be: in a cell, a record, a (cell, path) pair or a path."""
    if type(item) is tuple and item and any(map(as_cell, fields_of(item[-1]).values())):
        item = item[-1]  # as in (cost, ticket, node)
    fields = [] if isinstance(item, Call) else parts(item)
    if len(fields) > 8 and type(item) in (list, tuple) and is_number(fields[0]):
        return []  # it is a row of numbers, and no record
    places = [fields[:2], fields[-2:], fields[0], fields[-1], *fields[1:3]] if fields else []
    has_a_position = not isinstance(item, tuple | list) and any(map(as_cell, places[2:]))
    return list(map(as_cell, places[2:] if has_a_position else places))  # and its numbers are costs


def _lie_on(cells: set[Cell], grid: Matrix, moves: Sequence[Cell]) -> bool:
    """Either way round. Numbers that merely happen to be small are not next to each other."""
    rows, cols = (range(-MARGIN, size + MARGIN) for size in _shape(grid))
    is_near = any(all(r in rows and c in cols for r, c in way) for way in (cells, _turn(cells)))
    is_joined = all(any((r + dr, c + dc) in cells for dr, dc in moves) for r, c in cells)
    is_a_table_of_moves = any(row in ((-1, 0), (0, -1)) for row in grid.first)
    return bool(cells) and is_near and is_joined and not is_a_table_of_moves


def _seem_turned(entered: set[Cell], grid: Matrix) -> bool:
    """Are more of them on the grid that way round, or else on fewer kinds of value?"""
    values = {(r, c): value for r, row in enumerate(grid.first) for c, value in enumerate(row)}
    as_given, other_way = (
        [values[cell] for cell in way if cell in values] for way in (entered, _turn(entered))
    )
    if len(as_given) != len(other_way):
        return len(other_way) > len(as_given)
    kinds = Counter(values.values())
    terrain = {value for value, count in kinds.items() if count > 1}  # not a start or a goal
    return len(kinds) <= 4 and len(terrain & {*other_way}) < len(terrain & {*as_given})


def _shape(grid: Matrix) -> tuple[int, int]:
    return len(grid.first), len(grid.first[0])


def _turn(cells: set[Cell]) -> set[Cell]:
    return {(col, row) for row, col in cells}
