"""A right program from a book passes or is told what it assumes. A wrong one is told its fault."""

import numpy as np
import pytest

from lessons import check, mazes
from lessons.checking.cases import corner_mazes
from lessons.checking.checker import exercise_named
from tests.programs.edited import (
    DIRECTION,
    FIRST_TRY,
    GLOBAL,
    LIVE,
    NO_GOAL,
    NO_MARKS,
    PRINTS,
    PROGRAMS,
    TWICE,
    UNDONE,
    WRAP,
    Program,
    as_a_cell,
)
from tests.programs.textbook import TEXTBOOK

MAZE = Program(
    "find_path",
    """
def solve(grid, start, goal):
    path, seen = [], set()

    def go(r, c):
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] == 1 or (r, c) in seen:
            return False
        path.append((r, c))
        seen.add((r, c))
        if (r, c) == goal or go(r + 1, c) or go(r, c + 1) or go(r - 1, c) or go(r, c - 1):
            return True
        path.pop()
        return False

    return path if go(*start) else None
""",
    [
        (UNDONE, "path.pop()", "pass"),
        (NO_MARKS, "seen.add((r, c))", "pass"),
        (DIRECTION, " or go(r - 1, c)", ""),
        (NO_GOAL, "return path if", "return path[:-1] if"),
        ("the goal twice in the path", "return path if", "return path + path[-1:] if"),
    ],
)
CORNERS = "== goal", "== (len(grid) - 1, len(grid[0]) - 1)", "*start", "0, 0"
SQUARE = "len(grid[0])", "len(grid)"
WALLED = "not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or ", ""
OPEN = "== 1", "== 0"
ALONE = *CORNERS, "grid, start, goal", "grid"
STYLES = {
    "that the maze runs from the top left": CORNERS,
    "that the maze is square and runs from": (*CORNERS, *SQUARE),
    "that the maze is square, so it fails": SQUARE,
    "that the maze has a wall all round": WALLED,
    "1 is an open cell": OPEN,
    "Each maze runs from the top left corner": ALONE,
    "corner. In its grid, 1 is an open cell": (*ALONE, *OPEN),
}


@pytest.mark.slow
@pytest.mark.parametrize("words", STYLES)
def test_a_right_maze_program_passes_or_is_told_what_it_assumes(words):
    verdict = check("find_path", MAZE.edited(*STYLES[words]))
    assert not verdict.mistake or STYLES[words] in (SQUARE, WALLED)
    assert words in verdict.sentence and verdict.passed != ("assumes" in verdict.sentence)


@pytest.mark.slow
@pytest.mark.parametrize("style", [(*CORNERS, *SQUARE), WALLED, (*ALONE, *OPEN)])
@pytest.mark.parametrize("edit", MAZE.edits, ids=lambda edit: edit[0])
def test_its_real_mistake_is_found_in_the_mazes_that_it_was_written_for(style, edit):
    verdict = check("find_path", MAZE.edited(*edit[1:], *style))
    assert verdict.mistake and verdict.mistake.name == edit[0], verdict.message
    assert "assumes" not in verdict.sentence


EVERY_UNDO = [
    pytest.param(program, texts, id=style)
    for style, program in (PROGRAMS | TEXTBOOK).items()
    for name, *texts in program.edits
    if name == UNDONE
]


@pytest.mark.slow
@pytest.mark.parametrize(("program", "texts"), EVERY_UNDO)
def test_the_replay_opens_at_the_undo_that_was_missed(program, texts):
    verdict = check(program.exercise, program.edited(*texts))
    assert verdict.history[verdict.step].kind == "pop" and "is still" in verdict.why
    assert verdict.replay().step == verdict.step + 1


@pytest.mark.slow
@pytest.mark.parametrize("wall", ["== 1", "== '#'"])
def test_a_start_that_is_marked_too_soon_is_named_whatever_the_wall(wall):
    mistake = check("find_path", MAZE.edited("== 1", wall, "set()", "{start}")).mistake
    assert mistake.name == TWICE and "{start}" in mistake.hint


