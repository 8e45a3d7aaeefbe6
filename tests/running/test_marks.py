"""Which cells a followed search has marked."""

import pytest

from tests.running.test_forms import view_of


@pytest.mark.parametrize(
    "line",
    ["seen = set(before)\n    seen.add((row, col))", "seen.add((10 * row, 10 * col))"],
    ids=["a copy for each item", "places on a screen"],
)
def test_a_set_that_shares_only_the_start_with_the_stack_holds_no_marks(line):
    view = view_of(f"""
todo, seen = [((0, 0), set())], set()
while todo:
    (row, col), before = todo.pop()
    {line}
    for cell in (row + 1, col), (row, col + 1):
        if max(cell) < 2:
            todo.append((cell, seen))
""")
    assert (view.history.count("push"), view.history.count("visit")) == (5, 0)


@pytest.mark.parametrize(("last", "marks"), [(0, set()), (2, {(0, 0), (0, 1), (1, 0), (1, 1)})])
def test_a_mark_goes_only_when_its_cell_is_set_back(last, marks):
    view = view_of(f"""
seen, path = [[0] * 3 for _ in range(3)], []
def walk(row, col):
    if max(row, col) < 2:
        path.append((row, col))
        seen[row][col] = 1
        walk(row + 1, col)
        walk(row, col + 1)
        seen[row][col] = {last}
        path.pop()
walk(0, 0)
""")
    assert view.history[1].visited == {(0, 0)} and view.history.end.visited == marks


def test_a_dict_that_begins_in_the_middle_of_a_field_holds_marks():
    view = view_of("""
todo, steps = [(2, 2)], {(2, 2): 0}
while todo:
    row, col = todo.pop()
    for cell in (row + 1, col), (row, col + 1):
        if max(cell) < 4 and cell not in steps:
            steps[cell] = steps[row, col] + 1
            todo.append(cell)
""")
    assert view.history.end.visited == {(2, 2), (2, 3), (3, 2), (3, 3)}
