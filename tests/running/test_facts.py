"""A replay keeps to what happened: the real values, and the moments at which answers were given."""

import heapq
from collections import defaultdict
from functools import cache

import pytest
from PIL import ImageColor

from lessons import Board, Maze, Stack, mazes, record, replay
from lessons.recording import record_followed
from lessons.running.snapshots import text_of
from lessons.show import draw
from lessons.show.player.script import replay_script
from tests import programs
from tests.programs.edited import as_a_cell

SUDOKU = """
def solve(bo):
    for row in range(4):
        for col in range(4):
            if bo[row][col] == 0:
                for digit in range(1, 5):
                    box = [bo[r][c] for r in (row, row ^ 1) for c in (col, col ^ 1)]
                    if digit not in bo[row] + box + [line[col] for line in bo]:
                        bo[row][col] = digit
                        if solve(bo):
                            return True
                        bo[row][col] = 0
                return False
    return True
"""
EXAMPLE = Maze.example()


def puzzle():
    return [[0, 0, 0, 0], [0, 0, 0, 1], [0, 1, 0, 2], [3, 0, 0, 0]]


def view_of(player):
    return player._all_reels[0].view


def is_green(player):
    return view_of(player).findings.is_success(player.history.end)


def pushed(history):
    return [history.items[index] for index in history.where("push")]


def labels(player):
    return list(map(view_of(player).label, pushed(player.history)))


# The grid


def test_a_sudoku_has_its_boxes_and_is_checked():
    player = replay(as_a_cell(SUDOKU), grid := puzzle())
    assert view_of(player).walk.box == 2 and is_green(player) and not view_of(player).advice
    assert player.history.end.grid == tuple(map(tuple, grid))


def test_a_sudoku_with_no_given_digit_has_its_boxes():
    assert view_of(replay(as_a_cell(SUDOKU), [[0] * 4 for _ in range(4)])).walk.box == 2


def test_digits_that_are_never_erased_are_shown():
    player = replay(as_a_cell(SUDOKU.replace("bo[row][col] = 0", "pass")), grid := puzzle())
    assert player.history.end.grid == tuple(map(tuple, grid)) != player.history.start.grid
    assert view_of(player).has_picture and not is_green(player)


def test_a_history_that_is_cut_short_ends_on_the_real_grid():
    player = replay(as_a_cell(SUDOKU), grid := puzzle(), limit=3)
    assert player.history.cut_short and player.history.end.grid == tuple(map(tuple, grid))
    assert not any(map(view_of(player).findings.is_success, player.history))


def test_the_answers_grid_is_drawn_and_not_a_table_of_flags():
    def fill(size):
        square, used = [[0] * size for _ in range(size)], [[False] * 9 for _ in range(size)]

        def go(at):
            row, col = divmod(at, size)
            for digit in range(1, size + 1) if row < size else ():
                if not used[row][digit] and all(line[col] != digit for line in square[:row]):
                    used[row][digit], square[row][col] = True, digit
                    if go(at + 1):
                        return True
                    used[row][digit] = False
            return row == size

        go(0)

    assert record_followed(fill, 3).end.grid == ((1, 2, 3), (2, 3, 1), (3, 1, 2))
    player = replay(fill, 3, follow="go")
    assert labels(player)[1:3] == ["(0, 0): 1", "(0, 1): 2"]
    assert view_of(player).say(player.history[2]) == "Call go(2), after square[0][1] = 2."


@pytest.mark.parametrize("turned", [False, True])
def test_a_grid_that_is_only_read(turned):
    def island(land):
        todo, seen = [(0, 0)], {(0, 0)}
        while todo:
            a, b = todo.pop()
            for near in (a + 1, b), (a, b + 1):
                row, col = near[::-1] if turned else near
                if row < 3 and col < 3 and land[row][col] == "#" and near not in seen:
                    seen.add(near)
                    todo.append(near)

    history = record_followed(island, ["###", "..#", "..."])
    assert (history.end.grid[1], history.turned) == ((".", ".", "#"), turned or None)


