"""The current run: what a program's calls read and write without being handed it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from glsim.frame.journal import Journal
from glsim.frame.options import Options
from glsim.frame.simulation import Frame, Game, Simulation, WindowSettings
from glsim.input.latch import Snapshot
from glsim.plots.curves import Plots
from glsim.plots.sliders import Sliders


@dataclass(eq=False)
class Run:
    """One execution of a program, or one Headless."""

    options: Options = field(default_factory=Options)
    sliders: Sliders = field(default_factory=lambda: Sliders({}))
    plots: Plots = field(default_factory=Plots)
    journal: Journal = field(default_factory=lambda: Journal(Snapshot()))
    waiting: int = 0  # how many older programs wait under this one, which replayed them
    silent: bool = False
    aside: bool = False  # It runs inside another, whose sounds it leaves alone.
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
        journal = Journal(Snapshot(sliders=sliders.chosen), keeping=not self.options.headless)
        return Run(
            self.options, sliders, Plots(), journal, silent=self.options.headless, play=self.play
        )

    def for_replay(self) -> "Run":
        """Return a silent run that will be told what this one was."""
        journal = self.journal.for_replay()
        sliders = Sliders(journal.snapshots[0].sliders)
        sliders.unclaimed = {}
        return Run(self.options, sliders, Plots(), journal, silent=True, aside=True, play=self.play)

    def move_slider(self, name: str, value: float) -> None:
        self.sliders.choose(name, value)
        self.journal.move_slider(name, value)

    def start(self, game: Game) -> Simulation:
        simulation = Simulation(game)
        nothing = Snapshot(sliders=self.sliders.chosen)
        simulation.frame = replace(simulation.frame, input=nothing, sliders=self.sliders.declared)
        return simulation

    def step(self, simulation: Simulation, live: Snapshot) -> None:
        """Run one update on this input, unless the journal already has another."""
        snapshot, update = self.journal.begin_update(live), self.journal.updates
        outer = self.input, self.simulation  # A menu starts a game from its update().
        self.input, self.simulation = snapshot, simulation
        self.sliders.in_effect = self.sliders.chosen = snapshot.sliders
        self.plots.begin_frame()
        try:
            drawing = simulation.update()
        finally:
            self.input, self.simulation = outer
        number = simulation.frame.number + 1
        simulation.frame = Frame(number, drawing, snapshot, self.sliders.declared, update)
        self.plots.end_frame(number)
        self.journal.end_update(update, number, drawing, self.plots.plotted.values())


class _Current:
    idle = Run()  # Stands in outside any run, and keeps the sliders of a game as it is built.
    run = idle


current = _Current()
