"""Save a replay to a file, in the format that its suffix names."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from PIL import Image, ImageColor

from lessons.show import draw
from lessons.show.frames.canvas import Pixels
from lessons.show.frames.poster import WIDTH, Poster
from lessons.show.frames.reel import Reel
from lessons.show.page import page
from lessons.support.files import replacing
from lessons.support.progress import Progress

# A GIF of more steps runs for minutes with no way to seek; a page of more takes minutes to make.
MOST_STEPS = {".html": 5000, ".gif": 500, ".png": 1, ".svg": 1, ".pdf": 200}
GIF_WIDTH = 1280


def is_still(path: str | PathLike[str]) -> bool:
    return Path(path).suffix.lower() in (".png", ".svg", ".pdf")


def save(
    path: str | PathLike[str], reels: Sequence[Reel], tree: bool, steps: range, speed: float
) -> None:
    suffix = Path(path).suffix.lower()
    if suffix not in MOST_STEPS:
        raise ValueError(f"cannot save {Path(path).name!r}: end it in {', '.join(MOST_STEPS)}")
    if len(steps) > (most := MOST_STEPS[suffix]):
        advice = f"steps={steps[0]}" if most == 1 else f"steps={steps[:most]}, or brief=True"
        raise ValueError(
            f"{len(steps):,} steps are too many for {suffix} ({most:,} at most): try {advice}"
        )
    if not (isinstance(speed, int | float) and 0.1 <= speed <= 50):
        raise ValueError(f"speed is in steps a second, from 0.1 to 50, not {speed!r}")

    with replacing(path) as draft, Progress(f"Saving {Path(path).name}", len(steps)) as progress:
        if suffix == ".html":
            draft.write_text(page(reels, tree, steps, speed, progress), "utf-8", "replace")
        elif suffix == ".gif":
            _gif(draft, Poster(reels, tree, GIF_WIDTH / WIDTH), steps, speed, progress)
        else:
            said = " ".join(reel.frame(reel.step(steps[0])).sentence for reel in reels)
            title = {"Title": draw.spelt_out(f"Step {steps[0]:,}. {said}")}  # for a screen reader
            pages: Any = PdfPages(draft, metadata=title) if suffix == ".pdf" else nullcontext(draft)
            form = {"format": suffix[1:], "metadata": title}
            with pages as file:
                for step in steps:
                    (poster := Poster(reels, tree, 200)).compose(step)
                    figure = poster.canvas.figure
                    fixed = {"dpi": 200, "facecolor": "white", "bbox_inches": figure.bbox_inches}
                    figure.savefig(file, transparent=False, **fixed, **form)
                    progress.advance()


class _Palette:
    """A GIF's colours. It grows as frames bring new ones, and gives a colour the same place in
    every frame, so that nothing shimmers."""

    def __init__(self) -> None:
        named = ["white", draw.STACK, draw.CURRENT, draw.WRONG, draw.GOOD, draw.INK]
        self._colours = np.array([ImageColor.getrgb(name) for name in named])
        self._seen: set[Any] = set()
        self._places = np.zeros((256, 256, 256), np.uint8)

    def applied(self, pixels: Pixels) -> Image.Image:
        rgb = Image.fromarray(pixels).convert("RGB")
        counted: Any = rgb.getcolors(pixels.size)
        for count, colour in sorted(counted, reverse=True):
            if colour not in self._seen:
                self._seen.add(colour)
                self._places[colour] = self._place(colour, flat=count > 200)
        picture = Image.fromarray(self._places[pixels[..., 0], pixels[..., 1], pixels[..., 2]])
        picture.putpalette(self._colours.astype(np.uint8).tobytes().ljust(768, b"\0"))
        return picture

    def _place(self, colour: Any, flat: bool) -> int:
        """A flat area gets its exact colour while there is room, and an edge a near one."""
        gaps, count = abs(self._colours - colour).sum(axis=1), len(self._colours)
        if count == 255 or gaps.min() <= (0 if flat and count < 160 else 36):
            return int(gaps.argmin())
        self._colours = np.vstack([self._colours, colour])
        return count


def _gif(path: Path, poster: Poster, steps: range, speed: float, progress: Progress) -> None:
    def frames() -> Iterator[Image.Image]:
        palette = _Palette()
        for step in steps:
            yield palette.applied(poster.at(step))
            progress.advance()

    durations = [1000 / speed] * (len(steps) - 1) + [max(2500, 1000 / speed)]  # rest on the last
    rest = frames()
    next(rest).save(path, "gif", save_all=True, append_images=rest, duration=durations, loop=0)
