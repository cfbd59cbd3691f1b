"""Connects a mixer to the speakers."""

import contextlib
import os
import sys
from array import array
from collections.abc import Generator, Iterator
from functools import partial
from typing import Protocol

from glsim.sound.mixer import CHANNELS, RATE, Mixer, Samples
from glsim.support.errors import loading_library

# A sound waits at most one period to be mixed, and then behind the periods already queued.
# A shorter period breaks up under PulseAudio when a busy game holds the GIL.
PERIOD_MS = 16
PERIODS = 2


class Device(Protocol):
    """What glsim uses of miniaudio's PlaybackDevice."""

    running: bool

    def close(self) -> None: ...


def open_device(mixer: Mixer) -> Device | None:
    """Start playing the mixer's samples, or return None if there is nothing to play them on."""
    with loading_library("Sound", "miniaudio"):
        import miniaudio

    try:
        with _alsa_muted():
            device = miniaudio.PlaybackDevice(
                nchannels=CHANNELS,
                sample_rate=RATE,
                buffersize_msec=PERIOD_MS,
                callback_periods=PERIODS,
                backends=_backends(),
                app_name="glsim",
            )
            feed = _feed(mixer, device)
            next(feed)
            # When headphones are plugged in, the system stops the device and starts it again.
            # At the stop, miniaudio's Python wrapper lets go of the feed.
            device.stop_callback = partial(setattr, device, "callback_generator", feed)
            device.start(feed)
    except miniaudio.MiniaudioError:
        return None
    started: Device = device
    return started


def _backends() -> list[object]:
    """Return miniaudio's backends in its order of preference, less the one that plays nothing."""
    import miniaudio

    real = miniaudio.get_enabled_backends() - {miniaudio.Backend.NULL, miniaudio.Backend.CUSTOM}
    return sorted(real, key=lambda backend: backend.value)


def _feed(mixer: Mixer, device: Device) -> Generator[Samples, int, None]:
    frames = yield array("h")
    while True:
        device.running = True  # The wrapper is told of a stop, but not of the start that follows.
        frames = yield mixer.mix(frames)


@contextlib.contextmanager
def _alsa_muted() -> Iterator[None]:
    """Hide the 30 lines that Linux's sound library prints when it finds no card."""
    with contextlib.ExitStack() as undo:
        if sys.platform == "linux":
            stderr, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
            undo.callback(os.close, nowhere)
            undo.callback(os.close, stderr)
            undo.callback(os.dup2, stderr, 2)
            os.dup2(nowhere, 2)
        yield
