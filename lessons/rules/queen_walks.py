"""Where the queens stand at each step, whatever the program keeps on its stack.

There is a class for each thing that an item may be, and queen_readers.py takes the first that fits.
A "line" is what the search fills one at a time: a row, or else a column.
"""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from lessons.board import attacks
from lessons.history import Call, Step
from lessons.puzzle import Cell
from lessons.rules.base import Answer
from lessons.rules.matching import places_of_pushes
from lessons.rules.queens import QueensRules, queens_in
from lessons.rules.walk import PuzzleWalk
from lessons.support.values import is_number, parts


@dataclass(frozen=True, eq=False, kw_only=True)
class QueenWalk(PuzzleWalk):
    rules: QueensRules
    is_path: bool = True  # if not, the stack or the queue is a frontier
    by_column: bool = False
    turned: bool = False  # does the program give the column first?
    first: Cell = 0, 0  # the numbers that it gives its first row and its first column

    def path(self, step: Step) -> list[Cell]:
        """The queens that stand; in a frontier, those of the item pushed or last popped."""
        raise NotImplementedError

    def cell(self, step: Step) -> Cell | None:
        """The square that was pushed, popped or rejected. Of a partial board, its newest."""
        if step.kind == "reject":
            return int(step.item[0]), int(step.item[1])
        return self._moved(step) if step.kind in ("push", "pop") else None

    def _moved(self, step: Step) -> Cell | None:
        raise NotImplementedError

    def left_behind(self, step: Step) -> list[Cell]:
        """Queens that the program's grid still has, although its stack no longer does.

        The two may be changed on different lines, so a queen must be there a step later too.
        """
        history = self.history
        if not (self.is_path and history.has_grid) or history.turned or any(self.first):
            return []
        later = history[step.index + 1] if step.index + 1 < len(history) else history.end
        size, before = self.rules.board.size, history.start.grid
        now, then, given = (set(queens_in(g, size) or ()) for g in (step.grid, later.grid, before))
        if len(before or ()) != size or not self._writes_queens:
            return []
        return sorted((now & then) - given - {*self.path(step), *self.path(later)})

    @cached_property
    def _writes_queens(self) -> bool:
        """Is the grid a board of queens, and not one of the squares that they attack?"""
        pushes = self.history.first(2, "push")
        queens = queens_in(pushes[-1].grid, self.rules.board.size) if pushes else None
        return bool(queens) and set(queens or ()) <= {self.cell(step) for step in pushes}

    @property
    def notes(self) -> Sequence[str]:  # type: ignore[override]
        from_one = "This code counts from 1, and the picture and the sentences from 0."
        return [from_one] if any(self.first) else []

    # Lines

    def line(self, square: Cell) -> int:
        return square[self.by_column]

    def squares_of_line(self, line: int) -> list[Cell]:
        side = range(self.rules.board.size)
        return [(n, line) if self.by_column else (line, n) for n in side]

    def line_at(self, place: int) -> int | None:
        """The line of the first queen that was pushed at this place in the stack."""
        pushes = self._pushes_at(place)
        square = self.cell(self.history[pushes[0]]) if len(pushes) else None
        return self.line(square) if square else None

    def next_line(self, step: Step) -> list[Cell]:
        """The squares on which the search goes on after `step`: none, if the board is full."""
        free = set(range(self.rules.board.size)).difference(map(self.line, self.path(step)))
        usual = self.line_at(len(step.stack))
        if usual is not None and usual in free:
            return self.squares_of_line(usual)
        return self.squares_of_line(min(free)) if free else []

    def tried(self, step: Step) -> list[Cell | None]:
        """The squares that have been pushed on the queens that stand after `step`."""
        below, here = (self._pushes_at(len(step.stack) - n) for n in (1, 0))
        since = below[: bisect_right(below, step.index)][-1:]
        first = bisect_right(here, since[0]) if len(since) else 0
        return [self.cell(self.history[i]) for i in here[first : bisect_right(here, step.index)]]

    def untried(self, step: Step) -> list[Cell]:
        """The safe squares of the next line that have not been tried with these queens."""
        placed, tried = self.path(step), self.tried(step)
        squares = [square for square in self.next_line(step) if square not in tried]
        return [square for square in squares if not self.rules.objection(placed, square)]

    def _pushes_at(self, place: int) -> Any:
        order, places = self._by_place
        return order[np.searchsorted(places, place) : np.searchsorted(places, place, "right")]

    @cached_property
    def _by_place(self) -> tuple[Any, Any]:
        places = places_of_pushes(self.history)
        order = np.argsort(places, kind="stable")
        return np.asarray(self.history.where("push"), int)[order], places[order]

    # Solutions

    def with_at_least(self, queens: int) -> Sequence[int]:
        """The steps that may bring the search to a board with so many queens."""
        if not self.is_path:
            return self.history.where("pop")
        pushes = np.asarray(self.history.where("push"), int)
        return list(pushes[places_of_pushes(self.history) >= queens - 1].tolist())

    def solution_at(self, step: Step) -> Answer:
        """With the last queen, if only one square is left for her."""
        placed, board = self.path(step), self.rules.board
        queens = *placed, *board.given
        rows, cols = (set(range(board.size)) - {q[axis] for q in queens} for axis in (0, 1))
        return [*placed, (min(rows), min(cols))] if len(rows) == len(cols) == 1 else placed

    @property
    def fits(self) -> bool:
        """A solution of four queens also lies on a larger board, and inside one of five queens."""
        history, size = self.history, self.rules.board.size
        squares = filter(None, (self.cell(history[index]) for index in history.where("push")))
        if not super().fits or max(map(max, squares)) != size - 1:
            return False
        if len(history.answers) == len(self.arrivals) or self.answers(history.result):
            return True
        # A search through all orders, as of a salesman's towns, passes every solution by chance.
        kept = (self.path(history[index])[:-1] for index in self.with_at_least(size))
        return not any(attacks(*pair) for queens in kept for pair in combinations(queens, 2))

    def confirms(self, value: Any) -> bool:
        return value is True or (is_number(value) and value == self.rules.total)

    def lacks_some(self, value: Any) -> bool:
        boards = self.answers(value)
        is_several = len(boards) > 1 or self.history.yields
        counts = {len(boards), len(set(map(frozenset, boards)))}
        return is_several and self.rules.total is not None and counts != {self.rules.total}

    def _arrivals(self, short: bool) -> Sequence[int]:
        history, board, solved = self.history, self.rules.board, self.rules.solved
        deep = self.with_at_least(board.size - len(board.given) - short)
        if short:
            return [index for index in deep if solved(self.solution_at(history[index]))]
        # A search that also pushes the given queens has not finished until it has pushed them all.
        full = {i: len(queens) for i in deep if solved(queens := self.path(history[i]))}
        most = max(full.values(), default=0)
        return [index for index, count in full.items() if count == most]

    def _answers(self, value: Any) -> list[Answer]:
        return self.rules.answers(value, self._as_meant)

    def _as_meant(self, queens: Answer) -> Answer:
        """A list may count from 1, or give each column's row, if the search stood on that board."""
        if self.rules.solved(queens) and not self.by_column:
            return queens
        from_one = [(row, col - 1) for row, col in queens]
        spare_row = [(row - 1, col - 1) for row, col in queens if row > 0]
        ways = [queens, from_one, spare_row]
        if self.by_column:
            ways += [[(col, row) for row, col in way] for way in ways]
        return next((way for way in ways if frozenset(way) in self._stood_on), queens)

    @cached_property
    def _stood_on(self) -> set[frozenset[Cell]]:
        return {frozenset(self.path(self.history[index])) for index in self._exactly}


