"""Methods that an exercise may insist on. Each looks at what the code did, not at its text."""

from lessons.checking.attempt import Attempt
from lessons.checking.judges import comparable
from lessons.checking.tracing import recursive_function
from lessons.support.words import short


def no_recursion(attempt: Attempt) -> str | None:
    if name := recursive_function(attempt):
        return (
            f"This exercise asks for a loop and no recursion, but `{name}` was called again "
            "before it had returned."
        )
    return None


def uses_stack(attempt: Attempt) -> str | None:
    """A tiny input may need no push, so it waits for the last case, and then any push will do."""
    exercise, work = attempt.exercise, attempt.work
    if attempt.history.container == "stack":
        return None
    usual, _ = exercise.inputs()
    if attempt.number != len(usual) - 1:
        return None
    earlier = (Attempt(exercise, work, args, exercise.seconds) for args in reversed(usual[:-1]))
    if any(other.history.container == "stack" for other in earlier):
        return None
    return (
        "The answer is right, but this exercise asks for a `Stack`, and nothing was pushed on one."
    )


def leaves_its_arguments_alone(attempt: Attempt) -> str | None:
    for before, after in zip(attempt.args, attempt.args_after, strict=True):
        if isinstance(before, list | set | dict) and comparable(before) != comparable(after):
            return (
                f"The answer is right, but it changed its argument {short(before)} into "
                f"{short(after)}. The caller still needs that: look at it, or change a copy."
            )
    return None
