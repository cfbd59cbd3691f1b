import math

import numpy as np
import pytest

from glsim import *
from glsim.examples.two_balls import Example, RigidCircle
from tests.pictures import REFERENCE, assert_matches, ink

TRAJECTORY = np.loadtxt(REFERENCE / "two_balls.csv", delimiter=",", skiprows=1)[:, 1:]


def state(game):
    return [*game.rb0.pos, *game.rb0.vel, *game.rb1.pos, *game.rb1.vel]


def test_the_trajectory_is_that_of_the_cpp_program():
    game = Example()
    run, states = Headless(game), [state(game)]
    for _ in range(900):
        run.step()
        states.append(state(game))
    assert np.abs(states - TRAJECTORY).max() < 1e-5


@pytest.mark.parametrize("frame", [1, 21, 90])
def test_the_pictures_are_those_of_the_cpp_program(frame, tmp_path):
    pixels = Headless(Example()).step(frame).pixels()
    assert_matches(REFERENCE / f"two_balls_{frame}.png", pixels, tmp_path)


def test_coincident_balls_stay_finite():
    game = Example()
    game.rb1.pos, game.rb1.vel = game.rb0.pos, game.rb0.vel
    run = Headless(game, (64, 48)).step(120)
    assert all(map(math.isfinite, state(game)))
    assert ink(run.pixels()).any()


@pytest.mark.parametrize(
    ("place", "leaving"), [((0.99, 0), (-0.01, 0)), ((-0.99, 0), (0.01, 0)), ((0, -0.99), (0, 1))]
)
def test_a_ball_that_is_leaving_a_wall_does_not_bounce_again(place, leaving):
    ball = RigidCircle()
    ball.pos, ball.vel = place, leaving
    ball.update(0.001)
    assert ball.vel.getDotProduct(leaving) > 0.98 * vec2(leaving).getDotProduct(leaving)


def test_a_real_tap_on_r_resets_the_real_viewer(desktop):
    (desktop.folder / "spy.py").write_text(
        "from glsim.examples.two_balls import Example\n"
        "class Spy(Example):\n"
        "    def update(self):\n"
        "        super().update()\n"
        "        print(self.rb0.pos.x, flush=True)\n"
        "Spy().run()\n"
    )
    desktop.open("spy.py")
    assert "R to reset" in desktop.do("getwindowname", desktop.window)
    desktop.wait_frames(30)
    desktop.do("key", "--delay", 0, "r")
    desktop.wait_frames(40)
    assert desktop.quit() == 0
    xs = desktop.reports
    assert xs.count(-0.8) == 1
    assert xs[xs.index(-0.8) :][:20] == pytest.approx(TRAJECTORY[:20, 0], abs=1e-5)
