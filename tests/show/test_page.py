"""The front end with no kernel and no network: saved pages, and what a website is given."""

import random

import pytest

from lessons import Board, Maze, Stack, by_hand, compare, mazes, queens, quiz, record, replay
from lessons.show import page as front
from tests.show.screens import assert_legible, assert_shows, button, click, has_queen

FOUR = record(queens.first_solution, Board(4))


@pytest.fixture
def visit(browser, tmp_path):
    """Opens page.html, and sees that it raises no error and asks for no network."""
    context, trouble = browser.new_context(offline=True), []

    def open_page():
        page = context.new_page()
        page.on("pageerror", trouble.append)
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))
        page.goto((tmp_path / "page.html").as_uri())
        page.locator(".bt[data-step]").wait_for()
        return page.locator(".bt")

    yield open_page
    context.close()
    assert not trouble


@pytest.fixture
def saved(visit, tmp_path):
    def open_saved(player, **options):
        player.save(tmp_path / "page.html", **options)
        return visit()

    return open_saved


@pytest.fixture
def shipped(visit, tmp_path):
    def open_shipped(piece, steps=()):
        html = (
            f"<!doctype html><meta charset=utf-8><style>{front.style()}</style><main></main>"
            f"<script>{front.script()}\n"
            f"lessons.mount(document.querySelector('main'), {piece.shipped(steps)})</script>"
        )
        (tmp_path / "page.html").write_text(html, "utf-8")
        return visit()

    return open_shipped


def test_a_saved_page_holds_every_step(saved, expect):
    player = saved(replay(FOUR, tree=True), speed=50)
    for step in range(32):
        assert_shows(player, FOUR, step)
        player.page.keyboard.press("PageDown")
    expect(player.locator(".bt-slot span")).to_have_text(["(3, 2)", "(2, 0)", "(1, 3)", "(0, 1)"])
    expect(player.locator(".bt-totals")).to_have_text("26 squares tested · 8 pushes · 4 pops")
    expect(player.locator(".bt-source")).to_contain_text("col += 1")
    expect(player.get_by_role("img")).to_have_count(2)
    player.page.keyboard.press("Space")  # at the outcome, play starts again
    expect(button(player, "Play")).to_be_visible()
    assert_shows(player, FOUR, 31)


def test_a_saved_page_of_some_steps_keeps_their_numbers(saved):
    player = saved(replay(FOUR, brief=True), steps=range(3, 12, 4))
    for key, step in ("ArrowLeft", 3), ("ArrowRight", 7), ("End", 11), ("PageUp", 7), ("Home", 3):
        player.page.keyboard.press(key)
        assert_shows(player, FOUR, step, brief=True)


def test_a_students_text_stays_text(saved, expect):
    history = record(lambda: Stack(["</script><hr>$last"]))
    pair = saved(compare(history, history, titles=("</title><hr>", "&amp;")), steps=1)
    expect(pair.locator(".bt-title")).to_have_text(["</title><hr>", "&amp;"])
    for panel in ".bt-slot", ".bt-sentence", ".bt-lit":
        expect(pair.locator(panel).first).to_contain_text("</script><hr>$last")
    expect(pair.page.locator("hr")).to_have_count(0)


def test_buttons_and_switches(shipped, expect):
    history = record(queens.all_solutions, Board(4))
    player = shipped(replay(history))
    route = {"Forward": 1, "Next pop": 9, "Next solution": 31, "Back": 30}
    for name, step in route.items():
        button(player, name).click()
        assert_shows(player, history, step)
    player.get_by_label("Pushes and pops only").check()
    assert_shows(player, history, 12, brief=True)
    player.page.keyboard.press("End")
    assert_shows(player, history, 35, brief=True)
    for name in "Forward", "Next pop", "Next solution":
        expect(button(player, name)).to_be_disabled()
    player.get_by_text("Pushes and pops only").click()
    assert_shows(player, history, 79)
    for label in "Pause", "Play":  # space is not for the switch that was clicked
        player.page.keyboard.press("Space")
        expect(button(player, label)).to_be_visible()
    for typed, step in ("7", 7), ("12", 12), ("x", 12), ("999", 79):
        player.get_by_label("Step number").click()
        player.page.keyboard.type(typed + "\n")
        assert_shows(player, history, step)


