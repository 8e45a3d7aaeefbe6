"""Right searches in the styles that learners use. None knows of the package."""

from collections import deque
from copy import deepcopy
from queue import LifoQueue, Queue

STEPS = (-1, 0), (0, 1), (1, 0), (0, -1)


def fits(queens, row, col):
    return all(c != col and abs(c - col) != abs(r - row) for r, c in queens)


def on(board, queen=1):
    return [(r, c) for r, line in enumerate(board) for c, x in enumerate(line) if x == queen]


# Each gives all the solutions for n queens, or their number.


def grid_of_digits(n):
    board, found = [[0] * n for _ in range(n)], []

    def place(row):
        if row == n:
            found.append(deepcopy(board))
        for col in range(n if row < n else 0):
            if fits(on(board), row, col):
                board[row][col] = 1
                place(row + 1)
                board[row][col] = 0

    place(0)
    return found


def rows_as_strings(n):
    return _strings(["." * n] * n, 0, n)


def _strings(board, row, n):
    if row == n:
        return [board[:]]
    found = []
    for col in range(n):
        if fits(on(board, "Q"), row, col):
            board[row] = "." * col + "Q" + "." * (n - col - 1)
            found += _strings(board, row + 1, n)
            board[row] = "." * n
    return found


def numpy_board(n):
    import numpy as np

    board = np.zeros((n, n), int)

    def place(row):
        total = int(row == n)
        for col in range(n):
            if fits(on(board), row, col) and row < n:
                board[row, col] = 1
                total += place(row + 1)
                board[row, col] = 0
        return total

    return place(0)


class Solution:
    def solve(self, n):
        self.found, self.board = [], [["."] * n for _ in range(n)]
        self.rising, self.falling, self.columns = set(), set(), set()
        self.place(0, n)
        return self.found

    def place(self, row, n):
        if row == n:
            self.found.append(["".join(line) for line in self.board])
            return
        for col in range(n):
            if col in self.columns or row + col in self.rising or row - col in self.falling:
                continue
            self.rising.add(row + col)
            self.falling.add(row - col)
            self.columns.add(col)
            self.board[row][col] = "Q"
            self.place(row + 1, n)
            self.rising.remove(row + col)
            self.falling.remove(row - col)
            self.columns.remove(col)
            self.board[row][col] = "."


def method_with_sets(n):
    return Solution().solve(n)


def sets_alone(n):
    rising, falling, columns = set(), set(), set()

    def count(row):
        total = int(row == n)
        for col in range(n):
            if col not in columns and row + col not in rising and row - col not in falling:
                rising.add(row + col), falling.add(row - col), columns.add(col)
                total += count(row + 1)
                rising.discard(row + col), falling.discard(row - col), columns.discard(col)
        return total

    return count(0)


def flags_alone(n):
    rising, falling, taken = [False] * 2 * n, [False] * 2 * n, [False] * n

    def count(row):
        total = int(row == n)
        for col in range(n):
            if not (taken[col] or rising[row + col] or falling[row - col]):
                rising[row + col] = falling[row - col] = taken[col] = True
                total += count(row + 1)
                rising[row + col] = falling[row - col] = taken[col] = False
        return total

    return count(0)


COLS = []


def global_overwritten(n):
    COLS[:] = [0] * n
    return _overwrite(n, 0)


def _overwrite(n, row):
    total = int(row == n)
    for col in range(n if row < n else 0):
        COLS[row] = col
        if fits(enumerate(COLS[:row]), row, col):
            total += _overwrite(n, row + 1)
    return total


def columns_and_flags(n):
    cols, taken = [None] * n, [0] * n

    def count(row):
        total = int(row == n)
        for col in range(n):
            if not taken[col] and fits(enumerate(cols[:row]), row, col):
                taken[col], cols[row] = 1, col
                total += count(row + 1)
                taken[col] = 0
        return total

    return count(0)


def dict_of_rows(n, row=0, queens=None):
    queens = {} if queens is None else queens
    total = int(row == n)
    for col in range(n):
        if fits(queens.items(), row, col):
            queens[row] = col
            total += dict_of_rows(n, row + 1, queens)
            del queens[row]
    return total


def append_and_pop(n):
    found = []

    def place(cols, found):
        if len(cols) == n:
            found.append(cols[:])
        for col in range(n):
            if fits(enumerate(cols), len(cols), col):
                cols.append(col)
                place(cols, found)
                del cols[-1]

    place([], found)
    return found


def tuple_copies(n, cols=()):
    free = [col for col in range(n) if fits(enumerate(cols), len(cols), col)]
    return int(len(cols) == n) + sum(tuple_copies(n, (*cols, col)) for col in free)


def copy_then_append(n, cols=None):
    cols, total = cols or [], 0
    for col in range(n):
        if fits(enumerate(cols), len(cols), col):
            longer = list(cols)
            longer.append(col)
            total += copy_then_append(n, longer)
    return total + (len(cols) == n)


def grid_copies(n):
    def count(board, row):
        total = int(row == n)
        for col in range(n):
            if fits(on(board), row, col):
                other = deepcopy(board)
                other[row][col] = 1
                total += count(other, row + 1)
        return total

    return count([[0] * n for _ in range(n)], 0)


