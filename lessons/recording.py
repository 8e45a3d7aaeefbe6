"""`record` runs a function and keeps what its containers report."""

import gc
import inspect
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any

from lessons.history import History
from lessons.running.following import Follower
from lessons.running.guard import Failure, Guard
from lessons.running.log import FIELDS, Log
from lessons.running.snapshots import Shadow, snapshot
from lessons.running.surroundings import paused_frame, solver_frame, unwrapped
from lessons.running.writing import followed_log
from lessons.support.in_progress import current

STEPS, SECONDS, MEGABYTES = 1_000_000, 10, 500
COLLECT_EVERY = 100_000  # objects. Steps are no garbage, and looking for it would double their cost
_FOLLOW = "follow by default"  # a keyword that no function can have

_had_steps: deque[tuple[Any, ...]] = deque(maxlen=20)  # the latest calls that did


class Recording:
    """Takes the reports of one run. It keeps to the first stack or queue, and the first Visited."""

    def __init__(self, guard: Guard, limit: int | None, follower: Follower | None) -> None:
        self.log = Log()
        self._guard, self._limit, self._follower = guard, limit, follower
        self._most_fields = None if limit is None else limit * FIELDS
        self._outer: Any = current.get()  # a recorded function may call `record` itself
        self._container: Any = None
        self._visited: Any = None
        self._shadow = Shadow()
        self._open = True

    def add(self, kind: str, item: Any, frame: FrameType | None = None) -> None:
        if not self._open:
            return
        steps = self.log.steps
        if len(steps) == self._most_fields:
            self._guard.stop("steps", f"it passed the limit of {self._limit:,} steps", frame)
        if self._shadow.changeable and kind not in ("push", "pop"):
            self._look_again(1)
        frame = frame or solver_frame()
        if self._follower and not self._follower.gave_up:
            self._follower.reported(kind, frame)
        # One operation, so that a stop from outside cannot leave half a step.
        steps += (kind, item, frame.f_code.co_filename, frame.f_lineno)

    def moved(self, container: Any, kind: str, item: Any) -> None:
        """`container` is about to push or pop `item`."""
        if self._outer and container is self._outer._container:
            self._outer.moved(container, kind, item)
        shadow = self._shadow
        if self._container is None and self._open:
            self._container, self.log.container = container, container.name
            self.log.capacity = container.capacity
            self._exit = -1 if container.name == "stack" else 0
            self.log.first_items = tuple(shadow.push(old) for old in container)
        if container is not self._container:
            self.log.others = True
        elif self._in_step():
            if shadow.changeable:
                self._look_again(2 if kind == "pop" else 1)  # a pop uncovers the next item
            self.add(kind, shadow.push(item) if kind == "push" else shadow.pop(self._exit))

    def marked(self, visited: Any, kind: str, cell: Any) -> None:
        if self._outer and visited is self._outer._visited:
            self._outer.marked(visited, kind, cell)
        if self._visited is None:
            self._visited = visited
            self.log.first_marks = tuple(visited)
        if visited is self._visited:
            self.add(kind, cell)
        else:
            self.log.others = True

    def _in_step(self) -> bool:
        """Has every move been reported? If not, no later stack can be trusted."""
        if self._open and len(self._container) != len(self._shadow.held):
            self._open, self.log.cut_short = False, True
            self.log.note(
                f"Another thread changed the {self.log.container} unseen, "
                f"so the history ends at step {len(self.log):,}."
            )
        return self._open

    def _look_again(self, count: int) -> None:
        """Code such as `stack.peek()[2] += 1` changes an item, and reports nothing."""
        if self._in_step():
            ends = (-1, -2)[:count] if self._exit else (-1, *range(count))
            for number, item in self._shadow.revise(self._container, *ends):
                self.log.revise(number, item)

    def run(self, function: Callable[..., Any], args: Any, kwargs: Any) -> None:
        result = function(*args, **kwargs)
        if not isinstance(result, Iterator):
            self.log.result = result
            return
        self.log.result, self.log.yields = [], True
        for found in result:
            self.add("solution", snapshot(found), paused_frame(result))
            self.log.result.append(found)

    def close(self, failure: Failure | None) -> Log:
        """Take no more reports: a thread may outlive the run."""
        if self._container is not None and not failure:
            self._look_again(1)
        self._open = False
        if self.log.others:
            self.log.note(
                "This run used other containers too. Only the first of each kind is shown."
            )
        if self._outer and self.log.steps:
            self._outer.log.note("This run called `record`, which kept steps of its own.")
        if self._follower:
            return followed_log(self._follower, self.log, failure, self._visited is not None)
        if not self.log.container and self._visited is None:
            self.log.note("No push or pop was recorded. Use a Stack(), or record with follow=True.")
        return self.log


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
    limit: int | None = STEPS,
    seconds: float | None = SECONDS,
    megabytes: float | None = MEGABYTES,
    **kwargs: Any,
) -> History:
    """Run `function(*args, **kwargs)` and return the history of its stack.

    If it fails, exits or passes a limit (None lifts one), the history so far is kept,
    and its `stopped` says why.

    `follow=True` keeps the variables at each step, and finds the stack in code that changes none
    of our containers. `follow="name"` takes that variable or recursive function for the stack.
    """
    follow = kwargs.pop(_FOLLOW, False)
    if not callable(function):
        raise TypeError(
            f"expected a function, got {type(function).__name__}: give the function and its "
            "arguments apart, as in record(solve, board), not record(solve(board))"
        )
    if limit is not None and (not isinstance(limit, int) or limit < 0):
        raise ValueError(f"limit must be a whole number of steps or None, not {limit!r}")
    if "follow" in kwargs and not names_parameter(function, "follow"):
        follow = kwargs.pop("follow")
    if kwargs:  # a puzzle given by name is still the first argument, which chooses the view
        with suppress(TypeError, ValueError):  # a wrong call is reported when it is made
            bound = inspect.signature(function, follow_wrapped=False).bind(*args, **kwargs)
            args, kwargs = bound.args, bound.kwargs
    guard = Guard(function, seconds, megabytes)
    follower = Follower(guard, follow, limit) if follow else None
    recording = Recording(guard, limit, follower)
    token = current.set(recording)
    work, thresholds = partial(recording.run, function, args, kwargs), gc.get_threshold()
    gc.set_threshold(COLLECT_EVERY, 100)  # and seldom again among those that have stayed
    try:
        failure = follower.run(work) if follower else guard.run(work)
        history = History(function, args, recording.close(failure), failure)
    finally:
        current.reset(token)
        gc.set_threshold(*thresholds)
    if follower:
        _compare_with_the_run_before(history)
    return history


def record_followed(function: Callable[..., Any], /, *args: Any, **options: Any) -> History:
    """`record`, but it follows unless it is told not to."""
    return record(function, *args, **{_FOLLOW: True, **options})


def _compare_with_the_run_before(history: History) -> None:
    call = getattr(unwrapped(history.function), "__code__", None), *map(id, history.args)
    has_searched = len(history) > 2  # more than one call and its return
    if not (has_searched or history.stopped) and call in _had_steps:
        history.notes.append(
            "The same call had more steps before. That run may have changed its argument or "
            "filled a cache: make those again first, or run the whole script with `%%replay`."
        )
    elif has_searched:
        _had_steps.append(call)


def names_parameter(function: Callable[..., Any], name: str) -> bool:
    with suppress(TypeError, ValueError):  # a built-in may have no signature
        return name in inspect.signature(function).parameters
    return False
