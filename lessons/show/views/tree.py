"""The search tree of a history: a node for each push, a column for each tip.

A level with few nodes is drawn as dots and lines. A crowded one becomes a band, darker where more
of the search gets that deep and redder where it dies, so a picture costs the same at any size.
"""

from bisect import bisect_right
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from numpy.typing import NDArray

from lessons.history import Step
from lessons.show import draw
from lessons.show.views.view import View
from lessons.support.words import counted

WIDTH, HEIGHT = 4.0, 3.6  # inches
LEFT, ACROSS, TOP, DOWN = 36, 238, 14, 208  # the tree's place in the picture, in points
MOST_IN_LEVEL, MOST_DOTS = 90, 2000  # that one level, and the whole tree, can have as dots
BAND_COLUMNS, BAND_ROWS = 242, 208
SMALLEST_NODE = 14  # points: it holds one character of the smallest type
DARKNESS, REDNESS = 16, 5  # how many grades of each a band has
BAND_KEY = (102, draw.FAINT, "few"), (146, draw.GREY, "many"), (198, draw.WRONG + "c0", "dead ends")
SHADES = [draw.CLEAR] + [
    to_hex((*np.average([to_rgb(draw.GREY), to_rgb(draw.WRONG)], 0, [1 - red, red]), alpha), True)
    for alpha in np.linspace(0.12, 0.75, DARKNESS)
    for red in np.linspace(0, 1, REDNESS)
]


def _width(tag: str) -> int:
    """Of a node with this tag in the smallest type, in points."""
    return 7 * len(tag) + 4