def generator(n, cols=()):
    if len(cols) == n:
        yield cols
    for col in range(n):
        if fits(enumerate(cols), len(cols), col):
            yield from generator(n, (*cols, col))


class Pile:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()


def own_class(n):
    pile, total, col = Pile(), 0, 0
    while pile.items or col < n:
        if col == n:
            col = pile.pop()[1] + 1
        elif fits(pile.items, len(pile.items), col):
            pile.push((len(pile.items), col))
            total, col = total + (len(pile.items) == n), 0
        else:
            col += 1
    return total


def sliced_list(n):
    cols, total, col = [], 0, 0
    while cols or col < n:
        if col == n:
            col = cols[-1] + 1
            cols = cols[:-1]
        elif fits(enumerate(cols), len(cols), col):
            cols += [col]
            total, col = total + (len(cols) == n), 0
        else:
            col += 1
    return total


def loop_over_an_array(n):
    cols, row, col, total = [-1] * n, 0, 0, 0
    while row or col < n:
        if col == n:
            row -= 1
            col = cols[row] + 1
            cols[row] = -1
        elif fits(enumerate(cols[:row]), row, col):
            cols[row] = col
            row, col, total = row + 1, 0, total + (row == n - 1)
        else:
            col += 1
    return total


QUEENS = {
    loop_over_an_array: "cols",
    grid_of_digits: "board",
    rows_as_strings: "board",
    numpy_board: "board",
    method_with_sets: "self.board",
    sets_alone: "columns",
    flags_alone: "taken",
    global_overwritten: "COLS",
    columns_and_flags: "cols",
    dict_of_rows: "queens",
    append_and_pop: "cols",
    tuple_copies: "cols",
    copy_then_append: "cols",
    grid_copies: "board",
    generator: "cols",
    own_class: "pile.items",
    sliced_list: "cols",
}


# Each takes a grid with 1 for a wall, a start and a goal.


def ways(grid, cell):
    around = [(cell[0] + down, cell[1] + across) for down, across in STEPS]
    inside = [(r, c) for r, c in around if 0 <= r < len(grid) and 0 <= c < len(grid[0])]
    return [(r, c) for r, c in inside if grid[r][c] != 1]


def marks_in_the_grid(grid, start, goal):
    def walk(r, c):
        grid[r][c] = 2
        return (r, c) == goal or any(not grid[y][x] and walk(y, x) for y, x in ways(grid, (r, c)))

    return walk(*start)


def marks_in_a_matrix(grid, start, goal):
    seen, path = [[False] * len(line) for line in grid], []

    def walk(r, c):
        seen[r][c] = True
        path.append((r, c))
        if (r, c) == goal or any(not seen[y][x] and walk(y, x) for y, x in ways(grid, (r, c))):
            return True
        path.pop()
        return False

    return walk(*start) and path


def marks_in_a_list(grid, start, goal):
    seen = []

    def walk(cell):
        seen.append(cell)
        return cell == goal or any(way not in seen and walk(way) for way in ways(grid, cell))

    return walk(start)


def list_as_path(grid, start, goal):
    path, seen = [start], set()
    while path:
        seen.add(path[-1])
        if path[-1] == goal:
            break
        if ahead := [way for way in ways(grid, path[-1]) if way not in seen]:
            path.append(ahead[0])
        else:
            path.pop()
    return path


def triples(grid, start, goal):
    stack, seen = [[*start, 0]], {start}
    while stack and tuple(stack[-1][:2]) != goal:
        top = stack[-1]
        around = ways(grid, top)
        if top[2] == len(around):
            stack.pop()
            continue
        way = around[top[2]]
        top[2] += 1
        if way not in seen:
            seen.add(way)
            stack.append([*way, 0])
    return bool(stack)


def path_copies(grid, start, goal):
    seen = set()

    def walk(path):
        seen.add(path[-1])
        ahead = (way for way in ways(grid, path[-1]) if way not in seen)
        return path[-1] == goal or any(walk([*path, way]) for way in ahead)

    return walk([start])


DEPTH_FIRST = [
    path_copies,
    marks_in_the_grid,
    marks_in_a_matrix,
    marks_in_a_list,
    list_as_path,
    triples,
]


def _frontier_search(grid, start, goal, waiting, put, take):
    seen = {start}
    put(waiting, start)
    while (cell := take(waiting)) not in (goal, None):
        for way in ways(grid, cell):
            if way not in seen:
                seen.add(way)
                put(waiting, way)
    return cell == goal


def deque_queue(grid, start, goal):
    def take(line):
        return line.popleft() if line else None

    return _frontier_search(grid, start, goal, deque(), lambda line, x: line.append(x), take)


def list_queue(grid, start, goal):
    def take(line):
        return line.pop(0) if line else None

    return _frontier_search(grid, start, goal, [], lambda line, x: line.append(x), take)


def backward_queue(grid, start, goal):
    def take(line):
        return line.pop() if line else None

    return _frontier_search(grid, start, goal, [], lambda line, x: line.insert(0, x), take)


def library_queue(grid, start, goal, kind=Queue):
    def take(line):
        return None if line.empty() else line.get()

    return _frontier_search(grid, start, goal, kind(), lambda line, x: line.put(x), take)


def library_stack(grid, start, goal):
    return library_queue(grid, start, goal, LifoQueue)


BREADTH_FIRST = [deque_queue, list_queue, backward_queue, library_queue]
