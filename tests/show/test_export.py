import html
import re
import warnings
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.font_manager import findfont, findSystemFonts, get_font
from PIL import Image, ImageColor, ImageSequence

from lessons import Board, Maze, Stack, View, compare, mazes, queens, record, replay
from lessons.show import draw
from lessons.show.frames import poster
from lessons.show.frames.source import Line


@pytest.fixture
def player():
    return replay(queens.first_solution, Board(4), brief=True)


def words_in(path):
    """matplotlib draws an SVG's text as outlines, each under a comment with its words."""
    ElementTree.parse(path)
    return [html.unescape(words) for words in re.findall("<!-- (.*?) -->", path.read_text("utf-8"))]


def area(picture, colour):
    return int((np.asarray(picture.convert("RGB")) == ImageColor.getrgb(colour)).all(axis=2).sum())


def test_an_svg_has_the_sentence_stack_variables_code_and_key(tmp_path):
    replay(queens.first_solution, Board(4)).save(tmp_path / "a.svg", steps=6)
    words = " | ".join(words_in(tmp_path / "a.svg")).replace("\N{NO-BREAK SPACE}", " ")
    for part in "(2, 1) is on a diagonal", "(1, 2) | top", "col = 1", "stack.pop()", "under test":
        assert part in words


def test_a_png_has_the_picture_and_the_lines_that_ran(tmp_path):
    player = replay(queens.first_solution, Board(4))
    for step, green in (6, False), (-1, True):
        player.save(tmp_path / "a.PNG", steps=step)
        with Image.open(tmp_path / "a.PNG") as picture:
            assert (area(picture, draw.GOOD) > 10_000) == green
            assert area(picture, poster.FAINTLY_LIT) > 10_000
            assert picture.info["Title"].startswith(f"Step {step % 32}. ")
    assert [path.name for path in tmp_path.iterdir()] == ["a.PNG"]


def test_a_pdf_is_one_page_of_that_step(player, tmp_path):
    player.save(tmp_path / "a.pdf", steps=1)
    data = (tmp_path / "a.pdf").read_bytes()
    assert b"/Count 1 " in data and rb"(Step 1. \(0, 0\) is safe: push it.)" in data


def test_a_pdf_has_a_page_for_each_step_of_a_range(player, tmp_path, monkeypatch):
    monkeypatch.setitem(matplotlib.rcParams, "pdf.compression", 0)
    player.step = 3
    for steps, numbers in (range(2, 9, 3), [2, 5, 8]), (None, [3]):
        player.save(tmp_path / "a.pdf", steps)
        data = (tmp_path / "a.pdf").read_bytes()
        assert f"/Count {len(numbers)} ".encode() in data
        letters = b"".join(re.findall(rb"\(([^()]*)\)", data))  # kerning cuts the words up
        assert list(map(int, re.findall(rb"step (\d+) of", letters))) == numbers


def test_an_export_leaves_out_advice_for_the_author(tmp_path):
    def two_lists():
        path, walk = [], []
        for n in range(3):
            path.append(n)
            walk.append(-n)
        while path:
            path.pop()
            walk.pop()

    player = replay(two_lists)
    assert "follow=" in "".join(player.history.advice)
    player.save(tmp_path / "a.svg", steps=2)
    player.save(tmp_path / "a.html")
    assert "follow=" not in " ".join(words_in(tmp_path / "a.svg"))
    assert "follow=" not in (tmp_path / "a.html").read_text("utf-8")


def test_a_comparison_has_both_keys(tmp_path):
    runs = (record(search, Maze.example()) for search in (mazes.path_search, mazes.shortest_path))
    compare(*runs).save(tmp_path / "a.svg", steps=9)
    words = words_in(tmp_path / "a.svg")
    assert words.count("walker") == 2 and {"on the stack", "in the queue"} <= set(words)


def test_the_trees_key_explains_its_bands(tmp_path):
    for size, banded in (4, False), (7, True):
        replay(queens.all_solutions, Board(size), tree=True).save(tmp_path / "a.svg", steps=-1)
        words = words_in(tmp_path / "a.svg")
        assert ("bands of nodes:" in words) == banded
        assert words[words.index("row") + 1 :][:size] == [str(row) for row in range(size)]


@pytest.mark.slow
def test_a_gif_has_the_colours_of_its_stills(tmp_path):
    player = replay(mazes.fork_search, Maze.example())
    pop = player.history.where("pop")[1] + 1
    player.save(tmp_path / "a.gif", range(pop - 13, pop + 2))
    with Image.open(tmp_path / "a.gif") as gif:
        frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]
    assert [area(frame, draw.WRONG) > 500 for frame in frames] == [False] * 13 + [True, False]
    assert all(area(frame, draw.WALL) > 10_000 and area(frame, draw.CURRENT) for frame in frames)


@pytest.mark.parametrize("name", ["a.svg", "a.png", "a.pdf", "a.gif", "a.html"])
def test_awkward_values_are_saved(tmp_path, name):
    class Tree(View):
        stack_is_path = True

    def awkward():
        Stack([10**5000, (10**5000, 1), "$\\frac{$", "\0", "--><&"])
        raise ValueError("\x1b[31m\0\udc80 -- $x$")

    replay(awkward, view=Tree, tree=True).save(tmp_path / name, steps=-1)
    if name == "a.svg":
        assert "<a huge number>" in words_in(tmp_path / name)
        assert r"\x1b[31m\x00" in " ".join(words_in(tmp_path / name))
    assert (tmp_path / name).stat().st_size > 5000


