"""One class makes many objects: every house draws itself from its own random values.

Space: build another house
R: a new village
"""

from glsim import *

ROOFS = [Colors.firebrick, Colors.sienna, Colors.slategray, Colors.teal, Colors.chocolate]


class House:
    """One house, with its own place, height and colours."""

    def __init__(self, random: RandomNumberGenerator) -> None:
        self.position = vec2(random.getFloat(-1.15, 1.15), random.getFloat(-0.92, 0.3))
        self.floors = random.getInt(1, 3)
        self.wall = RGB(random.getInt(220, 255), random.getInt(180, 245), random.getInt(160, 235))
        self.roof = ROOFS[random.getInt(0, len(ROOFS) - 1)]

    def draw(self) -> None:
        with transformation():
            translate(self.position)
            size = 0.22 - 0.09 * self.position.y  # The farther, the smaller.
            scale(size, size)
            for floor in range(self.floors):
                self.draw_floor(has_door=floor == 0)
                translate(0.0, 0.5)
            drawFilledTriangle(self.roof, vec2(-0.62, 0.0), vec2(0.62, 0.0), vec2(0.0, 0.45))

    def draw_floor(self, has_door: bool) -> None:
        with transformation():
            translate(0.0, 0.26)
            drawFilledBox(self.wall, 1.0, 0.52)
            translate(0.22, 0.0)
            drawFilledSquare(Colors.steelblue, 0.2)
            if has_door:
                translate(-0.44, -0.07)
                drawFilledBox(self.roof, 0.22, 0.38)
            else:
                translate(-0.44, 0.0)
                drawFilledSquare(Colors.steelblue, 0.2)


class Village(Game2D):
    """A list of houses."""

    def __init__(self) -> None:
        super().__init__("Houses")
        self.reset()

    def reset(self) -> None:
        self.random = RandomNumberGenerator()
        self.houses = [House(self.random) for _ in range(20)]

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        if self.isKeyPressedAndReleased(GLFW_KEY_SPACE):
            self.houses.append(House(self.random))

        setBackgroundColor(Colors.lightcyan)
        with transformation():
            translate(0.0, -0.6)
            drawFilledBox(RGB(150, 200, 120), 8.0, 2.0)
        for house in sorted(self.houses, key=lambda house: -house.position.y):  # Far ones first.
            house.draw()


if __name__ == "__main__":
    Village().run()
