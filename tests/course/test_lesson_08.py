"""The exercises of lesson 8 accept other right answers, and explain wrong ones."""

import pytest

from lessons import Board, check, queens, record


def test_the_profiles_are_those_of_real_searches():
    def by_searching(profile):
        size = len(profile) - 1
        history = record(queens.all_solutions, Board(size))
        depths = [0, *(history.items[index][0] + 1 for index in history.where("push"))]
        assert profile == [depths.count(depth) for depth in range(size + 1)]
        return history.count("push") + history.count("reject")

    assert check("squares_tested", by_searching)
    assert "board is full" in check("squares_tested", lambda p: (len(p) - 1) * sum(p)).message


def test_the_mirror_may_use_the_right_half():
    def count(size, starting_at):
        return sum(starting_at(c) * (2 - (2 * c == size - 1)) for c in range(size // 2, size))

    assert check("count_by_mirror", count)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda size, count: sum(map(count, range(size))), "2 would do"),
        (lambda size, count: 2 * sum(map(count, range(size // 2))), "middle column"),
        (lambda size, count: 2 * sum(map(count, range((size + 1) // 2))), "middle column"),
        (lambda size, count: count(size), "no column 4"),
    ],
)
def test_mistakes_with_the_mirror(answer, words):
    assert words in check("count_by_mirror", answer).message


def diver(dead_end=lambda width: 0, goal=lambda width: width, marks=True, skip_lone=False):
    def guess_paths(maze, choose):
        cell, marked, width = maze.start, set(), 1
        while cell != maze.goal:
            marked.update([cell] * marks)
            ways = [way for way in maze.neighbours(cell) if way not in marked]
            if not ways:
                return dead_end(width)
            width *= len(ways)
            cell = ways[0] if skip_lone and len(ways) == 1 else choose(ways)
        return goal(width)

    return guess_paths


def test_a_dive_need_not_ask_when_there_is_no_choice():
    assert check("guess_paths", diver())
    assert check("guess_paths", diver(skip_lone=True))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (diver(goal=lambda width: 1), "average 1, but this maze has 2 paths"),
        (diver(dead_end=lambda width: width), "average 2, but this maze has 1 path"),
        (diver(dead_end=lambda width: None), "should return a number"),
        (diver(marks=False), "must repeat none"),
        (lambda maze, choose: choose([]), "nothing to choose from"),
    ],
)
def test_mistakes_in_a_dive(answer, words):
    assert words in check("guess_paths", answer).message
