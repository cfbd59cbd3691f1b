"""What a program builds on: hits, ids, changing sizes, the piston and drag."""

import copy
import math

import numpy as np
import pytest

from glsim.physics import BallWorld
from tests.physics.scenes import ELASTIC, gas_velocities, overlaps, run, scattered

WEIGHTLESS = {"gravity": (0, 0), "record_hits": True}


def test_a_hit_gives_its_balls_point_and_impulse_for_one_step():
    world = BallWorld(
        [(0.5, 0), (-0.5, 0)], [0.1, 0.2], [(0, 0), (1, 0)], masses=[2, 6], **WEIGHTLESS
    )
    assert len(world.hits) == 0
    hits = run(world, 1, 0.8).hits
    assert {*hits.a, *hits.b} == {0, 1}
    assert hits.points == pytest.approx(np.array([(0.4, 0)]))
    assert hits.impulses == pytest.approx([1.5 * 2 * 6 / 8])
    assert not run(world, 1, 0).hits and not run(world, 1, 0.01).hits
    assert len(hits) == 1


@pytest.mark.parametrize("restitution", [1, 0.9])
def test_the_hits_explain_every_change_of_momentum(restitution):
    positions, radii = scattered(300, fill=0.2)
    world = BallWorld(positions, radii, gas_velocities(radii, 0, 1), **ELASTIC, **WEIGHTLESS)
    world.restitution, world.box_velocity = restitution, (0.1, 0, 0, 0)
    world.add_wall([(0, 0), (0.5, 0.5)], [(0.3, -0.6), (0.5, 0.5)], 0.02)
    for _ in range(30):
        momenta = world.velocities * world.masses[:, None]
        hits, on_walls = run(world, 1).hits, world.wall_hits
        np.add.at(momenta, hits.a, hits.normals * hits.impulses[:, None])
        np.add.at(momenta, hits.b, -hits.normals * hits.impulses[:, None])
        np.add.at(momenta, on_walls.balls, on_walls.normals * on_walls.impulses[:, None])
        assert momenta == pytest.approx(world.velocities * world.masses[:, None], abs=1e-12)
    assert len(hits) > 20


@pytest.mark.parametrize(
    ("side", "direction"),
    [("LEFT", (-1, 0)), ("BOTTOM", (0, -1)), ("RIGHT", (1, 0)), ("TOP", (0, 1))],
)
def test_a_hit_on_the_box_names_the_side(side, direction):
    hits = run(BallWorld((0, 0), 0.1, direction, masses=1, lid=True, **WEIGHTLESS), 1, 1).wall_hits
    assert (hits.balls.tolist(), hits.walls.tolist()) == ([0], [getattr(BallWorld, side)])
    assert [*hits.points[0], *hits.impulses] == pytest.approx([*direction, 1.7])


def test_hits_follow_the_balls_and_walls_as_others_are_removed():
    world = BallWorld([(0, 0.8), (0, 0), (0.3, 0), (0, -0.5)], 0.1, **WEIGHTLESS)
    world.velocities[[1, 3]] = (1, 0)
    far, near = world.add_wall([(0.9, -1), (0.2, -1)], [(0.9, 1), (0.2, -0.3)])
    world.remove_wall(far)
    world.step(0.2)
    world.remove(0)
    world.remove_wall(near)
    assert {*world.hits.a, *world.hits.b} == {0, 1}
    assert (world.wall_hits.balls.tolist(), world.wall_hits.walls.tolist()) == ([2], [near])
    world.remove(0)
    assert (len(world.hits), world.wall_hits.balls.tolist()) == (0, [1])


def test_balls_added_on_top_of_each_other_are_a_hit():
    hits = run(BallWorld([(0, 0), (0.1, 0)], 0.1, **WEIGHTLESS), 1).hits
    assert hits.impulses.tolist() == [0]


def test_a_pile_at_rest_is_silent_and_recording_changes_nothing():
    worlds = [BallWorld(*scattered(30), drag=1, record_hits=on) for on in (True, False)]
    for world in worlds:
        world.add_wall((-1, -0.5), (0, -1))
        run(world, 900, 1 / 60)
    assert worlds[0].positions.tobytes() == worlds[1].positions.tobytes()
    assert not worlds[0].hits and not worlds[0].wall_hits
    with pytest.raises(ValueError, match="give record_hits=True"):
        _ = worlds[1].hits


def test_ids_last_and_are_never_used_again():
    world = BallWorld([(0, 0), (0.3, 0), (0.6, 0)], 0.1)
    world.remove([0, 2])
    one, two = world.add((-0.3, 0), 0.1), world.add([(0, 0.5), (0.5, 0.5)], 0.1)
    assert (one, type(one), two.tolist()) == (3, int, [4, 5])
    assert run(world, 5).ids.tolist() == [1, 3, 4, 5]
    assert (world.index_of(one), world.index_of([5, 1]).tolist()) == (1, [3, 0])
    world.remove(world.index_of({4, 1}))
    assert world.ids.tolist() == [3, 5]
    assert world.index_of([]).tolist() == []


