"""The compiled core and its sources are one program, and the binary is never out of date."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from glsim.support import compiled
from scripts.compile_core import compile_in_place
from tests.desktop import environment, not_on_windows

pytestmark = not_on_windows("it takes a C compiler")

RUN_EXAMPLES = """
import importlib, zlib
from glsim import *
from glsim.drawing import pen
from glsim.random_numbers import seed_run

for name in "two_balls", "many_balls":
    seed_run(1)
    game = importlib.import_module(f"glsim.examples.{name}").Example()
    for frame in range(900 if name == "two_balls" else 40):
        game.falling = frame > 20
        drawn = pen.record(game.update)[0]
        balls = getattr(game, "balls", None) or [game.rb0, game.rb1]
        print(name, frame, [(ball.pos, ball.vel) for ball in balls], zlib.crc32(drawn.records))
"""
DRAW_AT_RANDOM = """
import inspect, random
from glsim import *
from glsim.drawing import pen

rng = random.Random(1)
def argument(name):
    if "color" in name:
        return RGB(rng.random(), rng.random(), rng.uniform(-1, 2), rng.random())
    return vec2(rng.gauss(), rng.gauss()) if "position" in name else rng.uniform(0.3, 3)

calls = [translate, rotate, scale, setLineWidth, drawFilledCircle, drawWiredCircle, drawFilledBox,
         drawFilledSquare, drawFilledStar, drawLine, drawPoint, drawGrid, drawWiredBox,
         beginTransformation, endTransformation]
def draw():
    for call in rng.choices(calls, k=30):
        call(*map(argument, inspect.signature(call).parameters))

for frame in range(100):
    print(pen.record(draw)[0].records.hex())
"""


@pytest.fixture(autouse=True, scope="module")
def _binary():
    compile_in_place()


def python(*arguments, uncompiled="", **settings):
    env = environment() | {compiled.SWITCH: uncompiled} | settings
    command = [sys.executable, "-P", *arguments]
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", check=True)


def test_the_version_says_which_core_runs():
    assert python("-m", "glsim", "--version").stdout.endswith(" (compiled core)\n")
    assert "(uncompiled core" in python("-m", "glsim", "--version", uncompiled="1").stdout


@pytest.mark.parametrize(
    "program",
    [("-c", RUN_EXAMPLES), ("-c", DRAW_AT_RANDOM), (Path(__file__).with_name("odd_uses.py"),)],
    ids=["trajectories", "draw lists", "odd uses"],
)
def test_both_cores_give_the_same(program):
    fast, plain = python(*program), python(*program, uncompiled="1")
    assert fast.stdout.count("\n") >= 100
    lines = zip(fast.stdout.splitlines(), plain.stdout.splitlines(), strict=True)
    assert [pair for pair in lines if pair[0] != pair[1]][:3] == []
    assert fast.stderr == plain.stderr


def test_an_edited_source_is_what_runs(tmp_path):
    package = shutil.copytree(compiled.PACKAGE, tmp_path / "glsim")
    program = (
        "import glsim; print(glsim.support.compiled.describe(), glsim.vec2(3, 4).getMagnitude())"
    )
    assert python("-c", program, PYTHONPATH=str(tmp_path)).stdout == "compiled core 5.0\n"

    source = package / "vectors.py"
    source.write_bytes(source.read_bytes().replace(b"math.sqrt(", b"-math.sqrt("))
    after = python("-c", program, PYTHONPATH=str(tmp_path)).stdout
    assert after.startswith("uncompiled core, since the binary is for other sources")
    assert after.endswith(" -5.0\n")


def test_a_binary_that_will_not_load_is_passed_over(tmp_path):
    package = shutil.copytree(compiled.PACKAGE, tmp_path / "glsim")
    (package / compiled.binary_path().name).write_text("blocked")
    program = (
        "import glsim; print(glsim.support.compiled.describe(), glsim.vec2(3, 4).getMagnitude())"
    )
    done = python("-c", program, PYTHONPATH=str(tmp_path))
    assert done.stdout.startswith("uncompiled core, since the binary does not load")
    assert (done.stdout[-5:], done.stderr) == (" 5.0\n", "")


def test_every_compiled_module_has_its_types():
    declared = {path.with_suffix(".py") for path in compiled.PACKAGE.rglob("*.pxd")}
    assert declared == {*map(compiled.source_of, compiled.MODULES)}
