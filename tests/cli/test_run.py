import csv
import json
import subprocess
import sys
from importlib.metadata import version

import av
import numpy as np
import pytest
from PIL import Image

from tests.desktop import environment, not_on_windows, reporting_game
from tests.pictures import REFERENCE, assert_matches

HEADLESS = ("--headless", "--frames")


@pytest.fixture
def glsim(tmp_path):
    def run(*arguments, program=None):
        if program:
            (tmp_path / "game.py").write_text(program, encoding="utf-8")
            arguments = ("run", "game.py", *arguments)
        command = [sys.executable, "-m", "glsim", *map(str, arguments)]
        return subprocess.run(
            command, cwd=tmp_path, env=environment(), capture_output=True, encoding="utf-8"
        )

    return run


def reports(done):
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_help_and_version(glsim):
    assert glsim("--version").stdout.startswith(f"glsim {version('glsim')} (")
    assert all(word in glsim("--help").stdout for word in ("run", "examples", "new", "port"))
    assert "--screenshot" in glsim("run", "--help").stdout


def test_a_scripted_reset_and_a_screenshot_without_a_display(glsim, tmp_path):
    # R is down in update 120 and resets at the end of 121, so 142 is the 21st after it.
    done = glsim(
        "run", "two_balls", *HEADLESS, 142, "--press", "R@120", "--screenshot", "내 화면.PNG"
    )
    assert reports(done) == []
    pixels = np.asarray(Image.open(tmp_path / "내 화면.PNG"))
    assert_matches(REFERENCE / "two_balls_21.png", pixels, tmp_path)


def test_size_held_keys_speed_and_esc(glsim):
    program = reporting_game(
        'seen["x"] = [self.width, self.isKeyPressed(GLFW_KEY_LEFT), self.getTimeStep()]'
    )
    options = ("--size", "333x111", "--speed", 4, "--press", "LEFT@2-3", "--press", "ESC@5")
    *frames, after = reports(glsim("--headless", *options, program=program))
    assert [frame["x"] for frame in frames] == [[333, n in (2, 3), 1 / 60] for n in (1, 2, 3, 4)]
    assert after == {"after": "run"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_runs_as_main_with_its_neighbours(glsim, tmp_path, encoding):
    folder = tmp_path / "내 게임 (1)"
    folder.mkdir()
    Image.new("RGB", (6, 2)).save(folder / "car.PNG")
    (folder / "helper.py").write_text("WORD = 5")
    source = "# 한글\nimport helper, sys\n" + reporting_game(
        'seen["x"] = [__name__, helper.WORD, ImageObject("Car.png").ratio, sys.argv[1:]]'
    )
    (folder / "Game.PY").write_text(source, encoding=encoding, newline="\r\n")
    assert reports(glsim("run", "내 게임 (1)\\game.py", *HEADLESS, 1))[0]["x"] == [
        "__main__",
        5,
        3,
        [],
    ]


@pytest.mark.parametrize("encoding", ["cp949", "utf-16"])
def test_a_file_that_python_cannot_read_names_the_cause(glsim, tmp_path, encoding):
    (tmp_path / "game.py").write_text("print()\n\n\n# 한글\n", encoding=encoding)
    assert "not in UTF-8: save it again" in glsim("run", "game.py").stderr


def test_a_seed_makes_a_run_repeatable(glsim):
    program = "import random, numpy\n" + reporting_game(
        'seen["x"] = [RandomNumberGenerator().getFloat(0, 1), random.random(), numpy.random.rand()]'
    )
    one, again, other = (
        reports(glsim(*HEADLESS, 2, "--seed", n, program=program)) for n in (1, 1, 2)
    )
    assert one == again != other


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run two_ball", "Did you mean 'two_balls'"),
        ("run nothing.py", "cannot find 'nothing.py' in FOLDER"),
        ("run main.cpp", "glsim port"),
        ("two_balls", "glsim run two_balls"),
        ("run game.py --headless", "add --frames"),
        ("run game.py --headless --frames 1 --watch", "--watch needs a window"),
        ("run game.py --screenshot no/where.png", "cannot write"),
        ("run game.py --screenshot folder.png", "cannot write"),
        ("run game.py --screenshot a.jpg", "end the name with .png"),
        ("run game.py --record a.avi", ".gif or .mp4"),
        ("run game.py --record no/where.gif", "cannot write"),
        ("run game.py --csv no/where.csv", "cannot write"),
        ("run game.py --csv game.py", "end the name with .csv"),
        ("run game.py --frames 0", "'0' is not a whole number from 1"),
        ("run game.py --speed nan", "'nan' is not a number from"),
        ("run game.py --size 800", "WIDTHxHEIGHT"),
        ("run game.py --size 99999x5", "from 1 to 8192"),
        ("run game.py --press LFET@3", "Did you mean 'LEFT'"),
        ("run game.py --press R@9-2", "ends before it starts"),
        ("run game.py --set a=b", "NAME=NUMBER"),
        pytest.param("", "no display", marks=not_on_windows("it always has a display")),
    ],
)
def test_bad_input_gets_one_line_before_the_run_starts(glsim, tmp_path, arguments, message):
    (tmp_path / "game.py").write_text("print('started')")
    (tmp_path / "folder.png").mkdir()
    done = glsim(*arguments.split())
    (line,) = done.stderr.splitlines()
    assert message.replace("FOLDER", str(tmp_path)) in line
    assert (done.returncode > 0, done.stdout) == (True, "")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["folder.png", "game.py"]


