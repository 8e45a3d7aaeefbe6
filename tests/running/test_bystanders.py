"""A helper, a log or a record of what to undo may move like a stack, and is not the search."""

import pytest

from tests.running.test_forms import view_of

ROUTES = """
room = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]
def free(row, col, taken):
    steps = (row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1)
    return [(r, c) for r, c in steps if 0 <= r < 3 and 0 <= c < 3 and (r, c) not in taken]
{flood}
routes, found = [[(0, 0)]], []
while routes:
    route = routes.pop()
    seen = set(route)
    flood(route[-1], seen)
    if len(route) == 9:
        found.append(route)
    elif len(seen) == 9:
        routes += [route + [cell] for cell in free(*route[-1], route)]
"""
BY_CALLS = """
def flood(cell, seen):
    seen.add(cell)
    for near in free(*cell, seen):
        flood(near, seen)
"""
BY_A_STACK = """
def flood(cell, seen):
    todo = [cell]
    while todo:
        for near in free(*todo.pop(), seen):
            seen.add(near)
            todo.append(near)
"""


@pytest.mark.parametrize("flood", [BY_CALLS, BY_A_STACK])
def test_what_a_loop_calls_at_each_turn_has_no_stack_and_no_marks(flood):
    view = view_of(ROUTES.format(flood=flood))
    assert (view.history.notes, len(view.solutions)) == (["The stack is `routes`."], 8)


@pytest.mark.parametrize(("n", "pops"), [(5, 0), (6, 25)])
def test_a_loop_gives_its_answer_although_its_test_calls_itself(n, pops):
    history = view_of(f"""
def safe(cols, col, row=0):
    if row == len(cols):
        return True
    return abs(cols[row] - col) not in (0, len(cols) - row) and safe(cols, col, row + 1)
def solve(n):
    cols, col = [], 0
    while len(cols) < n:
        if col == n:
            col = cols.pop() + 1
        elif safe(cols, col):
            cols.append(col)
            col = 0
        else:
            col += 1
    return cols
solve({n})
""").history
    assert (history.count("pop"), history.answers) == (pops, [len(history) - 1])


def test_a_heap_is_the_search_and_not_the_recursion_that_gives_its_bounds():
    history = view_of("""
from heapq import heappop, heappush
weights = [5, 3, 4, 2]
def bound(at):
    return weights[at] + bound(at + 1) if at < len(weights) else 0
heap = [(0, 0, 0)]
while heap:
    _, at, load = heappop(heap)
    for more in (0, *weights[at : at + 1]) if at < len(weights) else ():
        heappush(heap, (-load - more - bound(at + 1), at + 1, load + more))
""").history
    assert (history.followed, history.container) == ("heap", "frontier")


def test_a_stack_whose_top_counts_along_drives_the_search_too():
    history = view_of("""
def bit(number, at):
    return bit(number // 2, at - 1) if at else number % 2
levels = [[0]]
while levels:
    levels[-1][0] += 1
    if levels[-1][0] > 2:
        levels.pop()
    elif len(levels) < 3 and bit(255, 5):
        levels.append([0])
""").history
    assert (history.followed, history.advice) == ("levels", [])


def test_a_list_of_one_choice_does_not_make_the_recursion_a_helper():
    history = view_of("""
def extend(word):
    for letter in "ab" if len(word) < 3 else "":
        extend(word + [letter])
first = []
for letter in "ab":
    first.append(letter)
    extend(first[:])
    first.pop()
""").history
    assert 'follow="word"' in history.advice[0]


def test_a_log_of_visits_is_no_path():
    history = view_of("""
roads = {"A": "BC", "B": "D", "C": "", "D": ""}
order = ["A"]
def visit(town):
    for near in roads[town]:
        if near not in order:
            order.append(near)
            visit(near)
visit("A")
""").history
    assert repr(history.latest(len(history), "push").stack) == "(visit('A'), visit('C'))"


def test_a_path_that_lacks_its_pop_is_still_the_stack():
    history = view_of("""
cols = []
def place(row):
    for col in 2, 0, 1:
        if col not in cols:
            cols.append(col)
            place(row + 1)
place(0)
""").history
    assert history.end.stack == (2, 0, 1)


def test_a_path_that_skips_one_pop_keeps_its_tree():
    view = view_of("""
roads, route = {"A": "BC", "B": "D", "C": "D"}, []
def walk(town):
    route.append(town)
    if town == "D":
        return print(route)
    for near in roads[town]:
        walk(near)
    route.pop()
walk("A")
""")
    assert view.stack_is_path
    assert ["".join(view.history[at].stack) for at in view.solutions] == ["ABD", "ABCD"]


def test_towns_and_their_hops_are_no_cells_of_the_table_of_roads():
    history = view_of("""
linked = [[0, 0, 1, 0], [0, 0, 0, 0], [0, 1, 0, 1], [0, 0, 0, 0]]
todo = [(0, 0)]
while todo:
    town, hops = todo.pop()
    todo += [(other, hops + 1) for other in range(4) if linked[town][other]]
""").history
    assert not history.has_grid


def test_the_assignment_is_the_stack_and_not_the_trail_that_undoes_its_effects():
    view = view_of("""
left = {name: {1, 2, 3} for name in "xyz"}
given, trail = {}, []
def solve(names):
    if not names:
        return print(given)
    for value in sorted(left[names[0]]):
        given[names[0]], mark = value, len(trail)
        for other in names[1:]:
            left[other].remove(value)
            trail.append((other, value))
        solve(names[1:])
        while len(trail) > mark:
            other, old = trail.pop()
            left[other].add(old)
        del given[names[0]]
solve("xyz")
""")
    assert view.history[view.solutions[0]].stack == (("x", 1), ("y", 2), ("z", 3))


def test_a_stack_may_lose_several_items_at_once():
    history = view_of("""
stack, held = [], set()
def visit(n):
    stack.append(n)
    held.add(n)
    if n < 5:
        visit(n + 1)
    while n % 3 == 0 and n in held:
        held.remove(stack.pop())
visit(0)
""").history
    assert history.followed == "stack"
