"""Programs as small libraries write them: with classes of their own, copies and helpers."""

import sys
from itertools import product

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
def other(grid, depth):
    return depth and other(grid, depth - 1)
def make(tries):
    other([[5] * 3] * 3, 1)
    for number in range(tries):
        count([[0, 0, 0], [number] * 3], 0)
    other([[6] * 3] * 3, 1)
make(3)
""").history
    deepest = max(history, key=lambda step: len(step.stack))
    assert deepest.grid == ((7, 7, 7), (0, 0, 0)) and str(deepest.item.change) == "grid[0][2] = 7"
    assert all(step.grid[0] == (0, 0, 0) for step in history if not step.stack)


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


SAVING = """
from copy import deepcopy
class Solver:
    def __init__(self):
        self.board = [[0, 0, 0], [0, 0, 0]]
    def solve(self, col):
        for digit in (1, 2) if col < 3 else ():
            {attempt}
Solver().solve(0)
"""


@pytest.mark.parametrize(
    "attempt",
    [
        "old = deepcopy(self.board); self.board[0][col] = digit; {call}; self.board = old",
        "old = self.board[:]; self.board[0][col] = digit; {call}; self.board = old",
        "self = deepcopy(self); self.board[0][col] = digit; {call}",
    ],
    ids=["saved", "saved too thinly", "copied with its owner"],
)
def test_the_grid_is_the_one_that_the_running_call_has(attempt):
    source, seen = SAVING.format(attempt=attempt.replace("; ", "\n" + " " * 12)), []
    spy = "seen.append(tuple(self.board[0])); "
    exec(source.format(call=spy + "self.solve(col + 1)"), {"seen": seen})
    history = view_of(source.format(call="self.solve(col + 1)")).history
    assert [step.grid[0] for step in history.first(99, "push")[1:]] == seen


def test_a_vertex_is_known_by_its_name():
    view = view_of("""
class Vertex:
    def __init__(self, key, *links):
        self.key, self.colour, self.distance, self.links = key, "white" * 20, 0, links
def visit(vertex):
    for other in vertex.links:
        visit(other)
visit(Vertex("A", Vertex("B"), Vertex("C")))
""")
    pushes = view.history.first(9, "push")
    assert [view.label(step.item) for step in pushes] == ["visit(<A>)", "visit(<B>)", "visit(<C>)"]
    assert list(map(view.node_text, pushes)) == ["A", "B", "C"]


def test_boards_that_are_objects_are_answers_and_a_decorator_returns_none_of_them():
    view = view_of("""
def timed(function):
    def wrapper(*args):
        return function(*args)
    return wrapper
class Board:
    def __init__(self, cols):
        self.cols = cols
def grow(board):
    if len(board.cols) == 2:
        return [board]
    return grow(Board([*board.cols, 0])) + grow(Board([*board.cols, 1]))
@timed
def solve():
    return grow(Board([]))
solve()
""")
    assert len(view.solutions) == 4 and view.history.returner == "solve"


def test_a_helper_that_sifts_its_list_is_no_frontier():
    view = view_of("""
def is_full(group):
    group = [digit for digit in group if digit]
    return len(group) == 3
is_full([1, 0, 2]), is_full([3, 0, 4])
""")
    assert view.history.followed is None


WALKER = """
class Walker:
    def __init__(self):
        self._board = [[0] * 3, [0] * 3]
    @property
    def board(self):
        return self._board
    def get_board(self):
        return self._board
    def walk(self, row, col):
        {board}[row][col] = col + 1
        return col == 2 or self.walk(row, col + 1)
Walker().walk(0, 0)
"""


@pytest.mark.parametrize("board", ["self.board", "self.get_board()"])
def test_a_grid_may_be_written_through_a_property_or_a_method(board):
    history = view_of(WALKER.format(board=board)).history
    assert history.first(9, "push")[-1].grid[0][:2] == (1, 2)


def test_a_grid_that_is_written_unseen_is_not_drawn_as_it_began():
    history = view_of("""
