"""One game, stepped frame by frame: an input snapshot goes in and a draw list comes out."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from glsim.colors import Colors
from glsim.drawing import pen
from glsim.drawing.draw_list import DrawList
from glsim.drawing.shapes import drawGrid
from glsim.drawing.transforms import setLineWidth
from glsim.drawing.viewport import Size
from glsim.input.latch import Snapshot
from glsim.plots.sliders import Slider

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
    input: Snapshot = field(default_factory=Snapshot)
    sliders: Mapping[str, Slider] = field(default_factory=dict)
    update: int = 0  # its place in the run's journal, which counts on from game to game


def draw_background_grid() -> None:
    width = pen.pen.line_width
    setLineWidth(1.0)
    drawGrid(Colors.gray, 0.5)
    setLineWidth(width)


class Simulation:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.ended = False
        self.wants_text = False  # in the latest update
        self.grid_toggled = False
        self.update_seconds = 0.0
        self.style = pen.take_style()
        if self.style == pen.Style():
            self.style = vars(game).get(_FIRST_STYLE, self.style)
        vars(game)[_FIRST_STYLE] = self.style
        self.frame = Frame(0, DrawList(background=self.style.background))

    def update(self) -> DrawList:
        started, self.wants_text = time.perf_counter(), False
        drawing, self.style = pen.record(self.game.update, self.style)
        self.update_seconds = time.perf_counter() - started
        return drawing

    @property
    def viewer_keys(self) -> bool:
        return bool(getattr(self.game, "viewer_keys", True))

    @property
    def grid_shown(self) -> bool:
        # Only True counts, since a board game may well have a method of this name.
        return (getattr(self.game, "draw_grid", False) is True) != self.grid_toggled
