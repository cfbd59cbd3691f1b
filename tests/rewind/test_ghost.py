"""The ghost's pixels, against those of a program that draws the expected ghost itself."""

import numpy as np
import pytest

from glsim import *
from glsim.drawing.viewport import View
from glsim.frame.simulation import Frame
from glsim.hosts.offscreen import pixels_of
from glsim.render.renderer import Layer
from glsim.rewind.ghost import Ghost, with_ghost
from glsim.rewind.timeline import Timeline
from tests.pictures import difference, recorded, rendered

VIEW = View((200, 150))
FAINT_RED = RGB(255, 0, 0, 76)


def at(x, y, draw, *arguments):
    with transformation():
        translate(x, y)
        draw(*arguments)


def ball(x, y, color=Colors.red, radius=0.1):
    at(x, y, drawFilledCircle, color, radius)


def picture(pixels, height=2.0):
    with transformation():
        scale(height, height)
        ImageObject(pixels, smooth=False).draw()


def with_old_run(new, old):
    return pixels_of([Layer(with_ghost(recorded(new), recorded(old), 4 / 3), VIEW)])


def assert_shows(new, old, expected):
    assert difference(with_old_run(new, old), rendered(expected, VIEW)) <= 1


def pixel(pixels, x, y):
    return tuple(pixels[int(75 - 75 * y), int(100 + 75 * x)].tolist())


def test_it_lies_over_the_table_and_under_every_new_ball():
    def table(*balls):
        drawFilledBox(Colors.green, 2, 1.4)
        for each in balls:
            ball(*each)

    still = (0.1, 0, Colors.blue)
    assert_shows(
        lambda: table((-0.1, 0, Colors.black), still, (0.6, 0)),
        lambda: table((-0.1, 0, Colors.black), still, (0, 0)),
        lambda: table((0, 0, FAINT_RED), (-0.1, 0, Colors.black), still, (0.6, 0)),
    )


def test_a_change_before_the_floor_does_not_hide_the_ghost_after_it():
    def scene(*balls):
        for x, color in balls:
            ball(x, 0.7, color)
        at(0, -0.5, drawFilledBox, Colors.black, 3, 1)
        for x, color in balls:
            ball(x, -0.5, color)

    old, new, ghost = (0, Colors.red), (0.5, Colors.red), (0, FAINT_RED)
    assert_shows(lambda: scene(new), lambda: scene(old), lambda: scene(ghost, new))


@pytest.mark.parametrize(
    "backdrop",
    [
        lambda run: drawFilledBox([Colors.white, Colors.black][run], 3, 2),
        lambda run: drawFilledBox(Colors.black, 3 + run, 3),
        lambda run: [
            at(x / 5, y / 5, drawFilledSquare, [Colors.white, Colors.black][run], 0.2)
            for x in range(-7, 8)
            for y in range(-5, 6)
        ],
    ],
)
def test_a_backdrop_that_has_changed_stays_under_it(backdrop):
    assert_shows(
        lambda: (backdrop(1), ball(0.5, 0)),
        lambda: (backdrop(0), ball(0, 0)),
        lambda: (backdrop(1), ball(0, 0, FAINT_RED), ball(0.5, 0)),
    )


def test_the_same_shapes_have_none_wherever_their_text_and_corners_are_kept():
    def shapes():
        drawText(Colors.black, "same")
        drawFilledPolygon(Colors.red, [(0, 0), (1, 0), (0, 1)])
        picture(np.eye(4), 0.1)

    def extras():
        drawText(Colors.black, "new")
        drawFilledPolygon(Colors.red, [(0, 0), (1, 0), (1, 1), (0, 1)])

    new = recorded(lambda: (extras(), shapes()))
    assert with_ghost(new, recorded(shapes), 1.0) == new


def test_a_number_that_has_changed_stays_legible():
    new = recorded(lambda: drawText(Colors.black, "-1.15"))
    assert with_ghost(new, recorded(lambda: drawText(Colors.black, "+0.38")), 1.0) == new


def test_text_that_has_moved_and_a_polygon_with_other_corners_have_one():
    def scene(color, word, tip):
        at(tip[0], 0, drawText, color, word, 0.5)
        drawFilledPolygon(color, [(0, 0.5), (0.2, 0.5), tip])

    assert_shows(
        lambda: scene(Colors.red, "i", (0, 0.9)),
        lambda: scene(Colors.red, "OO", (0.2, 0.9)),
        lambda: (scene(FAINT_RED, "OO", (0.2, 0.9)), scene(Colors.red, "i", (0, 0.9))),
    )


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("camera", ["setView", "near Jupiter", "translate", "subtract"])
@pytest.mark.parametrize("culled", [False, True])
def test_under_a_camera_only_the_player_has_one_at_its_place_in_the_world(seed, camera, culled):
    rng = np.random.default_rng(seed)
    colors = [Colors.tan, Colors.green, Colors.wheat, Colors.gray]
    tiles = rng.integers(0, 4, (30, 24))
    old = vec2(*rng.uniform(11, 13, 2))
    new = old + vec2(*rng.uniform(-2.5, 2.5, 2))

    def scene(player, ghost=None):
        drawFilledBox(Colors.skyblue, 3, 2)
        for copy in range(-2, 3):  # Far hills move more slowly.
            at(copy - 0.02 * player.x, 0, drawFilledCircle, Colors.navy, 0.4)
        x0, y0 = {"near Jupiter": (7.8e11, 0.0), "subtract": -player}.get(camera, (0.0, 0.0))
        with transformation():
            if camera in ("setView", "near Jupiter"):
                setView((x0 + player.x, y0 + player.y), 10)
            else:
                scale(0.2, 0.2)
            if camera == "translate":
                translate(-player)
            for (x, y), tile in np.ndenumerate(tiles):
                if not culled or (abs(x - player.x) < 8 and abs(y - player.y) < 6):
                    at(x0 + x, y0 + y, drawFilledSquare, colors[tile], 1)
            if ghost is not None:
                ball(x0 + ghost.x, y0 + ghost.y, FAINT_RED, 0.5)
            ball(x0 + player.x, y0 + player.y, Colors.red, 0.5)
        at(0, 0.9, drawFilledBox, Colors.black, 1, 0.15)
        at(0, 0.9, drawText, Colors.white, "score")

    assert_shows(lambda: scene(new), lambda: scene(old), lambda: scene(new, old))


