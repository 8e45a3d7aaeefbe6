"""One guarded run of a student's code on one input, and whether it meets the exercise."""

import io
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from functools import cached_property, partial, update_wrapper
from typing import Any, NoReturn
from unittest.mock import patch

from lessons.checking.calls import Calls
from lessons.checking.exercise import Arguments, Exercise, Form, Wrong
from lessons.checking.judges import NothingYielded, must_equal
from lessons.history import History
from lessons.recording import record
from lessons.running.guard import Guard
from lessons.running.surroundings import running_shell
from lessons.support.values import comparable
from lessons.support.words import short

STEPS, MEGABYTES, JUDGE_SECONDS = 500_000, 300, 10
EXPERIMENT_STEPS, EXPERIMENT_SECONDS = 20_000, 3.5
RUNAWAY_STEPS = 300
RIGHT_BUT = "The answer is right, but this exercise asks for"
_NO_DISPLAY: dict[str, Any] = dict.fromkeys(["publish", "clear_output"], lambda *_, **__: None)


class Console(io.StringIO):
    """Keeps what the code prints. Nobody is there to type."""

    asked = False

    def input(self, prompt: object = "") -> NoReturn:
        self.asked = True
        raise EOFError("`check` gives no typed input")


@contextmanager
def hushed() -> Iterator[Console]:
    """Collect what is printed, and drop what is displayed: a check makes a hundred runs."""
    console = Console()
    with redirect_stdout(console), redirect_stderr(console), ExitStack() as swaps:
        swaps.enter_context(patch("builtins.input", console.input))
        if shell := running_shell():
            swaps.enter_context(patch.multiple(shell.display_pub, **_NO_DISPLAY))
        yield console


class Endless(Wrong):
    """The answer cannot be read to its end, so nothing else may try to."""


