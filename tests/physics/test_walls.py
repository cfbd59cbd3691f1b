"""Fixed segments and pegs."""

import math

import numpy as np
import pytest

from glsim.physics import BallWorld
from tests.physics.scenes import ELASTIC, overlaps, run, scattered

OPEN = {"box": (-50, -50, 50, 50)}


def depths_in_walls(world):
    """The deepest that each ball is in any wall, in its radii."""
    walls = world.walls
    along, offsets = walls.ends - walls.starts, world.positions[:, None] - walls.starts
    share = (offsets * along).sum(axis=2) / np.maximum((along**2).sum(axis=1), 1e-300)
    distances = np.linalg.norm(offsets - share.clip(0, 1)[..., None] * along, axis=2)
    return (walls.radii - distances).max(axis=1) / world.radii + 1


def add_chain(world, points, radius=0.0):
    return world.add_wall(points[:-1], points[1:], radius)


@pytest.mark.parametrize("seed", range(20))
def test_a_ball_bounces_off_a_wall_or_peg_as_off_a_mirror(seed):
    random = np.random.default_rng(seed)
    facing, glance = random.uniform(0, math.tau), random.uniform(-1.3, 1.3)
    normal = np.array([math.cos(facing), math.sin(facing)])
    velocity = -np.array([math.cos(facing + glance), math.sin(facing + glance)])
    velocity *= 10 ** random.uniform(-1, 2)
    radius, dt = random.choice([0, 0.05]), random.choice([1 / 60, 0.002])
    touching = (0.02 + radius) * normal
    world = BallWorld(touching - velocity * 2.3 * dt, 0.02, velocity, gravity=(0, 0), **OPEN)
    half = (seed % 2) * np.array([-normal[1], normal[0]])
    world.add_wall(-half, half, radius)
    after = velocity - 1.7 * (velocity @ normal) * normal
    assert run(world, 4, dt).velocities[0] == pytest.approx(after)
    assert world.positions[0] == pytest.approx(touching + after * 1.7 * dt)


@pytest.mark.parametrize("speed", [1, 100, 1e4, 1e9])
@pytest.mark.parametrize("options", [{}, ELASTIC], ids=["lossy", "elastic"])
def test_no_ball_gets_into_or_out_of_a_thin_star(speed, options):
    random = np.random.default_rng(1)
    angles = np.linspace(0, math.tau, 11)
    star = np.column_stack([np.cos(angles), np.sin(angles)]) * np.resize([0.9, 0.3], 11)[:, None]
    star[-1] = star[0]
    positions, radii = scattered(80, fill=0.1)
    radii *= random.uniform(0.2, 1, 80)
    world = BallWorld(positions, radii, random.normal(0, speed, (80, 2)), **options)
    add_chain(world, star)

    def inside():
        corners = star @ (1, 1j) - (world.positions @ (1, 1j))[:, None]
        return (np.abs(np.angle(corners[:, 1:] / corners[:, :-1]).sum(axis=1)) > 1).tolist()

    first = inside()
    assert 5 < sum(first) < 75
    for _ in range(25):
        world.step(1 / 60)
        assert inside() == first


@pytest.mark.parametrize("seed", range(6))
def test_balls_stay_out_of_many_walls_of_every_size(seed):
    random = np.random.default_rng(seed)
    starts = random.uniform(-1, 1, (60, 2))
    lengths = random.choice([0, 0.05, 0.3], (60, 1))
    world = BallWorld(np.column_stack([np.linspace(-0.95, 0.95, 50), np.full(50, 2.5)]), 0.015)
    world.add_wall(
        starts, starts + lengths * random.normal(size=(60, 2)), random.choice([0, 0.03], 60)
    )
    world.add_wall((-1e6, -1e5 - 0.8), (1e6, 1e5 - 0.8))
    for _ in range(150):
        world.step(1 / 60)
        assert depths_in_walls(world).max() < 1e-5


def test_a_heavy_ball_cannot_press_a_light_one_through_a_wall():
    world = BallWorld([(0, 0.02), (0, 0.5)], [0.02, 0.2], [(0, 0), (0, -50)], masses=[1, 1e6])
    world.add_wall((-1, 0), (1, 0))
    for _ in range(30):
        assert (run(world, 1, 1 / 60).positions[:, 1] >= world.radii - 1e-6).all()


@pytest.mark.parametrize("slope", [0, 0.3])
@pytest.mark.parametrize("radius", [0, 0.02])
@pytest.mark.parametrize("dt", [1 / 30, 1 / 600])
def test_a_ball_slides_over_joints_without_noticing(slope, radius, dt):
    along, up = np.array([(math.cos(slope), -math.sin(slope)), (math.sin(slope), math.cos(slope))])
    start = up * (0.05 + radius)
    world = BallWorld(start, 0.05, along, record_hits=True, **OPEN)
    add_chain(world, np.outer(np.linspace(-1, 4, 138), along), radius)
    for _ in range(round(1 / dt)):
        assert not run(world, 1, dt).wall_hits
    pull = 9.8 * math.sin(slope)
    assert world.velocities[0] == pytest.approx(along * (1 + pull), abs=1e-4)
    assert world.positions[0] == pytest.approx(start + along * (1 + pull / 2), abs=1e-4)