grid, todo = [[0] * 3, [0] * 3], [(0, 0)]
def get_grid():
    return globals()["grid"]
def fill(row, col):
    get_grid()[row][col] = 1
while todo:
    row, col = todo.pop()
    fill(row, col)
    todo += [(row, col + 1)] * (col < 2)
""").history
    assert len(history) and not history.has_grid


def test_a_list_in_which_an_item_is_only_replaced_is_no_frontier():
    view = view_of("""
def changed(cells, at):
    new = []
    for cell in cells:
        new.append(cell)
    new[at] = "x"
    return new
changed("abcd", 1)
""")
    assert view.history.followed is None


def test_a_path_whose_last_push_has_no_call_has_its_tree():
    view = view_of("""
path = []
def tour(left):
    if not left:
        path.append(object())
        path.pop()
    for town in left:
        path.append(object())
        tour(left - {town})
        path.pop()
tour({1, 2, 3})
""")
    assert view.history.followed == "path" and view.stack_is_path


def test_a_node_shows_its_vertex_and_not_a_note_on_it():
    view = view_of("""
links, parent, time = {"a": "bc", "b": "d", "c": "", "d": ""}, {}, {}
def visit(town):
    time[town] = len(time) + 2
    for other in links[town]:
        parent[other] = town
        visit(other)
visit("a")
""")
    assert list(map(view.node_text, view.history.first(9, "push"))) == list("abdc")


A_STAR = """
Maze, todo = [[0, 0, 0], [1, 1, 0]], [(3, 0, (0, 0), [(0, 0)])]
def solve():
    seen = set()
    while todo:
        _, cost, (row, col), path = todo.pop()
        seen.add((row, col))
        if (row, col) == (1, 2):
            return path, cost
        for r, c in (row + 1, col), (row, col + 1):
            if r < 2 and c < 3 and not Maze[r][c]:
                todo.append((9, cost + 1, (r, c), [*path, (r, c)]))
solve()
"""


def test_a_cell_may_come_third_and_a_path_with_its_cost():
    view, path = view_of(A_STAR), [(0, 0), (0, 1), (0, 2), (1, 2)]
    assert [view.walk.cell(step.item) for step in view.history.first(9, "pop")] == path
    assert view._trail(view.history.end, []) == path


def test_no_advice_names_a_grid_that_is_called_maze():
    assert not view_of(A_STAR).advice and view_of(A_STAR.replace("Maze", "plan")).advice


def test_a_loop_may_write_through_a_getter_and_undo_it_all():
    history = view_of("""
class Game:
    def __init__(self):
        self._cells = [[0] * 3 for _ in range(3)]
    def cells(self):
        return self._cells
game, stack, col = Game(), [], 0
while stack or col < 3:
    row = len(stack)
    if row == 3 or col == 3:
        col = stack.pop(); game.cells()[row - 1][col] = 0; col += 1
    else:
        game.cells()[row][col] = 1
        stack.append(col); col = 0
""").history
    assert (history.count("push"), history.cut_short) == (3 + 9 + 27, False)
    assert all(sum(map(sum, step.grid)) == len(step.stack) for step in history)


ROADS = "roads = {0: [1], 1: [0, 2], 2: [1, 3], 3: [2]}\n"


@pytest.mark.parametrize(
    ("at_the_goal", "result", "solutions"),
    [("pass", "order", 0), ("return order", "order if order[-1] == 3 else None", 1)],
)
def test_a_traversal_that_never_turns_back_has_found_no_path(at_the_goal, result, solutions):
    view = view_of(f"""{ROADS}
def visit(town, order):
    order.append(town)
    if town == 3:
        {at_the_goal}
    for other in roads[town]:
        if other not in order:
            visit(other, order)
    return {result}
