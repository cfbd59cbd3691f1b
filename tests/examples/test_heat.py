import numpy as np
import pytest

from glsim import *
from glsim.drawing.draw_list import LINE
from glsim.examples import heat
from tests.pictures import recorded

COLD, HOT = getColorMap([0, 1], 0, 1).tolist()


@pytest.fixture
def game(capsys):
    yield heat.Heat()
    assert capsys.readouterr() == ("", "")


def test_heat_is_kept_and_spreads_as_the_equation_says(game):
    game.heat[:] = 0
    game.warm(vec2(), 0.1)
    squares = (heat.X**2 + heat.Y**2) * (heat.CELLS / heat.SIDE) ** 2
    total, before = game.heat.sum(), np.average(squares, weights=game.heat)
    Headless(game).step(60)
    assert game.heat.sum() == pytest.approx(total, rel=1e-4)
    growth = 4 * heat.RATE * 60 * heat.STEPS_PER_FRAME
    assert np.average(squares, weights=game.heat) - before == pytest.approx(growth, rel=1e-3)


def test_the_plate_glows_under_the_cursor_until_it_is_reset(game):
    with Headless(game, (200, 200)) as run:
        run.press(GLFW_KEY_A)
        run.release(GLFW_KEY_A)
        assert run.step(2).pixels()[40, 160].tolist() == COLD
        run.move_cursor((0.6, 0.6))
        run.press(GLFW_MOUSE_BUTTON_LEFT)
        assert run.step(5).pixels()[40, 160] == pytest.approx(HOT, abs=5)
        run.release(GLFW_MOUSE_BUTTON_LEFT)
        run.press(GLFW_KEY_R)
        run.release(GLFW_KEY_R)
        assert run.step(2).pixels()[40, 160].tolist() == COLD


def test_the_arrows_point_away_from_the_heat(game):
    game.heat[:] = np.exp(-4 * (heat.X**2 + heat.Y**2))
    shapes = recorded(game.draw_flow).shapes
    shafts = shapes[shapes["kind"] == LINE]
    turns = np.angle((shafts["x_axis"] @ [1, 1j]) / (shafts["origin"] @ [1, 1j]))
    assert len(shafts) == 256
    assert abs(turns).max() < 0.01
