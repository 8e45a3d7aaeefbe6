"""A stack or a queue that is kept in linked nodes, inside an object of the user's."""

from collections import Counter
from collections.abc import Collection
from types import FrameType
from typing import Any

from lessons.running.variables import Line, Now
from lessons.support.values import fields_of


class Chain(Line):
    may_differ = True

    def __init__(self, holder: Any) -> None:
        self._holder = holder
        self._lengths: Counter[str] = Counter()  # of the chains so far, by field
        super().__init__(self._read())

    @staticmethod
    def may_be_in(holder: Any) -> bool:
        fields = fields_of(holder).values()
        return bool(fields) and not any(isinstance(each, Collection) for each in fields)

    def compare(self, now: Now, frame: FrameType) -> None:
        self.live = self._read()
        super().compare(now, frame)

    def holds_up(self, exits: dict[str, int]) -> bool:
        """A node that is there from the start may be a dummy."""
        return not (self.first_items or self.broken)

    def _read(self) -> list[Any]:
        """A queue has a field for its last node too."""
        chains = {name: _items(node) for name, node in fields_of(self._holder).items()}
        self._lengths.update({name: len(items) for name, items in chains.items()})
        return chains[max(chains, key=self._lengths.__getitem__)][::-1]


def _items(node: Any) -> list[Any]:
    items: dict[int, Any] = {}  # by node, since a wrong chain may come round again
    while id(node) not in items and 1 < len(fields := fields_of(node)) <= 3:
        links = [name for name in fields if "next" in name or "link" in name]
        if len(links) != 1:
            break
        items[id(node)] = next(v for k, v in fields.items() if k not in links and "prev" not in k)
        node = fields[links[0]]
    return list(items.values())
