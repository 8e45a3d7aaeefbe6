"""A history, numbered for a slider: 0 is the empty state, then the steps, then the outcome."""

import copy
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from lessons.history import History, Step
from lessons.rules.matching import places_of_pushes
from lessons.show import draw
from lessons.show.frames.canvas import SIDE, Canvas, Pixels
from lessons.show.frames.source import Line, Source
from lessons.show.views.choosing import ViewChoice, view_for
from lessons.show.views.tree import HEIGHT, WIDTH, Tree
from lessons.show.views.view import View
from lessons.support.words import short

MOST_SLOTS = 11
SHORT_ANSWER = 60  # characters. A sentence cuts a longer one, so it is listed with the variables
BRIEF = "push", "pop", "solution"
ACCENTS = {"start": draw.GREY, "push": draw.STACK, "pop": draw.WRONG, "end": draw.GREY}
ENDS = {"queue": ("front", "back"), "frontier": ("", "")}  # a stack has only its top


@dataclass(frozen=True)
class Slot:
    """One row of the stack panel."""

    text: str
    style: str = "item"  # or "pushed", "popped", "gap"
    note: str = ""  # "top", "front", "back"


@dataclass(frozen=True)
class Variable:
    name: str
    value: str
    changed: bool  # since the step shown before


@dataclass(frozen=True)
class Frame:
    """All the text that goes with one position of the slider."""

    step: Step
    sentence: str
    slots: list[Slot]  # from top to bottom, as drawn
    source: list[Line]
    counts: list[str]
    accent: str  # the colour beside the sentence
    variables: list[Variable]
    held: str  # under the stack
    full: bool


class Picture:
    """A view or a tree, on a canvas of its own."""

    def __init__(self, painter: View | Tree) -> None:
        tree = isinstance(painter, Tree)
        self.name, width, height = ("tree", WIDTH, HEIGHT) if tree else ("picture", SIDE, SIDE)
        self._painter, self._canvas = painter, Canvas(width, height)
        self._ax = self._canvas.axes(0, 0, width, height)
        painter.background(self._ax)

    def at(self, step: Step) -> Pixels:
        return self._canvas.paint(lambda: self._painter.draw(self._ax, step))

    def describe(self, step: Step) -> str:
        return str(self._painter.describe(step))


