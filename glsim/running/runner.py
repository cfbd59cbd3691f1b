"""The one runner: it sets up, steps and tears down every game, in a window or without one."""

import sys
import unicodedata
from functools import partial
from typing import TYPE_CHECKING

from glsim.drawing.viewport import View
from glsim.frame.clock import TIME_STEP
from glsim.frame.current import Run, current
from glsim.frame.options import Options
from glsim.frame.simulation import Game, Simulation
from glsim.hosts.offscreen import pixels_of
from glsim.input.latch import Cursor, Latch, Snapshot
from glsim.input.script import scripted_changes
from glsim.keys import GLFW_KEY_ESCAPE, GLFW_KEY_G
from glsim.overlay.scene import layers_of
from glsim.plots.sliders import Sliders
from glsim.render.atlas import Pixels
from glsim.running.mistakes import warn_if_in_pixels
from glsim.running.outputs import Outputs
from glsim.running.program import Program
from glsim.sound import output as sound
from glsim.support.errors import GlsimError

if TYPE_CHECKING:
    from glsim.running.replay import Replay


class Runner:
    def __init__(self, options: Options, program: Program | None = None) -> None:
        self.options, self.program = options, program
        self.updates = 0
        self.speed = options.speed
        # Games share it, or a menu would miss the release of the key that started one.
        self.latch = Latch()
        self._outputs = Outputs(options)
        self._outer = outer = current.run
        aside = outer.aside or outer.simulation is not None
        self.run = Run(options, Sliders(options.sliders), play=outer.play).afresh()
        self.run.aside = aside
        self.replay: Replay | None = None  # while one is catching up
        self._escapes = {p.first - 1 for p in options.presses if p.code == GLFW_KEY_ESCAPE}
        self._latest: Simulation | None = None
        if options.headless and not aside:
            sound.set_silent(True)  # Also between its steps.

    @property
    def finished(self) -> bool:
        escaped = self.updates in self._escapes and (not self._latest or self._latest.viewer_keys)
        return escaped or self.updates >= (self.options.frames or sys.maxsize)

    def start(self, game: Game) -> Simulation:
        early, current.idle.sliders = current.idle.sliders.declared, Sliders({})
        for name, slider in early.items():
            self.run.sliders.declare(name, slider)
        self._latest = self.run.start(game)
        if (
            self.options.headless
            and self._escapes
            and not (self.options.frames or self._latest.viewer_keys)
        ):
            raise GlsimError(
                "this game keeps Esc for itself, so it might never end: add --frames N"
            )
        return self._latest

    def press(
        self, simulation: Simulation, code: int, down: bool, cursor: Cursor | None = None
    ) -> None:
        """Every key and button comes this way, from the window, a script or Headless."""
        g_came_up = self.latch.change(code, down, cursor) and code == GLFW_KEY_G and not down
        if g_came_up and simulation.viewer_keys and not simulation.wants_text:
            simulation.grid_toggled = not simulation.grid_toggled

    def scroll(self, steps: float) -> None:
        self.latch.wheel += steps

    def type_text(self, text: str) -> None:
        self.latch.text += unicodedata.normalize("NFC", text)

    def step(self, simulation: Simulation, view: View, cursor: Cursor) -> None:
        for code, down in scripted_changes(self.options.presses, self.updates + 1):
            self.press(simulation, code, down)
        snapshot = self.latch.snapshot(cursor, view.logical_size, self.run.sliders.chosen)
        if self.run.journal.following and (snapshot.down or snapshot.wheel or snapshot.text):
            self.run.journal.take_over()
        self.advance(simulation, snapshot)
        self.updates += 1
        self._latest = simulation
        if simulation.frame.number == 1:
            warn_if_in_pixels(simulation.frame.drawing, view.size)
        if self.updates == 1 and self.program:
            self.run.sliders.refuse_unclaimed(may_yet_appear=self.program.mentions)
        self._outputs.add(self.run.plots.plotted, partial(self.pixels, simulation, view))

    def advance(self, simulation: Simulation, snapshot: Snapshot) -> None:
        """The part of a step that a replay repeats."""
        with self.run.made_current():
            self.run.step(simulation, snapshot)
            sound.advance(TIME_STEP)

    def was_saved(self) -> bool:
        return bool(self.options.watch and self.program and self.program.was_saved())

    def play_through(self, simulation: Simulation, view: View) -> None:
        """Step as fast as it goes, to the last frame that the options ask for."""
        try:
            while not (self.finished or simulation.ended):
                self.step(simulation, view, view.middle)
        finally:
            self.end(simulation, view)

    def end(self, simulation: Simulation, view: View) -> None:
        if simulation.frame.number:
            self._outputs.add_last(partial(self.pixels, simulation, view))

    def pixels(self, simulation: Simulation, view: View) -> Pixels:
        return pixels_of(layers_of(simulation, self.run.plots, view))

    def close(self) -> None:
        """Finish the files, stop the run's sounds, and give the speakers back."""
        try:
            self._outputs.close()
        finally:
            with self.run.made_current():
                sound.stop_all()
            self._outer.silent = self._outer.options.headless or self._outer.aside
