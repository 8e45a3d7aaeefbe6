"""A line of progress on standard error, for work that turns out to be long."""

import sys
import time
from typing import Self

QUIET_SECONDS = 2.0


class Progress:
    def __init__(self, task: str, total: float) -> None:
        self._task, self._total = task, max(total, 1)
        self._done = 0
        self._due = time.monotonic() + QUIET_SECONDS
        self._shown = False

    def advance(self, amount: int = 1) -> None:
        self._done += amount
        if time.monotonic() >= self._due:
            self._due, self._shown = time.monotonic() + 0.5, True
            self._show(f"{min(self._done / self._total, 0.99):.0%}")  # the total may be an estimate

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self._shown:
            self._show("stopped\n" if failure else "done\n")

    def _show(self, state: str) -> None:
        print(f"\r{self._task}: {state}", end="", file=sys.stderr, flush=True)
