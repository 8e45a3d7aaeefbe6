"""The form in which notebooks are committed. `python run.py notebooks [FILE ...]` stores it.

A stored widget reference shows "model not found" until its cell is run, and stored widget state
needs the network. So a notebook keeps the still picture of each player and drops the rest.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from lessons.support.files import replacing

FOLDER = Path(__file__).parent.parent / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def notebooks():
    return sorted(p for p in FOLDER.rglob("*.ipynb") if ".ipynb_checkpoints" not in p.parts)


def read(path):
    return nbformat.read(path, as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]


def execute(notebook, folder):
    resources = {"metadata": {"path": str(folder)}}
    options = {"record_timing": False, "coalesce_streams": True, "timeout": 300}
    return NotebookClient(notebook, kernel_name="python3", resources=resources, **options).execute()


def store(path):
    notebook = execute(read(path), path.parent)
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(METADATA)
    for cell in code_cells(notebook):
        for output in cell.outputs:
            output.get("data", {}).pop(WIDGET, None)
    with replacing(path) as draft:
        nbformat.write(notebook, draft)


def faults(notebook):
    """How `notebook` differs from the stored form."""
    if "widgets" in notebook.metadata:
        yield "it holds widget state"
    for number, cell in enumerate(code_cells(notebook), 1):
        if cell.execution_count != number:
            yield f"code cell {number} was not run in order"
        for output in cell.outputs:
            data = output.get("data", {})
            if WIDGET in data:
                yield f"code cell {number} refers to a widget"
            if output.output_type == "error" or output.get("name") == "stderr":
                yield f"code cell {number} holds an error or a warning"
            pictured = data.get("text/plain", "").startswith(("Replay of", "Quiz of"))
            pictured |= any(
                mark in data.get("text/plain", "") for mark in (" by hand: ", "be drawn")
            )
            if pictured and "image/png" not in data:
                yield f"code cell {number} has no still picture"


if __name__ == "__main__":
    for path in [Path(name).resolve() for name in sys.argv[1:]] or notebooks():
        print(f"Storing {path.name}", flush=True)
        store(path)
