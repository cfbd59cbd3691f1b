"""Turning a draw list into the quads that show it in one view."""

import numpy as np

from glsim.drawing.draw_list import LINE, POINT, STAR, TRANSFORM, DrawList, Points, as_points
from glsim.drawing.viewport import View
from glsim.render.atlas import Atlas
from glsim.render.glyphs import spell_out
from glsim.render.huge_shapes import crop
from glsim.render.instances import HUGE, Quads
from glsim.render.outlines import place_corners, with_outlines
from glsim.render.pictures import place_pictures
from glsim.render.round_shapes import choose_kinds, join_rings
from glsim.render.tiles import find_tiles


@np.errstate(all="ignore")  # Far-off shapes may overflow, and tiny ones divide by 0.
def prepare(drawing: DrawList, view: View, atlas: Atlas) -> tuple[Quads, Points]:
    """Return the quads in order, and the table that shaders/edges.glsl reads."""
    shapes, pictures = drawing.shapes, drawing.assets
    placement = np.array([as_points(shapes[field]) for field in TRANSFORM])
    placement *= view.scale * drawing.zooms(shapes) if len(drawing.views) > 1 else view.scale
    placement[2] += complex(*view.origin)
    if pictures:
        shapes, placement, pictures = spell_out(shapes, placement, pictures, view)

    quads = Quads({field: shapes[field].copy() for field in ("kind", "color", "color2")})
    quads["line_width"] = np.minimum(shapes["line_width"] * view.pixel_ratio, HUGE)
    if quads.are(STAR).any():
        quads["inner_radius"] = shapes["inner_radius"]
    if len(points := np.flatnonzero(quads.are(POINT))):  # A point is a line as long as it is wide.
        quads["kind"][points], placement[0, points] = LINE, quads["line_width"][points]
        placement[2, points] -= 0.5 * placement[0, points]
    letters = place_pictures(quads, shapes, placement, pictures, atlas)

    huge = ~(abs(placement[0]) + abs(placement[1]) < HUGE)
    choose_kinds(quads, shapes, placement, huge)
    outlines = place_corners(drawing, shapes, quads, placement, view)
    if huge.any():
        crop(quads, placement, huge, view)
    quads["seamless"] = find_tiles(quads, placement, outlines, letters)

    # Only now is anything rounded to float32, when all that shows is a small number of pixels.
    quads["x_axis"], quads["y_axis"], quads["origin"] = placement.astype(np.complex64)
    edges = np.zeros(0, complex)
    if outlines:
        quads, edges = with_outlines(quads, outlines, view)
    return join_rings(quads), edges
