"""Headless on a student's file."""

import sys

import numpy as np
import pytest

from glsim import GLFW_KEY_SPACE, Colors, Headless
from glsim.errors import GlsimError

STUDENT = """
from glsim import *
import helper
Colors.red = Colors.red * 0.5

class Mine(Game2D):
    presses = 0
    def __init__(self):
        super().__init__("mine", 64, 48)
        self.speed, self.red = slider("speed", 0, 9, 1) * helper.FACTOR, Colors.red.r
    def update(self):
        self.presses += self.isKeyJustPressed(GLFW_KEY_SPACE)
        if self.presses:
            plot("x", self.speed)

try:
    Mine().run()
except Exception:
    pass
raise SystemExit("after run()")
"""


@pytest.fixture(autouse=True)
def _leaves_no_trace(tmp_path):
    yield
    (tmp_path / "empty.py").write_text("")
    with pytest.raises(GlsimError, match=r"empty\.py started no game"):
        Headless(tmp_path / "empty.py")
    assert ("helper" in sys.modules, Colors.red.r) == (False, 1.0)


def test_each_students_file_runs_up_to_run_with_its_own_modules(tmp_path):
    for factor, encoding in ((2, "utf-8"), (3, "utf-8-sig")):
        folder = tmp_path / f"학생 {factor}"
        folder.mkdir()
        (folder / "helper.py").write_text(f"FACTOR = {factor}")
        (folder / "Game.py").write_text(STUDENT, encoding=encoding, newline="\r\n")
        with Headless(str(folder / "game.py"), sliders={"speed": 5}) as run:
            run.step(2).press(GLFW_KEY_SPACE)
            assert run.step(9000).pixels().shape == (48, 64, 3)
            assert (run.game.presses, run.game.red) == (1, 0.5)
            assert np.array_equal(run.history("x"), [np.nan] * 2 + [5 * factor] * 9000, True)
            with pytest.raises(GlsimError, match=r"no plot 'y'.*'x'"):
                run.history("y")


def test_a_file_that_is_missing_or_fails_says_so(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"cannot find .*nobody\.py"):
        Headless(tmp_path / "nobody.py")
    (tmp_path / "game.py").write_text("1 / 0")
    with pytest.raises(ZeroDivisionError):
        Headless(tmp_path / "game.py")