def test_a_picture_that_scrolls_veils_nothing():
    hills = np.random.default_rng(1).random((8, 40, 3))

    def scene(camera, ghost=False):
        at(-camera, 0, picture, hills)
        if ghost:
            ball(-camera, 0, FAINT_RED)
        ball(0, 0)

    assert_shows(lambda: scene(0.6), lambda: scene(0), lambda: scene(0.6, ghost=True))


@pytest.mark.parametrize(
    "places",
    [
        [(0, 0)],
        [(x, 0.5) for x in np.linspace(-1.4, 1.4, 9)],
        np.random.default_rng(1).uniform(-0.95, 0.95, (60, 2)),
    ],
)
def test_balls_that_fall_together_are_not_taken_for_a_camera(places):
    def balls(fall, color=Colors.red):
        drawFilledCircles(color, np.array(places) - (0, fall), 0.05)

    assert_shows(lambda: balls(0.2), lambda: balls(0), lambda: (balls(0, FAINT_RED), balls(0.2)))


def test_clouds_behind_a_world_that_stands_still_are_not_taken_for_a_camera():
    def clouds(wind, color=Colors.red):
        for x in (-1.5, -0.6, 0.1, 1.4):
            ball(x + wind, 0.7, color)

    def houses():
        for x in (-0.8, 0.0, 0.8):
            at(x, -0.4, drawFilledSquare, Colors.brown, 0.3)

    assert_shows(
        lambda: (clouds(0.3), houses()),
        lambda: (clouds(0), houses()),
        lambda: (clouds(0, FAINT_RED), clouds(0.3), houses()),
    )


@pytest.mark.parametrize("side", [40, 1000])
@pytest.mark.parametrize(("paper", "ink", "faint"), [(1.0, 0.0, 179), (0.0, 1.0, 76)])
def test_a_changed_picture_shows_what_has_gone_and_keeps_what_is_new(side, paper, ink, faint):
    def square(left):
        pixels = np.full((side, side), paper)
        pixels[side * 4 // 10 : side * 6 // 10, side * left // 10 : side * (left + 2) // 10] = ink
        picture(pixels)
        ball(-0.3, 0.15, radius=0.05)

    pixels = with_old_run(lambda: square(4), lambda: square(3))
    assert pixel(pixels, -0.3, -0.1) == pytest.approx((faint,) * 3, abs=1)
    assert pixel(pixels, -0.1, 0) == pixel(pixels, 0.1, 0) == (255 * ink,) * 3
    assert pixel(pixels, 0.6, 0) == (255 * paper,) * 3
    assert pixel(pixels, -0.3, 0.15) == (255, 0, 0)


def test_a_board_of_coloured_boxes_is_treated_like_a_picture():
    def board(*alive):
        for x in range(-4, 5):
            at(x / 4, 0, drawFilledSquare, Colors.black if x in alive else Colors.white, 0.25)

    pixels = with_old_run(lambda: board(0, 1), lambda: board(-1, 0))
    assert [pixel(pixels, x / 4, 0)[0] for x in (-2, -1, 0, 1)] == [255, 179, 0, 0]


@pytest.mark.parametrize("seed", range(30))
def test_whatever_the_two_runs_draw_the_new_shapes_are_all_there_in_order(seed):
    rng = np.random.default_rng(seed)
    calls = [
        lambda size: drawFilledCircle(Colors.red, size),
        lambda size: drawFilledBox(Colors.blue, size, 1),
        lambda size: drawPolyline(Colors.black, [(0, 0), (size, 1), (1, size)]),
        lambda size: drawText(Colors.black, size),
        lambda size: picture(np.full((2, rng.integers(1, 3)), rng.random())),
        lambda size: setView((size, 0), min(size, 1e100) or 1),
    ]

    def anything():
        for _ in range(rng.integers(0, 12)):
            translate(rng.choice([0, 0.5, 1e300], p=[0.78, 0.2, 0.02]), 0)
            calls[rng.integers(len(calls))](rng.choice([0, 0.1, 3, 1e300]))

    new = recorded(anything)
    both = with_ghost(new, recorded(anything), 4 / 3)
    solid = np.maximum(both.shapes["color"], both.shapes["color2"]) >> 24 == 255
    assert both.only(solid).records == new.records
    assert pixels_of([Layer(both, VIEW)]).shape == (150, 200, 3)


def test_only_the_frames_that_the_old_run_reached_have_one():
    timeline = Timeline(1)
    timeline.add(Frame(1, recorded(lambda: ball(0, 0))))
    ghost, drawing = Ghost(timeline, None), recorded(lambda: ball(1, 0))
    assert [len(ghost.around(Frame(n, drawing)).shapes) for n in (0, 1, 2)] == [1, 2, 1]
