"""A pytest plugin: nbval compares a still by its text, and not by the HTML that holds its picture.

nbval skips a PNG, whose bytes change with matplotlib's version, but not the same picture in HTML,
which a still needs for its text alternative. Older notebooks were stored without that HTML.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

Outputs = list[dict[str, Any]]


def pytest_collection_modifyitems(items: list[Any]) -> None:
    for item in items:
        if hasattr(item, "compare_outputs"):
            item.compare_outputs = partial(_compare, item.compare_outputs)


def _compare(compare: Callable[[Outputs, Outputs], bool], fresh: Outputs, stored: Outputs) -> bool:
    for output in *fresh, *stored:
        data = output.get("data", {})
        if data.get("text/html", "").startswith('<div class="bt-still'):
            del data["text/html"]
    return compare(fresh, stored)
