"""From a file to its text, and from text to the rows of the maze in it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from lessons.puzzle import PuzzleError
from lessons.reading.cells import too_large, wall_symbols
from lessons.reading.listings import is_listing, listed_rows
from lessons.reading.splitting import MAX_LINES, split_lines
from lessons.reading.trimming import trim
from lessons.support.files import decoded, replacing

MAX_BYTES = 32_000_000  # numpy.savetxt spends 25 bytes on a cell

_AS_TEXT = "write the maze as text, with # for a wall and . for an open cell"
_PICTURE = rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0|II\*\0|MM\0\*|RIFF....WEBP|.{0,400}<svg"
_NOT_TEXT = {
    _PICTURE: f"a picture, not text: {_AS_TEXT}",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "a workbook, document or archive: save it as CSV or text",
    rb"%PDF|\{\\rtf": "a PDF or RTF document: save the maze as plain text",
    rb"\x93NUMPY": "a NumPy file, not text: use Maze(numpy.load(path))",
}
_NOT_FOR_TEXT = re.compile(r"\.(png|jpe?g|gif|bmp|tiff?|webp|svg|pdf|html?|xlsx?|docx?|npy)$", re.I)
# What Chinese keyboards and word processors type for ASCII. One for one, so columns stay true.
_LOOKALIKES = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u3000\xa0\u202f、“”‘’\x85\u2028\u2029\f", "   ,\"\"''\n\n\n\n", "\ufeff\u200b\ufe0f\x1a\0"
)


def text_grid(text: str, wall: Any, ends_given: bool) -> Any:
    """The rows of the maze in `text`, for `read_grid`."""
    text, given = _normalised(text), wall_symbols(wall)
    if is_listing(text):
        return listed_rows(text, given)
    lines = [_unwrapped(line) for line in text.rstrip("\n").split("\n", MAX_LINES)]
    return trim(split_lines(lines, count(1), given), given, ends_given)


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[str]:
    """The text of a file. An error about the maze in it gains the file's name."""
    if not isinstance(path, str | os.PathLike) or "\n" in str(path):
        raise PuzzleError("Maze.read takes the name of a file: give text to Maze.parse")
    try:
        with open(os.path.expanduser(path), "rb") as file:
            size = os.fstat(file.fileno()).st_size or MAX_BYTES  # a pipe has none
            data = file.read(min(size, MAX_BYTES) + 1)
        for signature, what in _NOT_TEXT.items():
            if re.match(signature, data, re.DOTALL):
                raise PuzzleError(f"this is {what}")
        if len(data) > MAX_BYTES:
            raise too_large(f"over {MAX_BYTES // 10**6} MB")
        yield decoded(data)
    except OSError as error:
        raise PuzzleError(f"{path}: {error.strerror}") from error
    except PuzzleError as error:
        raise PuzzleError(f"{path}: {error}") from None


def save(text: str, path: str | os.PathLike[str]) -> None:
    if suffix := _NOT_FOR_TEXT.search(os.fspath(path)):
        raise PuzzleError(f"a maze is saved as text, not as {suffix[0]}: end the name in .txt")
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def _normalised(text: str) -> str:
    """`text` with one kind of line end, and ASCII for its lookalikes."""
    if not isinstance(text, str):
        cure = "give a file to Maze.read, and lists to Maze"
        raise PuzzleError(f"Maze.parse takes text, not {type(text).__name__}: {cure}")
    if len(text) > MAX_BYTES:
        raise too_large(f"over {MAX_BYTES // 10**6} MB")
    if re.fullmatch(r".+\.(txt|csv|tsv|json)", text):
        raise PuzzleError("this is the name of a file, not a maze: give it to Maze.read")
    text = text.translate(_LOOKALIKES)
    for line_end in "\r\r\n", "\r\n", "\r":  # the first is csv.writer's on Windows
        text = text.replace(line_end, "\n")
    head = text[:100_000]
    posts = "|" in head and re.search(r"[+o]-+[+o]|\|_|_\|", head)
    if posts or len(re.findall(r"^.*[│┃║]", head, re.MULTILINE)) > 2:
        cure = f"give each wall a cell of its own, and {_AS_TEXT}"
        raise PuzzleError(f"thin walls between cells are not read: {cure}")
    return text


def _unwrapped(line: str) -> str:
    """A spreadsheet quotes a whole row that was pasted into one cell, and so does code."""
    inner = line.strip().rstrip(",;")
    return inner[1:-1] if inner.count('"') == 2 and inner[0] == inner[-1] == '"' else line
