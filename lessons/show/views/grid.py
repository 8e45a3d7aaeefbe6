"""The grid that plain code works on, with its values."""

from collections import defaultdict
from collections.abc import Iterable
from enum import Enum
from functools import cached_property
from itertools import pairwise
from statistics import mode
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lessons.history import Call, History, Step
from lessons.puzzle import Cell
from lessons.rules.base import Rules
from lessons.rules.grids import GridWalk, sudoku_flaw, value_at
from lessons.rules.queens import BLANK
from lessons.show import draw
from lessons.show.views.painters import PALE_WALL
from lessons.show.views.view import View
from lessons.support.values import as_cell, strides
from lessons.support.words import clip, short

BLANK_INK = "#8a94a1"
LEGIBLE = 16  # in a grid with more rows or columns than this, values are shades and not text


class GridView(View):
    """A followed grid with its values, whatever they mean."""

    def __init__(self, history: History) -> None:
        super().__init__(history)
        self.walk = self._walk = GridWalk(history, Rules())
        self._shape = tuple(last + 1 for last in max(self.walk.first))
        if any(self.walk.cell(step.item) for step in self.walk.first_pushes):
            held = "■", draw.STACK, f"on the {self.container_name}"
            self.key = [held, ("□", draw.CURRENT, "this step")]
        if history.count("visit") and history.on_grid:
            self.key = [*self.key, ("■", draw.MARKED, "marked")]
        phrase = history.grid_phrase
        self.notes: list[str] = [f"The grid is {phrase}."] if phrase else []
        if history.turned:
            self.notes.append("This code writes a cell as (x, y), which is (column, row).")
        if self.walk.box and (flaw := sudoku_flaw(self.walk.givens, self.walk.box)):
            self.notes.append(f"This Sudoku has no solution: at the start, {flaw}.")

    def background(self, ax: Axes) -> None:
        walk, edge = self.walk, self._shape[0] - 0.5
        draw.grid(ax, *self._shape)
        for at in np.arange(-0.5, edge + 1, walk.box) if walk.box else ():
            for ends in [(at, -0.5), (at, edge)], [(-0.5, at), (edge, at)]:
                draw.line(ax, ends, draw.INK, 0.06)

    def draw(self, ax: Axes, step: Step) -> None:
        walk, codes = self.walk, np.zeros(self._shape, np.uint8)
        is_later = step.kind == "end" and self.history.cut_short  # than the last stack that we saw
        stack, marks = ((), ()) if is_later else (step.stack, step.visited)
        held = list(filter(None, map(walk.cell, stack)))
        values = walk.values(step)
        if max(self._shape) > LEGIBLE:
            codes[_places(cell for cell, value in values.items() if value not in self._pale)] = 3
            values = {}
        codes[_places(filter(None, map(walk.cell, marks)))] = 1
        codes[_places(held)] = 2
        colour = draw.GOOD if self.findings.is_success(step) else draw.STACK
        draw.fill(ax, codes, [draw.CLEAR, draw.MARKED, colour, PALE_WALL])
        draw.line(ax, self._trail(step, held), draw.CURRENT + "b0", 0.06)
        if walk.is_a_knights and held and step.kind != "end":
            values[held[-1]] = "♞"
        alike: dict[tuple[str, str], list[Cell]] = defaultdict(list)
        for cell, value in values.items():
            # Not a letter that is crossed out, nor a 0 that is only read.
            is_faint = value is False or (walk.is_blank(value) and value in BLANK)
            ink = "white" if codes[cell] == 2 else BLANK_INK if is_faint else draw.INK
            alike[_text(value), ink].append(cell)
        for (text, ink), cells in alike.items():
            size = max(min(0.6, 1 / max(len(text), 1)), 11 / draw.cell_points(ax))
            draw.label(ax, cells, text, ink, size, bold=len(text) < 2 and ink != BLANK_INK)
        if step.kind not in ("solution", "end") and (current := walk.cell(step.item)):
            draw.frames(ax, current)

    @cached_property
    def _pale(self) -> tuple[Any, ...]:
        """The values that get no shade: blanks, or else the commonest one."""
        first, last = self.walk.first.values(), self.walk.values(self.history.end).values()
        return BLANK if any(value in BLANK for value in (*first, *last)) else (mode(first),)

    def _trail(self, step: Step, held: list[Cell]) -> list[Cell]:
        """The path that was returned, perhaps with its cost, or else a stack of neighbours."""
        walk = self.walk
        answer = step.item[0] if type(step.item) is tuple and step.item else step.item
        if step.kind == "end" and isinstance(answer, list) and not self.history.yields:
            path = list(filter(None, (walk.cell(each) for each in answer if as_cell(each))))
            if len(path) == len(answer) > 1 and strides(pairwise(path)) == {(0, 1)}:
                return path
        is_a_trail = self.history.container == "stack" and (
            walk.moves == {(0, 1)} or walk.is_a_knights
        )
        return held if is_a_trail and not walk.box and strides(pairwise(held)) <= walk.moves else []

    def describe(self, step: Step) -> str:
        rows = "; ".join(" ".join(map(_text, row[:LEGIBLE])) for row in (step.grid or ())[:LEGIBLE])
        return "A {} by {} grid: {}.".format(*self._shape, clip(rows, 300))

    def label(self, item: Any) -> str:
        """The picture shows which grid a call has written on."""
        if isinstance(item, Call) and item.change and (cell := self.walk.cell(item)):
            return f"{cell}: {_text(item.change.value)}"
        is_long = not isinstance(item, Call) and len(short(item)) > 20
        if is_long and (cell := self.walk.cell(item)):
            return f"(…{cell[::-1] if self.history.turned else cell}…)"  # and a path, or a parent
        return super().label(item)

    def node_text(self, step: Step) -> str:
        """A Sudoku's choices differ in the digit, and a knight's in the cell."""
        cell = self._chooses_values and self.walk.cell(step.item)
        return _text(value_at(step, cell)) if cell else super().node_text(step)

    @cached_property
    def _chooses_values(self) -> bool:
        steps = ((step, self.walk.written(step)) for step in self.walk.first_pushes)
        written = [(len(step.stack), value_at(step, cell)) for step, cell in steps if cell]
        numbers = {value - depth for depth, value in written if isinstance(value, int)}
        return len({_text(value) for _, value in written}) > 1 and len(numbers) != 1

    def say(self, step: Step) -> str:
        cell = self.walk.cell(step.item) if step.kind in ("push", "pop") else None
        if not (cell and self.walk.pushes_by_writing):
            return super().say(step)
        value, place = short(value_at(step, cell), 20), self.label(step.item)
        if step.kind == "push":
            return f"Write {value} at {place}: a push.{self.solution_news(step)}"
        if self.walk.written(step):
            return f"The value at {place} is replaced: a pop."
        return f"Set {place} back to {value}: a pop."


def _places(cells: Iterable[Cell]) -> tuple[Any, ...]:
    return tuple(np.array(list(cells), int).reshape(-1, 2).T)


def _text(value: Any) -> str:
    """In three characters at most."""
    if isinstance(value, Enum):
        value = value._value_ if isinstance(value._value_, str) else value._name_[:2]
    if value is None or isinstance(value, bool):
        return {None: "·", False: "F", True: "T"}[value]
    return clip(value if isinstance(value, str) else short(value), 3)
