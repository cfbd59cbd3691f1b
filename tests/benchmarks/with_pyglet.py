"""The drawing workloads in pyglet: shapes made once in a Batch, and moved every frame."""

import functools
import sys

import pyglet

from tests.benchmarks.workloads import (
    BALL_RADIUS,
    BOX,
    DISC_RADIUS,
    INNER,
    LINE,
    OUTER,
    SIZE,
    pixels,
)

pyglet.options.headless = sys.platform == "linux"
pyglet.options.debug_gl = False


@functools.cache
def _window():
    return pyglet.window.Window(*SIZE, visible=False)


def _shapes_at(workload, index, x, y, color, batch):
    shapes = pyglet.shapes
    if workload == "balls":
        # A disc on a black one is the cheapest rim.
        radius = pixels(BALL_RADIUS)
        return [
            shapes.Circle(x, y, radius + 1, color=(0, 0, 0), batch=batch),
            shapes.Circle(x, y, radius - 1, color=color, batch=batch),
        ]
    kind = 3 if workload == "stars" else index % 4
    if kind == 0:
        return [shapes.Circle(x, y, pixels(DISC_RADIUS) + 1, color=color, batch=batch)]
    if kind == 1:
        return [shapes.Rectangle(x, y, *map(pixels, BOX), color=color, batch=batch)]
    if kind == 2:
        end = (x + pixels(LINE[0]), y + pixels(LINE[1]))
        return [shapes.Line(x, y, *end, thickness=2, color=color, batch=batch)]
    return [shapes.Star(x, y, pixels(OUTER), pixels(INNER), 5, color=color, batch=batch)]


def frame_of(workload, scene):
    window = _window()
    window.switch_to()
    batch, turn = pyglet.graphics.Batch(), 0.0
    rows = zip(scene.in_pixels(y_down=False).tolist(), scene.colors.tolist(), strict=True)
    items = [
        (shape, tuple(place), float(scene.angles[index]))
        for index, (place, color) in enumerate(rows)
        for shape in _shapes_at(workload, index, *place, tuple(color), batch)
    ]

    def frame():
        nonlocal turn
        turn += 1.0
        window.switch_to()
        pyglet.gl.glClearColor(1, 1, 1, 1)
        window.clear()
        if workload == "stars":
            for shape, _, angle in items:
                shape.rotation = angle + turn
        else:
            for shape, place, _ in items:
                shape.position = place
        batch.draw()
        pyglet.gl.glFinish()

    return frame
