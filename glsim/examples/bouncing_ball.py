"""Gravity changes velocity, velocity changes position, and each bounce loses some speed.

A bounce keeps the share e of the speed, so the ball rises to e squared of its last height.
The grey lines are those heights.

R: reset
"""

from collections import deque

from glsim import *

GRAVITY = vec2(0.0, -4.0)
RESTITUTION = 0.85  # e
RADIUS = 0.08
DROP = 1.5
FLOOR, WALL = -0.8, 1.25
SUBSTEPS = 20  # Shorter steps follow the formula more closely. Try 1.


class Ball:
    """Falls, and bounces off the floor and the walls."""

    def __init__(self) -> None:
        self.position = vec2(-1.1, FLOOR + RADIUS + DROP)
        self.velocity = vec2(0.35, 0.0)

    def update(self, dt: float) -> None:
        self.velocity += GRAVITY * dt
        self.position += self.velocity * dt

        # Only a ball that is moving into a surface bounces, or it would stick there.
        if self.position.y < FLOOR + RADIUS and self.velocity.y < 0.0:
            self.position.y = FLOOR + RADIUS
            self.velocity.y *= -RESTITUTION
        if abs(self.position.x) > WALL - RADIUS and self.position.x * self.velocity.x > 0.0:
            self.velocity.x *= -RESTITUTION


class BouncingBall(Game2D):
    """One ball, its trail, and the heights that theory predicts."""

    def __init__(self) -> None:
        super().__init__("Bouncing ball")
        self.reset()

    def reset(self) -> None:
        self.ball = Ball()
        self.trail: deque[vec2] = deque(maxlen=400)

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        for _ in range(SUBSTEPS):
            self.ball.update(self.getTimeStep() / SUBSTEPS)
        self.trail.append(self.ball.position.copy())  # A copy stays where the ball was.

        setLineWidth(2)
        for bounces in range(6):
            y = FLOOR + RADIUS + DROP * RESTITUTION ** (2 * bounces)
            drawLine(Colors.lightgray, vec2(-WALL, y), Colors.lightgray, vec2(WALL, y))
        drawFilledCircles(Colors.hotpink, [tuple(place) for place in self.trail], 0.006)
        setLineWidth(6)
        box = [(-WALL, FLOOR), (WALL, FLOOR), (WALL, 0.95), (-WALL, 0.95)]
        drawWiredPolygon(Colors.slategray, box)

        setLineWidth(1)
        translate(self.ball.position)
        drawFilledCircle(Colors.deeppink, RADIUS)


if __name__ == "__main__":
    BouncingBall().run()
