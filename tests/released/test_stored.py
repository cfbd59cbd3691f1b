"""What users stored with a release. These tests and their data are never edited to pass.

Version 1 is commit f32f8a3, and version 2 is af2ba5f. ports/ has programs that glsim port wrote.
"""

import pickle
import pickletools
import runpy
import shutil
import sys
from operator import attrgetter
from pathlib import Path

import numpy as np
import pytest

from glsim import *
from glsim.cli import main
from glsim.physics import BallWorld
from tests.pictures import REFERENCE

HERE = Path(__file__).parent
each_version = pytest.mark.parametrize("commit", ["f32f8a3", "af2ba5f"])


class Saved(Game2D):
    pos = vec2()

    def update(self):
        self.pos.x += 1
        drawLine(Colors.black, (-9, 0), Colors.black, (9, 0))


@pytest.fixture
def load(monkeypatch):
    monkeypatch.setattr(sys.modules["__main__"], "Saved", Saved, raising=False)
    return lambda name: pickle.loads((HERE / f"{name}.pickle").read_bytes())


@each_version
def test_values_and_a_world_open_whole(load, commit):
    stored = load(commit)
    expected, world, ball = stored["expected"], stored["world"], stored["ball"]
    assert (type(stored["vec2"]), stored["vec2"]) == (vec2, vec2(1.5, -2.0))
    assert (type(stored["vec3"]), stored["vec3"]) == (vec3, vec3(1.0, 2.0, 3.0))
    assert (stored["RGB"], stored["RGB"].a) == (RGB(0.25, 0.5, 1.0, 0.5), 0.5)
    assert (ball.pos, ball.vel, ball.color) == (vec2(0.25, -0.5), vec2(), Colors.gold)
    assert stored["generator"].getInt(0, 10**6) == expected.pop("next getInt(0, 10**6)")
    for name, value in expected.items():
        assert np.array_equal(attrgetter(name)(world), value), name
    world.step(1 / 60)
    assert 0 < np.abs(world.positions - expected["positions"]).max() < 0.1


@each_version
def test_a_game_goes_on_with_its_window_style_and_members(load, commit):
    game = load(f"{commit}-game")
    pixels = Headless(game).step().pixels()
    assert (pixels.shape, game.score, game.pos.x) == ((240, 320, 3), 7, 3)
    assert (1 - pixels[:, 9, 0] / 255).sum() == pytest.approx(3, abs=0.05)  # its line width
    assert glsim_modules_in(game) == {"glsim.vectors"}


def test_a_games_timers_and_pictures_open_too(load):
    game = load("af2ba5f-members")
    assert game.timer.getElapsedMilli() == pytest.approx(1500)
    assert 0 <= game.running.getElapsedMilli() < 60_000
    game.update = lambda: (game.picture.draw(), translate(0, 0.8), game.part.draw())
    pixels = Headless(game).step().pixels()
    assert pixels[[12, 12, 2], [10, 22, 16]].tolist() == [[255, 0, 0], [0, 0, 255], [0, 0, 255]]


def glsim_modules_in(value):
    texts = (text for _, text, _ in pickletools.genops(pickle.dumps(value)))
    return {text for text in texts if isinstance(text, str) and text.startswith("glsim")}


def test_new_pickles_name_only_the_paths_that_stay():
    game = Saved("title", 32, 24)
    game.values = [vec3(), Colors.red, RandomNumberGenerator(), BallWorld([(0, 0)], 0.1)]
    Headless(game).step()
    lasting = {"glsim.vectors", "glsim.colors", "glsim.random_numbers", "glsim.physics"}
    assert glsim_modules_in(game) <= lasting


@pytest.mark.parametrize("name", sorted(path.stem for path in HERE.glob("ports/*.out")))
def test_a_released_port_prints_the_same(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(HERE / "ports" / f"{name}.txt", "released_port.py")
    assert main(["run", "released_port.py", "--headless", "--frames", "60"]) == 0
    assert capsys.readouterr().out == (HERE / "ports" / f"{name}.out").read_text(encoding="utf-8")


def test_the_released_port_of_the_lecture_moves_the_same():
    game = runpy.run_path(str(HERE / "ports" / "two_balls.txt"))["TwoBalls"]()
    last = np.loadtxt(REFERENCE / "two_balls.csv", delimiter=",", skiprows=1)[-1]
    Headless(game).step(900)
    state = [*game.small.pos, *game.small.vel, *game.large.pos, *game.large.vel]
    assert state == pytest.approx(last[1:], abs=1e-5)
