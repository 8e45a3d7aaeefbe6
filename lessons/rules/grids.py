"""A search on a grid of the program's own: where it is, and what kind of search it is."""

import linecache
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice, pairwise
from math import isqrt
from typing import Any

from lessons.history import Call, Step
from lessons.puzzle import Cell
from lessons.rules.walk import Walk
from lessons.running.cells import cells_in
from lessons.running.rows import rows_of
from lessons.running.snapshots import alike
from lessons.support.values import as_cell, strides

Values = dict[Cell, Any]


class GridWalk(Walk):
    @cached_property
    def first(self) -> Values:
        return by_cell(self.history.start.grid or ())

    def values(self, step: Step) -> Values:
        """At the outcome, those of the result if that is such a grid: it may be a copy."""
        has_one = step.kind == "end" and len(self.history.answers) < 2 and not self.history.yields
        returned = by_cell(rows_of(step.item) if has_one else ())
        return returned if returned.keys() == self.first.keys() else by_cell(step.grid or ())

    def cell(self, item: Any) -> Cell | None:
        """Of an item or a mark that is a cell of the grid, or holds one, or has written one."""
        if isinstance(item, Call) and item.change and item.change.name == self.history.grid_name:
            return as_cell(item.change.indices)
        cell = as_cell(item) or next(islice(cells_in(item), self._place, None), None)
        cell = (cell[1], cell[0]) if cell and self.history.turned else cell
        return cell if cell in self.first and self.history.on_grid else None

    @cached_property
    def _place(self) -> int:
        """Where an item has its cell: that is marked, or else new, more often than other pairs."""
        marked = self.history.end.visited
        columns = zip(*(cells_in(step.item) for step in self.first_pushes), strict=False)
        found = [set(filter(None, column)) for column in columns]
        merits = [(len(cells & marked), len(cells)) for cells in found]
        return merits.index(max(merits)) if merits else 0

    @cached_property
    def first_pushes(self) -> list[Step]:
        return self.history.first(60, "push")

    def written(self, step: Step) -> Cell | None:
        """The step's cell, if it now holds another value than at first."""
        cell = self.cell(step.item)
        return cell if cell and not alike(value_at(step, cell), self.first[cell]) else None

    @cached_property
    def pushes_by_writing(self) -> bool:
        """Is a push the writing of a cell, and its pop the setting back?"""
        pushes = self.first_pushes[:20]
        plain = not self.history.count("visit") and all(as_cell(step.item) for step in pushes)
        return bool(pushes) and plain and all(map(self.written, pushes))

    @cached_property
    def is_path(self) -> bool:
        return self.pushes_by_writing or super().is_path

    def is_blank(self, value: Any) -> bool:
        return any(alike(value, blank) for blank in self._blank)

    @cached_property
    def _blank(self) -> list[Any]:
        """What the first cell to be written held before, if any is written."""
        for step in *self.history[:20], self.history.end:
            for cell, value in by_cell(step.grid or ()).items():
                if not alike(value, self.first[cell]):
                    return [self.first[cell]]
        return []

    @cached_property
    def moves(self) -> set[tuple[int, ...]]:
        """How far apart the cells are that lie on each other in the stack."""
        tops = (filter(None, map(self.cell, step.stack[-2:])) for step in self.first_pushes)
        return strides(pair for top in tops for pair in pairwise(top))

    @cached_property
    def is_a_knights(self) -> bool:
        return is_a_knights_tour(
            [[*filter(None, map(self.cell, s.stack))] for s in self.first_pushes]
        )

    @cached_property
    def box(self) -> int:
        """The side of a Sudoku's boxes, or 0. Its digits keep the rules, but for one mistyped."""
        givens, box = self.givens or self.values(self.history.end), isqrt(isqrt(len(self.first)))
        fits = box > 1 and max(self.first) == (box**2 - 1, box**2 - 1) and len(givens) > box
        code = "".join(linecache.getlines(self.history.latest(999, "push").file or ""))
        # A small Latin square may keep the rule of the boxes by chance.
        is_meant = box > 2 or not code or re.search("//|%|box|block|sudoku", code, re.IGNORECASE)
        if not (fits and is_meant) or self.is_a_knights:
            return 0
        tries = [givens]
        if box == 3 and sudoku_flaw(givens, box).endswith("twice"):
            tries = [{at: givens[at] for at in givens if at != cell} for cell in givens]
        return 0 if all(sudoku_flaw(digits, box) for digits in tries) else box

    @cached_property
    def givens(self) -> Values:
        return {cell: value for cell, value in self.first.items() if not self.is_blank(value)}

    @cached_property
    def arrivals(self) -> Sequence[int]:
        """A Sudoku that is given as an answer may be unfinished or wrong."""
        steps = (self.history[i] if i >= 0 else self.history.start for i in super().arrivals)
        return [s.index for s in steps if not (self.box and sudoku_flaw(self.values(s), self.box))]

    def fault(self, value: Any) -> str | None:
        """Whatever a Sudoku solver returns, its answer is the grid."""
        if self.box and not self.history.yields:
            return None if sudoku_flaw(self.values(self.history.end), self.box) else ""
        return None


def is_a_knights_tour(paths: list[list[Cell]]) -> bool:
    """Queens may stand a knight's move apart, but they do not come back to a row and a column."""
    jumps = strides(pair for path in paths for pair in pairwise(path))
    returns = (any(len({q[axis] for q in path}) < len(path) for path in paths) for axis in (0, 1))
    return jumps == {(1, 2)} and all(returns)


def by_cell(rows: Iterable[Any]) -> Values:
    return {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row)}


def value_at(step: Step, cell: Cell) -> Any:
    return step.grid[cell[0]][cell[1]] if step.grid else None


def sudoku_flaw(digits: Values, box: int) -> str:
    """What is wrong with these cells of a Sudoku, as a clause, or "" if nothing is."""
    allowed, seen = set(map(str, range(1, box**2 + 1))), set()
    for cell, digit in digits.items():
        if str(digit) not in allowed:
            return f"{cell} holds no digit from 1 to {box**2}"
    for (row, col), digit in digits.items():
        corner = row - row % box, col - col % box
        for unit in f"row {row}", f"column {col}", f"the box at {corner}":
            if (unit, str(digit)) in seen:
                return f"{unit} has {digit} twice"
            seen.add((unit, str(digit)))
    return ""
