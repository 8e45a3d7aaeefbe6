"""Write a followed run down: the steps of its stack, and the facts beside them."""

from bisect import bisect_right
from itertools import islice
from operator import attrgetter
from typing import Any

from lessons.running.answers import answers_of, scripts_answer
from lessons.running.calls import Function
from lessons.running.choosing import likeliest, named, readings_of
from lessons.running.following import Follower, Run
from lessons.running.grids import add_grid
from lessons.running.guard import Failure
from lessons.running.log import FIELDS, Glimpse, Log, shared
from lessons.running.marks import marks_of
from lessons.running.readings import GROWING, Reading
from lessons.running.variables import Moment, Move, Variable

NOTHING_TO_FOLLOW = (
    "There is nothing to follow: no list or grid was seen to change and change back, and no "
    "function to call itself. Imports, installed packages and other threads are not followed."
)
NO_STACK = "There is nothing to follow: the generators take turns, so their calls make no stack."


def followed_log(follower: Follower, reported: Log, failure: Failure | None, marked: bool) -> Log:
    """`reported` is what the course's own objects said, and `marked` whether a Visited did."""
    if follower.earlier and not (failure or follower.reports or _has_searched(follower)):
        follower = follower.earlier
    name, is_bare = follower.name, not (reported.container or marked or follower.gave_up)
    stalled = follower.stalled_search() if is_bare else None
    if stalled and not _likeliest(follower):
        stalled.recursive = True
        reported.note(f"`{stalled.code.co_name}` did not call itself in this run.")
    run = follower.seen()
    found = list(readings_of(run)) if name or not reported.container else []
    cut_short = follower.gave_up or ("unusual" if follower.guard.lost_trace and not failure else "")
    stack = named(found, name) if name else likeliest(found, run)
    code, line = follower.again or (0, 0)
    if code in follower.functions and not (stack and _is_later(stack, follower.functions[code])):
        reported.note(f"The script searches more than once. This is the call on line {line}.")
    if stack and (name or not marked):
        log = _steps(stack, follower, run, reported, failure, cut_short)
        names = dict.fromkeys(each.name for each in found if each.rank < GROWING)
        if others := list(islice((n for n in names if named(found, n) is not stack), 4)):
            log.advice.append(f"For another stack, add {_listed(others)}.")
        return log

    if stack:  # the step numbers of code with a Visited are those of its containers
        reported.note("Only the marks are shown.")
        reported.advice.append(f'`follow="{stack.name}"` adds the stack.')
    elif name and name not in follower.variables.container_names:
        known = sorted({reading.name for reading in found} | follower.variables.container_names)
        choices = f"Try {_listed(known)}." if known else "Nor is anything else."
        problem = f"follow={name!r} is not a stack or a recursion of this run. {choices}"
        if not (failure or cut_short):
            raise ValueError(problem)
        reported.note(problem)
    elif not (reported.container or marked):
        in_vain = f"This run was too {cut_short} to follow to its end, and showed no stack so far."
        unread = {f.code.co_name for f in run.recursions} - {reading.name for reading in found}
        reported.note(in_vain if cut_short else NO_STACK if unread else NOTHING_TO_FOLLOW)
    moments = follower.reports[: len(reported)]
    if not cut_short:  # or later steps would have the facts of earlier ones
        _add_facts(reported, follower, run, moments)
    _add_glimpses(reported, follower, moments, failure)
    return reported


def _is_later(stack: Reading, function: Function) -> bool:
    return not function.running and function.ticks[-1:] < [stack.moves()[-1].moment.tick]


def _has_searched(follower: Follower) -> bool:
    """A script's last test is often an empty or trivial case."""
    return (stack := _likeliest(follower)) is not None and stack.size > 2


def _likeliest(follower: Follower) -> Reading | None:
    run = follower.seen()
    return likeliest(list(readings_of(run)), run)


