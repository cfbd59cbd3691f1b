"""The state that drawing calls write to, and the recording of one frame."""

import mmap
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import numpy as np
from pyglm import glm

from glsim.drawing.draw_list import INVISIBLE, SHAPE, WHITE, DrawList, Shapes, without_non_finite
from glsim.support import no_cython as cython
from glsim.support.errors import warn_once

if not cython.compiled:  # draw_list.pxd has these in C.
    from glsim.drawing.draw_list import bytes_of, pack_shape

MAX_SHAPES = 2_000_000
IDENTITY = glm.mat3()
SHAPE_BYTES = SHAPE.itemsize
_TAPE_BYTES = MAX_SHAPES * SHAPE_BYTES

# Where shapes are recorded. Only the pages in use take memory.
tape = mmap.mmap(-1, _TAPE_BYTES, access=mmap.ACCESS_COPY)

_FIELDS = (
    *("in_frame", "at", "line_width", "background", "matrix", "stack"),
    *("corners", "outlines", "shared_outlines", "assets"),
)


@dataclass(frozen=True, slots=True)
class Style:
    """What lasts from one frame to the next."""

    line_width: float = 1.0
    background: bytes = WHITE


class Pen:
    """There is only one, `pen`. A frame recorded inside another puts the outer one aside."""

    __slots__ = _FIELDS

    def __init__(self) -> None:
        self.in_frame = False
        self.at = 0  # where on the tape the next shape goes
        self.start(Style())

    def start(self, style: Style) -> None:
        self.line_width = style.line_width
        self.background = style.background
        # Replaced, never changed in place, so the stack needs no copies.
        self.matrix = IDENTITY
        self.stack: list[glm.mat3] = []
        self.corners = 0
        self.outlines = bytearray()
        self.shared_outlines: dict[bytes, int] = {}
        self.assets: dict[Any, int] = {}

    @property
    def count(self) -> int:
        """How many shapes are on the tape, those of any outer frame included."""
        return self.at // SHAPE_BYTES


_fields_of = attrgetter(*_FIELDS)

pen = _pen = Pen()  # Compiled code here reaches the second name without a look-up.


def take_style() -> Style:
    """Return the style that was set before a run, and forget anything drawn before it."""
    style = Style(_pen.line_width, _pen.background)
    if not _pen.in_frame:  # It is, when a menu starts a game from its update().
        _pen.at = 0
        _pen.start(Style())
    return style


def record(draw: Callable[[], object], style: Style | None = None) -> tuple[DrawList, Style]:
    """Call `draw` on an empty frame. Return what it drew and the style that it left."""
    style = style or Style()
    outer = _fields_of(_pen)
    first = _pen.at = _pen.at if _pen.in_frame else 0
    _pen.in_frame = True
    _pen.start(style)
    try:
        draw()
        if _pen.stack:
            warn_once("a beginTransformation() has no endTransformation()")
        recorded = tape[first : _pen.at]
        records = without_non_finite(recorded)
        if len(records) < len(recorded):
            warn_non_finite()
        if _pen.line_width != style.line_width or _pen.background != style.background:
            style = Style(_pen.line_width, _pen.background)
        return DrawList(records, bytes(_pen.outlines), tuple(_pen.assets), style.background), style
    finally:
        for name, value in zip(_FIELDS, outer, strict=True):
            setattr(_pen, name, value)


def add_shape(
    kind: int,
    matrix: glm.mat3,
    color: bytes,
    color2: bytes = INVISIBLE,
    size: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0),
) -> None:
    """Record one shape. draw_list.py says what `size` holds for each kind."""
    if _pen.at >= _TAPE_BYTES:  # Asked here, to spare most shapes a call.
        need_room(1)
    a, b, c, d = size
    pack_shape(tape, _pen.at, bytes_of(matrix), a, b, c, d, color, color2, kind)
    _pen.at += SHAPE_BYTES


def add_many(count: int) -> Shapes:
    """Record that many shapes, and return them for the caller to fill in."""
    need_room(count)
    shapes = np.frombuffer(tape, SHAPE, count, _pen.at)
    _pen.at += count * SHAPE_BYTES
    return shapes


def need_room(count: int) -> None:
    if _pen.at + count * SHAPE_BYTES > _TAPE_BYTES:
        raise ValueError(
            f"a frame holds at most {MAX_SHAPES:,} shapes: is a loop in update() never ending?"
        ) from None


def asset_index(asset: object) -> int:
    return _pen.assets.setdefault(asset, len(_pen.assets))


def warn_non_finite() -> None:
    warn_once("a shape with NaN or inf in it was skipped: look for a division by zero")
