import math
import random
import unicodedata

import numpy as np
import pytest

from glsim import Headless, histogram, plot, slider, vec2
from glsim.drawing.draw_list import SHAPE, TEXT
from glsim.drawing.viewport import View
from glsim.frame.current import Run
from glsim.overlay.curve_panels import frames_shown
from glsim.plots.curves import MAX_PLOTS, PLOT_HISTORY, USUAL_SPAN, Plots
from glsim.plots.sliders import MAX_SLIDERS
from glsim.support.errors import GlsimError
from tests.overlay.panels import (
    BLUE,
    ORANGE,
    last_row,
    layer_of,
    near,
    picture_of,
    plots_of,
    words,
)
from tests.pictures import game_of, ink

AREA = np.s_[39:135, 847:1047]  # of the first graph, if it has no legend
UNDER_TWO_NAMES = np.s_[75:171, 847:1047]
PALE_BLUE = (174, 197, 248)


def graph(values, cursor=None, **options):
    plots = plots_of(lambda n: plot("에너지", values[n - 1], **options), len(values))
    return picture_of(plots, cursor)[AREA]


@pytest.mark.parametrize(("offset", "factor"), [(0, 1), (-5e8, 1e6), (1, 1e-6), (0, 1e-21)])
def test_a_graph_scales_itself_to_fill_its_panel(offset, factor):
    rows, columns = np.nonzero(near(graph(offset + factor * np.arange(200.0)), BLUE))
    assert np.corrcoef(rows, columns)[0, 1] < -0.999
    assert np.ptp(rows) > 85 and np.ptp(columns) > 170  # Long labels take a little of the width.


@pytest.mark.parametrize(
    ("bad", "log"), [(math.nan, False), (math.inf, False), (0, True), (-1, True)]
)
def test_what_cannot_be_drawn_leaves_a_gap_without_a_warning(bad, log, capsys):
    drawn = near(graph([1.0] * 80 + [bad] * 40 + [2.0] * 80, log=log), BLUE).any(axis=0)
    assert drawn[2:78].all() and drawn[122:].all()
    assert not drawn[83:118].any()
    assert not near(graph([bad] * 5, log=log), BLUE).any()
    assert capsys.readouterr().err == ""


def test_the_cursor_follows_the_rewind():
    for frame in (50, 150):
        column = 2 + ink(graph([3.0] * 200, frame))[10:30, 2:].sum(axis=0).argmax()
        assert column == pytest.approx(frame, abs=1.5)
    for cursor in range(1, 5000, 37):
        for ghost in (0, 300, 7000):
            first, last = frames_shown(cursor, 5000, ghost)
            assert 1 <= first <= cursor <= last < first + USUAL_SPAN


def test_curves_of_one_graph_share_a_scale_and_a_legend():
    def draw(n):
        plot("Euler", 1 + n / 20, graph="energy")
        plot("Verlet", 1 + 6e-4 * math.sin(n), graph="energy")

    plots = plots_of(draw, 200)
    pixels = picture_of(plots)[UNDER_TWO_NAMES]
    assert np.ptp(np.nonzero(near(pixels, BLUE))[0]) > 80
    assert np.ptp(np.nonzero(near(pixels[:, :190], ORANGE))[0]) <= 2
    assert {"energy", "Euler", "Verlet", "11", "5", "10", "3 s"} <= set(words(layer_of(plots)))


def test_a_log_scale_straightens_an_exponential():
    rows, columns = np.nonzero(near(graph(1.1 ** np.arange(200.0), log=True), BLUE))
    assert np.corrcoef(rows, columns)[0, 1] < -0.999


@pytest.mark.parametrize(
    ("width", "height", "shape"), [(1, 1, 1), (2e-4, 2e-4, 1), (1, 0.5, 0.5), (1, 500, 190 / 200)]
)
def test_x_against_y_keeps_an_orbit_true_unless_its_units_are_unlike(width, height, shape):
    def draw(n):
        plot("orbit", height * math.sin(n / 20), x=width * math.cos(n / 20))

    plots = plots_of(draw, 140)
    rows, columns = np.nonzero(near(picture_of(plots)[39:229], BLUE))
    assert np.ptp(rows) / np.ptp(columns) == pytest.approx(shape, abs=0.04)


def test_a_ghost_shows_its_future_faintly_on_the_same_axes():
    ghost = plots_of(lambda n: plot("a", n), 400)
    plots = plots_of(lambda n: plot("a", min(n, 100)), 200)
    pixels = picture_of(plots, ghost=ghost)[AREA]
    rows, columns = np.nonzero(near(pixels, BLUE))
    assert (rows.min(), columns.max()) == pytest.approx((70 - 3, 100 + 3), abs=2)
    rows, columns = np.nonzero(near(pixels[:, 110:], PALE_BLUE))
    assert (rows.min(), 110 + columns.max()) == pytest.approx((4, 199), abs=2)


def test_a_ghost_has_nothing_past_its_last_frame_or_before_what_it_holds():
    ghost = plots_of(lambda n: plot("a", n), PLOT_HISTORY + 10)
    assert np.isnan(ghost.history("a", 1, 10)).all()
    assert ghost.history("a", 11, 12).tolist() == [11, 12]
    assert np.isnan(ghost.history("a", ghost.latest + 1, ghost.latest + 50)).all()


def test_every_number_gets_a_column_of_its_own():
    def draw():
        plot("Euler", 1, graph="energy")
        plot("Euler", 2, graph="error", log=True)
        plot("Euler", 3, x=4, graph="phase")
        plot("Euler", 5)
        plot("Euler", 6)
        histogram("Euler", [6, 8])

    assert last_row(draw) == {
        "Euler": 1,
        "Euler (error)": 2,
        "Euler (phase)": 3,
        "Euler (phase): x": 4,
        "Euler (2)": 6,
        "Euler: mean": 7,
    }


