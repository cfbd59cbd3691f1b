"""The state that drawing calls write to, and the recording of one frame."""

import math
import mmap
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from struct import Struct
from typing import Any, TypeAlias

import numpy as np

from glsim.drawing.draw_list import (
    INVISIBLE,
    POINT,
    SHAPE,
    USUAL_VIEW,
    WHITE,
    DrawList,
    SceneView,
    Shapes,
    drop_non_finite,
)
from glsim.support import no_cython as cython
from glsim.support.errors import warn_once

MAX_SHAPES = 2_000_000
MAX_CORNERS_PER_FRAME = _MAX_CORNERS_PER_FRAME = 4_000_000
SHAPE_BYTES = _SHAPE_BYTES = SHAPE.itemsize
_TAPE_BYTES = MAX_SHAPES * SHAPE.itemsize
_CORNER_BYTES = 16

# Where shapes are recorded. Only the pages in use take memory.
tape = _tape = mmap.mmap(-1, _TAPE_BYTES, access=mmap.ACCESS_COPY)
_shapes = np.frombuffer(_tape, SHAPE)

# The x axis (xx, xy), the y axis (yx, yy), the origin (x, y) counted from the middle of the view,
# and the view's index. The view's scale comes last, in the renderer, so no digit is lost before.
Transform: TypeAlias = tuple[float, float, float, float, float, float, int]
# Is told, just before shapes are recorded, how many they are and how many make a row of an array.
Watcher: TypeAlias = Callable[[int, int], None]

