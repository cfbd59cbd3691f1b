"""The state that drawing calls write to, and the recording of one frame."""

import mmap
from collections.abc import Callable
from dataclasses import dataclass, field
from struct import Struct
from typing import Any, NoReturn

import numpy as np
from pyglm import glm

from glsim.drawing.draw_list import (
    INVISIBLE,
    OFFSETS,
    SHAPE,
    WHITE,
    DrawList,
    Shapes,
    without_non_finite,
)
from glsim.errors import warn_once

MAX_SHAPES = 2_000_000
SHAPE_BYTES = SHAPE.itemsize
IDENTITY = glm.mat3()
_pack_into = Struct(f"{OFFSETS['size']}s 4f 4s 4s I").pack_into

# Where shapes are recorded. Only the pages in use take memory.
tape = mmap.mmap(-1, MAX_SHAPES * SHAPE_BYTES, access=mmap.ACCESS_COPY)


@dataclass(frozen=True, slots=True)
class Style:
    """What lasts from one frame to the next."""

    line_width: float = 1.0
    background: bytes = WHITE


@dataclass(slots=True)
class Pen:
    line_width: float = Style().line_width
    background: bytes = Style().background
    # Replaced, never changed in place, so the stack needs no copies.
    matrix: glm.mat3 = field(default_factory=glm.mat3)
    stack: list[glm.mat3] = field(default_factory=list)
    in_frame: bool = False
    at: int = 0  # where on the tape the next shape goes
    corners: int = 0
    outlines: bytearray = field(default_factory=bytearray)
    shared_outlines: dict[bytes, int] = field(default_factory=dict)
    assets: dict[Any, int] = field(default_factory=dict)

    def swap(self, other: "Pen") -> None:
        """Trade states. The drawing modules hold `pen` itself, so it cannot be replaced."""
        for name in self.__slots__:
            mine = getattr(self, name)
            setattr(self, name, getattr(other, name))
            setattr(other, name, mine)


pen = Pen()


def take_style() -> Style:
    """Return the style that was set before a run, and forget anything drawn before it."""
    if pen.in_frame:  # A menu starts a game from its update().
        return Style(pen.line_width, pen.background)
    before = Pen()
    pen.swap(before)
    return Style(before.line_width, before.background)


def record(draw: Callable[[], object], style: Style | None = None) -> tuple[DrawList, Style]:
    """Call `draw` on an empty frame. Return what it drew and the style that it left."""
    style = style or Style()
    start = pen.at if pen.in_frame else 0
    frame = Pen(style.line_width, style.background, in_frame=True, at=start)
    pen.swap(frame)
    try:
        draw()
    finally:
        pen.swap(frame)
    if frame.stack:
        warn_once("a beginTransformation() has no endTransformation()")
    recorded = tape[start : frame.at]
    records = without_non_finite(recorded)
    if len(records) < len(recorded):
        warn_non_finite()
    drawn = DrawList(records, bytes(frame.outlines), tuple(frame.assets), frame.background)
    return drawn, Style(frame.line_width, frame.background)


def add_shape(
    kind: int,
    matrix: glm.mat3,
    color: bytes,
    color2: bytes = INVISIBLE,
    size: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0),
) -> None:
    """Record one shape. draw_list.py says what `size` holds for each kind."""
    if pen.at == len(tape):
        _refuse_more_shapes()
    _pack_into(tape, pen.at, matrix.to_bytes(), *size, color, color2, kind)
    pen.at += SHAPE_BYTES


def add_many(count: int) -> Shapes:
    """Record that many shapes, and return them for the caller to fill in."""
    start, end = pen.at, pen.at + count * SHAPE_BYTES
    if end > len(tape):
        _refuse_more_shapes()
    pen.at = end
    return np.frombuffer(tape, SHAPE, count, start)


def asset_index(asset: object) -> int:
    return pen.assets.setdefault(asset, len(pen.assets))


def warn_non_finite() -> None:
    warn_once("a shape with NaN or inf in it was skipped: look for a division by zero")


def _refuse_more_shapes() -> NoReturn:
    raise ValueError(
        f"a frame holds at most {MAX_SHAPES:,} shapes: is a loop in update() never ending?"
    ) from None
