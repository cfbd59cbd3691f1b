"""The drawing workloads in glsim. Each function returns the update() that draws one."""

import itertools
from unittest import mock

import moderngl

from glsim import *
from glsim.drawing import pen
from glsim.drawing.viewport import View
from glsim.examples.two_balls import RigidCircle
from glsim.hosts.offscreen import offscreen
from glsim.render.renderer import Layer, Renderer
from tests.benchmarks import workloads
from tests.benchmarks.workloads import (
    BALL_RADIUS,
    BOX,
    DISC_RADIUS,
    DOT_RADIUS,
    INNER,
    LINE,
    OUTER,
    SIZE,
)


def _items(scene):
    places = [vec2(*position) for position in scene.positions]
    colors = [RGB(*color) for color in scene.colors]
    return list(zip(places, colors, scene.angles.tolist(), strict=True))


def balls(scene):
    """The six calls of RigidCircle.draw, over a plain list as the peers have."""
    items, black = _items(scene), Colors.black

    def update():
        for place, color, _ in items:
            beginTransformation()
            translate(place)
            drawFilledCircle(color, BALL_RADIUS - 1e-3)
            setLineWidth(2.0)
            drawWiredCircle(black, BALL_RADIUS)
            endTransformation()

    return update


def rigid_circles(scene):
    """The same through the example's own class, with its members and Colors.black."""
    bodies = []
    for place, color, _ in _items(scene):
        body = RigidCircle()
        body.pos, body.color, body.radius = place, color, BALL_RADIUS
        bodies.append(body)

    def update():
        for body in bodies:
            body.draw()

    return update


def stars(scene):
    items, turn = _items(scene), 0.0

    def update():
        nonlocal turn
        turn += 1.0
        for place, color, angle in items:
            beginTransformation()
            translate(place)
            rotate(angle + turn)
            drawFilledStar(color, OUTER, INNER)
            endTransformation()

    return update


def mixed(scene):
    items = [(index % 4, p, c, p + LINE) for index, (p, c, _) in enumerate(_items(scene))]
    width, height = BOX

    def update():
        setLineWidth(2.0)
        for kind, place, color, end in items:
            if kind == 2:
                drawLine(color, place, color, end)
                continue
            beginTransformation()
            translate(place)
            if kind == 0:
                drawFilledCircle(color, DISC_RADIUS)
            elif kind == 1:
                drawFilledBox(color, width, height)
            else:
                drawFilledStar(color, OUTER, INNER)
            endTransformation()

    return update


def array(scene):
    return lambda: drawFilledCircles(scene.colors, scene.positions, DOT_RADIUS)


def boxes(scene):
    items, side = _items(scene), workloads.BOX_SIDE / workloads.pixels(1)

    def update():
        for place, color, _ in items:
            beginTransformation()
            translate(place)
            drawFilledBox(color, side, side)
            endTransformation()

    return update


def sprites(scene):
    items, image = _items(scene), ImageObject(workloads.sprite())
    side = workloads.SPRITE_SIDE / workloads.pixels(1)

    def update():
        for place, _, _ in items:
            beginTransformation()
            translate(place)
            scale(side, side)
            image.draw()
            endTransformation()

    return update


def triangles(scene):
    items = [(c, *(p + corner for corner in workloads.TRIANGLE)) for p, c, _ in _items(scene)]

    def update():
        for color, a, b, c in items:
            drawFilledTriangle(color, a, b, c)

    return update


def arrows(scene):
    items, head = [(c, p, p + workloads.ARROW) for p, c, _ in _items(scene)], workloads.ARROW_HEAD

    def update():
        for color, tail, tip in items:
            drawArrow(color, tail, tip, head)

    return update


def labels(scene):
    items, size = _items(scene), workloads.LABEL_EM / workloads.pixels(1)
    texts = workloads.new_labels(len(items))

    def update():
        for (place, color, _), text in zip(items, next(texts), strict=True):
            beginTransformation()
            translate(place)
            drawText(color, text, size)
            endTransformation()

    return update


def frame_of(workload, scene):
    update, host = globals()[workload](scene), offscreen()

    def frame():
        drawing, _ = pen.record(update)
        with host.context:
            host.renderer.draw([Layer(drawing, View(SIZE))])
            host.context.finish()

    return frame


def cpu_share_of(workload, scene):
    """A frame as on a GPU, less the draw calls themselves. The scene turns, so nothing repeats."""
    update, context, angles = globals()[workload](scene), offscreen().context, itertools.count(1)
    with context:
        renderer, target = Renderer(context, software=False), context.simple_framebuffer((1, 1))

    def frame():
        drawing, _ = pen.record(lambda: (rotate(next(angles) % 50 / 10 + 0.1), update()))
        with context, mock.patch.object(moderngl.VertexArray, "render", lambda *_, **__: None):
            renderer.draw([Layer(drawing, View(SIZE))], target)

    return frame
