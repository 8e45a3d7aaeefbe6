"""Watch plain code as it runs: its calls, and each variable that it changes in place.

Nothing is decided here. Which of them was the stack is chosen when the run is over.
"""

import builtins
import sys
from collections import defaultdict
from collections.abc import Callable
from copy import copy
from dis import opname
from inspect import CO_GENERATOR
from math import inf, isqrt
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any, NamedTuple

from lessons.running.bytecode import is_a_comprehension, plan_of, value_at
from lessons.running.calls import Activation, Event, Function, as_they_are
from lessons.running.finding import Variables, owner, within_reach
from lessons.running.guard import Failure, Guard
from lessons.running.log import Place, circle, shared
from lessons.running.pausing import allows_pauses
from lessons.running.rows import live_rows_of
from lessons.running.searches import searches_again
from lessons.running.snapshots import text_of, variables_of
from lessons.running.surroundings import Capped
from lessons.running.variables import Line, Matrix, Moment, Variable

WATCHED_MOVES, WATCHED_LINES = 3000, 300_000  # after either, variables and lines are left out
MOST_MOVES = 150_000  # of one variable, or calls of one function
CALLS_KEPT = 200  # after so many without calling itself, a function is taken for a helper
CALLS_WITH_GRIDS = 1000  # after so many, a grid that was never replaced is no longer looked at


class Run(NamedTuple):
    """What was seen, once the run is over."""

    variables: list[Variable]
    sights: list[Matrix]
    exits: dict[str, int]
    recursions: list[Function]
    searches: list[Function]  # the recursions that serve no other one, and no loop's stack
    inner: set[int]  # the ids of the code of the recursions, and of their and the loops' helpers


