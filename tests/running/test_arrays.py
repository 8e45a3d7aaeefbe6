"""An array with a counter is a stack, in each of the ways in which textbooks write one."""

import pytest

from lessons.show.player.script import replay_script

SEARCH = """
stack, top = [{blank}] * 100, {empty}
class ArrayStack:
    def __init__(self):
        self.slots, self.size = [None] * 100, 0
    def push(self, item):
        self.slots[self.size] = item
        self.size += 1
    def pop(self):
        self.size -= 1
        return self.slots[self.size]
own = ArrayStack()
node = 1
{push}  #SPY spy("push", node)
for turn in range(7):
    {pop}  #SPY spy("pop", node)
    for node in (node * 2, 9) if node < {limit} else ():
        {push}  #SPY spy("push", node)
"""
STYLES = {
    "at the top": (-1, "top += 1\nstack[top] = node", "node = stack[top]\ntop -= 1"),
    "from 1": (0, "top = top + 1\nstack[top] = node", "node = stack[top]\ntop = top - 1"),
    "above it": (0, "stack[top] = node\ntop += 1", "top -= 1\nnode = stack[top]"),
    "at the top, one line": (-1, "top += 1; stack[top] = node", "node = stack[top]; top -= 1"),
    "above it, one line": (0, "stack[top] = node; top += 1", "top -= 1; node = stack[top]"),
    "cleared": (
        -1,
        "top += 1\nstack[top] = node",
        "node = stack[top]\nstack[top] = None\ntop -= 1",
    ),
    "through a call": (
        -1,
        "top += 1\nstack[top] = (lambda: node)()",
        "node = stack[top]\ntop -= 1",
    ),
    "on several lines": (
        0,
        "stack[top] = int(\n node\n)\ntop += 1",
        "top = (\n top - 1\n)\nnode = stack[top]",
    ),
    "in a class": (0, "own.push(node)", "node = own.pop()"),
}
QUEENS = """
n, k = 5, 1
x = [0] * (n + 1)
while k > 0:
    x[k] += 1
    while x[k] <= n and any(abs(x[k] - x[i]) in (0, k - i) for i in range(1, k)):
        x[k] += 1
    if x[k] > n:
        k -= 1
    elif k == n:
        print(x[1:])
    else:
        k += 1
        x[k] = 0
"""


def script_of(style, blank):
    empty, push, pop = STYLES[style]
    lines = []
    for line in SEARCH.splitlines():
        indent = "\n" + line[: -len(line.lstrip())]
        parts = {"push": push.replace("\n", indent), "pop": pop.replace("\n", indent)}
        lines.append(line.format(blank=blank, empty=empty, limit=8, **parts))
    return "\n".join(lines)


@pytest.mark.parametrize("blank", [None, 0, 9])
@pytest.mark.parametrize("style", STYLES)
def test_its_steps_agree_with_a_twin(style, blank):
    source, seen = script_of(style, blank), []
    exec(source.replace("  #SPY", ";"), {"spy": lambda *move: seen.append(move)})
    history = replay_script(source, f"<{style}, {blank}>").history
    assert [(step.kind, step.item) for step in history] == seen and len(seen) == 14


def test_a_start_that_looks_like_an_unused_slot_spoils_no_later_step():
    source = script_of("at the top", 1).replace("top += 1\nstack[top] = node", "top = 0", 1)
    history = replay_script(source, "<unseen start>").history
    assert [step.stack for step in history[:4]] == [(2,), (2, 9), (2,), ()]


def test_queens_that_count_along_their_rows(capsys):
    plain = replay_script(QUEENS, "<queens>")
    assert plain.history.notes == ["The stack is `x`, as far as `k` counts."]
    assert plain._all_reels[0].view.advice == ["For a better picture, add `view=Board(5)`."]
    player = replay_script(QUEENS, "<queens>", "view=Board(5)")
    walk = player._all_reels[0].view._walk
    boards = (walk.solution_at(player.history[step - 1]) for step in player.solutions)
    shown = [str([col + 1 for _, col in board]) for board in boards]
    assert shown == capsys.readouterr().out.splitlines()[:10] and len(plain.solutions) == 10


@pytest.mark.parametrize(
    "source",
    [
        "a, n = [0] * 9, 0\nwhile n < 5:\n    a[n] = n + 1\n    n += 1",
        "a, n = [3, 1, 2], 2\nwhile n >= 0:\n    print(a[n])\n    n -= 1",
        "a, n = [0] * 9, 8\nwhile n >= 0:\n    a[n] = n\n    n -= 1",
        "a, n = [5, 6, 7, 1], 3\nwhile n:\n    a[n] = a[n - 1]\n    n -= 1",
        "a, t = [0] * 9, 0\nfor _ in 'abc':\n    a[t] = 7\n    a[t + 1] = a[t + 2] = 8\n"
        "    t += 3\n    t -= 1",
    ],
    ids=["filled", "read backwards", "filled backwards", "shifted", "written past its counter"],
)
def test_other_uses_of_a_counter_are_no_stack(source):
    assert replay_script(source, "<no stack>").history.followed is None
