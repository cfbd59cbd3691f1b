"""Heat spreads through a metal plate, and an array of temperatures becomes a picture.

Left mouse button: heat the plate
A: show or hide the arrows of the flow of heat
R: reset
"""

import numpy as np
from numpy.typing import NDArray

from glsim import *

Grid = NDArray[np.float64]

CELLS = 256  # along each side
SIDE = 1.7
# The share of a difference that crosses to a neighbour in one step. Above 0.25, it blows up.
RATE = 0.2
STEPS_PER_FRAME = 6

# The middle of each cell. A picture's first row is its top, so y falls from row to row.
MIDDLES = (np.arange(CELLS) + 0.5) / CELLS * SIDE - SIDE / 2
X, Y = np.meshgrid(MIDDLES, -MIDDLES)


def spread(heat: Grid) -> None:
    """One step of the heat equation. Nothing crosses the plate's rim, so no heat is lost."""
    upward, leftward = RATE * np.diff(heat, axis=0), RATE * np.diff(heat, axis=1)
    heat[:-1] += upward
    heat[1:] -= upward
    heat[:, :-1] += leftward
    heat[:, 1:] -= leftward


class Heat(Game2D):
    """A plate, with a temperature in each cell."""

    def __init__(self) -> None:
        super().__init__("Heat")
        self.arrows = True
        self.reset()

    def reset(self) -> None:
        self.heat: Grid = np.zeros((CELLS, CELLS))
        self.warm(vec2(-0.3, 0.3), 0.35)
        self.warm(vec2(0.4, -0.35), 0.22)

    def warm(self, centre: vec2, radius: float) -> None:
        self.heat[np.hypot(X - centre.x, Y - centre.y) < radius] = 1.0

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        if self.isKeyPressedAndReleased(GLFW_KEY_A):
            self.arrows = not self.arrows
        if self.isMouseButtonPressed(GLFW_MOUSE_BUTTON_LEFT):
            self.warm(self.getCursorPos(), 0.1)
        for _ in range(STEPS_PER_FRAME):
            spread(self.heat)

        with transformation():
            scale(SIDE, SIDE)
            ImageObject(getColorMap(self.heat, 0.0, 1.0)).draw()
        if self.arrows:
            self.draw_flow()
        translate(0.0, 0.92)
        drawText(Colors.black, f"Mean temperature {self.heat.mean():.3f}.  Drag to heat.", 0.06)

    def draw_flow(self) -> None:
        """Heat runs downhill, against the gradient."""
        rise_downward, rise_rightward = np.array(np.gradient(self.heat))
        some = np.s_[8::16, 8::16]
        places = np.column_stack([X[some].ravel(), Y[some].ravel()])
        flow = np.column_stack([-rise_rightward[some].ravel(), rise_downward[some].ravel()])
        arrows = 0.1 * flow / (0.01 + np.linalg.norm(flow, axis=1, keepdims=True))  # 0.1 at most
        drawArrows(Colors.dodgerblue, places, places + arrows, 0.025)


if __name__ == "__main__":
    Heat().run()
