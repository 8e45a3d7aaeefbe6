"""Showing a history.

`queen_moves` and `maze_moves` read where a search is, `positions` judges boards and paths, and
`findings` and `matching` find the solutions among the steps; none of them loads matplotlib.

A `View` draws one step and says what happened. A `Reel` numbers the steps for a slider and makes a
`Frame` of each. `poster` lays a frame out as one figure, for stills and GIFs. `panels` lays it out
as HTML, and `packing` sends that with the pictures to the script in front/, which shows them in a
notebook (`showpiece`) or in a page of its own (`page`).
"""
