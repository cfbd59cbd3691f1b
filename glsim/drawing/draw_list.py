"""One frame's drawing as plain data, in world coordinates and call order."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# One shape is 64 bytes, in the layout that the vertex shader reads.
SHAPE = np.dtype(
    [
        ("matrix", "f4", (3, 3)),  # A glm.mat3: the rows here are its x axis, y axis and origin.
        ("size", "f4", 4),
        ("color", "u4"),  # RGBA bytes
        ("color2", "u4"),
        ("kind", "u4"),
    ]
)
_FLOATS_PER_SHAPE = 13

Shapes: TypeAlias = NDArray[np.void]
Edges: TypeAlias = NDArray[np.float32]  # One (x0, y0, x1, y1) per row.

# The kinds, and what their `size` holds. Strokes, widths and points are in logical pixels.
CIRCLE = 0  # fill radius, the fill's stroke, ring radius, the ring's stroke (in color2)
BOX = 1  # width, height
LINE = 2  # width. It runs along the matrix's x axis, from color to color2.
POINT = 3  # size
STAR = 4  # outer radius, inner radius
POLYGON = 5  # first edge, number of edges, stroke (in color2)
REGULAR = 6  # as POLYGON, with its corners on the unit circle
IMAGE = 7  # index into `assets`. It covers the unit square.
TEXT = 8  # index into `assets`. One unit is one em.

WHITE = b"\xff\xff\xff\xff"


@dataclass(frozen=True, slots=True)
class DrawList:
    records: bytes = b""
    outlines: bytes = b""
    assets: tuple[Any, ...] = ()
    background: bytes = WHITE

    @property
    def shapes(self) -> Shapes:
        return np.frombuffer(self.records, SHAPE)

    @property
    def edges(self) -> Edges:
        return np.frombuffer(self.outlines, np.float32).reshape(-1, 4)


def without_non_finite(records: bytes) -> bytes:
    """Drop every shape that has NaN or inf in it."""
    words = np.frombuffer(records, np.float32).reshape(-1, SHAPE.itemsize // 4)
    finite = np.isfinite(words)
    for column in range(_FLOATS_PER_SHAPE, words.shape[1]):
        finite[:, column] = True
    return records if finite.all() else words[finite.all(axis=1)].tobytes()
