"""Evidence for the mistakes that any search can make: what the code did, and where it returned."""

import ast
import linecache
import re
from collections.abc import Iterator
from contextlib import suppress
from inspect import CO_GENERATOR
from itertools import groupby, islice, starmap, takewhile
from typing import Any

from lessons.checking.attempt import Attempt
from lessons.checking.calls import Call, callees, gives_up, ignores, one_object, takes_one_turn
from lessons.checking.exercise import Misstep
from lessons.checking.judges import FOUND, comparable, says_none
from lessons.containers import EmptyError
from lessons.history import Call as StackedCall
from lessons.maze import Maze
from lessons.puzzle import Puzzle
from lessons.show.positions import is_number
from lessons.support.words import short

CHOOSERS = "push", "append", "pop", "popleft", "add"


def pops_when_empty(attempt: Attempt) -> bool:
    error = attempt.error
    return isinstance(error, IndexError) and bool(re.match("pop from .*empty", str(error)))


def reads_an_empty_top(attempt: Attempt) -> bool:
    if not isinstance(attempt.error, IndexError):
        return False
    if isinstance(attempt.error, EmptyError):
        return True
    call, line = attempt.calls.lines[-1]
    text = linecache.getline(call.code.co_filename, line).replace(" ", "")
    empty = [held.name for held in attempt.calls.held if not len(held.value)]
    return any(f"{name}[{top}]" in text for name in empty for top in ("-1", f"len({name})-1"))


def remembers_earlier_calls(attempt: Attempt) -> bool:
    """Does a case that it has just passed now fail, every time?"""

    def fails(number: int) -> bool:
        other = attempt.case(number)
        return not other.ran_away and other.fault() is not None

    passed = attempt.passed[-3:] if not attempt.ran_away else ()
    return any(all(fails(number) for _ in range(8)) for number in passed)


def shares_its_rows(attempt: Attempt) -> bool:
    grids = (held.value for held in attempt.calls.held if held.shared_rows)
    return any(one_object(grid) and grid[0] for grid in grids)


def hands_out_one_list(attempt: Attempt) -> bool:
    """One answer proves nothing, so look at inputs that have several."""
    if attempt.failure or not hasattr(attempt.history.result[0], "__setitem__"):
        return False

    def shared(answer: Any) -> bool:  # the answers, or the rows that a shallow copy leaves them
        rows = [item[0] for item in answer if len(item) and type(item[0]) is list]
        return one_object(answer) or (len(rows) == len(answer) and one_object(rows))

    answers = (attempt.again(*args).answer for args in attempt.exercise.inputs()[0])
    several = list(islice((answer for answer in answers if len(answer) > 1), 2))
    return bool(several) and all(map(shared, several))


def reaches_no_return(attempt: Attempt) -> bool:
    """A search may mean "no solution" by that, unless it has no other way to end."""
    if attempt.answer is not None or not attempt.can_be_followed or not attempt.calls.finished:
        return False
    searches = any(isinstance(arg, Puzzle) for arg in attempt.args)
    return any(
        call.last.statement is not None
        and not isinstance(call.last.statement, ast.Return)
        and (not searches or _returns_nothing(call))
        for call in attempt.calls.all[:1]
    )


# Printing


def prints_its_answer(attempt: Attempt) -> Attempt | None:
    """The attempt that shows it: on the smallest input there may be nothing to print."""
    if attempt.failure or not (attempt.answer is True or says_none(attempt.answer)):
        return None
    later = range(attempt.number + 1, len(attempt.exercise.inputs()[0]))[:3]
    trials = (attempt if number is None else attempt.case(number) for number in [None, *later])
    trial = next((each for each in trials if each.printed.strip() and each.fault()), None)
    if not trial or trial.failure or any(call.result is not True for call in _dropped(trial)):
        return None
    if trial.answer is True:  # is that an answer of the wrong kind, or just the wrong one?
        return trial if trial.fault_in(False) else None
    values = (value for value in _values(trial.printed) if value not in trial.given())
    right = _words(getattr(trial.fault(), "right", ""))
    spelt = (
        right.count(" ") > 2
        and right in _words(trial.printed)
        and right not in _words(short(trial.args))
    )
    if spelt or not all(map(trial.fault_in, values)):
        return trial
    return trial if all(_returns_nothing(call) for call in trial.calls.all[:1]) else None


