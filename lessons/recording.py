"""`record` runs a function and keeps what its containers report."""

import copy
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

from lessons.history import History, Log
from lessons.running.guard import Guard

current: ContextVar["Recording | None"] = ContextVar("recording", default=None)

_PLUMBING = {"lessons.containers", "lessons.board", "collections.abc", __name__}
_ATOMS = {int, float, bool, str, bytes, type(None)}


def snapshot(item: Any, depth: int = 6) -> Any:
    """`item` as it is now. The depth stops a chain of parent links being copied at each step."""
    kind = type(item)
    if kind in _ATOMS or depth == 0:
        return item
    if kind is tuple or kind is list:
        if _ATOMS.issuperset(map(type, item)):
            return item[:]
        parts = [snapshot(part, depth - 1) for part in item]
        if kind is tuple and all(new is old for new, old in zip(parts, item, strict=True)):
            return item
        return kind(parts)
    if isinstance(item, tuple) and hasattr(item, "_make"):
        return item._make(snapshot(part, depth - 1) for part in item)
    try:
        clone = copy.copy(item)
    except Exception:  # a generator, an open file
        return item
    if type(clone) is list:  # the copy of a Stack
        return snapshot(clone, depth)
    fields = clone if isinstance(clone, dict) else getattr(clone, "__dict__", {})
    if clone is not item:
        for name, value in list(fields.items()):
            fields[name] = snapshot(value, depth - 1)
    return clone


class Recording:
    """Takes the reports of one run. It follows the first stack or queue, and the first Visited."""

    def __init__(self, guard: Guard, limit: int | None) -> None:
        self.log = Log()
        self._guard = guard
        self._limit = limit
        self._line: Any = None
        self._visited: Any = None

    def add(self, kind: str, item: Any, frame: Any = None) -> None:
        steps = self.log.steps
        if len(steps) >> 2 == self._limit:
            self._guard.stop("steps", f"it passed the limit of {self._limit:,} steps", frame)
        if frame is None:
            frame = sys._getframe(2)
            while frame.f_globals.get("__name__") in _PLUMBING:
                frame = frame.f_back
        # One operation, so that a stop from outside cannot leave half a step.
        steps += (kind, item, frame.f_code.co_filename, frame.f_lineno)

    def moved(self, line: Any, kind: str, item: Any) -> None:
        if self._line is None:
            self._line = line
            self.log.container = line.name
            self.log.first_items = tuple(snapshot(old) for old in line)
        if line is self._line:
            self.add(kind, snapshot(item))
        else:
            self.log.others = True

    def marked(self, visited: Any, kind: str, cell: Any) -> None:
        if self._visited is None:
            self._visited = visited
            self.log.first_marks = tuple(visited)
        if visited is self._visited:
            self.add(kind, cell)
        else:
            self.log.others = True

    def run(self, function: Callable[..., Any], args: Any, kwargs: Any) -> None:
        result = function(*args, **kwargs)
        if not isinstance(result, Iterator):
            self.log.result = result
            return
        self.log.result, self.log.yields = [], True
        for found in result:
            paused: Any = result
            while hasattr(getattr(paused, "gi_yieldfrom", None), "gi_frame"):
                paused = paused.gi_yieldfrom
            self.add("solution", snapshot(found), getattr(paused, "gi_frame", None))
            self.log.result.append(found)


def report(kind: str, item: Any) -> None:
    """Add a step to the recording in progress, if there is one: how a puzzle reports a "reject"."""
    if kind in ("push", "pop", "visit", "unvisit", "start", "end"):
        raise ValueError(f"a {kind!r} step cannot be reported: use a Stack, Queue or Visited")
    if recording := current.get():
        recording.add(kind, snapshot(item))


def record(
    function: Callable[..., Any],
    /,
    *args: Any,
    limit: int | None = 1_000_000,
    seconds: float | None = 10,
    megabytes: float | None = 500,
    **kwargs: Any,
) -> History:
    """Run `function(*args, **kwargs)` and return the history of its stack.

    If it fails, exits or passes a limit (None lifts one), the history so far is kept,
    and its `stopped` says why.
    """
    if not callable(function):
        raise TypeError(
            f"expected a function, got {type(function).__name__}: give the function and its "
            "arguments apart, as in record(solve, board), not record(solve(board))"
        )
    if limit is not None and (not isinstance(limit, int) or limit < 0):
        raise ValueError(f"limit must be a whole number of steps or None, not {limit!r}")
    if kwargs:  # a puzzle given by name is still the first argument, which chooses the view
        with suppress(TypeError, ValueError):  # a wrong call is reported when it is made
            bound = inspect.signature(function, follow_wrapped=False).bind(*args, **kwargs)
            args, kwargs = bound.args, bound.kwargs
    guard = Guard(function, seconds, megabytes)
    recording = Recording(guard, limit)
    token = current.set(recording)
    try:
        failure = guard.run(lambda: recording.run(function, args, kwargs))
    finally:
        current.reset(token)
    return History(function, args, recording.log, failure)
