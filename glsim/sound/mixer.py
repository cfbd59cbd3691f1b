"""Adds the playing sounds into one stream of samples.

This runs on the audio thread and avoids numpy, which lets go of the GIL in each operation: a
busy game would then keep the GIL for 5 ms each time, and the sound would break up.
"""

import itertools
import threading
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, replace
from operator import mul
from typing import TypeAlias

RATE = 48_000
CHANNELS = 2
_LOWEST, _HIGHEST = -32768, 32767
# A mix that does not fit is turned down to this peak, and up again by this share a sample.
_CEILING = 32_000
_RECOVERY = 1.0 / (RATE * CHANNELS)
# A jump in a wave is heard as a click, so a change of volume is spread over this many samples.
# They last nearly a game's frame: a fade that is set in every frame is then a smooth line.
RAMP = 768 * CHANNELS

Samples: TypeAlias = "array[int]"  # 16 bits each, left and right in turn.


@dataclass(eq=False)
class Sound:
    """One playing of some samples. Stopped and played again, it goes on from its position."""

    samples: Samples
    loops: bool
    volume: float = 1.0
    position: int = 0
    own_volume: float = 1.0  # The factor in `volume` that was given for this play alone.

    @property
    def seconds(self) -> float:
        """The time that is left."""
        return (len(self.samples) - self.position) / (RATE * CHANNELS)

    @property
    def has_ended(self) -> bool:
        return self.position >= len(self.samples)

    def skip(self, count: int) -> None:
        self.position += count
        if self.loops:
            self.position %= len(self.samples)

    def excerpt(self, count: int) -> Samples:
        """Return the next `count` samples, or fewer at the end of a sound that does not loop."""
        samples = self.samples[self.position : self.position + count]
        while self.loops and len(samples) < count:
            samples += self.samples[: count - len(samples)]
        return samples


@dataclass
class _Fader:
    """The volume at which a sound is heard, on its way to the one that was asked for."""

    volume: float
    goal: float
    steps_left: int = 0

    def aim_at(self, goal: float) -> None:
        if goal != self.goal:
            self.goal, self.steps_left = goal, RAMP

    def apply(self, samples: Samples) -> Iterable[float]:
        if not self.steps_left:
            return _scaled(samples, self.goal)
        steps = min(self.steps_left, len(samples))
        start, slope = self.volume, (self.goal - self.volume) / self.steps_left
        self.volume += slope * steps
        self.steps_left -= steps
        return _ramped(samples, start, slope, steps, self.goal)


class Mixer:
    """The sounds that are playing. A frame is a sample per channel."""

    def __init__(self) -> None:
        self.paused = False
        self._playing: set[Sound] = set()
        self._heard: dict[Sound, _Fader] = {}  # Those of the last mix.
        self._fading_out: dict[Sound, _Fader] = {}  # Copies of those that were stopped or paused.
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

    def advance(self, frames: int) -> None:
        """Move on by `frames`, unheard."""
        with self._lock:
            self._heard.clear()
            self._fading_out.clear()
            self._move_on(self._running(), frames * CHANNELS)

    def _running(self) -> set[Sound]:
        return set() if self.paused else self._playing.copy()

    def _move_on(self, sounds: Iterable[Sound], count: int) -> None:
        for sound in sounds:
            sound.skip(count)
            if sound.has_ended:
                self._playing.discard(sound)

    def _follow_changes(self) -> None:
        """Fade out what was stopped or paused, fade in what goes on, and follow each volume."""
        playing = self._running()
        for sound in self._heard.keys() - playing:
            fader = self._heard.pop(sound)
            fader.aim_at(0.0)
            self._fading_out[replace(sound)] = fader
        for sound in playing:
            if sound not in self._heard:
                # From its start, a sound keeps its sharp attack.
                volume = sound.volume if sound.position == 0 else 0.0
                self._heard[sound] = _Fader(volume, volume)
            self._heard[sound].aim_at(sound.volume)

    def mix(self, frames: int) -> Samples:
        """Return the next `frames` of all sounds together."""
        count = frames * CHANNELS
        with self._lock:
            self._follow_changes()
            audible = self._heard | self._fading_out
            parts = [fader.apply(sound.excerpt(count)) for sound, fader in audible.items()]
            self._move_on(audible, count)
            self._fading_out = {
                sound: fader
                for sound, fader in self._fading_out.items()
                if fader.steps_left and not sound.has_ended
            }
        total = _sum(parts)
        mixed = array("h", list(map(round, self._limited(total))))
        mixed.frombytes(bytes((count - len(mixed)) * mixed.itemsize))
        return mixed

    def _limited(self, total: list[float]) -> Iterable[float]:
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
        return _ramped(total, start, slope, steps, goal)


def _sum(parts: list[Iterable[float]]) -> list[float]:
    if len(parts) == 1:
        return list(parts[0])
    return list(map(sum, itertools.zip_longest(*parts, fillvalue=0)))


def _scaled(samples: Iterable[float], volume: float) -> Iterable[float]:
    return samples if volume == 1.0 else map(mul, samples, itertools.repeat(volume))


def _ramped(
    samples: Iterable[float], start: float, slope: float, steps: int, goal: float
) -> Iterable[float]:
    """Scale by a volume that moves on from `start` for `steps` samples, and is then `goal`."""
    ramp = itertools.islice(itertools.count(start + slope, slope), steps)
    return map(mul, samples, itertools.chain(ramp, itertools.repeat(goal)))
