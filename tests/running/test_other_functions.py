"""The other functions of a program neither take the place of its search nor hide its steps."""

import pytest

from lessons.running import following
from tests.running.test_forms import view_of
from tests.running.test_which_stack import labels


def test_a_script_that_tests_each_digit_with_a_loop_searches_once():
    view = view_of("""
grid = [[1, 0, 0], [0, 0, 0], [0, 0, 0]]
def fits(row, col, digit):
    for at in range(3):
        if digit in (grid[row][at], grid[at][col]):
            return False
    return True
for col in (1, 2):
    for digit in (1, 2, 3):
        if fits(0, col, digit):
            grid[0][col] = digit
            print(grid)
            grid[0][col] = 0
""")
    assert labels(view) == ["(0, 1)", "(0, 1)", "(0, 2)", "(0, 2)"]


def test_a_script_with_a_stack_of_its_own_may_call_a_recursion_for_each_item():
    view = view_of("""
def digit_sum(n):
    return n and n % 10 + digit_sum(n // 10)
def children(n):
    return [10 * n + 1, 10 * n + 2] if digit_sum(n) < 3 else []
todo = [1]
while todo:
    todo.extend(children(todo.pop()))
""")
    assert labels(view) == ["1", "11", "12", "111", "112"]


def test_a_search_may_return_objects_that_no_other_recursion_gets():
    view = view_of("""
class Plan:
    def __init__(self, coins):
        self.coins = coins
def fewest(left):
    plans = [fewest(left - coin) for coin in (1, 2) if coin <= left]
    return Plan(min((plan.coins + 1 for plan in plans), default=0))
def stars(n):
    return "*" + stars(n - 1) if n else ""
print(stars(fewest(4).coins))
""")
    assert view.history.followed == "fewest"


def test_neither_a_constructor_that_builds_a_tree_nor_its_comprehension_is_a_search():
    view = view_of("""
family = {"a": "bc", "b": "de", "c": "fg"}
class Node:
    def __init__(self, names):
        self.children = [Node(family.get(name, "")) for name in names]
def height(node):
    return 1 + height(node.children[0]) if node.children else 0
height(Node("bc"))
""")
    assert view.history.followed == "height" and not view.history.advice


def test_a_push_in_a_function_that_is_no_stacks_method_keeps_its_own_line():
    view = view_of("""
cols = []
def place(col):
    cols.append(col)
def solve():
    for col in range(len(cols), 2):
        place(col)
        solve()
        cols.pop()
solve()
""")
    assert {step.line for step in view.history.first(9, "push")} == {4}


@pytest.mark.parametrize("options", ["return range(size)", "yield from range(size)"])
def test_a_long_run_loses_no_step_to_functions_that_change_nothing_themselves(options, monkeypatch):
    monkeypatch.setattr(following, "WATCHED_MOVES", 20)
    view = view_of(f"""
path = []
def options(size):
    {options}
def add(digit):
    path.append(digit)
def remove():
    path.pop()
def choose(digit):
    add(digit)
def undo():
    remove()
def count():
    for digit in options(2 if len(path) < 8 else 0):
        choose(digit)
        count()
        undo()
count()
""")
    assert view.counts(view.history.end) == ["510 pushes", "510 pops"]


def test_a_note_says_if_early_calls_are_left_out():
    view = view_of("""
def steps(n):
    return steps(n - 1) + 1 if n > 250 else 0
def survey(most):
    return [steps(n) for n in range(most)]
survey(253)
""")
    note = "Some calls from before the function first called itself are left out."
    assert note in view.history.notes