class Follower:
    def __init__(self, guard: Guard, follow: bool | str, limit: int | None) -> None:
        if not isinstance(follow, bool | str):
            raise TypeError(f'follow= takes True, False or a name such as "cols", not {follow!r}')
        self.name, self.limit = follow if isinstance(follow, str) else None, limit
        # A stack's moves are not the only ones, and calls may outnumber them.
        self._most_moves = min(MOST_MOVES, 10 * limit + 100) if limit is not None else inf
        self.guard = guard
        self.reports: list[Moment] = []  # one for each step that was reported, while it traced
        self.unwinding: int | None = None  # the tick at which the exception in flight was raised
        self.gave_up = ""  # if so, the run was too "long", "deep" or "unusual"
        self._has_a_container = self._is_importing = False
        self.earlier: Follower | None = None  # as it was after the longest of the earlier searches
        self.again: tuple[int, int] | None = None  # if one of several: its code's id, and its line
        self._aliases: frozenset[str] = frozenset()
        self._active: list[Activation] = []
        self._may_pause = sys.gettrace() is None  # a debugger must see everything
        self._start_afresh()

    def _start_afresh(self) -> None:
        """Know only the functions that are running."""
        self.functions = {id(call.function.code): call.function for call in self._active}
        self.variables = Variables(self.functions, self._moment, lambda: self.ticks)
        self.ran: list[frozenset[Place]] = []  # the lines before each moment that was watched
        self.ran_since: set[Place] = set()
        self.printed: dict[int, set[int]] = defaultdict(set)  # the ticks, by line of output
        self.last_printed: tuple[int, Any] = -1, ()  # the tick, and the list
        self.yielded: dict[int, list[tuple[int, Any]]] = defaultdict(list)  # by code, with the tick
        self.last_variables: dict[str, str] = {}
        self.watching = True
        self.ticks = self._lines = 0
        self._codes: dict[int, CodeType] = {}  # all that were met, so that no id is used twice
        self._states: list[object] = []  # at each moment that was watched
        self._paused: dict[FrameType, Activation] = {}
        for call in self._active:
            self.variables.exits |= call.function.plan.exits
            call.pending.clear()

    def run(self, work: Callable[[], None]) -> Failure | None:
        def noted_print(*args: Any, _print: Any = builtins.print, **options: Any) -> None:
            if lists := [arg for arg in args if type(arg) in (list, tuple) and len(arg) > 2]:
                self.last_printed = self.ticks, lists[-1]
            _print(*args, **options)

        def noted_write(stream: Any, text: str, _write: Any = Capped.write) -> Any:
            if stream is sys.stdout:
                places = walk_stack(sys._getframe(1))
                lines = (line for frame, line in places if id(frame.f_code) in self.functions)
                self.printed[next(lines, 0)].add(self.ticks)
            return _write(stream, text)

        swaps = (builtins, "print", noted_print), (Capped, "write", noted_write)
        return self.guard.run(work, self._trace, swaps)

    def seen(self) -> Run:
        found, functions = self.variables, self.functions.values()
        found.sift_grids()
        variables = found.all()
        stacks = [v for v in variables if isinstance(v, Line) and v.drives_a_search(found.exits)]
        helpers = {each for each in functions if any(map(each.serves, stacks))}
        recursions = [each for each in functions if each.recursive and each.calls]
        searches = [each for each in recursions if each.is_a_search and each not in helpers]
        searches = [a for a in searches if not any(a.builds_for(b) for b in searches if b is not a)]
        inner = {id(f.code) for f in functions if {f, *f.callers} & {*recursions, *helpers}}
        return Run(variables, [*found.sights.values()], found.exits, recursions, searches, inner)

    def stalled_search(self) -> Function | None:
        """One that would call itself, but was too wrong to get so far."""
        called = (each for each in self.functions.values() if each.calls)
        return next((each for each in called if each.names_itself and not each.recursive), None)

    def reported(self, kind: str, frame: FrameType) -> None:
        """One of the course's own objects is adding a step."""
        if kind in ("push", "pop") and not self.name:
            self._has_a_container = True
        if self._going():
            if not self.reports:
                self.variables.look_round(frame)
            self.reports.append(self._moment(frame, None, len(self.reports)))

    def _trace(self, frame: FrameType, event: str, _: Any) -> Any:
        if self._is_importing:
            return None
        try:
            function = self.functions.get(id(frame.f_code)) or self._meet(frame)
            if self._is_importing:
                frame.f_trace_lines = False  # only its end matters
                return self._await_import
            if not function:
                return None
            active = self._active
            if active and active[-1].pending:
                self.variables.compare(active[-1], _frame_of(active[-1], frame))
            if function.is_a_helper:
                if self._may_pause and function.is_a_leaf and not self.watching:
                    return self.guard.pauses.begin()
                frame.f_trace_lines = self.watching  # or Python still stops at each line
                return self._note_line if self.watching else None
            caller = frame.f_back if active and frame.f_back else frame
            if not function.running and self._is_another_search(function, frame):
                self._next_search(function, caller)
                return self._trace(frame, event, None)
            return self._enter(function, frame, caller) if self._going() else None
        except Exception as error:
            return self._give_up(error)

    def _event(self, frame: FrameType, event: str, value: Any) -> None:
        try:
            call = self._active[-1]
            if call.pending:
                self.variables.compare(call, frame, finished=True)
            if event == "line":
                self.unwinding = None
                if self.watching:
                    self._note_line(frame, event, None)
                if self.guard.weary:
                    self._give_up()
                elif frame.f_lineno in call.function.plan.targets:
                    self.variables.aim(call, frame)
            elif event == "return":
                self._leave(call, frame, value)
            elif self.unwinding is None:
                self.unwinding = self.ticks
        except Exception as error:  # also once it has given up, if a debugger keeps events coming
            self._give_up(error)

    def _await_import(self, frame: FrameType, event: str, _: Any) -> None:
        self._is_importing = event != "return"

    def _note_line(self, frame: FrameType, event: str, _: Any) -> None:
        if self.watching:
            self.ran_since.add((frame.f_code.co_filename, frame.f_lineno))
            self._lines += 1
            if self._lines == WATCHED_LINES:
                self._stop_watching()

    def _stop_watching(self) -> None:
        """The steps go on, unless they are known already or promise nothing new."""
        self.watching = False
        if self._has_a_container:
            if not self.variables.has_a_grid:
                self._give_up()
        elif circle(self._states):
            self.guard.hurry()
            self._give_up()

    def _going(self) -> bool:
        if self.guard.weary:
            self._give_up()
        return not self.gave_up

    def _give_up(self, error: Exception | None = None) -> None:
        """As a rule, an error means that the user's recursion has left us no room."""
        why = "long" if not error else "deep" if type(error) is RecursionError else "unusual"
        self.gave_up, self.watching = self.gave_up or why, False
        self.guard.untrace()
        self._active = []

    def _moment(self, frame: FrameType, line: int | None, moves: int) -> Moment:
        """`moves` is how many came before from the same source, which may turn out the stack."""
        if self.watching and moves >= WATCHED_MOVES:
            self._stop_watching()
        if moves > self._most_moves:
            self._give_up()
        function = self.functions.get(id(frame.f_code))
        if function and function.is_a_move and len(self._active) > 1 and frame.f_back:
            frame, line = frame.f_back, None  # its caller says more
        variables, line = None, line or frame.f_lineno or 0
        if self.watching:
            variables = variables_of(frame)
            self.ran.append(shared(frozenset(self.ran_since)))
            self.ran_since = set()
            self._states.append((line, variables))
            if isqrt(self.ticks) ** 2 == self.ticks:  # ever more seldom: is it still only read?
                for grid in self.variables.sights.values():
                    grid.catch_up()
        self.ticks += 1
        return Moment(self.ticks, frame.f_code.co_filename, line, variables)

    # Calls

    def _is_another_search(self, function: Function, frame: FrameType) -> bool:
        is_new = not (self.reports or frame in self._paused)
        return is_new and searches_again(function, frame, self._active, self.variables)

    def _next_search(self, function: Function, caller: FrameType) -> None:
        self.again = self.again or (id(function.code), function.events[0].moment.line)
        if not self.earlier or self.ticks > self.earlier.ticks:
            self.earlier = None  # or the copy would keep it alive
            self.earlier = copy(self)
        self.again = id(function.code), caller.f_lineno
        self._start_afresh()

    def _enter(self, function: Function, frame: FrameType, caller: FrameType) -> Any:
        call = self._paused.pop(frame, None) or self._begin(function, frame, caller)
        function.running.append(call)
        self._active.append(call)
        if not (self.watching or function.plan.targets):
            frame.f_trace_lines = False
        return self._event

    def _meet(self, frame: FrameType) -> Function | None:
        code = frame.f_code
        if id(code) in self._codes:
            return None
        self._codes[id(code)] = code
        self._is_importing = code.co_name == "<module>" and bool(frame.f_globals.get("__spec__"))
        if self._is_importing or not self.guard.covers(frame):
            return None
        names = *code.co_names, *frame.f_locals
        methods = (name for name in names if owner(value_at(frame, (name,))) is not None)
        plan = plan_of(code, self._aliases.union(methods))
        if is_a_comprehension(code) and not plan.targets:
            return None
        self._may_pause &= allows_pauses(code)
        self.variables.exits, self._aliases = plan.exits | self.variables.exits, plan.aliases
        function = self.functions[id(code)] = Function(
            frame, plan, [c.function for c in self._active]
        )
        if plan.namesakes:
            grids = ((path, value) for path, value in within_reach(frame) if live_rows_of(value))
            function.grids = {path: Matrix(value, ".".join(path)) for path, value in grids}
        return function

    def _begin(self, function: Function, frame: FrameType, caller: FrameType) -> Activation:
        parent = function.running[-1] if function.running else None
        if not parent and self._active and self._active[-1].function not in function.callers:
            function.callers.append(self._active[-1].function)
        if parent and not function.recursive and function.may_search:
            function.recursive, function.sees_a_grid = True, self.variables.look_round(frame)
        elif function.names_itself and not function.calls:
            self.variables.look_round(frame)
        if not function.recursive and len(function.calls) >= CALLS_KEPT:
            function.gaps, function.is_a_helper = True, function.is_idle
            return Activation(function, parent, [], [])
        values = function.values_in(frame)
        if parent and self.watching:
            function.notice_copies(values, parent)
        if parent and function.rebinds:
            parent.settle(_frame_of(parent, frame))
        call = Activation(function, parent, values, as_they_are(values, parent), kept=True)
        moment = self._moment(caller, None, len(function.calls))
        function.events.append(Event(moment, call, True))
        if function.grids:
            function.notice_grids(frame, moment)
            if len(function.calls) == CALLS_WITH_GRIDS:
                self.variables.sift_grids()
        function.calls.append(call)
        return call

    def _leave(self, call: Activation, frame: FrameType, value: Any) -> None:
        function, code = self._active.pop().function, frame.f_code
        function.running.pop()
        if not self._active and self.watching and self.unwinding is None:
            self.last_variables = variables_of(frame)
        may_wait = code.co_flags & CO_GENERATOR and self.unwinding is None
        if may_wait and _stands_at(frame, "YIELD_VALUE", "RESUME"):
            self._paused[frame] = call
            if not call.parent:
                self.yielded[id(code)].append((self.ticks, value))
        elif call.kept:
            if function.rebinds:
                call.settle(frame)
            call.result = value
            if (self.watching or not call.parent) and _stands_at(frame, "RETURN"):
                call.result_text = text_of(value)
            moment = self._moment(frame, None, len(function.calls))
            function.events.append(Event(moment, call, False))
            if function.grids:
                function.notice_grids(_frame_of(call, frame) if call.parent else frame, moment)


def _frame_of(call: Activation, inner: FrameType) -> FrameType:
    frames = (frame for frame, _ in walk_stack(inner.f_back))
    return next(frame for frame in frames if frame.f_code is call.function.code)


def _stands_at(frame: FrameType, *instructions: str) -> bool:
    return opname[frame.f_code.co_code[frame.f_lasti]].startswith(instructions)
