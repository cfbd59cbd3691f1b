"""A program's file, held at its first run() so that Headless can step that game.

The file runs in a thread of its own, which waits there. Unwinding it instead would close what
it has opened around run().
"""

import os
import queue
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import NoReturn

from glsim.frame.current import Run
from glsim.frame.simulation import Game, WindowSettings
from glsim.running.program import Execution, Program
from glsim.support.errors import GlsimError
from glsim.support.files import find_file

_SECONDS_TO_TIDY_UP = 2.0


@dataclass
class HeldGame:
    """A game that the caller has built. It shares the caller's state, so there is none to swap."""

    game: Game
    settings: WindowSettings

    def entered(self) -> AbstractContextManager[None]:
        return nullcontext()

    def release(self) -> None:
        """There is no file to end."""


class HeldProgram:
    """Its `game` may be stepped inside `entered()`. Outside, the program has changed nothing."""

    def __init__(self, name: str | os.PathLike[str], run: Run) -> None:
        path = find_file(name).resolve()
        if path.suffix.lower() not in (".py", ".pyw"):
            raise GlsimError(f"'{path.name}' is no .py file. For C++, first use glsim port")
        self._execution = Execution(Program(path, folder=path.parent))
        self._run, run.play, run.nested = run, self._wait_at_run, True
        self._outcomes: queue.Queue[tuple[Game, WindowSettings] | Exception] = queue.Queue()
        self._released = threading.Event()
        self._thread = threading.Thread(target=self._execute, daemon=True)
        with self.entered():
            self._thread.start()
            outcome = self._outcomes.get()
        if isinstance(outcome, Exception):
            self.release()
            raise outcome
        self.game, self.settings = outcome

    @contextmanager
    def entered(self) -> Iterator[None]:
        with self._execution.entered(), self._run.made_current():
            yield

    def release(self) -> None:
        """Let its `with` and `finally` blocks and its exit handlers run, but not its last lines."""
        if self._released.is_set():
            return
        with self._run.made_current():
            self._execution.enter()
            self._released.set()
            self._thread.join(_SECONDS_TO_TIDY_UP)
            self._execution.abandon(free_objects=False)  # The grader may still read them.

    def _execute(self) -> None:
        name = self._execution.program.path.name
        outcome: Exception = GlsimError(f"{name} started no game: one starts with MyGame().run()")
        try:
            self._execution.run_file()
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
