"""Stars, crosses and labels say no more than the run shows."""

import pytest

from lessons.show.views.tree import Tree
from tests.running.test_forms import view_of

ROADS = 'roads = {"a": "bc", "b": "de", "c": "f", "d": "", "e": "f", "f": ""}\n'
TWIGS = """
class Twig:
    def __init__(self, number, left=None, right=None):
        self.number, self.left, self.right = number, left, right
tree = Twig(1, Twig(2, Twig(4), Twig(5)), Twig(3, None, Twig(6, Twig(7))))
"""


def starred(view):
    """The stacks at the solutions."""
    return [view.history[index].stack for index in view.findings.in_the_tree]


def tags(view):
    return [view.node_text(step) for step in view.history.first(99, "push")]


def test_the_best_of_several_returned_paths_leaves_the_others_uncrossed():
    view = view_of(f"""{ROADS}
def nearest(route):
    if route[-1] == "f":
        return route
    found = [nearest(route + [town]) for town in roads[route[-1]]]
    return min(filter(None, found), key=len, default=None)
nearest(["a"])
""")
    assert starred(view) == [tuple("acf")] and not Tree(view).knows_dead_ends


@pytest.mark.parametrize(
    ("line", "stacks"),
    [
        ("self.best = route[:]", ["abef", "acf"]),
        ("self.best = list(route)", ["abef", "acf"]),
        ("self.best, self.planner = route[:], roads", ["abef", "acf"]),
        ("self.best = len(route)", []),
        ("self.best = route[-1]", []),
        ("best = route[:]", []),
    ],
)
def test_a_copy_of_the_stack_that_outlives_its_call_is_an_answer(line, stacks):
    view = view_of(f"""{ROADS}
class Planner:
    def extend(self, route):
        if route[-1] == "f":
            {line}
        for town in roads[route[-1]]:
            route.append(town)
            self.extend(route)
            route.pop()
Planner().extend(["a"])
""")
    assert starred(view) == list(map(tuple, stacks)) and not Tree(view).knows_dead_ends


@pytest.mark.parametrize(
    ("store", "add", "count", "crosses"), [("[]", "append", 2, True), ("set()", "add", 1, False)]
)
def test_a_set_of_answers_may_hide_one_that_came_twice(store, add, count, crosses):
    view = view_of(f"""
found = {store}
def pay(coins, used):
    if sum(used) == 3:
        found.{add}(tuple(used))
    for at, coin in enumerate(coins if sum(used) < 3 else ()):
        pay(coins[at + 1 :], used + [coin])
pay([1, 2, 2], [])
""")
    assert (len(starred(view)), Tree(view).knows_dead_ends) == (count, crosses)


def test_answers_that_come_between_the_same_two_steps_are_all_announced():
    view = view_of("""
def orders(word):
    for rest in orders(word[1:]) if word[1:] else [""]:
        yield from (rest[:at] + word[0] + rest[at:] for at in range(len(word)))
list(orders("abc"))
""")
    assert view.say(view.history[2]).endswith("Next, solutions 1 to 6 are yielded.")


def test_a_note_on_the_caller_is_not_the_label_of_its_first_call():
    view = view_of(f"""{ROADS}
def explore(roads, state, town):
    state[town] = "open"
    for other in roads[town][:1]:
        explore(roads, state, other)
explore(roads, {{}}, "a")
""")
    assert tags(view) == ["a", "b", "d"]


def test_counters_that_a_choice_raises_together_are_not_the_choices():
    history = view_of("""
near, barred, guests = [(0, 1, 2), (0, 1, 2), (0, 1, 2, 3), (2, 3, 1)], [0] * 4, set()
def invite(guest):
    if guest < 4 and not barred[guest]:
        guests.add(guest)
        for other in near[guest]:
            barred[other] += 1
        invite(guest + 1)
        for other in near[guest]:
            barred[other] -= 1
        guests.remove(guest)
    if guest < 4:
        invite(guest + 1)
invite(0)
""").history
    assert history.followed == "guests"


def test_a_dict_may_be_undone_with_popitem():
    history = view_of("""
seats = {}
def seat(guest):
    for chair in "ab" if guest < 2 else "":
        seats[guest] = chair
        seat(guest + 1)
        seats.popitem()
seat(0)
""").history
    assert history[1].stack == ((0, "a"), (1, "a"))


