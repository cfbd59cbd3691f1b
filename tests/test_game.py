import gc
import subprocess
import sys
import tracemalloc

import pytest

import glsim
from glsim import *
from glsim import keys
from glsim.examples.two_balls import Example
from glsim.support.errors import GlsimError
from tests.pictures import game_of, ink


class Watcher(Game2D):
    def __init__(self, look):  # Forgets super().__init__(), as students do.
        self.look, self.seen = look, []

    def update(self):
        self.seen.append(self.look(self))


@pytest.mark.parametrize(
    ("kind", "code"), [("Key", GLFW_KEY_A), ("MouseButton", GLFW_MOUSE_BUTTON_RIGHT)]
)
def test_pressed_released_and_the_frame_after(kind, code):
    questions = [f"is{kind}{state}" for state in ("Pressed", "Released", "PressedAndReleased")]
    game = Watcher(lambda game: tuple(getattr(game, question)(code) for question in questions))
    run = Headless(game).step()
    run.press(code)
    run.step(2).release(code)
    run.step(2)
    up, down = (False, True, False), (True, False, False)
    assert game.seen == [up, down, down, (False, True, True), up]


def test_a_bullet_derived_from_game2d_sees_the_games_input():
    game = Watcher(lambda _: (Game2D().isKeyPressed(GLFW_KEY_A), Game2D().getTimeStep()))
    run = Headless(game)
    run.press(GLFW_KEY_A)
    run.step()
    assert game.seen == [(True, 1 / 60)]


def test_the_cursor_in_both_coordinates():
    game = Watcher(lambda game: (*game.getCursorPos(), *game.getCursorPos(False)))
    run = Headless(game, (401, 201)).step()
    run.move_cursor((-401 / 201, 1))
    run.step()
    assert game.seen == [(0, 0, 200, 100), pytest.approx((-401 / 201, 1, 0, 0))]


def test_only_the_first_init_takes_effect():
    game = Game2D()
    assert game.init("a", 320, 200, False, 2).init("b", 50, 50) is game
    assert Headless(game).pixels().shape == (200, 320, 3)
    assert (Game2D().width, Game2D().height) == (1280, 960)


@pytest.mark.parametrize("size", [(0, 10), (10, 8193), ("800", 600), (float("nan"), 1)])
def test_an_impossible_window_is_refused(size):
    with pytest.raises(ValueError, match="from 1 to 8192"):
        Game2D("title", *size)


def test_a_key_given_as_text_says_what_to_use():
    with pytest.raises(TypeError, match="GLFW_KEY_R, not 'r'"):
        Game2D().isKeyPressed("r")


@pytest.mark.parametrize("name", ["Update", "updtae", "upate"])
def test_a_misspelt_update_gets_did_you_mean(name):
    with pytest.raises(GlsimError, match=f"'{name}'.*Did you mean 'update'"):
        Headless(type("Mine", (Game2D,), {name: lambda self: None})())


def test_drawing_before_the_run_does_nothing():
    translate(5, 5)
    drawFilledSquare(Colors.black, 20)
    pixels = Headless(game_of(lambda: drawFilledSquare(Colors.black, 1)), (20, 20)).step().pixels()
    assert ink(pixels).sum() == 100


def test_g_puts_the_grid_under_the_scene_and_keeps_the_line_width():
    setLineWidth(6)
    game = game_of(lambda: drawLine(Colors.red, (-1, 0), Colors.red, (1, 0)))
    run = Headless(game, (200, 200))
    run.press(GLFW_KEY_G)
    run.release(GLFW_KEY_G)
    pixels = run.step(2).pixels()
    assert ink(pixels)[20].sum() == pytest.approx(0.5 * 4, abs=0.05)
    assert (pixels[97:103] == (255, 0, 0)).all()


def test_memory_is_flat_over_10_000_frames():
    run = Headless(Example(), (64, 48))
    tracemalloc.start()
    held = []
    for _ in range(10):
        for _ in range(20):
            run.step(50).pixels()
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[-1] - held[1] < 50_000


