"""A loaded sound and its playings: what SoundEngine and the FMOD stand-in both drive."""

from glsim.frame.current import current
from glsim.sound import output
from glsim.sound.mixer import Samples, Sound

MAX_OVERLAPS = 16


class Player:
    """A sound with its volume, and a voice in the mixer for each time that it is playing."""

    def __init__(self, samples: Samples, loops: bool) -> None:
        self.samples = samples
        self.volume = 1.0
        self._loops = loops
        self._voices: list[Sound] = []
        self._paused = False

    def sounds_like(self, other: "Player") -> bool:
        same_samples = self.samples is other.samples or self.samples == other.samples
        return same_samples and self._loops == other._loops

    def is_playing(self) -> bool:
        """The one answer that a program sees. With speakers, it depends on their clock."""
        return current.run.journal.answer("playing", lambda: bool(self.voices()))

    def voices(self) -> list[Sound]:
        """Return the playings that have not ended, oldest first."""
        if not self._paused:
            self._voices = [voice for voice in self._voices if output.is_playing(voice)]
        return self._voices

    def play(self, overlap: bool = False, paused: bool = False, volume: float = 1.0) -> None:
        if self.voices() and not overlap:
            return
        if len(self._voices) == MAX_OVERLAPS:
            output.stop(self._voices.pop(0))
        own_volume = _clamped(volume)
        voice = Sound(self.samples, self._loops, self.volume * own_volume, own_volume=own_volume)
        self._voices.append(voice)
        self._paused = paused
        if not paused:
            output.play(voice)

    def stop(self) -> None:
        while self._voices:
            output.stop(self._voices.pop())

    def set_paused(self, paused: bool) -> None:
        for voice in self.voices():
            if paused:
                output.stop(voice)
            else:
                output.play(voice)
        self._paused = paused

    def set_volume(self, volume: float) -> None:
        self.volume = _clamped(volume)
        for voice in self._voices:
            voice.volume = self.volume * voice.own_volume


def _clamped(volume: float) -> float:
    return max(0.0, min(volume, 1.0))
