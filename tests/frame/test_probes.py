import math
from fractions import Fraction

import numpy as np
import pytest

from glsim import plot
from tests.overlay.panels import plots_of


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([1, math.comb(100, 50)], [1.0, float(math.comb(100, 50))]),
        ([Fraction(1, 4), 2], [0.25, 2.0]),
        (np.ma.array([1, 99, 3], mask=[0, 1, 0]), [1.0, math.nan, 3.0]),
    ],
)
def test_a_profile_takes_any_real_numbers_and_leaves_out_masked_ones(values, expected):
    plots = plots_of(lambda *_: plot("a", values), 1)
    (curve,) = next(iter(plots.graphs.values())).values()
    np.testing.assert_array_equal(plots.profile(curve, 1).ys, expected)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"value": 10**400}, "value"),
        ({"value": [1, None]}, "value"),
        ({"value": [10**400]}, "value"),
        ({"value": 1, "log": np.ones(2)}, "log"),
    ],
)
def test_a_bad_value_is_named(arguments, named):
    with pytest.raises((TypeError, ValueError), match=f"plot: {named}"):
        plot("a", **arguments)
