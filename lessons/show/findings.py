"""Where in a history the solutions stand, whether the code yields, returns or collects them."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np

from lessons.history import Call, History, Step
from lessons.puzzle import Cell
from lessons.show.positions import is_number, parts, places_of_pushes, queens_in

Word = tuple[Hashable, ...]  # a result, as the choices that make it
Hits = list[tuple[int, Word]]  # the index of a step, and the result that stands there


class Findings:
    """The half of a View that judges. With no puzzle, only the results say what a solution is."""

    def __init__(self, history: History, puzzle: Any = None) -> None:
        self.history = history
        self.puzzle: Any = history.args[0] if puzzle is None and history.args else puzzle

    def fault(self, value: Any) -> str | None:
        """What is wrong with an answer, as a clause: "" if nothing is, None if we cannot tell."""
        return None

    def bears_out(self, step: Step) -> bool:
        """Does the search support an answer that `fault` cannot judge, such as True or a count?"""
        return True

    @cached_property
    def reached(self) -> Sequence[int]:
        """The indices of the steps that leave one of the results on the stack."""
        history = self.history
        if self._spelt or not (history.nested or history.start.grid is not None):
            return self._spelt
        return _first_complete(self._results, partial(_held_by_the_top, history))

    @cached_property
    def solutions(self) -> Sequence[int]:
        """The indices of the steps at which a solution stands; the outcome's is len(history).

        Set it to (), and nothing is announced as a solution or shown in the colour of success.
        """
        history, reported, last = self.history, self.reported, self.last_move
        if reported and reported[0] < last:  # handed over as they were found
            return reported
        reached = self.reached
        if reported and len(reached) <= 1 and min(reached, default=last) >= last:
            return reported
        if history.yields or len(reached) > 1 or not self._accepts(history.end):
            return reached
        return [*(index for index in reached if index < last), len(history)]

    def is_solution(self, step: Step) -> bool:
        before = bisect_right(self.solutions, step.index)
        return before > 0 and self.solutions[before - 1] == step.index

    def is_success(self, step: Step) -> bool:
        """Has this step earned the colour of success?"""
        if step.kind in ("solution", "end"):
            return bool(self.solutions) and self._accepts(step)
        return step.kind != "start" and self.is_solution(step)

    def unwinds(self, step: Step) -> bool:
        """Is this one of the pops that follow the last solution, with no push to come?"""
        pushes = self.history.where("push")
        if self.history.yields or not (pushes and self.solutions):
            return False
        before = bisect_right(self.solutions, step.index - 1)
        return before > 0 and pushes[-1] <= self.solutions[before - 1]

    def found_by(self, step: Step) -> int:
        return bisect_right(self.solutions, min(step.index, len(self.history) - 1))

    def fault_at(self, step: Step) -> str | None:
        """`fault`, of what this step hands over."""
        return self._last_fault if step.kind == "end" else self.fault(step.item)

    @cached_property
    def _last_fault(self) -> str | None:
        return self.fault(self.history.result)

    def _accepts(self, step: Step) -> bool:
        history = self.history
        if step.kind == "end" and (history.stopped or not history.found):
            return False
        if step.kind == "end" and history.yields:
            return len(self.reported) == history.count("solution")
        fault = self.fault_at(step)
        return self.bears_out(step) if fault is None else not fault

    @cached_property
    def reported(self) -> list[int]:
        """The "solution" steps whose answer is not wrong."""
        return [i for i in self.history.where("solution") if self._accepts(self.history[i])]

    @cached_property
    def _results(self) -> list[Sequence[Any]]:
        """The ways to read what was handed over: as many results, or as one."""
        history = self.history
        if history.yields:
            return [[history.items[index] for index in history.where("solution")]]
        whole = history.result
        pair = whole if isinstance(whole, tuple) and len(whole) == 2 else ()  # as in (count, list)
        return [reading for value in (whole, *pair) for reading in (parts(value), [value])]

    @cached_property
    def _spelt(self) -> Sequence[int]:
        return _first_complete(self._results, partial(_spelt_by_the_stack, self.history))

    @property
    def last_move(self) -> int:
        return max([-1, *self.history.where("push")[-1:], *self.history.where("pop")[-1:]])

    @cached_property
    def stack_is_path(self) -> bool:
        """Does the stack hold the choices made so far? Then it has a search tree."""
        history = self.history
        if history.container != "stack":
            return False
        return history.nested or any(len(history[i].stack) > 1 for i in self._spelt[-50:] if i >= 0)

    @cached_property
    def branching(self) -> Sequence[int]:
        """The indices of the pushes and pops that shape the tree."""
        return self.history.where("push", "pop")

    @property
    def stars(self) -> Sequence[int]:
        """The solutions that belong to a node. One handed over after the last pop does not."""
        last, solutions = self.last_move, self.solutions
        if last < 0 or self.history.kinds[last] == "push":
            return solutions
        on_the_way = bool(solutions) and solutions[0] < last
        return [index for index in solutions if on_the_way and index < len(self.history)]

    @property
    def knows_dead_ends(self) -> bool:
        """Is a leaf that is not a solution sure to be a dead end?"""
        history = self.history
        if history.yields and not history.found:
            return True
        said_none = not history.found and history.result is not None
        return bool(self.stars) or said_none


class PuzzleFindings(Findings):
    """On a board or in a maze, we can tell a solution for ourselves."""

    def answers(self, value: Any) -> list[list[Cell]]:
        """The boards or paths that were handed over in `value`, if it can be read."""
        raise NotImplementedError

    def flaw(self, cells: Sequence[Cell]) -> str:
        raise NotImplementedError

    def arrivals(self, short: bool) -> Sequence[int]:
        """The steps at which the search has a solution, or is one right move `short` of one."""
        raise NotImplementedError

    def completed(self, step: Step) -> list[Cell]:
        """The solution at one of the `arrivals`."""
        raise NotImplementedError

    def fault(self, value: Any) -> str | None:
        answers = self.answers(value)
        for number, cells in enumerate(answers, start=1):
            if flaw := self.flaw(cells):
                which = f"number {number:,}" if len(answers) > 1 else "that"
                return f"{which} is no solution: {flaw}"
        return "" if answers else None

    def bears_out(self, step: Step) -> bool:
        if is_number(step.item) and step.item <= 0:
            return False
        return self.history.cut_short or (bool(self.reached) and self.reached[0] <= step.index)

    @cached_property
    def arrived(self) -> Sequence[int]:
        return self.arrivals(short=False)

    @cached_property
    def _nearly(self) -> Sequence[int]:
        """Some programs see that the last move is right, and never make it."""
        return () if self.arrived else self.arrivals(short=True)

    @cached_property
    def reached(self) -> Sequence[int]:
        history, nearly = self.history, self._nearly
        if not (nearly and history.found):
            return self.arrived
        if answers := set(map(frozenset, self.answers(history.result))):
            return [i for i in nearly if frozenset(self.completed(history[i])) in answers]
        if history.result is True:
            return [i for i in nearly if i >= max(history.where("push"), default=0)]
        return nearly if is_number(history.result) and history.result == len(nearly) else ()

    @property
    def knows_dead_ends(self) -> bool:
        return bool(self.stars) or not (self.arrived or self._nearly)

    def shown(self, step: Step) -> list[Cell] | None:
        """The answer to draw at this step in place of the stack, if there is one."""
        history = self.history
        if step.kind == "solution" or (step.kind == "end" and not history.yields):
            answers = self._outcome if step.kind == "end" else self.answers(step.item)
            if answers:
                return answers[0]
        if not self.is_solution(step):
            return None
        earlier = self.reached[: bisect_right(self.reached, step.index)]
        return self.completed(history[earlier[-1]]) if earlier and earlier[-1] >= 0 else None

    @cached_property
    def _outcome(self) -> list[list[Cell]]:
        """The one answer that was returned, or the first wrong one of many."""
        answers = self.answers(self.history.result)
        return answers if len(answers) == 1 else [cells for cells in answers if self.flaw(cells)]


def _first_complete(
    readings: list[Sequence[Any]], search: Callable[[set[Word]], Iterator[Hits]]
) -> list[int]:
    """The steps of the first search that finds every result. To find only some proves nothing."""
    for results in readings:
        for words in _spellings(results):
            for hits in search(words):
                if len({word for _, word in hits}) == len(words):
                    return [index for index, _ in hits]
    return []


def _spellings(results: Sequence[Any]) -> Iterator[set[Word]]:
    """The results as they are; and, if each is a grid with one mark in a row, the marks' places."""
    if not results or not all(isinstance(each, list | tuple | str) for each in results):
        return
    yield {tuple(map(_frozen, each)) for each in results}
    if all(each and isinstance(each[0], list | tuple | str) for each in results):
        marks = [queens_in(each, len(each)) or [] for each in results]
        if all(len(squares) == len(each) for squares, each in zip(marks, results, strict=True)):
            yield {tuple(col for _, col in squares) for squares in marks}
            yield {tuple(row for row, _ in sorted(s, key=lambda cell: cell[1])) for s in marks}


