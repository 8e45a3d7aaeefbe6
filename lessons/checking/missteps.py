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
from lessons.history import History, Step
from lessons.maze import Maze
from lessons.puzzle import Cell
from lessons.queens import all_solutions
from lessons.show.maze_moves import MazeMoves
from lessons.show.positions import (
    is_number,
    objection,
    obstacle,
    parts,
    path_in,
    queens_in,
    solved,
    wrong_move,
)
from lessons.show.queen_moves import QueenMoves

SEARCHED_STEPS = 2_000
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
    if boards in ([], [None]) or size == 2:  # two pairs may be two squares, or two solutions
        boards += [queens_in(part, size) for part in parts(answer)[:1000]]
    return [tuple(sorted(board)) for board in boards if board]


class QueensSearch:
    """A history as the boards that it enters and leaves."""

    def __init__(self, board: Board, history: History) -> None:
        self.board, self.history = board, history
        self.reader = QueenMoves(history, board)
        steps = _moves(history) if self.reader.readable else ()
        self.moves = [(step, self._queens(step)) for step in steps]
        self.pushes = [
            (step, queens) for step, queens in self.moves if step.kind == "push" and queens
        ]
        self.pops = [(step, queens) for step, queens in self.moves if step.kind == "pop"]
        self.tried = {queens for _, queens in self.moves}
        self.handed_over = set(boards_in(history.result, board.size))
        self.by_column = self.reader.by_column

    def _queens(self, step: Step) -> Queens:
        """With the one that is pushed or popped."""
        placed, square = self.reader.placed(step), self.reader.square(step)
        lifted = step.kind == "pop" and self.reader.is_path
        return (*placed, square) if lifted and square else tuple(placed)

    def _fills_in_order(self) -> bool:
        """Is the first queen on line 0, the second on line 1, and so on?"""
        lines = (list(map(self.reader.line, queens)) for queens in self.tried)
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
        if not (self.moves and _is_whole(self.history) and self._fills_in_order()):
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
                from_one = tuple(sorted((row, col + 1) for row, col in queens)) in self.handed_over
                fault = "counts their columns from 1" if from_one else "leaves them out"
                yield Misstep(step, f"These queens solve the board, but the answer {fault}.")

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


class MazeSearch:
    """A history as the cells that it enters and leaves."""

    def __init__(self, maze: Maze, history: History) -> None:
        self.maze, self.history = maze, history
        self.reader = MazeMoves(history, maze)
        entries = "push" if history.container else "visit"  # a Visited may be all that was recorded
        self.pushes, self.pops = self._cells(entries), self._cells("pop")

    def _cells(self, kind: str) -> list[tuple[Step, Cell]]:
        indices = self.history.where(kind)[:SEARCHED_STEPS] if self.reader.readable else ()
        return [(self.history[index], self.reader.cell(self.history[index])) for index in indices]

    def circles(self) -> Iterator[Misstep]:
        pushes = [(step, cell) for step, cell in self.pushes if self.maze.is_open(cell)]
        times, seen = Counter(cell for _, cell in pushes), set(self.reader.root)
        endless = (
            self.history.failure and not self.history.failure.error and not self.history.nested
        )
        for step, cell in pushes:
            if cell in seen and (times[cell] > 10 or (cell == self.maze.start and endless)):
                yield Misstep(step, f"It comes to {cell} again, as if it had never been there.")
            seen.add(cell)

    def bad_moves(self, path: list[Cell]) -> Iterator[Misstep]:
        """Where the first wrong move of this answer was made."""
        right, reason = wrong_move(self.maze, path)
        if not reason or not right:
            return
        here, there = path[right - 1], path[right]
        pushes = [step for step, cell in self.pushes if cell == there]
        from_here = [step for step in pushes if self.reader.held(step)[-2:-1] == [here]]
        if what := obstacle(self.maze, there):
            yield from (Misstep(step, f"It steps on to {there}, which {what}.") for step in pushes)
        elif there in path[:right]:
            why = f"It steps on to {there}, which is already on its path."
            yield from (Misstep(step, why) for step in from_here or pushes[1:])
        elif self.reader.role == "frontier":
            why = f"It takes {there}, which is not beside {here}, yet the answer joins the two."
            yield from (Misstep(step, why) for step, cell in self.pops if cell == there)
        elif from_here:
            yield Misstep(from_here[0], f"It jumps from {here} to {there}.")
        else:
            why = f"It backs out of {here}, yet that stays in the answer."
            yield from (Misstep(step, why) for step, cell in self.pops if cell == here)

    def giving_up(self) -> Iterator[Misstep]:
        maze, end = self.maze, self.history.end
        if not self.pushes or not _is_whole(self.history) or self.reader.role == "forks":
            return
        left = {cell for _, cell in self.pops}
        for step, cell in self.pushes:
            if cell == maze.goal and (cell in left or self.reader.role == "path"):
                yield Misstep(step, "It comes to the goal here, but hands over no path.")
        tried = {maze.start, *(cell for _, cell in self.pushes)}
        for step, cell in [*self.pops, (end, self.pushes[-1][1]), (end, maze.start)]:
            for way in maze.neighbours(cell) if maze.is_open(cell) else ():
                if way not in tried:
                    yield Misstep(
                        step, f"It gives up {cell} here, though {way} is open and untried."
                    )
        for cell in self.reader.held(end)[::-1] if self.reader.role == "frontier" else ():
            yield Misstep(end, f"It stops here, though {cell} is still waiting.")


def in_a_maze(maze: Maze, history: History) -> Misstep | None:
    search = MazeSearch(maze, history)
    if history.failure:
        return next(search.circles(), None)
    if path := path_in(history.result, maze.start):
        return next(search.bad_moves(path), None)
    return next(search.giving_up(), None) if says_none(history.result) else None
