"""Cloth is a grid of small masses, each tied to its neighbours by springs.

Left button: drag the cloth
Space: hold for wind
R: reset
"""

from glsim import *

COLUMNS, ROWS = 11, 9
SPACING = 0.14
MASS = 0.01
STIFFNESS = 9.0
AIR_DRAG = 0.015
GRAVITY = vec2(0.0, -3.0)
WIND = vec2(1.5, 0.0)
SUBSTEPS = 3  # Stiffer springs need shorter steps, or the cloth explodes.


class Knot:
    """One small mass of the cloth."""

    def __init__(self, column: int, row: int) -> None:
        # The rows start pulled to one side, so the cloth swings.
        self.position = vec2(column - COLUMNS // 2 + 0.6 * row, 5.5 - 0.8 * row) * SPACING
        self.velocity = vec2()
        self.force = vec2()
        self.pinned = row == 0 and column % 5 == 0


def pull_together(a: Knot, b: Knot) -> None:
    """Apply Hooke's law. The two ends feel equal and opposite forces."""
    between = b.position - a.position
    length = between.getMagnitude()
    if length > 0.0:
        force = between * (STIFFNESS * (length - SPACING) / length)
        a.force += force
        b.force -= force


class Cloth(Game2D):
    """A grid of knots, with a spring between each two neighbours."""

    def __init__(self) -> None:
        super().__init__("Cloth")
        self.reset()

    def reset(self) -> None:
        self.knots = {(c, r): Knot(c, r) for c in range(COLUMNS) for r in range(ROWS)}
        self.springs = [
            (knot, self.knots[neighbour])
            for (c, r), knot in self.knots.items()
            for neighbour in [(c + 1, r), (c, r + 1)]
            if neighbour in self.knots
        ]
        self.held: Knot | None = None

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        self.follow_mouse()
        acceleration = GRAVITY + WIND if self.isKeyPressed(GLFW_KEY_SPACE) else GRAVITY
        for _ in range(SUBSTEPS):
            self.simulate(acceleration * MASS, self.getTimeStep() / SUBSTEPS)
        self.draw()

    def follow_mouse(self) -> None:
        if not self.isMouseButtonPressed(GLFW_MOUSE_BUTTON_LEFT):
            self.held = None
            return
        cursor = self.getCursorPos()
        if self.held is None:
            self.held = min(self.knots.values(), key=lambda k: (k.position - cursor).getMagnitude())
        self.held.position, self.held.velocity = cursor, vec2()

    def simulate(self, load: vec2, dt: float) -> None:
        for knot in self.knots.values():
            knot.force = load - knot.velocity * AIR_DRAG
        for a, b in self.springs:
            pull_together(a, b)
        for knot in self.knots.values():
            if not knot.pinned and knot is not self.held:
                knot.velocity += knot.force * (dt / MASS)
                knot.position += knot.velocity * dt

    def draw(self) -> None:
        for c in range(COLUMNS - 1):
            for r in range(ROWS - 1):
                corners = [(c, r), (c + 1, r), (c + 1, r + 1), (c, r + 1)]
                color = Colors.mistyrose if (c + r) % 2 else Colors.salmon
                drawFilledPolygon(color, [self.knots[corner].position for corner in corners])
        setLineWidth(2)
        for a, b in self.springs:
            drawLine(Colors.firebrick, a.position, Colors.firebrick, b.position)
        for knot in self.knots.values():
            if knot.pinned:
                drawPoint(Colors.darkslategray, knot.position, 18)


if __name__ == "__main__":
    Cloth().run()
