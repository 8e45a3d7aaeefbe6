"""What nbval cannot see: stored pictures, live players, folded answers and copied solvers."""

import ast
import inspect
import re

import nbformat
import pytest

from lessons import mazes, queens
from tests import stored_form

LESSONS = sorted(stored_form.FOLDER.glob("[0-9][0-9]_*.ipynb"))
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)

KEEP_SHOWPIECES = """
from lessons.show.showpiece import Showpiece as _Showpiece
_shown, _bundle = [], _Showpiece._repr_mimebundle_
_Showpiece._repr_mimebundle_ = lambda self: _shown.append(self) or _bundle(self)
"""
MOVE_PLAYERS = """
from lessons.show.player import Player as _Player
_players = [piece for piece in _shown if isinstance(piece, _Player)]
assert _players
for _player in _players:
    _seen = set()
    for _step in 0, _player.last // 2, _player.last:
        _player.step = _step
        _text = "".join(screen.text.value for screen in _player._screens)
        assert "bt-sentence" in _text and "could not be drawn" not in _text, (_player, _text)
        for _screen in _player._screens:
            assert not _screen.reel.view.has_picture or _screen.images[0].value, _player
        _seen.add(_text)
    assert len(_seen) == min(3, _player.last + 1), _player
"""


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def folded(text, summary):
    return re.findall(f"<summary>{summary}</summary>(.*?)</details>", text, re.S)


def prose(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("path", stored_form.notebooks(), ids=lambda path: path.stem)
def test_it_is_in_the_stored_form(path):
    assert not list(stored_form.faults(stored_form.read(path))), "run: python run.py notebooks"


def test_a_notebook_saved_with_its_widgets_is_not_in_the_stored_form():
    notebook = stored_form.read(LESSONS[0])
    first, second, *_ = stored_form.code_cells(notebook)
    notebook.metadata.widgets = {}
    first.outputs[0].data[stored_form.WIDGET] = {}
    del first.outputs[0].data["image/png"]
    second.execution_count = None
    assert len(list(stored_form.faults(notebook))) == 4


@each_lesson
def test_players_move_and_answers_pass(path):
    notebook, new = stored_form.read(path), nbformat.v4.new_code_cell
    trials = []
    for cell, after in zip(notebook.cells, notebook.cells[1:], strict=False):
        if tagged(cell, "exercise"):
            *blank, call = map(ast.unparse, ast.parse(cell.source).body)
            (answer,) = re.findall("```python\n(.*?)```", folded(after.source, "Answer")[0], re.S)
            calm = f"_v = {call}\nassert not _v and 'not started' in _v.message.lower(), _v.message"
            passes = f"_v = {call}\nassert _v.passed, _v.message"
            trials += [new("\n".join([*blank, calm])), new(f"{answer}\n{passes}")]
    notebook.cells = [new(KEEP_SHOWPIECES), *notebook.cells, new(MOVE_PLAYERS), *trials]
    stored_form.execute(notebook, path.parent)  # raises at the first assertion that fails


@each_lesson
def test_shape(path):
    notebook = stored_form.read(path)
    text, number = prose(notebook), LESSONS.index(path)
    assert "image/png" in stored_form.code_cells(notebook)[0].outputs[-1].data
    assert "## Recap" in text
    for following in LESSONS[number + 1 : number + 2]:
        assert f"]({following.name})" in notebook.cells[-1].source
    for target in re.findall(r"\]\(([\w/.]+)\)", text):
        assert (path.parent / target).exists()
    exercises = text.count("### Exercise")
    assert exercises == len(folded(text, "Hint")) == len(folded(text, "Answer"))
    assert exercises >= 3 or number == 0


def test_each_solver_stands_in_a_lesson_just_as_in_the_package():
    cells = [cell for path in LESSONS for cell in stored_form.read(path).cells]
    taught = [cell.source for cell in cells if tagged(cell, "solver")]
    solvers = [queens.first_solution, queens.all_solutions, mazes.fork_search]
    for solver in [*solvers, mazes.path_search, mazes.all_paths, mazes.shortest_path]:
        source = re.sub(r": \w+\) -> .*:", "):", inspect.getsource(solver), count=1).strip()
        copies = [cell for cell in taught if f"def {solver.__name__}(" in cell]
        assert copies and all(source in cell for cell in copies), solver.__name__
