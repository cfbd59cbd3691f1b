"""Polymorphism: one loop draws and measures shapes without knowing their kinds.

R: new shapes
"""

import math
from abc import ABC, abstractmethod

from glsim import *


class Shape(ABC):
    """What every shape can do. Each subclass says how."""

    def __init__(self, color: RGB, size: float) -> None:
        self.color = color
        self.size = size

    @abstractmethod
    def draw(self) -> None: ...

    @abstractmethod
    def area(self) -> float: ...


class Circle(Shape):
    """Its size is its radius."""

    def draw(self) -> None:
        drawFilledCircle(self.color, self.size)

    def area(self) -> float:
        return math.pi * self.size**2


class Box(Shape):
    """Its size is its height."""

    def draw(self) -> None:
        drawFilledBox(self.color, 1.7 * self.size, self.size)

    def area(self) -> float:
        return 1.7 * self.size**2


class Star(Shape):
    """Its size is the distance to its tips."""

    def draw(self) -> None:
        drawFilledStar(self.color, self.size, self.size / 2)

    def area(self) -> float:
        return 2.5 * math.sin(getRadian(36)) * self.size**2


KINDS = (Circle, Box, Star)  # To add a kind, write its class and name it here.
PAINTS = [Colors.tomato, Colors.orange, Colors.mediumseagreen, Colors.dodgerblue, Colors.orchid]


class Shapes(Game2D):
    """Keeps shapes of all kinds in one list."""

    def __init__(self) -> None:
        super().__init__("Shapes")
        self.reset()

    def reset(self) -> None:
        random = RandomNumberGenerator()
        self.time = 0.0
        self.shapes = [
            kind(PAINTS[random.getInt(0, len(PAINTS) - 1)], random.getFloat(0.1, 0.22))
            for kind in KINDS * 4
        ]
        self.shapes.sort(key=lambda shape: shape.area())

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        self.time += self.getTimeStep()

        for index, shape in enumerate(self.shapes):
            with transformation():
                translate(-0.93 + 0.62 * (index % 4), 0.68 - 0.62 * (index // 4))
                with transformation():
                    rotate(30 * self.time)
                    shape.draw()
                translate(0.0, -0.29)
                drawText(Colors.dimgray, f"{type(shape).__name__}, area {shape.area():.3f}", 0.055)


if __name__ == "__main__":
    Shapes().run()
