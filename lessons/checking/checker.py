"""`check` tries each case in turn, and explains the first that fails."""

from typing import Any

from lessons.checking.attempt import Attempt
from lessons.checking.blank import blank_parts
from lessons.checking.exercise import Exercise, exercise_named
from lessons.checking.explaining import explain
from lessons.checking.ruling import fault_in
from lessons.checking.verdict import Verdict

QUICK_SECONDS = 0.05  # code that needs longer for one case is spared the larger ones


def check(name: str | Exercise, work: Any) -> Verdict:
    """Try a student's function (or class, or value) on the exercise called `name`."""
    exercise = name if isinstance(name, Exercise) else exercise_named(name)
    if work is ... or work is None:
        return Verdict("not started", "Put your answer in, then run this cell again.")
    if exercise.cases is not None and not callable(work):
        raise TypeError(
            f"expected a function, got {type(work).__name__}: hand over the function itself, "
            f"with no brackets after it, as in check({name!r}, {name})"
        )
    if blanks := blank_parts(work):
        *others, last = (f"`{blank}`" for blank in blanks)
        names = f"{', '.join(others)} and {last}" if others else last
        return Verdict("not started", f"Write {names}, then run this cell again.")

    usual, larger = exercise.inputs()
    slowest = 0.0
    for number, args in enumerate(usual + larger):
        if number >= len(usual) and slowest > QUICK_SECONDS:
            break
        attempt = Attempt(exercise, work, args, exercise.seconds)
        if isinstance(attempt.error, NotImplementedError) or attempt.answer is ...:
            gap = "..." if attempt.answer is ... else "raise NotImplementedError"
            return Verdict("not started", f"Put your code in place of `{gap}`, then run it again.")
        attempt.number = number
        if wrong := fault_in(attempt):
            return explain(attempt, wrong)
        slowest = max(slowest, attempt.effort)
    if exercise.cases is None:
        return Verdict("passed", "Your answer is right.")
    return Verdict("passed", f"`{attempt.name}` was right on every input.")
