"""To rows of cells: from lines of text, from source code, or from Python's own lists."""

import csv
import re
from collections.abc import Callable, Iterable, Mapping, Set
from functools import partial
from itertools import count, islice, pairwise
from typing import Any

from lessons.puzzle import PuzzleError
from lessons.reading.cells import KNOWN, MAX_SIDE, RULE, Legend, Row, Table, symbol, too_large

MAX_RAW_SIDE = MAX_SIDE + 200  # before titles and margins are trimmed
MAX_LINES = 5 * MAX_SIDE  # empty ones too
MAX_LINE_LENGTH = 40 * MAX_SIDE
Splitter = Callable[[str], list[str]]

_PAIR = re.compile(r"\s*(\d+|\S)[\s,;]++(\d+|\S)[\s,;]*")
_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_COMMENT = re.compile(rf"({_STRING})|//.*|/\*(?s:.*?)(?:\*/|\Z)|#[ ]*\w\w.*")
_ITEM = re.compile(rf"{_STRING}|[^\s,]+")
_INNERMOST = re.compile(r"[\[{(]([^\[\]{}()]*+)[\]})]")
_STRAY = re.compile(r"([^\s,;\[\]{}()])")
_CELL_BEFORE = re.compile(r"(\d)\s*,\s*$")
_CELL_AFTER = re.compile(r"\s*,\s*(\d)")
_UNCLOSED = "a bracket is never closed: is the end of the list missing?"
_DIMENSIONS = re.compile(r"(?<=\w) ?\[(\w{0,20})\](?: ?\[(\w{0,20})\])?")
_OPENING = re.compile(r"[\[{(]\s*+[\[{(\"]|=\s*+[\w.]*+\(?[\[{]|^ *+\[.*\],? *\n *\[", re.MULTILINE)


def grid_rows(grid: Any, given: frozenset[str]) -> Table:
    if isinstance(grid, str):
        raise PuzzleError("Maze takes a list of rows: give text to Maze.parse, a file to Maze.read")
    rows = _items(grid, "rows")
    if all(isinstance(row, str) for row in rows):
        lines = [line for row in rows for line in row.splitlines() or [""]]
        return _split_lines(lines, [0] * len(lines), given)
    return Table([Row(list(map(symbol, map(str, _items(row, "cells"))))) for row in rows])


def _items(values: Any, what: str) -> list[Any]:
    try:
        if isinstance(values, Mapping | Set):  # these iterate, but not over a row
            raise TypeError
        items = list(islice(values, MAX_SIDE + 1))
    except TypeError:
        problem = f"expected {what}, got {type(values).__name__}"
        raise PuzzleError(f"a maze is a list of rows of cells: {problem}") from None
    if len(items) > MAX_SIDE:
        raise too_large(f"over {MAX_SIDE} {'rows' if what == 'rows' else 'columns'}")
    return items


def text_rows(text: str, given: frozenset[str]) -> Table:
    lines = text.rstrip("\n").split("\n", MAX_LINES)
    return _split_lines(list(map(_unwrapped, lines)), count(1), given)


def _unwrapped(line: str) -> str:
    """A spreadsheet quotes a whole row that was pasted into one cell, and so does code."""
    inner = line.strip().rstrip(",;")
    return inner[1:-1] if inner.count('"') == 2 and inner[0] == inner[-1] == '"' else line


def _split_lines(lines: list[str], numbers: Iterable[int], given: frozenset[str]) -> Table:
    if len(lines) > MAX_LINES or max(map(len, lines), default=0) > MAX_LINE_LENGTH:
        raise too_large(f"over {MAX_LINES:,} lines, or {MAX_LINE_LENGTH:,} characters on a line")
    split = _splitter(lines, given)
    table, filled = Table([], packed=split is _packed), 0
    for line, number in zip(lines, numbers, strict=False):
        row = Row(split(line), number, line)
        filled += any(row.cells)
        if filled > MAX_RAW_SIDE or any(row.cells[MAX_RAW_SIDE:]):
            raise too_large(f"over {MAX_SIDE} {'rows' if filled > MAX_RAW_SIDE else 'columns'}")
        row.crop(0, MAX_RAW_SIDE)
        table.rows.append(row)
    return table


