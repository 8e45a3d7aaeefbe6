"""The known mistakes: a name, the evidence for it, and a hint. The first row that fits is shown."""

from dataclasses import replace

import lessons.checking.evidence as any_code
import lessons.checking.maze_evidence as in_mazes
import lessons.checking.queens_evidence as on_boards
from lessons.checking.exercise import Mistake

# Tried first, for every exercise.
ANY_PUZZLE = [
    Mistake(
        "a pop from an empty stack",
        any_code.pops_when_empty,
        "Sooner or later there is nothing left to pop. What should your code do then, and where "
        "could it notice that first?",
    ),
    Mistake(
        "reading the top of an empty stack",
        any_code.reads_an_empty_top,
        "An empty stack has no top. When is it empty at this line, and what should happen then?",
    ),
    Mistake(
        "something left over from an earlier call",
        any_code.remembers_earlier_calls,
        "An input that it got right a moment ago now comes out wrong. Which list, set or stack "
        "is made only once, outside the function or as a default argument?",
    ),
]
LIVE_LIST = Mistake(
    "the live list stored instead of a copy",
    any_code.hands_out_one_list,
    "Every answer is the very same list, or has the very same rows, and the search went on "
    "changing it. What should you keep at the moment when an answer is complete?",
)
SAFE_TOO_SOON = Mistake(
    "`return True` inside the safety loop",
    any_code.says_safe_too_soon,
    "The test gives its verdict in the first turn of its loop, and never looks at the rest. One "
    "clash is enough to refuse. When do you know enough to accept?",
)
GIVING_UP = Mistake(
    "the failure `return` inside the loop",
    any_code.gives_up_too_soon,
    "It gives up while its loop still has options to try. When is it certain that there is no "
    "way on? Look at how far that `return` is indented.",
)
NEVER_UNDONE = Mistake(
    "a choice never undone",
    any_code.keeps_old_choices,
    "A choice that led nowhere is still there when the next one is tried. Which lists, sets or "
    "grids does a choice change, and where is each of them changed back?",
)
ONLY_ONE = Mistake(
    "stopping at the first solution",
    any_code.stops_at_the_first_answer,
    "It finds one solution where there are more. Does it `return` before the loop has tried "
    "every option?",
)
# How a function is put together. These hold whatever it is searching for.
STRUCTURE = [
    Mistake(
        "every row the same list",
        any_code.shares_its_rows,
        "`[[0] * n] * n` makes one row and names it n times, so a change to one row shows in all. "
        "How could you make a new row each time?",
    ),
    SAFE_TOO_SOON,
    Mistake(
        "the recursive call returned from inside the loop",
        any_code.returns_its_first_try,
        "`return solve(...)` ends the loop at the first option, even if that fails, so the search "
        "never backtracks. What should happen when the call comes back empty-handed?",
    ),
    GIVING_UP,
    Mistake(
        "the answer returned from inside the loop",
        any_code.answers_too_soon,
        "The loop never takes a second turn. Look at how far its `return` is indented: when is "
        "the answer complete?",
    ),
    LIVE_LIST,
    Mistake(
        "printing instead of returning",
        any_code.prints_its_answer,
        "`print` shows the answer to you, but the code that called the function gets nothing. "
        "Which statement hands a value back?",
    ),
    Mistake(
        "the recursive call's result thrown away",
        any_code.drops_a_result,
        "An inner call found something, but a `return` goes back only one call, and the caller "
        "did nothing with it. How does it get all the way out?",
    ),
]
# Tried last, for every exercise.
ANY_SEARCH = [
    *STRUCTURE,
    ONLY_ONE,
    NEVER_UNDONE,
    Mistake(
        "no base case reached",
        any_code.never_bottoms_out,
        "Which input should be answered with no further call? Does every call come closer to it?",
    ),
]

