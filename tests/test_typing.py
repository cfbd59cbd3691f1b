"""Typed text and the keys of a text box reach a game in the order in which they were typed."""

import random

import pytest

from glsim import (
    GLFW_KEY_A,
    GLFW_KEY_BACKSPACE,
    GLFW_KEY_ENTER,
    GLFW_KEY_LEFT,
    GLFW_KEY_LEFT_SHIFT,
    GLFW_KEY_UP,
    Game2D,
    Headless,
)
from glsim.input.latch import Latch, Snapshot


def frames(latch, count, takes_text=True):
    return [latch.snapshot((0.0, 0.0), None, {}, takes_text=takes_text) for _ in range(count)]


def tap(latch, code):
    latch.change(code, True)
    latch.change(code, False)


@pytest.mark.parametrize("edge", ["went_down", "came_up"])
def test_a_live_keyboard_keeps_its_order_however_a_game_asks_and_however_slow_it_is(edge):
    rng = random.Random(3)
    for _ in range(200):
        latch, seen = Latch(live=True), []
        typed = rng.choices(["a", "한", GLFW_KEY_BACKSPACE, GLFW_KEY_LEFT, GLFW_KEY_ENTER], k=20)
        for stroke in typed:
            if isinstance(stroke, str):
                latch.change(GLFW_KEY_A, True)
                latch.text += stroke
                latch.change(GLFW_KEY_A, False)
            else:
                tap(latch, stroke)
            seen += frames(latch, rng.choice([0, 0, 0, 1, 3]))
        seen += frames(latch, 45)
        got = [(frame.text, getattr(frame, edge) - {GLFW_KEY_A}) for frame in seen]
        assert all(bool(text) + len(codes) <= 1 for text, codes in got)
        assert [stroke for text, codes in got for stroke in (*text, *codes)] == typed
        assert not seen[-1].down


class NameBox(Game2D):
    name = ""

    def update(self):
        self.name += self.getTypedText()
        if self.isKeyJustPressed(GLFW_KEY_BACKSPACE):
            self.name = self.name[:-1]


def test_the_manuals_name_box_is_right_under_headless():
    rng = random.Random(4)
    for _ in range(100):
        run, expected = Headless(NameBox()), ""
        for stroke in rng.choices("abc<<<", k=20):
            if stroke == "<":
                run.press(GLFW_KEY_BACKSPACE)
                run.release(GLFW_KEY_BACKSPACE)
                expected = expected[:-1]
            else:
                run.type_text(stroke)
                expected += stroke
            run.step(rng.choice([0, 0, 0, 1]))
        assert run.step(45).game.name == expected


def test_headless_gives_text_and_the_key_after_it_to_the_next_update():
    run = Headless(NameBox()).step()
    run.type_text("ab")
    run.press(GLFW_KEY_BACKSPACE)
    assert run.step().game.name == "a"
    run.release(GLFW_KEY_BACKSPACE)
    run.type_text("c")
    assert run.step().game.name == "ac"


def test_shift_is_still_down_when_the_key_that_it_went_with_arrives():
    latch = Latch(live=True)
    tap(latch, GLFW_KEY_BACKSPACE)
    latch.change(GLFW_KEY_LEFT_SHIFT, True)
    tap(latch, GLFW_KEY_ENTER)
    latch.change(GLFW_KEY_LEFT_SHIFT, False)
    (entered,) = [frame for frame in frames(latch, 6) if GLFW_KEY_ENTER in frame.went_down]
    assert GLFW_KEY_LEFT_SHIFT in entered.down


def test_a_game_that_takes_no_text_gets_every_key_at_once():
    latch = Latch(live=True)
    for code in (GLFW_KEY_UP, GLFW_KEY_A, GLFW_KEY_LEFT):
        latch.change(code, True)
        latch.text += "a"
    assert frames(latch, 1, False)[0].went_down == {GLFW_KEY_UP, GLFW_KEY_A, GLFW_KEY_LEFT}


def test_letters_wait_for_the_chat_box_that_enter_opens():
    latch = Latch(live=True)
    tap(latch, GLFW_KEY_ENTER)
    latch.text += "hi"
    opening, *later = frames(latch, 1, False) + frames(latch, 3)
    assert (opening.went_down, "".join(frame.text for frame in later)) == ({GLFW_KEY_ENTER}, "hi")


@pytest.mark.parametrize(
    ("code", "takes_text", "presses"),
    [(GLFW_KEY_BACKSPACE, True, 6), (GLFW_KEY_BACKSPACE, False, 1), (GLFW_KEY_ENTER, True, 1)],
)
def test_only_a_text_box_sees_repeats_and_none_pile_up(code, takes_text, presses):
    latch = Latch(live=True)
    latch.change(code, True)
    seen = frames(latch, 1, takes_text)
    for _ in range(5):
        for _ in range(3):
            latch.repeat(code)
        seen += frames(latch, 1, takes_text)
    latch.change(code, False)
    seen += frames(latch, 5, takes_text)
    assert sum(code in frame.went_down for frame in seen) == presses
    assert [bool(frame.down) for frame in seen] == [True] * 6 + [False] * 5
    assert sum(code in frame.came_up for frame in seen) == 1


def test_forgetting_what_is_pending_leaves_only_the_keys_that_are_held():
    latch = Latch(live=True)
    latch.change(GLFW_KEY_A, True)
    frames(latch, 1)
    latch.text += "a"
    tap(latch, GLFW_KEY_BACKSPACE)
    latch.change(GLFW_KEY_A, False)
    latch.change(GLFW_KEY_UP, True)
    latch.text, latch.wheel, latch.buttons = "b", 1.0, frozenset({"reset"})
    latch.forget_pending()
    up = frozenset({GLFW_KEY_UP})
    assert frames(latch, 2) == [Snapshot(up, up, frozenset({GLFW_KEY_A})), Snapshot(up)]
