"""Hold a history against the rules of its puzzle, and find the first step that is provably wrong.

It reads only pushes and pops, so it serves a Stack, a plain list and a recursion alike.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, islice, starmap
from typing import Any

from lessons.board import Board, attacks
from lessons.checking.exercise import Misstep
from lessons.checking.judges import says_none
from lessons.history import Call, History, Step
from lessons.maze import Maze
from lessons.puzzle import Cell
from lessons.queens import all_solutions
from lessons.show.positions import (
    is_cell,
    is_number,
    objection,
    obstacle,
    parts,
    path_in,
    queens_in,
    solved,
    wrong_move,
)

SEARCHED_STEPS = 5_000
Queens = tuple[Cell, ...]


def _moves(history: History) -> Iterator[Step]:
    return (history[index] for index in history.where("push", "pop")[:SEARCHED_STEPS])


def _is_whole(history: History) -> bool:
    """Is every move among those that are searched? If not, nothing is provably untried."""
    return not history.cut_short and len(history.where("push", "pop")) <= SEARCHED_STEPS


def earliest(missteps: Iterable[Misstep | None]) -> Misstep | None:
    return min(filter(None, missteps), key=lambda misstep: misstep.step.index, default=None)


# Queens


def boards_in(answer: Any, size: int) -> list[Queens]:
    """The boards that an answer holds, whether it is one board or a list of them."""
    boards = [queens_in(answer, size)] if len(parts(answer)) >= size else []
    if not any(boards) or size == 2:  # two pairs may be two squares, or two solutions
        boards += [queens_in(part, size) for part in parts(answer)[:1000]]
    return [tuple(sorted(board)) for board in boards if board]


class QueensSearch:
    """A history as the boards that it enters and leaves."""

    def __init__(self, board: Board, history: History) -> None:
        self.board, self.history = board, history
        moves = [(step, self._queens(step)) for step in _moves(history)]
        self.moves = [(step, queens) for step, queens in moves if queens is not None]
        if len(self.moves) < len(moves):
            self.moves = []  # a stack of something else proves nothing
        self.pushes = [
            (step, queens) for step, queens in self.moves if step.kind == "push" and queens
        ]
        self.pops = [(step, queens) for step, queens in self.moves if step.kind == "pop"]
        self.tried = {queens for _, queens in self.moves}
        self.handed_over = set(boards_in(history.result, board.size))
        self.by_column = self._fills(1) and not self._fills(0)

    def _queens(self, step: Step) -> Queens | None:
        """With the item that is pushed or popped: the stack is the path, or the item is a board."""
        path = (*step.stack, step.item) if step.kind == "pop" else step.stack
        first = self.history.items[self.history.where("push", "pop")[0]]
        if is_number(first) or is_cell(first):
            found = queens_in(path, 0) if len(path) <= 100 else None
        else:
            boards = (queens_in(part, self.board.size) for part in (step.item, *parts(step.item)))
            found = next((each for each in boards if each is not None), None)
        return None if found is None else tuple(found)

    def _fills(self, axis: int) -> bool:
        """Is the first queen on row (or column) 0, the second on 1, and so on?"""
        lines = (sorted(queen[axis] for queen in queens) for queens in self.tried)
        return all(line == list(range(len(line))) for line in lines)

    def attacks(self) -> Iterator[Misstep]:
        """Pushes of an attacked queen. To push her, test her and take her off again is no fault."""
        kept = {
            *(frozenset(queens[:-1]) for queens in self.tried),
            *map(frozenset, self.handed_over),
        }
        for step, (*others, queen) in self.pushes:
            reason = objection(self.board, others, queen)
            if reason and frozenset([*others, queen]) in kept:
                yield Misstep(step, f"It keeps a queen on {queen}, which {reason}.")

    def repeats(self) -> Iterator[Misstep]:
        times, seen = Counter(queens for _, queens in self.pushes), set()
        for step, queens in self.pushes:
            if queens in seen and times[queens] > 10:
                yield Misstep(step, f"It has tried {queens[-1]} with these very queens before.")
            seen.add(queens)

    def skips(self) -> Iterator[tuple[Step, Queens, Cell]]:
        """If solutions are missed: each board that is left with a safe square still untried."""
        if not (self.moves and _is_whole(self.history) and self._fills(self.by_column)):
            return
        solutions = (tuple(enumerate(columns)) for columns in all_solutions(self.board))
        if all(solution in self.handed_over for solution in solutions):
            return
        last, given = self.moves[-1][1], len(self.history.start.stack)
        unfinished = [] if self.history.failure else range(len(last), given - 1, -1)
        known = set(map(frozenset, self.tried | self.handed_over))
        # Some programs push no last queen, because she completes the board.
        depth = self.board.size - 2
        for step, queens in [*self.pops, *((self.history.end, last[:n]) for n in unfinished)]:
            if len(queens) > depth or any(starmap(attacks, combinations(queens, 2))):
                continue
            for other in range(self.board.size):
                square = (other, len(queens)) if self.by_column else (len(queens), other)
                if frozenset([*queens, square]) not in known and not objection(
                    self.board, queens, square
                ):
                    yield step, queens, square

    def giving_up(self) -> Iterator[Misstep]:
        for step, queens, square in self.skips():
            line = f"{'column' if self.by_column else 'row'} {len(queens)}"
            yield Misstep(step, f"It gives up {line} here, though {square} is safe and untried.")

    def lost(self) -> Iterator[Misstep]:
        result = self.history.result
        counts = is_number(result) and result > 0
        for step, queens in self.pushes if not (counts or self.history.failure) else ():
            if solved(self.board, queens) and tuple(sorted(queens)) not in self.handed_over:
                yield Misstep(step, "These queens solve the board, but the answer leaves them out.")

    def ghost(self) -> Misstep | None:
        """Is the first square that is skipped attacked by a queen that has been taken back?"""
        for step, queens, square in islice(self.skips(), 1):
            gone = {those[-1] for pop, those in self.pops if those and pop.index < step.index}
            ghosts = [queen for queen in gone.difference(queens) if attacks(queen, square)]
            # Few programs look along the line that they are filling.
            ghosts = [q for q in ghosts if q[self.by_column] != square[self.by_column]] or ghosts
            if ghosts:
                who = ghosts[0] if len(ghosts) == 1 else "A queen"
                return Misstep(step, f"{who} was taken back but still blocks {square}.")
        return None

    def stayer(self) -> Misstep | None:
        """In a run that takes no queen back: the first push that goes back to an earlier line."""
        for step, queens in [] if self.pops else self.pushes:
            if min(len({queen[axis] for queen in queens}) for axis in (0, 1)) < len(queens):
                return Misstep(step, f"{queens[-2]} led nowhere, but she is still on the board.")
        return None


def on_a_board(board: Board, history: History) -> Misstep | None:
    search = QueensSearch(board, history)
    kinds = search.attacks(), search.repeats(), search.giving_up(), search.lost()
    return earliest(next(found, None) for found in kinds)


# Mazes


def cell_of(item: Any) -> Cell | None:
    """The cell that an item stands for: itself, the end of a path, or a part of a record."""
    if is_cell(item):
        return int(item[0]), int(item[1])
    inside = parts(item.args if isinstance(item, Call) else item)
    if inside and all(map(is_cell, inside)):
        return cell_of(inside[-1])
    cells = [part for part in (*inside, inside[:2]) if is_cell(part)]
    return cell_of(cells[0]) if cells else None


def cells_pushed(history: History) -> list[tuple[Step, Cell]]:
    """Or the cells marked, where a Visited is all that was recorded."""
    steps = (history[i] for i in (history.where("push") or history.where("visit"))[:SEARCHED_STEPS])
    return [(step, cell) for step in steps if (cell := cell_of(step.item))]


def in_a_maze(maze: Maze, history: History) -> Misstep | None:
    if history.failure:
        return _circling(maze, history)
    if path := path_in(history.result, maze.start):
        return _bad_move(maze, history, path)
    return _giving_up(maze, history) if says_none(history.result) else None


def _circling(maze: Maze, history: History) -> Misstep | None:
    pushes = [(step, cell) for step, cell in cells_pushed(history) if maze.is_open(cell)]
    times, seen = Counter(cell for _, cell in pushes), set()
    if pushes and pushes[0][1] != maze.start:  # the outermost call is no push
        seen.add(maze.start)
    endless = history.failure is not None and not history.failure.error and not history.nested
    for step, cell in pushes:
        if cell in seen and (times[cell] > 10 or (cell == maze.start and endless)):
            return Misstep(step, f"It comes to {cell} again, as if it had never been there.")
        seen.add(cell)
    return None


def _bad_move(maze: Maze, history: History, path: list[Cell]) -> Misstep | None:
    right, reason = wrong_move(maze, path)
    if not reason or not right:
        return None
    here, there = path[right - 1], path[right]
    pushes = [step for step, cell in cells_pushed(history) if cell == there]
    if what := obstacle(maze, there):
        return Misstep(pushes[0], f"It steps on to {there}, which {what}.") if pushes else None
    if there in path[:right]:
        again = [step for step in pushes if here in map(cell_of, step.stack)]
        why = f"It steps on to {there}, which is already on its path."
        return Misstep(again[-1], why) if again else None
    if not any(here in map(cell_of, push.stack) for push in pushes):  # a frontier, or backed out
        for step in _moves(history):
            if step.kind == "pop" and cell_of(step.item) == here:
                return Misstep(
                    step, f"It does not go on from {here}, yet that stays in the answer."
                )
    return Misstep(pushes[0], f"It jumps from {here} to {there}.") if pushes else None


def _giving_up(maze: Maze, history: History) -> Misstep | None:
    pushes = cells_pushed(history)
    if not pushes or not _is_whole(history):
        return None
    pops = [(step, cell_of(step.item)) for step in _moves(history) if step.kind == "pop"]
    left = {cell for _, cell in pops}
    for step, cell in pushes:
        if cell == maze.goal and (
            cell in left or maze.start in map(cell_of, step.stack) or history.nested
        ):
            return Misstep(step, "It comes to the goal here, but hands over no path.")
    tried = {maze.start, *(cell for _, cell in pushes)}
    for step, there in [*pops, (history.end, pushes[-1][1]), (history.end, maze.start)]:
        for way in maze.neighbours(there) if there and maze.is_open(there) else ():
            if way not in tried:
                return Misstep(step, f"It gives up {there} here, though {way} is open and untried.")
    for waiting in filter(None, map(cell_of, history.end.stack[::-1])):
        return Misstep(history.end, f"It stops here, though {waiting} is still waiting.")
    return None
