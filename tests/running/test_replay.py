"""Going back, looking inside and going on, in a real window with real keys."""

import json
import random
import shutil
import time
from pathlib import Path

import numpy as np
import pytest

from glsim import examples
from glsim.examples.collision_lab import predict
from tests.desktop import until

# Runs glsim, and logs what the window really holds after each turn and each step.
SPY = """
import dataclasses, hashlib, json, os, runpy, sys
from glsim.cli import main
from glsim.running.runner import Runner
from glsim.viewer.viewer import Viewer

log = open(os.open("log", os.O_WRONLY | os.O_CREAT), "w", buffering=1)  # not the program's file
step, draw, shown = Runner.step, Viewer.draw, None

def logged_step(runner, simulation, *rest):
    step(runner, simulation, *rest)
    frame = simulation.frame
    drawn = hashlib.md5(frame.drawing.records + frame.drawing.outlines).hexdigest()
    game = {k: v for k, v in vars(simulation.game).items() if k in ("before", "measured", "state")}
    print(json.dumps({"step": frame.number, "drawn": drawn, **game}), file=log)

def logged_draw(viewer, window, speed, status=""):
    global shown
    draw(viewer, window, speed, status)
    now = dict(frame=viewer.frame.number, last=viewer.timeline.last, paused=bool(viewer.paused),
               failure=viewer.failure, status=status, sliders=dict(viewer.frame.input.sliders),
               finding=viewer.finding and dataclasses.asdict(viewer.finding), run=id(viewer))
    if now != shown:
        print(json.dumps(shown := now), file=log)

Runner.step, Viewer.draw = logged_step, logged_draw
if sys.argv[1] == "run":
    sys.exit(main(sys.argv[1:]))
runpy.run_path(os.path.abspath(sys.argv[1]), run_name="__main__")
"""


def program(update="", before="", after=""):
    return f"""
import random, time
import numpy as np
from glsim import *
{before}
class Game(Game2D):
    state, x = None, 0.0
    def update(self):
        self.x += 0.002
        {update.replace(chr(10), chr(10) + " " * 8)}
        translate(self.x % 1.0, 0.0)
        drawFilledCircle(Colors.red, 0.1)

game = Game("game", 400, 300)
game.run()
{after}
"""


