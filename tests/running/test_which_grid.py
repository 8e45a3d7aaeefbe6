"""Which grid is drawn and how, and what only looks like one."""

import pytest

from tests.running.test_forms import view_of

NO_GRIDS = {
    "pairs of airports": """
flights, todo = {"LHR": ["JFK", "CDG"], "JFK": ["SFO"]}, [("AMS", "LHR")]
while todo:
    _, here = todo.pop()
    for there in flights.get(here, ()):
        todo.append((here, there))
""",
    "a day and a sum far beyond the table": """
gains, todo = [[1, 2, 1], [2, 1, 2], [1, 1, 2]], [(0, 50)]
while todo:
    day, money = todo.pop()
    for deal in range(2) if day < 2 else ():
        todo.append((day + 1, money + gains[day][deal]))
""",
    "a town and a fare that jump about the table": """
fares, todo = [[0, 0, 0, 3], [0, 0, 0, 0], [0, 0, 0, 0], [0, 1, 2, 0]], [(0, 0)]
while todo:
    town, paid = todo.pop()
    for other in range(4):
        if fares[town][other]:
            todo.append((other, paid + fares[town][other]))
""",
    "a table of moves": """
moves = [[0, 1], [1, 0], [0, -1], [-1, 0]]
def walk(path):
    for down, across in moves:
        cell = path[-1][0] + down, path[-1][1] + across
        if cell not in path and 0 <= min(cell) <= max(cell) < 2:
            walk(path + [cell])
walk([(0, 0)])
""",
    "a dict with other keys than cells": """
notes = {(2, 2): "treasure", "owner": "Ann"}
def walk(row, col):
    if max(row, col) < 3 and (row, col) not in notes:
        walk(row + 1, col)
        walk(row, col + 1)
walk(1, 1)
""",
    "a memo of 81 numbers": """
memo = [-1] * 81
def fib(n):
    if memo[n] < 0:
        memo[n] = n if n < 2 else fib(n - 1) + fib(n - 2)
    return memo[n]
fib(5)
""",
}
ROOKS = """
board = [[None] * 3 for _ in range(3)]
def place(row, free):
    for col in range(3) if row < 3 else ():
        if free[row][col] == "y":
            board[row][col] = {rook}
            place(row + 1, [[*line[:col], "n", *line[col + 1 :]] for line in free])
            board[row][col] = None
place(0, [["y"] * 3 for _ in range(3)])
"""


@pytest.mark.parametrize("name", NO_GRIDS)
def test_what_only_looks_like_a_grid_is_not_drawn(name):
    history = view_of(NO_GRIDS[name]).history
    assert history.count("push") > 3 and history.start.grid is None


@pytest.mark.parametrize("rook", [1, ("rook", "white")])
def test_the_board_that_is_the_stack_is_drawn_and_no_copy_beside_it(rook):
    view = view_of(ROOKS.format(rook=rook))
    push, pop = view.history[2:4]
    assert push.grid == ((rook, None, None), (None, rook, None), (None, None, rook))
    assert view.say(pop) == "Set (2, 2) back to None: a pop."


def test_a_grid_that_a_call_changes_and_hands_on_is_read_as_it_was_then():
    view = view_of("""
def place(row, board):
    new = [line[:] for line in board]
    for col in range(3) if row < 3 else ():
        if not any(line[col] for line in board):
            new[row][col] = 1
            place(row + 1, new)
            new[row][col] = 0
place(0, [[0] * 3 for _ in range(3)])
""")
    assert view.history[2].stack == ((0, 0), (1, 1), (2, 2))


def test_a_loop_may_read_an_array_with_one_index():
    view = view_of("""
import numpy as np
maze, todo = np.array([[0, 0, 1], [1, 0, 0], [1, 0, 0]]), [(0, 0)]
while todo:
    row, col = todo.pop()
    for cell in (row + 1, col), (row, col + 1):
        if max(cell) < 3 and not maze[cell]:
            todo.append(cell)
""")
    assert "The grid is `maze`." in view.notes


def test_cells_that_fit_a_wide_field_only_when_turned_are_x_and_y():
    view = view_of("""
field = [".....", ".....", "....."]
def walk(x, y):
    if field[y][x] == "." and x < 4:
        walk(x + 1, y)
walk(0, 1)
""")
    assert "This code writes a cell as (x, y), which is (column, row)." in view.notes


def test_a_flood_fill_that_paints_as_it_pushes_has_no_path():
    view = view_of("""
def fill(image):
    todo = []
    image[0][0] = 7
    todo.append((0, 0))
    while todo:
        row, col = todo.pop()
        for r, c in (row + 1, col), (row, col + 1):
            if max(r, c) < 3 and image[r][c] == 0:
                image[r][c] = 7
                todo.append((r, c))
fill([[0] * 3 for _ in range(3)])
""")
    assert view.say(view.history.first(1, "push")[0]) == "Push (0, 0)."
    assert not view.stack_is_path


def test_a_latin_square_of_five_is_not_judged_as_a_sudoku():
    view = view_of("""
grid = [[1, 0, 0, 0, 0], [0, 0, 2, 0, 0], [0, 0, 0, 0, 3], [0] * 5, [0] * 5]
def solve(at):
    row, col = at // 5, at % 5
    if at == 25 or grid[row][col]:
        return at == 25 or solve(at + 1)
    for digit in range(1, 6):
        if digit not in grid[row] and all(line[col] != digit for line in grid):
            grid[row][col] = digit
            if solve(at + 1):
                return True
            grid[row][col] = 0
solve(0)
""")
    assert (view.walk.box, len(view.solutions)) == (0, 1)
