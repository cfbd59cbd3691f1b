"""A gas under a piston: collisions alone give Maxwell's distribution, and a pressure.

Left, Right: move the piston. Pushing it in does work, which heats the gas.
Up, Down: heat and cool
R: reset
"""

import math
from collections import deque

import numpy as np
from numpy.typing import NDArray

from glsim import *
from glsim.physics import BallWorld

LEFT, BOTTOM, RIGHT, TOP = BOX = (-1.25, -0.7, 0.15, 0.7)
NEAREST, FARTHEST = -0.7, 0.45  # where the piston may go
PISTON_SPEED = 0.05
SIDE = 50  # balls along each side, at the start
RADIUS = 0.004
START_SPEED = 0.12
AVERAGED_FRAMES = 600
SLOW, FAST = (60, 130, 255), (255, 90, 50)


def maxwell(speed: float, mean_square: float) -> float:
    """The probability density of a speed, in two dimensions."""
    return 2 * speed / mean_square * math.exp(-(speed**2) / mean_square)


def hard_disc_pressure(world: BallWorld) -> float:
    """Henderson's equation of state. In two dimensions, N k T is the kinetic energy."""
    left, bottom, right, top = world.box
    area = (right - left - 2 * RADIUS) * (top - bottom - 2 * RADIUS)  # that the centres can reach
    filled = len(world) * math.pi * RADIUS**2 / area
    return world.kinetic_energy / area * (1 + filled**2 / 8) / (1 - filled) ** 2


def measured_pressure(world: BallWorld, dt: float) -> float:
    """The force of the last step's hits on the box, for each unit of its length."""
    left, bottom, right, top = world.box
    perimeter = 2 * (right - left + top - bottom - 4 * RADIUS)
    return float(world.wall_hits.impulses.sum()) / dt / perimeter


def colors_of(speeds: NDArray[np.float64]) -> NDArray[np.float64]:
    heat = np.clip(speeds / (2 * START_SPEED), 0.0, 1.0)
    return (np.outer(1 - heat, SLOW) + np.outer(heat, FAST)) / 255


def label(x: float, y: float, text: str) -> None:
    with transformation():
        translate(x, y)
        drawText(Colors.silver, text, 0.055)


class Gas(Game2D):
    """Elastic balls in a box that a piston closes."""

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
            masses=1.0,
            gravity=(0.0, 0.0),
            restitution=1.0,
            wall_restitution=1.0,
            box=BOX,
            lid=True,
            record_hits=True,
        )
        # Only a few balls hit the box in one frame, so the pressures shown are averages.
        self.pressures: deque[tuple[float, float]] = deque(maxlen=AVERAGED_FRAMES)

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        world, dt = self.world, self.getTimeStep()
        inwards = self.isKeyPressed(GLFW_KEY_LEFT) and world.box[2] > NEAREST
        outwards = self.isKeyPressed(GLFW_KEY_RIGHT) and world.box[2] < FARTHEST
        world.box_velocity = (0.0, 0.0, PISTON_SPEED * (outwards - inwards), 0.0)
        world.step(dt)
        self.pressures.append((measured_pressure(world, dt), hard_disc_pressure(world)))

        speeds = np.linalg.norm(world.velocities, axis=1)
        mean_square = float(np.mean(speeds**2))
        temperature = mean_square / START_SPEED**2
        if self.isKeyPressed(GLFW_KEY_UP) and temperature < 2.5:
            world.velocities *= 1.005
        if self.isKeyPressed(GLFW_KEY_DOWN) and temperature > 0.45:
            world.velocities /= 1.005

        measured, predicted = np.mean(self.pressures, axis=0)
        histogram("speed", speeds, 0.0, 4 * START_SPEED, curve=lambda v: maxwell(v, mean_square))
        plot("measured", measured, graph="pressure")
        plot("hard discs", predicted, graph="pressure")
        setBackgroundColor(RGB(16, 18, 30))
        drawFilledCircles(colors_of(speeds), world.positions, RADIUS)
        self.draw_cylinder(piston=world.box[2])
        label(-0.4, 0.88, f"{len(world):,} elastic balls, all started at one speed")
        label(-0.4, 0.79, f"Pressure {measured:.1f}; theory gives {predicted:.1f}")
        label(-0.4, -0.79, f"Temperature {temperature:.2f}.  Up heats, Down cools.")
        label(-0.4, -0.88, "Left and Right move the piston.")

    def draw_cylinder(self, piston: float) -> None:
        mouth = FARTHEST + 0.1
        corners = [(mouth, TOP), (LEFT, TOP), (LEFT, BOTTOM), (mouth, BOTTOM)]
        drawLines(Colors.silver, corners[:-1], corners[1:])
        for width, height in [(0.05, TOP - BOTTOM), (mouth - piston, 0.06)]:
            with transformation():
                translate(piston + width / 2, 0.0)
                drawFilledBox(Colors.slategray, width, height)


if __name__ == "__main__":
    Gas().run()
