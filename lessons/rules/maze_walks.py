"""Where a maze search is at each step, whatever the program keeps on its stack."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from lessons.history import Step
from lessons.mazes import shortest_path
from lessons.puzzle import Cell
from lessons.rules.base import Answer
from lessons.rules.matching import places_of_pushes
from lessons.rules.mazes import Marks, MazeRules, beside, onward
from lessons.rules.walk import PuzzleWalk
from lessons.running.log import Place
from lessons.support.values import is_cell, is_number, parts

Role = Literal["path", "frontier", "forks", ""]  # of the stack; "" if the steps fit none


@dataclass(frozen=True, eq=False, kw_only=True)
class MazeWalk(PuzzleWalk):
    """An item is a cell, or holds one: with a direction, a path, a distance..."""

    rules: MazeRules
    role: Role
    cells: Sequence[Any]  # for each step that is a push or a pop, its cell
    cell_in: Callable[[Any], Any] | None = None  # of an item that is more than a cell
    root: tuple[Cell, ...] = ()  # `path + [cell]` may leave the start itself off the stack
    turned: bool = False  # are the program's cells (x, y)?
    has_marks: bool = False
    trespasses: bool = False  # does it go on from inside a wall?

    @property
    def is_path(self) -> bool:
        return self.role == "path"

    @property
    def notes(self) -> Sequence[str]:  # type: ignore[override]
        turned = "This code writes a cell as (x, y), and the sentences as (row, column)."
        inverted = 'The search keeps to the walls. If 1 is its open cell, give Maze `wall="0"`.'
        entered = set(map(self.cell, self.history.first(50, "push")))
        obstacles = list(map(self.rules.obstacle, entered))
        is_inverted = self.trespasses and obstacles.count("is a wall") > obstacles.count("")
        return [turned] * self.turned + [inverted] * is_inverted

    def cell(self, step: Step) -> Cell:
        """Of a push, a pop, a mark or a rejected cell."""
        is_move = step.kind in ("push", "pop")
        row, col = self.cells[step.index] if is_move else self._marked_cell(step.item)
        return int(row), int(col)

    def cell_of(self, item: Any, step: Step) -> Cell:
        """Where pushing `item` after `step` would lead."""
        row, col = self.cell_in(item) if self.cell_in else item
        return int(row), int(col)

    def held(self, step: Step) -> list[Cell]:
        """The cells of the stack or the queue, bottom or front first."""
        return [*self.root, *(map(self.cell_in, step.stack) if self.cell_in else step.stack)]

    def route(self, item: Any) -> list[Cell]:
        """The path that an item carries to its cell, if it carries one."""
        for part in () if is_cell(item) or not self.cell_in else (item, *parts(item)[:4]):
            path = self.rules.spelt(part)
            if self.turned and not isinstance(part, str):
                path = [(y, x) for x, y in path]
            if path and path[0] == self.rules.maze.start and self.cell_in:
                if (cell := self.cell_in(item)) != path[-1]:
                    path.append(cell)
                if all(map(beside, path, path[1:])):
                    return path
        return []

    def walker(self, index: int) -> Cell | None:
        """Where the search is, after the step at `index`."""
        moves = {"path": ("push", "pop"), "frontier": ("pop",), "forks": ("visit", "pop")}
        kinds = moves.get(self.role, ("visit",) if self.has_marks else ("push", "pop"))
        step = self.history.latest(index, *kinds)
        if self.is_path and step.kind != "push" and not self.resumes(step.index):
            return next(((int(row), int(col)) for row, col in self.held(step)[-1:]), None)
        return None if step.kind == "start" else self.cell(step)

    def exits(self, step: Step, cell: Cell) -> list[Cell]:
        """The neighbours of `cell` that are neither marked nor on the path."""
        marked, path = self.marked(step), self.held(step) if self.is_path else ()
        ways = self.rules.maze.neighbours(cell)
        return [way for way in ways if not marked[way] and way not in path]

    def resumes(self, index: int) -> bool:
        """Is this a pop whose cell goes straight back, or the push that puts it back?

        Some textbooks pop (row, column, direction) to read it, and push it with the next direction.
        """
        kinds = self.history.kinds
        if not self.is_path or self.history.nested or index < 0:
            return False
        others = range(index + 1, len(kinds)) if kinds[index] == "pop" else range(index - 1, -1, -1)
        other = next((i for i in others if kinds[i] in ("push", "pop")), index)
        pop, push = sorted([index, other])
        return (kinds[pop], kinds[push]) == ("pop", "push") and self.cells[pop] == self.cells[push]

    @cached_property
    def branching(self) -> Sequence[int]:
        return [i for i in self.history.where("push", "pop") if not self.resumes(i)]

    # Marks

    def marked(self, step: Step) -> NDArray[np.uint8]:
        """`step.visited` as a grid, without the cost of building a set of thousands of cells."""
        when, places, states = self._marking
        done, (rows, cols) = bisect_right(when, step.index), self.rules.maze.shape
        marked = np.zeros((rows + 1) * cols, np.uint8)
        marked[places[:done]] = states[:done]  # where a place repeats, the last one counts
        return marked.reshape(-1, cols)

    def places(self, cells: NDArray[np.int64]) -> NDArray[np.int64]:
        """Flat indices into that grid. A cell outside the maze lands in a spare row below."""
        (rows, cols), (row, col) = self.rules.maze.shape, cells.T
        inside = (row >= 0) & (row < rows) & (col >= 0) & (col < cols)
        return np.where(inside, row * cols + col, rows * cols)

    @cached_property
    def _marking(self) -> tuple[list[int], NDArray[np.int64], NDArray[np.uint8]]:
        """When each mark was set or cleared, where, and which of the two."""
        history = self.history
        first = history.start.visited if self.has_marks else ()
        when = history.where("visit", "unvisit") if self.has_marks else ()
        cells = as_array(map(self._marked_cell, [*first, *(history.items[i] for i in when)]))
        states = [True] * len(first) + [history.kinds[i] == "visit" for i in when]
        return [-1] * len(first) + list(when), self.places(cells), np.array(states, np.uint8)

    def _marked_cell(self, item: Any) -> Any:
        return item[::-1] if self.turned else item

    # Solutions

    @property
    def fits(self) -> bool:
        """A search that starts again elsewhere, as on each island, solves no maze."""
        pushes = np.array(self.history.where("push"))[places_of_pushes(self.history) == 0]
        start = self.rules.maze.start
        moves = ((self.walker(i - 1) or start, self.cells[i]) for i in pushes[1:].tolist())
        is_one_search = all(old == new or beside(old, new) for old, new in moves)
        return super().fits and is_one_search and self._has_our_goal

    @property
    def _has_our_goal(self) -> bool:
        """It may only pass the corner that we take for the goal. Does some line run only there?"""
        history, maze, result = self.history, self.rules.maze, self.history.result
        if history.answers:
            return {*map(self.walker, history.answers)} <= {maze.goal, *maze.neighbours(maze.goal)}
        there, elsewhere, arrivals = set[Place](), set[Place](), set(self.arrivals)
        for step in *history[: history.watched], history.end:
            moves = step.index, history.latest(step.index - 1, "push", "pop").index
            (elsewhere if arrivals.isdisjoint(moves) else there).update(step.ran)
        return bool(there - elsewhere or self.answers(result)) or self.confirms(result)

    def solution_at(self, step: Step) -> Answer:
        if self.is_path:
            return list(dict.fromkeys([*self.held(step), self.rules.maze.goal]))
        return self.route(step.item) if step.kind == "pop" else []

    def bears_out(self, step: Step) -> bool:
        """A search may stop as soon as it sees the goal next door, and return a distance."""
        maze = self.rules.maze
        if is_number(step.item) and step.item < (maze.goal != maze.start):
            return False
        near = {maze.goal, *maze.neighbours(maze.goal)}
        return super().bears_out(step) or (step.kind == "end" and bool(self._comes_to(near)))

    def confirms(self, value: Any) -> bool:
        """A distance may count the moves or the cells."""
        cells = len(shortest_path(self.rules.maze) or ()) if is_number(value) else 0
        return value is True or (cells > 0 and value in (cells - 1, cells))

    def _answers(self, value: Any) -> list[Answer]:
        def as_meant(path: Answer) -> Answer:
            as_written = isinstance(path, Marks) or not self.rules.flaw(path)
            return path if as_written else [(y, x) for x, y in path]

        paths = self.rules.answers(value)
        return list(map(as_meant, paths)) if self.turned and not isinstance(value, str) else paths

    def _arrivals(self, short: bool) -> Sequence[int]:
        maze = self.rules.maze
        if not self.role or (short and not self.is_path):
            return ()
        return self._comes_to(set(maze.neighbours(maze.goal)) if short else {maze.goal})

    def _comes_to(self, targets: set[Cell]) -> list[int]:
        history, cells = self.history, self.cells
        if self.is_path:
            return [] if targets.isdisjoint(cells) else self._by_right_moves(targets)
        if self.trespasses:
            return []
        kind = "pop" if self.role == "frontier" else "visit" if self.has_marks else "push"
        if kind == "visit":
            cells, targets = history.items, set(map(self._marked_cell, targets))
        found = [index for index in history.where(kind) if cells[index] in targets]
        each_by_its_own_path = kind == "pop" and found and self.route(history.items[found[0]])
        return found if each_by_its_own_path else found[:1]

    def _by_right_moves(self, targets: set[Cell]) -> list[int]:
        found, wrong = [], 0  # how many cells at the end of the path come after a wrong move
        path = dict.fromkeys(self.held(self.history.start))
        for index, (kind, cell) in enumerate(zip(self.history.kinds, self.cells, strict=True)):
            if kind == "pop" and wrong:
                wrong -= 1
            elif kind == "pop" and path:
                path.popitem()
            elif kind == "push" and (wrong or self.rules.objection(path, cell)):
                wrong += 1
            elif kind == "push":
                path[cell] = None
                if cell in targets and not self.resumes(index):
                    found.append(index)
        return found


class Directions(MazeWalk):
    """An item is a direction, such as "D"."""

    def cell_of(self, item: Any, step: Step) -> Cell:
        return onward(self.held(step)[-1], item)

    def held(self, step: Step) -> list[Cell]:
        return list(accumulate(step.stack, onward, initial=self.rules.maze.start))


def as_array(cells: Iterable[Any]) -> NDArray[np.int64]:
    return np.fromiter(chain.from_iterable(cells), np.int64).reshape(-1, 2)
