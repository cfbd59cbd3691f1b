"""What a screenshot or recording holds: the program's drawing, its sliders and its plots."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from glsim.drawing import pen
from glsim.drawing.draw_list import DrawList
from glsim.drawing.viewport import View
from glsim.frame.simulation import Frame, Simulation, draw_background_grid
from glsim.overlay.canvas import Canvas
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
    # In place of the frame's drawing: its parts and the ghost's, each with an opacity.
    drawings: list[tuple[DrawList, float]] | None = None
    ghost_plots: Plots | None = None


def layers_of(
    simulation: Simulation,
    plots: Plots,
    view: View,
    frame: Frame | None = None,
    extras: Extras | None = None,
) -> list[Layer]:
    """Return the layers of `frame`, or of the newest one."""
    shown, extras = frame or simulation.frame, extras or Extras()
    drawings = extras.drawings or [(shown.drawing, 1.0)]
    layers = [Layer(drawing, view, opacity) for drawing, opacity in drawings]
    if simulation.grid_shown:  # A layer of its own, so that it can come and go while paused.
        style = pen.Style(background=shown.drawing.background)
        layers.insert(0, Layer(pen.record(draw_background_grid, style)[0], view))
    if (shown.sliders or plots.names or extras.panels.watched) and not extras.panels.hidden:
        canvas, latest = Canvas(view), simulation.frame.number
        pressed = shown.input.buttons | extras.clicked

        def draw_panels() -> None:
            draw_plots(plots, canvas, shown.number, latest, extras.ghost_plots, extras.panels)
            draw_sliders(shown.sliders, shown.input.sliders, canvas, extras.moved, pressed)

        layers.append(canvas.layer(draw_panels))
    return layers
