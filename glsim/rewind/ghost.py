"""The run that was left behind, shown faintly over the new one wherever they differ."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glsim.drawing.draw_list import SHAPE, DrawList
from glsim.frame.simulation import Frame
from glsim.plots.curves import Plots
from glsim.rewind.timeline import Timeline

_WORDS = SHAPE.itemsize // 4
_WEIGHTS = np.array([0x9E3779B97F4A7C15 ** (n + 1) % 2**64 for n in range(_WORDS)], np.uint64)


@dataclass(frozen=True, slots=True)
class Ghost:
    timeline: Timeline
    plots: Plots

    def around(self, frame: Frame) -> list[tuple[DrawList, float]]:
        """Return the frame's drawing and the ghost's, bottom first, each with its opacity."""
        old = self.over(frame)
        return [(frame.drawing, 1.0), (old, 0.3)] if old else [(frame.drawing, 1.0)]

    def over(self, frame: Frame) -> DrawList | None:
        """Return the old frame of that number, less the shapes that are still the same."""
        old = self.timeline.at(frame.number)
        if old.number != frame.number:
            return None
        drawing = old.drawing.seen_through(frame.drawing.scene_view)
        return drawing.only(~np.isin(_hashes(drawing), _hashes(frame.drawing)))


def _hashes(drawing: DrawList) -> NDArray[np.uint64]:
    """Return a number for each shape. A polygon's corners lie outside its record, and count."""
    hashes = np.frombuffer(drawing.records, np.uint32).reshape(-1, _WORDS) @ _WEIGHTS
    corners = np.frombuffer(drawing.outlines, np.uint32).reshape(-1, 4) @ _WEIGHTS[:4]
    sums = np.cumsum(np.append(np.uint64(0), corners))
    outlined = drawing.shapes["corner_count"] > 0
    first, count = (drawing.shapes[field][outlined] for field in ("index", "corner_count"))
    hashes[outlined] += sums[first + count] - sums[first]
    return hashes
