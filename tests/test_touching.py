import doctest
import itertools
import math
import random
from dataclasses import dataclass

import numpy as np
import pytest
from pyglm import glm

from glsim import touching, touchingPairs, vec2, vec3


@dataclass(eq=False)
class Ball:
    pos: object
    radius: object


def double_loop(balls):
    return [
        (a, b)
        for a, b in itertools.combinations(balls, 2)
        if (vec2(a.pos) - vec2(b.pos)).getMagnitude() <= a.radius + b.radius
    ]


def cloud(rng, radius, count=80, unit=1.0, centre=0.0):
    def place():
        return vec2(centre + unit * rng.uniform(-1, 1), unit * rng.uniform(-1, 1))

    return [Ball(place(), unit * radius()) for _ in range(count)]


def lattice(rng, step, radii):
    """Balls that touch exactly, or miss by one rounding."""
    return [
        Ball(vec2(step * rng.randint(-5, 5), step * rng.randint(-5, 5)), rng.choice(radii))
        for _ in range(80)
    ]


SCENES = {
    "alike": lambda rng: cloud(rng, lambda: 0.1),
    "every size": lambda rng: cloud(rng, lambda: 10 ** rng.uniform(-4, 0)),
    "a giant": lambda rng: [*cloud(rng, lambda: 0.05), Ball(vec2(0, -1e6), 1e6)],
    "atoms": lambda rng: cloud(rng, lambda: 0.1, unit=1e-12),
    "planets": lambda rng: cloud(rng, lambda: 0.1, unit=1e15),
    "far from home": lambda rng: cloud(rng, lambda: 0.1, centre=3e15),
    "a runaway": lambda rng: [Ball(vec2(1e308, -1e308), 0.1), *cloud(rng, lambda: 0.1)],
    "negative radii": lambda rng: cloud(rng, lambda: rng.uniform(-0.2, 0.3)),
    "points": lambda rng: lattice(rng, 1, [0]),
    "whole steps": lambda rng: lattice(rng, 1, [0, 0.5, 1]),
    "tenths": lambda rng: lattice(rng, 0.1, [0.05, 0.1]),
}


@pytest.mark.parametrize("scene", SCENES)
def test_it_finds_what_the_double_loop_finds_in_its_order(scene):
    for seed in range(5):
        balls = SCENES[scene](random.Random(seed))
        assert touchingPairs(balls) == double_loop(balls) != []


def test_any_iterable_of_any_positions():
    balls = [Ball(pos, np.float32(1)) for pos in ((0, 0), np.ones(2), glm.vec2(9), vec2(9, 8))]
    assert touchingPairs(iter(balls)) == [(balls[0], balls[1]), (balls[2], balls[3])]
    assert touchingPairs([]) == touchingPairs(balls[:1]) == []


@pytest.mark.parametrize("extra", [[], [Ball(vec2(), 1e3)]])
@pytest.mark.parametrize("direction", [vec2(1, 0), vec2(0, 1)])
@pytest.mark.parametrize("radius", [0.0, 0.5])
def test_the_pairs_tried_grow_as_the_balls_do(extra, direction, radius, monkeypatch):
    monkeypatch.setattr(touching, "MAX_NEAR_PAIRS", 5 * 3000)
    balls = extra + [Ball(direction * (2000 + index), radius) for index in range(3000)]
    assert len(touchingPairs(balls)) == (2999 if radius else 0)


@pytest.mark.parametrize(
    ("culprit", "error", "words"),
    [
        (vec2(), AttributeError, r"\(of class vec2\) has no \.pos"),
        (Ball(vec2(math.nan, 0), 1), ValueError, r"vec2\(nan, 0.0\).*division by zero"),
        (Ball(vec2(), math.inf), ValueError, "radius inf"),
        (Ball(vec2(), "1"), TypeError, "radius '1': they must be a vec2 and a number"),
        (Ball(vec3(), 1), TypeError, "pos vec3"),
    ],
)
def test_an_error_names_the_object(culprit, error, words):
    with pytest.raises(error, match=rf"objects\[1\] .*{words}"):
        touchingPairs([Ball(vec2(), 1), culprit])


def test_a_heap_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="spread the objects out"):
        touchingPairs([Ball(vec2(), 1)] * 10_000)


def test_the_docstrings_example_runs():
    assert doctest.testmod(touching) == (0, 3)
