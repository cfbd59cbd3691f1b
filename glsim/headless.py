"""Headless: step a game without a window, to test it."""

import os
import weakref
from collections.abc import Mapping
from contextlib import ExitStack, nullcontext
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from glsim.drawing.arguments import as_number, wrong
from glsim.drawing.viewport import View, checked_size
from glsim.frame.options import Options
from glsim.frame.probes import checked_settings
from glsim.game import Game2D, settings_of
from glsim.input.codes import key_code, whole_number
from glsim.keys import GLFW_MOUSE_BUTTON_LAST
from glsim.plots.curves import Plots
from glsim.support.errors import forget_warnings
from glsim.vectors import PointLike, vec2


def _key_or_button(code: int) -> int:
    code = whole_number(code, "a key or button such as GLFW_KEY_R")
    return code if 0 <= code <= GLFW_MOUSE_BUTTON_LAST else key_code(code)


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
        from glsim.running.loading import HeldProgram  # Both are slow to import.
        from glsim.running.runner import Runner

        forget_warnings()
        size = None if size is None else checked_size(size)
        self._runner = Runner(Options(headless=True, sliders=checked_settings(sliders or {})))
        self._runner.run.plots = Plots(keep_all=True)
        self._held: HeldProgram | None = None
        with ExitStack() as if_it_fails:
            if_it_fails.callback(self._runner.close)
            if isinstance(game, str | os.PathLike):
                self._held = held = HeldProgram(game, self._runner.run)
                weakref.finalize(self, held.release)
                found, settings = held.game, held.settings
            else:
                found, settings = game, settings_of(game)
            self._simulation = self._runner.start(found)
            if_it_fails.pop_all()
        self._view = View(size or settings.size)
        self._cursor = self._view.middle
        self.game: Any = found  # the object that is being stepped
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
            with self._held.entered() if self._held else nullcontext():
                for _ in range(frames):
                    if self._simulation.ended:
                        break
                    self._runner.step(self._simulation, self._view, self._cursor)
        except SystemExit:
            if not self._held:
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
        self._runner.scroll(as_number("scroll", "steps", steps))

    def type_text(self, text: str) -> None:
        """Give the next update this text from getTypedText(). No key is pressed."""
        if not isinstance(text, str):
            raise wrong("type_text", "text", "a str", text)
        self._runner.type_text(text)

    def move_cursor(self, position: PointLike) -> None:
        """Put the cursor where getCursorPos() will return `position`."""
        (x, y), (width, height) = vec2(position), self._view.size
        self._cursor = (0.5 * (x * height / width + 1) * (width - 1), 0.5 * (1 - y) * (height - 1))

    def pixels(self) -> NDArray[np.uint8]:
        """Return the last frame as an array of shape (height, width, 3), top row first."""
        return self._runner.pixels(self._simulation, self._view)

    def screenshot(self, path: str | os.PathLike[str]) -> None:
        """Save the last frame as a PNG file."""
        from glsim.export.screenshot import save_screenshot

        save_screenshot(self.pixels(), Path(path))

    def close(self) -> None:
        """Stop the game's sounds, and refuse any name in `sliders` that it never asked for."""
        if self._held:
            self._held.release()
        self._runner.close()
        self._runner.run.sliders.refuse_unclaimed()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        if kind is not None:  # The error that is on its way matters more.
            self._runner.run.sliders.unclaimed.clear()
        self.close()