class Watched:
    def __init__(self, desktop):
        self.desktop, self.key = desktop, lambda *keys: desktop.do("key", *keys)

    def start(self, target, *options):
        if "\n" in target:
            self.save(target)
            target = "game.py"
        self.desktop.open("-c", SPY, "run", target, "--size", "400x300", *options)
        self.wait_steps(1)

    def save(self, source):
        time.sleep(0.05)  # Two saves in one tick of the file system's clock look like one.
        (self.desktop.folder / "game.py").write_text(source, encoding="utf-8")

    def _log(self, key):
        lines = (self.desktop.folder / "log").read_text().split("\n")[:-1]
        return [entry for entry in map(json.loads, lines) if key in entry]

    @property
    def steps(self):
        return self._log("step")

    @property
    def shown(self):
        return (self._log("frame") or [{}])[-1]

    def expect(self, **wanted):
        until(lambda: wanted.items() <= self.shown.items(), f"{wanted}")
        return self.shown

    def wait_steps(self, count):
        target = len(self.steps) + count
        until(lambda: len(self.steps) >= target, f"{count} more steps")

    def pause(self):
        self.key("shift+F2")
        return self.expect(paused=True)["frame"]

    def rewind_to(self, frame):
        back = self.shown["frame"] - frame
        self.desktop.do("key", "--delay", 1, *["Down"] * (back // 60), *["Left"] * (back % 60))
        self.expect(frame=frame)

    def go_on_from(self, frame):
        """Return the steps after that frame: as they were, and as they are the second time."""
        last = self.pause()
        old = self.steps
        self.rewind_to(frame)
        self.key("Return")
        until(lambda: len(self.steps) >= len(old) + last - frame, "the old present")
        return old[frame - last :], self.steps[len(old) :][: last - frame]

    def click(self, x, y):
        before = self.shown["finding"]
        self.desktop.point_at(x, y)
        self.desktop.do("click", 1)
        return until(lambda: (found := self.shown["finding"]) != before and found, "a finding")


@pytest.fixture
def window(desktop):
    return Watched(desktop)


def play_a_little(window):
    window.desktop.do("keydown", "Right", "click", 1, "key", "space", "Return", "keyup", "Right")
    window.desktop.point_at(300, 100)
    window.wait_steps(12)


@pytest.mark.parametrize("name", [*examples.names(), "a port"])
def test_every_example_goes_on_byte_for_byte(window, name):
    if name == "a port":
        name = window.desktop.folder / "ported.py"
        shutil.copy(Path(__file__).parents[1] / "released" / "ports" / "two_balls.txt", name)
    window.start(str(name))
    play_a_little(window)
    middle = len(window.steps) - 4
    play_a_little(window)
    old, new = window.go_on_from(middle)
    assert new == old
    assert "parted" not in window.desktop.errors


CHANCE = """
dice = RandomNumberGenerator()
early = [random.random(), np.random.rand(), dice.getFloat(0, 1)]
timer, count = Timer(), iter(range(10**9))
Colors.blue = Colors.blue * 0.5
print("started", flush=True)
"""
EVERYTHING = """
self.state = [*early, random.random(), np.random.rand(), RandomNumberGenerator().getInt(0, 999),
              next(count), timer.getElapsedMilli(), self.getTypedText(), self.getMouseWheel(),
              *self.getCursorPos(), self.width, Colors.blue.b, slider("a", 0, 1, 0.5)]
drawText(Colors.blue, str(self.state))
self.drawGrid()
"""


@pytest.mark.parametrize("plain_python", [False, True])
def test_chance_time_and_globals_come_back_and_nothing_is_printed_twice(window, plain_python):
    window.save(program(EVERYTHING, CHANCE, "print('ended', game.state[6] + 1 == next(count))"))
    window.desktop.open("-c", SPY, *(() if plain_python else ("run",)), "game.py")
    window.desktop.do("type", "g")
    window.desktop.do("click", 4)
    window.desktop.drag((40, 30), (90, 30))
    window.desktop.do("windowsize", window.desktop.window, 420, 300)
    window.wait_steps(10)
    for _ in range(2):
        old, new = window.go_on_from(2)
        assert new == old
    window.wait_steps(5)
    times = [step["state"][7] for step in window.steps[-len(new) - 4 :]]
    assert max(np.diff(times)) < 1000
    assert (window.desktop.quit(), window.desktop.errors) == (0, "")
    assert (window.desktop.folder / "out").read_text() == "started\nended True\n"


def test_f3_steps_from_the_past_again_and_again_and_f2_resumes_from_the_present(window):
    window.start(program("self.state = random.random()"))
    window.wait_steps(40)
    last, first = window.pause(), {step["step"]: step for step in window.steps}
    window.rewind_to(5)
    window.key("F2")
    window.wait_steps(1)
    assert window.steps[last]["step"] == last + 1
    window.pause()
    for frame in range(30, 18, -1):  # more times than programs may wait under one another
        window.rewind_to(frame)
        window.key("F3")
        window.expect(frame=frame + 1, last=frame + 1, paused=True)
        assert window.steps[-1] == first[frame + 1]
    assert (window.desktop.quit(), window.desktop.errors) == (0, "")


def test_a_key_takes_over_from_the_old_input(window):
    window.start(program("self.state = self.isKeyPressed(GLFW_KEY_A)"), "--press", "A@20-30")
    window.wait_steps(35)
    window.pause()
    window.rewind_to(10)
    before = len(window.steps)
    window.desktop.do("keydown", "b", "key", "Return")
    window.wait_steps(30)
    window.desktop.do("keyup", "b")
    assert not any(step["state"] for step in window.steps[before:])


def test_the_wall_clock_is_reported_with_the_frame_at_which_it_parted(window):
    window.start(program("if self.x > 0.0131: rotate(time.time() * 1e6)"))
    window.wait_steps(15)
    window.go_on_from(12)
    assert window.desktop.errors.count("the replay parted from the run at frame 7.") == 1


def test_the_changed_impact_matches_the_formula_and_the_old_one_is_a_ghost(window):
    window.start("collision_lab")
    until(lambda: window.steps[-1]["step"] > 70, "the impact")
    impact = next(step for step in window.steps if step["measured"])
    window.pause()
    window.rewind_to(impact["step"] - 3)
    window.desktop.drag((40, 25), (300, 25))
    before = len(window.steps)
    window.key("Return")
    window.wait_steps(20)
    window.pause()
    changed = window.steps[before + 2]
    assert (changed["step"], changed["before"]) == (impact["step"], impact["before"])
    assert changed["measured"] == pytest.approx(predict(1, 5, 2.25, -5, 1.0))
    assert impact["measured"] == pytest.approx(predict(1, 5, 2.25, -5, 0.5))

    def faint_yellow():
        red, green, blue = np.moveaxis(window.desktop.pixels().astype(int), -1, 0)
        return ((red == 255) & (green == 255) & (abs(blue - 178) < 3)).sum()

    until(lambda: faint_yellow() > 30, "the ghost")
    window.key("F4")
    until(lambda: faint_yellow() < 10, "the ghost to go")
    assert window.shown["sliders"] == {"restitution": 1.0}
    window.rewind_to(impact["step"] - 3)
    assert window.shown["sliders"] == {}


def test_a_click_finds_the_line_and_the_members_at_that_frame_and_leaves_the_present(window):
    window.start("two_balls")
    window.wait_steps(12)
    last = window.pause()
    window.rewind_to(1)
    scale = 0.5 * (300 - 52 * 0.6)
    pink = window.click(round(200 - 0.7667 * scale), round(0.7 * scale))
    source = examples.path_of("two_balls").read_text().splitlines()
    line = next(n for n, text in enumerate(source, 1) if "drawFilledCircle" in text)
    assert pink["title"] == "RigidCircle at frame 1"
    assert pink["notes"] == [f"two_balls.py, line {line}", source[line - 1].strip()]
    wanted = {"pos": "vec2(-0.766667, 0.299564)", "vel": "vec2(5, -0.0653333)", "mass": "1"}
    assert wanted.items() <= pink["members"].items()
    floor = window.click(200, round(2 * scale) - 2)
    assert "(-1.0, -1.0), Colors.blue, (1.0, -1.0)" in floor["notes"][1]
    assert list(window.click(200, 200)["members"]) == ["rb0", "rb1"]
    window.key("F2")
    window.wait_steps(3)
    assert [step["step"] for step in window.steps[: last + 3]] == list(range(1, last + 4))


def test_a_long_replay_shows_progress_and_a_cancelled_one_changes_nothing(window):
    slow = "import os\nagain = os.path.exists('ran'); open('ran', 'w').close(); random.seed(1)"
    window.start(program("self.state = random.random(); time.sleep(0.3 * again)", slow))
    window.wait_steps(60)
    last = window.pause()
    window.rewind_to(last - 1)
    window.key("Return")
    until(lambda: "Esc cancels" in window.shown["status"], "the progress")
    window.key("Escape")
    window.expect(status="", frame=last - 1, last=last)
    window.key("F2")
    window.wait_steps(5)
    numbers = random.Random(1)
    assert all(step["state"] == numbers.random() for step in window.steps)


def test_watch_pauses_on_an_error_and_a_save_replays_to_the_same_frame(window):
    keys = "self.state = [self.isKeyPressed(GLFW_KEY_A), {}]"
    source = program("self.x / (self.x < 0.041)\n" + keys.format(1))
    window.start(source, "--watch", "--press", "A@11-12")
    assert "ZeroDivisionError" in until(lambda: window.shown.get("failure"), "the traceback")
    window.expect(paused=True, frame=20)
    window.rewind_to(10)
    window.save("def (")
    until(lambda: "SyntaxError" in window.shown["failure"], "the new error")
    old = window.expect(frame=10, last=20)
    window.save(program("self.x / (self.x < 0.011)"))
    assert "ZeroDivisionError" in window.expect(frame=5, last=5)["failure"]
    window.save(program(keys.format(2)))
    assert window.expect(frame=5, last=5, paused=True, failure="")["run"] != old["run"]
    window.key("F2")
    window.wait_steps(30)
    held = [step["step"] for step in window.steps if step["state"] == [True, 2]]
    assert (held, window.desktop.quit()) == ([11, 12], 0)


def test_a_game_under_a_menu_goes_on_and_returns_to_the_menu(window):
    menu = """
self.state = [self.inner, random.random()]
if self.isKeyJustPressed(GLFW_KEY_SPACE) and not self.inner:
    inner = Game("game", 400, 300)
    inner.inner = True
    inner.run()
"""
    window.start(program(menu, "Game2D.inner = False"))
    for keys in (["space"], ["Escape"], ["space"]):
        window.key(*keys)
        window.wait_steps(8)
    old, new = window.go_on_from(3)
    assert (new, new[0]["state"][0]) == (old, True)
    window.key("Escape")
    until(lambda: not window.steps[-1]["state"][0], "the menu")
    window.wait_steps(8)
    last = window.pause()
    old = window.steps[-4:]
    window.rewind_to(last - 4)
    window.key("F3", "F3", "F3", "F3")
    until(lambda: window.steps[-8:] == old + old, "the same four frames")
    assert (window.desktop.quit(), window.desktop.errors) == (0, "")


def test_the_second_game_of_a_program_goes_on_after_the_first_is_played_again(window):
    title = "class Title(Game2D):\n  def update(self): random.random()\nTitle('a', 400, 300).run()"
    window.save(program("self.state = random.random()", title))
    window.desktop.open("-c", SPY, "game.py")
    window.wait_steps(5)
    window.key("Escape")
    until(lambda: "state" in window.steps[-1], "the second game")
    window.desktop.focus()
    window.wait_steps(9)
    old, new = window.go_on_from(3)
    assert (new, window.desktop.quit(), window.desktop.errors) == (old, 0, "")


def test_what_was_typed_in_the_terminal_is_not_asked_for_again(window):
    typed = "import io, sys\nif not hasattr(sys, 'fed'): sys.stdin = sys.fed = io.StringIO('7\\n')"
    window.start(program("self.state = name", typed + "\nname = input()"))
    window.wait_steps(5)
    old, new = window.go_on_from(2)
    assert (new, new[0]["state"]) == (old, "7")


AROUND_RUN = {
    "an open file": "log = open('rows', 'w')\ngame.run()\nlog.close()",
    "with": "with open('rows', 'w') as log:\n  game.run()",
    "finally": "log = io.StringIO()\ntry: game.run()\n"
    "finally: Path('rows').write_text(log.getvalue())",
    "a bare except": "log = open('rows', 'w')\ntry: game.run()\nexcept: pass\nlog.close()",
}


@pytest.mark.parametrize("around", AROUND_RUN)
@pytest.mark.parametrize("command", [["game.py"], ["run", "game.py"]])
def test_the_programs_file_ends_up_as_the_last_run_wrote_it(window, around, command):
    source = program("print(slider('a', 0, 1, 0), file=log)", "import io; from pathlib import Path")
    window.save(source.replace("game.run()", AROUND_RUN[around]))
    window.desktop.open("-c", SPY, *command)
    window.wait_steps(20)
    window.pause()
    window.rewind_to(5)
    window.desktop.drag((40, 25), (300, 25))
    window.key("F3")
    window.expect(frame=6, last=6)
    window.click(200, 200)
    window.key("F3")
    window.expect(frame=7, last=7)
    assert (window.desktop.quit(), window.desktop.errors) == (0, "")
    assert (window.desktop.folder / "rows").read_text().split() == ["0.0"] * 5 + ["1.0"] * 2


def test_a_plot_that_differs_is_reported_too(window):
    window.start(program("plot('noise', np.random.default_rng().random())"))
    window.wait_steps(5)
    window.go_on_from(3)
    assert "the replay parted from the run at frame 1." in window.desktop.errors
