"""Pictures for single lessons, whose drawing code would only distract from the lesson."""

from lessons.illustrations.brackets import BracketView, bracket_pairs
from lessons.illustrations.figure import bar_chart, growth_chart, sudoku_grid
from lessons.illustrations.slots import MaskView, SlotsView

__all__ = [
    "BracketView",
    "MaskView",
    "SlotsView",
    "bar_chart",
    "bracket_pairs",
    "growth_chart",
    "sudoku_grid",
]
