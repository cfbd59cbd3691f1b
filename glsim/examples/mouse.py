"""The cursor's position uses the same coordinates as the drawing.

Left button: hold to paint
Right button: click for the next colour
R: reset
"""

from glsim import *

PAINTS = [Colors.hotpink, Colors.orange, Colors.mediumseagreen, Colors.dodgerblue]
BRUSH = 0.04


class Mouse(Game2D):
    """Draws where the cursor is."""

    def __init__(self) -> None:
        super().__init__("Mouse")
        self.reset()

    def reset(self) -> None:
        self.dots: list[tuple[vec2, RGB]] = []
        self.paint = 0

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        cursor = self.getCursorPos()

        # True once for each click.
        if self.isMouseButtonPressedAndReleased(GLFW_MOUSE_BUTTON_RIGHT):
            self.paint = (self.paint + 1) % len(PAINTS)

        # True in every frame while the button is down.
        if self.isMouseButtonPressed(GLFW_MOUSE_BUTTON_LEFT):
            dot = (cursor, PAINTS[self.paint])
            if dot not in self.dots[-1:]:
                self.dots.append(dot)

        for position, color in self.dots:
            with transformation():
                translate(position)
                drawFilledCircle(color, BRUSH)

        with transformation():
            translate(0.0, 0.9)
            drawText(Colors.gray, "Left button: paint      Right button: next colour", 0.06)

        setLineWidth(3)
        translate(cursor)
        drawWiredCircle(PAINTS[self.paint], 1.6 * BRUSH)
        translate(0.0, 0.12)
        drawText(Colors.black, f"({cursor.x:.2f}, {cursor.y:.2f})", 0.06)


if __name__ == "__main__":
    Mouse().run()