def test_cells_that_are_still_to_do_are_not_marks():
    history = view_of("""
pond = [[1, 1, 1], [1, 1, 1], [1, 1, 1]]
wet = {(0, 0), (0, 1), (1, 1)}
def drain(row, col):
    if (row, col) in wet and pond[row][col]:
        wet.remove((row, col))
        drain(row, col + 1), drain(row + 1, col)
drain(0, 0)
""").history
    assert history.count("push") == 7 and not history.start.visited


def test_a_list_that_only_reverses_the_output_is_not_the_stack():
    loop = view_of(f"""{TWIGS}
output, waiting = [], [tree]
while waiting:
    twig = waiting.pop()
    output.append(twig.number)
    waiting.extend(filter(None, (twig.left, twig.right)))
while output:
    print(output.pop())
""")
    assert loop.history.followed == "waiting"
    assert loop.label(loop.history[0].item) == "Twig(number=1, left=…, right=…)"
    recursion = view_of(f"""{ROADS}
output = []
def finish(town):
    for other in roads[town]:
        finish(other)
    output.append(town)
finish("a")
while output:
    print(output.pop())
""")
    assert tags(recursion) == list("abdefcf")


def test_a_node_that_is_too_long_to_show_goes_by_its_own_name_even_beside_none():
    view = view_of(f"""{TWIGS}
def size(twig):
    return 1 + size(twig.left) + size(twig.right) if twig else 0
size(tree)
""")
    assert [view.label(step.item) for step in view.history[:2]] == ["size(<1>)", "size(<2>)"]


def test_a_string_may_grow_by_several_letters():
    view = view_of("""
def sums(text, left):
    for sign in "+-" if left else "":
        sums(text + sign + left[0], left[1:])
sums("1", "23")
""")
    assert view.history[2].stack == ("1", "+2", "+3")


def test_a_call_with_many_changing_arguments_is_tagged_with_the_first():
    view = view_of("""
def move(discs, source, spare, target):
    if discs > 1:
        move(discs - 1, source, target, spare)
        move(discs - 1, spare, source, target)
move(3, "A", "B", "C")
""")
    assert tags(view) == list("3211211")


def test_a_given_stack_that_is_rearranged_is_no_search():
    view = view_of("""
def without(pile, card):
    aside = []
    while pile[-1] != card:
        aside.append(pile.pop())
    pile.pop()
    for _ in aside[:]:
        pile.append(aside.pop())
    return pile
without([5, 6, 7, 8, 9], 7)
""")
    assert view.history.followed == "pile" and not (view.solutions or view.stack_is_path)


def test_the_player_says_when_the_grid_is_one_of_several():
    view = view_of("""
def flood(sea, row, col):
    if row < 3 and col < 3 and not sea[row][col]:
        sea[row][col] = True
        flood(sea, row + 1, col), flood(sea, row, col + 1)
def both(size):
    for sea in [[[False] * size for _ in range(size)] for _ in "ab"]:
        flood(sea, 0, 0)
both(3)
""")
    assert view.notes == ["The grid is whichever one the running call has as `sea`."]


def test_a_call_that_succeeds_in_a_search_that_fails_is_no_dead_end():
    script = f"""{ROADS}
def avoids(town, wall):
    return town != wall and all(avoids(other, wall) for other in roads[town])
def reaches(town, goal):
    return town == goal or any(reaches(other, goal) for other in roads[town])
"""
    assert not Tree(view_of(script + 'avoids("a", "c")')).knows_dead_ends
    assert Tree(view_of(script + 'reaches("a", "z")')).knows_dead_ends


def test_an_answer_that_is_not_stored_because_it_is_there_already_is_no_dead_end():
    view = view_of("""
found = []
def arrange(rest, row):
    if not rest and row not in found:
        found.append(row)
    for at in range(len(rest)):
        arrange(rest[:at] + rest[at + 1 :], row + [rest[at]])
arrange([1, 1, 2], [])
""")
    assert len(starred(view)) == 3 and not Tree(view).knows_dead_ends


@pytest.mark.parametrize("on_arrival", ["return 0", "print(goal); return 0"])
@pytest.mark.parametrize(("goal", "is_advised"), [((2, 3), True), ((0, 3), False)])
def test_a_maze_is_not_advised_if_its_corner_is_not_the_goal(on_arrival, goal, is_advised):
    view = view_of(f"""
floor, goal, path = [[0, 0, 0, 0], [0, 1, 0, 1], [0, 0, 0, 0]], {goal}, []
def moves_from(row, col):
    path.append((row, col))
    if (row, col) == goal:
        path.pop()
        {on_arrival}
    fewest = 99
    for r, c in (row + 1, col), (row, col + 1), (row - 1, col):
        if 0 <= r < 3 and c < 4 and not floor[r][c] and (r, c) not in path:
            fewest = min(fewest, 1 + moves_from(r, c))
    path.pop()
    return fewest
moves_from(0, 0)
""")
    assert bool(view.advice) == is_advised


