"""A teacher's sheet, the version to hand out, and what a student wrote in theirs."""

import ast
import json
import logging
import re
from collections import Counter, defaultdict
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbgrader import preprocessors

from lessons.support.files import decoded
from lessons.teacher.notebooks import read_notebook, with_pictures

VALIDATE = (
    "If your Jupyter has a **Validate** button, its “Success!” proves nothing: the tests that give "
    "the points are not in this file."
)
HIDDEN = "# After you hand in, this cell tests your answer. Points: {:g}"
_POINTS = re.compile(r"(?im)^\s*#+ *(?:BEGIN [A-Z ]+)?\W*(\d+(?:\.\d+)?) *points?\W*$")
_ID_LINE = re.compile(
    r"""^STUDENT_ID\s*(?::\s*str\s*)?=(?!=) *(".*?"|'.*?'|[^#\n]*)\s*?(#.*)?""", re.MULTILINE
)
# What Markdown puts round code: a fence, or the # that the keys 1 to 6 add in JupyterLab.
_MARKUP = re.compile(r"^\s*```.*$|\A#+ (?=def |class |\w+ = )", re.MULTILINE)


class Unmarkable(ValueError):
    """Why a student gets no mark. That is not the same as a mark of 0."""


@dataclass(frozen=True)
class Cell:
    """The teacher wrote "text", "given" and "test" cells, and the student the other kinds."""

    kind: Literal["text", "given", "test", "answer", "added", "written"]
    source: str
    name: str = ""


@dataclass(frozen=True)
class Work:
    """A clean sheet with a student's code in it. Nothing else in their file is trusted."""

    cells: tuple[Cell, ...]
    ids: tuple[str, ...]  # what they typed in place of the sheet's id
    notes: tuple[str, ...]

    @property
    def untouched(self) -> bool:
        return not any(cell.kind in ("answer", "added", "written") for cell in self.cells)


class Sheet:
    """`students` is the notebook to hand out, and `points` has what each test is worth."""

    def __init__(self, path: Path) -> None:
        self.name, self.students = path.stem, read_notebook(path)
        whole = self.students.cells
        self._cells = cells = [c for c in whole if "teacher" not in c.metadata.get("tags", [])]
        _label(cells, path)
        self.students.cells = deepcopy(cells)
        _clear(self.students, path)
        ours = [cell for cell in whole if not _role(cell, "solution")] + self.students.cells
        self._unchanged = {_bare(cell.source): _name(cell) for cell in ours} | {"": ""}
        self.points = {_name(c): float(_role(c, "points")) for c in cells if _is_test(c)}
        by_hand = [c for c in cells if _role(c, "task") or (_role(c, "grade") and not _is_test(c))]
        self.written = {_name(cell): float(_role(cell, "points")) for cell in by_hand}
        self.left_out = [
            f"not in this mark: the written task {name!r} (out of {points:g}). The teacher marks it"
            for name, points in self.written.items()
        ]
        self.out_of = sum(self.points.values())
        code = [cell for cell in cells if cell.cell_type == "code"]
        self.answers = {_name(c): _defined(c.source) for c in code if _role(c, "solution")}
        if not (self.points and any("BEGIN SOLUTION" in cell.source for cell in cells)):
            needs = "a BEGIN SOLUTION region and a BEGIN HIDDEN TESTS region"
            raise ValueError(f"{path} is not a teacher's sheet: it needs {needs}")
        prose = "\n".join(c.source for c in self.students.cells if c.cell_type == "markdown")
        self.title = next(iter(re.findall(r"(?m)^# +(.*\S)", prose)), self.name)
        self.asked = sorted(set().union(*self.answers.values()))
        self.stubs = {_name(cell): cell.source for cell in self.students.cells if _name(cell)}
        self.example_id = next(iter(_ids(cell.source for cell in code)), None)
        self.model = self._work(cells, path.name)

    def work_in(self, data: bytes, name: str) -> Work:
        try:
            return self._work(json.loads(decoded(data))["cells"], name)
        except Unmarkable:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise Unmarkable(f"damaged: {name} cannot be read as a notebook") from error

    def _work(self, cells: Any, file: str) -> Work:
        """An editor can lose a cell's name, so a cell is also known by what it says or defines."""
        theirs = [self._plainly(cell) for cell in cells]
        changed = [cell for cell in theirs if _bare(cell.source) not in self._unchanged]
        code = [cell for cell in changed if cell.kind != "text"]
        # Text counts as a last resort: a student may have set an attempt aside in this way.
        text = [replace(c, source=_MARKUP.sub("", c.source)) for c in changed if c.kind == "text"]
        answers: dict[str, Cell] = {}
        for task in self.answers:
            candidates = [
                *(cell for cell in code if cell.name == task),
                *(cell for cell in code if self._defines(cell, task)),
                *(cell for cell in text if cell.name == task),
                *(cell for cell in text if self._defines(cell, task) and _defined(cell.source)),
            ]
            answers |= {task: candidates[0]} if candidates else {}

        added: dict[str, list[Cell]] = defaultdict(list)  # by the sheet's cell that they follow
        place, seen = "", set(answers)
        for cell in theirs:
            task = next((task for task, answer in answers.items() if answer is cell), "")
            if not task and cell in code:
                added[place].append(Cell("added", cell.source))
            place = task or cell.name or self._unchanged.get(_bare(cell.source)) or place
            seen.add(place)

        lost = [task for task in self.answers if task not in seen]
        if len(lost) > len(self.answers) / 2:  # two sheets may have a name or two in common
            raise Unmarkable(f"not this sheet: most of the sheet's answer cells are not in {file}")
        notes = [f"the answer cell {task} is gone" for task in lost]
        notes += [f"{task} is not a code cell" for task, c in answers.items() if c.kind == "text"]
        answers = {cell.name: cell for cell in changed if cell.name in self.written} | answers
        ids = _ids(c.source for c in theirs if c.kind != "text" or not _bare(c.source))
        typed = tuple(each for each in ids if each.casefold() != str(self.example_id).casefold())
        return Work(self._filled_in(answers, added, typed), typed, tuple(notes))

    def _plainly(self, cell: Any) -> Cell:
        source = "".join(cell["source"]).encode(errors="replace").decode()
        name = _name(cell) if _name(cell) in self.stubs else ""
        return Cell("added" if cell["cell_type"] == "code" else "text", source, name)

    def _defines(self, cell: Cell, task: str) -> bool:
        found = re.findall(r"^(?:def|class) +(\w+)|^(\w+) *(?::.*)?=", cell.source, re.MULTILINE)
        return any(function + variable in self.answers[task] for function, variable in found)

    def _filled_in(
        self, answers: dict[str, Cell], added: dict[str, list[Cell]], typed: tuple[str, ...]
    ) -> tuple[Cell, ...]:
        cells = list(added[""])
        for cell in self._cells:
            name, is_code = _name(cell), cell.cell_type == "code"
            source = self.stubs.get(name, cell.source)
            if name in answers:  # one cell may answer two tasks, and is then run twice
                cells.append(Cell("answer" if is_code else "written", answers[name].source, name))
            elif not is_code:
                cells.append(Cell("text", with_pictures(source, cell.get("attachments", {}))))
            elif name in self.points:
                cells.append(Cell("test", cell.source, name))
            else:
                if typed:
                    source = _ID_LINE.sub(lambda _: f"STUDENT_ID = {typed[0]!r}", source)
                cells.append(Cell("given", source, name))
            cells += added[name] if name else []
        return tuple(cells)


