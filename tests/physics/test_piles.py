"""Balls at rest on each other."""

import numpy as np
import pytest

from glsim.physics import BallWorld
from tests.physics.scenes import DT, overlaps, scattered


def settle(world, seconds=5, dt=DT):
    for _ in range(round(seconds / dt)):
        world.step(dt)
    return world


def assert_at_rest(world, scale=1):
    """A ball dropped from the top of the box lands at about 6."""
    depths = overlaps(world.positions, world.radii)
    assert len(depths) > len(world)
    assert depths.mean() <= 0.025
    assert depths.max() <= 0.2
    assert np.sqrt(2 * world.kinetic_energy / world.masses.sum()) < 0.01 * scale**0.5


def test_a_pile_of_ten_thousand_comes_to_rest_and_stays():
    world = settle(BallWorld(*scattered(10_000)))
    assert_at_rest(world)
    before = world.positions.copy()
    assert_at_rest(settle(world, 1))
    assert np.median(np.abs(world.positions - before)) < 0.02 * world.radii.mean()


@pytest.mark.parametrize(
    "options",
    [
        {"restitution": 0, "wall_restitution": 0},
        {"restitution": 0.9, "wall_restitution": 1},
        {"restitution": 1},
        {"floor_friction": 0.5},
        {"gravity": (5, 5), "lid": True},
        {"masses": np.geomspace(1, 100, 600)},
    ],
    ids=lambda options: " ".join(options),
)
def test_piles_rest_under_other_rules(options):
    assert_at_rest(settle(BallWorld(*scattered(600, seed=1), **options), 8, 1 / 60))


@pytest.mark.parametrize("scale", [0.05, 100])
def test_piles_rest_at_other_scales(scale):
    box = np.array([-1, -1, 1, 1]) * scale
    world = BallWorld(*scattered(600, seed=2, half_width=scale), box=box)
    assert_at_rest(settle(world, 6 * scale**0.5, 1 / 60), scale)


@pytest.mark.parametrize(
    "steps", [[0.5], [0.1], [1e-3], [1 / 60, 1e-7], [0.03, 0.001, 0.011, 0.0002]]
)
def test_piles_rest_whatever_dt_is(steps):
    world = BallWorld(*scattered(600, seed=3))
    for dt in steps * round(6 / sum(steps)):
        world.step(dt)
    assert_at_rest(world)


def test_a_pile_bears_a_ball_fifty_times_as_wide():
    positions, _ = scattered(2000, seed=4)
    world = BallWorld(positions * (1, 0.5) - (0, 0.5), 0.008)
    world.add((0, 0.5), 0.4)
    assert_at_rest(settle(world, 6))


def test_adding_and_removing_leaves_the_rest_of_a_pile_still():
    world = settle(BallWorld(*scattered(1000, seed=5)))
    for _ in range(30):
        world.add((0, 0.9), 0.01)
        world.step(DT)
        world.remove(-1)
    world.remove(world.positions[:, 1].argmax())
    assert_at_rest(settle(world, 0.05))


def test_a_pile_falls_into_the_hole_left_by_removed_balls():
    world = settle(BallWorld(*scattered(1000, seed=6)), 3)
    world.remove(world.positions[:, 1] < -0.7)
    assert_at_rest(settle(world))
    assert world.positions[:, 1].max() < -0.5


def test_balls_moved_out_of_a_pile_forget_it():
    positions, radii = scattered(300, seed=7)
    world = settle(BallWorld(positions, radii), 3)
    world.positions, world.velocities = positions, (0, 0)
    world.step(DT)
    assert np.abs(world.velocities - (0, -9.8 * DT)).max() < 0.1


def test_a_pile_moved_onto_one_spot_spreads_again():
    world = settle(BallWorld(*scattered(300, seed=8)), 3)
    world.positions = (0, 0)
    assert_at_rest(settle(world, 6))


@pytest.mark.parametrize("depth", [0.01, 0.35])
def test_a_pile_that_starts_crushed_recovers(depth):
    _, radii = scattered(2000)
    positions = np.random.default_rng(10).uniform((-1, -1), (1, depth - 1), (2000, 2))
    assert_at_rest(settle(BallWorld(positions, radii), 7))


def test_an_overfull_box_stays_finite_and_closed():
    world = BallWorld(np.random.default_rng(9).uniform(-1, 1, (300, 2)), 0.08, lid=True)
    assert np.abs(settle(world, 2).positions).max() <= 0.92
    assert np.abs(world.velocities).max() < 100
