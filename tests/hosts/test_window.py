"""A real window, real keys and a real mouse."""

import signal

import pytest

from tests.desktop import not_on_windows, reporting_game, until
from tests.pictures import REFERENCE, assert_matches, ink, where

KEYS = """
seen["down"] = self.isKeyPressed(GLFW_KEY_R)
seen["came_up"] = self.isKeyPressedAndReleased(GLFW_KEY_R)
seen["buttons"] = [b for b in range(3) if self.isMouseButtonPressedAndReleased(b)]
"""
CURSOR_AND_SHAPES = """
seen["cursor"] = [*self.getCursorPos(), *self.getCursorPos(False)]
seen["size"] = [self.width, self.height]
setLineWidth(10)
drawLine(Colors.black, (-9, 0.8), Colors.black, (9, 0.8))
setLineWidth(0)
drawFilledCircle(Colors.red, 0.5)
"""
RUSSIAN = pytest.param("ru", marks=not_on_windows("Wine numbers keys by letter, not by place"))


def disc_size(desktop):
    rows, columns = where(desktop.pixels(), (255, 0, 0))
    return (columns.max() - columns.min(), rows.max() - rows.min()) if len(rows) else (0, 0)


def test_the_window_shows_what_the_cpp_program_shows(desktop, tmp_path):
    desktop.open("-m", "glsim", "--speed", "0.001")
    until(lambda: len(where(desktop.pixels(), (255, 255, 0))[0]), "the yellow ball")
    assert_matches(REFERENCE / "two_balls_1.png", desktop.pixels(), tmp_path)
    assert (desktop.quit(), desktop.errors, desktop.reports) == (0, "", [])


@pytest.mark.parametrize("layout", ["us", "kr", RUSSIAN])
def test_a_tap_shorter_than_a_frame_counts_for_one_frame(desktop, layout):
    desktop.run("setxkbmap", layout)
    try:
        desktop.play(reporting_game(KEYS + "import time; time.sleep(0.1)"))
        desktop.do("key", "--delay", 0, 27)  # the key in R's place
        desktop.wait_frames(4)
    finally:
        desktop.run("setxkbmap", "us")
    states = [(r["down"], r["came_up"]) for r in desktop.reports if r["down"] or r["came_up"]]
    assert states == [(True, False), (False, True)]


def test_a_held_key_stays_down_through_its_repeats_and_buttons_keep_glfws_numbers(desktop):
    desktop.play(reporting_game(KEYS))
    desktop.do("keydown", "r", "sleep", 1, "keyup", "r")
    for button in (1, 3, 2):  # X's left, right and middle
        desktop.do("click", button)
        desktop.wait_frames(12)
    held = [report["frame"] for report in desktop.reports if report["down"]]
    assert held == list(range(held[0], held[-1] + 1))
    assert [r["frame"] for r in desktop.reports if r["came_up"]] == [held[-1] + 1]
    assert [b for report in desktop.reports for b in report["buttons"]] == [0, 1, 2]


def test_g_toggles_the_grid_and_esc_returns_from_run(desktop):
    desktop.play(reporting_game())
    for shown in (True, False):
        until(lambda: desktop.pixels()[5, 5].min() == 255, "the first picture")
        desktop.do("key", "g")
        until(lambda: ink(desktop.pixels()).any() == shown, "the grid")
    assert desktop.quit() == 0
    assert desktop.reports[-1] == {"after": "run"}


def test_the_view_the_cursor_and_line_width_follow_a_resize(desktop):
    desktop.play(reporting_game(CURSOR_AND_SHAPES))
    for width, height in ((400, 300), (900, 200), (300, 500)):
        desktop.do("windowsize", desktop.window, width, height)
        desktop.point_at(width - 1, 0)
        expected = pytest.approx([width / height, 1, width - 1, 0])
        until(lambda: desktop.reports[-1]["cursor"] == expected, "the cursor")
        until(lambda: disc_size(desktop) == pytest.approx((height / 2,) * 2, abs=3), "a round disc")
        assert ink(desktop.pixels())[:, 3].sum() == pytest.approx(10, abs=0.05)
    desktop.point_at(350, 100)  # outside the window
    until(lambda: desktop.reports[-1]["cursor"][2:] == [350, 100], "the cursor outside")


def test_a_window_of_no_size_draws_reads_the_cursor_and_comes_back(desktop):
    # X has no 0x0 windows, so GLFW is made to answer as it does for a minimised one on Windows.
    minimise = """
import glfw
if self.frame == 3:
    self.real = glfw.get_framebuffer_size, glfw.get_window_size
    glfw.get_framebuffer_size = glfw.get_window_size = lambda _: (0, 0)
if self.frame == 20:
    glfw.get_framebuffer_size, glfw.get_window_size = self.real
"""
    desktop.play(reporting_game(minimise + CURSOR_AND_SHAPES))
    assert desktop.wait_frames(30)["size"] == [400, 300]
    assert disc_size(desktop) == pytest.approx((150, 150), abs=3)
    assert (desktop.quit(), desktop.errors) == (0, "")


def test_full_screen_on_a_display_that_does_not_exist_uses_the_primary(desktop):
    desktop.play(reporting_game(CURSOR_AND_SHAPES, size=(400, 300, True, 2)))
    until(lambda: desktop.reports[-1]["size"] == [1400, 1050], "the whole screen")


def test_headless_runs_and_windows_may_follow_one_another(desktop):
    (desktop.folder / "game.py").write_text("""
from glsim import *
from glsim.cli import main
from glsim.examples.two_balls import Example
for name in "ab":
    Headless(Example(), (320, 240)).step(3).screenshot(f"{name}-headless.png")
    assert main(["--frames", "3", "--size", "320x240", "--screenshot", f"{name}-window.png"]) == 0
""")
    desktop.launch("game.py")
    assert (desktop.wait_exit(), desktop.errors) == (0, "")
    pictures = [path.read_bytes() for path in desktop.folder.glob("*.png")]
    assert (len(pictures), len(set(pictures))) == (4, 1)


