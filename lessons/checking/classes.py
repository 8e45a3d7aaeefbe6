"""Drive a student's class through a list of calls, and compare it with a model."""

from collections.abc import Callable, Sequence
from contextvars import Context
from typing import Any

from lessons.checking.exercise import Wrong
from lessons.checking.judges import comparable
from lessons.support.words import call_text, short

Call = tuple[Any, ...]  # the name of a method, then its arguments


def behaves_like(model: Callable[..., Any]) -> Callable[..., None]:
    """A `drive=` for a class. A case is the constructor's arguments, then a list of calls."""

    def drive(theirs: Callable[..., Any], *case: Any) -> None:
        *args, calls = case
        # In an empty context, so that a model that uses a Stack stays out of the recording.
        outcomes = Context().run(_outcomes, model, args, calls)
        thing = theirs(*args)
        done = [call_text(theirs.__name__, args)]
        for (name, *values), (wanted, refusal) in zip(calls, outcomes, strict=True):
            call = call_text(name.strip("_"), values)
            where = f"After `{', '.join(done)}`, the call `{call}`"
            try:
                answer = getattr(thing, name)(*values)
            except Exception as error:
                if not (refusal and isinstance(error, refusal)):
                    raise
            else:
                if refusal or comparable(answer) != comparable(wanted):
                    right = f"raise {refusal.__name__}" if refusal else f"return {short(wanted)}"
                    raise Wrong(f"{where} returned {short(answer)}. It should {right}.")
            done.append(call)

    return drive


def _outcomes(
    model: Callable[..., Any], args: Sequence[Any], calls: Sequence[Call]
) -> list[tuple[Any, type[Exception] | None]]:
    """For each call, what the model returns, or the built-in kind of error that it raises."""
    thing = model(*args)
    outcomes: list[tuple[Any, type[Exception] | None]] = []
    for name, *values in calls:
        method = getattr(thing, name)
        try:
            outcomes.append((comparable(method(*values)), None))
        except Exception as error:
            kinds = (kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
            outcomes.append((None, next(kinds)))
    return outcomes
