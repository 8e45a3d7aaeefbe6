"""What the steps and the results of a run show about each other, with no other facts to go by."""

import linecache
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons.history import History
from lessons.support.values import parts

Word = tuple[Hashable, ...]  # a result, as the choices that make it
Hits = list[tuple[int, Word]]  # the index of a step, and the result that stands there


def places_of_pushes(history: History) -> NDArray[np.int64]:
    """For each push, how many items were already there."""
    pushes, pops = history.where("push"), history.where("pop")
    return len(history.start.stack) + np.arange(len(pushes)) - np.searchsorted(pops, pushes)


def results_on_the_stack(history: History) -> tuple[list[int], bool]:
    """The steps after which the stack is one of the results; and do they give each once, in order?

    To find only some of the results proves nothing.
    """
    readings: list[Sequence[Any]] = [[history.items[i] for i in history.where("solution")]]
    if not history.yields:  # many results, or one; perhaps beside a count
        whole = history.result
        pair = whole if isinstance(whole, tuple) and len(whole) == 2 else ()
        values = [each for each in (whole, *pair) if isinstance(each, list | tuple | set | str)]
        readings = [each for value in values if len(value) for each in (parts(value), [value])]
    for results in readings:
        if results and all(isinstance(each, list | tuple | str) for each in results):
            words = [tuple(map(_frozen, each)) for each in results]
            for hits in _spelt_by_the_stack(history, set(words)):
                if {word for _, word in hits} == set(words):
                    return [index for index, _ in hits], [word for _, word in hits] == words
    return [], False


def starting_lines(history: History) -> set[int | None]:
    """Those that push before the first pop."""
    return {s.line for s in history.first(200, "push") if not history.count("pop", s.index)}


def begins_as_a_frontier(history: History) -> bool:
    """Its starts come from lines that later push nothing, except on an empty container."""
    later = (s for s in history.first(200, "push") if history.count("pop", s.index))
    return starting_lines(history).isdisjoint(s.line for s in later if len(s.stack) > 1)


def tries_options_in_order(history: History) -> bool:
    """On a path, what follows a pop is the next option at the same place, and options recur."""
    steps = [(step.kind, _frozen(step.item)) for step in history.first(300, "push", "pop")]
    pushed = [item for kind, item in steps if kind == "push"]
    if len(set(pushed)) == len(pushed) or begins_as_a_frontier(history):
        return False
    rises = []
    for (kind, old), (after, new) in pairwise(steps):
        if (kind, after) != ("pop", "push"):
            continue
        if isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new) > 1:
            differing = [pair for pair in zip(old, new, strict=True) if pair[0] != pair[1]]
            old, new = differing[0] if len(differing) == 1 else (None, None)
        if not isinstance(old, int | str) or type(old) is not type(new) or old == new:
            return False
        rises.append(old < new)  # type: ignore[operator]
    return len(rises) > 2 and len(set(rises)) == 1


def pushes_once_a_turn(history: History) -> bool:
    """Of a `while` loop. If it begins as a frontier does, also always on an item that stays."""
    pushes = history.first(50, "push") if history.followed else []
    fewest = 2 if begins_as_a_frontier(history) else 1
    for earlier, push in pairwise(pushes):
        ran = (place for step in history[earlier.index + 1 : push.index + 1] for place in step.ran)
        lines = (linecache.getline(*place).strip() for place in ran)
        if len(push.stack) < fewest or not any(line.startswith("while ") for line in lines):
            return False
    return len(pushes) > 1


def _frozen(value: Any, depth: int = 3) -> Hashable:
    """Equal for a list and a tuple with the same contents. None of the user's code runs."""
    if isinstance(value, list | tuple) and depth:
        return tuple(_frozen(part, depth - 1) for part in value)
    return value if isinstance(value, int | float | str | None) else (id(value),)


def _spelt_by_the_stack(history: History, words: set[Word]) -> Iterator[Hits]:
    """Walk down a trie of the results as the stack grows, so that a move costs one look-up."""
    is_the_input = history.start.stack[1:] and history.count("pop", 0)
    if history.container != "stack" or is_the_input or not (pushes := history.where("push")):
        return
    end = object()
    trie: dict[Any, Any] = {}
    for word in words:
        node = trie
        for letter in word:
            node = node.setdefault(letter, {})
        node[end] = word
    readers: list[Callable[[Any], Any]] = [lambda item: item]
    if isinstance(history.items[pushes[0]], list | tuple):  # a choice may be (place, value)
        readers += [lambda item: parts(item)[-1], lambda item: parts(item)[0]]
    first = [(-1, item) for item in history.start.stack]
    moves = history.where("push", "pop")
    for read in readers:
        nodes: list[Any] = [trie]
        hits = [(-1, trie[end])] if end in trie else []
        try:
            for index, item in (*first, *((i, history.items[i]) for i in moves)):
                if index >= 0 and history.kinds[index] == "pop":
                    nodes.pop()
                    continue
                nodes.append(nodes[-1] and nodes[-1].get(_frozen(read(item))))
                if nodes[-1] and end in nodes[-1]:
                    hits.append((index, nodes[-1][end]))
        except IndexError:  # not every item has parts
            return
        yield hits
