"""The BallWorld examples run, and show what they set out to teach."""

import math

import numpy as np
import pytest

from glsim import *
from glsim.examples import ball_pit, galton_board, gas, merge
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
    peak = gas.maxwell(gas.START_SPEED / math.sqrt(2), gas.START_SPEED**2)
    assert peak == pytest.approx(math.sqrt(2 / math.e) / gas.START_SPEED)

    play.press(GLFW_KEY_UP)
    play.step(50).release(GLFW_KEY_UP)
    assert game.world.kinetic_energy > 1.5 * energy
    tap_reset(play)
    assert game.world.kinetic_energy == pytest.approx(energy)


def test_the_gas_has_the_pressure_of_hard_discs_before_and_after_the_piston_heats_it():
    game, play = start(gas.Gas)
    energy = game.world.kinetic_energy
    for pushed_frames in (0, 850):
        play.press(GLFW_KEY_LEFT)
        play.step(pushed_frames).release(GLFW_KEY_LEFT)
        play.step(gas.AVERAGED_FRAMES + 50)
        left, bottom, right, top = game.world.box
        area = (right - left) * (top - bottom)
        filled = len(game.world) * math.pi * gas.RADIUS**2 / area
        ideal = game.world.kinetic_energy / area
        virial = 1 + 2 * filled + 3.128 * filled**2 + 4.258 * filled**3
        assert play.plots["measured"] == pytest.approx(ideal * virial, rel=0.05)
        assert play.plots["measured"] == pytest.approx(play.plots["hard discs"], rel=0.05)
        assert play.plots["measured"] > 1.08 * ideal
    assert game.world.box[2] == pytest.approx(0.15 - 850 / 60 * gas.PISTON_SPEED, abs=0.002)
    assert game.world.kinetic_energy > 2 * energy


def test_the_galton_board_spreads_its_balls_like_a_random_walk():
    game, play = start(galton_board.GaltonBoard)
    play.step(galton_board.BALLS * galton_board.FRAMES_PER_BALL + 250)
    bins = np.array(game.landed_bins())
    assert len(bins) == galton_board.BALLS
    assert bins.std() == pytest.approx(math.sqrt(galton_board.ROWS) / 2, rel=0.1)
    shares = np.bincount(bins + galton_board.BINS // 2, minlength=galton_board.BINS) / len(bins)
    assert np.abs(np.cumsum(shares - galton_board.walk_chances())).max() < 0.07


def test_two_cherries_merge_and_a_full_jar_ends_the_game(monkeypatch):
    monkeypatch.setattr(merge, "LINE", -0.4)
    game, play = start(merge.Merge)
    for _ in range(2):
        game.in_hand = 0
        play.press(GLFW_MOUSE_BUTTON_LEFT)
        play.step().release(GLFW_MOUSE_BUTTON_LEFT)
        play.step(90)
    assert (game.kinds, game.score) == ([1], 1)
    assert game.world.radii == pytest.approx(merge.RADII[1])

    play.press(GLFW_MOUSE_BUTTON_LEFT)
    while not game.is_over:
        play.move_cursor((math.sin(play.frame), 0))
        assert play.step(20).frame < 20_000
    assert game.score > 50 and max(game.kinds) >= 5
    assert overlaps(game.world.positions, game.world.radii).max() < 0.5
    play.release(GLFW_MOUSE_BUTTON_LEFT)
    tap_reset(play)
    assert (len(game.world), game.score, game.is_over) == (0, 0, False)


@pytest.mark.parametrize("example", [ball_pit.BallPit, gas.Gas, galton_board.GaltonBoard])
def test_a_seed_fixes_the_run(example):
    def positions(seed):
        game, play = start(example, seed)
        play.step(5)
        return game.world.positions.tobytes()

    assert positions(1) == positions(1) != positions(2)
