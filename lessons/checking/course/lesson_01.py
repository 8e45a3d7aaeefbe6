"""The exercises of lesson 1: the stack."""

from itertools import product
from random import Random
from typing import Any

from lessons.checking import Exercise, Mistake, Wrong, behaves_like, uses_stack
from lessons.checking.classes import Call
from lessons.containers import Stack
from lessons.support.words import short


def _typed(keys: str) -> str:
    text = ""
    for key in keys:
        text = text[:-1] if key == "<" else text + key
    return text


Exercise(
    "typed",
    [
        *("".join(keys) for length in range(5) for keys in product("ab<", repeat=length)),
        "cart<<t",
        "<<no<<<yes",
        "a  stakc<<ck of Plates!<",
    ],
    expected=_typed,
    demands=[uses_stack],
    mistakes=[
        Mistake(
            "the text read from the top",
            lambda attempt: attempt.answer == _typed(attempt.args[0])[::-1],
            "The letters are right, but backwards. Popping gives the newest first; "
            '`"".join(stack)` reads from the bottom.',
        ),
        Mistake(
            "the stack returned instead of a string",
            lambda attempt: isinstance(attempt.answer, Stack | list),
            'The answer should be a string, and `"".join(stack)` makes one.',
        ),
    ],
)


def _partner(text: str, position: int) -> int:
    depth = 0
    while depth := depth + (text[position] in ")]}") - (text[position] in "([{"):
        position -= 1
    return position


def _nest(random: Random, pairs: int) -> str:
    if not pairs:
        return random.choice(["", "", "x"])
    inside, pair = random.randrange(pairs), random.choice(["()", "[]", "{}"])
    return pair[0] + _nest(random, inside) + pair[1] + _nest(random, pairs - 1 - inside)


def _closing_brackets() -> list[tuple[str, int]]:
    random = Random(1)
    texts = ["()", "f(x)", "()()", "(())", "([])", "(()())"]
    texts += [_nest(random, pairs) for pairs in (3, 4, 5, 6, 8)]
    return [(text, at) for text in texts for at, char in enumerate(text) if char in ")]}"]


Exercise(
    "partner",
    _closing_brackets,
    expected=_partner,
    demands=[uses_stack],
    mistakes=[
        Mistake(
            "the bracket pushed instead of its position",
            lambda attempt: isinstance(attempt.answer, str),
            "A pop gives back what was pushed. You want a position back, so what should you push?",
        )
    ],
)


def _calls() -> list[tuple[int, list[Call]]]:
    pop, peek = ("pop",), ("peek",)
    cases: list[tuple[int, list[Call]]] = [
        (2, [("push", "a"), peek, pop]),
        (2, [("push", "a"), ("push", "b"), pop, pop]),
        (1, [pop]),
        (1, [peek]),
        (1, [("push", "a"), ("push", "b"), pop]),
        (2, [("push", 0), ("push", None), peek, pop, pop, pop]),
    ]
    random = Random(1)
    for capacity in 1, 2, 2, 3, 3, 4:
        cases.append(
            (capacity, [random.choice([("push", n), ("push", n), pop, peek]) for n in range(16)])
        )
    return cases


def _use_and_look_inside(theirs: Any, capacity: int, calls: list[Call]) -> None:
    behaves_like(lambda size: Stack(capacity=size))(theirs, capacity, calls)
    stack, items = theirs(capacity), list("abcd"[:capacity])
    for top, item in enumerate(items):
        stack.push(item)
        slots, index = list(getattr(stack, "slots", ())), getattr(stack, "top", None)
        if len(slots) != capacity or slots[: top + 1] != items[: top + 1] or index != top:
            raise Wrong(
                f"After pushing {short(items[: top + 1])}, `slots` is {short(slots)} and `top` is "
                f"{short(index)}. The length of `slots` should stay {capacity}, with the items "
                f"from slot 0 upwards, and `top` should be {top}."
            )


Exercise(
    "array_stack",
    _calls,
    drive=_use_and_look_inside,
    mistakes=[
        Mistake(
            "a push past the last slot",
            lambda attempt: "assignment index out of range" in str(attempt.error),
            "There is no slot with that index. What is `top` when the stack is full, and which "
            "exception should `push` raise then?",
        ),
        Mistake(
            "self left out",
            lambda attempt: (
                isinstance(attempt.error, NameError)
                and any(name in str(attempt.error) for name in ("'top'", "'slots'"))
            ),
            "Inside a method, the stack's own variables are `self.top` and `self.slots`.",
        ),
    ],
)
