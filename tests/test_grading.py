"""Headless on a student's file."""

import sys
from pathlib import Path

import numpy as np
import pytest

from glsim import GLFW_KEY_SPACE, Colors, Headless
from glsim.support.errors import GlsimError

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
open("after run", "w")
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
        assert not (folder / "after run").exists()


def test_a_file_keeps_its_own_surroundings_and_cannot_end_the_grader(tmp_path):
    (tmp_path / "level.txt").write_text("3")
    (tmp_path / "game.py").write_text("""
import pickle, sys
from glsim import *
class Mine(Game2D):
    frame = 0
    def update(self):
        self.frame += 1
        print(pickle.loads(pickle.dumps(self)).frame, file=log)
        if self.frame == int(open("level.txt").read()):
            sys.exit()
with open("log.txt", "w") as log:
    Mine().run()
""")
    before = Path.cwd(), sys.modules["__main__"], sys.argv[:]
    with Headless(tmp_path / "game.py") as run:
        assert (run.step(9).frame, run.ended) == (2, True)
        assert (Path.cwd(), sys.modules["__main__"], sys.argv) == before
    assert (Path.cwd(), sys.modules["__main__"], sys.argv) == before
    assert (tmp_path / "log.txt").read_text().split() == ["1", "2", "3"]


def test_a_file_that_is_missing_or_fails_says_so(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"cannot find .*nobody\.py"):
        Headless(tmp_path / "nobody.py")
    (tmp_path / "game.py").write_text("1 / 0")
    with pytest.raises(ZeroDivisionError):
        Headless(tmp_path / "game.py")
