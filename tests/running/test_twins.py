"""Generated searches, right and wrong, against a twin that writes down what really happens."""

import itertools
from copy import deepcopy

import pytest

from lessons import Board, Queue, Stack, record, replay
from lessons.show.player.script import replay_script
from lessons.support.words import short
from tests.programs.edited import as_a_cell

SEARCH = """
def solve(n, spy=lambda *_: None):
    grid, cols, found = [[0] * n for _ in range(n)], {start}, []
    {alias}
    def go(row, cols):
        if row == n:
            {store}  #SPY spy("answer", grid, cols)
            return
        for col in range(n):
            if all(abs(col - c) not in {clashes} for r, c in enumerate(cols[:row])):
                grid[row][col] = row + 1
                {choose}
                go(row + 1, {handed})  #SPY spy("call", grid, {handed})
                {unchoose}
                {erase}

    go(0, cols)  #SPY
    spy("end", grid, cols)
    return found
"""
STYLES = {
    "append": ("[]", "", "cols.append(col)", "cols", "cols.pop()"),
    "alias": ("[]", "put, take = cols.append, cols.pop", "put(col)", "cols", "take()"),
    "assign": ("[-9] * n", "", "cols[row] = col", "cols", "pass"),
    "copy": ("[]", "", "pass", "cols + [col]", "pass"),
    "one line": ("[-9] * n", "", "new = cols[:]; new[row] = col", "new", "pass"),
}
FAULTS = {
    "right": {},
    "never erased": {"erase": "pass"},
    "no copy": {"store": "found.append(cols)"},
    "no diagonals": {"clashes": "(0,)"},
}


def source_of(style, fault):
    parts = dict(
        zip(["start", "alias", "choose", "handed", "unchoose"], STYLES[style], strict=True)
    )
    parts |= {"store": "found.append(cols[:])", "erase": "grid[row][col] = 0"}
    return SEARCH.format(**parts | {"clashes": "(0, row - r)"} | FAULTS[fault])


def truth(source, n):
    """The twin looks at the variables just before each line that is marked."""
    lines, seen = [], []
    for line in source.splitlines():
        code, _, look = line.partition("#SPY")
        lines += [" " * (len(code) - len(code.lstrip())) + look.strip(), code]

    def spy(what, grid, cols):
        seen.append((what, tuple(map(tuple, grid)), tuple(cols)))

    as_a_cell("\n".join(lines))(n, spy)
    return seen


@pytest.mark.parametrize(("style", "fault"), list(itertools.product(STYLES, FAULTS)))
def test_the_replay_agrees_with_the_twin(style, fault):
    source = source_of(style, fault)
    seen, history = truth(source, 4), record(as_a_cell(source), 4, follow=True, seconds=None)
    calls = [(grid, cols) for what, grid, cols in seen if what == "call"]
    pushes = [history[index] for index in history.where("push")]
    pushes = pushes[len(pushes) - len(calls) :]  # the outermost call may be one too
    assert [step.grid for step in pushes] == [grid for grid, _ in calls]
    assert history.end.grid == seen[-1][1]
    for step, (_, cols) in zip(pushes, calls, strict=True):
        chosen = [item if type(item) is int else item[1] for item in step.stack]
        assert tuple(chosen) == cols[: len(chosen)], short(step.stack)

    answers = [grid for what, grid, _ in seen if what == "answer"]
    assert [history[step - 1].grid for step in replay(history).solutions] == answers
    view = replay(history, view=Board(4))._all_reels[0].view
    is_right = fault in ("right", "never erased") or (
        fault == "no copy" and STYLES[style][3] != "cols"
    )
    assert view.findings.is_success(history.end) == is_right


LOOP = """
from collections import deque
from heapq import heappop, heappush
todo = {kind}([(0, [])])
while todo:
    spy(todo)
    depth, path = {take}
    for way in (1, 2) if depth < 2 else ():
        longer = {path}
        longer.append(way)
        item, other = (depth + 1, longer), (2, [way])
        {put}
"""
LOOPS = {
    "stack": ("list", "todo.pop()", "todo.append(item)"),
    "queue": ("deque", "todo.popleft()", "todo.append(item)"),
    "added to": ("list", "todo.pop()", "todo += [item]"),
    "rebound": ("list", "todo.pop(0)", "todo = [item] + todo"),
    "two at the left": ("deque", "todo.popleft()", "todo.extendleft([other, item])"),
    "on several lines": ("list", "heappop(\n todo\n)", "heappush(\n todo,\n item\n)"),
    "in brackets": ("list", "todo[-1]; todo = (\n todo[:-1]\n)", "todo = (\n todo + [item]\n)"),
    "from the middle": ("list", "todo.pop(len(todo) // 2)", "todo.extend([other, item])"),
}


@pytest.mark.parametrize("path", ["path[:]", "path"], ids=["copied", "shared"])
@pytest.mark.parametrize("style", LOOPS)
def test_a_scripts_loop_agrees_with_its_twin(style, path):
    parts = dict(zip(["kind", "take", "put"], LOOPS[style], strict=True))
    source, seen = LOOP.format(path=path, **parts), []
    exec(source, {"spy": lambda todo: seen.append(sorted(deepcopy(todo)))})
    history = replay_script(source.replace("spy(todo)", "pass"), f"<{style}, {path}>").history
    pops = (history[index] for index in history.where("pop"))
    assert [sorted([*pop.stack, pop.item]) for pop in pops] == seen


@pytest.mark.parametrize("container", [Stack, Queue])
def test_items_of_our_own_containers_that_share_a_list(container):
    def share():
        waiting, path = container(), []
        for number in range(4):
            path.append(number)
            waiting.push({"path": path})

    assert record(share)[-1].stack == ({"path": [0, 1, 2, 3]},) * 4