_FIELDS = (
    *("in_frame", "first", "end", "_watcher", "limit", "line_width", "background"),
    *("transform", "depth", "outer_depth", "views", "view_indices"),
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
        # The bytes of the tape that hold this frame's shapes, after those of any outer frame.
        self.first = self.end = 0
        self.depth = self.outer_depth = 0  # how many transforms are saved: in all, and outside
        self.watcher = None
        self.start(Style())

    @property
    def count(self) -> int:
        """How many shapes this frame has so far."""
        return (self.end - self.first) // _SHAPE_BYTES

    @property
    def view(self) -> int:
        """The index of the view in force: 0 for the usual one."""
        return self.transform[6]

    @property
    def watcher(self) -> Watcher | None:
        return self._watcher

    @watcher.setter
    def watcher(self, watcher: Watcher | None) -> None:
        # From `limit` on, a shape is announced. So one test serves a full tape and a watcher.
        self._watcher, self.limit = watcher, _TAPE_BYTES if watcher is None else 0

    def start(self, style: Style) -> None:
        if not self.in_frame:
            self.end = self.depth = 0
        self.first, self.outer_depth = self.end, self.depth
        self.line_width = style.line_width
        self.background = style.background
        self.views = [USUAL_VIEW]
        self.view_indices: dict[SceneView, int] = {}  # of those that setView() chose
        self.enter_view(0)
        self.corners = 0
        self.outlines = bytearray()
        self.shared_outlines: dict[bytes, int] = {}
        self.assets: dict[Any, int] = {}

    def enter_view(self, index: int) -> None:
        """Draw in `views[index]`, with no transform."""
        view = self.views[index]
        self.transform: Transform = (1.0, 0.0, 0.0, 1.0, 0.0 - view.x, 0.0 - view.y, index)


_fields_of = attrgetter(*_FIELDS)

pen = _pen = Pen()  # Compiled code here reaches the second name without a look-up.


def view_in_force() -> SceneView:
    return _pen.views[_pen.view]


def take_style() -> Style:
    """Return the style that was set before a run, and forget anything drawn before it."""
    style = Style(_pen.line_width, _pen.background)
    if not _pen.in_frame:  # It is, when a menu starts a game from its update().
        _pen.start(Style())
    return style


def record(
    draw: Callable[[], object], style: Style | None = None, watcher: Watcher | None = None
) -> tuple[DrawList, Style]:
    """Call `draw` on an empty frame. Return what it drew and the style that it left."""
    style = style or Style()
    outer = _fields_of(_pen)
    _pen.start(style)
    _pen.in_frame, _pen.watcher = True, watcher
    try:
        draw()
        if _pen.depth > _pen.outer_depth:
            warn_once("a beginTransformation() has no endTransformation()")
        records, dropped = drop_non_finite(_tape[_pen.first : _pen.end])
        if _pen.line_width != style.line_width or _pen.background != style.background:
            style = Style(_pen.line_width, _pen.background)
        outlines, assets, views = bytes(_pen.outlines), tuple(_pen.assets), tuple(_pen.views)
        return DrawList(records, outlines, assets, style.background, views, dropped), style
    finally:
        for name, value in zip(_FIELDS, outer, strict=True):
            setattr(_pen, name, value)


# fmt: off
def add_shape(
    kind: int, color: bytes, color2: bytes, line_width: float, width: float, height: float,
    index: int = 0, corner_count: int = 0, inner_radius: float = 0.0,
) -> None:
    """Record that kind's unit shape, stretched by `width` and `height`, under the transform."""
    if _pen.end >= _pen.limit:
        _announce(1, 1)
    xx, xy, yx, yy, x, y, view = _pen.transform
    _write(
        _tape, _pen.end, xx * width, xy * width, yx * height, yy * height, x, y,
        line_width, color, color2, index, corner_count, inner_radius, kind, view,
    )
    _pen.end += _SHAPE_BYTES


def add_shape_at(
    kind: int, color: bytes, color2: bytes, line_width: float,
    px: float, py: float, ax: float, ay: float, bx: float, by: float,
    index: int = 0, corner_count: int = 0,
) -> None:
    """Record that kind's unit shape at (px, py), with the axes (ax, ay) and (bx, by)."""
    if _pen.end >= _pen.limit:
        _announce(1, 1)
    xx, xy, yx, yy, x, y, view = _pen.transform
    _write(
        _tape, _pen.end,
        xx * ax + yx * ay, xy * ax + yy * ay, xx * bx + yx * by, xy * bx + yy * by,
        xx * px + yx * py + x, xy * px + yy * py + y,
        line_width, color, color2, index, corner_count, 0.0, kind, view,
    )
    _pen.end += _SHAPE_BYTES


def _write(
    tape: mmap.mmap, offset: int, xx: float, xy: float, yx: float, yy: float, x: float, y: float,
    line_width: float, color: bytes, color2: bytes,
    index: int, corner_count: int, inner_radius: float, kind: int, view: int,
) -> None:
    """Write one record, given in the order of SHAPE. Compiled, each line is a store or two."""
    row = offset // _SHAPE_BYTES
    _x_axes[row, 0], _x_axes[row, 1] = xx, xy
    _y_axes[row, 0], _y_axes[row, 1] = yx, yy
    _origins[row, 0], _origins[row, 1] = x, y
    _line_widths[row] = line_width
    _colors[row] = color[0] | color[1] << 8 | color[2] << 16 | color[3] * _ALPHA_UNIT
    _colors2[row] = color2[0] | color2[1] << 8 | color2[2] << 16 | color2[3] * _ALPHA_UNIT
    _indices[row], _corner_counts[row], _inner_radii[row] = index, corner_count, inner_radius
    _kinds[row], _views[row] = kind, view
# fmt: on


def _packer(*zeros: str) -> Callable[..., None]:
    """Return a struct.pack_into that takes the fields of SHAPE in order, but for those left 0."""
    codes = []
    for name in SHAPE.names or ():
        field = SHAPE[name]
        if name in zeros:
            codes.append(f"{field.itemsize}x")
        elif name.startswith("color"):
            codes.append("4s")
        else:
            codes.append(field.base.char * math.prod(field.shape))
    return Struct("".join(codes)).pack_into


pack_plain_shape = _packer("index", "corner_count", "inner_radius")
_ALPHA_UNIT = 1 << 24
_x_axes, _y_axes, _origins = _shapes["x_axis"], _shapes["y_axis"], _shapes["origin"]
_line_widths, _colors, _colors2 = _shapes["line_width"], _shapes["color"], _shapes["color2"]
_indices, _corner_counts = _shapes["index"], _shapes["corner_count"]
_inner_radii, _kinds, _views = _shapes["inner_radius"], _shapes["kind"], _shapes["view"]
if not cython.compiled:  # Python does the same much faster in one library call.
    _write = _packer()


def add_non_finite() -> None:
    """Record a shape that the frame will drop, in place of one with NaN outside its record."""
    add_shape(POINT, INVISIBLE, INVISIBLE, math.nan, 0.0, 0.0)


def add_rows(rows: int, shapes_per_row: int = 1) -> Shapes:
    """Record the shapes of an array call, and return them for the caller to fill in."""
    count = rows * shapes_per_row
    _announce(count, shapes_per_row)
    first = _pen.end // _SHAPE_BYTES
    _pen.end += count * _SHAPE_BYTES
    return _shapes[first : first + count]


def _announce(count: int, shapes_per_row: int) -> None:
    if _pen.end + count * _SHAPE_BYTES > _TAPE_BYTES:
        raise ValueError(
            f"a frame holds at most {MAX_SHAPES:,} shapes: is a loop in update() never ending?"
        )
    if _pen.watcher is not None:
        _pen.watcher(count, shapes_per_row)


def corners_index(corners: bytes) -> int:
    """Keep an outline, of x and y as doubles, with the frame. Return where its corners begin."""
    _pen.corners += len(corners) // _CORNER_BYTES
    if _pen.corners > _MAX_CORNERS_PER_FRAME:
        raise ValueError(
            f"a frame holds at most {MAX_CORNERS_PER_FRAME:,} polygon corners: "
            "draw fewer, or use circles for round shapes"
        )
    index = _pen.shared_outlines.get(corners)
    if index is None:
        index = _pen.shared_outlines[corners] = len(_pen.outlines) // _CORNER_BYTES
        _pen.outlines += corners
    return index


def add_asset(kind: int, color: bytes, width: float, height: float, asset: object) -> None:
    """Record a shape that shows a bitmap or a label, and keep that with the frame."""
    index = _pen.assets.setdefault(asset, len(_pen.assets))
    add_shape(kind, color, INVISIBLE, 0.0, width, height, index)
