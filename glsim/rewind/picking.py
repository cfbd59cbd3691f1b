"""Which shape lies under the cursor. The renderer is asked, so it is right for every kind."""

from bisect import bisect_left
from dataclasses import replace

from glsim.drawing.draw_list import DrawList
from glsim.drawing.viewport import Camera, View
from glsim.hosts.offscreen import pixels_of
from glsim.input.latch import Cursor
from glsim.render.renderer import Layer

_REACH = 5  # logical pixels across, so that a thin line can be hit
_FAINTEST = 8  # of 255


def shape_at(drawing: DrawList, view: View, cursor: Cursor) -> int | None:
    """Return the index of the last shape that shows there."""
    scale = view.scale / view.pixel_ratio
    patch = View((_REACH, _REACH), 1.0, Camera(*view.world_at(cursor), 2.0 * scale / _REACH))

    def nothing_shows_from(first: int) -> bool:
        rest = drawing.only(slice(first, None))
        for level in (0, 255):  # No colour hides on both black and white.
            layer = replace(rest, background=bytes([level] * 3 + [255]))
            if abs(pixels_of([Layer(layer, patch)]).astype(int) - level).max() > _FAINTEST:
                return False
        return True

    after = bisect_left(range(len(drawing.shapes)), True, key=nothing_shows_from)
    return after - 1 if after else None