# A kind that shows in its own way on a board or in a maze keeps its name and its hint.
FROM_ONE = Mistake(
    "counting from 1",
    on_boards.counts_from_one,
    "Rows and columns are numbered from 0 to n - 1. Where do your loops, your tests of the edge "
    "and your answer begin to count?",
)
SAFETY = [
    SAFE_TOO_SOON,
    Mistake(
        "a diagonal forgotten",
        on_boards.forgets_a_diagonal,
        "Two diagonals cross at every square, one like / and one like \\. How do the row and the "
        "column change along each?",
    ),
    Mistake(
        "the column never checked",
        on_boards.forgets_the_column,
        "Nothing stops two queens from sharing a column (or a row, if you fill the board column by "
        "column). Which of your tests should, and does it see the queens that are there?",
    ),
    Mistake(
        "only the previous queen checked",
        on_boards.checks_only_the_previous_queen,
        "A queen attacks all the way across the board, not just the next row. Which queens does "
        "each of your tests look at?",
    ),
]
QUEENS = [
    *STRUCTURE,
    replace(GIVING_UP, fits=any_code.gives_up_at_a_bad_option),
    Mistake(
        "no step to the right after a pop",
        on_boards.puts_the_same_queen_back,
        "The queen that was lifted goes straight back on the same square, for ever. Where should "
        "the search carry on after a pop?",
    ),
    *SAFETY,
    FROM_ONE,
    replace(ONLY_ONE, fits=on_boards.finds_only_one),
    replace(NEVER_UNDONE, fits=on_boards.leaves_queens_behind),
    Mistake(
        "the column not reset on a new row",
        on_boards.never_goes_back_to_the_left,
        "The squares to the left of the last queen are never tried. In which column should the "
        "search of a new row begin?",
    ),
]
NO_MARKS = Mistake(
    "no visited marks",
    in_mazes.walks_in_circles,
    "The search comes back to the same cells again and again. How could it know that it has "
    "been somewhere before?",
)
MAZES = [
    NO_MARKS,
    *STRUCTURE,
    replace(GIVING_UP, fits=in_mazes.gives_up_at_a_bad_way),
    Mistake(
        "the start never marked",
        in_mazes.forgets_to_mark_the_start,
        "The search walks back into its own start. Every other cell is marked as it is entered. "
        "When is the start?",
    ),
    Mistake(
        "a negative index wrapping round",
        in_mazes.wraps_round,
        "Python reads index -1 as the last item, so a step off the top or the left edge raises no "
        "error. What must be true of a row and a column before you look them up?",
    ),
    Mistake(
        "the height used as the width",
        in_mazes.needs_a_square,
        "It is right as long as the maze is square. `len(grid)` is the number of rows. What is "
        "the number of columns, and where do you need which?",
    ),
    Mistake(
        "a direction missing",
        in_mazes.misses_a_direction,
        "It gets along a straight corridor in some directions, but not in all four. List your "
        "moves: are up, right, down and left all there?",
    ),
    replace(FROM_ONE, fits=in_mazes.counts_from_one),
    Mistake(
        "the goal left out of the path",
        in_mazes.leaves_out_the_goal,
        "The path stops one cell short. Does the search return before it has added the goal?",
    ),
    Mistake(
        "the start left out of the path",
        in_mazes.leaves_out_the_start,
        "The path begins one cell late. What should it hold before the first move?",
    ),
    Mistake(
        "the path backwards",
        in_mazes.runs_backwards,
        "A path that is built from the goal has to be turned round. Where could you do that?",
    ),
    replace(NEVER_UNDONE, fits=in_mazes.never_takes_a_cell_back),
    Mistake(
        "the visit log returned as the path",
        in_mazes.logs_its_visits,
        "Your answer lists where the search has been, dead ends and all. What should happen to a "
        "cell when the search backs out of it?",
    ),
    Mistake(
        "depth-first taken for shortest",
        in_mazes.takes_the_first_way,
        "Your search follows one way to its end and keeps the first path it finds. In what order "
        "must cells be explored for the first path to be a shortest one?",
    ),
]
