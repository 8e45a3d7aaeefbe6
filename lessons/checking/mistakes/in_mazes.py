"""The mistakes of a maze search, known by what it does in mazes that are chosen to tell."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise, product
from typing import Any

from lessons.checking import cases
from lessons.checking.attempt import Attempt
from lessons.checking.exercise import Mistake, mistake
from lessons.checking.maze_judges import cells_in
from lessons.history import History, Step
from lessons.maze import Maze
from lessons.mazes import shortest_path
from lessons.puzzle import Cell, around
from lessons.rules import walk_of
from lessons.rules.maze_missteps import entries
from lessons.rules.maze_walks import MazeWalk
from lessons.rules.mazes import MazeRules
from lessons.rules.walk import Misstep
from lessons.support.values import parts, says_none
from lessons.support.words import short

Path = list[Cell]


def _in(attempt: Attempt, maze: Maze, **options: Any) -> Attempt:
    """The same code in another maze. That has a wall all round, if the code's own maze has."""
    needs_a_wall = attempt.args[0] in cases.textbook_mazes(with_a_wall=True)
    return attempt.again(cases.walled(maze) if needs_a_wall else maze, **options)


def _paths(attempt: Attempt, trials: Iterable[Maze]) -> Iterator[tuple[Attempt, Maze, Path]]:
    for trial in (_in(attempt, maze) for maze in trials):
        yield trial, trial.args[0], cells_in(trial.answer, trial.args[0])


def _finds(attempt: Attempt, maze: Maze) -> bool | None:
    """True if it is right, False if it says that there is no way, and otherwise None."""
    trial = _in(attempt, maze)
    if not trial.fault():
        return True
    return False if not trial.failure and says_none(trial.answer) else None


def _from_the_middle(attempt: Attempt, goals: Iterable[Cell] = around((2, 2))) -> list[bool | None]:
    return [_finds(attempt, Maze(cases.ROOM, (2, 2), goal)) for goal in goals]


# Moves


@mistake(
    "a direction missing",
    "It can move in some directions, but not in all four. Look at your list of "
    "moves: are up, right, down and left all there?",
)
def misses_a_direction(attempt: Attempt) -> Attempt | bool:
    """Both in an open room and where each is the only move: other faults show in just one."""
    if attempt.failure:
        return False
    found = _from_the_middle(attempt)
    if attempt.form.cases or not any(found):  # it may only go from corner to corner
        snakes = [_finds(attempt, maze) for maze in cases.SNAKES]
        return False in snakes and all(_finds(attempt, maze) for maze in cases.FORKS)
    alone = [_finds(attempt, cases.squared(maze)) for maze in cases.ONE_MOVE]
    if found != alone or found.count(False) not in (1, 2):
        return False
    smallest = _in(attempt, cases.ONE_MOVE[found.index(False)])
    return smallest if not smallest.failure else True


def counts_from_one(attempt: Attempt) -> bool:
    if _needs(lambda maze, path: [(row - 1, col - 1) for row, col in path], attempt):
        return True
    shut = not attempt.failure and False in _from_the_middle(attempt, [(0, 2), (2, 0)])
    return shut and all(_from_the_middle(attempt, product(range(1, 5), range(1, 5))))


@mistake(
    "walking through walls",
    "It takes the same way with walls as without. Which value does your test take for a wall?",
)
def ignores_the_walls(attempt: Attempt) -> Misstep | None:
    """It crosses a room of solid wall just as it crosses an open one, in 8 moves or more."""
    trials = (_in(attempt, maze, follow=True) for maze in (Maze(cases.ROOM), cases.SHUT_IN[0]))
    free, shut_in = ([cell for _, cell in _entries(t.args[0], t.history)] for t in trials)
    if free != shut_in or len({*free}) < 8:
        return None
    rules = MazeRules(attempt.args[0])
    for step, cell in _entries(rules.maze, attempt.history):
        if rules.obstacle(cell) == "is a wall":
            return Misstep(step, f"It moves to {cell}, which is a wall.")
    return None


@mistake(
    "a negative index wrapping round",
    "Python reads index -1 as the last item, so a step off the top or the left edge raises no "
    "error. What must be true of a row and a column before you use them?",
)
def wraps_round(attempt: Attempt) -> bool:
    """Open cells at the far edge, which no right search reaches, change its answer."""
    closed = *cases.SHUT_IN, *cases.CLOSED_WRAPS
    minds_its_walls = not attempt.ran_away and all(_finds(attempt, maze) for maze in closed)
    return minds_its_walls and not all(_finds(attempt, maze) for maze in cases.WRAPS)


@mistake(
    "the height used as the width",
    "It is right only if the maze is square. `len(grid)` is the number of rows. What is "
    "the number of columns, and where do you need which?",
)
def needs_a_square(attempt: Attempt) -> bool:
    """It is right in every square maze, and in this one too once walls make it square."""
    (rows, cols), trials = attempt.args[0].shape, (cases.squared(attempt.args[0]), *cases.TEXTBOOK)
    return rows != cols and not attempt.ran_away and all(_finds(attempt, m) for m in trials)


# Marks


def _entries(maze: Maze, history: History) -> list[tuple[Step, Cell]]:
    walk = walk_of(history, MazeRules(maze))
    return entries(walk) if isinstance(walk, MazeWalk) else []


