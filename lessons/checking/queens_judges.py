"""Judges of queens on a board. They honour given queens and blocked squares."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from lessons import queens
from lessons.board import Board, attacks
from lessons.checking import pictures
from lessons.checking.attempt import NothingYielded
from lessons.checking.exercise import Wrong
from lessons.checking.judges import are_ints, comparable, is_cell, items_of, must_hold_each_once
from lessons.history import History, Step
from lessons.puzzle import Cell
from lessons.support.words import counted, short

SEARCHED_STEPS = 50_000


def safety(answer: Any, placed: Sequence[Cell], square: Cell) -> None:
    attacker = next((queen for queen in placed if attacks(queen, square)), None)
    if comparable(answer) not in (True, False):
        raise Wrong("Return True or False. (A function that reaches no `return` gives None.)")
    if bool(answer) == (attacker is None):
        return
    board = Board(max(4, 1 + max(max(cell) for cell in [*placed, square])))
    draw = partial(pictures.queens, board, placed, asked=[square])
    if attacker is None:
        raise Wrong(f"No queen attacks {square}, so it is safe.", draw)
    raise Wrong(
        f"The queen on {attacker} attacks {square}: they share a {_shared(attacker, square)}.",
        partial(draw, guilty=[attacker, square]),
    )


def any_solution(answer: Any, board: Board) -> None:
    if answer is None or isinstance(answer, NothingYielded):
        if solution := queens.first_solution(board):
            raise _about(board, f"It found no solution, but {solution} is one.", solution)
    elif comparable(answer) in (False, ()) and not queens.first_solution(board):
        raise Wrong("This board has no solution, and the way to say so is to return None.")
    else:
        must_be_solution(comparable(answer), board)


def every_solution(answer: Any, board: Board) -> None:
    found = items_of(answer, "solution")
    for columns in found:
        must_be_solution(columns, board)
    wanted = [tuple(columns) for columns in queens.all_solutions(board)]
    must_hold_each_once(found, wanted, "solution", partial(_about, board))


def must_be_solution(columns: Any, board: Board) -> None:
    """`columns` is a plain value."""
    text = short(list(columns) if isinstance(columns, tuple) else columns)
    if not are_ints(columns):
        raise Wrong(f"A solution is a list of numbers, the column of each row's queen, not {text}.")
    if len(columns) != board.size:
        raise Wrong(
            f"{text} places {counted(len(columns), 'queen')}, but this board needs {board.size}."
        )
    cells = list(enumerate(columns))
    for row, col in cells:
        if not 0 <= col < board.size:
            raise Wrong(
                f"The queen on {(row, col)} is off the board: columns run 0 to {board.size - 1}.",
                step=partial(_push_of, cells[: row + 1]),
            )
    for row, cell in enumerate(cells):
        draw, step = partial(pictures.queens, board, cells), partial(_push_of, cells[: row + 1])
        if cell in board.blocked:
            raise Wrong(
                f"The queen on {cell} is on a blocked square.", partial(draw, guilty=[cell]), step
            )
        for other in (*cells[:row], *board.given):
            if other != cell and attacks(other, cell):
                sentence = (
                    f"In {text}, the queens on {other} and {cell} attack each other: "
                    f"they share a {_shared(other, cell)}."
                )
                raise Wrong(sentence, partial(draw, guilty=[other, cell]), step)


def _shared(one: Cell, other: Cell) -> str:
    return "row" if one[0] == other[0] else "column" if one[1] == other[1] else "diagonal"


def _about(board: Board, sentence: str, solution: Sequence[int]) -> Wrong:
    cells = list(enumerate(solution))
    return Wrong(
        sentence, partial(pictures.queens, board, cells, missed=True), partial(_giving_up, cells)
    )


def moves(history: History) -> Iterator[tuple[Step, list[Cell]]]:
    """Each push and pop, with the queens after it, while the stack holds squares or columns."""
    if history.container != "stack":
        return
    placed: list[Cell] = []
    for index in history.where("push", "pop")[:SEARCHED_STEPS]:
        step, item = history[index], comparable(history.items[index])
        if step.kind == "pop":
            placed = placed[:-1]
        elif type(item) is int and len(placed) <= 100:
            placed = [*placed, (len(placed), item)]
        elif is_cell(item) and item[0] == len(placed) <= 100:
            placed = [*placed, item]
        else:
            return
        yield step, placed


def _push_of(cells: list[Cell], history: History) -> Step | None:
    """The push that put the last of these queens beside the others."""
    return next((step for step, placed in moves(history) if placed == cells), None)


def _giving_up(solution: list[Cell], history: History) -> Step | None:
    """The pop that leaves a part of this solution for good, before it is whole."""
    last = None
    before: list[Cell] = []
    for step, placed in moves(history):
        if placed == solution:
            return None
        if step.kind == "pop" and before == solution[: len(before)]:
            last = (len(before), step) if not last or len(before) >= last[0] else last
        before = placed
    return last[1] if last else None
