"""Right searches in many styles. Queens take n; mazes take (grid, start, goal)."""

import itertools
from collections import deque
from dataclasses import dataclass

from lessons import Stack, Visited

AROUND = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def fits(squares, row, col):
    return all(r != row and c != col and abs(r - row) != abs(c - col) for r, c in squares)


def ones(grid):
    return [(r, c) for r, row in enumerate(grid) for c, sign in enumerate(row) if sign in (1, "Q")]


def letters(n):
    grid, found = [["."] * n for _ in range(n)], []

    def go(row):
        if row == n:
            found.append(["".join(line) for line in grid])
            return
        for col in range(n):
            if fits(ones(grid), row, col):
                grid[row][col] = "Q"
                go(row + 1)
                grid[row][col] = "."

    go(0)
    return found


def grid_by_column(n):
    grid, found = [[0] * n for _ in range(n)], []

    def go(col):
        if col == n:
            found.append([line[:] for line in grid])
            return
        for row in range(n):
            if fits(ones(grid), row, col):
                grid[row][col] = 1
                go(col + 1)
                grid[row][col] = 0

    go(0)
    return found


def rows_by_column(n):
    rows = [-1] * n

    def go(col):
        if col == n:
            return 1
        total = 0
        for row in range(n):
            if fits(enumerate(rows[:col]), col, row):
                rows[col] = row
                total += go(col + 1)
        return total

    return go(0)


def generated(n, cols=()):
    if len(cols) == n:
        yield cols
    for col in range(n):
        if fits(enumerate(cols), len(cols), col):
            yield from generated(n, (*cols, col))


def printed(n):
    cols = []

    def go():
        if len(cols) == n:
            print(cols)
        for col in reversed(range(n)):
            if fits(enumerate(cols), len(cols), col):
                cols.append(col)
                go()
                cols.pop()

    go()


def from_one(n):
    x, found = [0] * (n + 1), []

    def go(k):
        if k > n:
            found.append(x[1:])
            return
        for i in range(1, n + 1):
            if fits(list(enumerate(x))[1:k], k, i):
                x[k] = i
                go(k + 1)

    go(1)
    return found


def last_queen_never_placed(n):
    found = []

    def go(cols):
        for col in range(n):
            if fits(enumerate(cols), len(cols), col):
                if len(cols) == n - 1:
                    found.append([*cols, col])
                else:
                    go([*cols, col])

    go([])
    return found


def place_then_test(n):
    squares, found = [], []

    def go(row):
        for col in range(n):
            squares.append((row, col))
            if fits(squares[:-1], row, col):
                go(row + 1) if row < n - 1 else found.append(list(squares))
            squares.pop()

    go(0)
    return found


def boards_in_a_queue(n):
    waiting, found = deque([(0, [])]), []
    while waiting:
        row, cols = waiting.popleft()
        if row == n:
            found.append(cols)
        for col in range(n):
            if fits(enumerate(cols), row, col):
                waiting.append((row + 1, [*cols, col]))
    return found


def grids_on_a_stack(n):
    waiting = Stack([[[0] * n for _ in range(n)]])
    while waiting:
        grid = waiting.pop()
        row = len(ones(grid))
        if row == n:
            yield grid
        for col in range(n if row < n else 0):
            if fits(ones(grid), row, col):
                copy = [line[:] for line in grid]
                copy[row][col] = 1
                waiting.push(copy)


def squares_that_wait(n):
    waiting, cols, total = Stack((0, col) for col in range(n)), [], 0
    while waiting:
        row, col = waiting.pop()
        cols = [*cols[:row], col]
        total += row == n - 1
        for c in range(n):
            if fits(enumerate(cols), row + 1, c):
                waiting.push((row + 1, c))
    return total


def boards_as_the_path(n):
    stack, found = Stack(), []

    def go(cols):
        stack.push(cols)
        if len(cols) == n:
            found.append(cols)
        for col in range(n):
            if fits(enumerate(cols), len(cols), col):
                go([*cols, col])
        stack.pop()

    go([])
    return found


