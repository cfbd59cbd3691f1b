"""The lecture's SoundEngine."""

from __future__ import annotations

import os
from typing import ClassVar

from glsim.errors import did_you_mean
from glsim.files import find_file
from glsim.sound import output
from glsim.sound.decoding import load_samples
from glsim.sound.mixer import Sound


class SoundEngine:
    """Loads sounds and plays them by name. Different sounds mix, also across engines.

    A headless run is silent, and a machine with no audio device gives one warning. Sounds then
    take their usual length in game time, so the program behaves the same.
    """

    def __init__(self) -> None:
        self._sounds: dict[str, Sound] = {}

    def createSound(
        self, filename: str | os.PathLike[str], sound_name: str, use_loop: bool = False
    ) -> None:
        """Load a wav, mp3, ogg or flac file of up to 20 minutes as `sound_name`.

        A relative file name is found beside the program, in any letter case. With `use_loop`
        the sound repeats until it is stopped. Giving a name to another file stops its old sound.
        """
        sound = Sound(load_samples(find_file(filename)), bool(use_loop))
        if old := self._sounds.get(sound_name):
            if old.samples is sound.samples and old.loops == sound.loops:
                return
            output.stop(old)
        self._sounds[sound_name] = sound
        output.prepare()

    def playSound(self, sound_name: str) -> None:
        """Play from the start; do nothing if it is playing. To restart it, stop it first."""
        output.play(self._named(sound_name))

    def stopSound(self, sound_name: str) -> None:
        """Stop the sound, if it is playing."""
        output.stop(self._named(sound_name))

    def isPlaying(self, sound_name: str) -> bool:
        """Return True from playSound until the sound ends or is stopped."""
        return output.is_playing(self._named(sound_name))

    def _named(self, sound_name: str) -> Sound:
        if sound_name in self._sounds:
            return self._sounds[sound_name]
        if self._sounds:
            hint = did_you_mean(str(sound_name), map(str, self._sounds))
            remedy = f"{hint} This engine has {', '.join(map(repr, self._sounds))}."
        else:
            remedy = f" This engine has none: first call createSound(filename, {sound_name!r})."
        raise ValueError(f"there is no sound named {sound_name!r}.{remedy}")


class SoundEngine_Singleton(SoundEngine):
    """A SoundEngine that any part of a program can reach, through getInstance()."""

    _instance: ClassVar[SoundEngine_Singleton | None] = None

    @staticmethod
    def getInstance() -> SoundEngine_Singleton:
        """Return the same engine every time."""
        if SoundEngine_Singleton._instance is None:
            SoundEngine_Singleton._instance = SoundEngine_Singleton()
        return SoundEngine_Singleton._instance
