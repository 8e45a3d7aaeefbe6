"""To rows of cells: from lines of text, or from Python's own lists."""

import csv
import re
from collections.abc import Callable, Iterable, Mapping, Set
from functools import partial
from itertools import islice
from typing import Any

from lessons.puzzle import PuzzleError
from lessons.reading.cells import KNOWN, MAX_SIDE, RULE, Legend, Row, Table, symbol, too_large

MAX_RAW_SIDE = MAX_SIDE + 200  # before titles and margins are trimmed
MAX_LINES = 5 * MAX_SIDE  # empty ones too
MAX_LINE_LENGTH = 40 * MAX_SIDE
Splitter = Callable[[str], list[str]]

_PAIR = re.compile(r"\s*(\d+|\S)[\s,;]++(\d+|\S)[\s,;]*")


def grid_rows(grid: Any, given: frozenset[str]) -> Table:
    if isinstance(grid, str):
        raise PuzzleError("Maze takes a list of rows: give text to Maze.parse, a file to Maze.read")
    rows = _items(grid, "rows")
    if all(isinstance(row, str) for row in rows):
        lines = [line for row in rows for line in row.splitlines() or [""]]
        return split_lines(lines, [0] * len(lines), given)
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


def split_lines(lines: list[str], numbers: Iterable[int], given: frozenset[str]) -> Table:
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
    is_parted = 2 * len(parted) >= score(best)[0] and not Legend(parted, given).blank_is_floor
    return _spaced if best is _packed and is_parted else best


def _separated(delimiter: str, line: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return list(map(symbol, map(str.strip, cells)))


def _spaced(line: str) -> list[str]:
    return list(map(symbol, line.split()))


def _packed(line: str) -> list[str]:
    indent = len(line) - len(line.lstrip())
    return list(map(symbol, line[:indent].expandtabs() + line[indent:].rstrip("\t")))
