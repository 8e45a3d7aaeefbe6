"""Which view a history gets."""

from collections.abc import Callable

from lessons.board import Board
from lessons.history import History
from lessons.maze import Maze
from lessons.show.board_view import BoardView
from lessons.show.maze_view import MazeView
from lessons.show.view import View

ViewChoice = Callable[[History], View] | Board | Maze | None


def view_for(history: History, view: ViewChoice = None) -> View:
    """`view` is a subclass of View or a puzzle to draw on. By default, the first argument is."""
    if view is None and history.args and isinstance(history.args[0], Board | Maze):
        view = history.args[0]
    chosen: View
    if isinstance(view, Board):
        chosen = BoardView(history, view)
    elif isinstance(view, Maze):
        chosen = MazeView(history, view)
    elif view is None or callable(view):
        chosen = (view or View)(history)
    else:
        raise TypeError("view= takes a Board, a Maze or a subclass of View (the class itself)")
    return chosen if chosen.recognises() else View(history)