def test_the_whole_history_forgets_nothing_and_counts_on_through_games():
    run, frames = Run(plots=Plots(keep_all=True)), PLOT_HISTORY + 5
    plots_of(lambda n: n > 2 and plot("높이", n), frames, run=run)
    whole = plots_of(lambda n: plot("높이", -n), 2, run=run).whole_history
    np.testing.assert_equal(whole("높이"), [math.nan, math.nan, *range(3, frames + 1), -1, -2])
    assert len(whole(unicodedata.normalize("NFD", "높이"))) == frames + 2
    with pytest.raises(GlsimError, match=r"no plot '높이가'.*'높이'.*Did you mean '높이'"):
        whole("높이가")


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plot(1.0, "energy"), "name must be text"),
        (lambda: plot("energy", "1"), "value must be a number"),
        (lambda: plot("a", 1, graph=2), "graph must be text"),
        (lambda: plot("a", 1, x=(1, 2)), "x must be a number"),
        (lambda: plot("a", vec2()), r"value must be a number, such as the vector's \.x"),
        (lambda: plot("a", 1, color="red"), "color must be a colour"),
        (lambda: plot("a", 1, span=0), "span must be a time above 0 seconds, or math.inf, not 0"),
        (lambda: plot("a", 1, span=math.nan), "span must be"),
        (lambda: plot("a", 1, span="all"), "span must be a number"),
        (lambda: plot("a", [1, 2], x=[1]), "x must have one number for each of the 2 values"),
        (lambda: plot("a", [1, 2], x=1), "x must be a flat list"),
        (lambda: plot("a", np.zeros((2, 2))), "value must be a flat list"),
        (lambda: plot("a", np.fft.fft([1, 2])), "value must be real numbers"),
        (lambda: plot("a", {1, 2}), "set"),
        (lambda: plot("a", np.zeros(1_000_001)), "at most 1,000,000"),
        (lambda: (plot("a", [1]), plot("a", 1, x=1)), "both a number and an array"),
        (lambda: plot("a", 1, log="x"), "log must be True or False"),
        (lambda: [plot(f"p{n}", n) for n in range(999)], f"limit of {MAX_PLOTS}"),
    ],
)
def test_bad_calls_name_the_rule(draw, message):
    with pytest.raises((TypeError, ValueError), match=message):
        last_row(draw)


def all_kinds(n):
    for name in ("운동 에너지", "a name that is much too long for its panel"):
        plot(name, math.sin(n) * len(name), graph="에너지")
    plot("오차", 0.5**n, log=True)
    plot("궤도", math.sin(n), x=math.cos(n))
    histogram("속력", range(n))


@pytest.mark.parametrize("view", [View((640, 480)), View((1280, 960), 2.0), View((1280, 960))])
def test_no_text_is_under_ten_pixels_and_all_is_above_the_pause_bar(view):
    layer = layer_of(plots_of(all_kinds, 20), view=view)
    shapes = np.frombuffer(layer.drawing.records, SHAPE)
    texts = shapes[shapes["kind"] == TEXT]
    assert {"에너지", "오차 (log)", "궤도", "속력"} <= set(words(layer))
    assert np.hypot(*texts["y_axis"].T).min() * view.logical_size[1] / 2 >= 10
    assert texts["origin"][:, 1].min() > -1 + 2 * 60 / 600


@pytest.mark.parametrize(("size", "hidden"), [((640, 480), 13), ((1280, 960), 10)])
def test_graphs_that_do_not_fit_are_counted(size, hidden):
    plots = plots_of(lambda n: [plot(f"p{i}", n) for i in range(20)], 2)
    assert f"and {hidden} more: see --csv" in words(layer_of(plots, view=View(size)))


@pytest.mark.parametrize("size", [(1, 1), (30, 700), (900, 20)])
def test_many_panels_draw_in_any_window(size):
    def draw():
        for n in range(MAX_SLIDERS):
            plot(f"plot {n}", n, graph="all")
            plot(f"plot {n}\n" * 20, slider(f"slider {n}" * 20, -1e300, 1e300, n))

    assert Headless(game_of(draw), size).step(2).pixels().shape == (size[1], size[0], 3)


@pytest.mark.filterwarnings("error")
def test_any_numbers_draw_inside_the_window_without_a_warning(capsys):
    rng = random.Random(1)
    odd = [0.0, -0.0, 1.0, 5e-324, 1e-300, 2e-300, 9e299, -9e299, 1.7e308, math.nan, math.inf]

    def numbers():
        base, spread = (rng.choice([0, 1, -1]) * 10 ** rng.uniform(-20, 20) for _ in range(2))
        pool = [base + spread * rng.random() for _ in range(3)] * rng.randrange(2)
        return rng.choices(pool + rng.sample(odd, rng.randrange(not pool, 3)), k=4)

    for _ in range(150):
        xs, ys = numbers(), numbers()

        def draw(n):
            plot("time", ys[n - 1])
            plot("log", ys[n - 1], log=True)
            plot("against", ys[n - 1], x=xs[n - 1])
            plot("profile", ys[:n], x=xs[:n], dots=n == 2, log=n == 3)
            histogram("bars", ys[:n], curve=lambda _: xs[0])

        layer = layer_of(plots_of(draw, 4), rng.randrange(5), plots_of(draw, rng.randrange(5)))
        places = np.frombuffer(layer.drawing.records, SHAPE)["origin"]
        assert (abs(places - (1.0, 0.0)) < (0.34, 1.0)).all(), (xs, ys)
    assert capsys.readouterr().err == ""
