"""Lecture-style work, timed on request on whichever core this process imports.

Each line of input names a function here, with its arguments. The answer is one turn's seconds.
"""

import contextlib
import ctypes
import functools
import inspect
import io
import itertools
import runpy
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from glsim import *
from glsim.drawing import pen
from glsim.examples import two_balls
from glsim.hosts.offscreen import offscreen
from glsim.random_numbers import seed_run
from glsim.render.renderer import Layer, Renderer, View
from tests.benchmarks.workloads import BALL_RADIUS, SIZE, Scene

HERE = Path(__file__).parent
CALLS = 10_000  # in a turn of `update` or `pair`
SPRINGS = 3_000
DRAWN = Scene.of(10_000)


def _balls(vector, scene):
    """Make balls from the text of the example's class, with this class for its vectors."""
    names = vars(two_balls) | {"vec2": vector}
    if vector is not vec2:  # So that the peer's class has no glsim member to slow it.
        names["Colors"] = SimpleNamespace(hotpink=None)
    exec(inspect.getsource(two_balls.RigidCircle), names)
    balls = [names["RigidCircle"]() for _ in scene.positions]
    for ball, (x, y), color in zip(balls, scene.positions.tolist(), scene.colors, strict=True):
        ball.pos, ball.vel = vector(0.7 * x, 0.7 * y), vector(y, x)
        ball.color, ball.radius = RGB(color), BALL_RADIUS
    return balls


def _vector(library):
    if library == "glsim":
        return vec2
    from tests.benchmarks.with_pygame import pygame

    return pygame.Vector2


def update(library):
    balls = _balls(_vector(library), Scene.of(CALLS // 20)) * 20

    def turn():
        for ball in balls:
            ball.update(1e-6)

    return turn


def pair(library):
    balls = _balls(_vector(library), Scene.of(CALLS // 20))

    def ours():
        for a in balls[:20]:
            for b in balls:
                if (a.pos - b.pos).getMagnitude() <= a.radius + b.radius:
                    pass

    def theirs():
        for a in balls[:20]:
            for b in balls:
                if (a.pos - b.pos).magnitude() <= a.radius + b.radius:
                    pass

    return ours if library == "glsim" else theirs


def springs(library):
    """A hanging chain, as the lecture's mass-spring system writes it."""
    vector = _vector(library)
    balls = _balls(vector, Scene.of(SPRINGS + 1))
    for index, ball in enumerate(balls):
        ball.pos, ball.vel = vector(0.01 * index, 0.0), vector(0.0, 0.0)

    text = inspect.getsource(_step_chain)
    if library != "glsim":
        text = text.replace("getMagnitude", "magnitude").replace("getDotProduct", "dot")
    names = {"vec2": vector, "itertools": itertools}
    exec(text, names)
    return functools.partial(names["_step_chain"], balls, 1e-4)


def _step_chain(balls, dt):
    rest_length, stiffness, damping, gravity = 0.01, 200.0, 2.0, vec2(0.0, -9.8)
    for rb0, rb1 in itertools.pairwise(balls):
        distance = (rb1.pos - rb0.pos).getMagnitude()
        direction = (rb1.pos - rb0.pos) / distance
        force = direction * -(distance - rest_length) * stiffness
        force += direction * -(rb1.vel - rb0.vel).getDotProduct(direction) * damping
        rb0.vel -= force / rb0.mass * dt
        rb1.vel += force / rb1.mass * dt
    for ball in balls[1:]:
        ball.vel += gravity * dt
        ball.pos += ball.vel * dt


def frame():
    balls, host = _balls(vec2, DRAWN), offscreen()
    for ball, place in zip(balls, DRAWN.positions, strict=True):
        ball.pos = place
    with host.context:
        renderer = Renderer(host.context)
        target = host.context.simple_framebuffer(SIZE)

    def draw():
        for ball in balls:
            ball.draw()

    def turn():
        drawing, _ = pen.record(draw)
        with host.context:
            renderer.draw([Layer(drawing, View(SIZE))], target)
            host.context.finish()

    return turn


def pygame_frame():
    from tests.benchmarks import with_pygame

    return with_pygame.frame_of("balls", DRAWN, smooth=True)


def _gas(count):
    from glsim.examples.many_balls import Example

    seed_run(1)
    game = Example(count)
    for _ in range(40):  # They start on a lattice, where none touch.
        pen.record(game.update)
    return game


def many_balls(count):
    return functools.partial(pen.record, _gas(count).update)


def pairs_beside_a_giant(count):
    balls = _gas(count).balls
    balls[0].radius *= 50
    return lambda: touchingPairs(balls)


def all_pairs_in_cpp(count):
    compile_it = ["g++", "-O2", "-shared", "-fPIC", HERE / "all_pairs.cpp", "-o", "all_pairs.so"]
    subprocess.run(compile_it, check=True)
    step = ctypes.CDLL("./all_pairs.so").update
    balls = np.float32([(*b.pos, *b.vel, b.radius, b.mass) for b in _gas(count).balls])
    return lambda: step(balls.ctypes, count, ctypes.c_float(0.4 / 60))


def port():
    source = HERE.parent / "port" / "faults" / "copy_in_range_for.cpp"
    command = [sys.executable, "-m", "glsim", "port", source, "-o", "port.py"]
    subprocess.run(command, check=True, capture_output=True)

    def turn():
        with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
            runpy.run_path("port.py", run_name="__main__")
        assert printed.getvalue() == "120\n"

    return turn


def start_up():
    return lambda: subprocess.run([sys.executable, "-c", "import glsim"], check=True)


if __name__ == "__main__":
    prepared = functools.cache(lambda request: eval(request))
    for request in sys.stdin:
        turn = prepared(request)
        started = time.perf_counter()
        turn()
        print(time.perf_counter() - started, flush=True)
