"""Transforms turn plain shapes into a face: scale makes ovals, and mirrors one half.

G: show the grid
"""

import math

from glsim import *

SKIN = RGB(255, 214, 170)
HAIR = RGB(92, 58, 40)


def draw_oval(color: RGB, x: float, y: float, width: float, height: float) -> None:
    with transformation():  # What happens inside is undone at the end of the block.
        translate(x, y)
        scale(width, height)
        drawFilledCircle(color, 0.5)


def draw_right_half() -> None:
    draw_oval(SKIN, 0.66, -0.08, 0.22, 0.3)  # ear
    draw_oval(Colors.lightpink, 0.42, -0.24, 0.22, 0.14)  # cheek
    draw_oval(Colors.white, 0.26, 0.0, 0.24, 0.27)  # eye
    draw_oval(HAIR, 0.25, -0.01, 0.14, 0.17)
    draw_oval(Colors.white, 0.27, 0.03, 0.04, 0.04)

    with transformation():  # Read upward: the eyebrow is turned, and then moved.
        translate(0.27, 0.21)
        rotate(-10)
        drawFilledBox(HAIR, 0.22, 0.035)

    with transformation():  # fringe
        translate(0.3, 0.48)
        rotate(-30)
        draw_oval(HAIR, 0.0, 0.0, 0.85, 0.34)


class Face(Game2D):
    """Draws a face from plain shapes."""

    def __init__(self) -> None:
        super().__init__("Face")

    def update(self) -> None:
        setBackgroundColor(Colors.lightcyan)

        # Later shapes cover earlier ones.
        draw_oval(HAIR, 0.0, 0.13, 1.46, 1.36)
        draw_oval(SKIN, 0.0, -0.08, 1.3, 1.36)
        draw_oval(Colors.darksalmon, 0.0, -0.19, 0.1, 0.07)

        angles = [getRadian(degrees) for degrees in range(180, 361, 5)]
        smile = [vec2(0.22 * math.cos(a), -0.35 + 0.22 * math.sin(a)) for a in angles]
        drawFilledPolygon(Colors.firebrick, smile)
        draw_oval(Colors.salmon, 0.0, -0.51, 0.2, 0.1)

        for side in (1, -1):
            with transformation():
                scale(side, 1)
                draw_right_half()


if __name__ == "__main__":
    Face().run()
