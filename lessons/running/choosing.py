"""After a followed run: choose its stack and its marks, and write them down as steps."""

from typing import Any

from lessons.running.following import Follower
from lessons.running.log import FIELDS, Glimpse, Log
from lessons.running.readings import (
    CALLED,
    CHOSEN,
    GROWING,
    Reading,
    readings,
    without_setting_up,
)
from lessons.running.snapshots import alike, small_text
from lessons.running.variables import ABSENT, Line, Matrix, Moment, Move, Table, Variable, is_cell

NOTHING_TO_FOLLOW = (
    "There is nothing to follow: no list or grid was changed and changed back, "
    "and no function called itself."
)


def followed_log(follower: Follower, reported: Log, failed: bool, marked: bool) -> Log:
    """`reported` is what the course's own objects said, and `marked` whether a Visited did."""
    found = readings(follower) if follower.name or not reported.container else []
    cut_short = follower.gave_up or (follower.guard.lost_trace and not failed)
    stack = _choose(found, follower.name, follower.ticks)
    if marked and not follower.name:  # its step numbers are those of its containers
        if stack:
            reported.note(f'Only the marks are shown. `follow="{stack.name}"` adds the stack.')
    elif stack:
        log = _steps(stack, follower, reported, failed, cut_short)
        names = list(dict.fromkeys(each.name for each in found if each.rank < GROWING))
        others = [name for name in names if _choose(found, name, follower.ticks) is not stack]
        if stack.variable and stack.variable.siblings > 1:
            log.note(f"The run made several of `{stack.name}`, and only one is shown.")
        if stack.gaps:
            log.note("Some calls from before the function first called itself are left out.")
        log.notes.insert(0, _caption(stack, others[:4]))
        return log
    elif follower.name and follower.name not in follower.container_names:
        names = sorted({reading.name for reading in found} | follower.container_names)
        choices = f"Try {_listed(names)}." if names else "Nor is anything else."
        problem = f"follow={follower.name!r} is not a stack or a recursion of this run. {choices}"
        if not (failed or cut_short):
            raise ValueError(problem)
        reported.note(problem)
    elif not reported.container:
        too_long = "This run was too long to follow to its end, and showed no stack before that."
        reported.note(too_long if cut_short else NOTHING_TO_FOLLOW)
    _add_glimpses(reported, follower, follower.reports)
    return reported


def _choose(found: list[Reading], name: str | None, ticks: int) -> Reading | None:
    if name:
        found = [reading for reading in found if name in reading.names]
        found = [
            reading for reading in found if reading.name == name and reading.rank < CALLED
        ] or found
    else:
        found = [reading for reading in found if reading.rank < GROWING]
        # A list that is sorted or shuffled as the search goes on never was a stack.
        found = [r for r in found if not r.broken or r.broken.tick > ticks / 2] or found
        busiest = max((len(reading.moves) for reading in found), default=0)
        found = [reading for reading in found if len(reading.moves) >= busiest / 20]
    most = {r.rank: len(r.moves) for r in sorted(found, key=lambda r: len(r.moves))}

    def order(reading: Reading) -> tuple[Any, ...]:
        """Cells can be drawn, and of a board's columns and diagonals, the columns are fewest."""
        pushed = reading.pushed
        walk = reading.rank <= CHOSEN and all(map(is_cell, pushed))
        idle = len(reading.moves) < most[reading.rank] / 2
        kinds = len({item for item in pushed if type(item) is int})
        opaque = not all(map(small_text, pushed[:3]))
        if reading.variable and reading.variable.siblings > 1:
            kinds = -len(reading.moves)
        return idle, not walk, reading.rank, opaque, not isinstance(reading.variable, Line), kinds

    return min(found, key=order, default=None)


def _steps(stack: Reading, follower: Follower, reported: Log, failed: bool, cut: bool) -> Log:
    log = Log(result=reported.result, yields=reported.yields, notes=reported.notes)
    log.container, log.first_items = stack.container, stack.first_items
    log.followed, log.nested, log.first_marks = stack.name, stack.nested, reported.first_marks
    moves = list(stack.moves)
    for at, moment in enumerate(follower.reports[: len(reported)]):
        kind, item = reported.steps[at * FIELDS : at * FIELDS + 2]
        if kind not in ("push", "pop"):
            moves.append(Move(moment, kind, item))
    began = next((move.moment.tick for move in stack.moves if move.moment.tick), 0)
    marked = any(move.kind == "visit" for move in moves)
    marks = None if marked else _marks(follower, stack, began)
    if marks and _is_turned(marks[2], stack):
        log.note(f"Its cells are (x, y) and not (row, column), so `{marks[0].name}` is not drawn.")
        marks = None
    if marks:
        log.first_marks, marking = marks[1:]
        moves += marking
    grids = [v for v in (stack.variable, marks and marks[0]) if isinstance(v, Matrix)]
    writes = [Move(c.moment, "write", c) for grid in grids[:1] for c in grid.changes]
    log.first_grid = grids[0].first if grids else None

    # The calls that an error unwinds are the stack at the error, so they stay.
    last = follower.unwinding if failed and follower.unwinding else follower.ticks
    ending = "The run was too long to follow further" if cut else ""
    if stack.broken and stack.broken.tick <= last:
        last, ending = stack.broken.tick - 1, f"Then `{stack.name}` was changed as no stack is"
    moments, stepped = [], {move.moment.tick for move in moves}
    for moment, kind, item in sorted(writes + moves, key=lambda move: move.moment.tick):
        if moment.tick > last:
            break
        if kind == "write":
            index = len(log) if moment.tick >= began or moment.tick in stepped else -1
            log.cells.setdefault(item.key, []).append((index, item.new))
        elif kind == "revise":
            log.revise(*item)
        elif len(log) == follower.limit:
            ending = "That is the limit, and the run went on unwatched"
            break
        else:
            log.steps += (kind, item, moment.file, moment.line)
            moments.append(moment)
    if ending:
        log.cut_short = True
        log.note(f"The history ends at step {len(log):,}. {ending}.")
    _add_glimpses(log, follower, moments)
    return log


