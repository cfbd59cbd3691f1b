"""Each arm and leg rotates around its joint.

R: reset
"""

import math

from glsim import *

STRIDE = 1.2  # seconds for a step with each foot
SPEED = 0.85
GROUND = -0.62
SKIN = RGB(255, 214, 170)


def draw_bone(color: RGB, degrees: float, length: float, width: float) -> None:
    """Draw a bone that hangs from the origin, and leave the origin at its far end."""
    rotate(degrees)
    drawFilledCircle(color, width / 2)
    translate(0.0, -length / 2)
    drawFilledBox(color, width, length)
    translate(0.0, -length / 2)
    drawFilledCircle(color, width / 2)


def draw_leg(phase: float, shade: float) -> None:
    knee = -50 * max(0.0, math.cos(phase))  # It bends only as the leg swings forward.
    with transformation():
        draw_bone(Colors.steelblue * shade, 26 * math.sin(phase), 0.3, 0.13)
        draw_bone(Colors.steelblue * shade, knee, 0.3, 0.11)
        draw_bone(Colors.saddlebrown * shade, 90, 0.1, 0.09)


def draw_arm(phase: float, shade: float) -> None:
    with transformation():
        translate(0.0, 0.42)
        draw_bone(Colors.coral * shade, -35 * math.sin(phase), 0.22, 0.1)
        draw_bone(SKIN * shade, 35, 0.2, 0.08)


class WalkingFigure(Game2D):
    """Draws a figure whose joints swing with time."""

    def __init__(self) -> None:
        super().__init__("Walking figure")
        self.reset()

    def reset(self) -> None:
        self.time = 0.0

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        self.time += self.getTimeStep()
        phase = 2 * math.pi * self.time / STRIDE

        self.draw_road()
        translate(0.0, GROUND + 0.63 + 0.015 * math.cos(2 * phase))  # the hip
        draw_arm(phase + math.pi, 0.75)  # The far side is darker, and half a stride behind.
        draw_leg(phase + math.pi, 0.75)
        draw_leg(phase, 1.0)
        with transformation():
            translate(0.0, 0.68)
            drawFilledCircle(SKIN, 0.14)
            translate(0.07, 0.03)
            drawFilledCircle(Colors.black, 0.015)
        with transformation():
            draw_bone(Colors.crimson, 180, 0.42, 0.22)
        draw_arm(phase, 1.0)

    def draw_road(self) -> None:
        setBackgroundColor(Colors.lightcyan)
        with transformation():
            translate(0.0, GROUND - 0.5)
            drawFilledBox(Colors.darkgray, 8.0, 1.0)
            translate(-4.0 - SPEED * self.time % 0.6, 0.3)  # The road moves, not the walker.
            for _ in range(14):
                translate(0.6, 0.0)
                drawFilledBox(Colors.white, 0.3, 0.03)


if __name__ == "__main__":
    WalkingFigure().run()
