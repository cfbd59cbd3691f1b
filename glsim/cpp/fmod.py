"""The FMOD calls that students make directly, on glsim's sound engine."""

from __future__ import annotations

from array import array
from dataclasses import dataclass

from glsim.errors import warn_once
from glsim.files import find_file
from glsim.sound import mixer, output
from glsim.sound.decoding import load_samples

__all__ = ["Channel", "Sound", "System"]

OK = 0
VERSION = 0x00011008
DEFAULT, LOOP_OFF, LOOP_NORMAL, CREATESTREAM, INIT_NORMAL = 0, 1, 2, 128, 0


class Sound:
    """A loaded file. If it is missing there is a warning and silence, as FMOD does not stop."""

    def __init__(self, filename: str, mode: int = DEFAULT) -> None:
        self._samples: mixer.Samples = array("h")
        try:
            self._samples = load_samples(find_file(filename))
        except FileNotFoundError as error:
            warn_once(f"{error} That sound will be silent.")
        self.setMode(mode)
        output.prepare()

    def setMode(self, mode: int) -> None:
        self._loops = bool(mode & LOOP_NORMAL)


@dataclass(frozen=True, eq=False)
class _Voice(mixer.Sound):
    """Plays at its channel's volume, and tells the channel how far it has come."""

    channel: Channel

    def excerpt(self, start: int, count: int) -> mixer.Samples:
        samples, volume = super().excerpt(start, count), self.channel.volume
        self.channel._heard = start + count
        return samples if volume == 1.0 else array("h", [int(s * volume) for s in samples])


class Channel:
    """One playing of a sound. The same sound can be on several channels at once."""

    def __init__(self, sound: Sound, paused: bool = False) -> None:
        self.volume, self.paused = 1.0, True
        self._voice = _Voice(sound._samples, sound._loops, self)
        self._heard = 0
        self._is_over = not sound._samples
        self.setPaused(paused)

    def isPlaying(self) -> bool:
        """True until it ends or is stopped, also while it is paused."""
        return not self._is_over and (self.paused or output.is_playing(self._voice))

    def stop(self) -> None:
        self._is_over = True
        output.stop(self._voice)

    def setVolume(self, volume: float) -> None:
        self.volume = min(max(volume, 0.0), 1.0)

    def setPaused(self, paused: bool) -> None:
        if paused == self.paused or not self.isPlaying():
            return
        self.paused = paused
        samples, loops = self._voice.samples, self._voice.loops
        if paused:
            output.stop(self._voice)
            return
        if heard := self._heard % len(samples):
            rest = samples[heard:] + samples[:heard] if loops else samples[heard:]
            self._voice, self._heard = _Voice(rest, loops, self), 0
        output.play(self._voice)


class System:
    def __init__(self) -> None:
        self._channels: list[Channel] = []

    def createSound(self, filename: str, mode: int = DEFAULT) -> Sound:
        return Sound(filename, mode)

    def playSound(self, sound: Sound, paused: bool = False) -> Channel:
        self._channels = [channel for channel in self._channels if channel.isPlaying()]
        self._channels.append(Channel(sound, paused))
        return self._channels[-1]

    def release(self) -> None:
        """Stop all that this system plays."""
        for channel in self._channels:
            channel.stop()
