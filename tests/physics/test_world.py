"""BallWorld's interface: what it takes, what it refuses, and that it repeats itself."""

import doctest
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pyglm import glm

from glsim.physics import BallWorld, checks
from glsim.vectors import vec2
from tests.physics.scenes import DT, scattered

NAN, INF = float("nan"), float("inf")
TWO = [(0, 0), (0.5, 0)]


def state(world):
    arrays = (world.positions, world.velocities, world.radii, world.masses, world.ids)
    arrays += (world.walls.starts, world.hits.impulses) if world.record_hits else ()
    return [array.tobytes() for array in arrays]


def busy_world():
    """Balls have fallen, come and gone, so it has impacts, contacts and history."""
    world = BallWorld(*scattered(300), record_hits=True)
    world.add_wall([(-1, -0.5), (0.5, -0.7)], [(0, -1), (0.5, -0.7)], 0.02)
    for step in range(150):
        world.step(DT)
        if step % 10 == 0:
            world.add((0, 0.9), 0.05, (1, -3))
            world.remove(step)
    return world


def python(code):
    root = Path(__file__).parents[2]
    return subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True)


def test_the_docstring_is_true():
    runner = doctest.DocTestRunner()
    for test in doctest.DocTestFinder().find(
        BallWorld, module=False, globs={"BallWorld": BallWorld}
    ):
        runner.run(test)
    assert runner.tries > 15 and not runner.failures


def test_the_same_input_gives_the_same_bits_in_another_process():
    code = "from tests.physics.test_world import *; print(state(busy_world()))"
    assert python(code).strip() == str(state(busy_world()))


def test_numba_loads_with_the_first_world_and_its_kernels_come_from_the_cache():
    BallWorld((0, 0), 0.1)
    code = """
import sys, glsim.physics
print("numba" in sys.modules)
glsim.physics.BallWorld((0, 0), 0.1)
from glsim.physics import contacts, grid, impacts, motion
members = [item for module in (contacts, grid, impacts, motion) for item in vars(module).items()]
kernels = [each for name, each in members if hasattr(each, "stats") and name[0] != "_"]
print({len(kernel.stats.cache_hits) for kernel in kernels})

from tests.physics.test_world import busy_world
busy_world()
print({len(kernel.signatures) for kernel in kernels})
"""
    assert python(code).split() == ["False", "{1}", "{1}"]


def test_without_numba_the_error_gives_the_install_command():
    code = """
import sys
sys.modules["numba"] = None
from glsim.support.errors import MissingExtraError
from glsim.physics import BallWorld
try:
    BallWorld((0, 0), 0.1)
except MissingExtraError as error:
    print(error)
"""
    assert 'pip install ".[physics]"' in python(code)


def test_a_numba_that_cannot_load_is_not_called_missing(tmp_path):
    (tmp_path / "numba.py").write_text("raise OSError('llvmlite.dll was not found')")
    code = f"""
import sys
sys.path.insert(0, {str(tmp_path)!r})
from glsim.support.errors import GlsimError
from glsim.physics import BallWorld
try:
    BallWorld((0, 0), 0.1)
except GlsimError as error:
    print(error)
"""
    message = python(code)
    assert "llvmlite.dll was not found" in message and "pip install" not in message


