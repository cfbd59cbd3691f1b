"""The viewer's tools, worked by real keys and mouse."""

import signal
import time

import numpy as np
import pytest
from PIL import Image

from tests.desktop import reporting_game, until
from tests.pictures import difference, ink, where

# The background spells the frame's number, so that a picture says which frame it shows.
COUNTING = """
setBackgroundColor(RGB(self.frame % 256, self.frame // 256, 255))
drawFilledCircle(Colors.red, 0.1)
seen["game_input"] = [self.isKeyPressed(GLFW_KEY_LEFT), self.isMouseButtonPressed(0)]
"""
SLIDING = COUNTING + 'seen["value"] = slider("size", 0.0, 2.0, 0.5)'


SHRUNK = 1 - 52 * 0.6 / 300  # While paused, the picture fits above the bar.


def frame_shown(desktop):
    low, high, _ = desktop.pixels()[120, 398].tolist()
    return high * 256 + low


def pause(desktop):
    desktop.do("key", "F2")
    until(lambda: desktop.pixels()[-2, 2, 2] < 99, "the timeline")
    return desktop.reports[-1]["frame"]


def expect_frame(desktop, number):
    until(lambda: frame_shown(desktop) == number, f"frame {number}")


def test_pause_step_rewind_and_resume_from_the_present(desktop):
    desktop.play(reporting_game(COUNTING))
    desktop.wait_frames(70)
    present = pause(desktop)
    expect_frame(desktop, present)
    desktop.do("key", "F3")
    expect_frame(desktop, present + 1)
    desktop.do("key", "Left", "Left", "Left", "Right", "Down")
    expect_frame(desktop, present - 61)
    desktop.do("key", "Up", "Up")
    expect_frame(desktop, present + 1)
    desktop.drag((300, 290), (0, 290))
    expect_frame(desktop, 1)
    assert desktop.reports[-1]["frame"] == present + 1

    desktop.do("key", "F2")
    last = desktop.wait_frames(10)["frame"]
    assert [report["frame"] for report in desktop.reports[:last]] == list(range(1, last + 1))
    assert not any(any(report["game_input"]) for report in desktop.reports)


def test_arrows_wheel_and_drag_are_the_games_while_it_runs(desktop):
    desktop.play(reporting_game(COUNTING))
    desktop.do("click", 4, "keydown", "Left", "mousedown", 1)
    until(lambda: all(desktop.reports[-1]["game_input"]), "the game to see both")
    pause(desktop)
    assert np.ptp(where(desktop.pixels(), (255, 0, 0))[1]) == pytest.approx(30 * SHRUNK, abs=2)
    desktop.do("keyup", "Left", "mouseup", 1, "key", "F2")
    assert not any(desktop.wait_frames(3)["game_input"])


def test_zoom_keeps_the_point_under_the_cursor_and_stays_sharp(desktop):
    def disc():
        rows, columns = where(desktop.pixels(), (255, 0, 0))
        return columns.mean(), rows.mean(), np.ptp(columns)

    desktop.play(reporting_game(COUNTING))
    pause(desktop)
    middle = round(150 * SHRUNK)
    desktop.point_at(210, middle)
    desktop.do("click", "--repeat", 6, "--delay", 10, 4)
    zoom = 1.25**6
    until(
        lambda: disc() == pytest.approx((210 - 10.5 * zoom, middle, 30 * SHRUNK * zoom), abs=2),
        "the zoom",
    )
    blue = desktop.pixels()[middle, :, 2]
    assert ((blue > 0) & (blue < 255)).sum() <= 4
    desktop.drag((100, 100), (150, 80))
    until(lambda: disc()[:2] == pytest.approx((260 - 10.5 * zoom, middle - 20), abs=2), "the pan")
    desktop.do("key", "F2")
    until(lambda: disc() == pytest.approx((199.5, 149.5, 30), abs=2), "the plain view")


