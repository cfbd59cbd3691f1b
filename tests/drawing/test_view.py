"""setView: the camera."""

import math

import numpy as np
import pytest

from glsim import *
from glsim.drawing.draw_list import USUAL_VIEW, SceneView
from glsim.drawing.pen import view_in_force
from glsim.drawing.transforms import MAX_VIEWS, setView
from tests.pictures import difference, picture, recorded

RED, BLUE = Colors.red, Colors.blue


def scene(center, unit):
    """Draw around `center`, in 1/16ths of `unit`, which doubles hold exactly even near Jupiter."""

    def at(*sixteenths):
        return np.add(center, np.reshape(sixteenths, (-1, 2)) * unit / 16)

    drawFilledCircles(RED, at(-9, 9, 9, 9), unit / 7)
    drawLines(BLUE, at(-9, 0), at(9, 3))
    drawArrows(BLUE, at(0, 0), at(-12, -5))
    drawArrow(RED, *at(0, 0, 12, -5))
    drawFilledPolygon(BLUE, at(-9, -9, 0, -14, 9, -9, 0, -11))
    drawWiredTriangle(RED, *at(-3, 5, 3, 5, 0, 13))
    drawPolyline(RED, at(-14, 0, -13, 9, -12, 0))
    drawPoint(BLUE, at(13, 0)[0], 3)
    translate(at(0, -4)[0])
    rotate(20)
    translate(unit / 10, 0)
    drawText(Colors.black, "Io")
    drawWiredBox(BLUE, *getTextSize("Io"))


@pytest.mark.parametrize(
    ("center", "height"),
    [((3, -4), 20), ((7.785e11, -2e11), 1), ((5e-9, 0), 1e-9), ((0, 1e30), 1e30), ((0, 0), 1e-30)],
)
def test_a_scene_looks_the_same_in_any_view(center, height):
    def draw():
        rotate(30)  # The view takes its place.
        setView(center, height)
        scene(center, height / 2)

    assert difference(picture(draw), picture(lambda: scene((0, 0), 1))) <= 2


def test_a_size_that_is_given_is_in_the_views_units():
    sizes = []
    recorded(lambda: (setView((0, 0), 20), sizes.extend([getTextSize("a", 0.1), getTextSize("a")])))
    assert sizes == [getTextSize("a"), getTextSize("a", 1.0)]


def test_a_view_ends_with_its_transformation_its_frame_or_a_bare_call():
    views = []

    def draw():
        views.append(view_in_force())
        setView((1, 2), 10)
        with transformation():
            setView()
            views.append(view_in_force())
        views.append(view_in_force())

    recorded(draw)
    recorded(draw)
    assert views == [USUAL_VIEW, USUAL_VIEW, SceneView(1, 2, 10)] * 2
    assert views[2].from_usual(0.5, -1) == (3.5, -3)
    assert views[2].to_usual(3.5, -3) == (0.5, -1)


def test_the_scenes_view_is_the_one_with_most_shapes_whatever_the_captions():
    def draw(counts):
        for height, count in counts:
            setView(*(((0, 0), height) if height else ()))
            drawFilledCircles(RED, np.zeros((count, 2)), 1)

    assert recorded(lambda: draw([(0, 9), (5, 2), (7, 3), (5, 2)])).scene_view == (0, 0, 5)
    assert recorded(lambda: draw([(0, 9), (5, 0)])).scene_view is None


def test_a_drawing_can_be_seen_through_another_runs_camera():
    def draw(center, height):
        drawFilledCircle(BLUE, 0.1)
        setView(center, height)
        drawFilledCircles(RED, [(10, 20)], 1)

    new = recorded(lambda: draw((11, 22), 30))
    assert recorded(lambda: draw((8, 21), 10)).seen_through(new.scene_view) == new


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (((0, 0),), "height must be a number"),
        ((None, 2), "center must be a vec2"),
        ((0, 2), "center must be a vec2"),
        (({1, 2}, 2), "center cannot be the set"),
        (((0, math.nan), 2), "center must have no NaN"),
        *[(((0, 0), bad), "height must be above 0") for bad in (0, -1, math.inf, math.nan)],
    ],
)
def test_a_bad_value_is_named(arguments, message):
    with pytest.raises((TypeError, ValueError), match=f"setView: {message}"):
        recorded(lambda: setView(*arguments))


def test_the_number_of_views_is_limited():
    with pytest.raises(ValueError, match=f"at most {MAX_VIEWS:,} views"):
        recorded(lambda: [setView((x, 0), 1) for x in range(MAX_VIEWS + 1)])


def test_a_view_outside_update_warns(capsys):
    setView((0, 0), 5)
    assert "call it in update()" in capsys.readouterr().err
