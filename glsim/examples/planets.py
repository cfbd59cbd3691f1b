"""Planets in metres and seconds: Newton's gravity alone gives Kepler's third law.

Each body measures its own period T and semi-major axis a. After one orbit it puts a dot on the
graph, and all the dots lie on one line: T² = 4π² a³ / (G M).

Mouse wheel: zoom
R: start again, and so does a new mass for the Sun
"""

import math
from collections import deque

from glsim import *

G = 6.674e-11  # m³ / (kg s²)
SOLAR_MASS = 1.989e30  # kg
AU = 1.496e11  # m
DAY = 86_400.0  # s
YEAR = 365.25 * DAY
LONGEST_STEP = 0.1 * DAY
MOST_BODIES = 12

# The least distance from the Sun in m, the speed there in m/s, its direction, and a colour.
PLANETS = {
    "Mercury": (4.600e10, 58_980.0, 77.0, RGB(160, 150, 140)),
    "Venus": (1.0748e11, 35_260.0, 132.0, RGB(230, 170, 60)),
    "Earth": (1.4710e11, 30_290.0, 103.0, RGB(70, 140, 255)),
    "Mars": (2.0665e11, 26_500.0, 336.0, RGB(235, 90, 60)),
}


class Body:
    """A planet or comet, which measures its own orbit."""

    pos = vec2()
    vel = vec2()

    def __init__(self, name: str, distance: float, speed: float, angle: float, color: RGB) -> None:
        self.name, self.color = name, color
        self.pos = vec2(distance, 0.0).getRotated(angle)
        self.vel = vec2(0.0, speed).getRotated(angle)
        self.trail: deque[vec2] = deque(maxlen=400)
        self.nearest = self.farthest = distance
        self.age = self.degrees_turned = 0.0
        self.period = math.nan  # until it has been round once

    def move(self, sun_mass: float, dt: float) -> None:
        """One leapfrog step: half the move, all of the pull, then the other half."""
        angle_before = self.pos.getAngle()
        self.pos += self.vel * (dt / 2.0)
        self.vel -= self.pos * (G * sun_mass / self.pos.getMagnitude() ** 3 * dt)
        self.pos += self.vel * (dt / 2.0)

        distance = self.pos.getMagnitude()
        self.nearest, self.farthest = min(self.nearest, distance), max(self.farthest, distance)
        turn = (self.pos.getAngle() - angle_before) % 360.0
        self.age += dt
        self.degrees_turned += turn
        if math.isnan(self.period) and self.degrees_turned >= 360.0:
            self.period = self.age - dt * (self.degrees_turned - 360.0) / turn

    def semi_major_axis(self) -> float:
        return (self.nearest + self.farthest) / 2.0

    def draw(self, view_height: float) -> None:
        setLineWidth(1.5)
        drawPolyline(self.color * 0.6, self.trail)
        drawArrow(self.color, self.pos, self.pos + self.vel * 20.0 * DAY)
        with transformation():
            translate(self.pos)
            drawFilledCircle(self.color, 0.008 * view_height)  # far larger than life
            translate(0.0, -0.028 * view_height)
            drawText(self.color, self.name, 0.024 * view_height)


class Planets(Game2D):
    """The Sun, the bodies around it, and the graphs of their orbits."""

    def __init__(self) -> None:
        super().__init__("Planets")
        setBackgroundColor(RGB(10, 14, 28))
        self.random = RandomNumberGenerator()
        self.view_height = 4.8 * AU
        self.reset(SOLAR_MASS)

    def reset(self, sun_mass: float) -> None:
        self.sun_mass = sun_mass
        self.time = 0.0
        self.bodies = [Body(name, *start) for name, start in PLANETS.items()]

    def add_comet(self) -> None:
        distance = self.random.getFloat(0.3, 0.6) * AU
        escape_speed = math.sqrt(2.0 * G * self.sun_mass / distance)
        speed = self.random.getFloat(0.85, 0.92) * escape_speed
        angle = self.random.getFloat(0.0, 360.0)
        self.bodies.append(Body("comet", distance, speed, angle, RGB(110, 220, 200)))

    def update(self) -> None:
        days_per_second = slider("days per second", 10.0, 300.0, 120.0)
        sun_mass = slider("Sun (10³⁰ kg)", 1.6, 3.0, 1.989) * 1e30
        if not math.isclose(sun_mass, self.sun_mass) or self.isKeyJustPressed(GLFW_KEY_R):
            self.reset(sun_mass)
        if button("add a comet") and len(self.bodies) < MOST_BODIES:
            self.add_comet()
        zoomed = self.view_height * 0.9 ** self.getMouseWheel()
        self.view_height = min(max(zoomed, 0.5 * AU), 50.0 * AU)

        dt = days_per_second * DAY * self.getTimeStep()
        steps = math.ceil(dt / LONGEST_STEP)
        self.time += dt
        for body in self.bodies:
            for _ in range(steps):
                body.move(self.sun_mass, dt / steps)
            body.trail.append(body.pos.copy())
        self.plot_orbits()
        self.draw()

    def plot_orbits(self) -> None:
        for body in self.bodies[: len(PLANETS)]:
            distance = body.pos.getMagnitude() / AU
            plot(body.name, distance, graph="distance from the Sun (AU)", color=body.color)

        law = "T² (years²) against a³ (AU³)"
        cubes = [(body.semi_major_axis() / AU) ** 3 for body in self.bodies]
        squares = [(body.period / YEAR) ** 2 for body in self.bodies]
        slope = 4.0 * math.pi**2 / (G * self.sun_mass) * AU**3 / YEAR**2
        plot(
            "Kepler", [0.0, slope * max(cubes)], x=[0.0, max(cubes)], graph=law, color=Colors.silver
        )
        plot("measured", squares, x=cubes, graph=law, color=Colors.crimson, dots=True)

    def draw(self) -> None:
        setView((0.06 * self.view_height, 0.0), self.view_height)  # From here on, in metres.
        drawFilledCircle(Colors.gold, 0.018 * self.view_height)
        for body in self.bodies:
            body.draw(self.view_height)
        pointed_at = self.getCursorPos().getMagnitude()

        setView()
        translate(0.0, -0.93)
        caption = f"Year {self.time / YEAR:.1f}.   The cursor is {pointed_at:.2e} m from the Sun."
        drawText(Colors.lightgray, caption, 0.05)


if __name__ == "__main__":
    Planets().run()
