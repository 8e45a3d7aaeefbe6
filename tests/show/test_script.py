"""A whole script is replayed as it is."""

from textwrap import dedent, indent

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from lessons.cli import main
from lessons.show.player.script import replay_script

SCRIPT = """
    N, count = 4, 0

    def check(cols, col):
        return all(abs(col - c) not in (0, len(cols) - r) for r, c in enumerate(cols))

    def Maze(cols):
        global count
        count += len(cols) == N
        for col in range(N):
            if check(cols, col):
                Maze(cols + [col])

    if __name__ == "__main__":
        Maze([])
        print(count)
"""
WALK = """
grid = [[0, 0], [1, 0]]
path = [(0, 0)]
for row, col in (0, 1), (1, 1):
    grid[row][col] = 2
    path.append((row, col))
path.pop()
"""


@pytest.fixture
def shell():
    config = Config(HistoryManager={"enabled": False})
    shell = InteractiveShell(user_ns={"size": 4, "count": "mine"}, config=config)
    shell.extension_manager.load_extension("lessons")
    return shell


def test_each_run_is_afresh_with_names_of_its_own(shell, capsys):
    for _ in range(2):
        player = shell.run_cell_magic("replay", "view=Board(size), tree=True", SCRIPT)
        assert (player.solutions, capsys.readouterr().out) == ([12, 20], "2\n")
    assert shell.user_ns["count"] == "mine" and "check" not in shell.user_ns
    assert "The script has ended" in repr(player)


def test_options_may_name_the_scripts_own_grid(shell):
    player = shell.run_cell_magic("replay", "view=Maze(grid), limit=99", WALK)
    assert player.solutions and "is a wall" not in repr(player)


def test_a_script_has_no_arguments_and_a_library_may_import_from_c(shell):
    script = "import sys, time\n(file,) = sys.argv\ntime.strptime('2000', '%Y')"
    assert shell.run_cell_magic("replay", "", script).history.stopped is None


def test_an_error_has_the_line_of_the_cell(shell):
    assert "Stopped at line 3: NameError" in repr(shell.run_cell_magic("replay", "", "x = 1\nsize"))


@pytest.mark.parametrize("options", ["view=Board(4) tree=True", "Board(4)"])
def test_bad_options(shell, options):
    with pytest.raises(ValueError, match="commas between them"):
        shell.run_cell_magic("replay", options, WALK)


def test_the_command(tmp_path, capsys, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)  # which also undoes what the command adds
    (file := tmp_path / "walk.py").write_text(WALK)
    assert main(["replay", str(file)]) == 0
    assert "The stack is `path`" in capsys.readouterr().out
    assert "Replay of the script" in (tmp_path / "walk_replay.html").read_text("utf-8")
    file.write_text("def broken(:\n")
    with pytest.raises(SystemExit):
        main(["replay", str(file), "--out", str(tmp_path / "other.html")])
    assert "is not Python" in capsys.readouterr().err and not (tmp_path / "other.html").exists()


def test_options_may_name_a_grid_inside_a_function(shell):
    script = f"def walk():{indent(WALK.replace('grid', 'rows'), '    ')}walk()"
    assert shell.run_cell_magic("replay", "view=Maze(rows)", script).solutions


FLOOD = """
def flood(grid, row, col):
    if 0 <= row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col] == 1:
        grid[row][col] = 2
        for down, right in (0, 1), (1, 0):
            flood(grid, row + down, col + right)

def fill(grid):
    stack = [(0, 0)] if grid else []
    while stack:
        row, col = stack.pop()
        grid[row][col] = 2
        stack += [(row, col + 1)] * (col + 1 < len(grid[0]))
    return len(grid)

small, large = [[1, 1], [0, 1]], [[1, 1, 1], [0, 0, 0], [1, 1, 0]]
"""


def _history(calls):
    return replay_script(FLOOD + calls, "<script>", "").history


