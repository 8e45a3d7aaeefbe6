"""Maze searches, in pictures and sentences."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from lessons.history import Step
from lessons.maze import Maze
from lessons.puzzle import Cell
from lessons.show import draw
from lessons.show.maze_roles import role
from lessons.show.positions import path_fault, wrong_move
from lessons.show.view import View, are_cells
from lessons.support.words import counted

ROOMY = 45  # in a larger maze a cell is too small for a mark, and is filled instead
PALE_WALL = "#aab2bd"  # there, dark walls would drown the search


def draw_maze(ax: Axes, maze: Maze) -> None:
    """The walls, the start and the goal."""
    _draw_walls(ax, maze)
    _draw_ends(ax, maze)


def draw_path(ax: Axes, maze: Maze, path: Sequence[Cell]) -> None:
    """A path over `draw_maze`: green if it is a solution, else as far as its first wrong move."""
    right, reason = wrong_move(maze, path)
    scale = _scale(maze)
    colour = draw.STACK if path_fault(maze, path) else draw.GOOD
    draw.line(ax, path[:right], colour, max(0.28, 0.1 * scale))
    if reason:  # a move that leaves the maze is drawn as far as the edge
        move = np.clip(path[max(right - 1, 0) : right + 1], -0.5, np.subtract(maze.shape, 0.5))
        draw.line(ax, move, draw.WRONG, 0.14 * scale)
        draw.crosses(ax, move[-1], size=0.45 * scale)
    _draw_ends(ax, maze)


def _draw_walls(ax: Axes, maze: Maze) -> None:
    draw.grid(ax, *maze.shape)
    walls = np.frombuffer(b"".join(maze.walls), np.uint8).reshape(maze.shape)
    draw.fill(ax, walls, ["white", draw.WALL if max(maze.shape) <= ROOMY else PALE_WALL])


def _draw_ends(ax: Axes, maze: Maze) -> None:
    scale = _scale(maze)
    for cell, letter, colour in (maze.start, "S", draw.INK), (maze.goal, "G", draw.GOOD):
        draw.marks(ax, cell, "o", "white", 0.5 * scale, colour, 0.05 * scale)
        draw.label(ax, cell, letter, colour, 0.38 * scale, bold=True)


def _scale(maze: Maze) -> float:
    """How many cells wide the start, the goal and the walker must be drawn, to be seen."""
    return max(1, max(maze.shape) / 12)


def _array(cells: Iterable[Any]) -> NDArray[np.int64]:
    return np.fromiter(chain.from_iterable(cells), np.int64).reshape(-1, 2)


class MazeView(View):
    puzzle: Maze

    def recognises(self) -> bool:
        return are_cells(
            [*self.items("push", "pop", "visit", "unvisit"), *self.history.start.visited]
        )

    @cached_property
    def role(self) -> str:
        return role(self.history, self.puzzle)

    @property
    def stack_is_path(self) -> bool:  # type: ignore[override]
        return self.role == "path"

    @property
    def key(self) -> Sequence[tuple[str, str, str]]:  # type: ignore[override]
        held = "in the queue" if self.history.container == "queue" else "on the stack"
        symbol = "━" if self.role == "path" else "◆"
        return (
            ("●", draw.CURRENT, "walker"),
            (symbol, draw.STACK, held),
            ("■", draw.MARKED, "marked"),
        )

    def background(self, ax: Axes) -> None:
        _draw_walls(ax, self.puzzle)

    def draw(self, ax: Axes, step: Step) -> None:
        maze, scale = self.puzzle, _scale(self.puzzle)
        held, shades = _array(step.stack), self._marked(step)
        found = step.item if step.kind in ("solution", "end") else None
        route = _array(found if isinstance(found, Sequence) and are_cells(found) else ())
        roomy = max(maze.shape) <= ROOMY
        if not roomy:
            shades.flat[self._places(held)] = 2
            shades.flat[self._places(route)] = 3
        draw.fill(ax, shades[:-1], [draw.CLEAR, draw.MARKED, draw.STACK, draw.GOOD])
        if roomy:
            if self.role == "path":
                draw.line(ax, held, size=0.24)
            draw.line(ax, route, draw.GOOD, 0.28)
            if self.role != "path":
                draw.marks(ax, held, "D", draw.STACK, 0.48, "white", 0.04)
                ends = {maze.start, maze.goal}.intersection(map(tuple, held.tolist()))
                draw.marks(ax, list(ends), "D", draw.STACK, 0.72 * scale)  # to show behind S or G
        walker = self._walker(step.index)
        if step.kind == "pop" and self.role != "frontier":
            left = self._walker(step.index - 1)
            draw.crosses(ax, left or (), size=0.45 * scale)
            if left and self.role == "forks":
                draw.arrow(ax, left, step.item, size=scale)
        draw.marks(ax, walker or (), "o", draw.CURRENT, 0.72 * scale, draw.INK, 0.04 * scale)
        if walker and len(held) and self.role != "path" and (held == walker).all(axis=1).any():
            draw.marks(ax, walker, "D", draw.STACK, 0.3 * scale)
        _draw_ends(ax, maze)

    def tag(self, item: Any) -> str:
        return f"{item[0]},{item[1]}" if max(item) < 10 else ""

    def say(self, step: Step) -> str:
        if step.kind in ("push", "pop", "visit", "unvisit"):
            return self._say_move(step, (int(step.item[0]), int(step.item[1]))) or super().say(step)
        if step.kind == "start" or self.history.stopped and step.kind == "end":  # noqa: RUF021
            return super().say(step)
        found = step.item
        if isinstance(found, Sequence) and found and are_cells(found):
            path = f"a path of {counted(len(found) - 1, 'move')}"
            if step.kind == "solution":
                return f"Solution {self.history.count('solution', step.index):,}: {path}."
            if step.kind == "end" and not self.history.yields:
                return f"Done: {self.history.name} returns {path}."
        if step.kind == "end" and not self.history.yields:
            if self._walker(step.index) == self.puzzle.goal:
                return f"The walker is at the goal. {super().say(step)}"
            if self.history.container and not step.stack and not found:
                return f"Nothing is left to pop. {super().say(step)}"
        return super().say(step)

    def counts(self, step: Step) -> list[str]:
        marked = counted(int(np.count_nonzero(self._marked(step)[:-1])), "cell")
        return [f"{marked} marked"] * bool(self.history.count("visit")) + super().counts(step)

    def choices(self, step: Step) -> list[Any]:
        walker = self._walker(step.index) or self.puzzle.start
        return [walker, *self.puzzle.neighbours(walker)]

    def why_not(self, step: Step, kind: str, item: Any, answer: Step) -> str:
        walker = self._walker(step.index) or self.puzzle.start
        ways = self._ways(step, walker)
        if self.role == "forks":
            if kind == "push" and item != walker:
                return (
                    f"This stack holds forks that the walker has stood on, and it is at {walker}."
                )
            return f"{walker} has {counted(len(ways), 'way')} on."
        if kind == "pop":
            if step.stack and ways and self.role:
                return f"{walker} still has an unmarked neighbour to push."
        elif item in step.visited:
            return f"{item} is marked: the search has been there."
        elif answer.kind == "push" and item in ways and answer.item in ways[: ways.index(item)]:
            return f"{item} is open, but the order is up, right, down, left."
        return super().why_not(step, kind, item, answer)

    def _say_move(self, step: Step, cell: Cell) -> str:
        ways = self._ways(step, cell)
        match self.role, step.kind:
            case "forks", "visit":
                if step.index == 0:
                    return f"Start at {cell} and mark it."
                if self.history.kinds[step.index - 1] == "pop":
                    return f"Back at {cell}, with {counted(len(ways), 'way')} left."
                return f"Step to {cell} and mark it."
            case "forks", "push":
                return f"{cell} is a fork, with {len(ways)} ways on: push it."
            case "forks", "pop":
                stuck = not self._ways(step, self._walker(step.index - 1) or cell)
                return f"{'Dead end: back' if stuck else 'Back'} to the fork at {cell}."
            case "path", "push":
                return f"{'Step to' if len(step.stack) > 1 else 'Start at'} {cell}: push it."
            case "path", "pop":
                stuck = not ways and cell != self.puzzle.goal
                back = f" and step back to {tuple(step.stack[-1])}" if step.stack else ""
                return f"{'Dead end: pop' if stuck else 'Pop'} {cell}{back}."
            case "frontier", "push":
                return f"Push {cell}: it waits in the frontier."
            case "frontier", "pop":
                age = "oldest" if self.history.container == "queue" else "newest"
                return f"Pop {cell}, the {age} cell in the frontier."
        return ""

    def _walker(self, index: int) -> Cell | None:
        """Where the search is, after the step at `index`."""
        history = self.history
        moves = {"path": ("push", "pop"), "frontier": ("pop",), "forks": ("visit", "pop")}
        kinds = moves.get(self.role, ("visit",) if history.count("visit") else ("push", "pop"))
        counts = {kind: history.count(kind, index) for kind in kinds}
        last = max((history.where(kind)[n - 1] for kind, n in counts.items() if n), default=None)
        if last is None:
            return None
        step = history[last]
        cells = step.stack[-1:] if self.role == "path" and step.kind == "pop" else [step.item]
        return (int(cells[0][0]), int(cells[0][1])) if cells else None

    def _ways(self, step: Step, cell: Cell) -> list[Cell]:
        marked = self._marked(step)
        return [way for way in self.puzzle.neighbours(cell) if not marked[way]]

    def _places(self, cells: NDArray[np.int64]) -> NDArray[np.int64]:
        """Flat indices into the grid. A cell outside it lands in a spare row below."""
        (rows, cols), (row, col) = self.puzzle.shape, cells.T
        inside = (row >= 0) & (row < rows) & (col >= 0) & (col < cols)
        return np.where(inside, row * cols + col, rows * cols)

    @cached_property
    def _marking(self) -> tuple[list[int], NDArray[np.int64], NDArray[np.uint8]]:
        """When each mark was set or cleared, where, and which of the two."""
        history, first = self.history, self.history.start.visited
        when = history.where("visit", "unvisit")
        cells = _array([*first, *(history.items[i] for i in when)])
        states = [True] * len(first) + [history.kinds[i] == "visit" for i in when]
        return [-1] * len(first) + list(when), self._places(cells), np.array(states, np.uint8)

    def _marked(self, step: Step) -> NDArray[np.uint8]:
        """`step.visited` as a grid, without the cost of building a set of thousands of cells."""
        when, places, states = self._marking
        done, (rows, cols) = bisect_right(when, step.index), self.puzzle.shape
        marked = np.zeros((rows + 1) * cols, np.uint8)
        marked[places[:done]] = states[:done]  # where a place repeats, the last one counts
        return marked.reshape(-1, cols)