def test_help_draws_only_when_asked_for(desktop):
    desktop.play(reporting_game(size=(800, 600)))
    for shown in (False, True, False):
        until(lambda: ink(desktop.pixels()).any() == shown, "the help to come or go")
        desktop.do("key", "F1")


def test_slower_and_faster_change_the_rate_and_pausing_holds_the_sound(desktop):
    spy = """
import gc
from glsim.frame.clock import Pacer
from glsim.sound import output
if self.frame == 1:
    self.pacer, = (o for o in gc.get_objects() if isinstance(o, Pacer))
seen["speed"], seen["sound_held"] = self.pacer.speed, output._output.mixer.paused
"""
    desktop.play(reporting_game(spy + COUNTING))
    for keys, speed in ((["F6", "F6"], 0.25), (["F7"] * 3, 2.0)):
        desktop.do("key", *keys)
        until(lambda: desktop.reports[-1]["speed"] == speed, f"speed {speed}")
    stepped = pause(desktop) + 1
    desktop.do("key", "F3", "F2")
    desktop.wait_frames(5)
    held = [report["frame"] for report in desktop.reports if report["sound_held"]]
    assert held == [stepped - 1, stepped]  # the update that begins the pause, and F3's


def test_a_drag_on_a_slider_sets_it_and_never_reaches_the_game(desktop):
    desktop.play(reporting_game(SLIDING), "--set", "size=1.5")
    assert desktop.reports[0]["value"] == 1.5
    for end, value in ((390, 2.0), (63, 1.0), (0, 0.0)):
        desktop.drag((40, 30), (end, 200))
        until(lambda: desktop.reports[-1]["value"] == pytest.approx(value, abs=0.02), f"{value}")
    assert not any(any(report["game_input"]) for report in desktop.reports)