@pytest.mark.parametrize(
    ("calls", "rows", "line"),
    [
        ("flood(small, 0, 0)\nflood(large, 0, 0)", 3, 18),
        ("flood(large, 0, 0)\nflood(small, 0, 0)", 2, 18),
        ("fill(large)\nfill(small)", 2, 18),
        ("fill(large)\nfill([])\nfill([])", 3, 17),
        ("def main():\n  for grid in small, large:\n    flood(grid, 0, 0)\nmain()", 3, 19),
    ],
)
def test_of_several_searches_one_is_shown_on_its_own_grid(calls, rows, line):
    history = _history(calls)
    assert len(history.start.grid) == len(history.end.grid) == rows
    assert (history.start.grid[0][0], history.end.grid[0][0]) == (1, 2)
    assert f"The script searches more than once. This is the call on line {line}." in history.notes


def test_calls_on_the_same_grid_are_one_search():
    history = _history("flood(large, 0, 0)\nflood(large, 2, 0)")
    assert [step.item for step in history if len(step.stack) == 1 and step.kind == "push"] == [
        (0, 0),
        (2, 0),
    ]
    assert "more than once" not in " ".join(history.notes)


def test_two_searches_with_no_list_among_their_arguments_are_not_joined():
    script = """
        def bits(size, made=""):
            for bit in "01" if len(made) < size else "":
                bits(size, made + bit)
        bits(3)
        bits(2)
    """
    history = replay_script(script, "<twice>").history
    assert history.count("push") == 6 and "call on line 6" in " ".join(history.notes)


def test_the_search_that_fails_is_the_one_shown():
    history = _history("fill(large)\nfill([[]])")
    assert isinstance(history.failure.error, IndexError)
    assert "line 18" in " ".join(history.notes)


def test_the_outcome_is_what_the_search_returned():
    history = _history("print(fill(large))")
    assert (history.returner, history.result) == ("fill", 3)


FRONTIER = """
    waiting, words = [""], []
    while waiting:
        word = waiting.pop()
        {always}
        if len(word) == 3:
            {answer}
        else:
            waiting.extend(word + letter for letter in "ab" if word[-1:] + letter != "bb")
"""
PATH = """
    path, bit, words = [], 0, []
    while path or bit < 2:
        {always}
        if len(path) == 3:
            {answer}
        if len(path) < 3 and bit < 2 - sum(path[-1:]):
            path.append(bit)
            bit = 0
        else:
            bit = path.pop() + 1
"""


@pytest.mark.parametrize("loop", [FRONTIER, PATH], ids=["frontier", "path"])
@pytest.mark.parametrize("act", ["print('here')", "words.append('here')"])
def test_a_loop_gives_answers_only_where_its_path_is_whole(loop, act):
    def answers(**lines):
        history = replay_script(loop.format(**lines), "<loop>").history
        steps = [history[index] for index in history.answers]
        return [len(step.item if step.kind == "pop" else step.stack) for step in steps]

    assert answers(always="print('debug')", answer=act) == [3] * 5
    assert answers(always=act, answer="pass") == []


def test_strings_that_grew_on_the_stack_are_answers_but_names_are_not():
    script = """
        waiting, kept = [("a", 0)], []
        while waiting:
            word, depth = waiting.pop()
            if depth == 1:
                kept.append(word)
            waiting.extend(({}, depth + 1) for letter in "bc" if depth < 2)
    """
    grown, named = (replay_script(script.format(x), "<words>") for x in ("word + letter", "letter"))
    assert [grown.history[at].item[0] for at in grown.history.answers] == ["ac", "ab"]
    assert named.solutions == []


@pytest.mark.parametrize(("what", "count"), [("path", 3), ("path[-1]", 0), ("len(path)", 0)])
def test_a_loop_that_yields_gives_answers_unless_it_yields_its_visits(what, count):
    history = _view(f"""
        def walk():
            waiting = [["a"]]
            while waiting:
                path = waiting.pop()
                yield {what}
                waiting.extend([*path, town] for town in "bc" if len(path) == 1)
        list(walk())
    """).history
    assert len(history.answers) == count


def test_a_stack_of_whole_grids_shows_the_grid_of_each_step():
    history = _view("""
        waiting = [[[0], [0], [0]]]
        while waiting:
            grid = waiting.pop()
            waiting.extend([[digit], *grid[1:]] for digit in (1, 2) if grid[0] == [0])
    """).history
    assert [step.grid[0][0] for step in history] == [0, 0, 1, 2, 2, 1]


