"""A picture to click on: place queens on a board, or draw a maze."""

import os
from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
from matplotlib.axes import Axes

from lessons.board import Board
from lessons.maze import Maze
from lessons.mazes import shortest_path
from lessons.puzzle import Cell, PuzzleError
from lessons.rules.queens import QueensRules
from lessons.show import draw, page
from lessons.show.frames import panels
from lessons.show.frames.canvas import Canvas
from lessons.show.frames.packing import Json, Packer
from lessons.show.frames.stills import Bundle, draw_queens, picture_bundle
from lessons.show.player.showpiece import Showpiece
from lessons.show.views.painters import draw_attacked, draw_board, draw_maze
from lessons.support.words import counted

MAX_SIDE = 25  # with more, a cell is too small to aim at
MOST_UNDOS = 500

Work = TypeVar("Work")  # what the clicks make: queens, or a maze


def by_hand(
    puzzle: Board | Maze, file: str | os.PathLike[str] | None = None
) -> "QueenGrid | MazeGrid":
    """A grid to click on. Read the result from its `.queens` or its `.maze`.

    With `file`, a maze starts from that file if it is there, and each change is saved to it.
    """
    if isinstance(puzzle, Maze):
        return MazeGrid(puzzle, file)
    if not isinstance(puzzle, Board):
        raise TypeError(f"by_hand takes a Board or a Maze, not {type(puzzle).__name__}")
    if file is not None:
        raise TypeError("file= keeps a drawing of a maze, and queens cannot be kept in one")
    return QueenGrid(puzzle)


def _check_size(*sides: int) -> None:
    if max(sides) > MAX_SIDE:
        raise PuzzleError(f"a clickable grid has at most {MAX_SIDE} rows and columns")


class Grid(Showpiece, Generic[Work]):
    _shape: tuple[int, int]
    instructions: str
    beside_still = ""  # where the instructions would be untrue of a picture that no longer changes
    tools: tuple[str, ...] = ()
    key: tuple[tuple[str, str, str], ...] = ()

    def __init__(self, first: Work, work: Work) -> None:
        super().__init__(step=0)
        self._first, self._work = first, work
        self._earlier: deque[Work] = deque(maxlen=MOST_UNDOS)
        self._stroke: tuple[object, Work] = None, work  # the latest, and what it began on

    @abstractmethod
    def _stroked(self, work: Work, cells: list[Cell], tool: str | None) -> Work:
        """What a click, or a drag over `cells`, makes of `work`."""

    @abstractmethod
    def _draw(self, ax: Axes) -> None: ...

    @abstractmethod
    def _describe(self) -> str: ...

    @abstractmethod
    def _status(self) -> tuple[str, str]:
        """A sentence, and the colour beside it."""

    def click(self, cell: Cell) -> None:
        """Do what a click on `cell` does."""
        if cell not in self._cells:
            raise PuzzleError(f"{cell!r} is not a cell of this grid")
        self._act({"stroke": object(), "cells": [cell]})

    def still(self) -> Bundle:
        caption = f"{self._status()[0]} {self.beside_still or self.instructions}"
        return picture_bundle(self._draw, repr(self), caption, f"{self._describe()} {caption}")

    @property
    def _cells(self) -> list[Cell]:
        rows, cols = self._shape
        return [(row, col) for row in range(rows) for col in range(cols)]

    def _act(self, action: Json) -> None:
        """A stroke comes again, whole, each time that it grows, and is one change to undo."""
        if action.get("undo"):
            work = self._earlier.pop() if self._earlier else self._work
        else:
            if action.get("again") or action["stroke"] != self._stroke[0]:
                self._stroke = action.get("stroke"), self._work
            before = self._stroke[1]
            cells = [(int(row), int(col)) for row, col in action.get("cells", ())]
            work = self._stroked(before, cells, action.get("tool")) if cells else self._first
            if work != before and not (self._earlier and self._earlier[-1] is before):
                self._earlier.append(before)
        if work != self._work:
            self._keep(work, wiped=bool(action.get("again")))
        self._publish()

    def _keep(self, work: Work, wiped: bool) -> None:
        self._work = work

    def _setup(self) -> Json:
        name = "A grid: the arrow keys choose a cell, and space clicks it"
        return {"kind": "grid", "name": name, "help": self.instructions, "tools": self.tools}

    def _frame(self, packer: Packer, state: Json) -> Json:
        return self._painted(packer, {"picture": self._draw})

    def _painted(self, packer: Packer, painters: Mapping[str, Callable[[Axes], None]]) -> Json:
        pictures = []
        for name, paint in painters.items():
            canvas = Canvas()
            paint(ax := canvas.axes())
            pictures.append((name, canvas.paint(), self._describe()))
        (left, right), (bottom, top), (rows, cols) = ax.get_xlim(), ax.get_ylim(), self._shape
        width, height = right - left, bottom - top
        place = [(-0.5 - left) / width, (-0.5 - top) / height, cols / width, rows / height]
        return {
            "step": 0,
            "screens": [packer.screen(*self._status(), {"key": panels.key(self.key)}, pictures)],
            "shape": self._shape,
            "place": place,  # left, top, width and height of the cells, as shares of the picture
            "undoable": bool(self._earlier),
        }


