"""A slip in a line or two. The evidence is a cure: the code is right once we edit them."""

import ast
import gc
import linecache
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice, pairwise, permutations, product, zip_longest
from operator import attrgetter
from types import CodeType, FunctionType
from typing import NamedTuple

from lessons.checking.attempt import STEPS, Attempt, hushed
from lessons.checking.calls import Calls
from lessons.checking.exercise import Mistake, mistake
from lessons.checking.mistakes.returning import gives_up_too_soon
from lessons.history import History
from lessons.rules.walk import SEARCHED_MOVES, Misstep
from lessons.running.bytecode import codes_in, is_a_comprehension
from lessons.running.surroundings import contained
from lessons.support.words import short

SECONDS = 2  # for all the edits
Edit = dict[tuple[str, int], str]  # the new text for a file and a line
Change = tuple[str, str]  # a pattern, and what to put in its place
_place = attrgetter("co_filename", "co_qualname", "co_firstlineno")

# A term ends an argument, an index or a comparison. It is no truth value: `- 1` would mean `not`.
_TERM = r"(len\(.*?\)|(?<=[-+*<>=(\[,:]) ?(?!True|False)\w+)(?=[),:\]]| and | or |$)"
_NUMBERS = [(r"\b1\b", "0"), (_TERM, r"\g<0> + 1"), (_TERM, r"\g<0> - 1")]
_FROM_ONE = r"range\(1,(.*)\):", r"range(\1 - 1):"
_LIMITS = [("(?<!0 )<=", "<"), ("<(?!=)", "<="), (">=", ">"), (">(?!=)", ">=")]  # `0 <=` stays
_SIGNS = [("-(?!>)", "+"), (r"\+", "-"), ("/+|%", "//"), ("//", "%")]
_STORES = [(r" = (?!\[)", " += "), ("==", "=")]  # a list that only grows may be right by luck
_TESTS = [(" and ", " or "), (" or ", " and "), ("==", "!="), (" not ", " "), ("if ", "if not ")]
_WORDS = ("append", "extend"), ("break", "continue"), ("True", "False")
_ONE_ANSWER = [(r"(return |= )(\[\]|[\w.]+(\[:\])?)$", r"\1[\2]")]
_TURNED = [(r"(\[[^][]+\])(\[[^][]+\])", r"\2\1"), (r"(\w+), ?(\w+)(?=\)| =|$)", r"\2, \1")]
_LESS = [(r"(?<=\s)[\w.]+\.\w+\(.*\)$", "pass"), (r"\{\w+\}|set\(\[\w+\]\)", "set()")]
_ADDED = r"\b\w+ \+ (?!\d)", ""  # or any variable that is empty would seem to be the right one
_COPY = r"(?<=[=(,]) ?[A-Za-z_][\w.]*(?=[,)]|$)", r"\g<0>.copy()"


def _replacements(changes: Sequence[Change] | None, calls: Calls) -> Iterator[Edit]:
    """The lines that run first only set up, so they come last. Then come several alike.

    Without `changes`, each variable is put in place of each other one.
    """
    alike: dict[tuple[str, ...], Edit] = defaultdict(dict)
    for code, number in reversed(dict.fromkeys((call.code, n) for call, n in calls.lines)):
        line = linecache.getline(code.co_filename, number)
        if re.search(r"\d\), ?\(-?\d", line):  # in a table of moves, 1 more is another move
            continue
        swaps = ((rf"\b{a}\b(?![(\[.]| [-+]?= )", b) for a, b in permutations(_variables(code), 2))
        for old, new in changes or swaps:
            found = list(re.finditer(old, line))
            everywhere = re.sub(old, new, line)  # the same slip for rows and for columns
            texts = {line[: m.start()] + m.expand(new) + line[m.end() :] for m in found}
            for text in sorted({*texts, everywhere} - {line}):
                alike[old, new, found[0][0]][code.co_filename, number] = everywhere
                yield {(code.co_filename, number): text}
    for lines in alike.values():
        yield from map(dict, pairwise(sorted(lines.items())))
        if len(lines) > 2:
            yield lines


def _variables(code: CodeType) -> list[str]:
    """With those of its comprehensions, which Python 3.11 keeps apart."""
    inner = (each.co_varnames[1:] for each in _codes(code) if is_a_comprehension(each))
    return list(dict.fromkeys(chain(code.co_varnames, code.co_cellvars, *inner)))


def _sizes(calls: Calls) -> Iterator[Edit]:
    names = {name for call in calls.firsts for name in call.code.co_varnames + call.code.co_names}
    return _replacements([(r"\b[4-9]\b", name) for name in sorted(names)], calls)


def _shifts(calls: Calls) -> Iterator[Edit]:
    """Each statement with all that it holds, one level to the left and one to the right."""
    for call in calls.firsts:
        file, function = call.code.co_filename, call.line(call.code.co_firstlineno).statement
        body = [node for node in ast.walk(function or ast.Load()) if isinstance(node, ast.stmt)][1:]
        margins = sorted({statement.col_offset for statement in body})
        for each, (old, new) in product(body, [*pairwise(margins), *pairwise(margins[::-1])]):
            if each.col_offset == old:
                shift = partial(re.sub, rf"^([ \t]){{{old}}}", r"\1" * new)
                numbers = range(each.lineno, (each.end_lineno or 0) + 1)
                yield {(file, number): shift(linecache.getline(file, number)) for number in numbers}


def _exchanges(calls: Calls) -> Iterator[Edit]:
    for file, number in sorted({(call.code.co_filename, n) for call, n in calls.lines}):
        this, following = (linecache.getline(file, n) for n in (number, number + 1))
        if following.strip() and ":" not in re.sub(r"\[.*\]", "", this + following):  # no `if`
            yield {(file, number): following, (file, number + 1): this}


