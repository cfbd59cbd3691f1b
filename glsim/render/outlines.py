"""Polygons and polylines: their edges in pixels, and the quads that fill and stroke them."""

from dataclasses import dataclass

import numpy as np

from glsim.drawing.draw_list import (
    CIRCLE,
    POLYGON,
    POLYLINE,
    STAR,
    TRANSFORM,
    DrawList,
    Points,
    Shapes,
    as_points,
)
from glsim.drawing.viewport import View
from glsim.render.cells import cut_into_cells
from glsim.render.huge_shapes import circle_corners, clip_edges
from glsim.render.instances import (
    HUGE,
    OUTLINE,
    Flags,
    Floats,
    Indices,
    Instances,
    Placement,
    clamped,
    joined,
    spread,
    taken,
)

# In pixels.
SHORT_EDGE = 0.25  # Which neighbour is nearer cannot be told from so little.
_LONG_LINE = 20_000  # Opaque paint doubles only on the soft edge, which is not worth more cells.
_STROKE_CELL = 8
# A visit is one pixel looking at one edge.
_FEW_EDGES, _FEW_VISITS, _MOST_VISITS = 12, 50_000, 9e8
_MOST_STROKE_VISITS = 1.3e8  # Past this in a frame, the costliest lines get a quad for each edge.

_STAR_TIPS = np.exp(1j * np.radians(90.0 + 36.0 * np.arange(10)))


@dataclass(frozen=True, slots=True)
class Outlines:
    """The edges of some shapes, shape after shape. An open line's last edge has no length."""

    shapes: Indices  # their places in the frame
    is_open: Flags
    owner: Indices  # which of `shapes` each edge belongs to
    start: Points

    @classmethod
    def of(
        cls, drawing: DrawList, shapes: Shapes, chosen: Indices, placement: Placement, view: View
    ) -> "Outlines":
        shapes = taken(shapes, chosen)
        kinds, table = shapes["kind"], [drawing.corners]
        first, counts = shapes["index"].astype(np.intp), shapes["corner_count"].astype(np.intp)
        # Stars and circles come here only when stretched or huge, and have no corners yet.
        stars, circles = np.flatnonzero(kinds == STAR), np.flatnonzero(kinds == CIRCLE)
        if len(stars):
            radii = np.where(np.arange(10) % 2, shapes["inner_radius"][stars, None], 1.0)
            first[stars], counts[stars] = len(table[0]) + 10 * np.arange(len(stars)), 10
            table.append((radii * _STAR_TIPS).ravel())
        if len(circles):
            margin = shapes["line_width"][circles].max() * view.pixel_ratio
            circle, corners = circle_corners(placement[:, chosen[circles]], view, min(margin, HUGE))
            counts[circles] = np.bincount(circle)
            first[circles] = sum(map(len, table)) + counts[circles].cumsum() - counts[circles]
            table.append(corners)

        owner, place = spread(counts)
        unit = np.concatenate(table).take(first.repeat(counts) + place)
        x_axis, y_axis, origin = (as_points(shapes[field]).repeat(counts) for field in TRANSFORM)
        # Scaled last, when a corner near Jupiter is already a few metres from the view's middle.
        start = x_axis * unit.real + y_axis * unit.imag + origin
        start *= (view.scale * drawing.zooms(shapes)).repeat(counts)
        return cls(chosen, kinds == POLYLINE, owner, start + complex(*view.origin))

    def ranges(self) -> tuple[Indices, Indices, Indices]:
        """Return each shape's first edge and number of edges, and the edge after each edge."""
        counts = np.bincount(self.owner)
        firsts, after = counts.cumsum() - counts, np.arange(1, len(self.owner) + 1)
        lasts = firsts + counts - 1
        after[lasts] = np.where(self.is_open, lasts, firsts)
        return firsts, counts, after


