"""Two balls collide: an impulse along the normal changes both velocities.

A port of lecture 3.2 of Jeong-Mo Hong's C++ game course.

Keys: R resets.
"""

from glsim import *


class RigidCircle:
    pos = vec2()
    vel = vec2()
    color = Colors.hotpink
    radius = 0.1
    mass = 1.0

    def draw(self) -> None:
        beginTransformation()
        translate(self.pos)
        drawFilledCircle(self.color, self.radius - 1e-3)
        setLineWidth(2.0)
        drawWiredCircle(Colors.black, self.radius)
        endTransformation()

    def update(self, dt: float) -> None:
        gravity = vec2(0.0, -9.8)
        coef_res = 0.7  # coefficient of restitution
        coef_friction = 0.99  # friction (not physical)

        # numerical integration
        self.vel += gravity * dt
        self.pos += self.vel * dt

        # wall collision, friction
        if 1.0 - self.pos.x <= self.radius:  # right wall
            self.pos.x = 1.0 - self.radius
            if self.vel.x >= 0.0:
                self.vel.x *= -1.0 * coef_res

        if self.pos.x <= -1.0 + self.radius:  # left wall
            self.pos.x = -1.0 + self.radius
            if self.vel.x <= 0.0:
                self.vel.x *= -1.0 * coef_res

        if self.pos.y <= -1.0 + self.radius:  # ground
            self.pos.y = -1.0 + self.radius
            if self.vel.y <= 0.0:
                self.vel.y *= -1.0 * coef_res
            self.vel.x *= coef_friction


class Example(Game2D):
    def __init__(self) -> None:
        super().__init__("Two balls - press R to reset, F1 for help")
        self.rb0 = RigidCircle()
        self.rb1 = RigidCircle()
        self.reset()

    def reset(self) -> None:
        rb0, rb1 = self.rb0, self.rb1

        rb0.pos = vec2(-0.8, 0.3)
        rb0.vel = vec2(5.0, 0.0)
        rb0.color = Colors.hotpink
        rb0.radius = 0.1
        rb0.mass = 1.0

        rb1.pos = vec2(0.8, 0.3)
        rb1.vel = vec2(-5.0, 0.0)
        rb1.color = Colors.yellow
        rb1.radius = 0.15
        rb1.mass = rb0.mass * (rb1.radius / rb0.radius) ** 2.0

    def drawWall(self) -> None:
        setLineWidth(5.0)
        drawLine(Colors.blue, (-1.0, -1.0), Colors.blue, (1.0, -1.0))
        drawLine(Colors.blue, (1.0, -1.0), Colors.blue, (1.0, 1.0))
        drawLine(Colors.blue, (-1.0, -1.0), Colors.blue, (-1.0, 1.0))

    def update(self) -> None:
        rb0, rb1 = self.rb0, self.rb1
        dt = self.getTimeStep() * 0.4
        epsilon = 0.5  # coefficient of restitution between the balls

        # physics update
        rb0.update(dt)
        rb1.update(dt)

        # check collision between two rigid bodies
        distance = (rb0.pos - rb1.pos).getMagnitude()

        if distance <= rb0.radius + rb1.radius:
            # compute impulse
            vel_rel = rb0.vel - rb1.vel
            normal = (rb0.pos - rb1.pos) / (rb0.pos - rb1.pos).getMagnitude()

            if vel_rel.getDotProduct(normal) < 0.0:  # only while they approach
                impulse = (
                    normal
                    * -(1.0 + epsilon)
                    * vel_rel.getDotProduct(normal)
                    / (1.0 / rb0.mass + 1.0 / rb1.mass)
                )

                # update velocities of two bodies
                rb0.vel += impulse / rb0.mass
                rb1.vel -= impulse / rb1.mass

        # draw
        self.drawWall()
        rb0.draw()
        rb1.draw()

        # reset button
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()


if __name__ == "__main__":
    Example().run()