def test_a_grid_of_enums_is_drawn():
    view = _view("""
        from enum import Enum
        Cell = Enum("Cell", dict(OPEN=".", SEEN="o"))
        def fill(grid, r, c):
            if c < 2:
                grid[r][c] = Cell.SEEN
                fill(grid, r, c + 1)
        fill([[Cell.OPEN] * 3], 0, 0)
    """)
    assert view.describe(view.history.end) == "A 1 by 3 grid: o o .."


@pytest.mark.parametrize(("stop", "is_path"), [("break", True), ("pass", False)])
def test_a_stack_is_a_path_if_it_takes_one_neighbour_at_a_time(stop, is_path):
    view = _view(f"""
        graph, path = dict(A=["B", "C"], B=["D"], C=[], D=[]), []
        path.append("A")
        while path:
            if not (ways := graph[path[-1]]):
                path.pop()
            for town in ways[:]:
                del ways[0]
                path.append(town)
                {stop}
    """)
    assert view.history.followed == "path" and view.stack_is_path == is_path


def test_many_answers_that_grow_from_one_base_case_are_not_one_solution():
    view = _view("""
        def words(size):
            if size == 1:
                return ["a"]
            found = []
            for word in words(size - 1):
                found += [word + "a", word + "b"]
            return found
        words(4)
    """)
    assert len(view.history.result) == 8 and not view.solutions


def test_a_frontier_with_several_starts_is_no_path_although_its_options_come_in_order():
    view = _view("""
        waiting = []
        for coin in 1, 2, 3:
            waiting.append((0, coin))
        while waiting:
            depth, last = waiting.pop()
            for coin in range(last, 4) if depth < 1 else ():
                waiting.append((depth + 1, coin))
    """)
    assert not view.stack_is_path and view._above[:4] == [0, 1, 2, 2]


def test_a_path_whose_first_choice_is_refused_is_no_frontier():
    view = _view("""
        digits = []
        def extend():
            for digit in range(3) if len(digits) < 2 else ():
                digits.append(digit)
                if digit:
                    extend()
                digits.pop()
        extend()
    """)
    assert view.stack_is_path and not view.has_picture
    # The search has the name of a list's method, and still its own lines and variables are shown.
    pushes = view.history.first(9, "push")
    assert all((step.line, step.variables["digit"]) == (5, str(step.item)) for step in pushes)


def test_a_path_that_is_stored_without_a_copy_is_no_row_of_a_grid():
    history = _view("""
        path, found = [], []
        for item in "ab":
            path.append(item)
            found.append(path)
            del path[-1]
    """).history
    assert [(step.kind, step.line) for step in history] == [("push", 4), ("pop", 6)] * 2


def test_a_decorator_that_counts_calls_is_no_search():
    view = _view("""
        def counted(function):
            def inner(*args):
                inner.calls += 1
                return function(*args)
            inner.calls = 0
            return inner
        counted(lambda number: number)(1)
    """)
    assert view.history.followed is None


@pytest.mark.parametrize(("rows", "notes"), [("[[0] * 2] * 2", 1), ("[[0, 0], [0, 0]]", 0)])
def test_rows_that_are_one_list_are_pointed_out(rows, notes):
    history = _view(f"grid = {rows}\ngrid[0][0] = 1\ngrid[0][0] = 0").history
    assert sum("same list" in note for note in history.notes) == notes


@pytest.mark.parametrize(("scale", "cell"), [(1, (0, 1)), (2, None)])
def test_rooms_are_not_drawn_on_a_grid_that_has_cells_for_its_walls_too(scale, cell):
    view = _view(f"""
        plan, path = [["#"] * 9 for _ in range(3)], []
        for room in range(4):
            plan[{scale} - 1][{scale} * (room + 1) - 1] = " "
            path.append((0, room))
        path.pop()
    """)
    assert view.has_picture and view.walk.cell(view.items("push")[1]) == cell


