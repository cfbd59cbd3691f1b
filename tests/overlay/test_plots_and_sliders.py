import math

import numpy as np
import pytest

from glsim import Headless, plot, slider
from glsim.drawing.viewport import View
from glsim.errors import GlsimError
from glsim.frame.plots import MAX_PLOTS
from glsim.frame.simulation import Frame
from glsim.frame.sliders import MAX_SLIDERS
from glsim.hosts.offscreen import offscreen
from glsim.overlay.plots import SPAN, frames_shown
from glsim.overlay.scene import layers_of
from tests.pictures import game_of, ink, where

SIZE = (1067, 800)  # where a unit of the panels is a pixel
AREA = np.s_[38:128, 865:1047]  # the first graph's curve
BLUE = (37, 99, 235)


def graph(values, cursor=None):
    remaining = iter(values)
    run = Headless(game_of(lambda: plot("에너지", next(remaining)))).step(len(values))
    simulation, plots = run._simulation, run._runner.run.plots
    frame = cursor and Frame(cursor, simulation.frame.drawing)
    return offscreen().pixels(layers_of(simulation, plots, View(SIZE), frame))[AREA].astype(int)


def curve(pixels):
    return pixels[..., 2] - pixels[..., 0] > 100


@pytest.mark.parametrize(("offset", "factor"), [(0, 1), (-5e8, 1e6), (1, 1e-6), (0, 1e-21)])
def test_a_graph_scales_itself_to_fill_its_panel(offset, factor):
    rows, columns = np.nonzero(curve(graph(offset + factor * np.arange(200.0))))
    assert rows == pytest.approx(86 - columns * 82 / 182, abs=5)
    assert np.ptp(columns) > 178


@pytest.mark.parametrize("bad", [math.nan, math.inf])
def test_nan_leaves_a_gap_without_a_warning(bad, capsys):
    drawn = curve(graph([1.0] * 80 + [bad] * 40 + [2.0] * 80)).any(axis=0)
    assert drawn[:70].all() and drawn[112:].all()
    assert not drawn[76:106].any()
    assert not curve(graph([bad] * 5)).any()
    assert capsys.readouterr().err == ""


def test_the_cursor_follows_the_rewind():
    for frame in (50, 150):
        column = ink(graph([3.0] * 200, frame))[10:30].sum(axis=0).argmax()
        assert column == pytest.approx(182 * (frame - 1) / 199, abs=1.5)
    for cursor in range(1, 5000, 37):
        first, last = frames_shown(cursor, 5000)
        assert 1 <= first <= cursor <= last < first + SPAN


def test_a_slider_shows_and_returns_its_value():
    values = []
    game = game_of(lambda: values.append(slider("반발", 0, 10, 2)))
    knobs = [
        where(Headless(game, SIZE, given).step().pixels()[30:40], BLUE)[1].mean()
        for given in ({}, {"반발": 9})
    ]
    assert values == [2.0, 9.0]
    assert knobs == pytest.approx([24 + 162 * 0.2, 24 + 162 * 0.9], abs=1.5)


def test_a_wrong_setting_is_refused():
    game = game_of(lambda: slider("mass", 1, 2, 1))
    with pytest.raises(GlsimError, match="'mass' to 3: choose from 1 to 2"):
        Headless(game, sliders={"mass": 3}).step()
    with pytest.raises(GlsimError, match=r"no slider 'mas'.*'mass'"):
        Headless(game, sliders={"mas": 1}).step().close()


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plot(1.0, "energy"), "name must be text"),
        (lambda: plot("energy", "1"), "value must be a number"),
        (lambda: slider("a", 1, 0, 0.5), "low < high"),
        (lambda: slider("a", 0, 1, math.nan), "default between"),
        (lambda: [plot(f"p{n}", n) for n in range(999)], f"limit of {MAX_PLOTS}"),
        (lambda: [slider(f"s{n}", 0, 1, 0) for n in range(999)], f"limit of {MAX_SLIDERS}"),
    ],
)
def test_bad_calls_name_the_rule(draw, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Headless(game_of(draw)).step()


@pytest.mark.parametrize("size", [(1, 1), (30, 700), (900, 20)])
def test_many_panels_draw_in_any_window(size):
    def draw():
        for n in range(MAX_SLIDERS):
            plot(f"plot {n}\n" * 20, slider(f"slider {n}" * 20, -1e300, 1e300, n))

    assert Headless(game_of(draw), size).step(2).pixels().shape == (size[1], size[0], 3)


def test_a_slider_asked_for_before_the_run_appears_and_can_be_set():
    assert slider("speed", 0, 9, 1) == 1
    with Headless(game_of(lambda: None), SIZE, {"speed": 5}) as run:
        assert len(where(run.step().pixels(), BLUE)[0]) > 100
