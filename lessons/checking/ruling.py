"""Is the answer of an attempt right? The exercise's judge and its demands decide."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

from lessons.checking.attempt import MEGABYTES, Attempt
from lessons.checking.exercise import Wrong
from lessons.checking.judges import must_equal
from lessons.running.guard import Guard

JUDGE_SECONDS = 10


def fault_in(attempt: Attempt) -> Wrong | None:
    exercise, args = attempt.exercise, deepcopy(attempt.args)
    if attempt.failure:
        return attempt.error if isinstance(attempt.error, Wrong) else Wrong(str(attempt.failure))
    wrong = None
    if exercise.judge:
        wrong = _ask(exercise.judge, attempt.answer, *args)
    elif isinstance(exercise.expected, Sequence):
        wrong = _ask(must_equal, attempt.answer, exercise.expected[attempt.number])
    elif model := exercise.expected:
        right = exercise.drive(model, *args) if exercise.drive else model(*args)
        wrong = _ask(must_equal, attempt.answer, right)
    for demand in exercise.demands:
        try:
            wrong = wrong or _as_wrong(demand(attempt))
        except Wrong as raised:
            wrong = raised
    return wrong


def _ask(judge: Callable[..., object], *args: Any) -> Wrong | None:
    """Under guard too: an answer can be of any shape, or hold more of the student's code."""
    rulings: list[object] = []
    failure = Guard(judge, JUDGE_SECONDS, MEGABYTES).run(lambda: rulings.append(judge(*args)))
    if not failure:
        return _as_wrong(rulings[0])
    if isinstance(failure.error, Wrong):
        return failure.error
    return Wrong(f"That does not have the form that the exercise asks for ({failure.reason}).")


def _as_wrong(ruling: object) -> Wrong | None:
    if isinstance(ruling, Wrong):
        return ruling
    if isinstance(ruling, str) and ruling:
        return Wrong(ruling)
    return None if ruling is None or ruling else Wrong("That is not a right answer.")
