"""The Sudoku exercise. Its grids are 9×9, since most solvers take that for granted."""

import ast
import linecache
from itertools import pairwise, product, starmap
from random import Random
from typing import Any

from lessons.checking.attempt import Attempt
from lessons.checking.calls import callees
from lessons.checking.exercise import Exercise, Form, Mistake, mistake
from lessons.checking.mistakes import STRUCTURE
from lessons.rules.grids import by_cell, sudoku_flaw
from lessons.rules.walk import SEARCHED_MOVES, Misstep
from lessons.support.values import comparable, says_none

Grid = list[list[int]]
SQUARES = list(product(range(9), repeat=2))
SOLVED = "453167892 721849635 968253174 342615987 597438216 186792453 239586741 874321569 615974328"
# How many squares are emptied, and a seed. After the first two come small puzzles that need the
# test of the row; of the column; an undo, counting up and counting down; and the test of the box.
PUZZLES = [(1, 0), (3, 0), (5, 7), (5, 1), (8, 79), (10, 140), (22, 88), (30, 31), (42, 0)]
PUZZLES += [(44, 866), (44, 947), (44, 808), (56, 79)]  # for a test that misses the first or last
PUZZLES += [(48, 1292)]  # it needs an undo even if the square with the fewest digits comes first


def _puzzle(empty: int, seed: int) -> Grid:
    grid = [list(map(int, row)) for row in SOLVED.split()]
    for row, col in Random(seed).sample(SQUARES, empty):
        grid[row][col] = 0
    return grid


def _digits(answer: Any) -> Grid:
    """With 0 for an empty square. A list of solutions stands for its first."""
    rows = comparable(answer)
    rows = rows[0] if isinstance(rows[0][0], tuple) else rows
    return [[0 if digit == "." else int(digit) for digit in row] for row in rows]


def _completes(answer: Any, puzzle: Grid) -> str | None:
    if says_none(answer):
        return "It says that there is no solution, but this Sudoku has one."
    grid = _digits(answer)
    if [len(row) for row in grid] != [9] * 9:
        return "Fill the grid in place, or return a new one with 9 rows of 9 digits."
    for row, col in SQUARES:
        if puzzle[row][col] not in (0, grid[row][col]):
            return f"The given {puzzle[row][col]} at {(row, col)} has been changed."
    flaw = sudoku_flaw(by_cell(grid), box=3)
    return f"At the end, {flaw}." if flaw else None


@mistake(
    "the solution undone after it was found",
    "The grid was solved, and the search went on and emptied it again. How does a call tell its "
    "caller to stop?",
)
def _undoes_its_solution(attempt: Attempt) -> Misstep | None:
    for before, step in pairwise(attempt.history[:SEARCHED_MOVES]):
        was_solved = before.grid and not sudoku_flaw(by_cell(before.grid), box=3)
        if was_solved and step.grid != before.grid:
            return Misstep(step, "The grid was solved before this.")
    return None


@mistake(
    "no guessing",
    "It fills only squares whose digit is certain. When no square is certain, a search has to try "
    "a digit, and take it back if that fails.",
)
def _never_guesses(attempt: Attempt) -> bool:
    """It solves the easier puzzles, and gets stuck in this one with no digit ever wrong."""
    last, solved = _digits(attempt.args_after[0]), _puzzle(0, 0)
    grids = last, *(_digits(step.grid) for step in attempt.history[:SEARCHED_MOVES] if step.grid)
    is_stuck = all({g[r][c] for r, c in SQUARES if g[r][c] != solved[r][c]} == {0} for g in grids)
    return len(attempt.passed) > 3 and last != attempt.args[0] and is_stuck


@mistake(
    "no search",
    "No function calls itself, and there is no `while` loop. After one digit is written, what "
    "fills the other squares? And what takes the digit back if they cannot be filled?",
)
def _never_searches(attempt: Attempt) -> bool:
    files = {call.code.co_filename for call in attempt.calls.all}
    source = "\n".join("".join(linecache.getlines(file)) for file in files)
    nodes = list(ast.walk(ast.parse(source)))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    recurses = attempt.calls.recursion or any(each.name in callees(each) for each in functions)
    return bool(functions) and not (attempt.failure or recurses or ast.While in map(type, nodes))


_allows_a_clash = Mistake(
    "a row, column or box not fully checked",
    # With one square empty, any one of the three tests is enough.
    lambda attempt: attempt.passed and " twice." in str(attempt.fault()),
    "The grid is full, but a digit is repeated. Does your test look at the whole row, the whole "
    "column and the whole 3×3 box?",
)
_WRONG_GRIDS = _undoes_its_solution, _allows_a_clash, _never_searches
_OF_TEXT = Form(lambda grid: ([[str(digit or ".") for digit in row] for row in grid],))
EXERCISES = {
    "sudoku": Exercise(
        cases=starmap(_puzzle, PUZZLES),
        judge=_completes,
        in_place=True,
        mistakes=[_never_guesses, *STRUCTURE, *_WRONG_GRIDS],
        forms=[_OF_TEXT],
    )
}
