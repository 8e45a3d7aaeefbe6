"""N-Queens, in pictures and sentences."""

from typing import Any

from matplotlib.axes import Axes

from lessons.board import Board
from lessons.history import Step
from lessons.puzzle import Cell
from lessons.rules.queen_walks import Counters, QueenWalk, SingleQueens
from lessons.show import draw
from lessons.show.views.painters import clashes, draw_board, draw_position
from lessons.show.views.view import View
from lessons.support.values import is_number
from lessons.support.words import clip, counted


class BoardView(View):
    puzzle: Board

    def __init__(self, walk: QueenWalk) -> None:
        super().__init__(walk.history, walk.rules.board)
        self.rules = walk.rules
        self.walk = self._walk = walk
        self.notes, self.level_name = walk.notes, "column" if walk.by_column else "row"
        self.key = (
            ("♛", draw.STACK, "on the stack" if walk.is_path else "on this board"),
            ("•", draw.WRONG, "attacked"),
            ("□", draw.CURRENT, "under test"),
        )
        if any(map(walk.left_behind, walk.history.first(5, "pop"))):
            self.key = (*self.key, ("♛", draw.WRONG, "left in the grid"))

    def _queens(self, step: Step) -> list[Cell]:
        """Those in the picture."""
        if (answer := self.findings.answer_at(step)) is not None:
            return answer
        spent = step.kind == "end" and not step.stack and not self.history.stopped
        return [*([] if spent else self.walk.path(step)), *self.walk.left_behind(step)]

    def background(self, ax: Axes) -> None:
        draw_board(ax, self.puzzle)

    def draw(self, ax: Axes, step: Step) -> None:
        square = self.walk.cell(step)
        asked = square if step.kind == "reject" else None
        draw_position(ax, self.puzzle, self._queens(step), asked, praise=bool(self.solutions))
        if stale := self.walk.left_behind(step):
            draw.queens(ax, stale, draw.WRONG)
        if square and step.kind == "pop" and self.walk.is_path:
            draw.queens(ax, square, draw.WRONG + "77")
            draw.marks(ax, square, "^", draw.WRONG, 0.3, "white", 0.03)
        elif square and not asked:
            draw.frames(ax, square)

    def describe(self, step: Step) -> str:
        queens, size = sorted({*self._queens(step), *self.puzzle.given}), self.puzzle.size
        where = f" at {clip(', '.join(map(str, queens)), 200)}" if queens else ""
        text = f"A {size} by {size} board with {counted(len(queens), 'queen')}{where}."
        if step.kind == "reject":
            return f"{text} {self.walk.cell(step)} is crossed out."
        return text + "".join(f" {a} and {b} attack each other." for a, b in clashes(queens)[:1])

    def node_text(self, step: Step) -> str:
        square = self.walk.cell(step)
        return str(square[not self.walk.by_column]) if square else ""

    def level_number(self, place: int) -> int | None:
        return self.walk.line_at(place)

    def answer_text(self, value: Any) -> str:
        """Boards that are too long to write out are counted."""
        text, boards = super().answer_text(value), len(self.walk.answers(value))
        if not boards or "…" not in text:
            return text
        return "this board" if boards == 1 else counted(boards, "board")

    def say(self, step: Step) -> str:
        placed, square = self.walk.path(step), self.walk.cell(step)
        if square and step.kind == "reject":
            return f"{square} {self.rules.objection(placed, square) or 'is not safe'}."
        if step.kind in ("push", "pop") and isinstance(self.walk, Counters):
            return self._say_counter(step, square) + self.solution_news(step)
        if step.kind in ("push", "pop") and not (square and self.walk.is_path):
            return self._say_frontier(step, placed, square) + self.solution_news(step)
        if square and step.kind == "push":
            if reason := self.rules.objection(placed[:-1], square):
                return f"Push {square}, although it {reason}."
            return f"{square} is safe: push it.{self.solution_news(step)}"
        if square and step.kind == "pop":
            return self._say_pop(step, square)
        if step.kind == "end" and not self.history.stopped:
            if step.stack and self.rules.solved(placed) and self.findings.is_success(step):
                return f"Every {self.level_name} has its queen. {super().say(step)}"
            if not step.stack and self.history.count("pop") and not self.findings.is_solution(step):
                return f"Nothing is left to pop. {super().say(step)}"
        return super().say(step)

    def _say_counter(self, step: Step, queen: Cell | None) -> str:
        item, line = self.label(step.item), len(step.stack) - (step.kind == "push")
        if step.kind == "pop":
            back = f", and go back to the queen at {queen}" if queen else ""
            return f"Pop {item}: leave {self.level_name} {line}{back}."
        stands = f"A queen stands at {queen}. " if queen else ""
        return f"{stands}Push {item}, to count along {self.level_name} {line}."

    def _say_frontier(self, step: Step, placed: list[Cell], square: Cell | None) -> str:
        verb = step.kind.capitalize()
        if not square:
            return f"{verb} the empty board."
        what = f"a board with {counted(len(placed), 'queen')}, the last at {square}"
        if step.kind == "pop":
            return f"Pop the {self.next_out} in the frontier: {what}."
        if reason := self.rules.objection(placed[:-1], square):
            return f"Push {what}, although she {reason}."
        return f"Push {what}: it waits in the frontier."

    def _say_pop(self, step: Step, queen: Cell) -> str:
        history = self.history
        if self.findings.unwinds(step):
            return f"Nothing more will be pushed: pop the queen at {queen} on the way back."
        if self.findings.led_to_solution(step):
            return f"To look for another solution, pop the queen at {queen}."
        before = history[step.index - 1] if step.index else history.start
        line = self.walk.next_line(before)
        was_safe = not self.rules.objection(self.walk.path(step), queen)
        if line and was_safe and not self.walk.untried(before):
            name = f"{self.level_name} {self.walk.line(line[0])}"
            return f"Dead end: with a queen at {queen}, {name} has no square left. Pop her."
        return f"Pop the queen at {queen}."

    def counts(self, step: Step) -> list[str]:
        counts = super().counts(step)
        if self.history.count("reject"):  # without Board.is_safe, the tests are not seen
            tested = sum(self.history.count(kind, step.index) for kind in ("push", "reject"))
            has_empty_root = not all(map(self.walk.cell, self.history.first(1, "push")))
            tested -= bool(tested) and has_empty_root
            counts[0] = f"{counted(tested, 'square')} tested"
        return counts

    def choices(self, step: Step) -> list[Any]:
        coming = super().choices(step)
        like = (coming or self.items("push")[-1:] or [None])[0]
        simple = is_number(like) or (type(like) in (tuple, list) and all(map(is_number, like)))
        if not simple or type(self.walk) is not SingleQueens:
            return coming
        squares = self.walk.next_line(step)
        if not squares:  # the board is full: offer the last line again
            squares = self.walk.squares_of_line(self.walk.line(self.walk.path(step)[-1]))
        return [self.walk.item_for(square, like) for square in squares]

    def why_not(self, step: Step, kind: str, item: Any, answer: Step) -> str:
        walk, placed = self.walk, self.walk.path(step)
        if type(walk) is not SingleQueens:
            return super().why_not(step, kind, item, answer)
        untried, right = walk.untried(step), walk.cell(answer)
        if kind == "pop":
            if untried and step.stack and right in untried:
                line = f"{self.level_name.capitalize()} {walk.line(untried[0])}"
                return f"{line} still has a safe square that has not been tried."
            return super().why_not(step, kind, item, answer)
        square = walk.square_of(item, len(step.stack))
        rash = answer.kind == "push" and right not in untried  # it pushes first and tests later
        if answer.kind == "pop" and self.findings.unwinds(answer):
            return "The search has its answer, and pushes nothing more."
        if (reason := self.rules.objection(placed, square)) and not rash:
            return f"{square} {reason}."
        if square in walk.tried(step) and not reason:
            return f"{square} is safe, but the search has already tried it with these queens."
        if answer.kind == "push" and square in untried and right in (untried[0], untried[-1]):
            ends = ("top", "bottom") if walk.by_column else ("left", "right")
            end = ends[right != untried[0]]
            return f"{square} is safe, but a {self.level_name} is tried from the {end}."
        return super().why_not(step, kind, item, answer)
