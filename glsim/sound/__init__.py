"""Sound effects and music."""

from glsim.sound.engine import SoundEngine, SoundEngine_Singleton

__all__ = ["SoundEngine", "SoundEngine_Singleton"]
