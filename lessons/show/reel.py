"""A history, numbered for a slider: 0 is the empty state, then the steps, then the outcome."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lessons.history import History, Step
from lessons.show import draw
from lessons.show.canvas import SIDE, Canvas, Pixels
from lessons.show.source import Listing, Source
from lessons.show.tree import HEIGHT, WIDTH, Tree
from lessons.show.view import View
from lessons.show.views import view_for

MOST_SLOTS = 11
ACCENTS = {"start": draw.GREY, "push": draw.STACK, "pop": draw.WRONG, "solution": draw.GOOD}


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
    listing: Listing
    counts: str
    accent: str  # the colour beside the sentence
    variables: Sequence[Variable] = ()
    ran: frozenset[int] = frozenset()  # the listing's lines that ran since the step shown before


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


class Reel:
    def __init__(
        self, history: History, view: Callable[[History], View] | None = None, title: str = ""
    ) -> None:
        if not isinstance(history, History):
            raise TypeError(f"expected a history from record(...), got {type(history).__name__}")
        self.history, self.title = history, title
        self.view = view_for(history, view)
        self._source = Source(history.function)
        self._shown: Sequence[int] = range(len(history))
        self.fault: tuple[int, str] | None = None  # the index where a check failed, and why

    def keep(self, brief: bool) -> None:
        """Show only the pushes, pops and solutions, or every step."""
        self._shown = (
            self.history.where("push", "pop", "solution") if brief else range(len(self.history))
        )

    @property
    def last(self) -> int:
        return len(self._shown) + 1

    def step(self, position: int) -> Step:
        if position == 0:
            return self.history.start
        return self.history[self._shown[position - 1]] if position < self.last else self.history.end

    def position(self, index: int) -> int:
        """Of the step at `index` in the history, or of the last one shown before it."""
        return self.last if index >= len(self.history) else bisect_right(self._shown, index)

    def next(self, kind: str, position: int) -> int | None:
        """The position of the next step of this kind."""
        where, done = self.history.where(kind), self.history.count(kind, self.step(position).index)
        return self.position(where[done]) if done < len(where) else None

    @property
    def returns_a_solution(self) -> bool:
        return self.history.found and not self.history.yields

    @property
    def typical(self) -> int:
        """A position that shows what the search is like: a deep pop midway, or the outcome."""
        pops = self.history.where("pop")
        midway = pops[max(len(pops) - 1, 0) // 2 :][:12]
        deepest = max(midway, key=lambda index: len(self.history[index].stack), default=None)
        return self.last if deepest is None else self.position(deepest)

    @property
    def note(self) -> str:
        """What the reader should know about the whole run."""
        history = self.history
        if not history.container and not history.count("visit"):
            return "No push or pop was recorded. Keep the choices in a Stack() instead of a list."
        if history.others:
            return "This run used other containers too. Only the first of each kind is shown."
        return ""

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.view)

    def pictures(self, tree: bool) -> list[Picture]:
        own = [Picture(self.view)] if self.view.has_picture else []
        return [*own, Picture(self.tree)] if tree else own

    def frame(self, step: Step) -> Frame:
        counts = " · ".join(self.view.counts(step))
        sentence, listing = str(self.view.say(step)), self._source.at(step)
        if self.fault and step.index == self.fault[0]:
            sentence = self.fault[1]
        return Frame(step, sentence, self._slots(step), listing, counts, self._accent(step))

    def _accent(self, step: Step) -> str:
        if self.fault and step.index == self.fault[0]:
            return draw.WRONG
        if self.fault and step.kind in ("solution", "end"):
            return draw.GREY
        if step.kind != "end":
            return ACCENTS.get(step.kind, draw.CURRENT)
        if self.history.stopped:
            return draw.WRONG
        return draw.GOOD if self.history.found else draw.GREY

    def _slots(self, step: Step) -> list[Slot]:
        """A stack has its top at the top, and a queue its front: both lose their items there."""
        queue = self.history.container == "queue"
        items: Sequence[Any] = step.stack if queue else step.stack[::-1]
        count = len(items)
        notes = {count - 1: "back", 0: "front"} if queue else {0: "top"}
        fresh = (count - 1 if queue else 0) if step.kind == "push" else None

        def slot(i: int) -> Slot:
            style = "pushed" if i == fresh else "item"
            return Slot(str(self.view.label(items[i])), style, notes.get(i, ""))

        popped = [Slot(str(self.view.label(step.item)), "popped")] if step.kind == "pop" else []
        if count < MOST_SLOTS:
            return popped + [slot(i) for i in range(count)]
        gap = Slot(f"{count - 9:,} more", "gap")
        return [*popped, *map(slot, range(6)), gap, *map(slot, range(count - 3, count))]

    def facts(self) -> str:
        """The run in words. nbval cannot compare pictures, but it compares this."""
        end = self.frame(self.history.end)
        return " ".join(
            f"{self.title or self.history.name}: {end.counts}. {end.sentence} {self.note}".split()
        )
