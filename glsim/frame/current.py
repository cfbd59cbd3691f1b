"""The current run: what a program's calls read and write without being handed it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from glsim.frame.options import Options
from glsim.frame.plots import Plots
from glsim.frame.simulation import Frame, Game, Simulation, WindowSettings
from glsim.frame.sliders import Sliders
from glsim.input.latch import Snapshot


@dataclass(eq=False)
class Run:
    """One execution of a program, or one Headless."""

    options: Options = field(default_factory=Options)
    sliders: Sliders = field(default_factory=lambda: Sliders({}))
    plots: Plots = field(default_factory=Plots)
    silent: bool = False
    aside: bool = False  # It began inside another run's update, whose sounds it leaves alone.
    play: Callable[[Game, WindowSettings], None] | None = None  # What Game2D.run() does.
    # Only during an update. Every Game2D reads them, so a bullet sees its game's keys.
    input: Snapshot = field(default_factory=Snapshot)
    simulation: Simulation | None = None  # It holds the style.

    @contextmanager
    def made_current(self) -> Iterator[None]:
        outer, current.run = current.run, self
        try:
            yield
        finally:
            current.run = outer

    def afresh(self) -> "Run":
        """Return a run for a restart, which keeps what the user has set."""
        sliders = Sliders(self.sliders.chosen)
        sliders.unclaimed = self.sliders.unclaimed
        return replace(self, sliders=sliders, plots=Plots())

    def start(self, game: Game) -> Simulation:
        simulation = Simulation(game)
        nothing = Snapshot(sliders=self.sliders.chosen)
        simulation.frame = replace(simulation.frame, input=nothing, sliders=self.sliders.declared)
        return simulation

    def step(self, simulation: Simulation, snapshot: Snapshot) -> None:
        """Run one update on this input."""
        outer = self.input, self.simulation  # A menu starts a game from its update().
        self.input, self.simulation = snapshot, simulation
        self.sliders.in_effect = snapshot.sliders
        self.plots.begin_frame()
        try:
            drawing = simulation.update()
        finally:
            self.input, self.simulation = outer
        number = simulation.frame.number + 1
        simulation.frame = Frame(number, drawing, snapshot, self.sliders.declared)
        self.plots.end_frame(number)


class _Current:
    idle = Run()  # Stands in outside any run, and keeps the sliders of a game as it is built.
    run = idle


current = _Current()
