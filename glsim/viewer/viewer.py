"""What the window shows of one game: its present or a past frame, and the tools over it."""

import inspect
import sys
import time
from collections import deque

from glsim.drawing.viewport import View
from glsim.errors import tell
from glsim.frame.current import Run
from glsim.frame.simulation import Frame, Game, Simulation
from glsim.hosts.window import Window
from glsim.input.latch import Cursor
from glsim.overlay.canvas import Canvas
from glsim.overlay.scene import layers_of
from glsim.overlay.sliders import value_at
from glsim.render.renderer import Layer
from glsim.viewer import pages
from glsim.viewer.paused import Paused
from glsim.viewer.timeline import Timeline

_NOTICE_SECONDS = 3.0


class Viewer:
    def __init__(self, simulation: Simulation, run: Run) -> None:
        self.timeline = Timeline(run.options.rewind_megabytes)
        self.paused: Paused | None = None
        self.help_shown = False
        self.simulation, self._run = simulation, run
        self._notice, self._notice_ends = "", 0.0
        self.draw_seconds = 0.0
        self._shown_at: deque[float] = deque(maxlen=60)

    @property
    def frame(self) -> Frame:
        return self.timeline.at(self.paused.frame_number) if self.paused else self.simulation.frame

    def toggle_pause(self) -> None:
        self.paused = None if self.paused else Paused(self.timeline)

    def drag_slider(self, name: str, view: View, cursor: Cursor) -> None:
        self._run.sliders.choose(name, value_at(self.frame.sliders, name, Canvas(view), cursor))

    def notify(self, notice: str) -> None:
        self._notice, self._notice_ends = notice, time.perf_counter() + _NOTICE_SECONDS

    def announce(self, notice: str) -> None:
        self.notify(notice)
        tell(notice)

    def scene(self, view: View) -> list[Layer]:
        view = self.paused.through(view) if self.paused else view
        run = self._run
        return layers_of(self.simulation, run.plots, view, self.frame, run.sliders.chosen)

    def draw(self, window: Window, speed: float, recording: bool) -> None:
        started, canvas = time.perf_counter(), Canvas(window.view)
        notice = self._notice if started < self._notice_ends else ""
        notice = "recording: F9 stops" if recording else notice

        def draw_tools() -> None:
            if self.paused:
                self.paused.draw_bar(canvas, window.view, window.cursor)
            if self.help_shown:
                pages.draw_help(canvas, _about(self.simulation.game), self._figures(speed))
            if notice:
                pages.draw_notice(canvas, notice)

        tools = [canvas.layer(draw_tools)] if notice or self.paused or self.help_shown else []
        window.draw(self.scene(window.view) + tools, wait=self.help_shown)
        self.draw_seconds += 0.1 * (time.perf_counter() - started - self.draw_seconds)
        self._shown_at.append(started)

    def _figures(self, speed: float) -> str:
        elapsed = self._shown_at[-1] - self._shown_at[0]
        rate = (len(self._shown_at) - 1) / elapsed if elapsed else 0.0
        return (
            f"frame {self.simulation.frame.number}      {rate:.0f} frames per second      "
            f"update() {self.simulation.update_seconds * 1e3:.1f} ms      "
            f"drawing {self.draw_seconds * 1e3:.1f} ms      speed x{speed:g}"
        )


def _about(game: Game) -> str:
    """Return the program's docstring, or else that of the game's module or class."""
    owners = (sys.modules.get("__main__"), sys.modules.get(type(game).__module__), type(game))
    own = (getattr(owner, "__doc__", None) for owner in owners)
    return inspect.cleandoc(next(filter(None, own), ""))
