"""Whatever its style, a search is drawn where it is, and only a solution is called one."""

import subprocess
import sys

import numpy as np
import pytest

from lessons import Board, Maze, Stack, mazes, queens, record
from lessons.board import attacks
from lessons.show.views.choosing import view_for
from lessons.show.views.tree import Tree
from tests import programs

EXAMPLE = Maze.example()


def on_board(program, size):
    return view_for(record(program, size, follow=True), Board(size))


def in_maze(program, maze):
    grid = [list(row) for row in maze.walls]
    return view_for(record(program, grid, maze.start, maze.goal, follow=True), maze)


def bare(program, *args):
    return view_for(record(program, *args, follow=True))


def said(view):
    return [view.say(step) for step in (*view.history, view.history.end)]


def in_tree(view):
    return Tree(view).describe(view.history.end)


@pytest.mark.parametrize("size", [3, 4, 6])
@pytest.mark.parametrize("program", programs.queens.AS_A_PATH + programs.queens.AS_A_FRONTIER)
@pytest.mark.slow
def test_every_style_of_queens_shows_our_solutions(program, size):
    view = on_board(program, size)
    steps = [view.history.start, *view.history, view.history.end]
    found = {tuple(sorted(view.findings.answer_at(steps[index + 1]))) for index in view.solutions}
    ours = {tuple(enumerate(columns)) for columns in queens.all_solutions(Board(size))}
    assert found == ours and len(view.solutions) == len(ours)
    assert view.stack_is_path == (program in programs.queens.AS_A_PATH)
    assert view.findings.is_success(view.history.end) == (
        bool(ours) and program is not programs.queens.printed
    )


@pytest.mark.slow
@pytest.mark.parametrize("program", programs.queens.AS_A_PATH + programs.queens.AS_A_FRONTIER)
def test_no_right_answer_is_faulted(program):
    for size in 1, 2, 5:
        assert not any("no solution" in sentence for sentence in said(on_board(program, size)))


@pytest.mark.parametrize("program", programs.queens.AS_A_PATH)
def test_the_tree_of_four_queens_in_every_style(program):
    dead = 44 if program is programs.queens.place_then_test else 4
    assert f" {dead} dead ends, 2 solutions" in in_tree(on_board(program, 4))


@pytest.mark.parametrize(
    "program", [programs.queens.grid_by_column, programs.queens.rows_by_column]
)
def test_column_by_column_in_words(program):
    view = on_board(program, 4)
    history = view.history
    assert said(view)[1:3] == [
        "(2, 1) is safe: push it.",
        "Dead end: with a queen at (2, 1), column 2 has no square left. Pop her.",
    ]
    assert (view.level_name, view.level_number(1), view.node_text(history[1])) == ("column", 1, "2")
    wrong = [item for item in view.choices(history[0]) if item != history[1].item]
    assert [view.why_not(history[0], "push", item, history[1]) for item in wrong] == [
        "(0, 1) is in the row of the queen at (0, 0).",
        "(1, 1) is on a diagonal of the queen at (0, 0).",
        "(3, 1) is safe, but a column is tried from the top.",
    ]


def test_right_to_left_in_words():
    view = on_board(programs.queens.printed, 4)
    first = view.history[0]
    assert view.why_not(view.history.start, "push", 0, first).endswith("tried from the right.")
    assert said(view)[2].startswith("Dead end")


def test_a_square_left_untried_is_no_dead_end():
    def hasty(board):
        stack = Stack([(0, 0), (1, 3)])
        stack.clear()

    assert said(view_for(record(hasty, Board(4))))[2:4] == [
        "Pop the queen at (1, 3).",
        "Pop the queen at (0, 0).",
    ]


def test_queens_that_are_pushed_by_a_frontier_never_attack():
    for program in programs.queens.AS_A_FRONTIER:
        view = on_board(program, 5)
        boards = [view.walk.path(step) for step in view.history if step.kind == "pop"]
        assert len({tuple(board) for board in boards if board}) == 53
        assert not any(attacks(a, b) for board in boards for a in board for b in board if a != b)


MAZES = [EXAMPLE, Maze(["000", "000"]), *(Maze.random(7, 9, seed, loops=3) for seed in range(4))]


@pytest.mark.parametrize("program", programs.mazes.AS_A_PATH)
def test_every_style_of_path_walks_as_ours_does(program):
    for maze in MAZES:
        view, route = in_maze(program, maze), mazes.path_search(maze)
        assert view.stack_is_path and view.findings.answer_at(view.history.end) == route
        assert view.findings.is_success(view.history.end) and " 1 solution" in in_tree(view)
        for step in view.history:
            walker = view.walk.walker(step.index)
            if view.say(step).startswith("Step to"):
                assert maze.is_open(walker) and f"Step to {walker}" in view.say(step)


@pytest.mark.parametrize("program", programs.mazes.AS_A_FRONTIER)
def test_every_style_of_frontier_pops_its_way_to_the_goal(program):
    for maze in MAZES:
        view = in_maze(program, maze)
        popped = [view.walk.cell(step) for step in view.history if step.kind == "pop"]
        assert view.role == "frontier" and all(map(maze.is_open, popped))
        assert (popped[0], popped[-1]) == (maze.start, maze.goal)
        assert view.findings.is_success(view.history.end)


@pytest.mark.parametrize("program", programs.mazes.AS_A_PATH + programs.mazes.AS_A_FRONTIER)
def test_no_way_out_is_no_success(program):
    view = in_maze(program, Maze(["0010", "0010", "0110"], (0, 0), (2, 3)))
    assert (
        view.has_picture and not view.solutions and not view.findings.is_success(view.history.end)
    )


