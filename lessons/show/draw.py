"""The palette, and marks to put on a grid. A cell is (row, column); a size is a share of a cell.

Every mark names its own style, so the user's matplotlib settings are neither used nor changed.
"""

import re
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any
from unicodedata import category

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager, get_font
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

# From Okabe and Ito's palette for colour-blind readers. Each meaning also has a shape of its own.
STACK = "#0072b2"  # on the stack
CURRENT = "#e69f00"  # where the search is now
WRONG = "#d55e00"  # attacked, rejected, popped
GOOD = "#009e73"  # a solution, the goal
MARKED = "#56b4e966"
INK, GREY, FAINT, WALL, CLEAR = "#1d2733", "#66717f", "#d5dae1", "#3d4756", "#00000000"
SMALLEST = 11  # points: 12 pixels, where a picture is shown at its narrowest


@cache
def font(mono: bool = False, bold: bool = False) -> FontProperties:
    family = ["DejaVu Sans Mono", "DejaVu Sans"] if mono else ["DejaVu Sans"]  # matplotlib's own
    weight = "bold" if bold else "normal"
    return FontProperties(family=family, weight=weight, style="normal", stretch="normal")


def wrap(text: str, width: int, most_lines: int) -> str:
    """Break `text` into lines, but never inside a (row, column) pair."""
    glued = re.sub(r"(?<=\d,) (?=-?\d+\))", "\N{NO-BREAK SPACE}", text)
    return textwrap.fill(glued, width, max_lines=most_lines, placeholder="…")


def spelt_out(words: str) -> str:
    """With control characters as Python writes them: no font has them, and SVG forbids them."""
    return "".join(
        ascii(char)[1:-1] if char != "\n" and category(char) in ("Cc", "Cs", "Cn") else char
        for char in words
    )


def typeset(words: str, face: FontProperties) -> tuple[str, FontProperties]:
    """`words` as they can be drawn, and `face` backed up by any installed fonts that they need."""
    words = spelt_out(words)
    lacking = {char for char in words if not char.isascii() and not _has(findfont(font()), char)}
    if backups := sorted(filter(None, set(map(_family_with, lacking)))):
        face = face.copy()
        face.set_family([*face.get_family(), *backups])
        face.set_weight("normal")  # such a font may have no bold, and matplotlib would complain
    return words, face


_installed = cache(findSystemFonts)


def _has(path: str, char: str) -> bool:
    with suppress(OSError, RuntimeError):  # a damaged file, or bitmaps
        return bool(get_font(path).scalable and get_font(path).get_char_index(ord(char)))
    return False


@cache
def _family_with(char: str) -> str | None:
    """matplotlib's own list misses fonts newer than itself. It warns if none has the character."""
    for path in sorted(_installed(), key=lambda path: ("sans" not in path.lower(), path)):
        if _has(path, char):
            fontManager.addfont(path)
            return str(get_font(path).family_name)
    return None


def cell_points(ax: Axes) -> float:
    """The width of one cell, in points."""
    return float(abs(ax.bbox.width / ax.viewLim.width) * 72 / ax.figure.dpi)


def window(ax: Axes, left: float, top: float, width: float, height: float) -> None:
    """Set the limits of `ax`, with y growing downwards, as rows do."""
    ax.set_xlim(left, left + width)
    ax.set_ylim(top + height, top)


def grid(ax: Axes, rows: int, cols: int) -> None:
    """Set `ax` up as a grid of square cells, with its rows and columns numbered."""
    side = max(rows, cols)
    margin = side * (0.075 if side <= 10 else 0.085 if side <= 100 else 0.11)
    span = side * (1.02 if side <= 20 else 1.05) + margin
    left, top = (-0.5 - margin - (side - count) / 2 for count in (cols, rows))
    window(ax, left, top, span, span)
    stride = next(
        n for n in (1, 2, 5, 10, 20, 50, 100, 200, 500) if side / n <= (13 if n < 10 else 8)
    )
    size = span * 0.045
    for row in range(0, rows, stride):
        label(ax, (row, -0.5 - margin * 0.52), row, GREY, size)
    for col in range(0, cols, stride):
        label(ax, (-0.5 - margin * 0.45, col), col, GREY, size)
    thin = 0.7 / cell_points(ax)
    right, bottom, gap = cols - 0.5, rows - 0.5, (np.nan, np.nan)
    if side <= 45:
        across = [p for r in np.arange(0.5, bottom) for p in ((r, -0.5), (r, right), gap)]
        down = [p for c in np.arange(0.5, right) for p in ((-0.5, c), (bottom, c), gap)]
        line(ax, across + down, FAINT, thin).set_zorder(0.5)
    corners = [(-0.5, -0.5), (-0.5, right), (bottom, right), (bottom, -0.5), (-0.5, -0.5)]
    line(ax, corners, WALL, thin * 2)


def _add(ax: Axes, cells: ArrayLike, **style: Any) -> Line2D:
    rows, cols = np.asarray(cells, float).reshape(-1, 2).T
    artist = Line2D(cols, rows, antialiased=True, **style)
    ax.add_artist(artist)
    return artist


def line(
    ax: Axes, cells: ArrayLike, colour: str = STACK, size: float = 0.14, dashed: bool = False
) -> Line2D:
    """A line through the cells."""
    return _add(
        ax,
        cells,
        color=colour,
        linewidth=max(size * cell_points(ax), 0.7),
        linestyle=(0, (1.5, 1.5)) if dashed else "-",
        marker="",
        solid_capstyle="round",
        solid_joinstyle="round",
    )


