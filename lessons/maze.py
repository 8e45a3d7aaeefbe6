"""The maze puzzle."""

import os
from collections.abc import Iterable
from typing import Any, Self

from lessons.puzzle import Cell, Puzzle
from lessons.reading import opened, read_grid, text_grid
from lessons.reading.carving import carve
from lessons.support import slips
from lessons.support.files import replacing


@slips.explained
class Maze(Puzzle):
    """A grid of walls and open cells, up to 1000×1000, with a start and a goal.

    `grid` is nested lists, a NumPy array or a list of strings. 1 is a wall unless `wall` says
    otherwise. `start` and `goal` overrule the marks S and G, and the ends that would be assumed.
    """

    walls: tuple[bytes, ...]  # walls[row][col] is 1 for a wall and 0 for an open cell
    shape: tuple[int, int]
    start: Cell
    goal: Cell
    caption: str  # how it was read

    def __init__(
        self,
        grid: Iterable[Iterable[Any]],
        start: Cell | None = None,
        goal: Cell | None = None,
        *,
        wall: str | int | None = None,
    ) -> None:
        walls, start, goal, caption = read_grid(grid, wall, start, goal)
        shape = len(walls), len(walls[0])
        self._set_once(walls=walls, shape=shape, start=start, goal=goal, caption=caption)

    def is_open(self, cell: Cell, *extra: Any) -> bool:
        """Can the walker stand here? Never outside the grid."""
        if extra:
            raise slips.wrong_count(self, "is_open", cell, *extra)
        try:
            row, col = cell
        except (TypeError, ValueError) as error:
            raise slips.not_a_cell(error, "is_open", cell) from None
        return 0 <= row < self.shape[0] and 0 <= col < self.shape[1] and not self.walls[row][col]

    def neighbours(self, cell: Cell, *extra: Any) -> list[Cell]:
        """The open cells next to `cell`: up, right, down, left."""
        if extra:
            raise slips.wrong_count(self, "neighbours", cell, *extra)
        try:
            row, col = cell
        except (TypeError, ValueError) as error:
            raise slips.not_a_cell(error, "neighbours", cell) from None
        around = (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)
        return [other for other in around if self.is_open(other)]

    @classmethod
    def example(cls) -> Self:
        """The 7×7 maze of the lessons."""
        rows = ["0100010", "0111000", "0001010", "0111011", "0001000", "0101010", "0000010"]
        return cls(rows, (0, 0), (6, 6), wall=1)

    @classmethod
    def random(cls, rows: int, cols: int, seed: int | str = 1, loops: int = 0) -> Self:
        """A solvable maze, always the same for a seed, with `loops` loops or as many as fit."""
        return cls(carve(rows, cols, seed, loops), (0, 0), (rows - 1, cols - 1), wall=1)

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        wall: str | int | None = None,
        start: Cell | None = None,
        goal: Cell | None = None,
    ) -> Self:
        """The maze in `text`: characters, separated numbers, or a list as code writes it."""
        grid = text_grid(text, wall, ends_given=start is not None and goal is not None)
        return cls(grid, start, goal, wall=wall)

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        wall: str | int | None = None,
        start: Cell | None = None,
        goal: Cell | None = None,
    ) -> Self:
        """The maze in a text or CSV file, in any form that `parse` takes."""
        with opened(path) as text:
            return cls.parse(text, wall=wall, start=start, goal=goal)

    def to_text(self) -> str:
        """Text that reads back equal: # and . with S and G, or & for both on one cell."""
        rows = [["#" if is_wall else "." for is_wall in row] for row in self.walls]
        rows[self.start[0]][self.start[1]] = "S"
        rows[self.goal[0]][self.goal[1]] = "&" if self.goal == self.start else "G"
        return "".join("".join(row) + "\n" for row in rows)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `to_text` to a file. If that fails, an existing file stays as it was."""
        with replacing(path) as draft:
            draft.write_text(self.to_text(), encoding="utf-8")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        return self.walls, self.start, self.goal

    def __repr__(self) -> str:
        return f"<Maze {self.shape[0]}×{self.shape[1]} from {self.start} to {self.goal}>"