def test_flags_that_each_call_sets_and_clears_have_a_tree():
    view = view_of("""
roads, is_open = {0: [1, 2], 1: [], 2: [1]}, [False] * 3
def explore(town):
    is_open[town] = True
    for other in roads[town]:
        explore(other)
    is_open[town] = False
explore(0)
""")
    assert view.history.followed == "is_open" and view.stack_is_path


def test_a_node_on_a_grid_is_labelled_with_its_cell():
    view = view_of("""
class Node:
    def __init__(self, state, parent):
        self.state, self.parent = state, parent
walls, waiting = [[False, False, False], [True, True, False], [True, True, False]], []
waiting.append(Node((0, 0), None))
while waiting:
    node = waiting.pop()
    row, col = node.state
    for r, c in (row + 1, col), (row, col + 1):
        if r < 3 and c < 3 and not walls[r][c]:
            waiting.append(Node((r, c), node))
""")
    assert view.label(view.history[2].item) == "(…(0, 1)…)"


def test_a_list_that_is_only_filled_is_no_stack_for_a_pop_that_never_runs():
    history = view_of(f"""{ROADS}
import sys
sys.path.append(sys.path.pop())
def other():
    done = [1]
    done.pop()
class Map:
    towns = []
    def forget(self):
        self.towns.pop()
for town in roads:
    Map.towns.append(town)
def finish(town, done):
    for other in roads[town]:
        finish(other, done)
    done.append(town)
finish("a", [])
""").history
    assert (history.followed, history.advice) == ("finish", [])


def test_the_parts_of_answers_that_are_stored_beside_them_are_not_answers():
    view = view_of("""
squares, boards = [], []
def place(cols):
    if len(cols) == 3:
        boards.append(cols)
        for square in enumerate(cols):
            squares.append(square)
    for col in {0, 1, 2}.difference(cols):
        place([*cols, col])
place([])
""")
    assert len(starred(view)) == 6


@pytest.mark.parametrize(("test", "count"), [("True", 0), ("not roads[town]", 3)])
def test_towns_that_are_yielded_on_the_way_are_no_answers(test, count):
    view = view_of(f"""{ROADS}
def visit(town):
    if {test}:
        yield town
    for other in roads[town]:
        yield from visit(other)
list(visit("a"))
""")
    assert len(starred(view)) == count


def test_a_node_goes_by_its_choice_even_if_its_parent_comes_first():
    view = view_of("""
class Choice:
    def __init__(self, parent, is_taken, number):
        self.parent, self.number, self.is_taken = parent, number, is_taken
def choose(choice, left):
    for number in left[:2]:
        choose(Choice(choice, True, number), left[2:])
choose(Choice(None, False, None), [7, 8, 9])
""")
    assert tags(view)[1:] == list("7989")


def test_a_call_shows_its_starred_arguments_and_a_node_its_truth_value():
    calls = view_of("""
class Counter:
    @classmethod
    def count(cls, left, *seen):
        return left and cls.count(left - 1, left)
Counter.count(2)
""")
    assert calls.label(calls.history[1].item) == "count(1, (2,))"
    flags = view_of("""
def choose(taken):
    for is_taken in (True, False) if len(taken) < 2 else ():
        choose([*taken, is_taken])
choose([])
""")
    assert tags(flags) == list("TTFFTF")


def test_a_log_that_every_call_returns_is_not_a_path_that_lacks_its_pop():
    view = view_of(f"""{ROADS}
def visit(town, order):
    for other in roads[town]:
        order.append(other)
        visit(other, order)
    return order
visit("a", ["a"])
""")
    assert view.history.followed == "visit"


@pytest.mark.parametrize("is_imported", [False, True])
def test_a_list_that_is_weeded_before_the_search_is_not_its_frontier(
    is_imported, tmp_path, monkeypatch
):
    names = 'names = []\nnames += list("abcdefgh" * 9)\nnames = list(dict.fromkeys(names[::-1]))\n'
    (tmp_path / "some_names.py").write_text(names + "names.append(names.pop())\n")
    monkeypatch.syspath_prepend(tmp_path)
    history = view_of(f"""{ROADS}{"import some_names" if is_imported else names}
def visit(town):
    for other in roads[town]:
        visit(other)
visit("a")
""").history
    assert (history.followed, history.advice) == ("visit", [])


