"""What a teacher declares: an exercise, what is wrong with an answer, and a known mistake."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from lessons.history import History, Step
from lessons.rules import rules_for
from lessons.rules.base import Rules
from lessons.rules.walk import Misstep

Arguments = tuple[Any, ...]
Cases = Iterable[Any] | Callable[[], Iterable[Any]]

_ANSWERS: Any = (Callable, Sequence, type(None))
_CASES: Any = (Callable, Iterable, type(None))
declared: dict[str, "Exercise"] = {}


@dataclass(eq=False)
class Wrong(Exception):
    """A judge raises this, with a sentence that says what is wrong.

    `draw(ax)` draws the fault. `step(history)` finds the step at which it crept in, or None.
    """

    sentence: str
    draw: Callable[[Any], object] | None = None
    step: Callable[[History], Step | Misstep | None] | None = None

    def __str__(self) -> str:
        return str(self.sentence)


@dataclass(frozen=True)
class Mistake:
    """`fits(attempt)` looks for evidence in a failed attempt.

    It returns True, the step that shows it, an attempt that shows it better, or a closer mistake.
    """

    name: str
    fits: Callable[[Any], object]
    hint: str
    rules: type[Rules] | None = None  # those of the search that it presumes, if any


def mistake(name: str, hint: str) -> Callable[[Callable[[Any], object]], Mistake]:
    """Decorates the evidence for a mistake."""
    return lambda fits: Mistake(name, fits, hint)


@dataclass(frozen=True)
class Form:
    """One way to call a student's function: what it is given, and how its answer is read."""

    arguments: Callable[..., Arguments] = lambda *case: case
    answer: Callable[[Any], Any] = lambda answer: answer
    note: str = ""  # for the verdict
    cases: Cases | None = None  # if it can take only some of the exercise's
    # Narrower sets of cases, by what they have in common. The first two are the narrowest.
    families: Mapping[str, Cases] = field(default_factory=dict)
    sign: str = ""  # a pattern. Code whose cell does not match could fit this form only by luck


@dataclass(eq=False)
class Exercise:
    """Declares an exercise, so that `check(name, ...)` knows it. See docs/exercises.md."""

    name: str = ""  # without one, only `check(exercise, ...)` reaches it
    cases: Cases | None = None  # smallest first; None if the student hands in a value
    _: KW_ONLY
    expected: Callable[..., Any] | Sequence[Any] | None = None
    judge: Callable[..., object] | None = None
    drive: Callable[..., Any] | None = None
    larger: Cases = ()  # tried only if the code has been quick so far
    demands: Sequence[Callable[[Any], object]] = ()
    mistakes: Sequence[Mistake] = ()
    remarks: Sequence[Callable[[Any], str | None]] = ()  # on code that has passed
    forms: Sequence[Form] = ()  # other ways to call it, for programs that were not written for us
    takes: str = ""  # a sentence on those ways, for a function that fits none
    in_place: bool = False  # may the code leave its answer in its first argument?
    view: Any = None
    seconds: float = 3

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise TypeError(f"an exercise's name comes first and is a string, not {self.name!r}")
        if self.expected is not None and self.judge:
            raise ValueError(f"give the exercise {self.name!r} expected= or judge=, not both")
        if self.expected is None and not self.judge and not self.drive:
            raise ValueError(f"the exercise {self.name!r} needs expected=, judge= or drive=")
        if isinstance(self.expected, str) or not isinstance(self.expected, _ANSWERS):
            raise TypeError("expected= is a function, or a list with one answer for each case")
        if not isinstance(self.cases, _CASES):
            raise TypeError(f"the cases of {self.name!r} are a list of inputs, not {self.cases!r}")
        # An iterator would be used up by the first check, and the second would try nothing.
        if isinstance(self.cases, Iterable):
            self.cases = list(self.cases)
        if isinstance(self.larger, Iterable):
            self.larger = list(self.larger)
        if self.name:
            declared[self.name] = self

    def but(self, **changes: Any) -> "Exercise":
        """A changed copy. `dataclasses.replace` would declare it in place of this one."""
        other = copy(self)
        vars(other).update(changes)
        return other

    def inputs(self) -> tuple[list[Arguments], list[Arguments]]:
        """The arguments of each case, and those of each larger case."""
        usual: list[Arguments] = [()] if self.cases is None else arguments_of(self.cases)
        larger = arguments_of(self.larger)
        if not usual:
            raise ValueError(f"the exercise {self.name!r} has no cases")
        if isinstance(self.expected, Sequence) and len(self.expected) != len(usual + larger):
            raise ValueError(
                f"the exercise {self.name!r} has {len(usual + larger)} cases "
                f"but {len(self.expected)} expected answers"
            )
        return usual, larger

    def rules(self, *args: Any) -> Rules:
        """Those that a run on these arguments is held against. They come with its mistakes."""
        presumed = {each.rules for each in self.mistakes}
        rules = rules_for(args[0] if args else None)
        return rules if type(rules) in presumed else Rules()

    def __repr__(self) -> str:
        return f"<Exercise {self.name!r}>"


def arguments_of(cases: Cases) -> list[Arguments]:
    listed = cases() if callable(cases) else cases
    return [case if type(case) is tuple else (case,) for case in listed]
