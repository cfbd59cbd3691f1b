"""Euler against Verlet: on the same spring, one method gains energy and the other keeps it.

Euler's method multiplies the energy by 1 + (k / m) dt^2 in every step, so it spirals outward in
phase space (velocity against position). Verlet's stays on its ellipse.
More steps a frame only slow Euler's growth.

R: start again
L: energy on a log scale, where Euler's growth is a straight line
"""

from collections.abc import Callable
from itertools import pairwise

from glsim import *

START = 1.0  # the stretch, in metres, from which both weights are let go
FRAMES_PER_TRIAL = 600
WALL, REST, METRE = -0.92, -0.2, 0.12  # on the screen
INK, FAINT = RGB(30, 36, 48), RGB(110, 120, 135)

# From x, v, the stiffness k and the time step, to the next x and v. The mass is 1.
Method = Callable[[float, float, float, float], tuple[float, float]]


def euler(x: float, v: float, k: float, dt: float) -> tuple[float, float]:
    return x + v * dt, v - k * x * dt  # Both from the start of the step.


def verlet(x: float, v: float, k: float, dt: float) -> tuple[float, float]:
    v -= k * x * dt / 2.0
    x += v * dt
    return x, v - k * x * dt / 2.0  # The second half of the push, from the new place.


class Weight:
    """A weight on a spring, moved by one method of integration."""

    def __init__(self, name: str, method: Method, color: RGB, height: float) -> None:
        self.name, self.method, self.color, self.height = name, method, color, height
        self.x, self.v = START, 0.0

    def move(self, k: float, dt: float) -> None:
        self.x, self.v = self.method(self.x, self.v, k, dt)

    def energy(self, k: float) -> float:
        return (self.v**2 + k * self.x**2) / 2.0

    def draw(self, k: float) -> None:
        with transformation():
            translate(0.0, self.height)
            for limit in (REST - METRE * START, REST + METRE * START):  # of the true swing
                drawLine(Colors.silver, (limit, -0.13), Colors.silver, (limit, 0.13))
            end = REST + METRE * self.x
            zigzag = [0.0, 0.0] + [0.05, -0.05] * 6 + [0.0, 0.0, 0.0]
            step = (end - WALL) / (len(zigzag) - 1)
            for a, b in pairwise((WALL + i * step, y) for i, y in enumerate(zigzag)):
                drawLine(FAINT, a, FAINT, b)
            drawLine(INK, (WALL, -0.13), INK, (WALL, 0.13))
            with transformation():
                translate(end, 0.0)
                drawFilledCircle(self.color, 0.07)
            translate(REST, -0.22)
            gain = self.energy(k) / (k * START**2 / 2.0)
            drawText(self.color, f"{self.name}: {gain:.1%} of its first energy", 0.07)


class Integrators(Game2D):
    """Runs the methods side by side, and plots their energy."""

    def __init__(self) -> None:
        super().__init__("Integrators - press R to start again, L for a log scale")
        self.log = False
        self.reset(stiffness=0.0)

    def reset(self, stiffness: float) -> None:
        self.stiffness, self.age = stiffness, 0
        self.weights = [
            Weight("Euler", euler, RGB(37, 99, 235), 0.35),
            Weight("Verlet", verlet, RGB(217, 72, 15), -0.3),
        ]

    def update(self) -> None:
        k = slider("stiffness", 1.0, 20.0, 15.0)
        steps = slider("steps a frame", 1, 10, 1, step=1)
        if self.isKeyPressedAndReleased(GLFW_KEY_L):
            self.log = not self.log
        again = self.isKeyPressedAndReleased(GLFW_KEY_R) or self.age == FRAMES_PER_TRIAL
        if again or k != self.stiffness:
            self.reset(k)

        self.age += 1
        setLineWidth(3.0)
        for weight in self.weights:
            for _ in range(steps):
                weight.move(k, self.getTimeStep() / steps)
            weight.draw(k)
            plot(weight.name, weight.energy(k), graph="energy", log=self.log)
            if self.age > 1:  # A gap, so that no line joins one trial to the next.
                plot(weight.name, weight.v, x=weight.x, graph="phase space")


if __name__ == "__main__":
    Integrators().run()
