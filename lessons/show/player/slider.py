"""The player: one slider through one history, or through two side by side."""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import Any

import traitlets

from lessons.history import History
from lessons.recording import names_parameter, record_followed
from lessons.show import page
from lessons.show.frames.packing import Json, Packer, complaint, player_frame, player_setup, twin
from lessons.show.frames.poster import Poster
from lessons.show.frames.reel import Reel
from lessons.show.frames.stills import Bundle, poster_bundle
from lessons.show.player import export
from lessons.show.player.showpiece import Showpiece
from lessons.show.views.choosing import ViewChoice

FIRST_SHIPPED, SPREAD_SHIPPED = 250, 100  # steps of a long history that go into a website


def replay(
    function: Callable[..., Any] | History,
    /,
    *args: Any,
    view: ViewChoice = None,
    at: int | None = None,
    brief: bool = False,
    tree: bool | None = None,
    **options: Any,
) -> "Player":
    """Record `function(*args)`, or take a history, and put it on a slider.

    The player opens `at` a step (-1 is the outcome): by default at 0, or where an endless run first
    repeats itself. `brief` keeps to pushes and pops. `tree` shows the search tree, which a run with
    no other picture does anyway. `view` may be a Board or a Maze to draw the run on. `still` is the
    step for the still picture. Other options, such as `follow`, go to `record`.
    """
    takes_still = callable(function) and names_parameter(function, "still")
    still = None if takes_still else options.pop("still", None)
    return Player([reel_of(function, args, view, options)], at, brief, tree, still)


def compare(
    left: History,
    right: History,
    *,
    titles: tuple[str, str] | None = None,
    view: ViewChoice = None,
    at: int = 0,
    brief: bool = False,
    still: int | None = None,
) -> "Player":
    """Two histories on one slider. The shorter one waits at its outcome."""
    reels = [Reel(left, view), Reel(right, view)]
    for reel, title in zip(reels, titles or ("", ""), strict=True):
        reel.title = str(title) or reel.history.name
    return Player(reels, at, brief, False, still)


def reel_of(function: Any, args: tuple[Any, ...], view: ViewChoice, options: Json) -> Reel:
    if isinstance(function, History):
        if args or options:
            raise TypeError(
                "a history has already been recorded, so it takes no arguments or limits"
            )
        return Reel(function, view)
    if view is not None and not callable(view) and names_parameter(function, "view"):
        view, options = None, options | {"view": view}
    return Reel(record_followed(function, *args, **options), view)


