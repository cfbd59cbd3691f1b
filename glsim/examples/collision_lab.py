"""A collision to measure: the impulse gives the speeds that the textbook formula predicts.

Between the balls, momentum never changes, and energy is lost unless the restitution is 1.
The walls are perfectly elastic: they change momentum, and never energy.

What if? Pause with F2, rewind to just before the impact, drag the restitution, and press Enter.

Keys: R starts again, and so does a new mass ratio.
"""

import math

from glsim import *

SLOW_MOTION = 0.15
FRAMES_PER_TRIAL = 360
INK, FAINT, GOOD = RGB(30, 36, 48), RGB(110, 120, 135), RGB(22, 138, 74)


class Ball:
    """A ball with a mass, between elastic walls."""

    pos = vec2()
    vel = vec2()

    def __init__(self, color: RGB, mass: float, x: float, speed: float) -> None:
        self.color, self.mass, self.radius = color, mass, 0.1 * math.sqrt(mass)
        self.pos, self.vel = vec2(x, 0.3), vec2(speed, 0.0)

    def move(self, gravity: float, dt: float) -> None:
        fall = vec2(0.0, -gravity * dt)
        self.pos += (self.vel + fall / 2.0) * dt  # exact for a constant force
        self.vel += fall
        for axis in (0, 1):
            if abs(self.pos[axis]) + self.radius > 1.0 and self.pos[axis] * self.vel[axis] > 0.0:
                self.vel[axis] *= -1.0

    def energy(self, gravity: float) -> float:
        return self.mass * (self.vel.getDotProduct(self.vel) / 2.0 + gravity * (self.pos.y + 1.0))

    def draw(self) -> None:
        with transformation():
            translate(self.pos)
            drawFilledCircle(self.color, self.radius)
            drawWiredCircle(INK, self.radius)


def predict(m1: float, u1: float, m2: float, u2: float, e: float) -> tuple[float, float]:
    """The textbook's speeds after an impact, from those before it."""
    momentum = m1 * u1 + m2 * u2
    return (momentum + e * m2 * (u2 - u1)) / (m1 + m2), (momentum + e * m1 * (u1 - u2)) / (m1 + m2)


class CollisionLab(Game2D):
    """Repeats one collision, and compares it with the formula."""

    def __init__(self) -> None:
        super().__init__("Collision lab - press R to start again, F1 for help")
        self.mass_ratio = 0.0

    def reset(self, mass_ratio: float) -> None:
        self.mass_ratio = mass_ratio
        self.pink = Ball(Colors.hotpink, 1.0, -0.7, 5.0)
        self.yellow = Ball(Colors.yellow, mass_ratio, 0.7, -5.0)
        self.before = (5.0, -5.0)
        self.measured: tuple[float, float] | None = None
        self.age = 0

    def collide(self, e: float) -> None:
        a, b = self.pink, self.yellow
        distance = (b.pos - a.pos).getMagnitude()
        normal = (b.pos - a.pos) / distance
        u1, u2 = a.vel.getDotProduct(normal), b.vel.getDotProduct(normal)
        if distance <= a.radius + b.radius and u1 > u2:
            impulse = normal * (1.0 + e) * (u1 - u2) / (1.0 / a.mass + 1.0 / b.mass)
            a.vel -= impulse / a.mass
            b.vel += impulse / b.mass
            self.before = (u1, u2)
            self.predicted = predict(a.mass, u1, b.mass, u2, e)
            self.measured = (a.vel.getDotProduct(normal), b.vel.getDotProduct(normal))

    def update(self) -> None:
        restitution = slider("restitution", 0.0, 1.0, 0.5)
        mass_ratio = slider("mass ratio", 0.25, 6.0, 2.25)
        gravity = slider("gravity", 0.0, 20.0, 9.8)
        changed = self.mass_ratio != mass_ratio
        if changed or self.age == FRAMES_PER_TRIAL or self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset(mass_ratio)
        if not self.measured:
            self.predicted = predict(1.0, 5.0, mass_ratio, -5.0, restitution)

        self.age += 1
        balls = (self.pink, self.yellow)
        for ball in balls:
            ball.move(gravity, self.getTimeStep() * SLOW_MOTION)
        self.collide(restitution)

        plot("momentum (x)", sum(ball.mass * ball.vel.x for ball in balls))
        plot("energy", sum(ball.energy(gravity) for ball in balls))
        fit = min(1.0, 0.75 * self.width / self.height)  # between the sliders and the plots
        scale(fit, fit)
        self.draw_box()
        self.draw_table()

    def draw_box(self) -> None:
        with transformation():
            translate(-0.075, 0.31)
            scale(0.66, 0.66)
            setLineWidth(5.0)
            drawWiredSquare(Colors.blue, 2.0)
            setLineWidth(2.0)
            self.pink.draw()
            self.yellow.draw()
            setLineWidth(4.0)
            for ball in (self.pink, self.yellow):
                drawArrow(INK, ball.pos, ball.pos + ball.vel * 0.06, head_size=0.08)

    def draw_table(self) -> None:
        write(FAINT, "The latest impact: speeds along its line", -0.075, -0.41)
        for x, title in (
            (-0.42, "mass"),
            (-0.12, "before"),
            (0.2, "predicted"),
            (0.52, "measured"),
        ):
            write(INK, title, x, -0.5)
        setLineWidth(1.5)
        drawLine(FAINT, (-0.735, -0.54), FAINT, (0.68, -0.54))
        for row, ball in enumerate((self.pink, self.yellow)):
            y = -0.595 - 0.085 * row
            with transformation():
                translate(-0.65, y)
                drawFilledCircle(ball.color, 0.03)
                drawWiredCircle(INK, 0.03)
            write(INK, f"{ball.mass:.2f}", -0.42, y)
            write(INK, f"{self.before[row]:+.2f}", -0.12, y)
            write(INK, f"{self.predicted[row]:+.2f}", 0.2, y)
            write(GOOD, f"{self.measured[row]:+.2f}" if self.measured else "?", 0.52, y)
        write(FAINT, "v1 = (m1 u1 + m2 u2 + e m2 (u2 - u1)) / (m1 + m2)", -0.075, -0.8)


def write(color: RGB, text: str, x: float, y: float) -> None:
    with transformation():
        translate(x, y)
        drawText(color, text, size=0.055)


if __name__ == "__main__":
    CollisionLab().run()
