"""The BallWorld examples run for 600 frames, and show what they set out to teach."""

import math

import numpy as np
import pytest

from glsim import *
from glsim.examples import ball_pit, gas
from glsim.random_numbers import seed_run
from tests.physics.scenes import overlaps


def start(example, seed=1):
    seed_run(seed)
    game = example()
    return game, Headless(game)


def tap_reset(play):
    play.press(GLFW_KEY_R)
    play.release(GLFW_KEY_R)
    play.step(2)


def test_the_pit_settles_and_the_mouse_pours_and_stirs():
    pit, play = start(ball_pit.BallPit)
    count = len(pit.world)
    play.move_cursor((0.3, 0.5))
    play.press(GLFW_MOUSE_BUTTON_LEFT)
    play.step(40).release(GLFW_MOUSE_BUTTON_LEFT)
    play.step(560)
    assert len(pit.world) == len(pit.colors) == count + 120
    assert overlaps(pit.world.positions, pit.world.radii).mean() < 0.025
    assert np.abs(pit.world.velocities).mean() < 0.01

    before = pit.world.positions.copy()
    for frame in range(40):
        play.move_cursor((-0.8 + 0.04 * frame, -0.6))
        play.step().press(GLFW_MOUSE_BUTTON_RIGHT)
    assert (pit.world.positions[:, 0] - before[:, 0] > 0.5).sum() > 50

    play.release(GLFW_MOUSE_BUTTON_RIGHT)
    tap_reset(play)
    assert len(pit.world) == len(pit.colors) == count


def test_pouring_stops_when_the_pit_is_full(monkeypatch):
    pit, play = start(ball_pit.BallPit)
    monkeypatch.setattr(ball_pit, "MOST_BALLS", len(pit.world) + 10)
    play.press(GLFW_MOUSE_BUTTON_LEFT)
    play.step(10)
    assert len(pit.world) == ball_pit.MOST_BALLS


def distance_from_maxwell(game):
    """Kolmogorov and Smirnov's statistic: chance keeps it under 0.04 for 2,500 balls."""
    squares = np.sort((game.world.velocities**2).sum(axis=1))
    return np.abs(1 - np.exp(-squares / squares.mean()) - np.linspace(0, 1, len(squares))).max()


def test_the_gas_settles_on_the_curve_drawn_over_it():
    game, play = start(gas.Gas)
    energy = game.world.kinetic_energy
    assert distance_from_maxwell(game) > 0.5
    play.step(600)
    assert distance_from_maxwell(game) < 0.04
    assert game.world.kinetic_energy == pytest.approx(energy)
    curve = gas.maxwell((gas.EDGES[:-1] + gas.EDGES[1:]) / 2, gas.START_SPEED**2)
    assert curve.max() == pytest.approx(math.sqrt(2 / math.e) / gas.START_SPEED, rel=0.01)
    assert np.abs(game.densities - curve).max() < 0.15 * curve.max()

    play.press(GLFW_KEY_UP)
    play.step(50).release(GLFW_KEY_UP)
    assert game.world.kinetic_energy > 1.5 * energy
    tap_reset(play)
    assert game.world.kinetic_energy == pytest.approx(energy)


@pytest.mark.parametrize("example", [ball_pit.BallPit, gas.Gas])
def test_a_seed_fixes_the_run(example):
    def positions(seed):
        game, play = start(example, seed)
        play.step(5)
        return game.world.positions.tobytes()

    assert positions(1) == positions(1) != positions(2)
