"""A particle system: many simple things are born, move, fade and die.

Left, Right: tilt the fountain
R: reset
"""

import math

from glsim import *

BIRTHS_PER_FRAME = 5
LIFETIME = 2.0  # seconds
GRAVITY = vec2(0.0, -2.5)
NOZZLE = vec2(0.0, -0.8)


class Particle:
    """One spark, which flies and fades."""

    def __init__(self, random: RandomNumberGenerator, degrees: float) -> None:
        angle = getRadian(degrees + random.getFloat(-12.0, 12.0))
        self.position = NOZZLE.copy()  # Without copy(), every particle would share one vector.
        self.velocity = vec2(math.cos(angle), math.sin(angle)) * random.getFloat(2.0, 2.9)
        self.radius = random.getFloat(0.008, 0.022)
        self.age = 0.0

    def update(self, dt: float) -> None:
        self.velocity += GRAVITY * dt
        self.position += self.velocity * dt
        self.age += dt

    def draw(self) -> None:
        spent = self.age / LIFETIME
        color = RGB(1.0, 0.95 - 0.75 * spent, 0.65 - 0.55 * spent, 1.0 - spent**4)  # Cools, fades.
        with transformation():
            translate(self.position)
            drawFilledCircle(color, self.radius)


class Fountain(Game2D):
    """Adds new particles in each frame, and removes old ones."""

    def __init__(self) -> None:
        super().__init__("Particles")
        self.reset()

    def reset(self) -> None:
        self.random = RandomNumberGenerator()
        self.particles: list[Particle] = []
        self.aim = 90.0

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        dt = self.getTimeStep()
        self.aim += (self.isKeyPressed(GLFW_KEY_LEFT) - self.isKeyPressed(GLFW_KEY_RIGHT)) * 45 * dt

        self.particles += [Particle(self.random, self.aim) for _ in range(BIRTHS_PER_FRAME)]
        for particle in self.particles:
            particle.update(dt)
        # Deaths balance births, so the list stops growing.
        self.particles = [particle for particle in self.particles if particle.age < LIFETIME]

        setBackgroundColor(RGB(16, 14, 30))
        for particle in self.particles:
            particle.draw()
        with transformation():
            translate(NOZZLE)
            rotate(self.aim)
            drawFilledBox(Colors.slategray, 0.16, 0.09)
        translate(-1.25, 0.9)
        drawText(Colors.silver, f"{len(self.particles)} particles", 0.07, align="left")


if __name__ == "__main__":
    Fountain().run()
