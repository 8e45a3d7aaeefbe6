"""Small puzzles that follow from a student's id, to be traced by hand.

The sheets ask for the whole search, whose size does not depend on the order of the choices. So
these functions can make every puzzle equally hard without knowing any student's trace.
"""

from collections.abc import Iterable
from itertools import pairwise, product
from random import Random
from typing import TypeVar
from unicodedata import is_normalized, normalize

from lessons.board import Board
from lessons.history import History
from lessons.maze import Maze
from lessons.mazes import all_paths
from lessons.puzzle import distance
from lessons.queens import all_solutions
from lessons.recording import record
from lessons.running.surroundings import running_shell

Item = TypeVar("Item")

EXAMPLE = "example"  # the id on a sheet that is handed out
PUSHES, DEAD_ENDS = (12, 13, 14), (3, 4)  # in the whole search of any student's puzzle


class Wishes(list[str]):
    """A list that `watch_trace` can tell from a teacher's own puzzle."""


class _AsTyped(str):
    """An id whose accents are left as they are."""


def as_typed(student_id: str) -> str:
    """Version 1.0 gave é and e + ´ different puzzles, and students have traced both."""
    return student_id if is_normalized("NFC", student_id) else _AsTyped(student_id)


def tidy_id(student_id: object) -> str:
    """Capitals, stray spaces and the way that accents are stored make no difference."""
    text = str(student_id)
    tidy = (text if isinstance(student_id, _AsTyped) else normalize("NFC", text)).strip().casefold()
    if not isinstance(student_id, str) or not tidy:
        raise ValueError(f'a student id is some text in quotes, like "s001", not {student_id!r}')
    return tidy


def board_for(student_id: str) -> Board:
    """A board of five rows, with eight blocked squares and one solution."""
    random = Random(tidy_id(student_id))
    while True:
        board = Board(5, blocked=_shuffled(random, product(range(5), range(5)))[:8])
        if _is_fair(record(all_solutions, board), solutions=1):
            return board.with_caption(_caption("board", student_id))


def maze_for(student_id: str) -> Maze:
    """A maze of four rows and five columns, with two paths of three moves or more."""
    random = Random(tidy_id(student_id))
    while True:
        start, goal, *cells = _shuffled(random, product(range(4), range(5)))
        if distance(start, goal) < 3:
            continue
        grid = [[int((row, col) in cells[:8]) for col in range(5)] for row in range(4)]
        maze = Maze(grid, start=start, goal=goal, wall=1)
        if _is_fair(record(all_paths, maze), solutions=2):
            return maze.with_caption(_caption("maze", student_id))


def wishes_for(student_id: str) -> list[str]:
    """The projects that each of five teams wishes for. One allocation suits them all."""
    random = Random(tidy_id(student_id))
    while True:
        sizes = [2, *_shuffled(random, [1, 2, 2, 3])]
        wishes = ["".join(_shuffled(random, "ABCDE")[:size]) for size in sizes]
        nodes = [
            picks
            for teams in range(1, 6)
            for picks in product(*wishes[:teams])
            if len(set(picks)) == teams
        ]
        leaves = [len(picks) for picks in set(nodes) - {picks[:-1] for picks in nodes}]
        if len(nodes) in PUSHES and leaves.count(5) == 1 and len(leaves) - 1 in DEAD_ENDS:
            if running_shell():  # a list has no picture to put a caption beside
                print(_caption("wishes", student_id))
            return Wishes(wishes)


def _caption(puzzle: str, student_id: str) -> str:
    caption = f"The {puzzle} for the id {student_id.strip()!r}."
    if tidy_id(student_id) == EXAMPLE:
        caption += "\nWARNING: that is not your id. Put yours in STUDENT_ID, and run again."
    return caption


def _is_fair(history: History, solutions: int) -> bool:
    moves = [history.kinds[index] for index in history.where("push", "pop", "solution")]
    dead_ends = list(pairwise(moves)).count(("push", "pop"))
    fair = history.count("push") in PUSHES and dead_ends in DEAD_ENDS
    return fair and history.count("solution") == solutions


def _shuffled(random: Random, items: Iterable[Item]) -> list[Item]:
    """Python promises to keep `random()` the same in every version, but not `shuffle`."""
    return sorted(items, key=lambda _: random.random())
