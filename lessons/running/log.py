"""What is written down during a run, in the compact form that a History is made from."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress, count, islice
from operator import itemgetter
from typing import Any, NamedTuple

from lessons.support.words import short

Place = tuple[str, int]  # a file, and a line of it
Grid = tuple[tuple[Any, ...], ...]
Versions = list[tuple[int, Any]]  # from the step at this index on, it has this value

FIELDS = 4  # of a step: its kind, item, file and line


class Entry(NamedTuple):
    name: str
    indices: tuple[Any, ...]
    value: Any

    def __str__(self) -> str:
        indices = "".join(f"[{short(index, 20)}]" for index in self.indices)
        return f"{self.name}{indices} = {short(self.value, 40)}"


@dataclass(frozen=True)
class Call:
    """The item of a recursive call. An argument too large to show is given by its name."""

    name: str
    args: tuple[Any, ...]
    text: str = field(default="", compare=False)  # of the arguments
    change: "Entry | None" = field(default=None, compare=False)  # written just before it
    result: str = field(default="", compare=False)  # as text, if that is known and says anything

    def __repr__(self) -> str:
        return f"{self.name}({self.text or ', '.join(map(repr, self.args))})"


class Glimpse(NamedTuple):
    variables: dict[str, str]
    ran: frozenset[Place]


@dataclass
class Log:
    steps: list[Any] = field(default_factory=list)  # flat, to save a tuple for each step
    container: str | None = None  # "stack", "queue", or "frontier" if items leave it in any order
    capacity: int | None = None
    first_items: tuple[Any, ...] = ()  # what it held before the recording began
    first_marks: tuple[Any, ...] = ()
    revisions: dict[int, Versions] = field(default_factory=dict)  # by the number of the push
    result: Any = None
    returner: str = ""  # the function of a script that gave that result
    yields: bool = False
    others: bool = False  # were other containers used, and not followed?
    notes: list[str] = field(default_factory=list)  # what was chosen, unseen or given up
    advice: list[str] = field(default_factory=list)  # for the author, on how to see more
    cut_short: bool = False  # did the run go on after the last step?
    glimpses: dict[int, Glimpse] = field(default_factory=dict)  # by the index of the step
    followed: str | None = None  # the plain variable or function that is the stack
    nested: bool = False  # is each item a call, or made by one?
    keyed: bool = False  # is each item an (index, value) of the variable that is followed?
    answers: list[int] = field(default_factory=list)  # the steps after which one was given
    answers_how: str = ""  # such as "printed"
    answers_are_some: bool = False  # may other tips of the search be answers too?
    grid_name: str = ""
    grid_phrase: str = ""  # what the grid is, unless it is the stack or the marks
    on_grid: bool = True  # are the cells in the items those of that grid?
    turned: bool | None = None  # are the items' cells (x, y) on that grid? False if surely not
    first_grid: Grid | None = None
    cells: dict[tuple[int, int], Versions] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.steps) // FIELDS

    def of_kind(self, *kinds: str) -> Iterator[tuple[int, str, Any]]:
        """The index, the kind and the item of each step of these kinds."""
        steps = zip(count(), self.steps[::FIELDS], self.steps[1::FIELDS])
        return compress(steps, map(kinds.__contains__, self.steps[::FIELDS]))

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def revise(self, number: int, item: Any) -> None:
        """From the next step on, the item of this push looks like `item`."""
        self.revisions.setdefault(number, []).append((len(self), item))

    def revised(self, number: int, index: int, as_pushed: Any) -> Any:
        return _version(self.revisions.get(number, []), index, as_pushed)

    def grid_after(self, index: int) -> Grid | None:
        if self.first_grid is None:
            return None
        rows = [list(row) for row in self.first_grid]
        for (row, col), versions in self.cells.items():
            rows[row][col] = _version(versions, index, rows[row][col])
        return tuple(map(tuple, rows))

    def take_columns(self) -> list[list[Any]]:
        """The kinds, the items, the files and the lines. The log keeps no second copy."""
        steps, self.steps = self.steps, []
        return [steps[column::FIELDS] for column in range(FIELDS)]


@lru_cache(1024)
def shared(lines: frozenset[Place]) -> frozenset[Place]:
    """A search runs the same few sets of lines again and again. One copy of each will do."""
    return lines


def circle(states: Sequence[object]) -> tuple[int, int] | None:
    """If most of `states` is one round again and again: where its first two rounds begin."""
    last = len(states) - 1
    periods = (last - at for at in reversed(range(last)) if states[at] == states[last])
    for period in islice(periods, 50):
        first = last - period
        while first > 0 and states[first - 1] == states[first - 1 + period]:
            first -= 1
        if last - first >= max(3 * period, last / 2):
            return first, first + period
    return None


def _version(versions: Versions, index: int, original: Any) -> Any:
    count = bisect_right(versions, index, key=itemgetter(0))
    return versions[count - 1][1] if count else original
