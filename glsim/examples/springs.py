"""A spring pulls in proportion to its stretch, so four times the mass swings half as often.

Under each weight, its measured period stands beside the formula's, 2 pi sqrt(m / k).

R: reset
"""

import math
from itertools import pairwise

from glsim import *

STIFFNESS = 30.0  # k
REST_LENGTH = 0.55
GRAVITY = 2.0
CEILING = 0.9


class Weight:
    """A weight on a spring, which times its own swings."""

    def __init__(self, x: float, mass: float, color: RGB) -> None:
        self.x, self.mass, self.color = x, mass, color
        self.length = REST_LENGTH + mass * GRAVITY / STIFFNESS + 0.25  # Pulled down, and let go.
        self.speed = 0.0  # downward
        self.time = 0.0
        self.swings = 0
        self.period = 0.0

    def update(self, dt: float) -> None:
        was_falling = self.speed > 0.0
        force = self.mass * GRAVITY - STIFFNESS * (self.length - REST_LENGTH)  # Hooke's law
        self.speed += force / self.mass * dt
        self.length += self.speed * dt  # With the new speed: the old one would add energy.

        if was_falling and self.speed <= 0.0:  # Back at the bottom.
            self.swings += 1
            self.period = self.time / self.swings
        self.time += dt

    def draw(self) -> None:
        radius = 0.1 * self.mass ** (1 / 3)
        zigzag = [0.0, 0.0] + [0.07, -0.07] * 7 + [0.0, 0.0]
        step = self.length / (len(zigzag) - 1)
        coil = [vec2(self.x + dx, CEILING - i * step) for i, dx in enumerate(zigzag)]
        for start, end in pairwise(coil):
            drawLine(Colors.slategray, start, Colors.slategray, end)

        with transformation():
            translate(coil[-1] - vec2(0.0, radius))
            drawFilledCircle(self.color, radius)
            drawText(Colors.white, f"{self.mass:g} kg", 0.07)

        formula = 2 * math.pi * math.sqrt(self.mass / STIFFNESS)
        measured = f"{self.period:.2f} s" if self.swings else "..."
        with transformation():
            translate(self.x, -0.78)
            drawText(Colors.dimgray, f"formula {formula:.2f} s\nmeasured {measured}", 0.07)


class Springs(Game2D):
    """Weights of different masses, on equal springs."""

    def __init__(self) -> None:
        super().__init__("Springs")
        self.reset()

    def reset(self) -> None:
        self.weights = [
            Weight(-0.8, 1.0, Colors.tomato),
            Weight(0.0, 2.0, Colors.mediumseagreen),
            Weight(0.8, 4.0, Colors.dodgerblue),
        ]

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()

        setLineWidth(4)
        for weight in self.weights:
            weight.update(self.getTimeStep())
            weight.draw()
        translate(0.0, CEILING + 0.1)
        drawFilledBox(Colors.slategray, 8.0, 0.2)


if __name__ == "__main__":
    Springs().run()
