"""Sounds are loaded once and played by name: a motor that loops, and effects on top of it.

Up, Down: drive
Space: fire at the crate
R: reset
"""

from glsim import *

TANK_X = -1.0
DRIVING_SPEED = 0.7
SHELL_VELOCITY = vec2(2.5, 0.0)
CRATE_SIZE = 0.22
SOUND_NAMES = ["motor", "cannon", "crash"]


class TankWithSound(Game2D):
    """A tank that plays a sound for each thing it does."""

    def __init__(self) -> None:
        super().__init__("Tank with sound")
        self.sounds = SoundEngine_Singleton.getInstance()
        self.sounds.createSound("assets/motor.wav", "motor", use_loop=True)
        self.sounds.createSound("assets/cannon.wav", "cannon")
        self.sounds.createSound("assets/crash.wav", "crash")
        self.reset()

    def reset(self) -> None:
        self.random = RandomNumberGenerator()
        self.tank_y = 0.0
        self.shells: list[vec2] = []
        self.crate = vec2(0.9, 0.0)
        self.hits = 0
        for name in SOUND_NAMES:
            self.sounds.stopSound(name)

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        self.drive()
        self.shoot()
        self.draw()

    def drive(self) -> None:
        direction = self.isKeyPressed(GLFW_KEY_UP) - self.isKeyPressed(GLFW_KEY_DOWN)
        self.tank_y += direction * DRIVING_SPEED * self.getTimeStep()
        self.tank_y = min(max(self.tank_y, -0.8), 0.8)
        if direction:
            self.sounds.playSound("motor")  # Does nothing while it is already playing.
        else:
            self.sounds.stopSound("motor")

    def shoot(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_SPACE):
            self.shells.append(vec2(TANK_X + 0.3, self.tank_y))
            self.restart_sound("cannon")

        moved = [shell + SHELL_VELOCITY * self.getTimeStep() for shell in self.shells]
        self.shells = []
        for shell in moved:
            if max(abs(part) for part in shell - self.crate) < CRATE_SIZE / 2:
                self.restart_sound("crash")
                self.hits += 1
                self.crate = vec2(self.random.getFloat(0.2, 1.1), self.random.getFloat(-0.7, 0.7))
            elif shell.x < 2.0:
                self.shells.append(shell)

    def restart_sound(self, name: str) -> None:
        """Stopping first lets a quick second shot be heard."""
        self.sounds.stopSound(name)
        self.sounds.playSound(name)

    def draw(self) -> None:
        setBackgroundColor(Colors.wheat)
        setLineWidth(6)
        with transformation():
            translate(self.crate)
            drawFilledSquare(Colors.peru, CRATE_SIZE)
            drawWiredSquare(Colors.saddlebrown, CRATE_SIZE)
            corner = vec2(CRATE_SIZE, CRATE_SIZE) / 2
            drawLine(Colors.saddlebrown, -corner, Colors.saddlebrown, corner)
        for shell in self.shells:
            drawLine(Colors.wheat, shell - vec2(0.2, 0.0), Colors.orangered, shell)
        with transformation():  # The tank, from above.
            translate(TANK_X, self.tank_y)
            drawFilledBox(Colors.darkslategray, 0.32, 0.34)
            drawFilledBox(Colors.darkolivegreen, 0.2, 0.38)
            drawFilledCircle(Colors.olivedrab, 0.08)
            translate(0.17, 0.0)
            drawFilledBox(Colors.olivedrab, 0.26, 0.045)

        playing = [name for name in SOUND_NAMES if self.sounds.isPlaying(name)]
        translate(0.0, 0.88)
        drawText(Colors.saddlebrown, f"Hits: {self.hits}")
        translate(0.0, -1.76)
        drawText(Colors.saddlebrown, f"Playing: {', '.join(playing) or 'nothing'}", 0.07)


if __name__ == "__main__":
    TankWithSound().run()
