"""Of all that a search stores, returns and prints, only its answers get a star."""

import pytest

from lessons.show.player.script import replay_script
from lessons.show.views.tree import Tree
from tests.running.test_forms import view_of
from tests.running.test_meaning import ROADS, starred

LOOP = f"""{ROADS}
def search():
    todo, found, tries = [["a"]], [], 0
    while todo:
        route, tries = todo.pop(), tries + 1
        if route[-1] == GOAL:
            AT_THE_GOAL
        for town in roads[route[-1]]:
            todo.append(route + [town])
    return sorted(found)
search()
"""


def loop(goal, line):
    return LOOP.replace("AT_THE_GOAL", line).replace("GOAL", repr(goal))


def test_a_log_of_names_is_no_list_of_answers():
    view = view_of("""
roads, order = {"Rome": ["Pisa", "Naples"], "Pisa": ["Genoa"], "Naples": [], "Genoa": []}, []
def visit(town):
    order.append(town)
    for other in roads[town]:
        visit(other)
visit("Rome")
""")
    assert view.counts(view.history.end) == ["4 pushes", "4 pops"]


@pytest.mark.parametrize("line", ["notes[tuple(route)] = 0", 'notes["tips"] += 1'])
def test_a_memo_or_a_tally_at_the_tips_holds_no_answers(line):
    view = view_of(f"""{ROADS}
notes = {{"tips": 0}}
def visit(route):
    if not roads[route[-1]]:
        {line}
    for town in roads[route[-1]]:
        visit(route + [town])
visit(["a"])
""")
    assert view.counts(view.history.end) == ["7 pushes", "7 pops"]


def test_a_recursion_that_has_no_choice_finds_no_solution():
    view = view_of("""
def digits(number):
    if number < 10:
        return [number]
    return digits(number // 10) + [number % 10]
digits(2024)
""")
    assert view.counts(view.history.end) == ["4 pushes", "4 pops"]


def test_a_dead_end_that_is_printed_leaves_the_star_to_the_deepest_print():
    view = view_of(f"""{ROADS}
def visit(route):
    if route == list("abef"):
        print(route)
    elif not roads[route[-1]]:
        print("dead end")
    for town in roads[route[-1]]:
        visit(route + [town])
visit(["a"])
""")
    assert starred(view) == [tuple("abef")]


@pytest.mark.parametrize(
    ("success", "test", "failure"), [("True, route", "way[0]", "False, []"), ("route", "way", "[]")]
)
def test_an_empty_route_that_stands_for_failure_is_a_dead_end(success, test, failure):
    view = view_of(f"""{ROADS}
def find(route):
    if route[-1] == "f":
        return {success}
    for town in roads[route[-1]]:
        way = find(route + [town])
        if {test}:
            return way
    return {failure}
find(["a"])
""")
    assert starred(view) == [tuple("abef")] and Tree(view).knows_dead_ends


def test_a_loop_may_return_a_sorted_copy_of_its_answers():
    view = view_of(loop("f", "found.append(route)"))
    assert [view.history[at].item for at in view.solutions] == [list("acf"), list("abef")]


@pytest.mark.parametrize(("answer", "count"), [("route", 1), ("None", 0)])
def test_a_loop_that_stops_may_return_a_count_beside_its_answer(answer, count):
    assert len(view_of(loop("f", f"return {answer}, tries")).solutions) == count


def test_a_history_that_ends_before_the_answer_has_no_solution():
    player = replay_script(loop("d", "return route"), "<script>", "limit=4")
    assert len(player.history) == 4 and not player._all_reels[0].view.solutions


def test_the_cells_that_a_loop_yields_on_its_way_are_no_answers():
    view = view_of("""
def reach():
    todo = [(0, 0)]
    while todo:
        row, col = todo.pop()
        yield row, col
        if row + col < 2:
            todo += [(row + 1, col), (row, col + 1)]
list(reach())
""")
    assert view.counts(view.history.end) == ["7 pushes", "7 pops"]


@pytest.mark.parametrize(
    ("calls", "outcome"),
    [
        ('find(["a"])', "Done: find returns ['a', 'b', 'e', 'f']."),
        ('find(["a"]).clear()', "The script has ended."),
        ('find(["d"]); print(goodbye())', "The script has ended."),
    ],
)
def test_a_scripts_result_is_only_what_its_search_returned(calls, outcome):
    view = view_of(f"""{ROADS}
def find(route):
    if route[-1] == "f":
        return route
    for town in roads[route[-1]]:
        if way := find(route + [town]):
            return way
def goodbye():
    return "That is all."
{calls}
""")
    assert view.say(view.history.end) == outcome