@pytest.mark.slow
def test_a_search_from_the_goal_is_not_said_to_arrive_there():
    edits = "== goal", "== start", "path if go(*start)", "path[::-1] if go(*goal)"
    verdict = check("find_path", MAZE.edited(*edits, " or go(r - 1, c)", ""))
    assert verdict.mistake.name == DIRECTION and "comes to the goal" not in verdict.message


def test_a_program_for_text_is_told_so():
    of_strings = TEXTBOOK["subsets, in or out"].edited(
        "decide(0)", "print(' '.join(items), decide(0))"
    )
    verdict = check("subsets", of_strings)
    assert verdict.status == "passed" and "given a list of strings" in verdict.message


@pytest.mark.slow
def test_a_sudoku_solver_that_writes_one_digit_is_told_that_it_has_no_search():
    call = "if solve(grid):\n" + " " * 28 + "return True"
    solver = TEXTBOOK["sudoku of digits"]
    verdict = check("sudoku", solver.edited(call, "pass", "grid[row][col] = 0", "pass"))
    assert verdict.mistake.name == "no search"


@pytest.mark.slow
def test_a_search_that_tries_every_move_after_the_goal_is_told_so():
    moves = ["go(r + 1, c)", "go(r, c + 1)", "go(r - 1, c)", "go(r, c - 1)"]
    eager = " or ".join(moves), f"any([{', '.join(moves)}])"
    solve = MAZE.edited(*eager, "seen.add((r, c))", "seen.update({(r, c)} - {goal})")
    assert check("find_path", solve).mistake.name == "going on after the goal"


@pytest.mark.slow
def test_a_second_loop_over_the_choices_is_not_called_badly_indented():
    loop = "    for at in range(len(items)):\n        extend(at + 1, {items[at]})\n    return found"
    solve = TEXTBOOK["subsets, by the next item"].edited("    return found", loop)
    assert check("subsets", solve).mistake.name == "a loop too many"


@pytest.mark.slow
def test_a_recursion_that_is_only_too_deep_on_a_larger_input_has_a_base_case():
    solve = as_a_cell("""
from lessons import queens, Board
def solve(n, turn=0):
    return solve(n, turn + 1) if turn < 3**int(n) else len(list(queens.all_solutions(Board(n))))
""")
    verdict = check("count_solutions", solve)
    assert "deeper and deeper" in verdict.message and "base case" not in verdict.message


def test_a_wrong_call_of_its_own_is_not_blamed_on_ours():
    edits = "seen.add((r, c))", "go(r)"
    verdict = check("find_path", MAZE.edited(*edits))
    assert "wrong number of arguments" in verdict.message and "wrap it" not in verdict.message


def test_a_wrap_is_found_from_corner_to_corner():
    assert check("find_path", MAZE.edited(*CORNERS, "0 <= r", "-3 < r")).mistake.name == WRAP


@pytest.mark.parametrize("parameters", ["start, grid, goal", "grid, r, c, goal"])
def test_other_arguments_are_told_ours(parameters):
    verdict = check("find_path", MAZE.edited("grid, start, goal", parameters))
    assert "`(grid, start, goal)`" in verdict.sentence and "Maze" not in verdict.sentence


@pytest.mark.parametrize(
    "edits",
    [
        ("grid, start, goal", "start, goal, grid"),
        ("start, goal):", "row, col, *goal):", "*start)", "row, col)"),
        (*CORNERS[:2], "start, goal):", "row, col):", "*start)", "row, col)"),
    ],
)
def test_the_arguments_may_come_as_books_have_them(edits):
    assert check("find_path", MAZE.edited(*edits))


def test_a_program_of_a_grid_alone_is_shown_the_maze_that_its_note_describes():
    verdict = check("find_path", MAZE.edited(*ALONE, "r < len(grid) and", "r and"))
    assert "Each maze runs from" in verdict.sentence and verdict.call.startswith("solve([[0, ")
    inside = "len(grid) - 1, len(grid[0]) - 1", "len(grid) - 2, len(grid) - 2", "(0, 0)", "(1, 1)"
    verdict = check("find_path", MAZE.edited(*ALONE, *WALLED, *inside))
    assert verdict and "has a wall all round" in verdict.sentence


