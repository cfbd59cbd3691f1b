"""What the drawing calls record, accept and refuse. None of this needs OpenGL."""

import math

import numpy as np
import pytest
from pyglm import glm

from glsim import *
from glsim.drawing import pen, transforms
from tests.pictures import game_of, recorded

RED, A, B, C = Colors.red, vec2(0.25, 0.5), vec2(0.5, -0.25), vec2(-0.5, 0.0)
CALLS = [
    (drawFilledCircle, RED, 0.5),
    (drawWiredCircle, RED, 0.5),
    (drawFilledBox, RED, 0.5, 0.25),
    (drawWiredBox, RED, 0.5, 0.25),
    (drawFilledSquare, RED, 0.5),
    (drawWiredSquare, RED, 0.5),
    (drawFilledRegularConvexPolygon, RED, 0.5, 10.0),
    (drawWiredRegularConvexPolygon, RED, 0.5, 10.0),
    (drawFilledTriangle, RED, 0.5),
    (drawWiredTriangle, RED, A, B, C),
    (drawFilledPentagon, RED, 0.5),
    (drawWiredPentagon, RED, 0.5),
    (drawFilledStar, RED, 0.5, 0.25),
    (drawLine, RED, A, RED, B),
    (drawPoint, RED, A, 4.0),
    (drawGrid, RED, 0.5),
    (drawArrow, RED, A, B),
]
STATE_CALLS = [
    (translate, A),
    (translate, 0.5, 0.25),
    (rotate, 30.0),
    (scale, 2.0, 0.5),
    (setLineWidth, 2.0),
]


def each_argument(calls):
    return pytest.mark.parametrize(
        ("call", "index"),
        [
            pytest.param(call, index, id=f"{call[0].__name__}-{index}")
            for call in calls
            for index in range(1, len(call))
        ],
    )


def with_argument(call, index, value):
    def draw():
        call[0](*call[1:index], value, *call[index + 1 :])
        if call in STATE_CALLS:
            drawWiredCircle(RED, 0.5)

    return recorded(draw)


@each_argument(CALLS + STATE_CALLS)
def test_other_spellings_of_an_argument_record_the_same(call, index):
    value = call[index]
    spellings = {
        float: lambda: [np.float32(value), np.float64(value)],
        vec2: lambda: [tuple(value), list(value), glm.vec2(*value), np.float32(tuple(value))],
        RGB: lambda: [(255, 0, 0), [1.0, 0.0, 0.0], vec3(1, 0, 0), glm.vec3(1, 0, 0)],
    }[type(value)]()
    for spelling in spellings:
        assert with_argument(call, index, spelling) == with_argument(call, index, value)


@each_argument(CALLS + STATE_CALLS)
def test_a_wrong_argument_raises_at_the_call_and_says_what_was_expected(call, index):
    for wrong in ("0.5", object(), [1, 2, 3, 4, 5], np.zeros((2, 2)), 1j):
        with pytest.raises(TypeError, match=f"{call[0].__name__}: .* must be .*, not "):
            with_argument(call, index, wrong)


@each_argument(CALLS + STATE_CALLS)
@pytest.mark.parametrize("bad", [math.nan, math.inf])
def test_nan_or_inf_draws_nothing(call, index, bad):
    value = {float: bad, vec2: vec2(0.0, bad), RGB: RGB(bad, 0.0, 0.0)}[type(call[index])]
    drawing = with_argument(call, index, value)
    assert not (drawing.shapes["color"].any() or drawing.shapes["color2"].any())
    assert drawing.dropped


def test_the_rest_of_a_frame_with_nan_is_drawn():
    def draw():
        for radius in (0.1, math.nan, 1e300, 10**400, 0.2):
            drawFilledCircle(RED, radius)

    drawing = recorded(draw)
    assert drawing.shapes["x_axis"][:, 0].tolist() == [0.1, 1e300, 0.2]
    assert drawing.dropped == (1, 3)


def origins(draw):
    return recorded(draw).shapes["origin"].round(5).tolist()