def test_the_maze_is_drawn_and_not_a_grid_that_is_made_afterwards_to_print_the_path():
    history = _view("""
        maze, path = ["..", "#."], []
        for row, col in (0, 0), (0, 1), (1, 1):
            if maze[row][col] == ".":
                path.append((row, col))
        path.pop()
        shown = [[" "] * 2 for _ in maze]
        for row, col in path:
            shown[row][col] = "*"
    """).history
    assert history.grid_name == "maze"


@pytest.mark.parametrize(("board", "drawn"), [("[[0] * 2, [0] * 2]", "board"), ("[{}, {}]", "")])
def test_a_stored_answer_is_not_drawn_as_the_grid(board, drawn):
    history = _view(f"""
        def solve(board, queens, found):
            if len(queens) == 2:
                picture = ["." * col + "Q" + "." * (1 - col) for _, col in queens]
                found.append(picture)
            for col in range(2) if (row := len(queens)) < 2 else ():
                board[row][col] = 1
                solve(board, [*queens, (row, col)], found)
                board[row][col] = 0
            return found
        solve({board}, [], [])
    """).history
    assert history.grid_name == drawn and len(history.answers) == 4


def test_answers_that_a_generator_builds_on_the_way_back_are_all_counted():
    view = _view("""
        def words(size):
            for word in words(size - 1) if size else ():
                yield from (word + "a", word + "b")
            if not size:
                yield ""
        list(words(3))
    """)
    assert view.counts(view.history.end)[-1] == "8 solutions"


@pytest.mark.parametrize("rows", [3, 20])
def test_a_maze_that_is_read_row_by_row_is_drawn_and_its_rows_are_no_solutions(rows):
    history = _view(f"""
        maze = []
        for text in ["001"] * {rows}:
            row = []
            for letter in text:
                row.append(int(letter))
            maze.append(row)
        waiting = [(0, 0)]
        while waiting:
            r, c = waiting.pop()
            if r + 1 < len(maze) and not maze[r + 1][c]:
                waiting.append((r + 1, c))
    """).history
    assert (history.start.grid, history.answers) == (((0, 0, 1),) * rows, [])


BESIDE_THE_SEARCH = [
    "rows = []\nfor size in range(30):\n    rows.append([0] * size)",
    "def count(n):\n    return n and count(n - 1)\ncount(3)",
]
SEARCHES = [
    FRONTIER.format(always="pass", answer="words.append(word)"),
    FRONTIER.format(always="pass", answer="pass").replace("pop()", "pop(len(waiting) // 2)"),
    """
    def fill(cols, row):
        for cols[row] in range(2) if row < 2 else ():
            fill(cols, row + 1)
    fill([9, 9], 0)
    """,
]


@pytest.mark.parametrize("other", BESIDE_THE_SEARCH, ids=["a list", "a recursion"])
@pytest.mark.parametrize("search", [*map(dedent, SEARCHES)], ids=["stack", "frontier", "calls"])
def test_what_a_script_does_before_or_after_its_search_changes_nothing(search, other):
    def facts(script):
        history = _view(script).history
        return history.followed, history.items, history.answers

    assert facts(f"{other}\n{search}") == facts(search) == facts(f"{search}\n{other}")


def test_a_grid_that_a_helper_makes_for_printing_does_not_displace_the_board():
    view = _view("""
        def show():
            picture = [["."] * 2, ["."] * 2]
            picture[0][1] = "x"
        def place(board, row):
            show()
            if row < 2:
                board[row][row] = 1
                place(board, row + 1)
        place([[0, 0], [0, 0]], 0)
    """)
    assert view.history.followed == view.history.grid_name == "board"


@pytest.mark.parametrize("show", ["print(bit)", "print(text(bit))"])
@pytest.mark.parametrize(
    ("start", "choose", "undo"),
    [([0, 0], "bits[at] = choice", "pass"), ([], "bits.append(choice)", "bits.pop()")],
)
def test_an_answer_that_takes_several_prints_is_one_solution(start, choose, undo, show):
    history = _view(f"""
        def text(bit):
            return "<%d>" % bit
        def fill(bits, at):
            for choice in 1, 2:
                {choose}
                if at == 1:
                    for bit in bits:
                        {show}
                else:
                    fill(bits, at + 1)
                {undo}
        fill({start}, 0)
    """).history
    assert len(history.answers) == 4


