import math

import pytest

from glsim import Headless, button, slider
from glsim.drawing.viewport import View
from glsim.frame.current import Run
from glsim.hosts.offscreen import pixels_of
from glsim.input.latch import Snapshot
from glsim.overlay.canvas import Canvas
from glsim.overlay.slider_panels import button_at, draw_sliders, slider_at, value_at
from glsim.plots.sliders import MAX_SLIDERS, Button, Slider
from glsim.support.errors import GlsimError
from tests.overlay.panels import BLUE, ORANGE, SIZE, words
from tests.pictures import game_of, where

CANVAS = Canvas(View(SIZE))


def returned(*arguments, given=None, **options):
    values = []
    game = game_of(lambda: values.append(slider("n", *arguments, **options)))
    Headless(game, sliders={} if given is None else {"n": given}).step()
    return values[0]


def test_a_slider_shows_and_returns_its_value():
    values = []
    game = game_of(lambda: values.append(slider("반발", 0, 10, 2)))
    knobs = [
        where(Headless(game, SIZE, given).step().pixels()[30:40], BLUE)[1].mean()
        for given in ({}, {"반발": 9})
    ]
    assert repr(values) == "[2.0, 9.0]"
    assert knobs == pytest.approx([24 + 162 * 0.2, 24 + 162 * 0.9], abs=1.5)


def test_whole_steps_give_ints_and_others_give_clean_floats():
    assert repr(returned(1, 10, 3, step=1)) == "3"
    assert repr(returned(1.0, 10.0, 3.0, step=1, given=7.0)) == "7"
    assert repr(returned(0.5, 9.5, 1.5, step=1)) == "1.5"
    assert repr(returned(0, 1, 0.1 + 0.2, step=0.1)) == "0.3"


@pytest.mark.parametrize(
    ("low", "high", "step", "stops"),
    [
        (1, 10, 4, [1, 5, 9]),
        (0, 0.3, 0.1, [0.0, 0.1, 0.2, 0.3]),
        (0, 1, 1 / 3, [0.0, 1 / 3, 2 / 3, 1.0]),
        (-math.pi, math.pi, math.pi, [-math.pi, 0.0, math.pi]),
    ],
)
def test_a_drag_reaches_every_stop_and_nothing_between(low, high, step, stops):
    sliders = {"n": Slider(low, high, low, step)}
    assert sorted({value_at(sliders, "n", CANVAS, (x, 40)) for x in range(220)}) == stops


def test_a_wrong_setting_is_refused():
    with pytest.raises(GlsimError, match=r"'n' to 3: choose from 1 to 2$"):
        returned(1, 2, 1, given=3)
    for value in (2.5, 11, math.nan):
        with pytest.raises(GlsimError, match=f"'n' to {value}: choose from 1 to 9 in steps of 1"):
            returned(1, 9, 1, step=1, given=value)
    with pytest.raises(GlsimError, match=r"no slider 'mas'.*'mass'"):
        Headless(game_of(lambda: slider("mass", 1, 2, 1)), sliders={"mas": 1}).step().close()


def test_a_drag_that_is_not_yet_in_effect_shows_both_values():
    def layer(moved):
        sliders = {"e": Slider(0.0, 1.0, 0.2)}
        return CANVAS.layer(lambda: draw_sliders(sliders, {"e": 0.5}, CANVAS, moved))

    assert sorted(words(layer({"e": 0.9}))) == ["0.5", "0.9", "e"]
    knob = where(pixels_of([layer({"e": 0.9})])[36:52, :200], ORANGE)[1].mean()
    assert knob == pytest.approx(24 + 162 * 0.9, abs=1.5)
    for moved in (None, {"e": 0.5}, {"other": 1.0}):
        assert sorted(words(layer(moved))) == ["0.5", "e"]


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: button(3), "button: name must be text"),
        (lambda: (slider("a", 0, 1, 0), button("a")), "both a slider and a button"),
        (lambda: slider("a", 1, 0, 0.5), "low < high"),
        (lambda: slider("a", 0, 1, math.nan), "default between"),
        (lambda: slider("a", 0, 9, 2.5, step=1), "default 2.5: choose from 0 to 9 in steps of 1"),
        (lambda: slider("a", 0, 1, 0, step=0), "step above 0"),
        (lambda: slider("a", 0, 1, 0, step=2), "at most 1, not 2"),
        (lambda: slider("a", 0, 1, 0, step="1"), "step must be a number"),
        (lambda: [slider(f"s{n}", 0, 1, 0) for n in range(999)], f"limit of {MAX_SLIDERS}"),
    ],
)
def test_bad_calls_name_the_rule(draw, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Headless(game_of(draw)).step()


def test_a_slider_asked_for_before_the_run_appears_and_can_be_set():
    assert slider("speed", 0, 9, 1) == 1
    with Headless(game_of(lambda: None), SIZE, {"speed": 5}) as run:
        assert len(where(run.step().pixels(), BLUE)[0]) > 100


def test_a_button_is_true_in_the_frame_of_its_click():
    run, seen = Run(), []
    simulation = run.start(game_of(lambda: seen.append((button("kick"), button("다시")))))
    with run.made_current():
        for clicked in ([], ["kick"], [], ["다시"]):
            run.step(simulation, Snapshot(buttons=frozenset(clicked)))
    assert seen == [(False, False), (True, False), (False, False), (False, True)]


def test_buttons_stand_among_the_sliders_in_the_order_of_the_calls():
    controls = {"a": Slider(0, 1, 0), "kick": Button(), "b": Slider(0, 1, 0)}
    found = [
        (slider_at(controls, CANVAS, (100, y)), button_at(controls, CANVAS, (100, y)))
        for y in (30, 78, 120, 200)
    ]
    assert found == [("a", None), (None, "kick"), ("b", None), (None, None)]
    for pressed in ((), ("kick",)):
        layer = CANVAS.layer(lambda: draw_sliders(controls, {}, CANVAS, pressed=pressed))
        assert "kick" in words(layer)
        assert (tuple(pixels_of([layer])[78, 40]) == BLUE) == bool(pressed)


def test_a_button_cannot_be_set():
    with pytest.raises(GlsimError, match="'kick' to 1: it is a button"):
        Headless(game_of(lambda: button("kick")), sliders={"kick": 1}).step()