def test_any_installed_font_backs_up_the_usual_one(caplog):
    usual = get_font(findfont(draw.font())).get_charmap()
    fonts = [get_font(path) for path in findSystemFonts() if path.endswith(".ttf")]
    others = [chr(code) for font in fonts if font.scalable for code in font.get_charmap()]
    letters = [char for char in others if char.isalpha() and ord(char) not in usual]
    if not letters:
        pytest.skip("no installed font has a letter that DejaVu lacks")
    words = "栈" if "栈" in letters else letters[0]
    with warnings.catch_warnings(action="error"):
        assert draw.typeset(words, draw.font())[0] == words
        assert "image/png" in replay(lambda: Stack([words]), at=1).still()[0]
    assert "findfont" not in caplog.text


def test_a_character_that_no_font_has_is_warned_of():
    with pytest.warns(UserWarning, match="missing from font"):
        replay(lambda: Stack(["\N{CUNEIFORM SIGN ZUM}\N{TANGUT COMPONENT-755}"]), at=1).still()


def test_a_still_is_of_the_step_shown(player, tmp_path):
    player.step = 5
    for name, steps in ("shown.png", None), ("five.png", 5), ("last.png", -1):
        player.save(tmp_path / name, steps)
    shown, five, last = ((tmp_path / f"{n}.png").read_bytes() for n in ("shown", "five", "last"))
    assert shown == five != last


def test_a_gif_has_a_frame_for_each_step(player, tmp_path):
    player.save(tmp_path / "a.gif", range(2, 6), speed=5)
    with Image.open(tmp_path / "a.gif") as gif:
        assert [frame.info["duration"] for frame in ImageSequence.Iterator(gif)] == [200] * 3 + [
            2500
        ]


@pytest.mark.parametrize(
    ("name", "options", "advice"),
    [
        ("a.mp4", {}, ".html, .gif"),
        ("a.gif", {}, r"try steps=range\(0, 500\)"),
        ("a.html", {}, r"try steps=range\(0, 5000\)"),
        ("a.pdf", {"steps": range(201)}, r"try steps=range\(0, 200\)"),
        ("a.png", {"steps": range(4, 9)}, "try steps=4"),
        ("a.html", {"steps": range(0)}, "must be a part of"),
        ("a.html", {"steps": range(10**9)}, "must be a part of"),
        ("a.gif", {"steps": 1, "speed": 0}, "steps a second"),
    ],
)
def test_refusals(tmp_path, name, options, advice):
    with pytest.raises(ValueError, match=advice):
        replay(queens.all_solutions, Board(8)).save(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["a.html", "a.gif", "a.svg"])
def test_a_failed_export_leaves_the_old_file(tmp_path, name):
    class Fragile(View):
        def draw(self, ax, step):
            if step.index == 1:
                raise RuntimeError("no paint")

    (tmp_path / name).write_text("old")
    with pytest.raises(RuntimeError, match="no paint"):
        replay(record(lambda: Stack("abc")), view=Fragile, at=2).save(tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_long_line_of_source_is_wrapped_and_not_cut(tmp_path):
    def wordy(board):
        Stack([(0, 0)], capacity=board.size * board.size + board.size + len("the_end_of_the_line"))

    replay(wordy, Board(4)).save(tmp_path / "a.svg", steps=1)
    assert any("the_end_of_the_line" in words for words in words_in(tmp_path / "a.svg"))


def test_a_long_line_of_source_breaks_before_its_comment(tmp_path):
    def commented(board):
        stack = Stack()  # stays
        stack.push((board.size - 4, board.size - 4))  # choose a square

    replay(commented, Board(4)).save(tmp_path / "a.svg", steps=1)
    rows = [words.strip() for words in words_in(tmp_path / "a.svg") if "#" in words]
    assert rows[0].endswith("Stack()  # stays") and rows[1:] == ["# choose a square"]


def test_wide_signs_in_a_stills_source_take_two_columns():
    rows = poster._wrapped(Line(1, "皇后" * 8, "", ""), 23)
    assert rows == [" 1 " + "皇后" * 5, " " * 7 + "皇后" * 3]


def test_a_lines_number_does_not_stand_alone_above_a_long_word():
    rows = poster._wrapped(Line(7, "    self.found.append(self.board)", "", ""), 30)
    assert rows == [" 7   self.found.append(self.bo", " " * 9 + "ard)"]


def test_long_calls_leave_room_for_the_source_beside_the_tree():
    def count_the_ways_to_pay(amount, coins_that_are_left):
        return amount and count_the_ways_to_pay(amount - 1, coins_that_are_left)

    still = poster.Poster(replay(count_the_ways_to_pay, 3, "pennies")._all_reels, tree=True)
    still.compose(1)
    assert any("return" in each.get_text() for each in still._page.texts)


def test_a_wide_item_stays_inside_its_slot():
    still = poster.Poster(replay(lambda: Stack(["W=" * 40]))._all_reels, tree=False)
    still.compose(1)
    (text,) = (each for each in still._page.texts if "W=W" in each.get_text()[:5])
    assert text.get_window_extent().width / still.canvas.figure.dpi < 2.35  # the widest stack
