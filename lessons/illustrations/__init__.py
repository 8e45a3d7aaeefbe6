"""Pictures for single lessons, whose drawing code would only distract from the lesson."""

from lessons.illustrations.brackets import BracketView, bracket_pairs
from lessons.illustrations.choices import ColouringView, RouteView, graph_picture
from lessons.illustrations.figure import bar_chart, growth_chart, sudoku_grid
from lessons.illustrations.slots import MaskView, SlotsView, memory_row

__all__ = [
    "BracketView",
    "ColouringView",
    "MaskView",
    "RouteView",
    "SlotsView",
    "bar_chart",
    "bracket_pairs",
    "graph_picture",
    "growth_chart",
    "memory_row",
    "sudoku_grid",
]
