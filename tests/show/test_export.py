import pytest
from PIL import Image, ImageSequence

from lessons import Board, Stack, View, queens, record, replay


@pytest.fixture
def player():
    return replay(queens.first_solution, Board(4), brief=True)


@pytest.mark.parametrize(
    ("name", "mark"), [("a.PNG", b"PNG"), ("a.svg", b"<svg"), ("a.pdf", b"%PDF")]
)
def test_one_step(player, tmp_path, name, mark):
    player.save(tmp_path / name, steps=3)
    assert mark in (tmp_path / name).read_bytes()[:400]
    assert [path.name for path in tmp_path.iterdir()] == [name]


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