def _steps(
    stack: Reading, follower: Follower, run: Run, reported: Log, failure: Failure | None, cut: str
) -> Log:
    log = Log(result=reported.result, yields=reported.yields, first_marks=reported.first_marks)
    log.container, log.first_items, log.keyed = stack.container, stack.first_items, stack.keyed
    log.followed, log.nested = stack.name, stack.nested
    log.notes = [f"The {stack.container} is {stack.phrase or f'`{stack.name}`'}.", *reported.notes]
    moves = stack.moves()
    began, ended = next((m.moment.tick for m in moves if m.moment.tick), 0), moves[-1].moment.tick
    under_way = max(began, moves[:2][-1].moment.tick)  # the script itself may push the start
    if not failure and (call := scripts_answer(follower, under_way, ended)):
        log.result, log.returner = call.result, call.function.code.co_name
    for at, moment in enumerate(follower.reports[: len(reported)]):
        kind, item = reported.steps[at * FIELDS : at * FIELDS + 2]
        if kind not in ("push", "pop"):
            moves.append(Move(moment, kind, item))
    marked = any(move.kind == "visit" for move in moves)
    if marks := None if marked else marks_of(run, stack, began, ended):
        log.first_marks = marks.first
        moves += marks.moves
        log.notes[0] += f" The marks are in `{marks.variable.name}`."

    # The calls that an error unwinds are the stack at the error, so they stay.
    last = follower.unwinding if failure and follower.unwinding else follower.ticks
    ending = f"The run was too {cut} to follow further" if cut else ""
    if stack.broken and stack.broken.tick <= last:
        last, ending = stack.broken.tick - 1, f"Then `{stack.name}` was changed as no stack is"
    moments: list[Moment] = []
    for moment, kind, item in sorted(moves, key=attrgetter("moment.tick")):
        if moment.tick > last:
            break
        if kind == "revise":
            log.revise(*item)
        elif len(moments) == follower.limit:
            ending = "That is the limit, and the run went on unwatched"
            break
        else:
            log.steps += (kind, item, moment.file, moment.line)
            moments.append(moment)
    if ending:
        log.cut_short = True
        log.note(f"The history ends at step {len(log):,}. {ending}.")
    shown = stack.variable, marks.variable if marks else None
    for variable in shown:
        if variable and variable.siblings > 1:
            log.note(f"The run made several of `{variable.name}`, and not all are shown.")
    if stack.gaps:
        log.note("Some calls from before the function first called itself are left out.")
    _add_facts(log, follower, run, moments, *shown)
    _add_glimpses(log, follower, moments, failure)
    return log


def _add_facts(
    log: Log, follower: Follower, run: Run, moments: list[Moment], *shown: Variable | None
) -> None:
    """`shown` are the variables that the steps are made of."""
    ticks = [moment.tick for moment in moments]
    add_grid(log, run, shown, moments, follower.ran_since.union(*set(follower.ran)))
    if ticks:
        given, log.answers_how, log.answers_are_some = answers_of(follower, run, shown, log, ticks)
        seen = (tick for tick in given if tick <= ticks[-1] or not log.cut_short)
        log.answers = [bisect_right(ticks, tick) - 1 for tick in seen]


def _add_glimpses(
    log: Log, follower: Follower, moments: list[Moment], failure: Failure | None
) -> None:
    def ran(upto: int | None) -> frozenset[Any]:
        return shared(frozenset().union(*spells[done:upto]))

    done, spells = 0, [*follower.ran, follower.ran_since]
    for index, moment in enumerate(moments):
        if moment.variables is None:
            break
        log.glimpses[index] = Glimpse(moment.variables, ran(moment.tick))
        done = max(done, moment.tick)
    if failure and failure.variables is not None:
        log.glimpses[len(log)] = Glimpse(failure.variables, ran(None if follower.watching else 0))
    elif follower.watching and not log.cut_short:
        log.glimpses[len(log)] = Glimpse(follower.last_variables, ran(None))


def _listed(names: list[str]) -> str:
    *others, last = (f'`follow="{name}"`' for name in names)
    return f"{', '.join(others)} or {last}" if others else last
