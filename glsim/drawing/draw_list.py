"""One frame's drawing as plain data, in world coordinates and call order."""

from dataclasses import dataclass
from struct import Struct
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

# One shape is 64 bytes. The pen's packing and the vertex shader's inputs both follow from this.
# The first 36 are written as a glm.mat3, whose third row leaves room for the renderer's notes.
SHAPE = np.dtype(
    [
        ("x_axis", "f4", 2),
        ("sharpening", "f4"),  # How much steeper to make the edge of a glyph; -1 for pixel art
        ("y_axis", "f4", 2),
        ("texture", "f4"),  # OpenGL's name for the texture that holds a picture
        ("origin", "f4", 2),
        ("joints", "f4"),  # Where it abuts other shapes, or 1 if nowhere: see render/seams.py
        ("size", "f4", 4),
        ("color", "u4"),  # RGBA bytes: the fill, or the start of a line
        ("color2", "u4"),  # The stroke, or the end of a line
        ("kind", "u4"),
    ]
)
TRANSFORM = ("x_axis", "y_axis", "origin")
OFFSETS = {name: field[1] for name, field in (SHAPE.fields or {}).items()}  # in bytes
# pack_shape(buffer, offset, bytes_of(matrix), *size, color, color2, kind)
pack_shape = Struct(f"{OFFSETS['size']}s 4f 4s 4s I").pack_into
bytes_of = glm.mat3.to_bytes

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
IMAGE = 7  # index into `assets`, 1 if its pixels are to stay crisp. It covers the unit square.
TEXT = 8  # index into `assets`. One unit is one em.
POLYLINE = 9  # as POLYGON, but open, and only stroked

WHITE = b"\xff\xff\xff\xff"
INVISIBLE = bytes(4)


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


def axis_lengths(shapes: Shapes) -> NDArray[np.float32]:
    """Return how long each shape's x and y axes are, as an array of shape (n, 2)."""
    return np.column_stack([np.hypot(*shapes[axis].T) for axis in ("x_axis", "y_axis")])


def without_non_finite(records: bytes) -> bytes:
    """Drop every shape that has NaN or inf in it."""
    words = np.frombuffer(records, np.float32).reshape(-1, SHAPE.itemsize // 4)
    finite = np.isfinite(words)
    for column in range(OFFSETS["color"] // 4, words.shape[1]):
        finite[:, column] = True
    return records if finite.all() else words[finite.all(axis=1)].tobytes()
