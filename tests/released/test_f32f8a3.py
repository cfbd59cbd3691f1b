"""What commit f32f8a3 released. These tests and their data are never edited to pass.

f32f8a3.json is what surface.py printed there. ports/ has programs as its porter wrote them.
"""

import json
import pickle
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest

from glsim import RGB, Colors, Headless, vec2, vec3
from glsim.cli import main
from tests.pictures import REFERENCE
from tests.released.surface import surface

HERE = Path(__file__).parent
FLAGS = {
    "run": "--headless --frames --size --speed --press --seed --set --screenshot --record --csv "
    "--watch --rewind-memory",
    "new": "--from",
    "port": "-o --output --main --force",
    "examples": "",
}
EXAMPLES = (
    "ball_pit bouncing_ball cloth collision_lab commands face gas houses mouse particles "
    "primitives shapes solar_system springs sprites tank tank_with_sound two_balls walking_figure"
)


def still_accepts(released, now):
    """Every call that fitted the released parameters fits these, and means the same."""
    by_name = {name: (kind, default) for name, kind, default in now}
    for place, (name, kind, default) in enumerate(released):
        if kind.startswith("VAR_"):
            fits = any(other == kind for _, other, _ in now)
        elif kind == "KEYWORD_ONLY":
            fits = name in by_name
        else:
            fits = place < len(now) and now[place][0] == name and now[place][1] == kind
        if not fits or default not in ("required", by_name.get(name, (kind, default))[1]):
            return False
    added = [p for p in now if p[0] not in {name for name, _, _ in released}]
    return all(default != "required" or kind.startswith("VAR_") for _, kind, default in added)


def test_every_public_name_keeps_its_arguments_or_value():
    released, now = json.loads((HERE / "f32f8a3.json").read_text()), surface()
    assert set(released) - set(now) == set()
    changed = [
        name
        for name, was in released.items()
        if not (
            still_accepts(was, now[name]) if isinstance(was, list) else was in (None, now[name])
        )
    ]
    assert changed == []


@pytest.mark.parametrize("command", FLAGS)
def test_every_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    words = capsys.readouterr().out.replace(",", " ").split()
    assert [flag for flag in FLAGS[command].split() if flag not in words] == []


def test_every_example_is_still_listed(capsys):
    assert main(["examples"]) == 0
    assert set(EXAMPLES.split()) <= set(capsys.readouterr().out.split())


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


def test_the_released_pickle_opens_whole():
    stored = pickle.loads((HERE / "f32f8a3.pickle").read_bytes())
    expected, world, ball = stored["expected"], stored["world"], stored["ball"]
    assert (type(stored["vec2"]), stored["vec2"]) == (vec2, vec2(1.5, -2.0))
    assert (type(stored["vec3"]), stored["vec3"]) == (vec3, vec3(1.0, 2.0, 3.0))
    assert (stored["RGB"], stored["RGB"].a) == (RGB(0.25, 0.5, 1.0, 0.5), 0.5)
    assert (ball.pos, ball.vel, ball.color) == (vec2(0.25, -0.5), vec2(), Colors.gold)
    assert stored["generator"].getInt(0, 10**6) == expected["next getInt(0, 10**6)"]
    for name in ("positions", "velocities", "radii"):
        assert getattr(world, name).tolist() == expected[name]
    for _ in range(10):
        world.step(1 / 60)
    assert 0 < np.abs(world.positions - expected["positions"]).max() < 0.1