def _words(text: str) -> str:
    return " ".join(["", *re.findall(r"\w+", text), ""])


def _values(text: str) -> Iterator[Any]:
    """What the text might be as an answer: its last list or picture, or all of them."""
    values = []
    for brackets in re.findall(r"[\[(].*", text)[-200:]:
        with suppress(ValueError, SyntaxError, TypeError):
            values.append(ast.literal_eval(brackets))
    rows = re.sub(r"[\[\],']", "", text.replace("]]", "\n")).splitlines()
    blocks = groupby(map(str.strip, rows), key=bool)
    pictures = [list(block) for filled, block in blocks if filled]
    for found in values, pictures:
        yield from filter(None, [*found[-1:], found])


def _returns_nothing(call: Call) -> bool:
    """Has the function no `return` at all, other than to give up?"""
    own = [call.line(line).statement for *_, line in call.code.co_lines() if line]
    returns = [statement for statement in own if isinstance(statement, ast.Return)]
    return any(own) and all(map(gives_up, returns)) and not call.code.co_flags & CO_GENERATOR


# Returns in the wrong place


def _recursions(attempt: Attempt) -> list[tuple[Call, Call]]:
    """Each recursive call that has returned, after its caller."""
    calls = attempt.calls.all
    return [
        (call.caller, call) for call in calls if call.caller and call.recursive and call.returned
    ]


def _at_the_return_of(attempt: Attempt, call: Call, why: str) -> Misstep | bool:
    """The step at which this call returns, if the history's stack is these very calls."""
    history, calls = attempt.history, [each for each in attempt.calls.all if each.code is call.code]
    pushes = history.where("push")
    if len(pushes) != len(calls) or not isinstance(history.items[pushes[0]], StackedCall):
        return True
    push = history[pushes[calls.index(call)]]
    later = (step for step in history[push.index :] if len(step.stack) < len(push.stack))
    return next((Misstep(step, why) for step in later), True)


def _left_at_once(caller: Call, call: Call) -> bool:
    """Did the caller return from inside its loop, as soon as this call had come back?"""
    loop, left = caller.line(call.made_at).loop, caller.last
    if not (loop and left.loop and isinstance(left.statement, ast.Return)):
        return False
    last = [inner for inner in caller.inner if inner.recursive][-1]
    return call is last and loop.lineno not in takewhile(call.made_at.__ne__, caller.lines[::-1])


def returns_its_first_try(attempt: Attempt) -> Misstep | bool:
    def hands_on(caller: Call, call: Call) -> bool:
        made, left = caller.line(call.made_at).statement, caller.last.statement
        if isinstance(made, ast.Assign) and says_none(call.result):
            return ast.unparse(left or made) == f"return {ast.unparse(made.targets[0])}"
        return made is left and call.code.co_name in callees(getattr(left, "value", None))

    pairs = [pair for pair in _recursions(attempt) if pair[0].line(pair[1].made_at).loop]
    if not (all(starmap(_left_at_once, pairs)) and any(starmap(hands_on, pairs))):
        return False
    why = "It returns here, straight after its first try, and its loop never gets further."
    return _at_the_return_of(attempt, pairs[0][0], why)


def _cut_short(attempt: Attempt) -> list[ast.stmt | None]:
    """The statements by which calls returned from such loops."""
    ends = [call.last for call in attempt.calls.all if call.returned]
    return [end.statement for end in ends if takes_one_turn(end.loop)]


def says_safe_too_soon(attempt: Attempt) -> bool:
    """Such a loop in a test: it says True or False, and chooses nothing."""
    for call, line in set(attempt.calls.lines):
        if takes_one_turn(loop := call.line(line).statement):
            said = [ast.unparse(node) for node in ast.walk(loop) if isinstance(node, ast.Return)]
            chooses = callees(loop) & {call.code.co_name, *CHOOSERS}
            asked = call.caller or ast.unparse(loop).endswith("True")
            if set(said) <= {"return True", "return False"} and asked and not chooses:
                return True
    return False


