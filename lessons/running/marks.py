"""Which variable of a followed run holds the marks that go with its stack."""

from math import inf
from typing import Any, NamedTuple

from lessons.puzzle import Cell, around
from lessons.running.cells import cells_among
from lessons.running.following import Run
from lessons.running.readings import Reading, without_setting_up
from lessons.running.snapshots import alike
from lessons.running.variables import ABSENT, Keyed, Line, Move, Table, Variable
from lessons.support.values import as_cell


class Marks(NamedTuple):
    variable: Variable
    first: tuple[Any, ...]
    moves: list[Move]


def marks_of(run: Run, stack: Reading, began: int, ended: int) -> Marks | None:
    """The busiest other variable that holds cells which the stack also meets."""
    met = set() if stack.keyed else cells_among([*stack.first_items, *stack.pushed])
    found, starts = [], sum(not call.parent for f in run.searches for call in f.calls) or 1
    for variable in run.variables:
        most = starts if variable.site[0] in run.inner else inf  # more, and each call has its own
        scratch = variable.siblings > (most if isinstance(variable, Table) else 1)
        if not met or scratch or variable.live is getattr(stack.variable, "live", None):
            continue
        held, moves = _marking(variable, began)
        first: list[Any] = list(map(as_cell, held))
        cells: list[Any] = [as_cell(move.item) for move in moves]
        if not cells or moves[0].moment.tick > ended or not all(first + cells):
            continue
        if variable.siblings > 1 and len(cells) == 1:  # each call marks a copy of its own
            continue
        if len(cells) > 1 and moves[-1].moment.tick < began:  # they are part of the puzzle
            continue
        shared = sum(cell in met or cell[::-1] in met for cell in cells)
        if shared * 2 >= len(cells) or (shared and _spreads(cells)):
            turned = sum(cell[::-1] in met for cell in set(cells)) > len(met.intersection(cells))
            if turned:  # it pushes (x, y) and marks `grid[y][x]`: go by the stack
                first, cells = ([cell[::-1] for cell in some] for some in (first, cells))
            moves = [move._replace(item=cell) for move, cell in zip(moves, cells, strict=True)]
            found.append(Marks(variable, tuple(first), moves))
    return max(found, key=lambda m: (len(m.moves), not isinstance(m.variable, Line)), default=None)


def _spreads(cells: list[Cell]) -> bool:
    """Is each beside an earlier one? A stack of forks meets few of the cells that it marks."""
    reach = {cells[0]}
    for cell in cells:
        if cell not in reach:
            return False
        reach.update(around(cell))
    return True


def _marking(variable: Variable, began: int) -> tuple[tuple[Any, ...], list[Move]]:
    if isinstance(variable, Line):  # `visited.append(cell)`
        pushes = [Move(move.moment, "visit", move.item) for move in variable.moves]
        once = len({as_cell(move.item) for move in pushes} - {None}) * 2 > len(pushes)
        marks = once and variable.moved_since(began) and not (variable.pops or variable.broken)
        return variable.first_items, pushes if marks else []
    assert isinstance(variable, Keyed)
    given = variable.first.items() if isinstance(variable, Table) else ()
    first = tuple(key for key, value in given if not variable.is_blank(value))
    blank: dict[Any, Any] = dict.fromkeys(first, ABSENT)  # what each marked cell goes back to
    moves = []
    changes = without_setting_up(variable.changes, began)
    if any(variable.is_blank(new) and not variable.is_blank(old) for *_, old, new in changes[:1]):
        return (), []  # cells are first taken out of it, so it holds what is left to do
    for moment, cell, old, new in changes:
        if cell not in blank and not variable.is_blank(new):
            blank[cell] = old
            moves.append(Move(moment, "visit", cell))
        elif cell in blank and (variable.is_blank(new) or alike(blank[cell], new)):
            del blank[cell]
            moves.append(Move(moment, "unvisit", cell))
    # A dict that has every cell from the start marks by its values, which are not shown.
    return first, [] if len(first) > len(moves) + 1 else moves
