"""The shape of the package, as docs/developing.md describes it."""

import ast
import re
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import lessons

PACKAGE = Path(lessons.__file__).parent
FILES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports(module):
    """Every module that it imports anywhere: in a function, or for type checking, too."""
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            found.update(name if name in FILES else node.module for name in names)
    return found


def test_there_is_no_import_circle():
    graph = {module: imports(module) & FILES.keys() for module in FILES}
    (picture,) = (name for name in graph["lessons.puzzle"] if name.startswith("lessons.show."))
    graph["lessons.puzzle"].remove(picture)  # the one exception: a puzzle displays itself
    assert len(list(TopologicalSorter(graph).static_order())) == len(FILES)


def test_nothing_inside_imports_from_the_package_itself():
    pattern = re.compile(r"^\s*(from lessons import|import lessons$)", re.M)
    inside = {name: path.read_text("utf-8") for name, path in FILES.items() if name != "lessons"}
    assert not [name for name, text in inside.items() if pattern.search(text)]


def test_the_top_is_short_and_has_a_reading_order():
    names = {path.name for path in PACKAGE.glob("*.py")}
    readme = (PACKAGE.parent / "README.md").read_text("utf-8")
    assert len(names) <= 13
    for name in names - {"__init__.py", "__main__.py"}:
        assert name in lessons.__doc__ and name in readme


def test_one_module_sets_trace_functions():
    pattern = re.compile(r"\bset(trace|profile)\(")
    owners = [name for name, path in FILES.items() if pattern.search(path.read_text("utf-8"))]
    assert owners == ["lessons.running.guard"]


def test_what_is_imported_is_declared():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["marking"]
    declared = {re.match(r"[\w-]+", line)[0].lower() for line in wanted}
    tops = {name.partition(".")[0] for module in FILES for name in imports(module)}
    homes = packages_distributions()
    for top in tops - sys.stdlib_module_names - {"lessons"}:
        assert declared & {name.lower().replace("_", "-") for name in homes.get(top, [top])}, top


def test_importing_loads_no_pictures_and_changes_no_filter():
    program = """
import sys, warnings
import lessons.cli
assert not {"matplotlib", "ipywidgets", "anywidget"} & sys.modules.keys()
import anywidget, matplotlib.figure
before = warnings.filters[:]
from lessons import *
import lessons.classroom, lessons.illustrations
assert warnings.filters == before, [each for each in warnings.filters if each not in before]
"""
    subprocess.run([sys.executable, "-c", program], check=True)
