"""One game, stepped frame by frame: an input snapshot goes in and a draw list comes out."""

import time
from dataclasses import dataclass
from typing import Protocol

from glsim.colors import Colors
from glsim.drawing import pen
from glsim.drawing.draw_list import DrawList
from glsim.drawing.shapes import drawGrid
from glsim.drawing.transforms import setLineWidth
from glsim.drawing.viewport import Size
from glsim.frame.clock import TIME_STEP
from glsim.frame.probes import Probes, collecting
from glsim.input import Latch, Snapshot
from glsim.keys import GLFW_KEY_G
from glsim.sound import output as sound

# Where a game keeps the style that it began with, for its next run.
_FIRST_STYLE = "_Game2D__style"


@dataclass(frozen=True, slots=True)
class WindowSettings:
    title: str = "glsim"
    size: Size = (1280, 960)
    full_screen: bool = False
    display: int = 0


class Game(Protocol):
    def update(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Frame:
    number: int  # how many updates have run
    drawing: DrawList


class _Present:
    """The input that every Game2D reads: a bullet derived from it sees the game's keys."""

    input = Snapshot()
    simulation: "Simulation | None" = None


present = _Present()


def draw_background_grid() -> None:
    width = pen.pen.line_width
    setLineWidth(1.0)
    drawGrid(Colors.gray, 0.5)
    setLineWidth(width)


class Simulation:
    def __init__(self, game: Game, probes: Probes) -> None:
        self.game = game
        self.probes = probes
        # A game that a menu starts shares its keys, or the menu would miss their release.
        self.latch: Latch = present.simulation.latch if present.simulation else Latch()
        self.update_seconds = 0.0
        self._grid_toggled = False
        self._style = pen.take_style()
        if self._style == pen.Style():
            self._style = vars(game).get(_FIRST_STYLE, self._style)
        vars(game)[_FIRST_STYLE] = self._style
        probes.adopt_early_sliders()
        self.frame = Frame(0, DrawList(background=self._style.background))

    def step(self, cursor: tuple[float, float], window_size: Size) -> None:
        started = time.perf_counter()
        outer = present.input, present.simulation
        present.input, present.simulation = self.latch.snapshot(cursor, window_size), self
        if GLFW_KEY_G in present.input.came_up:
            self.toggle_grid()
        self.probes.plotted = {}
        try:
            with collecting(self.probes):
                drawing, self._style = pen.record(self.game.update, self._style)
        finally:
            present.input, present.simulation = outer
        self.frame = Frame(self.frame.number + 1, drawing)
        self.probes.end_frame(self.frame.number)
        sound.advance(TIME_STEP)
        self.update_seconds = time.perf_counter() - started

    @property
    def grid_shown(self) -> bool:
        # Only True counts, since a board game may well have a method of this name.
        return (getattr(self.game, "draw_grid", False) is True) != self._grid_toggled

    def toggle_grid(self) -> None:
        self._grid_toggled = not self._grid_toggled