def test_a_ball_that_grows_lifts_the_pile_and_sinks_back_as_it_shrinks():
    world = run(BallWorld(*scattered(200)), 200, 1 / 60)
    ball, masses = world.positions[:, 1].argmin(), world.masses.copy()
    for factor in [1.02] * 90 + [1] * 150:
        world.radii[ball] *= factor
        assert overlaps(run(world, 1, 1 / 60).positions, world.radii).max() < 0.6
    assert overlaps(world.positions, world.radii).max() <= 0.2
    assert world.positions[ball, 1] >= -1 + world.radii[ball]
    assert (world.masses == masses).all()
    world.radii = 0.004
    assert run(world, 300, 1 / 60).positions[:, 1].max() < -0.97


def test_a_mass_that_was_changed_counts_in_the_next_hit():
    world = BallWorld([(-0.3, 0), (0, 0)], 0.1, [(1, 0), (0, 0)], gravity=(0, 0), restitution=1)
    run(world, 1).masses[1] *= 3
    assert run(world, 30).velocities[:, 0] == pytest.approx([-0.5, 0.5])


def test_a_piston_bats_a_ball():
    world = BallWorld((0.5, 0), 0.1, gravity=(0, 0))
    world.box_velocity = (0, 0, -1, 0)
    assert run(world, 30, 1 / 60).velocities[0] == pytest.approx([-1.7, 0])
    assert world.positions[0, 0] == pytest.approx(0.5 - 1.7 * 0.1)
    assert world.box == pytest.approx((-1, -1, 0.5, 1))


@pytest.mark.parametrize("speed", [0.2, 3, 40])
@pytest.mark.parametrize("restitution", [0, 0.7, 1])
def test_a_piston_never_pushes_a_ball_through_a_wall(speed, restitution):
    world = BallWorld([(0.3, 0), (0.6, 0.5)], 0.05, wall_restitution=restitution)
    world.add_wall((0, -2), (0, 1e9))
    world.box_velocity, positions = (0, 0, -speed, 0), world.positions
    with pytest.raises(ValueError, match=r"box_velocity .* through a wall"):
        while True:
            before = copy.deepcopy(world)
            world.step(1 / 60)
            assert (positions[:, 0] > 0.02).all()
    world.box_velocity = before.box_velocity = (0, 0, 1, 0)
    assert world.box == before.box and world.positions is positions
    assert (run(world, 20).positions == run(before, 20).positions).all()


def test_a_piston_sweeps_balls_past_a_peg():
    world = BallWorld(
        [(0.5, 0.03), (0.3, 0), (0.5, -0.12)], 0.05, gravity=(0, 0), wall_restitution=0
    )
    world.add_wall((0, 0), (0, 0), 0.02)
    world.box_velocity = (0, 0, -0.5, 0)
    assert (run(world, 150, 1 / 60).positions[:, 0] < -0.25).all()


def test_a_slow_piston_heats_a_gas_adiabatically_by_the_work_that_it_does():
    positions, radii = scattered(500, fill=0.01)
    world = BallWorld(positions, radii, gas_velocities(radii, 0, 2), **ELASTIC, **WEIGHTLESS)
    world.box_velocity, before, work = (0, 0, -0.05, 0), world.kinetic_energy, 0.0
    for _ in range(600):
        hits = run(world, 1, 1 / 30).wall_hits
        work += 0.05 * hits.impulses[hits.walls == BallWorld.RIGHT].sum()
    assert world.kinetic_energy - before == pytest.approx(work)
    assert world.kinetic_energy == pytest.approx(2 * before, rel=0.05)


def test_a_rising_floor_carries_a_pile():
    world = run(BallWorld(*scattered(200)), 200, 1 / 60)
    world.box_velocity = (0, 0.2, 0, 0)
    for _ in range(180):
        assert (run(world, 1, 1 / 60).positions[:, 1] >= world.box[1] + world.radii).all()
    assert world.velocities.mean(axis=0) == pytest.approx([0, 0.2], abs=0.005)
    assert overlaps(world.positions, world.radii).max() <= 0.2


@pytest.mark.parametrize("dt", [0.5, 1 / 60, 1 / 600])
def test_drag_slows_a_ball_exponentially_whatever_dt_is(dt):
    world = run(BallWorld((-0.5, 0), 0.1, (2, 1), gravity=(0, 0), drag=2), round(1 / dt), dt)
    assert world.velocities[0] == pytest.approx(np.array([2, 1]) * math.exp(-2))
    assert world.positions[0] == pytest.approx([0.5 - math.exp(-2), 0.5 - 0.5 * math.exp(-2)])


def test_drag_gives_a_falling_ball_a_terminal_speed():
    world = run(BallWorld((0, 5), 0.1, drag=10), 60, 1 / 30)
    assert world.velocities[0, 1] == pytest.approx(-0.98, rel=0.005)