class Tree:
    def __init__(self, view: View) -> None:
        history = view.history
        self._view, self._found, never = view, view.findings, len(history) + 1
        self.knows_dead_ends = self._found.knows_dead_ends
        self._star = draw.GOOD if self._found.are_checked else draw.INK
        born, died, parent, depth = [-1], [never], [0], [0]  # of each node. Node 0 is the root
        branching = self._found.walk.branching
        tops = [0]  # the node that the search is at, after each move
        for index in branching:
            node = tops[-1]
            if history.kinds[index] == "push":
                tops.append(len(born))
                born.append(index)
                died.append(never)
                parent.append(node)
                depth.append(depth[node] + 1)
            else:
                tops.append(parent[node])
                died[node] = index if node else never
        self.born, self.died, self.parent, self.depth = map(np.array, (born, died, parent, depth))
        self.solved = np.full(len(born), never)
        for index in reversed(self._found.in_the_tree):
            self.solved[tops[bisect_right(branching, index)]] = index
        self.is_tip = np.append(self.depth[1:] <= self.depth[:-1], True)
        self._levels = max(int(self.depth.max()), 1)
        # A node spans the tips that are born in its lifetime.
        self._tips = tips = int(self.is_tip.sum())
        self._first, last = np.searchsorted(self.born[self.is_tip], [self.born, self.died])
        middle = (self._first + last) / 2
        widths = np.bincount(self.depth)
        crowded = (widths > MOST_IN_LEVEL) | (widths.cumsum() > MOST_DOTS)
        # The bands need a second line of key, and the last reaches half a level below its number.
        self._down = (DOWN - 10) / (1 + 0.5 / self._levels) if crowded.any() else DOWN
        self._places = np.column_stack([self._y(self.depth), LEFT + ACROSS * middle / tips])
        self._first_band = int(crowded.argmax()) if crowded.any() else self._levels + 1
        self._dotted = np.flatnonzero(self.depth < self._first_band)
        self._bands = self._shade() if crowded.any() else None
        self._dot = min(21, 0.86 * self._down / self._levels)
        self._named = np.zeros(len(born), bool)
        for level in range(self._first_band) if self._dot >= SMALLEST_NODE else ():
            self._name(np.flatnonzero(self.depth == level))

    def _name(self, level: NDArray[np.int64]) -> None:
        """Tag the nodes of this level, if there is room for them all."""
        room = np.diff(self._places[level, 1]).min(initial=ACROSS) - 2
        if room >= SMALLEST_NODE and all(room >= _width(self._tag(node)) for node in level):
            self._named[level], self._dot = True, min(self._dot, room)

    def _tag(self, node: int) -> str:
        return self._view.node_text(self._view.history[self.born[node]]) if node else ""

    def _y(self, depth: Any) -> Any:
        return TOP + self._down * depth / self._levels

    def _shade(self) -> NDArray[np.uint8]:
        """For each level and column: how many of its tips are so deep, and how many die there."""
        rows = min(self._levels + 1 - self._first_band, BAND_ROWS)
        levels = np.linspace(self._first_band, self._levels + 1, rows + 1)
        columns = np.linspace(0, self._tips, min(self._tips, BAND_COLUMNS) + 1)
        dies = self.is_tip & (self.died < self.solved) & self.knows_dead_ends
        ends, dead = (
            np.histogram2d(self.depth[tips], self._first[tips], [levels, columns])[0]
            for tips in (self.is_tip, dies)
        )
        alive = ends[::-1].cumsum(axis=0)[::-1]
        dark = np.ceil(alive / np.histogram(range(self._tips), columns)[0] * DARKNESS)
        red = np.round(dead / np.maximum(alive, 1) * (REDNESS - 1))
        return np.where(alive, (dark - 1) * REDNESS + red + 1, 0).astype(np.uint8)

    def describe(self, step: Step) -> str:
        """The picture in words."""
        grown, solved = self.born <= step.index, self.solved <= step.index
        dead = self.is_tip & (self.died <= step.index) & ~solved
        counts = [(grown[1:], "node"), (solved, "solution")]
        counts.insert(1, (dead, "dead end" if self.knows_dead_ends else "finished tip"))
        facts = ", ".join(counted(int(nodes.sum()), noun) for nodes, noun in counts)
        return f"The search tree so far: {facts}. The search is {len(step.stack):,} deep."

    def background(self, ax: Axes) -> None:
        draw.window(ax, 0, 0, WIDTH * 72, HEIGHT * 72)
        write = partial(draw.text, ax, size=draw.SMALLEST, colour=draw.GREY)
        stride = next(
            n * 10**e for e in range(9) for n in (1, 2, 5) if self._levels <= n * 10**e * 12
        )
        write(2, 9, self._view.level_name)
        held = len(self._view.history.start.stack)  # they are the root
        for depth in range(1, int(self.depth.max()) + 1, stride):
            number = self._view.level_number(held + depth - 1)
            if number is not None and self._y(depth) > 20:  # clear of the heading
                write(2, self._y(depth), str(number))
        y = HEIGHT * 72 - 9
        if self._bands is not None:
            write(2, y, "bands of nodes:")
            for x, colour, meaning in BAND_KEY[: 2 + self.knows_dead_ends]:
                draw.marks(ax, (y, x), "s", colour, 10)
                write(x + 9, y, meaning)
            y -= 16
        draw.marks(ax, (y, 8), "o", draw.STACK, 9)
        write(17, y, "on the stack")
        x = 102
        if self.knows_dead_ends:
            draw.crosses(ax, (y, x), size=9)
            write(x + 9, y, "dead end")
            x = 198
        if self.knows_dead_ends or self._found.in_the_tree:
            draw.marks(ax, (y, x), "*", self._star, 13)
            write(x + 9, y, "solution")

    def draw(self, ax: Axes, step: Step) -> None:
        now, places = step.index, self._places
        if self._bands is not None:
            edge = self._draw_bands(ax, self._bands, now)
            banded = self.depth >= self._first_band
            places = places.copy()  # keep the branch on the part that has grown
            np.minimum(places[:, 1], edge, out=places[:, 1], where=banded)
        seen = self._dotted[self.born[self._dotted] <= now]
        draw.edges(ax, places[self.parent[seen]], places[seen], "#9aa4b1", 0.9)
        small = float(np.clip(ACROSS / self._tips, 3.5, min(9, max(self._dot, 3.5))))
        named = self._named
        draw.marks(ax, places[seen[~named[seen]]], "o", draw.GREY, small * 0.6)
        self._draw_nodes(ax, places, seen[named[seen]], "#eef1f5", draw.INK)
        branch = np.flatnonzero((self.born <= now) & (self.died > now))
        draw.line(ax, places[branch[:: 1 + len(branch) // BAND_ROWS]], draw.STACK, 2.8)
        if self._dot >= SMALLEST_NODE:
            self._draw_nodes(ax, places, branch, draw.STACK, "white")
        else:
            draw.marks(ax, places[branch[-1]], "o", draw.STACK, 8)
        dead = seen[self.is_tip[seen] & (self.died[seen] <= now) & (self.solved[seen] > now)]
        corner = self._dot / 2  # where a mark leaves a tag clear
        if self.knows_dead_ends:
            draw.crosses(ax, places[dead[named[dead]]] + corner, size=11)
            draw.crosses(ax, places[dead[~named[dead]]], size=small + 3)
        solved = self.solved <= now
        stars = places[solved] + (corner * (self._dot >= SMALLEST_NODE), 0)
        stars[:, 1] += corner * named[solved]
        size = 18 if np.count_nonzero(self.solved <= len(self._view.history)) <= 12 else 9
        stars = np.unique((stars / 2).round(), axis=0) * 2  # hundreds may share a few places
        draw.marks(ax, stars, "*", self._star, size)

    def _draw_bands(self, ax: Axes, bands: NDArray[np.uint8], now: int) -> float:
        """The tree grows from left to right, so the bands are uncovered up to an edge."""
        newest = np.searchsorted(self.born, now, "right") - 1
        reached = -(-(self._first[newest] + 1) * bands.shape[1] // self._tips) if newest else 0
        shown = bands * (np.arange(bands.shape[1]) < reached)
        bottom, top = self._y(self._levels + 0.5), self._y(self._first_band - 0.5)
        draw.fill(ax, shown, SHADES, (LEFT, LEFT + ACROSS, bottom, top))
        return float(LEFT + ACROSS * reached / bands.shape[1])

    def _draw_nodes(
        self, ax: Axes, places: Any, nodes: NDArray[np.int64], colour: str, ink: str
    ) -> None:
        size = self._dot if self._named.all() else min(self._dot, 17)
        draw.marks(ax, places[nodes], "o", colour, size, draw.GREY, 0.6)
        tagged: dict[str, list[int]] = {}
        for node in nodes:
            tagged.setdefault(self._tag(node), []).append(node)
        for tag, alike in tagged.items():
            if len(tag) > 1:  # a wider node, since the type may not shrink
                reach = max(_width(tag) - size, 0) / 2
                ends = [(0, -reach), (0, reach), (np.nan, np.nan)]
                for paint, thickness in (draw.GREY, size + 0.6), (colour, size - 0.6):
                    draw.line(ax, places[alike][:, None] + ends, paint, thickness)
            height = max(size * 0.66 if len(tag) < 2 else 0, draw.SMALLEST)
            draw.label(ax, places[alike], tag, ink, height, bold=len(tag) < 2)
