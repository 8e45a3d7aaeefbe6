"""Keep guarded code from flooding the notebook's output or shutting its kernel down."""

import builtins
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO

MAX_CHARACTERS = 20_000
MAX_DISPLAYS = 50


class _Capped:
    """A stream that goes quiet once it has said enough."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._room = MAX_CHARACTERS

    def write(self, text: str) -> int:
        room, self._room = self._room, self._room - len(text)
        if room >= 0:
            self._stream.write(text[:room])
            if self._room < 0:
                self._stream.write(f"\n[output after {MAX_CHARACTERS:,} characters is left out]\n")
        return len(text)

    def flush(self) -> None:
        if self._room >= 0:
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _first_few(publish: Callable[..., None]) -> Callable[..., None]:
    turns = iter(range(MAX_DISPLAYS))

    def capped(*args: Any, **kwargs: Any) -> None:
        if next(turns, None) is not None:
            publish(*args, **kwargs)

    return capped


def running_shell() -> Any:
    """The IPython shell, or None outside one. It never imports IPython."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


@contextmanager
def contained() -> Iterator[None]:
    swaps: list[tuple[Any, str, Any]] = [
        (sys, "stdout", _Capped(sys.stdout)),
        (sys, "stderr", _Capped(sys.stderr)),
        (builtins, "exit", sys.exit),  # the usual exit() closes standard input first
        (builtins, "quit", sys.exit),
    ]
    if shell := running_shell():
        swaps += [
            (shell, "ask_exit", sys.exit),  # a notebook's exit() raises nothing: it ends the kernel
            (shell.display_pub, "publish", _first_few(shell.display_pub.publish)),
        ]
    with ExitStack() as undo:
        for owner, name, value in swaps:
            if hasattr(owner, name):
                undo.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, value)
        yield
