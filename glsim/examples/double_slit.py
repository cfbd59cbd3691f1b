"""Ripples pass through two slits, and their interference makes fringes on a screen.

The program only solves the wave equation on a grid. The theory in the graph adds up a wavelet
from each open point. Bright fringes lie where the two paths differ by whole wavelengths.

R: calm the water
"""

import math

import numpy as np
from numpy.typing import NDArray

from glsim import *

# Lengths are in millimetres, and a cell of the grid is one of them.
COLUMNS, ROWS = 250, 321
BEACH = 35  # Around the edge, waves die away instead of coming back.
SOURCE_X, WALL_X, SCREEN_X = 36, 60, 210
SLIT_WIDTH = 7
SPEED = 0.6  # cells in one step. Above 0.7, the method blows up.
STEPS_PER_FRAME = 3

# The middle of each cell. A picture's first row is its top, so y falls from row to row.
X, Y = np.arange(COLUMNS), ROWS // 2 - np.arange(ROWS)
ON_SCREEN = slice(BEACH, -BEACH)


def beach(cells: int) -> NDArray[np.float32]:
    from_the_edge = np.minimum(np.arange(cells), np.arange(cells)[::-1])
    return (0.25 * np.clip(1.0 - from_the_edge / BEACH, 0.0, 1.0) ** 2).astype(np.float32)


KEPT = 1.0 - np.maximum(beach(ROWS)[:, None], beach(COLUMNS))  # of the velocity, in one step


def predicted(is_open: NDArray[np.bool_], wavelength: float) -> NDArray[np.float64]:
    """Huygens' principle: the intensity along the screen, where the brightest is 1."""
    across = SCREEN_X - WALL_X
    paths = np.hypot(across, Y[ON_SCREEN, None] - Y[is_open])
    wavelets = np.exp(2j * math.pi * paths / wavelength) / np.sqrt(paths) * (across / paths)
    intensity: NDArray[np.float64] = abs(wavelets.sum(axis=1)) ** 2
    return intensity / float(intensity.max())


class DoubleSlit(Game2D):
    """A ripple tank: the height and the velocity of the water in each cell."""

    def __init__(self) -> None:
        super().__init__("Double slit")
        self.both_open = True
        self.reset()

    def reset(self) -> None:
        self.height_map = np.zeros((ROWS, COLUMNS), np.float32)
        self.velocity = np.zeros((ROWS, COLUMNS), np.float32)
        self.phase = 0.0

    def step(self, is_open: NDArray[np.bool_], omega: float) -> None:
        """The wave equation: each cell is pulled towards its four neighbours."""
        u = self.height_map
        pull = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4.0 * u[1:-1, 1:-1]
        self.velocity[1:-1, 1:-1] += SPEED**2 * pull
        self.phase += omega
        self.velocity[:, SOURCE_X] += omega * math.cos(self.phase)
        self.velocity *= KEPT
        u += self.velocity
        u[~is_open, WALL_X] = self.velocity[~is_open, WALL_X] = 0.0

    def update(self) -> None:
        wavelength = slider("wavelength (mm)", 12.0, 24.0, 16.0)
        separation = slider("separation (mm)", 20, 80, 56, step=2)
        if button("open or close one slit"):
            self.both_open = not self.both_open
        if self.isKeyJustPressed(GLFW_KEY_R):
            self.reset()

        is_open = abs(Y - separation / 2) < SLIT_WIDTH / 2
        if self.both_open:
            is_open |= abs(Y + separation / 2) < SLIT_WIDTH / 2
        omega = 2.0 * math.pi * SPEED / wavelength  # radians in one step
        for _ in range(STEPS_PER_FRAME):
            self.step(is_open, omega)

        # The square of the amplitude, from the height and the velocity half a step ago.
        velocity = self.velocity[ON_SCREEN, SCREEN_X]
        height = self.height_map[ON_SCREEN, SCREEN_X] - velocity / 2.0
        squares = height**2 + (velocity / omega) ** 2
        self.intensity = squares / max(squares.max(), 0.005)

        title, ys = "intensity against y (mm)", Y[ON_SCREEN]
        plot("theory", predicted(is_open, wavelength), x=ys, graph=title, color=Colors.gray)
        plot(
            "measured", self.intensity[::5], x=ys[::5], dots=True, graph=title, color=Colors.crimson
        )
        self.draw(is_open)

    def draw(self, is_open: NDArray[np.bool_]) -> None:
        setView((140.0, 0.0), 280.0)
        colors = getColorMap(self.height_map, -0.5, 0.5, "diverging")
        colors[~is_open, WALL_X - 1 : WALL_X + 2] = 30
        show(colors[ON_SCREEN, SOURCE_X:SCREEN_X], SOURCE_X, SCREEN_X)
        show(getColorMap(self.intensity[:, None], 0.0, 1.0), SCREEN_X, SCREEN_X + 14)
        translate(SCREEN_X + 7.0, -132.0)
        drawText(Colors.black, "screen", 8.0)


def show(colors: NDArray[np.uint8], left: float, right: float) -> None:
    """Draw a picture between two values of x, with a millimetre for each row."""
    picture = ImageObject(colors)
    with transformation():
        translate((left + right) / 2.0, 0.0)
        scale((right - left) / picture.ratio, len(colors))
        picture.draw()


if __name__ == "__main__":
    DoubleSlit().run()
