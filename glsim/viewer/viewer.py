"""What the window shows: a frame of the game, and the viewer's tools over it."""

import inspect
import sys
import time
from collections import deque
from contextlib import closing

from glsim.drawing.viewport import View
from glsim.frame.clock import TIME_STEP
from glsim.frame.options import Options
from glsim.frame.simulation import Game, WindowSettings
from glsim.hosts.offscreen import pixels_of
from glsim.hosts.window import Window
from glsim.input.latch import Latch
from glsim.overlay.canvas import Canvas
from glsim.overlay.scene import Extras, layers_of
from glsim.render.atlas import Pixels
from glsim.render.renderer import Layer
from glsim.rewind.replay import Replayable
from glsim.support import compiled
from glsim.support.errors import GlsimError, tell_once
from glsim.viewer import pages
from glsim.viewer.capture import Capture
from glsim.viewer.paused import BAR_HEIGHT
from glsim.viewer.playback import Playback

_SLOWEST, _FASTEST = 1.0 / 32.0, 32.0
_PROGRESS_SECONDS = 0.2
_LATE_TURNS = 30  # in a row, before the viewer suggests the compiled core
_WELCOME = "R resets  ·  F2 pauses and rewinds  ·  F1 helps  ·  Tab shows the next example"


class Viewer:
    """There is one for each window."""

    def __init__(
        self, window: Window, options: Options, latch: Latch, program: Replayable | None
    ) -> None:
        self.window, self.program, self._options, self._latch = window, program, options, latch
        self.settings = WindowSettings()  # of the latest game
        self.playback = Playback(options.speed, latch, program)
        self.notices = self.playback.notices
        self.help: list[tuple[str, str]] = []  # the keys, while the help is shown
        self.draw_seconds = 0.0
        self._capture = Capture(program.name if program else "glsim")
        self._last_scene: list[Layer] = []
        self._drawn_at: deque[float] = deque(maxlen=60)
        self._late_turns = 0
        if options.welcome:
            self.notices.show(_WELCOME, seconds=10.0)

    def toggle_panels(self) -> None:
        self.playback.panels.hidden = not self.playback.panels.hidden

    def change_speed(self, factor: float) -> None:
        pacer = self.playback.pacer
        speed = pacer.speed * factor
        too_far = speed < _SLOWEST if factor < 1.0 else speed > _FASTEST
        if not too_far:
            pacer.speed = speed
            pacer.restart()
        self.notices.show(f"speed x{pacer.speed:g}")

    def save_screenshot(self) -> None:
        self.notices.announce(self._capture.screenshot(self._pixels()))

    @property
    def is_recording(self) -> bool:
        return self._capture.recording

    def toggle_recording(self) -> None:
        if self.is_recording:
            self.stop_recording()
        else:
            self._capture.record(self._pixels)

    def record(self) -> None:
        """Add to F9's recording. While paused, it records the rewinding and zooming."""
        try:
            self._capture.add(self._pixels, self.playback.pacer.speed)
        except GlsimError as error:
            self.notices.announce(str(error))

    def stop_recording(self) -> None:
        try:
            if saved := self._capture.stop():
                self.notices.announce(saved)
        except GlsimError as error:
            self.notices.announce(str(error))

    def draw(self) -> None:
        started, window, playback = time.perf_counter(), self.window, self.playback
        canvas, status = Canvas(window.view), self._status()
        self._suggest_compiling()
        self._update_inspector()
        layers = self._last_scene = self._scene(window.view, in_window=True)
        if playback.paused or self.help or status or self.notices.any:
            layers = [*layers, canvas.layer(lambda: self._draw_tools(canvas, status))]
        window.take_text(playback.simulation.wants_text and not playback.paused)
        window.draw(layers, wait=bool(self.help))
        self.draw_seconds += 0.1 * (time.perf_counter() - started - self.draw_seconds)
        window.show(wait_for_refresh=playback.pacer.time_to_spare() > 0.0)
        self._drawn_at.append(time.perf_counter())

    def draw_progress(self, fraction: float) -> bool:
        """Now and then, show how far a replay has come. Return whether it was time to."""
        if self._drawn_at and time.perf_counter() < self._drawn_at[-1] + _PROGRESS_SECONDS:
            return False
        canvas, status = Canvas(self.window.view), f"replaying, {fraction:.0%}: Esc stops here"
        self.window.draw(
            [*self._last_scene, canvas.layer(lambda: self.notices.draw(canvas, status))]
        )
        self.window.show(wait_for_refresh=False)
        self._drawn_at.append(time.perf_counter())
        return True

    def _pixels(self) -> Pixels:
        return pixels_of(self._scene(self.window.view))

    def _scene(self, view: View, *, in_window: bool = False) -> list[Layer]:
        playback, paused = self.playback, self.playback.paused
        run, ghost, frame = playback.run, playback.ghost, playback.frame_to_draw
        moved = paused.moved if paused and playback.rewound else run.sliders.chosen
        if paused:
            view = paused.in_window(view) if in_window else paused.through(view)
        extras = Extras(playback.panels, moved, self._latch.buttons)
        if paused and in_window:
            extras.covered = BAR_HEIGHT
        if ghost:
            extras.drawing, extras.ghost_plots = ghost.around(frame), ghost.plots
        return layers_of(playback.simulation, run.plots, view, frame, extras)

    def _status(self) -> str:
        if self.is_recording:
            return "recording: F9 stops"
        if self.playback.inspector.is_plotting:
            return "replaying the run, to plot that value..."
        return ""

    def _suggest_compiling(self) -> None:
        late = not self.playback.paused and self.playback.simulation.update_seconds > TIME_STEP
        self._late_turns = self._late_turns + 1 if late else 0
        advice = compiled.speed_advice() if self._late_turns == _LATE_TURNS else None
        if advice and tell_once(advice):
            self.notices.show(advice)

    def _update_inspector(self) -> None:
        playback = self.playback
        if not playback.paused:
            return
        view, index = playback.paused.in_window(self.window.view), playback.simulation.index
        playback.inspector_panel.update(playback.frame, index, playback.timeline, view)
        try:
            if graph := playback.inspector.plotted():
                playback.panels.watch(*graph)
        except GlsimError as error:
            self.notices.announce(str(error))

    def _draw_tools(self, canvas: Canvas, status: str) -> None:
        playback, window = self.playback, self.window
        if playback.startup_error:
            remedy = "Save the program" if self._options.watch else "Fix it, and press F5"
            pages.draw_error(canvas, playback.startup_error, f"{remedy} to run it again.")
        elif playback.paused:
            playback.inspector_panel.draw_marker(canvas)
            playback.paused.draw_bar(canvas, window.view, window.cursor, playback.frame_to_draw)
            if playback.failure:
                pages.draw_failure(canvas, playback.failure)
            playback.inspector_panel.draw(canvas)
        if self.help:
            about, keeps_keys = _about(playback.simulation.game), playback.simulation.viewer_keys
            pages.draw_help(canvas, about, self.help, self._figures(), keeps_keys)
        self.notices.draw(canvas, status, playback.inspector_panel.free_side(canvas))

    def _figures(self) -> str:
        simulation, times = self.playback.simulation, self._drawn_at
        elapsed = times[-1] - times[0] if times else 0.0
        rate = (len(times) - 1) / elapsed if elapsed else 0.0
        return (
            f"frame {simulation.frame.number}      {rate:.0f} frames per second      "
            f"update() {simulation.update_seconds * 1e3:.1f} ms      "
            f"drawing {self.draw_seconds * 1e3:.1f} ms      speed x{self.playback.pacer.speed:g}"
        )

    def close(self) -> None:
        with closing(self.window):
            self.playback.inspector.forget_frames()
            self.stop_recording()


def _about(game: Game) -> str:
    """Return the program's docstring, or else that of the game's module or class."""
    owners = (sys.modules.get("__main__"), sys.modules.get(type(game).__module__), type(game))
    own = (getattr(owner, "__doc__", None) for owner in owners)
    return inspect.cleandoc(next(filter(None, own), ""))
