"""Values as they are now, at a cost that does not depend on what they refer to."""

import copy
import dis
import sys
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import Enum
from functools import cache, lru_cache
from itertools import chain, repeat
from operator import is_
from types import CodeType, FrameType, FunctionType
from typing import Any

from lessons.containers import StackOrQueue, Visited
from lessons.running.surroundings import is_library
from lessons.support.values import fields_of
from lessons.support.words import short

ATOMS = frozenset({int, float, complex, bool, str, bytes, type(None)})
BUDGET = 400  # a list costs 1, and 1 more for each 100 items; an object costs 10
MOST_LOOKS = 20_000  # at items, in a whole run. After that, only the ends are looked at again
LONG_TEXT, BRIEF_TEXT = 700, 40  # characters. The second is for a list that cannot be given whole
_SHORT_ATOMS = ATOMS - {str, bytes}
_ROWS = frozenset({list, tuple})
_PLAIN = ATOMS | _ROWS | {FunctionType}


def snapshot(item: Any, budget: int = BUDGET) -> Any:
    """A copy of `item`. Its parts share the budget, and one that its share cannot pay for stays
    the original: so a cell that refers to its whole grid is as quick as any other."""
    kind = type(item)
    if kind in ATOMS or (kind is tuple and len(item) < 9 and ATOMS.issuperset(map(type, item))):
        return item
    cost = (1 if kind in (tuple, list) else 10) + sys.getsizeof(item, 0) // 800
    if (cost > budget and budget < BUDGET) or hasattr(kind, "__next__") or callable(item):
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
    fields = _fields(clone)
    if isinstance(fields, dict) and fields is not _fields(item):  # an alias of a class shares them
        parts = _snapshots(fields.values(), budget - cost)
        dict.update(fields, zip(list(fields), parts, strict=True))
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
    if type(item) is set:
        return {*map(id, kept)} == {*map(id, item)}
    has_fields = not isinstance(item, list | tuple) and not callable(item) and _fields(item)
    if has_fields or type(item) is dict:
        kept, item = ([*each, *each.values()] for each in (_fields(kept), _fields(item)))
    if isinstance(item, list | tuple | deque) and len(kept) == len(item):
        same = all(map(is_, kept, item))
        return same or (depth > 0 and all(map(alike, kept, item, repeat(depth - 1))))
    return False


class Shadow:
    """A snapshot of each item in a stack or a queue, to notice one that is changed in place."""

    def __init__(self) -> None:
        self.held: deque[tuple[int, Any]] = deque()  # the number of its push, and its snapshot
        self.changeable = False  # has there been an item that could change?
        self._pushes = self._looks = 0

    def push(self, item: Any) -> Any:
        kept = snapshot(item)
        if kept is not item:
            self.changeable = True
        self.held.append((self._pushes, kept))
        self._pushes += 1
        return kept

    def pop(self, place: int) -> Any:
        _, kept = self.held[place]
        del self.held[place]
        return kept

    def revise(self, items: Sequence[Any], *ends: int) -> list[tuple[int, Any]]:
        """The number and the new snapshot of each item that changed. Several may share a list."""
        self._looks += len(items) * self.changeable
        changed = []
        for place in range(len(items)) if 0 < self._looks < MOST_LOOKS else ends:
            if -len(items) <= place < len(items):
                number, kept = self.held[place]
                if not alike(kept, items[place]):
                    self.held[place] = number, snapshot(items[place])
                    changed.append(self.held[place])
        return changed


def variables_of(frame: FrameType) -> dict[str, str]:
    """Each that holds data, as text. A puzzle and our own containers have their own panels."""
    known = frame.f_globals
    shared = [(name, known[name]) for name in _globals_of(frame.f_code) if name in known]
    return {
        name: text
        for name, value in (*frame.f_locals.items(), *shared)
        if not name.startswith((".", "__")) and not _is_ours(value) and (text := text_of(value))
    }


@lru_cache(256)
def _globals_of(code: CodeType) -> list[str]:
    """Those that it uses. A name in capitals is a constant."""
    names = {step.argval for step in dis.get_instructions(code) if step.opname.endswith("_GLOBAL")}
    return sorted(name for name in names if not name.isupper())


def text_of(value: Any, room: int = LONG_TEXT) -> str:
    """Like `repr`, in about so many characters, but none of the user's code runs for it.

    What is no data, such as a function or a library's object, gives "".
    """
    kind = type(value)
    if kind in ATOMS:
        return repr(value) if sys.getsizeof(value) < 240 else short(value, room)
    if kind is FunctionType:
        return ""
    if kind in _ROWS:
        most = 100
        if len(value) > 16:
            count = len(value) * (len(value[0]) if type(value[0]) in _ROWS else 1)
            room = room if count <= room // 5 else min(room, BRIEF_TEXT)
            most = max(room // 5, 1)
        if text := _numbers(value, most):
            return text
    if kind.__module__ == "numpy" and hasattr(value, "tolist"):
        return text_of(value[:room].tolist() if value.ndim else value.item(), room)
    if isinstance(value, Enum):
        return f"{kind.__name__}.{value._name_}"
    if isinstance(value, dict):
        entries = ((f"{text_of(key, room // 2 - 10)}: ", part) for key, part in dict.items(value))
        return f"{{{_listing(entries, dict.__len__(value), room)}}}"
    if _is_theirs(kind.__module__) and not callable(value) and (fields := fields_of(value)):
        entries = ((f"{name}=", part) for name, part in fields.items())
        return f"{kind.__name__}({_listing(entries, len(fields), room)})"
    is_our_own = _is_ours(value) and not _is_theirs(kind.__module__)  # a subclass may be half built
    if isinstance(value, list | tuple | set | frozenset | deque) or is_our_own:
        in_order = sorted(value, key=text_of) if kind is set and len(value) < 50 else value
        text = _listing(zip(repeat(""), in_order), len(value), room)
        forms: dict[type, str] = {
            list: "[%s]",
            tuple: "(%s,)" if len(value) == 1 else "(%s)",
            set: "{%s}",
        }
        return forms.get(kind, f"{kind.__name__}([%s])") % text if value else f"{kind.__name__}()"
    return repr(value) if kind is range else ""


def _numbers(value: Sequence[Any], most: int) -> str:
    """Numbers or rows of them, and otherwise "". For this usual case `repr` is far quicker."""
    head = flat = value[:most]
    if head and _ROWS.issuperset(map(type, head)):
        head = head[: most // max(1, *map(len, head))]
        flat = [*chain(*head)]
    if (head or not value) and _SHORT_ATOMS.issuperset(map(type, flat)):
        with suppress(ValueError):  # a number with thousands of digits
            text = repr(head)
            if len(head) == len(value):
                return text
            return f"{text[:-1].rstrip(',')}, … {len(value):,} in all{text[-1]}"
    return ""


def _listing(entries: Iterable[tuple[str, Any]], count: int, room: int) -> str:
    texts = []
    for prefix, part in entries:
        if room <= 0:
            texts.append(f"… {count:,} in all")
            break
        texts.append(prefix + (text_of(part, room // 2 - 10) or f"<{type(part).__name__}>"))
        room -= len(texts[-1]) + 2
    return ", ".join(texts)


def _is_ours(value: Any) -> bool:
    return type(value) not in _PLAIN and isinstance(value, (StackOrQueue, Visited))


@cache
def _is_theirs(module: str) -> bool:
    file = getattr(sys.modules.get(module), "__file__", None)
    return module == "__main__" or (file is not None and not is_library(file))
