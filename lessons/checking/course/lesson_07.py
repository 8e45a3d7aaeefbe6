"""The exercises of lesson 7: recursion."""

from typing import Any

from lessons.board import Board
from lessons.checking import Exercise, Mistake, no_recursion, uses_stack
from lessons.checking.attempt import Attempt
from lessons.checking.judges import comparable
from lessons.checking.tracing import recursive_function
from lessons.counting import count_solutions


def _recurses(attempt: Attempt) -> str | None:
    # A tiny input may need no second call, so the last one decides.
    if attempt.args != attempt.exercise.inputs()[0][-1] or recursive_function(attempt):
        return None
    return "The answer is right, but this exercise asks for a function that calls itself."


def _flatten(items: list[Any]) -> list[Any]:
    return [n for item in items for n in (_flatten(item) if isinstance(item, list) else [item])]


Exercise(
    "flatten",
    [
        [],
        [1],
        [2, 1],
        [[1]],
        [[], 0],
        [[1, 2], 3],
        [[[1]]],
        [3, [3, [], [1, 3]], 2],
        [[1, [2, [3, [4, [5, [6]], 7]]]], [[8], 9]],
    ],
    expected=_flatten,
    demands=[_recurses],
    mistakes=[
        Mistake(
            "a list left in the answer",
            lambda attempt: any(isinstance(item, list) for item in attempt.answer),
            "There is still a list inside your answer. Is every inner list flattened, and are its "
            "numbers added with `extend`? `append` would add the list itself.",
        )
    ],
)


def _completions(board: Board, placed: list[tuple[int, int]]) -> int:
    return count_solutions(Board(board.size, given=placed))


Exercise(
    "completions",
    [
        (Board(1), [(0, 0)]),
        *((Board(size), []) for size in range(1, 7)),
        *((Board(size), [(0, col)]) for size in (4, 5) for col in range(size)),
        (Board(7), [(0, 1), (1, 3)]),
        (Board(7), []),
    ],
    expected=_completions,
    demands=[_recurses],
    mistakes=[
        Mistake(
            "a return inside the loop",
            lambda attempt: attempt.answer == 1 < _completions(*attempt.args),
            "It counts one solution where there are more. Does it `return` before the loop has "
            "tried every column?",
        )
    ],
)


def _hanoi(discs: int, start: str = "A", goal: str = "C", spare: str = "B") -> list[Any]:
    if discs == 0:
        return []
    before, after = _hanoi(discs - 1, start, spare, goal), _hanoi(discs - 1, spare, goal, start)
    return [*before, (start, goal), *after]


Exercise(
    "hanoi_by_loop",
    [1, 2, 3, 0, 4, 5, 6],
    expected=_hanoi,
    demands=[no_recursion, uses_stack],
    mistakes=[
        Mistake(
            "the jobs pushed in the order in which they should be done",
            lambda attempt: comparable(attempt.answer) == comparable(_hanoi(*attempt.args)[::-1]),
            "These are the right moves, backwards. Which job comes off the stack first?",
        )
    ],
)
