"""Joining a program, a host and the outputs, from the first frame to the last restart."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from glsim.colors import forget_changed_colors
from glsim.drawing.viewport import View
from glsim.errors import GlsimError, forget_warnings
from glsim.frame.options import Options
from glsim.frame.probes import Probes, collecting
from glsim.frame.simulation import Game, Simulation, WindowSettings
from glsim.hosts.offscreen import offscreen
from glsim.input import play_script
from glsim.keys import GLFW_KEY_ESCAPE
from glsim.overlay.scene import layers_of
from glsim.random_numbers import seed_run
from glsim.render.atlas import Pixels
from glsim.running.outputs import Outputs
from glsim.running.program import Program
from glsim.running.tracebacks import describe, trim_traceback
from glsim.sound import output as sound
from glsim.viewer.timeline import Timeline

if TYPE_CHECKING:
    from glsim.hosts.window import Window

INTERRUPTED = 130  # the exit status after Ctrl-C


class _Restart(BaseException):
    """Unwinds the program. Not an Exception, so that its own handlers let it pass."""


class Runner:
    """While it is `active`, each Game2D.run() plays in its window and by its options."""

    active: "Runner | None" = None

    def __init__(self, program: Program | None, options: Options) -> None:
        self.name = program.path.stem if program else "glsim"
        self.speed = options.speed
        self.updates = 0
        self.games_started = 0
        self._program = program
        self._options = options
        self._outputs = Outputs(options)
        self._probes = Probes(options.sliders)
        self._window: Window | None = None
        self._games_playing = 0
        escapes = [press.first - 1 for press in options.presses if press.code == GLFW_KEY_ESCAPE]
        self._last_update = min([*escapes, options.frames or sys.maxsize])
        if options.headless and self._outputs.need_pixels:
            offscreen()

    @contextmanager
    def activated(self) -> Iterator[None]:
        Runner.active = self
        sound.set_silent(self._options.headless)
        try:
            yield
        finally:
            Runner.active = None
            sound.stop_all()
            self._close_window()
            self._outputs.close()

    def run_program(self) -> None:
        """Run the program from its first line, and again at each restart."""
        while True:
            try:
                self._execute()
            except _Restart:
                continue
            return

    def _execute(self) -> None:
        assert self._program
        sound.stop_all()
        forget_warnings()
        if self.games_started:
            forget_changed_colors()
        self._probes = self._probes.for_restart()
        if self._options.seed is not None:
            seed_run(self._options.seed)
        if self._options.watch:
            self._program.mark_loaded()
        updates_before, restarted = self.updates, self._window is not None
        try:
            with collecting(self._probes):
                self._program.execute()
            if self._options.watch and self.updates == updates_before:
                raise GlsimError("the program ended without calling run()")
        except Exception as error:
            failed_to_restart = restarted and self.updates == updates_before
            if self.finished or not (self._options.watch or failed_to_restart):
                raise
            self._wait_for_a_fix(error)

    def _wait_for_a_fix(self, error: Exception) -> None:
        from glsim.viewer.viewer import show_error

        assert self._program
        window = self._window or self._window_for(WindowSettings(self._program.path.name))
        print(describe(error), end="", file=sys.stderr, flush=True)
        sound.stop_all()
        self._program.watch_imports(error)
        remedy = "Save the program" if self._options.watch else "Mend it, and press F5"
        show_error(window, describe(error), f"{remedy} to run it again.", self)
        raise SystemExit(1)

    def play(self, game: Game, settings: WindowSettings) -> None:
        if self.finished:  # A program that starts game after game would never end.
            raise SystemExit(0)
        simulation = Simulation(game, self._probes)
        self.games_started += 1
        self._games_playing += 1
        try:
            if self._options.headless:
                self._view = View(self._options.size or settings.size)
                while not self.finished:
                    self.step(simulation, self._view, self._view.middle)
            else:
                self._play_in_window(simulation, settings)
        finally:
            self._games_playing -= 1
            if simulation.frame.number:
                self._outputs.add_last(partial(self._pixels, simulation))
        if not self._games_playing:
            self._close_window()

    def _play_in_window(self, simulation: Simulation, settings: WindowSettings) -> None:
        from glsim.viewer.viewer import Viewer  # Loads GLFW.

        window = self._window_for(settings)
        if self._program and self._options.watch:
            self._program.watch_imports()
        timeline = Timeline(self._options.rewind_megabytes)
        Viewer(window, simulation, self, timeline, _about(simulation.game)).play()

    def _window_for(self, settings: WindowSettings) -> "Window":
        from glsim.hosts.window import Window

        if self._options.size:
            settings = replace(settings, size=self._options.size, full_screen=False)
        self._window = self._window or Window(settings)
        self._window.adopt(settings)
        return self._window

    def _close_window(self) -> None:
        window, self._window = self._window, None
        if window:
            window.close()

    @property
    def finished(self) -> bool:
        return self.updates >= self._last_update

    def step(self, simulation: Simulation, view: View, cursor: tuple[float, float]) -> None:
        self._view = view
        play_script(self._options.presses, self.updates + 1, simulation.latch)
        simulation.step(cursor, view.logical_size)
        self.updates += 1
        if self.updates == 1 and self._program:
            self._probes.refuse_unclaimed(may_yet_appear=self._program.mentions)
        self._outputs.add(simulation, partial(self._pixels, simulation))

    def check_settings(self) -> None:
        """At the end of the run, refuse a --set name whose slider never came."""
        self._probes.refuse_unclaimed()

    def _pixels(self, simulation: Simulation) -> Pixels:
        return (self._window or offscreen()).pixels(layers_of(simulation, self._view))

    def restart(self) -> None:
        if not self._program:
            raise GlsimError("only a program in a file can be restarted")
        raise _Restart

    def restart_if_saved(self) -> None:
        if self._options.watch and self._program and self._program.was_saved():
            raise _Restart


def _about(game: Game) -> str:
    """Return the program's docstring, or else that of the game's module or class."""
    owners = (sys.modules.get("__main__"), sys.modules.get(type(game).__module__), type(game))
    own = (getattr(owner, "__doc__", None) for owner in owners)
    return inspect.cleandoc(next(filter(None, own), ""))


def run_game(game: Game, settings: WindowSettings) -> None:
    """Game2D.run(). Without `glsim run` around the program, this call stands in for it."""
    if Runner.active:
        Runner.active.play(game, settings)
        return
    program = Program.running_now()
    runner = Runner(program, Options())
    try:
        with runner.activated():
            try:
                runner.play(game, settings)
                return
            except _Restart:
                pass
            runner.run_program()
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
    except Exception as error:
        if isinstance(error, GlsimError) and program:
            raise SystemExit(f"glsim: {error}") from None
        trim_traceback(error)
        raise
    raise SystemExit(0)  # The restarted program has already run the lines after run().
