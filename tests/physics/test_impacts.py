"""Impacts and flight, against formulas."""

import math

import numpy as np
import pytest

from glsim.physics import BallWorld
from tests.physics.scenes import DT, ELASTIC, gas_velocities, overlaps, run, scattered

FAR_WALLS = (-1e6, -1e6, 1e6, 1e6)


def test_defaults_are_the_lectures():
    world = BallWorld([(0, 0), (0.5, 0)], [0.1, 0.15])
    assert world.gravity == (0, -9.8)
    assert (world.restitution, world.wall_restitution, world.floor_friction) == (0.5, 0.7, 0)
    assert (world.box, world.lid) == ((-1, -1, 1, 1), False)
    assert world.masses == pytest.approx([0.01, 0.0225])
    assert not world.velocities.any()


@pytest.mark.parametrize("seed", range(4))
def test_an_isolated_impact_gives_the_lectures_impulse(seed):
    random = np.random.default_rng(seed)
    for _ in range(100):
        radii, masses = 10 ** random.uniform(-2.7, -1, 2), 10 ** random.uniform(-2, 2, 2)
        restitution = random.choice([0, 0.5, 1, random.random()])
        dt, gravity = random.choice([DT, 1 / 60, 1e-3]), np.array([0, random.choice([0, -9.8])])
        facing, glance = random.uniform(0, math.tau), random.uniform(-1.5, 1.5)
        normal = np.array([math.cos(facing), math.sin(facing)])
        relative = -np.array([math.cos(facing + glance), math.sin(facing + glance)])
        relative *= 10 ** random.uniform(-3, 3)
        velocities = np.array([relative, (0, 0)]) + random.normal(0, 1, 2)
        touching = np.array([normal * radii.sum(), (0, 0)])
        world = BallWorld(
            touching - velocities * random.uniform(0, 3) * dt,
            radii,
            velocities,
            masses=masses,
            restitution=restitution,
            gravity=gravity,
            box=FAR_WALLS,
        )
        run(world, 8, dt)
        impulse = normal * -(1 + restitution) * (relative @ normal) / (1 / masses).sum()
        change = world.velocities - velocities - gravity * 8 * dt
        error = change * masses[:, None] - [impulse, -impulse]
        assert np.abs(error).max() <= 1e-3 * np.hypot(*impulse)


def test_balls_that_overlap_bounce_once_and_only_if_they_approach():
    for speed, after in [(1, -0.5), (-1, -1)]:
        world = BallWorld([(-0.09, 0), (0.09, 0)], 0.1, [(speed, 0), (-speed, 0)], gravity=(0, 0))
        assert run(world, 10).velocities[:, 0] == pytest.approx([after, -after])


def test_newtons_cradle_on_the_floor_passes_the_blow_along():
    positions = [(-0.6, -0.95), *[(0.1 * i, -0.95) for i in range(4)]]
    world = BallWorld(positions, 0.05, [(1, 0), *[(0, 0)] * 4], restitution=1)
    assert run(world, 100).velocities[:, 0] == pytest.approx([0, 0, 0, 0, 1], abs=1e-9)


@pytest.mark.parametrize("restitution", [0, 0.5, 1])
def test_momentum_is_conserved_between_walls(restitution):
    random = np.random.default_rng(1)
    positions, radii = scattered(500, fill=0.6)
    velocities = -2 * positions + random.normal(0.3, 1, positions.shape)
    masses = 10 ** random.uniform(0, 3, 500)
    world = BallWorld(
        positions, radii, velocities, masses=masses, restitution=restitution, box=FAR_WALLS
    )
    expected = masses @ velocities + masses.sum() * np.array([0, -9.8]) * 200 * DT
    assert run(world, 200).momentum == pytest.approx(expected, rel=1e-9)
    assert not np.allclose(world.velocities[:, 0], velocities[:, 0])


@pytest.mark.parametrize(
    ("fill", "radii_per_step", "dt", "gravity"),
    [(0.05, 0.2, DT, 0), (0.3, 0.2, DT, 0), (0.3, 2, 1 / 60, 0), (0.1, 0.5, 1 / 60, 9.8)],
)
def test_an_elastic_gas_keeps_its_energy(fill, radii_per_step, dt, gravity):
    _, radii = scattered(400, fill=fill)
    positions = np.random.default_rng(2).uniform(-0.95, 0.95, (400, 2))  # some overlap
    velocities = gas_velocities(radii, 2, radii_per_step, dt)
    world = BallWorld(positions, radii, velocities, gravity=(0, -gravity), **ELASTIC)

    def energy():
        return world.kinetic_energy + gravity * world.masses @ (world.positions[:, 1] + 1)

    before = energy()
    run(world, 1000, dt)
    assert energy() == pytest.approx(before, rel=1e-3 if gravity else 1e-12)


