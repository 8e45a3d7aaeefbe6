"""Stop a function at a limit of time or memory, even if it catches every exception.

A second thread watches the limits, and raises `Stop` in the first. A bare `except:` would swallow
that, so making a `Stop` also sets a trace function, which raises again on every later line of the
guarded code. It needs no signal, so it works on Windows too. What cannot be stopped is one long
call into C, such as `sum(itertools.count())`.
"""

import ctypes
import inspect
import signal
import sys
import sysconfig
import threading
import time
import traceback
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

import psutil

from lessons.running.surroundings import contained

_LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parent.parent / "_")[:-1],
    "<frozen",
)
_POLL_SECONDS = 0.01
_Place = tuple[FrameType, int]


@dataclass(frozen=True)
class Failure:
    """Why a run ended early, and where."""

    cause: str  # "error", "exit", "steps", "time" or "memory"
    reason: str
    file: str | None
    line: int | None
    error: BaseException | None = None

    def __str__(self) -> str:
        place = f" at line {self.line}" if self.line else ""
        return f"Stopped{place}: {self.reason.rstrip('.')}."


class Stop(BaseException):
    """Ends the guarded code."""

    def __init__(self) -> None:
        for guard in getattr(_this_thread, "guards", ()):
            guard.arm()


_this_thread = threading.local()


class Guard:
    """Guards one run of `function`."""

    def __init__(self, function: Any, seconds: float | None, megabytes: float | None) -> None:
        for name, value in ("seconds", seconds), ("megabytes", megabytes):
            if value is not None and not (isinstance(value, int | float) and value > 0):
                raise ValueError(f"{name} must be a number above 0 or None, not {value!r}")
        function = inspect.unwrap(getattr(function, "func", function))
        self._globals = getattr(function, "__globals__", None)
        self._seconds, self._megabytes = seconds, megabytes
        self._failure: Failure | None = None
        self._root: FrameType | None = None  # the frame of `run`, while the work goes on
        self._finished = threading.Event()
        self._hears_signals = False

    def run(self, work: Callable[[], None], trace: Any = None) -> Failure | None:
        """Do the work. Say how it failed, if it did. Only the stop button's exception gets out.

        `trace` is a trace function, as `sys.settrace` takes one, to watch the work with.
        """
        watchdog = threading.Thread(target=self._watch, args=[threading.get_ident()], daemon=True)
        outer_guards, outer_trace = getattr(_this_thread, "guards", ()), sys.gettrace()
        _this_thread.guards = (*outer_guards, self)
        with contained(), self._stop_button():
            try:
                try:
                    self._root = sys._getframe()
                    watchdog.start()
                    if trace:
                        sys.settrace(trace)
                    work()
                finally:
                    self._root = None
                    self._finished.set()
                    watchdog.join()  # so that a late Stop lands inside this try
            except BaseException as error:
                self._finished.set()
                if not self._failure:
                    if isinstance(error, KeyboardInterrupt | Stop):  # the Stop of an outer guard
                        raise
                    self._failure = self._explain(error)
            finally:
                _this_thread.guards = outer_guards
                if self._failure or trace:
                    sys.settrace(outer_trace)
        if self._failure and self._failure.cause == "interrupt":
            raise KeyboardInterrupt
        return self._failure

    def stop(self, cause: str, reason: str, frame: FrameType | None = None) -> NoReturn:
        """End the work from inside it. `frame` is that of a paused generator, if it is to blame."""
        self._blame(cause, reason, traceback.walk_stack(frame or sys._getframe()))
        raise Stop

    def covers(self, frame: FrameType) -> bool:
        """Does this frame run the user's code, and no library's?"""
        library = frame.f_code.co_filename.startswith(_LIBRARIES)
        return frame.f_globals is self._globals or not library

    def arm(self) -> None:
        """Once the work has failed, make the next line of it raise Stop."""
        if not (self._failure and self._root):
            return
        for frame, _ in self._guarded(traceback.walk_stack(sys._getframe())):
            if not isinstance(frame.f_trace, partial):  # nothing, or a debugger's
                # Python drops a trace function that raises. Being dropped sets the next one.
                frame.f_trace = partial(self._trace)
                weakref.finalize(frame.f_trace, self.arm).atexit = False
        sys.settrace(lambda *_: None)

    def _trace(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "line" and self._root:
            raise Stop

    def _watch(self, thread: int) -> None:
        deadline = time.monotonic() + (self._seconds or float("inf"))
        process = psutil.Process()
        ceiling = process.memory_info().rss + (self._megabytes or float("inf")) * 2**20
        while not self._finished.wait(_POLL_SECONDS):
            if time.monotonic() > deadline:
                cause, reason = "time", f"it was still running after {self._seconds:g} s"
            elif process.memory_info().rss > ceiling:
                cause, reason = "memory", f"it took more than {self._megabytes:g} MB of memory"
            else:
                continue
            if self._root:
                self._blame(cause, reason, traceback.walk_stack(sys._current_frames()[thread]))
                self._raise_in(thread)
            return

    def _raise_in(self, thread: int) -> None:
        if self._hears_signals and hasattr(signal, "pthread_kill"):
            signal.pthread_kill(thread, signal.SIGINT)  # unlike the other way, it ends a sleep too
        else:
            raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
            raise_in(ctypes.c_ulong(thread), ctypes.py_object(Stop))

    @contextmanager
    def _stop_button(self) -> Iterator[None]:
        """Let an interrupt get past a bare `except:` too."""

        def interrupt(*_: Any) -> None:
            self._failure = self._failure or Failure("interrupt", "it was interrupted", None, None)
            if self._root:
                raise Stop

        usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if not usual or threading.current_thread() is not threading.main_thread():
            yield
            return
        signal.signal(signal.SIGINT, interrupt)
        self._hears_signals = True
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def _guarded(self, places: Iterable[_Place]) -> Iterator[_Place]:
        """Of these frames, innermost first, the ones that run the user's code."""
        for frame, line in places:
            if frame is self._root:
                return
            if self.covers(frame):
                yield frame, line

    def _place(self, places: Iterable[_Place]) -> tuple[str | None, int | None]:
        for frame, line in self._guarded(places):
            return frame.f_code.co_filename, line
        return None, None

    def _blame(self, cause: str, reason: str, places: Iterable[_Place]) -> None:
        self._failure = self._failure or Failure(cause, reason, *self._place(places))

    def _explain(self, error: BaseException) -> Failure:
        place = self._place(reversed(list(traceback.walk_tb(error.__traceback__))))
        error = error.with_traceback(None)  # its frames would keep the run's memory alive
        if isinstance(error, SystemExit):
            return Failure("exit", "it called exit()", *place, error)
        try:
            detail = str(error)[:300]
        except Exception:
            detail = ""
        name = type(error).__name__
        return Failure("error", f"{name}: {detail}" if detail else name, *place, error)