def test_a_counter_on_top_of_a_list_that_is_rebound():
    view = _view("""
        slots = [0]
        while slots:
            slots[-1] += 1
            if slots[-1] > 2:
                slots = slots[:-1]
            elif len(slots) < 2:
                slots = slots + [0]
    """)
    pushes = view.history.first(3, "push")
    assert [step.stack for step in pushes[1:]] == [(1, 0), (2, 0)]
    assert not any(map(view.node_text, pushes))  # 0 would be untrue


def test_where_every_push_writes_the_same_a_node_shows_the_place():
    view = _view("""
        board = dict.fromkeys([(0, 0), (0, 1), (1, 0), (1, 1)], ".")
        def place(row):
            for col in range(2 * (row < 2)):
                board[row, col] = "Q"
                place(row + 1)
                board[row, col] = "."
        place(0)
    """)
    assert [*map(view.node_text, view.history.first(3, "push"))] == ["0,0", "1,0", "1,1"]


def test_a_search_through_every_order_is_advised_no_board():
    view = _view("""
        def extend(tour):
            for town in {0, 1, 2, 3} - {*tour}:
                extend([*tour, town])
        extend([])
    """)
    assert view.history.count("push") == 64 and not view.advice


def test_each_part_of_a_graph_has_a_tree_of_its_own():
    view = _view("""
        waiting = []
        for start in "AX":
            waiting.append(start)
            while waiting:
                waiting.extend(dict(A="BC", X="Y").get(waiting.pop(), ""))
    """)
    assert view._tags == list("ABCXY") and view._above == [0, 0, 0, 3, 3]


def test_a_record_is_known_by_what_it_has_chosen_and_not_by_what_is_left():
    view = _view("""
        waiting = [([1, 2, 3], [])]
        while waiting:
            left, order = waiting.pop(0)
            waiting.extend(([x for x in left if x != n], [*order, n]) for n in left)
    """)
    assert "".join(view._tags[1:6]) == "12323"


def test_an_answer_may_be_printed_by_a_helper_and_then_ruled_off():
    history = _view("""
        def show(word):
            print(word)
        def extend(word):
            if len(word) == 2:
                show(word)
                print("--")
            for letter in "ab" if len(word) < 2 else "":
                extend(word + letter)
        extend("")
    """).history
    assert ["".join(history[at].stack) for at in history.answers] == ["aa", "ab", "ba", "bb"]


def test_a_list_of_neighbours_is_not_drawn_as_a_grid():
    view = _view("""
        def paint(links):
            waiting, done = [(0, 0)], []
            while waiting:
                town, colour = waiting.pop()
                done.append(town)
                waiting.extend((other, 1 - colour) for other in links[town] if other not in done)
        paint([[1, 2], [0, 2], [0, 1]])
    """)
    assert not view.history.has_grid and view.has_picture


def test_the_states_that_a_script_has_seen_are_not_solutions():
    view = _view("""
        waiting, seen = [(0, 0, 0)], []
        while waiting:
            state = waiting.pop()
            if state not in seen:
                seen.append(state)
                waiting.extend((*state[1:], bit) for bit in (0, 1))
    """)
    assert view.history.followed == "waiting" and not view.solutions


@pytest.mark.parametrize(("line", "left"), [("trail = trail + [n]", 0), ("trail += [n]", 3)])
def test_a_path_that_is_extended_in_place_is_not_popped_by_a_return(line, left):
    history = _view(f"""
        def descend(n, trail):
            {line}
            for smaller in range(n)[-1:]:
                descend(smaller, trail)
        descend(2, [])
    """).history
    assert history.followed != "trail" or len(history.end.stack) == left
    assert left or history.followed == "trail"


