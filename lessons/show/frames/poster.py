"""A frame as one matplotlib figure: the player's layout, for stills and GIFs."""

import re
import textwrap
from collections.abc import Sequence
from functools import partial
from typing import Any
from unicodedata import east_asian_width

from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path

from lessons.show import draw
from lessons.show.frames.canvas import SIDE, Canvas, Pixels
from lessons.show.frames.fitting import slot_texts, variable_texts
from lessons.show.frames.reel import MOST_SLOTS, Frame, Reel, Variable
from lessons.show.frames.source import MOST_LINES, Line
from lessons.show.views.tree import WIDTH as TREE_WIDTH
from lessons.support.words import clip

WIDTH, TOP, ROW = 9.6, 0.8, 0.26  # inches. The pictures begin at TOP, and rows of text follow them
SMALL = 10  # points: 12 pixels, as a notebook shows a still
LETTER = SMALL * 0.602 / 72  # inches, in the fixed-width font
BOLD, MONO = draw.font(bold=True), draw.font(mono=True)
MOST_ROWS = 23  # of source, at which they nearly touch
NARROW = 40  # columns of source, below which indents are halved
LIT, FAINTLY_LIT = "#fbe3ad", "#fdf4df"
SLOTS = {  # background, ink
    "item": ("#dcecf6", draw.INK),
    "pushed": (draw.STACK, "white"),
    "popped": (draw.CLEAR, draw.WRONG),
    "gap": (draw.CLEAR, draw.GREY),
}


def _has_variables(reel: Reel) -> bool:
    return reel.shows_code and bool(reel.history.watched or reel.history.end.variables)


def _quoted(text: str) -> str:
    return re.sub(r"`([^`]*)`", r"‘\1’", text)


def _inches_a_point(words: str, face: FontProperties) -> float:
    """How wide they are, for each point of the font's size."""
    text, face = draw.typeset(words, face)
    points = text_to_path.get_text_width_height_descent(text, face, False)[0]
    return points / face.get_size_in_points() / 72


def _wrapped(line: Line, columns: int) -> list[str]:
    """A line that is too long breaks first before its comment."""
    indent = line.hang - 4
    indent -= indent // 2 if columns < NARROW else 0
    hang = " " * min(indent + 7, 20)
    wrap = partial(textwrap.wrap, width=columns, subsequent_indent=hang)
    # A Chinese or Korean sign takes two columns. No source has a null of its own.
    text = "".join(char + "\0" * (east_asian_width(char) in "WF") for char in line.text.lstrip())
    start = f"{line.number:2} {'':{indent}}".replace(" ", "\1")  # so that it is never alone
    if len(rows := wrap(start + text)) > 1:
        code, *comment = re.split(r"(?<=\S) +(?=# )", text, maxsplit=1)
        rows = wrap(start + code) + wrap(hang + "".join(comment))
    return [row.replace("\0", "").replace("\1", " ") for row in rows]


