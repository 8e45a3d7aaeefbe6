"""Exercises: `check` tries a student's code, and `Exercise` declares what it should do."""

from lessons.checking.attempt import no_recursion, uses_stack
from lessons.checking.checker import check
from lessons.checking.exercise import Exercise, Mistake, Wrong
from lessons.checking.judges import any_order, behaves_like

__all__ = [
    "Exercise",
    "Mistake",
    "Wrong",
    "any_order",
    "behaves_like",
    "check",
    "no_recursion",
    "uses_stack",
]
