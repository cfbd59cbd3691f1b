from collections import deque
from itertools import repeat

import numpy as np
import pytest

from glsim import *
from tests.pictures import difference, picture, recorded

RNG = np.random.default_rng(3)
POSITIONS, ENDS = RNG.uniform(-1, 1, (2, 300, 2))
RADII = RNG.uniform(0.001, 0.1, 300)
COLORS = RNG.uniform(0, 1, (300, 4))


def staged(draw, stretch):
    def scene():
        drawFilledBox(Colors.gold, 1, 1)
        setLineWidth(2.5)
        rotate(20)
        scale(0.8, stretch)
        draw()
        drawFilledStar(Colors.blue, 0.4, 0.2)

    return picture(scene, (320, 240))


@pytest.mark.parametrize("stretch", [0.8, -0.3])
@pytest.mark.parametrize(
    ("many", "one"), [(drawFilledCircles, drawFilledCircle), (drawWiredCircles, drawWiredCircle)]
)
def test_circles_equal_the_single_calls(many, one, stretch):
    def singly():
        for color, position, radius in zip(COLORS, POSITIONS, RADII, strict=True):
            with transformation():
                translate(position)
                one(color, radius)

    together = staged(lambda: many(COLORS, POSITIONS, RADII), stretch)
    assert difference(together, staged(singly, stretch)) == 0


def test_lines_equal_the_single_calls():
    def singly():
        for color, start, end in zip(COLORS, POSITIONS, ENDS, strict=True):
            drawLine(color, start, color, end)

    together = staged(lambda: drawLines(COLORS, POSITIONS, ENDS), 0.5)
    assert difference(together, staged(singly, 0.5)) == 0


def test_any_type_or_layout_records_the_same():
    positions = POSITIONS.astype(np.float16)
    wide = np.zeros((600, 4))
    wide[::2, ::2] = positions
    expected = recorded(lambda: drawFilledCircles(Colors.red, positions, 0.5))
    layouts = [np.asfortranarray(positions), wide[::2, ::2], positions.tolist()]
    layouts += [positions.astype(kind) for kind in (">f4", np.longdouble)]
    colors = [
        (255, 0, 0),
        [Colors.red] * 300,
        np.tile([255, 0, 0], (300, 1)),
        np.float32([2, 0, -1]),
    ]
    for layout in [*layouts, [vec2(p) for p in positions]]:
        for color in colors:
            drawn = recorded(lambda: drawFilledCircles(color, layout, np.full(300, 0.5)))
            assert drawn == expected


def test_changing_the_array_afterwards_does_not_change_the_frame():
    positions = np.ones((3, 2), np.float32)

    def draw():
        drawFilledCircles(Colors.red, positions, 0.1)
        positions[:] = 5

    assert (recorded(draw).shapes["origin"] == 1).all()


def test_empty_arrays_draw_nothing_and_nan_skips_only_its_row():
    def draw():
        drawFilledCircles([], [], [])
        drawLines(np.zeros((0, 3)), np.zeros((0, 2)), np.zeros((0, 2)))
        drawWiredCircles(Colors.red, [(0, 0), (np.inf, 0), (1, 1)], [1, 2, 3])

    assert recorded(draw).shapes["x_axis"][:, 0].tolist() == [1, 3]
    assert recorded(draw).dropped == (1,)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((Colors.red, POSITIONS.T, 0.1), r"positions must be .*\(n, 2\), not of shape \(2, 300\)"),
        ((Colors.red, POSITIONS, RADII[1:]), r"radii must be .*\(300,\), not of shape \(299,\)"),
        ((COLORS[1:], POSITIONS, 0.1), r"colors must be .*not of shape \(299, 4\)"),
        (("red", POSITIONS, 0.1), "colors must be one colour"),
        ((Colors.red, [(0, 0), (1,)], 0.1), "positions must be"),
    ],
)
def test_a_mismatch_names_the_argument(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        drawFilledCircles(*arguments)


@pytest.mark.parametrize("colors", [COLORS, COLORS[:, :3]])
def test_arrows_equal_the_single_calls(colors):
    ends = POSITIONS + (ENDS * RADII[:, None] * 4) * (np.arange(300) % 9 > 0)[:, None]

    def singly():
        for color, start, end in zip(colors, POSITIONS, ends, strict=True):
            drawArrow(color, start, end, 0.08)

    together = staged(lambda: drawArrows(colors, POSITIONS, ends, 0.08), -0.5)
    assert difference(together, staged(singly, -0.5)) <= 2


def test_a_polyline_takes_any_sequence_of_positions_and_copies_it():
    points = POSITIONS.copy()
    expected = recorded(lambda: (drawPolyline(Colors.red, points), points.fill(0)))
    vectors = [vec2(point) for point in POSITIONS]
    for given in (POSITIONS.tolist(), vectors, deque(vectors), zip(*POSITIONS.T, strict=True)):
        assert recorded(lambda: drawPolyline(Colors.red, given)) == expected


def test_a_polyline_of_too_few_points_or_with_nan_draws_nothing(capsys):
    for points in ([], np.zeros((0, 2)), [(0, 0)], [(0, 0), (0, 0)]):
        assert picture(lambda: (setLineWidth(9), drawPolyline(Colors.red, points))).min() == 255
    assert not recorded(lambda: drawArrows(Colors.red, [], [])).records
    assert capsys.readouterr().err == ""
    drawing = recorded(lambda: drawPolyline(Colors.red, [(0, 0), (1, np.nan)]))
    assert (drawing.records, drawing.dropped) == (b"", (0,))


@pytest.mark.parametrize(
    ("points", "message"),
    [
        (POSITIONS.T, r"\(n, 2\), not of shape \(2, 300\)"),
        ([(0, 0), "far"], r"points\[1\] must be a vec2"),
        (7, "points must be a list of positions, not 7"),
        (repeat(vec2()), "at most 100,000 points"),
    ],
)
def test_a_wrong_polyline_is_explained(points, message):
    with pytest.raises((TypeError, ValueError), match=message):
        drawPolyline(Colors.red, points)
