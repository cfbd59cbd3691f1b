"""A whole program under the runner: its window, each game that it starts, and its restarts."""

import atexit
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from glsim.colors import forget_changed_colors
from glsim.drawing.viewport import View
from glsim.frame.current import current
from glsim.frame.options import Options
from glsim.frame.simulation import Game, Simulation, WindowSettings
from glsim.random_numbers import seed_run
from glsim.rewind.timeline import Timeline
from glsim.running.console import remembering_input
from glsim.running.loose_ends import flush_open_files, has_tidying_to_do
from glsim.running.program import Program, Restart
from glsim.running.runner import Runner
from glsim.running.tracebacks import describe, trim_traceback
from glsim.sound import output as sound
from glsim.sound.engine import forget_singleton
from glsim.support.errors import GlsimError, forget_warnings, tell
from glsim.support.interrupts import interruptible
from glsim.viewer.capture import Capture

if TYPE_CHECKING:
    from glsim.hosts.window import Window
    from glsim.running.replay import Replay

INTERRUPTED = 130  # the exit status after Ctrl-C


class Launcher:
    def __init__(self, options: Options, program: Program | None) -> None:
        self.runner = Runner(options, program)
        self.runner.run.play = self.play
        self.games_started = 0
        self.restart: Restart | None = None  # kept in case a bare `except:` swallows it
        self._options, self._program = options, program
        self._capture = Capture(program.path.stem if program else "glsim")
        self._window: Window | None = None

    @contextmanager
    def activated(self) -> Iterator[None]:
        """In this block, each Game2D.run() plays in its window and by its options."""
        with interruptible(), self.runner.run.made_current(), remembering_input():
            try:
                with closing(self.runner):
                    yield
            finally:
                self._close_window()

    def run_program(self) -> None:
        """Run the program from its first line, and again at each restart."""
        while True:
            restart, self.restart = self.restart, None
            try:
                self._execute(*restart.args if restart else ())
            except Restart as again:
                self.restart = again.with_traceback(None)  # Lets the old program go.
            if not self.restart:
                return

    def _execute(self, replay: "Replay | None" = None) -> None:
        assert self._program
        runner = self.runner
        updates_before, restarted = runner.updates, self._window is not None
        try:
            if replay:
                replay.execute(over_the_old=False)
                return
            self._start_afresh()
            self._program.execute()
            if self._options.watch and runner.updates == updates_before:
                raise GlsimError("the program ended without calling run()")
        except Exception as error:
            failed_to_restart = restarted and runner.updates == updates_before
            if runner.finished or not (self._options.watch or failed_to_restart):
                raise
            self._wait_for_a_fix(error)
            raise Restart(replay if replay and replay.awaits_a_fix else None) from None

    def _start_afresh(self) -> None:
        if self.games_started:
            flush_open_files()  # Or the old program's would be written after the new one's.
        self._stop_recording()
        sound.stop_all()
        forget_warnings()
        if self.games_started:
            forget_changed_colors()
            forget_singleton()
        if self._options.seed is not None:
            seed_run(self._options.seed)
        if self._program and self._options.watch:
            self._program.mark_loaded()
        self.runner.run = current.run = self.runner.run.afresh()

    def _wait_for_a_fix(self, error: Exception) -> None:
        from glsim.running.error_page import show_error

        assert self._program
        window = self._window or self._window_for(WindowSettings(self._program.path.name))
        print(describe(error), end="", file=sys.stderr, flush=True)
        sound.stop_all()
        self._program.watch_imports(error)
        if not show_error(self.runner, window, describe(error)):
            raise SystemExit(1)

    def play(self, game: Game, settings: WindowSettings) -> None:
        if self.runner.finished:  # A program that starts game after game would never end.
            raise SystemExit(0)
        if self.restart:
            raise self.restart
        simulation = self.runner.start(game)
        self.games_started += 1
        if self._options.headless:
            self.runner.play_through(simulation, View(self._options.size or settings.size))
            return
        try:
            self._play_in_window(simulation, settings)
        except Restart as restart:
            self.restart = restart
            raise

    def _play_in_window(self, simulation: Simulation, settings: WindowSettings) -> None:
        from glsim.running.window_loop import WindowLoop  # Loads GLFW.

        runner, replay = self.runner, self.runner.replay
        timeline = Timeline(self._options.rewind_megabytes)
        arrival = replay if replay and replay.catch_up(simulation, timeline) else None
        if not runner.replay:  # Or else this game ended before the frame that is sought.
            if self._program and self._options.watch:
                self._program.watch_imports()
            runner.run.silent = False  # Even if a Headless was never closed.
            window = self._window_for(settings)
            WindowLoop(runner, window, self._capture, simulation, timeline).play(arrival)
            if not runner.run.simulation:  # It was not started from a menu.
                self._close_window()
        if not simulation.ended:  # A replay reaches the game's own quit() unaided.
            runner.run.journal.end_game()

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
            with closing(window):
                self._stop_recording()

    def _stop_recording(self) -> None:
        if saved := self._capture.stop():
            tell(saved)


def launch(game: Game, settings: WindowSettings) -> None:
    """Game2D.run() with no `glsim run` around the program."""
    program = Program.running_now()
    launcher = Launcher(Options(), program)
    launcher.runner.run.journal = current.idle.journal  # It began when glsim was imported.
    with ExitStack() as running:
        running.enter_context(_ending_as_a_script(program))
        running.enter_context(launcher.activated())
        try:
            launcher.play(game, settings)
            return
        except Restart:
            if has_tidying_to_do():
                _after_the_script(launcher, running.pop_all())
                raise
        launcher.run_program()
    raise SystemExit(0)  # The restarted program has already run the lines after run().


@contextmanager
def _ending_as_a_script(program: Program | None) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
    except Exception as error:
        if isinstance(error, GlsimError) and program:
            raise SystemExit(f"glsim: {error}") from None
        trim_traceback(error)
        raise


def _after_the_script(launcher: Launcher, running: ExitStack) -> None:
    """Restart once the exception has unwound the whole script, or been swallowed on its way."""

    def restart(*_: object) -> None:
        atexit.unregister(restart)
        try:
            with running:
                launcher.run_program()
        except Exception as error:
            raise SystemExit(describe(error).rstrip()) from None

    def restart_and_exit(*_: object) -> None:
        restart()
        raise SystemExit(0)

    sys.excepthook = restart_and_exit
    atexit.register(restart)
