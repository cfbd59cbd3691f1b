"""The lecture's SoundEngine."""

from __future__ import annotations

import math
import os
import reprlib
from collections.abc import Hashable
from numbers import Real
from typing import Any, ClassVar

from numpy.typing import ArrayLike

from glsim.sound import output
from glsim.sound.conversion import samples_of_array
from glsim.sound.decoding import load_samples
from glsim.sound.mixer import RATE, Sound
from glsim.sound.player import Player
from glsim.support.errors import did_you_mean, warn_once
from glsim.support.files import find_file
from glsim.vectors import number


class SoundEngine:
    """Loads sounds and plays them by name.

        sounds = SoundEngine()
        sounds.createSound("theme.mp3", "music", use_loop=True)
        sounds.createSound("coin.wav", "coin")
        sounds.setVolume("music", 0.4)
        sounds.playSound("music")
        sounds.playSound("coin", overlap=True)

    Sounds mix, also across engines, and a mix that is too loud for the speakers is turned down
    for as long as it is. A headless run is silent, and a machine with no audio device gives one
    warning. Sounds then take their usual length in game time, so the program behaves the same.
    """

    def __init__(self) -> None:
        self._sounds: dict[str, Player] = {}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # The first release pickled each sound without a Player.
        for name, sound in state.get("_sounds", {}).items():
            if isinstance(sound, Sound):
                self._sounds[name] = Player(sound.samples, sound.loops)

    def createSound(
        self,
        filename: str | os.PathLike[str] | ArrayLike,
        sound_name: str,
        use_loop: bool = False,
        *,
        sample_rate: float = RATE,
    ) -> None:
        """Load a sound: `createSound("theme.mp3", "music", use_loop=True)`.

        Args:
            filename: A wav, mp3, ogg or flac file of up to 20 minutes. A relative name is found
                beside the program, in any letter case. Or an array of samples, which is copied:
                floats from -1 to 1 or 16-bit ints, of shape (n,) for mono or (n, 2) for stereo.
            sound_name: What the other calls know it by. Giving a name to another sound stops the
                old one, and keeps its volume.
            use_loop: Repeat it, with no gap, until it is stopped.
            sample_rate: How many of an array's samples play in a second. A file has its own.

        Example:
            t = np.arange(4800) / 48_000
            sounds.createSound(np.sin(2 * np.pi * 880 * t) * np.exp(-60 * t), "ping")
        """
        _check_name(sound_name)
        loops = _checked_flag("createSound", "use_loop", use_loop, "sample_rate")
        if isinstance(filename, str | os.PathLike):
            samples = load_samples(find_file(filename), loops)
        else:
            samples = samples_of_array(filename, sample_rate, loops)
        player = Player(samples, loops)
        if old := self._sounds.get(sound_name):
            if old.sounds_like(player):
                return
            old.stop()
            player.set_volume(old.volume)
        self._sounds[sound_name] = player
        output.prepare()

    def playSound(self, sound_name: str, overlap: bool = False, *, volume: float = 1.0) -> None:
        """Play a sound from its start: `playSound("shot", overlap=True)`.

        Args:
            sound_name: The name that createSound gave it.
            overlap: If it is playing already, play it once more on top, as quick shots need.
                Beyond 16 at once, the oldest stops. Without `overlap` the call does nothing
                while the sound plays; to restart it, stop it first.
            volume: From 0 to 1, for this one play. It multiplies the volume of setVolume.
        """
        player = self._named(sound_name)
        overlap = _checked_flag("playSound", "overlap", overlap, "volume")
        player.play(overlap, volume=_checked_volume("playSound", volume, sound_name))

    def stopSound(self, sound_name: str) -> None:
        """Stop the sound that createSound called `sound_name`, with all its overlaps."""
        self._named(sound_name).stop()

    def setVolume(self, sound_name: str, volume: float) -> None:
        """Set how loud a sound is, from now on: `setVolume("music", 0.4)`.

        Args:
            sound_name: The name that createSound gave it. It may be playing or not.
            volume: From 0, silent, to 1, as loud as the file, where every sound starts. A number
                outside counts as the nearer end, so a fade may overshoot.
        """
        self._named(sound_name).set_volume(_checked_volume("setVolume", volume, sound_name))

    def isPlaying(self, sound_name: str) -> bool:
        """Return True from `playSound(sound_name)` until its last overlap ends or is stopped."""
        return self._named(sound_name).is_playing()

    def _named(self, sound_name: str) -> Player:
        _check_name(sound_name)
        if sound_name in self._sounds:
            return self._sounds[sound_name]
        if self._sounds:
            hint = did_you_mean(str(sound_name), map(str, self._sounds))
            remedy = f"{hint} This engine has {', '.join(map(repr, self._sounds))}."
        else:
            remedy = f" This engine has none: first call createSound(filename, {sound_name!r})."
        raise ValueError(f"there is no sound named {sound_name!r}.{remedy}")


def _check_name(sound_name: object) -> None:
    if not isinstance(sound_name, Hashable):
        raise TypeError(
            f"sound_name must be a name, such as 'coin', not {reprlib.repr(sound_name)}"
        )


def _checked_flag(call: str, name: str, given: object, next_argument: str) -> bool:
    """A number here was meant for the next argument, and would pass for True in silence."""
    if isinstance(given, Real) and given not in (0, 1):
        raise TypeError(
            f"{call}: {name} must be True or False, not {given}. "
            f"Did you mean {next_argument}={given}?"
        )
    return bool(given)


def _checked_volume(call: str, given: float, sound_name: str) -> float:
    rule = f"{call}: volume must be a number from 0 to 1"
    try:
        volume: float = number(given)
    except TypeError:
        raise TypeError(f"{rule}, not {given!r}") from None
    if math.isnan(volume):
        raise ValueError(f"{rule}, not nan")
    if volume >= 2.0:
        warn_once(f"{rule}, so {sound_name!r} plays at 1. For 50%, give 0.5.")
    return volume


class SoundEngine_Singleton(SoundEngine):
    """A SoundEngine that any part of a program can reach, through getInstance().

    Example: `SoundEngine_Singleton.getInstance().playSound("coin")`.
    """

    _instance: ClassVar[SoundEngine_Singleton | None] = None

    @staticmethod
    def getInstance() -> SoundEngine_Singleton:
        """Return the same engine every time."""
        if SoundEngine_Singleton._instance is None:
            SoundEngine_Singleton._instance = SoundEngine_Singleton()
        return SoundEngine_Singleton._instance
