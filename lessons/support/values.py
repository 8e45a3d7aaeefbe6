"""What a value is, however a program writes it: a number, a cell, nothing, or equal to another."""

import sys
from collections import deque
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from itertools import chain, islice
from numbers import Integral
from typing import Any

MAX_ITEMS = 1_000_000  # of a generator, a range or a class of the user's, which may never end


def is_array(value: Any) -> bool:
    numpy = sys.modules.get("numpy")  # nobody can have an array before it is imported
    return numpy is not None and isinstance(value, numpy.ndarray)


def is_number(value: Any) -> bool:
    """A whole number that could be a row or a column."""
    whole = type(value) is int or (type(value) is not bool and isinstance(value, Integral))
    return whole and -(10**9) < int(value) < 10**9


def is_cell(value: Any) -> bool:
    """Two such numbers, in a tuple, a list or an array."""
    if isinstance(value, tuple | list):
        return len(value) == 2 and is_number(value[0]) and is_number(value[1])
    return is_array(value) and value.shape == (2,) and is_cell(value.tolist())


def as_cell(value: Any) -> tuple[int, int] | None:
    return (int(value[0]), int(value[1])) if is_cell(value) else None


def are_cells(values: Collection[Any]) -> bool:
    """`is_cell` of each, for a million at once."""
    pairs = set(map(type, values)) == {tuple} and set(map(len, values)) == {2}
    if pairs and set(map(type, chain.from_iterable(values))) == {int}:
        return is_number(max(map(abs, chain.from_iterable(values))))
    return all(map(is_cell, values))


def says_none(answer: Any) -> bool:
    """Is it one of the ways in which programs say that they found nothing?"""
    return answer is None or answer is False or (isinstance(answer, list | tuple) and not answer)


def strides(pairs: Iterable[tuple[Any, Any]]) -> set[tuple[int, ...]]:
    """How far apart the two cells of each pair are: (0, 1) for neighbours, (1, 2) for a knight."""
    return {tuple(sorted([abs(a[0] - b[0]), abs(a[1] - b[1])])) for a, b in pairs}


def parts(value: Any) -> Sequence[Any]:
    """What a container or an object holds. Text and numbers hold nothing."""
    if type(value) is tuple or type(value) is list:
        return value
    if is_array(value):
        return parts(value.tolist())
    if isinstance(value, dict):
        return list(value.values())
    if isinstance(value, tuple | list | set | frozenset | deque):
        return list(islice(value, MAX_ITEMS))
    return list(fields_of(value).values())


def fields_of(thing: Any) -> Mapping[str, Any]:
    """Of an object or a named tuple."""
    names = getattr(type(thing), "_fields", None) or getattr(type(thing), "__slots__", ())
    return getattr(thing, "__dict__", None) or {name: getattr(thing, name, None) for name in names}


def name_of(thing: Any) -> str:
    """Of a vertex or a node: its first field but for links, if a word, a cell or a lone number."""
    own = (part for part in fields_of(thing).values() if type(part) is not type(thing))
    first, second, *_ = *own, None, None
    if is_cell(first):
        return "{},{}".format(*first)
    is_a_word = type(first) is str and len(first) < 20
    return str(first) if is_a_word or (is_number(first) and not is_number(second)) else ""


def every_item(value: Iterable[Any]) -> list[Any]:
    """Like `list(value)`, but a value that may have no end raises OverflowError."""
    items = list(value if type(value) in (tuple, list) else islice(value, MAX_ITEMS))
    if len(items) == MAX_ITEMS and type(value) not in (tuple, list):
        raise OverflowError(f"it has {MAX_ITEMS:,} items or more")
    return items


def comparable(value: Any) -> Any:
    """`value` with each list, Stack, generator or array in it as a tuple, so they compare equal."""
    if isinstance(value, int | str | bytes):
        return value
    if isinstance(value, Mapping):
        return {key: comparable(part) for key, part in value.items()}
    if isinstance(value, Set):
        return frozenset(every_item(value))
    if isinstance(value, Integral):
        return int(value)
    return tuple(map(comparable, every_item(value))) if isinstance(value, Iterable) else value