@pytest.mark.parametrize("program", programs.mazes.AS_A_FRONTIER)
def test_the_cell_is_found_wherever_an_item_keeps_it(program):
    player = replay(program, [list(row) for row in EXAMPLE.walls], (0, 0), (6, 6))
    in_the_maze = view_of(replay(player.history, view=EXAMPLE)).walk
    pushes = [step for step in player.history if step.kind == "push"]
    assert [view_of(player).walk.cell(step.item) for step in pushes] == [
        *map(in_the_maze.cell, pushes)
    ]
    assert all(map(EXAMPLE.is_open, player.history.end.visited))


def test_a_table_of_numbers_is_not_a_picture_of_choices():
    def colour(links, colours, at=0):
        for shade in (1, 2) if at < len(links) else ():
            if all(colours[other] != shade for other in range(at) if links[at][other]):
                colours[at] = shade
                colour(links, colours, at + 1)

    player = replay(colour, [[0, 1, 0], [1, 0, 1], [0, 1, 0]], [0, 0, 0])
    assert labels(player)[:2] == ["colours[0] = 1", "colours[1] = 2"]
    assert not view_of(player).has_picture and player._state["tree"]


def test_copies_of_a_grid_are_shown_too():
    history = record_followed(programs.queens.grid_copies, 4)
    assert all(set(programs.queens.on(step.grid)) == set(step.stack) for step in history)


def test_a_grid_beside_one_of_our_stacks_and_queens_that_it_keeps():
    def stale(board):
        stack, grid = Stack(), [[0] * 4 for _ in range(4)]
        for square in (0, 0), (1, 2), None, (1, 3), None:
            if square:
                stack.push(square)
                grid[square[0]][square[1]] = 1
            else:
                stack.pop()

    player = replay(stale, Board(4))
    assert player.history.end.grid[1] == (0, 0, 1, 1)
    assert "(0, 0), (1, 2), (1, 3)" in view_of(player).describe(player.history[3])


def test_a_knight_is_no_queen():
    player = replay(programs.others.tours, 3, 4, view=Board(4))
    view = view_of(player)
    assert view.walk.is_a_knights and not any("queen" in view.say(step) for step in player.history)
    assert not view_of(replay(programs.others.tours, 3, 4)).advice


def test_a_view_is_advised_where_it_fits(tmp_path):
    player = replay(programs.queens.append_and_pop, 5)
    assert view_of(player).advice == ["For a better picture, add `view=Board(5)`."]
    player.save(tmp_path / "page.html", steps=0)
    assert "view=Board" not in replay(programs.queens.append_and_pop, 4, limit=12).shipped()
    assert "add <code>" not in (tmp_path / "page.html").read_text("utf-8").replace(r"\u003c", "<")
    grid = [list(row) for row in EXAMPLE.walls]
    walk = replay(programs.mazes.list_as_path, grid, (0, 0), (6, 6))
    assert "`view=Maze(grid)`" in view_of(walk).advice[0]
    assert not view_of(replay(programs.others.swaps, [1, 2, 3, 4])).advice


def test_a_maze_that_looks_inverted():
    grid = [[1 - cell for cell in row] for row in EXAMPLE.walls]
    grid[0][0] = grid[6][6] = 0
    walls = [list(row) for row in EXAMPLE.walls]
    player = replay(programs.mazes.list_as_path, walls, (0, 0), (6, 6), view=Maze(grid))
    assert 'wall="0"' in view_of(player).notes[0]


# Values


def remembering(function):
    def wrapper(n):
        return function(n)

    return wrapper


@remembering
def steps_down(n):
    return n and steps_down(n - 1)


def test_a_decorator_is_seen_through():
    history = record_followed(steps_down, 2)
    assert (history.name, repr(history[0].item)) == ("steps_down", "steps_down(2)")


def test_a_call_has_its_arguments_as_they_were():
    def fib(n, memo):
        if n not in memo:
            memo[n] = n if n < 2 else fib(n - 1, memo) + fib(n - 2, memo)
        return memo[n]

    texts = labels(replay(fib, 3, {}))
    assert (texts[0], texts[-1]) == ("fib(3, {})", "fib(1, {1: 1, 0: 0, 2: 1})")


