"""A whole script on the slider, as it is: the cell magic `%%replay`, and `lessons replay`."""

import ast
import builtins
import linecache
import sys
import textwrap
import tokenize
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from types import FunctionType
from typing import Any
from unittest.mock import patch

from lessons.board import Board
from lessons.maze import Maze
from lessons.recording import record_followed
from lessons.show.player.slider import Player, replay
from lessons.show.views.view import SCRIPT

MOST_SAVED = 1000  # steps, which take about a minute
_FOR_THE_RUN = "follow", "limit", "seconds", "megabytes"


def replay_script(
    source: str, file: str, options: str = "", names: Mapping[str, Any] = {}
) -> Player:
    """Run `source` with names of its own. `options` are `replay`'s, as they would be typed.

    They may use `names`, and the names that the script defines, as in `view=Maze(grid)`.
    """
    keywords, source = _keywords(options), textwrap.dedent(source)
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    # Without `__builtins__`, an import that a library makes from C fails.
    own: dict[str, Any] = {"__name__": "__main__", "__file__": file, "__builtins__": builtins}
    script = FunctionType(compile(source, file, "exec"), own, SCRIPT)
    known = {**names, "Board": Board, "Maze": Maze}
    limits = {name: eval(keywords.pop(name), known) for name in _FOR_THE_RUN if name in keywords}
    with patch("sys.argv", [file]):  # and not the kernel's
        history = record_followed(script, **limits)
    if history.grid_name:  # as it was before the search wrote on it
        own = own | {history.grid_name: history.start.grid}
    known = {**names, **own, "Board": Board, "Maze": Maze}
    return replay(history, **{name: eval(code, known) for name, code in keywords.items()})


def save_script(file: Path, out: Path) -> str:
    """Save the replay of a file, and say in words what it holds."""
    sys.path.insert(0, str(file.parent))  # as Python does, for the modules beside it
    try:
        with tokenize.open(file) as source:
            player = replay_script(source.read(), str(file))
    except SyntaxError as error:
        raise ValueError(f"{file} is not Python: {error}") from None
    steps = range(min(player.last + 1, MOST_SAVED))
    player.save(out, steps)
    return f"{player!r}\nSteps 0 to {steps[-1]:,} of {player.last:,} are in {out}."


def _keywords(options: str) -> dict[str, str]:
    try:
        call: Any = ast.parse(f"replay({options}\n)", mode="eval").body
    except SyntaxError:
        call = None
    if not isinstance(call, ast.Call) or call.args:
        raise ValueError(
            f"%%replay takes options with commas between them, as in "
            f"`%%replay view=Board(4), tree=True`, not `{options}`"
        )
    return {str(keyword.arg): ast.unparse(keyword.value) for keyword in call.keywords}


def load_ipython_extension(shell: Any) -> None:
    def replay(options: str, cell: str) -> Player:
        """Run this cell as a whole script, and put it on a slider. It takes `replay`'s options."""
        file = f"<script {sha256(cell.encode()).hexdigest()[:8]}>"
        return replay_script(f"\n{cell}", file, options, shell.user_ns)  # the magic is line 1

    shell.register_magic_function(replay, "cell")