class SingleQueens(QueenWalk):
    """An item is one queen: a column, a square, or a square with more after it."""

    def path(self, step: Step) -> list[Cell]:
        return [self.square_of(item, place) for place, item in enumerate(step.stack)]

    def _moved(self, step: Step) -> Cell | None:
        return self.square_of(step.item, len(step.stack) - (step.kind == "push"))

    def square_of(self, item: Any, place: int) -> Cell:
        row, col = numbers_in(item, self.rules.board.size) or (-1, -1)
        row, col = int(place if row is None else row - self.first[0]), int(col - self.first[1])
        return (col, row) if self.turned else (row, col)

    def item_for(self, square: Cell, like: Any) -> Any:
        """What the program would push for `square`, given another of its items."""
        row, col = square[::-1] if self.turned else square
        row, col = row + self.first[0], col + self.first[1]
        return col if is_number(like) else (row, col, *like[2:])


class Counters(SingleQueens):
    """The top item counts along its line, as in `cols[-1] += 1`. Those below it are queens."""

    notes = ()  # a counter that is one ahead does not count from 1

    def path(self, step: Step) -> list[Cell]:
        return super().path(step)[:-1]

    def _moved(self, step: Step) -> Cell | None:
        place = len(step.stack) - (step.kind == "push") - 1
        return self.square_of(step.stack[place], place) if place >= 0 else None

    def with_at_least(self, queens: int) -> Sequence[int]:
        return super().with_at_least(queens + 1)


