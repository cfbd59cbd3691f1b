"""Where in time the window is: playing, paused on some frame, or about to go on from it."""

import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType

from glsim.drawing import pen
from glsim.drawing.viewport import View
from glsim.frame.clock import Pacer
from glsim.frame.current import Run
from glsim.frame.simulation import Frame, Simulation
from glsim.input.latch import Cursor, Latch
from glsim.overlay.panel_state import PanelState
from glsim.rewind import findings
from glsim.rewind.child_process import ChildProcess
from glsim.rewind.ghost import Ghost
from glsim.rewind.inspector import Inspector
from glsim.rewind.jobs import Job
from glsim.rewind.replay import Afresh, Replay, Replayable, Then
from glsim.rewind.timeline import Timeline
from glsim.rewind.tracing import Tracer
from glsim.sound import output as sound
from glsim.support.errors import GlsimError
from glsim.support.stack import is_the_programs
from glsim.viewer.inspector_panel import InspectorPanel
from glsim.viewer.notices import Notices
from glsim.viewer.paused import Paused


@dataclass(eq=False)
class _Shown:
    """The game that is in the window. A menu's waits while the game that it started plays."""

    run: Run
    simulation: Simulation
    timeline: Timeline
    stopped: bool = False  # Its update() raised, so only a replay can go on.
    startup_error: str = ""  # There is no game at all.


