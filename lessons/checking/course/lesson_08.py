"""The exercises of lesson 8: what a search costs."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import isclose, prod
from numbers import Real
from typing import Any

from lessons import mazes
from lessons.board import Board
from lessons.checking import Exercise, Mistake, Wrong
from lessons.counting import count_solutions
from lessons.maze import Maze
from lessons.support.words import counted, short

_TESTS = [  # a tree's profile, and the squares that its search tests
    ([1, 1], 1),
    ([1, 2, 0], 6),
    ([1, 3, 2, 0], 18),
    ([1, 4, 6, 4, 2], 60),
    ([1, 5, 12, 14, 12, 10], 220),
    ([1, 6, 20, 36, 46, 40, 4], 894),
    ([1, 8, 42, 140, 344, 568, 550, 312, 92], 15_720),
]

Exercise(
    "squares_tested",
    [profile for profile, _ in _TESTS],
    expected=[tested for _, tested in _TESTS],
    mistakes=[
        Mistake(
            "the full boards counted too",
            lambda attempt: attempt.answer == (len(attempt.args[0]) - 1) * sum(attempt.args[0]),
            "Does the search test any square once the board is full?",
        )
    ],
)


def _lend_a_counter(work: Callable[..., Any], size: int) -> Any:
    asked = []

    def starting_at(col: int) -> int:
        if not isinstance(col, int) or not 0 <= col < size:
            raise Wrong(f"A board of size {size} has no column {short(col)}.")
        asked.append(col)
        return count_solutions(Board(size, given=[(0, col)]))

    answer = work(size, starting_at)
    if len(asked) > (size + 1) // 2:
        raise Wrong(
            f"For size {size} it called `starting_at` {counted(len(asked), 'time')}. "
            f"With the mirror, {(size + 1) // 2} would do."
        )
    return answer


Exercise(
    "count_by_mirror",
    [4, 6, 5, 7, 1, 2, 3, 8, 9],
    drive=_lend_a_counter,
    expected=[2, 4, 10, 40, 1, 0, 0, 92, 352],
    mistakes=[
        Mistake(
            "the middle column",
            lambda attempt: attempt.args[0] % 2 == 1 and not attempt.failure,
            "This board has a middle column. Which column is its mirror image, and so how many "
            "times should it count?",
        )
    ],
)


def _every_dive(work: Callable[..., Any], maze: Maze) -> Iterator[tuple[Any, Fraction]]:
    """Each guess with its chance. `choose` is steered through every outcome, like an odometer."""
    picks: list[int] = []
    widths: list[int] = []

    def choose(ways: Iterable[Any]) -> Any:
        ways = list(ways)
        if not ways:
            raise Wrong("`choose` was given nothing to choose from. What is a dead end's guess?")
        if len(widths) == maze.shape[0] * maze.shape[1]:
            raise Wrong("The dive made more moves than the maze has cells. It must repeat none.")
        if len(picks) == len(widths):
            picks.append(0)
        widths.append(len(ways))
        return ways[picks[len(widths) - 1] % len(ways)]

    while True:
        widths.clear()
        guess = work(maze, choose)
        yield guess, Fraction(1, prod(widths))
        del picks[len(widths) :]
        while picks and picks[-1] >= widths[len(picks) - 1] - 1:
            picks.pop()
        if not picks:
            return
        picks[-1] += 1


def _average_guess(work: Callable[..., Any], maze: Maze) -> float:
    average = 0.0
    for guess, chance in _every_dive(work, maze):
        if not isinstance(guess, Real):
            raise Wrong(f"A dive returned {short(guess)}. Every dive should return a number.")
        average += float(guess) * chance
    return round(average, 6)


def _is_fair(average: float, maze: Maze) -> str | None:
    paths = len(list(mazes.all_paths(maze)))
    if isclose(average, paths):
        return None
    return (
        f"Over every way that `choose` could choose, your guesses average {average:g}, "
        f"but this maze has {counted(paths, 'path')}."
    )


Exercise(
    "guess_paths",
    [
        Maze(["00"]),
        Maze(["00", "00"]),
        Maze(["000"], start=(0, 1), goal=(0, 2)),
        Maze(["0"]),
        Maze(["0010"]),
        Maze(["000", "000"]),
        Maze(["000", "000", "000"]),
        Maze(["000", "000", "000"], start=(0, 1), goal=(1, 1)),
        Maze(["0000", "0100", "0000"]),
        Maze.example(),
    ],
    drive=_average_guess,
    judge=_is_fair,
)
