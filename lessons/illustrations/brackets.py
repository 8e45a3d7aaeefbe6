"""Matching brackets."""

from functools import cached_property
from typing import Any

from matplotlib.axes import Axes

from lessons.history import Step
from lessons.illustrations.figure import Figure, write
from lessons.show import draw
from lessons.show.views.view import View

OPENERS, CLOSERS = "([{", ")]}"
PARTNER = dict(zip(OPENERS, CLOSERS, strict=True))


def _spell(ax: Axes, text: str) -> None:
    for place, char in enumerate(text):
        write(ax, (0, place), char, 1.05, draw.INK if char in OPENERS + CLOSERS else draw.GREY)


def _join(ax: Axes, first: int, last: int, low: float, colour: str) -> None:
    corners = [(0.9, first), (low, first), (low, last), (0.9, last)]
    draw.line(ax, corners, colour, 0.11, dashed=colour == draw.WRONG)


def bracket_pairs(*texts: str) -> Figure:
    """The texts side by side, each closing bracket joined to an opening one of its kind."""
    figure = Figure(f"The pairs of brackets in {' and '.join(texts)}", 4 * len(texts), 2)
    for number, text in enumerate(texts):
        ax, span = figure.axes(4 * number, 0, 4, 2), len(text) + 2
        draw.window(ax, -1.5, -1.2, span, span / 2)
        _spell(ax, text)
        waiting: dict[str, list[int]] = {closer: [] for closer in CLOSERS}
        pairs = []
        for place, char in enumerate(text):
            if char in OPENERS:
                waiting[PARTNER[char]].append(place)
            elif waiting.get(char):
                pairs.append((waiting[char].pop(), place))
        for a, b in pairs:
            crossed = any(a < c < b < d or c < a < d < b for c, d in pairs)
            low = 1.1 + 0.4 * (b - a) - 0.08 * a
            _join(ax, a, b, low, draw.WRONG if crossed else draw.GOOD)
    return figure


class BracketView(View):
    """For a function that reads a text, pushes at each opening bracket and pops at each other."""

    key = (("●", draw.STACK, "waiting"), ("└┘", draw.GOOD, "a pair"), ("✖", draw.WRONG, "no match"))

    @cached_property
    def _places(self) -> list[int]:
        """Step n deals with the n-th bracket."""
        return [place for place, char in enumerate(self.puzzle) if char in OPENERS + CLOSERS]

    def recognises(self) -> bool:
        if not isinstance(self.puzzle, str) or len(self.history) > len(self._places):
            return False
        brackets = (self.puzzle[place] for place in self._places)
        return all(
            (step.kind, step.item) == ("push", char) if char in OPENERS else step.kind == "pop"
            for step, char in zip(self.history, brackets, strict=False)
        )

    def background(self, ax: Axes) -> None:
        span = max(len(self.puzzle), 7) + 0.6
        draw.window(ax, (len(self.puzzle) - 1 - span) / 2, -0.3 * span, span, span)
        _spell(ax, self.puzzle)
        for place in range(len(self.puzzle)):
            write(ax, (-1.2, place), str(place), 0.45, draw.GREY)

    def draw(self, ax: Axes, step: Step) -> None:
        read = self._places[: min(step.index + 1, len(self.history))]
        deepest = max((len(each.stack) for each in self.history), default=1)
        rung = min(1.1, 0.5 * max(len(self.puzzle), 7) / deepest)
        waiting: list[int] = []
        for place in read:
            if self.puzzle[place] in OPENERS:
                waiting.append(place)
                continue
            first = waiting.pop()
            low = 1 + rung * (deepest - len(waiting))
            fits = PARTNER[self.puzzle[first]] == self.puzzle[place]
            _join(ax, first, place, low, draw.GOOD if fits else draw.WRONG)
            if not fits:
                draw.crosses(ax, (low, (first + place) / 2), size=0.8)
        for depth, place in enumerate(waiting):
            low = 1 + rung * (deepest - depth)
            draw.line(ax, [(0.9, place), (low, place)], draw.STACK, 0.11)
            draw.marks(ax, (low, place), size=0.45)
        if step.kind in ("push", "pop"):
            draw.marks(ax, (0, read[-1]), "s", draw.CURRENT + "55", 1.2)

    def label(self, item: Any) -> str:
        return str(item)

    def say(self, step: Step) -> str:
        if step.kind == "push":
            return f"The {step.item!r} at position {self._places[step.index]} must wait: push it."
        if step.kind == "pop":
            place = self._places[step.index]
            fits = PARTNER[step.item] == self.puzzle[place]
            verdict = "They are a pair." if fits else "They do not match."
            return f"Position {place} has {self.puzzle[place]!r}, so pop {step.item!r}. {verdict}"
        return super().say(step)

    def choices(self, step: Step) -> list[Any]:
        return sorted(set(self.puzzle) & set(OPENERS + CLOSERS))

    def why_not(self, step: Step, kind: str, item: Any, answer: Step) -> str:
        if kind == "push" and item in CLOSERS:
            return "A closing bracket has nothing to wait for, so it is never pushed."
        return f"Look at position {self._places[answer.index]}. Does it open a pair, or close one?"
