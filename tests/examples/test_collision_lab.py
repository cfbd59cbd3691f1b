import numpy as np
import pytest

from glsim import GLFW_KEY_R, Headless
from glsim.examples.collision_lab import CollisionLab


@pytest.mark.parametrize(("restitution", "ratio"), [(0.0, 1.0), (0.5, 2.25), (1.0, 6.0)])
def test_every_impact_gives_the_predicted_speeds(restitution, ratio):
    lab, energies, impacts = CollisionLab(), [], set()
    with Headless(lab, sliders={"restitution": restitution, "mass ratio": ratio}) as run:
        for _ in range(600):
            energies.append(run.step().plots["energy"])
            if lab.measured:
                assert lab.measured == pytest.approx(lab.predicted)
                impacts.add(lab.measured)
    assert impacts
    assert (np.ptp(energies) < 1e-6) == (restitution == 1.0)


def test_the_impact_keeps_momentum_and_r_starts_again():
    lab = CollisionLab()
    run = Headless(lab).step(70)
    assert lab.measured
    assert run.plots["momentum (x)"] == pytest.approx(5.0 - 2.25 * 5.0)
    run.press(GLFW_KEY_R)
    run.release(GLFW_KEY_R)
    run.step(2)
    assert lab.measured is None