visit(0, [])
""")
    assert view.findings.found_by(view.history.end) == solutions


def test_a_loop_that_keeps_iterators_names_its_towns_and_finds_no_path():
    view = view_of(f"""{ROADS}
def tour(start):
    order, stack = [start], [(start, iter(roads[start]))]
    while stack:
        other = next(stack[-1][1], None)
        if other is None:
            stack.pop()
        elif other not in order:
            order.append(other)
            stack.append((other, iter(roads[other])))
    return order
tour(0)
""")
    item = view.history[1].item
    assert (view.label(item), view.tag(item)) == ("(1, <list_iterator>)", "1")
    assert not view.solutions


def test_a_list_that_changes_on_the_line_of_a_push_shows_at_once_in_older_items():
    history = view_of("""
path, stack = [], []
for town in "abc":
    path.append(town); stack.append((town, path))
while stack:
    stack.pop()
""").history
    assert history[2].stack == tuple((town, ["a", "b", "c"]) for town in "abc")


def test_a_run_that_defeats_the_follower_is_not_called_long():
    view = view_of("""
class Wary(list):
    def __len__(self):
        raise ValueError
stack = Wary()
stack.append(1)
stack.pop()
""")
    assert view.history.notes[0].startswith("This run was too unusual to follow")


LINKED = """
class Node:
    def __init__(self, item, link=None):
        self.item, self.next = item, link
class Line:
    def __init__(self):
        self.first = self.last = None
    def push(self, item):
        {push}
    def pop(self):
        node, self.first = self.first, self.first.next
        return node.item
line = Line()
for letter in "abc":
    line.push(letter)
print([line.pop() for _ in range({pops})])
"""
JOIN_AT_THE_END = """node = Node(item)
        if self.first:
            self.last.next = node
        self.first, self.last = self.first or node, node"""


@pytest.mark.parametrize(
    ("push", "container", "most", "popped"),
    [
        ("self.first = Node(item, self.first)", "stack", "abc", "cba"),
        (JOIN_AT_THE_END, "queue", "abc", "abc"),
    ],
)
def test_a_linked_list_is_a_stack_or_a_queue(push, container, most, popped):
    view = view_of(LINKED.format(push=push, pops=3))
    history = view.history
    assert (history.followed, history.container) == ("line", container)
    assert history[2].stack == tuple(most) and [s.item for s in history[3:]] == list(popped)
    assert not view.solutions


@pytest.mark.parametrize("link", ["None", "self.first"])
def test_a_wrong_linked_list_shows_what_it_really_holds(link):
    push = f"self.first = Node(item); self.first.next = {link}"
    history = view_of(LINKED.format(push=push, pops=1)).history
    assert history.count("push") and all(len(step.stack) <= 1 for step in history)


def test_a_linked_list_with_a_dummy_node_is_not_followed():
    script = LINKED.format(push="self.first.next = Node(item, self.first.next)", pops=0)
    assert not view_of(script.replace("self.last = None", "Node('head')")).history.followed


def test_vertices_may_be_the_keys_of_each_others_dicts():
    view = view_of("""
class Vertex:
    def __init__(self, name):
        self.name, self.costs = name, {}
def visit(vertex, before):
    for other in vertex.costs:
        if other is not before:
            visit(other, vertex)
a, b, c = map(Vertex, "abc")
a.costs[b] = b.costs[a] = b.costs[c] = c.costs[b] = 1
visit(a, None)
""")
    assert [view.tag(step.item) for step in view.history[1:3]] == ["b,a", "c,b"]
    assert short(view.history[0].item.args[0]) == "Vertex(name='a', costs=…)"


CELLS = """
from copy import deepcopy
class Cell:
    {slots}
    def __init__(self, row, col):
        self.row, self.col, self.value = row, col, 0
board = [[Cell(row, col) for col in range(3)] for row in range(3)]
"""


@pytest.mark.parametrize("slots", ["", "__slots__ = 'row', 'col', 'value'"])
@pytest.mark.parametrize("handed_on", ["board", "deepcopy(board)"])
def test_a_board_of_objects_is_drawn_by_their_values(slots, handed_on):
    history = view_of(f"""{CELLS.format(slots=slots)}
