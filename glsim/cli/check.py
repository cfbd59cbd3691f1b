"""Say what this machine has, and whether it draws correctly and quickly."""

import argparse
import platform
import statistics
import time
from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import glsim
from glsim.drawing import fonts, pen
from glsim.drawing.viewport import View
from glsim.examples.two_balls import RigidCircle
from glsim.hosts.offscreen import offscreen
from glsim.render.renderer import Layer
from glsim.support import compiled
from glsim.support.errors import tell

_PACKAGES = "moderngl glcontext moderngl-window glfw PyGLM numpy pillow miniaudio"
_EXTRAS = "numba av libclang-ng"
_BALLS, _FRAMES, _WINDOW = 10_000, 15, (1280, 960)

_SIDE, _SAMPLES = 128, 6  # A scene's pixels along a side, and the geometry's along a pixel.
_PIXEL = 2 / _SIDE
# How far a pixel, and the mean of a 4x4 block, may be from the geometry, as a share of black.
_PIXEL_ERROR, _BLOCK_ERROR = 0.45, 0.06
_BLACK, _GLASS = (0, 0, 0), (0.0, 0.0, 0.0, 0.5)

Array = NDArray[Any]


def _tiles() -> None:
    for column, row in np.ndindex(17, 17):
        with glsim.transformation():
            glsim.translate(0.2 * column - 1.6, 0.2 * row - 1.6)
            glsim.drawFilledSquare(_BLACK, 0.2)


def _ellipse() -> None:
    glsim.setLineWidth(0)
    glsim.scale(1, 0.4)
    glsim.drawFilledCircle(_BLACK, 0.8)


def _in_star(x: Array, y: Array) -> Array:
    angle = abs((np.arctan2(x, y) + np.pi / 5) % (0.4 * np.pi) - np.pi / 5)
    notch = 0.4 * np.exp(0.2j * np.pi)
    return np.asarray(((np.hypot(x, y) * np.exp(1j * angle) - 0.8) / (notch - 0.8)).imag > 0)


def _near_square(x: Array, y: Array) -> Array:
    beyond = np.hypot(np.maximum(abs(x) - 0.5, 0), np.maximum(abs(y) - 0.5, 0))
    return np.asarray((beyond < 3 * _PIXEL) & (np.maximum(abs(x), abs(y)) > 0.5 - 3 * _PIXEL))


