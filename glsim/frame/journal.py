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
from glsim.input.latch import Snapshot
from glsim.random_numbers import keep_generators

MOST_BYTES = 64_000_000  # Then it stops growing, and later frames cannot be replayed.

_UPDATE_BYTES, _SNAPSHOT_BYTES, _ANSWERS_BYTES = 24, 450, 400
_UNKNOWN = -1
_CRC_BYTES = 4096  # A plain sum checks the rest of a large frame, ten times as fast.

_T = TypeVar("_T")


class Journal:
    """Update 0 is the time before the first. A copy made for a replay follows what it holds."""

    def __init__(self, start: Snapshot, *, keeping: bool = True) -> None:
        self.restore_generators = keep_generators()
        self.snapshots = [start]
        self._times = array("d", [time.perf_counter()])
        self._checksums = array("q", [_UNKNOWN])
        self._answers: dict[int, dict[str, Any]] = {}
        self._endings: list[int] = []  # the updates after which the user ended a game
        self._open_at_start()
        self._full = not keeping

    def _open_at_start(self) -> None:
        self.updates = 0
        self.parted_at: int | None = None  # the first frame that differed for no known reason
        self.departed = False  # Whether it has left the run that it follows, for any reason.
        self._moved: Mapping[str, float] = {}
        self._games_ended = self._bytes = 0
        self._full = False
        self._reopen()

    def _reopen(self) -> None:
        """Make this update's old answers the ones to give, and set the clock to its time."""
        answers = self._answers.pop(self.updates, {})
        self._earlier: dict[str, Iterator[Any]] = {kind: iter(answers[kind]) for kind in answers}
        self._clock_offset = self._times[self.updates] - time.perf_counter()

    def for_replay(self) -> "Journal":
        twin, future = copy.copy(self), self.updates + 1
        twin.snapshots = self.snapshots[:future] + list(
            map(self._as_moved, self.snapshots[future:])
        )
        twin._times, twin._checksums = self._times[:], self._checksums[:]
        twin._answers, twin._endings = dict(self._answers), self._endings[:]
        if self.departed:
            twin._checksums[future:] = array("q", [_UNKNOWN]) * len(self._checksums[future:])
        twin._open_at_start()
        return twin

    def holds(self, update: int) -> bool:
        return update < len(self.snapshots) - self._full

    @property
    def following(self) -> bool:
        """Whether the next update's input is already written."""
        return self.updates + 1 < len(self.snapshots)

    def move_slider(self, name: str, value: float) -> None:
        """Hold a slider there through whatever is left to follow."""
        self._moved, self.departed = {**self._moved, name: value}, True

    def _as_moved(self, snapshot: Snapshot) -> Snapshot:
        if not self._moved:
            return snapshot
        return replace(snapshot, sliders={**snapshot.sliders, **self._moved})

    def take_over(self) -> None:
        """Forget the input that is still to come."""
        future = self.updates + 1
        self.departed |= self.following
        for update in range(future, len(self.snapshots)):
            self._answers.pop(update, None)
        del self.snapshots[future:], self._times[future:], self._checksums[future:]
        del self._endings[self._games_ended :]

    def begin_update(self, live: Snapshot) -> Snapshot:
        """Return the next update's input: what is written, or else `live`, which is then."""
        self.updates += 1
        if self.updates < len(self.snapshots):
            live = self.snapshots[self.updates] = self._as_moved(self.snapshots[self.updates])
            self._reopen()
        elif self._full or self._bytes > MOST_BYTES:
            self._full = True
            return live
        else:
            self._earlier = {}
            self.snapshots.append(live)
            self._times.append(time.perf_counter() + self._clock_offset)
            self._checksums.append(_UNKNOWN)
        self._bytes += _UPDATE_BYTES + _SNAPSHOT_BYTES * (
            live is not self.snapshots[self.updates - 1]
        )
        return live

    def end_update(
        self, update: int, frame_number: int, drawing: DrawList, plotted: Iterable[float]
    ) -> None:
        if update < len(self._checksums):
            before, self._checksums[update] = self._checksums[update], checksum(drawing, plotted)
            if before not in (_UNKNOWN, self._checksums[update]) and not self.departed:
                self.parted_at, self.departed = frame_number, True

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

        Once the run has departed, only a `lasting` answer is still true.
        """
        earlier = self._earlier.get(kind) if lasting or not self.departed else None
        value = next(earlier, None) if earlier else None
        answer: _T = ask() if value is None else value
        self._full |= self._bytes > MOST_BYTES
        if not self._full:
            given = self._answers.setdefault(self.updates, {})
            if kind not in given:
                given[kind] = array("d") if type(answer) is float else []
                self._bytes += _ANSWERS_BYTES
            given[kind].append(answer)
            self._bytes += sys.getsizeof(answer) if isinstance(answer, str) else 9
        return answer

    def now(self) -> float:
        """The run's clock, in seconds. Going back in time takes it back too."""
        real = time.perf_counter()
        reading = self.answer("time", lambda: real + self._clock_offset)
        self._clock_offset = reading - real  # It goes on from the last reading that was replayed.
        return reading

    def seconds_running(self) -> float:
        return self.now() - self._times[0]


def checksum(drawing: DrawList, plotted: Iterable[float] = ()) -> int:
    total = zlib.crc32(drawing.background + array("d", plotted).tobytes())
    for data in (drawing.records, drawing.outlines):
        total = zlib.crc32(data[:_CRC_BYTES], total)
        if len(data) > _CRC_BYTES:
            rest = np.frombuffer(data, np.uint64, offset=_CRC_BYTES).sum()
            total = zlib.crc32(rest.tobytes(), total)
    return hash((total, *(asset.fingerprint for asset in drawing.assets))) & sys.maxsize
