"""The course's exercises by name. Each module has a table of those on its topic."""

from lessons.checking.course.choices import EXERCISES as CHOICES
from lessons.checking.course.mazes import EXERCISES as MAZES
from lessons.checking.course.programs import EXERCISES as PROGRAMS
from lessons.checking.course.puzzles import EXERCISES as PUZZLES
from lessons.checking.course.queens import EXERCISES as QUEENS
from lessons.checking.course.stacks import EXERCISES as STACKS

COURSE = {**STACKS, **QUEENS, **MAZES, **PUZZLES, **CHOICES, **PROGRAMS}
