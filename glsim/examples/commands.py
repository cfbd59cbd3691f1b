"""Keys are bound to command objects, so they can be rebound, redirected and undone.

Arrow keys: move the chosen piece
Space: turn it
Tab: choose the other piece
Z: undo
R: reset
"""

from dataclasses import dataclass
from typing import Protocol

from glsim import *

CELL = 0.25


@dataclass
class Piece:
    """What a command acts on."""

    color: RGB
    cell: vec2
    angle: float = 0.0


class Command(Protocol):
    """An action that can be undone."""

    def execute(self, piece: Piece) -> None: ...

    def undo(self, piece: Piece) -> None: ...


@dataclass
class Move:
    """Moves a piece by one step."""

    step: vec2

    def execute(self, piece: Piece) -> None:
        piece.cell += self.step

    def undo(self, piece: Piece) -> None:
        piece.cell -= self.step


@dataclass
class Turn:
    """Turns a piece."""

    degrees: float

    def execute(self, piece: Piece) -> None:
        piece.angle += self.degrees

    def undo(self, piece: Piece) -> None:
        piece.angle -= self.degrees


# To change the controls, change this table and nothing else.
BINDINGS: dict[int, Command] = {
    GLFW_KEY_LEFT: Move(vec2(-1, 0)),
    GLFW_KEY_RIGHT: Move(vec2(1, 0)),
    GLFW_KEY_UP: Move(vec2(0, 1)),
    GLFW_KEY_DOWN: Move(vec2(0, -1)),
    GLFW_KEY_SPACE: Turn(90),
}


class Commands(Game2D):
    """Runs each key's command, and remembers it for undo."""

    def __init__(self) -> None:
        super().__init__("Commands")
        self.reset()

    def reset(self) -> None:
        self.chosen = Piece(Colors.tomato, vec2(-2, 0))
        self.other = Piece(Colors.dodgerblue, vec2(2, 0))
        self.history: list[tuple[Command, Piece]] = []

    def update(self) -> None:
        if self.isKeyPressedAndReleased(GLFW_KEY_R):
            self.reset()
        if self.isKeyPressedAndReleased(GLFW_KEY_TAB):
            self.chosen, self.other = self.other, self.chosen
        if self.isKeyPressedAndReleased(GLFW_KEY_Z) and self.history:
            command, piece = self.history.pop()
            command.undo(piece)
        for key, command in BINDINGS.items():
            if self.isKeyPressedAndReleased(key):
                command.execute(self.chosen)
                self.history.append((command, self.chosen))

        setLineWidth(2)
        with transformation():
            translate(CELL / 2, CELL / 2)
            drawGrid(Colors.gainsboro, CELL)
        for piece in (self.other, self.chosen):
            with transformation():
                translate(piece.cell * CELL)
                if piece is self.chosen:
                    drawFilledSquare(Colors.gold, CELL)
                rotate(piece.angle)
                drawFilledPolygon(piece.color, [(0, 0.1), (-0.09, -0.1), (0, -0.05), (0.09, -0.1)])
        translate(0.0, -0.75)
        drawText(Colors.dimgray, f"Commands to undo with Z: {len(self.history)}", 0.08)


if __name__ == "__main__":
    Commands().run()
