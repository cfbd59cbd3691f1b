"""Graphs of more or less than ten seconds, scatters and profiles."""

import math

import numpy as np
import pytest

from glsim import Colors, Headless, plot
from glsim.overlay.curve_panels import frames_shown
from glsim.plots import profiles
from glsim.plots.curves import PLOT_HISTORY, WHOLE_RUN, Graph, Look, Plots
from glsim.plots.thinning import thin_line, thin_scatter
from glsim.support.errors import forget_warnings
from tests.overlay.panels import BLUE, layer_of, near, picture_of, plots_of, words
from tests.pictures import game_of

TIME_AREA, XY_AREA = np.s_[39:135, 847:1047], np.s_[39:229, 847:1047]


def only_curve(plots):
    ((curve,),) = (curves.values() for curves in plots.graphs.values())
    return curve


def long_run(ys, xs=None, span=WHOLE_RUN):
    plots = Plots()
    for frame, y in enumerate(ys.tolist(), 1):
        plots.begin_frame()
        plots.add_point("a", y, "a", None if xs is None else xs[frame - 1], Look(span=span))
        plots.end_frame(frame)
    return plots


def test_a_curve_has_the_colour_that_it_is_given():
    plots = plots_of(lambda n: plot("a", n, color=Colors.red), 200)
    assert near(picture_of(plots)[TIME_AREA], (255, 0, 0)).any(axis=0)[2:].all()
    assert not near(picture_of(plots), BLUE).any()


def test_a_white_curve_can_be_seen():
    plots = plots_of(lambda n: plot("a", n, color=Colors.white), 200)
    assert near(picture_of(plots)[TIME_AREA], (166, 166, 166)).any(axis=0)[2:].all()


def test_a_profile_outside_update_says_why_it_is_not_drawn(capsys):
    forget_warnings()
    plot("theory", [1, 2, 3])
    assert "move the call into update()" in capsys.readouterr().err