@dataclass(frozen=True, eq=False, kw_only=True)
class WaitingSquares(SingleQueens):
    """A frontier of squares."""

    builds_on_the_last_pop: bool  # if not, nothing says which other queens go with a square

    def path(self, step: Step) -> list[Cell]:
        return self._boards.get(_last_taken(step).index, [])

    @cached_property
    def _boards(self) -> dict[int, list[Cell]]:
        history, boards, taken = self.history, {}, list[Cell]()
        waiting = deque([self.square_of(item, 0)] for item in history.start.stack)
        for index in history.where("push", "pop"):
            if history.kinds[index] == "push":
                square = self.square_of(history.items[index], 0)
                boards[index] = [*taken, square] if self.builds_on_the_last_pop else [square]
                waiting.append(boards[index])
            else:
                taken = waiting.pop() if history.container == "stack" else waiting.popleft()
                boards[index] = taken
        return boards


@dataclass(frozen=True, eq=False, kw_only=True)
class PartialBoards(QueenWalk):
    """An item is a partial board, or has one as a part."""

    part: Callable[[Any], Any]

    def path(self, step: Step) -> list[Cell]:
        if self.is_path:
            return self._board_of(step.stack[-1]) if step.stack else []
        return self._board_of(_last_taken(step).item)

    def _moved(self, step: Step) -> Cell | None:
        return next(reversed(self._board_of(step.item)), None)

    def _board_of(self, item: Any) -> list[Cell]:
        queens = self.queens_of(item) or []
        return sorted((queen[::-1] if self.turned else queen for queen in queens), key=self.line)

    def queens_of(self, item: Any) -> list[Cell] | None:
        return queens_in(self.part(item), self.rules.board.size)


def _last_taken(step: Step) -> Step:
    """The step itself if it is a move, and otherwise the last pop, or else the start."""
    return step if step.kind == "push" else step.history.latest(step.index, "pop")


def numbers_in(item: Any, size: int) -> tuple[int | None, int] | None:
    """The row, if the item has one, and the column. A call's numbers may mean anything."""
    if is_number(item):
        return None, item
    if isinstance(item, str) and item.isdecimal() and len(item) == 1:
        return None, int(item)
    fields = () if isinstance(item, Call | set | frozenset) else parts(item)
    if isinstance(item, str) or len(fields) == size > 3:  # a row such as ".Q.."
        queens = queens_in([item], size) or []
        if len(queens) == 1:
            return None, queens[0][1]
    is_square = len(fields) >= 2 and is_number(fields[0]) and is_number(fields[1])
    return (fields[0], fields[1]) if is_square else None
