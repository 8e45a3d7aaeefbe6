"""N-Queens, in pictures and sentences."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lessons.board import Board, attacks
from lessons.history import History, Step
from lessons.puzzle import Cell
from lessons.show import draw
from lessons.show.positions import attackers, objection, on_board, solved
from lessons.show.view import View, are_cells
from lessons.support.words import counted


def draw_board(ax: Axes, board: Board) -> None:
    """The empty board, with its blocked squares and given queens."""
    draw.grid(ax, board.size, board.size)
    shades = np.indices((board.size, board.size)).sum(axis=0) % 2
    for square in board.blocked:
        shades[square] = 2
    draw.fill(ax, shades, ["white", "#e9ecf1", draw.WALL])
    draw.queens(ax, board.given, draw.INK)


def draw_attacked(ax: Axes, attacked: ArrayLike) -> None:
    """`attacked` is a grid of booleans."""
    draw.fill(ax, attacked, [draw.CLEAR, draw.WRONG + "24"])
    draw.marks(ax, np.argwhere(attacked), "o", draw.WRONG + "99", 0.13)


def draw_position(
    ax: Axes, board: Board, placed: Sequence[Cell], asked: Cell | None = None
) -> None:
    """Queens, the squares that they attack, and a line between any two that clash.

    A solution is green. The `asked` square gets a frame, and a line from each of its attackers.
    """
    everyone = {queen for queen in {*placed, *board.given} if on_board(board, queen)}
    if solved(board, placed):
        draw.queens(ax, placed, draw.GOOD)
        return
    rows, cols = np.indices((board.size, board.size))
    attacked = np.zeros(rows.shape, bool)
    for row, col in everyone:
        attacked |= (rows == row) | (cols == col) | (abs(rows - row) == abs(cols - col))
    for square in everyone | board.blocked:
        attacked[square] = False
    draw_attacked(ax, attacked)
    for pair in clashes(list(everyone))[:30]:
        draw.line(ax, pair, draw.WRONG, 0.07)
    if asked:
        culprits = attackers(board, placed, asked)
        for queen in culprits:
            draw.line(ax, [queen, asked], draw.WRONG, 0.07)
        draw.marks(ax, culprits, "o", "white", 0.94, draw.WRONG, 0.06)
        draw.queens(ax, [queen for queen in culprits if queen not in placed], draw.INK)
    draw.queens(ax, list(everyone.intersection(placed)))
    if asked:
        draw.crosses(ax, asked if objection(board, placed, asked) else ())
        draw.frames(ax, asked)


def clashes(queens: Sequence[Cell]) -> list[tuple[Cell, Cell]]:
    return [pair for pair in combinations(sorted(queens)[:120], 2) if attacks(*pair)]


class BoardView(View):
    puzzle: Board
    stack_is_path = True
    key = (
        ("♛", draw.STACK, "on the stack"),
        ("•", draw.WRONG, "attacked"),
        ("□", draw.CURRENT, "under test"),
    )

    def __init__(self, history: History, board: Board) -> None:
        super().__init__(history, board)
        self.stack_is_path = history.container == "stack"
        # A stack may hold squares, or bare columns: then a queen's row is her place in the stack.
        held = self.items("push")
        self._columns = (
            self.stack_is_path
            and bool(held)
            and all(type(item) is int and 0 <= item < self.puzzle.size for item in held)
        )

    def recognises(self) -> bool:
        moves = [] if self._columns else self.items("push", "pop")
        return are_cells([*moves, *(self.history.items[i] for i in self.history.where("reject"))])

    def background(self, ax: Axes) -> None:
        draw_board(ax, self.puzzle)

    def draw(self, ax: Axes, step: Step) -> None:
        placed = self.placed(step)
        asked = self._square(step) if step.kind == "reject" else None
        draw_position(ax, self.puzzle, placed, asked)
        if step.kind == "push":
            draw.frames(ax, self._square(step))
        if step.kind == "pop":
            draw.queens(ax, self._square(step), draw.WRONG + "77")
            draw.marks(ax, self._square(step), "^", draw.WRONG, 0.3, "white", 0.03)

    def tag(self, item: Any) -> str:
        return str(item if self._columns else item[1])

    def say(self, step: Step) -> str:
        placed = self.placed(step)
        if step.kind == "reject":
            square = self._square(step)
            return f"{square} {objection(self.puzzle, placed, square) or 'is not safe'}."
        if step.kind == "push":
            if reason := objection(self.puzzle, placed[:-1], placed[-1]):
                return f"Push {placed[-1]}, although it {reason}."
            return f"{placed[-1]} is safe: push it."
        if step.kind == "pop":
            queen, before = self._square(step), self.settled_before(step.index)
            if before.kind == "solution":
                return f"To look for another solution, pop the queen at {queen}."
            row = queen[0] + 1
            if self.stack_is_path and row < self.puzzle.size and not self._untried(before, row):
                return f"Dead end: with a queen at {queen}, row {row} has no square left. Pop her."
            return f"Pop the queen at {queen}."
        if step.kind == "end" and not self.history.stopped:
            if solved(self.puzzle, placed):
                return f"Every row has its queen. {super().say(step)}"
            if not placed and self.history.count("pop"):
                return f"Nothing is left to pop. {super().say(step)}"
        return super().say(step)

    def counts(self, step: Step) -> list[str]:
        counts = super().counts(step)
        if self.history.count("reject"):  # without Board.is_safe, the tests are not seen
            tested = sum(self.history.count(kind, step.index) for kind in ("push", "reject"))
            counts[0] = f"{counted(tested, 'square')} tested"
        return counts

    def choices(self, step: Step) -> list[Any]:
        row = min(len(step.stack), self.puzzle.size - 1)
        return [col if self._columns else (row, col) for col in range(self.puzzle.size)]

    def why_not(self, step: Step, kind: str, item: Any, answer: Step) -> str:
        row = len(step.stack)
        untried = self._untried(step, row)
        square = (row, item) if self._columns else item
        if kind == "pop":
            if untried and step.stack:
                return f"Row {row} still has a safe square that has not been tried."
        elif reason := objection(self.puzzle, self.placed(step), square):
            return f"{square} {reason}."
        elif square not in untried:
            return f"{square} is safe, but the search has already tried it with these queens."
        elif answer.kind == "push" and self._square(answer) < square:
            return f"{square} is safe, but a row is tried from the left."
        return super().why_not(step, kind, item, answer)

    def placed(self, step: Step) -> list[Cell]:
        squares = enumerate(step.stack) if self._columns else step.stack
        return [(int(row), int(col)) for row, col in squares]

    def _square(self, step: Step) -> Cell:
        """The square that was pushed, popped or rejected."""
        if self._columns and step.kind != "reject":
            return len(step.stack) - (step.kind == "push"), step.item
        return int(step.item[0]), int(step.item[1])

    def _untried(self, step: Step, row: int) -> list[Cell]:
        """The safe squares of `row`: to the right of the queen just popped from it, if any."""
        popped = self._square(step) if step.kind == "pop" else None
        first = popped[1] + 1 if popped and popped[0] == row else 0
        placed = self.placed(step)
        squares = [(row, col) for col in range(max(first, 0), self.puzzle.size)]
        return [square for square in squares if not objection(self.puzzle, placed, square)]