def fill(board, at):
    for digit in (1, 2) if at < 3 else ():
        board[at][at].value = digit
        fill({handed_on}, at + 1)
        board[at][at].value = 0
fill(board, 0)
""").history
    deepest = [step for step in history if step.kind == "push" and len(step.stack) == 4]
    diagonals = [tuple(step.grid[at][at] for at in range(3)) for step in deepest]
    assert diagonals == list(product((1, 2), repeat=3))


def test_a_grid_that_a_loop_writes_and_restores_unseen_is_not_drawn_blank():
    history = view_of("""
from operator import setitem
board, stack = [[0] * 3 for _ in range(3)], []
for _ in range(2):
    for col in range(3):
        setitem(board[0], col, board[0][col] + 1)
        stack.append((0, col))
    while stack:
        setitem(board[0], stack.pop()[1], 0)
""").history
    assert history.count("push") == 6 and not history.has_grid


def test_a_dict_of_towns_says_more_than_a_stack_of_iterators():
    history = view_of(f"""{ROADS}
route, left = {{0: None}}, [iter(roads[0])]
while left:
    town = next(left[-1], None)
    if town is None:
        left.pop()
        route.popitem()
    elif town not in route:
        route[town] = None
        left.append(iter(roads[town]))
""").history
    assert [step.item[0] for step in history] == [1, 2, 3, 3, 2, 1]


def test_what_each_of_many_objects_saves_for_itself_is_not_the_stack():
    history = view_of("""
class Domain:
    def __init__(self):
        self.saved = []
    def save(self):
        self.saved.append("all")
    def restore(self):
        self.saved.pop()
domains, given = [Domain() for _ in "abc"], {}
def solve(name, rest):
    for value in (1, 2) if name else ():
        given[name] = value
        for domain in domains:
            domain.save()
        solve(rest[:1], rest[1:])
        for domain in domains:
            domain.restore()
        del given[name]
solve("a", "bc")
""").history
    assert history.followed == "given"


def test_aliases_of_classes_and_dicts_that_are_half_built_are_left_alone():
    history = view_of("""
from typing import Generic, TypeVar
class Heap(dict, Generic[TypeVar("T")]):
    def __init__(self):
        self.size = 0
    def __len__(self):
        return self.size
stack = []
stack.append((list[int], Heap[int], Heap()))
stack.pop()
""").history
    assert (len(history), history.stopped, history.cut_short) == (2, None, False)


def test_a_value_that_prints_on_several_lines_is_shown_on_one():
    assert short(type("Board", (), {"__repr__": lambda _: "Q.\n.Q"})()) == "Q. .Q"


def test_a_script_that_raises_the_recursion_limit_does_so_for_itself_alone():
    before = sys.getrecursionlimit()
    history = view_of(f"""
import sys
sys.setrecursionlimit({3 * before})
def down(n):
    return n and down(n - 1)
down({2 * before})
""").history
    assert (history.stopped, sys.getrecursionlimit()) == (None, before)


def test_copies_of_a_grid_are_drawn_even_if_the_first_call_outlasts_the_watch(monkeypatch):
    monkeypatch.setattr("lessons.running.following.WATCHED_LINES", 2)
    history = view_of("""
def fill(board, left):
    for _ in range(left):
        return fill([[left] * 3 for _ in board], left - 1)
fill([[0] * 3] * 3, 2)
""").history
    assert [step.grid[1][1] for step in history] == [0, 2, 1, 2, 0, 0]


def test_the_costs_in_a_node_are_no_cell():
    view = view_of("""
class Node:
    def __init__(self, parent, position, cost):
        self.parent, self.position, self.cost, self.guess = parent, position, cost, 50 - cost
