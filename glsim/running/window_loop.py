"""The loop that plays one game in the window, and carries out what the viewer asks for."""

import sys
import time
from collections.abc import Callable
from functools import partial

from glsim.frame.clock import TIME_STEP, Pacer
from glsim.frame.simulation import Simulation
from glsim.hosts.offscreen import pixels_of
from glsim.hosts.window import Event, Press, Scroll, Typed, Window
from glsim.keys import GLFW_KEY_ESCAPE
from glsim.render.atlas import Pixels
from glsim.rewind.timeline import Timeline
from glsim.running.program import Restart
from glsim.running.replay import Replay, Then
from glsim.running.runner import Runner
from glsim.running.tracebacks import describe
from glsim.sound import output as sound
from glsim.support.errors import GlsimError
from glsim.viewer.capture import Capture
from glsim.viewer.controls import Click, Controls, Request
from glsim.viewer.viewer import Viewer

_SLOWEST, _FASTEST = 1.0 / 32.0, 32.0


class WindowLoop:
    def __init__(
        self,
        runner: Runner,
        window: Window,
        capture: Capture,
        simulation: Simulation,
        timeline: Timeline,
    ) -> None:
        self._runner, self._window, self._capture = runner, window, capture
        self._run, self._simulation = runner.run, simulation
        self._pacer = Pacer(time.perf_counter, runner.speed)
        self._viewer = Viewer(simulation, runner.run, timeline)
        self._controls = Controls(self._viewer)
        self._cursor = window.cursor
        self._escaped = False
        self._broken = False  # Its update() raised, so only a replay can go on.
        self._tools: dict[Request, Callable[[], None]] = {
            Request.SLOWER: partial(self._change_speed, 0.5),
            Request.FASTER: partial(self._change_speed, 2.0),
            Request.SCREENSHOT: lambda: self._viewer.announce(capture.screenshot(self._pixels())),
            Request.RECORD: self._toggle_recording,
        }

    def play(self, arrival: Replay | None = None) -> None:
        try:
            if arrival:
                self._take_over_from(arrival)
            while not self._over:
                self._turn()
        finally:
            sound.set_paused(False)
            if self._runner.run is self._run:  # Or else a replay has taken its place.
                self._runner.end(self._simulation, self._window.view)

    @property
    def _over(self) -> bool:
        ended = self._simulation.ended or self._run.journal.ends_game_now
        return ended or self._escaped or self._window.closing or self._runner.finished

    def _turn(self) -> None:
        window, viewer, started = self._window, self._viewer, time.perf_counter()
        if self._simulation.frame.number:  # Keys wait until there is a frame to pause on.
            for request in self._controls.requests(window.poll(), window.view, window.cursor):
                self._carry_out(request)
        if self._runner.was_saved():
            self._replay(Then.PAUSE, new_code=True) if viewer.paused else self._restart()
        for _ in self._pacer.due_updates(viewer.draw_seconds):
            if not viewer.paused:
                self._step()
            self._capture.add(self._pixels)  # While paused, it records the rewinding and zooming.
        window.take_text(self._simulation.wants_text and not viewer.paused)
        viewer.draw(window, self._pacer.speed, "recording: F9 stops" * self._capture.recording)
        window.show(wait_for_refresh=self._pacer.time_to_spare() > 0.0)
        if not self._over:
            # However slow the game, the viewer's own keys and panels keep 60 turns a second.
            rest_of_turn = max(0.0, started + TIME_STEP - time.perf_counter())
            time.sleep(min(rest_of_turn, self._pacer.time_to_spare()))

    def _carry_out(self, request: Request | Click | Event) -> None:
        paused = self._viewer.paused
        match request:
            case Press():
                self._runner.press(self._simulation, request.code, request.down, request.click)
            case Scroll():
                self._runner.scroll(request.steps)
            case Typed():
                self._runner.type_text(request.text)
            case Click():
                if not self._viewer.inspected:
                    self._replay(Then.INSPECT)
                self._viewer.look_at(self._window.view, request.cursor)
            case Request.QUIT:
                self._escaped = True
            case Request.RESTART:
                self._restart()
            case Request.PAUSE | Request.STEP if not paused:
                self._set_paused(True)
            case Request.PAUSE if paused:
                paused.frame_number = self._viewer.timeline.last
                self._go_on(Then.PLAY)
            case Request.GO_ON | Request.STEP:
                self._go_on(Then.STEP if request is Request.STEP else Then.PLAY)
            case _:
                try:
                    self._tools[request]()
                except GlsimError as error:  # A key that cannot do its job says why.
                    self._viewer.announce(str(error))

    def _step(self) -> None:
        if self._over:
            return
        if not self._controls.dragging:
            self._cursor = self._window.cursor
        parted_before = self._run.journal.parted_at
        try:
            self._runner.step(self._simulation, self._window.view, self._cursor)
        except Exception as error:
            if not (self._runner.options.watch and len(self._viewer.timeline)):
                raise
            self._break_on(describe(error))
        if self._simulation.frame.number > self._viewer.timeline.last:
            self._viewer.timeline.add(self._simulation.frame)
        if not parted_before:
            self._tell_if_parted()

    def _go_on(self, then: Then) -> None:
        """Go on from the frame shown."""
        if self._viewer.rewound or self._broken:
            self._replay(then)
            return
        self._set_paused(then is not Then.PLAY)
        if then is Then.STEP:
            self._step()
            assert self._viewer.paused
            self._viewer.paused.frame_number = self._viewer.timeline.last

    def _replay(self, then: Then, *, new_code: bool = False) -> None:
        runner, viewer = self._runner, self._viewer
        if not runner.program:
            viewer.announce("only a program in a file can be replayed")
        elif not self._run.journal.holds(viewer.frame.update):
            if new_code:
                raise Restart
            viewer.announce("this run has grown too long to replay: F5 starts it again")
        else:
            replay = Replay(runner, viewer, then, self._show_progress, new_code)
            replay.attempt()
            viewer.inspection = replay.inspection
            if replay.failure:
                self._show_failure(replay.failure)

    def _show_progress(self, fraction: float) -> bool:
        events = self._window.poll()
        escapes = [e for e in events if isinstance(e, Press) and e.code == GLFW_KEY_ESCAPE]
        for escape in escapes:
            events.remove(escape)
        self._viewer.draw(
            self._window, self._pacer.speed, f"replaying, {fraction:.0%}: Esc cancels"
        )
        self._window.show(wait_for_refresh=False)
        return not (self._window.closing or any(escape.down for escape in escapes))

    def _take_over_from(self, replay: Replay) -> None:
        self._viewer.succeed(replay.viewer)
        if replay.failure:
            self._break_on(replay.failure)
            return
        if not replay.new_code:
            self._tell_if_parted()
        if self._run.journal.following and not self._run.journal.parted_at:
            self._viewer.notify(
                "Your old input plays on until you press a key."
                + " F4 clears the ghost." * self._run.journal.departed
            )
        self._go_on(replay.then)

    def _tell_if_parted(self) -> None:
        if frame := self._run.journal.parted_at:
            self._viewer.announce(
                f"the replay parted from the run at frame {frame}. Was a file edited, or does the "
                "program use the wall clock (use Timer), a random generator of its own with no "
                "seed (use RandomNumberGenerator), or the order of a set?"
            )

    def _break_on(self, failure: str) -> None:
        self._set_paused(True)
        self._broken = True
        self._show_failure(failure)

    def _show_failure(self, failure: str) -> None:
        print(failure, end="", file=sys.stderr, flush=True)
        self._viewer.fail(failure)

    def _set_paused(self, paused: bool) -> None:
        self._viewer.set_paused(paused)
        sound.set_paused(paused)
        if not paused:
            self._runner.latch.forget_taps()
        self._pacer.restart()

    def _pixels(self) -> Pixels:
        return pixels_of(self._viewer.scene(self._window.view))

    def _toggle_recording(self) -> None:
        if not self._capture.recording:
            self._capture.record(self._pixels)
        elif saved := self._capture.stop():
            self._viewer.announce(saved)

    def _change_speed(self, factor: float) -> None:
        speed = self._pacer.speed * factor
        if speed >= _SLOWEST if factor < 1.0 else speed <= _FASTEST:
            self._runner.speed = self._pacer.speed = speed
            self._pacer.restart()
        self._viewer.notify(f"speed x{self._pacer.speed:g}")

    def _restart(self) -> None:
        if self._runner.program:
            raise Restart
        self._viewer.announce("only a program in a file can be restarted")
