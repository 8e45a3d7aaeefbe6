"""Turn a failed attempt into a verdict: what went wrong, where, and the mistake that it fits."""

import linecache
from dataclasses import replace

from lessons.checking.attempt import Attempt
from lessons.checking.exercise import Mistake, Wrong
from lessons.checking.judges import Unequal
from lessons.checking.mistakes import ANY_PUZZLE
from lessons.checking.tracing import endless_loop
from lessons.checking.verdict import Verdict
from lessons.history import History, Step
from lessons.running.guard import Failure
from lessons.running.snapshots import snapshot
from lessons.support.words import call_text, short, without_addresses

RUNAWAY_STEPS = 300  # a slider through half a million steps would be of no use


def explain(attempt: Attempt, wrong: Wrong) -> Verdict:
    exercise, history = attempt.exercise, attempt.history
    history.result = snapshot(history.result)  # the experiments may change what the code returned
    sentence, source = str(wrong), ""
    if failure := attempt.failure if attempt.error is not wrong else None:
        sentence, failure = _mishap(attempt, failure)
        source = linecache.getline(failure.file or "", failure.line or 0).strip()
        history.failure, history.stopped = failure, str(failure)

    mistake, evidence = _diagnose(attempt)
    steps = [evidence, wrong.step and wrong.step(history)]
    step = min((step.index for step in steps if isinstance(step, Step)), default=None)
    verdict = Verdict(
        "failed",
        without_addresses(sentence),
        source=source,
        printed=attempt.printed,
        mistake=mistake,
        draw=wrong.draw,
        history=_shortened(attempt, step) if attempt.ran_away else history,
        step=step,
        view=exercise.view,
    )
    if (
        exercise.cases is None or attempt.error is wrong
    ):  # a driver's sentence tells the whole story
        return verdict
    inputs = ", ".join(map(short, attempt.args))
    return replace(
        verdict,
        call=inputs if exercise.drive else call_text(attempt.name, attempt.args),
        answer="" if failure else short(history.result),
        right=wrong.right if isinstance(wrong, Unequal) else "",
    )


def _mishap(attempt: Attempt, failure: Failure) -> tuple[str, Failure]:
    """A sentence, and the failure in words that do not depend on the speed of the machine."""
    place = f" at line {failure.line}" if failure.line else ""
    if isinstance(failure.error, RecursionError):
        return f"The recursion went deeper and deeper, until Python stopped it{place}.", failure
    if attempt.ran_away:
        failure = replace(failure, reason="it did not finish")
        if loop := endless_loop(attempt):
            sentence = f"It did not finish: the loop at line {loop[1]} had to be stopped."
            return sentence, replace(failure, file=loop[0], line=loop[1])
        return f"It did not finish, and had to be stopped{place}.", failure
    if failure.cause == "exit":
        return f"It called `exit()`{place}. To end a function, use `return`.", failure
    return f"It stopped{place} with {failure.reason.rstrip('.')}.", failure


def _diagnose(attempt: Attempt) -> tuple[Mistake | None, object]:
    for mistake in (*ANY_PUZZLE, *attempt.exercise.mistakes):
        try:
            if evidence := mistake.fits(attempt):
                return mistake, evidence
        except Exception:  # an answer of a shape that this row did not foresee is no evidence
            continue
    return None, None


def _shortened(attempt: Attempt, step: int | None) -> History:
    """The beginning of a run that never ends."""
    limit = RUNAWAY_STEPS + (step or 0)
    if len(attempt.history) <= limit:
        return attempt.history
    short = Attempt(attempt.exercise, attempt.work, attempt.args, 0.5, limit).history
    same = short.kinds == attempt.history.kinds[:limit] and short.stopped
    return short if same else attempt.history
