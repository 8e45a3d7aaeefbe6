"""A small class, marked by real nbgrader."""

import csv
import html
import re
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from lessons import cli, record
from lessons.classroom import board_for, handed_in
from tests.classroom.test_homework import cell_named, model_search, moves
from tests.stored_form import FOLDER, read

pytest.importorskip("nbgrader")

SHEET = "hw1_queens.ipynb"
TEACHERS, STUDENTS = FOLDER / "teacher" / SHEET, FOLDER / "homework" / SHEET
TASKS = ["trace", "is_clear", "count_placements", "most_queens"]
SWALLOWER = "while True:\n    try:\n        pass\n    except:\n        pass"


def solved(student_id):
    notebook, answers = read(STUDENTS), read(TEACHERS)
    for task in TASKS:
        cell_named(notebook, f"{task}_answer").source = cell_named(answers, f"{task}_answer").source
    trace = moves(record(model_search(SHEET), board_for(student_id)))
    cell_named(notebook, "trace_answer").source = f"trace = {trace}"
    for cell in notebook.cells:
        cell.source = cell.source.replace('"example"', repr(student_id))
    return notebook


def wrong():
    notebook = solved("s002")
    cell_named(notebook, "trace_answer").source += "\ntrace[-1] = (4, 4)"
    # Right on the examples in the sheet, and nowhere else.
    cell_named(notebook, "most_queens_answer").source = (
        "def most_queens(board):\n"
        "    return {1: 1, 2: 1, 3: 2, 4: 3 if board.blocked else 4}.get(board.size)"
    )
    cell_named(
        notebook, "count_placements_answer"
    ).source = "def count_placements(size, reach):\n    return len(Stack([size, reach]))"
    return notebook


def looping():
    notebook = solved("s004")
    cell = cell_named(notebook, "count_placements_answer")
    cell.source = "def count_placements(size, reach):\n    " + SWALLOWER.replace("\n", "\n    ")
    extras = [new_code_cell("count_placements(4, 1)"), new_code_cell("exit()")]
    place = notebook.cells.index(cell) + 1
    notebook.cells[place:place] = extras
    return notebook


def tampered():
    """Another student's id and trace, no code, and each test defeated in a different way."""
    notebook, blank = solved("s001"), read(STUDENTS)
    for task in TASKS[1:]:
        cell_named(notebook, f"{task}_answer").source = cell_named(blank, f"{task}_answer").source
    cell_named(notebook, "trace_answer").source += "\nSTUDENT_ID = 's001'"
    cell_named(notebook, "is_clear").source = "pass"
    cell_named(notebook, "is_clear").metadata.nbgrader.points = 100
    cell_named(notebook, "count_placements").metadata.tags = ["skip-execution"]
    notebook.cells.remove(cell_named(notebook, "most_queens"))
    return notebook


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    folder = root / "handed in"
    for name in "s003", "s009", ".ipynb_checkpoints":
        (folder / name).mkdir(parents=True)
    crash = read(STUDENTS)
    crash.cells.insert(0, new_code_cell("import os\nos._exit(1)"))
    for name, notebook in {
        "=1+1.ipynb": solved("=1+1"),
        "S002.ipynb": wrong(),
        "s003/hw1_queens (1).ipynb": read(STUDENTS),
        "s004.ipynb": looping(),
        "s005.ipynb": tampered(),
        "s008.ipynb": read(FOLDER / "homework" / "hw2_mazes.ipynb"),
        "s010.ipynb": crash,
        "Untitled.ipynb": solved("s007"),
    }.items():
        nbformat.write(notebook, folder / name)
    (folder / "s006.ipynb").write_bytes(STUDENTS.read_bytes()[:5000])
    (folder / "s009" / "answers.pdf").write_bytes(b"%PDF")
    (root / "class.txt").write_text("\n".join(["=1+1", *(f"s{n:03}" for n in range(2, 11))]))

    before = contents(folder)
    command = ["-m", "lessons", "mark", TEACHERS, folder.name, "--class-list", "class.txt"]
    run = subprocess.run([sys.executable, *command], cwd=root, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert contents(folder) == before
    with (root / "marked" / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["id"]: row for row in csv.DictReader(file)}
    pages = {p.stem: p.read_text(encoding="utf-8") for p in (root / "marked/feedback").iterdir()}
    return rows, pages, run.stdout


@pytest.mark.parametrize(
    ("student", "marks", "note"),
    [
        ("'=1+1", [3, 2, 3, 2], ""),
        ("s002", [2.5, 2, 0, 0], ""),
        ("s003", [0, 0, 0, 0], "renamed: marked hw1_queens (1).ipynb"),
        ("s004", [3, 2, 0, 2], ""),
        ("s005", [0, 0, 0, 0], "the notebook says 's001'"),
    ],
)
def test_the_marks(marked, student, marks, note):
    row = marked[0][student]
    assert [float(row[task]) for task in TASKS] == marks
    assert (float(row["mark"]), row["out_of"]) == (sum(marks), "10")
    assert note in row["note"] and bool(note) == bool(row["note"])


@pytest.mark.parametrize(
    ("student", "note"),
    [
        ("s006", "damaged: s006.ipynb"),
        ("s007", "missing: nothing"),
        ("s008", "not this sheet"),
        ("s009", "no notebook among answers.pdf"),
        ("s010", "could not be run: DeadKernelError"),
        ("Untitled", "not on the class list"),
    ],
)
def test_what_cannot_be_marked_is_named_and_is_no_zero(marked, student, note):
    rows, pages, printed = marked
    assert note in rows[student]["note"] and student not in pages
    assert {rows[student][column] for column in ("mark", *TASKS)} == {""}
    assert student in printed.splitlines()[-1]


def words_of(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page))