def test_sums_that_a_recursion_yields_are_no_answers():
    view = view_of("""
def sums(numbers):
    for total in sums(numbers[1:]) if numbers[1:] else [0]:
        yield from (total, total + numbers[0])
print(5 in sums([1, 2, 3]))
""")
    assert view.history.count("push") == 3 and not view.solutions


def test_a_stack_of_finished_towns_is_not_the_search_even_if_its_class_can_pop():
    view = view_of(f"""{ROADS}
class Pile:
    items = []
    def push(self, item):
        self.items.append(item)
    def pop(self):
        return self.items.pop()
def finish(town, pile):
    for other in roads[town]:
        finish(other, pile)
    pile.push(town)
finish("a", Pile())
""")
    assert tags(view) == list("abdefcf")


def test_cells_that_a_loop_lists_and_the_search_takes_out_are_not_marks():
    history = view_of("""
board, left = [[0] * 3 for _ in range(3)], {}
for col in range(3):
    left[0, col] = [1, 2]
def fill():
    for row, col in list(left)[:1]:
        digits, struck = left.pop((row, col)), {}
        for other in [(row, col), *left]:
            struck[other] = 1
        for board[row][col] in digits:
            fill()
        board[row][col], left[row, col] = 0, digits
fill()
""").history
    assert history.count("push") and not history.count("visit")


def test_a_table_that_is_made_after_the_start_is_chosen_is_not_the_picture():
    history = view_of("""
turns, links = [None] * 5, [[None] * 4 for _ in range(4)]
turns[1] = 0
for at, to in (0, 3), (3, 2), (2, 4):
    links[at][0] = to
def follow(mirror):
    for turn in (0, 1) if mirror < 4 else ():
        turns[mirror] = turn
        follow(links[mirror][0])
        turns[mirror] = None
follow(0)
""").history
    assert history.followed == "turns" and not history.has_grid


def test_a_method_that_calls_itself_on_another_object_shows_that_object():
    view = view_of("""
class Word:
    def __init__(self, text):
        self.text = text
    def grow(self):
        for child in [Word(self.text + x) for x in "ab" if len(self.text) < 3]:
            child.grow()
Word("c").grow()
""")
    assert view.label(view.history[1].item) == "grow(Word(text='ca'))"
    assert tags(view)[:4] == ["c", "ca", "caa", "cab"]


def test_a_depth_and_a_bound_that_rises_between_searches_are_no_cell():
    history = view_of("""
table = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]
def deepen(depth, bound):
    return depth < bound and table[0][0] + deepen(depth + 1, bound)
def search(most):
    for bound in range(most):
        deepen(0, bound)
search(4)
""").history
    assert repr(history.first(9, "push")[-1].item) == "deepen(2, 3)"


def test_a_helper_that_ran_twice_before_the_search_is_not_named_as_the_search():
    script = """
def runs(count):
    return [""] if not count else [rest + "x" for rest in runs(count - 1)]
options = runs(1)
options += runs(2)
"""
    search = """
def fill(rows):
    for option in options if len(rows) < 3 else ():
        fill(rows + [option])
fill([])
"""
    assert "This is the call on line 5." in view_of(script).history.notes[-1]
    assert view_of(script + search).history.notes == ["The stack is the argument `rows` of `fill`."]


@pytest.mark.parametrize(("name", "box"), [("latin", 0), ("sudoku", 2)])
def test_a_small_latin_square_that_keeps_the_rule_of_the_boxes_by_chance_has_none(name, box):
    view = view_of(f"""
{name} = square = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [0, 0, 0, 0]]
def fill(col):
    for digit in {{1, 2, 3, 4}} - {{row[col] for row in square}} if col < 4 else ():
        square[3][col] = digit
        if fill(col + 1):
            return True
        square[3][col] = 0
    return col == 4
fill(0)
""")
    assert (view.walk.box, view.findings.is_success(view.history.end)) == (box, bool(box))


def test_a_recursion_that_builds_the_tree_is_not_its_search():
    history = view_of(f"""{TWIGS}
def grow(name):
    return Twig(name, grow(name + "l"), grow(name + "r")) if len(name) < 5 else None
def find(twig, name):
    return twig and (twig.number == name or find(twig.left, name) or find(twig.right, name))
find(grow("t"), "tlr")
""").history
    assert history.followed == "find"


