"""What a click finds, without a window."""

import enum
import math
import random
from collections import namedtuple

import numpy as np
import pytest

from glsim import *
from glsim.drawing.viewport import Camera, View
from glsim.frame.simulation import Frame
from glsim.rewind.ghost import Ghost
from glsim.rewind.inspection import Inspection
from glsim.rewind.picking import shape_at
from glsim.rewind.summaries import members_of, summary
from glsim.rewind.timeline import Timeline
from tests.pictures import recorded


def inspected(game):
    run, inspection = Headless(game), Inspection(game)
    with inspection.watching():
        run.step()
    inspection.finish(run._simulation.frame, None)
    return inspection


def ring(radius):
    drawWiredCircle(Colors.black, radius)


class Ball:
    pos = vec2()
    mass = 2.0

    def draw(self):
        drawFilledCircle(Colors.red, math.nan)
        ring(0.5)
        self.pos.x += 1.0


class Scene(Game2D):
    def update(self):
        self.balls = [Ball(), Ball()]
        self.balls[1].pos = vec2(7.0, 0.0)
        for index in range(2):
            self.balls[index].draw()
            drawFilledCircles(Colors.red, np.zeros((3, 2)), 0.1)


def test_each_shape_has_its_line_its_owner_as_it_drew_and_its_variables():
    inspection = inspected(Scene())
    found = [inspection.finding(shape) for shape in range(8)]
    assert [f.title.split()[0] for f in found] == ["Ball", "Scene", "Scene", "Scene"] * 2
    assert found[4].notes[1] == "drawWiredCircle(Colors.black, radius)"
    assert (found[4].members, found[4].variables) == (
        {"pos": "vec2(7, 0)", "mass": "2"},
        {"radius": "0.5"},
    )
    assert [found[shape].variables for shape in (3, 5)] == [{"index": "0"}, {"index": "1"}]
    assert inspection.finding(None).members == {"balls": "[Ball, Ball]"}


def test_no_code_of_the_programs_runs():
    def never(*_):
        pytest.fail("the program's code ran")

    class Shy:
        __slots__ = ("empty", "kept")
        __repr__ = __str__ = __getattr__ = __len__ = __iter__ = never
        area = __class__ = property(never)

    class Crowd(list):
        __repr__ = __len__ = __iter__ = never

    shy = Shy()
    shy.kept = Crowd([shy])
    assert list(members_of(shy)) == ["kept"]
    assert (summary(shy), summary(shy.kept)) == ("Shy(kept=Crowd of 1)", "[Shy]")


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (list(range(10**6)), "1,000,000 items: [0, 1, 2, 3, ...]"),
        (np.full((300, 2), 0.5), "float64 array (300, 2): 0.5, 0.5, 0.5, 0.5, ..."),
        ({"공": vec2(1, 2), 3: [1]}, "{'공': vec2(1, 2), 3: list of 1}"),
        ("a" * 999, repr("a" * 60) + "..."),
        (namedtuple("P", "x y")(1 / 3, None), "(0.333333, None)"),
        (enum.Enum("Mode", "PLAY").PLAY, "Mode.PLAY"),
        (np.float32(0.25), "0.25"),
        (10**5000, "a huge int"),
    ],
    ids=range(8),
)
def test_a_value_is_summed_up_in_a_line(value, text):
    assert summary(value) == text


def test_a_click_picks_the_last_shape_there_whatever_its_colour_and_the_camera():
    rng = random.Random(3)
    for _ in range(10):
        boxes = [(rng.uniform(-1, 1), rng.uniform(-1, 1), rng.uniform(0.2, 0.9)) for _ in range(9)]

        def draw():
            for x, y, edge in boxes:
                with transformation():
                    translate(x, y)
                    drawFilledSquare(rng.choice([Colors.white, Colors.black]), edge)

        view = View((800, 600), rng.choice([1.0, 2.0]), Camera(0.1, -0.2, rng.uniform(0.8, 2)))
        cursor = [rng.uniform(0.2, 0.8) * side for side in view.logical_size]
        px, py = view.world_at(cursor)
        depths = [edge / 2 - max(abs(px - x), abs(py - y)) for x, y, edge in boxes]
        if min(map(abs, depths)) > 0.03:
            expected = max((index for index, depth in enumerate(depths) if depth > 0), default=None)
            assert shape_at(recorded(draw), view, cursor) == expected


def test_a_ghost_has_only_the_shapes_that_differ():
    def frame(number, tip):
        def draw():
            drawFilledTriangle(Colors.red, (0, 0), (1, 0), (0, 1))
            drawFilledTriangle(Colors.red, (0, 0), (1, 0), tip)

        return Frame(number, recorded(draw))

    timeline = Timeline(1)
    timeline.add(old := frame(1, (1, 1)))
    ghost = Ghost(timeline, None)
    assert ghost.over(frame(1, (1, 2))).records == old.drawing.shapes[1:].tobytes()
    assert (ghost.over(old).records, ghost.over(frame(2, (1, 2)))) == (b"", None)
