"""For a sheet's hidden tests. What they say goes into the feedback, so it gives no answer away."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from lessons.checking.checker import check
from lessons.checking.exercise import Cases, Exercise, arguments_of
from lessons.classroom.hand_trace import moves_of
from lessons.history import History
from lessons.support.values import comparable
from lessons.support.words import counted


class Share(float):
    """The marks for a trace, with the name of its first slip for the teacher's summary."""

    slip = ""


def require(work: Any, cases: Cases, **declaration: Any) -> None:
    """Fail the cell unless `work` passes the exercise that the other arguments declare."""
    verdict = check(Exercise(cases=cases, **declaration), work)
    if not verdict:
        raise AssertionError(replace(verdict, right="", step=None))
    print(verdict.message)


def gives(cases: Sequence[Any], answers: Sequence[Any]) -> Callable[[Any], bool]:
    """Evidence for a `Mistake`: on these telling cases, the code gives these answers."""

    def fits(attempt: Any) -> bool:
        runs = (attempt.again(*args) for args in arguments_of(cases))
        return all(
            not run.failure and comparable(run.answer) == comparable(answer)
            for run, answer in zip(runs, answers, strict=True)
        )

    return fits


def trace_marks(trace: Any, key: History, points: float) -> float:
    """A share of the points for the moves before the first slip, rounded down to a half."""
    if key.stopped:
        raise ValueError(f"the key is not a whole run. {key.stopped}")
    steps = [key[index] for index in key.where("push", "pop")]
    wanted = _spelt_out(["pop" if step.kind == "pop" else step.item for step in steps])
    moves = _spelt_out(trace)
    if moves == wanted:
        print("Every move is right.")
        return float(points)
    right = max(n for n in range(len(wanted) + 1) if moves[:n] == wanted[:n])
    share = Share(int(2 * points * right / max(len(wanted), right + 1)) / 2)
    if not moves:
        print("Not started.")
    elif right == len(moves):
        print(f"The search continues after your {counted(right, 'move')}.")
        share.slip = "the search left unfinished"
    else:
        print(f"Move {right + 1} is the first that is wrong.")
        share.slip = _slip(moves[right], wanted, right)
    return share


def _slip(move: str, wanted: list[str], place: int) -> str:
    if place == len(wanted):
        return "a move after the search is over"
    if move == "pop":
        return "a pop with a choice still untried"
    depth = 0
    for later in wanted[place:]:
        if depth == 0 and later == move:
            return "a choice skipped, or taken out of order"
        depth += -1 if later == "pop" else 1
        if depth < 0:
            break
    return "a choice that is not allowed, or already tried"


def _spelt_out(trace: Any) -> list[str]:
    return [str(move).strip().casefold() for move in moves_of(trace)]
