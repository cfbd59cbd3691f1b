"""animate(): a game as an inline animation in Jupyter or Colab."""

import base64
import html
import os
import sys
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from glsim.drawing.arguments import as_number, wrong
from glsim.drawing.viewport import View, checked_size
from glsim.frame.clock import TIME_STEP
from glsim.frame.options import Options
from glsim.frame.probes import checked_settings
from glsim.game import Game2D
from glsim.headless import hold
from glsim.input.script import ScriptedPress
from glsim.running.loading import HeldProgram
from glsim.support.errors import GlsimError

MAX_SECONDS = 120
_WIDEST = 800  # pixels, unless a size is given


def animate(
    game: Game2D | str | os.PathLike[str],
    seconds: float = 5.0,
    size: tuple[int, int] | None = None,
    press: Iterable[str] = (),
    sliders: Mapping[str, float] | None = None,
    *,
    video: bool = False,
    save: str | os.PathLike[str] | None = None,
) -> None:
    """Show `seconds` of a game in a notebook, as a GIF, or with `video` in a player.

    Args:
        game: A Game2D, or the name of a program's file.
        seconds: How much of it.
        size: The picture's width and height, in pixels.
        press: Keys, as --press takes them.
        sliders: Their values, by name.
        video: Whether to make an MP4.
        save: A .gif or .mp4 file to keep it in. This works outside a notebook too.

    Example:
        animate("game.py", seconds=3, press=["R@120"], save="game.gif")
    """
    notebook = sys.modules.get("IPython.display")
    if notebook is None and save is None:
        raise GlsimError('animate() shows a game in a notebook. Elsewhere, add save="game.gif"')
    if not 0 < as_number("animate", "seconds", seconds) <= MAX_SECONDS:
        raise ValueError(
            f"animate: seconds must be above 0 and at most {MAX_SECONDS}, not {seconds}"
        )
    if not isinstance(save, str | os.PathLike | None):
        raise wrong("animate", "save", 'a file name, such as "game.gif"', save)
    if video and save is not None and Path(save).suffix.lower() != ".mp4":
        raise ValueError(f"animate: with video=True, save must end in .mp4, not '{save}'")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "animation.mp4" if video else "animation.gif")
        if save is not None:
            path = Path(save).expanduser().absolute()
        options = Options(
            headless=True,
            frames=max(1, round(seconds / TIME_STEP)),
            size=None if size is None else checked_size(size),
            presses=tuple(map(ScriptedPress.parse, [press] if isinstance(press, str) else press)),
            sliders=checked_settings(sliders or {}),
            record=path,
        )
        title = _record(game, options)
        if notebook:
            notebook.display({"text/html": _page(path, title), "text/plain": title}, raw=True)


def _record(game: Game2D | str | os.PathLike[str], options: Options) -> str:
    """Play the game into the options' file, and return its title."""
    from glsim.running.runner import Runner  # Loads OpenGL.

    with closing(Runner(options)) as runner, ExitStack() as ending:
        held = hold(game, runner.run)
        ending.callback(held.release)
        if isinstance(held, HeldProgram):
            ending.enter_context(suppress(SystemExit))  # Its exit() ends only the animation.
        width, height = options.size or held.settings.size
        shrink = 1.0 if options.size else min(1.0, _WIDEST / width)
        view = View((round(width * shrink), max(1, round(height * shrink))), shrink)
        with held.entered():
            runner.play_through(runner.start(held.game), view)
    runner.run.sliders.refuse_unclaimed()
    return held.settings.title


def _page(path: Path, title: str) -> str:
    data, title = base64.b64encode(path.read_bytes()).decode(), html.escape(title)
    if path.suffix.lower() == ".mp4":
        return f'<video controls loop title="{title}" src="data:video/mp4;base64,{data}"></video>'
    return f'<img alt="{title}" src="data:image/gif;base64,{data}">'
