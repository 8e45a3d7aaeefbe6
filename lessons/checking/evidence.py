"""The evidence for each known mistake: what the code did, and what it does in an experiment."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import Any

from lessons import mazes
from lessons.board import Board
from lessons.checking import cases
from lessons.checking.attempt import Attempt
from lessons.checking.exercise import Wrong
from lessons.checking.judges import comparable, is_cell
from lessons.checking.maze_judges import must_be_path
from lessons.checking.ruling import fault_in
from lessons.containers import EmptyError
from lessons.history import Step
from lessons.maze import Maze
from lessons.puzzle import Cell
from lessons.recording import report

Rule = Callable[[int, int], bool]  # does a queen attack the square so far down, and so far across?


def pops_when_empty(attempt: Attempt) -> bool:
    error = attempt.error
    from_a_list = isinstance(error, IndexError) and str(error).startswith("pop from")
    return isinstance(error, EmptyError) or (from_a_list and "empty" in str(error))


def remembers_earlier_calls(attempt: Attempt) -> bool:
    """Does a case that it has just passed now fail, every time?"""
    usual, larger = attempt.exercise.inputs()

    def fails(number: int) -> bool:
        other = attempt.again(*[*usual, *larger][number])
        other.number = number
        return not other.ran_away and fault_in(other) is not None

    passed = range(attempt.number)[-3:] if not attempt.ran_away else ()
    return any(all(fails(number) for _ in range(8)) for number in passed)


def hands_out_one_list(attempt: Attempt) -> bool:
    """One answer proves nothing, so look at inputs that have several."""
    if attempt.failure or not hasattr(attempt.answer[0], "append"):
        return False
    answers = (attempt.again(*args).answer for args in attempt.exercise.inputs()[0])
    several = list(islice((answer for answer in answers if len(answer) > 1), 2))
    return bool(several) and all(item is answer[0] for answer in several for item in answer)


# Queens


def forgets_a_diagonal(attempt: Attempt) -> bool:
    return _follows_one_of(
        attempt,
        lambda down, across: across in (0, down),
        lambda down, across: across in (0, -down),
        lambda down, across: across == 0,
    )


def checks_only_the_previous_queen(attempt: Attempt) -> bool:
    return _follows_one_of(
        attempt,
        lambda down, across: down == 1 and abs(across) <= 1,
        lambda down, across: across == 0 or down == abs(across) == 1,
    )


def _follows_one_of(attempt: Attempt, *rules: Rule) -> bool:
    """Are its answers exactly those that one of these wrong rules of attack would give?"""
    if attempt.failure:
        return False
    return any(_follows(attempt, rule) for rule in rules)


def _follows(attempt: Attempt, rule: Rule) -> bool:
    if isinstance(attempt.args[0], Board):
        answers = ((size, attempt.again(Board(size)).answer) for size in (3, 4, 5, 6))
        return all(_solves_by(rule, size, comparable(answer)) for size, answer in answers)
    trials = attempt.args, *islice(cases.placements(), 80)
    return all(attempt.again(*args).answer == _safe_by(rule, *args) for args in trials)


def _safe_by(rule: Rule, placed: Any, square: Cell) -> bool:
    return not any(rule(square[0] - row, square[1] - col) for row, col in placed)


def _solves_by(rule: Rule, size: int, answer: Any) -> bool:
    """Is the answer all of the rule's solutions, or its first from the left or the right?"""
    found: list[tuple[int, ...]] = [()]
    for row in range(size):
        found = [
            (*columns, col)
            for columns in found
            for col in range(size)
            if _safe_by(rule, enumerate(columns), (row, col))
        ]
    if not found or not answer:
        return not found and not answer
    return answer in (found[0], found[-1]) or set(answer) == set(found)


