"""The hook that turns a step into a picture and a sentence."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from matplotlib.axes import Axes

from lessons.history import Call, History, Step
from lessons.rules import walk_of
from lessons.rules.base import Rules
from lessons.rules.findings import Findings, findings
from lessons.rules.walk import PuzzleWalk, Walk
from lessons.running.log import Entry
from lessons.running.snapshots import alike
from lessons.support.values import as_cell, is_cell, name_of
from lessons.support.words import clip, counted, short

SCRIPT = "the script"  # the name of a run that is no function's


def verb_for(step: Step) -> str:
    return {"visit": "mark", "unvisit": "unmark"}.get(step.kind, step.kind).capitalize()


class View:
    """Plain sentences and no picture. A puzzle's own view overrides whichever methods it needs.

    Besides the steps of the history, the methods get a "start" step and an "end" step.
    """

    key: Sequence[tuple[str, str, str]] = ()  # the picture's legend: symbol, colour, meaning
    notes: Sequence[str] = ()  # what the reader should know about the picture
    advice: Sequence[str] = ()  # for the author, on how to see more. A saved replay leaves it out
    shows_code = True
    level_name = "level"  # of the search tree

    def __init__(self, history: History, puzzle: Any = None) -> None:
        self.history = history
        self.puzzle: Any = history.args[0] if puzzle is None and history.args else puzzle

    def recognises(self) -> bool:
        """Can this view make sense of the history's items? If not, the plain view takes over."""
        return True

    def background(self, ax: Axes) -> None:
        """Draw what never changes, and set the limits of the axes. Called once for a picture."""

    def draw(self, ax: Axes, step: Step) -> None:
        """Draw the state after `step`. What is added here is removed before the next step."""

    @property
    def has_picture(self) -> bool:
        return type(self).draw is not View.draw

    # What the run means. The rules say so, unless a subclass knows better.

    def fault(self, value: Any) -> str | None:
        """What is wrong with an answer, as a clause: "" if nothing is, None if we cannot tell."""
        return self._walk.fault(value)

    @cached_property
    def solutions(self) -> Sequence[int]:
        """The indices of the steps at which a solution stands; the outcome's is len(history).

        Set it to (), and nothing is announced as a solution or shown in the colour of success.
        """
        return self._found.solutions

    @cached_property
    def stack_is_path(self) -> bool:
        """Does the stack hold the choices made so far? Then it has a search tree."""
        return self._walk.is_path

    @property
    def findings(self) -> Findings:
        return replace(self._found, solutions=self.solutions)

    @cached_property
    def _walk(self) -> Walk:
        return walk_of(self.history, Rules())

    @cached_property
    def _found(self) -> Findings:
        return findings(self._walk, self.fault)

    # Words

    def describe(self, step: Step) -> str:
        """The picture in words, for someone who cannot see it."""
        held = ", ".join(map(self.label, step.stack[-8:])) or "nothing"
        return f"A picture of the search. Newest on the {self.container_name}: {held}."

    def label(self, item: Any) -> str:
        """An item, as it is written in the stack panel and in sentences."""
        return str(self._entry(item) or short(item, 60))

    def tag(self, item: Any) -> str:
        """An item in three characters or fewer, for its node in the search tree."""
        if isinstance(item, tuple) and len(set(map(type, item))) > 1 and not self.history.keyed:
            return self.tag(item[0])  # of a record, such as (town, roads left)
        shown = item if is_cell(item) else [item]
        entry, given = self._entry(item), item.args if isinstance(item, Call) else ()
        # After `parent[v] = u`, the choice of `visit(v)` is its argument.
        if entry and not (len(entry.indices) == 1 and alike(entry.indices, given[:1])):
            place = as_cell(entry.indices[0]) or entry.indices
            shown = [entry.value] if self._values_vary else place
        elif isinstance(item, Call):
            shown = [arg for at, arg in enumerate(item.args) if at in self._telling_arguments]
        shown = [str(x)[0] if type(x) is bool else x for x in shown]
        text = ",".join(x if isinstance(x, str) else name_of(x) or short(x) for x in shown)
        return clip(text, 3) if len(text) <= 3 or text.replace(" ", "").isalpha() else ""

    @cached_property
    def _values_vary(self) -> bool:
        """If every push writes the same, such as a "Q", the choice is where it is written."""
        entries = filter(None, (self._entry(step.item) for step in self.history.first(60, "push")))
        return len({short(value) for *_, value in entries if type(value) not in (tuple, list)}) > 1

    @cached_property
    def _telling_arguments(self) -> list[int]:
        """The places of the numbers and letters in which the first calls differ."""
        steps = [step for step in self.history.first(20, "push") if isinstance(step.item, Call)]
        steps = steps[1:] if steps[2:] else steps  # the outermost is often unlike the rest
        calls = [[name_of(x) or x for x in step.item.args] for step in steps]
        columns = enumerate(zip(*calls, strict=False))
        plain = {at: c for at, c in columns if all(isinstance(v, int | str) for v in c)}
        telling = [at for at, values in plain.items() if len({*values}) > 1 or not calls[1:]]
        if not calls[1:] or all(sum(len(str(call[at])) for at in telling) <= 2 for call in calls):
            return telling
        # A tag has little room, so it is spent on a number that says more than the level does.
        levels = [len(step.stack) for step in steps]
        numbers = (at for at in telling if type(plain[at][0]) is int)
        variety = {at: len({*zip(levels, plain[at], strict=True)}) for at in numbers}
        return ([at for at in variety if variety[at] > len({*levels})] or telling)[:1]

    def _entry(self, item: Any) -> Entry | None:
        """What was written, if that is what the item stands for."""
        if self.history.keyed:
            return Entry(str(self.history.followed), item[:1], item[1])
        return item.change if isinstance(item, Call) else None

    def say(self, step: Step) -> str:
        """One sentence on what happened."""
        if step.kind == "start":
            held = f"holds {counted(len(step.stack), 'item')}" if step.stack else "is empty"
            news = self.solution_news(step)  # as the empty subset is
            return f"Nothing has happened yet. The {self.container_name} {held}.{news}"
        if step.kind == "end":
            return self.history.stopped or self._say_outcome(step).replace("….", "…")
        if step.kind == "solution":
            if self.findings.is_solution(step):
                return f"Solution {self.findings.found_by(step):,}: {self.answer_text(step.item)}."
            return f"It hands over {self.answer_text(step.item)}{self._but(step)}."
        if isinstance(step.item, Call) and step.kind in ("push", "pop"):
            call, change = short(step.item, 60), step.item.change
            after = f", after {change}" if change else ""
            verb = f"Return {clip(step.item.result, 40)}".rstrip()
            move = f"Call {call}{after}" if step.kind == "push" else f"{verb} from {call}"
        else:
            move = f"{verb_for(step)} {self.label(step.item)}"
        return f"{move}.".replace("….", "…") + self.solution_news(step)

    def answer_text(self, value: Any) -> str:
        return short(value, 60)

    def solution_news(self, step: Step) -> str:
        """What to add to the sentence of a move that makes a solution."""
        if not self.findings.is_solution(step):
            return ""
        number, first = self.findings.found_by(step), bisect_left(self.solutions, step.index) + 1
        if self.history.answers and not isinstance(self._walk, PuzzleWalk):
            which = f"s {first:,} to {number:,} are" if first < number else f" {number:,} is"
            return f" Next, solution{which} {self.history.answers_how}."
        return f" That makes solution {number:,}."

    def _say_outcome(self, end: Step) -> str:
        history = self.history
        name = history.returner or history.name
        if name == SCRIPT:
            return "The script has ended."
        if not history.yields:
            return f"Done: {name} returns {self.answer_text(end.item)}{self._but(end)}."
        wrong = history.count("solution") - len(self.findings.right_yields)
        if wrong:
            answers = counted(len(end.item), "answer")
            return f"The search is over, with {answers}, {wrong:,} of them wrong."
        noun = "answer" if end.item and not self.solutions else "solution"
        return f"The search is over, with {counted(len(end.item), noun)}."

    def _but(self, step: Step) -> str:
        return f", but {fault}" if (fault := self.fault(step.item)) else ""

    def counts(self, step: Step) -> list[str]:
        """The running totals."""
        nouns = {"reject": "rejection", "push": "push", "pop": "pop"}
        counts = [
            counted(self.history.count(kind, step.index), noun)
            for kind, noun in nouns.items()
            if kind != "reject" or self.history.count(kind)
        ]
        if self.solutions and self.solutions[0] < len(self.history):
            found = counted(self.findings.found_by(step), "solution")
            counts.append(found if self.findings.are_all else f"{found} {self.history.answers_how}")
        return counts

    # The quiz

    def choices(self, step: Step) -> list[Any]:
        """Items that someone might push next."""
        done = self.history.count("push", step.index)
        return [self.history.items[index] for index in self.history.where("push")[done : done + 3]]

    def why_not(self, step: Step, kind: str, item: Any, answer: Step) -> str:
        """Why this push or pop is wrong after `step`, when `answer` is right."""
        if kind == "pop":
            if not step.stack:
                return "There is nothing to pop."
            return "Something is pushed before the next pop."
        if answer.kind == "pop":
            return "Nothing more is pushed until something has been popped."
        return f"Something else is pushed before {self.label(item)}."

    # The search tree

    def node_text(self, step: Step) -> str:
        """The text in the node of this push. A counter such as `cols[-1]` has no one value."""
        return "" if self.history.items_change else self.tag(step.item)

    def level_number(self, place: int) -> int | None:
        """The number beside the level of the tree that has the items at this place in the stack."""
        return place

    # For subclasses

    @property
    def container_name(self) -> str:
        return self.history.container or "stack"

    @property
    def next_out(self) -> str:
        """Which item a pop takes, as in "the oldest item"."""
        return {"stack": "newest", "queue": "oldest"}.get(self.container_name, "next")

    def settled_before(self, index: int) -> Step:
        """The last step before `index` that was not a mere rejection."""
        earlier = (i for i in reversed(range(index)) if self.history.kinds[i] != "reject")
        return next((self.history[i] for i in earlier), self.history.start)

    def items(self, *kinds: str) -> list[Any]:
        """What the stack held at the start, and the items of the steps of these kinds."""
        where, items = self.history.where, self.history.items
        return [*self.history.start.stack, *(items[i] for kind in kinds for i in where(kind))]