def _label(cells: list[Any], path: Path) -> None:
    """Give nbgrader's metadata to the cells that have only its markers."""
    uses, defined = Counter[str](), set[str]()
    for cell in cells:
        answer, test = "BEGIN SOLUTION" in cell.source, "BEGIN HIDDEN TESTS" in cell.source
        defined = _defined(cell.source) if answer else defined
        if _name(cell) or not (answer or test):
            continue
        if answer and test:
            raise ValueError(f"{path} has a solution and hidden tests in one cell: split it")
        written = cell.cell_type != "code"
        task = next((w for w in re.findall(r"(?a)\w+", cell.source) if w in defined), "task")
        name = "question" if written else f"{task}_answer" if answer else task
        uses[name] += 1
        role = {"grade_id": name if uses[name] == 1 else f"{name}_{uses[name]}", "locked": test}
        if graded := test or written:
            role["points"] = float(next(iter(_POINTS.findall(cell.source)), 1))
        cell.metadata.nbgrader = role | {"solution": answer, "grade": graded, "schema_version": 3}


def _clear(sheet: NotebookNode, path: Path) -> None:
    """What nbgrader's `generate_assignment` does, without its course folder and database."""
    steps = [
        preprocessors.CheckCellMetadata(),
        preprocessors.LockCells(),
        preprocessors.ClearSolutions(code_stub={"python": "..."}),
        preprocessors.ClearOutput(),
        preprocessors.ClearHiddenTests(),
        preprocessors.ClearMarkScheme(),
    ]
    for step in steps:
        step.log = logging.Logger("nbgrader", logging.CRITICAL)  # it raises what it logs
        try:
            step.preprocess(sheet, {})
        except (ValueError, RuntimeError, nbformat.ValidationError) as error:
            reason = str(error.__context__ or error).splitlines()[0]
            raise ValueError(f"nbgrader refuses {path}: {reason}") from None
    for cell in filter(_is_test, sheet.cells):
        cell.source = cell.source if cell.source.strip() else HIDDEN.format(_role(cell, "points"))
    preprocessors.ComputeChecksums().preprocess(sheet, {})
    if not any("Validate" in cell.source for cell in sheet.cells):
        sheet.cells.append(nbformat.v4.new_markdown_cell(VALIDATE, id="validate"))
        sheet.nbformat_minor = max(sheet.nbformat_minor, 5)  # the first in which cells have ids


def _is_test(cell: Any) -> bool:
    return bool(_role(cell, "grade") and not _role(cell, "solution"))


def _role(cell: Any, role: str) -> Any:
    return ((cell.get("metadata") or {}).get("nbgrader") or {}).get(role)


def _name(cell: Any) -> str:
    return str(_role(cell, "grade_id") or "")


def _bare(source: str) -> str:
    """Without the id and the spacing, which may differ in a cell that is otherwise the sheet's."""
    return "".join(_ID_LINE.sub("", source).split())


def _ids(sources: Any) -> list[str]:
    ids = []
    for source in sources:
        for typed, _ in _ID_LINE.findall(source):
            with suppress(ValueError, SyntaxError):
                typed = str(ast.literal_eval(typed))
            ids.append(typed.encode(errors="replace").decode().strip().strip("\"'“”").strip())
    return [each for each in dict.fromkeys(ids) if each]


def _defined(source: str) -> set[str]:
    """The names that a cell gives a value. None, if it is not Python."""
    try:
        return _assigned(ast.parse(TransformerManager().transform_cell(source)))
    except SyntaxError:
        return set()


def _assigned(node: ast.AST) -> set[str]:
    """Not by symtable, which from Python 3.12 counts the variable of a comprehension."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        return {node.id}
    inner = (each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.comprehension))
    return set().union(*map(_assigned, inner))