@pytest.mark.parametrize(("span", "seen"), [(None, 600), (1, 60), (15, 900), (math.inf, 1200)])
def test_span_is_the_seconds_in_sight(span, seen):
    plots = plots_of(lambda n: plot("a", n > 1200 - seen // 4, span=span), 1200)
    high = near(picture_of(plots)[TIME_AREA], BLUE)[:20].any(axis=0)
    assert np.flatnonzero(high)[0] == pytest.approx(150, abs=3)


def test_the_frame_shown_is_in_sight_for_any_span():
    for span in (2, 7, 60, 9000, WHOLE_RUN):
        for frame in range(1, 5000, 97):
            for ghost in (0, 7000):
                first, last = frames_shown(frame, 5000, ghost, span)
                assert 1 <= first <= frame <= last < first + span


def test_a_whole_run_keeps_its_peaks_and_gaps_in_bounded_memory():
    ys = 0.1 * np.sin(np.arange(100_000.0))
    ys[[5_000, 30_001, 77_777]], ys[40_000:50_000] = (1.0, -1.0, 1.0), math.nan
    plots = long_run(ys)
    assert only_curve(plots).archive.nbytes < 200_000
    frames, _, kept = plots.points(only_curve(plots), 1, len(ys))
    np.testing.assert_equal(kept, ys[frames.astype(int) - 1])
    drawn = near(picture_of(plots)[TIME_AREA], BLUE)
    assert set(np.flatnonzero(drawn[:8].any(axis=0)) // 4) == {10 // 4, 155 // 4}
    assert np.flatnonzero(drawn[-8:].any(axis=0)).mean() == pytest.approx(60, abs=1.5)
    assert not drawn[:, 83:98].any()


def test_a_long_span_forgets_only_what_rewinding_cannot_show():
    plots = long_run(np.arange(1.0, 30_001.0), span=3000)
    frames = plots.points(only_curve(plots), 1, 30_000)[0]
    assert (np.diff(frames) == 1).all()
    assert 3000 + 7200 < len(frames) <= 3001 + PLOT_HISTORY + 256


def test_a_thinned_orbit_gets_no_lines_across_it():
    angles = 0.1 * np.arange(60_000.0)
    plots = long_run(np.sin(angles), np.cos(angles).tolist())
    assert only_curve(plots).archive.nbytes < 200_000
    drawn = near(picture_of(plots)[XY_AREA], BLUE)
    assert drawn.sum() > 500 and not drawn[45:145, 50:150].any()


def test_thinning_keeps_the_extremes_of_any_values():
    rng = np.random.default_rng(2)
    for _ in range(30):
        xs, ys = rng.standard_cauchy((2, rng.integers(1, 20_000)))
        line, cloud = thin_line(np.arange(len(ys)), ys, 100), thin_scatter(xs, ys, 500)
        assert len(line) <= 204 and {ys.argmin(), ys.argmax()} <= set(line)
        assert len(cloud) <= 504 and {xs.argmin(), xs.argmax(), ys.argmax()} <= set(cloud)


def test_a_point_now_and_then_gives_a_scatter_of_the_whole_run():
    def draw(n):
        if n % 30 == 0 or n == 31:
            plot("section", n // 30 % 8, x=n // 240)

    drawn = near(picture_of(plots_of(draw, 1920 + 29))[XY_AREA], BLUE)
    columns, rows = (np.diff(drawn.any(axis).astype(int), prepend=0) == 1 for axis in (0, 1))
    assert (columns.sum(), rows.sum()) == (9, 8)


def test_dots_are_never_joined():
    plots = plots_of(lambda n: plot("map", n % 2, x=n % 2, dots=True), 50)
    assert not near(picture_of(plots)[XY_AREA], BLUE)[30:-30].any()


def test_a_new_game_starts_with_empty_graphs():
    plots = long_run(np.ones(PLOT_HISTORY + 1000))
    plots.begin_frame()
    plots.end_frame(1)
    assert np.isnan(plots.points(only_curve(plots), 1, WHOLE_RUN)[2]).all()


def test_a_profile_follows_the_rewind_though_its_array_is_changed_in_place():
    xs, heights = np.linspace(0.0, 1.0, 101), np.zeros(101)

    def draw(n):
        heights[:] = np.arange(101) == n
        plot("pulse", heights, x=xs)

    plots = plots_of(draw, 90)
    for frame in (10, 50, 90):
        peak = np.nonzero(near(picture_of(plots, frame)[XY_AREA], BLUE)[:30])[1].mean()
        assert peak == pytest.approx(200 * (frame / 100 + 0.05) / 1.1, abs=1.5)


def test_a_standing_waves_axis_keeps_still():
    xs = np.linspace(0.0, math.pi, 50)
    plots = plots_of(lambda n: plot("wave", np.sin(xs) * math.cos(n / 10), x=xs), 200)
    assert len({tuple(words(layer_of(plots, frame))) for frame in range(70, 200, 7)}) == 1


def test_a_profile_stays_between_calls_and_shares_a_graph_with_a_point():
    def draw(n):
        if n == 2:
            plot("well", [4, 1, 0, 1, 4], graph="energy")
        plot("ball", 1, x=1, graph="energy")

    plots = plots_of(draw, 30)
    well = plots.graphs[Graph("energy", "x")]["well"]
    assert plots.profile(well, 1) is None
    assert plots.profile(well, 30).xs.tolist() == [0, 1, 2, 3, 4]


def test_a_large_profile_keeps_its_peak_and_reports_its_range():
    values = np.zeros(500_000)
    values[123_457], values[7] = 3.0, math.nan
    plots = plots_of(lambda _: plot("u", values), 1)
    kept = plots.profile(only_curve(plots), 1)
    assert len(kept.xs) < 4000 and kept.xs[np.nanargmax(kept.ys)] == 123_457
    assert Headless(game_of(lambda: plot("u", values))).step().plots == {"u: max": 3, "u: min": 0}


def test_old_profiles_are_dropped_when_memory_is_short_and_the_graph_says_so(monkeypatch):
    monkeypatch.setattr(profiles, "PROFILE_BYTES", 100_000)
    plots = plots_of(lambda n: plot("u", np.full(1000, n)), 50)
    held = [n for n in range(1, 51) if plots.profile(only_curve(plots), n)]
    assert held == list(range(40, 51))
    assert "too old to show" in words(layer_of(plots, 39))
    assert "too old to show" not in words(layer_of(plots, 40))


def test_every_dot_of_a_frame_is_kept_and_follows_the_rewind():
    def draw(n):
        for y in range(5):
            plot("branches", y, x=n, dots=True)

    plots = plots_of(draw, 8)
    drawn = near(picture_of(plots)[XY_AREA], BLUE)
    assert (np.diff(drawn.any(1).astype(int), prepend=0) == 1).sum() == 5
    points = plots.points(only_curve(plots), 2, 3).T.tolist()
    assert points == [[n, n, y] for n in (2, 3) for y in range(5)]
    assert plots.plotted == {"branches": 4, "branches: x": 8}


@pytest.mark.parametrize("span", [None, 60])
def test_many_dots_a_frame_take_bounded_memory(span):
    plots, rng = Plots(), np.random.default_rng(1)
    for frame in range(1, PLOT_HISTORY + 600):
        plots.begin_frame()
        for x, y in rng.random((6, 2)).tolist():
            plots.add_point("a", 7.0 if frame == 5 else y, "a", x, Look(span=span, dots=True))
        plots.end_frame(frame)
    curve = only_curve(plots)
    assert curve.extra_dots.nbytes < 800_000
    assert (7.0 in plots.points(curve, 1, WHOLE_RUN)[2]) == (span is None)
