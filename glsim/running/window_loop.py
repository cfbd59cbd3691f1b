"""The loop that plays one game in the window, and carries out what the viewer asks for."""

import time
from collections.abc import Callable
from functools import partial

from glsim import keys
from glsim.errors import GlsimError
from glsim.frame.clock import TIME_STEP, Pacer
from glsim.frame.simulation import Simulation
from glsim.hosts.offscreen import pixels_of
from glsim.hosts.window import Event, Press, Scroll, Typed, Window
from glsim.overlay.canvas import Canvas
from glsim.render.atlas import Pixels
from glsim.running.program import Restart
from glsim.running.runner import Runner
from glsim.sound import output as sound
from glsim.viewer import pages
from glsim.viewer.capture import Capture
from glsim.viewer.controls import Controls, Request
from glsim.viewer.viewer import Viewer

_SLOWEST, _FASTEST = 1.0 / 32.0, 32.0


class WindowLoop:
    def __init__(self, runner: Runner, window: Window, simulation: Simulation) -> None:
        self._runner, self._window, self._simulation = runner, window, simulation
        self._pacer = Pacer(time.perf_counter, runner.speed)
        self._viewer = Viewer(simulation, runner.run)
        self._controls = Controls(self._viewer)
        name = runner.program.path.stem if runner.program else "glsim"
        self._capture = Capture(name, self._viewer.announce)
        self._cursor = window.cursor
        self._actions: dict[Request, Callable[[], None]] = {
            Request.QUIT: lambda: setattr(simulation, "ended", True),
            Request.PAUSE: self._toggle_pause,
            Request.RESTART: self._restart,
            Request.SLOWER: partial(self._change_speed, 0.5),
            Request.FASTER: partial(self._change_speed, 2.0),
            Request.SCREENSHOT: lambda: self._capture.screenshot(self._pixels()),
            Request.RECORD: lambda: self._capture.toggle_recording(self._pixels),
        }

    def play(self) -> None:
        try:
            while not self._over:
                self._turn()
        finally:
            sound.set_paused(False)
            self._capture.stop()
            self._runner.end(self._simulation, self._window.view)

    @property
    def _over(self) -> bool:
        return self._simulation.ended or self._window.closing or self._runner.finished

    def _turn(self) -> None:
        window, started = self._window, time.perf_counter()
        if self._simulation.frame.number:  # Keys wait until there is a frame to pause on.
            for request in self._controls.requests(window.poll(), window.view, window.cursor):
                self._carry_out(request)
        _restart_if_saved(self._runner)
        for _ in self._pacer.due_updates(self._viewer.draw_seconds):
            if not self._viewer.paused:
                self._step()
            self._capture.add(self._pixels)  # While paused, it records the rewinding and zooming.
        window.take_text(self._simulation.wants_text and not self._viewer.paused)
        self._viewer.draw(window, self._pacer.speed, self._capture.recording)
        window.show(wait_for_refresh=self._pacer.time_to_spare() > 0.0)
        if not self._over:
            # However slow the game, the viewer's own keys and panels keep 60 turns a second.
            rest_of_turn = max(0.0, started + TIME_STEP - time.perf_counter())
            time.sleep(min(rest_of_turn, self._pacer.time_to_spare()))

    def _carry_out(self, request: Request | Event) -> None:
        if isinstance(request, Press):
            self._runner.press(self._simulation, request.code, request.down, request.click)
        elif isinstance(request, Scroll):
            self._runner.scroll(request.steps)
        elif isinstance(request, Typed):
            self._runner.type_text(request.text)
        elif request is Request.STEP:
            self._single_step()
        else:
            try:
                self._actions[request]()
            except GlsimError as error:  # A key that cannot do its job says why.
                self._viewer.announce(str(error))

    def _step(self) -> None:
        if self._over:
            return
        if not self._controls.dragging:
            self._cursor = self._window.cursor
        self._runner.step(self._simulation, self._window.view, self._cursor)
        self._viewer.timeline.add(self._simulation.frame)

    def _pixels(self) -> Pixels:
        return pixels_of(self._viewer.scene(self._window.view))

    def _toggle_pause(self) -> None:
        self._viewer.toggle_pause()
        sound.set_paused(self._viewer.paused is not None)
        if not self._viewer.paused:
            self._runner.latch.forget_taps()
        self._pacer.restart()

    def _single_step(self) -> None:
        if not self._viewer.paused:
            self._toggle_pause()
            return
        self._step()
        self._viewer.paused.frame_number = self._viewer.timeline.last

    def _change_speed(self, factor: float) -> None:
        speed = self._pacer.speed * factor
        if speed >= _SLOWEST if factor < 1.0 else speed <= _FASTEST:
            self._runner.speed = self._pacer.speed = speed
            self._pacer.restart()
        self._viewer.notify(f"speed x{self._pacer.speed:g}")

    def _restart(self) -> None:
        if not self._runner.program:
            raise GlsimError("only a program in a file can be restarted")
        raise Restart


def _restart_if_saved(runner: Runner) -> None:
    if runner.options.watch and runner.program and runner.program.was_saved():
        raise Restart


def show_error(runner: Runner, window: Window, error: str) -> None:
    """Keep the window open on an error until the user quits or restarts."""
    remedy = "Save the program" if runner.options.watch else "Mend it, and press F5"
    while not window.closing:
        events = window.poll()
        pressed = {event.code for event in events if isinstance(event, Press) and event.down}
        events.clear()
        if keys.GLFW_KEY_ESCAPE in pressed:
            return
        if keys.GLFW_KEY_F5 in pressed:
            raise Restart
        _restart_if_saved(runner)
        canvas = Canvas(window.view)
        page = partial(pages.draw_error, canvas, error, f"{remedy} to run it again.")
        window.draw([canvas.layer(page)])
        window.show()
        time.sleep(3 * TIME_STEP)