def with_outlines(
    quads: Instances, outlines: Outlines, view: View, translucent: bool
) -> tuple[Instances, Points]:
    """Return the frame's quads with those of these outlines in place, and the table of edges."""
    own = taken(quads, outlines.shapes)
    own["kind"] = POLYGON
    width = own["line_width"].astype(float)
    reach = np.where(width > 0.0, 0.5 * width + 0.5, 0.0)
    firsts, counts, after = outlines.ranges()
    if not abs(outlines.start).max() < HUGE:
        edge, start = clip_edges(outlines.start, outlines.start[after], view, reach.max() + 2.0)
        outlines = Outlines(outlines.shapes, outlines.is_open, outlines.owner[edge], start)
        firsts, counts, after = outlines.ranges()
    owner, start, end = outlines.owner, outlines.start, outlines.start[after]

    low, high = (
        bound.reduceat(start.real, firsts) + 1j * bound.reduceat(start.imag, firsts)
        for bound in (np.minimum, np.maximum)
    )
    has_size, filled = abs(high - low) > 1e-6, own["color"] != 0
    low = clamped(low - (reach + 0.6) * (1 + 1j), 0j, complex(*view.size))
    high = clamped(high + (reach + 0.6) * (1 + 1j), 0j, complex(*view.size))
    size = high - low
    own["origin"], own["x_axis"], own["y_axis"] = 0.5 * (low + high), size.real, 1j * size.imag
    own["edges"] = np.column_stack([firsts, counts, np.full(len(own), -1)])
    shows = has_size & (size.real * size.imag > 0.0)
    is_costly = (counts > _FEW_EDGES) & (size.real * size.imag * counts > _FEW_VISITS)
    fill_cells, stroked = shows & filled & is_costly, shows & ~filled

    # Each part is some quads, and which of the outlines each is for.
    whole = np.flatnonzero(shows & filled & ~is_costly)
    parts, table = [(taken(own, whole), whole)], [np.column_stack([start, end]).ravel()]

    def add_cells(chosen: Flags, side: int) -> None:
        edges = np.flatnonzero(chosen[owner])
        used = sum(map(len, table)) // 2
        ends = start[edges], end[edges]
        cells, outline, rows = cut_into_cells(own, owner[edges], *ends, reach, side, view, used)
        parts.append((cells, outline))
        table.append(rows)

    if fill_cells.any():
        step = end - start
        travel = np.add.reduceat(abs(step.real) + abs(step.imag), firsts)[fill_cells].max()
        add_cells(fill_cells, 4 * int(np.clip(_MOST_VISITS / travel / 4, 1, 4)))
    if stroked.any():
        is_edge = after != np.arange(len(after))
        lengths = np.where(is_edge, abs(end - start), np.nan)
        translucent_lines = (own["color2"] >> 24 < 255) | translucent
        stroke_cells = _needs_cells(outlines, stroked, translucent_lines, lengths, reach, firsts)
        if stroke_cells.any():
            add_cells(stroke_cells, _STROKE_CELL)
        before = np.arange(len(after))
        before[after[is_edge]] = np.flatnonzero(is_edge)
        edges = np.flatnonzero((stroked & ~stroke_cells)[owner] & is_edge)
        following = np.where(is_edge[after[edges]], after[edges], edges)
        strokes = taken(own, owner[edges])
        strokes["kind"] = OUTLINE
        strokes["edges"] = np.column_stack([before[edges], edges, following])
        parts.append((strokes, owner[edges]))

    others = np.delete(np.arange(len(quads)), outlines.shapes)
    places = np.concatenate([others, *(outlines.shapes[outline] for _, outline in parts)])
    quads = joined([taken(quads, others), *(part for part, _ in parts)])
    return taken(quads, places.argsort(kind="stable")), np.concatenate(table)


def _needs_cells(
    outlines: Outlines,
    stroked: Flags,
    translucent: Flags,
    lengths: Floats,
    reach: Floats,
    firsts: Indices,
) -> Flags:
    """Return the lines on which a quad for each edge would show doubled paint."""
    total = np.add.reduceat(np.nan_to_num(lengths), firsts)
    has_short = np.fmin.reduceat(lengths, firsts) < SHORT_EDGE
    wanted = np.where(translucent, has_short | outlines.is_open, has_short & (total < _LONG_LINE))
    wanted &= stroked
    pieces = np.diff(firsts, append=len(lengths)) + total / _STROKE_CELL
    visits = wanted * pieces * (2.0 * reach + 2.0 * _STROKE_CELL) ** 2
    order = visits.argsort(kind="stable")
    wanted[order[visits[order].cumsum() > _MOST_STROKE_VISITS]] = False
    return wanted
