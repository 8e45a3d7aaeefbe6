"""For a sheet's hidden tests. What they say goes into the feedback, so it gives no answer away."""

from dataclasses import replace
from typing import Any

from lessons.checking import Exercise, check
from lessons.checking.exercise import Cases
from lessons.classroom.traces import moves_of
from lessons.history import History
from lessons.support.words import counted


def require(work: Any, cases: Cases, **declaration: Any) -> None:
    """Fail the cell unless `work` passes the exercise that the other arguments declare."""
    verdict = check(Exercise("hidden", cases, **declaration).name, work)
    if not verdict:
        raise AssertionError(replace(verdict, right="", step=None).message)
    print(verdict.message)


def trace_marks(trace: Any, key: History, points: float) -> float:
    """A share of the points for the moves before the first slip, rounded down to a half."""
    if key.stopped:
        raise ValueError(f"the key is not a whole run. {key.stopped}")
    steps = [key[index] for index in key.where("push", "pop")]
    wanted = _spelt_out(["pop" if step.kind == "pop" else step.item for step in steps])
    moves = _spelt_out(trace)
    right = max(n for n in range(len(wanted) + 1) if n <= len(moves) and moves[:n] == wanted[:n])
    if moves == wanted:
        print("Every move is right.")
        return float(points)
    if not moves:
        print("Not started.")
    elif right == len(moves):
        print(f"The search goes on after your {counted(right, 'move')}.")
    else:
        print(f"Move {right + 1} is the first that is wrong.")
    return int(2 * points * right / max(len(wanted), right + 1)) / 2


def _spelt_out(trace: Any) -> list[str]:
    return [str(move).strip().casefold() for move in moves_of(trace)]
