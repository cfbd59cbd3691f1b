"""What a second process is asked to find out as it replays the run, and how it does so."""

from array import array
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glsim.frame.simulation import Simulation
from glsim.rewind.findings import Address
from glsim.rewind.tracing import MEMBERS, Call, SerialNumbers, Trace, Tracer, Watcher, variables_of
from glsim.rewind.values import Label, child_of, members_of, numbers_of

_PARTS = 3  # at most, in a vector


@dataclass(frozen=True, slots=True)
class Choice:
    """Where the user clicked: on a shape, by its number in call order, or on the background."""

    frame: int
    shape: int | None


@dataclass
class TraceJob:
    """Trace some frames of one game. It answers with a Trace for each."""

    game_index: int
    frames: set[int]
    serials: SerialNumbers = field(default_factory=SerialNumbers)

    @property
    def last(self) -> int:
        return max(self.frames)

    def watcher(self, simulation: Simulation) -> Tracer | None:
        wanted = simulation.frame.number + 1 in self.frames
        return Tracer(simulation, self.serials) if wanted else None

    def answer(self, watcher: Any) -> Trace:
        trace: Trace = watcher.finish()
        return trace


@dataclass
class PlotJob:
    """Read one value in every frame. It answers once, with a row for each frame from 1.

    Which object was clicked is known only at that frame, so until then all of its kind are read.
    """

    game_index: int
    last: int
    choice: Choice
    address: Address
    kind: str = ""  # of the object
    call: Call | None = None
    serials: SerialNumbers = field(default_factory=SerialNumbers)
    readings: dict[object, "array[float]"] = field(default_factory=dict)
    chosen: object = None

    def watcher(self, simulation: Simulation) -> "_Reader":
        return _Reader(simulation, self)

    def answer(self, watcher: Any) -> NDArray[np.float64] | None:
        if watcher.finish() < self.last:
            return None
        readings = np.array(self.readings.get(self.chosen, ())).reshape(-1, 1 + _PARTS)
        values = np.full((self.last, _PARTS), np.nan)
        values[readings[:, 0].astype(int) - 1] = readings[:, 1:]
        return values


class _Reader(Watcher):
    """Reads a PlotJob's value in one update."""

    def __init__(self, simulation: Simulation, job: PlotJob) -> None:
        super().__init__(simulation, job.serials)
        self._job, self._number = job, simulation.frame.number + 1
        self._done: set[object] = set()

    def __call__(self, count: int, per_row: int) -> None:
        if self._job.call:  # The background's values need no drawing call.
            super().__call__(count, per_row)

    def _note(self, call: Call, frame: FrameType, owner: object) -> None:
        job, of_members = self._job, self._job.address[0] == MEMBERS
        if not job.call or type(owner).__name__ != job.kind:
            return
        if not of_members and (call.file, call.line) != (job.call.file, job.call.line):
            return
        key = call.owner if of_members else (call.owner, call.repeat)
        if self._number == job.choice.frame and call.first == job.call.first:
            job.chosen = key
        if job.chosen in (None, key) and key not in self._done:
            self._done.add(key)
            self._read(key, members_of(owner) if of_members else variables_of(frame))

    def _read(self, key: object, values: dict[Label, Any]) -> None:
        value = values.get(self._job.address[1])
        for label in self._job.address[2:]:
            value = child_of(value, label)
        if numbers := numbers_of(value):
            padded = (*numbers, *[np.nan] * (_PARTS - len(numbers)))
            self._job.readings.setdefault(key, array("d")).extend((self._number, *padded))

    def finish(self) -> int:
        if not self._job.call:
            self._read(None, self._values_at_end(str(self._job.address[0])))
        return self._number


@dataclass
class ImportJob:
    """Run the program only up to its import of glsim, to see what it does before."""


@dataclass(frozen=True, slots=True)
class Refusal:
    """The answer when the replay could not go on."""

    reason: str


Job = TraceJob | PlotJob | ImportJob