def test_a_direction_is_missed_in_code_that_is_not_told_the_goal():
    edits = " or go(r - 1, c) or go(r, c - 1)", "", "path if go(0, 0) else None", "go(0, 0)"
    assert check("has_path", MAZE.edited(*ALONE, *edits)).mistake.name == DIRECTION


def test_an_index_error_is_not_blamed_on_our_call():
    verdict = check("find_path", MAZE.edited("r < len(grid) and 0 <= c < len(grid[0])", "r"))
    assert "wrap it" not in verdict.sentence


@pytest.mark.parametrize("name", ["find_path", "sudoku"])
def test_a_global_grid_is_named(name):
    source = "puzzle = [[0] * 9 for _ in range(9)]\ndef solve():\n    return puzzle"
    assert check(name, as_a_cell(source)).mistake.hint.startswith("It reads `puzzle`")


def test_a_global_table_of_moves_is_no_puzzle():
    source = "MOVES = [[0, 1], [1, 0]]\ndef solve():\n    return MOVES"
    assert not check("find_path", as_a_cell(source)).mistake


def test_a_global_size_is_named_and_left_as_it_was():
    sized = "len(grid[0])", "N", "len(grid)", "N", "def solve", "N = 4\ndef solve"
    solve = MAZE.edited(*ALONE, *sized)
    assert check("find_path", solve).mistake.name == GLOBAL and solve.__globals__["N"] == 4


def test_a_search_that_backtracks_by_a_call_after_its_loop_does_not_stop_at_its_first_try():
    source = """
def solve(n, cols=(), first=0):
    if len(cols) == n:
        return sorted(cols)
    for col in range(first, n):
        if all(abs(c - col) not in (0, len(cols) - r) for r, c in enumerate(cols)):
            return solve(n, (*cols, col))
    if cols:
        return solve(n, cols[:-1], cols[-1] + 1)
"""
    assert not check("first_solution", as_a_cell(source)).mistake


def test_printing_is_seen_through_a_lambda():
    source = """
def count(n):
    print("found one")
solve = lambda board: count(board.size)
"""
    assert check("count_solutions", as_a_cell(source)).mistake.name == PRINTS


def test_a_none_that_may_be_an_answer_is_no_missing_return():
    def pay(coins, amount):
        if amount in coins:
            return [amount]

    assert not check("pay", pay).mistake


def test_the_empty_subset_is_missed():
    program = TEXTBOOK["subsets, in or out"]
    verdict = check("subsets", program.edited("return found", "return found[:-1]"))
    assert verdict.mistake.name == "the empty subset left out"


@pytest.mark.parametrize("kind", [np.bool_, int])
def test_any_truth_value_answers_has_path(kind):
    assert check("has_path", lambda maze: kind(mazes.fork_search(maze)))
    assert not check("has_path", lambda maze: kind(True))


def test_no_directions_lead_from_the_goal_to_itself():
    def directions(maze):
        path = mazes.shortest_path(maze)
        letters = {(-1, 0): "U", (0, 1): "R", (1, 0): "D", (0, -1): "L"}
        return path and "".join(letters[tuple(move)] for move in np.diff(path, axis=0).tolist())

    assert check("shortest_path", directions) and not check("find_path", lambda maze: "")


