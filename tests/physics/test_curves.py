"""Sliding along many short walls, against the theory of a smooth, frictionless curve."""

import math

import numpy as np
import pytest

from glsim.physics import BallWorld
from tests.physics.scenes import run, scattered

G = 9.8
OPTIONS = {"box": (-9, -9, 9, 9), "record_hits": True}


def on_circle(degrees, radius):
    return radius * np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def add_arc(world, pieces, first=180, last=360, radius=0.9, thickness=0.0):
    points = on_circle(np.linspace(first, last, pieces + 1), radius)
    world.add_wall(points[:-1], points[1:], thickness)


def energy(world, lowest=-1.0):
    return world.kinetic_energy - world.gravity[1] * world.masses @ (world.positions[:, 1] - lowest)


def assert_slides(world, seconds, dt=1 / 60):
    """Return its path, on which it keeps its energy and hits nothing."""
    before, path = energy(run(world, 1, 1e-9)), []
    for _ in range(round(seconds / dt)):
        assert not run(world, 1, dt).wall_hits
        assert energy(world) == pytest.approx(before, rel=1e-3)
        path.append(world.positions[0].copy())
    return np.array(path)


@pytest.mark.parametrize("seed", range(24))
def test_a_ball_in_any_bowl_keeps_its_energy_and_hits_nothing(seed):
    random = np.random.default_rng(seed)
    pieces, radius = int(random.choice([12, 30, 100, 400, 3000])), random.choice([0.01, 0.05, 0.3])
    thickness, restitution = random.choice([0, 0.03]), random.choice([0, 0.7, 1])
    start = on_circle(random.uniform(195, 250), 0.9 - radius - thickness)
    world = BallWorld(start, radius, wall_restitution=restitution, **OPTIONS)
    add_arc(world, pieces, thickness=thickness)
    path = assert_slides(world, 3, random.choice([1 / 15, 1 / 60, 1 / 240]))
    assert path[:, 0].max() == pytest.approx(-start[0], abs=0.02)


@pytest.mark.parametrize("pieces", [100, 400, 4000])
@pytest.mark.parametrize("dt", [1 / 30, 1 / 240])
def test_it_swings_in_a_pendulums_time(pieces, dt):
    length, swing = 0.85, math.radians(60)
    angles = (np.arange(100) + 0.5) * math.pi / 200
    integral = (math.pi / 2) * np.mean(1 / np.sqrt(1 - (math.sin(swing / 2) * np.sin(angles)) ** 2))
    quarter = math.sqrt(length / G) * integral
    world = BallWorld(on_circle(210, length), 0.05, **OPTIONS)
    add_arc(world, pieces)
    steps = round(9 * quarter / dt)
    late = -run(world, steps, 9 * quarter / steps).positions[0, 0] / world.velocities[0, 0]
    assert abs(late) < 0.001 * 9 * quarter


@pytest.mark.parametrize("pieces", [24, 100, 1000])
@pytest.mark.parametrize("speed", [0.5, 20])
def test_without_gravity_it_goes_round_a_ring_at_one_speed(pieces, speed):
    world = BallWorld((0, -0.85), 0.05, gravity=(0, 0), **OPTIONS)
    add_arc(world, pieces, -90 - 180 / pieces, 270 - 180 / pieces)
    world.velocities = (speed, 0)
    path = assert_slides(world, 1) @ (1, 1j)
    turned = np.unwrap(np.angle(1j * path))[-1]
    assert turned == pytest.approx(speed / 0.85, rel=0.015)


@pytest.mark.parametrize(("share", "gets_round"), [(1.02, True), (0.9, False)])
def test_a_loop_takes_the_speed_that_theory_gives(share, gets_round):
    world = BallWorld((0, -0.85), 0.05, (share * math.sqrt(5 * G * 0.85), 0), **OPTIONS)
    add_arc(world, 400, -90, 270)
    distances = [math.hypot(*run(world, 1, 1 / 60).positions[0]) for _ in range(80)]
    assert (min(distances) > 0.849) == gets_round