def test_a_distance_beside_each_cell_does_not_hide_the_grid():
    view = _view("""
        def spread(row):
            waiting, seen = [(0, 0, 100)], set()
            while waiting:
                r, c, distance = waiting.pop()
                seen.add((r, c))
                if c < 4 and row[r][c + 1] == 0:
                    waiting.append((r, c + 1, distance + 1))
        spread([[0, 0, 0, 1, 0], [1, 1, 1, 1, 1]])
    """)
    assert [view.walk.cell(item) for item in view.items("push")] == [(0, 0), (0, 1), (0, 2)]


def test_a_stack_of_flags_gives_way_to_the_one_beside_it():
    view = _view("""
        done, words = [], []
        for word in "a", "b":
            done.append(False)
            words.append(word)
        while done:
            done.pop()
            words.pop()
    """)
    assert view.history.followed == "words"


def test_prints_for_debugging_are_not_answers():
    script = """
        def bits(made):
            print("at", made)
            if len(made) == 2:
                print(made)
                return
            for bit in "01":
                bits(made + bit)
        bits("")
    """
    player = replay_script(dedent(script), "<script>", "")
    assert ["".join(player.history[at - 1].stack) for at in player.solutions] == [
        "00",
        "01",
        "10",
        "11",
    ]


def test_a_node_is_tagged_with_the_arguments_that_vary():
    script = "def count(n, memo, base):\n  return n and count(n - 1, memo, base)\ncount(3, {}, 10)"
    player = replay_script(script, "<script>", "")
    view = player._all_reels[0].view
    assert [view.node_text(step) for step in player.history[:4]] == list("3210")


def _view(script):
    return replay_script(dedent(script), "<script>", "")._all_reels[0].view


def test_a_search_that_never_calls_itself_shows_its_one_call():
    view = _view("""
        def solve(row):
            for col in range(4):
                if col > 4 and solve(row + 1):
                    return True
            return False
        solve(0)
    """)
    assert [str(step.item) for step in view.history] == ["solve(0)", "solve(0)"]
    assert view.history[1].variables["col"] == "3"
    assert "`solve` did not call itself in this run." in view.history.notes


def test_looking_over_the_edge_of_a_wide_grid_does_not_turn_it():
    view = _view("""
        grid = ["abcd", "efgh"]
        def down(r, c):
            if r < 2:
                down(r + 1, c)
        for c in 0, 1:
            down(0, c)
            print(grid)
    """)
    assert view.history.has_grid and not view.history.turned


def test_a_list_inside_a_library_is_not_the_grid():
    view = _view("""
        import numpy as np
        board = np.zeros((3, 3), int)
        def place(row):
            for col in range(3 * (row < 3)):
                board[row][col] = 1
                place(row + 1)
                board[row][col] = 0
        place(0)
    """)
    assert view.history.grid_name == "board"


def test_a_path_that_each_call_adds_itself_to_has_a_tree():
    view = _view("""
        graph, path = {0: [1, 2], 1: [2], 2: []}, []
        def walk(node):
            path.append(node)
            for other in graph[node]:
                walk(other)
            path.pop()
        walk(0)
    """)
    assert view.history.followed == "path" and view.stack_is_path


@pytest.mark.parametrize(("take", "order"), [("pop()", "ABCED"), ("pop(0)", "ABCDE")])
def test_a_frontier_is_drawn_as_the_tree_of_what_led_to_what(take, order):
    view = _view(f"""
        graph, waiting = dict(A="BC", B="D", C="E", D="", E=""), []
        waiting.append("A")
        while waiting:
            waiting.extend(graph[waiting.{take}])
    """)
    assert "".join(view._tags) == order
    parents = {tag: view._tags[up] for tag, up in zip(view._tags, view._above, strict=True)}
    assert parents == {"A": "A", "B": "A", "C": "A", "D": "B", "E": "C"}
    assert len({tuple(place) for place in view._places[:5]}) == 5


def test_a_returned_path_is_drawn_and_a_blank_grid_is_not_advised_as_a_maze():
    view = _view("""
        def walk(grid, path):
            row, col = path[-1]
            grid[row][col] = 1
            if (row, col) == (1, 1):
                return path
            return walk(grid, path + [(row + col, 1)])
        walk([[0, 0], [0, 0]], [(0, 0)])
    """)
    assert view._trail(view.history.end, []) == [(0, 0), (0, 1), (1, 1)]
    assert not view.advice


