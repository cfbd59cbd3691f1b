"""What the inspector says of values, and which shape a click picks."""

import enum
import math
import random
from collections import namedtuple

import numpy as np
import pytest

from glsim import *
from glsim.drawing.viewport import Camera, View
from glsim.rewind.picking import bounds_of, shape_at
from glsim.rewind.values import Heap, members_of, summary
from tests.pictures import recorded


def test_no_code_of_the_programs_runs():
    def never(*_):
        pytest.fail("the program's code ran")

    class Shy:
        __slots__ = ("empty", "kept")
        __repr__ = __str__ = __getattr__ = __len__ = __iter__ = never
        area = __class__ = property(never)

    class Crowd(list):
        __repr__ = __len__ = __iter__ = never

    shy, heap = Shy(), Heap()
    shy.kept = Crowd([shy])
    value = heap.value(shy)
    heap.finish()
    assert value.text == "Shy(empty=not assigned yet, kept=Crowd of 1)"
    assert heap.contents(value)["kept"].text == "[Shy]"


def test_members_that_were_never_assigned_are_shown():
    class Body:
        mass = 2.0

    class Ball(Body):
        pos = vec2(1.0, 2.0)
        color = Colors.white
        mass: float
        spin: float

    shown = {name: summary(value) for name, value in members_of(Ball()).items()}
    assert shown == {
        "pos": "vec2(1.0, 2.0)",
        "color": "RGB(1.0, 1.0, 1.0)",
        "mass": "2.0",
        "spin": "not assigned yet",
    }


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (list(range(10**6)), "1,000,000 items: [0, 1, 2, 3, ...]"),
        (np.full((300, 2), 0.5), "float64 array (300, 2): 0.5, 0.5, 0.5, 0.5, ..."),
        ({"공": vec2(1.0, 2.5), 3: [1]}, "{'공': vec2(1.0, 2.5), 3: list of 1}"),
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


def test_what_is_shown_can_be_typed_back():
    rng = random.Random(1)
    for _ in range(200):
        parts = [rng.choice([0.0, 1.0, rng.random()]) for _ in range(4)]
        color, vector = RGB(*parts), vec2(parts[0] * 10 ** rng.randint(-20, 20), -parts[1])
        typed = eval(summary(color))
        assert [*typed, typed.a] == pytest.approx(parts, rel=1e-5)
        assert [*eval(summary(vector))] == pytest.approx([*vector], rel=1e-5)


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


def test_shapes_keep_their_numbers_though_one_with_nan_is_dropped():
    drawing = recorded(lambda: [drawFilledSquare(Colors.red, edge) for edge in (2, math.nan, 1)])
    view = View((300, 300))
    assert shape_at(drawing, view, (150, 150)) == 2
    assert bounds_of(drawing, [2], view) == pytest.approx((75, 75, 225, 225), abs=3)
    assert bounds_of(drawing, [1], view) is None
