"""Which notebooks go into a website and in what order, and which never may."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import md5
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile, is_zipfile

from lessons.teacher.notebooks import read_notebook, unique

TEACHERS_MARK = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
TEACHERS_FOLDER = re.compile(r"(?i)(^|/)teachers?/")
_SEALED = re.compile(r"(?i)\.(7z|rar|tar|t?gz|t?bz2?|t?xz|zst)$")  # archives that we do not open


@dataclass
class Lesson:
    path: Path
    name: str  # of its page and its download, and unique in the site
    notebook: Any
    question: str = ""  # what the map of the course says of it
    title: str = ""
    body: str = ""
    picture: str = ""  # the still of its first player, as HTML

    @property
    def page(self) -> str:
        return f"{self.name}.html"

    @property
    def minutes(self) -> str:
        found = re.search(r"(?i)about (\d+ minutes)", self.body)
        return found[1] if found else ""


def lessons_in(sources: Sequence[Path], pattern: str) -> list[Lesson]:
    """The notebooks that are named, and those in each folder that is."""
    paths: dict[Path, str] = {}
    for source in sources:
        if source.is_dir():
            found = [each for each in source.glob(pattern) if not each.name.startswith(".")]
            paths |= _in_order([each for each in found if may_be_shown(each)])
        elif holds_answers(str(source), source.read_bytes()):
            raise ValueError(f"{source} is a teacher's sheet or holds homework answers")
        else:
            paths.setdefault(source, "")
    if not paths:
        raise ValueError(f"there is no notebook to publish in {', '.join(map(str, sources))}")
    taken, lessons = {"index"}, dict[Path, Lesson]()
    for path, question in paths.items():
        lesson = Lesson(path, unique(path.stem, taken), read_notebook(path, True), question)
        lessons.setdefault(path.resolve(), lesson)
    return list(lessons.values())


def _in_order(paths: list[Path]) -> dict[Path, str]:
    """By name and number, unless the first has a map: a list or table of most of the others."""
    paths = sorted(paths, key=lambda p: re.sub(r"\d+", lambda n: n[0].zfill(9), p.stem.casefold()))
    by_name = {path.name: path for path in paths}
    cells = read_notebook(paths[0], validate=True).cells if paths else []
    prose = "\n".join(cell.source for cell in cells)
    rows = re.findall(r"(?m)^(?:[|*-]|\d+\.).*?\]\((?:\./)?([^)]+\.ipynb)\)(.*)", prose)
    mapped = {
        by_name[unquote(name)]: " ".join(re.sub(r"\| *\d+ *\|\s*$|[|*`]", "", rest).split())
        for name, rest in rows
        if unquote(name) in by_name
    }
    order = [*paths[:1], *mapped, *paths] if len(mapped) >= len(paths) / 2 else paths
    return {path: mapped.get(path, "").lstrip(":-–— ") for path in order}


def holds_answers(name: str, data: bytes) -> bool:
    """Is it a teacher's sheet, a student's that has been written in, or an archive with either?"""
    if TEACHERS_MARK.search(data.replace(b"\0", b"")) or _SEALED.search(name):  # in UTF-16 too
        return True
    if is_zipfile(BytesIO(data)):
        try:
            archive = ZipFile(BytesIO(data))
            return any(
                TEACHERS_FOLDER.search(member) or holds_answers(member, archive.read(member))
                for member in archive.namelist()
                if not member.startswith("__MACOSX")
            )
        except Exception:  # a password, or damage: we cannot see what it holds
            return True
    cells = read_notebook(Path(name), True, data).cells if name.lower().endswith(".ipynb") else []
    answers = [cell for cell in cells if cell.metadata.get("nbgrader", {}).get("solution")]
    asked = {name for cell in answers for name in re.findall(r"(?m)^def \w+\(", cell.source)}
    others = [c for c in cells if c.cell_type == "code" and "nbgrader" not in c.metadata]
    return (
        any("teacher" in cell.metadata.get("tags", []) for cell in cells)
        or any(name in cell.source for cell in others for name in asked)
        or not all(map(_is_blank, answers))
    )


def _is_blank(answer: Any) -> bool:
    """Does nbgrader's checksum of the cell as it was handed out still hold?"""
    role = answer.metadata.nbgrader
    graded = bool(role.get("grade"))
    facts = f"{answer.source}{answer.cell_type}{graded}TrueFalse{role.get('grade_id')}"
    facts += str(float(role.get("points", 0))) * graded
    return bool(role.get("checksum") == md5(facts.encode(), usedforsecurity=False).hexdigest())


def may_be_shown(path: Path) -> bool:
    if private := holds_answers(str(path), path.read_bytes()):
        print(f"Left out: {path} is a teacher's sheet or holds homework answers.", file=sys.stderr)
    return not private