def test_an_object_shows_its_fields_and_a_long_value_stays():
    class Job:
        def __init__(self, size):
            self.size = size

    def work():
        jobs, done = [Job(1)], list(range(1000))
        jobs.pop()
        return done

    player = replay(work)
    assert labels(player) == ["Job(size=1)"]
    assert player.history[-1].variables["done"].endswith("… 1,000 in all]")


def test_a_large_dict_pushes_its_new_values():
    def paint(colours):
        for vertex in 70, 80:
            colours[vertex] = "red"
        for vertex in 80, 70:
            colours[vertex] = None

    history = record_followed(paint, dict.fromkeys(range(100)))
    assert pushed(history) == [(70, "red"), (80, "red")] and history.count("pop") == 2


def test_a_path_that_each_call_extends_for_itself():
    def route(roads, town, path=()):
        path = (*path, town)
        return [path] if town == "c" else [p for t in roads[town] for p in route(roads, t, path)]

    player = replay(route, {"a": "bc", "b": "c"}, "a")
    stacks = [player.history[step - 1].stack for step in player.solutions]
    assert stacks == player.history.result == [("a", "b", "c"), ("a", "c")]


@pytest.mark.parametrize("make", [dict, lambda: defaultdict(bool), lambda: defaultdict(int)])
def test_false_is_no_mark_and_nor_is_a_look(make):
    def walk(cell):
        seen[cell] = True
        for way in (cell[0], cell[1] + 1), (cell[0] + 1, cell[1]):
            if not (seen.get(way) if make is dict else seen[way]) and EXAMPLE.is_open(way):
                walk(way)
        seen[cell] = False

    seen = make()
    history = record_followed(walk, (0, 0))
    assert history.count("visit") == history.count("unvisit") == history.count("push")
    assert all(step.visited <= set(step.stack) for step in history)


# The stack


@pytest.mark.parametrize("sort", [False, True])
def test_a_heap_or_a_sorted_list_is_a_frontier(sort):
    def nearest_first(maze):
        waiting, seen = [(0, maze.start)], {maze.start}
        while waiting:
            truth.append(sorted(waiting))
            waiting.sort() if sort else None
            cell = (waiting.pop(0) if sort else heapq.heappop(waiting))[1]
            if cell == maze.goal:
                return True
            for way in set(maze.neighbours(cell)) - seen:
                seen.add(way)
                heapq.heappush(waiting, (-sum(way), way))

    truth = []
    player = replay(nearest_first, EXAMPLE)
    history = player.history
    assert history.container == "frontier" and view_of(player).role == "frontier"
    assert [sorted(history[index - 1].stack) for index in history.where("pop")] == truth
    assert is_green(player)


def test_a_pop_and_its_pushes_on_one_line():
    def spread(roads):
        waiting = ["a"]
        while waiting:
            truth.append(sorted(waiting))
            waiting += roads.get(waiting.pop(), "")

    truth = []
    history = record_followed(spread, {"a": "b", "b": "cd", "d": "ef"})
    pops = history.where("pop")[1:]  # one item for one is a change of the top, and no step
    assert [sorted(history[index - 1].stack) for index in pops] == truth[2:]


def test_the_search_is_shown_and_not_its_helper():
    def count_down(n):
        return n and count_down(n - 1)

    def search(n):
        return count_down(30) or (n and search(n - 1))

    assert record_followed(search, 2).followed == "search"


def test_swaps_show_what_stands_at_each_place():
    player = replay(programs.others.swaps, list("abc"))
    assert labels(player)[:3] == ["order[0] = 'a'", "order[1] = 'b'", "order[2] = 'c'"]
    assert len(player.solutions) == 6


def test_options_that_are_taken_and_put_back_are_no_stack():
    def deal(cards):
        for _ in cards[:]:
            card = cards.pop(0)
            deal(cards)
            cards.append(card)

    assert labels(replay(deal, [1, 2]))[:3] == ["deal([1, 2])", "deal([2])", "deal([])"]


def test_a_route_that_is_filled_in_from_its_start():
    def tour(size):
        def go(leg):
            for town in range(size) if leg < size else ():
                if town not in route and abs(town - route[leg - 1]) != 1:
                    route[leg] = town
                    if go(leg + 1):
                        return True
                    route[leg] = -1
            return leg == size

        route = [-1] * size
        route[0] = 0
        return go(1) and route

    history = record_followed(tour, 5)
    assert list(history.end.stack) == history.result == [0, 2, 4, 1, 3]


