"""The exercises of lesson 5 accept other right answers, and explain wrong ones."""

import pytest

from lessons import Maze, Stack, check, mazes


def by_last_visit(walk):
    last = {cell: index for index, cell in enumerate(walk)}
    path, index = Stack(), 0
    while index < len(walk):
        path.push(walk[index])
        index = last[walk[index]] + 1
    return path


def only_steps_back(walk):
    path = Stack()
    for cell in walk:
        if path[-2:-1] == [cell]:
            path.pop()
        else:
            path.push(cell)
    return path


def by_recursion(maze, moves, path=()):
    path = path or (maze.start,)
    if path[-1] == maze.goal:
        yield path
    elif moves > 0:
        for way in reversed(maze.neighbours(path[-1])):
            if way not in path:
                yield from by_recursion(maze, moves - 1, (*path, way))


def by_filter(maze, moves):
    return [path for path in mazes.all_paths(maze) if len(path) <= moves + 1]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("three_paths", Maze([".S.", ".G."])),
        ("without_detours", by_last_visit),
        ("paths_within", by_recursion),
    ],
)
def test_another_right_answer_passes(name, answer):
    assert check(name, answer)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("three_paths", "S.G", "Hand in a maze"),
        ("three_paths", Maze(["S#G"]), "0 paths"),
        ("three_paths", Maze(["000"] * 2), "4 paths"),
        ("three_paths", Maze(["00000"] * 5), "more than 20"),
        ("three_paths", Maze(["0" * 9] * 9), "25 open cells"),
        ("without_detours", only_steps_back, "not the right answer"),
        ("without_detours", lambda walk: Stack(dict.fromkeys(walk)), "between the two visits"),
        ("paths_within", lambda maze, moves: by_recursion(maze, moves - 1), "How many cells"),
        ("paths_within", lambda maze, moves: by_recursion(maze, moves + 1), "the most allowed"),
        ("paths_within", lambda maze, moves: list(by_recursion(maze, moves))[:1], "missed"),
        ("paths_within", by_filter, "too many paths"),
    ],
)
def test_a_wrong_answer_is_explained(name, answer, words):
    verdict = check(name, answer)
    assert not verdict
    assert words in verdict.message