def test_another_search_in_the_script_lends_no_solutions():
    view = _view("""
        stack = [4]
        while stack:
            top = stack.pop()
            stack.extend(range(top))
        def words(made):
            if made:
                yield made
            else:
                yield from words("a")
        print(list(words("")))
    """)
    assert (view.history.followed, view.history.answers) == ("stack", [])


@pytest.mark.parametrize(
    "options",
    ["letters", "[letter for letter in letters]", "copied([0] * 3)"],
    ids=["one list", "a list for each call", "one that a helper fills"],
)
def test_a_list_that_the_choices_are_read_from_is_not_the_stack(options):
    view = _view(f"""
        letters, word = ["a", "b", "c"], [None] * 2
        def copied(into):
            for at in range(3):
                into[at] = letters[at]
            return into
        def spell(place):
            options = {options}
            for at in range(3 if place < 2 else 0):
                word[place] = options[at]
                spell(place + 1)
        spell(0)
    """)
    assert view.history.followed == "word"
    assert [step.item for step in view.history.first(3, "push")] == [(0, "a"), (1, "a"), (1, "b")]


def test_a_grid_that_only_prints_the_answer_is_not_the_picture():
    view = _view("""
        cols = []
        def place():
            for col in range(4):
                if all(abs(col - c) not in (0, len(cols) - r) for r, c in enumerate(cols)):
                    cols.append(col)
                    if len(cols) == 4 or place():
                        return True
                    cols.pop()
        place()
        shown = [["."] * 4 for _ in cols]
        for row, col in enumerate(cols):
            shown[row][col] = "Q"
    """)
    assert not view.history.has_grid
    assert view.advice == ["For a better picture, add `view=Board(4)`."]


@pytest.mark.parametrize("ending", ["print(grid)", "return grid", "grid[9]"])
def test_a_method_that_ends_in_its_first_call_shows_its_grid_and_no_solution(ending):
    view = _view(f"""
        class Solver:
            def fill(self, grid):
                for digit in ():
                    self.fill(grid)
                {ending}
        Solver().fill([[1, 0], [0, 2]])
    """)
    assert (view.history.followed, view.history.end.grid) == ("fill", ((1, 0), (0, 2)))
    assert not view.solutions


def test_a_set_that_gives_up_its_members_in_any_order_is_a_frontier():
    view = _view("""
        waiting = {1}
        while waiting:
            waiting.remove(least := min(waiting))
            if least < 3:
                waiting.add(2 * least)
                waiting.add(2 * least + 1)
    """)
    assert (view.history.container, view.history.start.stack) == ("frontier", (1,))
    stacks = [step.stack for step in view.history if step.kind == "pop"]
    assert stacks == [(), (3,), (4, 5), (5,), ()]


def test_a_frontier_of_paths_is_tagged_with_their_last_nodes_and_has_its_solutions():
    view = _view("""
        graph, found, waiting = [[1, 2], [2], []], [], [([0], 0)]
        while waiting:
            path, cost = waiting.pop()
            if path[-1] == 2:
                found.append(path)
            for node in graph[path[-1]]:
                waiting.append((path + [node], cost + 1))
    """)
    assert view._tags[1:] == ["1", "2", "2"]
    assert [view.history[index].item[0] for index in view.solutions] == [[0, 2], [0, 1, 2]]


def test_the_base_of_answers_that_grow_on_the_way_back_is_no_dead_end():
    view = _view("""
        found = [[]]
        def extend(count):
            if count:
                extend(count - 1)
                found.extend([each + [count] for each in found])
        extend(3)
    """)
    assert view.solutions and not view.findings.knows_dead_ends


def test_a_method_that_calls_its_lists_namesake_is_no_search():
    view = _view("""
        class Log:
            lines = []
            def append(self, line):
                self.lines.append(line)
        Log().append("start")
    """)
    assert view.history.followed is None and "nothing to follow" in view.history.notes[0]
