"""Which line and which object draw each shape, noted while one update runs."""

import sys
import time
import weakref
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from types import FrameType
from typing import Any

from glsim.frame.simulation import Simulation
from glsim.rewind.values import Heap, Label, Rows, is_data, is_programs_class, members_of
from glsim.support.stack import is_the_programs, module_of, outward_from

MEMBERS, VARIABLES, GLOBALS = "members", "variables", "globals"  # where a value may be found


@dataclass(frozen=True, slots=True)
class Call:
    """One drawing call of the program's, and the values that its function had."""

    first: int  # the number of its first shape, in call order
    count: int
    per_row: int  # shapes for each row of an array
    file: str
    line: int
    function: str
    owner: int  # the serial number of the object that made it
    repeat: int  # how many calls that object had made from that line before, in this frame
    variables: Rows

    @property
    def rows(self) -> int:
        return self.count // self.per_row

    def shapes_of(self, row: int) -> range:
        return range(self.first + row * self.per_row, self.first + (row + 1) * self.per_row)

    def row_of(self, shape: int) -> int:
        return (shape - self.first) // self.per_row

    @property
    def place(self) -> tuple[int, str, int]:
        return self.owner, self.file, self.line


@dataclass(frozen=True, slots=True)
class Owner:
    """An object that drew, as it was when it began to."""

    kind: str
    members: Rows


@dataclass
class Trace:
    """All that the inspector knows of one frame. It is plain data, and can cross processes."""

    number: int = 0
    game: int = 0  # its serial number
    calls: list[Call] = field(default_factory=list)
    owners: dict[int, Owner] = field(default_factory=dict)
    game_kind: str = ""
    at_end: dict[str, Rows] = field(default_factory=dict)  # the game's, update()'s and the file's
    heap: Heap = field(default_factory=Heap)
    seconds: float = 0.0
    diverged_at: int | None = None

    def call_of(self, shape: int) -> Call | None:
        index = bisect_right(self.calls, shape, key=lambda call: call.first) - 1
        if index >= 0 and shape < self.calls[index].first + self.calls[index].count:
            return self.calls[index]
        return None


class SerialNumbers:
    """Tells objects apart from frame to frame without keeping them alive. An id() is used again."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[weakref.ref[Any] | None, int]] = {}
        self._count = 0

    def of(self, thing: object) -> int:
        reference, number = self._known.get(id(thing), (None, -1))
        if number < 0 or (reference is not None and reference() is not thing):
            reference = weakref.ref(thing) if type(thing).__weakrefoffset__ else None
            number, self._count = self._count, self._count + 1
            self._known[id(thing)] = reference, number
        return number


class Watcher:
    """Follows one update's drawing calls. A subclass says what to note of them."""

    def __init__(self, simulation: Simulation, serials: SerialNumbers, drawn: int = 0) -> None:
        self._simulation, self._serials, self._drawn = simulation, serials, drawn
        self._repeats: Counter[tuple[int, str, int]] = Counter()
        self._update: FrameType | None = None

    def __call__(self, count: int, per_row: int) -> None:
        """The pen calls this just before it records that many shapes."""
        first, self._drawn = self._drawn, self._drawn + count
        frames = list(program_frames(sys._getframe()))
        if not (frames and count):
            return
        frame, owner = frames[0], self._owner(frames)
        self._update = self._update or frames[-1]
        place = self._serials.of(owner), frame.f_code.co_filename, frame.f_lineno
        self._repeats[place] += 1
        serial, file, line = place
        repeat, function = self._repeats[place] - 1, frame.f_code.co_name
        call = Call(first, count, per_row, file, line, function, serial, repeat, {})
        self._note(call, frame, owner)

    def _note(self, call: Call, frame: FrameType, owner: object) -> None:
        raise NotImplementedError

    @contextmanager
    def around_update(self) -> Iterator[None]:
        """Catch update()'s frame as it starts. Its variables can be read after it has returned."""

        def catch(frame: FrameType, event: str, _: object) -> None:
            if event == "call" and frame.f_code.co_name == "update" and is_the_programs(frame):
                self._update = frame
                sys.setprofile(None)

        if sys.getprofile() is None:  # Or else the first drawing call finds it.
            sys.setprofile(catch)
        try:
            yield
        finally:
            if sys.getprofile() is catch:
                sys.setprofile(None)

    def _owner(self, frames: list[FrameType]) -> object:
        """Return the first argument, whatever its name, of the nearest function with an object."""
        for frame in frames:
            if frame.f_code.co_argcount:
                first = frame.f_locals.get(frame.f_code.co_varnames[0])
                if is_programs_class(type(first)) and not issubclass(type(first), Enum):
                    return first
        return self._simulation.game

    def _values_at_end(self, section: str) -> dict[Label, Any]:
        game = self._simulation.game
        if section == MEMBERS:
            return members_of(game)
        if not self._update:
            return {}
        if section == VARIABLES:
            return variables_of(self._update, game)
        return {
            name: value
            for name, value in self._update.f_globals.items()
            if is_data(value) and value is not game and _is_the_programs_global(name, value)
        }


class Tracer(Watcher):
    """Makes the Trace of one update."""

    def __init__(self, simulation: Simulation, serials: SerialNumbers, drawn: int = 0) -> None:
        super().__init__(simulation, serials, drawn)
        self._trace, self._started = Trace(), time.perf_counter()

    def _note(self, call: Call, frame: FrameType, owner: object) -> None:
        trace = self._trace
        if call.owner not in trace.owners:  # Now, since it may move after it has drawn itself.
            trace.owners[call.owner] = Owner(type(owner).__name__, trace.heap.members(owner))
        call.variables.update(trace.heap.rows(variables_of(frame, owner)))
        trace.calls.append(call)

    def finish(self) -> Trace:
        trace, game = self._trace, self._simulation.game
        trace.number = self._simulation.frame.number
        trace.game, trace.game_kind = self._serials.of(game), type(game).__name__
        trace.at_end = {
            MEMBERS: trace.heap.members(game),
            VARIABLES: trace.heap.rows(self._values_at_end(VARIABLES)),
            GLOBALS: trace.heap.rows(self._values_at_end(GLOBALS)),
        }
        trace.heap.finish()
        trace.seconds, self._update = time.perf_counter() - self._started, None
        return trace


def program_frames(innermost: FrameType) -> Iterator[FrameType]:
    """Yield the program's functions that are running, out to update()."""
    for frame in outward_from(innermost):
        if module_of(frame) == "glsim.frame.current":
            return
        if is_the_programs(frame):
            yield frame


def variables_of(frame: FrameType, owner: object = None) -> dict[Label, Any]:
    return {
        name: value
        for name, value in frame.f_locals.items()
        if is_data(value) and (owner is None or value is not owner) and name.isidentifier()
    }


def _is_the_programs_global(name: str, value: object) -> bool:
    imported = vars(sys.modules["glsim"])
    return not name.startswith("_") and not (name in imported and imported[name] is value)