def test_asking_for_a_tree_never_hides_an_error():
    assert "ZeroDivisionError" in repr(replay(lambda: 1 / 0, tree=True))


# Solutions


def test_a_solution_stands_where_it_was_stored():
    def subsets(items):
        def decide(at):
            if at == len(items):
                return found.append(chosen[:])
            chosen.append(items[at])
            decide(at + 1)
            chosen.pop()
            decide(at + 1)

        chosen, found = [], []
        decide(0)
        return found

    player = replay(subsets, [1, 2, 3])
    assert [list(player.history[n - 1].stack) for n in player.solutions] == player.history.result
    assert not is_green(player)


def test_a_log_of_visits_or_of_moves_holds_no_solutions():
    def hanoi(discs, start="A", goal="C", spare="B", moves=None):
        moves = [] if moves is None else moves
        if discs:
            hanoi(discs - 1, start, spare, goal, moves)
            moves.append([start, goal])
            hanoi(discs - 1, spare, goal, start, moves)
        return moves

    def visit(town, order):
        order.append(town)
        for other in {"Ash": ["Elm", "Oak"]}.get(town, []):
            visit(other, order)

    assert replay(hanoi, 3).solutions == replay(visit, "Ash", []).solutions == []


@pytest.mark.parametrize(
    ("outcome", "green"),
    [
        (lambda found: found, True),
        (len, True),
        (lambda found: len(found) - 1, False),
        (lambda found: found[1:], False),
        (lambda found: [Stack() for _ in found], False),
    ],
)
def test_green_is_for_an_outcome_that_was_checked(outcome, green):
    player = replay(lambda: outcome(list(programs.queens.generated(5))), view=Board(5))
    assert is_green(player) == green and len(player.solutions) == 10


def test_solutions_are_numbered_as_the_slider_is():
    assert replay(mazes.all_paths, Maze(["00", "00"]), brief=True).solutions == [4, 9]


# Runs that go wrong


def stuck():
    stack, digit = [], 1
    while True:
        if len(stack) < 2:
            stack.append(digit)
        else:
            digit = stack.pop()


def test_an_endless_run_opens_where_it_first_repeats_itself():
    player = replay(stuck, seconds=4)
    assert "kept repeating itself" in player.history.stopped and player.step == 4
    reel = player._all_reels[0]
    assert "as at step 2" in reel.frame(reel.step(4)).sentence
    assert player.history.end.variables["digit"] == "1" and replay(player.history, at=0).step == 0


def test_a_long_run_that_moves_on_is_not_hurried():
    def counting():
        stack = []
        for number in range(2000):
            stack.append(number)
            stack.pop()

    history = record(counting, follow=True, seconds=None)
    assert (len(history), history.cut_short) == (4000, False)


def test_a_second_replay_that_finds_nothing_says_why():
    @cache
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    for function, argument in (fib, 5), (as_a_cell(SUDOKU), puzzle()):
        first, second = (record_followed(function, argument) for _ in range(2))
        assert first and "had more steps before" in second.notes[-1]


def test_a_call_that_appends_to_its_own_copy_pushes_at_once():
    def route(town, path):
        path.append(town)
        for other in {"a": "bc", "c": "d"}.get(town, ""):
            route(other, path[:])

    assert pushed(record_followed(route, "a", [])) == list("abcd")


def test_a_grid_that_is_only_read_by_x_and_y_is_turned():
    def walk(rows):
        path = [(0, 1)]
        for x, y in (1, 1), (2, 1), (2, 2):
            if rows[y][x] == "0":
                path.append((x, y))
        path.pop()

    assert record_followed(walk, [list(row) for row in ("1111", "e001", "110x", "1111")]).turned


def test_bare_numbers_are_rows_if_the_grid_says_so():
    def place(board, taken, col):
        for row in range(4) if col < 4 else ():
            if all(abs(row - r) not in (0, col - c) for c, r in enumerate(taken)):
                board[row][col] = 1
                taken.append(row)
                place(board, taken, col + 1)
                taken.pop()

    player = replay(place, [[0] * 4 for _ in range(4)], [], 0, view=Board(4), follow="taken")
    second = player.history[player.history.where("push")[1]]
    assert view_of(player).walk.path(second) == [(0, 0), (2, 1)]


