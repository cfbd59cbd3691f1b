"""My game.

Arrow keys: move the ball
R: reset
"""

from glsim import *

SPEED = 1.0


class MyGame(Game2D):
    """A ball that the arrow keys move."""

    position = vec2()  # Declared here, so that assigning to it makes a copy, as in C++.

    def __init__(self) -> None:
        super().__init__("My game")
        self.reset()

    def reset(self) -> None:
        self.position = vec2(0.0, 0.0)

    def update(self) -> None:
        """Runs 60 times a second. The view is y from -1 to 1, with (0, 0) in the middle."""
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()

        right = self.isKeyPressed(GLFW_KEY_RIGHT) - self.isKeyPressed(GLFW_KEY_LEFT)
        up = self.isKeyPressed(GLFW_KEY_UP) - self.isKeyPressed(GLFW_KEY_DOWN)
        self.position += vec2(right, up) * SPEED * self.getTimeStep()

        with transformation():
            translate(self.position)
            drawFilledCircle(Colors.hotpink, 0.1)


if __name__ == "__main__":
    MyGame().run()
