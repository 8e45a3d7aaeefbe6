from typing import Any

from lessons.containers import Stack
from lessons.show.player import replay


def my_trace(puzzle: Any, moves: list[Any]) -> None:
    stack = Stack()
    for move in moves:
        if move == "pop":
            stack.pop()
        else:
            stack.push(move)


def play(puzzle: Any, moves: list[Any]) -> Any:
    return replay(my_trace, puzzle, moves)