def rows_as_text(n):
    found = []

    def go(rows):
        if len(rows) == n:
            found.append(rows)
        for col in range(n):
            if fits(ones(rows), len(rows), col):
                go([*rows, "." * col + "Q" + "." * (n - col - 1)])

    go([])
    return len(found), found


def counting_on_top(n):
    cols, found = [-1], []
    while cols:
        cols[-1] += 1
        if cols[-1] == n:
            cols.pop()
        elif fits(enumerate(cols[:-1]), len(cols) - 1, cols[-1]):
            if len(cols) == n:
                found.append(cols[:])
            else:
                cols.append(-1)
    return found


def full_lists_with_a_row(n):
    waiting = [(0, [0] * n)]
    while waiting:
        row, cols = waiting.pop()
        if row == n:
            yield cols
        for col in range(n):
            if fits(enumerate(cols[:row]), row, col):
                waiting.append((row + 1, [*cols[:row], col, *cols[row + 1 :]]))


def handed_over_late(n):
    yield from letters(n)


QUEENS_AS_A_PATH = [
    letters,
    grid_by_column,
    rows_by_column,
    generated,
    printed,
    from_one,
    last_queen_never_placed,
    place_then_test,
    boards_as_the_path,
    rows_as_text,
    counting_on_top,
    handed_over_late,
]
QUEENS_AS_A_FRONTIER = [
    boards_in_a_queue,
    grids_on_a_stack,
    squares_that_wait,
    full_lists_with_a_row,
]


def free(grid, row, col):
    return 0 <= row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col] == 0


def ways(grid, cell):
    near = [(cell[0] + down, cell[1] + across) for down, across in AROUND]
    return [way for way in near if free(grid, *way)]


def tests_on_entry(grid, start, goal):
    def go(row, col):
        if not free(grid, row, col):
            return False
        grid[row][col] = 2
        return (row, col) == goal or any(go(row + r, col + c) for r, c in AROUND)

    return go(*start)


def copied_paths(grid, start, goal):
    def go(path):
        if path[-1] == goal:
            return path
        for way in ways(grid, path[-1]):
            if way not in path and (found := go([*path, way])):
                return found

    return go([start])


def triples(grid, start, goal):
    stack, marked = Stack([[*start, 0]]), Visited([start])
    while stack:
        row, col, turn = stack.peek()
        if (row, col) == goal:
            return [(r, c) for r, c, _ in stack]
        if turn == 4:
            stack.pop()
            continue
        stack.peek()[2] += 1
        way = row + AROUND[turn][0], col + AROUND[turn][1]
        if free(grid, *way) and way not in marked:
            marked.add(way)
            stack.push([*way, 0])


def triples_put_back(grid, start, goal):
    stack, seen = [(*start, 0)], {start}
    while stack:
        row, col, turn = stack.pop()
        if (row, col) == goal:
            return [(r, c) for r, c, _ in stack] + [goal]
        if turn < 4:
            stack.append((row, col, turn + 1))
            way = row + AROUND[turn][0], col + AROUND[turn][1]
            if free(grid, *way) and way not in seen:
                seen.add(way)
                stack.append((*way, 0))


def iterators(grid, start, goal):
    stack, seen = [(start, iter(ways(grid, start)))], {start}
    while stack:
        way = next(stack[-1][1], None)
        if way == goal:
            return [cell for cell, _ in stack] + [goal]
        if way is None:
            stack.pop()
        elif way not in seen:
            seen.add(way)
            stack.append((way, iter(ways(grid, way))))


def directions(grid, start, goal):
    moves, seen = Stack(), {start}

    def go(cell):
        for letter, (down, across) in zip("URDL", AROUND, strict=True):
            way = cell[0] + down, cell[1] + across
            if free(grid, *way) and way not in seen:
                seen.add(way)
                moves.push(letter)
                if way == goal or go(way):
                    return True
                moves.pop()

    return "".join(moves) if go(start) else None


