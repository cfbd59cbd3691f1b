"""A ball pit: BallWorld collides thousands of balls, and one call draws them all.

Left mouse button: pour balls
Right mouse button: stir
R: reset
"""

import numpy as np

from glsim import *
from glsim.physics import BallWorld

LEFT, BOTTOM, RIGHT, TOP = BOX = (-1.25, -0.92, 1.25, 0.8)
PALETTE = np.array(
    [(255, 105, 180), (255, 200, 40), (60, 190, 235), (110, 210, 90), (150, 110, 235)]
)
MOST_BALLS = 5000
SPOON_RADIUS = 0.16
SPOON_SPEED = 5.0  # at most


class BallPit(Game2D):
    """Steps one BallWorld, and draws all its balls in one call."""

    def __init__(self) -> None:
        super().__init__("Ball pit")
        self.reset()

    def reset(self) -> None:
        self.random = RandomNumberGenerator()
        self.world = BallWorld([], [], box=BOX, floor_friction=0.2)
        self.colors = PALETTE[:0]
        self.last_cursor = vec2()
        spots = [vec2(-1.18 + 0.04 * x, -0.45 + 0.04 * y) for x in range(60) for y in range(30)]
        self.add_balls(spots, scatter=0.003, shades=[i // 360 for i in range(len(spots))])

    def add_balls(self, spots: list[vec2], scatter: float, shades: list[int]) -> None:
        positions = [spot + self.random.getFloatVector(-scatter, scatter) for spot in spots]
        self.world.add(positions, [self.random.getFloat(0.011, 0.017) for _ in spots])
        # Row i of every array is ball i, so the colours grow with the world.
        self.colors = np.vstack([self.colors, PALETTE[shades]])

    def pour(self, cursor: vec2) -> None:
        spots = [cursor] * min(3, MOST_BALLS - len(self.world))
        self.add_balls(spots, 0.08, [self.random.getInt(0, len(PALETTE) - 1) for _ in spots])

    def stir(self, cursor: vec2, velocity: vec2) -> None:
        velocity *= SPOON_SPEED / max(velocity.getMagnitude(), SPOON_SPEED)
        caught = np.linalg.norm(self.world.positions - tuple(cursor), axis=1) < SPOON_RADIUS
        self.world.velocities[caught] += 0.5 * (tuple(velocity) - self.world.velocities[caught])

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        dt = 0.4 * self.getTimeStep()  # The lecture's slow motion.
        cursor = self.getCursorPos()
        stirring = self.isMouseButtonPressed(GLFW_MOUSE_BUTTON_RIGHT)
        if self.isMouseButtonPressed(GLFW_MOUSE_BUTTON_LEFT):
            self.pour(cursor)
        if stirring:
            self.stir(cursor, (cursor - self.last_cursor) / dt)
        self.last_cursor = cursor

        self.world.step(dt)

        drawFilledCircles(self.colors, self.world.positions, self.world.radii - 0.001)
        drawWiredCircles(Colors.darkslategray, self.world.positions, self.world.radii)
        setLineWidth(4.0)
        corners = [(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM), (RIGHT, TOP)]
        drawLines(Colors.darkslategray, corners[:-1], corners[1:])
        if stirring:
            drawWiredCircles(Colors.black, [tuple(cursor)], SPOON_RADIUS)
        setLineWidth(1.0)
        translate(0.0, 0.9)
        caption = f"{len(self.world):,} balls.  Left button pours, right button stirs."
        drawText(Colors.darkslategray, caption, 0.06)


if __name__ == "__main__":
    BallPit().run()
