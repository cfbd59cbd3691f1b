import numpy as np
import pytest

from glsim import *
from glsim.examples.double_slit import ON_SCREEN, SCREEN_X, WALL_X, DoubleSlit, Y, predicted

YS = Y[ON_SCREEN]


def settled(game, **settings):
    sliders = {f"{name} (mm)": value for name, value in settings.items()}
    with Headless(game, sliders=sliders) as run:
        return run.step(260).game.intensity


def peaks(values):
    return YS[1:-1][(values[1:-1] > values[:-2]) & (values[1:-1] >= values[2:])]


@pytest.mark.parametrize(("wavelength", "separation"), [(16, 56), (13, 40), (22, 80)])
def test_fringes_lie_where_the_paths_differ_by_whole_wavelengths(wavelength, separation, capsys):
    intensity = settled(DoubleSlit(), wavelength=wavelength, separation=separation)

    def path_difference(ys):
        upper, lower = (np.hypot(SCREEN_X - WALL_X, ys + side * separation / 2) for side in (-1, 1))
        return (lower - upper) / wavelength

    bright, dark = (ys[abs(ys) < 70] for ys in (peaks(intensity), peaks(-intensity)))
    assert path_difference(bright) == pytest.approx([1, 0, -1], abs=0.06)
    assert path_difference(dark) % 1 == pytest.approx(0.5, abs=0.06)
    assert intensity[np.isin(YS, dark)].max() < 0.03
    is_open = abs(abs(Y) - separation / 2) < 3.5
    assert abs(intensity - predicted(is_open, wavelength)).max() < 0.1
    assert capsys.readouterr() == ("", "")


def test_one_slit_makes_no_fringes():
    with Headless(DoubleSlit()) as run:
        run.step().click_button("open or close one slit")
        intensity = run.step(260).game.intensity
    assert intensity[abs(YS - 28) < 70].min() > 0.55
