"""A fruit-merging game: two of a kind that hit each other become one of the next kind.

Mouse: aim, and click to drop. Keep the pile under the red line.
R: start again
"""

import numpy as np
from numpy.typing import ArrayLike

from glsim import *
from glsim.physics import BallWorld

NAMES = ["cherry", "berry", "grape", "orange", "apple", "pear", "peach", "melon", "watermelon"]
RADII = 0.045 * 1.27 ** np.arange(len(NAMES))
COLORS = np.array(
    [
        *[(205, 35, 60), (70, 100, 215), (150, 85, 200), (255, 150, 30), (240, 75, 55)],
        *[(225, 215, 80), (255, 175, 160), (165, 220, 120), (40, 150, 75)],
    ]
)
LEFT, BOTTOM, RIGHT, LINE = BOX = (-0.55, -0.9, 0.55, 0.55)
DROP_HEIGHT = 0.75
DROPPED_KINDS = 4
RELOAD_FRAMES = 20
PATIENCE = 120  # frames that the pile may stay over the line
GROWTH = 1.03  # in a frame: a new fruit swells, and pushes its neighbours aside
INK = RGB(90, 60, 40)


def label(x: float, y: float, text: str, size: float = 0.06) -> None:
    with transformation():
        translate(x, y)
        drawText(INK, text, size)


def draw_fruit(kinds: list[int], positions: ArrayLike, radii: ArrayLike) -> None:
    drawFilledCircles(COLORS[kinds], positions, radii)
    drawWiredCircles(INK, positions, radii)


class Merge(Game2D):
    """Drops fruit into a BallWorld, and merges the equal ones that hit."""

    def __init__(self) -> None:
        super().__init__("Merge")
        self.reset()

    def reset(self) -> None:
        self.random = RandomNumberGenerator()
        self.world = BallWorld(
            [], [], restitution=0.2, wall_restitution=0.2, drag=1.0, box=BOX, record_hits=True
        )
        self.kind_of: dict[int, int] = {}  # by id, since indices change whenever fruit merge
        self.in_hand = self.score = self.reloading = self.frames_over_line = 0

    @property
    def kinds(self) -> list[int]:
        return [self.kind_of[fruit] for fruit in self.world.ids.tolist()]

    @property
    def is_over(self) -> bool:
        return self.frames_over_line > PATIENCE

    def add_fruit(self, kind: int, position: vec2, radius: float) -> None:
        self.kind_of[self.world.add(position, radius, masses=RADII[kind] ** 2)] = kind

    def drop(self, hand: vec2) -> None:
        # Fruit dropped from exactly one spot would balance in a tower.
        self.add_fruit(
            self.in_hand, hand + self.random.getFloatVector(-0.002, 0.002), RADII[self.in_hand]
        )
        self.in_hand, self.reloading = self.random.getInt(0, DROPPED_KINDS - 1), RELOAD_FRAMES

    def merge(self) -> None:
        hits, kinds = self.world.hits, self.kinds
        merged: set[int] = set()
        for a, b, point in zip(hits.a.tolist(), hits.b.tolist(), hits.points, strict=True):
            if kinds[a] == kinds[b] and merged.isdisjoint((a, b)):
                merged |= {a, b}
                self.score += 2 ** kinds[a]
                if kinds[a] + 1 < len(NAMES):  # Two watermelons just vanish.
                    self.add_fruit(kinds[a] + 1, vec2(point), RADII[kinds[a]])
        self.world.remove(merged)  # The new fruit came last, so these indices still hold.

    def play(self, hand: vec2) -> None:
        self.reloading = max(self.reloading - 1, 0)
        if self.isMouseButtonPressed(GLFW_MOUSE_BUTTON_LEFT) and not self.reloading:
            self.drop(hand)
        self.world.radii = np.minimum(self.world.radii * GROWTH, RADII[self.kinds])
        self.world.step(self.getTimeStep())
        self.merge()
        is_high = self.world.positions[:, 1] + self.world.radii > LINE
        is_slow = np.abs(self.world.velocities[:, 1]) < 1.0
        self.frames_over_line = self.frames_over_line + 1 if (is_high & is_slow).any() else 0

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        radius = float(RADII[self.in_hand])
        hand = vec2(min(max(self.getCursorPos().x, LEFT + radius), RIGHT - radius), DROP_HEIGHT)
        if not self.is_over:
            self.play(hand)

        setBackgroundColor(RGB(255, 244, 220))
        setLineWidth(2.0)
        if self.is_over:
            label(0.0, 0.85, "Full! Press R to start again.", 0.09)
        elif not self.reloading:
            drawLines(Colors.wheat, [(hand.x, hand.y)], [(hand.x, BOTTOM)])
            draw_fruit([self.in_hand], [(hand.x, hand.y)], RADII[self.in_hand])
        drawLines(Colors.red, [(LEFT, LINE)], [(RIGHT, LINE)])
        draw_fruit(self.kinds, self.world.positions, self.world.radii)
        for kind, name in enumerate(NAMES):
            draw_fruit([kind], [(0.75, 0.4 - 0.15 * kind)], 0.025 + 0.005 * kind)
            label(1.03, 0.4 - 0.15 * kind, name)
        label(-0.95, 0.4, f"Score\n{self.score}", 0.12)
        label(-0.95, 0.1, "Click to drop.\nTwo alike merge.")
        setLineWidth(5.0)
        corners = [(LEFT, LINE), (LEFT, BOTTOM), (RIGHT, BOTTOM), (RIGHT, LINE)]
        drawLines(INK, corners[:-1], corners[1:])


if __name__ == "__main__":
    Merge().run()