@pytest.mark.parametrize("program", programs.mazes.AS_A_PATH + programs.mazes.AS_A_FRONTIER)
def test_a_quiz_has_a_reason_for_every_choice(program):
    view = in_maze(program, EXAMPLE)
    for index in view.history.where("push", "pop")[:30]:
        before, answer = view.settled_before(index), view.history[index]
        assert all(view.why_not(before, "push", item, answer) for item in view.choices(before))


def test_a_wall_that_is_tried_is_called_a_wall():
    assert said(in_maze(programs.mazes.tests_on_entry, EXAMPLE))[2:6] == [
        "Push (-1, 0), although it is outside the maze.",
        "Pop (-1, 0), which is outside the maze.",
        "Push (0, 1), although it is a wall.",
        "Pop (0, 1), which is a wall.",
    ]


def test_a_cell_that_is_put_back_is_one_node():
    put_back, plain = (
        in_maze(p, EXAMPLE) for p in (programs.mazes.triples_put_back, programs.mazes.triples)
    )
    assert "29 nodes, 4 dead ends" in in_tree(put_back) and "29 nodes, 4 dead" in in_tree(plain)


@pytest.mark.parametrize(
    ("puzzle", "answer", "fault"),
    [
        (Board(4), [0, 1, 2, 3], "(1, 1) is on a diagonal of the queen at (0, 0)"),
        (Board(4), [1, 3, 0], "it has 3 queens, not 4"),
        (Board(4), [2, 4, 1, 3], "(1, 4) is off the board"),
        (Board(4), ["Q...", "..Q.", "Q...", "...Q"], "(2, 0) is in the column"),
        (Board(4), [[0] * 4] * 4, "it has 0 queens"),
        (Board(4), np.eye(4), "(1, 1) is on a diagonal"),
        (Board(4, blocked=[(0, 1)]), [1, 3, 0, 2], "(0, 1) is blocked"),
        (Board(4, given=[(0, 2)]), [1, 3, 0, 2], "of the given queen"),
        (EXAMPLE, [(0, 0), (6, 6)], "(6, 6) is not next to (0, 0)"),
        (EXAMPLE, [(0, 0), (0, 1)], "(0, 1) is a wall"),
        (EXAMPLE, "DD", "it ends at (2, 0)"),
        (EXAMPLE, [(1, 0), (2, 0)], "it does not begin at the start"),
    ],
)
@pytest.mark.parametrize("item", [(0, 0), "unreadable"])
def test_a_wrong_answer_is_never_a_solution(puzzle, answer, fault, item):
    def returns(_):
        Stack([item])
        return answer

    def yields(_):
        yield returns(_)

    for program in returns, yields, lambda _: [returns(_), answer]:
        view = view_for(record(program, puzzle))
        assert not view.solutions and fault in " ".join(said(view))
        assert not any(map(view.findings.is_success, (*view.history, view.history.end)))


@pytest.mark.parametrize("answer", [True, 2])
def test_a_claim_needs_a_solution_on_the_board(answer):
    def claims(board, columns):
        Stack(columns)
        return answer

    for columns, right in ([0, 1, 2, 3], False), ([1, 3, 0, 2], True):
        view = view_for(record(claims, Board(4), columns))
        assert view.findings.is_success(view.history.end) == right


def test_a_failed_check_calls_nothing_a_solution():
    view = view_for(record(queens.all_solutions, Board(4)))
    view.solutions = ()
    assert not any("olution" in sentence for sentence in said(view))
    assert "0 solutions" in in_tree(view) and "dead end" not in in_tree(view)


@pytest.mark.parametrize(
    ("program", "args", "tree"),
    [
        (programs.others.orders, ["abc"], "15 nodes, 0 dead ends, 6 solutions"),
        (programs.others.subsets, [[1, 2, 3]], "7 nodes, 0 finished tips, 8 solutions"),
        (programs.queens.letters, [3], "3 dead ends, 0 solutions"),
        (programs.others.swaps, [[1, 2, 3]], "0 dead ends, 6 solutions"),
        (programs.others.tours, [3, 4], "13 dead ends, 2 solutions"),
        (programs.queens.letters, [4], "4 dead ends, 2 solutions"),
        (programs.queens.grid_by_column, [4], "4 dead ends, 2 solutions"),
        (programs.queens.generated, [4], "4 dead ends, 2 solutions"),
        (programs.queens.handed_over_late, [4], "4 dead ends, 2 solutions"),
        (programs.queens.rows_by_column, [4], "6 finished tips, 0 solutions"),
        (programs.queens.printed, [4], "4 dead ends, 2 solutions"),
        (programs.others.fib, [5], "8 finished tips, 0 solutions"),
    ],
)
def test_with_no_puzzle_the_results_say_which_leaves_are_solutions(program, args, tree):
    view = bare(program, *args)
    assert view.stack_is_path and tree in in_tree(view)
    assert not any("queen" in sentence for sentence in said(view))


def brackets(text):
    stack = Stack()
    for char in text:
        stack.push(char) if char in "([" else stack.pop()


@pytest.mark.parametrize("program", programs.queens.AS_A_FRONTIER)
def test_a_frontier_has_no_tree(program):
    assert not bare(program, 5).stack_is_path


def test_nor_has_a_stack_that_holds_no_choices():
    assert not bare(brackets, "(()[]()[]())").stack_is_path


def test_a_followed_grid_is_shown_with_its_values():
    view = bare(programs.others.latin, [[0, 0, 2], [0, 1, 0], [0, 0, 0]])
    assert said(view)[0] == "Write 1 at (0, 0): a push."
    assert view.describe(view.history[0]) == "A 3 by 3 grid: 1 0 2; 0 1 0; 0 0 0."
    assert not view.advice


def test_reading_a_history_loads_no_matplotlib():
    modules = "lessons.rules.findings, lessons.checking"
    code = f"import sys, {modules}; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
