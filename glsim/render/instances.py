"""Rewriting recorded shapes into the cheapest instances that look the same in this view."""

import numpy as np
from numpy.typing import NDArray

from glsim.drawing.draw_list import (
    CIRCLE,
    POLYGON,
    POLYLINE,
    REGULAR,
    SHAPE,
    STAR,
    TRANSFORM,
    Edges,
    Shapes,
    axis_lengths,
)
from glsim.drawing.viewport import View

# The kinds that only the renderer makes.
ELLIPSE = POLYLINE + 1  # A CIRCLE that its transform does not keep round.
OUTLINE = POLYLINE + 2  # One edge of a line: `size` ends with its number. `color` is set if open.
CELL = POLYLINE + 3  # A square of the screen from `origin`, with the edges near it, all in pixels.

_ROUND_ENOUGH = 1e-5
# A regular polygon whose sides sag less than this many pixels is drawn as a circle.
_UNSEEN_SAG = 0.15

_STAR_ANGLES = np.radians(90.0 + 36.0 * np.arange(11))
_STAR_DIRECTIONS = np.column_stack([np.cos(_STAR_ANGLES), np.sin(_STAR_ANGLES)])


def as_words(shapes: Shapes) -> NDArray[np.uint32]:
    """Return the same memory as plain numbers, which numpy copies far faster than records."""
    return shapes.view(np.uint32).reshape(len(shapes), SHAPE.itemsize // 4)


def as_shapes(words: NDArray[np.uint32]) -> Shapes:
    return words.reshape(-1).view(SHAPE)


def taken(shapes: Shapes, indices: NDArray[np.intp]) -> Shapes:
    return as_shapes(as_words(shapes).take(indices, axis=0))


def replace_each(shapes: Shapes, replacements: dict[int, Shapes]) -> Shapes:
    """Put any number of shapes in the place of each of some, given in rising order."""
    words, pieces, done = as_words(shapes), [], 0
    for index, replacement in replacements.items():
        pieces += [words[done:index], as_words(replacement)]
        done = index + 1
    return as_shapes(np.concatenate([*pieces, words[done:]]))


def faded(shapes: Shapes, opacity: float) -> Shapes:
    if opacity >= 1.0:
        return shapes
    shapes = as_shapes(as_words(shapes).copy())
    for field in ("color", "color2"):
        alpha = np.rint((shapes[field] >> 24) * max(opacity, 0.0)).astype(np.uint32)
        shapes[field] = shapes[field] & 0xFFFFFF | alpha << 24
    return shapes


def simplify(shapes: Shapes, edges: Edges, view: View) -> tuple[Shapes, Edges]:
    """Leave no REGULAR, and no CIRCLE or STAR that is stretched; join each fill to its ring."""
    kinds = shapes["kind"].copy()
    stretched = _stretched(shapes)
    if stretched.any() or (kinds == REGULAR).any():
        shapes = as_shapes(as_words(shapes).copy())
        _choose_circle_or_polygon(shapes, view)
        shapes["kind"][stretched & (shapes["kind"] == CIRCLE)] = ELLIPSE
        edges = _outline_stars(shapes, np.flatnonzero(stretched & (kinds == STAR)), edges)
        kinds = shapes["kind"]
    return _join_rings(shapes, kinds == CIRCLE), edges


def _stretched(shapes: Shapes) -> NDArray[np.bool_]:
    a, b, c, d = (shapes[axis][:, part].copy() for axis in ("x_axis", "y_axis") for part in (0, 1))
    turned, mirrored = abs(a - d) + abs(b + c), abs(a + d) + abs(b - c)
    stretched: NDArray[np.bool_] = np.minimum(turned, mirrored) > _ROUND_ENOUGH * (
        turned + mirrored
    )
    return stretched


def _choose_circle_or_polygon(shapes: Shapes, view: View) -> None:
    regular = np.flatnonzero(shapes["kind"] == REGULAR)
    shapes["kind"][regular] = POLYGON
    _, sides, stroke, _ = shapes["size"][regular].T
    radius = view.scale * axis_lengths(shapes)[regular].max(axis=1)
    smooth = (sides >= 16) & (radius * (1.0 - np.cos(np.pi / sides)) < _UNSEEN_SAG)
    circles = regular[smooth]
    shapes["kind"][circles] = CIRCLE
    shapes["size"][circles] = (1.0, 0.0, 1.0, 0.0)
    shapes["size"][circles, 3] = stroke[smooth]


def _outline_stars(shapes: Shapes, stars: NDArray[np.intp], edges: Edges) -> Edges:
    if not len(stars):
        return edges
    outer, inner = shapes["size"][stars, :2].T
    outer = np.copysign(np.maximum(abs(outer), abs(inner) * np.cos(np.pi / 5)), outer + inner)
    radii = np.where(np.arange(11) % 2, inner[:, None], outer[:, None])
    corners = radii[..., None] * _STAR_DIRECTIONS
    shapes["kind"][stars] = POLYGON
    shapes["size"][stars] = (0.0, 10.0, 0.0, 0.0)
    shapes["size"][stars, 0] = len(edges) + 10 * np.arange(len(stars))
    outlines = np.concatenate([corners[:, :-1], corners[:, 1:]], axis=2).reshape(-1, 4)
    return np.concatenate([edges, outlines], dtype=np.float32)


def _join_rings(shapes: Shapes, circle: NDArray[np.bool_]) -> Shapes:
    """Draw a disc and the ring that follows it as one quad, which halves a ball's pixels."""
    ring = circle & (shapes["color2"] != 0)
    pair = (circle & ~ring)[:-1] & ring[1:]
    if not pair.any():
        return shapes
    for part in TRANSFORM:
        both = shapes[part].view(np.uint64)[:, 0]  # x and y, compared at once
        pair &= both[:-1] == both[1:]
    kept = np.flatnonzero(~np.concatenate([[False], pair]))
    joined = taken(shapes, kept)
    # Where there is no pair, a shape takes these fields from itself.
    source = kept + np.append(pair, False)[kept]
    for field in (2, 3):
        joined["size"][:, field] = shapes["size"][:, field][source]
    joined["color2"] = shapes["color2"][source]
    return joined
