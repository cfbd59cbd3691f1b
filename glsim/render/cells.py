"""Cutting outlines into square cells of the screen, each with only the edges that reach it.

A pixel's work then depends on the edges near it, however many the outline has.
"""

import numpy as np

from glsim.drawing.draw_list import Points
from glsim.drawing.viewport import View
from glsim.render.instances import Floats, Indices, Quads, spread


def cut_into_cells(
    outlines: Quads,
    owner: Indices,
    ends: Points,
    reaches: Floats,
    side: int,
    view: View,
    table_length: int,
) -> tuple[Quads, Indices, Points]:
    """Return the quads, the outline that each shows, and what they add to the table of edges."""
    start, end = ends
    columns, rows = (-(-length // side) for length in view.size)

    def cell_of(pixels: Floats, least: int, most: int) -> Indices:
        return np.floor(pixels / side).clip(least, most).astype(np.intp)

    # Each edge is cut into a piece for each row of cells, which runs over some columns.
    bottom = cell_of(np.minimum(start.imag, end.imag) - reaches[owner], 0, rows)
    top = cell_of(np.maximum(start.imag, end.imag) + reaches[owner] + side, 0, rows)
    edge, row = spread(top - bottom)
    row += bottom[edge]
    begin, step, reach = start[edge] - 1j * side * row, (end - start)[edge], reaches[owner[edge]]
    rise = np.where(step.imag == 0.0, 1e-30, step.imag)
    x = begin.real + step.real * ((np.array([-reach, side + reach]) - begin.imag) / rise).clip(0, 1)
    # What lies beside the window falls into one unseen column on each side.
    left = cell_of(x.min(axis=0) - reach, -1, columns) + 1
    right = cell_of(x.max(axis=0) + reach, -1, columns) + 1
    row_key = (owner[edge] * rows + row) * (columns + 2)
    piece, column = spread(right - left + 1)
    keys = (row_key + left)[piece] + column
    keys, met = np.divmod(np.sort(keys * len(start) + edge[piece]), len(start))
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    cells, widths = keys[firsts], np.ones(len(firsts), np.intp)
    ranges = np.column_stack([table_length + firsts, np.diff(firsts, append=len(keys)), -widths])
    table = np.column_stack([start, end]).take(met, axis=0).ravel()

    if len(cells) and outlines["color"][owner[0]]:
        heights = np.clip([begin.imag, begin.imag + step.imag], 0, side)
        backdrops = _backdrops(cells.searchsorted(row_key + right), heights, len(cells), side)
        ranges[:, 2] = table_length + len(keys) + side // 4 * np.arange(len(cells))
        table = np.concatenate([table, backdrops.ravel().view(complex)])
        # Between two cells of a row there is no edge, so one quad fills all of that or none.
        gaps = np.flatnonzero((np.diff(cells) > 1) & (abs(backdrops[1:, 0]) > 0.5))
        widths = np.append(widths, cells[gaps + 1] - cells[gaps] - 1)
        cells = np.append(cells, cells[gaps] + 1)
        ranges = np.concatenate([ranges, ranges[gaps + 1] * (1, 0, 1)])

    outline, row, column = np.unravel_index(cells, (outlines.count, rows, columns + 2))
    quads = outlines.taken(outline)
    quads["origin"] = side * (column - 1 + 0.5 * widths + 1j * (row + 0.5))
    quads["x_axis"], quads["y_axis"][:], quads["edges"] = side * widths, 1j * side, ranges
    return quads, outline, table


def _backdrops(last_cell: Indices, heights: Floats, cells: int, side: int) -> Floats:
    """Return, for each row of pixels in each cell, what the pieces wholly left of it cover.

    A piece covers all that is right of it, between its two heights, negatively if it runs down.
    """
    whole = heights.astype(np.intp)
    part, sign, places = heights - whole, np.array([[1.0], [-1.0]]), last_cell * (side + 2) + whole
    changes = np.bincount(places.ravel(), (sign * (1.0 - part)).ravel(), cells * (side + 2))
    changes += np.bincount(places.ravel() + 1, (sign * part).ravel(), cells * (side + 2))
    covered = changes.reshape(cells, side + 2)[:, :side].cumsum(axis=1)
    # A closed outline adds up to 0 along each row, so one running sum serves all the rows.
    return np.asarray(covered.cumsum(axis=0) - covered)
