"""Which variable or function is the stack, where a program has several that might be."""

import pytest

from lessons import record
from lessons.show.player.script import replay_script
from tests.running.test_forms import view_of
from tests.running.test_meaning import ROADS


def labels(view):
    return [view.label(step.item) for step in view.history.first(99, "push")]


def test_flags_that_are_undone_come_before_a_grid_of_best_distances():
    view = view_of("""
on_path, best = [[False] * 3 for _ in range(3)], [[9] * 3 for _ in range(3)]
def walk(row, col, steps):
    if max(row, col) < 3 and not on_path[row][col] and steps < best[row][col]:
        best[row][col] = steps
        on_path[row][col] = True
        walk(row, col + 1, steps + 1)
        walk(row + 1, col, steps + 1)
        on_path[row][col] = False
walk(0, 0, 0)
""")
    assert (view.history.followed, view.history.count("push")) == ("on_path", 9)


def test_a_board_that_is_cleared_out_of_order_gives_way_to_the_choices():
    view = view_of("""
board = [["."] * 3 for _ in range(3)]
def place(row, cols):
    if row < 3:
        for col in {0, 1, 2} - set(cols):
            board[row][col] = "R"
            place(row + 1, cols + [col])
        for col in range(3):
            board[row][col] = "."
place(0, [])
""")
    assert (view.history.followed, view.history.count("push")) == ("cols", 15)


@pytest.mark.parametrize(
    ("goal", "afterwards", "stack"), [("d", "", "abd"), ("f", "route.reverse()", "abef")]
)
def test_a_route_is_the_stack_even_if_never_popped_or_reversed_at_last(goal, afterwards, stack):
    view = view_of(f"""{ROADS}
route = []
def find(town):
    route.append(town)
    if town == {goal!r} or any(find(other) for other in roads[town]):
        return True
    route.pop()
find("a")
{afterwards}
""")
    assert view.history[-1].stack == tuple(stack)


def test_the_choices_come_before_a_stack_of_long_remarks():
    view = view_of("""
coins, reasons = [], []
def pay(left):
    for coin in range(1, left + 1):
        reasons.append(f"I take a coin of {coin}, because there is still {left} to pay")
        coins.append(coin)
        pay(left - coin)
        coins.pop()
        reasons.pop()
pay(2)
""")
    assert labels(view) == ["1", "1", "2"]


@pytest.mark.parametrize(("name", "second"), [("path", "R"), ("robot.path", (1, 0))])
def test_a_name_means_the_variable_that_has_just_that_name(name, second):
    script = """
class Robot:
    path = []
def walk(robot, row, col, path):
    robot.path.append((row, col))
    if row + col < 1:
        walk(robot, row + 1, col, path + "D")
        walk(robot, row, col + 1, path + "R")
    robot.path.pop()
walk(Robot(), 0, 0, "")
"""
    assert replay_script(script, "<script>", f"follow={name!r}").history[2].item == second


def test_a_flag_that_is_first_set_to_false_is_no_push():
    view = view_of("""
used = {}
def arrange():
    for letter in "ab":
        if not used.setdefault(letter, False):
            used[letter] = True
            arrange()
            used[letter] = False
arrange()
""")
    assert labels(view) == ["'a'", "'b'", "'b'", "'a'"]


def test_a_recursion_that_works_through_a_list_of_things_to_do_has_no_path():
    view = view_of("""
roads = {"a": "bc", "b": "de", "c": "fg", "d": "", "e": "", "f": "", "g": ""}
def explore(todo):
    if todo:
        for town in roads[todo.pop()]:
            todo.append(town)
        explore(todo)
explore(["a"])
""")
    assert view.history.followed == "todo" and not view.stack_is_path


def test_a_list_of_things_to_do_is_no_path_for_having_one_item_at_a_time():
    view = view_of("""
roads, todo = {"a": "b", "b": "c", "c": ""}, ["a"]
while todo:
    for town in roads[todo.pop()]:
        todo.append(town)
""")
    assert view.history.followed == "todo" and not view.stack_is_path


def test_a_slot_is_not_pushed_again_by_a_call_that_stays_in_its_row():
    view = view_of("""
cols = [None] * 2
def place(row, col):
    if row < 2 and col < 2:
        cols[row] = col
        place(row + 1, 0)
        place(row, col + 1)
place(0, 0)
""")
    assert labels(view)[:4] == ["place(0, 0)", "place(1, 0)", "place(2, 0)", "place(1, 1)"]


def test_a_memo_that_is_filled_on_the_way_back_is_no_stack():
    view = view_of("""
memo = {}
def factorial(n):
    if n not in memo:
        memo[n] = n * factorial(n - 1) if n else 1
    return memo[n]
factorial(2)
""")
    assert labels(view) == ["factorial(2)", "factorial(1)", "factorial(0)"]


def test_a_stack_class_from_another_cell_counts_though_it_never_pops():
    class Route:
        def __init__(self):
            self.towns = []

        def push(self, town):
            self.towns.append(town)

        def pop(self):
            return self.towns.pop()

    class Driver:
        def __init__(self):
            self.route = Route()

        def drive(self, roads, town):
            while town != "c":
                self.route.push(town)
                town = roads.get(town) or self.route.pop()

    history = record(Driver().drive, {"a": "b", "b": "c"}, "a", follow=True)
    assert history.end.stack == ("a", "b")


def test_a_generator_that_is_left_waiting_makes_room_for_the_next():
    view = view_of("""
def words(word):
    if len(word) == 2:
        yield word
    else:
        for letter in "ab":
            yield from words(word + letter)
searches = [words("x"), words("y")]
for search in searches:
    print(next(search))
""")
    assert [view.history[at].stack for at in view.solutions] == [("x", "a"), ("y", "a")]