def _splitter(lines: list[str], given: frozenset[str]) -> Splitter:
    """The way of splitting that turns the most lines into nothing but known symbols."""
    known = KNOWN | given
    lines = [line[:MAX_SIDE] for line in lines if line.strip(" \t,;")]
    lines = [line for line in lines if not RULE.fullmatch(line)] or lines
    sample = lines[:: len(lines) // 40 + 1]
    others = [line for line in sample if not _PAIR.fullmatch(line)]
    if any(line[2:] and known | set(",;\t") >= set(map(symbol, line)) for line in others):
        sample = others  # pairs of numbers above the rows say nothing of their form

    def share(cells: list[str]) -> float:
        return sum(cell in known for cell in cells if cell) / max(sum(map(bool, cells)), 1)

    def score(split: Splitter) -> tuple[int, float]:
        whole = [len(cells) > 1 for cells in map(split, sample) if share(cells) == 1]
        return len(whole), sum(whole) if whole else sum(share(split(line)) for line in sample)

    delimited = [partial(_separated, mark) for mark in ",;\t|" if mark in "".join(sample)]
    splitters: list[Splitter] = [*delimited, _packed, _spaced]
    best = max(splitters, key=score)
    # Spaces may be floor or may part the cells. They part them if something else is the floor.
    parted = [Row(_spaced(ln)) for ln in sample if ln.strip()[1:] and share(_spaced(ln)) > 0.5]
    is_parted = 2 * len(parted) >= score(best)[0] and not Legend.of(parted, given).blank_is_floor
    return _spaced if best is _packed and is_parted else best


def _separated(delimiter: str, line: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return list(map(symbol, map(str.strip, cells)))


def _spaced(line: str) -> list[str]:
    return list(map(symbol, line.split()))


def _packed(line: str) -> list[str]:
    indent = len(line) - len(line.lstrip())
    return list(map(symbol, line[:indent].expandtabs() + line[indent:].rstrip("\t")))


def is_listing(text: str) -> bool:
    """Is it nested Python or JSON lists, or a C, Java or MATLAB initialiser?"""
    whole = text.strip()
    return bool(_OPENING.search(text[:100_000])) or whole[:1] + whole[-1:] in ("[]", "{}")


def listed_rows(text: str, given: frozenset[str]) -> Table:
    strings = (text.count('"') + text.count("'")) // 2
    if max(text.count(","), text.count("\n"), strings) > MAX_RAW_SIDE**2:
        raise too_large("over a million cells")
    code = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    declared = _DIMENSIONS.search(code)
    code = _DIMENSIONS.sub(lambda found: " " * len(found[0]), code)
    groups = list(islice(_INNERMOST.finditer(code), MAX_SIDE + 1))
    if len(groups) > MAX_SIDE:
        raise too_large(f"over {MAX_SIDE} rows")
    if not groups:
        raise _error(code, len(code), _UNCLOSED)
    _check_brackets(code, groups)
    table = _table(_pieces(code, groups), given)
    first, last = (code.count("\n", 0, at) + 1 for at in (groups[0].start(), groups[-1].end()))
    outside = [*enumerate(text.split("\n", first - 1)[:-1], 1)]
    outside += enumerate(text.split("\n", last + MAX_SIDE)[last:], last + 1)
    table.skipped = {number: line for number, line in outside if re.search(r"\w", line)}
    if declared and declared[2] is not None and table.rows:
        rows, cols = (int(size) if size.isdecimal() else None for size in declared.groups())
        if table.packed and cols and cols > table.width:
            cols = None  # a C string needs room for its end
        table.expect(declared.string.count("\n", 0, declared.start()) + 1, rows, cols)
    return table


def _error(code: str, offset: int, problem: str) -> PuzzleError:
    line, column = code.count("\n", 0, offset) + 1, offset - code.rfind("\n", 0, offset)
    return PuzzleError(f"line {line}, column {column}: {problem}")


def _check_brackets(code: str, groups: list[re.Match[str]]) -> None:
    """A lost bracket must not cost a row."""
    first, last = groups[0].start(), groups[-1].end()
    strays = [_STRAY.search(code, one.end(), other.start()) for one, other in pairwise(groups)]
    strays += _CELL_BEFORE.search(code, max(first - 100, 0), first), _CELL_AFTER.match(code, last)
    if stray := next(filter(None, strays), None):
        problem = f"unexpected {stray[1]!r} outside the rows of the list: keep only the maze"
        raise _error(code, stray.start(1), problem)
    if sum(map(code.count, "[{(")) > sum(map(code.count, "]})")):
        raise _error(code, last, _UNCLOSED)


def _pieces(code: str, groups: list[re.Match[str]]) -> list[tuple[int, str]]:
    """The text of each row, with its line number."""
    pieces = []
    line, done = 1, 0
    for group in groups:
        line, done = line + code.count("\n", done, group.start()), group.start()
        pieces.append((line, group[1]))
    if len(pieces) > 1 or re.search(r"[\[{]\s*+\Z", code[: groups[0].start()]):
        return pieces
    # One flat list: a row on each line, or up to each semicolon as in MATLAB.
    lines = enumerate(pieces[0][1].split("\n", 5 * MAX_SIDE), pieces[0][0])
    return [(number, part) for number, line in lines for part in line.split(";", MAX_SIDE)]


def _table(pieces: list[tuple[int, str]], given: frozenset[str]) -> Table:
    rows: list[Row] = []
    for line, piece in pieces:
        items = [found[0] for found in islice(_ITEM.finditer(piece), MAX_SIDE + 1)]
        if len(items) > MAX_SIDE or len(rows) > MAX_SIDE:
            raise too_large(f"over {MAX_SIDE} rows or columns")
        if items:
            rows.append(Row(items, line))
    items = [item for row in rows for item in row.cells]
    if all(item[0] in "'\"" and symbol(item) not in KNOWN for item in items):  # a string is a row
        lines = [row.line for row in rows for _ in row.cells]
        return _split_lines([item[1:-1] for item in items], lines, given)
    return Table([Row(list(map(symbol, row.cells)), row.line) for row in rows])
