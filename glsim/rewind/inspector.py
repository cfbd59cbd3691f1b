"""Following the object that was clicked, through the frames of one pause."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from glsim.frame.simulation import Simulation
from glsim.rewind import findings
from glsim.rewind.child_process import ChildProcess
from glsim.rewind.findings import Address, Finding
from glsim.rewind.jobs import Choice, Job, PlotJob, Refusal, TraceJob
from glsim.rewind.timeline import Timeline
from glsim.rewind.tracing import SerialNumbers, Trace, Tracer
from glsim.support.errors import GlsimError

# One replay traces as many frames to each side as fit in this time and memory.
_SECONDS_A_SIDE, _BYTES_A_SIDE = 0.4, 40_000_000
_FEWEST_FRAMES, _MOST_FRAMES = 3, 300
_BATCHES_KEPT = 3

# The frames that one process has traced. Serial numbers mean the same only within a batch, so
# each replay also traces the frame that was clicked, to learn which object is meant.
Batch = dict[int, Trace]


class Inspector:
    """Frames that ran during the pause were traced then. Older ones are replayed by a child."""

    def __init__(
        self, start_child: Callable[[Job], ChildProcess], can_go_on: Callable[[], bool]
    ) -> None:
        self._start_child, self._can_go_on = start_child, can_go_on
        self._tracing: ChildProcess | None = None
        self._plotting: ChildProcess | None = None
        self.choice: Choice | None = None
        self.opened: set[Address] = set()
        self.forget_frames()

    def forget_frames(self) -> None:
        """Drop every trace, and stop the children."""
        for child in filter(None, (self._tracing, self._plotting)):
            child.close()
        self._tracing = self._plotting = None
        self._serials = SerialNumbers()
        self._live: Batch = {}
        self._replayed: deque[Batch] = deque(maxlen=_BATCHES_KEPT)
        self._reach = _FEWEST_FRAMES
        self._refusal = ""
        self._latest: tuple[Choice, int, Finding] | None = None

    def choose(self, choice: Choice | None) -> None:
        self.choice, self.opened = choice, set()

    def tracer(self, simulation: Simulation, drawn: int = 0) -> Tracer:
        return Tracer(simulation, self._serials, drawn)

    def add_live(self, trace: Trace) -> None:
        self._live[trace.number] = trace
        self._measure(trace)
        for number in list(self._live)[: -2 * self._reach]:
            if not self.choice or number != self.choice.frame:
                del self._live[number]

    def finding(self, number: int, game_index: int, timeline: Timeline) -> Finding | None:
        """Return what the choice holds in that frame, or else a note on why it is not known."""
        if not self.choice:
            return None
        self._collect_traces()
        if number == 0:
            return Finding("Frame 0", ["Nothing is drawn before the first update()."])
        found = self._known(self.choice, number)
        if not (found and number in self._live) and not self._refusal:
            self._trace_around(self.choice, number, game_index, timeline)
        if found:
            return found
        if self._refusal:
            cure = "To stop at a frame as it runs, call pauseHere() in the program."
            if self._can_go_on():
                cure = "To look at this frame, press Left and then F3: that steps to it."
            return Finding(f"Frame {number}", [self._refusal, cure])
        return Finding(f"Frame {number}", ["Replaying the run up to here..."])

    def move_choice_to(self, number: int) -> None:
        """Choose the same thing in that frame, since later frames are about to be given up."""
        if self.choice and self.choice.frame > number:
            found = self._known(self.choice, number)
            if found and self.choice.shape is None:
                self.choice = Choice(number, None)
            elif found and found.call:
                self.choice = Choice(number, found.call.shapes_of(found.row)[0])
            else:
                self.choice = None

    def plot(self, finding: Finding, number: int, address: Address, game: int, last: int) -> None:
        """Start to read that value in every frame. `plotted` gives the result."""
        if self._plotting:
            self._plotting.close()
        call = finding.call and replace(finding.call, variables={})
        choice, kind = Choice(number, call.first if call else None), finding.title.split()[0]
        self._plotting = self._start_child(PlotJob(game, last, choice, address, kind, call))

    @property
    def is_plotting(self) -> bool:
        return self._plotting is not None and not self._plotting.finished

    def plotted(self) -> tuple[str, dict[str, np.ndarray]] | None:
        """Return a title and curves once they are ready, one time."""
        child = self._plotting
        for answer in child.answers() if child else ():
            if isinstance(answer, Refusal):
                raise GlsimError(f"that value cannot be plotted: {answer.reason}")
            assert child and isinstance(child.job, PlotJob) and isinstance(answer, np.ndarray)
            name = findings.spelled(child.job.address)
            parts = [part for part in answer.T if not np.isnan(part).all()] or [answer[:, 0]]
            names = [name] if len(parts) == 1 else [f"{name}.{axis}" for axis in "xyz"]
            return f"{child.job.kind}: {name}", dict(zip(names, parts, strict=False))
        return None

    def _batches_with(self, choice: Choice) -> list[Batch]:
        return [batch for batch in (self._live, *self._replayed) if _knows(batch, choice)]

    def _known(self, choice: Choice, number: int) -> Finding | None:
        if self._latest and self._latest[:2] == (choice, number):
            return self._latest[2]
        batch = next((batch for batch in self._batches_with(choice) if number in batch), None)
        if not batch:
            return None
        if choice.shape is None:
            found = findings.of_game(batch[number])
        else:
            clicked = batch[choice.frame]
            call = clicked.call_of(choice.shape)
            assert call
            kind = clicked.owners[call.owner].kind
            found = findings.of_the_same(batch[number], call, call.row_of(choice.shape), kind)
        self._latest = choice, number, found
        return found

    def _trace_around(self, choice: Choice, number: int, game: int, timeline: Timeline) -> None:
        """Have the frames near this one traced, before they are asked for."""
        known = {frame for batch in self._batches_with(choice) for frame in batch}
        if self._tracing and not self._tracing.finished:
            assert isinstance(self._tracing.job, TraceJob)
            if number in known or {number, choice.frame} <= self._tracing.job.frames:
                return
            self._tracing.close()

        def around(reach: int) -> set[int]:
            first, last = max(number - reach, timeline.first, 1), min(number + reach, timeline.last)
            return set(range(first, last + 1))

        if around(self._reach // 2) <= known:
            return
        try:
            self._tracing = self._start_child(TraceJob(game, around(self._reach) | {choice.frame}))
        except GlsimError as error:
            self._refusal = str(error)
        else:
            self._replayed.append({})

    def _collect_traces(self) -> None:
        child = self._tracing
        if not child or child.finished:
            return
        for answer in child.answers():
            if isinstance(answer, Refusal):
                self._refusal = f"Older frames cannot be inspected: {answer.reason}."
            elif isinstance(answer, Trace):
                self._replayed[-1][answer.number] = answer
                self._measure(answer)
        if child.finished and self.choice and not self._refusal:
            assert isinstance(child.job, TraceJob)
            if self.choice.frame in child.job.frames and not _knows(
                self._replayed[-1], self.choice
            ):
                self._refusal = "This shape is not there when the program runs again."

    def _measure(self, trace: Trace) -> None:
        fitting = min(
            _SECONDS_A_SIDE / (trace.seconds + 1e-6), _BYTES_A_SIDE / (trace.heap.nbytes + 1)
        )
        self._reach = int(min(max(fitting, _FEWEST_FRAMES), _MOST_FRAMES))


def _knows(batch: Batch, choice: Choice) -> bool:
    """Whether this batch can say which object was clicked."""
    if choice.shape is None:
        return True
    return choice.frame in batch and batch[choice.frame].call_of(choice.shape) is not None
