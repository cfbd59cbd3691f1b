import random
from itertools import pairwise

import numpy as np
import pytest

from glsim.overlay.axes import Axis, short


@pytest.mark.parametrize(
    ("values", "log", "labels", "origin"),
    [
        ([-1, 1], False, "-1 -0.5 0 0.5 1", ""),
        ([0.1, 0.4], False, "0.1 0.2 0.3 0.4", ""),
        ([0, 3e7], False, "0 1e7 2e7 3e7", ""),
        ([1 - 1e-7, 1 + 1e-7], False, "-1e-7 -5e-8 0 +5e-8 +1e-7", "1"),
        ([1e-9, 1], True, "1e-8 1e-6 1e-4 0.01 1", ""),
        ([1, 12], True, "1 2 5 10", ""),
        ([100, 130], True, "100 110 120 130", ""),
    ],
)
def test_ticks_are_round(values, log, labels, origin):
    ticks, counted_from = Axis.around(np.array(values, float), log).ticks(5.0)
    assert (" ".join(tick.label for tick in ticks), counted_from) == (labels, origin)


def test_every_label_is_true_and_has_room():
    rng = random.Random(2)
    for _ in range(2000):
        log, room = rng.random() < 0.5, rng.uniform(1.4, 10.0)
        low = 10 ** rng.uniform(-12, 12)
        values = np.array([low, low * (1 + 10 ** rng.uniform(-10, 8))])
        axis = Axis.around(values if log else values - rng.choice([0, *values, 2 * low]), log)
        ticks, origin = axis.ticks(room)
        assert len(ticks) >= 2
        for fraction, label in ticks:
            assert -1e-6 <= fraction <= 1 + 1e-6
            value = float(origin or 0) + float(label)
            assert axis.fractions(value) == pytest.approx(fraction, abs=1e-3)
        assert all((b.fraction - a.fraction) * room > 0.6 for a, b in pairwise(ticks))


def test_numbers_are_written_shortly():
    values = (-0.0, 0.1 + 0.2, 12345.6, 999999.9, 2.5e-7, float("inf"))
    assert [short(value, 3) for value in values] == ["0", "0.3", "12300", "1e6", "2.5e-7", "inf"]