class Attempt:
    """What a demand or a mistake gets to look at: `args`, `answer`, `history` and `printed`."""

    number = 0  # of the exercise's case
    passed: Sequence[int] = ()  # the numbers of the cases before it
    is_an_experiment = False

    def __init__(
        self,
        exercise: Exercise,
        work: Any,
        form: Form,
        args: Arguments,
        seconds: float,
        limit: int = STEPS,
        follow: bool | str = False,
    ) -> None:
        self.exercise, self.work, self.form, self.args = exercise, work, form, args
        self.args_after = self.given()  # the code may change these, and no others
        began, began_working = time.monotonic(), time.thread_time()
        with hushed() as console:
            limits: dict[str, Any] = {"limit": limit, "seconds": seconds, "megabytes": MEGABYTES}
            self.history = record(self.function, *self.args_after, follow=follow, **limits)
        self.failure = self.history.failure
        self.error = self.failure.error if self.failure else None
        cause = self.failure.cause if self.failure else None
        self.timed_out = cause == "time"
        overflowed = isinstance(self.error, RecursionError | MemoryError)
        self.ran_away = overflowed or cause in ("time", "steps", "memory")  # it passed a limit
        # Waiting counts for little, so that a busy machine or a pause is not held against the code.
        waited = min(time.monotonic() - began, seconds)
        worked = max(time.thread_time() - began_working, waited / 5)
        self.effort = seconds if self.timed_out else worked
        self.origin = self  # the attempt whose `spare` seconds its experiments use
        self.history.args = self.given()
        self.printed, self.asked = console.getvalue(), console.asked
        self.answer = self.history.result
        if self.history.yields and not self.answer:
            self.answer = NothingYielded()

    def given(self) -> Arguments:
        """A fresh copy of the arguments, in the form that the code takes."""
        return self.form.arguments(*deepcopy(self.args))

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

    @cached_property
    def _deadline(self) -> float:
        return time.thread_time() + max(EXPERIMENT_SECONDS - self.effort, 0.6)

    @property
    def spare(self) -> float:
        """The seconds that are left to explain it. They run from when this is first asked."""
        return self.origin._deadline - time.thread_time()

    def again(self, *args: Any, seconds: float = 0.5, work: Any = None, **how: Any) -> "Attempt":
        """An experiment: the same code on another input. They share what time the run has left."""
        if (spare := self.spare) < 0.02:
            raise TimeoutError("no time is left for experiments")
        seconds, how = min(spare / 2, seconds), {"limit": EXPERIMENT_STEPS} | how
        other = Attempt(self.exercise, work or self.work, self.form, args, seconds, **how)
        self.origin._deadline -= max(other.effort - (spare - self.spare), 0)  # if it has slept
        other.origin, other.is_an_experiment = self.origin, True
        return other

    @property
    def can_be_followed(self) -> bool:
        """Not if a driver makes the calls, or if there is no function to call."""
        return self.exercise.cases is not None and not self.exercise.drive

    def rerun(self, seconds: float, limit: int) -> "Attempt":
        """The same case again, followed if it is plain code."""
        follow = self.can_be_followed
        other = Attempt(self.exercise, self.work, self.form, self.args, seconds, limit, follow)
        other.number, other.passed, other.origin = self.number, self.passed, self.origin
        return other

    @cached_property
    def beginning(self) -> History:
        """Of a run that never ends: a slider through half a million steps would be of no use."""
        history = self.history
        if history.container and len(history) <= RUNAWAY_STEPS:
            return history
        short = self.rerun(0.3, RUNAWAY_STEPS).history
        same = not history.container or short.kinds == history.kinds[:RUNAWAY_STEPS]
        return short if same and short.stopped else history

    def case(self, number: int, **options: Any) -> "Attempt":
        """An experiment on one of the exercise's own cases, whose answer can be judged."""
        usual, larger = self.exercise.inputs()
        other = self.again(*[*usual, *larger][number], **options)
        other.number = number
        return other

    def is_right_on(self, numbers: Iterable[int], **options: Any) -> bool:
        """An experiment on each of these cases, up to the first that fails."""
        return not any(self.case(number, **options).fault() for number in numbers)

    @property
    def cases(self) -> range:
        """The numbers of the exercise's usual ones."""
        return range(len(self.exercise.inputs()[0]))

    @property
    def later_cases(self) -> range:
        """The numbers of up to three, the next one first."""
        later = self.cases[self.number + 1 :]
        return later[:: len(later) // 3 + 1]

    @cached_property
    def calls(self) -> Calls:
        """A close look at one more run on the same input."""
        with hushed():
            return Calls(Guard(self.function, 0.3 if self.timed_out else 1, MEGABYTES), self.run)

    def run(self, *args: Any) -> Any:
        """Once more, unrecorded and unguarded. Without arguments, on its own case."""
        answer = self.function(*(args or self.given()))
        return list(answer) if isinstance(answer, Iterator) else answer

    def fault(self) -> Wrong | None:
        """What is wrong with the answer, if anything is."""
        if self.failure:
            return self.error if isinstance(self.error, Wrong) else Wrong(str(self.failure))
        return self.fault_in(self.answer)

    def fault_in(self, answer: Any) -> Wrong | None:
        exercise, args = self.exercise, deepcopy(self.args)
        if exercise.in_place and (answer is None or answer is True):
            answer = self.args_after[0]
        ask = partial(_ask, max(self.spare, 0.2) if self.is_an_experiment else JUDGE_SECONDS)
        if judge := exercise.judge:
            return ask(lambda: judge(self.form.answer(answer), *args))
        if isinstance(exercise.expected, Sequence):
            return ask(partial(must_equal, answer, exercise.expected[self.number]))
        if model := exercise.expected:
            right = exercise.drive(model, *args) if exercise.drive else model(*args)
            return ask(partial(must_equal, answer, right))
        return None

    def unmet_demand(self) -> Wrong | None:
        try:
            rulings = (_as_wrong(demand(self)) for demand in self.exercise.demands)
            return next(filter(None, rulings), None)
        except Wrong as raised:
            return raised


def _ask(seconds: float, judge: Callable[[], object]) -> Wrong | None:
    """Under guard too: an answer can be of any shape, or hold more of the student's code."""
    rulings: list[object] = []
    failure = Guard(None, seconds, MEGABYTES).run(lambda: rulings.append(judge()))
    if not failure:
        return _as_wrong(rulings[0])
    if isinstance(failure.error, Wrong):
        return failure.error
    if not failure.error or isinstance(failure.error, OverflowError | MemoryError):
        return Endless("Its answer has no end, or is far too long to read.")
    return Wrong(f"That does not have the form that the exercise asks for ({failure.reason}).")


def _as_wrong(ruling: object) -> Wrong | None:
    if isinstance(ruling, Wrong):
        return ruling
    if isinstance(ruling, str) and ruling:
        return Wrong(ruling)
    return None if ruling is None or ruling else Wrong("That is not a right answer.")


# Demands: methods that an exercise may insist on


def no_recursion(attempt: Attempt) -> str | None:
    if call := attempt.calls.recursion:
        return (
            f"This exercise asks for a loop and no recursion, but `{call.code.co_name}` was called "
            "again before it had returned."
        )
    return None


def pushes_on_a_stack(attempt: Attempt) -> bool:
    """On one of ours. A list or a recursion that can be followed does not count."""
    return attempt.history.container == "stack" and attempt.history.followed is None


def uses_stack(attempt: Attempt) -> str | None:
    """A tiny input may need no push, so it waits for the last case, and then any push will do."""
    exercise, work, form = attempt.exercise, attempt.work, attempt.form
    if pushes_on_a_stack(attempt):
        return None
    *earlier, _ = exercise.inputs()[0]
    others = (Attempt(exercise, work, form, args, exercise.seconds) for args in earlier[::-1])
    if attempt.number != len(earlier) or any(map(pushes_on_a_stack, others)):
        return None
    return f"{RIGHT_BUT} a `Stack`, and nothing was pushed on one."


def leaves_its_arguments_alone(attempt: Attempt) -> str | None:
    for before, after in zip(attempt.given(), attempt.args_after, strict=True):
        if isinstance(before, list | set | dict) and comparable(before) != comparable(after):
            return (
                f"The answer is right, but it changed its argument {short(before)} into "
                f"{short(after)}. The caller still needs that: look at it, or change a copy."
            )
    return None
