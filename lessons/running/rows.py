"""The forms in which programs keep a grid."""

from enum import Enum
from typing import Any

from lessons.running.snapshots import ATOMS
from lessons.support.values import are_cells, fields_of, is_array, parts

_DIGITS = {*range(11), *"0123456789."}  # a cell may count up to 10 before it is cleared
_CONTENTS = "value", "_value", "val", "digit"  # the field of a cell that is an object


def is_grid(value: Any) -> bool:
    """A list of rows of plain values, or a two-dimensional array."""
    if is_array(value):
        return bool(value.ndim == 2 and value.size and value.dtype != object)
    if type(value) is not list or not value or type(value[0]) not in (list, str, bytearray):
        return False
    first = value[0]
    alike_rows = all(type(row) is type(first) and len(row) == len(first) for row in value)
    is_wide = len(first) > isinstance(first, str)  # single letters are a word, not rows
    is_plain = is_wide and (ATOMS.issuperset(map(type, first)) or isinstance(first[0], Enum))
    return alike_rows and is_plain


def rows_of(value: Any) -> list[Any]:
    """Also of tuples, of a dict with a key for each cell, and of a Sudoku's 81 digits in a line."""
    kind = type(value)
    if kind is dict and (2, 2) in value and are_cells(value):
        height, width = (last + 1 for last in max(value))
        is_full = len(value) == height * width
        value = is_full and [[value.get((r, c)) for c in range(width)] for r in range(height)]
    elif kind in (list, tuple, str) and len(value) == 81 and {int, str} >= set(map(type, value)):
        value = _DIGITS.issuperset(value) and [list(value[at : at + 9]) for at in range(0, 81, 9)]
    elif kind in (list, tuple) and value and type(value[0]) is tuple:
        is_wide = len(value[0]) > 3 or len(value[0]) == len(value) == 3  # not moves, nor edges
        value = is_wide and [list(row) if type(row) is tuple else None for row in value]
    elif kind is tuple:
        value = list(value)
    return [] if not is_grid(value) else value.tolist() if is_array(value) else value


def live_rows_of(value: Any) -> list[Any]:
    """Also of cells that are objects. A snapshot has too small a budget to copy those."""
    if type(value) is list and value and type(value[0]) is list and value[0]:
        for name in filter(fields_of(value[0][0]).__contains__, _CONTENTS):
            return rows_of([[fields_of(cell).get(name) for cell in parts(row)] for row in value])
    return rows_of(value)
