"""The drawing workloads in glsim. Each function returns the update() that draws one."""

from glsim import *
from glsim.drawing import pen
from glsim.drawing.viewport import View
from glsim.examples.two_balls import RigidCircle
from glsim.hosts.offscreen import offscreen
from glsim.render.renderer import Layer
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


def frame_of(workload, scene):
    update, host = globals()[workload](scene), offscreen()

    def frame():
        drawing, _ = pen.record(update)
        with host.context:
            host.renderer.draw([Layer(drawing, View(SIZE))])
            host.context.finish()

    return frame
