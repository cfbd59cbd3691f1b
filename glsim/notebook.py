"""animate(): a game as an inline animation in Jupyter or Colab."""

import base64
import html
import sys
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path

from glsim.drawing.viewport import View, checked_size
from glsim.errors import GlsimError, forget_warnings
from glsim.frame.clock import TIME_STEP
from glsim.frame.options import Options
from glsim.frame.probes import checked_settings
from glsim.game import Game2D, settings_of
from glsim.input.script import ScriptedPress

MAX_SECONDS = 120
_WIDEST = 800  # pixels, unless a size is given


def animate(
    game: Game2D,
    seconds: float = 5.0,
    size: tuple[int, int] | None = None,
    press: Iterable[str] = (),
    sliders: Mapping[str, float] | None = None,
) -> None:
    """Show `seconds` of the game in a notebook. `press` takes keys as --press does: "R@120"."""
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
        path = Path(folder, "animation.gif")
        options = Options(headless=True, frames=frames, presses=script, sliders=chosen, record=path)
        with closing(Runner(options)) as runner:
            runner.play_through(runner.start(game), view)
        data = base64.b64encode(path.read_bytes()).decode()
    runner.run.sliders.refuse_unclaimed()
    image = f'<img alt="{html.escape(settings.title)}" src="data:image/gif;base64,{data}">'
    notebook.display({"text/html": image, "text/plain": settings.title}, raw=True)