def test_a_gas_collides_as_often_as_kinetic_theory_says():
    """Haff's law, with Enskog's collision rate, fails if pairs are missed or counted twice."""
    positions, radii = scattered(4000, fill=0.1)
    radius, restitution = radii.mean(), 0.9
    world = BallWorld(positions, radius, gas_velocities(radii, 0, 0.4), gravity=(0, 0), **ELASTIC)
    before = run(world, 200).kinetic_energy
    world.restitution = restitution
    run(world, 300)
    crowding = (1 - 7 * 0.1 / 16) / (1 - 0.1) ** 2
    rate = 4 * radius * (4000 / 4) * crowding * math.sqrt(math.pi * before / world.masses.sum())
    expected = before / (1 + (1 - restitution**2) * rate * 300 * DT / 4) ** 2
    assert world.kinetic_energy == pytest.approx(expected, rel=0.05)


@pytest.mark.parametrize("dt", [DT, 1 / 60, 0.1])
def test_flight_is_a_parabola(dt):
    world = run(BallWorld((0, 0), 0.01, (1, 2)), 4, dt)
    time = 4 * dt
    assert world.positions[0] == pytest.approx([time, 2 * time - 4.9 * time**2])
    assert world.velocities[0] == pytest.approx([1, 2 - 9.8 * time])


@pytest.mark.parametrize("direction", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_every_wall_returns_its_share_of_the_speed(direction):
    direction = np.array(direction)
    world = run(BallWorld((0, 0), 0.1, 3 * direction, gravity=(0, 0), lid=True), 30, 1 / 60)
    assert world.velocities[0] == pytest.approx(-2.1 * direction)
    assert world.positions[0] == pytest.approx((0.9 - 2.1 * 0.2) * direction)


def test_a_dropped_ball_rebounds_to_the_square_of_restitution_then_rests():
    world = BallWorld((0, 0.1), 0.1)
    heights = [run(world, 1).positions[0, 1] + 0.9 for _ in range(600)]
    assert max(heights[70:]) == pytest.approx(0.7**2, rel=1e-3)
    assert (heights[-1], world.kinetic_energy) == (0, 0)


def test_a_ball_leaving_a_wall_that_it_overlaps_does_not_bounce_again():
    world = run(BallWorld((0.95, 0), 0.1, (-0.01, 0), gravity=(0, 0)), 10)
    assert world.velocities.tolist() == [[-0.01, 0]]


def test_without_a_lid_balls_leave_by_the_top_and_come_back():
    world = run(BallWorld((0, 0), 0.1, (2, 9.8)), 150)
    assert world.positions[0, 1] == pytest.approx(4.9)
    assert abs(world.positions[0, 0]) <= 0.9
    assert run(world, 1500).positions[0, 1] == -0.9


@pytest.mark.parametrize("dt", [1, 1 / 30, 1 / 60, 1 / 600])
@pytest.mark.parametrize(("speed", "tilt"), [(0.05, 0), (0.5, 0), (2, 0), (1, 2), (1, -2)])
def test_floor_friction_stops_a_sliding_ball_where_coulomb_says(dt, speed, tilt):
    world = BallWorld((-0.8, -0.9), 0.1, (speed, 0), gravity=(tilt, -9.8), floor_friction=0.3)
    distance = run(world, round(2 / dt), dt).positions[0, 0] + 0.8
    assert distance == pytest.approx(speed**2 / (2 * (0.3 * 9.8 - tilt)))
    assert world.kinetic_energy == 0


@pytest.mark.parametrize("speed", [1, 1e2, 1e4, 1e9, 1e90])
@pytest.mark.parametrize("options", [{}, ELASTIC, {"box": (3, 5, 7, 6), "lid": True}])
def test_no_ball_leaves_through_a_wall(speed, options):
    positions, radii = scattered(60)
    velocities = np.random.default_rng(3).normal(0, speed, (60, 2))
    world = BallWorld(positions, radii, velocities, **options)
    left, bottom, right, top = world.box
    for _ in range(20):
        x, y = run(world, 1, 1 / 60).positions.T
        assert (x >= left + radii).all() and (x <= right - radii).all()
        assert (y >= bottom + radii).all() and (not world.lid or (y <= top - radii).all())


@pytest.mark.parametrize("count", [2, 3, 300])
@pytest.mark.parametrize("spot", [(0, 0), (-1, -1)])
@pytest.mark.parametrize("gravity", [0, -9.8])
def test_coincident_balls_separate_gently(count, spot, gravity):
    world = run(BallWorld([spot] * count, 0.02, gravity=(0, gravity), lid=True), 400)
    assert overlaps(world.positions, world.radii).max(initial=0) < 0.2
    assert np.abs(world.velocities).max() < 1
