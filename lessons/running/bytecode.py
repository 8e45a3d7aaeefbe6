"""Which lines of a function may change a variable in place, read from its instructions.

This only says where to look. Every step comes from comparing values, so no source is needed, and
a line that is listed here and changes nothing costs only time.
"""

import dis
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise, product, takewhile
from types import CodeType, FrameType, FunctionType, MemberDescriptorType
from typing import Any, NamedTuple

Path = tuple[str, ...]  # a name, then attributes: `self.items` is ("self", "items")
Lines = dict[int, list[dis.Instruction]]

REMOVERS = frozenset({"pop", "popleft", "remove", "discard", "clear", "get", "get_nowait"})
CHANGERS = REMOVERS | {
    *("append", "appendleft", "extend", "extendleft", "insert", "add", "update", "reverse", "sort"),
    *("push", "put", "put_nowait", "enqueue", "dequeue", "popitem", "setdefault"),
}
HEAP = frozenset({"heappush", "heappop", "heapreplace", "heappushpop", "heapify", "insort"})
_LOADS = ("LOAD_FAST", "LOAD_DEREF", "LOAD_GLOBAL", "LOAD_NAME", "STORE_FAST_LOAD_FAST")
_COPIERS = {"self", "copy", "deepcopy", "list", "tuple", "set", "dict"}
_FRONT = (("pop", 0), (0, "DELETE_SUBSCR"))
_STORES = ("STORE_FAST", "STORE_DEREF", "STORE_GLOBAL", "STORE_NAME", "STORE_ATTR")
_ENDINGS = (
    "STORE",
    "DELETE",
    "POP",
    "JUMP",
    "RETURN",
    "RAISE",
    "RESUME",
    "NOP",
    "NOT_TAKEN",
    "END",
)


class Target(NamedTuple):
    path: Path
    by_index: bool  # `x[i] = ...` and `del x[i]`, against a method of `x`
    rebound: bool  # `x = x[:-1]`
    counter: Path = ()  # the `top` of `x[top] = ...`, or of a `top -= 1` if it is not `by_index`
    lag: int = 0  # 1 if the same line goes on to `top += 1`
    offsets: range = range(0)  # of the instructions at which its statement is still under way


@dataclass(frozen=True)
class Plan:
    targets: dict[int, list[Target]]  # by line
    exits: dict[str, int]  # the lists that lose items, and at which end; also counters that fall
    births: dict[str, int]  # the first line that gives each name a value
    keeps: set[tuple[int, str]]  # the lines like `self.best = path[:]`, and the name that is copied
    searched: set[str]  # the names that follow an `in`
    aliases: frozenset[str]  # names for methods, as after `pop = path.pop`
    loops: bool
    namesakes: set[Path]  # by which it may call itself, such as `solve` or `self.solve`


def plan_of(code: CodeType, aliases: frozenset[str] = frozenset()) -> Plan:
    targets, exits = {}, {}
    births: dict[str, int] = {}
    namesakes: set[Path] = {(name,) for name in code.co_freevars if name == code.co_name}
    lines = _by_line(code)
    for number, steps in sorted(lines.items()):
        names = {step.opname for step in steps}
        numbers = [s.argval for s in steps if _loads_constant(s) and type(s.argval) is int]
        paths = _paths(steps)
        namesakes.update(path for path in paths if as_written(path[-1]) == code.co_name)
        stored = {name for step in steps for name in _stored(step)}
        births = dict.fromkeys(stored, number) | births
        found = [Target(path[:-1], False, False) for path in paths if _calls(path, CHANGERS)]
        if found and not any(name.startswith("CALL") for name in names):
            aliases |= stored
        found += [Target(path, False, False) for path in paths if path[-1] in aliases]
        found += [Target(heap, False, False) for path, heap in pairwise(paths) if path[-1] in HEAP]
        if names & {"STORE_SUBSCR", "DELETE_SUBSCR", "STORE_SLICE"}:
            # After `new = old[:]; new[row] = c`, it is not the `new` of before that has changed.
            found += [Target(path, True, False) for path in paths if path[0] not in stored]
        # A line such as `i += 1` is passed over, to keep the safety test's loop quick.
        if (
            not numbers
            or any("LIST" in name or "SLICE" in name for name in names)
            or _slices(steps)
        ):
            rebound = stored - _loop_variables(steps)
            found += [Target(path, False, True) for path in paths if path[-1] in rebound]
        if found:
            targets[number] = list(dict.fromkeys(found))
        for path in paths:
            if _calls(path, REMOVERS):
                exits[path[-2]] = _exit_on(steps)
            elif "DELETE_SUBSCR" in names:
                exits[path[-1]] = _exit_on(steps)
    for number, following in pairwise(sorted(lines)):  # a stack may be made afresh, with its start
        for name in (name for name in exits if births.get(name) == number):
            targets.setdefault(following, []).append(Target((name,), False, False))
    for number, target in _counted(lines, code.co_varnames):
        targets.setdefault(number, []).append(target)
        exits |= {} if target.by_index else {target.counter[-1]: -1}
    exits = dict(_exits_within(code)) | exits
    all_steps = list(dis.get_instructions(code))
    loops = any("BACKWARD" in step.opname for step in all_steps)
    loops |= any(map(is_a_comprehension, codes_in(code)))
    tested = (a for a, b in pairwise(all_steps) if b.opname == "CONTAINS_OP")
    searched = {_names(step)[-1] for step in tested if not _loads_constant(step)}
    keeps = set(_keeps(lines, code))
    return Plan(targets, exits, births, keeps, searched, aliases, loops, namesakes)


