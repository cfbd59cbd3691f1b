"""Pictures move under the same transforms as shapes, and swapping them makes an animation.

Arrow keys: fly, and collect the coins
R: reset
"""

import math

from glsim import *

SPEED = 0.9
PICTURES_PER_SECOND = 8


def draw_sprite(picture: ImageObject, position: vec2, height: float, stretch: float = 1.0) -> None:
    with transformation():
        translate(position)
        scale(height * stretch, height)  # A picture is 1 high. A negative stretch mirrors it.
        picture.draw()


class Sprites(Game2D):
    """Moves and animates pictures."""

    def __init__(self) -> None:
        super().__init__("Sprites")
        self.landscape = ImageObject("assets/landscape.png")
        # A PNG file can have transparent pixels of its own.
        up = ImageObject("assets/bird_up.png")
        level = ImageObject("assets/bird_level.png")
        down = ImageObject("assets/bird_down.png")
        self.wingbeat = [up, level, down, level]
        # This BMP file has none, so we name the colour to leave out: magenta.
        self.coin = ImageObject("assets/coin.bmp", 255, 0, 255)
        self.reset()

    def reset(self) -> None:
        self.time = 0.0
        self.bird = vec2(-0.9, 0.2)
        self.facing = 1
        self.coins = [vec2(0.3 * i - 0.4, 0.2 + 0.35 * math.sin(1.2 * i)) for i in range(6)]

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        self.time += self.getTimeStep()

        across = self.isKeyPressed(GLFW_KEY_RIGHT) - self.isKeyPressed(GLFW_KEY_LEFT)
        climb = self.isKeyPressed(GLFW_KEY_UP) - self.isKeyPressed(GLFW_KEY_DOWN)
        self.bird += vec2(across, climb) * SPEED * self.getTimeStep()
        self.facing = across or self.facing
        self.coins = [coin for coin in self.coins if (coin - self.bird).getMagnitude() > 0.2]

        draw_sprite(self.landscape, vec2(0.0, 0.0), 2.0)
        for coin in self.coins:
            draw_sprite(self.coin, coin, 0.18, math.cos(3 * self.time + coin.x))
        pose = self.wingbeat[int(self.time * PICTURES_PER_SECOND) % len(self.wingbeat)]
        draw_sprite(pose, self.bird, 0.4, self.facing)
        translate(0.0, 0.88)
        drawText(Colors.white, f"Coins left: {len(self.coins)}" if self.coins else "Well done!")


if __name__ == "__main__":
    Sprites().run()