def test_an_exception_shows_the_users_frames_and_keeps_what_was_recorded(glsim, tmp_path):
    program = reporting_game(
        "drawFilledCircle(Colors.red, 0.1 * self.frame)\nplot('x', 1 / (11 - self.frame))"
    )
    files = ("--record", "a.mp4", "--csv", "a.csv", "--screenshot", "a.png")
    done = glsim(*HEADLESS, 99, *files, program=program)
    assert done.returncode == 1
    assert done.stderr.count("  File ") == done.stderr.count('game.py", line') == 2
    assert "ZeroDivisionError" in done.stderr
    with av.open(tmp_path / "a.mp4") as video:
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
    assert len(frames) == len((tmp_path / "a.csv").read_text().splitlines()) - 1 == 10
    assert np.abs(frames[-1].astype(int) - np.asarray(Image.open(tmp_path / "a.png"))).mean() < 3


def test_a_program_that_fails_at_once_leaves_older_files_alone(glsim, tmp_path):
    for name in ("a.gif", "a.csv", "a.png"):
        (tmp_path / name).write_text("mine")
    files = ("--record", "a.gif", "--csv", "a.csv", "--screenshot", "a.png")
    for program, message in (("def (", "SyntaxError"), ("pass", "ran no frame")):
        done = glsim(*HEADLESS, 1, *files, program=program)
        assert (done.returncode, message in done.stderr) == (1, True)
        assert {path.read_text() for path in tmp_path.glob("a.*")} == {"mine"}


def test_csv_has_a_row_per_frame_and_its_names_stay_text(glsim, tmp_path):
    program = reporting_game("""
plot("속도, x", slider("반발 계수", 0.0, 1.0, 0.5))
if self.frame > 1: plot("=1+1", float("nan") if self.frame == 3 else -2)
""")
    reports(glsim(*HEADLESS, 3, "--csv", "a.csv", "--set", "반발 계수=0.9", program=program))
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["frame", "속도, x", "'=1+1"]
    assert [[cell and float(cell) for cell in row] for row in rows] == [
        [1, 0.9, ""],
        [2, 0.9, -2],
        [3, 0.9, ""],
    ]


def test_set_lists_the_known_names_but_waits_for_a_late_slider(glsim):
    program = reporting_game(
        "slider('mass', 0, 1, 0)\nif self.frame > 2: seen['x'] = slider('late', 0, 1, 0)"
    )
    assert reports(glsim(*HEADLESS, 3, "--set", "late=1", program=program))[2]["x"] == 1
    for frames, name in ((10**9, "mas"), (2, "late")):
        done = glsim(*HEADLESS, frames, "--set", f"{name}=1", program=program)
        assert done.returncode == 1
        assert f"no slider '{name}' to set. The sliders: 'mass'." in done.stderr


def test_a_misspelt_call_keeps_pythons_hint(glsim):
    done = glsim(*HEADLESS, 1, program=reporting_game("drawFiledCircle(Colors.red, 1)"))
    assert "Did you mean: 'drawFilledCircle'?" in done.stderr


def test_kill_finishes_the_files(glsim, tmp_path):
    program = reporting_game(
        "import signal\nplot('x', 1)\nif self.frame == 9: signal.raise_signal(signal.SIGTERM)"
    )
    done = glsim(*HEADLESS, 999, "--csv", "a.csv", "--record", "a.gif", program=program)
    assert (done.returncode, done.stderr) == (130, "")
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 9
    with av.open(tmp_path / "a.gif") as gif:
        assert list(gif.decode(video=0))
