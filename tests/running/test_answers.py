"""What a search stores, yields or prints is not always an answer, nor always all of them."""

import pytest

from lessons.show.views.tree import Tree
from tests.running.test_forms import view_of
from tests.running.test_meaning import ROADS, starred

ORDERS = """
def orders(done, rest):
    if not rest:
        yield done
    for letter in rest:
        yield from orders(done + letter, rest.replace(letter, ""))
"""


def spelt(view):
    return ["".join(stack) for stack in starred(view)]


@pytest.mark.parametrize(
    ("give", "words"),
    [
        ("found.append(word)", "stored in ‘found’"),
        ("print(word)", "printed"),
        ("pprint(word)", "printed"),
        ("sys.stdout.write(word)", "printed"),
        ("return word", "returned"),
    ],
)
def test_the_player_says_how_a_solution_is_given(give, words):
    view = view_of(f"""
import sys
from pprint import pprint
found = []
def spell(word):
    if word == "ba":
        {give}
    for letter in "ab" if len(word) < 2 else "":
        if answer := spell(word + letter):
            return answer
spell("")
""")
    assert view.say(view.history[view.solutions[0]]) == f"Push 'a'. Next, solution 1 is {words}."


@pytest.mark.parametrize(
    ("test", "words", "count"),
    [
        ('word[1] == "c"', ["acb", "bca"], "2 solutions printed"),
        ('word[0] == "a"', ["abc", "acb", "bac", "bca", "cab", "cba"], "6 solutions"),
    ],
)
def test_a_caller_may_test_what_is_yielded_or_print_just_the_first_few(test, words, count):
    view = view_of(f"""{ORDERS}
for word in orders("", "abc"):
    if {test}:
        print(word)
""")
    assert (spelt(view), view.counts(view.history.end)[-1]) == (words, count)


@pytest.mark.parametrize(("test", "are_all"), [('word < "b"', False), ('word[1] == "b"', True)])
def test_tips_after_the_first_few_that_are_printed_are_no_dead_ends(test, are_all):
    view = view_of(f"""
def spell(word):
    if len(word) == 2 and {test}:
        print(word)
    for letter in "ab" if len(word) < 2 else "":
        spell(word + letter)
spell("")
""")
    assert len(view.solutions) == 2 and Tree(view).knows_dead_ends == are_all


@pytest.mark.parametrize(("store", "add"), [("set()", ".add(word)"), ("{}", "[word] = len(word)")])
def test_words_may_be_stored_on_the_way_down(store, add):
    view = view_of(f"""
found = {store}
def spell(word):
    if word in ("a", "ab", "bab"):
        found{add}
    for letter in "ab" if len(word) < 3 else "":
        spell(word + letter)
spell("")
""")
    assert spelt(view) == ["a", "ab", "bab"] and not Tree(view).knows_dead_ends


@pytest.mark.parametrize(("before", "after"), [("seen.add(coins)", ""), ("", "seen.add(coins)")])
def test_a_memo_holds_no_answers_and_an_empty_path_is_one(before, after):
    view = view_of(f"""
seen = set()
def pay(coins):
    if sum(coins) == 4:
        return []
    if coins in seen:
        return None
    {before}
    for coin in sorted(coins):
        if (rest := pay(coins - {{coin}})) is not None:
            return [coin, *rest]
    {after}
pay(frozenset({{1, 2, 3, 5}}))
""")
    assert [stack[-1].args for stack in starred(view)] == [({1, 3},)]


def test_answers_may_go_to_a_lists_method_that_is_handed_over():
    view = view_of("""
def spell(word, keep):
    if len(word) == 2:
        return keep(word)
    spell(word + "a", keep), spell(word + "b", keep)
words = []
spell("", words.append)
""")
    assert spelt(view) == ["aa", "ab", "ba", "bb"]


