"""The `sheet` and `mark` commands."""

import csv
from pathlib import Path

import nbformat

from lessons.classroom import handed_in
from lessons.classroom.grader import Grader, grader_for
from lessons.classroom.handed_in import Unmarkable
from lessons.classroom.personal import tidy_id
from lessons.support.files import replacing


def write_students_sheet(teachers_sheet: Path, target: Path) -> None:
    if target.exists():
        raise ValueError(f"{target} exists already: delete it, or choose another name")
    with grader_for(teachers_sheet) as grader, replacing(target) as draft:
        nbformat.write(grader.students, draft)


def mark_class(teachers_sheet: Path, folder: Path, out: Path, class_file: Path | None) -> None:
    """Write `marks.csv` and `feedback/ID.html` into `out`, and print a line for each student."""
    class_list = _read_class(class_file) if class_file else []
    students = handed_in.files_by_student(folder, class_list)
    if not any(students.values()):
        raise ValueError(f"there is nothing to mark in {folder}")
    if out.resolve().is_relative_to(folder.resolve()):
        raise ValueError(f"the results cannot go inside {folder}: choose another --out")
    if out.exists() and any(out.iterdir()):
        raise ValueError(f"{out} is not empty: delete it, or choose another --out")

    with grader_for(teachers_sheet) as grader:
        _try_the_answers(grader)
        (out / "feedback").mkdir(parents=True)
        total, unmarked = sum(grader.points.values()), []
        # The byte order mark tells a spreadsheet that this is UTF-8.
        with (out / "marks.csv").open("w", 1, "utf-8-sig", "replace", newline="") as file:
            table = csv.writer(file)
            table.writerow(["id", "mark", "out_of", *grader.points, "note"])
            for student, files in students.items():
                try:
                    if class_list and student not in class_list:
                        raise Unmarkable("renamed: this id is not on the class list")
                    path = handed_in.the_notebook(files, teachers_sheet.name)
                    marks, page, notes = _mark_one(grader, student, path)
                except Unmarkable as reason:
                    unmarked.append(student)
                    mark, tasks, notes = "", [""] * len(grader.points), [str(reason)]
                else:
                    if path.parent != folder and path.name != teachers_sheet.name:
                        notes.append(f"renamed: marked {path.name}")
                    (out / "feedback" / f"{student}.html").write_bytes(page)
                    mark, tasks = f"{sum(marks.values()):g}", [f"{m:g}" for m in marks.values()]
                note = "; ".join(notes)
                table.writerow(map(_as_text, [student, mark, f"{total:g}", *tasks, note]))
                result = f"{mark} of {total:g}" if mark else "NO MARK"
                print(f"{student}: {result}{f' ({note})' * bool(note)}", flush=True)
    print(f"Marked {len(students) - len(unmarked)} of {len(students)}. The results are in {out}.")
    if unmarked:
        print(f"No mark for: {', '.join(unmarked)}")


def _mark_one(
    grader: Grader, student: str, path: Path
) -> tuple[dict[str, float], bytes, list[str]]:
    code = handed_in.code_of(path)
    notebook, lost = handed_in.filled_in(grader.students, code, student)
    notes = [f"the answer cell {name} is gone" for name in lost]
    typed = handed_in.typed_id(code)
    if typed is not None and typed.casefold() != tidy_id(student):
        notes.append(f"renamed, or a wrong id: the notebook says {typed!r}")
    return *grader.mark(notebook), notes


def _try_the_answers(grader: Grader) -> None:
    """A broken sheet or kernel would otherwise give the whole class 0."""
    code = handed_in.named_code(grader.teachers.cells)
    notebook, _ = handed_in.filled_in(grader.students, code, handed_in.typed_id(code) or "teacher")
    marks, _ = grader.mark(notebook)
    if short := [task for task, points in grader.points.items() if marks[task] < points]:
        raise ValueError(
            f"the teacher's own answers lose marks in {', '.join(short)}: "
            "run the teacher's sheet in this environment to see why"
        )


def _read_class(path: Path) -> list[str]:
    try:
        rows = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
        ids = [row[0].strip() for row in rows if row and row[0].strip()]
    except (UnicodeError, csv.Error):
        raise ValueError(f"{path} is not UTF-8 text with one id on each line") from None
    if not ids:
        raise ValueError(f"the class list {path} has no ids")
    return ids


def _as_text(field: str) -> str:
    """A spreadsheet would run it as a formula."""
    return f"'{field}" if field.startswith(("=", "+", "-", "@", "\t", "\r")) else field
