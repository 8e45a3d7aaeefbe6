"""Notebooks as students hand them in, for the tests and the benchmark."""

import ast
import io
import json
import zipfile
from functools import cache

from nbformat.v4 import new_code_cell

from lessons import record
from lessons.classroom import board_for
from tests.stored_form import FOLDER, read

SHEET = "hw1_queens.ipynb"
TEACHERS, STUDENTS = FOLDER / "teacher" / SHEET, FOLDER / "homework" / SHEET
TASKS = ["trace", "is_clear", "count_placements", "most_queens"]


def cell_named(notebook, name):
    return next(c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade_id") == name)


@cache
def model_search(sheet):
    """The solver in the hidden test of the trace."""
    test = ast.parse(cell_named(read(FOLDER / "teacher" / sheet), "trace").source)
    del test.body[-1]
    exec(ast.unparse(test), names := {})
    return names["model_search"]


def moves(history):
    return [s.item if s.kind == "push" else "pop" for s in history if s.kind in ("push", "pop")]


def blank(student_id="example"):
    notebook = read(STUDENTS)
    for cell in notebook.cells:
        cell.source = cell.source.replace('ID = "example"', f"ID = {student_id!r}")
        cell.update({"outputs": []} if "outputs" in cell else {})
    return notebook


def solved(student_id, **changes):
    """Right answers, but for `changes`: for a task, its source or a pair of old and new text."""
    notebook, answers = blank(student_id), read(TEACHERS)
    sources = {task: cell_named(answers, f"{task}_answer").source for task in TASKS}
    sources["trace"] = f"trace = {moves(record(model_search(SHEET), board_for(student_id)))}"
    for task, source in sources.items():
        change = changes.get(task, source)
        if isinstance(change, tuple):
            assert change[0] in source
            change = source.replace(*change)
        cell_named(notebook, f"{task}_answer").source = change
    return notebook


def adding(notebook, after, *sources):
    place = notebook.cells.index(cell_named(notebook, after)) + 1
    notebook.cells[place:place] = map(new_code_cell, sources)
    return notebook


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return data.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder
