"""Copies and pickles of a BallWorld, new and old."""

import copy
import io
import pickle
from operator import attrgetter
from pathlib import Path

import numpy as np
import pytest

from glsim.physics import BallWorld
from tests.physics.scenes import DT, run, scattered
from tests.physics.test_world import busy_world, state

RELEASED = Path(__file__).parents[1] / "released"


class PublicOnly(pickle.Unpickler):
    def find_class(self, module, name):
        assert not module.startswith("glsim") or (module, name) == ("glsim.physics", "BallWorld")
        return super().find_class(module, name)


def repickled(world, protocol=pickle.DEFAULT_PROTOCOL):
    return PublicOnly(io.BytesIO(pickle.dumps(world, protocol))).load()


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_copy_goes_on_like_the_original(protocol):
    world = busy_world()
    others = [repickled(world, protocol), copy.deepcopy(world)]
    assert [state(other) for other in others] == [state(world)] * 2
    assert [state(run(other, 30)) for other in others] == [state(run(world, 30))] * 2


@pytest.mark.parametrize("seed", range(8))
def test_pickling_at_any_moment_changes_no_bit(seed):
    random = np.random.default_rng(seed)
    changes = [
        lambda world, x: world.add((x, 0.9), 0.03 + 0.05 * abs(x)),
        lambda world, _: world.remove(0),
        lambda world, x: world.add_wall((x, -0.8), (0, -0.9)),
        lambda world, x: setattr(world, "box_velocity", (0, 0, 0.1 * x, 0)),
        lambda world, x: setattr(world, "radii", world.radii * (1 + 0.02 * x)),
        lambda world, x: setattr(world, "drag", abs(x)),
        *[lambda world, _: run(world, 12, 1 / 60)] * 6,
    ]
    world, other = (BallWorld(*scattered(80, seed), record_hits=True) for _ in range(2))
    for _ in range(40):
        change, x = random.choice(changes), random.uniform(-0.8, 0.8)
        other = repickled(other)
        change(world, x)
        change(other, x)
        assert state(other) == state(world)


def test_equal_worlds_give_equal_pickles_with_no_stray_memory():
    assert pickle.dumps(busy_world()) == pickle.dumps(busy_world())
    assert len(run(repickled(BallWorld([], [])), 1)) == 0


class Scored(BallWorld):
    score = 0


def test_a_subclass_keeps_its_own_attributes():
    world = Scored((0, 0), 0.1)
    world.score = 7
    other = pickle.loads(pickle.dumps(world))
    assert (type(other), other.score) == (Scored, 7)


@pytest.mark.parametrize("commit", ["f32f8a3", "af2ba5f"])
def test_a_released_world_opens_whole_and_is_saved_in_the_new_form(commit):
    stored = pickle.loads((RELEASED / f"{commit}.pickle").read_bytes())
    world = stored["world"]
    for name, value in stored["expected"].items():
        if not name.startswith("next"):
            assert np.array_equal(attrgetter(name)(world), value)
    other = repickled(world)
    for each in (world, other):
        assert each.add((0, 0.9), 0.05) == each.ids[-2] + 1
        each.add_wall((-0.2, 0.5), (0.2, 0.6))
        run(each, 60)
    assert state(world) == state(other)


def test_a_released_pile_keeps_the_forces_that_hold_it_still():
    world = pickle.loads((RELEASED / "f32f8a3.pickle").read_bytes())["world"]
    energy = world.kinetic_energy
    assert max(run(world, 1, DT).kinetic_energy for _ in range(10)) < 2 * energy