def x_and_y(grid, start, goal):
    path, seen = [start[::-1]], {start[::-1]}
    while path and path[-1] != goal[::-1]:
        near = [way[::-1] for way in ways(grid, path[-1][::-1]) if way[::-1] not in seen]
        seen.update(near[:1])
        if near:
            path.append(near[0])
        else:
            path.pop()
    return path


def whole_paths(grid, start, goal):
    waiting, seen = deque([[start]]), {start}
    while waiting:
        path = waiting.popleft()
        if path[-1] == goal:
            return path
        for way in ways(grid, path[-1]):
            if way not in seen:
                seen.add(way)
                waiting.append([*path, way])


def cells_with_paths(grid, start, goal):
    waiting, seen = [(*start, [])], set()
    while waiting:
        row, col, before = waiting.pop()
        seen.add((row, col))
        if (row, col) == goal:
            return [*before, goal]
        for way in ways(grid, (row, col)):
            if way not in seen:
                waiting.append((*way, [*before, (row, col)]))


def distances(grid, start, goal):
    waiting, seen = deque([(0, *start)]), [[False] * len(row) for row in grid]
    while waiting:
        far, row, col = waiting.popleft()
        if (row, col) == goal:
            return far
        for r, c in ways(grid, (row, col)):
            if not seen[r][c]:
                seen[r][c] = True
                waiting.append((far + 1, r, c))
    return -1


@dataclass
class Node:
    cell: tuple
    parent: "Node | None"


def nodes(grid, start, goal):
    waiting, seen = Stack([Node(start, None)]), Visited([start])
    while waiting:
        node = waiting.pop()
        if node.cell == goal:
            return True
        for way in ways(grid, node.cell):
            if way not in seen:
                seen.add(way)
                waiting.push(Node(way, node))
    return False


MAZES_AS_A_PATH = [
    tests_on_entry,
    copied_paths,
    triples,
    triples_put_back,
    iterators,
    directions,
    x_and_y,
]
MAZES_AS_A_FRONTIER = [whole_paths, cells_with_paths, distances, nodes]


def orders(items):
    chosen, found = Stack(), []

    def go():
        if len(chosen) == len(items):
            found.append("".join(chosen))
        for item in items:
            if item not in chosen:
                chosen.push(item)
                go()
                chosen.pop()

    go()
    return found


def subsets(items):
    chosen, found = [], []

    def go(first):
        found.append(chosen[:])
        for at in range(first, len(items)):
            chosen.append(items[at])
            go(at + 1)
            chosen.pop()

    go(0)
    return found


def swaps(items):
    found = []

    def go(order, at):
        if at == len(order):
            found.append(order[:])
        for other in range(at, len(order)):
            order[at], order[other] = order[other], order[at]
            go(order, at + 1)
            order[at], order[other] = order[other], order[at]

    go(list(items), 0)
    return found


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def latin(grid):
    size = len(grid)
    for row, col in itertools.product(range(size), repeat=2):
        if not grid[row][col]:
            for digit in range(1, size + 1):
                if digit not in grid[row] and all(line[col] != digit for line in grid):
                    grid[row][col] = digit
                    if latin(grid):
                        return True
                    grid[row][col] = 0
            return False
    return True


def tours(rows, cols):
    grid, found = [[-1] * cols for _ in range(rows)], []

    def go(row, col, number):
        grid[row][col] = number
        if number == rows * cols - 1:
            found.append([line[:] for line in grid])
        for r, c in itertools.product(range(rows), range(cols)):
            if abs((r - row) * (c - col)) == 2 and grid[r][c] < 0:
                go(r, c, number + 1)
        grid[row][col] = -1

    go(0, 0, 0)
    return found