def test_a_helper_that_the_script_calls_too_begins_no_other_search():
    history = view_of(f"""{ROADS}
def length(word):
    return 1 + length(word[1:]) if word else 0
def routes(route):
    for town in roads[route[-1]] if length(route) else "":
        yield from routes(route + town)
    yield route
for route in [*routes("a")]:
    print(length([*route]))
""").history
    assert (history.followed, history.count("push")) == ("route", 7)


def test_a_count_for_each_level_is_not_the_choices():
    history = view_of("""
tries = {}
def toss(left):
    for _ in range(2 if left else 0):
        tries[left] = tries.get(left, 0) + 1
        toss(left - 1)
toss(3)
""").history
    assert history.followed == "toss"


def test_a_path_that_runs_empty_between_its_starts_has_a_tree():
    view = view_of("""
row, untried = [], [["c", "a", "b"]]
while untried:
    if untried[-1]:
        row.append(untried[-1].pop())
        untried.append([name for name in "cab" if name not in row])
    else:
        untried.pop()
        del row[-1:]
""")
    assert view.history.followed == "row" and view.stack_is_path


@pytest.mark.parametrize("has_grid", [True, False])
def test_a_node_with_a_cell_may_come_after_its_cost_and_its_ticket(has_grid):
    view = view_of(f"""
import heapq, itertools
class Node:
    def __init__(self, cell):
        self.cell = cell
{"floor = [[0] * 3 for _ in range(3)]" * has_grid}
tickets, seen = itertools.count(50), set()
heap = [(40, next(tickets), Node((0, 0)))]
while heap:
    cost, _, node = heapq.heappop(heap)
    row, col = node.cell
    for r, c in (row + 1, col), (row, col + 1):
        if r < 3 and c < 3 and (r, c) not in seen {"and not floor[r][c]" * has_grid}:
            seen.add((r, c))
            heapq.heappush(heap, (cost + c, next(tickets), Node((r, c))))
""")
    node = view.history.first(2, "push")[1].item
    assert view.tag(node[-1]) == "1,0" and view.history.has_grid == has_grid
    assert not has_grid or view.walk.cell(node) == (1, 0)


def test_an_entry_that_was_there_at_the_start_and_is_deleted_is_not_pushed():
    history = view_of("""
dice, names = {"red": 0}, ["red", "blue"]
while dice:
    name = names[len(dice) - 1]
    dice[name] += 1
    if dice[name] > 2:
        del dice[name]
    elif len(dice) < 2:
        dice["blue"] = 0
""").history
    assert {value for _, value in history.items} == {0, 1, 2, 3} and not history.end.stack


def test_a_call_whose_two_arguments_are_too_wide_for_a_tag_has_the_first():
    view = view_of("""
flights = {"ams": ["osl", "hel"], "osl": ["rix"], "hel": [], "rix": []}
def fly(port, legs):
    for other in flights[port]:
        fly(other, legs - 1)
fly("ams", 3)
""")
    assert tags(view) == ["ams", "osl", "rix", "hel"]


@pytest.mark.parametrize("ending", ["", "raise ImportError"])
def test_a_search_that_runs_while_its_file_is_imported_is_not_followed(
    ending, tmp_path, monkeypatch
):
    demo = "def toss(left):\n    return left and toss(left - 1) + toss(left - 1)\ntoss(8)\n"
    (tmp_path / "demo.py").write_text(demo + ending)
    monkeypatch.syspath_prepend(tmp_path)
    history = view_of(f"""{ROADS}
import contextlib, sys
with contextlib.suppress(ImportError):
    import demo
    del sys.modules["demo"]
def visit(town):
    for other in roads[town]:
        visit(other)
visit("a")
""").history
    assert (history.followed, history.count("push"), history.advice) == ("visit", 7, [])


def test_a_stack_of_methods_is_not_shown_in_place_of_the_path():
    history = view_of(f"""{ROADS}
onward, route = [iter("a").__next__], []
while route[-1:] != ["f"]:
    try:
        route.append(onward[-1]())
        onward.append(iter(roads[route[-1]]).__next__)
    except StopIteration:
        onward.pop(), route.pop()
""").history
    assert history.followed == "route"


def test_a_recursion_that_makes_nodes_for_no_other_is_a_search():
    history = view_of(f"""{TWIGS}
def grow(depth):
    return Twig(depth, grow(depth - 1), grow(depth - 1)) if depth else Twig(0)
def count_down(number):
    return number and count_down(number - 1)
count_down(grow(3).number)
""").history
    assert history.followed == "grow"
