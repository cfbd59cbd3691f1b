import math

import pytest

from glsim import GLFW_KEY_R, Headless
from glsim.examples.integrators import Integrators


@pytest.mark.parametrize(("k", "steps"), [(15.0, 1), (20.0, 1), (4.0, 5)])
def test_euler_gains_energy_by_the_formula_and_verlet_keeps_it(k, steps):
    dt = 1 / 60 / steps
    with Headless(Integrators(), sliders={"stiffness": k, "steps a frame": steps}) as run:
        for frame in range(1, 601):
            row = run.step().plots
            assert row["Euler"] == pytest.approx(k / 2 * (1 + k * dt**2) ** (frame * steps))
            assert row["Verlet"] == pytest.approx(k / 2, rel=1.001 * k * dt**2 / 4)
    angle = 10 * math.sqrt(k)
    assert row["Verlet (phase space): x"] == pytest.approx(math.cos(angle), abs=0.02)
    assert row["Verlet (phase space)"] == pytest.approx(-math.sqrt(k) * math.sin(angle), abs=0.05)


def test_r_starts_again():
    with Headless(Integrators()) as run:
        first = run.step().plots
        run.step(100).press(GLFW_KEY_R)
        run.release(GLFW_KEY_R)
        assert first in [run.step().plots for _ in range(2)]
