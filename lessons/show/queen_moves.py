"""Where the queens stand at each step, whatever the program keeps on its stack."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import permutations, product
from typing import Any

import numpy as np

from lessons.board import Board
from lessons.history import Call, History, Step
from lessons.puzzle import Cell
from lessons.show.positions import (
    is_number,
    objection,
    on_board,
    parts,
    places_of_pushes,
    queens_in,
)

SAMPLE = 400  # moves: enough to tell a program's style


class QueenMoves:
    """An item is one queen (a column, a square, or a square and more) or holds a partial board.
    The stack is the path, or else a frontier. A "line" is a row, or a column if `by_column`."""

    def __init__(self, history: History, board: Board) -> None:
        self.history, self.board = history, board
        self._pushes, self._places = (
            np.asarray(history.where("push"), int),
            places_of_pushes(history),
        )
        early = sorted([*history.where("push")[:SAMPLE], *history.where("pop")[:SAMPLE]])
        self._sample = [history[index] for index in early[:SAMPLE]]
        self.first = 0, 0  # the numbers that the program gives its first row and column
        self._turned = False  # is an item's first number the column?
        self._boards: dict[int, list[Cell]] = {}  # for a frontier of squares
        self._board_in: Callable[[Any], Any] | None = None
        self.is_path = self.by_column = False
        self.has_cursor = False  # does the top item count along its line, as in `cols[-1] += 1`?
        self.readable = self._read_boards() or self._read_queens()
        if self.readable:
            self._orient()

    @property
    def holds_boards(self) -> bool:
        return self._board_in is not None

    def placed(self, step: Step) -> list[Cell]:
        """The queens of the path; in a frontier, those of the item pushed or last popped."""
        if self.is_path and not self.holds_boards:
            queens = step.stack[:-1] if self.has_cursor else step.stack
            return [self.square_of(item, place) for place, item in enumerate(queens)]
        if self.is_path:
            return self._board_of(step.stack[-1]) if step.stack else []
        if step.kind not in ("push", "pop"):
            popped = self.history.count("pop", step.index)
            return (
                self.placed(self.history[self.history.where("pop")[popped - 1]]) if popped else []
            )
        return self._board_of(step.item) if self.holds_boards else self._boards[step.index]

    def square(self, step: Step) -> Cell | None:
        """The square that was pushed, popped or rejected. Of a partial board, its newest."""
        if step.kind == "reject":
            return int(step.item[0]), int(step.item[1])
        if step.kind not in ("push", "pop"):
            return None
        if self.holds_boards:
            return next(reversed(self._board_of(step.item)), None)
        place = len(step.stack) - (step.kind == "push") - self.has_cursor
        if self.has_cursor:
            return self.square_of(step.stack[place], place) if place >= 0 else None
        return self.square_of(step.item, place)

    def square_of(self, item: Any, place: int) -> Cell:
        """Of an item that is one queen, at this place in the stack."""
        row, col = self._numbers(item) or (-1, -1)
        row, col = int(place if row is None else row - self.first[0]), int(col - self.first[1])
        return (col, row) if self._turned else (row, col)

    def item_for(self, square: Cell, like: Any) -> Any:
        """What the program would push for `square`, given another of its items."""
        row, col = square[::-1] if self._turned else square
        row, col = row + self.first[0], col + self.first[1]
        return col if is_number(like) else (row, col, *like[2:])

    def line(self, square: Cell) -> int:
        return square[self.by_column]

    def line_at(self, place: int) -> int | None:
        """The line of the first queen that was pushed at this place in the stack."""
        if not len(alike := self._pushes_at(place)):
            return None
        square = self.square(self.history[alike[0]])
        return self.line(square) if square else None

    def next_line(self, step: Step) -> list[Cell]:
        """The squares on which the search goes on after `step`: none, if the board is full."""
        taken, size = {self.line(queen) for queen in self.placed(step)}, self.board.size
        lines = [self.line_at(len(step.stack)), *range(size)]
        line = next((n for n in lines if n in range(size) and n not in taken), None)
        return [] if line is None else self.squares_of_line(line)

    def squares_of_line(self, line: int) -> list[Cell]:
        return [(n, line) if self.by_column else (line, n) for n in range(self.board.size)]

    def tried(self, step: Step) -> list[Cell | None]:
        """The squares that have been pushed on the queens that stand after `step`."""
        below, here = (self._pushes_at(len(step.stack) - n) for n in (1, 0))
        since = below[: bisect_right(below, step.index)][-1:]
        first = bisect_right(here, since[0]) if len(since) else 0
        return [self.square(self.history[i]) for i in here[first : bisect_right(here, step.index)]]

    def untried(self, step: Step) -> list[Cell]:
        """The safe squares of the next line that have not been tried with these queens."""
        placed, tried = self.placed(step), self.tried(step)
        squares = [square for square in self.next_line(step) if square not in tried]
        return [square for square in squares if not objection(self.board, placed, square)]

    def with_at_least(self, queens: int) -> Sequence[int]:
        """The steps that may bring the search to a board with so many queens."""
        if not self.is_path:
            return self.history.where("pop")
        return self._pushes[self._places >= queens - 1 + self.has_cursor].tolist()  # type: ignore[no-any-return]

    def _pushes_at(self, place: int) -> Any:
        order, places = self._by_place
        return order[np.searchsorted(places, place) : np.searchsorted(places, place, "right")]

    @cached_property
    def _by_place(self) -> tuple[Any, Any]:
        order = np.argsort(self._places, kind="stable")
        return self._pushes[order], self._places[order]

    def _board_of(self, item: Any) -> list[Cell]:
        queens = self._queens_of(item) or []
        return sorted((q[::-1] if self._turned else q for q in queens), key=self.line)

    def _queens_of(self, item: Any) -> list[Cell] | None:
        return queens_in(self._board_in(item), self.board.size) if self._board_in else None

    def _read_boards(self) -> bool:
        """Is some part of each item a board with one queen more than the board it came from?"""
        if not self._sample:
            return False
        places = range(len(_fields(self._sample[0].item)[:6]))
        readers = [
            partial(_part, None, None),
            *(partial(_part, at, None) for at in places),
            *(partial(_part, at, upto) for at, upto in permutations(places, 2)),
        ]
        roles = (True, False) if self.history.container == "stack" else (False,)
        for reader, is_path in product(readers, roles):
            self._board_in, self.is_path = reader, is_path
            if self._boards_grow():
                return True
        self._board_in = None
        return False

    def _boards_grow(self) -> bool:
        popped, grown = None, False
        for step in self._sample:
            queens = self._queens_of(step.item)
            if queens is None or not all(on_board(self.board, queen) for queen in queens):
                return False
            if step.kind == "pop":
                popped = queens
                continue
            below = step.stack[-2:-1]
            parent = (self._queens_of(below[0]) if below else None) if self.is_path else popped
            if parent is None:
                if len(set(queens).difference(self.board.given)) > 1:
                    return False
            elif len(queens) != len(parent) + 1 or not set(parent) < set(queens):
                return False
            if self.is_path and parent is None and popped is not None and len(popped) < len(queens):
                return False
            grown = grown or parent is not None
        return grown

    def _numbers(self, item: Any) -> tuple[int | None, int] | None:
        """The row, if the item has one, and the column. A call's numbers may mean anything."""
        if is_number(item):
            return None, item
        if isinstance(item, str) and item.isdecimal() and len(item) == 1:
            return None, int(item)
        fields = () if isinstance(item, Call | set | frozenset) else parts(item)
        if isinstance(item, str) or len(fields) == self.board.size > 3:  # a row such as ".Q.."
            queens = queens_in([item], self.board.size) or []
            if len(queens) == 1:
                return None, queens[0][1]
        is_square = len(fields) >= 2 and is_number(fields[0]) and is_number(fields[1])
        return (fields[0], fields[1]) if is_square else None

    def _read_queens(self) -> bool:
        history, size = self.history, self.board.size
        items = [*history.start.stack, *(history.items[i] for i in history.where("push"))]
        self.is_path = history.container == "stack"
        with suppress(TypeError):
            items = list(dict.fromkeys(items))  # a few squares, pushed again and again
        numbers = [pair for pair in map(self._numbers, items) if pair]
        if len(numbers) < len(items) or not items:
            return not items
        rows, cols = {row for row, _ in numbers if row is not None}, {col for _, col in numbers}
        if self.is_path and len(cols) == 1 and self._read_cursor():
            self.first = min(rows, default=0), self.first[1]
            return True
        if min(cols) >= 1 and max(cols) == size:
            self.first = int(min(rows, default=0) >= 1), 1
        elif rows and min(rows) >= 1 and max(rows) == size:
            self.first = 1, 0
        if not rows:
            return self.is_path and min(cols) - self.first[1] in range(size) and max(cols) <= size
        if len(parts(items[0])) > 2 and 0 not in self.square_of(items[0], 0):
            return False
        if not history.nested:
            self._read_frontier()
        return True

    def _read_cursor(self) -> bool:
        """Every item is pushed with the same column, and has another later on."""
        tops = [step.stack[:-1] if step.kind == "push" else [step.item] for step in self._sample]
        later = [pair[1] for items in tops for item in items if (pair := self._numbers(item))]
        self.has_cursor = len(set(later)) > 1
        if self.has_cursor:  # it holds the queen's column, or the next one to try
            self.first = 0, int(min(later) == 1)
        return self.has_cursor

    def _read_frontier(self) -> None:
        """Squares that wait their turn: each is one line on from the square last popped."""
        moves = [(step, self.square_of(step.item, 0)) for step in self._sample]
        pushes = [(len(step.stack) - 1, square) for step, square in moves if step.kind == "push"]
        if self.is_path and any(all(s[axis] == at for at, s in pushes) for axis in (0, 1)):
            return
        for axis in 0, 1:
            popped, fits = -1, True
            for step, square in moves:
                fits = fits and (step.kind == "pop" or square[axis] == popped + 1)
                popped = square[axis] if step.kind == "pop" else popped
            if fits:
                break
        if self.is_path and not (fits and self.history.count("pop")):
            return
        waiting = deque([self.square_of(item, 0)] for item in self.history.start.stack)
        take = waiting.pop if self.is_path else waiting.popleft
        self.is_path, board = False, []
        for index in self.history.where("push", "pop"):
            if self.history.kinds[index] == "pop":
                self._boards[index] = board = take()
            else:
                square = self.square_of(self.history.items[index], 0)
                waiting.append([*board, square] if fits else [square])
                self._boards[index] = waiting[-1]

    def _orient(self) -> None:
        """Squares show their lines. A list of numbers may be of columns or of rows."""
        boards = [self.placed(step) for step in self._sample if step.kind == "push"]
        disorder = []
        for axis in 0, 1:
            lines = {frozenset(queen[axis] for queen in board) for board in boards}
            disorder.append((len(lines), sum(each != {*range(len(each))} for each in lines)))
        self.by_column = disorder[1] < disorder[0]
        if not self.by_column and not self._boards and self._numbers_are_rows(boards):
            self.by_column = self._turned = True

    def _numbers_are_rows(self, boards: list[list[Cell]]) -> bool:
        """By the squares that were rejected, by the first answer, or by the program's own names."""
        history, size = self.history, self.board.size
        if rejects := [history[index] for index in history.where("reject")[:SAMPLE]]:
            fits = [all(s.item[a] == len(self.placed(s)) for s in rejects) for a in (0, 1)]
            return fits == [False, True]
        full = next((set(board) for board in boards if len(board) == size), None)
        if full is None and self.is_path and (deep := self.with_at_least(size)):
            full = set(self.placed(history[deep[0]]))
        for value in (history.result, *parts(history.result)[:1]) if full else ():
            answer = {(col, row) for row, col in queens_in(value, size) or ()}
            if answer == full != {(col, row) for row, col in answer}:
                return True
        if history.start.grid is not None:
            return False
        watched = [
            (step.variables, self.square(step)) for step in self._sample if step.kind == "push"
        ]
        lines = [(names, str(square[0])) for names, square in watched if names and square]
        is_the_line = {
            name: len(lines) > 2 and all(names.get(name) == line for names, line in lines)
            for name in ("row", "col", "column")
        }
        return not is_the_line["row"] and any(is_the_line.values())


def _fields(item: Any) -> Sequence[Any]:
    return item.args if isinstance(item, Call) else parts(item)


def _part(at: int | None, upto: int | None, item: Any) -> Any:
    """An item, one of its fields, or as much of that field as another says, as in (row, cols)."""
    try:
        part = item if at is None else _fields(item)[at]
        return part if upto is None else part[: _fields(item)[upto]]
    except (LookupError, TypeError):
        return None