def test_it_leaves_a_dome_at_two_thirds_of_the_height():
    world = BallWorld(on_circle(87, 0.95), 0.05, **OPTIONS)
    add_arc(world, 400, 0, 180)
    assert_slides(world, 1.4, 1 / 240)
    height = 2 / 3 * 0.95 * math.sin(math.radians(87))
    assert world.velocities[0, 0] == pytest.approx(math.sqrt(G * height) * height / 0.95, rel=0.01)


def test_it_crosses_hills_and_valleys():
    x = np.linspace(-2, 2, 401)
    points = np.column_stack([x, 0.08 * x * x + 0.03 * np.cos(5 * x)])
    world = BallWorld(points[20] + (0, 0.04), 0.05, **OPTIONS)
    world.add_wall(points[:-1], points[1:])
    assert assert_slides(world, 5)[:, 0].max() > 1.7


@pytest.mark.parametrize("pieces", [6, 100])
def test_it_runs_from_the_boxs_floor_up_a_ramp_and_back(pieces):
    world = BallWorld((-0.5, -0.85), 0.05, (3, 0), box=(-9, -0.9, 9, 9), record_hits=True)
    add_arc(world, pieces, 270, 360)
    assert assert_slides(world, 1.5)[:, 1].max() == pytest.approx(-0.85 + 9 / (2 * G), abs=2e-3)
    assert world.velocities[0] == pytest.approx([-3, 0], abs=2e-3)


@pytest.mark.parametrize("count", [2, 5])
def test_balls_that_lean_on_each_other_keep_their_energy_too(count):
    world = BallWorld(on_circle(205 + 6.75 * np.arange(count), 0.85), 0.05, **OPTIONS)
    add_arc(world, 400)
    before = energy(world, -0.85)
    assert energy(run(world, 1200, 1 / 60), -0.85) == pytest.approx(before, rel=0.02)


@pytest.mark.parametrize("count", [1, 100])
def test_drag_brings_balls_in_a_bowl_to_rest(count):
    world = BallWorld(*scattered(count, fill=0.2, half_width=0.4), drag=2, **OPTIONS)
    add_arc(world, 200)
    assert np.abs(run(world, 900, 1 / 60).velocities).max() < 1e-3
    assert not world.wall_hits


@pytest.mark.parametrize("degrees", [16, 30, 90])
def test_a_sharper_joint_is_a_corner_that_it_hits(degrees):
    world = BallWorld((-0.5, 0.05), 0.05, (1, 0), gravity=(0, 0), **OPTIONS)
    _, ramp = world.add_wall((0, 0), [(-1, 0), on_circle(degrees, 1)])
    assert run(world, 1, 0.6).wall_hits.walls.tolist() == [ramp]
    lost = (1 - 0.7**2) * math.sin(math.radians(degrees)) ** 2
    assert np.sum(world.velocities**2) == pytest.approx(1 - lost)


@pytest.mark.parametrize("degrees", [1, 5, 12])
def test_a_glancing_blow_far_from_a_slight_joint_is_still_a_hit(degrees):
    velocity = on_circle(-degrees, 1)
    world = BallWorld((4, 0.05) - 0.5 * velocity, 0.05, velocity, gravity=(0, 0), **OPTIONS)
    world.add_wall((0, 0), [on_circle(168, 1), (8, 0)])
    assert len(run(world, 1, 1).wall_hits) == 1
    assert world.velocities[0] == pytest.approx(velocity * (1, -0.7))


@pytest.mark.parametrize("degrees", [8, 45, 90])
def test_a_ball_thrown_at_a_curve_bounces(degrees):
    velocity = on_circle(-degrees, 1)
    world = BallWorld((0, -0.85) - 0.1 * velocity, 0.05, velocity, gravity=(0, 0), **OPTIONS)
    add_arc(world, 401)
    assert len(run(world, 1, 0.15).wall_hits) == 1
    assert world.velocities[0] == pytest.approx(velocity * (1, -0.7), abs=0.01)


def test_a_rising_floor_does_not_slow_balls_that_slide_on_it_among_walls():
    world = BallWorld([(0, -8.95), (0, -8.85)], 0.05, (2, 0), **OPTIONS)
    world.add_wall((0, 5), (1, 5))
    world.box_velocity = (0, 0.2, 0, 0)
    assert run(world, 60, 1 / 60).velocities[:, 0].mean() == pytest.approx(2)
