"""A variable's text is true, bounded, and the same on every run."""

from collections import deque, namedtuple
from enum import Enum

import numpy as np
import pytest

from lessons import Stack
from lessons.running.snapshots import text_of

Colour = Enum("Colour", "RED")
Square = namedtuple("Square", "row col")


class Slim:
    __slots__ = ("size",)

    def __init__(self):
        self.size = 1


@pytest.mark.parametrize(
    "value", [("a",), [], {}, set(), {(1, 2): ["x"]}, [[0, 1], [2, 3]], range(3), Square(1, 2j)]
)
def test_it_is_what_python_would_write(value):
    assert text_of(value) == repr(value)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (set("dcba"), "{'a', 'b', 'c', 'd'}"),
        ([Stack([1]), deque("a")], "[Stack([1]), deque(['a'])]"),
        ((np.int64(3), np.eye(1)), "(3, [[1.0]])"),
        ([Colour.RED, Slim(), len], "[Colour.RED, Slim(size=1), <builtin_function_or_method>]"),
        ([10**5000], "[<a huge number>]"),
    ],
    ids=range(5),
)
def test_other_values(value, text):
    assert text_of(value) == text


def test_it_is_bounded():
    knot = []
    knot += [knot] * 50
    assert all(len(text_of(value)) < 1000 for value in (knot, np.zeros((900, 900)), "x" * 10**6))
