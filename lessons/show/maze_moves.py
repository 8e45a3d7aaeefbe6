"""Where a maze search is at each step, and what it uses its stack for, whoever wrote it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import accumulate, pairwise
from typing import Any

from lessons.history import History, Step
from lessons.maze import Maze
from lessons.puzzle import Cell, distance
from lessons.show.positions import DIRECTIONS, are_cells, is_cell, is_number, parts, path_in

SAMPLE = 4000  # steps: enough to tell a program's style

Reader = Callable[[Any], Any]  # from an item to its cell
Moves = list[tuple[str, Cell]]


class MazeMoves:
    """An item is a cell, a direction, or holds a cell: with a direction, a path, a distance...

    `role` is "forks", "path" or "frontier", or "" if the steps fit none of them.
    """

    def __init__(self, history: History, maze: Maze, role: str | None = None) -> None:
        self.history, self.maze = history, maze
        first = [*history.start.stack, *(history.items[i] for i in history.where("push")[:2])]
        marks = [*history.start.visited, *(history.items[i] for i in history.where("visit"))]
        self.has_marks = bool(marks) and are_cells(marks)
        self._steers = bool(first) and all(map(_direction, first))
        self._read: Reader = _as_cell
        self.turned = False  # are its cells (x, y)?
        self.role, self._trespasses = "", False
        if self._steers:
            self.role = "path"
        elif first:
            self._choose_reader(first[0])
        elif self.has_marks and _holds_forks(self._sample(self._read, False), maze):
            self.role = "forks"
        self.role = self.role if role is None else role
        self._cells = self._cells_of_moves()
        self.readable = self._cells is not None and (self.has_marks or bool(first) or not marks)
        # `path + [cell]`, or a direction, leaves the start itself off the stack.
        begins = self._read(first[0]) if self.readable and first and not self._steers else None
        implied = self._steers or (begins is not None and beside(begins, maze.start))
        self.root = [maze.start] if implied and self.role == "path" and role is None else []

    def cell(self, step: Step) -> Cell:
        """Of a push, a pop, a mark or a rejected cell."""
        if step.kind in ("push", "pop") and self._cells:
            row, col = self._cells[step.index]
        else:
            row, col = self.marked_cell(step.item)
        return int(row), int(col)

    def marked_cell(self, item: Any) -> Any:
        return item[::-1] if self._marks_turned else item

    def cell_of(self, item: Any, step: Step) -> Cell:
        """Where pushing `item` after `step` would lead."""
        cell = _onward(self.held(step)[-1], item) if self._steers else self._read(item)
        return int(cell[0]), int(cell[1])

    def held(self, step: Step) -> list[Cell]:
        """The cells of the stack or the queue, bottom or front first."""
        if self._steers:
            return list(accumulate(step.stack, _onward, initial=self.maze.start))
        plain = self._cells is self.history.items and not self.history.start.stack
        return [*self.root, *(step.stack if plain else map(self._read, step.stack))]

    def route(self, item: Any) -> list[Cell] | None:
        """The path that an item carries to its cell, if it carries one."""
        for part in () if self._steers or is_cell(item) else (item, *parts(item)[:4]):
            path = path_in(part, self.maze.start)
            if path and self.turned and not isinstance(part, str):
                path = [(y, x) for x, y in path]
            if path and path[0] == self.maze.start:
                path += [cell] if (cell := self._read(item)) != path[-1] else []
                if all(map(beside, path, path[1:])):
                    return path
        return None

    def walker(self, index: int) -> Cell | None:
        """Where the search is, after the step at `index`."""
        history = self.history
        moves = {"path": ("push", "pop"), "frontier": ("pop",), "forks": ("visit", "pop")}
        kinds = moves.get(self.role, ("visit",) if self.has_marks else ("push", "pop"))
        counts = {kind: history.count(kind, index) for kind in kinds}
        last = max((history.where(kind)[n - 1] for kind, n in counts.items() if n), default=-1)
        step = history[last] if last >= 0 else history.start
        if self.role == "path" and step.kind != "push" and not self.resumes(last):
            return next(((int(row), int(col)) for row, col in self.held(step)[-1:]), None)
        return self.cell(step) if last >= 0 else None

    def resumes(self, index: int) -> bool:
        """Is this a pop whose cell goes straight back, or the push that puts it back?

        Some textbooks pop (row, column, direction) to read it, and push it with the next direction.
        """
        history, kinds = self.history, self.history.kinds
        if self.role != "path" or history.nested or index < 0 or not self._cells:
            return False
        others = range(index + 1, len(kinds)) if kinds[index] == "pop" else range(index - 1, -1, -1)
        other = next((i for i in others if kinds[i] in ("push", "pop")), index)
        return kinds[other] != kinds[index] and bool(
            self._cells[other] == self._cells[index] and kinds[min(index, other)] == "pop"
        )

    def arrivals(self, targets: set[Cell]) -> list[int]:
        """The steps that come to one of these cells; on a path, by right moves only."""
        history, maze, cells = self.history, self.maze, self._cells or []
        if self.role != "path":
            if self._trespasses:
                return []
            kind = "pop" if self.role == "frontier" else "visit" if self.has_marks else "push"
            if kind == "visit":
                cells = history.items
                targets = set(map(self.marked_cell, targets))
            found = [index for index in history.where(kind) if cells[index] in targets]
            return (
                found
                if kind == "pop" and found and self.route(history.items[found[0]])
                else found[:1]
            )
        found, wrong = [], 0  # how many cells at the end of the path come after a wrong move
        path = dict.fromkeys(self.held(history.start))
        is_open = cache(maze.is_open)
        for index, kind in enumerate(history.kinds if not targets.isdisjoint(cells) else ()):
            cell = cells[index]
            if kind == "pop":
                if wrong:
                    wrong -= 1
                elif path:
                    path.popitem()
            if kind != "push":
                continue
            onward = beside(cell, next(reversed(path))) if path else cell == maze.start
            if wrong or not onward or cell in path or not is_open(cell):
                wrong += 1
                continue
            path[cell] = None
            if cell in targets and not self.resumes(index):
                found.append(index)
        return found

    def _cells_of_moves(self) -> list[Any] | None:
        """For each step, the cell of its push or pop. None if some item has no cell."""
        history = self.history
        steps = zip(history.kinds, history.items, strict=True)
        try:
            if self._steers:
                cells = list(self._steered(steps))
            elif self._read is _as_cell and set(map(type, history.items)) == {tuple}:
                cells = history.items
            else:
                read = self._read
                cells = [read(item) if kind in ("push", "pop") else None for kind, item in steps]
            every = {*cells, *self._held_at_first()} - {None}
        except (LookupError, TypeError, ValueError):
            return None
        return cells if are_cells(every) else None

    def _held_at_first(self) -> list[Cell]:
        return [] if self._steers else list(map(self._read, self.history.start.stack))

    def _steered(self, steps: Iterator[tuple[str, Any]]) -> Iterator[Cell | None]:
        path = list(accumulate(self.history.start.stack, _onward, initial=self.maze.start))
        for kind, item in steps:
            if kind == "push":
                path.append(_onward(path[-1], item))
            yield path.pop() if kind == "pop" else path[-1] if kind == "push" else None

    def _choose_reader(self, item: Any) -> None:
        """The first part of an item that moves as a search does, and not through the walls."""
        best = None
        for place in [()] if is_cell(item) else _places(item):
            for turned in False, True:
                read = partial(_cell_at, place, turned) if place or turned else _as_cell
                try:
                    moves = self._sample(read, turned)
                except (LookupError, TypeError, ValueError):
                    break
                cells = [cell for _, cell in moves]
                if not are_cells(cells):
                    break
                role = _role(self.history, moves, self.maze)
                if not (
                    role or is_cell(item) or (cells[0] == self.maze.start and len({*cells}) > 1)
                ):
                    continue
                astray = distance(cells[0], self.maze.start) > 1
                score = not role, astray, _walks_on_walls(moves, role, self.maze)
                if best is None or score < best:
                    best, self._read, self.turned, self.role = score, read, turned, role
                    self._trespasses = score[-1]

    def _sample(self, read: Reader, turned: bool) -> Moves:
        history = self.history
        moves = [("push", read(item)) for item in history.start.stack]
        marks = [
            ("visit", cell) for cell in history.start.visited if len(history.start.visited) == 1
        ]
        for kind, item in zip(history.kinds[:SAMPLE], history.items, strict=False):
            if kind in ("push", "pop"):
                moves.append((kind, read(item)))
            elif kind == "visit" and self.has_marks and not turned:
                moves.append((kind, item))
        return marks + moves if self.has_marks and not turned else moves

    @cached_property
    def _marks_turned(self) -> bool:
        """Cells that are (x, y) stay so in a set, and a grid has them as (row, column)."""
        return self.turned and self.history.start.grid is None


def beside(one: Cell, other: Cell) -> bool:
    return distance(one, other) == 1


def _direction(item: Any) -> Cell | None:
    return DIRECTIONS.get(item.lower()) if isinstance(item, str) else None


def _onward(cell: Cell, item: Any) -> Cell:
    down, across = DIRECTIONS[str(item).lower()]
    return cell[0] + down, cell[1] + across


def _as_cell(item: Any) -> Any:
    row, col = item
    return item if type(item) is tuple else (row, col)


def _places(item: Any, depth: int = 3) -> Iterator[tuple[int, ...]]:
    """The ways into `item` that end at two numbers side by side."""
    fields = parts(item)
    for at in range(min(len(fields) - 1, 4)):
        if is_number(fields[at]) and is_number(fields[at + 1]):
            yield (at,)
    for at in (-1, *range(min(len(fields), 4))) if fields and depth else ():
        yield from ((at, *rest) for rest in _places(fields[at], depth - 1))


def _cell_at(place: Sequence[int], turned: bool, item: Any) -> Any:
    *way, first = place or (0,)
    for at in way:
        item = parts(item)[at]
    row, col = parts(item)[first : first + 2]
    return (col, row) if turned else (row, col)


def _role(history: History, moves: Moves, maze: Maze) -> str:
    if history.container == "queue":
        return "frontier" if _holds_frontier(moves, maze) or _plain(history) else ""
    if history.nested:  # its marks, and even its moves, may be anything
        unmarked = [move for move in moves if move[0] != "visit"]
        return "path" if _holds_path(unmarked, maze) or _plain(history) else ""
    tests = {"forks": _holds_forks, "path": _holds_path, "frontier": _holds_frontier}
    return next((name for name, fits in tests.items() if fits(moves, maze)), "")


def _plain(history: History) -> bool:
    return all(is_cell(history.items[index]) for index in history.where("push")[:1])


def _walks_on_walls(moves: Moves, role: str, maze: Maze) -> bool:
    """Trying a wall is common. Going on from one suggests that we misread the cells."""
    if role == "forks":
        return not all(maze.is_open(cell) for _, cell in moves)
    moves = [move for move in moves if move[0] != "visit"]
    source = "pop" if role == "frontier" else "push"
    return any(
        (kind, after) == (source, "push") and not maze.is_open(cell)
        for (kind, cell), (after, _) in pairwise(moves)
    )


def _holds_forks(moves: Moves, maze: Maze) -> bool:
    """Only the walker's cell is pushed, when it has a choice; a pop puts the walker there."""
    marked, walker, jumped = set[Cell](), maze.start, True
    for kind, cell in moves:
        if kind == "push":
            ways = set(maze.neighbours(cell)) - marked
            if cell != walker or cell not in marked or cell == maze.goal or len(ways) < 2:
                return False
        elif kind == "visit" and not (
            (jumped and cell == walker) or (marked and beside(cell, walker))
        ):
            return False
        marked.add(cell)
        walker, jumped = cell, kind == "pop"
    return bool(marked)


def _holds_path(moves: Moves, maze: Maze) -> bool:
    """Each push, and each mark, is at most one step on from the top."""
    first = next((cell for kind, cell in moves if kind == "push"), maze.start)
    path = [maze.start] if beside(first, maze.start) else []
    popped = None
    for kind, cell in moves:
        if kind == "pop":
            popped = path.pop()
            continue
        onward = beside(cell, path[-1]) if path else cell == first
        if kind == "visit":
            near = [maze.start, *path[-1:], *([popped] if popped else [])]
            onward = onward or any(distance(cell, other) <= 1 for other in near)
        if not onward:
            return False
        if kind == "push":
            path.append(cell)
    return True


def _holds_frontier(moves: Moves, maze: Maze) -> bool:
    """Each push is next to the cell that was last popped."""
    taken = None
    for kind, cell in moves:
        if kind == "pop":
            taken = cell
        elif kind == "push" and not (
            beside(cell, taken) if taken else distance(cell, maze.start) <= 1
        ):
            return False
    return True