def test_screenshots_and_recordings_never_overwrite_and_say_where_they_are(desktop):
    for name in ("game-001.png", "game-001.gif"):
        (desktop.folder / name).write_text("mine")
    desktop.play(reporting_game(COUNTING))
    desktop.do("key", "F9")
    desktop.wait_frames(30)
    desktop.do("key", "F9")
    present = pause(desktop)
    desktop.do("key", "F8", "F9")
    assert desktop.quit() == 0

    saved = [desktop.folder / name for name in ("game-002.gif", "game-002.png", "game-003.gif")]
    said = desktop.errors.replace("Z:", "").replace("\\", "/")  # as Wine spells a path
    assert said.splitlines() == [f"glsim: saved {path}" for path in saved]
    assert {path.read_text() for path in desktop.folder.glob("game-001.*")} == {"mine"}
    with Image.open(saved[0]) as gif, Image.open(saved[1]) as png, Image.open(saved[2]) as still:
        assert gif.n_frames >= 10
        assert png.getpixel((2, 298)) == (present % 256, present // 256, 255)
        assert difference(np.asarray(still.convert("RGB")), np.asarray(png)) < 16


@pytest.mark.parametrize(
    "command", [["game.py"], ["-m", "game"], ["-m", "glsim", "run", "game.py"]]
)
def test_restart_runs_the_program_again_in_the_same_window(desktop, command):
    (desktop.folder / "game.py").write_text(reporting_game(COUNTING))
    desktop.open(*command)
    for runs in (2, 3):
        desktop.wait_frames(3)
        desktop.do("key", "F5")
        until(lambda: [r["frame"] for r in desktop.reports].count(1) == runs, "the restart")
    assert desktop.geometry[2:] == (400, 300)
    assert (desktop.quit(), desktop.errors) == (0, "")
    assert desktop.reports.count({"after": "run"}) == 1


def test_watch_reloads_keeps_the_sliders_and_outlives_errors(desktop):
    def save(name, text):
        time.sleep(0.05)  # Two saves in one tick of the file system's clock look like one.
        (desktop.folder / name).write_text(text)

    def expect_error(name):
        until(lambda: name in desktop.errors and desktop.pixels()[-2, -2].max() < 60, name)

    def expect_word(word):
        until(lambda: desktop.reports and desktop.reports[-1]["word"] == word, word)

    source = "import helper, parts.words\n" + reporting_game(
        SLIDING + '\nseen["word"] = helper.word()'
    )
    (desktop.folder / "parts").mkdir()
    save("parts/words.py", "def (")
    save("helper.py", "import parts.words\ndef word(): return parts.words.WORD")
    save("game.py", source)
    desktop.open("-m", "glsim", "run", "game.py", "--watch", "--size", "400x300")
    expect_error("SyntaxError")
    save("parts/words.py", "WORD = 'one'")
    expect_word("one")
    desktop.drag((40, 30), (390, 30))
    until(lambda: desktop.reports[-1]["value"] == 2.0, "the slider")
    save("parts/words.py", "WORD = 'two'")
    expect_word("two")
    save("helper.py", "def word(): return 1 / 0")
    expect_error("ZeroDivisionError")
    save("game.py", source.replace("helper.word()", "'three'"))
    expect_word("three")
    assert desktop.reports[-1]["value"] == 2.0
    assert desktop.quit() == 0


def test_a_recording_in_a_window_plays_after_ctrl_c(desktop):
    import av

    desktop.play(reporting_game(COUNTING, size=(401, 301)), "--record", "out.mp4")
    desktop.wait_frames(20)
    desktop.process.send_signal(signal.SIGINT)
    assert (desktop.wait_exit(), desktop.errors) == (130, "")
    with av.open(desktop.folder / "out.mp4") as video:
        assert len(list(video.decode(video=0))) >= len(desktop.reports) - 1


def test_while_paused_taps_are_dropped_the_grid_toggles_and_f9_records_the_rewind(desktop):
    desktop.play(reporting_game(COUNTING + 'seen["fire"] = self.isKeyPressed(GLFW_KEY_SPACE)'))
    desktop.wait_frames(5)
    present = pause(desktop)
    desktop.do("key", "space", "space", "g", "F9")
    until(lambda: desktop.pixels()[20, :, 2].min() < 220, "the grid")
    for back in (1, 2, 3):
        desktop.do("key", "Left", "sleep", 0.1)
        expect_frame(desktop, present - back)
    desktop.do("key", "F9", "F2")
    desktop.wait_frames(5)
    assert not any(report["fire"] for report in desktop.reports)
    with Image.open(desktop.folder / "game-001.gif") as gif:
        assert gif.n_frames >= 3


def test_a_restart_that_fails_waits_and_the_next_takes_the_new_size_and_colours(desktop):
    red = 'seen["red"] = Colors.red.r'
    desktop.play(reporting_game(red, members="Colors.red = Colors.blue"))
    (desktop.folder / "game.py").write_text("def (")
    desktop.do("key", "F5")
    until(lambda: "SyntaxError" in desktop.errors, "the error")
    (desktop.folder / "game.py").write_text(reporting_game(red, size=(500, 320)))
    desktop.do("key", "F5")
    until(lambda: desktop.reports[-1]["red"] == 1, "red to be red")
    assert desktop.geometry[2:] == (500, 320)
    assert desktop.quit() == 0


def test_a_game_started_from_a_menu_returns_to_it(desktop):
    menu = """
seen["inner"] = self.inner
if self.isKeyPressed(GLFW_KEY_SPACE) and not self.inner:
    game = Reporter("Reporter", 400, 300)
    game.inner = True
    game.run()
"""
    desktop.play(reporting_game(menu, members="inner = False"))
    desktop.do("key", "space")
    assert desktop.wait_frames(10)["inner"]
    desktop.do("key", "Escape")
    until(lambda: not desktop.reports[-1]["inner"], "the menu")
    assert not desktop.wait_frames(10)["inner"]