def _marks(
    follower: Follower, stack: Reading, began: int
) -> tuple[Variable, tuple[Any, ...], list[Move]] | None:
    """The busiest other variable that holds cells which the stack also meets."""
    met = _cells_met(stack)
    ended, found = stack.moves[-1].moment.tick, []
    for variable in follower.variables.values():
        scratch = isinstance(variable, Line) and variable.siblings > 1
        if met and not scratch and variable.live is not getattr(stack.variable, "live", None):
            first, moves = _marking(variable, began)
            cells = [move.item for move in moves]
            if not cells or moves[0].moment.tick > ended or not all(map(is_cell, (*first, *cells))):
                continue
            shared = sum(cell in met or cell[::-1] in met for cell in cells)
            if shared * 2 >= len(cells) or (shared and _spreads(cells)):
                found.append((variable, first, moves))
    return max(found, key=lambda each: (len(each[2]), not isinstance(each[0], Line)), default=None)


def _spreads(cells: list[tuple[int, int]]) -> bool:
    """Is each beside an earlier one? A stack of forks meets few of the cells that it marks."""
    reach = {cells[0]}
    for row, col in cells:
        if (row, col) not in reach:
            return False
        reach |= {(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)}
    return True


def _is_turned(marking: list[Move], stack: Reading) -> bool:
    """Does the program push (x, y), and mark `grid[y][x]`?"""
    met, cells = _cells_met(stack), {move.item for move in marking}
    return sum(cell[::-1] in met for cell in cells) > len(cells & met)


def _cells_met(stack: Reading) -> set[tuple[int, int]]:
    return {cell for item in (*stack.first_items, *stack.pushed) for cell in _cells_in(item)}


def _marking(variable: Variable, began: int) -> tuple[tuple[Any, ...], list[Move]]:
    if isinstance(variable, Line):  # `visited.append(cell)`
        pushes = [Move(move.moment, "visit", move.item) for move in variable.moves]
        once = len({move.item for move in pushes if is_cell(move.item)}) * 2 > len(pushes)
        marks = once and not (variable.pops or variable.broken)
        return variable.first_items, pushes if marks else []
    assert isinstance(variable, Table | Matrix)
    first = tuple(variable.first) if isinstance(variable, Table) else ()
    blank: dict[Any, Any] = dict.fromkeys(first, ABSENT)  # what each marked cell goes back to
    moves = []
    for moment, cell, old, new in without_setting_up(variable.changes, began):
        if cell not in blank:
            blank[cell] = old
            moves.append(Move(moment, "visit", cell))
        elif alike(blank[cell], new):
            del blank[cell]
            moves.append(Move(moment, "unvisit", cell))
    # A dict that has every cell from the start marks by its values, which are not shown.
    return first, [] if len(first) > len(moves) + 1 else moves


def _cells_in(item: Any) -> list[tuple[int, int]]:
    """Of a cell, a (row, column, more) record, a (cell, path) pair or a path."""
    if not isinstance(item, list | tuple) or not item:
        return []
    parts = (item[:2], item[0], item[-1], *item[1:2])
    cells = [tuple(part) for part in parts if isinstance(part, list | tuple) and len(part) == 2]
    return [(cell[0], cell[1]) for cell in cells if is_cell(cell)]


def _add_glimpses(log: Log, follower: Follower, moments: list[Moment]) -> None:
    done = 0
    for index, moment in enumerate(moments[: len(log)]):
        if moment.variables is None:
            return
        log.glimpses[index] = Glimpse(moment.variables, _ran(follower, done, moment.tick))
        done = max(done, moment.tick)
    if follower.watching and not log.cut_short:
        log.glimpses[len(log)] = Glimpse(follower.last_variables, _ran(follower, done, None))


def _ran(follower: Follower, after: int, upto: int | None) -> frozenset[Any]:
    return frozenset().union(*follower.ran[after:upto])


def _caption(stack: Reading, others: list[str]) -> str:
    caption = f"The {stack.container} is {stack.phrase or f'`{stack.name}`'}."
    return f"{caption} For another, add {_listed(others)}." if others else caption


def _listed(names: list[str]) -> str:
    *others, last = (f'`follow="{name}"`' for name in names)
    return f"{', '.join(others)} or {last}" if others else last
