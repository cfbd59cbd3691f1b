"""The one loop: it plays every game, in a window, without one, or unseen in a replay."""

import sys
import time
import unicodedata
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from glsim.drawing.viewport import View
from glsim.frame.clock import TIME_STEP
from glsim.frame.current import Run, current
from glsim.frame.journal import Journal
from glsim.frame.options import Options
from glsim.frame.simulation import Game, Simulation, WindowSettings
from glsim.hosts.offscreen import pixels_of
from glsim.input.latch import Cursor, Latch, Snapshot
from glsim.input.script import scripted_changes
from glsim.keys import GLFW_KEY_ESCAPE, GLFW_KEY_G
from glsim.overlay.scene import layers_of
from glsim.plots.sliders import Sliders
from glsim.render.atlas import Pixels
from glsim.rewind.replay import Afresh, Replay, Restart, Then
from glsim.rewind.timeline import Timeline
from glsim.rewind.tracing import Watcher
from glsim.running import terminal
from glsim.running.mistakes import warn_if_in_pixels
from glsim.running.outputs import Outputs
from glsim.running.tracebacks import describe, program_catches
from glsim.sound import output as sound
from glsim.support.errors import GlsimError

if TYPE_CHECKING:
    from glsim.running.launcher import Launcher
    from glsim.viewer.controls import Controls
    from glsim.viewer.viewer import Viewer


