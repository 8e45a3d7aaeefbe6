"""A script may try its search on several inputs. Together they would make no true picture."""

from collections.abc import Iterable
from types import FrameType

from lessons.running.calls import Activation, Function
from lessons.running.finding import Variables


def searches_again(
    function: Function, frame: FrameType, active: list[Activation], variables: Variables
) -> bool:
    """Does this call begin a search that has no part in the one before?"""
    if not (function.events and active and all(_only_drives(call.function) for call in active)):
        return False
    search = _busiest_search(variables.functions.values())
    if function is search and (function.recursive or variables.keeps_marks(frame, function.events)):
        # It may be called once for each island.
        pairs = zip(function.values_in(frame), function.events[-1].call.values, strict=True)
        is_new = any(isinstance(new, list | dict | set) and new is not old for new, old in pairs)
        is_apart = frame.f_back and frame.f_back.f_lineno != function.events[0].moment.line
        return is_new or bool(is_apart and not function.sees_a_grid)
    return search is not None and function in (search, *search.callers)


def _busiest_search(functions: Iterable[Function]) -> Function | None:
    """Of those that called themselves, or that make a list and take things from it."""
    searches = [
        each
        for each in functions
        if each.events[1:] and (each.is_a_search or _makes_a_stack(each)) and not _only_drives(each)
    ]
    return max(searches, key=_duration, default=None)


def _only_drives(function: Function) -> bool:
    """Is it the script itself or its `main()`, which is running and has no stack of its own?"""
    plan = function.plan
    pops = any(target.path[-1] in plan.exits for line in plan.targets.values() for target in line)
    in_a_script = (function.callers or [function])[0].code.co_name == "<module>"
    takes_input = function.code.co_argcount or function.recursive
    return in_a_script and bool(function.running) and not (takes_input or pops)


def _makes_a_stack(function: Function) -> bool:
    made = function.plan.births.keys() - function.parameters
    return function.plan.loops and not made.isdisjoint(function.plan.exits)


def _duration(function: Function) -> int:
    return function.events[-1].moment.tick - function.events[0].moment.tick
