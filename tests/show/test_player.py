import io

import ipywidgets as widgets
import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from lessons import Board, Maze, Stack, View, by_hand, compare, mazes, queens, quiz, record, replay
from lessons.show.canvas import png


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def control(piece, description):
    (found,) = [w for w in parts(piece.widget) if getattr(w, "description", "") == description]
    return found


def text(piece):
    return "".join(
        w.value
        for w in parts(piece.widget)
        if "bt-style" not in w._dom_classes and isinstance(w, widgets.HTML)
    )


def pictures(piece):
    return [bytes(w.value) for w in parts(piece.widget) if isinstance(w, widgets.Image) and w.value]


@pytest.fixture
def player():
    return replay(queens.all_solutions, Board(4))


def test_buttons(player):
    route = ["Back", "Forward", "Next pop", "Next pop", "Next solution", "Back", "Next solution"]
    steps = [control(player, name).click() or player.step for name in route]
    assert steps == [0, 1, 9, 17, 31, 30, 31]
    assert "26 squares tested · 8 pushes · 4 pops · 1 solution" in text(player)
    player.step = -1
    control(player, "Forward").click()
    assert player.step == player.last == 79
    assert control(player, "Next pop").disabled and control(player, "Next solution").disabled


def test_play_goes_on_from_the_slider_and_rests_at_the_outcome(player):
    (play,) = [w for w in parts(player.widget) if isinstance(w, widgets.Play)]
    player.step, play.playing = 77, True
    seen = []
    for ticks in 1, 5, 1:  # a slow kernel hears of several ticks at once, and skips no step
        play.value += ticks
        seen.append((player.step, play.playing))
    assert seen == [(78, True), (79, False), (79, False)]
    play.playing = True
    assert player.step == 0


def test_a_returned_solution_is_at_the_outcome():
    player = replay(queens.first_solution, Board(4))
    control(player, "Next solution").click()
    assert player.step == player.last


@pytest.mark.parametrize(
    ("step", "brief", "back"), [(0, 0, 0), (9, 3, 9), (11, 4, 10), (79, 35, 79)]
)
def test_the_switch_keeps_the_place(player, step, brief, back):
    player.step = step
    control(player, "Pushes and pops only").value = True
    assert (player.step, control(player, "Step").max) == (brief, 35)
    control(player, "Pushes and pops only").value = False
    assert (player.step, control(player, "Step").max) == (back, 79)


def test_the_browser_is_never_sent_a_step_beyond_the_maximum_that_it_knows(player, monkeypatch):
    player.step, slider, sent = -1, control(player, "Step"), []
    monkeypatch.setattr(slider, "_send", lambda message, buffers: sent.append(message["state"]))
    for brief in True, False:
        control(player, "Pushes and pops only").value = brief
    assert sent == [{"value": 35}, {"max": 35}, {"max": 79}, {"value": 79}]


def test_the_tree_is_offered_only_where_the_stack_is_the_path(player):
    control(player, "Search tree").value = True
    assert len(pictures(player)) == 2
    with pytest.raises(ValueError, match="no search tree"):
        replay(mazes.fork_search, Maze.example(), tree=True)


def test_players_of_one_history_are_independent(player):
    other = replay(player.history, brief=True, at=3)
    before = text(other), pictures(other)
    player.step = 20
    assert (text(other), pictures(other)) == before != (text(player), pictures(player))


def test_matplotlibs_settings_are_neither_used_nor_changed():
    def drawn():
        player = replay(queens.first_solution, Board(4), at=6, tree=True)
        return pictures(player), player._repr_mimebundle_()[0]["image/png"]

    plain = drawn()
    odd = {"font.family": "serif", "image.origin": "lower", "figure.autolayout": True}
    with plt.style.context(["dark_background", odd, {"lines.marker": "o", "axes.grid": True}]):
        before = dict.copy(matplotlib.rcParams)
        assert drawn() == plain
        assert dict.copy(matplotlib.rcParams) == before
    assert not plt.get_fignums()


def test_an_error_while_drawing_is_shown_and_passes():
    class Fragile(View):
        def draw(self, ax, step):
            ax.plot([0, 1], [0, 1 / (step.index - 1)])

    player = replay(lambda: Stack("abc"), view=Fragile)
    first = pictures(player)
    player.step = 2
    assert "could not be drawn. ZeroDivisionError" in text(player)
    player.step = 0
    assert "could not" not in text(player) and pictures(player) == first


def test_notes():
    assert "Stack()" in text(replay(lambda: [1].pop()))
    assert "other containers" in text(replay(lambda: [Stack([1]), Stack([2])]))
    assert "ZeroDivisionError" in text(replay(lambda: 1 / 0, at=-1))