def puts_the_same_queen_back(attempt: Attempt) -> Step | None:
    if not attempt.ran_away:
        return None
    history = attempt.again(*attempt.args, limit=5000).history
    moves = [history[index] for index in history.where("push", "pop")]
    last = moves[-20:]
    if len(last) < 20 or any(a.kind == b.kind or a.item != b.item for a, b in pairwise(last)):
        return None
    repeats = (b for a, b in pairwise(moves) if a.item == b.item == last[0].item)
    return next(step for step in repeats if step.kind == "push")


def never_goes_back_to_the_left(attempt: Attempt) -> bool:
    """A search of five queens has to come back to the first two columns in its lower rows."""
    if attempt.failure or attempt.answer:
        return False
    trial = attempt.again(Board(5))
    if trial.failure or trial.answer:
        return False
    tried = [
        (len(step.stack) - 1, step.item) if type(step.item) is int else step.item
        for step in trial.history
        if step.kind in ("push", "reject")
    ]
    lower = [col for row, col in tried if row >= 2]
    return bool(lower) and min(lower) >= 2


# Mazes


class _WatchedMaze(Maze):
    """Reports each open cell that the search is told about."""

    def is_open(self, cell: Cell) -> bool:
        if found := super().is_open(cell):
            report("look", tuple(cell))
        return found

    def neighbours(self, cell: Cell) -> list[Cell]:
        row, col = cell
        around = (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)
        return [other for other in around if self.is_open(other)]


def walks_in_circles(attempt: Attempt) -> Step | bool:
    if not attempt.ran_away:
        return False
    maze = attempt.args[0]
    watched = _WatchedMaze(maze.walls, start=maze.start, goal=maze.goal)
    history = attempt.again(watched, limit=2000).history
    met = history.where("look") or history.where("push")
    times = Counter(_cell_in(history.items[index]) for index in met)
    # Code that is merely stuck on one cell looks round it, but never from a neighbour back at it.
    often = {cell for cell, count in times.items() if cell and count > 20}
    if not any(often.intersection(maze.neighbours(cell)) for cell in often):
        return False
    pushed = set()
    for index in attempt.history.where("push")[:2000]:
        cell = _cell_in(attempt.history.items[index])
        if cell in often and cell in pushed:
            return attempt.history[index]
        pushed.add(cell)
    return True


def _cell_in(item: Any) -> Cell | None:
    """The cell that an item stands for: itself, the end of a path, or the first of a record."""
    if not isinstance(item, list | tuple) or not item:
        return None
    for part in item, item[-1], item[0]:
        if isinstance(part, list | tuple) and len(part) == 2 and is_cell(cell := comparable(part)):
            return cell[0], cell[1]
    return None


def wraps_round(attempt: Attempt) -> bool:
    if attempt.failure and not isinstance(attempt.error, IndexError):
        return False
    for maze, path in _paths(attempt, cases.WRAP_AROUND):
        rows, cols = maze.shape
        wrapped = [(row % rows, col % cols) for row, col in path]
        if len(set(wrapped)) == 5 and all(map(maze.is_open, wrapped)):
            return True
    return False


def keeps_dead_ends(attempt: Attempt) -> bool:
    if (
        attempt.failure
        or not attempt.answer
        or _is_path(comparable(attempt.answer), attempt.args[0])
    ):
        return False
    return any(
        set(path) > set(mazes.shortest_path(maze) or ()) and all(map(maze.is_open, path))
        for maze, path in _paths(attempt, cases.CORRIDORS)
    )


def takes_the_first_way(attempt: Attempt) -> bool:
    if attempt.history.container == "queue" or not _is_path(
        comparable(attempt.answer), attempt.args[0]
    ):
        return False
    return sorted(len(path) for _, path in _paths(attempt, cases.RINGS)) == [3, 7]


def _is_path(cells: Any, maze: Maze) -> bool:
    try:
        must_be_path(cells, maze)
    except Wrong:
        return False
    return True


def _paths(attempt: Attempt, trials: tuple[Maze, ...]) -> Iterator[tuple[Maze, Any]]:
    for maze in trials:
        yield maze, comparable(attempt.again(maze).answer) or ()
