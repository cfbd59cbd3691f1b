"""One game that is being played, and the frames that it makes."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from typing import Protocol

from glsim.drawing import pen
from glsim.drawing.draw_list import DrawList
from glsim.drawing.viewport import Size
from glsim.input.latch import Snapshot
from glsim.plots.sliders import Control

# Where a game keeps the style that it began with, for its next run. It is a plain tuple, so
# that a pickle of the game names no internal class. Version 1 and 2 pickles hold a Style.
_FIRST_STYLE = "_Game2D__style"


@dataclass(frozen=True, slots=True)
class WindowSettings:
    """The window that a game asks for. Version 1 and 2 pickles name this class and its fields."""

    title: str = "glsim"
    size: Size = (1280, 960)
    full_screen: bool = False
    display: int = 0


class Game(Protocol):
    """All that the framework needs of a Game2D."""

    def update(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Frame:
    """What one update was told and what it drew. Frame 0 is the game before its first."""

    number: int
    drawing: DrawList
    input: Snapshot = field(default_factory=Snapshot)
    sliders: Mapping[str, Control] = field(default_factory=dict)
    update: int = 0  # its place in the run's journal, which counts on from game to game


def first_style(game: Game) -> pen.Style:
    """Return the style that was set for this game, now or before its last run."""
    style, kept = pen.take_style(), vars(game).get(_FIRST_STYLE)
    if kept and style == pen.Style():
        style = kept if isinstance(kept, pen.Style) else pen.Style(*kept)
    vars(game)[_FIRST_STYLE] = astuple(style)
    return style


@dataclass(eq=False)
class Simulation:
    """The state of one game within a run. `Run.step` advances it."""

    game: Game
    index: int  # how many games the run started before this one
    style: pen.Style
    frame: Frame  # the newest
    ended: bool = False
    wants_text: bool = False  # in the newest update
    grid_toggled: bool = False
    update_seconds: float = 0.0

    @property
    def viewer_keys(self) -> bool:
        return bool(getattr(self.game, "viewer_keys", True))

    @property
    def grid_shown(self) -> bool:
        # Only True counts, since a board game may well have a method of this name.
        return (getattr(self.game, "draw_grid", False) is True) != self.grid_toggled
