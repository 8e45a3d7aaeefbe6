"""The tree of a search whose container holds what is waiting, as in the search of a graph."""

from collections import Counter
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lessons.history import History, Step
from lessons.rules.matching import begins_as_a_frontier, starting_lines
from lessons.running.snapshots import alike
from lessons.show import draw
from lessons.show.views.view import View
from lessons.support.values import is_cell, parts

MOST_NODES = 200
START = -1  # a node after all the others, which is not drawn
SIDE, NODE = 100, 10  # of the picture, and of a node at most


class FrontierView(View):
    """A node for each push, below the item that was last taken out, or else below START."""

    def __init__(self, history: History) -> None:
        super().__init__(history)
        self.notes = ["Each item but a start hangs below the last one taken out before its push."]
        self.key = [("●", draw.STACK, "waiting"), ("●", draw.GREY, "taken out")]
        self.key += [("★", draw.INK, "solution")] if self.solutions else []
        pushes, self._given = history.first(MOST_NODES, "push"), len(history.start.stack)
        self._taken = [START, *map(self._node_taken, history.where("pop"))]  # after so many pops
        self._parents = [START] * self._given + self._parents_of(pushes)
        self._places, self._size, self._room = self._lay_out()
        items = self.items("push")
        self._above = [node if up == START else up for node, up in enumerate(self._parents)]
        self._tags = list(map(self._tag_below, (items[node] for node in self._above), items))

    @staticmethod
    def suits(view: View) -> bool:
        """A frontier is given its starts before the search, and some item brings in several."""
        history = view.history
        if view.stack_is_path or history.count("push") > MOST_NODES:
            return False
        by_pop = Counter(history.count("pop", index) for index in history.where("push"))
        branches = any(pops and pushes > 1 for pops, pushes in by_pop.items())
        return bool(history.followed) and branches and begins_as_a_frontier(history)

    def _parents_of(self, pushes: list[Step]) -> list[int]:
        """The line that pushed the start may push another, as for each part of a graph."""
        starts = starting_lines(self.history)
        return [START if s.line in starts else self._last_taken(s.index) for s in pushes]

    def _node_taken(self, index: int) -> int:
        return min({*self.history.held_after(index - 1)} - {*self.history.held_after(index)})

    def _last_taken(self, index: int) -> int:
        return self._taken[self.history.count("pop", index)]

    def _tag_below(self, parent: Any, item: Any) -> str:
        """A path is known by what it adds, and a record like (cost, town) by its name or cell."""
        for old, new in zip([parent, *parts(parent)], [item, *parts(item)], strict=False):
            is_a_path = isinstance(new, list | tuple | str) and len(new) > 0
            if is_a_path and (len(new) == 1 if parent is item else alike(old, new[:-1])):
                return self.tag(new[-1])
            is_a_place = isinstance(new, str) or (isinstance(new, tuple) and is_cell(new))
            if isinstance(item, tuple) and is_a_place:
                return self.tag(new)
        return self.tag(item)

    def _lay_out(self) -> tuple[np.ndarray, float, np.ndarray]:
        """The nodes' places, size and greatest widths. Each lies above the middle of its tips."""
        count = len(self._parents)
        tips, depth, left, filled = np.zeros((4, count + 1))
        for node in reversed(range(count)):
            tips[node] = tips[node] or 1
            tips[self._parents[node]] += tips[node]
        for node, parent in enumerate(self._parents):
            depth[node], left[node] = depth[parent] + 1, left[parent] + filled[parent]
            filled[parent] += tips[node]
        size = min(NODE, 0.9 * SIDE / max(tips[START], depth.max()))
        shares = [(depth - 0.5) / depth.max(), (left + tips / 2) / tips[START]]
        return SIDE * np.column_stack(shares), size, 0.9 * SIDE * tips / tips[START]

    def background(self, ax: Axes) -> None:
        draw.window(ax, 0, 0, SIDE, SIDE)

    def draw(self, ax: Axes, step: Step) -> None:
        places, size = self._places, self._size
        born = self._given + self.history.count("push", step.index)
        waiting = list(self.history.held_after(step.index))
        draw.edges(ax, places[self._above[:born]], places[:born], draw.GREY, 0.3)
        if step.kind in ("push", "pop"):
            current = born - 1 if step.kind == "push" else self._last_taken(step.index)
            draw.marks(ax, places[current], "o", draw.CURRENT, size + 2.5)
        draw.marks(ax, places[:born], "o", draw.GREY, size)
        draw.marks(ax, places[waiting], "o", draw.STACK, size)
        solved = {self._last_taken(index) for index in self.solutions if index <= step.index}
        corners = places[[*solved - {START}]] + (-size / 3, size / 3)
        draw.marks(ax, corners, "*", draw.INK, size * 0.7)
        smallest = draw.SMALLEST / draw.cell_points(ax)
        for node, tag in enumerate(self._tags[:born]):
            width = smallest * (0.5 + 0.6 * len(tag))
            if size >= 1.1 * smallest and width <= self._room[node]:
                ends = places[node] + np.outer([-1, 1], [0, max(width - size, 0) / 2])
                draw.line(ax, ends, draw.STACK if node in waiting else draw.GREY, size)
                draw.label(ax, places[node], tag, "white", smallest, bold=len(tag) < 2)
