"""A program's file, held at its first run() so that Headless can step that game.

The file runs in a thread of its own, which waits there. Unwinding it instead would close what
it has opened around run().
"""

import os
import queue
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar, NoReturn

from glsim.colors import forget_changed_colors
from glsim.frame.current import Run
from glsim.frame.simulation import Game, WindowSettings
from glsim.running.program import Program
from glsim.sound.engine import forget_singleton
from glsim.support.errors import GlsimError
from glsim.support.files import find_file

_SECONDS_TO_TIDY_UP = 2.0


class HeldProgram:
    # Each student has a helper.py of their own, so the last one's must go before the next loads.
    _latest: ClassVar[Program | None] = None

    def __init__(self, name: str | os.PathLike[str], run: Run) -> None:
        self._path = path = find_file(name).resolve()
        if path.suffix.lower() not in (".py", ".pyw"):
            raise GlsimError(f"'{path.name}' is no .py file. For C++, first use glsim port")
        if HeldProgram._latest:
            HeldProgram._latest.unload()
        forget_changed_colors()
        forget_singleton()
        self._run, run.play = run, self._wait_at_run
        self._surroundings = sys.modules["__main__"], [str(path)], path.parent
        self._outcomes: queue.Queue[tuple[Game, WindowSettings] | Exception] = queue.Queue()
        self._released = threading.Event()
        self._thread = threading.Thread(target=self._execute, daemon=True)
        with self.entered():
            self._thread.start()
            outcome = self._outcomes.get()
        if isinstance(outcome, Exception):
            raise outcome
        self.game, self.settings = outcome

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Give the program its own __main__, arguments and current folder."""
        self._swap_surroundings()
        try:
            with self._run.made_current():
                yield
        finally:
            self._swap_surroundings()

    def _swap_surroundings(self) -> None:
        main, arguments, folder = self._surroundings
        self._surroundings = sys.modules["__main__"], sys.argv, Path.cwd()
        sys.modules["__main__"], sys.argv = main, arguments
        os.chdir(folder)

    def release(self) -> None:
        """Let its `with` and `finally` blocks end. The lines after run() never run."""
        if not self._released.is_set():
            with self.entered():
                self._released.set()
                self._thread.join(_SECONDS_TO_TIDY_UP)

    def _execute(self) -> None:
        outcome: Exception = GlsimError(
            f"{self._path.name} started no game: one starts with MyGame().run()"
        )
        try:
            HeldProgram._latest = Program(self._path)
            HeldProgram._latest.execute()
        except Exception as error:
            outcome = error
        except SystemExit:
            pass
        self._outcomes.put(outcome)

    def _wait_at_run(self, game: Game, settings: WindowSettings) -> NoReturn:
        if threading.current_thread() is not self._thread:
            raise GlsimError(
                f"Headless steps one game, and this one starts {type(game).__name__} from its "
                "update(): use glsim run --headless"
            )
        self._outcomes.put((game, settings))
        self._released.wait()
        raise SystemExit