def test_kernels_compile_where_no_cache_can_be_written(tmp_path):
    """Files stand where the folders would go, which stops even an administrator."""
    (tmp_path / "__pycache__").touch()
    (tmp_path / "doubling.py").write_text(
        "from glsim.physics.compiling import kernel\n@kernel\ndef double(x): return 2 * x"
    )
    homes = dict.fromkeys(
        ["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(tmp_path / "__pycache__")
    )
    code = f"""
import os, sys
os.environ.update({homes!r})
sys.path.insert(0, {str(tmp_path)!r})
import glsim.physics.solver, doubling
print(doubling.double(21))
"""
    assert python(code).strip() == "42"


def test_one_velocity_may_be_given_for_many_balls_added_to_one():
    world = BallWorld((0, 0.5), 0.1, gravity=(0, 0))
    world.add(TWO, 0.1, (0, -1))
    world.step(0.5)
    assert world.positions[:, 1].tolist() == pytest.approx([0.5, -0.5, -0.5])


@pytest.mark.parametrize("pair", [lambda *xy: xy, lambda *xy: np.float32(xy), vec2, glm.vec2])
def test_any_kind_of_pair_goes_where_a_pair_does(pair):
    world = BallWorld(pair(0.5, 0.25), 0.1, pair(1, 2), gravity=pair(0, -1))
    world.add([pair(0, 0), pair(0, 1)], 0.1, [pair(3, 4), pair(5, 6)])
    assert world.positions.tolist() == [[0.5, 0.25], [0, 0], [0, 1]]
    assert world.velocities.tolist() == [[1, 2], [3, 4], [5, 6]]
    assert world.gravity == (0, -1)


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("positions", lambda world: world.add({0.5, 0.0}, 0.1)),
        ("positions", lambda world: world.add([(0, 0), {0.5, 0.0}], 0.1)),
        ("positions", lambda world: world.add({(0, 0), (0.5, 0)}, 0.1)),
        ("positions", lambda world: setattr(world, "positions", {0: 0.5, 1: 0.0})),
        ("radii", lambda world: world.add(TWO, frozenset({0.1, 0.2}))),
        ("velocities", lambda world: world.add(TWO, 0.1, {})),
        ("velocities", lambda world: setattr(world, "velocities", {1.0, 0.0})),
        ("masses", lambda world: setattr(world, "masses", {2, 1})),
        ("gravity", lambda world: setattr(world, "gravity", {0.0, -9.8})),
        ("box", lambda _: BallWorld(TWO, 0.1, box={-2, -1, 2, 1})),
        ("box_velocity", lambda world: setattr(world, "box_velocity", {1, 2, 3, 4})),
        ("end", lambda world: world.add_wall((0, 0), {-1.0, 1.0})),
    ],
)
def test_a_set_or_dict_is_refused_where_order_matters(name, call):
    world = BallWorld(TWO, 0.1)
    before = state(world)
    with pytest.raises(TypeError, match=f"^{name} cannot be the (set|dict) "):
        call(world)
    assert state(world) == before


def test_arrays_of_any_type_and_layout_are_copied():
    positions, radii = (array.astype(np.float32) for array in scattered(50))
    given = np.asfortranarray(positions, np.float64)
    worlds = [BallWorld(positions, radii), BallWorld(given, radii.repeat(2)[::2])]
    for world in worlds:
        world.step(DT)
    assert state(worlds[0]) == state(worlds[1])
    assert (given == positions).all()


def test_step_works_in_place_and_sees_what_was_written():
    world = BallWorld(TWO, 0.1, gravity=(0, 0))
    positions = world.positions
    world.velocities[1] = (0, 1)
    world.velocities *= 2
    world.positions[0, 0] = -0.5
    world.step(0.25)
    assert world.positions is positions
    assert positions == pytest.approx(np.array([[-0.5, 0], [0.5, 0.5]]))


def test_energy_and_momentum():
    world = BallWorld(TWO, 0.1, [(3, 4), (-1, 0)], masses=[2, 10])
    assert (world.kinetic_energy, world.momentum.tolist()) == (30, [-4, 8])


def test_a_world_may_be_empty():
    world = BallWorld([], [])
    world.step(DT)
    assert (len(world), world.kinetic_energy, world.momentum.tolist()) == (0, 0, [0, 0])
    world = busy_world()
    world.remove(range(len(world)))
    world.step(DT)
    world.add((0, 0), 0.1)
    world.step(0.1)
    assert world.velocities[0] == pytest.approx([0, -0.98])


def test_no_time_changes_nothing():
    world = busy_world()
    world.record_hits = False
    before = state(world)
    world.step(0)
    assert state(world) == before


