import itertools
import math
import tracemalloc
from collections import Counter

import numpy as np
import pytest

from glsim import histogram, vec2
from glsim.plots.curves import MAX_HISTOGRAMS, PLOT_HISTORY
from tests.overlay.panels import last_row, layer_of, near, picture_of, plots_of, words

BAR = (96, 143, 245)


def bars_of(*arguments, **options):
    return plots_of(lambda _: histogram("h", *arguments, **options), 1).bars("h", 1)


def test_the_counts_are_numpys():
    rng, apart = np.random.default_rng(1), np.array([0, 1e-4])
    for _ in range(200):
        values = rng.normal(rng.normal() * 100, 10 ** rng.uniform(-3, 3), rng.integers(1, 300))
        low, high = (rng.choice([None, end]) for end in np.percentile(values, [10, 90]) + apart)
        bins = rng.choice([None, 1, 7, 200])
        bars = bars_of(values, low, high, bins=bins)
        counts, _ = np.histogram(values, len(bars.counts), (bars.left, bars.right))
        assert bars.counts.tolist() == counts.tolist()
        assert len(counts) == bins if bins else 16 <= len(counts) <= 40
        assert bars.outside == len(values) - counts.sum()
        assert low in (None, bars.left) and high in (None, bars.right)
        assert not bars.outside or (low, high) != (None, None)


def test_a_value_on_an_edge_counts_in_the_bar_that_starts_there():
    assert bars_of([n / 10 for n in range(11)], 0, 1, bins=10).counts.tolist() == [1] * 9 + [2]


def test_whole_numbers_get_a_bar_each_and_the_curve_gets_ints():
    bars = bars_of((k for k in [0, 1, 1, 1, 2, 2, 2, 3]), curve=lambda k: math.comb(3, k) / 8)
    assert (bars.left, bars.right) == (-0.5, 3.5)
    assert bars.counts.tolist() == bars.expected.tolist() == [1, 3, 3, 1]
    assert set(bars_of(range(1000)).counts) == {25}  # No bar spans more numbers than another.
    assert bars_of([2**62]).counts.sum() == 1
    assert bars_of([True, False, True]).counts.tolist() == [1, 2]
    assert not bars_of([], 0, 3, curve=lambda k: math.comb(3, k)).counts.any()


