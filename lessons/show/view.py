"""The hook that turns a step into a picture and a sentence."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from functools import cached_property
from numbers import Integral
from typing import Any

from matplotlib.axes import Axes

from lessons.history import History, Step
from lessons.support.words import counted, short


def wrap(text: str, width: int, most_lines: int) -> str:
    """Break `text` into lines, but never inside a (row, column) pair."""
    glued = re.sub(r"(?<=\d,) (?=-?\d+\))", "\N{NO-BREAK SPACE}", text)
    return textwrap.fill(glued, width, max_lines=most_lines, placeholder="…")


def are_cells(items: Iterable[Any]) -> bool:
    """Is every item a (row, column) pair?"""
    items = list(items)
    if not all(issubclass(kind, tuple | list) for kind in set(map(type, items))):
        return False
    try:
        distinct = set(map(tuple, items))
    except TypeError:
        return False
    kinds = {type(number) for cell in distinct for number in cell}
    return set(map(len, distinct)) <= {2} and all(issubclass(kind, Integral) for kind in kinds)


class View:
    """Plain sentences and no picture. A puzzle's own view overrides whichever methods it needs.

    Besides the steps of the history, the methods get a "start" step and an "end" step.
    """

    stack_is_path = False  # does the stack hold the choices made so far? Then it has a search tree
    key: Sequence[tuple[str, str, str]] = ()  # the picture's legend: symbol, colour, meaning

    notes: Sequence[str] = ()  # what the reader should know about the picture

    def __init__(self, history: History, puzzle: Any = None) -> None:
        self.history = history
        self.puzzle: Any = history.args[0] if puzzle is None and history.args else puzzle

    @cached_property
    def solutions(self) -> Sequence[int]:
        """The indices of the steps at which a solution stands; the outcome's is len(history)."""
        history = self.history
        returned = history.found and not history.yields
        return [len(history)] if returned else history.where("solution")

    def is_success(self, step: Step) -> bool:
        """Has this step earned the colour of success?"""
        if step.kind == "end":
            return self.history.found and not self.history.stopped
        return step.index in self.solutions

    def describe(self, step: Step) -> str:
        """The picture in words, for someone who cannot see it."""
        return f"A picture of the search. {self.say(step)}"

    def recognises(self) -> bool:
        """Can this view make sense of the history's items? If not, the plain view takes over."""
        return True

    def background(self, ax: Axes) -> None:
        """Draw what never changes, and set the limits of the axes. Called once for a picture."""

    def draw(self, ax: Axes, step: Step) -> None:
        """Draw the state after `step`. What is added here is removed before the next step."""

    def label(self, item: Any) -> str:
        """An item, as it is written in the stack panel and in sentences."""
        return short(item, 60)

    def tag(self, item: Any) -> str:
        """An item in three characters or fewer, for its node in the search tree."""
        text = str(item)
        return text if len(text) <= 3 else ""

    def say(self, step: Step) -> str:
        """One sentence on what happened."""
        history = self.history
        if step.kind == "start":
            held = f"holds {counted(len(step.stack), 'item')}" if step.stack else "is empty"
            return f"Nothing has happened yet. The {history.container or 'stack'} {held}."
        if step.kind == "end":
            if history.stopped:
                return history.stopped
            if history.yields:
                return f"The search is over, with {counted(len(step.item), 'solution')}."
            return f"Done: {history.name} returns {short(step.item, 60)}."
        if step.kind == "solution":
            return f"Solution {history.count('solution', step.index):,}: {short(step.item, 60)}."
        verb = {"visit": "mark", "unvisit": "unmark"}.get(step.kind, step.kind)
        return f"{verb.capitalize()} {self.label(step.item)}."

    def counts(self, step: Step) -> list[str]:
        """The running totals."""
        nouns = {"reject": "rejection", "push": "push", "pop": "pop", "solution": "solution"}
        return [
            counted(self.history.count(kind, step.index), noun)
            for kind, noun in nouns.items()
            if kind in ("push", "pop") or self.history.count(kind)
        ]

    def choices(self, step: Step) -> list[Any]:
        """For a quiz: items that someone might push next."""
        done = self.history.count("push", step.index)
        return [self.history.items[index] for index in self.history.where("push")[done : done + 3]]

    def why_not(self, step: Step, kind: str, item: Any, answer: Step) -> str:
        """For a quiz: why this push or pop is wrong after `step`, when `answer` is right."""
        if kind == "pop":
            if not step.stack:
                return "There is nothing to pop."
            return "Something is pushed before the next pop."
        if answer.kind == "pop":
            return "Nothing more is pushed until something has been popped."
        return f"Something else is pushed before {self.label(item)}."

    @property
    def has_picture(self) -> bool:
        return type(self).draw is not View.draw

    def settled_before(self, index: int) -> Step:
        """The last step before `index` that was not a mere rejection."""
        earlier = (i for i in reversed(range(index)) if self.history.kinds[i] != "reject")
        return next((self.history[i] for i in earlier), self.history.start)

    def items(self, *kinds: str) -> list[Any]:
        """What the stack held at the start, and the items of the steps of these kinds."""
        where, items = self.history.where, self.history.items
        return [*self.history.start.stack, *(items[i] for kind in kinds for i in where(kind))]
