"""Four-ball billiards: the impulse of two_balls, with spin and friction added.

A ball slides until friction has matched its spin to its speed, and then it rolls. Hit it high
and it follows the ball that it strikes; hit it low and it comes back.

Left mouse button: pull the cue back from the white ball, and let go to shoot
R: start again
"""

import itertools
import math

import numpy as np

from glsim import *

# In metres, kilograms and seconds.
HALF_TABLE = vec2(1.224, 0.612)
RADIUS, MASS, GRAVITY = 0.0328, 0.25, 9.8
INERTIA = 0.4 * MASS * RADIUS**2  # of a solid ball
SLIDING, ROLLING, TWISTING = 0.2, 0.015, 0.01  # friction with the cloth
BALL_RESTITUTION, BALL_FRICTION = 0.95, 0.05
CUSHION_RESTITUTION, CUSHION_FRICTION = 0.8, 0.2
FASTEST_SHOT, LONGEST_PULL = 5.0, 0.6
STEPS_PER_FRAME = 16  # The fastest ball then moves a sixth of its radius in a step.


class Ball:
    """A ball that slides, rolls and spins on the cloth."""

    pos = vec2()
    vel = vec2()
    roll = vec2()  # Its spin about the level axes, as the velocity that would match it.
    side_spin = 0.0  # About the upright axis, in radians a second, anticlockwise.
    mark = vec3(0.0, 0.0, 1.0)  # A spot on its surface, which shows how it turns.

    def __init__(self, color: RGB, x: float, y: float) -> None:
        self.color, self.pos = color, vec2(x, y)

    def strike(self, velocity: vec2, height: float, side: float) -> None:
        """The cue hits `height` above the centre and `side` to its right, in radii."""
        self.vel = velocity
        self.roll = velocity * (MASS * RADIUS**2 / INERTIA * height)
        self.side_spin = MASS * velocity.getMagnitude() * side * RADIUS / INERTIA

    def move(self, dt: float) -> None:
        # Friction acts against the slip of the lowest point. It slows the ball and spins it up.
        slip = self.vel - self.roll
        spin_gain = MASS * RADIUS**2 / INERTIA
        change = shortened(slip / (1.0 + spin_gain), SLIDING * GRAVITY * dt)
        self.vel -= change
        self.roll += change * spin_gain
        if slip.getMagnitude() < 1e-9:
            self.vel -= shortened(self.vel, ROLLING * GRAVITY * dt)
            self.roll = self.vel
        self.side_spin -= clamped(self.side_spin, TWISTING * GRAVITY / RADIUS * spin_gain * dt)
        self.pos += self.vel * dt

    def push(self, impulse: vec2, normal: vec2) -> None:
        """Apply an impulse on the ball's side. `normal` points from there to its centre."""
        self.vel += impulse / MASS
        self.side_spin -= RADIUS * normal.getCrossProduct(impulse) / INERTIA

    def surface_velocity(self, normal: vec2) -> vec2:
        return self.vel - normal.getRotated(90.0) * (self.side_spin * RADIUS)

    def turn_mark(self, dt: float) -> None:
        """The mark moves by spin x mark, in small steps."""
        wx, wy, wz = -self.roll.y / RADIUS, self.roll.x / RADIUS, self.side_spin
        x, y, z = self.mark
        self.mark += vec3(wy * z - wz * y, wz * x - wx * z, wx * y - wy * x) * dt
        self.mark /= self.mark.getMagnitude()

    def draw(self) -> None:
        with transformation():
            translate(self.pos)
            drawFilledCircle(self.color, RADIUS)
            upward = math.copysign(0.75 * RADIUS, self.mark.z)  # There is one on each side.
            translate(self.mark.x * upward, self.mark.y * upward)
            drawFilledCircle(self.color * 0.4, 0.22 * RADIUS)


def clamped(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)


def shortened(vector: vec2, limit: float) -> vec2:
    return vector.getNormalized() * min(vector.getMagnitude(), limit)


def impulse_of(vel_rel: vec2, normal: vec2, mass: float, restitution: float, mu: float) -> vec2:
    """The lecture's impulse along the normal, and Coulomb's friction across it."""
    pressing = -(1.0 + restitution) * min(vel_rel.getDotProduct(normal), 0.0) * mass
    tangent = normal.getRotated(90.0)
    to_stop_slipping = -vel_rel.getDotProduct(tangent) * mass / (1.0 + MASS * RADIUS**2 / INERTIA)
    return normal * pressing + tangent * clamped(to_stop_slipping, mu * pressing)


