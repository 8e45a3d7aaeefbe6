"""The exercises of lesson 6, Stack or queue? It also sets the core `shortest_path`."""

from collections import Counter
from typing import Any

from lessons import mazes
from lessons.checking import Exercise, Mistake, cases
from lessons.checking.attempt import Attempt
from lessons.maze import Maze
from lessons.support.words import counted

BIG_ROOM = Maze(["0" * 20] * 20)


def _goes_the_long_way(maze: Any) -> str | None:
    if not isinstance(maze, Maze):
        return "Hand in a maze: `drawing.maze`, or one made by `Maze.parse`."
    found, best = mazes.path_search(maze), mazes.shortest_path(maze)
    if not found or not best:
        return "This maze has no way out."
    if len(best) == 1:
        return "Put the start and the goal on different cells."
    if len(found) - 1 < 3 * (len(best) - 1):
        return (
            f"Depth-first search takes {counted(len(found) - 1, 'move')} and the shortest path "
            f"takes {len(best) - 1}, so it needs to take at least {3 * (len(best) - 1)}."
        )
    return None


def _count_shortest(maze: Maze) -> int:
    """Count the walks of 0, 1, 2... moves. The first to end at the goal are the shortest paths."""
    walks = Counter([maze.start])
    for _ in (mazes.shortest_path(maze) or [])[1:]:
        longer: Counter[tuple[int, int]] = Counter()
        for cell, count in walks.items():
            longer.update(dict.fromkeys(maze.neighbours(cell), count))
        walks = longer
    return walks[maze.goal]


def _counts_first_arrivals(attempt: Attempt) -> bool:
    rooms = Maze(["00"] * 2), Maze(["000"] * 3)
    return all(attempt.again(room).answer == 1 for room in rooms)


Exercise("long_way", judge=_goes_the_long_way)
Exercise(
    "count_shortest",
    lambda: [*cases.mazes(), *cases.large_mazes(), BIG_ROOM],
    expected=_count_shortest,
    mistakes=[
        Mistake(
            "only the first arrival counted",
            _counts_first_arrivals,
            "Two neighbours can lead to one cell in the same number of moves. What should the "
            "second of them do, although the cell is already marked?",
        ),
        Mistake(
            "the paths listed one by one",
            lambda attempt: (
                attempt.ran_away and attempt.args[0] in (*cases.large_mazes(), BIG_ROOM)
            ),
            "There are too many paths here to follow each one. If you knew the count for each "
            "neighbour of the goal, what would the goal's count be?",
        ),
    ],
)
