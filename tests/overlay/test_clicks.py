"""What lies under the cursor, and graphs that are enlarged, hidden or added."""

import math

import numpy as np
import pytest

from glsim import histogram, plot
from glsim.drawing.viewport import View
from glsim.overlay.canvas import Canvas
from glsim.overlay.panel_state import PanelState
from glsim.overlay.plot_panels import frame_at, graph_at
from glsim.plots.curves import Graph, Plots
from tests.overlay.panels import BLUE, SIZE, layer_of, near, picture_of, plots_of, words

CANVAS = Canvas(View(SIZE))


def three_graphs(n):
    plot("spike", n == 700, span=math.inf)
    plot("orbit", math.sin(n / 200), x=math.cos(n / 200), span=math.inf)
    histogram("bars", [1, 2])


@pytest.fixture(scope="module")
def plots():
    return plots_of(three_graphs, 1000)


def tip_of_the_spike(pixels):
    rows, columns = np.nonzero(near(pixels[:, :1000], BLUE))
    return columns[rows == rows.min()].mean() + 0.5, rows.min() + 5.0


@pytest.mark.parametrize("enlarged", [None, Graph("spike", "time")])
def test_a_click_on_a_spike_finds_its_frame(plots, enlarged):
    state = PanelState(enlarged=enlarged)
    cursor = tip_of_the_spike(picture_of(plots, state=state))
    assert frame_at(plots, CANVAS, 1000, 1000, None, state, cursor) == pytest.approx(700, abs=4)


def test_a_click_on_an_orbit_finds_when_it_was_there(plots):
    rows, columns = np.nonzero(near(picture_of(plots)[190:400], (217, 72, 15)))
    leftmost = columns.min() + 1, 190 + rows[columns == columns.min()].mean()
    found = frame_at(plots, CANVAS, 1000, 1000, None, PanelState(), leftmost)
    assert found == pytest.approx(200 * math.pi, abs=8)


def test_titles_and_histograms_have_a_graph_but_no_frame(plots):
    for cursor, title in (((900, 20), "spike"), ((950, 520), "bars"), ((400, 20), None)):
        graph = graph_at(plots, CANVAS, PanelState(), cursor)
        assert (graph and graph.title) == title
        assert frame_at(plots, CANVAS, 1000, 1000, None, PanelState(), cursor) is None


def test_an_enlarged_graph_fills_the_window_until_it_is_clicked_again(plots):
    state, bars = PanelState(), Graph("bars", "histogram")
    state.toggle_enlarged(bars)
    assert graph_at(plots, CANVAS, state, (300, 700)) == bars
    assert graph_at(plots, CANVAS, state, (100, 30)) is None  # The sliders are there.
    assert "spike" not in words(layer_of(plots, state=state))
    state.toggle_enlarged(bars)
    assert "spike" in words(layer_of(plots, state=state))


def test_hidden_graphs_are_neither_drawn_nor_hit(plots):
    state = PanelState(hidden=True)
    assert (picture_of(plots, state=state) == 255).all()
    assert graph_at(plots, CANVAS, state, (900, 20)) is None


@pytest.mark.parametrize("frames", [1000, 30_000])
def test_a_watched_value_is_drawn_over_the_whole_run(frames):
    state, values = PanelState(), np.zeros(frames)
    values[frames // 4 - 1], values[-10:] = 1.0, math.nan
    state.watch("ball.speed", {"ball.speed": values})
    plots = plots_of(lambda _: None, 1)
    plots.latest = frames
    cursor = tip_of_the_spike(picture_of(plots, state=state))
    found = frame_at(plots, CANVAS, frames, frames, None, state, cursor)
    assert found == pytest.approx(frames / 4, rel=0.02)


def test_graphs_draw_before_the_first_frame(plots):
    assert "spike" in words(layer_of(plots, 0))
    state = PanelState()
    state.watch("nothing yet", {"x": []})
    assert "nothing yet" in words(layer_of(Plots(), 0, state=state))