def _exits_within(code: CodeType) -> Iterator[tuple[str, int]]:
    """A function that undoes may never be called. But the lists that it makes are its own."""
    for inner in codes_in(code):
        own = (*inner.co_varnames[inner.co_argcount :], *inner.co_cellvars)
        yield from ((name, end) for name, end in plan_of(inner).exits.items() if name not in own)


def _keeps(lines: Lines, code: CodeType) -> Iterator[tuple[int, str]]:
    own = {*code.co_varnames, *code.co_cellvars}
    for number, steps in lines.items():
        looped = _loop_variables(steps)
        kept = {name for step in steps for name in _stored(step)} - looped
        read = {name for path in _paths(steps) for name in path} - looped - _COPIERS
        is_local = steps[-1].opname != "STORE_ATTR" and kept & own
        is_a_part = any(_loads_constant(step) and type(step.argval) is int for step in steps)
        if len(kept) == len(read) and not (is_local or is_a_part):
            yield from product([number], read - kept)


def _counted(lines: Lines, own: tuple[str, ...]) -> Iterator[tuple[int, Target]]:
    """The lines that write an array at a counter, and those that count it down.

    A counter that is not the function's `own` may rise in a `push` and fall in a `pop`.
    """
    falls = {number: _stepped(steps, "-") for number, steps in lines.items()}
    falling = {counter for counters in falls.values() for counter in counters}
    rising = {counter for steps in lines.values() for counter in _stepped(steps, "+")}
    shared = {counter for counter in falling | rising if counter[1:] or counter[0] not in own}
    read = (pair for steps in lines.values() for pair in pairwise(_paths(steps)))
    arrays = {(array, counter) for array, counter in read if counter in shared}
    for number, steps in lines.items():
        for array, counter, lag in _writes(steps):
            if counter in falling | shared:
                arrays.add((array, counter))
                yield number, Target(array, True, False, counter, lag, _under_way(steps))
    for (number, steps), (array, counter) in product(lines.items(), sorted(arrays)):
        if counter in falls[number]:
            yield number, Target(array, False, False, counter, 0, _under_way(steps))


def _writes(steps: list[dis.Instruction]) -> Iterator[tuple[Path, Path, int]]:
    """The `x` and the `k` of `x[k] = ...` or `x[k] += ...`, and what is then added to `k`."""
    for at, (before, step) in enumerate(pairwise(steps), start=1):
        is_a_write = step.opname == "STORE_SUBSCR" or (step.opname, step.arg) == ("COPY", 2)
        if is_a_write and before.opname.startswith((*_LOADS, "LOAD_ATTR")):
            for array, counter in pairwise(_paths(steps[:at])[-2:]):
                yield array, counter, counter in _stepped(steps[at:], "+")


def _under_way(steps: list[dis.Instruction]) -> range:
    last = max(step.offset for step in steps if step.opname.startswith(("STORE", "COPY")))
    return range(steps[0].offset + 1, last + 1)


