"""Numbers and values as short text that is the same on every run."""

import re
import reprlib
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from itertools import islice
from numbers import Integral
from typing import Any

from lessons.support.values import fields_of


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("sh") else "s")


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def without_addresses(text: str) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


class _Shortener(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxdeque = 16
        self.maxset = self.maxfrozenset = self.maxdict = 16
        self.maxstring = self.maxother = 200
        self.maxlevel = 4

    def repr1(self, x: Any, level: int) -> str:
        """`reprlib` goes by the name of a class, and a script may have a `Maze` of its own."""
        is_known = type(x).__module__ in ("builtins", "collections", "lessons.maze")
        return super().repr1(x, level) if is_known else self.repr_instance(x, level)

    def repr_int(self, x: int, level: int) -> str:
        return "<a huge number>" if x.bit_length() > 2000 else super().repr_int(x, level)

    def repr_instance(self, x: Any, level: int) -> str:
        """An object shows its fields. A dataclass's own `repr` would go through a whole grid."""
        if type(x).__module__ == "numpy":
            return " ".join((str(x) if isinstance(x, Integral) else repr(x)).split())
        if type(x).__module__ in ("builtins", "itertools") and hasattr(x, "__next__"):
            return f"<{type(x).__name__}>"
        if is_dataclass(x) and hasattr(type(x).__repr__, "__wrapped__"):
            names = [field.name for field in fields(x) if field.repr]
        elif type(x).__repr__.__qualname__ == "object.__repr__" and fields_of(x):
            names = list(fields_of(x))[: self.maxdict]
        else:
            return super().repr_instance(x, level)
        held = ((name, getattr(x, name, None)) for name in names)
        parts = (f"{n}={'…' if _links(v, type(x)) else self.repr1(v, level - 1)}" for n, v in held)
        return f"{type(x).__name__}({', '.join(parts) if level > 0 else '...'})"

    def repr_Maze(self, maze: Any, level: int) -> str:
        """Code that a student can paste into a cell, to try the same maze again."""
        rows = ["".join(map(str, row)) for row in maze.walls]
        return f"Maze({rows}, start={maze.start}, goal={maze.goal})"


def _links(field: Any, kind: type) -> bool:
    """Does this field of a node lead to other nodes?"""
    return kind in map(type, islice(field, 3) if type(field) in (list, set, dict) else [field])


_shortener = _Shortener()


def short(value: Any, width: int = 700) -> str:
    """Like `repr`, but brief and on one line, whatever the value."""
    return clip(without_addresses(_shortener.repr(value)).replace("\n", " "), width)


def call_text(name: str, args: Sequence[Any]) -> str:
    return f"{name}({', '.join(map(short, args))})"
