"""Headless on a student's file."""

import random
import sys
import types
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
def _leaves_no_trace():
    yield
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
    (tmp_path / "game.py").write_text("")
    with pytest.raises(GlsimError, match=r"game\.py started no game"):
        Headless(tmp_path / "game.py")


# Each changes something, as it starts or as it runs, that the others could see.
HABITS = [
    "Colors.ball = RGB(N, 0, 0)",
    "Colors.red = RGB(0, N, 0)",
    "setBackgroundColor(RGB(0, 0, N)); setLineWidth(N)",
    "vec2.mine = Game2D.mine = N",
    "random.seed(N); np.random.seed(N)",
    "os.environ['MINE'] = str(N)",
    "helper.count += N",
    "logging.getLogger('mine').setLevel(N)",
    "np.set_printoptions(precision=N)",
    "SoundEngine_Singleton.getInstance().mine = N",
    "sounds.playSound('beep')",
]
HOMEWORK = """
import logging, os, random, helper
import numpy as np
from glsim import *
N = {number}
random.seed(0); np.random.seed(0)
sounds, timer = SoundEngine(), Timer()
sounds.createSound(np.zeros(4000), "beep")
{at_start}
class Mine(Game2D):
    seen = ()
    def update(self):
        {in_update}
        self.seen += (
            str(getattr(Colors, "ball", None)), Colors.red.g, getattr(vec2, "mine", None),
            getattr(self, "mine", None), random.random(), np.random.rand(), os.environ.get("MINE"),
            helper.count, logging.getLogger("mine").level, str(np.array([1 / 3])),
            getattr(SoundEngine_Singleton.getInstance(), "mine", None), sounds.isPlaying("beep"),
            timer.getElapsedMilli(),
        )
        drawWiredCircle(Colors.red, 0.5)
Mine("mine", 24, 24).run()
"""


@pytest.mark.parametrize("seed", range(4))
def test_each_file_does_what_it_does_alone_whichever_runs_before_or_beside_it(tmp_path, seed):
    def outcome(run):
        with run:
            return run.game.seen, run.pixels().tobytes()

    rng, files = random.Random(seed), []
    for number in range(1, 5):
        (folder := tmp_path / str(number)).mkdir()
        (folder / "helper.py").write_text(f"count = {number}")
        habits = ["; ".join(rng.sample(HABITS, 3)) for _ in range(2)]
        source = HOMEWORK.format(number=number, at_start=habits[0], in_update=habits[1])
        (folder / "game.py").write_text(source)
        files.append(folder / "game.py")
    alone = [outcome(Headless(file).step(8)) for file in files]

    (tmp_path / "1" / "crash.py").write_text(source.replace('Mine("mine', '1 / 0; Mine("mine'))
    with pytest.raises(ZeroDivisionError):
        Headless(tmp_path / "1" / "crash.py")
    runs = [Headless(file) for file in reversed(files)][::-1]
    for run in rng.sample(runs * 8, 32):
        run.step()
    assert [outcome(run) for run in runs] == alone


def test_the_graders_own_module_does_not_stand_in_for_the_students(tmp_path, monkeypatch):
    mine = types.ModuleType("helper")
    mine.__file__ = __file__
    (tmp_path / "helper.py").write_text("FACTOR = 2")
    (tmp_path / "game.py").write_text(STUDENT)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "helper", mine)
        with Headless(tmp_path / "game.py") as run:
            assert (run.game.speed, sys.modules["helper"]) == (2, mine)


def test_a_files_exit_handlers_run_in_its_own_folder_as_it_closes(tmp_path):
    handler = "import atexit; atexit.register(lambda: open('saved', 'w').close())\n"
    (tmp_path / "game.py").write_text(handler + "from glsim import *\nGame2D().run()")
    with Headless(tmp_path / "game.py"):
        assert not (tmp_path / "saved").exists()
    assert (tmp_path / "saved").exists()


def test_a_button_is_clicked_by_name(tmp_path):
    source = (
        "from glsim import *\nclass G(Game2D):\n  def update(s): plot('a', button('go'))\nG().run()"
    )
    (tmp_path / "game.py").write_text(source)
    with Headless(tmp_path / "game.py") as run:
        run.step().click_button("go")
        assert run.step(2).history("a").tolist() == [0, 1, 0]
        with pytest.raises(GlsimError, match=r"no button 'og'.*'go'"):
            run.click_button("og")