class Reel:
    def __init__(self, history: History, view: ViewChoice = None) -> None:
        if not isinstance(history, History):
            raise TypeError(f"expected a history from record(...), got {type(history).__name__}")
        self.history, self.title = history, ""  # only a comparison has titles
        self.view = view_for(history, view)
        self.brief, self.shows_code, self.say = False, self.view.shows_code, self.view.say
        self.notes = [*history.notes, *self.view.notes, *history.advice, *self.view.advice]
        self._fault: tuple[int, str] | None = None  # the index where a check failed, and why
        self._source = Source(history.function)
        # Made when first needed, and shared with the copies that `numbered` makes.
        self._brief_indices = cache(partial(history.where, *BRIEF))
        self._picture = cache(Picture)
        self.tree = cache(partial(Tree, self.view))
        self.room = cache(partial(_room, self.view))

    def numbered(self, brief: bool) -> "Reel":
        """The same run, with only its pushes, pops and solutions, or with every step."""
        reel = copy.copy(self)
        reel.brief = brief
        return reel

    def without_advice(self) -> "Reel":
        reel = copy.copy(self)
        reel.notes = [*self.history.notes, *self.view.notes]
        return reel

    def fail(self, index: int, sentence: str) -> None:
        """Say `sentence` at this index of the history, and call nothing a solution."""
        self._fault, self.view.solutions = (index, sentence), ()

    @property
    def last(self) -> int:
        return self.position(len(self.history))

    def step(self, position: int) -> Step:
        if position == 0:
            return self.history.start
        if position >= self.last:
            return self.history.end
        return self.history[self._brief_indices()[position - 1] if self.brief else position - 1]

    def position(self, index: int) -> int:
        """Of the step at `index` in the history, or of the last one shown before it."""
        if not self.brief:
            return index + 1
        return sum(self.history.count(kind, index) for kind in BRIEF) + (index == len(self.history))

    def next(self, kind: str, position: int) -> int | None:
        """The position of the next pop, or of the next solution."""
        where = self.view.solutions if kind == "solution" else self.history.where(kind)
        done = bisect_right(where, position, key=self.position)
        return self.position(where[done]) if done < len(where) else None

    @property
    def typical(self) -> int:
        """A position that shows what the search is like: a deep pop midway, or the outcome."""
        pops = self.history.where("pop")
        midway = pops[max(len(pops) - 1, 0) // 2 :][:12]
        deepest = max(midway, key=lambda index: len(self.history[index].stack), default=None)
        return self.last if deepest is None else self.position(deepest)

    def pictures(self, tree: bool) -> list[Picture]:
        own = [self._picture(self.view)] if self.view.has_picture else []
        return [*own, self._picture(self.tree())] if tree else own

    def frame(self, step: Step) -> Frame:
        before = self.step(max(self.position(step.index) - 1, 0))
        counts, slots = list(self.view.counts(step)), self._slots(step)
        source = self._source.at(step, self._ran(before, step))
        sentence, accent = self._say(step)
        variables, capacity = _variables(before, step), self.history.capacity
        full = len(step.stack) == capacity
        is_old = step.kind == "end" and self.history.cut_short
        name = "last seen" if is_old else "full" if full else self.view.container_name
        held = f"{name}: {len(step.stack):,}" + ("" if capacity is None else f" of {capacity:,}")
        return Frame(step, sentence, slots, source, counts, accent, variables, held, full)

    def facts(self) -> str:
        """The run in words. nbval cannot compare pictures, but it compares this."""
        name, end = self.title or self.history.name, self.history.end
        outcome = f"{name}: {' · '.join(self.view.counts(end))}. {self.view.say(end)}"
        facts = " ".join([outcome, *self.history.notes, *self.history.advice])
        return " ".join(facts.split())

    def _say(self, step: Step) -> tuple[str, str]:
        """The sentence, and the colour beside it."""
        if self._fault and step.index == self._fault[0]:
            return self._fault[1], draw.WRONG
        if (walk := self.view.findings.walk).repeat and step.index == walk.repeat[1]:
            first = f"step {self.position(walk.repeat[0]):,}"
            again = f"The moves from {first} now come again and again."
            if walk.circle:
                again = f"All is now as at {first}, so the run repeats itself."
            return f"{self.view.say(step)} {again}", draw.WRONG
        accent = ACCENTS.get(step.kind, draw.CURRENT)
        if step.kind == "end" and self.history.stopped:
            accent = draw.WRONG
        elif self.view.findings.is_success(step) and not self._fault:
            accent = draw.GOOD
        return str(self.say(step)), accent

    def _ran(self, before: Step, step: Step) -> frozenset[tuple[str, int]]:
        """The lines since the step shown before, which may be many steps back."""
        if step.variables is None:
            return frozenset()
        hidden = self.history[before.index + 1 : min(max(step.index, 0), self.history.watched)]
        return step.ran.union(*(each.ran for each in hidden))

    def _slots(self, step: Step) -> list[Slot]:
        """A stack has its top at the top, and a queue its front: both lose their items there."""
        queue = self.history.container == "queue"
        items: Sequence[Any] = step.stack if queue else step.stack[::-1]
        count = len(items)
        upper, lower = ENDS.get(self.view.container_name, ("top", ""))
        notes = {count - 1: lower, 0: upper}
        fresh = (count - 1 if queue else 0) if step.kind == "push" else None

        def slot(i: int) -> Slot:
            style = "pushed" if i == fresh else "item"
            return Slot(_label(self.view, items[i]), style, notes.get(i, ""))

        popped = [Slot(_label(self.view, step.item), "popped")] if step.kind == "pop" else []
        if count < MOST_SLOTS:
            return popped + [slot(i) for i in range(count)]
        gap = Slot(f"{count - 9:,} more", "gap")
        return [*popped, *map(slot, range(6)), gap, *map(slot, range(count - 3, count))]


def _label(view: View, item: Any) -> str:
    """A view cuts a label short for its sentences."""
    label = str(view.label(item))
    return short(item) if label.endswith("…") else label


def _variables(before: Step, step: Step) -> list[Variable]:
    old, new = before.variables or {}, step.variables or {}
    if step.kind == "end":  # its variables may be those of another function
        old = new | old
    if step.kind in ("solution", "end") and len(answer := short(step.item)) > SHORT_ANSWER:
        new = new | {"(answer)": answer}
    return [Variable(name, value, old.get(name) != value) for name, value in new.items()]


def _room(view: View) -> tuple[int, int]:
    """The rows that the stack panel needs, and about how many characters in each."""
    history = view.history
    pushes = history.where("push")
    rows = max(len(history.start.stack), int(places_of_pushes(history).max(initial=-1)) + 1)
    sample = [history.items[index] for index in pushes[:: len(pushes) // 20 + 1]]
    width = max(len(str(text)) for text in [*map(view.label, sample), f"{rows:,} more"])
    return min(history.capacity or max(rows, 3), MOST_SLOTS), width
