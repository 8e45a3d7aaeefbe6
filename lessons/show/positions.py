"""What a value says about a board or a maze, and what is wrong with it. Nothing here draws."""

from collections import deque
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons.board import Board, attacks
from lessons.history import History
from lessons.maze import Maze
from lessons.puzzle import Cell, distance
from lessons.support.words import counted

QUEEN = (1, "1", "Q", "q", "♛", "♕")
BLANK = (0, -1, None, "0", ".", "-", "_", " ", "", "·")
MOVES = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
COMPASS = dict(zip(("north", "east", "south", "west"), MOVES.values(), strict=True))
DIRECTIONS = {name[:n]: move for name, move in (MOVES | COMPASS).items() for n in (1, None)}


def is_number(value: Any) -> bool:
    """A whole number that could be a row or a column."""
    whole = isinstance(value, (int, np.integer)) and type(value) is not bool
    return whole and -(10**9) < int(value) < 10**9


def is_cell(value: Any) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and all(map(is_number, value))


def are_cells(values: Collection[Any]) -> bool:
    """`is_cell` of each, for a million at once."""
    if set(map(type, values)) != {tuple} or set(map(len, values)) != {2}:
        return all(map(is_cell, values))
    kinds = set(map(type, chain.from_iterable(values)))
    if kinds != {int}:
        return all(map(is_cell, values))
    return is_number(max(map(abs, chain.from_iterable(values))))


def parts(value: Any) -> Sequence[Any]:
    """What a container or an object holds. Text and numbers hold nothing."""
    if isinstance(value, tuple | list):
        return value
    if isinstance(value, np.ndarray):
        return parts(value.tolist())
    if isinstance(value, dict):
        return list(value.values())
    if isinstance(value, set | frozenset | deque):
        return list(value)
    slots = getattr(type(value), "__slots__", ())
    return [*getattr(value, "__dict__", {}).values(), *(getattr(value, s, None) for s in slots)]


def places_of_pushes(history: History) -> NDArray[np.int64]:
    """For each push, how many items were already there."""
    pushes, pops = history.where("push"), history.where("pop")
    return len(history.start.stack) + np.arange(len(pushes)) - np.searchsorted(pops, pushes)


def queens_in(value: Any, size: int) -> list[Cell] | None:
    """The queens of a whole or partial board: columns, squares, a grid or ".Q.." rows."""
    if isinstance(value, dict):
        value = list(value.items())
    elif isinstance(value, str) and value:
        value = [int(digit) for digit in value] if value.isdecimal() else value.strip().split("\n")
    elif not isinstance(value, list | tuple | set | frozenset | np.ndarray | deque):
        return None
    rows = parts(value)
    if all(row is None or is_number(row) for row in rows):
        return [(row, int(col)) for row, col in enumerate(rows) if col not in (None, -1)]
    if all(map(is_cell, rows)) and (size != 2 or isinstance(rows[0], tuple)):
        return [(int(row), int(col)) for row, col in rows]
    return _queens_on_grid(rows, size)


def _queens_on_grid(rows: Sequence[Any], size: int) -> list[Cell] | None:
    grid = [
        (row if len(row) == size else row.replace(" ", "")) if isinstance(row, str) else parts(row)
        for row in rows
    ]
    if len(grid) > size or any(len(row) != size for row in grid):
        return None
    signs = {(r, c): sign for r, row in enumerate(grid) for c, sign in enumerate(row)}
    if not all(sign is None or isinstance(sign, str | int | float) for sign in signs.values()):
        return None
    used = set(signs.values()).difference(BLANK)
    if len(used) > 1 and used.isdisjoint(QUEEN[2:]):  # numbers, as in a list of solutions
        return None
    queen = used.intersection(QUEEN) or used
    return [square for square, sign in signs.items() if sign in queen]


