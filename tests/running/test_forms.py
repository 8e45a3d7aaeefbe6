"""Programs as small libraries write them: with classes of their own, copies and helpers."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from lessons.show.player.script import replay_script
from lessons.support.words import short

SOLVED = "".join(str((3 * row + row // 3 + col) % 9 + 1) for row in range(9) for col in range(9))
SUDOKU = """
def fits(cells, at, digit):
    row, col = divmod(at, 9)
    return all(str(digit) not in map(str, line) for line in (cells[row * 9 :][:9], cells[col::9]))

def solve(cells):
    at = next((at for at in range(81) if str(cells[at]) == "0"), None)
    for digit in range(1, 10) if at is not None else ():
        if fits(cells, at, digit):
            {attempt}
    return at is None and cells

solve({puzzle})
"""


def view_of(script):
    return replay_script(script, "<script>")._all_reels[0].view


@pytest.mark.parametrize(
    ("form", "attempt"),
    [
        (str, "return solve(cells[:at] + str(digit) + cells[at + 1 :])"),
        (lambda text: list(map(int, text)), "cells[at] = digit; return solve(cells)"),
        (lambda text: list(map(int, text)), "return solve([*cells[:at], digit, *cells[at + 1 :]])"),
    ],
)
def test_a_sudoku_may_be_81_digits_in_a_line(form, attempt):
    puzzle = form("0" + SOLVED[1:40] + "0" + SOLVED[41:80] + "0")
    view = view_of(SUDOKU.format(attempt=attempt, puzzle=repr(puzzle)))
    pushes = view.history.first(9, "push")
    assert [step.item for step in pushes] == [(0, 0), (4, 4), (8, 8)]
    assert [str(step.grid[4][4]) for step in pushes] == ["0", SOLVED[40], SOLVED[40]]
    assert view.walk.box == 3 and view.findings.is_success(view.history.end)


@pytest.mark.parametrize("first", ["None", "{}"])
def test_a_dict_that_is_copied_for_each_call_pushes_its_new_entry(first):
    view = view_of(f"""
def colour(chosen={first}):
    for town in "abc"[len(chosen or ()) :][:1]:
        return colour({{**(chosen or {{}}), town: len(chosen or ())}})
colour()
""")
    labels = [view.label(step.item) for step in view.history.first(9, "push")]
    assert labels == ["chosen['a'] = 0", "chosen['b'] = 1", "chosen['c'] = 2"]


def test_a_helper_that_also_runs_before_the_search_is_still_a_helper():
    view = view_of("""
def settle(count):
    return count and settle(count - 1)
def search(depth):
    settle(9)
    return depth == 3 or search(depth + 1)
settle(9)
search(0)
""")
    assert view.history.followed == "search"


def test_searches_that_each_have_a_grid_do_not_show_it_as_it_was_left():
    history = view_of("""
def count(grid, col):
    if col < 3:
        grid[0][col] = 7
        count(grid, col + 1)
        grid[0][col] = 0
def make(tries):
    for number in range(tries):
        count([[0, 0, 0], [number] * 3], 0)
make(3)
""").history
    deepest = max(history, key=lambda step: len(step.stack))
    assert deepest.grid is None or deepest.grid[0] == (7, 7, 7)


@pytest.mark.parametrize("name", ["Maze", "Board", "deque", "list"])
def test_a_class_of_the_scripts_own_may_have_any_name(name):
    thing = type(name, (), {})()
    thing.size = 3
    assert short(thing) == f"{name}(size=3)"


@pytest.mark.parametrize(("wall", "floor"), [("#", " "), (True, False), ("w", "c")])
def test_a_large_grid_shows_what_is_written_on_it(wall, floor):
    view = view_of(f"""
grid, todo = [[{wall!r}] * 20 for _ in range(20)], [(1, 1)]
while todo:
    row, col = todo.pop()
    grid[0][row + 1] = grid[0][row] = {floor!r}
    todo += [(row + 2, col)] * (row < 5)
""")
    ax = Figure().add_subplot()
    view.draw(ax, view.history.end)
    row = np.asarray(ax.images[0].get_array())[0]
    assert (row[5] == row[6]).all() and (row[6] != row[7]).any()


def test_the_first_digits_of_a_whole_sudoku_are_no_cell():
    digits = [*map(int, SOLVED[:80]), 0]
    view = view_of(f"todo = [{digits}]\nold = todo.pop()\ntodo.append(old[:80] + [5])\ntodo.pop()")
    assert view.has_picture and not any(view.walk.cell(step.item) for step in view.history)


def test_a_shortened_item_keeps_the_order_of_its_numbers():
    view = view_of("""
grid, todo = [[0] * 4, [0] * 4], [((0, 0), [(0, 0)])]
while todo:
    (x, y), path = todo.pop()
    grid[y][x] = 1
    todo += [((x + 1, y), [*path, (x + 1, y)])] * (x < 3)
""")
    last = view.history.first(9, "push")[-1]
    assert view.history.turned and view.label(last.item) == "(…(3, 0)…)"


def test_a_header_that_is_popped_from_the_input_is_not_the_search():
    view = view_of("""
lines = "3|a|b".split("|")
def spell(word, size):
    return len(word) == size or spell(word + "a", size)
spell("", int(lines.pop(0)))
""")
    assert view.history.followed == "word"


def test_a_search_is_never_drawn_on_the_maze_of_another():
    history = view_of("""
def solve(maze):
    todo = [(0, 0)]
    while todo:
        row, col = todo.pop()
        if col < 3 and maze[row][col + 1] == ".":
            todo.append((row, col + 1))
def demo(mazes):
    for maze in mazes:
        solve(maze)
demo([["..##", "####"], ["....", "####"]])
""").history
    assert history.count("push") == 4
    assert not history.has_grid or history.start.grid[0] == tuple("....")
