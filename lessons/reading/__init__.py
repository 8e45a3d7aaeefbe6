"""One reader for mazes as people have them.

    decoding -> splitting or listing -> trimming, margins -> symbols -> ends

Each stage either notes what it assumed, for the caption, or refuses and says where.
"""

from typing import Any

from lessons.puzzle import Cell, PuzzleError
from lessons.reading.decoding import opened, plain
from lessons.reading.ends import find_ends
from lessons.reading.listing import is_listing, listed_rows
from lessons.reading.splitting import grid_rows, text_rows
from lessons.reading.symbols import Legend, wall_symbols
from lessons.reading.table import Table
from lessons.reading.trimming import trim

__all__ = ["opened", "read_grid", "text_grid"]


def text_grid(text: str, wall: Any) -> Any:
    """The rows of the maze in `text`, for `read_grid`."""
    text, given = plain(text), wall_symbols(wall)
    return listed_rows(text, given) if is_listing(text) else trim(text_rows(text, given), given)


def read_grid(
    grid: Any, wall: Any, start: Cell | None, goal: Cell | None
) -> tuple[tuple[bytes, ...], Cell, Cell, str]:
    """The walls, the start, the goal and the caption, from rows that are all cells."""
    given = wall_symbols(wall)
    table = grid if isinstance(grid, Table) else grid_rows(grid, given)
    if not any(row.cells for row in table.rows):
        raise PuzzleError("found no maze: there are no rows of walls and open cells")
    legend = Legend.of(table.rows, given)
    legend.check(table)
    table.blank_floor = legend.blank_is_floor
    shape = table.square_up()
    walls = tuple(bytes(map(legend.walls.__contains__, row.cells)) for row in table.rows)
    start, goal, ends = find_ends(table, walls, legend, start, goal)
    symbols = " or ".join(f"'{symbol}'" for symbol in sorted(legend.walls))
    wall = f"wall {symbols}{'' if given else ' (assumed)'}" if symbols else "no walls"
    caption = "; ".join([f"{shape[0]}×{shape[1]} maze, {wall}, {ends}", *table.remarks()])
    return walls, start, goal, caption
