"""Count N-Queens solutions fast: bit masks, the mirror, and many partial boards at a time.

A partial board is three masks, with bit c set where column c of the next row is attacked:
down a column, down a diagonal to the left, and down a diagonal to the right.
"""

import math
import random
from typing import TYPE_CHECKING, Any

from lessons.board import Board, attacks
from lessons.puzzle import PuzzleError
from lessons.support.progress import Progress

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Masks = NDArray[Any]  # 32 bits each

BATCH = 16_384  # boards handled at once: few enough to stay in the processor's cache
MAX_SIZE = 32  # the bits in a mask
MAX_BOARDS = 10**12  # hours of work. The empty 19×19 board is below it, and 20×20 is above.


def count_solutions(board: Board) -> int:
    """How many solutions `board` has. Refuses a count that would take days."""
    if board.size > MAX_SIZE:
        raise PuzzleError(
            f"counting a {board.size}×{board.size} board would take days at the very least; "
            f"no board above {MAX_SIZE}×{MAX_SIZE} is counted"
        )
    searches = _halved(_allowed(board), board.size)
    work = sum(_estimate(rows) for rows, _ in searches)
    if work > MAX_BOARDS:
        raise PuzzleError(
            f"counting this {board.size}×{board.size} board would take days or more: its search "
            f"has about 10^{int(math.log10(work))} partial boards. Try a smaller one"
        )
    with Progress("Counting", work) as progress:
        return sum(weight * _count(rows, progress) for rows, weight in searches)


def _allowed(board: Board) -> list[int]:
    """For each row, a mask of the squares that are neither blocked nor under a given attack."""

    def free(square: tuple[int, int]) -> bool:
        attacked = any(queen != square and attacks(queen, square) for queen in board.given)
        return not attacked and square not in board.blocked

    side = range(board.size)
    return [sum(1 << col for col in side if free((row, col))) for row in side]


def _halved(rows: list[int], size: int) -> list[tuple[list[int], int]]:
    """Searches and their weights. On a symmetric board, the left half of row 0 counts twice."""
    patterns = [f"{mask:0{size}b}" for mask in rows]
    if any(pattern != pattern[::-1] for pattern in patterns):
        return [(rows, 1)]
    half = size // 2
    left = sum(1 << col for col in range(half))
    middle = 1 << half if size % 2 == 1 else 0
    return [([rows[0] & left, *rows[1:]], 2), ([rows[0] & middle, *rows[1:]], 1)]


def _estimate(rows: list[int]) -> float:
    """Knuth's estimate of the number of partial boards, from random dives."""
    rng = random.Random(0)
    dives = 100 if len(rows) < 16 else 2000
    total = 0
    for _ in range(dives):
        cols = left = right = 0
        width = 1
        for allowed in rows:
            free = allowed & ~(cols | left | right)
            bits = [1 << col for col in range(len(rows)) if free & (1 << col)]
            if not bits:
                break
            width *= len(bits)
            total += width
            bit = rng.choice(bits)
            cols, left, right = cols | bit, (left | bit) >> 1, (right | bit) << 1
    return total / dives


def _count(rows: list[int], progress: Progress) -> int:
    """Depth first, with a stack of batches: so memory holds a few batches for each row."""
    import numpy as np  # here, so that `import lessons` stays quick

    empty = np.zeros(1, np.uint32)
    stack: list[tuple[int, Masks, Masks, Masks]] = [(0, empty, empty, empty)]
    total = 0
    while stack:
        row, cols, left, right = stack.pop()
        progress.advance(len(cols))
        free = ~(cols | left | right) & rows[row]
        if row == len(rows) - 1:
            total += int(np.count_nonzero(free))  # one column is left, so one square at most
            continue
        children = []
        while len(alive := np.flatnonzero(free != 0)):
            cols, left, right, free = (masks.take(alive) for masks in (cols, left, right, free))
            bit = free & -free  # each board's lowest free square
            children.append((cols | bit, (left | bit) >> 1, (right | bit) << 1))
            free ^= bit
        if children:
            cols, left, right = (np.concatenate(masks) for masks in zip(*children, strict=True))
            pieces = math.ceil(len(cols) / BATCH)
            size = math.ceil(len(cols) / pieces)
            for at in range(0, len(cols), size):
                batch = slice(at, at + size)
                stack.append((row + 1, cols[batch], left[batch], right[batch]))
    return total