class QueenGrid(Grid[list[Cell]]):
    instructions = "Click a square to place a queen, and click her again to remove her."
    key = ("♛", draw.STACK, "placed"), ("•", draw.WRONG, "attacked")

    def __init__(self, board: Board) -> None:
        _check_size(board.size)
        super().__init__(list(board.given), list(board.given))
        self.board, self._shape = board, (board.size, board.size)

    @property
    def queens(self) -> list[Cell]:
        return self._work

    def shipped(self, steps: Iterable[int] = ()) -> str:
        """The board in each look that a square can have, for front/queens.js to cut up."""
        board = self.board
        names = "empty", "attacked", "queen", "clash", "solved"
        looks = {name: partial(self._draw_look, name) for name in names}
        setup = self._setup() | {"size": board.size, "queens": self.queens}
        setup |= {"given": board.given, "blocked": sorted(board.blocked)}
        return page.shipment(setup, self._state, lambda to, _: self._painted(to, looks), [{}])

    def __repr__(self) -> str:
        return f"{self.board!r} by hand: {self._status()[0]}"

    def _stroked(self, work: list[Cell], cells: list[Cell], tool: str | None) -> list[Cell]:
        square = cells[0]
        if square in self.board.given or square in self.board.blocked:
            return work
        return [queen for queen in work if queen != square] if square in work else [*work, square]

    def _draw(self, ax: Axes) -> None:
        draw_queens(ax, self.board, self.queens)

    def _draw_look(self, look: str, ax: Axes) -> None:
        draw_board(ax, self.board)
        if look == "attacked":
            draw_attacked(ax, np.ones(self._shape, bool))
        elif look != "empty":
            draw.queens(ax, self._cells, draw.GOOD if look == "solved" else draw.STACK)
        if look == "clash":
            draw.frames(ax, self._cells, draw.WRONG)

    def _describe(self) -> str:
        return f"A board with queens at: {', '.join(map(str, self.queens)) or 'none'}."

    def _status(self) -> tuple[str, str]:
        board, queens, rules = self.board, self.queens, QueensRules(self.board)
        for queen in reversed(queens):
            if reason := rules.objection([other for other in queens if other != queen], queen):
                return f"{queen} {reason}.", draw.WRONG
        if rules.solved(queens):
            return f"Solved: {counted(len(queens), 'queen')}, and no attacks.", draw.GOOD
        safe = [cell for cell in self._cells if not rules.objection(queens, cell)]
        if stuck := set(range(board.size)) - {row for row, _ in [*safe, *queens]}:
            return f"Dead end: row {min(stuck)} has no safe square left.", draw.WRONG
        placed = f"{len(queens)} of {counted(board.size, 'queen')} placed"
        return f"{placed}, with {counted(len(safe), 'safe square')} left.", draw.STACK


class MazeGrid(Grid[Maze]):
    tools = ("Wall", "Start", "Goal")

    def __init__(self, maze: Maze, file: str | os.PathLike[str] | None = None) -> None:
        self._file = None if file is None else Path(file).expanduser().absolute()
        if self._file and not self._file.parent.is_dir():
            raise FileNotFoundError(f"there is no folder {self._file.parent} to save the maze in")
        self._saved = self._on_disk()
        kept = Maze.read(self._file) if self._file and self._file.exists() else maze
        _check_size(*maze.shape, *kept.shape)
        super().__init__(maze, kept)
        self._shape = kept.shape
        self._unsaved = self._news = ""
        saving = "Running this cell again erases the drawing."
        if self._file:
            name = self._file.name
            saving = f"Each change is saved in {name}."
            self.beside_still = f"This picture may be old. The latest maze is in {name}."
            if kept != maze:
                self._news = f" This drawing is from {name}. Start again shows the cell's maze."
        self.instructions = (
            "Click or drag to build or remove walls. To move the start or the goal, "
            f"press its button and then click a cell. {saving}"
        )

    @property
    def maze(self) -> Maze:
        return self._work

    def __repr__(self) -> str:
        return "A {}×{} maze by hand: {}".format(*self._shape, self._status()[0])

    def _stroked(self, work: Maze, cells: list[Cell], tool: str | None) -> Maze:
        walls, ends = [list(row) for row in work.walls], {"Start": work.start, "Goal": work.goal}
        if tool in ends:
            ends[tool] = cells[-1]
        else:
            for row, col in cells:  # the first cell decides between building and removing
                walls[row][col] = int(work.is_open(cells[0]))
        for row, col in ends.values():
            walls[row][col] = 0
        return Maze(walls, ends["Start"], ends["Goal"], wall=1)

    def _on_disk(self) -> bytes | None:
        return self._file.read_bytes() if self._file and self._file.is_file() else None

    def _keep(self, work: Maze, wiped: bool) -> None:
        drawing, self._work, self._shape = self._work, work, work.shape
        self._unsaved = self._news = ""
        if not (file := self._file):
            return
        try:
            if self._on_disk() not in (None, self._saved):
                raise OSError("something else has changed the file. Run this cell to load it")
            if wiped:  # Undo is lost when the cell is run again
                copies = (file.with_stem(f"{file.stem}_{number}") for number in count(1))
                drawing.save(copy := next(each for each in copies if not each.exists()))
                self._news = f" The old drawing is kept in {copy.name}."
            work.save(file)
            self._saved = self._on_disk()
        except (OSError, PuzzleError) as error:  # JupyterLab shows no error that follows a click
            self._unsaved = f"Not saved in {file.name}: {getattr(error, 'strerror', '') or error}."

    def _draw(self, ax: Axes) -> None:
        draw_maze(ax, self.maze)

    def _describe(self) -> str:
        return f"A maze, row by row, with # for a wall: {' '.join(self.maze.to_text().split())}"

    def _status(self) -> tuple[str, str]:
        if self._unsaved:
            return self._unsaved, draw.WRONG
        if path := shortest_path(self.maze):
            moves = counted(len(path) - 1, "move")
            return f"The shortest way out takes {moves}.{self._news}", draw.GOOD
        return f"There is no way out.{self._news}", draw.WRONG
