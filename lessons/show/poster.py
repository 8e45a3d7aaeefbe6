"""A frame as one matplotlib figure: the player's layout, for stills and GIFs."""

from collections.abc import Sequence
from typing import Any

from matplotlib.patches import Rectangle

from lessons.show import draw
from lessons.show.canvas import SIDE, Canvas, Pixels
from lessons.show.reel import MOST_SLOTS, Frame, Reel
from lessons.show.source import MOST_LINES
from lessons.show.tree import WIDTH as TREE_WIDTH
from lessons.show.view import wrap
from lessons.support.words import clip

WIDTH, HEIGHT, TOP = 9.6, 4.8, 0.8  # inches. The pictures and panels begin at TOP
SLOTS = {  # background, ink
    "item": ("#dcecf6", draw.INK),
    "pushed": (draw.STACK, "white"),
    "popped": (draw.CLEAR, draw.WRONG),
    "gap": (draw.CLEAR, draw.GREY),
}


class Poster:
    def __init__(self, reels: Sequence[Reel], tree: bool, dpi: float, footer: str = "") -> None:
        self._reels, self._tree, self._footer = reels, tree, footer
        self._width = WIDTH / len(reels)
        self._side = SIDE if len(reels) == 1 else 3.2
        self._top = TOP + SIDE - self._side
        self.canvas = Canvas(WIDTH, HEIGHT, dpi)
        self._painters: list[tuple[Reel, Any, Any]] = []
        for number, reel in enumerate(reels):
            if reel.view.has_picture:
                ax = self.canvas.axes(
                    number * self._width + 0.05, self._top, self._side, self._side
                )
                self._painters.append((reel, reel.view, ax))
            if tree:
                self._painters.append((reel, reel.tree, self.canvas.axes(5.4, TOP, TREE_WIDTH)))
        for _, painter, ax in self._painters:
            painter.background(ax)
        self._page = self.canvas.axes(0, 0, WIDTH, HEIGHT)
        self._page.set_xlim(0, WIDTH)
        self._page.set_ylim(HEIGHT, 0)

    def at(self, position: int) -> Pixels:
        return self.canvas.paint(lambda: self.compose(position))

    def compose(self, position: int, question: Sequence[str] = ()) -> None:
        """Add the frame to the figure. A quiz's choices take the place of the source."""
        for reel, painter, ax in self._painters:
            painter.draw(ax, reel.step(position))
        for number, reel in enumerate(self._reels):
            frame, left = reel.frame(reel.step(position)), number * self._width + 0.1
            self._sentence(reel, frame, left)
            pictured = reel.view.has_picture
            self._stack(reel, frame, left + self._side * pictured + 0.05, 0.95 if pictured else 3.2)
            if question:
                self._question(question)
            elif not (self._tree or reel.title):
                self._source(frame, 5.2 if pictured else 4.2)
            self._text(left, HEIGHT - 0.2, frame.counts, 10.5, bold=True)
        if len(self._reels) == 1:
            footer = self._footer or f"step {position:,} of {self._reels[0].last:,}"
            self._text(WIDTH - 0.1, HEIGHT - 0.2, footer, 10, draw.GREY, ha="right")

    def _sentence(self, reel: Reel, frame: Frame, left: float) -> None:
        y, size, columns = self._top - 0.7, 14, 84
        if reel.title:
            self._text(left, 0.25, clip(reel.title, 40), 13, bold=True)
            size, columns = 12, 46
        self._box(left, y, self._width - 0.2, 0.6, "#f4f6f9")
        self._box(left, y, 0.06, 0.6, frame.accent)
        self._text(left + 0.18, y + 0.3, wrap(frame.sentence, columns, 2), size)

    def _stack(self, reel: Reel, frame: Frame, left: float, width: float) -> None:
        name = reel.history.container or "stack"
        top, bottom, right = self._top + 0.1, TOP + SIDE - 0.28, left + width
        walls = [(top, left), (bottom, left), (bottom, right), (top, right)]
        for part in (walls[:2], walls[2:]) if name == "queue" else [walls]:
            draw.line(self._page, part, draw.WALL, 0.02)
        middle = left + width / 2
        self._text(
            middle, bottom + 0.16, f"{name}: {len(frame.step.stack):,}", 10, draw.GREY, ha="center"
        )
        if name == "queue":
            self._text(middle, top + 0.08, "↑ out", 10, draw.GREY, ha="center")
            self._text(middle, bottom - 0.08, "↑ in", 10, draw.GREY, ha="center")
            top, bottom = top + 0.2, bottom - 0.2
        height = (bottom - top) / MOST_SLOTS
        first = top if name == "queue" else bottom - 0.02 - height * len(frame.slots)
        for row, slot in enumerate(frame.slots):
            y, (colour, ink) = first + row * height, SLOTS[slot.style]
            edge = draw.WRONG if slot.style == "popped" else draw.CLEAR
            self._box(left + 0.04, y, width - 0.08, height - 0.03, colour, edge)
            text = clip(slot.text, int(width * 11.6))
            size = 11 if len(text) <= width * 9 else 8.5
            self._text(
                middle, y + height / 2 - 0.015, text, size, ink, slot.style != "gap", ha="center"
            )
            self._text(right + 0.05, y + height / 2 - 0.015, slot.note, 9.5, draw.STACK, bold=True)

    def _source(self, frame: Frame, left: float) -> None:
        width, height = WIDTH - 0.1 - left, SIDE / MOST_LINES
        columns = frame.listing.columns
        size = min(10.5, width * 72 / columns / 0.61)
        for row, (number, line) in enumerate(frame.listing.numbered()):
            if number == frame.listing.lit:
                self._box(left, TOP + row * height, width, height, "#fbe3ad")
            text = clip(f"{number:2} {line}", columns)
            self._text(left + 0.03, TOP + (row + 0.5) * height, text, size, mono=True)

    def _question(self, choices: Sequence[str]) -> None:
        self._text(5.4, TOP + 0.3, "What comes next?", 14, bold=True)
        for number, choice in enumerate(choices[:15]):
            x, y = 5.4 + 1.35 * (number % 3), TOP + 0.7 + 0.5 * (number // 3)
            self._box(x, y, 1.28, 0.42, "#e9ecf1")
            self._text(x + 0.64, y + 0.21, clip(choice, 14), 11, ha="center")

    def _box(
        self, x: float, y: float, width: float, height: float, colour: str, edge: str = draw.CLEAR
    ) -> None:
        style: Any = {"facecolor": colour, "edgecolor": edge, "linestyle": "--", "linewidth": 1}
        self._page.add_artist(Rectangle((x, y), width, height, **style))

    def _text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        colour: str = draw.INK,
        bold: bool = False,
        mono: bool = False,
        ha: str = "left",
    ) -> None:
        if text:
            draw.text(self._page, x, y, text, size, colour, draw.font(mono, bold), ha)
