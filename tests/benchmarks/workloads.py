"""What is drawn: the same seeded scenes for glsim and for each peer."""

from dataclasses import dataclass

import numpy as np

SIZE = (1280, 960)
BALL_RADIUS = 0.01
OUTER, INNER = 0.03, 0.01  # a star's radii
DISC_RADIUS, BOX, LINE = 0.02, (0.05, 0.03), (0.06, 0.03)  # the rest of `mixed`
DOT_RADIUS = 0.002
COUNTS = {"balls": 10_000, "stars": 1_000, "mixed": 3_000, "array": 100_000}


@dataclass
class Scene:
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


def pixels(length):
    return length * SIZE[1] / 2
