"""A port of lecture 3.2 moves and looks as the C++ engine's did."""

import numpy as np
import pytest

from glsim import Headless
from tests.pictures import REFERENCE, assert_matches
from tests.port.programs import HERE


@pytest.fixture
def game(workshop):
    return workshop.load(workshop.port(HERE / "two_balls"))["TwoBalls"]()


def test_the_trajectory(game):
    reference = np.loadtxt(REFERENCE / "two_balls.csv", delimiter=",", skiprows=1)[:, 1:]
    run, states = Headless(game), []
    for _ in reference:
        states.append([*game.small.pos, *game.small.vel, *game.large.pos, *game.large.vel])
        run.step()
    assert np.abs(states - reference).max() < 1e-5


def test_the_pictures(game, tmp_path):
    run = Headless(game)
    for frame in (1, 21, 90):
        pixels = run.step(frame - run.frame).pixels()
        assert_matches(REFERENCE / f"two_balls_{frame}.png", pixels, tmp_path)