def path_in(value: Any, start: Cell) -> list[Cell] | None:
    """The cells of a path, from cells or from directions such as "DDR"."""
    if not isinstance(value, str | list | tuple | deque | np.ndarray):
        return None
    steps: Sequence[Any] = value if isinstance(value, str) else parts(value)
    if not steps:
        return None
    if are_cells(steps):
        return [(int(row), int(col)) for row, col in steps]
    path = [start]
    for word in steps:
        if not isinstance(word, str) or word.lower() not in DIRECTIONS:
            return None
        down, across = DIRECTIONS[word.lower()]
        path.append((path[-1][0] + down, path[-1][1] + across))
    return path


def on_board(board: Board, square: Cell) -> bool:
    return min(square) >= 0 and max(square) < board.size


def attackers(board: Board, placed: Iterable[Cell], square: Cell) -> list[Cell]:
    everyone = {*placed, *(queen for queen in board.given if queen != square)}
    return sorted(queen for queen in everyone if attacks(queen, square))


def objection(board: Board, placed: Sequence[Cell], square: Cell) -> str:
    """Why `square` is not safe, as "is ...", or "" if it is safe."""
    if not on_board(board, square):
        return "is off the board"
    if square in board.blocked:
        return "is blocked"
    if square in placed:
        return "already has a queen"
    reasons = []
    for queen in attackers(board, placed, square)[:2]:
        same = [queen[0] == square[0], queen[1] == square[1], True]
        way = ["in the row", "in the column", "on a diagonal"][same.index(True)]
        whose = "given queen" if queen in board.given else "queen"
        reasons.append(f"{way} of the {whose} at {queen}")
    return "is " + " and ".join(reasons) if reasons else ""


def solved(board: Board, placed: Sequence[Cell]) -> bool:
    """Do these queens solve the board? The given ones need not be among them."""
    queens = [*placed, *set(board.given).difference(placed)]
    if len(queens) != board.size or not board.blocked.isdisjoint(queens):
        return False
    rows, cols, *diagonals = map(set, zip(*((r, c, r + c, r - c) for r, c in queens), strict=True))
    return rows == cols == set(range(board.size)) and {*map(len, diagonals)} == {board.size}


def board_fault(board: Board, placed: Sequence[Cell]) -> str:
    """Why these queens are no solution, as a clause, or "" if they are one."""
    if solved(board, placed):
        return ""
    for number, queen in enumerate(placed):
        if reason := objection(board, placed[:number], queen):
            return f"{queen} {reason}"
    return f"it has {counted(len({*placed, *board.given}), 'queen')}, not {board.size}"


def obstacle(maze: Maze, cell: Cell) -> str:
    """Why the walker cannot stand on `cell`, as "is ...", or "" if it can."""
    if maze.is_open(cell):
        return ""
    inside = 0 <= cell[0] < maze.shape[0] and 0 <= cell[1] < maze.shape[1]
    return "is a wall" if inside else "is outside the maze"


def wrong_move(maze: Maze, path: Sequence[Cell]) -> tuple[int, str]:
    """How many cells of `path` are right, and what is wrong with the next: "" if all are."""
    seen = set(path[:1])
    if path and (reason := obstacle(maze, path[0])):
        return 0, f"{path[0]} {reason}"
    for here, there in pairwise(path):
        if reason := obstacle(maze, there):
            return len(seen), f"{there} {reason}"
        if distance(here, there) != 1:
            return len(seen), f"it jumps from {here} to {there}"
        if there in seen:
            return len(seen), f"it comes to {there} twice"
        seen.add(there)
    return len(path), ""


def path_fault(maze: Maze, path: Sequence[Cell]) -> str:
    """Why these cells are no way through the maze, as a clause, or "" if they are one."""
    if not path or path[0] != maze.start:
        return f"it does not begin at the start, {maze.start}"
    if reason := wrong_move(maze, path)[1]:
        return reason
    return "" if path[-1] == maze.goal else f"it ends at {path[-1]}, and the goal is {maze.goal}"