def test_a_ball_swings_up_the_other_side_of_a_bowl():
    angles = np.linspace(math.pi, math.tau, 201)
    world = BallWorld((-0.75, 0), 0.05)
    add_chain(world, 0.8 * np.column_stack([np.cos(angles), np.sin(angles)]))
    path = np.array([run(world, 1, 1 / 60).positions[0].copy() for _ in range(70)])
    assert -0.06 < path[path[:, 0] > 0, 1].max() <= 0


@pytest.mark.parametrize("half_width", [0.1, 0.5, 3])
def test_a_ball_comes_to_rest_in_a_wedge(half_width):
    world = BallWorld((0.02, 0.5), 0.03, drag=2)
    world.add_wall((0, -0.5), [(-half_width, 0.5), (half_width, 0.5)])
    run(world, 400, 1 / 60)
    assert world.positions[0] == pytest.approx([0, -0.5 + 0.03 * math.hypot(1 / half_width, 1)])
    assert np.abs(world.velocities).max() < 1e-9


def test_a_ball_that_hits_two_pegs_dead_centre_comes_straight_back():
    world = BallWorld((0, 0.5), 0.1, (0, -1), gravity=(0, 0))
    pegs = [(-0.05, 0), (0.05, 0)]
    world.add_wall(pegs, pegs)
    assert run(world, 40, 1 / 60).velocities[0] == pytest.approx([0, 0.7], abs=1e-9)


@pytest.mark.parametrize("gravity", [0, 9.8])
def test_an_elastic_gas_among_pegs_keeps_its_energy(gravity):
    random = np.random.default_rng(0)
    pegs = scattered(100, seed=1)[0]
    velocities = random.normal(0, 2, (100, 2))
    world = BallWorld(*scattered(100, fill=0.03), velocities, gravity=(0, -gravity), **ELASTIC)
    world.add_wall(pegs, pegs, 0.02)

    def energy():
        return world.kinetic_energy + gravity * world.masses @ (world.positions[:, 1] + 1)

    run(world, 5, 1 / 60)
    before = energy()
    run(world, 300, 1 / 60)
    assert energy() == pytest.approx(before, rel=2e-3 if gravity else 1e-9)


def test_a_pile_rests_in_a_funnel_and_runs_out_when_the_plug_is_removed():
    positions, radii = scattered(400, fill=0.2, half_width=0.5)
    world = BallWorld(positions + np.array([0, 0.8]), radii)
    world.add_wall([(-1, 0.6), (1, 0.6)], [(-0.1, -0.4), (0.1, -0.4)])
    plug = world.add_wall((-0.1, -0.4), (0.1, -0.4))
    run(world, 360, 1 / 60)
    assert world.positions[:, 1].min() > -0.4 and depths_in_walls(world).max() < 1e-5
    assert overlaps(world.positions, radii).max() <= 0.2
    assert math.sqrt(2 * world.kinetic_energy / world.masses.sum()) < 0.01
    world.remove_wall(plug)
    assert run(world, 240, 1 / 60).positions[:, 1].max() < -0.6


@pytest.mark.parametrize("y", [0.06, 0, -0.01])
def test_a_ball_placed_in_a_wall_is_put_beside_it_and_not_thrown(y):
    world = run(BallWorld((0, y), 0.1, gravity=(0, 0)), 1)
    world.add_wall((-1, 0), (1, 0), 0.05)
    assert run(world, 1).positions[0] == pytest.approx([0, math.copysign(0.15, y)])
    world.positions = (0, 0.1)
    assert run(world, 1).positions[0] == pytest.approx([0, 0.15])
    assert not world.velocities.any()


def test_walls_keep_their_ids_when_others_are_removed():
    world = BallWorld([], [])
    first = world.add_wall((0, 0), (1, 0))
    more = world.add_wall([(0, 1), (0, 2), (0, 3)], (1, 1), [0.1, 0.2, 0.3])
    world.remove_wall([first, more[1]])
    assert (first, type(first), world.add_wall((0, 0), (0, 0))) == (0, int, 4)
    assert world.walls.ids.tolist() == [1, 3, 4]
    assert world.walls.starts.tolist() == [[0, 1], [0, 3], [0, 0]]
    assert world.walls.radii.tolist() == [0.1, 0.3, 0]
    assert len(world.add_wall([], [])) == 0
    with pytest.raises(ValueError, match="read-only"):
        world.walls.ends[0] = 0