_SQUARE = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)]
# For each scene: what draws it, with lines 6 pixels wide; and how dark it is at (x, y).
SCENES: dict[str, tuple[Callable[[], object], Callable[[Array, Array], Array]]] = {
    "disc": (
        lambda: glsim.drawFilledCircle(_BLACK, 0.7),
        lambda x, y: np.hypot(x, y) < 0.7 + 3 * _PIXEL,
    ),
    "ring": (
        lambda: glsim.drawWiredCircle(_BLACK, 0.7),
        lambda x, y: abs(np.hypot(x, y) - 0.7) < 3 * _PIXEL,
    ),
    "ellipse": (_ellipse, lambda x, y: np.hypot(x, y / 0.4) < 0.8),
    "star": (lambda: glsim.drawFilledStar(_BLACK, 0.8, 0.4), _in_star),
    "line": (
        lambda: glsim.drawLine(_BLACK, (-0.8, 0), _GLASS, (0.8, 0)),
        lambda x, y: (abs(x) < 0.8) * (abs(y) < 3 * _PIXEL) * (0.75 - x / 3.2),
    ),
    "triangle": (
        lambda: glsim.drawFilledTriangle(_BLACK, (-0.6, -0.6), (0.6, -0.6), (0.6, 0.6)),
        lambda x, y: (y > -0.6) & (x < 0.6) & (y < x),
    ),
    "outline": (lambda: glsim.drawWiredSquare(_BLACK, 1), _near_square),
    "polyline": (lambda: glsim.drawPolyline(_GLASS, _SQUARE), lambda x, y: _near_square(x, y) / 2),
    "tiles": (_tiles, lambda x, y: np.ones_like(x)),
    "picture": (
        lambda: glsim.ImageObject(np.array([[0.0, 0.4], [0.4, 0.4]]), smooth=False).draw(),
        lambda x, y: (np.maximum(abs(x), abs(y)) < 0.5) * (0.6 + 0.4 * (x < 0) * (y > 0)),
    ),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Paste what it prints into a bug report. It exits with 1 if a picture is wrong."


def execute(args: argparse.Namespace) -> int:
    for title, value in _facts():
        _show(title, value)
    wrong = []
    for name, scene in SCENES.items():
        pixel, block = _errors(*scene)
        if pixel > _PIXEL_ERROR or block > _BLOCK_ERROR:
            wrong.append(name)
        verdict = "WRONG" if name in wrong else "right"
        _show(name, f"{verdict} (worst pixel {pixel:.0%} off, worst block {block:.0%})")
    recording, drawing = _milliseconds()
    _show(f"{_BALLS:,} balls", f"{recording:.1f} ms to record, {drawing:.1f} ms to draw")
    if wrong:
        tell(f"this machine draws {', '.join(wrong)} wrongly: update the graphics driver")
    return 1 if wrong else 0


def _show(title: str, value: str) -> None:
    print(f"{title:14}{value}", flush=True)


def _version(package: str) -> str:
    try:
        return f"{package} {metadata.version(package)}"
    except metadata.PackageNotFoundError:
        return f"no {package}"


def _facts() -> Iterator[tuple[str, str]]:
    """OpenGL comes last, so that the rest is shown where it fails."""
    yield "glsim", f"{_version('glsim').removeprefix('glsim ')}, {compiled.describe()}"
    yield "Python", f"{platform.python_version()} on {platform.platform()}"
    yield "packages", ", ".join(map(_version, _PACKAGES.split()))
    yield "extras", ", ".join(map(_version, _EXTRAS.split()))
    yield (
        "fonts",
        ", ".join(Path(name).name or "built in" for name in fonts.typefaces(fonts.BUILT_IN)),
    )
    korean = any(fonts.has(name, "한") for name in fonts.typefaces(fonts.BUILT_IN))
    yield "Hangul", "yes" if korean else "no font has it"
    with offscreen().context as context:
        info = context.info
    yield "renderer", f"{info['GL_RENDERER']}, by {info['GL_VENDOR']}"
    yield "OpenGL", info["GL_VERSION"]


def _block_means(values: Array, side: int) -> Array:
    return np.asarray(values.reshape(-1, side, len(values) // side, side).mean(axis=(1, 3)))


def _errors(
    draw: Callable[[], object], darkness: Callable[[Array, Array], Array]
) -> tuple[float, float]:
    """Draw a scene moved and turned, and return its worst pixel's and worst block's error."""

    def moved() -> None:
        glsim.setLineWidth(6)
        glsim.translate(0.05, -0.03)
        glsim.rotate(20)
        draw()

    pixels = offscreen().pixels([Layer(pen.record(moved)[0], View((_SIDE, _SIDE)))])
    across = (np.arange(_SIDE * _SAMPLES) + 0.5) * _PIXEL / _SAMPLES - 1
    places = (across - 1j * across[:, None] - (0.05 - 0.03j)) * np.exp(-1j * np.radians(20))
    expected = _block_means(darkness(places.real, places.imag), _SAMPLES)
    error = 1 - pixels.mean(axis=2) / 255 - expected
    return abs(error).max(), abs(_block_means(error, 4)).max()


def _milliseconds() -> tuple[float, float]:
    """Return the median times to record the lecture's balls, and to draw them."""
    balls = [RigidCircle() for _ in range(_BALLS)]
    places = np.random.default_rng(0).uniform((-1.3, -1.0), (1.3, 1.0), (_BALLS, 2))
    for ball, place in zip(balls, places, strict=True):
        ball.pos, ball.radius = glsim.vec2(place), 0.01

    def update() -> None:
        for ball in balls:
            ball.draw()

    host, recording, drawing = offscreen(), [], []
    for _ in range(_FRAMES):
        start = time.perf_counter()
        frame, _ = pen.record(update)
        recorded = time.perf_counter()
        with host.context:
            host.renderer.draw([Layer(frame, View(_WINDOW))])
            host.context.finish()
        recording.append(recorded - start)
        drawing.append(time.perf_counter() - recorded)
    return 1e3 * statistics.median(recording), 1e3 * statistics.median(drawing)
