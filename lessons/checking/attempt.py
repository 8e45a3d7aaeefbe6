"""One guarded run of a student's code, on one input."""

import io
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from functools import partial, update_wrapper
from typing import Any

from lessons.checking.exercise import Arguments, Exercise
from lessons.recording import record
from lessons.running.surroundings import running_shell

STEPS, MEGABYTES = 500_000, 300
EXPERIMENT_STEPS, EXPERIMENT_SECONDS = 20_000, 3.5


class NothingYielded(list[Any]):
    """The answer of a generator that gave nothing. It may stand for None."""


@contextmanager
def hushed() -> Iterator[io.StringIO]:
    """Collect what is printed, and drop what is displayed: a check makes a hundred runs."""
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed), ExitStack() as undo:
        if shell := running_shell():
            for name in "publish", "clear_output":
                undo.callback(setattr, shell.display_pub, name, getattr(shell.display_pub, name))
                setattr(shell.display_pub, name, lambda *_, **__: None)
        yield printed


class Attempt:
    """What a demand or a mistake gets to look at: `args`, `answer`, `history` and `printed`."""

    number = 0  # of the exercise's case

    def __init__(
        self, exercise: Exercise, work: Any, args: Arguments, seconds: float, limit: int = STEPS
    ) -> None:
        self.exercise, self.work, self.args = exercise, work, args
        self.args_after = deepcopy(args)  # the code may change these, and no others
        began, began_working = time.monotonic(), time.thread_time()
        with hushed() as printed:
            self.history = record(
                self.function, *self.args_after, limit=limit, seconds=seconds, megabytes=MEGABYTES
            )
        self.seconds = time.monotonic() - began
        self.effort = max(time.thread_time() - began_working, self.seconds / 5)  # busy is not slow
        self.history.args = args
        self.printed = printed.getvalue()
        self.failure = self.history.failure
        self.answer = self.history.result
        if self.history.yields and not self.answer:
            self.answer = NothingYielded()
        self._spare_seconds = max(EXPERIMENT_SECONDS - self.seconds, 0.6)

    @property
    def function(self) -> Callable[..., Any]:
        """What is called with the arguments: the student's function, or its driver."""
        if self.exercise.drive:
            driven = partial(self.exercise.drive, self.work)
            return update_wrapper(driven, self.work, updated=())
        return self.work if callable(self.work) else lambda: self.work

    @property
    def name(self) -> str:
        name = str(getattr(self.work, "__name__", ""))
        return name if name.isidentifier() else self.exercise.name or "function"

    @property
    def error(self) -> BaseException | None:
        return self.failure.error if self.failure else None

    @property
    def ran_away(self) -> bool:
        """Did it pass a limit of time, steps, memory or recursion?"""
        if isinstance(self.error, RecursionError | MemoryError):
            return True
        return self.failure is not None and self.failure.cause in ("time", "steps", "memory")

    def again(self, *args: Any, limit: int = EXPERIMENT_STEPS) -> "Attempt":
        """An experiment: the same code on another input. They share what time the run has left."""
        if self._spare_seconds < 0.05:
            raise TimeoutError("no time is left for experiments")
        other = Attempt(self.exercise, self.work, args, self._spare_seconds / 2, limit)
        self._spare_seconds -= other.seconds
        return other
