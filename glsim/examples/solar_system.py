"""Transforms nest: the moon circles the earth, which circles the sun.

R: reset
"""

from glsim import *

YEAR = 12.0  # seconds
MONTH = 2.0


def enter_orbit(radius: float, turns: float) -> None:
    """Draw an orbit around the origin, and move the origin to a place on it."""
    drawWiredCircle(RGB(255, 255, 255, 60), radius)
    rotate(360 * turns)
    translate(radius, 0.0)


class SolarSystem(Game2D):
    """Draws each body inside the transform of the one that it circles."""

    def __init__(self) -> None:
        super().__init__("Solar system")
        random = RandomNumberGenerator()
        self.stars = [random.getFloatVector(-1.4, 1.4) for _ in range(200)]
        self.reset()

    def reset(self) -> None:
        self.time = 0.0

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        self.time += self.getTimeStep()

        setBackgroundColor(RGB(12, 16, 38))
        setLineWidth(2)
        for star in self.stars:
            drawPoint(Colors.lightslategray, star, 2)

        with transformation():
            rotate(-15 * self.time)
            drawFilledStar(Colors.darkorange, 0.24, 0.12)
            rotate(36)
            drawFilledStar(Colors.orange, 0.22, 0.12)
            drawFilledCircle(Colors.gold, 0.15)

        with transformation():  # Venus
            enter_orbit(0.34, self.time / (0.62 * YEAR))
            drawFilledCircle(Colors.burlywood, 0.045)

        with transformation():  # The earth
            enter_orbit(0.62, self.time / YEAR)
            drawFilledCircle(Colors.dodgerblue, 0.065)
            with transformation():  # The moon knows nothing of the sun.
                enter_orbit(0.14, self.time / MONTH)
                drawFilledCircle(Colors.silver, 0.025)

        with transformation():  # Mars
            enter_orbit(0.9, self.time / (1.88 * YEAR))
            drawFilledCircle(Colors.tomato, 0.045)


if __name__ == "__main__":
    SolarSystem().run()
