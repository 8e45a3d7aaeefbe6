"""What a teacher declares: an exercise, what is wrong with an answer, and a known mistake."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from difflib import get_close_matches
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any

from lessons.history import History, Step

if TYPE_CHECKING:
    from lessons.checking.attempt import Attempt

Arguments = tuple[Any, ...]
Cases = Iterable[Any] | Callable[[], Iterable[Any]]

_ANSWERS: Any = (Callable, Sequence, type(None))
_CASES: Any = (Callable, Iterable, type(None))
_declared: dict[str, "Exercise"] = {}


class Wrong(Exception):
    """A judge raises this, with a sentence that says what is wrong.

    `draw(ax)` draws the fault. `step(history)` finds the step at which it crept in, or None.
    """

    def __init__(
        self,
        sentence: str,
        draw: Callable[[Any], object] | None = None,
        step: Callable[[History], Step | None] | None = None,
    ) -> None:
        super().__init__(sentence)
        self.draw, self.step = draw, step


@dataclass(frozen=True)
class Mistake:
    """`fits(attempt)` looks for evidence in a failed attempt: True, or the step that shows it."""

    name: str
    fits: Callable[["Attempt"], Step | bool | None]
    hint: str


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
    demands: Sequence[Callable[["Attempt"], object]] = ()
    mistakes: Sequence[Mistake] = ()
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
            _declared[self.name] = self

    def inputs(self) -> tuple[list[Arguments], list[Arguments]]:
        """The arguments of each case, and those of each larger case."""
        usual, larger = (
            _arguments([()] if self.cases is None else self.cases),
            _arguments(self.larger),
        )
        if not usual:
            raise ValueError(f"the exercise {self.name!r} has no cases")
        if isinstance(self.expected, Sequence) and len(self.expected) != len(usual + larger):
            raise ValueError(
                f"the exercise {self.name!r} has {len(usual + larger)} cases "
                f"but {len(self.expected)} expected answers"
            )
        return usual, larger

    def __repr__(self) -> str:
        return f"<Exercise {self.name!r}>"


def _arguments(cases: Cases) -> list[Arguments]:
    listed = cases() if callable(cases) else cases
    return [case if type(case) is tuple else (case,) for case in listed]


def exercise_named(name: str) -> Exercise:
    if not isinstance(name, str):
        raise TypeError('the name of the exercise comes first, as in check("find_path", find_path)')
    if name not in _declared:
        _load_course()
    if name not in _declared:
        guesses = "".join(
            f" Did you mean {near!r}?" for near in get_close_matches(name, _declared, 1)
        )
        raise ValueError(
            f"there is no exercise called {name!r}.{guesses} "
            f"The exercises are: {', '.join(sorted(_declared))}."
        )
    return _declared[name]


def _load_course() -> None:
    earlier = dict(_declared)
    course = import_module("lessons.checking.course")
    for module in iter_modules(course.__path__):
        import_module(f"{course.__name__}.{module.name}")
    _declared.update(earlier)  # a teacher's own exercise outranks the course's