# Scripts

LAST_ROW_STORED = """
def go(row):
    for col in range(4):
        if all(abs(col - c) not in (0, row - r) for r, c in enumerate(cols)):
            if row == 3:
                found.append([*cols, col])
            else:
                cols.append(col)
                go(row + 1)
                cols.pop()

cols, found, LIMIT = [], [], 4
go(0)
"""


def frame_at(player, step):
    reel = player._all_reels[0]
    return reel.frame(reel.step(step))


def test_an_answer_may_hold_more_than_the_stack():
    plain, drawn = (replay_script(LAST_ROW_STORED, "<a>", way) for way in ("", "view=Board(4)"))
    assert plain.solutions == drawn.solutions == [11, 17]
    assert frame_at(plain, 11).sentence == "Push 0. Next, solution 1 is stored in ‘found’."


def test_the_globals_that_a_function_uses_are_among_its_variables():
    player = replay_script(LAST_ROW_STORED.replace("range(4)", "range(LIMIT)"), "<b>")
    shown = {"row": "2", "col": "3", "cols": "[2, 0, 3]", "found": "[[1, 3, 0, 2]]"}
    assert player.history[16].variables == shown


@pytest.mark.parametrize(("undo", "green"), [("bo[row][col] = 0", True), ("pass", False)])
def test_a_script_is_green_if_it_leaves_its_sudoku_solved(undo, green):
    script = SUDOKU.replace("bo[row][col] = 0", undo) + f"solve({puzzle()})"
    assert is_green(replay_script(script, f"<{undo}>")) == green


def test_an_endless_recursion_is_too_deep_and_not_too_long():
    player = replay_script("def go(n):\n    go(n + 1)\ngo(0)", "<c>")
    assert "too deep to follow" in repr(player) and "RecursionError" in repr(player)


def test_the_outcome_of_a_cut_history_draws_no_old_stack():
    player = replay(as_a_cell(SUDOKU), puzzle(), limit=3)
    (picture,), blue = player._all_reels[0].pictures(tree=False), ImageColor.getrgb(draw.STACK)
    steps = player.history[-1], player.history.end
    assert [(picture.at(step)[..., :3] == blue).all(axis=2).any() for step in steps] == [1, 0]
    assert frame_at(player, player.last).held.startswith("last seen: ")


BOARDS_IN_A_FRONTIER = """
todo, found = [[]], []
while todo:
    cols = todo.pop()
    if len(cols) == 4:
        found.append(cols)
    for col in range(4):
        if all(abs(col - c) not in (0, len(cols) - r) for r, c in enumerate(cols)):
            todo.append([*cols, col])
"""


@pytest.mark.parametrize("size", [4, 5, 6])
@pytest.mark.parametrize("script", [BOARDS_IN_A_FRONTIER, LAST_ROW_STORED])
def test_the_advised_board_has_the_size_of_the_programs(script, size):
    script = script.replace("4", str(size)).replace("== 3", f"== {size - 1}")
    (advice,) = view_of(replay_script(script, f"<{hash(script)}>")).advice
    assert f"Board({size})" in advice


def test_no_board_is_advised_where_most_answers_are_no_solutions():
    script = LAST_ROW_STORED.replace("(0, row - r)", "(0,)")
    assert not view_of(replay_script(script, "<d>")).advice


def test_an_unfinished_sudoku_is_no_solution_although_it_is_printed():
    script = SUDOKU.replace("return False", "pass").replace("\n    return True", "\n    print(bo)")
    script = script.replace("= 0\n ", "= 0\n                        return\n ")
    player = replay_script(f"{script}\nsolve({puzzle()})", "<e>")
    grids = [frame_at(player, step).step.grid for step in player.solutions]
    assert len(player.history.answers) > len(grids) and all(all(map(all, grid)) for grid in grids)


