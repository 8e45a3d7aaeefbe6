"""One clickable grid: place queens on a board, or draw a maze."""

from abc import abstractmethod
from functools import partial
from typing import Any

import ipywidgets as widgets

from lessons.board import Board
from lessons.maze import Maze
from lessons.mazes import shortest_path
from lessons.puzzle import Cell, PuzzleError
from lessons.show import draw, panels
from lessons.show.maze_view import draw_maze
from lessons.show.positions import objection, solved
from lessons.show.showpiece import Showpiece
from lessons.show.stills import Bundle, captioned, draw_queens
from lessons.support.words import counted

MAX_SIDE = 25  # each cell is a widget, and a browser slows down with many more


def by_hand(puzzle: Board | Maze) -> "QueenGrid | MazeGrid":
    """A grid to click on. Read the result from its `.queens` or its `.maze`."""
    if isinstance(puzzle, Board):
        return QueenGrid(puzzle)
    if isinstance(puzzle, Maze):
        return MazeGrid(puzzle)
    raise TypeError(f"by_hand takes a Board or a Maze, not {type(puzzle).__name__}")


class Grid(Showpiece):
    instructions: str

    def __init__(self, rows: int, cols: int) -> None:
        if max(rows, cols) > MAX_SIDE:
            raise PuzzleError(f"a clickable grid has at most {MAX_SIDE} rows and columns")
        self._shape = rows, cols
        self._cells = [(row, col) for row in range(rows) for col in range(cols)]
        self._reset()

    @abstractmethod
    def _reset(self) -> None: ...

    @abstractmethod
    def _change(self, cell: Cell) -> None: ...

    @abstractmethod
    def _look(self, cell: Cell) -> tuple[str, str]:
        """The cell's symbol and CSS classes."""

    @abstractmethod
    def _status(self) -> tuple[str, str]:
        """A sentence, and the colour beside it."""

    def _tools(self) -> list[Any]:
        return []

    def click(self, cell: Cell) -> None:
        """Do what a click on `cell` does."""
        if cell not in self._cells:
            raise PuzzleError(f"{cell!r} is not a cell of this grid")
        self._change(cell)
        self._refresh()

    def _start_again(self) -> None:
        self._reset()
        self._refresh()

    def _build(self) -> list[Any]:
        rows, cols = self._shape
        side, style = min(23 / max(rows, cols), 4.5), widgets.ButtonStyle()
        self._buttons = {
            cell: self._button("", partial(self.click, cell), style=style, tooltip=str(cell))
            for cell in self._cells
        }
        places = [(1, n + 2, n) for n in range(cols)] + [(n + 2, 1, n) for n in range(rows)]
        numbers = '<div class="bt-axis" style="grid-area:1/1"></div>' + "".join(
            f'<div class="bt-axis" style="grid-area:{row}/{col};font-size:{min(1, side * 0.7)}em">'
            f"{number}</div>"
            for row, col, number in places
        )
        self._made.append(
            layout := widgets.Layout(
                grid_template_rows=f"1.5em repeat({rows}, {side}em)",
                grid_template_columns=f"1.5em repeat({cols}, {side}em)",
            )
        )
        style.font_size = f"{side * 0.72}em"
        children = [self._make(widgets.HTML, "bt-text", value=numbers), *self._buttons.values()]
        grid = self._make(widgets.GridBox, "bt-grid", children=children, layout=layout)
        self._sentence = self._make(widgets.HTML, "bt-text")
        hint = self._make(widgets.HTML, "bt-text", value=f"<div>{self.instructions}</div>")
        tools = [
            self._sentence,
            hint,
            *self._tools(),
            self._button("Start again", self._start_again),
        ]
        self._refresh(force=True)
        hand = self._make(widgets.VBox, "bt-hand", children=tools)
        return [self._make(widgets.Box, "bt-screens", children=[grid, hand])]

    def _refresh(self, force: bool = False) -> None:
        if self._widget is None and not force:
            return
        for cell, button in self._buttons.items():
            symbol, classes = self._look(cell)
            with button.hold_sync():
                button.description, button._dom_classes = symbol, classes.split()
        self._sentence.value = panels.sentence(*self._status())

    def _caption(self) -> str:
        return f"{self.instructions} (A still picture. Run the cell to click on it.)"


