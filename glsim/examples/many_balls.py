"""Hundreds of balls with the lecture's impulse: touchingPairs replaces the double loop.

Mouse: drag a ball, and let go to throw it.
Keys: R resets. Up and Down double and halve the number of balls. Space switches gravity.
"""

import math

from glsim import *


class RigidCircle:
    """The lecture's ball."""

    pos = vec2()
    vel = vec2()
    color = Colors.hotpink
    radius = 0.1
    mass = 1.0

    def draw(self) -> None:
        beginTransformation()
        translate(self.pos)
        drawFilledCircle(self.color, self.radius - 1e-3)
        setLineWidth(1.0)
        drawWiredCircle(Colors.black, self.radius)
        endTransformation()

    def update(self, dt: float, gravity: vec2, coef_res: float) -> None:
        # numerical integration
        self.vel += gravity * dt
        self.pos += self.vel * dt

        # wall collision
        pos, vel, wall = self.pos, self.vel, 1.0 - self.radius
        if abs(pos.x) >= wall:
            pos.x = math.copysign(wall, pos.x)
            if vel.x * pos.x > 0.0:
                vel.x *= -coef_res
        if abs(pos.y) >= wall:
            pos.y = math.copysign(wall, pos.y)
            if vel.y * pos.y > 0.0:
                vel.y *= -coef_res


def collide(rb0: RigidCircle, rb1: RigidCircle, epsilon: float) -> None:
    """The impulse of two_balls. `epsilon` is the coefficient of restitution."""
    normal = (rb0.pos - rb1.pos).getNormalized()
    inverse_masses = 1.0 / rb0.mass + 1.0 / rb1.mass
    approach = (rb0.vel - rb1.vel).getDotProduct(normal)

    if approach < 0.0:
        impulse = normal * -(1.0 + epsilon) * approach / inverse_masses
        rb0.vel += impulse / rb0.mass
        rb1.vel -= impulse / rb1.mass

    # Impulses alone let a pile sink into itself, so also undo half of the overlap.
    overlap = rb0.radius + rb1.radius - rb0.pos.getDistance(rb1.pos)
    push = normal * 0.5 * max(overlap, 0.0) / inverse_masses
    rb0.pos += push / rb0.mass
    rb1.pos -= push / rb1.mass


class Example(Game2D):
    """Moves every ball, and collides the pairs that touch."""

    def __init__(self, count: int = 300) -> None:
        super().__init__("Many balls - drag one; R, Up, Down, Space; F1 for help")
        self.rnd = RandomNumberGenerator()
        self.count = count
        self.falling = False
        self.reset()

    def reset(self) -> None:
        colors = [Colors.hotpink, Colors.yellow, Colors.skyblue]
        per_row = math.ceil(math.sqrt(self.count))
        spacing = 2.0 / per_row

        self.held: RigidCircle | None = None
        self.balls = [RigidCircle() for _ in range(self.count)]
        for index, ball in enumerate(self.balls):
            row, column = divmod(index, per_row)
            ball.pos = vec2(column + 0.5, row + 0.5) * spacing - vec2(1.0, 1.0)
            ball.vel = vec2(8.0 * spacing, 0.0).getRotated(self.rnd.getFloat(0.0, 360.0))
            ball.color = colors[index % len(colors)]
            ball.radius = spacing * self.rnd.getFloat(0.2, 0.35)
            ball.mass = ball.radius**2

    def drag(self, dt: float) -> None:
        cursor = self.getCursorPos()
        if not self.isMouseButtonPressed(GLFW_MOUSE_BUTTON_LEFT):
            self.held = None
        elif self.held is None:
            nearest = min(self.balls, key=lambda ball: ball.pos.getDistance(cursor))
            if nearest.pos.getDistance(cursor) <= nearest.radius + 0.05:
                self.held = nearest
        else:
            # A velocity, not a jump, so that it pushes the others and can be thrown.
            self.held.vel = (cursor - self.held.pos) * 0.25 / dt

    def drawWall(self) -> None:
        setLineWidth(5.0)
        drawWiredSquare(Colors.blue, 2.0)

    def advance(self, dt: float) -> None:
        gravity = vec2(0.0, -9.8) if self.falling else vec2()
        epsilon = 0.5 if self.falling else 1.0  # A gas loses no energy.

        for ball in self.balls:
            ball.update(dt, gravity, epsilon)

        for rb0, rb1 in touchingPairs(self.balls):
            collide(rb0, rb1, epsilon)

    def update(self) -> None:
        dt = self.getTimeStep() * 0.4
        steps = 4 if self.falling else 1  # A pile needs shorter steps to hold its own weight.

        # physics update
        self.drag(dt)
        for _ in range(steps):
            self.advance(dt / steps)

        # draw
        self.drawWall()
        for ball in self.balls:
            ball.draw()
        if self.held is not None:
            drawLine(Colors.red, self.held.pos, Colors.red, self.getCursorPos())

        # keys
        if self.isKeyPressedAndReleased(GLFW_KEY_SPACE):
            self.falling = not self.falling
        if self.isKeyPressedAndReleased(GLFW_KEY_UP):
            self.count = min(self.count * 2, 20_000)
            self.reset()
        if self.isKeyPressedAndReleased(GLFW_KEY_DOWN):
            self.count = max(self.count // 2, 2)
            self.reset()
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()


if __name__ == "__main__":
    Example().run()
