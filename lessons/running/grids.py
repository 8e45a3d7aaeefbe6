"""Which grid a followed search works on, and its real values at each step."""

import sys
from bisect import bisect_left
from collections.abc import Sequence

from lessons.running.cells import Cells
from lessons.running.following import Run
from lessons.running.log import FIELDS, Log, Place
from lessons.running.readings import without_setting_up
from lessons.running.rows import rows_of
from lessons.running.snapshots import text_of
from lessons.running.variables import Keyed, Line, Matrix, Moment, Variable
from lessons.support.values import parts


def add_grid(
    log: Log, run: Run, shown: Sequence[Variable | None], moments: list[Moment], ran: set[Place]
) -> None:
    """`moments` are those of the log's steps, which are made of the variables `shown`."""
    ticks = [moment.tick for moment in moments]
    began, ended = next(filter(None, ticks), 0), ticks[-1] if ticks else sys.maxsize
    cells = Cells(log, ran)
    first_call = min((f.ticks[0] for f in run.searches if log.keyed or log.nested), default=0)
    written, read = _grids(run, shown, max(began, first_call))
    is_the_stack = any(isinstance(stack, Matrix) for stack in shown[:1])
    if not is_the_stack and (copies := _copies(run, began, ended)):
        has_values = not all(grid.holds_flags for grid in copies)
        written = copies
        read = [] if has_values else [g for g in read if all(g.first != c.first for c in copies)]
    # A search that fails in its first call has no cells yet, and no tree worth drawing.
    given = {id(value) for f in run.searches if len(f.calls) == 1 for value in f.calls[0].values}
    read = [grid for grid in read if cells.lie_on(grid) or id(grid.live) in given]
    # One that is made or written only after the search may be there just to print the answer.
    read = _as_seen([grid for grid in read if grid.since < ended], moments)
    late = [grid for grid in written if grid.changes[0].moment.tick > ended]
    written = [grid for grid in written if grid not in late or cells.lie_on(grid)]

    def merits(grid: Matrix) -> tuple[bool, bool, bool, bool, int]:
        """What a table of flags says is seen anyway, in the stack and the marks."""
        is_the_answer = any(grid.live is each for each in (log.result, *parts(log.result)[:3]))
        has_values = grid in written and not (grid.holds_flags or grid in late)
        return is_the_answer, has_values, grid in read, grid in shown, len(grid.first)

    if grid := max([*written, *read], key=merits, default=None):
        log.on_grid = not (log.keyed or cells.are_rooms_of(grid))
        log.turned = cells.are_turned(grid, written) if log.on_grid else None
        _write_down(log, grid, ticks, began)
        if grid.is_several:
            log.grid_phrase = f"whichever one the running call has as `{grid.name}`"
        elif grid not in shown:
            log.grid_phrase = f"`{grid.name}`"
    elif grid := _pushed(log):
        log.grid_phrase = "the item that is pushed or popped"
        _write_down(log, grid, range(len(log)), 0)


def _write_down(log: Log, grid: Matrix, ticks: Sequence[int], began: int) -> None:
    log.grid_name, log.first_grid = grid.name, grid.first
    rows = parts(grid.live)
    if len(rows) > 1 and type(rows[0]) is list and rows[0] is rows[-1]:
        log.note(
            f"Rows of `{grid.name}` are the same list, so a change to one shows in the others."
        )
    grid.catch_up()
    dropped = len(grid.changes) - len(without_setting_up(grid.changes, began))
    for number, (moment, cell, _, new) in enumerate(grid.changes):
        index = bisect_left(ticks, moment.tick) if number >= dropped else -1
        log.cells.setdefault(cell, []).append((index, new))


def _grids(
    run: Run, shown: Sequence[Variable | None], began: int
) -> tuple[list[Matrix], list[Matrix]]:
    """Those that the search writes on, and those that it may only read."""
    tables = [each for each in run.variables if isinstance(each, Keyed) and each.changes]
    grids = [each for each in tables if isinstance(each, Matrix)]
    lists = [each for each in run.variables if isinstance(each, Line) and each.moved_since(began)]
    # A list of answers looks like a grid, and so may an answer that is stored in one.
    stored = (item for each in lists if not each.first_items for item in each.live)
    changed = {*map(id, stored), *(id(each.live) for each in (*tables, *lists))}
    grids = [each for each in grids if (each in shown or each.siblings == 1) and not each.broken]
    prepared = [each for each in grids if each.changes[-1].moment.tick < began]
    # One that was written in some way that is not followed has no known value at any step.
    untouched = [each for each in run.sights if not (id(each.live) in changed or each.catch_up())]
    return [each for each in grids if each not in prepared], prepared + untouched


def _copies(run: Run, began: int, ended: int) -> list[Matrix]:
    """Those that the search which makes the steps was seen to have, at its calls and returns."""
    meanwhile = [f for f in run.searches if any(began <= tick <= ended for tick in f.ticks)]
    searches = [function for function in meanwhile if began in function.ticks] or meanwhile
    grids = (grid for function in searches for grid in function.grids.values())
    return [grid for grid in grids if grid.changes and not grid.broken]


def _as_seen(grids: list[Matrix], moments: list[Moment]) -> list[Matrix]:
    """If a name stood for some other grid during the steps, it cannot be told which is theirs."""
    names = {grid.name for grid in grids if len(grid.first[0]) > 2}
    watched = [moment.variables for moment in moments if moment.variables]
    texts = {g.name: {seen[g.name] for seen in watched if g.name in seen} for g in grids}
    true = [grid for grid in grids if grid.changes or texts[grid.name] <= {text_of(grid.live)}]
    return true if names <= {grid.name for grid in true} else []


def _pushed(log: Log) -> Matrix | None:
    """Of a stack of whole grids, with a tick for each step. The outcome has the first again."""
    items = log.steps[1::FIELDS]
    if not (log.followed and items and all(len(rows_of(item)) > 2 for item in items)):
        return None
    grid = Matrix(items[0], log.followed)
    for index, item in enumerate([*items, items[0]]):
        grid.become(item, Moment(index, "", 0, None))
    return grid if grid.changes and not grid.broken else None
