import random

import pytest

from glsim import GLFW_KEY_LEFT, GLFW_KEY_R, GLFW_MOUSE_BUTTON_LEFT
from glsim.input.latch import Latch
from glsim.input.script import ScriptedPress, scripted_changes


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