@pytest.mark.parametrize(
    "which", [[1, 3], (3, -3, 1), {1, 3}, np.uint8([1, 3]), [False, True, False, True]]
)
def test_removal_keeps_the_others_in_order(which):
    positions = [(0.6, 0), (0.2, 0), (-0.2, 0), (-0.6, 0)]
    world = BallWorld(positions, [0.01, 0.02, 0.03, 0.04], [(0, i) for i in range(4)])
    world.step(DT)
    world.remove(which)
    world.step(DT)
    assert world.positions[:, 0].tolist() == [0.6, -0.2]
    assert world.radii.tolist() == [0.01, 0.03]
    assert world.velocities[:, 1] == pytest.approx(np.array([0, 2]) - 9.8 * 2 * DT)


def test_ids_and_misspelt_attributes_cannot_be_written():
    world = BallWorld(TWO, 0.1)
    with pytest.raises(ValueError, match="read-only"):
        world.ids[0] = -1
    with pytest.raises(AttributeError, match="gravty"):
        world.gravty = (0, 0)


BAD_BALLS = [
    ({"positions": [(0, 0), (0, NAN)]}, "positions[1, 1] is nan"),
    ({"positions": [(0, 0), (None, 0)]}, "positions[1, 0] is None"),
    ({"positions": [(0, 0), (0, "1")]}, "positions[1, 1] is '1'"),
    ({"positions": [(0, 0), (1, 2, 3)]}, "positions[1] is [1, 2, 3]"),
    ({"positions": np.zeros((2, 3))}, "positions has shape (2, 3)"),
    ({"positions": 1}, "positions has shape ()"),
    ({"positions": np.zeros((checks.MOST_BALLS + 1, 2))}, "at most 2,000,000"),
    ({"radii": [0.1, 0]}, "radii[1] is 0.0"),
    ({"radii": -0.1}, "radii is -0.1"),
    ({"radii": [NAN, 0.1]}, "radii[0] is nan"),
    ({"radii": [0.1, 1.5]}, "radii[1] is 1.5: give a radius of at most 1,"),
    ({"radii": [0.1] * 3}, "radii has shape (3,) for 2 balls"),
    ({"radii": 1j}, "radii is 1j"),
    ({"radii": 10**400}, "radii is"),
    ({"masses": [1, -1]}, "masses[1] is -1.0"),
    ({"masses": [INF, 1]}, "masses[0] is inf"),
    ({"masses": [1]}, "masses has shape (1,) for 2 balls"),
    ({"velocities": [(0, 0), (-INF, 0)]}, "velocities[1, 0] is -inf"),
    ({"velocities": np.zeros((3, 2))}, "velocities has shape (3, 2) for 2 balls"),
]
BAD_RULES = [
    ("gravity", -9.8, "gravity is -9.8: give an (x, y) pair"),
    ("gravity", (0, NAN), "gravity[1] is nan"),
    ("restitution", 1.1, "restitution is 1.1: give a number from 0 to 1"),
    ("restitution", [0.5], "restitution is [0.5]"),
    ("wall_restitution", NAN, "wall_restitution is nan"),
    ("floor_friction", -1, "floor_friction is -1.0"),
    ("lid", "no", "lid is 'no'"),
    ("drag", -1, "drag is -1.0"),
    ("record_hits", None, "record_hits is None"),
]
BAD_WALLS = [
    ({"start": (0, NAN)}, "start[1] is nan"),
    ({"start": 0}, "start has shape ()"),
    ({"end": [(0, 0), (1e31, 0)]}, "end[1, 0] is 1e+31"),
    ({"end": [(0, 0), (0, "1")]}, "end[1, 1] is '1'"),
    ({"end": np.zeros((3, 2))}, "end has 3 points but start has 2"),
    ({"radius": -0.1}, "radius is -0.1"),
    ({"radius": [0, 0, 0]}, "radius has shape (3,) for 2 walls"),
    ({"start": np.zeros((checks.MOST_WALLS, 2)), "end": (0, 0)}, "at most 1,000,000"),
]
BAD_IDS = [
    (999, "ids is 999, and no"),
    ([1, -1], "ids[1] is -1, and no"),
    ([1, 0.5], "ids[1] is 0.5"),
    (np.array([True]), "ids[0] is np.True_"),
    (None, "ids is None"),
    (2**70, "ids is 1180"),
]


