"""The exercises of lesson 5, The stack as the path."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from lessons import mazes
from lessons.checking import Exercise, Mistake, Wrong, cases, pictures, uses_stack
from lessons.checking.attempt import Attempt
from lessons.checking.judges import comparable, items_of, must_hold_each_once
from lessons.checking.maze_judges import must_be_path
from lessons.checking.mistakes import LIVE_LIST
from lessons.maze import Maze
from lessons.puzzle import Cell
from lessons.support.words import counted

MOST_OPEN = 25  # with more open cells, counting the paths can take minutes
BIG_ROOM = Maze(["0" * 9] * 9, start=(4, 4), goal=(5, 6))


def _has_three_paths(maze: Any) -> str | None:
    if not isinstance(maze, Maze):
        return "Hand in a maze: `drawing.maze`, or one made by `Maze.parse`."
    if sum(row.count(0) for row in maze.walls) > MOST_OPEN:
        return f"Keep to {MOST_OPEN} open cells or fewer."
    count = len(list(islice(mazes.all_paths(maze), 21)))
    if count > 20:
        return "This maze has more than 20 paths. Build more walls."
    return None if count == 3 else f"This maze has {counted(count, 'path')}, not 3."


def _walks() -> Iterator[list[Cell]]:
    yield [(0, 0)]
    yield [(0, 0), (0, 1)]
    yield [(0, 0), (0, 1), (0, 0)]
    yield [(0, 0), (0, 1), (0, 2), (0, 1), (1, 1)]
    yield [(0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (0, 1)]
    random, room = Random(1), Maze(["0000"] * 4)
    for moves in range(6, 40):
        walk = [room.start]
        for _ in range(moves):
            walk.append(random.choice(room.neighbours(walk[-1])))
        yield walk


def _without_detours(walk: list[Cell]) -> list[Cell]:
    path: list[Cell] = []
    for cell in walk:
        path = path[: path.index(cell) + 1] if cell in path else [*path, cell]
    return path


def _only_drops_repeats(attempt: Attempt) -> bool:
    return bool(comparable(attempt.answer) == tuple(dict.fromkeys(attempt.args[0])))


def _budgets() -> Iterator[tuple[Maze, int]]:
    """Each maze with too few moves, just enough, and some to spare."""
    for maze in cases.mazes():
        if maze.shape[0] * maze.shape[1] <= 16:
            fewest = len(mazes.shortest_path(maze) or [maze.start]) - 1
            yield from ((maze, fewest + spare) for spare in (-1, 0, 1, 4) if fewest + spare >= 0)
    yield BIG_ROOM, 5


def _paths_within(maze: Maze, moves: int) -> list[tuple[Cell, ...]]:
    paths: list[tuple[Cell, ...]] = [(maze.start,)]
    for path in paths:  # the list grows as it is read
        if len(path) <= moves and path[-1] != maze.goal:
            paths += [(*path, way) for way in maze.neighbours(path[-1]) if way not in path]
    return [path for path in paths if path[-1] == maze.goal]


def _lists_the_short_paths(answer: Any, maze: Maze, moves: int) -> None:
    def fault(sentence: str, path: Any) -> Wrong:
        return Wrong(sentence, partial(pictures.path, maze, path))

    found = items_of(answer, "path")
    for path in found:
        must_be_path(path, maze)
        if len(path) - 1 > moves:
            taken = counted(len(path) - 1, "move")
            raise fault(f"One of your paths takes {taken}, but the most allowed is {moves}.", path)
    must_hold_each_once(found, _paths_within(maze, moves), "path", fault)


def _counts_cells(attempt: Attempt) -> bool:
    return [len(attempt.again(Maze(["000"]), moves).answer) for moves in (2, 3)] == [0, 1]


Exercise("three_paths", judge=_has_three_paths)
Exercise(
    "without_detours",
    _walks,
    expected=_without_detours,
    demands=[uses_stack],
    mistakes=[
        Mistake(
            "only the repeated cells dropped",
            _only_drops_repeats,
            "No cell comes twice now, but the detour is still there. What should happen to the "
            "cells between the two visits?",
        )
    ],
)
Exercise(
    "paths_within",
    _budgets,
    judge=_lists_the_short_paths,
    mistakes=[
        LIVE_LIST,
        Mistake(
            "cells counted instead of moves",
            _counts_cells,
            "A path that uses every move is left out. How many cells has a path of 2 moves?",
        ),
        Mistake(
            "long paths followed to their end",
            lambda attempt: attempt.ran_away and attempt.args[0] == BIG_ROOM,
            "This room has far too many paths to list them all and keep the short ones. How soon "
            "can the search tell that a path is too long?",
        ),
    ],
)
