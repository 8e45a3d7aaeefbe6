"""Exercises on mazes: one path, every path, the shortest, and how many."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, product
from random import Random
from typing import Any

from lessons.checking import maze_judges
from lessons.checking.attempt import uses_stack
from lessons.checking.cases import large_mazes, mazes, path_mazes
from lessons.checking.exercise import Exercise, Mistake, Wrong
from lessons.checking.judges import items_of, must_hold_each_once
from lessons.checking.maze_judges import must_be_path, picture
from lessons.checking.mistakes import LIVE_LIST, MAZES, NO_MARKS
from lessons.checking.mistakes.in_mazes import queues_cells_often
from lessons.maze import Maze
from lessons.mazes import all_paths, path_search, shortest_path
from lessons.puzzle import Cell
from lessons.support.values import comparable, is_cell
from lessons.support.words import counted

MOST_OPEN = 25  # with more open cells, counting the paths can take minutes
_NO_MAZE = "Give `check` a maze: `drawing.maze`, or one made by `Maze.parse`."
ROOM = Maze(["0" * 9] * 9, start=(4, 4), goal=(5, 6))
HALL = Maze(["0" * 20] * 20)


def _distances(maze: Maze) -> dict[Cell, int]:
    moves, cells = {maze.start: 0}, [maze.start]
    for cell in cells:  # the list grows as it is read
        ways = [way for way in maze.neighbours(cell) if way not in moves]
        moves.update(dict.fromkeys(ways, moves[cell] + 1))
        cells += ways
    return moves


def _lists_the_sealed_cells(answer: Any, maze: Maze) -> None:
    def fault(cell: Cell, sentence: str) -> Wrong:
        return Wrong(f"{cell} {sentence}.", partial(picture, maze, [], marked=cell))

    found, cells = items_of(answer, "cell"), product(*map(range, maze.shape))
    wanted = {(row, col) for row, col in cells if maze.is_open((row, col))} - set(_distances(maze))
    if not all(map(is_cell, found)):
        raise Wrong("Each item of the answer should be a (row, column) cell.")
    for cell in sorted(found):
        if not maze.is_open(cell):
            raise fault(cell, "is not an open cell")
        if cell not in wanted:
            raise fault(cell, "is in your answer, but the walker can reach it")
        if found.count(cell) > 1:
            raise fault(cell, "is in your answer more than once")
    if missed := wanted.difference(found):
        raise fault(min(missed), "is open and cannot be reached, but it is not in your answer")


def _has_three_paths(maze: Any) -> str | None:
    if not isinstance(maze, Maze):
        return _NO_MAZE
    if sum(row.count(0) for row in maze.walls) > MOST_OPEN:
        return f"Use {MOST_OPEN} open cells or fewer."
    count = len(list(islice(all_paths(maze), 21)))
    if count > 20:
        return "This maze has more than 20 paths. Build more walls."
    return None if count == 3 else f"This maze has {counted(count, 'path')}, not 3."


def _walks() -> Iterator[list[Cell]]:
    yield from ([(0, col) for col in cols] for cols in ([0], [0, 1], [0, 1, 0]))
    yield [(0, 0), (0, 1), (0, 2), (0, 1), (1, 1)]
    yield [(0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (0, 1)]
    random, room = Random(1), Maze(["0000"] * 4)
    for moves in range(6, 40):
        walk = [room.start]
        for _ in range(moves):
            walk.append(random.choice(room.neighbours(walk[-1])))
        yield walk


def _without_detours(walk: list[Cell]) -> list[Cell]:
    path: list[Cell] = []
    for cell in walk:
        path = path[: path.index(cell) + 1] if cell in path else [*path, cell]
    return path


def _budgets() -> Iterator[tuple[Maze, int]]:
    """Each maze with too few moves, just enough, and some to spare."""
    for maze in mazes():
        if maze.shape[0] * maze.shape[1] <= 16:
            fewest = len(shortest_path(maze) or [maze.start]) - 1
            yield from ((maze, fewest + spare) for spare in (-1, 0, 1, 4) if fewest + spare >= 0)
    yield ROOM, 5


def _paths_within(maze: Maze, moves: int) -> list[tuple[Cell, ...]]:
    paths: list[tuple[Cell, ...]] = [(maze.start,)]
    for path in paths:  # the list grows as it is read
        if len(path) <= moves and path[-1] != maze.goal:
            paths += [(*path, way) for way in maze.neighbours(path[-1]) if way not in path]
    return [path for path in paths if path[-1] == maze.goal]


def _lists_the_short_paths(answer: Any, maze: Maze, moves: int) -> None:
    def fault(sentence: str, path: Any) -> Wrong:
        return Wrong(sentence, partial(picture, maze, path))

    found = items_of(answer, "path")
    for path in found:
        must_be_path(path, maze)
        if len(path) - 1 > moves:
            taken = counted(len(path) - 1, "move")
            raise fault(f"One of your paths takes {taken}, but the most allowed is {moves}.", path)
    must_hold_each_once(found, _paths_within(maze, moves), "path", fault)


def _goes_the_long_way(maze: Any) -> str | None:
    if not isinstance(maze, Maze):
        return _NO_MAZE
    found, best = path_search(maze), shortest_path(maze)
    if not found or not best:
        return "This maze has no path from the start to the goal."
    if len(best) == 1:
        return "Put the start and the goal on different cells."
    if len(found) - 1 < 3 * (len(best) - 1):
        return (
            f"Depth-first search takes {counted(len(found) - 1, 'move')} and the shortest path "
            f"takes {len(best) - 1}, so it needs to take at least {3 * (len(best) - 1)}."
        )
    return None


def _count_shortest(maze: Maze) -> int:
    moves, paths = _distances(maze), Counter([maze.start])
    for cell in moves:  # the nearest first
        paths[cell] += sum(paths[way] for way in maze.neighbours(cell) if moves[way] < moves[cell])
    return paths[maze.goal]


def _answers(*rows: tuple[Any, ...], read: Any = lambda answer: answer) -> Callable[..., bool]:
    """Evidence: each row holds the arguments of a run, then what is read in its answer."""
    return lambda attempt: all(read(attempt.again(*args).answer) == seen for *args, seen in rows)


_BEYOND = "Cells beyond the goal are never reached. When should this search really end?"
_ends_early = partial(Mistake, "the walk ended at the goal", hint=_BEYOND)
_search = partial(
    Exercise,
    cases=path_mazes,
    larger=large_mazes,
    mistakes=MAZES,
    forms=maze_judges.MAZE_FORMS,
    takes="`check` can call it with `(maze)`, `(grid, start, goal)` or `(grid)`, and a cell is a "
    "(row, column) pair. For other arguments, wrap it in a function.",
)
EXERCISES = {
    "find_path": _search(judge=maze_judges.any_path),
    "has_path": _search(judge=maze_judges.a_way_out),
    "shortest_path": _search(judge=maze_judges.a_shortest_path, remarks=[queues_cells_often]),
    "sealed_off": Exercise(
        cases=mazes,
        judge=_lists_the_sealed_cells,
        mistakes=[
            _ends_early(_answers((Maze(["000"], goal=(0, 1)), 1), (Maze(["000"]), 0), read=len)),
            NO_MARKS,
        ],
    ),
    "three_paths": Exercise(judge=_has_three_paths),
    "without_detours": Exercise(
        cases=_walks,
        expected=_without_detours,
        demands=[uses_stack],
        mistakes=[
            Mistake(
                "only the repeated cells dropped",
                lambda attempt: comparable(attempt.answer) == tuple(dict.fromkeys(*attempt.args)),
                "No cell comes twice now, but the detour is still there. What should happen to the "
                "cells between the two visits?",
            )
        ],
    ),
    "paths_within": Exercise(
        cases=_budgets,
        judge=_lists_the_short_paths,
        mistakes=[
            LIVE_LIST,
            Mistake(
                "cells counted instead of moves",
                _answers((Maze(["000"]), 2, 0), (Maze(["000"]), 3, 1), read=len),
                "A path that uses every move is left out. How many cells has a path of 2 moves?",
            ),
            Mistake(
                "long paths followed to their end",
                lambda attempt: attempt.ran_away and attempt.args[0] == ROOM,
                "This room has far too many paths to list them all and keep the short ones. How "
                "soon can the search tell that a path is too long?",
            ),
        ],
    ),
    "long_way": Exercise(judge=_goes_the_long_way),
    "farthest": Exercise(
        cases=mazes,
        larger=large_mazes,
        expected=lambda maze: max(_distances(maze).values()),
        mistakes=[
            NO_MARKS,
            _ends_early(_answers((Maze(["00000"], goal=(0, 2)), 2), (Maze(["00000"]), 4))),
            Mistake(
                "depth-first taken for shortest",
                lambda attempt: (
                    attempt.history.container != "queue"
                    and _answers((Maze(["0000"]), 3), (Maze(["00000"], (0, 2)), 2))(attempt)
                    and attempt.again(Maze(["000", "010", "000"])).answer in (6, 7)
                ),
                "It counts the moves of the first way that it finds to a cell. In what order must "
                "cells be explored for that to be a shortest way?",
            ),
        ],
    ),
    "count_shortest": Exercise(
        cases=lambda: [*mazes(), *large_mazes(), HALL],
        expected=_count_shortest,
        mistakes=[
            Mistake(
                "only the first arrival counted",
                _answers((Maze(["00"] * 2), 1), (Maze(["000"] * 3), 1)),
                "Two neighbours can lead to one cell in the same number of moves. What should the "
                "second of them do, although the cell is already marked?",
            ),
            Mistake(
                "the paths listed one by one",
                lambda attempt: attempt.ran_away and attempt.args[0] in (*large_mazes(), HALL),
                "There are too many paths here to follow each one. If you knew the count for each "
                "neighbour of the goal, what would the goal's count be?",
            ),
        ],
    ),
}
