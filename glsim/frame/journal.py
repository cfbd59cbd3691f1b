"""Everything that a run was told, update by update: enough to run it again and get the same."""

import copy
import sys
import time
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from glsim.drawing.draw_list import DrawList
from glsim.frame.clock import TIME_STEP
from glsim.input.latch import Snapshot
from glsim.random_numbers import generator_states

MOST_BYTES = 64_000_000  # Then it stops growing, and later frames cannot be replayed.

_UPDATE_BYTES, _SNAPSHOT_BYTES, _ANSWERS_BYTES, _ANSWER_BYTES = 26, 450, 400, 9
_UNKNOWN = -1
_CRC_BYTES = 4096  # A plain sum checks the rest of a large frame, ten times as fast.

_T = TypeVar("_T")


class Journal:
    """A run's input, answers, clock and checksums. Update 0 is the time before the first.

    A copy made for a replay follows what it holds, until that runs out or the user takes over.
    """

    def __init__(self, start: Snapshot, *, keeping: bool = True, fixed_clock: bool = False) -> None:
        self.generators = generator_states()
        self.snapshots = [start]
        self.fixed_clock = fixed_clock  # Whether each new update counts 1/60 s.
        self._origin = time.perf_counter()
        self._times = array("d", [0.0])  # the clock as each update began
        self._fixed = array("b", [fixed_clock])
        self._checksums = array("q", [_UNKNOWN])
        self._answers: dict[int, dict[str, Any]] = {}
        self._endings: list[int] = []  # the updates after which the user ended a game
        self._rewind()
        self._full = not keeping

    def _rewind(self) -> None:
        self.updates = 0
        self.diverged_at: int | None = None  # the first frame that differed for no known reason
        self.differs = False  # from the run that it follows, for any reason
        self._moved: Mapping[str, float] = {}
        self._games_ended = self._bytes = 0
        self._full = False
        self._open_update(0.0, bool(self._fixed[0]))

    def _open_update(self, seconds: float, fixed: bool) -> None:
        """Set the clock, and make this update's old answers the ones to give."""
        answers = self._answers.pop(self.updates, {})
        self._earlier: dict[str, Iterator[Any]] = {kind: iter(answers[kind]) for kind in answers}
        self.update_is_fixed = fixed
        self._began = self._last_reading = seconds
        self._offset = seconds - time.perf_counter()
        self._clock_was_read = False

    def for_replay(self) -> "Journal":
        twin, future = copy.copy(self), self.updates + 1
        twin.snapshots = self.snapshots[:future] + list(
            map(self._as_moved, self.snapshots[future:])
        )
        twin._times, twin._fixed = self._times[:], self._fixed[:]
        twin._answers, twin._endings = dict(self._answers), self._endings[:]
        twin._checksums = self._checksums[:]
        if self.differs:
            twin._checksums[future:] = array("q", [_UNKNOWN]) * len(self._checksums[future:])
        twin._rewind()
        return twin

    def holds(self, update: int) -> bool:
        """Whether a replay can reach this update. A full journal's last one may lack answers."""
        if self._full:
            return update < len(self.snapshots) - 1
        return update < len(self.snapshots)

    @property
    def following(self) -> bool:
        """Whether the next update's input is already written."""
        return self.updates + 1 < len(self.snapshots)

    def move_slider(self, name: str, value: float) -> None:
        """Hold a slider there through whatever is left to follow."""
        self._moved, self.differs = {**self._moved, name: value}, True

    def move_sliders_in(self, update: int, moved: Mapping[str, float]) -> None:
        """Change the sliders of one update, for a game that is built in it or right after it."""
        snapshot = self.snapshots[update]
        self.snapshots[update] = replace(snapshot, sliders={**snapshot.sliders, **moved})

    def _as_moved(self, snapshot: Snapshot) -> Snapshot:
        if not self._moved:
            return snapshot
        return replace(snapshot, sliders={**snapshot.sliders, **self._moved})

    def take_over(self) -> None:
        """Forget the input that is still to come."""
        future = self.updates + 1
        self.differs |= self.following
        for update in range(future, len(self.snapshots)):
            self._answers.pop(update, None)
        del self.snapshots[future:], self._checksums[future:]
        del self._times[future:], self._fixed[future:]
        del self._endings[self._games_ended :]

    def begin_update(self, live: Snapshot) -> Snapshot:
        """Return the next update's input: what is written, or else `live`, which is then."""
        self.updates += 1
        if self.updates < len(self.snapshots):
            live = self.snapshots[self.updates] = self._as_moved(self.snapshots[self.updates])
            self._open_update(self._times[self.updates], bool(self._fixed[self.updates]))
        else:
            self._open_update(self._next_time(), self.fixed_clock)
            self._full |= self._bytes > MOST_BYTES
            if self._full:
                return live
            self.snapshots.append(live)
            self._times.append(self._began)
            self._fixed.append(self.fixed_clock)
            self._checksums.append(_UNKNOWN)
        self._bytes += _UPDATE_BYTES
        if live is not self.snapshots[self.updates - 1]:
            self._bytes += _SNAPSHOT_BYTES
        return live

    def end_update(
        self, update: int, frame_number: int, drawing: DrawList, plotted: Iterable[float]
    ) -> None:
        if update < len(self._checksums):
            before, self._checksums[update] = self._checksums[update], checksum(drawing, plotted)
            if before not in (_UNKNOWN, self._checksums[update]) and not self.differs:
                self.diverged_at, self.differs = frame_number, True

    @property
    def ends_game_now(self) -> bool:
        return self.updates in self._endings[self._games_ended : self._games_ended + 1]

    def end_game(self) -> None:
        if not self.ends_game_now:
            self.take_over()
            self._endings.append(self.updates)
        self._games_ended += 1

    def answer(self, kind: str, ask: Callable[[], _T], *, lasting: bool = False) -> _T:
        """Return what was answered here before, or else what `ask` says now.

        Once the run differs from the one that it follows, only a `lasting` answer is still true.
        """
        earlier = self._earlier.get(kind) if lasting or not self.differs else None
        value = next(earlier, None) if earlier else None
        answer: _T = ask() if value is None else value
        self._full |= self._bytes > MOST_BYTES
        if not self._full:
            given = self._answers.setdefault(self.updates, {})
            if kind not in given:
                given[kind] = array("d") if type(answer) is float else []
                self._bytes += _ANSWERS_BYTES
            given[kind].append(answer)
            self._bytes += sys.getsizeof(answer) if isinstance(answer, str) else _ANSWER_BYTES
        return answer

    def _next_time(self) -> float:
        if self.fixed_clock:
            return max(self._began + TIME_STEP, self._last_reading)
        return time.perf_counter() + self._offset

    def skip_pause(self) -> None:
        """Set the clock to a frame after the last update began, as if no time had passed."""
        self._offset = max(self._began + TIME_STEP, self._last_reading) - time.perf_counter()

    def seconds_running(self) -> float:
        """Read the run's clock. It stands still in a pause, and a replay takes it back."""
        real = time.perf_counter()
        # A fixed update's first reading is the same on every machine. Later ones add real time.
        exact = self.update_is_fixed and not self._clock_was_read
        reading = self.answer("time", lambda: self._began if exact else real + self._offset)
        self._offset, self._last_reading, self._clock_was_read = reading - real, reading, True
        return reading

    def now(self) -> float:
        """The same clock, counted from where time.perf_counter() stood as the run began."""
        return self._origin + self.seconds_running()


def checksum(drawing: DrawList, plotted: Iterable[float] = ()) -> int:
    total = zlib.crc32(drawing.background + array("d", plotted).tobytes())
    for data in (drawing.records, drawing.outlines):
        total = zlib.crc32(data[:_CRC_BYTES], total)
        if len(data) > _CRC_BYTES:
            rest = np.frombuffer(data, np.uint64, offset=_CRC_BYTES).sum()
            total = zlib.crc32(rest.tobytes(), total)
    return hash((total, *(asset.fingerprint for asset in drawing.assets))) & sys.maxsize
