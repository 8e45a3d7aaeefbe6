"""In a maze whose floor is blank, which blanks are open cells and which are margin.

Outside a frame of walls they are margin. On an open side they are cells, if they were typed out.
Where they could be either, the reader refuses.
"""

from collections.abc import Iterator, Set

from lessons.reading.cells import Row, Table

_BLANKS = "these blanks may be open cells, or lie outside the maze: write . for each open cell"


class _Drawing:
    """The smallest box round all that is not blank."""

    def __init__(self, table: Table, body: list[Row], walls: Set[str]) -> None:
        self.left = min(row.span().start for row in body)
        self.right = max(row.span().stop for row in body)
        rows = [(row.cells + [""] * self.right)[self.left : self.right] for row in body]
        sides = rows[0], rows[-1], [row[0] for row in rows], [row[-1] for row in rows]
        # A side is walled if both its corners are, since the way in may be anywhere between.
        self.top, self.bottom, self.west, self.east = (walls >= {s[0], s[-1]} for s in sides)
        mostly_solid = 4 * sum(side.count("") for side in sides) <= sum(map(len, sides))
        self.is_framed = self.top and self.bottom and mostly_solid
        every_other_is_blank = not any(any(row[1::2]) for row in rows)  # as print(*row) leaves them
        self.is_spaced = len(rows) > 2 and len(rows[0]) > 3 and every_other_is_blank
        # The numbers of the blank lines that are as wide as the box, and so may be open rows.
        self.typed_out = {
            row.line for row in table.rows if len(row.cells) >= self.right and not any(row.cells)
        }


def crop_drawing(table: Table, body: list[Row], walls: Set[str]) -> None:
    """Reduce `table` to the maze. `body` is those of the maze's rows that are not blank."""
    drawing, lengths = _Drawing(table, body, walls), {len(row.cells) for row in body}
    first, last, left, right = body[0].line, body[-1].line, drawing.left, drawing.right
    lies_in_an_open_ring = table.packed and {first - 1, last + 1} <= drawing.typed_out
    if lies_in_an_open_ring or not drawing.is_framed:
        while first - 1 in drawing.typed_out:
            first -= 1
        while last + 1 in drawing.typed_out:
            last += 1
        for line in _doubtful_lines(table, body, drawing, first, last):
            table.doubt(line, _BLANKS)
        if not table.packed:  # a spreadsheet has no indent
            left = 0
        if len(lengths) == 1:  # each row was typed out to the same end
            right = max(lengths)
    if min(lengths) > right:
        table.notes.append("skipped blanks on the right")

    below_a_solid_row = {row.line + 1 for row in body[1:] if walls >= set(row.cells[left:right])}
    open_rows = drawing.typed_out - below_a_solid_row
    table.rows = [
        row for row in table.rows[first - 1 : last] if row.span() or row.line in open_rows
    ]
    for row in table.rows:
        row.crop(left, right)
    if blank := [str(row.line) for row in table.rows if not row.span()]:
        table.notes.append(f"took blank line {', '.join(blank[:8])} for open cells")


def _doubtful_lines(
    table: Table, body: list[Row], drawing: _Drawing, first: int, last: int
) -> Iterator[int]:
    """Of the lines from `first` to `last`, those whose blanks need not be cells."""
    lines, lengths = table.rows, {len(row.cells) for row in body}
    # A blank row may only be spacing, if it lies along a wall or next to a title or a note.
    if first in drawing.typed_out and (drawing.top or any(row.span() for row in lines[:first])):
        yield first
    if last in drawing.typed_out and (drawing.bottom or any(row.span() for row in lines[last:])):
        yield last

    # Text in triple quotes begins with an empty line, and is indented as its code is.
    in_code = (not lines[0].text and drawing.left % 4 == 0) or body[0].text.startswith("\t")
    blank_on_the_left = drawing.left > 0 and (not in_code if table.packed else drawing.west)
    blank_on_the_right = drawing.east and len(lengths) == 1 and max(lengths) > drawing.right
    if blank_on_the_left or blank_on_the_right:
        yield body[0].line

    if table.packed and drawing.is_spaced:
        yield first
    for row in lines[first:last]:
        if not row.span() and row.line not in drawing.typed_out:
            yield row.line
