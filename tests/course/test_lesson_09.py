"""The exercises of lesson 9 accept other right answers, and explain wrong ones."""

from itertools import product

import pytest

from lessons import View, check, record
from lessons.checking.course import puzzles
from lessons.show import draw
from tests import stored_form


class Chain:
    """It tries large numbers first, and leaves all the testing to `fits`."""

    def __init__(self, n):
        self.n = n

    def options(self, stack):
        return range(self.n, 0, -1)

    def fits(self, stack, number):
        return number not in stack and (not stack or (stack[-1] + number) ** 0.5 % 1 == 0)

    def is_solved(self, stack):
        return len(stack) == self.n


class Tour:
    def __init__(self, rows, cols):
        self.squares = list(product(range(rows), range(cols)))

    def options(self, stack):
        return self.squares if stack else [(0, 0)]

    def fits(self, stack, square):
        jumps = [abs((row - square[0]) * (col - square[1])) == 2 for row, col in stack[-1:]]
        return square not in stack and all(jumps)

    def is_solved(self, stack):
        return len(stack) == len(self.squares)


class Trail(View):
    def background(self, ax):
        draw.grid(ax, self.puzzle.rows, self.puzzle.cols)

    def draw(self, ax, step):
        draw.line(ax, step.stack[::-1])
        draw.label(ax, step.stack[-1:], "N")


def but(kind, **methods):
    return type(kind.__name__, (kind,), methods)


def test_check_searches_just_as_the_lesson_does():
    notebook = stored_form.read(stored_form.FOLDER / "09_your_own_puzzle.ipynb")
    names = {}
    exec("from lessons import Stack", names)
    exec(next(cell.source for cell in notebook.cells if "def solve(" in cell.source), names)
    for puzzle in Chain(8), Tour(3, 4):
        taught, used = record(names["solve"], puzzle), record(puzzles.solve, puzzle)
        assert (taught.kinds, taught.items, taught.result) == (used.kinds, used.items, used.result)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("fool_the_search", [6, 7, -3]),
        ("square_chain", Chain),
        ("knights_tour", Tour),
        ("tour_view", Trail),
    ],
)
def test_other_right_answers(name, answer):
    assert check(name, answer)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("fool_the_search", [-2, 12], "not fooled"),
        ("fool_the_search", [12, 3], "None would be the right answer"),
        ("fool_the_search", [5, 5], "all different"),
        ("square_chain", but(Chain, fits=lambda _, stack, k: k not in stack), "not a square"),
        ("square_chain", but(Chain, fits=lambda *_: True), "exactly once"),
        ("square_chain", but(Chain, options=lambda self, _: range(1, self.n)), "found none"),
        ("knights_tour", but(Tour, fits=lambda _, stack, s: s not in stack), "knight's move"),
        ("knights_tour", but(Tour, options=lambda self, _: self.squares[::-1]), "begin on (0, 0)"),
        ("tour_view", but(Trail, draw=lambda _, ax, step: draw.line(ax, step.stack)), "knight"),
        ("tour_view", but(Trail, draw=lambda _, ax, step: draw.marks(ax, step.stack)), "a line"),
    ],
)
def test_wrong_answers(name, answer, words):
    assert words in check(name, answer).message
