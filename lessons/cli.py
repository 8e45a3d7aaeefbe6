"""The `lessons` command."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from lessons.board import Board
from lessons.maze import Maze
from lessons.mazes import fork_search
from lessons.puzzle import Cell, PuzzleError
from lessons.queens import all_solutions, count_solutions, first_solution
from lessons.recording import record
from lessons.teacher.start import copy_course, open_course
from lessons.text_form import board_text, maze_maps


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.splitlines())}\n")


def _cell(text: str) -> Cell:
    try:
        row, col = map(int, text.strip("() ").split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected ROW,COLUMN such as 0,3, not {text!r}") from None
    return row, col


def _queens(args: argparse.Namespace) -> None:
    board = Board(args.size)
    if args.count:
        print(count_solutions(board), "solutions")
    elif args.all:
        total = 0
        for columns in all_solutions(board):
            print(board_text(columns))
            total += 1
        print(total, "solutions")
    else:
        first = first_solution(board)
        print("no solution" if first is None else board_text(first))


def _maze(args: argparse.Namespace) -> None:
    options = {"wall": args.wall, "start": args.start, "goal": args.goal}
    if args.file is None:
        maze = Maze(Maze.example().walls, **options)
    else:
        try:
            maze = Maze.read(args.file, **options)
        except PuzzleError as error:
            flags = ", ".join(f"--{name}" for name in options if f"{name}=" in str(error))
            hint = f" (on the command line: {flags})" if flags else ""
            raise PuzzleError(f"{error}{hint}") from None
        print(maze.caption, file=sys.stderr)
    history = record(fork_search, maze, limit=None, seconds=None, megabytes=None)
    for text in maze_maps(history, last_only=not args.steps):
        print(text)
    print("success to escape!" if history.result else "no way out")


def _replay(args: argparse.Namespace) -> None:
    from lessons.show.player.script import save_script

    print(save_script(args.file, args.out or args.file.with_name(f"{args.file.stem}_replay.html")))


def _start(args: argparse.Namespace) -> None:
    copy_course(folder := Path(os.path.expanduser(args.folder)))
    if args.open:
        open_course(folder)


def _site(args: argparse.Namespace) -> None:
    from lessons.teacher.site import build_site

    build_site(args.folder.expanduser(), args.notebooks, args.title, args.wheel)


def _marking(args: argparse.Namespace) -> None:
    try:
        from lessons.teacher.marking import mark_class, write_students_sheet
    except ModuleNotFoundError as error:
        cure = "run `python -m pip install nbgrader`"
        raise ValueError(f"this command needs nbgrader: {cure} ({error})") from None
    (mark_class if "handed_in" in args else write_students_sheet)(args)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="lessons", description="Backtracking with an explicit stack.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add_command(name: str, run: Callable[..., None], purpose: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=purpose)
        command.set_defaults(run=run)
        return command

    command = add_command("queens", _queens, "solve N-Queens")
    command.add_argument("size", metavar="N", type=int, help="the number of rows and of queens")
    choice = command.add_mutually_exclusive_group()
    choice.add_argument("--all", action="store_true", help="print every board, and the total")
    choice.add_argument("--count", action="store_true", help="print the total alone")

    command = add_command("maze", _maze, "search a maze with a stack of forks")
    command.add_argument("file", metavar="FILE", nargs="?", help="default: the example maze")
    command.add_argument("--steps", action="store_true", help="print every map, not just the last")
    command.add_argument("--wall", metavar="W", help="the symbol that stands for a wall")
    command.add_argument("--start", metavar="R,C", type=_cell, help="row and column, from 0")
    command.add_argument("--goal", metavar="R,C", type=_cell, help="row and column, from 0")

    command = add_command("replay", _replay, "run a script, and save its replay as a page")
    command.add_argument("file", metavar="FILE.py", type=Path, help="it is run as it is")
    command.add_argument("--out", metavar="PAGE.html", type=Path, help="default: FILE_replay.html")

    command = add_command("start", _start, "copy the course to a folder and open it")
    command.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        default="backtracking-course",
        help="default: %(default)s. Files that are there already are never overwritten",
    )
    command.add_argument("--no-open", dest="open", action="store_false", help="only copy")

    command = add_command("site", _site, "run the lessons, and write them as a website")
    command.add_argument("folder", metavar="DIR", type=Path, help="the folder to write it in")
    command.add_argument(
        "notebooks",
        metavar="NOTEBOOK",
        nargs="*",
        default=[],
        type=Path,
        help="your own notebooks, or folders of them, in place of the course",
    )
    command.add_argument("--title", default="Backtracking with a stack", help="of the whole site")
    command.add_argument("--wheel", metavar="FILE", type=Path, help="offer it to install from")

    command = add_command("sheet", _marking, "make the students' version of a homework sheet")
    command.add_argument("teachers", metavar="TEACHERS", type=Path, help="the sheet with answers")
    command.add_argument("students", metavar="STUDENTS", type=Path, help="the notebook to write")

    command = add_command("mark", _marking, "mark homework: this runs the students' code")
    command.add_argument("teachers", metavar="TEACHERS", type=Path, help="the sheet with answers")
    command.add_argument("handed_in", metavar="HANDED_IN", type=Path, help="a folder or a zip")
    command.add_argument("--class-list", metavar="FILE", type=Path, help="a gradebook, or a list")
    command.add_argument("--column", metavar="NAME", help="fill it in, in a copy of the gradebook")
    command.add_argument("--scale", action="store_true", help="to the full marks of that column")
    command.add_argument("--encoding", metavar="NAME", help="of the class list, such as cp1252")
    command.add_argument("--jobs", metavar="N", type=int, help="notebooks at once: one a core")
    command.add_argument("--out", type=Path, default="marked", help="default: %(default)s")
    return parser


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show
    parser = _parser()
    args = parser.parse_args(argv)
    try:
        args.run(args)
        sys.stdout.flush()
    except (ValueError, OSError) as error:
        closed_pipe = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
        if not isinstance(error, OSError) or error.errno not in closed_pipe or error.filename:
            parser.error(str(error))
        # The reader has seen enough. Python would complain once more when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