def test_importing_loads_nothing_heavy():
    heavy = {"moderngl", "glfw", "numba", "clang", "av", "miniaudio"}
    check = f"import sys; from glsim import *; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "[]\n"


def test_every_key_is_exported_with_glfws_number():
    import glfw

    theirs = {f"GLFW_{n}": v for n, v in vars(glfw).items() if n.startswith(("KEY_", "MOUSE_B"))}
    assert {n: getattr(keys, n) for n in glsim.__all__ if n.startswith("GLFW_")} == theirs


def test_a_game_may_have_a_draw_grid_of_its_own():
    class Board(Game2D):
        def draw_grid(self):
            return "mine"

        def update(self):
            assert self.draw_grid() == "mine"

    run = Headless(Board(), (40, 40))
    assert not ink(run.step().pixels()).any()
    run.press(GLFW_KEY_G)
    run.release(GLFW_KEY_G)
    assert ink(run.step(3).pixels()).any()


def test_draw_grid_true_starts_with_the_grid_on():
    game = Game2D()
    game.draw_grid = True
    assert ink(Headless(game, (40, 40)).step().pixels()).any()


def test_a_subclass_with_no_update_is_warned(capsys):
    Headless(type("Mine", (Game2D,), {})())
    assert "Mine has no update()" in capsys.readouterr().err


def test_a_game_keeps_its_background_for_its_next_run():
    setBackgroundColor(Colors.black)
    night = Game2D()
    levels = [Headless(game, (4, 4)).step().pixels().max() for game in (night, Game2D(), night)]
    assert levels == [0, 255, 0]


def test_wrong_arguments_to_headless_say_what_was_expected():
    for size in (400, "400x300"):
        with pytest.raises(ValueError, match="width and height"):
            Headless(Game2D(), size)
    with pytest.raises(TypeError, match="such as GLFW_KEY_R"):
        Headless(Game2D()).press("R")


def test_quit_ends_the_run_after_that_update():
    game = Watcher(lambda game: len(game.seen) == 2 and Game2D().quit())
    run = Headless(game).step(2)
    assert not run.ended
    assert (run.step(9).frame, run.ended) == (3, True)


@pytest.mark.parametrize(
    ("update", "cure"),
    [
        (lambda self, dt: None, r"update\(self, dt\).*getTimeStep"),
        (lambda: None, r"update\(self\)$"),
    ],
)
def test_an_update_that_cannot_be_called_names_the_cure(update, cure):
    with pytest.raises(GlsimError, match=cure):
        Headless(type("Mine", (Game2D,), {"update": update})())


def test_an_update_with_defaults_or_no_need_of_self_runs():
    for update in (lambda self, dt=0.1: None, staticmethod(lambda: None), lambda *_: None):
        assert Headless(type("Mine", (Game2D,), {"update": update})()).step().frame == 1


@pytest.mark.parametrize(
    ("draw", "warned"),
    [
        (lambda: (translate(400, 300), drawFilledCircle(Colors.red, 20)), True),
        (lambda: (translate(400, 550), drawFilledBox(Colors.red, 800, 100)), True),
        (lambda: drawLine(Colors.red, (0, 500), Colors.red, (800, 500)), True),
        (lambda: drawFilledTriangle(Colors.red, (100, 100), (200, 100), (150, 50)), True),
        (lambda: (translate(100, 20), drawText(Colors.red, "score")), True),
        (lambda: (translate(0, -100), drawFilledCircle(Colors.red, 99.5)), False),
        (lambda: drawLine(Colors.red, (-500, 0), Colors.red, (500, 0)), False),
        (lambda: (translate(3, 0), drawFilledCircle(Colors.red, 0.1)), False),
        (lambda: [drawPoint(Colors.red, (x, 0), 3) for x in (400, 0)], False),
        (lambda: None, False),
    ],
)
def test_a_first_frame_in_pixel_units_warns_once(draw, warned, capsys):
    Headless(game_of(draw)).step(3)
    assert capsys.readouterr().err.count("The units are not pixels") == warned