def test_a_sudoku_may_be_returned_instead_of_filled_in():
    solve = TEXTBOOK["sudoku of digits"].edited()

    def on_a_copy(grid):
        grid = [[int(digit) for digit in row] for row in grid]
        return solve(grid) and np.array(grid)

    assert check("sudoku", on_a_copy) and check("sudoku", lambda grid: solve(grid) and None)
    assert not check("sudoku", lambda grid: on_a_copy(grid) is not False)
    assert "has been changed" in check("sudoku", lambda grid: on_a_copy(grid)[::-1]).message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("whole", "part"),
    [
        ("top, top + 3", "top, top + 2"),
        ("top, top + 3", "top + 1, top + 3"),
        ("left, left + 3", "left, left + 2"),
        ("left, left + 3", "left + 1, left + 3"),
        ("grid[row] +", "grid[row][1:] +"),
        ("grid[row] +", "grid[row][:8] +"),
        ("line in grid", "line in grid[1:]"),
        ("line in grid", "line in grid[:8]"),
    ],
)
def test_a_sudoku_test_that_is_one_short_fails(whole, part):
    verdict = check("sudoku", TEXTBOOK["sudoku of digits"].edited(whole, part))
    assert verdict.mistake.name == "a row, column or box not fully checked"


def test_a_live_grid_in_a_global_list_has_rows_of_its_own():
    source = """
def solve(n):
    global kept
    grid, kept = [[0] * n for _ in range(n)], []

    def put(row):
        if row == n:
            return kept.append(grid)
        for col in range(n):
            if all(abs(grid[r].index(1) - col) != row - r for r in range(row)):
                grid[row][col] = 1
                put(row + 1)
                grid[row][col] = 0

    put(0)
    return kept
"""
    assert check("all_solutions", as_a_cell(source)).mistake.name == LIVE


def test_choices_that_are_used_up_are_no_missing_branch():
    def solve(items):
        found, order = [], []

        def extend():
            if not items:
                found.append(order)
            for at in range(len(items))[:1]:
                order.append(items.pop(at))
                extend()

        extend()
        return found

    assert check("permutations", solve).mistake is None


def test_a_number_called_pop_needs_no_brackets():
    def solve(items):
        town = type("Town", (), {"pop": 7})
        return [town.pop > 100, town.pop == 7]

    assert "brackets" not in check("flatten", solve).message


@pytest.mark.slow
def test_a_queue_that_moves_diagonally_is_not_said_to_go_back():
    program = PROGRAMS["a deque and parents"]
    verdict = check("shortest_path", program.edited("(-1, 0):", "(-1, 0), (1, 1), (-1, 1):"))
    assert "not next to" in verdict.sentence and "goes back" not in verdict.message


@pytest.mark.slow
def test_a_sudoku_solver_that_takes_only_certain_digits_is_told_to_guess():
    solve = as_a_cell("""
def solve(grid, rounds=9):
    if rounds:
        solve(grid, rounds - 1)
        for row, col in (divmod(at, 9) for at in range(81)):
            box = {grid[row - row % 3 + at // 3][col - col % 3 + at % 3] for at in range(9)}
            free = set(range(1, 10)) - box - {*grid[row]} - {line[col] for line in grid}
            if not grid[row][col] and len(free) == 1:
                grid[row][col] = free.pop()
""")
    assert check("sudoku", solve).mistake.name == "no guessing"


def test_a_mistake_that_another_hides_on_the_smallest_input_is_shown_on_a_larger_one():
    solve = as_a_cell("""
def solve(items):
    if len(items) == 1:
        return str(items)
    for item in items:
        return solve([other for other in items if other != item])
""")
    verdict = check("permutations", solve)
    assert (verdict.mistake.name, verdict.call) == (FIRST_TRY, "solve([1, 2])")


def test_a_wrong_rule_is_not_named_for_agreeing_on_smaller_boards():
    """To take a queen back clears squares that other queens still attack."""
    solve = as_a_cell("""
def solve(n):
    def mark(row, col, value):
        for below in range(row + 1, n):
            for way in (-1, 0, 1):
                attacked[below, col + way * (below - row)] = value

    def place(row):
        for col in range(n):
            if not attacked.get((row, col)):
                mark(row, col, True)
                if (rest := place(row + 1) if row < n - 1 else []) is not None:
                    return [col, *rest]
                mark(row, col, False)

    attacked = {}
    return place(0)
""")
    verdict = check("first_solution", solve)
    assert verdict.call == "solve(6)" and "previous queen" not in verdict.message


