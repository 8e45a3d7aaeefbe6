"""Which kind of `QueenWalk` a history is: the first that its steps bear out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import permutations, product
from typing import Any

from lessons.history import Call, History, Step
from lessons.puzzle import Cell
from lessons.rules.grids import is_a_knights_tour
from lessons.rules.queen_walks import (
    Counters,
    PartialBoards,
    QueenWalk,
    SingleQueens,
    WaitingSquares,
    numbers_in,
)
from lessons.rules.queens import QueensRules, queens_in
from lessons.support.values import is_cell, parts

SAMPLE = 400  # moves: enough to tell a program's style


def read(history: History, rules: QueensRules) -> QueenWalk | None:
    if not all(is_cell(step.item) for step in history.first(SAMPLE, "reject")):
        return None
    sample = history.first(SAMPLE, "push", "pop")
    walk = _partial_boards(history, rules, sample) or _single_queens(history, rules, sample)
    pushes = [step for step in sample if step.kind == "push"]
    if not walk or is_a_knights_tour(list(map(walk.path, pushes))):
        return None
    return _oriented(walk, pushes)


def _partial_boards(history: History, rules: QueensRules, sample: list[Step]) -> QueenWalk | None:
    if not sample:
        return None
    places = range(len(_fields(sample[0].item)[:6]))
    choices = [(None, None), *((at, None) for at in places), *permutations(places, 2)]
    roles = (True, False) if history.container == "stack" else (False,)
    for (at, upto), is_path in product(choices, roles):
        walk = PartialBoards(history, rules=rules, is_path=is_path, part=partial(_part, at, upto))
        if _boards_grow(walk, sample):
            return walk
    return None


def _boards_grow(walk: PartialBoards, sample: list[Step]) -> bool:
    """Has each board one queen more than the board that it came from?"""
    popped, grown = None, False
    for step in sample:
        queens = walk.queens_of(step.item)
        if queens is None or not all(map(walk.rules.on_board, queens)):
            return False
        if step.kind == "pop":
            popped = queens
            continue
        parent = popped
        if walk.is_path:
            parent = walk.queens_of(step.stack[-2]) if len(step.stack) > 1 else None
        if parent is not None:
            if len(queens) != len(parent) + 1 or not set(parent) < set(queens):
                return False
            grown = True
        elif len(set(queens).difference(walk.rules.board.given)) > 1:
            return False  # too many for a root
        elif popped is not None and len(popped) < len(queens):
            return False  # it grew from the board that was popped, as in a frontier
    return grown


def _single_queens(history: History, rules: QueensRules, sample: list[Step]) -> QueenWalk | None:
    size, is_stack = rules.board.size, history.container == "stack"
    items = [*history.start.stack, *(history.items[i] for i in history.where("push"))]
    if not items:
        return SingleQueens(history, rules=rules, is_path=is_stack)
    with suppress(TypeError):
        items = list(dict.fromkeys(items))  # a few squares, pushed again and again
    numbers = [pair for item in items if (pair := numbers_in(item, size))]
    if len(numbers) < len(items) or history.container == "frontier":
        return None
    rows, cols = {row for row, _ in numbers if row is not None}, {col for _, col in numbers}

    start_alike = len(cols) <= 1 + history.items_change  # the first may have counted already
    if is_stack and start_alike and len(later := _later_columns(sample, size)) > 1:
        # A counter holds the queen's column, or the next one to try.
        return Counters(history, rules=rules, first=(min(rows, default=0), int(min(later) == 1)))
    walk = SingleQueens(history, rules=rules, first=_first_numbers(rows, cols, size))
    if not rows:
        on_the_board = min(cols) - walk.first[1] in range(size) and max(cols) <= size
        return walk if is_stack and on_the_board else None
    if len(parts(items[0])) > 2 and 0 not in walk.square_of(items[0], 0):
        return None  # a longer record must begin at an edge, or its numbers may mean anything
    return walk if is_stack and history.nested else _frontier(walk, sample) or walk


def _later_columns(sample: list[Step], size: int) -> set[int]:
    """Those that the items have by the time that they are covered or popped."""
    items = (step.stack[:-1] if step.kind == "push" else [step.item] for step in sample)
    return {pair[1] for some in items for item in some if (pair := numbers_in(item, size))}


def _first_numbers(rows: set[int], cols: set[int], size: int) -> Cell:
    if min(cols) >= 1 and max(cols) == size:
        return int(min(rows, default=0) >= 1), 1
    return (1, 0) if rows and min(rows) >= 1 and max(rows) == size else (0, 0)


def _frontier(walk: SingleQueens, sample: list[Step]) -> QueenWalk | None:
    """A queue is one. So is a stack on which each push is one line on from the last pop."""
    history = walk.history
    moves = [(step, walk.square_of(step.item, 0)) for step in sample]

    def follows_the_depth(axis: int) -> bool:
        return all(at[axis] == len(step.stack) - 1 for step, at in moves if step.kind == "push")

    def follows_the_pops(axis: int) -> bool:
        popped = -1
        for step, square in moves:
            if step.kind == "pop":
                popped = square[axis]
            elif square[axis] != popped + 1:
                return False
        return True

    builds = any(map(follows_the_pops, (0, 1)))
    waits = builds and history.count("pop") and not any(map(follows_the_depth, (0, 1)))
    if history.container == "stack" and not waits:
        return None
    return WaitingSquares(
        history, rules=walk.rules, is_path=False, first=walk.first, builds_on_the_last_pop=builds
    )


def _oriented(walk: QueenWalk, pushes: list[Step]) -> QueenWalk:
    """Squares show their lines. A list of bare numbers may be of columns or of rows."""
    boards = [walk.path(step) for step in pushes]

    def disorder(axis: int) -> tuple[int, int]:
        """Lines that are filled in order make few different sets, and those have no gaps."""
        lines = {frozenset(queen[axis] for queen in board) for board in boards}
        return len(lines), sum(each != set(range(len(each))) for each in lines)

    if disorder(1) < disorder(0):
        return replace(walk, by_column=True)
    if not isinstance(walk, WaitingSquares) and _numbers_are_rows(walk, pushes, boards):
        return replace(walk, by_column=True, turned=True)
    return walk


def _numbers_are_rows(walk: QueenWalk, pushes: list[Step], boards: list[list[Cell]]) -> bool:
    """By the squares that were rejected, by the first answer, by its grid, or by its names."""
    history, size = walk.history, walk.rules.board.size
    if rejects := history.first(SAMPLE, "reject"):
        fits = [all(s.item[axis] == len(walk.path(s)) for s in rejects) for axis in (0, 1)]
        return fits == [False, True]
    full = next((set(board) for board in boards if len(board) == size), None)
    if full is None and walk.is_path and (deep := walk.with_at_least(size)):
        full = set(walk.path(history[deep[0]]))
    for value in (history.result, *parts(history.result)[:1]):
        answer = set(queens_in(value, size) or ()) if full else set()
        if answer != full == {(col, row) for row, col in answer}:
            return True
    if history.has_grid:
        written = [(queens_in(step.grid, size) or (), walk.cell(step)) for step in pushes]
        fits = [all(at and at[::way] in queens for queens, at in written) for way in (1, -1)]
        return fits == [False, True]
    watched = [(step.variables, walk.cell(step)) for step in pushes]
    lines = [(names, str(square[0])) for names, square in watched if names and square]

    def is_the_line(name: str) -> bool:
        return len(lines) > 2 and all(names.get(name) == line for names, line in lines)

    return (is_the_line("col") or is_the_line("column")) and not is_the_line("row")


def _fields(item: Any) -> Sequence[Any]:
    return item.args if isinstance(item, Call) else parts(item)


def _part(at: int | None, upto: int | None, item: Any) -> Any:
    """An item, one of its fields, or as much of that field as another says, as in (row, cols)."""
    try:
        part = item if at is None else _fields(item)[at]
        return part if upto is None else part[: _fields(item)[upto]]
    except (LookupError, TypeError):
        return None
