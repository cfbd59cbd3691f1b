"""Each shape is one call, drawn at the origin; translate moves the origin.

G: show the grid
"""

from collections.abc import Callable

from glsim import *

BOLT = [(0.08, 0.2), (-0.14, -0.03), (-0.02, -0.03), (-0.08, -0.2), (0.14, 0.05), (0.02, 0.05)]
START, END = vec2(-0.17, -0.13), vec2(0.17, 0.13)

SHAPES: dict[str, Callable[[], None]] = {
    "drawFilledCircle": lambda: drawFilledCircle(Colors.tomato, 0.17),
    "drawFilledBox": lambda: drawFilledBox(Colors.orange, 0.4, 0.26),
    "drawFilledTriangle": lambda: drawFilledTriangle(Colors.mediumseagreen, 0.3),
    "drawFilledStar": lambda: drawFilledStar(Colors.gold, 0.21, 0.085),
    "drawWiredCircle": lambda: drawWiredCircle(Colors.dodgerblue, 0.17),
    "drawWiredSquare": lambda: drawWiredSquare(Colors.mediumorchid, 0.3),
    "drawWiredPentagon": lambda: drawWiredPentagon(Colors.hotpink, 0.19),
    "drawFilledPolygon": lambda: drawFilledPolygon(Colors.slateblue, BOLT),
    "drawLine": lambda: drawLine(Colors.red, START, Colors.blue, END),
    "drawPoint": lambda: drawPoint(Colors.teal, vec2(0.0, 0.0), 20),
    "drawArrow": lambda: drawArrow(Colors.crimson, START, END, 0.1),
    "drawText": lambda: drawText(Colors.steelblue, "Hello", 0.17),
}


class Primitives(Game2D):
    """Draws one of each basic shape."""

    def __init__(self) -> None:
        super().__init__("Primitives")

    def update(self) -> None:
        setLineWidth(5)  # In pixels, unlike the shapes' sizes.
        for index, (name, draw) in enumerate(SHAPES.items()):
            row, column = divmod(index, 4)
            with transformation():
                translate(-0.96 + 0.64 * column, 0.66 - 0.62 * row)
                draw()
                translate(0.0, -0.27)
                drawText(Colors.dimgray, name, 0.055)


if __name__ == "__main__":
    Primitives().run()
