"""A gas: collisions alone turn equal speeds into Maxwell's distribution.

Up, Down: heat and cool
R: reset
"""

import math

import numpy as np
from numpy.typing import NDArray

from glsim import *
from glsim.physics import BallWorld

LEFT, BOTTOM, RIGHT, TOP = BOX = (-1.27, -0.7, 0.13, 0.7)
SIDE = 50  # balls along each side, at the start
RADIUS = 0.004
START_SPEED = 0.12
EDGES = np.linspace(0.0, 3 * START_SPEED, 26)  # of the histogram's bars
CHART_LEFT, CHART_WIDTH, CHART_DENSITY = 0.25, 1.0, 11.0  # The density at the top of the chart.
SLOW, FAST = (60, 130, 255), (255, 90, 50)


def maxwell(speeds: NDArray[np.float64], mean_square: float) -> NDArray[np.float64]:
    """The probability density of each speed, in two dimensions."""
    return 2 * speeds / mean_square * np.exp(-(speeds**2) / mean_square)


def colors_of(speeds: NDArray[np.float64]) -> NDArray[np.float64]:
    heat = np.clip(speeds / (2 * START_SPEED), 0.0, 1.0)
    return (np.outer(1 - heat, SLOW) + np.outer(heat, FAST)) / 255


def on_chart(speeds: NDArray[np.float64], densities: NDArray[np.float64]) -> NDArray[np.float64]:
    heights = np.minimum(densities / CHART_DENSITY, 1.0) * (TOP - BOTTOM)
    return np.column_stack([CHART_LEFT + CHART_WIDTH * speeds / EDGES[-1], BOTTOM + heights])


def label(x: float, y: float, text: str) -> None:
    with transformation():
        translate(x, y)
        drawText(Colors.silver, text, 0.055)


class Gas(Game2D):
    def __init__(self) -> None:
        super().__init__("Gas")
        self.reset()

    def reset(self) -> None:
        random = RandomNumberGenerator()
        offsets = (np.arange(SIDE) + 0.5) / SIDE * (RIGHT - LEFT)
        positions = [(LEFT + x, BOTTOM + y) for x in offsets for y in offsets]
        angles = [random.getFloat(0.0, math.tau) for _ in positions]
        self.world = BallWorld(
            positions,
            RADIUS,
            START_SPEED * np.column_stack([np.cos(angles), np.sin(angles)]),
            gravity=(0.0, 0.0),
            restitution=1.0,
            wall_restitution=1.0,
            box=BOX,
            lid=True,
        )
        self.densities = np.zeros(len(EDGES) - 1)

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        self.world.step(self.getTimeStep())

        speeds = np.linalg.norm(self.world.velocities, axis=1)
        mean_square = float(np.mean(speeds**2))
        temperature = mean_square / START_SPEED**2
        if self.isKeyPressed(GLFW_KEY_UP) and temperature < 2.5:
            self.world.velocities *= 1.005
        if self.isKeyPressed(GLFW_KEY_DOWN) and temperature > 0.45:
            self.world.velocities /= 1.005
        # Blending in the last few frames steadies the bars.
        counts, _ = np.histogram(speeds, EDGES)
        self.densities += 0.1 * (counts / len(speeds) / np.diff(EDGES) - self.densities)

        setBackgroundColor(RGB(16, 18, 30))
        drawFilledCircles(colors_of(speeds), self.world.positions, RADIUS)
        self.draw_chart(mean_square)
        drawWiredPolygon(
            Colors.silver, [(LEFT, BOTTOM), (RIGHT, BOTTOM), (RIGHT, TOP), (LEFT, TOP)]
        )
        label(-0.57, 0.8, f"{len(self.world):,} elastic balls, all started at one speed")
        label(-0.57, -0.8, f"Temperature {temperature:.2f}.  Up heats, Down cools.")
        label(0.75, 0.8, "Their speeds, and Maxwell's curve")
        label(0.75, -0.8, "speed")

    def draw_chart(self, mean_square: float) -> None:
        middles = (EDGES[:-1] + EDGES[1:]) / 2
        for color, (x, y) in zip(
            colors_of(middles), on_chart(middles, self.densities), strict=True
        ):
            with transformation():
                translate(x, (BOTTOM + y) / 2)
                drawFilledBox(color, 0.85 * CHART_WIDTH / len(middles), y - BOTTOM)
        speeds = np.linspace(0.0, EDGES[-1], 100)
        curve = on_chart(speeds, maxwell(speeds, mean_square))
        setLineWidth(3.0)
        drawLines(Colors.white, curve[:-1], curve[1:])
        setLineWidth(1.0)


if __name__ == "__main__":
    Gas().run()