class Playback:
    """It outlasts restarts, and so do the pause and the ghost that it holds."""

    _shown: _Shown

    def __init__(self, speed: float, latch: Latch, program: Replayable | None) -> None:
        self._latch, self._program = latch, program
        self.pacer = Pacer(time.perf_counter, speed)
        self.notices, self.panels = Notices(), PanelState()
        self.inspector = Inspector(
            self._start_child, lambda: bool(program and program.is_reversible)
        )
        self.inspector_panel = InspectorPanel(self.inspector)
        self.paused: Paused | None = None
        # What the loop is to do next.
        self.step_wanted = self.quitting = False
        self.restart: Replay | Afresh | None = None
        self.arrival: Replay | None = None
        self._ghost: tuple[int, Ghost] | None = None  # with the index of its game
        self._failure = (0, "")  # a traceback, after the frame that shows it
        self._tracer: Tracer | None = None
        self._grid_toggled = False

    @contextmanager
    def showing(
        self, run: Run, simulation: Simulation, timeline: Timeline, error: str = ""
    ) -> Iterator[None]:
        outer = vars(self).get("_shown")
        self._shown = _Shown(run, simulation, timeline, bool(error), error)
        run.pause, self.quitting, self.step_wanted = self._pause_here, False, False
        arrival, self.arrival = self.arrival, None
        if arrival:
            self._arrive(arrival)
        elif error:
            self.paused = self.paused or Paused(timeline)
        else:
            self._resume()
        try:
            yield
        finally:
            self.quitting = False
            sound.set_paused(False)
            if outer:
                self._shown = outer
                if sys.exception() is None:
                    self._resume()
            else:
                del self._shown  # Its timeline is large.
                run.pause = None

    @property
    def simulation(self) -> Simulation:
        return self._shown.simulation

    @property
    def timeline(self) -> Timeline:
        return self._shown.timeline

    @property
    def run(self) -> Run:
        return self._shown.run

    @property
    def is_stopped(self) -> bool:
        return self._shown.stopped

    @property
    def frame(self) -> Frame:
        return self.timeline.at(self.paused.frame_number) if self.paused else self.simulation.frame

    @property
    def rewound(self) -> bool:
        return self.frame is not self.simulation.frame

    @property
    def startup_error(self) -> str:
        return self._shown.startup_error

    @property
    def failure(self) -> str:
        """The traceback that belongs to the frame shown, if any."""
        number, description = self._failure
        return description if number == self.frame.number else ""

    @property
    def ghost(self) -> Ghost | None:
        if self._ghost and self._ghost[0] == self.simulation.index:
            return self._ghost[1]
        return None

    @property
    def frame_to_draw(self) -> Frame:
        """Frame 0 has drawn nothing, so it borrows the picture and the sliders of frame 1."""
        frame = self.frame
        if frame.number == 0 and self.timeline.last:
            first = self.timeline.at(1)
            return Frame(0, first.drawing, frame.input, first.sliders, frame.update)
        return frame

    # What the keys do.

    def quit(self) -> None:
        self.quitting = True

    def toggle_pause(self) -> None:
        if self.paused:
            self.paused.frame_number = self.timeline.last
            self.go_on(Then.PLAY)
        else:
            self.step()

    def step(self) -> None:
        """A pause begins with one more update, which is traced so that a click needs no replay."""
        if self.paused:
            self.go_on(Then.STEP)
        else:
            self._pause()
            self.step_wanted = True

    def go_on(self, then: Then = Then.PLAY) -> None:
        """Go on from the frame shown."""
        assert self.paused
        changes_the_start = self.frame.number == 0 and self.paused.moved
        if self._shown.startup_error:
            self.start_afresh()
        elif self.rewound or self.is_stopped or changes_the_start:
            self._replay(then)
        else:
            self._continue(then)

    def reload(self) -> None:
        """The program has been saved."""
        if self.paused and not self._shown.startup_error:
            # If the very first update failed, there is no frame to look at.
            self._replay(Then.PAUSE if self.timeline.last else Then.PLAY, new_code=True)
        else:
            self.start_afresh(Afresh.SAVED)

    def start_afresh(self, how: Afresh = Afresh.SAME_PROGRAM) -> None:
        if not self._program:
            raise GlsimError("only a program in a file can be restarted")
        run = self.run
        if not self._shown.startup_error:
            self._ghost = None
            if (
                how is Afresh.SAME_PROGRAM
                and run.sliders.chosen != run.journal.snapshots[0].sliders
            ):
                self._ghost = self.simulation.index, Ghost(self.timeline, run.plots)
        self.inspector.forget_frames()
        self.notices.clear()
        self.restart = how

    def choose(self, view: View, cursor: Cursor) -> None:
        """Inspect what is under the cursor. Frame 0 shows frame 1's picture, so go there."""
        assert self.paused
        if self.frame.number == 0:
            self.paused.move(1)
        self.inspector_panel.choose(self.frame, view, cursor)

    def clear(self) -> None:
        self._ghost = self.panels.watched = None
        self.inspector_panel.close()

    def move_slider(self, name: str, value: float) -> None:
        self.run.move_slider(name, value)
        if self.paused:
            self.paused.moved[name] = value

    # Pausing, and going on.

    def _pause(self) -> None:
        self.paused = self.paused or Paused(self.timeline)
        sound.set_paused(True)

    def _resume(self) -> None:
        if self.paused:
            self.run.journal.skip_pause()
            self._latch.forget_taps()
        self.paused, self._failure, self.panels.watched = None, (0, ""), None
        self.inspector_panel.close()
        self.inspector.forget_frames()
        sound.set_paused(False)
        self.pacer.restart()

    def _continue(self, then: Then) -> None:
        """Go on from the newest frame, which needs no replay."""
        if then is Then.PLAY:
            self._resume()
        elif then is Then.STEP:
            self.run.journal.skip_pause()
            self.step_wanted = True

    def _replay(self, then: Then, *, new_code: bool = False) -> None:
        assert self.paused
        frame, index, journal = self.frame, self.simulation.index, self.run.journal
        if not self._program:
            raise GlsimError("only a program in a file can play on from the past")
        if error := self._program.source_error():
            self._show_failure(error)
            return
        try:
            if not journal.holds(frame.update):
                raise GlsimError("the run has grown too long to replay")
            self._program.check_going_on()
        except GlsimError as error:
            raise GlsimError(
                f"cannot play on from frame {frame.number}: {error}. Nothing has changed. "
                "F5 starts the program again."
            ) from None
        ghost = self._ghost and self._ghost[1]
        if self.rewound or not (ghost and ghost.timeline.last > self.timeline.last):
            self._ghost = index, Ghost(self.timeline, self.run.plots)
        self._grid_toggled = self.simulation.grid_toggled
        self.inspector.move_choice_to(frame.number)
        self.inspector.forget_frames()
        moved = dict(self.paused.moved)
        self.restart = Replay(journal, index, frame.number, frame.update, then, moved, new_code)

    def tracer_in_replay(self, replay: Replay, simulation: Simulation) -> Tracer | None:
        """Trace the frame that will be the newest, and the one that was clicked."""
        choice = self.inspector.choice
        wanted = {replay.frame_number, choice.frame if choice else None}
        if simulation.index == replay.game_index and simulation.frame.number + 1 in wanted:
            return self.inspector.tracer(simulation) if replay.then is not Then.PLAY else None
        return None

    def _arrive(self, replay: Replay) -> None:
        self.paused = self.paused.on(self.timeline) if self.paused else None
        self._pause()
        self._failure, self.panels.watched = (0, ""), None
        self.inspector_panel.pinned = None
        self.simulation.grid_toggled = self._grid_toggled
        journal = self.run.journal
        if journal.diverged_at and not replay.new_code:
            self._tell_of_divergence()
        elif journal.following:
            self.notices.show("Your old input plays on until you press a key. F4 clears the ghost.")
        for name, value in replay.moved.items():
            self.run.move_slider(name, value)
        if replay.new_code:
            journal.differs = True
        if replay.kept:
            self.notices.announce(
                "The program's files are back as they were at this frame. Their later versions "
                f"are kept in {replay.kept.folder}"
            )
        error, replay.error = replay.error, None
        if error:
            self.stop_on(*error)
        else:
            self._continue(replay.then)

    def _tell_of_divergence(self) -> None:
        self.notices.announce(
            f"the replay differs from the first run from frame {self.run.journal.diverged_at}. "
            "Was a file edited, or does the program use the wall clock (use Timer), a thread, "
            "or the order of a set?"
        )

    # Around each update.

    @contextmanager
    def watching_update(self) -> Iterator[Tracer | None]:
        """Yield a tracer if this update is a single step, and add its frame to the timeline."""
        run, simulation, timeline = self.run, self.simulation, self.timeline
        diverged_before, warned_before = run.journal.diverged_at, run.non_finite.message
        self._tracer = self.inspector.tracer(simulation) if self.step_wanted else None
        self.step_wanted = False
        try:
            yield self._tracer
        finally:
            tracer, self._tracer = self._tracer, None
        timeline.add(simulation.frame)
        if self.paused:
            self.paused.frame_number = timeline.last
            if tracer:
                self.inspector.add_live(tracer.finish())
        if run.journal.diverged_at and not diverged_before:
            self._tell_of_divergence()
        if run.non_finite.message != warned_before:
            self.notices.show(run.non_finite.message, seconds=30.0)

    def _pause_here(self, why: str, caller: FrameType) -> None:
        number, panel = self.simulation.frame.number + 1, self.inspector_panel
        if panel.pinned and panel.pinned[0] == number:
            return
        title = f"pauseHere({why!r}) at frame {number}" if why else f"pauseHere() at frame {number}"
        panel.pin(number, findings.of_function(title, caller, caller.f_lineno))
        self._pause()
        if not self._tracer and not pen.pen.watcher:
            self._tracer = pen.pen.watcher = self.inspector.tracer(self.simulation, pen.pen.count)

    def stop_on(self, error: Exception, description: str) -> None:
        """Pause on the last good frame, with the traceback and the failing function's variables."""
        self._pause()
        assert self.paused
        self._shown.stopped, self.paused.frame_number = True, self.timeline.last
        self._show_failure(description)
        places = [
            place for place in traceback.walk_tb(error.__traceback__) if is_the_programs(place[0])
        ]
        if places:
            title = f"{type(error).__name__} in frame {self.timeline.last + 1}"
            self.inspector_panel.pin(self.timeline.last, findings.of_function(title, *places[-1]))

    def _show_failure(self, description: str) -> None:
        print(description, end="", file=sys.stderr, flush=True)
        self._failure = self.frame.number, description

    def _start_child(self, job: Job) -> ChildProcess:
        if not self._program:
            raise GlsimError("the game is not in a file")
        if not self.run.journal.holds(self.frame.update):
            raise GlsimError("the run has grown too long to replay")
        return self._program.start_child(job, self.run.journal)
