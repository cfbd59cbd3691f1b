"""Taking the game out of a program's file, for Headless to step."""

import os
import sys
from pathlib import Path
from typing import NoReturn

from glsim.colors import forget_changed_colors
from glsim.errors import GlsimError
from glsim.files import find_file
from glsim.frame.current import Run
from glsim.frame.simulation import Game, WindowSettings
from glsim.running.program import Program
from glsim.sound.engine import forget_singleton

# Each student has a helper.py of their own, so the last one's must go before the next loads.
_loaded: list[Program] = []


class _Reached(BaseException):
    """Carries the game out of the program, past its own handlers."""


def _stop_here(game: Game, settings: WindowSettings) -> NoReturn:
    raise _Reached(game, settings)


def _refuse_another(game: Game, _: WindowSettings) -> NoReturn:
    raise GlsimError(
        f"Headless steps one game, and this one starts {type(game).__name__} from its update(): "
        "use glsim run --headless"
    )


def load_game(name: str | os.PathLike[str], run: Run) -> tuple[Game, WindowSettings]:
    """Run a file up to its first run(), and return that game and the window that it asks for."""
    path = find_file(name)
    if path.suffix.lower() not in (".py", ".pyw"):
        raise GlsimError(f"'{Path(name).name}' is no .py file. For C++, first use glsim port")
    while _loaded:
        _loaded.pop().unload()
    _loaded.append(Program(path))
    forget_changed_colors()
    forget_singleton()
    arguments, sys.argv, run.play = sys.argv, [str(path)], _stop_here
    try:
        with run.made_current():
            _loaded[0].execute()
    except _Reached as reached:
        return reached.args[0], reached.args[1]
    except SystemExit:
        pass
    finally:
        sys.argv, run.play = arguments, _refuse_another
    raise GlsimError(f"{path.name} started no game: one starts with MyGame().run()")
