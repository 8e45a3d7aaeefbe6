"""A replay as one HTML file that needs no kernel and no network.

Steps differ little, so each picture is cut into tiles, and a tile or a panel is stored only once.
"""

import base64
import io
import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np
from PIL import Image

from lessons.show import panels
from lessons.show.canvas import Pixels
from lessons.show.reel import Reel
from lessons.support.progress import Progress

TILE = 40  # pixels; it divides the sides of every picture
SHEET = 32  # tiles are packed into sheets of this many across and down


class _Tiles:
    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}
        self._before: dict[object, Any] = {}

    def changes(self, owner: object, pixels: Pixels) -> list[int]:
        """Place, tile, place, tile, ...: how `owner`'s picture differs from its last one."""
        words = pixels.view(np.uint32).reshape(-1, TILE, pixels.shape[1] // TILE, TILE)
        tiles = words.swapaxes(1, 2).reshape(-1, TILE * TILE)
        changed = np.flatnonzero((tiles != self._before.get(owner, -1)).any(axis=1))
        self._before[owner] = tiles
        numbers = self._numbers
        pairs = ((int(at), numbers.setdefault(tiles[at].tobytes(), len(numbers))) for at in changed)
        return [number for pair in pairs for number in pair]

    def sheets(self) -> list[str]:
        tiles, sheets = list(self._numbers), []
        for first in range(0, len(tiles), SHEET**2):
            batch = tiles[first : first + SHEET**2]
            batch += batch[:1] * (-len(batch) % SHEET)
            pixels = np.frombuffer(b"".join(batch), np.uint8).reshape(-1, SHEET, TILE, TILE, 4)
            file = io.BytesIO()
            sheet = Image.fromarray(pixels.swapaxes(1, 2).reshape(-1, SHEET * TILE, 4))
            sheet.convert("RGB").save(file, "png")
            sheets.append("data:image/png;base64," + base64.b64encode(file.getvalue()).decode())
        return sheets


def page(reels: Sequence[Reel], tree: bool, steps: range, speed: float, progress: Progress) -> str:
    pictures = [reel.pictures(tree) for reel in reels]
    tiles, frames, sizes = _Tiles(), [], {}
    texts: dict[str, int] = {}
    for position in steps:
        frame: dict[str, Any] = {"step": position, "texts": [], "tiles": []}
        for reel, own in zip(reels, pictures, strict=True):
            step = reel.step(position)
            parts = panels.panels(reel, reel.frame(step), source=not tree)
            frame["texts"].append([texts.setdefault(part, len(texts)) for part in parts])
            for picture in own:
                pixels = picture.at(step)
                sizes[picture] = f'width="{pixels.shape[1]}" height="{pixels.shape[0]}"'
                frame["tiles"].append(tiles.changes(picture, pixels))
        frames.append(frame)
        progress.advance()

    screens = "".join(
        f'<div class="{" ".join(panels.layout(reel, tree))}"><div class="bt-text"></div>'
        + "".join(
            f'<canvas class="bt-{picture.name}" {sizes[picture]}></canvas>' for picture in own
        )
        + "</div>"
        for reel, own in zip(reels, pictures, strict=True)
    )
    data = {
        "tile": TILE,
        "across": SHEET,
        "sheets": tiles.sheets(),
        "texts": [*texts],
        "frames": frames,
    }
    return Template(files("lessons.show").joinpath("page.html").read_text("utf-8")).substitute(
        title=escape(" and ".join(reel.title or reel.history.name for reel in reels)),
        style=panels.style(),
        screens=screens,
        last=len(frames) - 1,
        speed=speed,
        data=json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),
    )
