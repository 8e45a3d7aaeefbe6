"""Values as they are now, at a cost that does not depend on what they refer to."""

import copy
import sys
from collections import deque
from collections.abc import Sequence
from itertools import repeat
from operator import is_
from types import FrameType
from typing import Any

ATOMS = frozenset({int, float, bool, str, bytes, type(None)})
BUDGET = 400  # a list costs 1, and 1 more for each 100 items; an object costs 10
SMALL_TEXT = 40
_HOLDERS = frozenset({tuple, list, set, frozenset, deque, dict})


def snapshot(item: Any, budget: int = BUDGET) -> Any:
    """A copy of `item`. Its parts share the budget, and one that its share cannot pay for stays
    the original: so a cell that refers to its whole grid is as quick as any other."""
    kind = type(item)
    if kind in ATOMS or (kind is tuple and len(item) < 9 and ATOMS.issuperset(map(type, item))):
        return item
    cost = (1 if kind in (tuple, list) else 10) + sys.getsizeof(item, 0) // 800
    if (cost > budget and budget < BUDGET) or hasattr(kind, "__next__"):
        return item
    if kind in (tuple, list) or (isinstance(item, tuple) and hasattr(item, "_make")):
        parts = _snapshots(item, budget - cost)
        if kind is not list and all(map(is_, parts, item)):
            return item
        return getattr(kind, "_make", kind)(parts)
    try:
        clone = copy.copy(item)
    except Exception:  # a lock, a socket
        return item
    if type(clone) is list:  # the copy of a Stack
        return _snapshots(clone, budget - cost)
    if clone is not item:
        fields = _fields(clone)
        for name, part in zip(
            list(fields), _snapshots(fields.values(), budget - cost), strict=True
        ):
            fields[name] = part
    return clone


def _snapshots(parts: Any, budget: int) -> list[Any]:
    if budget < len(parts) / 20:  # too many even to look through
        return list(parts)
    # Never over half, so that a chain, or a list that holds itself, soon runs out too.
    share = budget // max(2, sum(type(part) not in ATOMS for part in parts))
    return [snapshot(part, share) for part in parts] if share > 0 else list(parts)


def _fields(thing: Any) -> dict[Any, Any]:
    return thing if isinstance(thing, dict) else getattr(thing, "__dict__", {})


def alike(kept: Any, item: Any, depth: int = 10) -> bool:
    """Is `item` sure to be as its snapshot has it? No `__eq__` of the user's is called."""
    if kept is item:
        return True
    if type(kept) is not type(item):
        return False
    if type(item) in ATOMS:
        return bool(kept == item)
    if isinstance(item, list | tuple) and len(kept) == len(item):
        same = all(map(is_, kept, item))
        return same or (depth > 0 and all(map(alike, kept, item, repeat(depth - 1))))
    return False


class Shadow:
    """A snapshot of each item in a stack or a queue, to notice one that is changed in place."""

    def __init__(self) -> None:
        self.held: deque[tuple[int, Any]] = deque()  # the number of its push, and its snapshot
        self.changeable = False  # has there been an item that could change?
        self._pushes = 0

    def push(self, item: Any) -> Any:
        kept = snapshot(item)
        if kept is not item:
            self.changeable = True
        self.held.append((self._pushes, kept))
        self._pushes += 1
        return kept

    def pop(self, end: int) -> Any:
        return (self.held.pop() if end else self.held.popleft())[1]

    def revise(self, items: Sequence[Any], *places: int) -> list[tuple[int, Any]]:
        """Look again at these places. For each item that changed: its number, and how it is now."""
        changed = []
        for place in places:
            if -len(items) <= place < len(items):
                number, kept = self.held[place]
                if not alike(kept, items[place]):
                    self.held[place] = number, snapshot(items[place])
                    changed.append(self.held[place])
        return changed


def small_variables(frame: FrameType) -> dict[str, str]:
    """Those that fit on a line beside a picture, as text."""
    variables = frame.f_locals.items()
    return {
        name: text for name, value in variables if name[0] != "." and (text := small_text(value))
    }


def small_text(value: Any) -> str:
    """The `repr` of a small built-in value, or else "". None of the user's code runs for it."""
    parts = [value]
    for part in parts:  # which grows as it is read
        kind = type(part)
        if kind in _HOLDERS:
            if len(parts) + len(part) > SMALL_TEXT // 3 + 1:
                return ""
            parts += part.items() if kind is dict else part
        elif kind not in ATOMS or sys.getsizeof(part) > 240:
            return ""
    text = repr(value)
    return text if len(text) <= SMALL_TEXT else ""
