"""Run a student's code once more, and watch its calls or its lines."""

import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from copy import deepcopy
from types import CodeType, FrameType
from typing import Any

from lessons.checking.attempt import MEGABYTES, Attempt, hushed
from lessons.running.guard import Failure, Guard

WATCHED_LINES = 10_000


def recursive_function(attempt: Attempt) -> str | None:
    """The name of a function of the student's that is called while it is still running."""
    guard = Guard(attempt.function, attempt.exercise.seconds, MEGABYTES)
    running: Counter[CodeType] = Counter()

    def watch(frame: FrameType, event: str, _: Any) -> None:
        if event in ("call", "return") and guard.covers(frame):
            running[frame.f_code] += 1 if event == "call" else -1
            if running[frame.f_code] > 1:
                guard.stop("recursion", frame.f_code.co_name)

    failure = _run(attempt, guard, lambda: sys.setprofile(watch))
    return failure.reason if failure and failure.cause == "recursion" else None


def endless_loop(attempt: Attempt) -> tuple[str, int] | None:
    """The file and first line of the loop that a runaway settles into.

    The line on which it happened to be stopped changes from run to run, and may lie in a helper.
    """
    guard = Guard(attempt.function, 0.3, MEGABYTES)
    seen: list[tuple[int, int, str]] = []  # the depth of the call, the line, the file

    def enter(frame: FrameType, *_: Any) -> Any:
        if not guard.covers(frame):
            return None
        depth = sum(1 for _ in traceback.walk_stack(frame))

        def watch(frame: FrameType, event: str, _: Any) -> Any:
            if event == "line":
                seen.append((depth, frame.f_lineno, frame.f_code.co_filename))
                if len(seen) > WATCHED_LINES:
                    guard.stop("steps", "enough has been seen")
            return None  # which leaves the frame's trace function as it is

        return watch

    _run(attempt, guard, lambda: sys.settrace(enter))
    late, failure = seen[len(seen) // 2 :], attempt.failure
    stops = {(line, file) for _, line, file in late} | {(None, None)}  # or paused at a yield
    if not (late and failure and (failure.line, failure.file) in stops):
        return None  # it had not yet reached the loop
    _, line, file = outermost = min(late)
    return (file, line) if late.count(outermost) > 1 else None


def _run(attempt: Attempt, guard: Guard, start_watching: Callable[[], None]) -> Failure | None:
    function, args = attempt.function, deepcopy(attempt.args)
    profiler, tracer = sys.getprofile(), sys.gettrace()

    def work() -> None:
        start_watching()
        answer = function(*args)
        for _ in answer if isinstance(answer, Iterator) else ():
            pass

    try:
        with hushed():
            return guard.run(work)
    finally:
        sys.setprofile(profiler)
        sys.settrace(tracer)
