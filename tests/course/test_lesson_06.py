"""The exercises of lesson 6 accept other right answers, and explain wrong ones."""

from collections import Counter

import pytest

from lessons import Maze, Queue, check, mazes


def ring_by_ring(maze):
    ring, seen = Counter([maze.goal]), set()
    while ring and maze.start not in ring:
        seen.update(ring)
        inner, ring = ring, Counter()
        for cell, count in inner.items():
            ring.update({way: count for way in maze.neighbours(cell) if way not in seen})
    return ring[maze.start]


def one_by_one(maze):
    frontier, distance, count = Queue([(maze.start, 0)]), {maze.start: 0}, 0
    while frontier:
        cell, moves = frontier.pop()
        count += cell == maze.goal
        for way in maze.neighbours(cell):
            if distance.setdefault(way, moves + 1) == moves + 1:
                frontier.push((way, moves + 1))
    return count


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("long_way", Maze(["S.", "G."])),  # exactly three times as long
        ("count_shortest", ring_by_ring),
    ],
)
def test_another_right_answer_passes(name, answer):
    assert check(name, answer)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("long_way", "S.G", "Hand in a maze"),
        ("long_way", Maze(["S#G"]), "no way out"),
        ("long_way", Maze(["0"]), "different cells"),
        ("long_way", Maze(["S.", "..", "G."]), "at least 6"),
        ("count_shortest", lambda maze: int(mazes.fork_search(maze)), "already marked"),
        ("count_shortest", lambda maze: len(list(mazes.all_paths(maze))), "not the right answer"),
        ("count_shortest", lambda maze: min(ring_by_ring(maze), 2), "not the right answer"),
        ("count_shortest", one_by_one, "too many paths"),
    ],
)
def test_a_wrong_answer_is_explained(name, answer, words):
    verdict = check(name, answer)
    assert not verdict
    assert words in verdict.message