def test_the_variables_and_the_lines_between(shipped, expect):
    player = shipped(replay(queens.first_solution, Board(4), at=3))
    expect(player.locator(".bt-variables")).to_contain_text("row = 1")
    expect(player.locator(".bt-variables mark")).to_have_text(["col = 1"])
    expect(player.locator(".bt-ran").last).to_contain_text("col += 1")


def test_a_long_history_ships_in_part_and_says_so(shipped, expect):
    history = record(queens.first_solution, Board(8))
    player = shipped(replay(history), steps=[777])
    expect(player).to_contain_text("steps 0 to 250 and a spread of the other 732")
    player.get_by_label("Step number").fill("777")
    player.page.keyboard.press("Enter")
    assert_shows(player, history, 777)
    player.get_by_role("slider").fill("500")
    assert_shows(player, history, 500)
    player.page.keyboard.press("ArrowRight")
    assert_shows(player, history, 510)
    player.get_by_label("Step number").fill("502")
    player.page.keyboard.press("Enter")
    expect(player).to_contain_text("Step 502 is not on this page")
    for _ in range(3):
        button(player, "Next pop").click()
        assert history[int(player.get_attribute("data-step")) - 1].kind == "pop"


def test_everything_is_legible_down_to_a_phone(shipped):
    maze = Maze.example()
    pair = compare(record(mazes.path_search, maze), record(mazes.shortest_path, maze), at=30)
    pieces = replay(queens.first_solution, Board(4), at=9, tree=True), pair, quiz(FOUR)
    for piece in map(shipped, [*pieces, by_hand(Board(4))]):
        for width in 1920, 900, 640, 320:
            piece.page.set_viewport_size({"width": width, "height": 600})
            assert_legible(piece)
            assert piece.locator(".bt-picture").first.bounding_box()["width"] >= 285