class Poster:
    def __init__(
        self, reels: Sequence[Reel], tree: bool, dpi: float = 130, footer: str = ""
    ) -> None:
        self.reels, self._tree, self._footer = reels, tree, footer
        self._width = WIDTH / len(reels)
        self._side = SIDE if len(reels) == 1 else 3.25
        self._letter = max(LETTER, round(LETTER * dpi) / dpi)  # hinted to whole pixels
        self._top = TOP + SIDE - self._side
        notes = [draw.wrap(_quoted(" ".join(r.notes)), int(self._width * 13), 4) for r in reels]
        rows = {
            "variables": any(map(_has_variables, reels)),
            "counts": 1,
            "key": any(reel.view.key for reel in reels),
            "notes": 0.75 * max(len(note.splitlines()) for note in notes),
        }
        self._y, height = {}, TOP + SIDE + 0.05  # the middle of each row, and of the page
        for name, count in rows.items():
            self._y[name], height = height + ROW * count / 2, height + ROW * count
        height = round(height + 0.1, 1)
        self.canvas = Canvas(WIDTH, height, dpi)
        self._painters: list[tuple[Reel, Any, Any]] = []
        for number, reel in enumerate(reels):
            if reel.view.has_picture:
                left = number * self._width + 0.05
                ax = self.canvas.axes(left, self._top, self._side, self._side)
                self._painters.append((reel, reel.view, ax))
            if tree:
                self._painters.append((reel, reel.tree(), self.canvas.axes(5.55, TOP, TREE_WIDTH)))
        for _, painter, ax in self._painters:
            painter.background(ax)
        self._page = self.canvas.axes(0, 0, WIDTH, height)
        draw.window(self._page, 0, 0, WIDTH, height)
        self._text = partial(draw.text, self._page)
        for number, (reel, note) in enumerate(zip(reels, notes, strict=True)):
            self._key(reel, number * self._width + 0.1)
            self._text(number * self._width + 0.1, self._y["notes"], note, SMALL, draw.GREY)

    def at(self, position: int, question: Sequence[str] = ()) -> Pixels:
        return self.canvas.paint(lambda: self.compose(position, question))

    def compose(self, position: int, question: Sequence[str] = ()) -> None:
        """Add the frame to the figure. A quiz's choices take the place of the source."""
        for reel, painter, ax in self._painters:
            painter.draw(ax, reel.step(position))
        for number, reel in enumerate(self.reels):
            frame, left = reel.frame(reel.step(position)), number * self._width + 0.1
            self._sentence(reel, frame, left)
            self._text(left, self._y["counts"], " · ".join(frame.counts), SMALL, face=BOLD)
            if _has_variables(reel):
                self._variables(frame.variables, left)
            stack_left = left + (self._side if reel.view.has_picture else 0.05)
            widest = (0.95 if reel.title else 1.3) if reel.view.has_picture else 2.35
            width = min(max(0.95, self._letter * reel.room()[1]), widest)
            self._stack(reel, frame, stack_left, width)
            if question:
                self._question(question)
            elif reel.shows_code and not reel.title:
                self._source(frame, stack_left + width + 0.48, 5.5 if self._tree else WIDTH - 0.05)
        if len(self.reels) == 1:
            footer = self._footer or f"step {position:,} of {self.reels[0].last:,}"
            self._text(WIDTH - 0.1, self._y["counts"], footer, SMALL, draw.GREY, ha="right")
        else:
            self._text(WIDTH - 0.1, 0.28, f"step {position:,}", SMALL, draw.GREY, ha="right")

    def _key(self, reel: Reel, left: float) -> None:
        for symbol, colour, meaning in reel.view.key:
            for words, ink, gap in (symbol, colour, 0.05), (meaning, draw.GREY, 0.18):
                self._text(left, self._y["key"], words, SMALL, ink)
                left += SMALL * _inches_a_point(words, draw.font()) + gap

    def _sentence(self, reel: Reel, frame: Frame, left: float) -> None:
        y, size, columns, lines = self._top - 0.7, 14, 84, 2
        if reel.title:
            self._text(left, 0.28, clip(reel.title, 32), 13, face=BOLD)
            size, columns = 12, 46
        if len(frame.sentence) > 1.8 * columns:
            size, columns, lines = SMALL, columns * size // SMALL, 3
        self._box(left, y, self._width - 0.2, 0.6, "#f4f6f9")
        self._box(left, y, 0.06, 0.6, frame.accent)
        self._text(left + 0.18, y + 0.3, draw.wrap(_quoted(frame.sentence), columns, lines), size)

    def _variables(self, variables: list[Variable], left: float) -> None:
        """On one line. If there are too many, those that changed come first."""
        right, y = left + self._width - 0.2, self._y["variables"]
        texts = variable_texts(variables, room := int((right - left) / self._letter) - 2)
        shown = list(zip(variables, texts, strict=True))
        if len("  ".join(texts)) > room:
            shown.sort(key=lambda pair: not pair[0].changed)
        for variable, text in shown:
            if left + self._letter * (len(text) + 2) > right:
                self._text(left, y, "…", SMALL)
                return
            if variable.changed:
                self._box(left - 0.03, y - 0.1, self._letter * len(text) + 0.06, 0.2, LIT)
            self._text(left, y, text, SMALL, face=draw.font(mono=True, bold=variable.changed))
            left += self._letter * (len(text) + 2)

    def _stack(self, reel: Reel, frame: Frame, left: float, width: float) -> None:
        name = reel.view.container_name
        top, bottom, right = self._top + 0.1, TOP + SIDE - 0.28, left + width
        rows = reel.room()[0] if reel.history.capacity else MOST_SLOTS
        ends = 0.4 * (name == "queue")  # for "in" and "out"
        height = (bottom - top - ends) / MOST_SLOTS
        top = bottom - ends - height * (len(frame.slots) if frame.full else rows)
        walls = [(top, left), (bottom, left), (bottom, right), (top, right)]
        for part in (walls[:2], walls[2:]) if name == "queue" else [walls]:
            draw.line(self._page, part, draw.WALL, 0.02)
        if frame.full:
            draw.line(self._page, [(top - 0.03, left), (top - 0.03, right)], draw.WALL, 0.04)
        middle = left + width / 2
        self._text(middle, bottom + 0.16, frame.held, SMALL, draw.GREY, ha="center")
        if name == "queue":
            self._text(middle, top + 0.08, "↑ out", SMALL, draw.GREY, ha="center")
            self._text(middle, bottom - 0.08, "↑ in", SMALL, draw.GREY, ha="center")
        first = top + 0.2 if name == "queue" else bottom - 0.02 - height * len(frame.slots)
        texts = slot_texts(frame.slots, int(width * 13))
        for row, (slot, text) in enumerate(zip(frame.slots, texts, strict=True)):
            y, (colour, ink) = first + row * height, SLOTS[slot.style]
            edge = draw.WRONG if slot.style == "popped" else draw.CLEAR
            self._box(left + 0.04, y, width - 0.08, height - 0.03, colour, edge)
            y += height / 2 - 0.015
            roomy = len(text) <= width * 9
            face = draw.font(bold=roomy and slot.style != "gap")
            size = SMALL + 1 if roomy else min(SMALL, (width - 0.1) / _inches_a_point(text, face))
            self._text(middle, y, text, size, ink, face, ha="center")
            self._text(right + 0.04, y, slot.note, SMALL, draw.STACK)

    def _source(self, frame: Frame, left: float, right: float) -> None:
        width = right - left
        if width < 2.5:  # the picture and the tree have taken its room
            return
        columns = int(width / self._letter)
        rows = [(text, line.light) for line in frame.source for text in _wrapped(line, columns)]
        middle = next((row for row, (_, light) in enumerate(rows) if light == "lit"), 0)
        skip = max(0, min(middle - MOST_ROWS // 2, len(rows) - MOST_ROWS))
        height = SIDE / min(max(len(rows), MOST_LINES), MOST_ROWS)
        for row, (text, light) in enumerate(rows[skip : skip + MOST_ROWS]):
            if light:
                colour = LIT if light == "lit" else FAINTLY_LIT
                self._box(left, TOP + row * height, width, height, colour)
            self._text(left + 0.03, TOP + (row + 0.5) * height, text, SMALL, face=MONO)

    def _question(self, choices: Sequence[str]) -> None:
        self._text(5.5, TOP + 0.3, "What comes next?", 14, face=BOLD)
        for number, choice in enumerate(choices[:15]):
            x, y = 5.5 + 1.35 * (number % 3), TOP + 0.7 + 0.5 * (number // 3)
            self._box(x, y, 1.28, 0.42, "#e9ecf1")
            self._text(x + 0.64, y + 0.21, clip(choice, 15), 11, ha="center")

    def _box(
        self, x: float, y: float, width: float, height: float, colour: str, edge: str = draw.CLEAR
    ) -> None:
        style: Any = {"facecolor": colour, "edgecolor": edge, "linestyle": "--", "linewidth": 1}
        self._page.add_artist(Rectangle((x, y), width, height, **style))
