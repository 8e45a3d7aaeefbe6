"""Maze searches, in pictures and sentences."""

from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lessons.history import Step
from lessons.maze import Maze
from lessons.puzzle import Cell, around
from lessons.rules.maze_walks import MazeWalk, as_array
from lessons.rules.mazes import MOVES, Marks, beside
from lessons.show import draw
from lessons.show.views.painters import (
    ROOMY,
    draw_ends,
    draw_path,
    draw_walls,
    mark_scale,
    to_the_edge,
)
from lessons.show.views.view import View, verb_for
from lessons.support.values import is_cell, is_number
from lessons.support.words import counted, short


class MazeView(View):
    puzzle: Maze
    level_name = "move"

    def __init__(self, walk: MazeWalk) -> None:
        super().__init__(walk.history, walk.rules.maze)
        self.rules = walk.rules
        self.walk = self._walk = walk
        self.notes, self.role = walk.notes, walk.role
        held = "on the stack" if self.container_name == "stack" else f"in the {self.container_name}"
        self.key = [
            ("●", draw.CURRENT, "walker"),
            ("━" if walk.is_path else "◆", draw.STACK, held),
        ]
        if walk.has_marks:
            self.key.append(("■", draw.MARKED, "marked"))
        if any(map(self._carried, walk.history.first(2, "pop"))):
            self.key.append(("━", draw.CURRENT, "its path"))

    def background(self, ax: Axes) -> None:
        draw_walls(ax, self.puzzle)

    def draw(self, ax: Axes, step: Step) -> None:
        maze, scale, walk = self.puzzle, mark_scale(self.puzzle), self.walk
        held, shades = as_array(walk.held(step)), walk.marked(step)
        walker, answer = walk.walker(step.index), self._answer(step)
        good = bool(answer) and self.findings.is_success(step)
        if good and step.kind == "push":  # some programs never make the last move
            walker = answer[-1]
        route = as_array(answer if good else self._carried(step))
        roomy = max(maze.shape) <= ROOMY
        if not roomy:
            shades.flat[walk.places(held)] = 2
            shades.flat[walk.places(route)] = 3 if good else 4
        colours = [draw.CLEAR, draw.MARKED, draw.STACK, draw.GOOD, draw.CURRENT]
        draw.fill(ax, shades[:-1], colours)
        if roomy:
            if self.role == "path":
                draw.line(ax, to_the_edge(maze, held), size=0.24)
            draw.line(ax, route, *((draw.GOOD, 0.28) if good else (draw.CURRENT, 0.14)))
            if self.role != "path":
                draw.marks(ax, to_the_edge(maze, held), "D", draw.STACK, 0.48, "white", 0.04)
                ends = {maze.start, maze.goal}.intersection(map(tuple, held.tolist()))
                draw.marks(ax, list(ends), "D", draw.STACK, 0.72 * scale)  # to show behind S or G
        if answer and not good:
            draw_path(ax, maze, answer, praise=False)
        if step.kind == "pop" and self.role != "frontier" and not walk.resumes(step.index):
            left = walk.walker(step.index - 1)
            fruitful = self.findings.unwinds(step) or self.findings.led_to_solution(step)
            if left and not fruitful:
                draw.crosses(ax, to_the_edge(maze, left), size=0.45 * scale)
            if left and self.role == "forks":
                draw.arrow(ax, left, walk.cell(step), size=scale)
        if step.kind == "reject" and is_cell(step.item):
            draw.crosses(ax, to_the_edge(maze, walk.cell(step)), size=0.45 * scale)
        if walker:
            spot = to_the_edge(maze, walker)
            size = (0.72 if maze.is_open(walker) else 0.4) * scale
            draw.marks(ax, spot, "o", draw.CURRENT, size, draw.INK, 0.04 * scale)
            if len(held) and self.role != "path" and (held == walker).all(axis=1).any():
                draw.marks(ax, spot, "D", draw.STACK, 0.3 * scale)
        draw_ends(ax, maze)

    def _answer(self, step: Step) -> list[Cell]:
        """Marks that make no path cannot be drawn as one."""
        answer = self.findings.answer_at(step)
        return [] if answer is None or isinstance(answer, Marks) else answer

    def _carried(self, step: Step) -> list[Cell]:
        """The path in the item that was last popped from a frontier."""
        pop = self.history.latest(step.index, "pop")
        is_carried = self.role == "frontier" and pop.kind == "pop" and step.kind != "end"
        return self.walk.route(pop.item) if is_carried else []

    def describe(self, step: Step) -> str:
        maze, walker, answer = self.puzzle, self.walk.walker(step.index), self._answer(step)
        facts = [
            "A {} by {} maze, from {} to {}.".format(*maze.shape, maze.start, maze.goal),
            f"The walker is at {walker}." if walker else "",
            f"The {self.container_name} holds {counted(len(step.stack), 'item')}.",
            f"A path of {counted(len(answer) - 1, 'move')} is drawn." if answer else "",
        ]
        return " ".join(filter(None, facts))

    def label(self, item: Any) -> str:
        """An item with a whole path in it is known by its end."""
        if not is_cell(item) and (route := self.walk.route(item)) and len(short(item)) > 11:
            return f"S→{route[-1]}"
        return super().label(item)

    def node_text(self, step: Step) -> str:
        return self.tag(step.item if isinstance(step.item, str) else self.walk.cell(step))

    def level_number(self, place: int) -> int:
        return place + len(self.walk.root)

    def answer_text(self, value: Any) -> str:
        paths = [path for path in self.walk.answers(value) if not isinstance(path, Marks)]
        if len(paths) > 1:
            return counted(len(paths), "path")
        if paths and not isinstance(value, str) and self.rules.spelt(value):
            return f"a path of {counted(len(paths[0]) - 1, 'move')}"
        return super().answer_text(value)

    def say(self, step: Step) -> str:
        history, walk = self.history, self.walk
        if step.kind in ("push", "pop") or (step.kind in ("visit", "unvisit") and walk.has_marks):
            return self._say_move(step, walk.cell(step)) + self.solution_news(step)
        if step.kind == "end" and not (
            history.stopped or history.yields or walk.answers(step.item)
        ):
            if walk.walker(step.index) == self.puzzle.goal:
                return f"The walker is at the goal. {super().say(step)}"
            if history.container and not step.stack and not history.found:
                return f"Nothing is left to pop. {super().say(step)}"
        return super().say(step)

    def solution_news(self, step: Step) -> str:
        if self.findings.is_solution(step) and self.walk.cell(step) == self.puzzle.goal:
            return f" That is the goal: solution {self.findings.found_by(step):,}."
        return super().solution_news(step)

    def _say_move(self, step: Step, cell: Cell) -> str:
        if step.kind in ("push", "pop") and (reason := self.rules.obstacle(cell)):
            if step.kind == "pop":
                return f"Pop {cell}, which {reason}."
            return f"Push {cell}, although it {reason}."
        match self.role, step.kind:
            case "forks", "visit":
                if step.index == 0:
                    return f"Start at {cell} and mark it."
                if cell == self.walk.walker(step.index - 1):
                    exits = self.walk.exits(step, cell)
                    return f"Back at {cell}, with {counted(len(exits), 'exit')} left."
                return f"Step to {cell} and mark it."
            case "forks", "push":
                return f"{cell} is a fork, with {len(self.walk.exits(step, cell))} exits: push it."
            case "forks", "pop":
                left = self.walk.walker(step.index - 1) or cell
                stuck = not self.walk.exits(step, left) and left != self.puzzle.goal
                return f"{'Dead end: back' if stuck else 'Back'} to the fork at {cell}."
            case "path", "push" | "pop":
                return self._say_path(step, cell)
            case "frontier", "push":
                return f"Push {cell}: it waits in the frontier."
            case "frontier", "pop":
                return f"Pop {cell}, the {self.next_out} cell in the frontier."
        return f"{verb_for(step)} {cell}."

    def _say_path(self, step: Step, cell: Cell) -> str:
        held = self.walk.held(step)
        if self.walk.resumes(step.index):
            if step.kind == "pop":
                return f"Pop {cell}, to see where to go next."
            return f"Push {cell} back, to continue from it."
        if step.kind == "push":
            if len(held) == 1:
                return f"Start at {cell}: push it."
            if held.count(cell) > 1:
                return f"Push {cell}, although it is on the path already."
            return f"{'Step' if beside(cell, held[-2]) else 'Jump'} to {cell}: push it."
        back = f" and step back to {self.walk.walker(step.index)}" if held else ""
        if self.findings.unwinds(step):
            return f"Nothing more will be pushed: pop {cell}{back}."
        if self.findings.led_to_solution(step):
            return f"To look for another solution, pop {cell}{back}."
        stuck = not (self.walk.exits(step, cell) or cell == self.puzzle.goal or cell in held)
        return f"{'Dead end: pop' if stuck else 'Pop'} {cell}{back}."

    def counts(self, step: Step) -> list[str]:
        if not self.walk.has_marks:
            return super().counts(step)
        marked = int(np.count_nonzero(self.walk.marked(step)[:-1]))
        if not marked and step.history.count("unvisit", step.index):
            return ["every mark removed", *super().counts(step)]
        return [f"{counted(marked, 'cell')} marked", *super().counts(step)]

    def choices(self, step: Step) -> list[Any]:
        coming, maze = super().choices(step), self.puzzle
        like = (coming or self.items("push")[-1:] or [maze.start])[0]
        if isinstance(like, str):
            return list(dict.fromkeys(self.items("push")))
        simple = type(like) in (tuple, list) and all(map(is_number, like))
        if not simple or self.walk.cell_of(like, step) != tuple(like[:2]):
            return coming
        walker = self.walk.walker(step.index) or maze.start
        cells = [walker, *(around(walker) if self._tries_walls else maze.neighbours(walker))]
        return [(*cell, *like[2:]) for cell in cells]

    @cached_property
    def _tries_walls(self) -> bool:
        return any(map(self.rules.obstacle, map(self.walk.cell, self.history.first(200, "push"))))

    def why_not(self, step: Step, kind: str, item: Any, answer: Step) -> str:
        walker = self.walk.walker(step.index) or self.puzzle.start
        ways, right = self.walk.exits(step, walker), self.walk.cell(answer)
        cell = self.walk.cell_of(item, step) if kind == "push" else walker
        if self.role == "forks":
            if cell != walker:
                return "Only the cell where the walker stands can be pushed."
            return f"Count the unmarked neighbours of {walker}. Is it a fork or a dead end?"
        if kind == "pop":
            if step.stack and right in ways and self.role:
                return f"{walker} still has an unmarked neighbour to push."
        elif answer.kind == "pop" and self.findings.unwinds(answer):
            return "The search has its answer, and pushes nothing more."
        elif answer.kind == "push" and self.role and (cell in ways or self._tries_walls):
            turns = dict(zip(around(walker), MOVES, strict=True))
            if cell in turns and right in turns:
                return f"From {walker}, this search tries another direction before {turns[cell]}."
        elif cell in step.visited and (answer.kind == "pop" or right in ways):
            return f"{cell} is marked: the search has been there."
        return super().why_not(step, kind, item, answer)
