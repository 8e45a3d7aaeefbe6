"""`lessons mark` on a made-up class: one notebook at a time, against one for each core.

Of every 20 notebooks, 12 are right, 4 have a wrong function and a scratch cell, 2 are blank, 1 has
an endless loop and 1 is damaged.
"""

import csv
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.measure import report, seconds
from tests.classroom.making import TEACHERS, adding, blank, solved, write

STUDENTS = 40


def notebook(number: int) -> Any:
    student, kind = f"s{number:03}", number * 7 % 20  # so that the kinds are mixed
    if kind < 12:
        return solved(student)
    if kind < 16:
        return adding(solved(student, is_clear=("<= reach", "< reach")), "imports", "all = []")
    if kind < 18:
        return blank()
    endless = "while stack:", "while stack or stack.push((0, [])) is None:"
    return solved(student, most_queens=endless) if kind == 18 else b'{"cells": ['


def marking(students: int = STUDENTS) -> None:
    with TemporaryDirectory() as scratch:
        files = {f"s{number:03}.ipynb": notebook(number) for number in range(1, students + 1)}
        folder = write(Path(scratch, "handed_in"), files)

        def mark(name: str, *options: str) -> tuple[float, str]:
            out = Path(scratch, name)
            command = [sys.executable, "-m", "lessons", "mark", TEACHERS, folder, "--out", out]
            words = [*map(str, command), *options]
            time = seconds(lambda: subprocess.run(words, check=True, stdout=subprocess.DEVNULL))
            return time, (out / "marks.csv").read_text(encoding="utf-8-sig")

        (slow, marks), (quick, other_marks) = mark("one", "--jobs=1"), mark("all")
    if marks != other_marks:
        sys.exit(f"The marks differ:\n{marks}\n{other_marks}")
    report(f"{students} notebooks, one at a time against every core", slow, quick, "s", "1.6")
    counts = Counter(row["mark"] or "none" for row in csv.DictReader(marks.splitlines()))
    print(f"  the same marks both times: {dict(counts)}")
