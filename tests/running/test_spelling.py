"""On the course's own Stack, the steps and the results show where the solutions are."""

import pytest

from lessons import Stack, record
from lessons.show.views.choosing import view_for
from tests.running.test_meaning import starred


def arrange(item, result):
    """Each letter is pushed as `item(place, letter)`, and `result` is made of all the words."""
    chosen, words = Stack(), []

    def extend(word):
        if len(word) == 3:
            words.append(word)
        for letter in sorted({*"abc"} - {*word}):
            chosen.push(item(len(word), letter))
            extend(word + letter)
            chosen.pop()

    extend("")
    return result(words)


@pytest.mark.parametrize(
    ("item", "result"),
    [
        (lambda place, letter: letter, list),
        (lambda place, letter: (place, letter), list),
        (lambda place, letter: [place, letter], lambda words: [[*enumerate(w)] for w in words]),
    ],
    ids=["letters", "letters with their places", "lists that are returned as tuples"],
)
def test_a_solution_stands_where_the_stack_spells_a_result(item, result):
    stacks = starred(view_for(record(arrange, item, result)))
    words = ["".join(choice[-1] for choice in stack) for stack in stacks]
    assert words == ["abc", "acb", "bac", "bca", "cab", "cba"]


def test_options_that_come_in_order_at_each_place_make_a_path():
    def count_codes():
        code = Stack()

        def extend():
            for digit in range(3) if len(code) < 2 else ():
                code.push((len(code), digit))
                extend()
                code.pop()

        extend()

    view = view_for(record(count_codes))
    assert view.stack_is_path and not view.solutions
