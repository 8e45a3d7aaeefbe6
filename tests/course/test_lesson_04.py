"""The exercise of lesson 4 accepts other right answers, and explains wrong ones."""

from itertools import product

import pytest

from lessons import check


def open_cells(maze):
    return {cell for cell in product(*map(range, maze.shape)) if maze.is_open(cell)}


def reached(maze, stop=None):
    marked = [maze.start]
    for cell in marked:
        if cell != stop:
            marked += [way for way in maze.neighbours(cell) if way not in marked]
    return set(marked)


def sealed_off(maze):
    return open_cells(maze) - reached(maze)


@pytest.mark.parametrize("form", [set, iter, lambda cells: [list(cell) for cell in cells]])
def test_the_cells_may_come_in_any_form(form):
    assert check("sealed_off", lambda maze: form(sealed_off(maze)))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda maze: [], "cannot be reached"),
        (reached, "the walker can reach it"),
        (lambda maze: [*sealed_off(maze)] * 2, "more than once"),
        (lambda maze: set(product(*map(range, maze.shape))) - reached(maze), "not an open cell"),
        (lambda maze: open_cells(maze) - reached(maze, stop=maze.goal), "beyond the goal"),
        (lambda maze: len(sealed_off(maze)), "a list of cells"),
    ],
)
def test_a_wrong_answer_is_explained(answer, words):
    verdict = check("sealed_off", answer)
    assert not verdict
    assert words in verdict.message