def _worth_shipping(reels: Sequence[Reel], cited: Sequence[int]) -> Sequence[int]:
    last = max(reel.last for reel in reels)
    if last <= FIRST_SHIPPED + 2 * SPREAD_SHIPPED:
        return range(last + 1)
    kept = {*range(FIRST_SHIPPED + 1), *(step + by for step in cited for by in range(-3, 4))}
    kept |= {last * share // SPREAD_SHIPPED for share in range(SPREAD_SHIPPED + 1)}
    kept |= {reel.position(i) for reel in reels for i in reel.view.solutions[:SPREAD_SHIPPED]}
    return sorted(step for step in kept if 0 <= step <= last)


class Player(Showpiece):
    step: Any = traitlets.Any(0, help="Where the slider stands. Set it, or link it to a widget.")
    still_of_the_cell: int | None = None  # see `lessons.teacher.notebooks.honour_stills`

    def __init__(
        self,
        reels: Sequence[Reel],
        at: int | None,
        brief: bool,
        tree: bool | None,
        still: int | None = None,
    ) -> None:
        first = reels[0]
        self._all_reels, self._has_tree = reels, len(reels) == 1 and first.view.stack_is_path
        wanted = not first.view.has_picture if tree is None else tree
        super().__init__(step=0, brief=bool(brief), tree=bool(wanted and self._has_tree))
        if tree and not (self._has_tree or first.history.stopped):  # its own error matters more
            raise ValueError(
                "nothing in this run shows that its stack is the path of choices made so far, so "
                "it has no search tree. If it is, pass a View with stack_is_path = True"
            )
        repeat = first.view.findings.walk.repeat if at is None and first.history.stopped else None
        self.step = self._reels[0].position(repeat[1]) if repeat else at or 0
        still = self.still_of_the_cell if still is None else still
        self._still_step = None if still is None else self._checked(still)

    @property
    def history(self) -> History:
        return self._all_reels[0].history

    @property
    def last(self) -> int:
        """The slider's last step, which shows the outcome."""
        return max(reel.last for reel in self._reels)

    @property
    def solutions(self) -> list[int]:
        """The slider's steps at which a solution stands."""
        return sorted({reel.position(i) for reel in self._reels for i in reel.view.solutions})

    def failing(self, index: int, sentence: str) -> "Player":
        """Open at `history[index]`, or at the outcome, and say there what is wrong with the run."""
        self._all_reels[0].fail(index, sentence)
        self.step = self._still_step = self._reels[0].position(index)
        return self

    def save(
        self, path: str | PathLike[str], steps: int | range | None = None, speed: float = 2
    ) -> None:
        """Save the replay as .html or .gif, one step as .png or .svg, or steps as a .pdf's pages.

        `steps` are the slider's numbers. The default is the one shown; for a replay, all of them.
        `speed` is in steps a second.
        """
        if steps is None:
            steps = self.step if export.is_still(path) else range(self.last + 1)
        if not isinstance(steps, range):
            steps = range(self._checked(steps), self._checked(steps) + 1)
        if not steps or min(steps[0], steps[-1]) < 0 or max(steps[0], steps[-1]) > self.last:
            raise ValueError(f"steps={steps} must be a part of range(0, {self.last + 1})")
        reels = [reel.without_advice() for reel in self._reels]
        export.save(path, reels, self._state["tree"], steps, speed)

    def still(self) -> Bundle:
        reels, step = self._reels, self._still_step
        try:
            if step is None:
                step = self.step or min(reel.typical for reel in reels)
            return poster_bundle(Poster(reels, self._state["tree"]), step, repr(self))
        except Exception as error:
            return {"text/plain": complaint(error)}, {}

    def shipped(self, steps: Iterable[int] = ()) -> str:
        """Both numberings, and the tree. Of a long history only some steps, `steps` among them."""
        cited = [self.step, *steps]
        cited += [twin(self._reels, step) for step in cited]
        states, gaps = [], {}
        for brief in False, True:
            kept = _worth_shipping([reel.numbered(brief) for reel in self._all_reels], cited)
            states += [{"step": step, "brief": brief, "tree": self._has_tree} for step in kept]
            if len(kept) <= kept[-1]:
                gaps["brief" if brief else "full"] = (
                    f"This page has steps 0 to {FIRST_SHIPPED} and a spread of the other "
                    f"{kept[-1] - FIRST_SHIPPED:,}. Run the notebook to see every one."
                )
        reels = [reel.without_advice() for reel in self._all_reels]

        def frame(packer: Packer, state: Json) -> Json:
            return player_frame(packer, reels, state, live=True)

        return page.shipment(self._setup() | {"gaps": gaps}, self._state, frame, states)

    def __repr__(self) -> str:
        return "\n".join(f"Replay of {reel.facts()}" for reel in self._all_reels)

    @property
    def _reels(self) -> list[Reel]:
        return [reel.numbered(self._state["brief"]) for reel in self._all_reels]

    def _checked(self, step: int) -> int:
        if not hasattr(step, "__index__") or not -self.last - 1 <= step <= self.last:
            raise ValueError(f"there is no step {step!r}: the slider runs from 0 to {self.last}")
        return int(step) % (self.last + 1)

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        return self._checked(proposal.value)

    @traitlets.observe("step")
    def _follow_step(self, change: Any) -> None:
        if change.new != self._state["step"]:
            self._publish(step=change.new)

    def _adopt(self, state: Json) -> None:
        super()._adopt(state)
        self.step = state["step"]

    def _setup(self) -> Json:
        return player_setup(self._all_reels, ["brief", "tree"] if self._has_tree else ["brief"])

    def _frame(self, packer: Packer, state: Json) -> Json:
        return player_frame(packer, self._all_reels, state, live=True)
