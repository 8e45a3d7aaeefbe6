"""Which view a history gets."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from lessons.board import Board
from lessons.history import History
from lessons.maze import Maze
from lessons.puzzle import PuzzleError
from lessons.rules import rules_for, walk_of
from lessons.rules.matching import places_of_pushes
from lessons.rules.maze_walks import MazeWalk
from lessons.rules.queen_walks import QueenWalk
from lessons.rules.walk import PuzzleWalk
from lessons.show.views.board import BoardView
from lessons.show.views.frontier import FrontierView
from lessons.show.views.grid import GridView
from lessons.show.views.maze import MazeView
from lessons.show.views.view import View

ViewChoice = Callable[[History], View] | Board | Maze | None

MOST_STEPS_TRIED = 20_000  # on each puzzle that might fit
DEEPEST_ON_A_BOARD = 250  # each push is judged against all below it, which takes long


def view_for(history: History, view: ViewChoice = None) -> View:
    """`view` is a subclass of View or a puzzle to draw on. By default, the first argument is."""
    if callable(view):
        chosen = view(history)
        return chosen if chosen.recognises() else View(history)
    if not isinstance(view, Board | Maze | None):
        raise TypeError("view= takes a Board, a Maze or a subclass of View (the class itself)")
    if view is None and history.args and isinstance(history.args[0], Board | Maze):
        view = history.args[0]
    walk = walk_of(history, rules_for(view))
    if isinstance(walk, QueenWalk | MazeWalk):
        return BoardView(walk) if isinstance(walk, QueenWalk) else MazeView(walk)
    chosen = GridView(history) if history.has_grid else View(history)
    if view is None:
        if not chosen.has_picture and FrontierView.suits(chosen):
            chosen = FrontierView(history)
        if code := next(_fitting(history), None):
            chosen.advice = [f"For a better picture, add `view={code}`."]
    elif isinstance(chosen, GridView) and chosen.walk.is_a_knights:
        chosen.notes.append("These are a knight's moves, so they are not drawn as queens.")
    else:  # its answers can still be judged
        chosen._walk, name = walk, type(view).__name__.lower()
        lack = "This is the program's own grid" if chosen.has_picture else "There is no picture"
        note = f"{lack}: the items do not say where on the {name} they are."
        chosen.notes = [*chosen.notes, note]
    return chosen


def _fitting(history: History) -> Iterator[str]:
    """The code for a puzzle that the search does solve."""
    if not history.followed or len(history) > MOST_STEPS_TRIED:
        return
    grid, depth = history.start.grid, int(places_of_pushes(history).max(initial=0)) + 1
    sizes = depth, depth - 1, depth + 1, *range(4, 9)  # a frontier's length says nothing
    puzzles: dict[str, Board | Maze] = {}
    if depth <= DEEPEST_ON_A_BOARD:
        puzzles = {f"Board({n})": Board(n) for n in sizes if 4 <= n <= 30}
    can_be_named = history.grid_name.isidentifier() and history.grid_name not in ("Board", "Maze")
    for options in ("", ', wall="0"') if grid and can_be_named else ():
        with suppress(PuzzleError):
            maze = Maze(grid or (), wall="0" if options else None)
            is_blank = not any(map(any, maze.walls)) or all(map(all, maze.walls))
            if not is_blank:  # a blank grid may be the one that the answer is written on
                puzzles[f"Maze({history.grid_name}{options})"] = maze
    for code, puzzle in puzzles.items():
        walk = walk_of(history, rules_for(puzzle))
        if isinstance(walk, PuzzleWalk) and walk.fits:
            yield code