@pytest.mark.parametrize("step", [1, 2])
def test_the_curve_gets_ints_also_where_a_bar_holds_several(step):
    def chance(k):  # With a step of 2 it is a random walk, which is never at an odd place.
        return 0.0 if k % step else math.comb(4000, k // step) / 2**4000

    values = step * np.random.default_rng(0).binomial(4000, 0.5, 400_000)
    bars = bars_of(values, curve=chance)
    assert bars.width > step
    assert bars.expected == pytest.approx(bars.counts, abs=0.025 * float(bars.counts.max()))


def flat_samples():
    rng = np.random.default_rng(3)
    for _ in range(300):
        step = rng.choice([1, 2, 3, 10]).item() * rng.choice([1, 1.0, 0.1, 1e-9]).item()
        step = rng.choice([1, 2, 5]).item() if rng.random() < 0.4 else step
        levels = (rng.integers(-50, 50) + np.arange(rng.integers(8, 700))) * step
        ends = rng.choice([None, levels[0]]), rng.choice([None, levels[-1]])
        yield levels.repeat(10), ends


def test_evenly_spread_values_give_bars_of_one_height():
    for values, ends in flat_samples():
        bars = bars_of(values, *ends)
        heights = bars.counts[bars.counts > 0]
        assert heights == pytest.approx(heights[0], rel=1e-5)
        assert bars.counts.sum() == pytest.approx(len(values), rel=1e-5) and not bars.outside
        assert len(heights) == len(bars.counts) or (bars.width == 1 and values.dtype.kind == "i")


def test_bars_that_the_program_chose_are_evened_out_only_if_they_would_make_a_comb():
    assert bars_of(range(50), 0, 49, bins=20).counts.tolist() == [2.5] * 20
    assert bars_of(range(101), 0, 100, bins=10).counts.tolist() == [10] * 9 + [11]


def test_a_random_walk_has_no_comb_as_it_spreads():
    rng, walkers = np.random.default_rng(1), np.zeros(20_000)

    def draw(_):
        walkers[:] += rng.choice([-0.1, 0.1], len(walkers))
        histogram("h", walkers)

    plots = plots_of(draw, 400)
    for frame in range(20, 401):
        counts = plots.bars("h", frame).counts
        middle = counts[np.flatnonzero(counts > 0.6 * counts.max())[0] :][:4]
        assert middle.min() > 0.5 * counts.max(), frame


@pytest.mark.parametrize(
    ("values", "low", "high", "outside"),
    [
        (range(204), 0, 200, 3),
        (range(1000), None, 210, 789),
        (range(6), 0.5, 3.5, 3),
        (range(6), 0.2, 0.8, 6),
        ([0.5, math.inf, -math.inf, math.nan], 0, 1, 2),
    ],
)
def test_what_lies_past_an_end_is_outside(values, low, high, outside):
    bars = bars_of(values, low, high)
    assert bars.outside == outside
    assert bars.counts.sum() == pytest.approx((~np.isnan(values)).sum() - outside)


def test_a_density_is_scaled_to_the_counts_of_all_the_values():
    values = -np.log((np.arange(10_000) + 0.5) / 10_000)
    bars = bars_of([*values, math.nan, math.inf], 0, 2, curve=lambda x: math.exp(-x))
    assert bars.expected == pytest.approx(bars.counts, abs=1.5)
    assert bars.outside == pytest.approx(10_000 * math.exp(-2) + 1, abs=1)  # and inf


def test_an_automatic_range_keeps_still_until_the_values_leave_it_or_shrink():
    tops = [9.5, 7.0, 9.9, 4.0, 11.0, 1.0]
    plots = plots_of(lambda n: histogram("h", [0.0, tops[n - 1]]), 6)
    assert [plots.bars("h", n).right for n in range(1, 7)] == [10, 10, 10, 10, 12, 1]


def test_the_bars_follow_the_rewind_and_stay_between_calls():
    plots = plots_of(lambda n: n in (2, 50) and histogram("h", [n, 200], 0, 100), 80)
    assert not near(picture_of(plots, 1), BAR).any()
    for cursor, value in ((2, 2), (49, 2), (50, 50), (80, 50)):
        columns = np.nonzero(near(picture_of(plots, cursor)[60:200], BAR))[1]
        assert columns.mean() == pytest.approx(847 + 200 * (value + 0.5) / 101, abs=1.5)
        assert {"1 outside", f"mean {100 + value // 2}"} <= set(words(layer_of(plots, cursor)))


@pytest.mark.parametrize(("count", "bins"), [(10, 10), (20, 5)])
def test_a_ghost_is_an_outline_on_the_same_axes(count, bins):
    ghost = plots_of(lambda _: histogram("h", [8.5] * count, 0, 10, bins=bins), 5)
    plots = plots_of(lambda _: histogram("h", [1.5] * 5, 0, 10, bins=10), 3)
    pixels = picture_of(plots, ghost=ghost)
    assert np.nonzero(near(pixels[39:], BAR))[0].min() == pytest.approx(170 * (1 - 5 / 10.8), abs=1)
    assert pixels[50:54, 1012].min() < 200 < picture_of(plots)[50:54, 1012].min()


def test_memory_stops_growing():
    values, held = np.arange(10.0), {}

    def draw(n):
        if n % PLOT_HISTORY < 200:
            histogram("h", values)
        if n % PLOT_HISTORY == 200:
            ours = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*plots*")])
            held[n // PLOT_HISTORY] = sum(trace.size for trace in ours.traces)

    tracemalloc.start()
    try:
        plots_of(draw, PLOT_HISTORY + 200)
    finally:
        tracemalloc.stop()
    assert held[0] > 100_000 and held[1] - held[0] < 20_000


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        *(
            (lambda values=values: histogram("h", values), "values must be a flat list")
            for values in (1.0, "123", [vec2()], np.zeros((3, 2)), [1, [2]], Counter([1]), [None])
        ),
        (lambda: histogram("h", range(10**15)), "at most 10,000,000 numbers"),
        (lambda: histogram("h", itertools.repeat(1.0)), "at most 10,000,000 numbers"),
        (lambda: histogram("h", [1], 2, 1), "low < high, not 2 and 1"),
        (lambda: histogram("h", [1], high=math.inf), "finite"),
        (lambda: histogram("h", [1], bins=2.5), "whole number from 1 to 200, not 2.5"),
        (lambda: histogram("h", [1], bins=[0, 1]), "bins must be a number"),
        (lambda: histogram("h", [1], curve=[1]), "curve must be a function"),
        (lambda: histogram("h", [1], curve=lambda _: None), "curve returns must be a number"),
        (lambda: histogram("h", (len(n) for n in [1])), "has no len"),
        (lambda: [histogram(f"h{n}", []) for n in range(99)], f"limit of {MAX_HISTOGRAMS}"),
    ],
)
def test_bad_calls_name_the_rule(draw, message):
    with pytest.raises((TypeError, ValueError), match=message):
        last_row(draw)
