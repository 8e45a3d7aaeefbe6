"""A stack that is kept in an array of fixed length, with a counter for its top."""

from types import FrameType
from typing import Any

from lessons.running.bytecode import Target, value_at
from lessons.running.snapshots import alike
from lessons.running.variables import Line, Now


class Prefix(Line):
    """The slots in use. To write at the counter pushes, or changes the top. To count down pops."""

    may_differ = True
    counter = ""  # its name, once there has been a write at it

    def __init__(self, array: list[Any]) -> None:
        given = [at for at, value in enumerate(array) if not alike(value, array[-1])]
        self._array, self._slots = array, range(given[0], given[0] + 1) if given else range(0)
        self._length = len(array)
        self._offset: int | None = None  # 1 if the counter is at the top item, 0 if just above it
        self._is_lost = len(given) > 1  # has a slot come into use unseen? Only a start may
        super().__init__([array[at] for at in self._slots])

    def after(self, target: Target, frame: FrameType) -> None:
        """The line with this target has run."""
        top, slots = value_at(frame, target.counter), self._slots
        if type(top) is not int or frame.f_lasti in target.offsets:
            return
        at = top - target.lag
        if target.by_index and 0 <= at < len(self._array) and self._array[at] is not None:
            self._is_lost |= at > (slots.stop if slots else 1)
            self._slots = range(min(slots.start, at) if slots else at, at + 1)
            self.counter = target.counter[-1]
        elif slots and not target.by_index:
            self._is_lost |= top >= slots.stop
            if self._offset is None:
                self._offset = slots.stop > top + 1
            self._slots = range(slots.start, top + self._offset)

    def compare(self, now: Now, frame: FrameType) -> None:
        self._is_lost |= len(self._array) != self._length
        if self.broken or self._is_lost:
            return
        if not self._slots or self._array[self._slots[-1]] is not None:  # or its pop comes next
            self.live = [self._array[at] for at in self._slots]
            super().compare(now, frame)

    def holds_up(self, exits: dict[str, int]) -> bool:
        """A loop may also just fill an array, or read it backwards, or sort it."""
        return self.counter in exits and not (self.broken or self._is_lost)
