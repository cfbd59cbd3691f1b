"""Running a few calls for some frames, and reading their panels."""

import numpy as np

from glsim import Headless
from glsim.drawing.text import Label
from glsim.drawing.viewport import View
from glsim.frame.current import Run
from glsim.hosts.offscreen import pixels_of
from glsim.input.latch import Snapshot
from glsim.overlay.canvas import Canvas
from glsim.overlay.plot_panels import draw_plots
from glsim.plots.curves import Plots
from tests.pictures import game_of

SIZE = (1067, 800)  # where a unit of the panels is a pixel
BLUE, ORANGE = (37, 99, 235), (217, 72, 15)


def last_row(draw):
    return Headless(game_of(draw)).step().plots


def plots_of(draw, frames, keep_all=False, run=None):
    """Call draw(1), draw(2) and so on, a frame each."""
    run = run or Run(plots=Plots(keep_all))
    simulation = run.start(game_of(lambda: draw(simulation.frame.number + 1)))
    with run.made_current():
        for _ in range(frames):
            run.step(simulation, Snapshot())
    return run.plots


def layer_of(plots, cursor=None, ghost=None, view=None, state=None):
    canvas, cursor = Canvas(view or View(SIZE)), plots.latest if cursor is None else cursor
    return canvas.layer(lambda: draw_plots(plots, canvas, cursor, plots.latest, ghost, state))


def picture_of(plots, cursor=None, ghost=None, state=None):
    return pixels_of([layer_of(plots, cursor, ghost, state=state)]).astype(int)


def words(layer):
    return [asset.text for asset in layer.drawing.assets if isinstance(asset, Label)]


def near(pixels, color):
    return np.abs(pixels.astype(int) - color).max(axis=-1) < 25
