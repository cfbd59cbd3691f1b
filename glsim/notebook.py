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
from glsim.frame.probes import Probes
from glsim.frame.simulation import Simulation
from glsim.game import Game2D, settings_of
from glsim.input import ScriptedPress, play_script
from glsim.sound import output as sound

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
    from glsim.export.recording import open_recording
    from glsim.hosts.offscreen import offscreen  # Loads OpenGL.
    from glsim.overlay.scene import layers_of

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
    probes = Probes(sliders)
    simulation, host = Simulation(game, probes), offscreen()
    sound.set_silent(True)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "animation.gif")
        with closing(open_recording(path)) as recording:
            for frame in range(1, max(1, round(seconds / TIME_STEP)) + 1):
                play_script(script, frame, simulation.latch)
                simulation.step(view.middle, view.logical_size)
                recording.add(lambda: host.pixels(layers_of(simulation, view)))
        data = base64.b64encode(path.read_bytes()).decode()
    sound.stop_all()
    probes.refuse_unclaimed()
    image = f'<img alt="{html.escape(settings.title)}" src="data:image/gif;base64,{data}">'
    notebook.display({"text/html": image, "text/plain": settings.title}, raw=True)
