"""A Galton board: balls that bounce left or right at each peg spread like a random walk.

A walker forgets each step before the next. A real ball does so only roughly: make it bouncier with
the slider, start again, and it skips pegs and spreads wider.

R: start again
"""

import math

import numpy as np

from glsim import *
from glsim.physics import BallWorld

ROWS = 12
BINS = 21
PITCH = 0.09  # from peg to peg in a row; each row moves a ball by half of this
ROW_HEIGHT = 0.078
PEG_RADIUS, BALL_RADIUS = 0.028, 0.009
TOP_ROW = 0.75
BIN_TOP, FLOOR = TOP_ROW - ROWS * ROW_HEIGHT, -0.9
HALF_WIDTH = BINS * PITCH / 2
BALLS = 500
FRAMES_PER_BALL = 3
PACKING = 0.8  # the share of a bin that its balls fill
INK, BALL, WALK = RGB(50, 58, 76), RGB(240, 150, 30), RGB(30, 110, 220)


def walk_chances() -> list[float]:
    """For each bin, the chance that ROWS fair steps of half a pitch end in it."""
    rights = range((ROWS + 1 - BINS) // 2, (ROWS + 1 + BINS) // 2)
    return [math.comb(ROWS, right) / 2**ROWS if right >= 0 else 0.0 for right in rights]


class GaltonBoard(Game2D):
    """Drops balls through rows of pegs, and counts where they land."""

    def __init__(self) -> None:
        super().__init__("Galton board")
        self.reset()

    def reset(self) -> None:
        self.random = RandomNumberGenerator()
        box = (-HALF_WIDTH, FLOOR, HALF_WIDTH, 1.0)
        self.world = BallWorld([], [], box=box)
        self.pegs = [
            (PITCH * (column + row % 2 / 2), TOP_ROW - ROW_HEIGHT * row)
            for row in range(ROWS)
            for column in range(-(BINS // 2), BINS // 2 + 1 - row % 2)
        ]
        self.world.add_wall(self.pegs, self.pegs, PEG_RADIUS)
        edges = [PITCH * index - HALF_WIDTH for index in range(BINS + 1)]
        self.dividers = [(x, FLOOR) for x in edges], [(x, BIN_TOP + ROW_HEIGHT) for x in edges]
        self.world.add_wall(*self.dividers)
        self.frame = 0

    def landed_bins(self) -> list[int]:
        """The bin of each ball that has landed, counted from the middle one."""
        return [round(x / PITCH) for x, y in self.world.positions.tolist() if y < BIN_TOP]

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        if self.frame % FRAMES_PER_BALL == 0 and len(self.world) < BALLS:
            self.world.add((self.random.getFloat(-0.02, 0.02), TOP_ROW + 0.1), BALL_RADIUS)
        self.frame += 1
        self.world.wall_restitution = slider("bounce", 0.0, 0.8, 0.33)
        self.world.step(self.getTimeStep())

        drawFilledCircles(INK, self.pegs, PEG_RADIUS)
        drawFilledCircles(BALL, self.world.positions, BALL_RADIUS)
        setLineWidth(1.0)
        drawWiredCircles(INK, self.world.positions, BALL_RADIUS)
        setLineWidth(2.0)
        drawLines(INK, *self.dividers)
        drawLines(INK, [(-HALF_WIDTH, FLOOR)], [(HALF_WIDTH, FLOOR)])
        self.draw_comparison(self.landed_bins())

    def draw_comparison(self, bins: list[int]) -> None:
        """Mark how high each bin would be filled by a random walk."""
        height_of_all = len(bins) * math.pi * BALL_RADIUS**2 / PACKING / PITCH
        middles = PITCH * (np.arange(BINS) - BINS // 2)
        marks = np.column_stack([middles, FLOOR + height_of_all * np.array(walk_chances())])
        setLineWidth(3.0)
        drawLines(WALK, marks[:-1], marks[1:])
        spread = np.std(bins) if bins else 0.0
        translate(0.0, 0.94)
        drawText(INK, f"{len(bins)} balls, with a standard deviation of {spread:.2f} bins", 0.055)
        translate(0.0, -1.89)
        drawText(WALK, f"A random walk of {ROWS} steps: {math.sqrt(ROWS) / 2:.2f} bins", 0.055)


if __name__ == "__main__":
    GaltonBoard().run()
