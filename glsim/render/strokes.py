"""Cutting unfilled polygons and polylines into quads along their line, so the inside is free.

A quad for each edge is cheap, but an edge knows only its two neighbours, so where others come
near, the paint doubles. Where that would show, the line is cut into square cells of the screen
instead, each with all the edges that reach it.
"""

import numpy as np

from glsim.drawing.draw_list import POLYGON, POLYLINE, Edges, Shapes
from glsim.drawing.viewport import View
from glsim.render.instances import CELL, OUTLINE, as_shapes, as_words, taken
from glsim.render.segments import Flags, Floats, Indices, Points, Segments, spread

# In pixels.
CELL_SIDE = 8
SHORT_EDGE = 0.25  # Which neighbour is nearer cannot be told from so little.
_UNSEEN_STEP = 1 / 16
_LONG_LINE = 20_000  # Opaque paint doubles only on the soft edge, which is not worth more cells.

# Past this many meetings of an edge and a cell in a frame, the costliest lines get quads.
_MOST_MEETINGS = 2_000_000


def cut_strokes(shapes: Shapes, edges: Edges, view: View) -> tuple[Shapes, Edges]:
    """Leave no POLYLINE, and no POLYGON without a fill."""
    kinds = shapes["kind"]
    hollow = np.flatnonzero((kinds == POLYLINE) | (kinds == POLYGON) & (shapes["color"] == 0))
    if not len(hollow):
        return shapes, edges
    lines = taken(shapes, hollow)
    segments = Segments.of(lines, edges, view)
    reach = 0.5 * view.pixel_ratio * lines["size"][:, 2].astype(np.float64) + 0.5
    in_cells = _needs_cells(lines, segments, reach, view)

    copies = np.ones(len(shapes), np.intp)
    copies[hollow] = np.where(in_cells, 0, lines["size"][:, 1])
    if in_cells.any():
        owner, corners, counts, near = _cells(segments, in_cells, reach, view)
        copies[hollow] += np.bincount(owner, minlength=len(lines))
    cut = as_shapes(as_words(shapes).repeat(copies, axis=0))
    line, place = spread(copies[hollow])
    pieces = (copies.cumsum() - copies)[hollow][line] + place
    cut["size"][pieces, 3] = place
    # An OUTLINE's empty fill is free to say that its line is open.
    cut["color"][pieces] = np.where(lines["kind"] == POLYLINE, 0xFFFFFFFF, 0)[line]
    cut["kind"][pieces] = OUTLINE
    if in_cells.any():
        cells = pieces[in_cells[line]]
        cut["kind"][cells] = CELL
        cut["origin"][cells] = corners
        cut["size"][cells, 0] = len(edges) + counts.cumsum() - counts
        cut["size"][cells, 1] = counts
        edges = np.concatenate([edges, near], dtype=np.float32)
    return cut, edges


def _needs_cells(lines: Shapes, segments: Segments, reach: Floats, view: View) -> Flags:
    lengths, counts = np.minimum(abs(segments.step), sum(view.size)), lines["size"][:, 1]
    total = np.add.reduceat(lengths, segments.firsts)
    has_short = np.minimum.reduceat(lengths, segments.firsts) < SHORT_EDGE
    translucent, is_open = lines["color2"] >> 24 < 255, lines["kind"] == POLYLINE
    wanted = np.where(translucent, has_short | is_open, has_short & (total < _LONG_LINE))
    across = np.minimum(2.0 * reach, max(view.size)) / CELL_SIDE + 2.0
    meetings = (wanted & (total > 0.0)) * (counts + total / CELL_SIDE) * across**2
    if meetings.sum() > _MOST_MEETINGS:
        order = meetings.argsort(kind="stable")
        wanted[order[meetings[order].cumsum() > _MOST_MEETINGS]] = False
    return np.asarray(wanted)


def _cells(
    segments: Segments, chosen: Flags, reaches: Floats, view: View
) -> tuple[Indices, Indices, Indices, Edges]:
    """Return each cell's line, bottom left pixel and number of edges; and those edges."""
    owner, start, step = _short_pieces(segments, chosen, reaches, view)
    start += 0.5 * complex(*view.size)
    ends, reach = np.stack([start, start + step]), reaches[owner]
    columns, rows = (-(-side // CELL_SIDE) for side in view.size)

    def span(parts: Floats, cells: int) -> tuple[Indices, Indices]:
        low = np.clip((parts.min(axis=0) - reach) / CELL_SIDE, 0, cells).astype(np.intp)
        high = np.clip((parts.max(axis=0) + reach) / CELL_SIDE + 1, 0, cells).astype(np.intp)
        return low, high - low

    (left, wide), (bottom, high) = span(ends.real, columns), span(ends.imag, rows)
    piece, place = spread(wide * high)
    up, right = np.divmod(place, wide[piece])
    cell = (owner[piece] * rows + bottom[piece] + up) * columns + left[piece] + right
    order = cell.argsort()
    cell, piece = cell[order], piece[order]
    firsts = np.flatnonzero(np.diff(cell, prepend=-1))
    line, row, column = np.unravel_index(cell[firsts], (len(chosen), rows, columns))
    near = ends.T.astype(np.complex64, order="C").view(np.float32).take(piece, axis=0)
    return line, CELL_SIDE * np.column_stack([column, row]), np.diff(firsts, append=len(cell)), near


def _short_pieces(
    segments: Segments, chosen: Flags, reach: Floats, view: View
) -> tuple[Indices, Points, Points]:
    """Return the owner, start and step of what can be seen, in pieces no longer than a cell."""
    owner, start, step = segments.owner, segments.start, segments.step
    # A trail that creeps needs only a few of its steps, but a tiny outline keeps one.
    moves = np.round(start / _UNSEEN_STEP) != np.round((start + step) / _UNSEEN_STEP)
    lengths = abs(step)
    longest = lengths == np.maximum.reduceat(lengths, segments.firsts)[owner]
    kept = np.flatnonzero(chosen[owner] & (moves | longest) & (lengths > 0.0))
    owner, start, step, lengths = owner[kept], start[kept], step[kept], lengths[kept]

    # In shares of the step: where it passes the middle of the view, and how far it may show.
    middle, seen = -(start / step).real, (0.5 * sum(view.size) + reach[owner]) / lengths
    begin, end = np.clip(middle - seen, 0.0, 1.0), np.clip(middle + seen, 0.0, 1.0)
    counts = np.ceil(np.minimum((end - begin) * lengths, 2 * sum(view.size)) / CELL_SIDE)
    edge, place = spread(counts.astype(np.intp))
    share = (end - begin)[edge] / counts[edge]
    return owner[edge], start[edge] + step[edge] * (begin[edge] + place * share), step[edge] * share
