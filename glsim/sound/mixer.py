"""Adds the playing sounds into one stream of samples.

This runs on the audio thread and avoids numpy, which lets go of the GIL in each operation: a
busy game would then keep the GIL for 5 ms each time, and the sound would break up.
"""

import threading
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeAlias

RATE = 48_000
CHANNELS = 2
_LOWEST, _HIGHEST = -32768, 32767
# A mix that does not fit is turned down to this peak, and up again by this share a sample.
_CEILING = 32_000
_RECOVERY = 1.0 / (RATE * CHANNELS)

Samples: TypeAlias = "array[int]"  # 16 bits each, left and right in turn.


@dataclass(eq=False)
class Sound:
    """One playing of some samples. Stopped and played again, it goes on from its position."""

    samples: Samples
    loops: bool
    volume: float = 1.0
    position: int = 0

    @property
    def seconds(self) -> float:
        """The time that is left."""
        return (len(self.samples) - self.position) / (RATE * CHANNELS)

    def excerpt(self, start: int, count: int) -> Samples:
        """Return `count` samples, or fewer at the end of a sound that does not loop."""
        samples = self.samples[start : start + count]
        while self.loops and len(samples) < count:
            samples += self.samples[: count - len(samples)]
        return samples


class Mixer:
    """The sounds that are playing. A frame is a sample per channel."""

    def __init__(self) -> None:
        self.paused = False
        self._playing: set[Sound] = set()
        self._gain = 1.0
        self._lock = threading.Lock()

    def play(self, sound: Sound) -> None:
        with self._lock:
            self._playing.add(sound)

    def stop(self, sound: Sound) -> None:
        with self._lock:
            self._playing.discard(sound)

    def stop_all(self) -> None:
        with self._lock:
            self._playing.clear()

    def is_playing(self, sound: Sound) -> bool:
        return sound in self._playing

    def advance(self, frames: int) -> dict[Sound, int]:
        """Move on by `frames`, and return where each sound that plays in them began."""
        if self.paused:
            return {}
        with self._lock:
            starts = {sound: sound.position for sound in self._playing}
            for sound in starts:
                sound.position += frames * CHANNELS
                if sound.loops:
                    sound.position %= len(sound.samples)
                elif sound.position >= len(sound.samples):
                    self._playing.remove(sound)
        return starts

    def mix(self, frames: int) -> Samples:
        """Return the next `frames` of all sounds together."""
        count = frames * CHANNELS
        by_volume: dict[float, list[Sequence[int]]] = {}
        for sound, start in self.advance(frames).items():
            by_volume.setdefault(sound.volume, []).append(sound.excerpt(start, count))
        total = _sum([_scaled(_sum(parts), volume) for volume, parts in by_volume.items()])
        mixed = array("h", self._limited(total))
        mixed.frombytes(bytes((count - len(mixed)) * mixed.itemsize))
        return mixed

    def _limited(self, total: Sequence[int]) -> Sequence[int]:
        """Turn a loud mix down as a whole, so that its waves keep their shape."""
        low, high = min(total, default=0), max(total, default=0)
        if low == high == 0:
            self._gain = 1.0
        if self._gain == 1.0 and low >= _LOWEST and high <= _HIGHEST:
            return total
        start, goal = self._gain, min(_CEILING / max(high, -low), 1.0)
        slope = _RECOVERY * start
        if goal < start:  # The gentlest fall that is in time for every peak.
            slope = min(
                (_CEILING / abs(sample) - start) / index
                for index, sample in enumerate(total, 1)
                if sample
            )
        steps = min(int((goal - start) / slope), len(total))
        self._gain = goal if steps < len(total) else start + slope * steps
        ramp = [int(s * (start + slope * index)) for index, s in enumerate(total[:steps], 1)]
        return [*ramp, *_scaled(total[steps:], goal)]


def _sum(parts: list[Sequence[int]]) -> Sequence[int]:
    return parts[0] if len(parts) == 1 else list(map(sum, zip_longest(*parts, fillvalue=0)))


def _scaled(samples: Sequence[int], volume: float) -> Sequence[int]:
    return samples if volume == 1.0 else [int(sample * volume) for sample in samples]