def _frozen(value: Any, depth: int = 3) -> Hashable:
    """Equal for a list and a tuple with the same contents. None of the user's code runs."""
    if isinstance(value, list | tuple) and depth:
        return tuple(_frozen(part, depth - 1) for part in value)
    return value if isinstance(value, int | float | str | None) else id(value)


def _spelt_by_the_stack(history: History, words: set[Word]) -> Iterator[Hits]:
    """Walk down a trie of the results as the stack grows, so that a move costs one look-up."""
    if history.container != "stack" or not (pushes := history.where("push")):
        return
    end = object()
    trie: dict[Any, Any] = {}
    for word in words:
        node = trie
        for letter in word:
            node = node.setdefault(letter, {})
        node[end] = word
    readers: list[Callable[[Any], Any]] = [lambda item: item]
    if isinstance(history.items[pushes[0]], list | tuple):  # a choice may be (place, value)
        readers += [lambda item: parts(item)[-1], lambda item: parts(item)[0]]
    first = [(-1, item) for item in history.start.stack]
    moves = history.where("push", "pop")
    for read in readers:
        nodes: list[Any] = [trie]
        hits = [(-1, trie[end])] if end in trie else []
        try:
            for index, item in (*first, *((i, history.items[i]) for i in moves)):
                if index >= 0 and history.kinds[index] == "pop":
                    nodes.pop()
                    continue
                nodes.append(nodes[-1] and nodes[-1].get(_frozen(read(item))))
                if nodes[-1] and end in nodes[-1]:
                    hits.append((index, nodes[-1][end]))
        except IndexError:  # not every item has parts
            return
        yield hits


def _held_by_the_top(history: History, words: set[Word]) -> Iterator[Hits]:
    """Leaves that have a result as an argument of their call, as their item, or as their grid."""
    pushes, places = history.where("push"), places_of_pushes(history)
    leaves = np.append(places[1:] <= places[:-1], True)[: len(places)]
    if has_grid := history.start.grid is not None:
        leaves &= places == places.max(initial=0)  # only a full grid is worth a look
    sizes, hits = set(map(len, words)), []
    for leaf in (history[pushes[number]] for number in np.flatnonzero(leaves)):
        values = leaf.item.args if isinstance(leaf.item, Call) else [leaf.item]
        spelt = {
            tuple(map(_frozen, value))
            for value in ([leaf.grid] if has_grid else values)
            if isinstance(value, list | tuple | str) and len(value) in sizes
        }
        hits += [(leaf.index, word) for word in spelt & words][:1]
    yield hits
