"""Judges of paths through a maze."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from lessons.checking.cases import corner_mazes, path_mazes, squared, textbook_mazes, walled
from lessons.checking.exercise import Cases, Form, Wrong
from lessons.checking.judges import NothingYielded
from lessons.maze import Maze
from lessons.mazes import shortest_path
from lessons.puzzle import Cell
from lessons.rules import first_misstep
from lessons.rules.mazes import Marks, MazeRules
from lessons.support.values import comparable, says_none
from lessons.support.words import short


def _none_if_empty(answer: Any) -> Any:
    return None if says_none(answer) else answer


_CORNERS = "runs from the top left corner to the bottom right corner"
_INSIDE = f"is square, has a wall all round and {_CORNERS} inside it"
_FROM_1_1 = r"(?=.*[(=] ?(\w+, ?)?1, ?1\b)"  # as in `(1, 1)` or `go(grid, 1, 1)`
_FAMILIES: dict[str, Cases] = {
    f"is square and {_CORNERS}": textbook_mazes,
    _INSIDE: partial(textbook_mazes, with_a_wall=True),
    "has a wall all round": lambda: map(walled, path_mazes()),
    _CORNERS: corner_mazes,
    "is square": lambda: map(squared, path_mazes()),
}


def _grid_forms(wall: object, way: object, note: str = "", sign: str = "") -> Iterator[Form]:
    def grid(maze: Maze) -> list[list[object]]:
        return [[wall if is_wall else way for is_wall in row] for row in maze.walls]

    form = partial(Form, answer=_none_if_empty, note=note, sign=sign, families=_FAMILIES)
    yield form(lambda maze: (grid(maze), maze.start, maze.goal))
    yield form(lambda maze: (maze.start, maze.goal, grid(maze)))
    yield form(lambda maze: (grid(maze), *maze.start, *maze.goal))
    # Code that is not told the goal may see only mazes in which its note is true.
    corner_note, inside_note = (f"Each maze {ends}. {note}".strip() for ends in (_CORNERS, _INSIDE))
    square = {"is square": textbook_mazes}
    corners = partial(form, note=corner_note, cases=corner_mazes, families=square)
    yield corners(lambda maze: (grid(maze),))
    yield corners(lambda maze: (grid(maze), *maze.start))
    inside = partial(form, note=inside_note, cases=_FAMILIES[_INSIDE], families={})
    yield inside(lambda maze: (grid(maze),), sign=sign + _FROM_1_1)


MAZE_FORMS = (
    *_grid_forms("#", ".", sign="(?=.*['\"][#.]['\"])"),
    *_grid_forms(1, 0),
    *_grid_forms(0, 1, note="In its grid, 1 is an open cell."),
    Form(lambda maze: (maze, maze.start, maze.goal), _none_if_empty),
)


def any_path(answer: Any, maze: Maze) -> None:
    _path_or_none(answer, maze)


def a_shortest_path(answer: Any, maze: Maze) -> None:
    path, best = _path_or_none(answer, maze), shortest_path(maze)
    if path and best and len(path) > len(best):
        longer = f"Your path takes {len(path) - 1} moves, but there is one of {len(best) - 1}"
        raise Wrong(f"{longer}: {short(best)}.", partial(picture, maze, best))


def a_way_out(answer: Any, maze: Maze) -> None:
    """True or False, or else a path or None."""
    if comparable(answer) in (0, 1):  # such as NumPy's True
        answer = bool(answer)
    if answer is True and not shortest_path(maze):
        raise Wrong("It says True, but no path leads from the start to the goal.")
    if answer is not True:
        _path_or_none(_none_if_empty(answer), maze)


def _path_or_none(answer: Any, maze: Maze) -> Sequence[Cell] | None:
    way = shortest_path(maze)
    if isinstance(answer, str) and not answer:  # no directions
        answer = way if maze.start == maze.goal else None
    if answer is None or isinstance(answer, NothingYielded):
        if way:
            sentence = f"It found no path, but there is one: {short(way)}."
            if len(way) == 1:
                sentence = f"The start is the goal, so the path is that one cell: {way}."
            raise Wrong(sentence, partial(picture, maze, way))
        return None
    if says_none(answer) and not way:
        raise Wrong("This maze has no path, so it should return None.")
    if answer is True:
        raise Wrong(
            "It says True, but this exercise asks for the path itself. "
            '(`check("has_path", ...)` takes True or False.)'
        )
    return must_be_path(answer, maze)


def must_be_path(path: Any, maze: Maze) -> list[Cell]:
    rules = MazeRules(maze)
    cells = cells_in(path, maze)
    if not cells:
        raise Wrong("A path is a list of (row, column) cells, from the start to the goal.")
    if not (reason := rules.flaw(cells)):
        return cells
    if isinstance(cells, Marks):
        raise Wrong("The cells that your grid marks are not one path from the start to the goal.")
    if not rules.flaw(cells[::-1]):
        reason = "it runs backwards, from the goal to the start"
    sentence = f"That is not a path through the maze: {reason}."
    raise Wrong(sentence, partial(picture, maze, cells), partial(first_misstep, rules=rules))


def cells_in(answer: Any, maze: Maze) -> list[Cell]:
    """A Stack or a generator may stand for a list."""
    is_plain = isinstance(answer, list) and all(isinstance(row, list | tuple) for row in answer)
    return MazeRules(maze).answer(answer if is_plain else comparable(answer))


def picture(maze: Maze, path: Sequence[Cell], ax: Any, marked: Cell | None = None) -> None:
    from lessons.show.draw import crosses  # these load matplotlib
    from lessons.show.views.painters import draw_maze, draw_path

    draw_maze(ax, maze)
    draw_path(ax, maze, path)
    crosses(ax, marked or (), size=0.35)
