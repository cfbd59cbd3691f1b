"""Noticing a first frame that was drawn in pixels, and so shows nothing."""

from collections.abc import Iterator

import numpy as np

from glsim.drawing import draw_list
from glsim.drawing.draw_list import DrawList
from glsim.drawing.viewport import Size
from glsim.support.errors import warn_once

_FAR = 10.0  # A shape that waits just outside the view is no mistake.


@np.errstate(over="ignore", invalid="ignore")
def warn_if_in_pixels(drawing: DrawList, size: Size) -> None:
    half_width = size[0] / size[1]
    if not drawing.records or drawing.scene_view:  # A program that chose its units knows them.
        return
    if all(gap > _FAR + half_width for gap in _gaps(drawing)):
        warn_once(
            "every shape of the first frame is far outside the window. The units are not pixels: "
            f"x runs from {-half_width:.2f} to {half_width:.2f} and y from -1 to 1, upward"
        )


def _gaps(drawing: DrawList) -> Iterator[float]:
    """Yield how far from the middle, at least, each shape lies."""
    for shape in drawing.shapes:
        if shape["corner_count"]:
            corners = drawing.corners[shape["index"] :][: shape["corner_count"]]
        elif shape["kind"] == draw_list.LINE:
            corners = np.array([0, 1], complex)
        else:
            half_side = 0.5 if shape["kind"] == draw_list.BOX else 1.0
            corners = half_side * np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
        axes = np.outer(corners.real, shape["x_axis"]) + np.outer(corners.imag, shape["y_axis"])
        placed = shape["origin"] + axes
        yield max(*placed.min(axis=0), *-placed.max(axis=0))
