"""Polygons and polylines: their edges in pixels, and the quads that fill and stroke them."""

from typing import NamedTuple

import numpy as np

from glsim.drawing import draw_list
from glsim.drawing.draw_list import POLYGON, POLYLINE, DrawList, Points, Shapes, as_points
from glsim.drawing.viewport import View
from glsim.render.cells import cut_into_cells
from glsim.render.huge_shapes import circle_corners, clip_edges
from glsim.render.instances import HUGE, OUTLINE, Flags, Indices, Placement, Quads, clamped, spread

# In pixels.
SHORT_EDGE = 0.25  # Which neighbour is nearer cannot be told from so little.
_LONG_LINE = 20_000  # Opaque paint doubles only on the soft edge, which is not worth more cells.
_STROKE_CELL = 8
# A visit is one pixel looking at one edge.
_FEW_EDGES, _FEW_VISITS, _MOST_VISITS = 12, 50_000, 9e8
_MOST_STROKE_VISITS = 1.3e8  # Past this in a frame, the costliest lines get a quad for each edge.

_STAR_TIPS = np.exp(1j * np.radians(90.0 + 36.0 * np.arange(10)))


class Outlines(NamedTuple):
    """The edges of some shapes, shape after shape. An open line's last edge has no length."""

    shapes: Indices  # their places in the frame
    owner: Indices  # which of `shapes` each edge belongs to
    start: Points


def place_corners(
    drawing: DrawList, shapes: Shapes, quads: Quads, placement: Placement, view: View
) -> Outlines | None:
    if not len(chosen := np.flatnonzero(quads.are(POLYGON, POLYLINE))):
        return None
    shapes, table = shapes.take(chosen), [drawing.corners, np.array([0, 1, 1j])]
    first, counts = shapes["index"].astype(np.intp), shapes["corner_count"].astype(np.intp)
    # Triangles, stars and circles come here only when huge or stretched, and have no corners yet.
    triangles = shapes["kind"] == draw_list.TRIANGLE
    first[triangles], counts[triangles] = len(drawing.corners), 3
    if len(stars := np.flatnonzero(shapes["kind"] == draw_list.STAR)):
        radii = np.where(np.arange(10) % 2, shapes["inner_radius"][stars, None], 1.0)
        first[stars], counts[stars] = sum(map(len, table)) + 10 * np.arange(len(stars)), 10
        table.append((radii * _STAR_TIPS).ravel())
    if len(circles := np.flatnonzero(shapes["kind"] == draw_list.CIRCLE)):
        margin = quads["line_width"][chosen[circles]].max()
        circle, corners = circle_corners(placement[:, chosen[circles]], view, margin)
        counts[circles] = np.bincount(circle)
        first[circles] = sum(map(len, table)) + counts[circles].cumsum() - counts[circles]
        table.append(corners)

    owner, place = spread(counts)
    unit = np.concatenate(table).take(first[owner] + place)
    x_axis, y_axis, origin = (as_points(shapes[field])[owner] for field in draw_list.TRANSFORM)
    # Scaled last, when a corner near Jupiter is already a few metres from the view's middle.
    start = x_axis * unit.real + y_axis * unit.imag + origin
    start *= view.scale * drawing.zooms(shapes)[owner]
    return Outlines(chosen, owner, start + complex(*view.origin))


def _links(owner: Indices, is_open: Flags) -> tuple[Indices, Indices, Indices]:
    """Return each shape's first edge and number of edges, and the edge after each edge."""
    counts = np.bincount(owner)
    lasts, after = counts.cumsum() - 1, np.arange(1, len(owner) + 1)
    after[lasts] = np.where(is_open, lasts, lasts + 1 - counts)
    return lasts + 1 - counts, counts, after


