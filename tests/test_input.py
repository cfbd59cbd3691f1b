import random
import unicodedata

import pytest

from glsim import GLFW_KEY_G, GLFW_KEY_LEFT, GLFW_KEY_R, GLFW_MOUSE_BUTTON_LEFT, Headless
from glsim.input.latch import Latch
from glsim.input.script import ScriptedPress, scripted_changes
from tests.pictures import game_of, ink


def frames(latch, count):
    return [latch.snapshot((0, 0), (1, 1), {}) for _ in range(count)]


def test_two_taps_inside_one_frame_are_both_seen():
    latch = Latch()
    for down in (True, False, True, False):
        latch.change(GLFW_KEY_R, down)
    seen = [(bool(s.down), bool(s.came_up)) for s in frames(latch, 5)]
    assert seen == [(True, False), (False, True)] * 2 + [(False, False)]


def test_however_fast_the_typing_no_key_sticks():
    rng = random.Random(2)
    for _ in range(200):
        latch, down = Latch(), False
        for _ in range(rng.randrange(30)):
            down = rng.random() < 0.5
            latch.change(GLFW_KEY_R, down)
            frames(latch, rng.random() < 0.2)
        assert bool(frames(latch, 4)[-1].down) == down


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("R@120", (GLFW_KEY_R, 120, 120)),
        ("left@10-70", (GLFW_KEY_LEFT, 10, 70)),
        ("GLFW_KEY_R@0-5", (GLFW_KEY_R, 1, 5)),
        ("MOUSE_LEFT@3", (GLFW_MOUSE_BUTTON_LEFT, 3, 3)),
    ],
)
def test_scripted_presses_parse(text, expected):
    assert ScriptedPress.parse(text) == ScriptedPress(*expected)


def test_overlapping_presses_hold_the_key_throughout():
    script, latch, held = tuple(map(ScriptedPress.parse, ["R@2-4", "R@3-6", "R@8"])), Latch(), []
    for frame in range(1, 11):
        for code, down in scripted_changes(script, frame):
            latch.change(code, down)
        held += [frame] * len(frames(latch, 1)[0].down)
    assert held == [2, 3, 4, 5, 6, 8]


def test_a_click_is_seen_where_it_was_made():
    latch = Latch()
    latch.change(GLFW_MOUSE_BUTTON_LEFT, True, (5, 6))
    latch.change(GLFW_MOUSE_BUTTON_LEFT, False, (7, 8))
    assert [snapshot.cursor for snapshot in frames(latch, 3)] == [(5, 6), (7, 8), (0, 0)]


def test_just_pressed_the_wheel_and_text_each_last_one_frame():
    def look():
        just = game.isKeyJustPressed(GLFW_KEY_R), game.isMouseButtonJustPressed(0)
        seen.append((*just, game.getMouseWheel(), game.getTypedText()))

    seen, game = [], game_of(look)
    run = Headless(game)
    for code in (GLFW_KEY_R, GLFW_MOUSE_BUTTON_LEFT):
        run.press(code)
        run.scroll(-1.5)
        run.type_text(unicodedata.normalize("NFD", "한g"))
    run.step(2)
    assert seen == [(True, True, -3.0, "한g한g"), (False, False, 0.0, "")]


@pytest.mark.parametrize(
    ("ask", "cure"),
    [
        (lambda game: game.isKeyPressed(ord("a")), "GLFW_KEY_A"),
        (lambda game: game.isKeyJustPressed(GLFW_MOUSE_BUTTON_LEFT), "isMouseButtonPressed"),
        (lambda game: game.isMouseButtonPressed(GLFW_KEY_R), "isKeyPressed"),
        (lambda game: any(map(game.isKeyPressed, range(123, 999))), "no key 123"),
    ],
)
def test_a_key_that_cannot_exist_is_never_down_and_warns_once(ask, cure, capsys):
    game = game_of(lambda: seen.append(ask(game)))
    seen, run = [], Headless(game)
    run.press(GLFW_KEY_R)
    run.press(GLFW_MOUSE_BUTTON_LEFT)
    run.step(2)
    (line,) = capsys.readouterr().err.splitlines()
    assert (seen, cure in line) == ([False, False], True)


@pytest.mark.parametrize(("viewer_keys", "typing"), [(True, False), (False, False), (True, True)])
def test_g_is_the_grids_unless_the_game_takes_it_or_takes_text(viewer_keys, typing):
    game = game_of(lambda: typing and game.getTypedText())
    game.viewer_keys = viewer_keys
    run = Headless(game, (40, 40))
    run.press(GLFW_KEY_G)
    run.step().release(GLFW_KEY_G)
    assert ink(run.step().pixels()).any() == (viewer_keys and not typing)
