"""The course as a learner meets it: JupyterLab and saved pages, in Chromium."""

import base64
import io
import shutil

import numpy as np
import pytest
from PIL import Image

from lessons import Board, Stack, compare, queens, record, replay
from lessons.show.reel import Reel
from tests import stored_form
from tests.lab import Lab, run_cell, shut

PIXELS = """picture => {
  const canvas = Object.assign(document.createElement("canvas"), {width: 720, height: 720});
  canvas.getContext("2d").drawImage(picture, 0, 0);
  return canvas.toDataURL();
}"""


@pytest.fixture(scope="module")
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    return expect


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = shutil.copytree(stored_form.FOLDER, tmp_path_factory.mktemp("lab") / "notebooks")
    with Lab(browser, folder) as lab:
        yield lab


def assert_shows(picture, position, tree=False):
    """The browser's pixels are those of this step of four queens. It may take a moment to load."""
    reel = Reel(record(queens.first_solution, Board(4)))
    wanted = reel.pictures(tree)[0].at(reel.step(position))
    for _ in range(200):
        data = base64.b64decode(picture.evaluate(PIXELS).split(",")[1])
        if np.array_equal(Image.open(io.BytesIO(data)), wanted):
            return
        picture.page.wait_for_timeout(100)
    pytest.fail(f"the picture is not that of step {position}")


def test_the_first_lesson(lab, expect):
    page = lab.open("00_start_here.ipynb")
    player = page.locator(".bt").first
    sentence, picture = player.locator(".bt-sentence"), player.locator(".bt-picture")
    expect(sentence).to_contain_text("Nothing has happened yet")
    assert_shows(picture, 0)
    assert player.bounding_box()["height"] < page.locator(".jp-Notebook").bounding_box()["height"]
    assert player.evaluate("box => box.scrollWidth <= box.clientWidth")

    player.locator(".noUi-handle").click()
    for _ in range(6):
        page.keyboard.press("ArrowRight")
    expect(sentence).to_have_text("(2, 1) is on a diagonal of the queen at (1, 2).")
    expect(player.locator(".bt-lit")).to_contain_text("is_safe")
    assert_shows(picture, 6)

    player.get_by_role("button", name="Next pop").click()
    expect(player.locator(".bt-popped")).to_have_text("(1, 2)")
    player.get_by_label("Pushes and pops only").check()
    expect(player.locator(".widget-readout")).to_have_text("3")
    player.get_by_label("Search tree").check()
    expect(player.locator(".bt-tree")).to_be_visible()
    player.locator("select").select_option(label="20 steps/s")
    player.locator(".widget-play button").first.click()
    expect(sentence).to_contain_text("returns [1, 3, 0, 2]")
    player.get_by_label("Pushes and pops only").uncheck()
    expect(player.locator(".widget-readout")).to_have_text("31")

    player.locator(".widget-play button").nth(1).click()  # stop
    expect(player.locator(".widget-readout")).to_have_text("0")
    player.get_by_role("button", name="Next solution").click()
    expect(sentence).to_contain_text("returns [1, 3, 0, 2]")

    player.locator(".noUi-handle").drag_to(player.locator("select"))
    expect(sentence).to_contain_text("Nothing has happened yet")
    assert_shows(picture, 0)
    shut(page)


@pytest.mark.parametrize("trusted", [False, True])
def test_a_lesson_that_has_not_been_run_shows_its_stills(lab, expect, trusted):
    name = shutil.copy(
        stored_form.FOLDER / "00_start_here.ipynb", lab.folder / f"{trusted}.ipynb"
    ).name
    if trusted:
        lab.trust(name)
    page = lab.open(name, run=False)
    expect(page.locator(".jp-OutputArea img")).to_have_count(3)
    assert page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(1).trusted") is trusted
    expect(page.locator(".jp-OutputArea").get_by_text("widget")).to_have_count(0)
    shut(page)


def test_a_quiz_a_queen_and_a_wall(lab, expect):
    cells = "quiz(queens.first_solution, Board(4))", "by_hand(Board(4))", "by_hand(Maze(['000']))"
    page = lab.open(lab.write("clicks.ipynb", "from lessons import *", *cells))
    game, board, maze = (page.locator(".bt").nth(number) for number in range(3))
    game.get_by_role("button", name="push (0, 2)").click()
    expect(game).to_contain_text("a row is tried from the left")
    game.get_by_role("button", name="push (0, 0)").click()
    expect(game).to_contain_text("Question 2 of 12")
    board.get_by_title("(1, 2)").click()
    expect(board.get_by_title("(1, 2)")).to_have_text("♛")
    expect(board.locator(".bt-attacked")).to_have_count(11)
    maze.get_by_title("(0, 1)").click()
    expect(maze).to_contain_text("There is no way out")
    shut(page)


def test_running_a_cell_again_frees_its_player_and_no_other(lab, expect):
    cells = [
        "import gc\nfrom lessons import *\nkept = replay(queens.first_solution, Board(4))\nkept",
        "kept",
        "replay(queens.first_solution, Board(5))",
        "gc.collect()\nsum(type(thing).__name__ == 'History' for thing in gc.get_objects())",
    ]
    page = lab.open(lab.write("again.ipynb", *cells))
    for index in [1] + [2] * 10 + [3]:
        run_cell(page, index)
    # One is `kept`. IPython holds the last three results, as _, __ and ___.
    expect(page.locator(".jp-OutputArea-output").last).to_have_text("4")
    for player in page.locator(".bt").nth(0), page.locator(".bt").nth(1):
        player.get_by_role("button", name="Next pop").click()
    expect(player).to_contain_text("with a queen at (2, 1)")
    shut(page)


@pytest.fixture
def saved(browser, tmp_path):
    """Opens a saved player with no network, and sees that it asks for none."""
    context, trouble = browser.new_context(offline=True), []

    def open_saved(player, **options):
        player.save(tmp_path / "saved.html", **options)
        page = context.new_page()
        page.on("pageerror", trouble.append)
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))
        page.goto((tmp_path / "saved.html").as_uri())
        return page

    yield open_saved
    context.close()
    assert not trouble


def test_a_saved_page(saved, expect):
    page = saved(replay(queens.first_solution, Board(4), tree=True), steps=range(4, 32), speed=50)
    expect(page.locator("#step")).to_have_text("Step 4")
    for key in "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft":
        page.keyboard.press(key)
    expect(page.locator(".bt-sentence")).to_contain_text("(2, 1) is on a diagonal")
    expect(page.locator(".bt-slot span")).to_have_text(["(1, 2)", "(0, 0)"])
    assert_shows(page.locator(".bt-picture"), 6)
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#step")).to_have_text("Step 31")
    assert_shows(page.locator(".bt-picture"), 31)
    page.locator("#slider").fill("5")
    assert_shows(page.locator(".bt-picture"), 9)


def test_a_students_text_stays_text_in_a_saved_page(saved, expect):
    history = record(lambda: Stack(["</script><hr>$last"]))
    page = saved(compare(history, history, titles=("</title><hr>", "&amp;")), steps=1)
    expect(page.locator(".bt-title")).to_have_text(["</title><hr>", "&amp;"])
    for panel in ".bt-slot", ".bt-sentence", ".bt-lit":
        expect(page.locator(panel).first).to_contain_text("</script><hr>$last")
    expect(page.locator("hr")).to_have_count(0)
