"""A whole program under the runner: its window, each game that it starts, and its restarts."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from glsim.colors import forget_changed_colors
from glsim.drawing.viewport import View
from glsim.errors import GlsimError, forget_warnings
from glsim.frame.current import current
from glsim.frame.options import Options
from glsim.frame.simulation import Game, WindowSettings
from glsim.interrupts import interruptible
from glsim.random_numbers import seed_run
from glsim.running.program import Program, Restart
from glsim.running.runner import Runner
from glsim.running.tracebacks import describe, trim_traceback
from glsim.sound import output as sound

if TYPE_CHECKING:
    from glsim.hosts.window import Window

INTERRUPTED = 130  # the exit status after Ctrl-C


class Launcher:
    def __init__(self, options: Options, program: Program | None) -> None:
        self.runner = Runner(options, program)
        self.runner.run.play = self.play
        self.games_started = 0
        self._options, self._program = options, program
        self._window: Window | None = None

    @contextmanager
    def activated(self) -> Iterator[None]:
        """In this block, each Game2D.run() plays in its window and by its options."""
        with interruptible(), self.runner.run.made_current():
            try:
                with closing(self.runner):
                    yield
            finally:
                self._close_window()

    def run_program(self) -> None:
        """Run the program from its first line, and again at each restart."""
        while True:
            with suppress(Restart):
                self._execute()
                return

    def _execute(self) -> None:
        assert self._program
        runner = self.runner
        sound.stop_all()
        forget_warnings()
        if self.games_started:
            forget_changed_colors()
        runner.run = current.run = runner.run.afresh()
        if self._options.seed is not None:
            seed_run(self._options.seed)
        if self._options.watch:
            self._program.mark_loaded()
        updates_before, restarted = runner.updates, self._window is not None
        try:
            self._program.execute()
            if self._options.watch and runner.updates == updates_before:
                raise GlsimError("the program ended without calling run()")
        except Exception as error:
            failed_to_restart = restarted and runner.updates == updates_before
            if runner.finished or not (self._options.watch or failed_to_restart):
                raise
            self._wait_for_a_fix(error)

    def _wait_for_a_fix(self, error: Exception) -> None:
        from glsim.running.window_loop import show_error

        assert self._program
        window = self._window or self._window_for(WindowSettings(self._program.path.name))
        print(describe(error), end="", file=sys.stderr, flush=True)
        sound.stop_all()
        self._program.watch_imports(error)
        show_error(self.runner, window, describe(error))
        raise SystemExit(1)

    def play(self, game: Game, settings: WindowSettings) -> None:
        if self.runner.finished:  # A program that starts game after game would never end.
            raise SystemExit(0)
        simulation = self.runner.start(game)
        self.games_started += 1
        if self._options.headless:
            self.runner.play_through(simulation, View(self._options.size or settings.size))
            return
        from glsim.running.window_loop import WindowLoop  # Loads GLFW.

        if self._program and self._options.watch:
            self._program.watch_imports()
        self.runner.run.silent = False  # Even if a Headless was never closed.
        WindowLoop(self.runner, self._window_for(settings), simulation).play()
        if not self.runner.run.simulation:  # It was not started from a menu.
            self._close_window()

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


def launch(game: Game, settings: WindowSettings) -> None:
    """Game2D.run() with no `glsim run` around the program."""
    program = Program.running_now()
    launcher = Launcher(Options(), program)
    try:
        with launcher.activated():
            with suppress(Restart):
                launcher.play(game, settings)
                return
            launcher.run_program()
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
    except Exception as error:
        if isinstance(error, GlsimError) and program:
            raise SystemExit(f"glsim: {error}") from None
        trim_traceback(error)
        raise
    raise SystemExit(0)  # The restarted program has already run the lines after run().
