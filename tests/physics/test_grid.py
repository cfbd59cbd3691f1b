"""The search for neighbours, against trying every pair."""

import numpy as np
import pytest

from glsim.physics import BallWorld, grid
from glsim.physics.records import Box, Rules
from glsim.physics.solver import Solver
from tests.physics.scenes import overlaps, scattered

RULES = Rules((0.0, 0.0), 0.5, 0.7, 0.0, Box(-1e9, -1e9, 1e9, 1e9), False)


def searched(positions, radii, velocities):
    solver = Solver()
    solver.add(radii, radii**2)
    solver.count_substeps(solver.read_state(positions, velocities, RULES), 1 / 60, RULES)
    solver.find_neighbours(RULES)
    return solver


@pytest.mark.parametrize("seed", range(30))
def test_exactly_the_near_pairs_are_found_once(seed):
    random = np.random.default_rng(seed)
    count = random.choice([2, 7, 40, 600])
    radii = 0.002 * random.choice([1, 3, 50]) ** random.random(count) ** 3
    width = np.sqrt((radii**2).sum()) * random.uniform(1.5, 3)
    stretch = random.choice([1, 30, 1 / 30])
    positions = random.uniform(-width, width, (count, 2)) * (stretch, 1 / stretch)
    positions += random.choice([0, 1e5], (count, 1)) * random.choice([0, 1, -1])
    solver = searched(positions, radii, random.normal(0, 0.1, (count, 2)))

    balls = solver.balls
    reach = balls["radius"] + balls["skin"]
    distance = np.hypot(balls["x"][:, None] - balls["x"], balls["y"][:, None] - balls["y"])
    expected = np.argwhere(np.triu(distance <= reach[:, None] + reach, 1)).tolist()
    assert sorted(sorted(pair) for pair in solver.near.pairs[["a", "b"]].tolist()) == expected


def test_a_giant_does_not_crowd_small_balls_into_one_cell():
    positions, radii = scattered(5000)
    radii[:3] *= 50
    balls = searched(positions, radii, 0 * positions).balls
    levels = np.zeros(grid.LEVEL_COUNT, grid.LEVEL)
    cells = grid.plan_levels(balls, 0.01, 1, 1.0, radii.min(), levels)
    starts, places = np.zeros(cells + 1, np.uint32), np.empty(5000, np.uint32)
    grid.sort_by_cell(
        balls, radii.min(), levels, starts, places, places.copy(), balls.copy(), 0 * positions
    )
    assert np.diff(starts).max() <= 8
    assert cells <= 5 * len(balls)


def test_balls_on_one_spot_make_a_linear_number_of_pairs():
    solver = searched(np.zeros((20_000, 2)), np.full(20_000, 0.001), np.zeros((20_000, 2)))
    assert 20_000 < len(solver.near.pairs) <= 20_000 * grid.MOST_NEIGHBOURS


def test_small_balls_never_get_inside_a_giant():
    random = np.random.default_rng(0)
    world = BallWorld((0, 0), 0.3, gravity=(0, 0), restitution=1, wall_restitution=1, lid=True)
    positions, _ = scattered(2000)
    positions = positions[np.hypot(*positions.T) > 0.31]
    world.add(positions, 0.006, random.normal(0, 0.3, positions.shape))
    for _ in range(200):
        world.step(1 / 60)
        assert np.hypot(*(world.positions[1:] - world.positions[0]).T).min() > 0.29
    assert world.velocities[0].any()


def test_the_measure_of_overlap_sees_every_pair():
    random = np.random.default_rng(0)
    positions, radii = random.uniform(-1, 1, (300, 2)), random.uniform(0.002, 0.1, 300)
    depth = radii[:, None] + radii - np.hypot(*(positions[:, None] - positions).T)
    expected = (depth / np.minimum(radii[:, None], radii))[np.triu(depth > 0, 1)]
    assert np.sort(overlaps(positions, radii)) == pytest.approx(np.sort(expected))
