"""What the user has done to the panels."""

from collections.abc import Mapping
from dataclasses import dataclass

from numpy.typing import ArrayLike

from glsim.plots.curves import Graph, Plots


@dataclass(slots=True)
class PanelState:
    """It belongs to the window, not to the run, so it can outlast a restart."""

    hidden: bool = False  # graphs, sliders and buttons alike
    enlarged: Graph | None = None
    watched: Plots | None = None  # a graph that the inspector adds above the program's own

    def toggle_enlarged(self, graph: Graph) -> None:
        self.enlarged = None if graph == self.enlarged else graph

    def watch(self, title: str, curves: Mapping[str, ArrayLike]) -> None:
        """Add a graph of the whole run. A curve has a value, or NaN, for each frame from 1."""
        self.watched = Plots.of_whole_run(title, curves)