class Runner:
    """Holds what outlasts a restart: the options, the keys, the output files and the window.

    `launcher` is there if the game comes from a file, which can then be run again.
    """

    def __init__(self, options: Options, launcher: "Launcher | None" = None) -> None:
        self.options, self._launcher = options, launcher
        self.updates = 0  # not counting those of replays
        # Games share it, or a menu would miss the release of the key that started one.
        self.latch = Latch(live=not options.headless)
        self.viewer: Viewer | None = None  # while there is a window
        self.restart: Replay | Afresh | None = None  # while the old program is unwinding
        self.replay: Replay | None = None  # while the new one is catching up
        self._controls: Controls | None = None
        self._outputs = Outputs(options)
        self._outer = outer = current.run
        self._escapes = {p.first - 1 for p in options.presses if p.code == GLFW_KEY_ESCAPE}
        self._latest: Simulation | None = None
        self.run = self.new_run(Sliders(options.sliders))
        self.run.play = outer.play
        self.run.nested = outer.nested or outer.simulation is not None
        if options.headless and not self.run.nested:
            sound.set_silent(True)  # Also between its steps.

    def new_run(self, sliders: Sliders) -> Run:
        options, start = self.options, Snapshot(sliders=sliders.chosen)
        journal = Journal(start, keeping=not options.headless, fixed_clock=options.fixed_clock)
        return Run(options, sliders, journal=journal, silent=options.headless)

    def play(self, game: Game, settings: WindowSettings) -> None:
        """What Game2D.run() does."""
        if self.restart:  # A bare `except:` has swallowed it.
            raise Restart
        if self.finished:  # A program that starts game after game would never end.
            raise SystemExit(0)
        simulation = self.start(game)
        if self.options.headless:
            self.play_through(simulation, View(self.options.size or settings.size))
            return
        timeline = Timeline(self.options.rewind_megabytes)
        timeline.add(simulation.frame)
        self._catch_up(simulation, timeline)
        if not self.replay:  # Or else this game has ended before the frame that is sought.
            self.play_in_window(simulation, timeline, settings)
        if not simulation.ended:  # A replay reaches the game's own quit() unaided.
            self.run.journal.end_game()

    def play_through(self, simulation: Simulation, view: View) -> None:
        """Step as fast as it goes, to the last frame that the options ask for."""
        try:
            while not (self.finished or simulation.ended):
                self.step(simulation, view, view.middle)
        finally:
            self._keep_last_frame(simulation, view)

    def play_in_window(
        self, simulation: Simulation, timeline: Timeline, settings: WindowSettings, error: str = ""
    ) -> None:
        """Turn the loop until the game ends. Given an `error`, show only that."""
        viewer, controls = self._window_for(settings)
        self.run.silent = False  # Even if a Headless was never closed.
        try:
            with viewer.playback.showing(self.run, simulation, timeline, error):
                while not self._is_over(viewer):
                    self._turn(viewer, controls)
                if viewer.playback.is_stopped:
                    raise SystemExit(1)
        finally:
            self._keep_last_frame(simulation, viewer.window.view)
        if not self.run.simulation:  # It was not started from a menu.
            self.close_window()

    def _turn(self, viewer: "Viewer", controls: "Controls") -> None:
        """Read the user's input, run the updates that are due, and draw."""
        started, playback = time.perf_counter(), viewer.playback
        controls.read_input(saved=bool(self._launcher and self._launcher.was_saved()))
        if playback.restart:
            self.restart, playback.restart = playback.restart, None
            raise Restart
        if playback.step_wanted:
            self._step_in_window(viewer, controls.cursor)
        for _ in playback.pacer.due_updates(viewer.draw_seconds):
            if not playback.paused:
                self._step_in_window(viewer, controls.cursor)
            viewer.record()
        viewer.draw()
        if not self._is_over(viewer):
            # However slow the game, the viewer's own keys and panels keep 60 turns a second.
            rest_of_turn = max(0.0, started + TIME_STEP - time.perf_counter())
            time.sleep(min(rest_of_turn, playback.pacer.time_to_spare()))

    def _step_in_window(self, viewer: "Viewer", cursor: Cursor) -> None:
        if self._is_over(viewer):
            return
        self.run.journal.fixed_clock = self.options.fixed_clock or viewer.is_recording
        try:
            with viewer.playback.watching_update() as tracer:
                self.step(viewer.playback.simulation, viewer.window.view, cursor, tracer)
        except Exception as error:
            pauses = self.options.pause_on_error or self.options.watch
            if not pauses or isinstance(error, GlsimError) or program_catches(error):
                raise
            viewer.playback.stop_on(error, describe(error))

    def step(
        self, simulation: Simulation, view: View, cursor: Cursor, watcher: Watcher | None = None
    ) -> None:
        """Run one update on the user's input, and add it to the output files."""
        for code, down in scripted_changes(self.options.presses, self.updates + 1):
            self.press(simulation, code, down)
        takes_text = simulation.wants_text or simulation.frame.number == 0
        given = self.latch.snapshot(
            cursor, view.logical_size, self.run.sliders.chosen, takes_text=takes_text
        )
        if self.run.journal.following and (
            given.down or given.wheel or given.text or given.buttons
        ):
            self.run.journal.take_over()
        self._update(simulation, given, watcher)
        self.updates += 1
        self._latest = simulation
        if simulation.frame.number == 1:
            warn_if_in_pixels(simulation.frame.drawing, view.size)
        if self.updates == 1 and self._launcher:
            self.run.sliders.refuse_unclaimed(may_yet_appear=self._launcher.mentions)
        self._outputs.add(self.run.plots.plotted, partial(self.pixels, simulation, view))

    def _update(self, simulation: Simulation, given: Snapshot, watcher: Watcher | None) -> None:
        with self.run.made_current(), watcher.around_update() if watcher else nullcontext():
            self.run.step(simulation, given, watcher)
            sound.advance(TIME_STEP)

    def _catch_up(self, simulation: Simulation, timeline: Timeline) -> None:
        """In a replay, step this game on the journal's input, to its end or to the frame sought."""
        journal, viewer, launcher = self.run.journal, self.viewer, self._launcher
        while (replay := self.replay) and viewer and launcher:
            if not replay.ends_at(simulation) and (simulation.ended or journal.ends_game_now):
                return
            if replay.ends_at(simulation) or not journal.following or self._cancels(replay):
                launcher.arrive()
                return
            if replay.new_code and replay.ends_at(simulation, updates_ahead=1):
                terminal.unmute()  # A print() may just have been added.
            tracer = viewer.playback.tracer_in_replay(replay, simulation)
            try:
                self._update(simulation, simulation.frame.input, tracer)
            except Exception as error:
                if not self.replay or program_catches(error):
                    raise
                replay.error = error, describe(error)
                launcher.arrive()
                return
            timeline.add(simulation.frame)
            if tracer:
                viewer.playback.inspector.add_live(tracer.finish())

    def _cancels(self, replay: Replay) -> bool:
        assert self.viewer and self._controls
        drew = self.viewer.draw_progress(self.run.journal.updates / max(replay.update, 1))
        if drew and (self._controls.takes_escape() or self.viewer.window.closing):
            replay.then = Then.PAUSE
            return True
        return False

    @property
    def finished(self) -> bool:
        escaped = self.updates in self._escapes and (not self._latest or self._latest.viewer_keys)
        return escaped or self.updates >= (self.options.frames or sys.maxsize)

    def _is_over(self, viewer: "Viewer") -> bool:
        ended = viewer.playback.simulation.ended or self.run.journal.ends_game_now
        return ended or viewer.playback.quitting or viewer.window.closing or self.finished

    def start(self, game: Game) -> Simulation:
        if self.run is not current.idle:  # The game was built before there was a run.
            early, current.idle.sliders = current.idle.sliders.declared, Sliders({})
            for name, slider in early.items():
                self.run.sliders.declare(name, slider)
        self._latest = simulation = self.run.start(game)
        may_not_end = self._escapes and not (self.options.frames or simulation.viewer_keys)
        if self.options.headless and may_not_end:
            raise GlsimError(
                "this game keeps Esc for itself, so it might never end: add --frames N"
            )
        return simulation

    def press(
        self, simulation: Simulation, code: int, down: bool, cursor: Cursor | None = None
    ) -> None:
        """The game's keys and buttons all come this way: from a window, a script or Headless."""
        g_came_up = self.latch.change(code, down, cursor) and code == GLFW_KEY_G and not down
        if g_came_up and simulation.viewer_keys and not simulation.wants_text:
            simulation.grid_toggled = not simulation.grid_toggled

    def type_text(self, text: str) -> None:
        self.latch.text += unicodedata.normalize("NFC", text)

    def pixels(self, simulation: Simulation, view: View) -> Pixels:
        return pixels_of(layers_of(simulation, self.run.plots, view))

    def _keep_last_frame(self, simulation: Simulation, view: View) -> None:
        if simulation.frame.number:
            self._outputs.add_last(partial(self.pixels, simulation, view))

    def _window_for(self, settings: WindowSettings) -> tuple["Viewer", "Controls"]:
        from glsim.hosts.window import Window  # Loads GLFW.
        from glsim.viewer.controls import Controls
        from glsim.viewer.viewer import Viewer

        if self.options.size:
            settings = replace(settings, size=self.options.size, full_screen=False)
        if not (self.viewer and self._controls):
            self.viewer = Viewer(Window(settings), self.options, self.latch, self._launcher)
            self._controls = Controls(self.viewer, self)
        self.viewer.settings = settings
        self.viewer.window.adopt(settings)
        return self.viewer, self._controls

    def forget_game(self) -> None:
        self._latest = None

    def close_window(self) -> None:
        viewer, self.viewer, self._controls = self.viewer, None, None
        if viewer:
            viewer.close()

    def close(self) -> None:
        """Finish the files, stop the run's sounds, and give the speakers back."""
        self.run.non_finite.finish()
        try:
            self._outputs.close()
        finally:
            with self.run.made_current():
                sound.stop_all()
            self._outer.silent = self._outer.options.headless or self._outer.nested
            self.close_window()
