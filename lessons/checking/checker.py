"""`check` tries each case in turn, and explains the first that fails."""

import dis
import linecache
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from math import inf
from types import FunctionType
from typing import Any

from lessons.checking.attempt import Attempt
from lessons.checking.cases import is_trivial
from lessons.checking.course import COURSE
from lessons.checking.exercise import Exercise, Form, Wrong, declared
from lessons.checking.explaining import explain
from lessons.checking.verdict import Verdict
from lessons.support.slips import WrongTypeError

QUICK_SECONDS = 0.05  # code that needs longer for one case is spared the larger ones
FAMILY_SECONDS = 0.5  # for a case of a family: in a wrong form, one after another may be endless
OWN = Form()  # the arguments as the exercise's cases have them
_IDLE = {"RESUME", "NOP", "COPY_FREE_VARS", "RETURN_VALUE"}


def check(name: str | Exercise, work: Any) -> Verdict:
    """Try a student's function (or class, or value) on an exercise, or on the one called `name`."""
    exercise = name if isinstance(name, Exercise) else exercise_named(name)
    if work is ... or work is None:
        return Verdict("not started", "Write your answer, then run this cell again.")
    if exercise.cases is not None and not callable(work):
        raise TypeError(
            f"expected a function, got {type(work).__name__}: give the function itself, "
            'with no brackets after it, as in check("find_path", find_path)'
        )
    if blanks := _blank_parts(work):
        *others, last = (f"`{blank}`" for blank in blanks)
        names = f"{', '.join(others)} and {last}" if others else last
        return Verdict("not started", f"Write {names}, then run this cell again.")

    trial = _in_its_form(exercise, work)
    attempt = trial.attempt
    if isinstance(attempt.error, NotImplementedError) or attempt.answer is ...:
        gap = "..." if attempt.answer is ... else "raise NotImplementedError"
        return Verdict("not started", f"Put your code in place of `{gap}`, then run it again.")
    if trial.wrong:
        verdict = explain(attempt, trial.wrong, trial.right_answer)
        sentences = [trial.assumption, verdict.sentence, attempt.form.note]
        # Our call may be to blame. Called as the course calls it, the code runs at least a line.
        of_a_type = isinstance(attempt.error, TypeError | ValueError | AttributeError)
        is_in_doubt = attempt.form != OWN and not verdict.mistake
        if of_a_type and not trial.passed and (is_in_doubt or not attempt.calls.lines):
            sentences.append(exercise.takes)
        return replace(verdict, sentence=" ".join(filter(None, sentences)))
    if exercise.cases is None:
        return Verdict("passed", "Your answer is right.")
    sentences = [f"`{attempt.name}` was right on every input.", attempt.form.note]
    with suppress(Exception):  # a remark that cannot be made fails nobody
        sentences += (remark(attempt) or "" for remark in exercise.remarks)
    return Verdict("passed", " ".join(filter(None, sentences)))


def exercise_named(name: str) -> Exercise:
    if not isinstance(name, str):
        raise TypeError('the name of the exercise comes first, as in check("find_path", find_path)')
    known = COURSE | declared  # a teacher's own exercise outranks the course's
    if name not in known:
        guesses = "".join(f" Did you mean {near!r}?" for near in get_close_matches(name, known, 1))
        raise ValueError(
            f"there is no exercise called {name!r}.{guesses} "
            f"The exercises are: {', '.join(sorted(known))}."
        )
    return known[name].but(name=name)


@dataclass
class _Trial:
    """How far the code got: its last attempt, and what was wrong with that."""

    attempt: Attempt
    wrong: Wrong | None = None
    right_answer: bool = True  # if so, what is wrong is the method
    assumption: str = ""  # a sentence on the family of cases in which it is right

    @property
    def passed(self) -> float:
        """How many cases. Being right in a whole family counts for more than any number."""
        return inf if self.assumption or not self.wrong else len(self.attempt.passed)

    def progress(self) -> tuple[float, ...]:
        """Code gets furthest when it is called in the form that it was written for."""
        attempt, error = self.attempt, self.attempt.error
        misfit = isinstance(error, AttributeError) and type(error.obj) in (int, list, tuple)
        reached = {line for _, line in attempt.calls.lines} if self.wrong else ()
        wants_a_grid = isinstance(error, WrongTypeError)  # as `maze[row]` does
        is_likely = bool(attempt.form.sign)
        return self.passed, not misfit, len(reached), not error, not wants_a_grid, is_likely


def _in_its_form(exercise: Exercise, work: Any) -> _Trial:
    trials = [own := _try_cases(exercise, work, OWN)]
    code = getattr(work, "__code__", None)
    cell = "".join(linecache.getlines(code.co_filename)) if code else ""
    forms = [form for form in exercise.forms if re.match(form.sign, cell, re.DOTALL)]
    for form in forms if own.attempt.error or not own.passed else ():
        if trials[-1].passed < inf and not trials[-1].attempt.ran_away:
            trials.append(_try_form(exercise, work, form))
    return max(trials, key=_Trial.progress) if trials[1:] else own


def _try_form(exercise: Exercise, work: Any, form: Form) -> _Trial:
    """A program from a book may work only in a family of cases. Its own mistake shows there."""
    whole = exercise.but(cases=form.cases, larger=()) if form.cases else exercise
    trials = [trial := _try_cases(whole, work, form)]
    for words, cases in form.families.items():
        is_worth_trying = len(trials) < 3 or trial.assumption
        if trial.wrong and is_worth_trying and not trials[-1].attempt.ran_away:
            family = exercise.but(cases=cases, larger=(), seconds=FAMILY_SECONDS)
            trials.append(_try_cases(family, work, form))
            if not trials[-1].wrong:
                trial.assumption = f"It assumes that the maze {words}, so it fails in this one."
    return trial if trial.assumption else max(trials, key=lambda t: (t.passed, not t.attempt.error))


def _try_cases(exercise: Exercise, work: Any, form: Form) -> _Trial:
    usual, larger = exercise.inputs()
    cases = sorted(enumerate(usual), key=lambda case: is_trivial(case[1]))  # those show little
    slowest = 0.0
    passed: list[int] = []
    for number, args in [*cases, *enumerate(larger, len(usual))]:
        if number >= len(usual) and slowest > QUICK_SECONDS:
            break
        attempt = Attempt(exercise, work, form, args, exercise.seconds)
        attempt.number, attempt.passed = number, passed
        if wrong := Wrong("It is blank.") if attempt.answer is ... else attempt.fault():
            return _Trial(attempt, wrong, right_answer=False)
        if wrong := attempt.unmet_demand():
            return _Trial(attempt, wrong)
        slowest = max(slowest, attempt.effort)
        passed.append(number)
    return _Trial(attempt)


def _is_blank(function: Any) -> bool:
    """Is its body only `...`, `pass` or a docstring?"""
    if not isinstance(function, FunctionType) or function.__name__ == "<lambda>":
        return False
    code = function.__code__
    work = [step for step in dis.get_instructions(code) if step.opname not in _IDLE]
    if len(work) != 1 or "_CONST" not in work[0].opname or work[0].argval is not None:
        return False
    # `return None` compiles to the very same code, but it is an answer.
    line = work[0].positions and work[0].positions.lineno
    return not re.match(r"\s*(def .*:)?\s*return\b", linecache.getline(code.co_filename, line or 0))


def _blank_parts(work: Any) -> list[str]:
    """The name of a blank function, or those of a class's blank methods."""
    parts = vars(work).values() if isinstance(work, type) else [work]
    return [part.__name__ for part in parts if _is_blank(part)]