def test_the_last_transform_applies_first_and_with_restores():
    def draw():
        translate(1, 0)
        with pytest.raises(KeyError), transformation():
            rotate(90)
            scale(2, 1)
            translate(vec2(1, 0))
            drawFilledCircle(RED, 1)
            raise KeyError
        drawFilledCircle(RED, 1)

    assert origins(draw) == [[1, 2], [1, 0]]
    assert getRadian(180) == math.pi


@pytest.mark.parametrize("unmatched", [beginTransformation, endTransformation])
def test_an_unmatched_call_warns_once_and_the_next_frame_is_clean(unmatched, capsys):
    def draw():
        translate(1, 0)
        unmatched()
        drawFilledCircle(RED, 1)

    assert origins(draw) == origins(draw) == [[unmatched is beginTransformation, 0]]
    assert capsys.readouterr().err.count("warning") == 1


def test_line_width_outlives_transforms_and_frames():
    widths = []

    def draw():
        widths.append(pen.pen.line_width)
        with transformation():
            setLineWidth(4)

    Headless(game_of(draw)).step(2)
    Headless(game_of(draw)).step()
    assert widths == [1, 4, 1]


def test_the_grid_stops_short_of_two():
    shapes = recorded(lambda: drawGrid(RED, 0.1)).shapes
    assert len(shapes) == 2 * 39


def forever(call, *arguments):
    def draw():
        while True:
            call(*arguments)

    return draw


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (forever(drawFilledCircle, RED, 0.1), f"{pen.MAX_SHAPES:,} shapes"),
        (forever(drawFilledCircles, RED, np.zeros((500_000, 2)), 0.1), "2,000,000 shapes"),
        (forever(beginTransformation), f"{transforms.MAX_DEPTH:,} deep"),
        (forever(drawWiredRegularConvexPolygon, RED, 1), f"{pen.MAX_CORNERS_PER_FRAME:,}"),
        (lambda: drawFilledPolygon(RED, iter(vec2, None)), "at most 10,000 points"),
        (lambda: drawFilledRegularConvexPolygon(RED, 1, 0, 10**9), "from 0 to 10,000"),
        (lambda: drawGrid(RED, 0), "at least 0.0001"),
        (lambda: setLineWidth(-1), "0 or more"),
        (lambda: drawText(RED, "x" * 20_001), "at most 20,000"),
    ],
)
def test_limits_are_stated(draw, message):
    with pytest.raises(ValueError, match=message):
        recorded(draw)


@pytest.mark.parametrize("wrong", ["1", None])
def test_a_component_that_is_no_number_is_refused(wrong):
    offset = vec2()
    offset.y = wrong
    with pytest.raises(TypeError, match="translate: y must be a number"):
        translate(offset)


def test_a_watcher_hears_of_each_shape_before_it_is_recorded():
    heard = []

    def draw():
        drawFilledCircle(RED, math.nan)
        recorded(lambda: drawFilledCircle(RED, 1))
        drawArrows(RED, np.zeros((3, 2)), np.ones((3, 2)))
        drawFilledPolygon(RED, [A, B, (0, math.inf)])
        drawLine(RED, A, RED, (0, 9))

    drawing, _ = pen.record(draw, None, lambda *told: heard.append((pen.pen.count, *told)))
    assert heard == [(0, 1, 1), (1, 6, 2), (7, 1, 1), (8, 1, 1)]
    assert (drawing.dropped, len(drawing.shapes)) == ((0, 7), 7)
    assert drawing.only([-1]).reach() == pytest.approx(4.5, abs=0.1)


@pytest.mark.parametrize(
    "draw",
    [
        lambda points: drawFilledPolygon(RED, points),
        lambda points: drawWiredPolygon(RED, points),
        lambda points: drawPolyline(RED, points),
        lambda points: drawFilledCircles(RED, points, 1),
        lambda points: drawLines(RED, np.zeros((3, 2)), points),
    ],
)
def test_points_with_no_order_are_refused_with_the_cure(draw):
    corners = [(0, 1), (2, 3), (4, 5)]
    for points in (set(corners), dict.fromkeys(corners), list(map(set, corners))):
        with pytest.raises(TypeError, match=r"in place of \{ \}|in a list"):
            draw(points)
