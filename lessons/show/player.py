"""The player: one slider through one history, or through two side by side."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any

import ipywidgets as widgets

from lessons.history import History
from lessons.recording import record
from lessons.show import export
from lessons.show.poster import Poster
from lessons.show.reel import Reel
from lessons.show.screen import Screen, complaint
from lessons.show.showpiece import Showpiece
from lessons.show.stills import Bundle, bundle
from lessons.show.view import View

SPEEDS = {"1 step/s": 1000, "2 steps/s": 500, "5 steps/s": 200, "20 steps/s": 50}  # ms a step
FOOTER = "A still picture. Run the cell to take the controls."


def replay(
    function: Callable[..., Any] | History,
    /,
    *args: Any,
    view: Callable[[History], View] | None = None,
    at: int = 0,
    brief: bool = False,
    tree: bool = False,
    **options: Any,
) -> "Player":
    """Record `function(*args)`, or take a history, and put it on a slider.

    The player opens `at` a step (-1 is the outcome). `brief` keeps to pushes and pops, and `tree`
    shows the search tree. Other options go to `record`.
    """
    return Player([Reel(as_history(function, args, options), view)], at, brief, tree)


def compare(
    left: History,
    right: History,
    *,
    titles: tuple[str, str] | None = None,
    view: Callable[[History], View] | None = None,
    at: int = 0,
    brief: bool = False,
) -> "Player":
    """Two histories on one slider. The shorter one waits at its outcome."""
    reels = [Reel(left, view), Reel(right, view)]
    for reel, title in zip(reels, titles or ("", ""), strict=True):
        reel.title = str(title) or reel.history.name
    return Player(reels, at, brief, tree=False)


def as_history(function: Any, args: tuple[Any, ...], options: dict[str, Any]) -> History:
    if not isinstance(function, History):
        return record(function, *args, **options)
    if args or options:
        raise TypeError("a history has already been recorded, so it takes no arguments or limits")
    return function


class Player(Showpiece):
    def __init__(self, reels: Sequence[Reel], at: int, brief: bool, tree: bool) -> None:
        self._reels, self._brief, self._tree = reels, brief, tree
        self._has_tree = len(reels) == 1 and reels[0].view.stack_is_path
        if tree and not self._has_tree:
            raise ValueError(
                "this run has no search tree: its stack is not the path of choices made so far"
            )
        for reel in reels:
            reel.keep(brief)
        self._step = self._checked(at)

    @property
    def history(self) -> History:
        return self._reels[0].history

    @property
    def last(self) -> int:
        """The slider's last step, which shows the outcome."""
        return max(reel.last for reel in self._reels)

    @property
    def step(self) -> int:
        """Where the slider stands. Set it to move the slider."""
        return self._step

    @step.setter
    def step(self, step: int) -> None:
        step = self._checked(step)
        if self._widget is not None:
            self._slider.value = step
        self._step = step

    def failing(self, index: int, sentence: str) -> "Player":
        """Open at `history[index]`, or at the outcome, and say there what is wrong with the run."""
        self._reels[0].fault = index, sentence
        self.step = self._reels[0].position(index)
        return self

    def save(
        self, path: str | PathLike[str], steps: int | range | None = None, speed: float = 2
    ) -> None:
        """Save the replay as .html or .gif, or one step of it as .png, .svg or .pdf.

        `steps` are the slider's numbers. The default is all of them; for one step, the one shown.
        `speed` is in steps a second.
        """
        if steps is None:
            steps = self.step if export.is_still(path) else range(self.last + 1)
        if not isinstance(steps, range):
            steps = range(self._checked(steps), self._checked(steps) + 1)
        if not steps or min(steps[0], steps[-1]) < 0 or max(steps[0], steps[-1]) > self.last:
            raise ValueError(f"steps={steps} must be a part of range(0, {self.last + 1})")
        export.save(path, self._reels, self._tree, steps, speed)

    def __repr__(self) -> str:
        return "\n".join(f"Replay of {reel.facts()}" for reel in self._reels)

    def _checked(self, step: int) -> int:
        if not hasattr(step, "__index__") or not -self.last - 1 <= step <= self.last:
            raise ValueError(f"there is no step {step!r}: the slider runs from 0 to {self.last}")
        return int(step) % (self.last + 1)

    def _still(self) -> Bundle:
        try:
            position = self._step or min(reel.typical for reel in self._reels)
            return bundle(
                Poster(self._reels, self._tree, 130, FOOTER).at(position), 830, repr(self)
            )
        except Exception as error:
            return {"text/plain": complaint(error)}, {}

    def _build(self) -> list[Any]:
        self._screens = [Screen(reel, self._make) for reel in self._reels]
        self._slider = self._make(
            widgets.IntSlider, "bt-slider", description="Step", value=self._step, max=self.last
        )
        # Play is only a metronome. Linked to the slider, it would double the messages of a drag.
        self._play = self._make(widgets.Play, value=1, max=2**31, interval=500, show_repeat=False)
        self._play.observe(self._tick, "value")
        self._play.observe(self._rewind_if_over, "playing")
        speed = self._make(widgets.Dropdown, options=SPEEDS, value=500, tooltip="Speed of play")
        speed.observe(lambda change: setattr(self._play, "interval", change.new), "value")
        self._slider.observe(lambda change: self._show(change.new), "value")
        self._jumps = {
            "pop": self._button("Next pop", lambda: self._jump("pop")),
            "solution": self._button("Next solution", lambda: self._jump("solution")),
        }
        controls = [
            self._button("Back", lambda: self._nudge(-1), icon="chevron-left"),
            self._button("Forward", lambda: self._nudge(1), icon="chevron-right"),
            *self._jumps.values(),
            self._switch("Pushes and pops only", self._brief, self._set_brief),
        ]
        if self._has_tree:
            controls.append(self._switch("Search tree", self._tree, self._set_tree))
        self._show(self._step)
        return [
            self._make(widgets.HBox, "bt-bar", children=[self._play, speed, self._slider]),
            self._make(widgets.HBox, "bt-bar", children=controls),
            self._make(widgets.Box, "bt-screens", children=[each.box for each in self._screens]),
        ]

    def _switch(self, text: str, value: bool, action: Callable[[bool], None]) -> Any:
        switch = self._make(widgets.Checkbox, description=text, value=bool(value), indent=False)
        switch.observe(lambda change: action(change.new), "value")
        return switch

    def _show(self, step: int) -> None:
        self._step = step
        for screen in self._screens:
            screen.show(screen.reel.step(step), self._tree)
        for kind, button in self._jumps.items():
            button.disabled = self._next(kind) is None

    def _next(self, kind: str) -> int | None:
        ahead = [reel.next(kind, self._step) for reel in self._reels]
        if kind == "solution":  # a function that returns its solution does so at the outcome
            ahead += [r.last for r in self._reels if r.last > self._step and r.returns_a_solution]
        return min(filter(None, ahead), default=None)

    def _jump(self, kind: str) -> None:
        self.step = self._next(kind) or self._step

    def _nudge(self, by: int) -> None:
        self._slider.value += by  # the slider keeps it within bounds

    def _tick(self, change: Any) -> None:
        if change.new == 0:  # the stop button. Leave 0, so that the next press is a change too
            self.step, self._play.value = 0, 1
        elif change.old and self._play.playing:
            self._nudge(1)
            if self._step == self.last:
                self._play.playing = False

    def _rewind_if_over(self, change: Any) -> None:
        if change.new and self._step == self.last:
            self.step = 0

    def _set_brief(self, brief: bool) -> None:
        """Renumber the slider, and stay at the same moment of the search."""
        longest = max(self._reels, key=lambda reel: reel.last)
        index, self._brief = longest.step(self._step).index, brief
        for reel in self._reels:
            reel.keep(brief)
        step = self.last if index == len(longest.history) else longest.position(index)
        # In this order, or the browser may clip the new value to the old maximum.
        self._slider.max = max(self._slider.max, self.last)
        self._slider.value = step
        self._slider.max = self.last
        self._show(step)

    def _set_tree(self, tree: bool) -> None:
        self._tree = tree
        self._show(self._step)