def _circles(maze: Maze, history: History) -> bool:
    """Code that is merely stuck enters one cell again and again, but not its neighbour too."""
    pushes = _entries(maze, history)
    if history.nested and not pushes:  # calls in which no cell can be made out
        return sum(count > 8 for count in Counter(map(short, history.end.stack)).values()) > 1
    if history.nested:  # to look into a cell and turn back at once is not to enter it
        pushes = [one for one, other in pairwise(pushes) if len(other[0].stack) > len(one[0].stack)]
    often = {cell for cell, count in Counter(cell for _, cell in pushes).items() if count > 8}
    return any(often.intersection(maze.neighbours(cell)) for cell in often)


@mistake(
    "no visited marks",
    "The search comes back to the same cells again and again. How could it know that it has "
    "been somewhere before?",
)
def walks_in_circles(attempt: Attempt) -> bool:
    if not attempt.ran_away:
        return False
    far = _in(attempt, cases.DETOURS[0], limit=300, follow=True)  # a queue still finds a near goal
    return _circles(attempt.args[0], attempt.beginning) or _circles(far.args[0], far.history)


@mistake(
    "the start never marked",
    "The search enters its start cell again. Every other cell is marked when it is entered. "
    "When is the start marked?",
)
def forgets_to_mark_the_start(attempt: Attempt) -> bool:
    """The start comes twice on a path that is otherwise right, or is given a parent."""
    if attempt.ran_away:
        start = attempt.args[0].start
        parents = (held.value for held in attempt.calls.held if isinstance(held.value, dict))
        return any(each.get(each.get(start)) == start != each[start] for each in parents)
    for _, maze, path in _paths(attempt, cases.FORKS):
        if path[1:].count(maze.start) == 1 and len(set(path)) == len(path) - 1:
            again = path.index(maze.start, 1)
            walks = all(there in maze.neighbours(here) for here, there in pairwise(path))
            if walks and not MazeRules(maze).flaw(path[again:]):
                return True
    return False


def queues_cells_often(attempt: Attempt) -> str | None:
    """A remark on a right answer. A cell has four neighbours, so a fifth time is pure waste."""
    room = Maze(["0000"] * 4)
    history = attempt.again(room, follow=True).history
    for cell, count in Counter(cell for _, cell in _entries(room, history)).most_common(1):
        if history.container == "queue" and count > 4:
            return (
                f"But it wastes work: in an open 4×4 room it queues {cell} {count} times, and "
                "that grows fast with the room. Mark a cell when it joins the queue."
            )
    return None


# Answers


def _needs(change: Callable[[Maze, Path], Path], attempt: Attempt) -> bool:
    """Would this one change make its answers right?"""
    paths = _paths(attempt, cases.DETOURS)
    return not attempt.failure and not any(MazeRules(m).flaw(change(m, p)) for _, m, p in paths)


leaves_out_the_goal = Mistake(
    "the goal left out of the path",
    partial(_needs, lambda maze, path: [*path, maze.goal]),
    "The path ends one cell too early. Does the search return before it has added the goal?",
)
leaves_out_the_start = Mistake(
    "the start left out of the path",
    partial(_needs, lambda maze, path: [maze.start, *path]),
    "The path begins one cell too late. What should it hold before the first move?",
)
repeats_the_goal = Mistake(
    "the goal twice in the path",
    partial(_needs, lambda maze, path: path[:-1] if path[-1] == maze.goal else []),
    "The path ends with the goal, and then has it again. Which two places add it?",
)
runs_backwards = Mistake(
    "the path backwards",
    partial(_needs, lambda maze, path: path[::-1]),
    "A path that is built from the goal has to be reversed. Where could you do that?",
)


@mistake(
    "the visit log returned as the path",
    "Your answer lists every cell that the search has visited, also in dead ends. What should "
    "happen to a cell when the search goes back from it?",
)
def logs_its_visits(attempt: Attempt) -> Attempt | None:
    """A dead end shows it best. Not so if the items of its frontier all share one path."""
    result = attempt.history.result
    items = [part for item in attempt.history.items for part in (item, *parts(item))]
    if attempt.failure or not result or _is_path(attempt) or result in items:
        return None
    for trial, maze, path in _paths(attempt, cases.FORKS):
        if {*path, maze.goal} > set(shortest_path(maze) or ()) and all(map(maze.is_open, path)):
            return trial
    return None


@mistake(
    "going on after the goal",
    "The path is right up to the goal, and then has more. Once one move has reached the goal, "
    "what stops the other moves from being tried?",
)
def passes_the_goal(attempt: Attempt) -> bool:
    def cut(maze: Maze, path: Path) -> Path:
        return path[: path.index(maze.goal) + 1]

    maze = attempt.args[0]
    is_cured = not MazeRules(maze).flaw(cut(maze, cells_in(attempt.history.result, maze)))
    return is_cured and not _is_path(attempt) and _needs(cut, attempt)


@mistake(
    "depth-first taken for shortest",
    "Your search follows one way to its end and keeps the first path it finds. In what order "
    "must cells be explored for the first path to be a shortest one?",
)
def takes_the_first_way(attempt: Attempt) -> bool:
    if attempt.history.container == "queue" or not _is_path(attempt):
        return False
    return sorted(len(path) for *_, path in _paths(attempt, cases.DETOURS)) == [9, 13]


def _is_path(attempt: Attempt) -> bool:
    return not MazeRules(attempt.args[0]).flaw(cells_in(attempt.history.result, attempt.args[0]))
