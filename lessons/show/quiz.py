"""Be the algorithm: the learner chooses each push and pop of a history."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from lessons.history import History, Step
from lessons.show import draw
from lessons.show.player import FOOTER, as_history
from lessons.show.poster import Poster
from lessons.show.reel import Reel
from lessons.show.screen import Screen
from lessons.show.showpiece import Showpiece
from lessons.show.stills import Bundle, bundle
from lessons.show.view import View
from lessons.support.words import clip, counted


def quiz(
    function: Callable[..., Any] | History,
    /,
    *args: Any,
    view: Callable[[History], View] | None = None,
    questions: int = 20,
    **options: Any,
) -> "Quiz":
    """Ask for the first pushes and pops of `function(*args)`, or of a history, one at a time."""
    return Quiz(Reel(as_history(function, args, options), view), questions)


class Quiz(Showpiece):
    def __init__(self, reel: Reel, questions: int) -> None:
        if not isinstance(questions, int) or questions < 1:
            raise ValueError(f"questions must be a whole number, 1 or more, not {questions!r}")
        self._reel = reel
        self._moves = reel.history.where("push", "pop")[:questions]
        if not self._moves:
            raise ValueError(
                reel.history.stopped or "there is no push or pop to ask about: use a Stack()"
            )
        self.score = self._asked = 0  # a point for each question answered right at the first try
        self._wrong: set[int] = set()

    def __repr__(self) -> str:
        return f"Quiz of {counted(len(self._moves), 'question')} on {self._reel.facts()}"

    def _still(self) -> Bundle:
        poster = Poster([self._reel], False, 130, FOOTER)
        choices = [self._name(*choice) for choice in self._choices(0)]
        state = self._reel.position(self._state(0).index)
        pixels = poster.canvas.paint(lambda: poster.compose(state, question=choices))
        return bundle(pixels, 830, repr(self))

    def _state(self, number: int) -> Step:
        """The step before a question. The tests just before a move would give it away."""
        return self._reel.view.settled_before(self._moves[number])

    def _name(self, kind: str, item: Any) -> str:
        return "pop" if kind == "pop" else f"push {clip(self._reel.view.label(item), 24)}"

    def _choices(self, number: int) -> list[tuple[str, Any]]:
        answer, view = self._reel.history[self._moves[number]], self._reel.view
        items = [*view.choices(self._state(number)), *[answer.item] * (answer.kind == "push")]
        distinct = {self._key(item): item for item in reversed(items)}
        order = sorted(distinct, key=lambda key: (len(key), key))
        return [*(("push", distinct[key]) for key in order), ("pop", None)]

    def _key(self, item: Any) -> str:
        return self._reel.view.label(tuple(item) if isinstance(item, list) else item)

    def _build(self) -> list[Any]:
        self._screen = Screen(self._reel, self._make, source=False)
        self._question = self._make(widgets.HTML)
        most = max(len(self._choices(number)) for number in range(len(self._moves)))
        self._buttons = [self._button("", partial(self._answer, slot)) for slot in range(most)]
        self._again = self._button("Start again", self._restart)
        self._row = self._make(widgets.HBox, "bt-choices")
        side = self._make(widgets.VBox, "bt-ask", children=[self._question, self._row])
        self._screen.box.children += (side,)
        self._restart()
        return [self._make(widgets.Box, "bt-screens", children=[self._screen.box])]

    def _restart(self) -> None:
        self.score = self._asked = 0
        self._wrong.clear()
        self._show("You are the algorithm. Choose each push and pop that it would make.", draw.GREY)

    def _answer(self, slot: int) -> None:
        if self._asked == len(self._moves) or slot >= len(self._choices(self._asked)):
            return  # a second click that was on its way when the buttons changed
        kind, item = self._choices(self._asked)[slot]
        answer, view = self._reel.history[self._moves[self._asked]], self._reel.view
        if kind == answer.kind and (kind == "pop" or self._key(item) == self._key(answer.item)):
            self.score += not self._wrong
            self._asked += 1
            self._wrong.clear()
            self._show(f"✓ Right. {view.say(answer)}", draw.GOOD)
        else:
            self._wrong.add(slot)
            reason = view.why_not(self._state(self._asked), kind, item, answer)
            self._show(f"✗ Not {self._name(kind, item)}. {reason}", draw.WRONG)

    def _show(self, sentence: str, accent: str) -> None:
        total = len(self._moves)
        if self._asked == total:
            step = self._reel.history[self._moves[-1]]
            text = f"<b>Finished: {self.score} of {total}</b> right at the first try."
            self._row.children = [self._again]
        else:
            step, choices = self._state(self._asked), self._choices(self._asked)
            text = f"<b>What comes next?</b><br>Question {self._asked + 1} of {total}"
            text += f" · score {self.score}"
            for slot, (button, choice) in enumerate(zip(self._buttons, choices, strict=False)):
                button.description, button.disabled = self._name(*choice), slot in self._wrong
            self._row.children = self._buttons[: len(choices)]
        self._question.value = f'<div class="bt-question">{text}</div>'
        self._screen.show(step, say=(sentence, accent))
