"""What is a maze search using its stack for? The history tells, whoever wrote the search."""

from collections.abc import Iterator

from lessons.history import History
from lessons.maze import Maze
from lessons.puzzle import Cell, distance


def role(history: History, maze: Maze) -> str:
    """One of "forks", "path" and "frontier", or "" if the steps fit none of them."""
    tests = {"forks": _holds_forks, "path": _holds_path, "frontier": _holds_frontier}
    if history.container == "queue":
        return "frontier"
    return next((name for name, fits in tests.items() if fits(history, maze)), "")


def beside(one: Cell, other: Cell) -> bool:
    return distance(one, other) == 1


def _moves(history: History) -> Iterator[tuple[str, Cell]]:
    for kind, item in zip(history.kinds, history.items, strict=True):
        if kind in ("push", "pop", "visit"):
            yield kind, (item[0], item[1])


def _holds_forks(history: History, maze: Maze) -> bool:
    """Only the walker's cell is pushed, when it has a choice; a pop puts the walker there."""
    marked = set[Cell]()
    walker, jumped = maze.start, True
    for kind, cell in _moves(history):
        if kind == "push":
            ways = set(maze.neighbours(cell)) - marked
            if cell != walker or cell not in marked or cell == maze.goal or len(ways) < 2:
                return False
        elif kind == "visit" and not (cell == walker if jumped else beside(cell, walker)):
            return False
        marked.add(cell)
        walker, jumped = cell, kind == "pop"
    return bool(marked)


def _holds_path(history: History, maze: Maze) -> bool:
    """Each push, and each mark, is at most one step on from the top."""
    path = list(history.start.stack)
    for kind, cell in _moves(history):
        if kind == "pop":
            path.pop()
            continue
        onward = beside(cell, path[-1]) if path else cell == maze.start
        if not (onward or (kind == "visit" and path[-1:] == [cell])):
            return False
        if kind == "push":
            path.append(cell)
    return True


def _holds_frontier(history: History, maze: Maze) -> bool:
    """Each push is next to the cell that was last popped."""
    taken = None
    for kind, cell in _moves(history):
        if kind == "pop":
            taken = cell
        elif kind == "push" and not (beside(cell, taken) if taken else cell == maze.start):
            return False
    return True
