"""Noticing a first frame that was drawn in pixels, and so shows nothing."""

from collections.abc import Iterator

import numpy as np

from glsim.drawing import draw_list
from glsim.drawing.draw_list import DrawList
from glsim.drawing.viewport import Size
from glsim.support.errors import warn_once

_FAR = 10.0  # A shape that waits just outside the view is no mistake.


def warn_if_in_pixels(drawing: DrawList, size: Size) -> None:
    half_width = size[0] / size[1]
    if drawing.records and all(gap > _FAR + half_width for gap in _gaps(drawing)):
        warn_once(
            "every shape of the first frame is far outside the window. The units are not pixels: "
            f"x runs from {-half_width:.2f} to {half_width:.2f} and y from -1 to 1, upward"
        )


def _gaps(drawing: DrawList) -> Iterator[float]:
    """Yield how far from the middle, at least, each shape lies."""
    for shape in drawing.shapes:
        kind, size = shape["kind"], shape["size"]
        if kind in (draw_list.POLYGON, draw_list.POLYLINE):
            corners = drawing.edges[int(size[0]) : int(size[0] + size[1])].reshape(-1, 2)
        elif kind == draw_list.LINE:
            corners = np.array([[0.0, 0.0], [1.0, 0.0]])
        else:
            radius = abs(size[::2] if kind == draw_list.CIRCLE else size[:2]).max()
            sized = {draw_list.CIRCLE: radius, draw_list.STAR: radius, draw_list.BOX: size[:2] / 2}
            corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * sized.get(kind, 1.0)
        placed = shape["origin"] + corners @ np.array([shape["x_axis"], shape["y_axis"]], float)
        yield max(*placed.min(axis=0, initial=np.inf), *-placed.max(axis=0, initial=-np.inf))