def refusal(function, *arguments, **keywords):
    with pytest.raises((ValueError, TypeError, IndexError), match=": give ") as caught:
        function(*arguments, **keywords)
    return str(caught.value)


@pytest.mark.parametrize(("bad", "message"), BAD_BALLS)
def test_bad_balls_are_named(bad, message):
    assert message in refusal(BallWorld, **{"positions": TWO, "radii": 0.1, **bad})


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [*BAD_RULES, ("box", (1, -1, -1, 1), "left < right"), ("box", 2, "box is 2")],
)
def test_bad_rules_are_named(name, value, message):
    assert message in refusal(BallWorld, TWO, 0.1, **{name: value})


def test_a_lid_that_would_crush_a_ball_is_refused():
    world = BallWorld((0, 0), 0.5, box=(-1, 0, 1, 0.5))
    assert "radii[0] is 0.5" in refusal(setattr, world, "lid", True)
    assert not world.lid


def test_refused_calls_leave_no_trace():
    world, untouched = busy_world(), busy_world()
    for bad, message in BAD_BALLS:
        assert message in refusal(world.add, **{"positions": TWO, "radii": 0.1, **bad})
    for name, value, message in BAD_RULES:
        assert message in refusal(setattr, world, name, value)
    for dt, message in [(-0.01, "dt is -0.01"), (NAN, "dt is nan"), (None, "dt is None")]:
        assert message in refusal(world.step, dt)
    assert "which[1] is 300" in refusal(world.remove, [0, 300])
    assert "which is 0.5" in refusal(world.remove, 0.5)
    assert "which has shape (2,) for 300" in refusal(world.remove, [True, False])
    assert "velocities has shape (3, 2)" in refusal(setattr, world, "velocities", np.ones((3, 2)))
    for bad, message in BAD_WALLS:
        assert message in refusal(world.add_wall, **{"start": TWO, "end": TWO, **bad})
    for ids, message in BAD_IDS:
        assert message in refusal(world.remove_wall, ids)
        assert message in refusal(world.index_of, ids)
    assert "radii is 2.0" in refusal(setattr, world, "radii", 2).replace("[0]", "")
    assert "masses has shape (2,)" in refusal(setattr, world, "masses", [1, 1])
    assert "box_velocity is 1" in refusal(setattr, world, "box_velocity", 1)
    world.box_velocity = (0, 0, -2, 0)
    assert "box_velocity is (0.0, 0.0, -2.0, 0.0), which" in refusal(world.step, 0.99)
    world.box_velocity = (0, 0, 0, 0)
    for name, index in [
        ("positions", (7, 1)),
        ("velocities", (7, 1)),
        ("radii", (7,)),
        ("masses", (7,)),
    ]:
        array = getattr(world, name)
        good, array[index] = array[index], NAN
        assert f"{name}{list(index)} is nan" in refusal(world.step, DT)
        array[index] = good
    world.step(DT)
    untouched.step(DT)
    assert state(world) == state(untouched)


@pytest.mark.parametrize("seed", range(20))
def test_any_accepted_world_stays_finite(seed):
    random = np.random.default_rng(seed)

    def magnitude(low, high, size=None):
        return 10 ** random.uniform(low, high, size)

    size = magnitude(-15, 25)
    world = BallWorld(
        random.uniform(-2, 2, (30, 2)) * size,
        magnitude(-random.choice([1, 14]), 0, 30) * size / 3,
        random.normal(0, magnitude(-30, 30), (30, 2)),
        masses=magnitude(-30, 30, 30) if seed % 2 else None,
        gravity=random.normal(0, magnitude(-20, 20), 2),
        restitution=random.random(),
        floor_friction=random.random(),
        box=np.array([-1, -1, 1, 1]) * size,
        lid=True,
        drag=magnitude(-30, 30) * (seed % 3 == 0),
    )
    ends = random.uniform(-2, 2, (2, seed % 4 * 5, 2)) * size
    world.add_wall(*ends, magnitude(-10, -1) * size)
    for _ in range(5):
        world.step(magnitude(-35, 5))
    assert np.isfinite(world.velocities).all() and np.abs(world.positions).max() <= size