def gives_up_too_soon(attempt: Attempt) -> bool:
    if any(map(gives_up, _cut_short(attempt))):
        return True
    pairs = [(caller, call) for caller, call in _recursions(attempt) if not call.result]
    return bool(pairs) and all(
        _left_at_once(caller, call) and gives_up(caller.last.statement) for caller, call in pairs
    )


def gives_up_at_a_bad_option(attempt: Attempt, *moves: str) -> bool:
    """From the `for` that recurses, or calls one of `moves`. Only some puzzles never need to."""
    return not attempt.failure and any(
        call.returned
        and gives_up(call.last.statement)
        and isinstance(call.last.loop, ast.For)
        and callees(call.last.loop) & {call.code.co_name, *moves}
        for call in attempt.calls.all
    )


def answers_too_soon(attempt: Attempt) -> bool:
    return not all(map(gives_up, _cut_short(attempt)))


def stops_at_the_first_answer(attempt: Attempt) -> bool:
    """One answer where more are wanted, and every call returned as soon as it had that one."""
    pairs = [(caller, call) for caller, call in _recursions(attempt) if call.result]
    answer = comparable(attempt.history.result)
    one = answer == 1 if is_number(answer) else len(answer) == 1 and len(answer[0]) > 2
    return one and bool(pairs) and all(_left_at_once(*pair) for pair in pairs)


def _dropped(attempt: Attempt) -> Iterator[Call]:
    """The recursive calls that found something, which their callers then did not have."""
    for caller, call in _recursions(attempt):
        found, kept = call.result, caller.result
        if not found or not caller.returned or caller.code.co_flags & CO_GENERATOR:
            continue
        if isinstance(found, int) and isinstance(kept, int):
            lost = kept < found
        else:
            lost = not kept or (type(found) is list and not all(part in kept for part in found))
        # A game may answer True with False. A search for a way through a puzzle never does.
        refused = kept is None or (kept is False and isinstance(attempt.args[0], Puzzle))
        if lost and (refused or ignores(caller.line(call.made_at).statement, call)):
            yield call


def drops_a_result(attempt: Attempt) -> Misstep | bool:
    generators = {each for each in attempt.calls.lines if each[0].code.co_flags & CO_GENERATOR}
    if any(ignores(call.line(line).statement, call) for call, line in generators):
        return True  # it makes a generator, and never runs it
    root = attempt.calls.recursion
    if root and root.caller and attempt.answer is None and root.result not in (None, False, True):
        return ignores(root.caller.line(root.made_at).statement, root)
    if not (dropped := list(_dropped(attempt))):
        return False
    if all(call.result is True for call in dropped):
        # A search that collects its answers may well ignore True. Has anything been collected?
        grown = [
            new[-1] for call in attempt.calls.all for old, new in call.changes if new[len(old) :]
        ]
        if attempt.failure or any(isinstance(item, list) for item in grown):
            return False
        answer = comparable(attempt.history.result)
        start = isinstance(attempt.args[0], Maze) and answer == (attempt.args[0].start,)
        return not answer or start or len(set(answer)) == 1 < len(answer)
    first = next(call for call in dropped if not set(call.inner) & set(dropped))
    why = f"It returns {short(first.result, 60)} here, and its caller does nothing with that."
    return _at_the_return_of(attempt, first, why)


def never_bottoms_out(attempt: Attempt) -> bool:
    """On an input so small that no right recursion would go deep."""
    text = short(attempt.args)
    small = len(text) < 100 and not re.search(r"\d{3}|Maze", text)
    return small and isinstance(attempt.error, RecursionError)


def keeps_old_choices(attempt: Attempt) -> bool:
    """Its answers are all beginnings of a list that only grew, or marks shut some answers out."""
    answers, root = comparable(attempt.history.result), attempt.calls.recursion
    if not root or not any(answers) or not all(isinstance(answer, tuple) for answer in answers):
        return False
    grown = [comparable(after) for before, after in root.changes if len(after) > len(before)]
    if any(all(answer == choices[: len(answer)] for answer in answers) for choices in grown):
        return True
    chosen = {choice for answer in answers for choice in answer}
    marks = (after for _, after in root.changes if after and comparable(after) != answers)
    stale = any(type(each[0]) is bool or not chosen.isdisjoint(comparable(each)) for each in marks)
    return stale and str(attempt.fault()).startswith(FOUND)
