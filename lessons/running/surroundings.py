"""What lies round guarded code: libraries, other threads, and a notebook that it must not flood."""

import builtins
import inspect
import os
import sys
import sysconfig
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, MutableSet
from contextlib import ExitStack, contextmanager, suppress
from contextvars import copy_context
from functools import cache, partial
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any, ClassVar, TextIO

MAX_CHARACTERS = 20_000
MAX_DISPLAYS = 50

Swap = tuple[Any, str, Any]  # an object, one of its attributes, and a value for that

# These report a step on behalf of their caller. `Visited` inherits half its methods.
_PACKAGE = Path(__file__).parent.parent
_REPORTERS = {
    *(str(_PACKAGE / name) for name in ("containers.py", "board.py", "recording.py")),
    str(_PACKAGE / "support" / "slips.py"),
    MutableSet.remove.__code__.co_filename,
}


@cache
def is_library(file: str) -> bool:
    """Does this file belong to Python, to an installed package or to us, by whichever link?"""
    if not os.path.isabs(file):
        return file.startswith("<frozen")
    homes = [os.path.dirname(threading.__file__), sysconfig.get_path("stdlib"), str(_PACKAGE)]
    return any(
        {"site-packages", "dist-packages"}.intersection(resolve(file).split(os.sep))
        or any(Path(resolve(file)).is_relative_to(resolve(home)) for home in homes)
        for resolve in (os.path.abspath, os.path.realpath)
    )


def unwrapped(function: Any) -> Any:
    """The function that its author wrote, behind a `partial` or a decorator."""
    function = inspect.unwrap(getattr(function, "func", function))
    if isinstance(function, FunctionType) and function.__closure__:
        with suppress(ValueError):  # a name that has no value yet
            held = [cell.cell_contents for cell in function.__closure__]
            return decorated_by(function.__code__, held) or function
    return function


def decorated_by(code: CodeType, held: Iterable[Any]) -> FunctionType | None:
    """Of the values that `code` holds, a function whose name it has taken, as a decorator does."""
    for inner in held:
        if isinstance(inner, FunctionType) and inner.__code__ is not code:
            owner, _, name = inner.__qualname__.rpartition(".")  # a class, if it is a method
            home = getattr(inner.__globals__.get(owner), "__dict__", inner.__globals__)
            if getattr(home.get(name), "__code__", None) is code:
                return inner
    return None


def solver_frame() -> FrameType:
    """The frame that made the step which is being recorded."""
    frame = sys._getframe(3)
    while frame.f_code.co_filename in _REPORTERS and frame.f_back:
        frame = frame.f_back
    return frame


def paused_frame(generator: Any) -> FrameType | None:
    """The frame of the `yield` at which a generator waits."""
    while hasattr(getattr(generator, "gi_yieldfrom", None), "gi_frame"):
        generator = generator.gi_yieldfrom
    return getattr(generator, "gi_frame", None)


class Capped:
    """A stream that goes quiet once it has said enough."""

    # Python 3.11 crashes if a stream is freed while another thread is printing to it.
    _recent: ClassVar[deque["Capped"]] = deque(maxlen=64)

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._room = MAX_CHARACTERS
        self._recent.append(self)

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


def _in_context(start: Callable[[Any], None]) -> Callable[[Any], None]:
    """So that what a thread pushes reaches the recording which started it."""

    def start_in_context(thread: Any) -> None:
        thread.run = partial(copy_context().run, thread.run)
        start(thread)

    return start_in_context


def running_shell() -> Any:
    """The IPython shell, or None outside one. It never imports IPython."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


@contextmanager
def contained(swaps: list[Swap]) -> Iterator[None]:
    swaps += [
        (sys, "stdout", Capped(sys.stdout)),
        (sys, "stderr", Capped(sys.stderr)),
        (builtins, "exit", sys.exit),  # the usual exit() closes standard input first
        (builtins, "quit", sys.exit),
        (threading.Thread, "start", _in_context(threading.Thread.start)),
    ]
    if shell := running_shell():
        swaps += [
            (shell, "ask_exit", sys.exit),  # a notebook's exit() raises nothing: it ends the kernel
            (shell.display_pub, "publish", _first_few(shell.display_pub.publish)),
        ]
    with ExitStack() as undo:
        # Under a limit that an earlier run raised, an endless recursion could crash the kernel.
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        for owner, name, value in swaps:
            if hasattr(owner, name):
                undo.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, value)
        yield