@pytest.mark.filterwarnings("ignore:Glyph")  # pytest drops the filter that lessons.show sets
def test_a_users_text_stays_text():
    history = record(lambda: Stack(["<img src=x>", "$\\nonsense$ 迷宫"]))
    for player in replay(history, at=2), compare(history, history, titles=("<img>", "$x^$"), at=2):
        assert "<img" not in text(player) and "&lt;img" in text(player)
        assert "image/png" in player._repr_mimebundle_()[0]


def test_the_shorter_of_two_histories_waits():
    maze = Maze.example()
    player = compare(record(mazes.fork_search, maze), record(mazes.shortest_path, maze), at=60)
    assert "fork_search returns True" in text(player) and "bt-queue" in text(player)
    control(player, "Pushes and pops only").value = True
    assert 11 < player.step < player.last


def test_closing_frees_every_widget():
    alive = widgets.widget._instances
    before = set(alive)
    for piece in (
        replay(queens.all_solutions, Board(4)),
        quiz(queens.first_solution, Board(4)),
        by_hand(Maze.example()),
    ):
        assert text(piece) and set(alive) > before
        piece.close()
        assert set(alive) == before


@pytest.mark.parametrize("at", [80, -81, 1.5])
def test_a_step_that_is_not_there(at):
    with pytest.raises(ValueError, match="0 to 79"):
        replay(queens.all_solutions, Board(4), at=at)


def test_our_png_is_lossless():
    pixels = np.random.default_rng(1).integers(0, 256, (7, 5, 4), np.uint8)
    assert (np.asarray(Image.open(io.BytesIO(png(pixels)))) == pixels).all()


def test_a_quiz_explains_and_scores():
    game = quiz(queens.first_solution, Board(4), questions=4)
    for choice, reply in [
        ("pop", "nothing to pop"),
        ("push (0, 1)", "tried from the left"),
        ("push (0, 0)", "Right. (0, 0) is safe"),
        ("push (1, 1)", "on a diagonal of the queen at (0, 0)"),
        ("pop", "Row 1 still has a safe square"),
        ("push (1, 2)", "Right"),
        ("pop", "Right. Dead end"),
        ("push (1, 2)", "already tried"),
        ("push (1, 3)", "Finished: 1 of 4"),
    ]:
        control(game, choice).click()
        assert reply in text(game)
    control(game, "Start again").click()
    assert "Question 1 of 4" in text(game)


@pytest.mark.parametrize(
    "run",
    [
        (queens.all_solutions, Board(4)),
        (mazes.fork_search, Maze.example()),
        (mazes.all_paths, Maze(["00", "00"])),
        (mazes.shortest_path, Maze(["000", "000"])),
        (lambda: Stack("aab").clear(),),
        (lambda board: Stack([1, 3, 0, 2]).clear(), Board(4)),
    ],
)
def test_every_question_has_one_right_answer_and_a_reason_for_the_others(run):
    history = record(*run)
    game = quiz(history)
    for move in [history[index] for index in history.where("push", "pop")[:20]]:
        right = "pop" if move.kind == "pop" else f"push {move.item!r}"
        for button in [w for w in parts(game.widget) if isinstance(w, widgets.Button)]:
            if button.description != right:
                button.click()
                assert "✗ Not" in text(game)
        control(game, right).click()
        assert "✓ Right" in text(game)
    assert "Finished" in text(game)


def test_queens_by_hand():
    grid = by_hand(Board(4, given=[(0, 1)]))
    for square, reply in [
        ((0, 1), "1 of 4 queens"),
        ((2, 3), "(2, 3) is on a diagonal of the given queen at (0, 1)"),
        ((2, 3), "1 of 4 queens"),
        ((3, 3), "Dead end: row 1"),
        ((3, 3), "1 of 4"),
        ((1, 3), "2 of 4"),
        ((2, 0), "3 of 4"),
        ((3, 2), "Solved"),
    ]:
        grid.click(square)
        assert reply in text(grid)


def test_a_maze_by_hand():
    grid = by_hand(Maze(["000"]))
    grid.click((0, 0))
    grid.click((0, 1))
    assert grid.maze == Maze(["010"]) and "no way out" in text(grid)
    (tools,) = [w for w in parts(grid.widget) if isinstance(w, widgets.ToggleButtons)]
    tools.value = "Goal"
    grid.click((0, 1))
    assert mazes.path_search(grid.maze) == [(0, 0), (0, 1)]
    with pytest.raises(ValueError, match="at most 25"):
        by_hand(Board(26))
