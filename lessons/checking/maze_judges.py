"""Judges of paths through a maze."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from lessons import mazes
from lessons.checking import pictures
from lessons.checking.attempt import NothingYielded
from lessons.checking.exercise import Wrong
from lessons.checking.judges import comparable, is_cell
from lessons.history import History, Step
from lessons.maze import Maze
from lessons.puzzle import Cell
from lessons.support.words import short


def any_path(answer: Any, maze: Maze) -> None:
    _path_or_none(answer, maze)


def a_shortest_path(answer: Any, maze: Maze) -> None:
    path, best = _path_or_none(answer, maze), mazes.shortest_path(maze)
    if path and best and len(path) > len(best):
        raise Wrong(
            f"Your path takes {len(path) - 1} moves, but there is one of {len(best) - 1}.",
            partial(pictures.path, maze, path),
        )


def _path_or_none(answer: Any, maze: Maze) -> Sequence[Cell] | None:
    path, way = comparable(answer), mazes.shortest_path(maze)
    if answer is None or isinstance(answer, NothingYielded):
        if way:
            sentence = f"It found no path, but there is one: {short(way)}."
            if len(way) == 1:
                sentence = f"The start is the goal, so the path is that one cell: {way}."
            raise Wrong(sentence, partial(pictures.path, maze, way, missed=True))
        return None
    if not way and path in (False, ()):
        raise Wrong("This maze has no path, and the way to say so is to return None.")
    must_be_path(path, maze)
    return tuple(path)


def must_be_path(path: Any, maze: Maze) -> None:
    """`path` is a plain value."""
    if not (isinstance(path, tuple) and path and all(map(is_cell, path))):
        raise Wrong("A path is a list of (row, column) cells, from the start to the goal.")
    if path[0] != maze.start:
        sentence = f"The path begins at {path[0]}, but the start is {maze.start}."
        if (path[0], path[-1]) == (maze.goal, maze.start):
            sentence = "The path runs backwards, from the goal to the start."
        raise Wrong(sentence, partial(pictures.path, maze, path, guilty=path[:1]))
    seen = {maze.start}
    for number, cell in enumerate(path[1:], start=1):
        if fault := _bad_move(maze, path[number - 1], cell, seen):
            raise Wrong(
                f"The move from {path[number - 1]} to {cell} {fault}.",
                partial(pictures.path, maze, path[:number], guilty=path[number - 1 : number + 1]),
                partial(_push_of, maze, path[: number + 1]),
            )
        seen.add(cell)
    if path[-1] != maze.goal:
        raise Wrong(
            f"The path ends at {path[-1]}, but the goal is {maze.goal}.",
            partial(pictures.path, maze, path, guilty=path[-1:]),
        )


def _bad_move(maze: Maze, here: Cell, there: Cell, seen: set[Cell]) -> str | None:
    if not (0 <= there[0] < maze.shape[0] and 0 <= there[1] < maze.shape[1]):
        return "leaves the maze"
    if not maze.is_open(there):
        return "goes into a wall"
    if there in seen:
        return "comes to a cell that is already on the path"
    if there not in maze.neighbours(here):
        return "is a jump: a move goes one cell up, right, down or left"
    return None


def _push_of(maze: Maze, path: Sequence[Cell], history: History) -> Step | None:
    """The push that made the last move of this path, if the history shows one."""
    for index in history.where("push")[:5000]:
        step, item = history[index], comparable(history.items[index])
        if item == path or (item == path[-1] and comparable(step.stack) == path):
            return step
        # On a frontier, the push of an open cell proves nothing.
        if not maze.is_open(path[-1]) and isinstance(item, tuple) and path[-1] in (item, *item[:1]):
            return step
    return None
