"""Judges, and parts of judges, that suit any puzzle."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from itertools import islice
from numbers import Integral
from typing import Any

from lessons.checking.exercise import Wrong
from lessons.support.words import counted, short

MAX_ITEMS = 100_000  # of a generator inside an answer, which may never end


def comparable(value: Any) -> Any:
    """`value` with each list, Stack, generator or array in it as a tuple, so they compare equal."""
    if isinstance(value, int | str | bytes):
        return value
    if isinstance(value, Mapping):
        return {key: comparable(part) for key, part in value.items()}
    if isinstance(value, Set):
        return frozenset(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Iterator):
        value = islice(value, MAX_ITEMS)
    return tuple(map(comparable, value)) if isinstance(value, Iterable) else value


def are_ints(value: Any) -> bool:
    """Is this plain value a row of whole numbers?"""
    return isinstance(value, tuple) and all(type(part) is int for part in value)


def is_cell(value: Any) -> bool:
    return are_ints(value) and len(value) == 2


class Unequal(Wrong):
    """It keeps the right answer apart from the sentence, so that homework can leave it out."""

    def __init__(self, answer: Any, expected: Any) -> None:
        hint = " A function gives None when it reaches no `return`." if answer is None else ""
        super().__init__(f"That is not the right answer.{hint}")
        self.right = short(expected)


def must_equal(answer: Any, expected: Any) -> None:
    if isinstance(expected, Iterator):
        expected = list(expected)
    if comparable(answer) != comparable(expected):
        raise Unequal(answer, expected)


def items_of(answer: Any, noun: str) -> list[Any]:
    """The plain items of an answer that should be a collection."""
    if isinstance(answer, str | Mapping) or not isinstance(answer, Iterable):
        raise Wrong(f"Return a list of {noun}s, empty if there is none, or yield them one by one.")
    return [comparable(item) for item in answer]


def must_hold_each_once(
    found: list[Any],
    wanted: list[Any],
    noun: str,
    fault: Callable[[str, Any], Wrong] = lambda sentence, item: Wrong(sentence),
) -> None:
    """`fault(sentence, item)` makes the complaint about an item that is repeated or missing."""
    left = list(wanted)
    for item in found:
        text = short(list(item) if isinstance(item, tuple) else item)
        if item not in wanted:
            raise Wrong(f"{text} should not be among the {noun}s.")
        if item not in left:
            raise fault(f"The {noun} {text} is there more than once.", item)
        left.remove(item)
    if left:
        text = short(list(left[0]) if isinstance(left[0], tuple) else left[0])
        raise fault(
            f"It found {len(found):,} of {counted(len(wanted), noun)}, and missed {text}.", left[0]
        )


def any_order(reference: Callable[..., Iterable[Any]], noun: str = "answer") -> Callable[..., None]:
    """A judge that wants the items that `reference` gives, each once, in any order."""

    def judge(answer: Any, *args: Any) -> None:
        must_hold_each_once(items_of(answer, noun), items_of(reference(*args), noun), noun)

    return judge
