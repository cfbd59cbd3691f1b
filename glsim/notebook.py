"""animate(): a game as an inline animation in Jupyter or Colab."""

import base64
import html
import sys
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path

from glsim.drawing.viewport import View, checked_size
from glsim.frame.clock import TIME_STEP
from glsim.frame.options import Options
from glsim.frame.probes import checked_settings
from glsim.game import Game2D, settings_of
from glsim.input.script import ScriptedPress
from glsim.support.errors import GlsimError, forget_warnings

MAX_SECONDS = 120
_WIDEST = 800  # pixels, unless a size is given


def animate(
    game: Game2D,
    seconds: float = 5.0,
    size: tuple[int, int] | None = None,
    press: Iterable[str] = (),
    sliders: Mapping[str, float] | None = None,
    *,
    video: bool = False,
) -> None:
    """Show `seconds` of the game in a notebook, as a GIF, or with `video` in a player.

    `size` is in pixels, `press` takes keys as --press does, and `sliders` sets sliders by name.

        animate(MyGame(), seconds=3, press=["R@120"], video=True)
    """
    from glsim.running.runner import Runner  # Loads OpenGL.

    notebook = sys.modules.get("IPython.display")
    if notebook is None:
        raise GlsimError("animate() is for notebooks: elsewhere, use glsim run --record FILE.gif")
    if not 0 < seconds <= MAX_SECONDS:
        raise ValueError(
            f"animate: seconds must be above 0 and at most {MAX_SECONDS}, not {seconds}"
        )
    forget_warnings()
    settings = settings_of(game)
    width, height = settings.size if size is None else checked_size(size)
    shrink = min(1.0, _WIDEST / width) if size is None else 1.0
    view = View((round(width * shrink), max(1, round(height * shrink))), shrink)
    script = tuple(map(ScriptedPress.parse, [press] if isinstance(press, str) else press))
    frames, chosen = max(1, round(seconds / TIME_STEP)), checked_settings(sliders or {})

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "animation.mp4" if video else "animation.gif")
        options = Options(headless=True, frames=frames, presses=script, sliders=chosen, record=path)
        with closing(Runner(options)) as runner:
            runner.play_through(runner.start(game), view)
        data = base64.b64encode(path.read_bytes()).decode()
    runner.run.sliders.refuse_unclaimed()
    title = html.escape(settings.title)
    player = f'<video controls loop title="{title}" src="data:video/mp4;base64,{data}"></video>'
    shown = player if video else f'<img alt="{title}" src="data:image/gif;base64,{data}">'
    notebook.display({"text/html": shown, "text/plain": settings.title}, raw=True)