def test_a_count_of_one_from_a_search_that_goes_on_has_not_stopped_at_the_first():
    edits = "return total", "return min(total, 1)"
    verdict = check("count_solutions", TEXTBOOK["a count of queens"].edited(*edits))
    assert not verdict and "first solution" not in verdict.message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("priority", "is_right"),
    [("moves + far", True), ("far", False), ("moves + 2 * far", False), ("moves + far**2", False)],
)
def test_a_search_by_priority_is_caught_in_a_small_maze(priority, is_right):
    source = f"""
from heapq import heappop, heappush

def solve(maze):
    heap, best = [(0, [maze.start])], {{maze.start: 0}}
    while heap:
        path = heappop(heap)[1]
        if path[-1] == maze.goal:
            return path
        for cell in maze.neighbours(path[-1]):
            moves, far = len(path), abs(cell[0] - maze.goal[0]) + abs(cell[1] - maze.goal[1])
            if moves < best.get(cell, 999):
                best[cell] = moves
                heappush(heap, ({priority}, [*path, cell]))
"""
    exercise = exercise_named("shortest_path")
    exercise.larger, exercise.mistakes = (), ()
    assert check(exercise, as_a_cell(source)).passed == is_right


def test_every_path_through_a_corner_maze_can_be_tried_quickly():
    def branches(maze, path):
        ways = [cell for cell in maze.neighbours(path[-1]) if cell not in path]
        return 1 + sum(branches(maze, [*path, way]) for way in ways if way != maze.goal)

    assert max(branches(maze, [maze.start]) for maze in corner_mazes()) < 5000


FEWEST_FIRST = """
def free(grid, row, col):
    box = [grid[row // 3 * 3 + at // 3][col // 3 * 3 + at % 3] for at in range(9)]
    return sorted({*range(1, 10)} - {*grid[row], *box, *(line[col] for line in grid)})

def solve(grid):
    empty = [(row, col) for row in range(9) for col in range(9) if not grid[row][col]]
    if not empty:
        return True
    row, col = min(empty, key=lambda square: len(free(grid, *square)))
    for digit in free(grid, row, col):
        grid[row][col] = digit
        if solve(grid):
            return True
    grid[row][col] = 0
    return False
"""


@pytest.mark.slow
def test_a_sudoku_solver_that_seldom_goes_back_must_still_undo():
    assert check("sudoku", as_a_cell(FEWEST_FIRST))
    assert not check("sudoku", as_a_cell(FEWEST_FIRST.replace("grid[row][col] = 0", "pass")))


@pytest.mark.slow
def test_a_start_in_the_wrong_cell_is_no_index_that_wraps_round():
    verdict = check("has_path", as_a_cell(CORNER_TO_CORNER.replace("crawl(0, 0)", "crawl(0, 1)")))
    assert not verdict and "negative" not in verdict.message


CORNER_TO_CORNER = """
def solve(maze):
    seen = set()

    def crawl(r, c):
        if (r, c) not in seen:
            seen.add((r, c))
            if r + 1 < len(maze) and not maze[r + 1][c]:
                crawl(r + 1, c)
            if c + 1 < len(maze[0]) and not maze[r][c + 1]:
                crawl(r, c + 1)
            if r > 0 and not maze[r - 1][c]:
                crawl(r - 1, c)
            if c > 0 and not maze[r][c - 1]:
                crawl(r, c - 1)

    crawl(0, 0)
    return (len(maze) - 1, len(maze[0]) - 1) in seen
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("not maze[r - 1][c]", "not maze[r][c]"),
        ("not maze[r][c - 1]", "not maze[r][c]"),
        ("not maze[r - 1][c]", "not maze[c - 1][c]"),
        ("crawl(r, c - 1)", "crawl(c, c - 1)"),
        ("if c > 0", "if r > 0"),
    ],
)
def test_a_slip_in_a_move_that_corner_mazes_seldom_need_does_not_pass(old, new):
    assert check("has_path", as_a_cell(CORNER_TO_CORNER.replace(old, new))).passed == (old == new)