def edges(ax: Axes, starts: np.ndarray, ends: np.ndarray, colour: str, size: float) -> Line2D:
    """A line from each start to its end, all in one artist."""
    gaps = np.full((len(starts), 2), np.nan)
    return line(ax, np.hstack([starts, ends, gaps]), colour, size)


def marks(
    ax: Axes,
    cells: ArrayLike,
    shape: Any = "o",
    colour: str = STACK,
    size: float = 0.5,
    edge: str = CLEAR,
    edge_size: float = 0,
) -> None:
    """One of matplotlib's markers on each cell."""
    if np.size(cells):
        points = cell_points(ax)
        _add(
            ax,
            cells,
            linestyle="",
            marker=shape,
            fillstyle="full",
            markersize=size * points,
            markerfacecolor=colour,
            markeredgecolor=edge,
            markeredgewidth=edge_size * points,
        )


@lru_cache(maxsize=1024)
def _outline(text: str, bold: bool) -> tuple[Path, float]:
    text, face = typeset(text.replace("\n", " "), font(bold=bold))
    path = TextPath((0, 0), text.replace("$", r"\$"), size=100, prop=face)
    corners = np.asarray(path.vertices)[np.asarray(path.codes) != Path.CLOSEPOLY]
    low, high = corners.min(axis=0), corners.max(axis=0)
    centred = path.transformed(Affine2D().translate(*-(low + high) / 2))
    return centred, 2 * float(np.abs(centred.vertices).max()) / 100


def label(
    ax: Axes,
    cells: ArrayLike,
    text: object,
    colour: str = INK,
    size: float = 0.5,
    bold: bool = False,
) -> None:
    """Short text, centred on a cell or on each of several. As a marker it draws 5 times faster."""
    if str(text).strip():
        outline, extent = _outline(str(text), bold)
        marks(ax, cells, outline, colour, size * extent)


def queens(ax: Axes, cells: ArrayLike, colour: str = STACK) -> None:
    label(ax, cells, "♛", colour, 0.95)


def crosses(ax: Axes, cells: ArrayLike, colour: str = WRONG, size: float = 0.5) -> None:
    marks(ax, cells, "X", colour, size, "white", size / 16)


def frames(ax: Axes, cells: ArrayLike, colour: str = CURRENT) -> None:
    marks(ax, cells, "s", CLEAR, 0.9, colour, 0.09)


def arrow(ax: Axes, tail: ArrayLike, tip: ArrayLike, colour: str = WRONG, size: float = 1) -> None:
    """A curved, dashed arrow that stops short of the tip's cell."""
    start, end = np.asarray(tail, float), np.asarray(tip, float)
    bend = (start + end) / 2 + 0.3 * (end - start)[::-1] * (1, -1)
    t = np.linspace(0, 1, 40)[:, None]
    curve = (1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end
    curve = curve[np.hypot(*(curve - end).T) > 0.5 * size]
    if len(curve) > 1:
        line(ax, curve, colour, 0.09 * size, dashed=True)
        down, across = end - curve[-1]
        turn = Affine2D().rotate(float(np.arctan2(-down, across)))
        head = turn.transform([(1, 0), (-1, 1), (-1, -1), (1, 0)])
        marks(ax, curve[-1], head, colour, 0.36 * size)


class _Cells(AxesImage):
    """An image scaled up by repeating pixels: sharp, and far quicker than resampling."""

    def make_image(self, renderer: Any, magnification: float = 1, unsampled: bool = False) -> Any:
        if unsampled:  # SVG and PDF do their own scaling
            return super().make_image(renderer, magnification, unsampled)
        left, right, bottom, top = self.get_extent()
        corners = self.get_transform().transform([(left, bottom), (right, top)])
        (x0, y0), (x1, y1) = corners.round().astype(int)
        pixels = np.asarray(self.get_array()).view(np.uint32)[::-1, :, 0]
        for axis, length in (1, max(x1 - x0, 1)), (0, max(y1 - y0, 1)):
            nearest = (np.arange(length) + 0.5) * pixels.shape[axis] / length
            pixels = pixels.take(nearest.astype(int), axis)
        return pixels[..., None].view(np.uint8), x0, y0, None


def fill(
    ax: Axes,
    codes: ArrayLike,
    colours: Sequence[str],
    extent: tuple[float, float, float, float] | None = None,
) -> None:
    """Colour the whole grid: the cell (r, c) gets `colours[codes[r][c]]`."""
    palette = (to_rgba_array(list(colours)) * 255).round().astype(np.uint8)
    pixels = palette.view(np.uint32)[:, 0].take(np.asarray(codes, np.uint8))
    rows, cols = pixels.shape
    extent = extent or (-0.5, cols - 0.5, rows - 0.5, -0.5)
    image = _Cells(ax, interpolation="none", origin="upper", extent=extent)
    image.set_data(pixels[..., None].view(np.uint8))
    ax.add_artist(image)


def text(
    ax: Axes,
    x: float,
    y: float,
    words: str,
    size: float,
    colour: str = INK,
    face: FontProperties | None = None,
    ha: str = "left",
) -> None:
    """Running text, taken literally: a $ starts no formula. Its size is in points."""
    style: Any = {"color": colour, "ha": ha, "va": "center", "parse_math": False, "usetex": False}
    if words:
        words, face = typeset(words, face or font())
        ax.text(x, y, words, fontproperties=face, **style).set_fontsize(size)
