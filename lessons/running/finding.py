"""Which variables a followed run has, and what it calls them."""

import queue
import sys
from collections import Counter, deque
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice, product
from traceback import walk_stack
from types import BuiltinMethodType, FrameType, FunctionType, ModuleType
from typing import Any

from lessons.containers import StackOrQueue
from lessons.running.bytecode import CHANGERS, Path, Target, as_written, plan_of, value_at
from lessons.running.calls import Activation, Event, Function
from lessons.running.chain import Chain
from lessons.running.prefix import Prefix
from lessons.running.rows import is_grid, live_rows_of, rows_of
from lessons.running.variables import SMALL, Keyed, Line, Matrix, Moment, Move, Table, Variable
from lessons.support.values import fields_of

FIRST_SITES = 16  # at the first variable of which it looks round for grids
_UNCHANGING = int, str, tuple


class Variables:
    def __init__(
        self,
        functions: dict[int, Function],
        moment: Callable[[FrameType, int | None, int], Moment],
        clock: Callable[[], int],
    ) -> None:
        self.functions, self._moment, self._clock = functions, moment, clock
        self._known: dict[tuple[int, type], Variable] = {}
        self._latest: dict[tuple[tuple[int, str], type], Variable] = {}
        self._likeliest: Line | None = None  # to be the stack
        self.sights: dict[int, Matrix] = {}  # the grids within reach, even if they are only read
        self.exits: dict[str, int] = {}  # as in a Plan, for all the code that has been met
        self.container_names: set[str] = set()  # of the course's own stacks and queues

    def all(self) -> list[Variable]:
        """Once the run is over, and each can be told how many siblings it has."""
        known = self._known.values()
        sites = Counter((variable.site, type(variable)) for variable in known)
        for variable in known:
            variable.siblings = sites[variable.site, type(variable)]
        return [each for each in known if each.holds_up(self.exits)]

    @property
    def has_a_grid(self) -> bool:
        return any(kind is Matrix for _, kind in self._known)

    def keeps_marks(self, frame: FrameType, search: Sequence[Move | Event]) -> bool:
        """Is a table still in sight that this search marked? A counter has only one key."""
        first, last = search[0].moment, search[-1].moment
        held = {id(value) for _, value in self._in_sight(frame)}
        known = (self._known.get(key) for key in product(held, (Table, Matrix)))
        for changes in (each.changes for each in known if isinstance(each, Keyed)):
            keys = (c.key for c in changes if first.tick < c.moment.tick <= last.tick)
            if len(set(islice(keys, 10))) > 1:
                return True
        return False

    def sift_grids(self) -> None:
        """A function need look at a grid only if that is replaced, or is written unseen."""
        for function in self.functions.values():
            for path, grid in list(function.grids.items()):
                is_missed = grid.changes and (id(grid.live), Matrix) not in self._known
                if not (grid.is_several or is_missed):
                    del function.grids[path]

    def aim(self, call: Activation, frame: FrameType) -> None:
        """Get ready for a line that may change something."""
        call.line, variables = frame.f_lineno, frame.f_locals
        targets = call.function.plan.targets[call.line]
        for target in targets[:]:
            value = value_at(frame, target.path, variables)
            if type(value) in _UNCHANGING:
                if type(value) is int and target.by_index:  # it is the index, and always will be
                    targets.remove(target)
                continue
            for variable in self._behind(value, target, frame):
                if isinstance(variable, Line) and variable.may_differ:  # by some other name
                    variable.compare(partial(self._moment, frame, variable.rebirth_line), frame)
                call.pending.append((variable, target))

    def compare(self, call: Activation, frame: FrameType, finished: bool = False) -> None:
        """Note what that line has changed so far."""
        now, stack = partial(self._moment, frame, call.line), self._likeliest
        if stack and stack.may_differ and any(each is not stack for each, _ in call.pending):
            stack.look_again(now)
        for variable, target in call.pending:
            if isinstance(variable, Prefix) and finished:
                variable.after(target, frame)
            if isinstance(variable, Line):
                if target.rebound and not call.function.recursive:
                    self._rebind(variable, value_at(frame, target.path))
                    if not target.path[1:] and target.path[0] not in variable.names:
                        variable.name = target.path[0]  # the old one was that of its maker
                        variable.names.add(variable.name)
                if variable.pops or target.path[-1] in self.exits:
                    self._likeliest = variable
            variable.compare(now, frame)
        if finished:
            call.pending.clear()

    def _rebind(self, line: Line, value: Any) -> None:
        if type(value) is type(line.live) and (id(value), Line) not in self._known:
            self._known[id(value), Line] = self._known.pop((id(line.live), Line))
            line.live = value

    def _behind(self, value: Any, target: Target, frame: FrameType) -> list[Variable]:
        """Those that a line with this target may change."""
        if target.counter:
            is_an_array = type(value) is list
            return [self._variable(Prefix, value, target.path, frame)] if is_an_array else []
        if (known := self._known.get((id(value), Matrix))) and target.path[-1] not in self.exits:
            return [known]
        if target.by_index and type(value) is FunctionType:  # as in `get_grid()[row][col] = 1`
            paths = [(*target.path[:-1], name) for name in value.__code__.co_names]
            grids = [(grid, path) for path in paths if is_grid(grid := value_at(frame, path))]
            return [self._variable(Matrix, *each, frame) for each in grids]
        value = value if (held := owner(value)) is None else held
        kinds: list[type[Variable]] = []
        if isinstance(value, set | dict):
            kinds = [Table if (id(value), Table) in self._known or not rows_of(value) else Matrix]
        elif isinstance(value, list | deque) and not target.by_index:
            kinds = [] if value is sys.path else [Line]
        elif isinstance(value, StackOrQueue):
            self.container_names |= {target.path[-1], ".".join(target.path)}
        elif not target.by_index:
            kinds = [Chain] if not target.rebound and Chain.may_be_in(value) else []
        elif rows_of(value):
            kinds = [Matrix]
        elif isinstance(value, list) and (grid := self._grid_around(value, frame)):
            return [self._variable(Matrix, value_at(frame, grid), grid, frame)]
        elif isinstance(value, list) and len(value) <= SMALL:
            kinds = [Table]
        is_indexed = target.by_index and isinstance(value, list | deque)
        if is_indexed and (target.path[-1] in self.exits or (id(value), Line) in self._known):
            kinds.append(Line)
        return [self._variable(kind, value, target.path, frame) for kind in kinds]

    def _grid_around(self, row: list[Any], frame: FrameType) -> Path | None:
        """For `line[c] = digit`, where `line` is a row of a grid that the frame can name."""
        if (id(row), Table) in self._known or (id(row), Line) in self._known:  # a stored path
            return None
        for path, value in within_reach(frame):
            if type(value) is list and id(row) in map(id, value) and is_grid(value):
                return path
        return None

    def _variable(self, kind: type[Variable], value: Any, path: Path, frame: FrameType) -> Variable:
        if known := self._known.get((id(value), kind)):
            return known
        user = frame.f_back if self.functions[id(frame.f_code)].is_a_move else frame
        site = id((user or frame).f_code), ".".join(path)
        earlier = self._latest.get((site, kind))
        if type(earlier) is Line and earlier.has_run_out and self.keeps_marks(frame, earlier.moves):
            self._rebind(earlier, value)  # the search goes on, as on the next island
            return earlier
        if not earlier and len(self._latest) < FIRST_SITES:
            self.look_round(frame)
        variable, name = kind(value), ".".join(map(as_written, path))
        variable.name, variable.names, variable.site = name, {name, site[1], path[-1]}, site
        self._known[id(value), kind] = self._latest[site, kind] = variable
        holder = value_at(frame, path[:-1]) if path[1:] else value
        for method in vars(type(holder)).values() if path[1:] else ():
            if isinstance(method, FunctionType) and method.__name__ in CHANGERS:
                self.exits = plan_of(method.__code__).exits | self.exits
        for outer, _ in islice(walk_stack(frame), 4):
            if function := self.functions.get(id(outer.f_code)):
                names = [n for n, held in outer.f_locals.items() if held is holder and n != "self"]
                self._alias(variable, names, path, function)
        return variable

    def _alias(self, variable: Variable, names: list[str], path: Path, function: Function) -> None:
        """`names` are those that this function has for it."""
        variable.names.update(names)
        if names and variable.name.startswith("self."):
            variable.name = ".".join([names[0], *path[1:]])
            variable.names.add(variable.name)
        lines = [function.plan.births[name] for name in names if name in function.plan.births]
        if lines and set(names).isdisjoint(function.parameters):  # `rest = items` makes no list
            variable.birth = Moment(0, function.code.co_filename, min(lines), {})

    def look_round(self, frame: FrameType) -> bool:
        """Note the grids within reach. Is there one, or a maze, for two numbers to be a cell on?

        One that has had rows added since is noted afresh.
        """
        found = self._in_sight(frame)
        grids = [(path, value, rows) for path, value in found if (rows := live_rows_of(value))]
        for path, grid, rows in grids:
            if id(grid) not in self.sights or len(rows) != len(self.sights[id(grid)].first):
                self.sights[id(grid)] = Matrix(grid, ".".join(path))
                self.sights[id(grid)].since = self._clock()
        return bool(grids) or any(path[-1] == "walls" for path, _ in found)

    def _in_sight(self, frame: FrameType) -> list[tuple[Path, Any]]:
        frames = (outer for outer, _ in islice(walk_stack(frame), 4))
        return [x for f in frames if id(f.f_code) in self.functions for x in within_reach(f)]


def owner(value: Any) -> Any:
    """The list behind a library's queue, or behind a name for one of its methods."""
    if isinstance(value, queue.Queue):
        return value.queue
    is_a_method = type(value) is BuiltinMethodType and value.__name__ in CHANGERS
    return value.__self__ if is_a_method else None


def within_reach(frame: FrameType) -> list[tuple[Path, Any]]:
    """The frame's variables, the globals that its code names, and fields two deep."""
    names = [*frame.f_locals, *filter(frame.f_globals.__contains__, frame.f_code.co_names)]
    found: list[tuple[Path, Any]] = [((name,), value_at(frame, (name,))) for name in names]
    for path, value in found:  # the list grows as it is read
        if len(path) < 3 and not isinstance(value, type | FunctionType | ModuleType):
            found += [((*path, key), part) for key, part in fields_of(value).items()]
    return found
