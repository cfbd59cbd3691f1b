"""Finding the shapes of one drawing in another, as they lie on the screen.

A shape that is found is the twin of the one that was sought.
"""

from dataclasses import dataclass, fields, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from glsim.drawing.draw_list import (
    CIRCLE,
    IMAGE,
    LINE,
    PIXEL_ART,
    STAR,
    TEXT,
    TRANSFORM,
    DrawList,
    Points,
    as_points,
)
from glsim.render.instances import Flags, Floats, Indices, is_one_of

Hashes: TypeAlias = NDArray[np.uint64]

NO_MATCH = -1
TOLERANCE = 5e-4  # A quarter of a pixel, and far more than the rounding that a camera causes.
BACKDROP_AREA = 1.5  # A square window has 4.
_FARTHEST = 1e9
_STEPS_PER_UNIT = 1e9  # of a place in a sort key
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SLANT = 0.7548776662  # Irrational, so that x + _SLANT * y differs for all the tiles of a map.


@dataclass(frozen=True, slots=True)
class Footprints:
    """Arrays with a row for each shape of a drawing, in the units of the usual view."""

    middle: Points
    size: Points  # the width and height of its bounding box
    area: Floats  # about how much it hides: 0 for lines and text
    form: Hashes  # of its kind, axes and corners
    look: Hashes  # of all but its place: its form, colours, line width, and picture or text

    def __len__(self) -> int:
        return len(self.middle)

    def only(self, chosen: Flags | Indices) -> "Footprints":
        return Footprints(*(getattr(self, field.name)[chosen] for field in fields(self)))

    def moved(self, shift: complex | Points) -> "Footprints":
        return replace(self, middle=self.middle + shift)

    def extent(self) -> complex:
        """Return the width and height of the box around them all."""
        if not len(self):
            return 0j
        low, high = self.middle - 0.5 * self.size, self.middle + 0.5 * self.size
        return complex(high.real.max() - low.real.min(), high.imag.max() - low.imag.min())


@np.errstate(over="ignore", invalid="ignore")
def footprints_of(drawing: DrawList) -> Footprints:
    shapes, zooms = drawing.shapes, drawing.zooms(drawing.shapes)
    kinds = shapes["kind"].copy()
    centre, size, corner_hashes = _unit_shapes(drawing, kinds)
    x_axis, y_axis, origin = (as_points(shapes[field]) * zooms for field in TRANSFORM)
    middle = _finite(origin + centre.real * x_axis + centre.imag * y_axis)
    across, up = _finite(size.real * x_axis), _finite(size.imag * y_axis)

    bounds = (abs(across.view(float)) + abs(up.view(float))).view(complex)
    is_filled = (shapes["color"] != 0) & (kinds != TEXT)
    area = abs((across.conj() * up).imag) * is_filled
    form = _hashed(kinds, corner_hashes, rounded(across), rounded(up))

    contents = shapes["inner_radius"].view(np.uint32).astype(np.uint64)
    has_asset = is_one_of(kinds, IMAGE, PIXEL_ART, TEXT)
    fingerprints = np.array([asset.fingerprint for asset in drawing.assets], np.uint64)
    contents[has_asset] = fingerprints[shapes["index"][has_asset]]
    line_widths = shapes["line_width"].view(np.uint64)
    look = _hashed(form, shapes["color"], shapes["color2"], line_widths, contents)
    return Footprints(middle, bounds, area, form, look)


def same_look(these: Footprints, those: Footprints) -> Indices:
    """Return for each of `these` the index of an equal shape in `those`, or NO_MATCH."""
    return _match(these.look, these.middle, those.look, those.middle)


def same_form(these: Footprints, those: Footprints) -> Indices:
    """Like same_look(), but the colours or the picture may differ."""
    return _match(these.form, these.middle, those.form, those.middle)


def without_twin(twins: Indices, count: int) -> Flags:
    """Return which of the `count` new shapes are the twin of no old one."""
    alone = np.ones(count, bool)
    alone[twins[twins != NO_MATCH]] = False
    return alone


def rounded(points: Points) -> Hashes:
    """Return a number for each point, which is nearly always the same for two that are close."""
    # The odd offset keeps round numbers away from the places where the result changes.
    cells = np.floor(points.view(float) / TOLERANCE + 0.3719).astype(np.int64).view(np.uint64)
    return _hashed(cells[0::2], cells[1::2])


def _match(hashes: Hashes, places: Points, other_hashes: Hashes, other_places: Points) -> Indices:
    """Sort by hash and then by place, so that a shape's match is one of its two neighbours."""
    matches = np.full(len(hashes), NO_MATCH)
    if not len(hashes) or not len(other_hashes):
        return matches
    keys, other_keys = _sort_keys(hashes, places), _sort_keys(other_hashes, other_places)
    order, other_order = keys.argsort(), other_keys.argsort()
    after = np.empty_like(order)
    after[order] = other_keys[other_order].searchsorted(keys[order])  # Faster when both are sorted.
    for neighbour in (after - 1, after):
        other = other_order.take(neighbour, mode="clip")
        equal = (other_hashes[other] == hashes) & (abs(other_places[other] - places) < TOLERANCE)
        matches[equal] = other[equal]
    return matches


def _sort_keys(hashes: Hashes, places: Points) -> Hashes:
    along = (places.real + _SLANT * places.imag) * _STEPS_PER_UNIT
    keys: Hashes = hashes + along.astype(np.int64).view(np.uint64)
    return keys


def _unit_shapes(drawing: DrawList, kinds: NDArray[Any]) -> tuple[Points, Points, Hashes]:
    """Return each shape's centre and size before its transform, and a hash of its corners."""
    centre = np.where(kinds == LINE, 0.5 + 0j, 0j)
    size = np.where(is_one_of(kinds, CIRCLE, STAR), 2 + 2j, 1 + 1j)
    hashes = np.zeros(len(kinds), np.uint64)
    outlined = drawing.shapes["corner_count"] > 0
    if outlined.any():
        firsts, outline = np.unique(drawing.shapes["index"][outlined], return_inverse=True)
        corners = drawing.corners.view(float).reshape(-1, 2)
        low = as_points(np.minimum.reduceat(corners, firsts))[outline]
        high = as_points(np.maximum.reduceat(corners, firsts))[outline]
        centre[outlined], size[outlined] = 0.5 * (low + high), high - low
        hashes[outlined] = np.add.reduceat(_hashed(*corners.view(np.uint64).T), firsts)[outline]
    return centre, size, hashes


def _hashed(*columns: NDArray[Any]) -> Hashes:
    hashes = np.ones(len(columns[0]), np.uint64)
    for column in columns:
        hashes ^= column
        hashes *= _MIXER
        hashes ^= hashes >> np.uint64(32)
    return hashes


def _finite(points: Points) -> Points:
    """Bring in what has flown far off, so that nothing overflows later."""
    parts: Floats = np.fmin(np.fmax(points.view(float), -_FARTHEST), _FARTHEST)
    return parts.view(np.complex128)
