"""What players, quizzes and grids share: how they appear in a notebook, and when they are freed."""

from abc import ABC, abstractmethod
from functools import cache
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from lessons.running.surroundings import running_shell
from lessons.show import panels
from lessons.show.stills import Bundle


class Showpiece(ABC):
    """Displays as live widgets, with a still picture beside them for when there is no kernel."""

    _widget: Any = None

    @abstractmethod
    def _build(self) -> list[Any]:
        """Make the widgets, from top to bottom."""

    @abstractmethod
    def _still(self) -> Bundle: ...

    @property
    def widget(self) -> Any:
        """The ipywidgets box, made when first needed."""
        if self._widget is None:
            self._made: list[Any] = []
            self._layout = widgets.Layout()  # shared, since each is a message to the browser
            style = self._make(widgets.HTML, "bt-style", value=panels.style())
            self._widget = self._make(widgets.VBox, "bt", children=[style, *self._build()])
        return self._widget

    def _make(self, kind: Any, classes: str = "", **options: Any) -> Any:
        options.setdefault("layout", self._layout)
        self._made.append(kind(_dom_classes=classes.split(), **options))
        return self._made[-1]

    def _button(self, text: str, action: Any, classes: str = "", **options: Any) -> Any:
        button = self._make(widgets.Button, classes, description=text, **options)
        button.on_click(lambda _: action())
        return button

    def close(self) -> None:
        """Free the widgets. Displaying this again makes new ones."""
        if self._widget is not None:
            for widget in reversed(self._made):
                widget.close()
                for part in "style", "layout":
                    if hasattr(widget, part):
                        getattr(widget, part).close()
            self._widget, self._made = None, []

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        data, metadata = self._still()
        return {**self.widget._repr_mimebundle_(), **data}, metadata

    def _ipython_display_(self) -> None:
        # Through display(), since IPython keeps a copy of the picture of a cell's result for ever.
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        if shell := running_shell():
            _cells(shell).add(self)


class _Cells:
    """Which cell shows what. ipywidgets keeps every widget alive until it is closed, so a
    showpiece is closed when each cell that showed it has been run again."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._shown: dict[str, list[Showpiece]] = {}
        shell.events.register("pre_run_cell", self._clear)

    def add(self, piece: Showpiece) -> None:
        request = getattr(self._shell, "parent_header", None) or {}
        if cell := request.get("metadata", {}).get("cellId"):  # JupyterLab sends it; nbclient not
            self._shown.setdefault(cell, []).append(piece)

    def _clear(self, info: Any) -> None:
        for piece in self._shown.pop(info.cell_id, []):
            if not any(piece in others for others in self._shown.values()):
                piece.close()
                self._forget(piece)

    def _forget(self, piece: Showpiece) -> None:
        """IPython remembers the result of every run, as Out[n] and _n."""
        results = self._shell.user_ns.get("_oh", {})
        for number in [number for number, result in results.items() if result is piece]:
            del results[number]
            for names in self._shell.user_ns, self._shell.user_ns_hidden:
                names.pop(f"_{number}", None)


_cells = cache(_Cells)
