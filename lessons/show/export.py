"""Save a replay to a file, in the format that its suffix names."""

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path

import numpy as np
from PIL import Image

from lessons.show.page import page
from lessons.show.poster import WIDTH, Poster
from lessons.show.reel import Reel
from lessons.support.files import replacing
from lessons.support.progress import Progress

# A GIF of more steps runs for minutes with no way to seek; a page of more takes minutes to make.
MOST_STEPS = {".html": 5000, ".gif": 500, ".png": 1, ".svg": 1, ".pdf": 1}
GIF_WIDTH = 1280


def is_still(path: str | PathLike[str]) -> bool:
    return MOST_STEPS.get(Path(path).suffix.lower()) == 1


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
            poster = Poster(reels, tree, 200)
            poster.compose(steps[0])
            figure = poster.canvas.figure
            fixed = {"dpi": 200, "facecolor": "white", "bbox_inches": figure.bbox_inches}
            figure.savefig(draft, format=suffix[1:], transparent=False, **fixed)


def _gif(path: Path, poster: Poster, steps: range, speed: float, progress: Progress) -> None:
    # One palette for all frames, or the flat colours would shimmer.
    samples = [
        poster.at(step)[..., :3].copy() for step in (*steps[:: -(-len(steps) // 6)], steps[-1])
    ]
    palette = Image.fromarray(np.vstack(samples)).quantize(128, Image.Quantize.MAXCOVERAGE)

    def frames() -> Iterator[Image.Image]:
        for step in steps:
            picture = Image.fromarray(poster.at(step)).convert("RGB")
            yield picture.quantize(palette=palette, dither=Image.Dither.NONE)
            progress.advance()

    durations = [1000 / speed] * (len(steps) - 1) + [max(2500, 1000 / speed)]  # rest on the last
    rest = frames()
    next(rest).save(path, "gif", save_all=True, append_images=rest, duration=durations, loop=0)
