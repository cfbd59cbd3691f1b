"""The current run: what a program's calls read and write without being handed it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import FrameType

from glsim.drawing import pen
from glsim.drawing.draw_list import DrawList
from glsim.frame.journal import Journal
from glsim.frame.non_finite import NonFiniteReport, ShapeWatcher
from glsim.frame.options import Options
from glsim.frame.simulation import Frame, Game, Simulation, WindowSettings, first_style
from glsim.input.latch import Snapshot
from glsim.plots.curves import Plots
from glsim.plots.sliders import Sliders
from glsim.support import triples


@dataclass(eq=False)
class Run:
    """One execution of a program, or one Headless."""

    options: Options = field(default_factory=Options)
    sliders: Sliders = field(default_factory=lambda: Sliders({}))
    plots: Plots = field(default_factory=Plots)
    journal: Journal = field(default_factory=lambda: Journal(Snapshot()))
    non_finite: NonFiniteReport = field(default_factory=NonFiniteReport)
    games_started: int = 0
    silent: bool = False
    nested: bool = False  # It runs inside or beside another, whose sounds it leaves alone.
    # What Game2D.run() and pauseHere() do.
    play: Callable[[Game, WindowSettings], None] | None = None
    pause: Callable[[str, FrameType], None] | None = None
    # Only during an update. Every Game2D reads them, so a bullet sees its game's keys.
    input: Snapshot = field(default_factory=Snapshot)
    simulation: Simulation | None = None

    @classmethod
    def replaying(cls, options: Options, journal: Journal) -> "Run":
        """Return a silent run that will be told what this journal holds."""
        sliders = Sliders(journal.snapshots[0].sliders)
        sliders.unclaimed = {}
        return cls(options, sliders, journal=journal, silent=True)

    @contextmanager
    def made_current(self) -> Iterator[None]:
        outer, current.run = current.run, self
        try:
            yield
        finally:
            current.run = outer

    def move_slider(self, name: str, value: float) -> None:
        self.sliders.choose(name, value)
        self.journal.move_slider(name, value)

    def start(self, game: Game) -> Simulation:
        style = first_style(game)
        frame = Frame(
            0,
            DrawList(background=style.background),
            Snapshot(sliders=self.sliders.in_effect),
            self.sliders.declared,
            self.journal.updates,
        )
        self.games_started += 1
        return Simulation(game, self.games_started - 1, style, frame)

    def step(
        self, simulation: Simulation, live: Snapshot, watcher: ShapeWatcher | None = None
    ) -> None:
        """Call update() on this input, unless the journal already has another.

        `watcher` is told of each shape as it is drawn.
        """
        snapshot, update = self.journal.begin_update(live), self.journal.updates
        outer = self.input, self.simulation  # A menu starts a game from its update().
        self.input, self.simulation = snapshot, simulation
        self.sliders.in_effect = self.sliders.chosen = snapshot.sliders
        self.plots.begin_frame()
        simulation.wants_text = False
        watcher = self.non_finite.watcher_beside(watcher)
        started = time.perf_counter()
        try:
            drawing, simulation.style = pen.record(
                simulation.game.update, simulation.style, watcher
            )
        finally:
            self.input, self.simulation = outer
        simulation.update_seconds = time.perf_counter() - started
        before, number = simulation.frame, simulation.frame.number + 1
        simulation.frame = Frame(number, drawing, snapshot, self.sliders.declared, update)
        self.plots.end_frame(number)
        self.journal.end_update(update, number, drawing, self.plots.plotted.values())
        self.non_finite.check(before, simulation.frame, simulation.game)


class _Current:
    """Holds the run, so that every module that imports it sees a change."""

    idle = Run()  # Stands in outside any run, and keeps the sliders of a game as it is built.
    run = idle


current = _Current()


def _note_zero_division() -> None:
    simulation = current.run.simulation
    current.run.non_finite.note_division(simulation.frame.number + 1 if simulation else 0)


triples.on_zero_division = _note_zero_division
