"""Keys steer a tank, and each shot is a new object that moves by itself.

Left, Right: drive
Up, Down: aim
Space: fire
R: reset
"""

import math

from glsim import *

GROUND = -0.7
GRAVITY = vec2(0.0, -1.5)
DRIVING_SPEED = 0.5
AIMING_SPEED = 45.0  # degrees a second
SHELL_SPEED = 1.8
BARREL_LENGTH = 0.27


class Shell:
    """A shot, which flies under gravity."""

    def __init__(self, position: vec2, velocity: vec2) -> None:
        self.position = position
        self.velocity = velocity

    def update(self, dt: float) -> None:
        self.velocity += GRAVITY * dt
        self.position += self.velocity * dt

    def draw(self) -> None:
        with transformation():
            translate(self.position)
            drawFilledCircle(Colors.orangered, 0.025)


class Tank:
    """Where the tank stands, and where it aims."""

    def __init__(self) -> None:
        self.turret = vec2(-0.9, GROUND + 0.2)
        self.aim = 45.0

    def fire(self) -> Shell:
        direction = vec2(math.cos(getRadian(self.aim)), math.sin(getRadian(self.aim)))
        # A sum is a new vector, so the shell does not share the tank's position.
        return Shell(self.turret + direction * BARREL_LENGTH, direction * SHELL_SPEED)

    def draw(self) -> None:
        with transformation():
            translate(self.turret)
            with transformation():
                rotate(self.aim)
                translate(BARREL_LENGTH / 2, 0.0)
                drawFilledBox(Colors.darkslategray, BARREL_LENGTH, 0.045)
            drawFilledCircle(Colors.olivedrab, 0.1)
            translate(0.0, -0.08)
            drawFilledBox(Colors.darkolivegreen, 0.44, 0.13)
            translate(-0.165, -0.07)
            for _ in range(4):
                drawFilledCircle(Colors.darkslategray, 0.05)
                drawFilledCircle(Colors.silver, 0.018)
                translate(0.11, 0.0)


class TankGame(Game2D):
    """One tank, and the shells that are in the air."""

    def __init__(self) -> None:
        super().__init__("Tank")
        self.reset()

    def reset(self) -> None:
        self.tank = Tank()
        self.shells: list[Shell] = []

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        dt = self.getTimeStep()

        drive = self.isKeyPressed(GLFW_KEY_RIGHT) - self.isKeyPressed(GLFW_KEY_LEFT)
        lift = self.isKeyPressed(GLFW_KEY_UP) - self.isKeyPressed(GLFW_KEY_DOWN)
        self.tank.turret.x += drive * DRIVING_SPEED * dt
        self.tank.aim = min(max(self.tank.aim + lift * AIMING_SPEED * dt, 0.0), 180.0)
        if self.isKeyPressedAndReleased(GLFW_KEY_SPACE):
            self.shells.append(self.tank.fire())

        for shell in self.shells:
            shell.update(dt)
        self.shells = [shell for shell in self.shells if shell.position.y > GROUND]

        setBackgroundColor(Colors.lightcyan)
        with transformation():
            translate(0.0, GROUND - 0.5)
            drawFilledBox(Colors.tan, 8.0, 1.0)
        for shell in self.shells:
            shell.draw()
        self.tank.draw()


if __name__ == "__main__":
    TankGame().run()
