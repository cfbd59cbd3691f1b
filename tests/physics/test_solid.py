"""Balls are solid whatever their masses, and hits in a crowd go as they do one by one."""

import math

import numpy as np
import pytest

from glsim.physics import BallWorld
from tests.physics.scenes import ELASTIC, overlaps, run, scattered

FLAT = {"gravity": (0, 0), "box": (-50, -50, 50, 50)}


def tower(radii, masses, drop=0.0, floor=-1.0, **options):
    heights = floor + np.cumsum(2 * np.array(radii)) - radii
    heights[-1] += drop
    return BallWorld(np.column_stack([0 * heights, heights]), radii, masses=masses, **options)


def assert_stands(world, dt=1 / 60):
    radii = world.radii
    for frame in range(round(4 / dt)):
        world.step(dt)
        depths = radii[1:] + radii[:-1] - np.diff(world.positions[:, 1])
        deepest = (depths / np.minimum(radii[1:], radii[:-1])).max()
        assert deepest < 0.7
        if frame * dt > 3:
            assert deepest <= 0.2 and np.abs(world.velocities).max() < 1e-3


@pytest.mark.parametrize("ratio", [2, 20, 30, 1000])
@pytest.mark.parametrize("radii", [(0.1, 0.1), (0.03, 0.15), (0.1, 0.03)])
@pytest.mark.parametrize("drop", [0, 0.5])
def test_a_heavy_ball_rests_on_a_light_one(ratio, radii, drop):
    assert_stands(tower(radii, [1, ratio], drop), dt=1 / 30 if drop else 1 / 60)


@pytest.mark.parametrize("restitution", [0, 0.9])
@pytest.mark.parametrize("masses", [(1, 1, 1000), (1000, 1, 1000), (1, 30, 1000)])
def test_a_heavy_ball_lands_on_a_tower(masses, restitution):
    assert_stands(tower((0.1, 0.1, 0.1), masses, 0.3, restitution=restitution))


def test_a_large_ball_rests_on_a_small_one_on_a_wall():
    world = tower((0.03, 0.15), None, floor=-0.5)
    world.add_wall((-1, -0.5), (1, -0.5))
    assert_stands(world)
    assert world.positions[0, 1] == pytest.approx(-0.47)


def test_a_pile_of_very_mixed_masses_rests():
    positions, radii = scattered(60, seed=2)
    world = run(BallWorld(positions, radii, masses=np.geomspace(1, 1000, 60)), 600, 1 / 60)
    assert overlaps(world.positions, radii).max() <= 0.2
    assert np.abs(world.velocities).max() < 0.02


def one_by_one(ratio):
    """The last speeds of a light ball between a wall and a heavy one, and the number of hits."""
    light, heavy, hits = 0.0, -1.0, 0
    while light < 0 or light > heavy:
        centre = (light + ratio * heavy) / (1 + ratio)
        light, heavy = (
            (2 * centre - light, 2 * centre - heavy) if light > heavy else (-light, heavy)
        )
        hits += 1
    return light, heavy, hits


@pytest.mark.parametrize(("ratio", "digits_of_pi"), [(1, 3), (100, 31), (1e4, 314), (1e6, 3141)])
@pytest.mark.parametrize("dt", [0.1, 1 / 60])
@pytest.mark.parametrize(("gravity", "wall"), [(0, False), (0, True), (-9.8, False), (-9.8, True)])
def test_a_squeezed_elastic_ball_counts_pi(ratio, digits_of_pi, dt, gravity, wall):
    world = BallWorld(
        [(-0.8, -0.95), (-0.5, -0.95)],
        0.05,
        [(0, 0), (-1, 0)],
        masses=[1, ratio],
        gravity=(0, gravity),
        box=(-2 if wall else -1, -1, 99, 1),
        record_hits=True,
        **ELASTIC,
    )
    if wall:
        world.add_wall((-1, -1), (-1, 1))
    hits = 0
    for _ in range(round(4 / dt)):
        world.step(dt)
        hits += len(world.hits) + len(world.wall_hits)
        assert world.positions[1, 0] - world.positions[0, 0] > 0.1 - 1e-6
    *speeds, expected_hits = one_by_one(ratio)
    assert world.velocities[:, 0] == pytest.approx(speeds, abs=1e-6)
    assert hits == expected_hits == digits_of_pi


@pytest.mark.parametrize(("restitution", "energy"), [(0.99, 0.952), (0.9999, 0.9995), (1, 1)])
@pytest.mark.parametrize("gap", [0, 0.001])
@pytest.mark.parametrize("dt", [1 / 60, 1 / 2000])
def test_five_balls_that_hit_five_send_five_on(restitution, energy, gap, dt):
    x = np.arange(10) * (0.1 + gap) - 0.02 * (np.arange(10) < 5)
    velocities = [(1, 0)] * 5 + [(0, 0)] * 5
    world = BallWorld(
        np.column_stack([x, 0 * x]), 0.05, velocities, restitution=restitution, **FLAT
    )
    before = world.kinetic_energy
    run(world, round(0.3 / dt), dt)
    assert world.kinetic_energy / before == pytest.approx(energy, abs=0.002)
    assert world.velocities[:, 0] == pytest.approx([0] * 5 + [1] * 5, abs=0.03)


def test_a_nearly_elastic_gas_keeps_nearly_all_its_energy_however_crowded():
    positions, radii = scattered(400, fill=0.6)
    velocities = np.random.default_rng(0).normal(0, 1, (400, 2))
    world = BallWorld(positions, radii, velocities, gravity=(0, 0), **ELASTIC)
    world.restitution, before = 1 - 1e-6, world.kinetic_energy
    assert run(world, 100, 1 / 60).kinetic_energy == pytest.approx(before, rel=1e-3)


@pytest.mark.parametrize("seed", range(12))
def test_a_dead_centre_hit_on_two_balls_is_symmetric(seed):
    random = np.random.default_rng(seed)
    angle, restitution = random.uniform(0, math.tau), [1, 0.5, 0][seed % 3]
    turn = np.array([(math.cos(angle), math.sin(angle)), (-math.sin(angle), math.cos(angle))])
    order = random.permutation(3)
    positions = np.array([(-0.5, 0), (0, 0.1), (0, -0.1)])[order] @ turn
    velocities = np.array([(1, 0), (0, 0), (0, 0)])[order] @ turn
    world = run(BallWorld(positions, 0.1, velocities, restitution=restitution, **FLAT), 40, 1 / 60)
    along = 0.3 * (1 + restitution)
    expected = [(1 - 2 * along, 0), (along, along / 3**0.5), (along, -along / 3**0.5)]
    assert world.velocities @ turn.T == pytest.approx(np.array(expected)[order], abs=1e-6)


def test_a_break_keeps_its_energy_and_its_mirror_symmetry():
    rack = [(0.1 * 3**0.5 * row, 0.2 * i - 0.1 * row) for row in range(5) for i in range(row + 1)]
    world = BallWorld([(-0.5, 0), *rack], 0.1, [(2, 0)] + [(0, 0)] * 15, restitution=1, **FLAT)
    run(world, 30, 1 / 60)
    assert world.kinetic_energy == pytest.approx(0.02)
    mirrored = [0] + [
        1 + row * (row + 1) // 2 + row - i for row in range(5) for i in range(row + 1)
    ]
    assert world.velocities[mirrored] * (1, -1) == pytest.approx(world.velocities, abs=1e-5)