def with_outlines(quads: Quads, outlines: Outlines, view: View) -> tuple[Quads, Points]:
    """Return the frame's quads with those of these outlines in place, and the table of edges."""
    shapes, owner, start = outlines
    own = quads.taken(shapes)
    is_open, own["kind"][:] = own.are(POLYLINE), POLYGON
    reach = np.where(own["line_width"] > 0.0, 0.5 * own["line_width"] + 0.5, 0.0)
    firsts, counts, after = _links(owner, is_open)
    if not abs(start).max() < HUGE:
        edge, start = clip_edges(start, start[after], view, reach.max() + 2.0)
        owner = owner[edge]
        firsts, counts, after = _links(owner, is_open)
    end, is_edge = start[after], after != np.arange(len(after))

    low = np.minimum.reduceat(start.real, firsts) + 1j * np.minimum.reduceat(start.imag, firsts)
    high = np.maximum.reduceat(start.real, firsts) + 1j * np.maximum.reduceat(start.imag, firsts)
    has_size, margin = abs(high - low) > 1e-6, (reach + 0.6) * (1 + 1j)
    low, high = (clamped(bound, 0j, complex(*view.size)) for bound in (low - margin, high + margin))
    size = high - low
    own["origin"], own["x_axis"], own["y_axis"] = 0.5 * (low + high), size.real, 1j * size.imag
    own["edges"] = np.column_stack([firsts, counts, np.full(len(shapes), -1)])
    visits = np.where(has_size, size.real * size.imag * counts, 0.0)
    filled, stroked = (visits > 0) & (own["color"] != 0), (visits > 0) & (own["color"] == 0)
    costly = filled & (counts > _FEW_EDGES) & (visits > _FEW_VISITS)

    # Each part is some quads, and their places in the frame.
    others, whole = np.delete(np.arange(quads.count), shapes), np.flatnonzero(filled & ~costly)
    parts = [(quads.taken(others), others), (own.taken(whole), shapes[whole])]
    table = [np.column_stack([start, end]).ravel()]

    def add_cells(chosen: Flags, side: int) -> None:
        if len(edges := np.flatnonzero(chosen[owner])):
            ends, used = np.array([start[edges], end[edges]]), sum(map(len, table)) // 2
            cells, outline, rows = cut_into_cells(own, owner[edges], ends, reach, side, view, used)
            parts.append((cells, shapes[outline]))
            table.append(rows)

    travel = np.add.reduceat(abs((end - start).real) + abs((end - start).imag), firsts)
    longest = travel.max(where=costly, initial=1.0)
    add_cells(costly, 4 * int(np.clip(_MOST_VISITS / longest / 4, 1, 4)))
    if stroked.any():
        # A quad for each edge is cheap, but doubles the paint where edges far apart in line meet.
        has_short = np.logical_or.reduceat(is_edge & (abs(end - start) < SHORT_EDGE), firsts)
        translucent = own["color2"] >> 24 < 255
        in_cells = np.where(translucent, has_short | is_open, has_short & (travel < _LONG_LINE))
        visits = (counts + travel / _STROKE_CELL) * (2 * reach + 2 * _STROKE_CELL) ** 2
        visits[~in_cells] = 0.0
        order = visits.argsort(kind="stable")
        in_cells[order[visits[order].cumsum() > _MOST_STROKE_VISITS]] = False
        add_cells(stroked & in_cells, _STROKE_CELL)

        edges = np.flatnonzero((stroked & ~in_cells)[owner] & is_edge)
        before = np.arange(len(after))
        before[after[edges]] = edges
        following = np.where(is_edge[after[edges]], after[edges], edges)
        strokes = own.taken(owner[edges])
        strokes["kind"][:] = OUTLINE
        strokes["edges"] = np.column_stack([before[edges], edges, following])
        parts.append((strokes, shapes[owner[edges]]))

    merged = Quads({field: np.concatenate([part[field] for part, _ in parts]) for field in own})
    order = np.concatenate([places for _, places in parts]).argsort(kind="stable")
    return merged.taken(order), np.concatenate(table)