maze, waiting = [[0, 0, 0], [1, 1, 0], [1, 1, 0]], [Node(None, (0, 0), 0)]
while waiting:
    node = waiting.pop()
    row, col = node.position
    for r, c in (row + 1, col), (row, col + 1):
        if r < 3 and c < 3 and not maze[r][c]:
            waiting.append(Node(node, (r, c), node.cost + 10))
""")
    cells = [view.walk.cell(step.item) for step in view.history.first(9, "push")]
    assert cells == [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]


def test_a_list_of_the_blank_cells_is_not_marks():
    history = view_of("""
board, blanks = [[0] * 3 for _ in range(3)], []
for col in range(3):
    blanks.append((0, col))
def fill(done):
    for row, col in blanks[done:][:1]:
        board[row][col] = 1
        fill(done + 1)
        board[row][col] = 0
fill(0)
""").history
    assert list(history.kinds) == ["push"] * 3 + ["pop"] * 3


def test_stacks_of_one_class_that_two_functions_use_are_not_one_stack():
    history = view_of("""
class Pile:
    def __init__(self):
        self.items = []
    def push(self, item):
        self.items.append(item)
    def pop(self):
        return self.items.pop()
def explore(seen):
    pile = Pile()
    for town in range(3):
        pile.push(town)
        seen.add(pile.pop())
def route(seen):
    pile = Pile()
    pile.push("home")
def both(seen):
    explore(seen), route(seen)
both(set())
""").history
    assert [step.item for step in history] == [0, 0, 1, 1, 2, 2]


def test_a_list_goes_by_the_name_under_which_it_is_replaced():
    history = view_of("""
def starts():
    found = []
    found.append(1)
    return found
def search():
    waiting = starts()
    while waiting:
        number, waiting = waiting[-1], waiting[:-1]
        if number < 3:
            waiting = waiting + [number + 1]
search()
""").history
    assert (history.followed, history.count("pop")) == ("waiting", 3)


def test_a_list_is_not_emptied_by_being_sorted_with_a_key():
    history = view_of("""
waiting = [5]
while waiting:
    waiting.sort(key=lambda number: -number)
    number = waiting.pop()
    if number > 3:
        waiting += [number - 2, number - 1]
""").history
    assert [step.item for step in history.first(9, "pop")] == [5, 3, 4, 2, 3]


def test_a_solver_may_hold_a_puzzle_that_holds_the_grid():
    history = view_of(f"""{CELLS.format(slots="")}
class Holder:
    def fill(self, at):
        if at < 3:
            self.puzzle.cells[at][at].value = 1
            self.fill(at + 1)
def main():
    solver = Holder()
    solver.puzzle = Holder()
    solver.puzzle.cells = board
    solver.fill(0)
main()
""").history
    assert [sum(map(sum, step.grid)) for step in history[:4]] == [0, 1, 2, 3]


@pytest.mark.parametrize("part", ["{1, 2}", "{}", "deque([1])", "iter([1]).__next__"])
def test_an_item_that_is_left_alone_does_not_change(part):
    history = view_of(f"""
from collections import deque
waiting = [(0, {part})]
while waiting:
    depth, _ = waiting.pop()
    waiting += [(depth + 1, {part}) for _ in range(2 * (depth < 2))]
""").history
    assert history.count("push") == 7 and not history.items_change


def test_a_search_and_its_path_may_have_private_names():
    script = """
class Speller:
    __word = []
    def __spell(self, left):
        for letter in "ab" if left else "":
            self.__word.append(letter), self.__spell(left - 1), self.__word.pop()
    def run(self):
        self.__spell(2)
Speller().run()
"""
    history = view_of(script).history
    assert (history.followed, history.nested) == ("self.__word", True)
    assert history.advice == ['For another stack, add `follow="__spell"`.']


TREES = """
def trees(size):
    if not size:
        yield "."
    for left in range(size):
        for a, b in {pairs}:
            yield f"({{a}}{{b}})"
