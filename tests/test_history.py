import inspect
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

from lessons import Board, Queue, Stack, Visited, queens, record
from lessons.recording import report


@pytest.mark.parametrize("kind", [Stack, Queue])
@pytest.mark.parametrize("seed", range(6))
def test_every_step_equals_the_live_state(kind, seed):
    rng = random.Random(seed)
    line, marks, truth = kind(range(seed)), Visited(range(seed)), []

    def wander():
        for _ in range(1500):
            moves = [line.push, marks.add, marks.discard] + [lambda _: line.pop()] * bool(line)
            rng.choice(moves)(rng.randrange(40))
            truth.append((tuple(line), set(marks)))

    history = record(wander)
    assert history.start.stack == tuple(range(seed))
    assert [(step.stack, step.visited) for step in history] == truth
    assert (history.end.stack, history.end.visited) == truth[-1]


@dataclass
class Node:
    path: list


@pytest.mark.parametrize(
    "wrap", [lambda x: x, lambda x: (1, x), lambda x: {"path": x}, lambda x: [[x]], Node]
)
def test_a_step_keeps_an_item_as_it_was(wrap):
    def changer():
        live = [1]
        Stack().push(wrap(live))
        yield live
        live.append(2)

    history = record(changer)
    assert history[0].item == history[0].stack[0] == wrap([1])
    assert history[1].item == [1]
    assert history.result == [[1, 2]]


def test_a_yielded_stack_is_kept_as_it_was():
    def leaker():
        stack = Stack([1])
        yield stack
        stack.pop()

    assert record(leaker)[1].item == [1]


def test_two_containers_are_never_mixed():
    def both():
        unused, first, second = Stack(), Queue(), Stack()
        first.push(1)
        second.push(2)
        first.push(3)
        return unused

    history = record(both)
    assert [step.stack for step in history] == [(1,), (1, 3)]
    assert (history.container, history.others) == ("queue", True)


def test_each_step_names_the_solvers_line():
    source, first = inspect.getsourcelines(queens.all_solutions)
    words = {"push": ".push(", "pop": ".pop(", "reject": ".is_safe(", "solution": "yield"}
    for step in record(queens.all_solutions, Board(4)):
        assert words[step.kind] in source[step.line - first]


def test_indirect_changes_are_recorded_at_the_callers_line():
    def indirect():
        marks = Visited([1])
        marks |= {2}
        marks.remove(1)
        report("reject", 3)

    first = indirect.__code__.co_firstlineno
    steps = [(step.kind, step.line - first) for step in record(indirect)]
    assert steps == [("visit", 1), ("visit", 2), ("unvisit", 3), ("reject", 4)]


def test_a_stopped_generator_keeps_what_it_found():
    history = record(queens.all_solutions, Board(4), limit=40)
    assert history.result == [[1, 3, 0, 2]]


def test_arguments_and_indices():
    history = record(lambda a, b: Stack([a, b]), 1, b=2)
    assert history.args == (1, 2)
    assert [step.item for step in history[::-1]] == [history[-1].item, history[0].item] == [2, 1]
    with pytest.raises(IndexError, match="no step 2"):
        history[2]


def test_a_call_in_place_of_a_function_is_explained():
    with pytest.raises(TypeError, match="not record\\(solve\\(board\\)\\)"):
        record(queens.first_solution(Board(4)))


@pytest.mark.parametrize("kind", [Stack, Queue])
@pytest.mark.parametrize("seed", range(4))
def test_an_item_changed_on_top_is_shown_as_it_is(kind, seed):
    rng, truth = random.Random(seed), []

    def wander():
        line, marks = kind(), Visited()
        for _ in range(300):
            if line:
                line.peek()[0] += rng.randrange(2)
            moves = [lambda: line.push([0]), lambda: marks.add(1)] + [line.pop] * bool(line)
            truth.append((repr(rng.choice(moves)()), repr(tuple(line))))

    steps = [(s.item if s.kind == "pop" else None, s.stack) for s in record(wander)]
    assert [(repr(item), repr(stack)) for item, stack in steps] == truth


def test_the_last_change_shows_in_the_outcome():
    def late():
        stack = Stack([Node([])])
        stack.peek().path.append(1)

    history = record(late)
    assert (history[0].stack, history.end.stack) == ((Node([]),), (Node([1]),))


@pytest.mark.parametrize("side", [7, 200])
def test_a_snapshot_copies_few_objects_whatever_the_item_refers_to(side):
    class Square:
        copies = 0

        def __init__(self, grid, parent):
            self.grid, self.parent, self.trail = grid, parent, [1]

        def __copy__(self):
            Square.copies += 1
            twin = Square(None, None)
            vars(twin).update(vars(self))
            return twin

    grid, square = [], None
    grid += [[square := Square(grid, square) for _ in range(side)] for _ in range(side)]
    history = record(lambda: Stack([square]) and square.trail.append(2))
    assert Square.copies < 100
    assert (history[0].item.trail, history.end.stack[0].trail) == ([1], [1, 2])


def test_a_thread_that_the_run_starts_is_recorded():
    def threaded():
        stack = Stack()
        with ThreadPoolExecutor(1) as pool:
            pool.submit(stack.push, 1).result()
        stack.push(2)

    assert [step.stack for step in record(threaded)] == [(1,), (1, 2)]


def test_a_push_by_an_older_thread_ends_the_history_and_says_so():
    def threaded():
        stack = Stack([1])
        pool.submit(stack.push, 2).result()
        stack.pop()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        history = record(threaded)
    assert ([step.stack for step in history], history.cut_short) == ([(1,)], True)
    assert "Another thread" in history.notes[0]


def test_a_nested_record_is_seen_or_owned_up_to():
    def outer():
        stack = Stack([1])
        record(stack.push, 2)
        stack.pop()

    assert [step.stack for step in record(outer)] == [(1,), (1, 2), (1,)]
    assert "called `record`" in record(lambda: record(Stack, [1])).notes[0]
