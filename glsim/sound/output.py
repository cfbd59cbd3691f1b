"""The one mixer that every SoundEngine shares, and the run loop's controls over it."""

import atexit
import time
from weakref import WeakKeyDictionary

from glsim.frame.current import Run, current
from glsim.sound.device import Device, open_device
from glsim.sound.mixer import RATE, Mixer, Sound
from glsim.support.errors import warn_once

# The system has this long to start a stopped device again, before another is opened.
_RESTART_SECONDS = 0.25
_RETRY_SECONDS = 1.0


class _Output:
    """A mixer, and the device that plays it if there is one."""

    def __init__(self) -> None:
        self.mixer = Mixer()
        self.has_sounds = False
        self.has_run_loop = False
        # When each sound ends by the clock, for a script that has neither device nor run loop.
        self.deadlines: dict[Sound, float] = {}
        self._device: Device | None = None
        self._found_no_device = False
        self._next_try: float | None = None

    @property
    def audible(self) -> bool:
        return self._device is not None and self._device.running

    def open(self) -> None:
        """Open the device, also after it was unplugged, or if there was none before."""
        now = time.monotonic()
        if current.run.silent:
            self.close()
        elif self.audible:
            self._next_try = None
        elif self._device and self._next_try is None:
            self._next_try = now + _RESTART_SECONDS
        elif self._next_try is None or now >= self._next_try:
            self.close()
            self._device = open_device(self.mixer)
            if not self._device:
                self._found_no_device = True
                # Where the search is slow, it still takes only a 200th of the game's time.
                self._next_try = now + max(_RETRY_SECONDS, 200 * (time.monotonic() - now))

    def warn_if_inaudible(self) -> None:
        if self._found_no_device:
            warn_once("no audio device, so there is no sound until one is connected")

    def close(self) -> None:
        if self._device:
            self._device.close()
        self._device = None
        self._found_no_device = False
        self._next_try = None


_output = _Output()
_nested_outputs: WeakKeyDictionary[Run, _Output] = WeakKeyDictionary()


def _chosen() -> _Output:
    run = current.run
    if not run.nested:
        return _output
    if run not in _nested_outputs:
        _nested_outputs[run] = _Output()
    return _nested_outputs[run]


@atexit.register
def _finish() -> None:
    _output.warn_if_inaudible()
    _output.close()  # An open device hangs the interpreter's exit.


def prepare() -> None:
    """Have the next frame open the device, which is too slow to leave to the first sound."""
    _output.has_sounds = True


def play(sound: Sound) -> None:
    # No warning yet: a game plays music as it is built, and may then be run headless.
    _chosen().open()
    if not is_playing(sound):
        _chosen().mixer.play(sound)
        if not (_chosen().has_run_loop or sound.loops):
            _chosen().deadlines[sound] = time.monotonic() + sound.seconds


def stop(sound: Sound) -> None:
    _chosen().mixer.stop(sound)


def is_playing(sound: Sound) -> bool:
    deadline = _chosen().deadlines.get(sound)
    if deadline and not (_chosen().audible or current.run.silent) and time.monotonic() >= deadline:
        stop(sound)
    return _chosen().mixer.is_playing(sound)


def set_silent(silent: bool) -> None:
    """Use no device and give no warning, as a headless run must; or go back to the speakers."""
    current.run.silent = silent
    if silent:
        _chosen().close()


def advance(seconds: float) -> None:
    """Call once a frame. Where no device keeps time, sounds progress by these seconds."""
    _chosen().has_run_loop = True
    if not _output.has_sounds:
        return
    _chosen().deadlines.clear()
    _chosen().open()
    if not _chosen().audible:
        _chosen().warn_if_inaudible()
        _chosen().mixer.advance(round(seconds * RATE))


def set_paused(paused: bool) -> None:
    """Hold every sound where it is, or let them go on."""
    _chosen().mixer.paused = paused


def stop_all() -> None:
    """Stop every sound and end a pause, so that the next run starts afresh."""
    _chosen().mixer.stop_all()
    _chosen().mixer.paused = False
