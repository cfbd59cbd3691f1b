"""What is drawn: the same seeded scenes for glsim and for each peer."""

import itertools
from dataclasses import dataclass

import numpy as np

SIZE = (1280, 960)
BALL_RADIUS = 0.01
OUTER, INNER = 0.03, 0.01  # a star's radii
DISC_RADIUS, BOX, LINE = 0.02, (0.05, 0.03), (0.06, 0.03)  # the rest of `mixed`
DOT_RADIUS = 0.002
COUNTS = {"balls": 10_000, "stars": 1_000, "mixed": 3_000, "array": 100_000}
# The scenes in which only the CPU's share is timed.
CPU_COUNTS = {
    "rigid_circles": 10_000,
    "boxes": 8_000,
    "sprites": 8_000,
    "triangles": 8_000,
    "arrows": 800,
    "labels": 800,
}
# In pixels. pygame fills a box of 16 pixels or more in another way, eight times as slowly here.
BOX_SIDE, SPRITE_SIDE, LABEL_EM = 14, 28, 16
TRIANGLE = ((0.0, 0.0), (0.04, 0.01), (0.01, 0.035))
ARROW, ARROW_HEAD = (0.09, 0.05), 0.03


@dataclass
class Scene:
    """A random place, colour and angle for each shape."""

    positions: np.ndarray
    colors: np.ndarray
    angles: np.ndarray

    @classmethod
    def of(cls, count):
        rng = np.random.default_rng(1)
        positions = rng.uniform((-1.28, -0.95), (1.28, 0.95), (count, 2))
        colors = rng.integers(0, 256, (count, 3), dtype=np.uint8)
        return cls(positions, colors, rng.uniform(0.0, 360.0, count))

    def in_pixels(self, y_down):
        scale = SIZE[1] / 2
        return self.positions * (scale, -scale if y_down else scale) + np.divide(SIZE, 2)


def sprite():
    """A disc with a soft edge, as RGBA."""
    x, y = np.mgrid[-1 : 1 : SPRITE_SIDE * 1j, -1 : 1 : SPRITE_SIDE * 1j]
    alpha = np.clip(8 * (1 - np.hypot(x, y)), 0, 1)
    return (255 * np.dstack([abs(x), abs(y), 0 * x, alpha])).astype(np.uint8)


def new_labels(count):
    """Yield each frame's labels, of eight characters. No frame repeats one."""
    for first in itertools.count(0, count):
        yield [f"n {number:06}" for number in range(first, first + count)]


def pixels(length):
    return length * SIZE[1] / 2
