"""The calls that a followed run makes, with their arguments as they were."""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from inspect import CO_GENERATOR, CO_VARARGS, CO_VARKEYWORDS
from itertools import accumulate
from types import FrameType, FunctionType
from typing import Any, NamedTuple

from lessons.running.bytecode import CHANGERS, Path, Plan, Target, is_a_comprehension, value_at
from lessons.running.pausing import calls_nothing_of_note
from lessons.running.rows import is_grid
from lessons.running.snapshots import ATOMS, snapshot
from lessons.running.surroundings import decorated_by
from lessons.running.variables import SMALL, Line, Matrix, Moment, Variable
from lessons.support.values import fields_of


@dataclass(slots=True, eq=False)
class Activation:
    """One call of a function of the user's."""

    function: "Function"
    parent: "Activation | None"  # the call of the same function that it lies inside
    values: list[Any]  # of its parameters
    copies: list[Any]  # the same, with the small ones as they were then
    settled: list[Any] | None = None  # as they were once it had given them new values
    kept: bool = False  # is it among its function's calls?
    result: Any = None
    result_text: str = ""  # as it was returned, if that is known
    line: int = 0  # which is running, if it has targets
    pending: list[tuple[Variable, Target]] = field(default_factory=list)  # its line's targets

    def settle(self, frame: FrameType) -> None:
        """A call may begin with `path = path + [start]`, or work out a `cell=None`."""
        if self.kept and self.settled is None:
            self.settled = as_they_are(self.function.values_in(frame), self)


class Event(NamedTuple):
    moment: Moment
    call: Activation
    begins: bool


class Function:
    def __init__(self, frame: FrameType, plan: Plan, callers: list["Function"]) -> None:
        """`frame` is that of its first call, and `callers` were running then. Others join them."""
        self.code = code = frame.f_code
        self.plan, self.callers = plan, callers
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        listed = code.co_varnames[: len(names) + bool(code.co_flags & CO_VARARGS)]
        is_its_own = all(path[:-1] in ((), ("self",)) for path in plan.namesakes)  # no `child.go()`
        hidden = ("self", "cls") if is_its_own else ("cls",)
        self.parameters = tuple(name for name in listed if name not in hidden)
        self.rebinds = not plan.births.keys().isdisjoint(self.parameters)
        changed = {target.path for line in plan.targets.values() for target in line}
        self._changed = [at for at, name in enumerate(self.parameters) if (name,) in changed]
        is_special = code.co_name.endswith("__") and code.co_name not in ("__call__", "__iter__")
        hands_on = not names or (code.co_flags & CO_VARKEYWORDS and not plan.namesakes)
        takes_anything = code.co_flags & CO_VARARGS and hands_on
        wraps = takes_anything or decorated_by(code, map(frame.f_locals.get, code.co_freevars))
        self.may_search = not (is_a_comprehension(code) or is_special or wraps)
        named = (value_at(frame, path) for path in plan.namesakes if self.may_search)
        self.names_itself = any(type(f) is FunctionType and f.__code__ is code for f in named)
        # Such as the `push` of a stack class of the user's own, but no search that is called `put`.
        self.is_a_move = code.co_name in CHANGERS and not (plan.loops or self.names_itself)
        self.is_idle = not (plan.targets or plan.namesakes or code.co_flags & CO_GENERATOR)
        self.is_a_leaf = self.is_idle and calls_nothing_of_note(code, frame.f_globals)
        self.calls: list[Activation] = []
        self.events: list[Event] = []
        self.running: list[Activation] = []
        self.recursive = self.sees_a_grid = False
        self.is_a_helper = False  # then its calls are let by, which halves the cost of following
        self.grids: dict[Path, Matrix] = {}  # what these names stand for in the running call
        self.gaps = False  # were some of its calls not kept?

    @property
    def is_a_search(self) -> bool:
        """Does it call itself, and serve no other function that does?"""
        return self.recursive and not any(outer.recursive for outer in self.callers)

    def builds_for(self, other: "Function") -> bool:
        """As one does that makes a tree, with a new node from most calls, for `other` to search."""
        nodes = {id(call.result) for call in self.calls if fields_of(call.result)}
        is_given = any(id(value) in nodes for value in other.calls[0].values)
        return is_given and 3 * len(nodes) > len(self.calls)

    def serves(self, loop: Line) -> bool:
        """Is it called between the moves of this stack, and never running at one?"""
        is_between = any(loop.spans(tick) for tick in self.ticks)
        return is_between and not any(self.depth_at(move.moment.tick) for move in loop.moves)

    def values_in(self, frame: FrameType) -> list[Any]:
        return list(map(frame.f_locals.get, self.parameters))

    def notice_grids(self, frame: FrameType, moment: Moment) -> None:
        """Each call may get a copy of the grid, or put back one that it had saved."""
        for path, grid in self.grids.items():
            grid.become(value_at(frame, path), moment)

    def notice_copies(self, values: list[Any], parent: Activation) -> None:
        """To append to a copy of one's own is as good as `path = path + [x]`."""
        for at in self._changed if parent.kept else ():
            self.rebinds |= type(values[at]) is list and values[at] is not parent.values[at]

    def spans(self, tick: int) -> bool:
        return self.ticks[0] <= tick <= self.ticks[-1]

    def depth_at(self, tick: int) -> int:
        return self.depths[bisect_right(self.ticks, tick)]

    @cached_property
    def ticks(self) -> list[int]:
        """Of its events, once the run is over."""
        return [event.moment.tick for event in self.events]

    @cached_property
    def depths(self) -> list[int]:
        """How many of its calls are running after so many events, once the run is over."""
        return [0, *accumulate(1 if event.begins else -1 for event in self.events)]

    @cached_property
    def deepest(self) -> list[int]:
        """After how many events it is at its greatest depth."""
        most = max(self.depths)
        return [at for at, depth in enumerate(self.depths) if depth == most]


def as_they_are(values: list[Any], parent: Activation | None) -> list[Any]:
    """Copies, but not of what is large, nor of a grid or list of lists that all calls share."""
    copies = values[:]
    for place, value in enumerate(values):
        if type(value) in ATOMS:
            continue
        handed_on = parent and parent.kept and value is parent.values[place]
        is_shared = parent and handed_on and (value is parent.copies[place] or _has_rows(value))
        if not is_shared and (type(value) not in (list, dict, set) or len(value) <= SMALL):
            copies[place] = snapshot(value)
    return copies


def _has_rows(value: Any) -> bool:
    return (type(value) is list and bool(value) and type(value[0]) is list) or is_grid(value)