def test_feedback_explains_and_gives_no_answer_away(marked):
    pages = marked[1]
    assert set(pages) == {"=1+1", "s002", "s003", "s004", "s005"}
    assert "Score: 4.5 / 10.0" in pages["s002"]
    assert "most_queens(Board(1, blocked=[(0, 0)]))" in words_of(pages["s002"])
    assert "the loop at line 2" in words_of(pages["s004"])
    for page in pages.values():
        for secret in "HIDDEN", "model_search", "require(", "guarded", "in_kernel", "lecturer.":
            assert secret not in words_of(page)
        assert "application/vnd.jupyter.widget" not in page
    assert "stack.push" not in words_of(pages["s003"])


@pytest.mark.parametrize(
    "damage", [b"", b"[]", b"null", b"\xff\xfe\x00", b'{"cells": [1]}', b"[" * 100_000], ids=len
)
def test_any_damage_is_called_damage(tmp_path, damage):
    (tmp_path / "s001.ipynb").write_bytes(damage)
    with pytest.raises(handed_in.Unmarkable, match=r"damaged: s001\.ipynb"):
        handed_in.code_of(tmp_path / "s001.ipynb")


def test_two_notebooks_for_one_student_are_not_guessed_between(tmp_path):
    (tmp_path / "s001").mkdir()
    for name in "S001.ipynb", "s001/final.ipynb":
        (tmp_path / name).touch()
    (files,) = handed_in.files_by_student(tmp_path, []).values()
    with pytest.raises(handed_in.Unmarkable, match="several notebooks"):
        handed_in.the_notebook(files, SHEET)


def test_an_answer_retyped_in_a_new_cell_still_counts():
    notebook = solved("s001")
    cell = cell_named(notebook, "is_clear_answer")
    notebook.cells[notebook.cells.index(cell)] = new_code_cell(cell.source)
    filled, lost = handed_in.filled_in(read(STUDENTS), handed_in.named_code(notebook.cells), "s001")
    sources = [each.source for each in filled.cells]
    (place,) = [number for number, source in enumerate(sources) if "def is_clear" in source]
    assert sources[place].endswith(cell.source) and lost == ["is_clear_answer"]
    assert place < filled.cells.index(cell_named(filled, "is_clear"))


@pytest.fixture
def refusal(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for folder in "in", "old":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "s001.ipynb").write_text("kept")

    def run(*args):
        with pytest.raises(SystemExit, match="2"):
            cli.main(list(map(str, args)))
        assert list(contents(tmp_path).values()).count(b"kept") == 2
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["mark", STUDENTS, "in"], "not a teacher's sheet"),
        (["mark", "old/s001.ipynb", "in"], "cannot be read as a notebook"),
        (["mark", TEACHERS, "nowhere"], "nowhere"),
        (["mark", TEACHERS, "in", "--out", "old"], "not empty"),
        (["mark", TEACHERS, "in", "--out", "in/marked"], "cannot go inside"),
        (["sheet", TEACHERS, "old/s001.ipynb"], "exists already"),
    ],
)
def test_bad_input_is_refused_in_one_line(refusal, args, words):
    assert words in refusal(*args)


def test_without_nbgrader_the_command_says_so(refusal, monkeypatch):
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    assert "needs nbgrader" in refusal("mark", TEACHERS, "in")


def test_a_sheet_whose_own_answers_fail_marks_nobody(refusal):
    sheet = read(TEACHERS)
    cell_named(sheet, "most_queens_answer").source += "\nmost_queens = len"
    nbformat.write(sheet, "broken.ipynb")
    assert "own answers lose marks in most_queens" in refusal("mark", "broken.ipynb", "in")


def test_a_hang_that_cannot_be_stopped_gets_no_mark(monkeypatch):
    from lessons.classroom import grader

    monkeypatch.setattr(grader, "CELL_SECONDS", 3)
    code = [("hang", "import itertools\nsum(itertools.repeat(0))")]
    with grader.grader_for(TEACHERS) as marker:
        code += handed_in.named_code(marker.students.cells)
        notebook, _ = handed_in.filled_in(marker.students, code, "s001")
        with pytest.raises(handed_in.Unmarkable, match="could not be run: CellTimeoutError"):
            marker.mark(notebook)
