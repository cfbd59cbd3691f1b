"""What the window shows of one game: its present or a past frame, and the tools over it."""

import inspect
import sys
import time
from collections import deque
from dataclasses import replace

from glsim.drawing.viewport import View
from glsim.frame.current import Run
from glsim.frame.simulation import Frame, Game, Simulation
from glsim.hosts.window import Window
from glsim.input.latch import Cursor
from glsim.overlay.canvas import Canvas
from glsim.overlay.scene import layers_of
from glsim.overlay.slider_panels import value_at
from glsim.render.renderer import Layer
from glsim.rewind.ghost import Ghost
from glsim.rewind.inspection import Finding, Inspection
from glsim.rewind.picking import shape_at
from glsim.rewind.timeline import Timeline
from glsim.support.errors import tell
from glsim.viewer import pages
from glsim.viewer.paused import Paused

_NOTICE_SECONDS, _READING_SPEED = 3.0, 15.0  # at least, and characters a second


class Viewer:
    def __init__(self, simulation: Simulation, run: Run, timeline: Timeline) -> None:
        self.simulation, self.timeline, self._run = simulation, timeline, run
        self.paused: Paused | None = None
        self.ghost: Ghost | None = None
        self.failure = ""  # a traceback, shown while paused on the frame that it concerns
        self._failed_at = 0
        self.inspection: Inspection | None = None
        self.finding: Finding | None = None
        self.help_shown = False
        self.draw_seconds = 0.0
        self._notice, self._notice_ends = "", 0.0
        self._shown_at: deque[float] = deque(maxlen=60)

    @property
    def frame(self) -> Frame:
        return self.timeline.at(self.paused.frame_number) if self.paused else self.simulation.frame

    @property
    def rewound(self) -> bool:
        return self.frame is not self.simulation.frame

    @property
    def inspected(self) -> bool:
        """Whether the frame shown has been traced."""
        return bool(self.inspection and self.inspection.frame.number == self.frame.number)

    def set_paused(self, paused: bool) -> None:
        self.paused = (self.paused or Paused(self.timeline)) if paused else None
        self.failure, self.inspection, self.finding = "", None, None

    def fail(self, failure: str) -> None:
        self.failure, self._failed_at = failure, self.frame.number

    def succeed(self, old: "Viewer") -> None:
        """Take over, paused, from the viewer of the run that a replay has left behind."""
        assert old.paused
        self.paused = old.paused.on(self.timeline)
        for name, value in self.paused.moved.items():
            self._run.move_slider(name, value)
        self.simulation.grid_toggled = old.simulation.grid_toggled
        keeps_ghost = old.ghost and not old.rewound and old.ghost.timeline.last > old.timeline.last
        self.ghost = old.ghost if keeps_ghost else Ghost(old.timeline, old._run.plots)
        # Its program waits under the new one for good, and need not hold these.
        old.timeline, old.ghost, old.paused = Timeline(0.0), None, None

    def drag_slider(self, name: str, view: View, cursor: Cursor) -> None:
        value = value_at(self.frame.sliders, name, Canvas(view), cursor)
        self._run.move_slider(name, value)
        if self.paused:
            self.paused.moved[name] = value

    def look_at(self, view: View, cursor: Cursor) -> None:
        if self.inspection and self.paused:
            shape = shape_at(self.inspection.frame.drawing, self.paused.in_window(view), cursor)
            self._notice = ""  # It would lie over the panel.
            clear_of_it = cursor[0] < 0.5 * view.logical_size[0]
            self.finding = replace(self.inspection.finding(shape), on_the_right=clear_of_it)

    def clear(self) -> None:
        self.ghost = self.finding = None

    def notify(self, notice: str) -> None:
        seconds = max(_NOTICE_SECONDS, len(notice) / _READING_SPEED)
        self._notice, self._notice_ends = notice, time.perf_counter() + seconds

    def announce(self, notice: str) -> None:
        self.notify(notice)
        tell(notice)

    def scene(self, view: View, *, in_window: bool = False) -> list[Layer]:
        frame, moved = self.frame, self._run.sliders.chosen
        if self.paused:
            view = self.paused.in_window(view) if in_window else self.paused.through(view)
            moved = self.paused.moved if self.rewound else moved
        ghost = self.ghost if self._run.journal.departed else None
        old = (ghost.over(frame), ghost.plots) if ghost else (None, None)
        return layers_of(self.simulation, self._run.plots, view, frame, moved, *old)

    def draw(self, window: Window, speed: float, status: str = "") -> None:
        """Draw the scene and the tools. `status` is a notice that lasts as long as it is given."""
        started, canvas = time.perf_counter(), Canvas(window.view)
        notices = [*filter(None, (self._notice * (started < self._notice_ends), status))]

        def draw_tools() -> None:
            if self.paused:
                self.paused.draw_bar(canvas, window.view, window.cursor)
                if self.finding and self.inspected:
                    pages.draw_finding(canvas, self.finding)
                if self.failure and self._failed_at == self.frame.number:
                    pages.draw_failure(canvas, self.failure)
            if self.help_shown:
                about, figures = _about(self.simulation.game), self._figures(speed)
                pages.draw_help(canvas, about, figures, self.simulation.viewer_keys)
            if notices:
                pages.draw_notices(canvas, notices)

        tools = [canvas.layer(draw_tools)] if notices or self.paused or self.help_shown else []
        window.draw(self.scene(window.view, in_window=True) + tools, wait=self.help_shown)
        self.draw_seconds += 0.1 * (time.perf_counter() - started - self.draw_seconds)
        self._shown_at.append(started)

    def _figures(self, speed: float) -> str:
        elapsed = self._shown_at[-1] - self._shown_at[0] if self._shown_at else 0.0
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