def test_a_word_is_found_from_a_later_start():
    def find(grid, row, col, word):
        if not word or max(row, col) > 1 or grid[row][col] != word[0]:
            return not word
        return find(grid, row + 1, col, word[1:]) or find(grid, row, col + 1, word[1:])

    assert replay(lambda: any(find(["AB", "CD"], 0, col, "BD") for col in (0, 1))).solutions


def unmarked(maze):
    waiting = [maze.start]
    while waiting:
        cell = waiting.pop()
        waiting += maze.neighbours(cell)


def unmarked_calls(maze, cell=(0, 0)):
    return any(unmarked_calls(maze, way) for way in maze.neighbours(cell))


@pytest.mark.parametrize(("search", "limits"), [(unmarked, {"seconds": 1}), (unmarked_calls, {})])
def test_a_search_with_no_marks_opens_where_its_moves_repeat(search, limits):
    player = replay(search, Maze(["000"]), **limits)
    assert 0 < player.step < 12 and "again and again" in frame_at(player, player.step).sentence


@pytest.mark.parametrize(("options", "green"), [("", False), ("view=Board(4)", True)])
def test_a_star_is_green_only_if_we_checked_its_solution(options, green):
    player = replay_script(LAST_ROW_STORED, "<f>", options)
    pixels = player._all_reels[0].pictures(tree=True)[-1].at(player.history.end)
    assert (pixels[..., :3] == ImageColor.getrgb(draw.GOOD)).all(axis=2).any() == green


def test_a_long_word_is_cut_short_in_the_tree():
    view = view_of(replay_script(LAST_ROW_STORED, "<g>"))
    assert list(map(view.tag, ["red", "green", 1234])) == ["red", "gr…", ""]


@pytest.mark.parametrize("value", [[], (7,), [[]], [(1, 2)] * 70, [[0] * 9] * 9, [None, 0.5] * 50])
def test_numbers_and_rows_are_written_as_python_does_and_long_ones_are_counted(value):
    assert text_of(value) == repr(value)
    assert not value or text_of(list(value) * 1000).endswith(f"… {len(value) * 1000:,} in all]")


def test_a_list_that_cannot_be_read_whole_gives_only_its_start():
    assert text_of([(1, 2)] * 71) == "[(1, 2), (1, 2), (1, 2), (1, 2), … 71 in all]"


def test_a_swap_in_three_lines_is_one_choice():
    def swap(items, one, other):
        kept = items[one]
        items[one] = items[other]
        items[other] = kept

    def orders(items, at=0):
        for pick in range(at, len(items)):
            swap(items, at, pick)
            orders(items, at + 1)
            swap(items, at, pick)

    assert pushed(record_followed(orders, ["a", "b"])) == [(0, "a"), (1, "b"), (0, "b"), (1, "a")]


def test_entries_that_are_set_and_set_back_have_a_tree():
    def number(turns, place):
        for step in 2, 3:
            turns[place + step] = len(turns)
            if place + step < 4:
                number(turns, place + step)
            del turns[place + step]

    player = replay(number, {5.5: 0, 6.5: 0}, 0)
    assert player.history.followed == "turns" and player._state["tree"]


def spread(grid, row, col, seen, fresh):
    if row < 2 and col < 2 and (row, col) not in seen:
        seen = fresh(seen)
        seen.add((row, col))
        spread(grid, row + 1, col, seen, fresh)
        spread(grid, row, col + 1, seen, fresh)


def test_marks_that_start_afresh_say_so():
    player = replay(lambda: [spread(["ab", "cd"], 0, c, set(), lambda seen: seen) for c in (0, 1)])
    assert "The run made several of `seen`, and not all are shown." in player.history.notes


def test_marks_that_each_call_copies_are_not_shown():
    history = record_followed(spread, ["ab", "cd"], 0, 0, set(), set)
    assert history.count("push") and not history.count("visit")


def test_parents_that_happen_to_be_0_and_1_are_no_flags():
    def explore(graph, parent, node):
        for other in graph[node]:
            parent[other] = node
            explore(graph, parent, other)

    player = replay(explore, [[1], [2], []], [None] * 3, 0)
    assert "parent[2] = 1" in labels(player) and player.history.end.stack == ()


