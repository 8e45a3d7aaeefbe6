"""Where the stack is the calls, the player says what each returns."""

from tests.running.test_forms import view_of
from tests.running.test_meaning import tags


def returns(script):
    view = view_of(script)
    return [view.say(step) for step in view.history.first(99, "pop")]


def test_a_result_is_lost_where_a_return_is_missing():
    assert returns("""
def reach(n):
    if n == 0:
        return True
    reach(n - 1)
reach(1)
""") == ["Return True from reach(0).", "Return None from reach(1)."]


def test_a_result_is_shown_as_it_was_returned():
    assert returns("""
def upto(n):
    found = upto(n - 1) if n else []
    found += [n]
    return found
upto(1)
""") == ["Return [0] from upto(0).", "Return [0, 1] from upto(1)."]


def test_a_function_that_never_has_a_result_just_returns():
    assert returns("def down(n):\n    if n:\n        down(n - 1)\ndown(1)") == [
        "Return from down(0).",
        "Return from down(1).",
    ]


def test_a_call_that_raises_is_given_no_result():
    assert returns("""
def share(n):
    try:
        return share(n - 1) if n else 1 / n
    except TypeError if n == 0 else ZeroDivisionError:
        return -1
share(1)
""") == ["Return from share(0).", "Return -1 from share(1)."]


def test_a_node_shows_a_number_that_is_more_than_its_level():
    view = view_of("""
def ways(at, left):
    if at == 2:
        return int(left == 0)
    return ways(at + 1, left - [5, 7][at]) + ways(at + 1, left)
ways(0, 20)
""")
    assert tags(view) == ["20", "15", "8", "15", "20", "13", "20"]


def test_the_first_call_may_be_given_a_list_where_the_others_get_a_number():
    view = view_of("""
def split(amount, depth):
    total = sum(amount) if depth == 0 else amount
    for share in (2, 3) if depth < 2 else ():
        split(total // share, depth + 1)
split([100, 20], 0)
""")
    assert tags(view)[1:] == ["60", "30", "20", "40", "20", "13"]
