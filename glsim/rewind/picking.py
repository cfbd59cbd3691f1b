"""Which shape is at the cursor, and where a shape is. The renderer is asked, for every kind."""

from bisect import bisect_left
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from glsim.drawing.draw_list import WHITE, DrawList
from glsim.drawing.viewport import Camera, View
from glsim.hosts.offscreen import pixels_of
from glsim.input.latch import Cursor
from glsim.render.renderer import Layer

_REACH = 5  # logical pixels across, so that a thin line can be hit
_FAINTEST = 8  # of 255
_COARSENESS = 3  # logical pixels to one of the picture in which bounds are sought

Bounds = tuple[float, float, float, float]  # left, top, right and bottom, in logical pixels


def shape_at(drawing: DrawList, view: View, cursor: Cursor) -> int | None:
    """Return the number, in call order, of the last shape that shows there."""
    scale = view.scale / view.pixel_ratio
    patch = View((_REACH, _REACH), 1.0, Camera(*view.world_at(cursor), 2.0 * scale / _REACH))

    def nothing_shows_from(first: int) -> bool:
        return not _inked(drawing.only(slice(first, None)), patch).any()

    after = bisect_left(range(len(drawing.shapes)), True, key=nothing_shows_from)
    return int(_call_order(drawing)[after - 1]) if after else None


def bounds_of(drawing: DrawList, shapes: list[int], view: View) -> Bounds | None:
    """Return the box in which these shapes, numbered in call order, show in the window."""
    chosen = np.isin(_call_order(drawing), shapes)
    if not chosen.any():
        return None
    width, height = (max(1, side // _COARSENESS) for side in view.logical_size)
    inked = _inked(drawing.only(chosen), View((width, height), 1.0 / _COARSENESS, view.camera))
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    if not len(rows):
        return None
    left, top, right, bottom = np.array([columns[0], rows[0], columns[-1] + 1, rows[-1] + 1])
    return left * _COARSENESS, top * _COARSENESS, right * _COARSENESS, bottom * _COARSENESS


def _call_order(drawing: DrawList) -> NDArray[np.intp]:
    """Return the number that each shape had before those with NaN were dropped."""
    dropped = np.array(drawing.dropped, np.intp)
    return np.delete(np.arange(len(drawing.shapes) + len(dropped)), dropped)


def _inked(drawing: DrawList, view: View) -> NDArray[np.bool_]:
    """Return which pixels it shows in. No colour hides on both black and white."""
    on_black = pixels_of([Layer(replace(drawing, background=b"\0\0\0\xff"), view)])
    on_white = pixels_of([Layer(replace(drawing, background=WHITE), view)])
    return np.asarray(np.maximum(on_black, 255 - on_white).max(axis=-1) > _FAINTEST)
