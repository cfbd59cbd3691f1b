"""What a screenshot or recording holds: the program's drawing, its sliders and its plots."""

from collections.abc import Mapping

from glsim.drawing import pen
from glsim.drawing.draw_list import DrawList
from glsim.drawing.viewport import View
from glsim.frame.simulation import Frame, Simulation, draw_background_grid
from glsim.overlay.canvas import Canvas
from glsim.overlay.plot_panels import draw_plots
from glsim.overlay.slider_panels import draw_sliders
from glsim.plots.curves import Plots
from glsim.render.renderer import Layer

_GHOST_OPACITY = 0.3


def layers_of(
    simulation: Simulation,
    plots: Plots,
    view: View,
    frame: Frame | None = None,
    moved: Mapping[str, float] | None = None,
    ghost: DrawList | None = None,
    ghost_plots: Plots | None = None,
) -> list[Layer]:
    """Return the layers of `frame`, or of the latest one. `moved` has the sliders dragged since."""
    shown = frame or simulation.frame
    layers = [Layer(shown.drawing, view)]
    if ghost:
        layers.append(Layer(ghost, view, _GHOST_OPACITY))
    if simulation.grid_shown:  # A layer of its own, so that it can come and go while paused.
        style = pen.Style(background=shown.drawing.background)
        layers.insert(0, Layer(pen.record(draw_background_grid, style)[0], view))
    if shown.sliders or plots.names:
        canvas = Canvas(view)

        def draw_probes() -> None:
            draw_plots(plots, canvas, shown.number, simulation.frame.number, ghost_plots)
            draw_sliders(shown.sliders, shown.input.sliders, canvas, moved)

        layers.append(canvas.layer(draw_probes))
    return layers
