"""OpenGL's glBegin and glEnd, for the drawing functions that students add to their engine."""

import sys
from collections.abc import Iterable
from types import ModuleType
from weakref import WeakKeyDictionary

from glsim.colors import RGB
from glsim.drawing.polygons import drawFilledPolygon
from glsim.drawing.shapes import drawLine, drawPoint
from glsim.support.errors import warn_once
from glsim.vectors import vec2

__all__ = ["begin", "color", "end", "point_size", "vertex"]

POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN, QUADS = range(8)
POLYGON = 9

_Vertex = tuple[RGB, vec2]


class _State:
    """What OpenGL remembers between calls."""

    mode = POINTS
    color = RGB(1.0, 1.0, 1.0)
    point_size = 1.0

    def __init__(self) -> None:
        self.vertices: list[_Vertex] = []


_states: WeakKeyDictionary[ModuleType, _State] = WeakKeyDictionary()


def _state() -> _State:
    """The running program's own, so that a restart or a replay finds it as at first."""
    program = sys.modules["__main__"]
    if program not in _states:
        _states[program] = _State()
    return _states[program]


def begin(mode: int) -> None:
    _state().mode, _state().vertices = mode, []


def color(channels: Iterable[float]) -> None:
    """The colour of the vertices that follow, from 0 to 1, with an optional alpha."""
    _state().color = RGB([float(channel) for channel in channels])


def point_size(pixels: float) -> None:
    _state().point_size = pixels


def vertex(position: Iterable[float]) -> None:
    _state().vertices.append((_state().color, vec2(position)))


def end() -> None:
    for shape in _shapes(_state().mode, _state().vertices):
        colors, corners = zip(*shape, strict=True)
        if len(shape) == 1:
            drawPoint(*shape[0], _state().point_size)
        elif len(shape) == 2:
            drawLine(*shape[0], *shape[1])
        else:
            if len(set(colors)) > 1:
                warn_once("a filled shape has one colour: its vertices' colours are averaged.")
            drawFilledPolygon(sum(colors[1:], colors[0]) / len(colors), corners)


def _shapes(mode: int, vertices: list[_Vertex]) -> list[list[_Vertex]]:
    if mode in (TRIANGLE_FAN, POLYGON):
        # A fan that comes full circle is its rim alone, which leaves no seam to the centre.
        is_closed = len(vertices) > 4 and (vertices[1][1] - vertices[-1][1]).getMagnitude() < 1e-4
        return [vertices[is_closed:]] if len(vertices) > 2 else []
    if mode == LINE_LOOP:
        vertices = vertices + vertices[:1]
    size, step = {
        POINTS: (1, 1),
        LINES: (2, 2),
        LINE_LOOP: (2, 1),
        LINE_STRIP: (2, 1),
        TRIANGLES: (3, 3),
        TRIANGLE_STRIP: (3, 1),
        QUADS: (4, 4),
    }[mode]
    return [vertices[start : start + size] for start in range(0, len(vertices) - size + 1, step)]