class QueenGrid(Grid):
    instructions = "Click a square to place a queen, and click her again to lift her."

    def __init__(self, board: Board) -> None:
        self.board = board
        super().__init__(board.size, board.size)

    def _reset(self) -> None:
        self.queens: list[Cell] = list(self.board.given)

    def _change(self, cell: Cell) -> None:
        if cell in self.board.given or cell in self.board.blocked:
            return
        (self.queens.remove if cell in self.queens else self.queens.append)(cell)

    def _objection(self, cell: Cell) -> str:
        return objection(self.board, [queen for queen in self.queens if queen != cell], cell)

    def _look(self, cell: Cell) -> tuple[str, str]:
        shade = "bt-dark " * (sum(cell) % 2)
        if cell in self.board.blocked:
            return "", "bt-wall"
        if cell not in self.queens:
            return ("•", shade + "bt-attacked") if self._objection(cell) else ("", shade)
        if self._objection(cell):
            return "♛", "bt-clash"
        if solved(self.board, self.queens):
            return "♛", shade + "bt-good"
        return "♛", shade + ("bt-fixed" if cell in self.board.given else "bt-queen")

    def _status(self) -> tuple[str, str]:
        for queen in reversed(self.queens):
            if reason := self._objection(queen):
                return f"{queen} {reason}.", draw.WRONG
        if solved(self.board, self.queens):
            return f"Solved: {counted(len(self.queens), 'queen')}, and no attacks.", draw.GOOD
        safe = [cell for cell in self._cells if not objection(self.board, self.queens, cell)]
        stuck = set(range(self.board.size)) - {row for row, _ in [*safe, *self.queens]}
        if stuck:
            return f"Dead end: row {min(stuck)} has no safe square left.", draw.WRONG
        placed = f"{len(self.queens)} of {counted(self.board.size, 'queen')} placed"
        return f"{placed}, with {counted(len(safe), 'safe square')} left.", draw.STACK

    def __repr__(self) -> str:
        return f"{self.board!r} by hand: {self._status()[0]}"

    def _still(self) -> Bundle:
        return captioned(
            lambda ax: draw_queens(ax, self.board, self.queens), self._caption(), repr(self)
        )


class MazeGrid(Grid):
    instructions = "Click a cell to build or remove a wall, or to move the start or the goal there."

    def __init__(self, maze: Maze) -> None:
        self._first, self._tool = maze, "Wall"
        super().__init__(*maze.shape)

    def _reset(self) -> None:
        self.maze = self._first

    def _tools(self) -> list[Any]:
        tools = self._make(
            widgets.ToggleButtons, options=["Wall", "Start", "Goal"], value=self._tool
        )
        tools.observe(lambda change: setattr(self, "_tool", change.new), "value")
        return [tools]

    def _change(self, cell: Cell) -> None:
        (row, col), walls = cell, [list(row) for row in self.maze.walls]
        ends = {"Start": self.maze.start, "Goal": self.maze.goal}
        if self._tool in ends:
            ends[self._tool] = cell
        walls[row][col] = int(cell not in ends.values() and not walls[row][col])
        self.maze = Maze(walls, ends["Start"], ends["Goal"])

    def _look(self, cell: Cell) -> tuple[str, str]:
        ends = {self.maze.goal: ("G", "bt-good"), self.maze.start: ("S", "bt-fixed")}
        return ends.get(cell, ("", "" if self.maze.is_open(cell) else "bt-wall"))

    def _status(self) -> tuple[str, str]:
        if path := shortest_path(self.maze):
            return f"The shortest way out takes {counted(len(path) - 1, 'move')}.", draw.GOOD
        return "There is no way out.", draw.WRONG

    def __repr__(self) -> str:
        return "A {}×{} maze by hand: {}".format(*self._shape, self._status()[0])

    def _still(self) -> Bundle:
        return captioned(lambda ax: draw_maze(ax, self.maze), self._caption(), repr(self))