def test_a_frontier_that_is_handed_its_start_has_a_tree():
    def search(waiting):
        while waiting:
            node = waiting.pop(0)
            waiting.extend({"a": "bc", "b": "d"}.get(node, ""))

    view = view_of(player := replay(search, ["a"]))
    assert view._tags == list("abcd") and view._above == [0, 0, 0, 1]
    assert player._all_reels[0].pictures(tree=False)[0].at(player.history.start).any()


def test_a_frontier_with_several_starts_has_a_tree_for_each():
    def search():
        waiting = [["a"], ["b"]]
        while waiting:
            path = waiting.pop()
            waiting.extend([*path, node] for node in {"a": "cd", "b": "e"}.get(path[-1], ""))

    view = view_of(replay(search))
    assert view._tags == list("abecd") and view._above == [0, 1, 1, 0, 0]


def test_a_record_is_known_by_its_own_name_and_not_by_the_path_to_it():
    def search(waiting):
        while waiting:
            cost, town, path = waiting.pop(0)
            for other in {"A": ["Le Mans", "Nice"]}.get(town, []):
                waiting.append((cost + 1, other, [*path, town]))

    assert view_of(replay(search, [(0, "A", [])]))._tags == ["A", "Le…", "Ni…"]


def test_queens_a_knights_move_apart_are_no_knight():
    def place(board, row):
        for col in range(3) if row < 3 else ():
            if all(
                abs(col - line.index(1)) not in (0, row - r) for r, line in enumerate(board[:row])
            ):
                board[row][col] = 1
                place(board, row + 1)
                board[row][col] = 0

    walk = view_of(replay(place, [[0] * 3 for _ in range(3)], 0)).walk
    assert walk.moves == {(1, 2)} and not walk.is_a_knights


@pytest.mark.parametrize(("last", "notes"), [(9, 0), (1, 1)])
def test_a_sudoku_with_a_mistyped_digit_keeps_its_boxes_and_says_so(last, notes):
    def try_once(grid):
        grid[1][0] = 4
        grid[1][0] = 0

    view = view_of(replay(try_once, [[*range(1, 9), last], *([0] * 9 for _ in range(8))]))
    note = "This Sudoku has no solution: at the start, row 0 has 1 twice."
    assert view.walk.box == 3 and list(view.notes) == [note] * notes


def test_a_walk_through_a_wall_is_not_excused_as_x_and_y():
    def walk(taken, row=0, col=0):
        if max(row, col) > 2:
            return False
        taken[row][col] = 1
        return row == col == 2 or walk(taken, row + 1, col) or walk(taken, row, col + 1)

    player = replay(walk, [[0] * 3 for _ in range(3)], view=Maze(["000", "010", "010"]))
    assert not view_of(player).findings.walk.turned and not is_green(player)


def test_a_print_before_the_first_call_fails_is_no_solution():
    player = replay_script("def go(n):\n    print(n)\n    [][n]\n    go(n + 1)\ngo(0)", "<h>")
    assert player.history.count("push") == 1 and not player.solutions


def test_a_second_name_for_an_argument_pushes_nothing():
    def shorten(items):
        rest = items
        rest.pop()

    history = record_followed(shorten, [1, 2, 3])
    assert history.start.stack == (1, 2, 3) and history.kinds == ["pop"]


def test_flags_that_are_floats_do_not_hide_the_maze():
    def explore(maze, seen):
        waiting = [(0, 0)]
        while waiting:
            row, col = waiting.pop()
            if max(row, col) < 2 and maze[row][col] == ".":
                seen[row][col] = 1.0
                waiting.extend([(row + 1, col), (row, col + 1)])

    history = record_followed(explore, [list(".#"), list("..")], [[0.0] * 2 for _ in range(2)])
    assert history.grid_name == "maze"


def test_the_recorders_own_generated_code_is_not_followed():
    def solve():
        stack = Stack()
        for item in "ab":
            stack.push(item)

    history = record(solve, follow=True)
    assert {file for step in history for file, _ in step.ran} == {__file__}


def test_the_variable_of_a_loop_is_no_list_that_changes():
    def solve(grid):
        return [sum(row[col] for row in grid) for col in range(len(grid))]

    assert not record(solve, [[1, 2, 3], [3, 4, 5], [5, 6, 7]], follow=True)
