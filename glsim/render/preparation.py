"""Turning a draw list into the quads that show it in one view."""

import numpy as np

from glsim.drawing.draw_list import (
    BOX,
    CIRCLE,
    IMAGE,
    LINE,
    PIXEL_ART,
    POINT,
    POLYGON,
    POLYLINE,
    REGULAR,
    STAR,
    TRANSFORM,
    DrawList,
    Points,
    Shapes,
    as_points,
)
from glsim.drawing.viewport import View
from glsim.render import huge_shapes, round_shapes
from glsim.render.atlas import Atlas
from glsim.render.glyphs import spell_out
from glsim.render.instances import HUGE, INSTANCE, Instances, Placement, clamped, is_one_of, taken
from glsim.render.outlines import Outlines, with_outlines
from glsim.render.pictures import place_pictures
from glsim.render.tiles import find_tiles

_FAR_AWAY = 1e7 + 1e7j  # pixels


@np.errstate(all="ignore")  # Far-off shapes may overflow, and tiny ones divide by 0.
def prepare(
    drawing: DrawList, view: View, atlas: Atlas, translucent: bool = False
) -> tuple[Instances, Points]:
    """Return the quads in order, and the table that shaders/edges.glsl reads."""
    shapes, pictures = drawing.shapes, drawing.assets
    placement = _in_pixels(shapes, drawing, view)
    if pictures:
        shapes, placement, pictures = spell_out(shapes, placement, pictures, view)

    if not len(shapes):
        return np.zeros(0, INSTANCE), np.zeros(0, complex)
    kinds = shapes["kind"].copy()
    huge = ~(abs(placement[0]) + abs(placement[1]) < HUGE)
    if is_one_of(kinds, CIRCLE, REGULAR, STAR).any():
        round_shapes.choose_kinds(shapes, kinds, placement, huge)

    # The fields of a ring come from the shape itself, or from the ring that it takes over.
    rings, ring_axes = shapes, placement[0]
    has_ring = round_shapes.discs_with_rings(shapes, kinds, placement)
    if has_ring.any():
        kept = np.flatnonzero(~np.roll(has_ring, 1))
        has_ring = has_ring[kept]
        rings, ring_axes = taken(shapes, kept + has_ring), placement[0, kept + has_ring]
        shapes, kinds, huge = taken(shapes, kept), kinds[kept], huge[kept]
        placement = placement.take(kept, axis=1)

    quads = np.zeros(len(shapes), INSTANCE)
    quads["color"], quads["color2"] = shapes["color"], rings["color2"]
    quads["line_width"] = np.minimum(shapes["line_width"] * view.pixel_ratio, HUGE)
    has_ring |= (kinds == CIRCLE) & (shapes["color"] == 0)
    if has_ring.any():
        quads["ring"][:, 0] = abs(ring_axes) * has_ring
        quads["ring"][:, 1] = np.minimum(rings["line_width"] * view.pixel_ratio, HUGE)
    if is_one_of(kinds, STAR).any():
        quads["inner_radius"] = shapes["inner_radius"]
    if is_one_of(kinds, POINT).any():  # A point is a line as long as it is wide.
        points = np.flatnonzero(kinds == POINT)
        kinds[points], placement[0, points] = LINE, quads["line_width"][points]
        placement[2, points] -= 0.5 * placement[0, points]
    quads["kind"] = kinds
    if is_one_of(kinds, IMAGE, PIXEL_ART).any():
        place_pictures(quads, shapes, placement, pictures, atlas)

    outlined = np.flatnonzero(is_one_of(kinds, POLYGON, POLYLINE))
    outlines = Outlines.of(drawing, shapes, outlined, placement, view) if len(outlined) else None
    if huge.any():
        huge_shapes.crop(quads, placement, huge, view)
    if is_one_of(kinds, BOX, IMAGE, PIXEL_ART, POLYGON).any():
        quads["seamless"] = find_tiles(shapes, kinds, placement, outlines)

    # Only now is anything rounded to float32, when what shows is a small number of pixels.
    quads["x_axis"], quads["y_axis"] = placement[:2]
    quads["origin"] = clamped(placement[2], -_FAR_AWAY, _FAR_AWAY)
    if outlines:
        return with_outlines(quads, outlines, view, translucent)
    return quads, np.zeros(0, complex)


def _in_pixels(shapes: Shapes, drawing: DrawList, view: View) -> Placement:
    placement = np.empty((3, len(shapes)), complex)
    scale = view.scale * drawing.zooms(shapes) if len(drawing.views) > 1 else view.scale
    for row, field in enumerate(TRANSFORM):
        np.multiply(as_points(shapes[field]), scale, out=placement[row])
    placement[2] += complex(*view.origin)
    return placement