def test_a_frontier_has_a_star_in_its_key_only_if_there_is_a_solution():
    script = f"""{ROADS}
found, waiting = [], [["a"]]
while waiting:
    route = waiting.pop()
    if route[-1] == GOAL:
        found.append(route)
    waiting.extend(route + [town] for town in roads[route[-1]])
"""
    keys = (view_of(script.replace("GOAL", goal)).key for goal in ('"f"', '"z"'))
    assert [key[-1][-1] for key in keys] == ["solution", "taken out"]


@pytest.mark.parametrize(("empty", "failure"), [("[]", "CUT"), ('""', "None"), ("[]", "False")])
def test_an_empty_path_is_an_answer_where_a_failure_is_of_another_type(empty, failure):
    view = view_of(f"""
CUT = object()
def spell(word):
    if word == "ba":
        return {empty}
    for letter in "ab" if len(word) < 2 else "":
        if (rest := spell(word + letter)) is not {failure}:
            return type(rest)(letter) + rest
    return {failure}
spell("")
""")
    assert spelt(view) == ["ba"]


def test_calls_that_never_nest_have_no_tips():
    view = view_of("""
from itertools import chain
def spell(word):
    return [word] if word[1:] else chain.from_iterable(map(spell, [word + "a", word + "b"]))
list(spell(""))
""")
    assert view.history.count("push") == 7 and not view.solutions


def test_a_stack_that_happens_to_spell_the_result_is_no_solution():
    view = view_of(f"""{ROADS}
by_length = {{}}
def walk(route):
    if route[-1] == "f":
        by_length[len(route)] = route[:]
    for town in roads[route[-1]]:
        route.append(town), walk(route), route.pop()
def longest():
    walk(["a"])
    return by_length[max(by_length)]
longest()
""")
    assert not view.solutions and not Tree(view).knows_dead_ends


def test_a_log_of_names_is_no_answer_even_if_they_differ_in_length():
    view = view_of("""
roads, log = {"Rome": ["Bari", "Turin"], "Bari": ["Lecce"], "Turin": [], "Lecce": []}, []
def visit(town):
    log.append(town)
    for other in roads[town]:
        visit(other)
visit("Rome")
""")
    assert view.history.followed == "visit" and not view.solutions


def test_an_empty_list_is_a_failure_where_every_call_returns_a_list():
    view = view_of("""
def spell(word):
    if word == "ba":
        return ["end"]
    for letter in "ab" if len(word) < 2 else "":
        if rest := spell(word + letter):
            return [letter, *rest]
    return []
spell("")
""")
    assert spelt(view) == ["ba"]


def test_a_dict_of_results_for_each_call_holds_no_answers():
    view = view_of("""
memo = {}
def ways(coins):
    if memo.get(coins) is None:
        memo[coins] = 1 + sum(ways(coins[at + 1 :]) for at in range(len(coins)))
    return memo[coins]
ways((1, 2, 3))
""")
    assert view.history.followed == "ways" and not view.solutions


@pytest.mark.parametrize(
    ("test", "advice"),
    [
        ("order[::-1] == [1, 0, 2, 3]", []),
        ("order in ([1, 3, 0, 2], [2, 0, 3, 1])", ["For a better picture, add `view=Board(4)`."]),
    ],
)
def test_a_search_through_all_orders_is_queens_only_if_it_keeps_those(test, advice):
    view = view_of(f"""
def arrange(order):
    if len(order) == 4 and {test}:
        print(order)
    for number in {{0, 1, 2, 3}}.difference(order):
        arrange(order + [number])
arrange([])
""")
    assert list(view.advice) == advice


def test_a_lucky_search_may_branch_in_a_generator_expression():
    view = view_of("""
def spell(word):
    return len(word) == 2 or any(spell(word + letter) for letter in "ab")
spell("")
""")
    assert spelt(view) == ["aa"]


@pytest.mark.parametrize("complain", ["sys.stderr.write(word)", "print(word, file=sys.stderr)"])
def test_what_goes_to_the_standard_error_is_no_answer(complain):
    view = view_of(f"""
import sys
def spell(word):
    if word == "ba":
        print(word)
    elif len(word) == 2:
        {complain}
    else:
        for letter in "ab":
            spell(word + letter)
spell("")
""")
    assert spelt(view) == ["ba"]
