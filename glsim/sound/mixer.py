"""Adds the playing sounds into one stream of samples.

This runs on the audio thread and avoids numpy, which lets go of the GIL in each operation: a
busy game would then keep the GIL for 5 ms each time, and the sound would break up.
"""

import threading
from array import array
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeAlias

RATE = 48_000
CHANNELS = 2
_LOWEST, _HIGHEST = -32768, 32767

Samples: TypeAlias = "array[int]"  # 16 bits each, left and right in turn.


@dataclass(frozen=True, eq=False)
class Sound:
    samples: Samples
    loops: bool

    @property
    def seconds(self) -> float:
        return len(self.samples) / (RATE * CHANNELS)

    def excerpt(self, start: int, count: int) -> Samples:
        """Return `count` samples, or fewer at the end of a sound that does not loop."""
        samples = self.samples[start : start + count]
        while self.loops and len(samples) < count:
            samples += self.samples[: count - len(samples)]
        return samples


class Mixer:
    """The sounds that are playing, and how far each has come. A frame is a sample per channel."""

    def __init__(self) -> None:
        self.paused = False
        self._positions: dict[Sound, int] = {}
        self._lock = threading.Lock()

    def play(self, sound: Sound) -> None:
        with self._lock:
            self._positions.setdefault(sound, 0)

    def stop(self, sound: Sound) -> None:
        with self._lock:
            self._positions.pop(sound, None)

    def stop_all(self) -> None:
        with self._lock:
            self._positions.clear()

    def is_playing(self, sound: Sound) -> bool:
        return sound in self._positions

    def advance(self, frames: int) -> dict[Sound, int]:
        """Move on by `frames`, and return where each sound that plays in them began."""
        if self.paused:
            return {}
        with self._lock:
            starts = dict(self._positions)
            for sound, start in starts.items():
                end = start + frames * CHANNELS
                if sound.loops or end < len(sound.samples):
                    self._positions[sound] = end % len(sound.samples)
                else:
                    del self._positions[sound]
        return starts

    def mix(self, frames: int) -> Samples:
        """Return the next `frames` of all sounds together."""
        count = frames * CHANNELS
        parts = [sound.excerpt(start, count) for sound, start in self.advance(frames).items()]
        mixed = parts[0] if len(parts) == 1 else _clipped_sum(parts)
        mixed.frombytes(bytes((count - len(mixed)) * mixed.itemsize))
        return mixed


def _clipped_sum(parts: list[Samples]) -> Samples:
    sums = map(sum, zip_longest(*parts, fillvalue=0))
    return array("h", [_LOWEST if s < _LOWEST else _HIGHEST if s > _HIGHEST else s for s in sums])