class Slip(NamedTuple):
    name: str
    edits: Callable[[Calls], Iterator[Edit]]
    hint: str


SLIPS = [  # in the order in which they are tried
    Slip(
        "a list changed while a loop goes through it",
        partial(_replacements, [(r"(for .* in )([\w.]+):", r"\1\2.copy():")]),
        "The loop also meets what is added, and skips what moves up. Should it go through a copy?",
    ),
    Slip(
        "off by one",
        partial(_replacements, [*_LIMITS, *_NUMBERS, _FROM_ONE]),
        "A number or a limit is one too high or too low. Try its first value, and its last.",
    ),
    Slip(
        "the wrong operator",
        partial(_replacements, _SIGNS + _STORES + _TESTS),
        "Try a small example by hand. Does each sign, `and`, `or` or `not` do what you mean?",
    ),
    Slip(
        "an answer in place of a list of answers",
        partial(_replacements, _ONE_ANSWER),
        "What are the answers in the smallest case? `[]` has none, and `[[]]` has an empty one.",
    ),
    Slip(
        gives_up_too_soon.name,
        partial(_replacements, [("return$", "continue")]),
        "This ends the whole call, while its loop still has options to try.",
    ),
    Slip(  # before the indentation, which may cure by putting a loop out of reach
        "a loop too many",
        partial(_replacements, [(r"^(\s*for .* in ).*:$", r"\1():")]),
        "The search is right without this loop. What else tries the same choices?",
    ),
    Slip("the wrong indentation", _shifts, "Which `if` or loop should this belong to?"),
    Slip(
        "a list shared instead of copied",
        partial(_replacements, [_COPY]),
        "Neither `=` nor a call makes a copy. What else changes when this list or set does?",
    ),
    Slip(
        "the wrong keyword or method",
        partial(_replacements, [*_WORDS, *(pair[::-1] for pair in _WORDS)]),
        "`append` or `extend`, `break` or `continue`, `True` or `False`: which do you mean?",
    ),
    Slip(
        "something done too soon, or twice",
        partial(_replacements, [*_LESS, _ADDED]),
        "The search is right without what this adds or removes. Where else is that done?",
    ),
    Slip(
        "two values in the wrong order",
        partial(_replacements, _TURNED),
        "Which comes first: the row or the column? In a call, compare the order with the `def`.",
    ),
    Slip(
        "one variable in place of another",
        partial(_replacements, None),
        "Say in words what each variable there stands for. Is each the one that you meant?",
    ),
    Slip(
        "a fixed number in place of the size",
        _sizes,
        "That fits one size only. Which variable holds the size of this puzzle?",
    ),
    Slip("two lines in the wrong order", _exchanges, "Which of them needs the other done first?"),
]


def _codes(code: CodeType) -> list[CodeType]:
    return [code, *(each for part in codes_in(code) for each in _codes(part))]


@contextmanager
def _edited(functions: list[FunctionType], edit: Edit) -> Iterator[None]:
    """The functions get the new code for a while. To run the cell would repeat all that it does."""
    ((file, _), *_) = edit
    lines = (edit.get((file, n), line) for n, line in enumerate(linecache.getlines(file), 1))
    with hushed():
        cell = compile("".join(lines), file, "exec")
    pairs = product(functions, _codes(cell))
    with contained([(f, "__code__", c) for f, c in pairs if _place(f.__code__) == _place(c)]):
        yield


def _is_right(attempt: Attempt, functions: list[FunctionType], edit: Edit) -> bool:
    """With this edit, on every small case."""
    with suppress(SyntaxError, ValueError), _edited(functions, edit):
        first = attempt.case(attempt.number, seconds=0.05)  # many an edit makes it endless
        return not first.fault() and attempt.is_right_on(attempt.cases)
    return False


def _first_difference(lines: str, cured: History, attempt: Attempt) -> Misstep | None:
    if cured.followed != attempt.history.followed:
        return None
    for step, right in islice(zip_longest(attempt.history, cured), SEARCHED_MOVES):
        moves = {each and (each.kind, short(each.item)) for each in (step, right)}
        if step and len(moves) > 1:
            return Misstep(step, f"With {lines} corrected, this step would be different.")
    return None


@mistake(SLIPS[0].name, SLIPS[0].hint)
def has_a_slip(attempt: Attempt) -> Mistake | None:
    if not attempt.can_be_followed or attempt.is_an_experiment:  # a cure is for all cases
        return None
    holders = gc.get_referrers(*{call.code for call in attempt.calls.all})
    functions = [each for each in holders if isinstance(each, FunctionType)]
    is_right = partial(_is_right, attempt, functions)
    reserve = attempt.spare - SECONDS  # for the mistakes that are tried later
    for slip, edit in ((kind, each) for kind in SLIPS for each in kind.edits(attempt.calls)):
        if attempt.spare < reserve:
            break
        as_it_is = {place: linecache.getline(*place) for place in sorted(edit)}
        # If its file has been corrected since it was imported, it is right with no edit.
        if is_right(edit) and not is_right(as_it_is):
            quoted = list(as_it_is)[: 1 if slip.edits is _shifts else 2]
            lines = " and ".join(f"line {number}" for _, number in quoted)
            texts = " and ".join(f"`{as_it_is[place].strip()}`" for place in quoted)
            with _edited(functions, edit):
                where = partial(_first_difference, lines, attempt.rerun(0.3, STEPS).history)
            return Mistake(slip.name, where, f"See {lines}: {texts}. {slip.hint}")
    return None
