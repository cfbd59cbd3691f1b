import math

import pytest

from glsim import *
from glsim.examples.planets import AU, DAY, SOLAR_MASS, G, Planets

OBSERVED_DAYS = {"Mercury": 87.97, "Venus": 224.70, "Earth": 365.26, "Mars": 686.98}


def test_the_planets_take_as_long_as_the_real_ones(capsys):
    with Headless(Planets(), sliders={"days per second": 300}) as run:
        periods = {body.name: body.period / DAY for body in run.step(140).game.bodies}
    assert periods == pytest.approx(OBSERVED_DAYS, rel=2e-3)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("mass", [1.8, 3.0])
def test_planets_and_comets_obey_keplers_third_law(mass):
    settings = {"days per second": 300, "Sun (10³⁰ kg)": mass}
    with Headless(Planets(), sliders=settings) as run:
        run.step().game.random = RandomNumberGenerator(1)
        run.click_button("add a comet")
        assert len(run.step().game.bodies) == 5
        for body in run.step(250).game.bodies:
            ratio = body.period**2 / body.semi_major_axis() ** 3
            assert ratio == pytest.approx(4 * math.pi**2 / (G * mass * 1e30), rel=1e-3), body.name
        assert run.plots["measured: max"] == pytest.approx(run.plots["Kepler: max"], rel=1e-3)


def test_the_earth_is_drawn_where_its_metres_say_at_any_zoom():
    with Headless(Planets(), (640, 480)) as run:
        for notches in (0, 3):
            run.scroll(notches)
            pixels, earth = run.step().pixels(), run.game.bodies[2]
            view = run.game.view_height
            x, y = (earth.pos - vec2(0.06 * view, 0.0)) * (480 / view)
            assert pixels[int(240 - y), int(320 + x)].tolist() == [70, 140, 255]
        assert view == pytest.approx(4.8 * AU * 0.9**3)
        assert run.game.sun_mass == SOLAR_MASS