def test_with_room_the_tree_and_the_source_are_side_by_side(shipped):
    player = shipped(replay(FOUR, tree=True))
    parts = [player.locator(name) for name in (".bt-picture", ".bt-tree", ".bt-side")]
    player.page.set_viewport_size({"width": 1400, "height": 900})
    assert len({part.bounding_box()["y"] for part in parts}) == 1
    player.page.set_viewport_size({"width": 360, "height": 700})
    assert len({part.bounding_box()["y"] // 285 for part in parts}) == 3


def test_a_click_shows_a_long_value_whole(shipped, expect):
    words = ["a long word " * 10 + "ends", "<b>too</b>" * 10]
    player = shipped(replay(lambda: list(Stack(words)), at=-1))
    for panel, whole in (".bt-slots", repr(words[1])), (".bt-variables", f"(answer) = {words}"):
        player.locator(
            f"{panel} abbr", has_text="answer" if "answer" in whole else ""
        ).first.click()
        expect(player.locator(".bt-whole")).to_have_text(whole)
        player.page.keyboard.press("Home")
        expect(player.locator(".bt-whole")).to_be_hidden()
        player.page.keyboard.press("End")


@pytest.mark.parametrize("items", [["assignment['WA'] = 100"], [1] * 41 + ["WWWWWWWWW"] + [1]])
def test_the_browser_cuts_no_item_short(shipped, items):
    def search():
        stack = Stack(items)
        stack.pop()

    player = shipped(replay(search, at=-2))
    hidden = "spans => spans.map(span => span.scrollWidth - span.clientWidth)"
    for height in range(660, 1100, 25):  # the type grows with it, and letters are rounded to pixels
        player.page.set_viewport_size({"width": 1500, "height": height})
        assert set(player.locator(".bt-slot span").evaluate_all(hidden)) == {0}


def test_the_slider_keeps_its_length_in_a_narrow_column(shipped):
    player = shipped(replay(FOUR))
    player.page.set_viewport_size({"width": 220, "height": 640})
    assert player.get_by_role("slider").bounding_box()["width"] > 140


def test_on_a_phone_the_buttons_stay_in_sight(shipped, expect):
    player = shipped(replay(FOUR, tree=True, at=9))
    player.page.set_viewport_size({"width": 360, "height": 640})
    player.locator(".bt-lit").scroll_into_view_if_needed()
    for part in button(player, "Forward"), player.get_by_role("slider"), player.locator(".bt-lit"):
        expect(part).to_be_in_viewport(ratio=0.95)
    assert player.locator(".bt-moves").bounding_box()["height"] < 80


def test_a_quiz_explains_and_scores(shipped, expect):
    game = shipped(quiz(FOUR, questions=4))
    for choice, reply in [
        ("pop", "nothing to pop"),
        ("push (0, 1)", "tried from the left"),
        ("push (0, 0)", "Right: push (0, 0)"),
        ("push (1, 1)", "on a diagonal of the queen at (0, 0)"),
        ("pop", "Row 1 still has a safe square"),
        ("push (1, 2)", "Right"),
        ("pop", "(1, 2) was popped"),
        ("push (1, 2)", "already tried"),
        ("push (1, 3)", "Finished: 1 of 4"),
        ("Start again", "Question 1 of 4 · score 0"),
    ]:
        button(game, choice).click()
        expect(game).to_contain_text(reply)


@pytest.mark.parametrize("gap", [0, 200])
def test_a_double_click_answers_one_question(shipped, expect, gap):
    game = shipped(quiz(lambda: Stack("aaa")))
    button(game, "push 'a'").dblclick(delay=gap)
    expect(button(game, "pop")).to_be_enabled()
    expect(game).to_contain_text("Question 2 of 3 · score 1")


def test_queens_with_no_kernel_say_what_they_say_with_one(shipped, expect):
    board, rng = Board(5, given=[(0, 1)], blocked=[(2, 2)]), random.Random(1)
    twin, grid = by_hand(board), shipped(by_hand(board))
    solution = [(1, 3), (2, 0), (3, 2), (4, 4)]
    squares = [(rng.randrange(5), rng.randrange(5)) for _ in range(12)]
    for square in [*solution, *solution, (0, 1), (2, 2), *squares, *squares]:
        click(grid, square, (5, 5))
        twin.click(square)
        expect(grid.locator(".bt-sentence")).to_have_text(repr(twin).split("by hand: ")[1])
    for key, placed in ("Space", True), ("Control+z", False):
        grid.page.keyboard.press(key)
        assert has_queen(grid, squares[-1], 5) is placed


def test_replies_that_overlap_leave_no_complaint_but_a_missing_one_does(browser):
    page = browser.new_page()
    page.clock.install()
    page.evaluate(
        front.modules().join(
            [
                "() => {",
                """
        const batch = { tiles: { numbers: [] }, parts: [], frames: [] };
        const [sent, listeners] = [[], {}];
        window.kernel = new Kernel({
          get: (name) => (name === "opening" ? batch : {}),
          on: (name, listener) => (listeners[name] = listener),
          send: (request) => sent.push(request),
        });
        window.ask = (replies) => {
          [kernel.act({}), kernel.act({})];
          return Promise.all(sent.splice(0).slice(0, replies).map(({ id }) =>
            listeners["msg:custom"]({ id, batch })));
        }}""",
            ]
        )
    )
    for replies in 2, 1:
        page.evaluate("replies => ask(replies)", replies)
        page.clock.run_for(10_000)
        assert ("not answering" in page.evaluate("kernel.trouble")) is (replies == 1)
    page.close()
