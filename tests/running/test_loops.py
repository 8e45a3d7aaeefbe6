"""Searches by a loop: a stack for each island, grids in other forms, and the one answer."""

from textwrap import indent

import pytest

from lessons.show.player.script import replay_script

SEARCH = """
todo = [start]
seen.add(start)
while todo:
    row, col = todo.pop()
    {at_a_cell}
    for r, c in (row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1):
        if 0 <= r < 3 and 0 <= c < 4 and {value} == 1 and (r, c) not in seen:
            seen.add((r, c))
            todo.append((r, c))
"""
ROWS = [[1, 1, 0, 1], [0, 1, 0, 0], [1, 0, 1, 1]]
STARTS = [(0, 0), (0, 3), (2, 0), (2, 2)]


def search(at_a_cell="pass", value="land[r][c]"):
    return indent(SEARCH.format(at_a_cell=at_a_cell, value=value), "    ")


def view_of(script):
    return replay_script(script, "<loop>")._all_reels[0].view


def islands(fresh, in_a_function):
    body = "    seen = set()" * fresh + search()
    head = f"land, seen = {ROWS}, set()\n"
    if in_a_function:
        return f"{head}def fill(start):\n{body}for start in {STARTS}:\n    fill(start)"
    return f"{head}for start in {STARTS}:\n{body}"


@pytest.mark.parametrize("in_a_function", [False, True])
def test_the_stacks_of_all_islands_are_one(in_a_function):
    source = islands(False, in_a_function)
    view = view_of(source)
    history, lines = view.history, source.splitlines()
    pushes = history.first(20, "push")
    assert [step.item for step in pushes] == [(0, 0), (0, 1), (1, 1), *STARTS[1:], (2, 3)]
    assert {lines[s.line - 1].strip() for s in pushes if s.item in STARTS} == {"todo = [start]"}
    assert history.notes == ["The stack is `todo`. The marks are in `seen`."]
    assert not view.solutions
    assert not view.advice, "the last island holds the far corner, but this is no maze"


@pytest.mark.parametrize("in_a_function", [False, True])
def test_searches_with_marks_of_their_own_stay_apart(in_a_function):
    history = view_of(islands(True, in_a_function)).history
    assert history.count("push") in (2, 3) and len(history.notes) > 1


@pytest.mark.parametrize(
    ("land", "value"),
    [
        (tuple(map(tuple, ROWS)), "land[r][c]"),
        (list(map(tuple, ROWS)), "land[r][c]"),
        (tuple(ROWS), "land[r][c]"),
        ({(r, c): ROWS[r][c] for c in range(4) for r in range(3)}, "land[r, c]"),
    ],
)
def test_a_grid_may_be_tuples_or_a_dict(land, value):
    view = view_of(f"land, seen, start = {land}, set(), (0, 0)\nif land:{search(value=value)}")
    assert view.history.start.grid == tuple(map(tuple, ROWS))


def test_a_dict_that_is_written_on_shows_each_value_when_it_came():
    land = {(r, c): ROWS[r][c] for r in range(3) for c in range(4)}
    loop = search("land[row, col] = 5", "land[r, c]")
    history = view_of(f"land, seen, start = {land}, set(), (0, 0)\nif land:{loop}").history
    assert [step.grid[0][:2] for step in history.first(3, "pop")] == [(1, 1), (5, 1), (5, 5)]


def test_a_grid_that_is_made_after_the_search_is_not_drawn_before_it():
    view = view_of(
        f"seen, start = set(), (0, 0)\nif start:{search(value=f'{ROWS}[r][c]')}"
        "picture = [['*' if (r, c) in seen else ' ' for c in range(4)] for r in range(3)]\n"
        "lines = []\nlines.append(picture)"
    )
    assert view.history.count("pop") == 3 and not view.history.has_grid


@pytest.mark.parametrize(
    ("at_the_goal", "at_the_end", "is_an_answer"),
    [
        ("return True", "return False", True),
        ("return [start, (row, col)]", "return []", True),
        ("break", "return sorted(seen)", True),
        ("print([start, (0, 1), (row, col)]); break", "pass", True),
        ("print('I give up at', [row, col]); break", "pass", False),
        ("return None, len(seen)", "pass", False),
        ("pass", "return sorted(seen)", False),
        ("pass", "print(sorted(seen))", False),
    ],
)
def test_a_loop_that_stops_early_with_something_has_a_solution(
    at_the_goal, at_the_end, is_an_answer
):
    loop = search(f"if (row, col) == (1, 1): {at_the_goal}")
    head = f"land, seen = {ROWS}, set()\ndef solve(start):"
    view = view_of(f"{head}{loop}    {at_the_end}\nsolve((0, 0))")
    assert len(view.solutions) == is_an_answer
