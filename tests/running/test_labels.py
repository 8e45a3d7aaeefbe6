"""A call is labelled with what it was given, unless something else tells it apart better."""

from tests.running.test_forms import view_of
from tests.running.test_which_stack import labels


def test_an_entry_that_is_written_before_few_calls_labels_none():
    view = view_of("""
best = [0]
def pack(item, value):
    best[0] = max(best[0], value)
    if item < 2:
        pack(item + 1, value + 5)
        pack(item + 1, value)
pack(0, 0)
""")
    assert labels(view)[:4] == ["pack(0, 0)", "pack(1, 5)", "pack(2, 10)", "pack(2, 5)"]


def test_half_of_a_swap_labels_no_call():
    view = view_of("""
tiles = [1, 0, 2]
def slide(gap, left):
    for to in (gap - 1, gap + 1):
        if left and 0 <= to < 3:
            tiles[gap], tiles[to] = tiles[to], tiles[gap]
            slide(to, left - 1)
            tiles[gap], tiles[to] = tiles[to], tiles[gap]
slide(1, 2)
""")
    assert labels(view)[:3] == ["slide(1, 2)", "slide(0, 1)", "slide(1, 0)"]


def test_an_object_that_all_calls_share_goes_by_its_parameter():
    view = view_of("""
class Game:
    def __init__(self):
        self.name, self.moves = "nim", (1, 2)
def wins(game, left):
    return any(not wins(game, left - move) for move in game.moves if move <= left)
wins(Game(), 1)
""")
    assert labels(view) == ["wins(game, 1)", "wins(game, 0)"]


def test_no_call_shows_what_a_shared_list_came_to_hold_later():
    view = view_of("""
def split(n, found):
    if n < 2:
        found.append([n] * (n + 1))
    else:
        split(n - 1, found)
        split(n - 2, found)
split(3, [])
""")
    assert labels(view)[-2] in ("split(0, found)", "split(0, [[1, 1]])")


def test_two_bounds_are_no_cell_though_a_grid_is_in_sight():
    view = view_of("""
prices = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
def total(low, high):
    if high - low < 2:
        return prices[low][0]
    return total(low, (low + high) // 2) + total((low + high) // 2, high)
total(0, 3)
""")
    assert labels(view)[:3] == ["total(0, 3)", "total(0, 1)", "total(1, 3)"]
