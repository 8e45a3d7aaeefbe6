import random
import re

import pytest

from lessons import Maze, mazes, record

WALK = """
(0,0)0 (1,0)0 (2,0)0 (2,1)1 (2,2)1 (2,0)0 (3,0)0 (4,0)0 (4,1)1 (4,2)1 (5,2)1
(6,2)1 (6,3)2 (6,4)2 (5,4)2 (4,4)2 (3,4)3 (2,4)3 (1,4)3 (0,4)4 (0,3)4 (0,2)4
(1,4)3 (1,5)3 (1,6)3 (0,6)4 (1,6)3 (2,6)3 (4,4)2 (4,5)2 (4,6)2 (5,6)2 (6,6)2
"""


def test_the_walk_through_the_example():
    history = record(mazes.fork_search, Maze.example())
    walk = [(*step.item, len(step.stack)) for step in history if step.kind == "visit"]
    assert walk == [tuple(map(int, stop)) for stop in re.findall(r"(\d),(\d)\)(\d)", WALK)]
    assert (history.count("push"), history.count("pop"), history.result) == (6, 4, True)
    assert history[-1].stack == ((4, 0), (6, 2))
    assert len(history[-1].visited) == 29


def test_both_routes_through_the_example_have_17_cells():
    maze = Maze.example()
    routes = [*mazes.all_paths(maze), mazes.path_search(maze), mazes.shortest_path(maze)]
    assert [len(route) for route in routes] == [17] * 4


def test_an_open_room_does_not_fill_the_stack():
    history = record(mazes.fork_search, Maze([[0] * 18] * 18))
    assert history.result is True
    assert max(len(step.stack) for step in history) > 32


def test_a_maze_of_one_cell():
    maze = Maze([[0]])
    assert mazes.fork_search(maze) is True
    assert mazes.path_search(maze) == mazes.shortest_path(maze) == [(0, 0)]
    assert list(mazes.all_paths(maze)) == [[(0, 0)]]


def test_a_start_inside_a_wall_is_refused():
    with pytest.raises(ValueError, match="wall"):
        Maze([[1, 0], [0, 0]], start=(0, 0))


def test_no_search_recurses():
    corridor = Maze([[0] * 100] * 60, goal=(59, 0))
    assert len(mazes.path_search(corridor)) > 100
    assert next(mazes.all_paths(corridor))[-1] == (59, 0)
    snake = [[0] * 99 if r % 2 == 0 else [1] * 98 + [0] for r in range(61)]
    snake[3::4] = [[0] + [1] * 98] * 15
    assert len(mazes.path_search(Maze(snake))) == len(mazes.shortest_path(Maze(snake))) > 3000


def brute_force(open_cells, path, goal):
    if path[-1] == goal:
        yield path
        return
    row, col = path[-1]
    for cell in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
        if cell in open_cells and cell not in path:
            yield from brute_force(open_cells, [*path, cell], goal)


@pytest.mark.parametrize("seed", range(80))
def test_against_brute_force(seed):
    rng = random.Random(seed)
    rows, cols = rng.randint(1, 5), rng.randint(1, 5)
    cells = [(r, c) for r in range(rows) for c in range(cols)]
    start, goal = rng.choice(cells), rng.choice(cells)
    open_cells = {start, goal, *(cell for cell in cells if rng.random() < 0.65)}
    grid = [[int((r, c) not in open_cells) for c in range(cols)] for r in range(rows)]
    maze = Maze(grid, start=start, goal=goal)
    paths = list(brute_force(open_cells, [start], goal))
    assert list(mazes.all_paths(maze)) == paths
    assert mazes.fork_search(maze) is bool(paths)
    assert mazes.path_search(maze) in (paths or [None])
    shortest = [path for path in paths if len(path) == min(map(len, paths))]
    assert mazes.shortest_path(maze) in (shortest or [None])


def test_another_caption_makes_an_equal_puzzle():
    maze = Maze.example()
    named = maze.with_caption("for s001")
    assert (named, hash(named), named.caption) == (maze, hash(maze), "for s001")
    assert maze.caption.startswith("7×7")
