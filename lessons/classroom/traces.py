"""A trace by hand is a list of moves: an item to push it, and "pop" to pop."""

from types import EllipsisType
from typing import Any

import lessons
from lessons.checking.judges import comparable, is_cell
from lessons.checking.verdict import Verdict
from lessons.containers import Stack
from lessons.puzzle import Puzzle
from lessons.support.words import short


def moves_of(trace: Any) -> list[Any]:
    """Forgiving about brackets and capitals. A blank has no moves."""
    if not isinstance(trace, list | tuple):
        return []
    moves = [comparable(move) for move in trace if move is not ...]
    return ["pop" if str(move).strip().lower() == "pop" else move for move in moves]


def my_trace(puzzle: Any, moves: list[Any]) -> None:
    stack = Stack()
    for move in moves:
        if move == "pop":
            stack.pop()
        else:
            stack.push(move)


def watch_trace(puzzle: Any, trace: Any) -> Any:
    """A player of the student's own moves. It does not say whether they are the right ones."""
    moves, depth = moves_of(trace), 0
    if not isinstance(trace, list | tuple | EllipsisType):
        return Verdict("failed", "A trace is a list: put its moves in square brackets.")
    if not moves:
        return Verdict("not started", "Write your moves in the list, then run this cell again.")
    for number, move in enumerate(moves, start=1):
        depth += -1 if move == "pop" else 1
        if depth < 0:
            return Verdict("failed", f"Move {number} pops an empty stack.")
        if move != "pop" and isinstance(puzzle, Puzzle) and not is_cell(move):
            sentence = f'Move {number} is {short(move)}. Write a `(row, column)` pair, or `"pop"`.'
            return Verdict("failed", sentence)
    return lessons.replay(my_trace, puzzle, moves)
