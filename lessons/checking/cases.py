"""Inputs for exercises: smallest first, and the same on every run."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from random import Random

import numpy as np

from lessons.board import Board, attacks
from lessons.maze import Maze
from lessons.puzzle import Cell


def _both_ways(rows: str) -> tuple[Maze, ...]:
    """A square maze from corner to corner, and the same with rows and columns exchanged."""
    grids = rows.split(), list(map("".join, zip(*rows.split(), strict=True)))
    return tuple(Maze(grid, (0, 0), (len(grid) - 1,) * 2, wall=1) for grid in grids)


# In whatever order it tries the moves, a depth-first search meets a dead end in one of these,
FORKS = _both_ways("000 011 000")
# and takes the long way in one of these.
DETOURS = _both_ways("00000 01110 01000 01011 00000")
SNAKES = _both_ways("01000 01010 01010 01010 00010")  # they need moves up, and to the left
# Only a search that lets row -1, or column -1, wrap round gets through these.
WRAPS = _both_ways("01000 11110 11110 11110 00010")
CLOSED_WRAPS = _both_ways("01001 11101 11101 11100 11110")  # but not through these
# Only one that goes through a wall, or past it on one of the four diagonals, gets through these.
LEAKS = [Maze(["01", "10"]), *_both_ways("0111 0100 0010 1110")]
LEAKS += _both_ways("011111 011111 010000 010110 011010 000010")
# A search that trusts too much in the distance to the goal takes the long way in one of these.
LURES = _both_ways("000000 000100 001001 011010 000000 111110")
LURES += _both_ways("000000 000100 001010 010000 000100 111110")
SHUT_IN = [Maze(["01111", *["11111"] * 3, "11110"], (n, n), (4 - n, 4 - n)) for n in (0, 4)]
ROOM = ["00000"] * 5
_UP, _LEFT = Maze(["0", "0"], (1, 0), (0, 0)), Maze(["00"], (0, 1), (0, 0))
ONE_MOVE = _UP, Maze(["00"]), Maze(["0", "0"]), _LEFT  # in the order of `around`
# A program from a textbook can be tried in these: most take such a maze for granted.
TEXTBOOK = (*FORKS, Maze(["000"] * 3), SHUT_IN[0], *DETOURS, *SNAKES, *WRAPS, Maze(["0"]))


def is_trivial(args: Sequence[object], most_items: int = 0) -> bool:
    """Is there nothing to search in this case?"""
    first = args[0] if args else None
    if isinstance(first, Maze):
        return first.start == first.goal
    if isinstance(first, list | str):
        return len(first) <= most_items
    return isinstance(first, Board) and first.size == 1


def squared(maze: Maze) -> Maze:
    side = range(max(maze.shape))
    grid = [[int(not maze.is_open((row, col))) for col in side] for row in side]
    return Maze(grid, maze.start, maze.goal, wall=1)


def walled(maze: Maze) -> Maze:
    start, goal = ((row + 1, col + 1) for row, col in (maze.start, maze.goal))
    return Maze(np.pad(list(map(list, maze.walls)), 1, constant_values=1), start, goal, wall=1)


def boards(largest: int) -> list[Board]:
    """Up to 6, even code that tries all Nᴺ placements is quick enough."""
    return [Board(size) for size in range(1, largest + 1)]


def subsets(items: Sequence[int]) -> list[tuple[int, ...]]:
    return [part for size in range(len(items) + 1) for part in combinations(items, size)]


def placements() -> Iterator[tuple[list[Cell], Cell]]:
    """Queens on the first rows, as a search has them, and a square of the next row."""
    random = Random(1)
    yield [], (0, 0)
    for size in (3, 4, 4, 4, 5, 5, 6, 6, 8, 8, 8, 10, 12):
        placed: list[Cell] = []
        for row in range(size - 1):
            squares = [(row, col) for col in range(size)]
            safe = [cell for cell in squares if not any(attacks(queen, cell) for queen in placed)]
            if not safe:
                break
            placed = [*placed, random.choice(safe)]
            yield from ((placed, (row + 1, col)) for col in range(size))


@cache
def mazes() -> tuple[Maze, ...]:
    """Of all shapes, with loops and without a way out. None has more than a few hundred paths."""
    random = Random(1)
    found = [Maze(["0"]), Maze(["010"]), Maze(["0", "1", "0"]), Maze(["01", "10"]), Maze.example()]
    for grid in ["00"], ["0", "0"], ["00", "00"]:
        cells = list(product(range(len(grid)), range(len(grid[0]))))
        found += [Maze(grid, start=start, goal=goal) for start, goal in product(cells, cells)]
    found.append(Maze(["00010", "01010", "00010"]))
    found.append(Maze(["10101", "11111", "10001"], (0, 1), (0, 3)))  # for a row that wraps round
    found.append(Maze(["111", "010", "110", "010", "111"], (1, 0), (3, 0)))  # and for a column
    found += [Maze(["000", "010", "000"], (0, 0), goal) for goal in [(0, 2), (2, 0)]]
    found += [Maze(["00000"], (0, 2), goal) for goal in [(0, 0), (0, 4)]]
    for shape in [(2, 3), (3, 2), (3, 3), (3, 4), (4, 3), (4, 4), (3, 6), (6, 4), (5, 5)] * 5:
        found.append(_scattered(random, *shape))
    return tuple(sorted(found, key=lambda maze: maze.shape[0] * maze.shape[1]))


def path_mazes() -> tuple[Maze, ...]:
    return *mazes(), *LURES


@cache
def corner_mazes() -> tuple[Maze, ...]:
    """With the ends fixed, a slip in the move up or to the left shows only in one maze of 30."""
    random = Random(1)
    shapes = sorted([*product(range(1, 7), repeat=2), *product(range(3, 7), repeat=2)] * 2)
    scattered = [_scattered(random, rows, cols, corners=True) for rows, cols in shapes]
    return tuple(dict.fromkeys([*TEXTBOOK, *LEAKS, *LURES, *scattered]))


@cache
def textbook_mazes(with_a_wall: bool = False) -> tuple[Maze, ...]:
    squares = (maze for maze in corner_mazes() if maze.shape[0] == maze.shape[1])
    return tuple(map(walled, squares) if with_a_wall else squares)


@cache
def large_mazes() -> tuple[Maze, ...]:
    """With long paths and few loops, and too short to overflow a recursive search."""
    sizes = [(7, 9), (9, 7), (11, 11), (9, 15), (15, 11), (15, 21), (21, 21)]
    return tuple(Maze.random(*size, seed=seed, loops=4) for seed, size in enumerate(sizes))


def _scattered(random: Random, rows: int, cols: int, corners: bool = False) -> Maze:
    cells = list(product(range(rows), range(cols)))
    first, last = cells[0], cells[-1]
    random.shuffle(cells)
    ends = (first, last) if corners else (cells[-1], cells[-2])
    solid = [cell for cell in cells if cell not in ends][: round(0.3 * len(cells))]
    grid = [[int((row, col) in solid) for col in range(cols)] for row in range(rows)]
    return Maze(grid, *ends)
