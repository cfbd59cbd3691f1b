"""Headless: step a game without a window, to test it."""

import io
import os
import unicodedata
import weakref
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from glsim.drawing.arguments import as_number, wrong
from glsim.drawing.viewport import View, checked_size
from glsim.frame.current import Run
from glsim.frame.options import Options
from glsim.frame.probes import checked_settings
from glsim.game import Game2D, settings_of
from glsim.input.codes import key_code, whole_number
from glsim.keys import GLFW_MOUSE_BUTTON_LAST
from glsim.plots.curves import Plots
from glsim.plots.sliders import Button
from glsim.running.loading import HeldGame, HeldProgram
from glsim.support.errors import GlsimError, forget_warnings
from glsim.vectors import PointLike, vec2


def _key_or_button(code: int) -> int:
    code = whole_number(code, "a key or button such as GLFW_KEY_R")
    return code if 0 <= code <= GLFW_MOUSE_BUTTON_LAST else key_code(code)


def hold(game: Game2D | str | os.PathLike[str], run: Run) -> HeldGame | HeldProgram:
    """Make a game ready to step, whether it is given as an object or as a file."""
    if isinstance(game, str | os.PathLike):
        return HeldProgram(game, run)
    forget_warnings()
    return HeldGame(game, settings_of(game))


class Headless:
    """A silent, unpaced run of a game. It needs OpenGL only when asked for pixels.

    `game` is a Game2D, or the name of a program's file, which is run up to its run(). `size` is
    the window's, in place of the game's own. `sliders` sets sliders by name.

        with Headless("student.py", sliders={"restitution": 1.0}) as run:
            run.press(GLFW_KEY_SPACE)
            run.step(600)
            print(run.game.score, run.history("energy").max())
    """

    def __init__(
        self,
        game: Game2D | str | os.PathLike[str],
        size: tuple[int, int] | None = None,
        sliders: Mapping[str, float] | None = None,
    ) -> None:
        from glsim.running.runner import Runner  # Slow to import.

        size = None if size is None else checked_size(size)
        options = Options(headless=True, size=size, sliders=checked_settings(sliders or {}))
        self._runner = Runner(options)
        self._runner.run.plots = Plots(keep_all=True)
        with ExitStack() as if_it_fails:
            if_it_fails.callback(self._runner.close)
            self._held = held = hold(game, self._runner.run)
            if isinstance(held, HeldProgram):
                weakref.finalize(self, held.release)
            with held.entered():
                self._simulation = self._runner.start(held.game)
            if_it_fails.pop_all()
        self._view = View(size or held.settings.size)
        self._cursor = self._view.middle
        self.game: Any = held.game  # the object that is being stepped
        self.ended = False  # whether it has called quit() or, in a file, exit()

    @property
    def frame(self) -> int:
        """How many updates have run."""
        return self._simulation.frame.number

    @property
    def plots(self) -> dict[str, float]:
        """What the last update passed to plot()."""
        return dict(self._runner.run.plots.plotted)

    def history(self, name: str) -> NDArray[np.float64]:
        """Return what plot() got under that name in each frame so far, or NaN."""
        return self._runner.run.plots.whole_history(name)

    def step(self, frames: int = 1) -> Self:
        """Call update() that many times, or until the game quits."""
        if frames < 0:
            raise ValueError(f"step: frames must be 0 or more, not {frames}")
        try:
            with self._held.entered():
                for _ in range(frames):
                    if self._simulation.ended:
                        break
                    self._runner.step(self._simulation, self._view, self._cursor)
        except SystemExit:
            if isinstance(self._held, HeldGame):
                raise
            self._simulation.ended = True  # A student's exit() must not end the grader.
        self.ended = self._simulation.ended
        return self

    def press(self, key: int) -> None:
        """Hold a key or mouse button down, from the next update."""
        self._runner.press(self._simulation, _key_or_button(key), True)

    def release(self, key: int) -> None:
        """Let a key or mouse button up. Straight after press(), that is a tap."""
        self._runner.press(self._simulation, _key_or_button(key), False)

    def scroll(self, steps: float) -> None:
        """Turn the wheel by that many notches, up if positive, for the next update."""
        self._runner.latch.wheel += as_number("scroll", "steps", steps)

    def type_text(self, text: str) -> None:
        """Give the next update this text from getTypedText(). No key is pressed."""
        if not isinstance(text, str):
            raise wrong("type_text", "text", "a str", text)
        self._runner.type_text(text)

    def click_button(self, name: str) -> None:
        """Make button(name) true in the next update."""
        if not isinstance(name, str):
            raise wrong("click_button", "name", "a str", name)
        name, declared = unicodedata.normalize("NFC", name), self._runner.run.sliders.declared
        buttons = [known for known, control in declared.items() if isinstance(control, Button)]
        if self.frame and name not in buttons:
            listed = ", ".join(map(repr, buttons)) or "none"
            raise GlsimError(f"there is no button '{name}' to click. The buttons: {listed}.")
        self._runner.latch.buttons |= {name}

    def move_cursor(self, position: PointLike) -> None:
        """Put the cursor where getCursorPos() will return `position` in the usual view."""
        (x, y), (width, height) = vec2(position), self._view.size
        self._cursor = (0.5 * (x * height / width + 1) * (width - 1), 0.5 * (1 - y) * (height - 1))

    def pixels(self) -> NDArray[np.uint8]:
        """Return the last frame as an array of shape (height, width, 3), top row first."""
        return self._runner.pixels(self._simulation, self._view)

    def screenshot(self, path: str | os.PathLike[str]) -> None:
        """Save the last frame as a PNG file."""
        from glsim.export.screenshot import save_screenshot

        save_screenshot(self.pixels(), Path(path))

    def _repr_png_(self) -> bytes:
        """Show as the last frame in a notebook."""
        picture = io.BytesIO()
        Image.fromarray(self.pixels()).save(picture, "PNG")
        return picture.getvalue()

    def close(self) -> None:
        """Stop the game's sounds, and refuse any name in `sliders` that it never asked for."""
        self._held.release()
        self._runner.close()
        self._runner.run.sliders.refuse_unclaimed()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        if kind is not None:  # The error that is on its way matters more.
            self._runner.run.sliders.unclaimed.clear()
        self.close()
