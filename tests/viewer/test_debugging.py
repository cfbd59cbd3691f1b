"""The viewer says where a program went wrong."""

import math

import pytest

from glsim import *
from glsim.examples.two_balls import Example
from tests.pictures import game_of
from tests.player import program

FAILING = """
def bounce(speed, frame):
    depth = speed / 4
    assert frame < 5, "too deep"
"""


def test_an_error_pauses_on_the_last_good_frame_with_the_functions_variables(player):
    player.start(program("bounce(2.0, self.n)", FAILING, "game.run()\nprint('after')")).play(6)
    assert (player.frame, player.value_of("depth")) == (4, "0.5")
    assert "AssertionError: too deep" in player.text
    assert "too deep" not in player.key("LEFT").text
    assert (player.quit(), player.output, player.errors.count("Traceback")) == (1, "", 1)


def test_an_error_in_the_first_update_pauses_too(player):
    player.start(program("isKeyPressed(GLFW_KEY_A)")).play(1)
    assert (player.frame, "write self.isKeyPressed" in player.text) == (0, True)


@pytest.mark.parametrize(("host", "options"), [("python", []), ("glsim run", ["--frames", 99])])
def test_with_frames_or_under_plain_python_an_error_ends_the_program(player, host, options):
    player.start(program("getTimeStep()"), *options, host=host).send()
    assert (player.shown, player.process.wait()) == (None, 1)
    assert "write self.getTimeStep" in player.errors.splitlines()[-1]


def test_an_error_that_the_program_catches_around_run_is_the_programs(player):
    around = "try: game.run()\nexcept (KeyError, AssertionError): print('game over')"
    player.start(program("bounce(2.0, 5)", FAILING, around)).send()
    assert (player.process.wait(), player.output) == (0, "game over\n")


def test_pause_here_pauses_after_the_update_with_the_callers_variables(player):
    update = (
        "overlap = self.n / 100\nif overlap > 0.035: pauseHere('deep')\noverlap = 0\nprint(self.n)"
    )
    player.start(program(update, "open('log', 'w').close()"), host="python").play(9)
    assert (player.frame, player.value_of("overlap")) == (4, "0.04")
    assert ("pauseHere('deep') at frame 4" in player.text, player.output.split()[-1]) == (True, "4")
    assert "Game at frame 4" in player.click().text
    assert player.key("F2").frame == 5


def test_with_no_window_pause_here_does_nothing():
    pauseHere()
    assert Headless(game_of(pauseHere)).step(3).frame == 3


def test_a_game_key_says_that_the_game_is_paused_and_the_bar_what_enter_and_f2_do(player):
    player.start(program()).play(4).pause()
    assert "The game is paused" not in player.key("G", "LEFT").text
    assert "Enter plays from here, F2 from frame 5" in player.text
    assert "The game is paused" in player.key("R").text


def test_nan_is_traced_to_its_division_in_the_window_and_the_terminal(player):
    update = "normal = vec2() / (self.n - 7)\ntranslate(self.pos)\nself.pos += normal"
    source = program(update, members="pos = vec2()")
    line = source.splitlines().index("        normal = vec2() / (self.n - 7)") + 1
    player.start(source).play(9)
    for said in (player.text, " ".join(player.errors.split())):
        assert "In frame 8, a shape had NaN" in said
        assert f"divided by zero in frame 7, at game.py, line {line}: normal = vec2()" in said


class Spring(Game2D):
    pos, vel = vec2(0.5, 0.0), vec2()

    def update(self):
        _ = vec2(1.0, 0.0) / 0.0  # A result that is never used is not to blame.
        self.vel -= self.pos * 20000 * self.getTimeStep()
        self.pos += self.vel * self.getTimeStep()
        drawFilledCircle(Colors.red, 0.1)
        translate(self.pos)
        drawFilledCircle(Colors.blue, 0.1)


def test_values_that_grow_without_limit_are_traced_to_the_line_that_drew_them(capsys):
    Headless(Spring()).step(900)
    said = capsys.readouterr().err
    assert (said.count("NaN or inf"), "divided" in said) == (1, False)
    assert "drawFilledCircle(Colors.blue, 0.1)\nIts values had been growing" in said


def test_growth_is_seen_though_walls_keep_the_ball_in_view(capsys):
    class Dragged(Example):
        def update(self):
            self.rb0.vel -= self.rb0.vel * 2000 * self.getTimeStep()
            super().update()

    Headless(Dragged()).step(400)
    assert "growing without limit" in capsys.readouterr().err


def test_nan_from_elsewhere_gets_its_line_and_a_right_program_no_word(capsys):
    Headless(game_of(lambda: (vec2() / 0, drawFilledCircle(Colors.red, 1)))).step(3)
    assert not capsys.readouterr().err
    Headless(game_of(lambda: drawFilledBox(Colors.red, math.inf - math.inf, 1))).step(3)
    said = capsys.readouterr().err
    assert "In frame 1," in said and "drawFilledBox" in said and "No value was seen to grow" in said


def test_panels_are_enlarged_hidden_and_clicked_to_go_to_a_time(player):
    update = "plot('height', self.n); print(self.isMouseButtonPressed(0), button('kick'))"
    player.start(program(update)).play(300)
    _, (x, y), _ = next(text for text in player.shown["texts"] if text[0] == "height")
    player.click_on("height")
    assert next(place for text, place, _ in player.shown["texts"] if text == "height")[0] < x - 200
    assert "height" not in player.click_on("height").key("F10").text
    last = player.key("F10").click_on("kick").pause()
    assert 0 < player.click(x + 70, y + 50).frame < last
    assert (player.output.count("True"), player.output.count("False True")) == (1, 1)


def test_the_bar_and_the_cursor_use_the_scenes_units(player):
    update = "setView((7e11, 0), 4e8); print(*self.getCursorPos()); drawGrid(Colors.red, 1)"
    player.start(program(update)).turn(("cursor", 533, 0)).pause()
    assert [*map(float, player.output.split()[-2:])] == [7e11, 2e8]
    assert "x 7.000000e+11 y 1.99" in player.text