def _stepped(steps: list[dis.Instruction], sign: str) -> set[Path]:
    """With a minus sign, the `k` of `k -= 1` or of `k = k - 1`."""
    if not any(a.argval == 1 and b.argrepr in (sign, sign + "=") for a, b in pairwise(steps)):
        return set()
    stored = {name for step in steps for name in _stored(step)}
    return {path for path in _paths(steps) if path[-1] in stored}


def _by_line(code: CodeType) -> Lines:
    """Each line of a statement that takes several gets all of its instructions."""
    lines: Lines = defaultdict(list)
    statement, numbers = [], set()
    for step in dis.get_instructions(code):
        if step.positions and step.positions.lineno and step.opname != "EXTENDED_ARG":
            statement.append(step)
            numbers.add(step.positions.lineno)
        if step.opname.startswith(_ENDINGS):
            for number in numbers:
                lines[number] += statement
            statement, numbers = [], set()
    return lines


def codes_in(code: CodeType) -> list[CodeType]:
    """Those of the functions and comprehensions that it holds directly."""
    return [each for each in code.co_consts if isinstance(each, CodeType)]


def as_written(name: str) -> str:
    """Python puts the name of its class before a private `__name`."""
    return re.sub(r"^_[^_]\w*?(?=__\w)", "", name)


def is_a_comprehension(code: CodeType) -> bool:
    return code.co_name.startswith("<") and code.co_name not in ("<lambda>", "<module>")


def _loop_variables(steps: list[dis.Instruction]) -> set[str]:
    """In `[row[0] for row in grid]`, each `row` is another list, and not the last one changed."""
    turns = (steps[at + 1 :] for at, step in enumerate(steps) if step.opname == "FOR_ITER")
    stores = (takewhile(lambda s: s.opname.startswith(("STORE", "UNPACK")), t) for t in turns)
    return {name for step in chain(*stores) for name in _stored(step)}


def _exit_on(steps: list[dis.Instruction]) -> int:
    """0 for `popleft()`, `pop(0)` and `del x[0]`, and otherwise -1."""
    words = [step.argval if step.opname.startswith("LOAD") else step.opname for step in steps]
    front = "popleft" in words or any(pair in _FRONT for pair in pairwise(words))
    return 0 if front else -1


def _loads_constant(step: dis.Instruction) -> bool:
    """Since Python 3.15, -1 has an instruction that it shares with some built-ins."""
    return step.opname in ("LOAD_CONST", "LOAD_SMALL_INT") or step.argrepr == "-1"


def _slices(steps: list[dis.Instruction]) -> bool:
    return any(isinstance(step.argval, slice) for step in steps)  # a constant since Python 3.14


def _calls(path: Path, methods: frozenset[str]) -> bool:
    return len(path) > 1 and path[-1] in methods


def _names(step: dis.Instruction) -> tuple[str, ...]:
    """Since Python 3.13, one instruction may serve two names."""
    return step.argval if isinstance(step.argval, tuple) else (step.argval,)


def _stored(step: dis.Instruction) -> tuple[str, ...]:
    if step.opname == "STORE_FAST_LOAD_FAST":
        return _names(step)[:1]
    return _names(step) if step.opname.startswith(_STORES) else ()


def _paths(steps: list[dis.Instruction]) -> list[Path]:
    paths: list[Path] = []
    growing = False
    for step in steps:
        if step.opname.startswith(_LOADS):
            paths += [(name,) for name in _names(step)[len(_stored(step)) :]]
            growing = True
        elif growing and step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            paths[-1] += (step.argval,)
        elif step.opname != "COPY":  # as in `self.items += more`
            growing = False
    return paths


def value_at(frame: FrameType, path: Path, variables: Any = None) -> Any:
    """What `path` names in this frame, or None. No property of the user's is run.

    `variables` are its `f_locals`, if they are at hand: they take long to get.
    """
    variables = variables or frame.f_locals
    value = variables[path[0]] if path[0] in variables else frame.f_globals.get(path[0])
    for name in path[1:]:
        fields = getattr(value, "__dict__", {})
        found = fields[name] if name in fields else vars(type(value)).get(name)
        if type(found) is property and isinstance(found.fget, FunctionType):
            names = found.fget.__code__.co_names  # as in `return self._board`
            found = fields.get(names[0]) if len(names) == 1 else None
        value = getattr(value, name, None) if isinstance(found, MemberDescriptorType) else found
    return value
