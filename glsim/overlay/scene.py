"""What a screenshot or recording holds: the program's drawing, its sliders and its plots."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from glsim.drawing import pen
from glsim.drawing.draw_list import DrawList
from glsim.drawing.view_grid import draw_view_grid
from glsim.drawing.viewport import View
from glsim.frame.simulation import Frame, Simulation
from glsim.overlay.canvas import Canvas
from glsim.overlay.grid_labels import draw_grid_labels
from glsim.overlay.panel_state import PanelState
from glsim.overlay.plot_panels import draw_plots
from glsim.overlay.slider_panels import draw_sliders
from glsim.plots.curves import Plots
from glsim.render.renderer import Layer


@dataclass
class Extras:
    """What a window adds to a frame."""

    panels: PanelState = field(default_factory=PanelState)
    moved: Mapping[str, float] | None = None  # the sliders dragged since that frame
    clicked: frozenset[str] = frozenset()  # the buttons, likewise
    drawing: DrawList | None = None  # the frame's, with the ghost in it
    ghost_plots: Plots | None = None
    covered: float = 0.0  # how much of the canvas's bottom the pause bar hides


def layers_of(
    simulation: Simulation,
    plots: Plots,
    view: View,
    frame: Frame | None = None,
    extras: Extras | None = None,
) -> list[Layer]:
    """Return the layers of `frame`, or of the newest one."""
    shown, extras = frame or simulation.frame, extras or Extras()
    layers = [Layer(extras.drawing or shown.drawing, view)]
    if simulation.grid_shown:  # In layers of its own, so that it can come and go while paused.
        layers = _with_grid(layers, shown.drawing, view, extras.covered)
    if (shown.sliders or plots.names or extras.panels.watched) and not extras.panels.hidden:
        canvas, latest = Canvas(view), simulation.frame.number
        pressed = shown.input.buttons | extras.clicked

        def draw_panels() -> None:
            draw_plots(plots, canvas, shown.number, latest, extras.ghost_plots, extras.panels)
            draw_sliders(shown.sliders, shown.input.sliders, canvas, extras.moved, pressed)

        layers.append(canvas.layer(draw_panels))
    return layers


def _with_grid(layers: list[Layer], drawing: DrawList, view: View, covered: float) -> list[Layer]:
    """Put the grid's lines under the layers, and its numbers over them."""
    scene, canvas = drawing.scene_view, Canvas(view)
    style = pen.Style(background=drawing.background)
    lines = Layer(pen.record(lambda: draw_view_grid(scene, view), style)[0], view)
    if scene is None:
        return [lines, *layers]
    labels = canvas.layer(
        lambda: draw_grid_labels(scene, view, canvas, drawing.background, covered)
    )
    return [lines, *layers, labels]
