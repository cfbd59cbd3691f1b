import math

import numpy as np
import pytest

from glsim import RGB, ImageObject, drawFilledCircles, getColorMap, scale, vec2
from tests.pictures import picture

RAMP = np.linspace(0.0, 1.0, 33)


def lightness(colors):
    """CIE L*, which is not the space that the maps are made in."""
    srgb = colors / 255
    light = np.where(srgb > 0.04045, ((srgb + 0.055) / 1.055) ** 2.4, srgb / 12.92)
    y = light @ [0.2126, 0.7152, 0.0722]
    return np.where(y > 0.008856, 116 * np.cbrt(y) - 16, 903.3 * y)


def test_the_default_map_brightens_evenly():
    steps = np.diff(lightness(getColorMap(RAMP, 0, 1)))
    assert steps.sum() > 85
    assert steps == pytest.approx(steps.mean(), rel=0.3)


def test_the_diverging_map_is_white_in_the_middle_and_as_dark_on_each_side():
    colors = getColorMap(2 * RAMP - 1, -1, 1, "diverging").astype(int)
    assert np.ptp(colors[16]) == 0 and colors[16, 0] > 240
    assert (colors[:16, 2] > colors[:16, 0]).all() and (colors[17:, 0] > colors[17:, 2]).all()
    assert lightness(colors) == pytest.approx(lightness(colors[::-1]), abs=3)
    assert (np.diff(lightness(colors[:17])) > 0).all()


def test_a_number_gives_the_colour_that_it_has_in_an_array():
    for value in (3, 0.25, np.float32(7), True):
        color = getColorMap(value, 0, 10)
        assert type(color) is RGB and color == RGB(getColorMap([value], 0, 10)[0])


@pytest.mark.filterwarnings("error")
def test_odd_values_and_ranges():
    first, last = getColorMap([0, 1], 0, 1).tolist()
    odd = getColorMap([-5, -math.inf, 1e308, math.inf, math.nan], 0, 1e-9).tolist()
    assert odd == [first, first, last, last, [128] * 3]
    assert getColorMap([0, 1], 1, 0).tolist() == [last, first]
    assert getColorMap([0, 0], 0, 0).tolist() == [first, first]
    assert getColorMap(0, 0, 0, "diverging") == getColorMap(0, -1, 1, "diverging")
    assert getColorMap(np.uint8([0, 200]), 100, 200).tolist() == [first, last]
    assert getColorMap([], 0, 1).shape == (0, 3)


def test_pictures_and_circles_show_the_colours():
    values = np.array([[0.0, 0.3], [0.6, 1.0]])
    places = [(-0.5, 0.5), (0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)]

    def as_picture():
        scale(2, 2)
        ImageObject(getColorMap(values, 0, 1), smooth=False).draw()

    def as_circles():
        drawFilledCircles(getColorMap(values.ravel(), 0, 1), places, 0.3)

    for draw in (as_picture, as_circles):
        assert picture(draw)[50::100, 50::100].tolist() == getColorMap(values, 0, 1).tolist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("1", 0, 1), "values must be a number or an array"),
        (([[1], [1, 2]], 0, 1), "values must be a number or an array"),
        ((vec2(), 0, 1), "values must be numbers, such as its .getMagnitude"),
        ((np.array([1j]), 0, 1), "values must be real"),
        ((1, None, 1), "low must be a number"),
        ((1, 0, math.nan), "high must be a finite number, not nan"),
        ((1, 0, 1, "divergent"), "name must be one of .*Did you mean 'diverging'"),
    ],
)
def test_bad_values_name_the_argument(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        getColorMap(*arguments)