@pytest.mark.parametrize("command", [["game.py"], ["-m", "glsim", "run", "game.py"]])
def test_every_way_of_ending(desktop, command):
    endings = """
if self.isKeyPressed(GLFW_KEY_A): raise ZeroDivisionError("mine")
if self.isKeyPressed(GLFW_KEY_B): raise SystemExit(7)
"""
    (desktop.folder / "game.py").write_text(reporting_game(endings))
    desktop.open(*command)
    desktop.do("key", "a")
    if "run" in command:  # It pauses at the error.
        until(lambda: "ZeroDivisionError: mine" in desktop.errors, "the traceback")
        desktop.do("key", "Escape")
    assert desktop.wait_exit() == 1
    assert 'game.py", line' in desktop.errors
    assert desktop.errors.endswith("ZeroDivisionError: mine\n")

    desktop.open(*command)
    desktop.do("key", "b")
    assert (desktop.wait_exit(), desktop.errors) == (7, "")

    desktop.open(*command)
    desktop.wait_frames(1)
    desktop.process.send_signal(signal.SIGINT)
    assert (desktop.wait_exit(), desktop.errors) == (130, "")


def test_an_old_opengl_gets_a_short_message(desktop, monkeypatch):
    monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", "2.1")
    for options in ([], ["--headless", "--frames", "1", "--screenshot", "a.png"]):
        desktop.launch("-m", "glsim", *options)
        assert desktop.wait_exit() == 1
        (line,) = desktop.errors.splitlines()
        assert "OpenGL 3.3" in line
        assert "libgl1-mesa-dri" in line


@pytest.mark.parametrize("before", ["", "preview()"])
def test_headless_pixels_are_right_while_a_window_is_open_and_after_it(desktop, before):
    preview = f"""
from glsim import *
class Preview(Game2D):
    def update(self):
        drawFilledSquare(Colors.blue, 1)
def preview():
    with Headless(Preview(), (4, 4)) as run:
        return run.step().pixels()[:, 1, 0].tolist()
{before}
"""
    during = 'seen["preview"] = preview()\ndrawFilledCircle(Colors.red, 0.5)'
    (desktop.folder / "game.py").write_text(preview + reporting_game(during) + "print(preview())")
    desktop.open("game.py")
    desktop.wait_frames(5)
    assert disc_size(desktop) == pytest.approx((150, 150), abs=3)
    assert (desktop.quit(), desktop.errors) == (0, "")
    *frames, _, after = desktop.reports
    assert {tuple(report["preview"]) for report in frames} == {tuple(after)} == {(255, 0, 0, 255)}


def test_a_game_takes_the_viewers_keys_the_wheel_and_hangul_and_quits_by_itself(desktop):
    own_keys = """
seen["keys"] = [k for k in (GLFW_KEY_ESCAPE, GLFW_KEY_F2, GLFW_KEY_F5) if self.isKeyJustPressed(k)]
seen["wheel"], seen["text"] = self.getMouseWheel(), self.getTypedText()
if self.isKeyJustPressed(GLFW_KEY_END):
    self.quit()
"""
    desktop.play(reporting_game(own_keys, members="viewer_keys = False"))
    for key in ("Escape", "F2", "F5"):
        desktop.do("key", key)
        desktop.wait_frames(4)
    desktop.do("click", 4, "click", 4, "click", 5)
    desktop.do("type", "--delay", 300, "G한글")
    desktop.do("key", "shift+F1")
    until(lambda: ink(desktop.pixels()).any(), "the help")
    desktop.do("key", "End")
    assert desktop.wait_exit() == 0
    *frames, after = desktop.reports
    assert [key for report in frames for key in report["keys"]] == [256, 291, 294]
    assert sum(report["wheel"] for report in frames) == 1
    assert ("".join(report["text"] for report in frames), after) == ("G한글", {"after": "run"})


NAME_BOX = """
if self.takes_text:
    self.name += self.getTypedText()
seen["erased"] = self.isKeyJustPressed(GLFW_KEY_BACKSPACE)
if seen["erased"]:
    self.name = self.name[:-1]
seen["name"], seen["down"] = self.name, self.isKeyPressed(GLFW_KEY_BACKSPACE)
import time; time.sleep(0.1)
"""


@pytest.mark.parametrize("viewer_keys", [True, False])
def test_backspace_keeps_its_place_among_letters_and_repeats_when_held(desktop, viewer_keys):
    members = f"name, takes_text, viewer_keys = '', True, {viewer_keys}"
    desktop.play(reporting_game(NAME_BOX, members))
    # With no delay at all, GLFW would take two presses of a key for one.
    desktop.do("key", "--delay", 20, *"abxyz", *["BackSpace"] * 3, "c", "x", "BackSpace", *"def")
    until(lambda: desktop.reports[-1]["name"].endswith("f"), "the last letter")
    assert desktop.wait_frames(3)["name"] == "abcdef"
    desktop.do("keydown", "BackSpace")
    try:
        until(lambda: desktop.reports[-1]["name"] == "", "the repeats")
    finally:
        desktop.do("keyup", "BackSpace")


def test_a_game_that_takes_no_text_sees_a_held_backspace_once(desktop):
    desktop.play(reporting_game(NAME_BOX, "name, takes_text = '', False"))
    desktop.do("keydown", "BackSpace", "sleep", 1.2, "keyup", "BackSpace")
    until(lambda: not desktop.wait_frames(3)["down"], "the release")
    assert sum(report["erased"] for report in desktop.reports) == 1