list(trees(3))
"""


def test_a_generator_that_waits_to_go_on_stays_on_the_stack():
    pairs = "((a, b) for a in trees(left) for b in trees(size - 1 - left))"
    view = view_of(TREES.format(pairs=pairs))
    stacks = [[call.args[0] for call in view.history[at].stack] for at in view.solutions]
    assert len(stacks) == 5 and stacks[0] == [3, 0, 2, 0, 1, 0, 0]


def test_generators_that_take_turns_make_no_stack():
    history = view_of(TREES.format(pairs="zip(trees(size - 1), trees(size - 1))")).history
    assert not history and "the generators take turns" in history.notes[0]


def test_a_path_comes_before_the_options_that_it_is_chosen_from():
    history = view_of("""
from collections import deque
options, firsts, order = deque("abc"), [], []
while not order or firsts:
    if options:
        order.append(options.pop())
        if len(firsts) < len(order):
            firsts.append(order[-1])
        continue
    while order:
        options.appendleft(order.pop())
        if options[-1] != firsts[-1]:
            break
        firsts.pop()
    if not firsts:
        break
""").history
    assert history.followed == "order"


def test_an_entry_whose_value_is_a_pair_is_tagged_with_its_key():
    view = view_of("""
came = {}
def walk(town, left):
    for other in "ab" if left else "":
        came[other * left] = town, other
        walk(other, left - 1)
        del came[other * left]
walk("s", 2)
""")
    assert [view.node_text(step) for step in view.history.first(3, "push")] == ["aa", "a", "b"]


def test_flags_that_are_made_for_each_start_do_not_hide_the_letters():
    history = view_of("""
def hunt(letters, used, row, col):
    if row < 3 and col < 3 and not used[row][col] and letters[row][col] != "x":
        used[row][col] = True
        hunt(letters, used, row + 1, col), hunt(letters, used, row, col + 1)
        used[row][col] = False
def hunt_all(letters):
    for col in range(3):
        hunt(letters, [[False] * 3 for _ in range(3)], 0, col)
hunt_all([list("cat"), list("xre"), list("dxs")])
""").history
    assert history.grid_name == "letters"


@pytest.mark.parametrize("parameters", ["self, word", "self, *args"])
def test_a_methods_decorator_is_seen_through(parameters):
    history = view_of(f"""
def logged(method):
    def wrapper({parameters}):
        return method({parameters})
    return wrapper
class Speller:
    @logged
    def spell(self, word):
        for letter in "ab" if len(word) < 2 else "":
            self.spell(word + letter)
Speller().spell("")
""").history
    assert history.notes == ["The stack is the argument `word` of `spell`."]


def test_a_search_may_be_an_objects_iter():
    view = view_of("""
class Words:
    def __init__(self, start):
        self.start = start
    def __iter__(self):
        if len(self.start) == 2:
            yield [self.start]
        for letter in "ab" if len(self.start) < 2 else "":
            yield from Words(self.start + letter)
list(Words(""))
""")
    assert (view.history.followed, len(view.solutions)) == ("__iter__", 4)


def test_a_function_that_hands_on_whatever_it_is_given_is_no_search():
    history = view_of("""
def checked(work, *args, **options):
    return work(*args, **options)
def spell(word, *args, **options):
    for letter in "ab" if len(word) < 2 else "":
        spell(word + letter)
checked(checked, len, [1])
checked(checked, spell, "")
""").history
    assert (history.notes, history.advice) == (["The stack is the argument `word` of `spell`."], [])


def test_cells_that_are_noted_only_before_the_search_are_not_marks():
    history = view_of("""
grid, linked = [[0] * 3 for _ in range(3)], {}
linked[0, 1] = "="
linked[0, 2] = "="
def fill(col):
    if col < 3:
        grid[0][col] = 1
        fill(col + 1)
        grid[0][col] = 0
fill(0)
""").history
    assert history.count("push") == 3 and not history.count("visit")
