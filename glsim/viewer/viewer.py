"""The loop that plays one game in the window."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Protocol

from glsim import keys
from glsim.drawing.viewport import View
from glsim.errors import GlsimError, tell
from glsim.frame.clock import TIME_STEP, Pacer
from glsim.frame.simulation import Simulation
from glsim.hosts.window import Press, Window
from glsim.input import Cursor
from glsim.overlay.canvas import Canvas
from glsim.overlay.scene import layers_of
from glsim.render.atlas import Pixels
from glsim.render.renderer import Layer
from glsim.sound import output as sound
from glsim.viewer import pages
from glsim.viewer.capture import Capture
from glsim.viewer.controls import Controls
from glsim.viewer.paused import Paused
from glsim.viewer.timeline import Timeline

_SLOWEST, _FASTEST = 1.0 / 32.0, 32.0
_NOTICE_SECONDS = 3.0


class Driver(Protocol):
    """What the viewer needs from the run around it."""

    name: str
    speed: float

    @property
    def finished(self) -> bool: ...

    def step(self, simulation: Simulation, view: View, cursor: Cursor) -> None: ...

    def restart(self) -> None: ...

    def restart_if_saved(self) -> None: ...


class Viewer:
    def __init__(
        self, window: Window, simulation: Simulation, driver: Driver, timeline: Timeline, about: str
    ) -> None:
        self._window = window
        self._simulation = simulation
        self._driver = driver
        self._timeline = timeline
        self._about = about
        self._pacer = Pacer(time.perf_counter, driver.speed)
        self._capture = Capture(driver.name, self._announce)
        self._paused: Paused | None = None
        self._help_shown = False
        self._quit = False
        self._notice, self._notice_ends = "", 0.0
        self._game_cursor = window.cursor
        self._draw_seconds = 0.0
        self._shown_at: deque[float] = deque(maxlen=60)
        commands: dict[int, Callable[[], None]] = {
            keys.GLFW_KEY_ESCAPE: self._end,
            keys.GLFW_KEY_F1: self._toggle_help,
            keys.GLFW_KEY_F2: self._toggle_pause,
            keys.GLFW_KEY_F3: self._single_step,
            keys.GLFW_KEY_F5: lambda: self._try(driver.restart),
            keys.GLFW_KEY_F6: lambda: self._change_speed(0.5),
            keys.GLFW_KEY_F7: lambda: self._change_speed(2.0),
            keys.GLFW_KEY_F8: lambda: self._try(self._screenshot),
            keys.GLFW_KEY_F9: lambda: self._try(self._toggle_recording),
        }
        self._controls = Controls(simulation, commands)

    def play(self) -> None:
        try:
            self._advance()  # Before any key is read, so that there is a frame to pause on.
            while not self._over:
                self._turn()
        finally:
            sound.set_paused(False)
            self._capture.stop()

    @property
    def _over(self) -> bool:
        return self._quit or self._window.closing or self._driver.finished

    def _turn(self) -> None:
        for event in self._window.poll():
            self._controls.handle(event, self._window.view, self._paused)
        self._controls.follow(self._window.view, self._window.cursor)
        self._driver.restart_if_saved()
        self._advance()

    def _advance(self) -> None:
        started = time.perf_counter()
        for _ in self._pacer.due_updates():
            if not self._paused:
                self._step()
            self._capture.add(self._pixels)  # While paused, it records the rewinding and zooming.
        self._show()
        if self._over:
            return
        # However slow the game, the viewer's own keys and panels keep their 60 turns a second.
        rest_of_turn = max(0.0, started + TIME_STEP - time.perf_counter())
        time.sleep(min(rest_of_turn, self._pacer.time_to_spare()))

    def _step(self) -> None:
        if self._over:
            return
        if not self._controls.dragging:
            self._game_cursor = self._window.cursor
        self._driver.step(self._simulation, self._window.view, self._game_cursor)
        self._timeline.add(self._simulation.frame)

    def _scene(self) -> list[Layer]:
        view = self._window.view
        if not self._paused:
            return layers_of(self._simulation, view)
        frame = self._timeline.at(self._paused.frame_number)
        return layers_of(self._simulation, self._paused.through(view), frame)

    def _pixels(self) -> Pixels:
        return self._window.pixels(self._scene())

    def _show(self) -> None:
        started = time.perf_counter()
        layers = self._scene()
        notice = self._notice if started < self._notice_ends else ""
        if not notice and self._capture.recording:
            notice = "recording: F9 stops"
        if notice or self._paused or self._help_shown:
            canvas = Canvas(self._window.view)
            layers.append(canvas.layer(lambda: self._draw_tools(canvas, notice)))
        self._window.draw(layers, wait=self._help_shown)
        self._draw_seconds += 0.1 * (time.perf_counter() - started - self._draw_seconds)
        self._window.show()
        self._shown_at.append(started)

    def _draw_tools(self, canvas: Canvas, notice: str) -> None:
        if self._paused:
            self._paused.draw_bar(canvas, self._window.view, self._window.cursor)
        if self._help_shown:
            pages.draw_help(canvas, self._about, self._figures())
        if notice:
            pages.draw_notice(canvas, notice)

    def _figures(self) -> str:
        elapsed = self._shown_at[-1] - self._shown_at[0]
        rate = (len(self._shown_at) - 1) / elapsed if elapsed else 0.0
        return (
            f"frame {self._simulation.frame.number}      {rate:.0f} frames per second      "
            f"update() {self._simulation.update_seconds * 1e3:.1f} ms      "
            f"drawing {self._draw_seconds * 1e3:.1f} ms      speed x{self._pacer.speed:g}"
        )

    def _notify(self, notice: str) -> None:
        self._notice, self._notice_ends = notice, time.perf_counter() + _NOTICE_SECONDS

    def _announce(self, notice: str) -> None:
        self._notify(notice)
        tell(notice)

    def _try(self, command: Callable[[], None]) -> None:
        """A key that cannot do its job says why, and the game goes on."""
        try:
            command()
        except GlsimError as error:
            self._announce(str(error))

    def _end(self) -> None:
        self._quit = True

    def _toggle_help(self) -> None:
        self._help_shown = not self._help_shown

    def _toggle_pause(self) -> None:
        self._paused = None if self._paused else Paused(self._timeline)
        sound.set_paused(self._paused is not None)
        if not self._paused:
            self._simulation.latch.forget_taps()
        self._pacer.restart()

    def _single_step(self) -> None:
        if not self._paused:
            self._toggle_pause()
            return
        self._step()
        self._paused.frame_number = self._timeline.last

    def _change_speed(self, factor: float) -> None:
        speed = self._pacer.speed * factor
        if speed >= _SLOWEST if factor < 1.0 else speed <= _FASTEST:
            self._driver.speed = self._pacer.speed = speed
            self._pacer.restart()
        self._notify(f"speed x{self._pacer.speed:g}")

    def _screenshot(self) -> None:
        self._capture.screenshot(self._pixels())

    def _toggle_recording(self) -> None:
        self._notice_ends = 0.0
        self._capture.toggle_recording(self._pixels)


def show_error(window: Window, error: str, remedy: str, driver: Driver) -> None:
    """Keep the window open on an error until the user quits, or the driver restarts."""
    while not window.closing:
        pressed = {e.code for e in window.poll() if isinstance(e, Press) and e.down}
        if keys.GLFW_KEY_ESCAPE in pressed:
            return
        if keys.GLFW_KEY_F5 in pressed:
            driver.restart()
        driver.restart_if_saved()
        canvas = Canvas(window.view)
        window.draw([canvas.layer(partial(pages.draw_error, canvas, error, remedy))])
        window.show()
        time.sleep(3 * TIME_STEP)
