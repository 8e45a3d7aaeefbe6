"""Still pictures as notebook outputs."""

import base64
import io
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from matplotlib.axes import Axes
from PIL import Image

from lessons.board import Board
from lessons.maze import Maze
from lessons.show import draw
from lessons.show.frames.canvas import SIDE, Canvas, Pixels
from lessons.show.frames.poster import Poster
from lessons.show.views.painters import draw_board, draw_maze, draw_position
from lessons.support.words import clip

Bundle = tuple[dict[str, Any], dict[str, Any]]  # an output's data and its metadata, by MIME type

REVIVE = "A still picture. For the controls, run the cells up to this one (Run ▸ Run All Cells)."
# JupyterLab says "model not found" for a widget whose kernel has gone. The still says it better.
HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ * .bt-stand-in) > .lm-Panel.jp-OutputArea-output"
    ":not(:has(*)) { display: none }</style>"
)


def bundle(pixels: Pixels, width: int, text: str, alt: str = "") -> Bundle:
    """A picture, with its facts as `text` for nbval and plain consoles.

    It comes as HTML too, since only there do JupyterLab and nbconvert keep a text alternative.
    """
    file = io.BytesIO()
    # A palette makes a stored notebook a third of the size. It greys the white a little: undo that.
    picture = Image.fromarray(pixels).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    picture.putpalette([255 if level > 251 else level for level in picture.getpalette() or ()])
    picture.save(file, "png")
    png, alt = base64.b64encode(file.getvalue()).decode(), alt or text
    html = (
        f'<div class="bt-still"><img src="data:image/png;base64,{png}" alt="{escape(alt)}" '
        f'width="{width}" style="max-width:100%"></div>'
    )
    data = {"image/png": png, "text/html": html, "text/plain": text}
    return data, {"image/png": {"width": width, "alt": alt}}


def standing_in(still: Bundle, name: str) -> Bundle:
    """The still of the widget of this name, which hides it for as long as it lives."""
    data, metadata = still
    picture = data.get("text/html") or escape(data["text/plain"])
    html = (
        f'<div class="bt-still bt-stand-in bt-for-{name}">'
        f"{HIDE_DEAD_WIDGET}{picture}<p><i>{REVIVE}</i></p></div>"
    )
    return data | {"text/html": html}, metadata


def poster_bundle(poster: Poster, position: int, text: str, question: Sequence[str] = ()) -> Bundle:
    """The still of a player. Its text alternative tells of the step shown, and not the outcome."""
    words = [f"Step {position:,}."]
    for reel in poster.reels:
        frame = reel.frame(step := reel.step(position))
        held = ", ".join(clip(slot.text, 60) for slot in frame.slots if slot.style != "popped")
        words += [f"{reel.title}:"] if reel.title else []
        words += [frame.sentence, f"The {reel.history.container or 'stack'}: {held or 'empty'}."]
        words += [str(reel.view.describe(step))] if reel.view.has_picture else []
    words += [f"What comes next: {', '.join(question)}?"] if question else []
    return bundle(poster.at(position, question), 830, text, " ".join(words).strip())


def picture_bundle(
    paint: Callable[[Axes], object], text: str, caption: str | None = None, alt: str = ""
) -> Bundle:
    """A picture. Any caption goes beside it, where a long one has room."""
    panes = 1 if caption is None else 2
    canvas = Canvas(panes * SIDE)
    paint(canvas.axes())
    if caption is not None:
        draw.text(canvas.axes(SIDE), 0.04, 0.5, draw.wrap(caption, 36, 14), 12)
    return bundle(canvas.paint(), panes * 320, text, alt)


def puzzle_bundle(puzzle: Any) -> Bundle:
    caption = puzzle.caption
    if isinstance(puzzle, Maze):
        return picture_bundle(lambda ax: draw_maze(ax, puzzle), caption, caption)
    text = f"{puzzle!r}. {caption}" if caption else repr(puzzle)
    return picture_bundle(lambda ax: draw_queens(ax, puzzle, []), text, caption or None)


def draw_queens(ax: Axes, board: Board, placed: list[tuple[int, int]]) -> None:
    draw_board(ax, board)
    draw_position(ax, board, placed)