def collide(a: Ball, b: Ball) -> float:
    """Return the size of the impulse between the two, or 0."""
    if a.pos.getDistance(b.pos) > 2.0 * RADIUS:
        return 0.0
    normal = (a.pos - b.pos).getNormalized()
    vel_rel = a.surface_velocity(normal) - b.surface_velocity(-normal)
    impulse = impulse_of(vel_rel, normal, MASS / 2.0, BALL_RESTITUTION, BALL_FRICTION)
    a.push(impulse, normal)
    b.push(-impulse, -normal)
    return impulse.getMagnitude()


def bounce(ball: Ball) -> float:
    """Return the size of the impulse from a cushion, or 0."""
    for axis in (0, 1):
        if abs(ball.pos[axis]) > HALF_TABLE[axis] - RADIUS and ball.pos[axis] * ball.vel[axis] > 0:
            normal = vec2()
            normal[axis] = -math.copysign(1.0, ball.pos[axis])
            vel_rel = ball.surface_velocity(normal)
            impulse = impulse_of(vel_rel, normal, MASS, CUSHION_RESTITUTION, CUSHION_FRICTION)
            ball.push(impulse, normal)
            ball.roll[axis] = 0.0  # The cushion grips it above the centre.
            return impulse.getMagnitude()
    return 0.0


class Billiards(Game2D):
    """The table, the cue and the sounds of the hits."""

    def __init__(self) -> None:
        super().__init__("Billiards")
        self.sounds = SoundEngine()
        t = np.arange(4800) / 48_000  # A click is a tone that dies away quickly.
        self.sounds.createSound(np.sin(math.tau * 2800 * t) * np.exp(-t / 0.004), "click")
        self.sounds.createSound(np.sin(math.tau * 140 * t) * np.exp(-t / 0.015), "thud")
        self.reset()
        self.white.strike(vec2(2.6, 0.31), height=0.3, side=0.0)  # an opening shot

    def reset(self) -> None:
        self.white = Ball(Colors.ivory, -0.612, -0.18)
        others = [Ball(Colors.red, x, 0.0) for x in (-0.612, 0.612)]
        self.balls = [self.white, *others, Ball(Colors.gold, 0.92, 0.0)]

    def play(self, sound: str, impulse: float) -> None:
        volume = min(impulse / (MASS * FASTEST_SHOT), 1.0)
        if volume > 0.002:
            self.sounds.playSound(sound, overlap=True, volume=volume)

    def update(self) -> None:
        height = slider("hit low or high", -0.5, 0.5, 0.0)
        side = slider("hit left or right", -0.5, 0.5, 0.0)
        if button("start again") or self.isKeyJustPressed(GLFW_KEY_R):
            self.reset()

        dt = self.getTimeStep() / STEPS_PER_FRAME
        for _ in range(STEPS_PER_FRAME):
            for ball in self.balls:
                if ball.vel != vec2() or ball.roll != vec2() or ball.side_spin:
                    ball.move(dt)
                    ball.turn_mark(dt)
                    self.play("thud", bounce(ball))
            for a, b in itertools.combinations(self.balls, 2):
                self.play("click", collide(a, b))
        plot("speed", self.white.vel.getMagnitude(), graph="white ball (m/s)", span=4)
        plot("spin x radius", self.white.roll.getMagnitude(), graph="white ball (m/s)", span=4)

        setView((0.0, 0.27), max(2.1, 2.8 * self.height / self.width))
        drawFilledBox(Colors.saddlebrown, 2.0 * HALF_TABLE.x + 0.16, 2.0 * HALF_TABLE.y + 0.16)
        drawFilledBox(RGB(20, 110, 90), 2.0 * HALF_TABLE.x, 2.0 * HALF_TABLE.y)
        for ball in self.balls:
            ball.draw()
        self.use_the_cue(height, side)

        setView()
        translate(-0.07, 0.75)
        hint = "Drag back from the white ball, and let go. The sliders choose where the cue hits."
        drawText(Colors.black, hint, 0.065, width=1.25)

    def use_the_cue(self, height: float, side: float) -> None:
        centre = self.white.pos
        pull = shortened(centre - self.getCursorPos(), LONGEST_PULL)  # The view is in metres.
        if self.isMouseButtonPressedAndReleased(GLFW_MOUSE_BUTTON_LEFT):
            self.white.strike(pull * (FASTEST_SHOT / LONGEST_PULL), height, side)
            self.play("click", MASS * self.white.vel.getMagnitude())
        elif self.isMouseButtonPressed(GLFW_MOUSE_BUTTON_LEFT):
            aim = pull.getNormalized()
            tip = centre - aim * RADIUS - pull * 0.3 + aim.getRotated(-90.0) * (side * RADIUS)
            setLineWidth(1.0)
            drawArrow(Colors.white, centre + aim * RADIUS, centre + aim * RADIUS + pull)
            setLineWidth(7.0)
            drawLine(Colors.wheat, tip, Colors.black, tip - aim * 1.4)
            setLineWidth(1.0)


if __name__ == "__main__":
    Billiards().run()
