"""The FMOD calls that students make directly, on glsim's sound engine."""

from __future__ import annotations

from array import array
from pathlib import Path

from glsim.sound import output
from glsim.sound.decoding import load_samples
from glsim.sound.player import Player
from glsim.support.errors import warn_once
from glsim.support.files import find_file

__all__ = ["Channel", "Sound", "System"]

OK = 0
VERSION = 0x00011008
DEFAULT, LOOP_OFF, LOOP_NORMAL, CREATESTREAM, INIT_NORMAL = 0, 1, 2, 128, 0
_SILENT_SAMPLES = 9600


class Sound:
    """A loaded file. If it is missing there is a warning and silence, as FMOD does not stop."""

    def __init__(self, filename: str, mode: int = DEFAULT) -> None:
        self._path: Path | None = None
        try:
            self._path = find_file(filename)
        except FileNotFoundError as error:
            warn_once(f"{error} That sound will be silent.")
        self.setMode(mode)
        output.prepare()

    def setMode(self, mode: int) -> None:
        self._loops = bool(mode & LOOP_NORMAL)
        if self._path:
            self._samples = load_samples(self._path, self._loops)
        elif self._loops:  # A game may go on only while its music plays.
            self._samples = array("h", [0] * _SILENT_SAMPLES)
        else:
            self._samples = array("h")


class Channel:
    """One playing of a sound. The same sound can be on several channels at once."""

    def __init__(self, sound: Sound, paused: bool = False) -> None:
        self._player = Player(sound._samples, sound._loops)
        self.paused = bool(paused)
        if sound._samples:
            self._player.play(paused=self.paused)

    @property
    def volume(self) -> float:
        return self._player.volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._player.set_volume(volume)

    def isPlaying(self) -> bool:
        """True until it ends or is stopped, also while it is paused."""
        return self._player.is_playing()

    def stop(self) -> None:
        self._player.stop()

    def setVolume(self, volume: float) -> None:
        self.volume = volume

    def setPaused(self, paused: bool) -> None:
        if paused != self.paused and self.isPlaying():
            self.paused = paused
            self._player.set_paused(paused)


class System:
    """Loads sounds and plays them."""

    def __init__(self) -> None:
        self._channels: list[Channel] = []

    def createSound(self, filename: str, mode: int = DEFAULT) -> Sound:
        return Sound(filename, mode)

    def playSound(self, sound: Sound, paused: bool = False) -> Channel:
        self._channels = [channel for channel in self._channels if channel._player.voices()]
        self._channels.append(Channel(sound, paused))
        return self._channels[-1]

    def release(self) -> None:
        """Stop all that this system plays."""
        for channel in self._channels:
            channel.stop()
