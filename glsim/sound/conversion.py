"""Converts samples to the mixer's format: stereo, 16 bits, at its rate."""

import math
import reprlib
from array import array
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from glsim.sound.mixer import RATE, Samples
from glsim.support.errors import loading_library, warn_once
from glsim.vectors import number

MAX_MINUTES = 20
MAX_SAMPLE_RATE = 768_000

Wave: TypeAlias = NDArray[np.float32]  # A row for each frame, on the scale of 16-bit samples.

_FULL_SCALE = 32767
# The speakers of each number of channels: Left, Right and Centre in front, the same in small
# letters behind or beside, and _ for the subwoofer.
_LAYOUTS = {3: "LRC", 4: "LRlr", 5: "LRClr", 6: "LRC_lr", 7: "LRC_clr", 8: "LRC_lrlr"}
_HALF_POWER = math.sqrt(0.5)
_LEFT_AND_RIGHT = {
    "L": (1.0, 0.0),
    "R": (0.0, 1.0),
    "C": (_HALF_POWER, _HALF_POWER),
    "l": (_HALF_POWER, 0.0),
    "r": (0.0, _HALF_POWER),
    "c": (0.5, 0.5),
    "_": (0.0, 0.0),
}


def check_length(seconds: float) -> None:
    if seconds > MAX_MINUTES * 60:
        raise ValueError(
            f"it is longer than the limit of {MAX_MINUTES} minutes. Shorten it, and loop it."
        )


def downmixed(wave: Wave) -> Wave:
    """Return surround sound as stereo that is no louder than its loudest channel."""
    channels = wave.shape[1]
    if channels <= 2:
        return wave
    speakers = _LAYOUTS.get(channels, "C" * channels)
    weights = np.array([_LEFT_AND_RIGHT[speaker] for speaker in speakers], np.float32)
    stereo: Wave = wave @ (weights / weights.sum(axis=0))
    return stereo


def for_mixer(wave: Wave, rate: float, loops: bool) -> Samples:
    """Convert a mono or stereo wave. This may change `wave`."""
    if rate != RATE:
        wave = _resampled(wave, rate, loops)
    # Resampling lifts a square wave's corners, and cutting them flat would add tones.
    excess = max(wave.max() / _FULL_SCALE, wave.min() / (-_FULL_SCALE - 1))
    if excess > 1.0:
        wave /= excess
    samples = array("h", [0, 0]) * len(wave)
    np.frombuffer(samples, np.int16).reshape(-1, 2)[:] = wave.round(out=wave)
    return samples


def _resampled(wave: Wave, rate: float, loops: bool) -> Wave:
    """A loop is resampled as one of an endless row, so that its end still leads into its start."""
    with loading_library("Sound", "soxr"):
        import soxr

    frames = max(round(len(wave) * RATE / rate), 1)
    margin = max(round(rate / 20), 1024)  # Longer than the resampler's filter.
    padded = np.pad(wave, ((margin, margin), (0, 0)), "wrap" if loops else "constant")
    # A loop is stretched by under half a frame, to a whole number of them.
    new_rate = rate * frames / len(wave) if loops else RATE
    converted: Wave = soxr.resample(padded, rate, new_rate)
    start = round(margin * new_rate / rate)
    return converted[start : start + frames]


def samples_of_array(given: Any, sample_rate: Any, loops: bool) -> Samples:
    """Check and convert the samples that a program gave to createSound."""
    rate = _checked_rate(sample_rate)
    values = _checked_array(given)
    try:
        check_length(len(values) / rate)
    except ValueError as reason:
        raise ValueError(f"createSound: cannot use the array of samples: {reason}") from None
    peak = max(float(values.max()), -float(values.min()))
    if not math.isfinite(peak):
        raise ValueError("createSound: the samples hold NaN or inf: look for a division by zero")
    full_scale = 1.0 if values.dtype.kind == "f" else _FULL_SCALE + 1.0
    ranges = "floats go from -1 to 1, and ints from -32768 to 32767"
    if peak > 1.01 * full_scale:
        warn_once(f"createSound: samples that reach {peak:g} are scaled down to fit: {ranges}")
    elif peak == 1.0 and values.dtype.kind == "i":
        warn_once(f"createSound: int samples of -1, 0 and 1 are too quiet to hear: {ranges}")
    wave = (values / np.float64(max(peak, full_scale)) * (_FULL_SCALE + 1)).astype(np.float32)
    return for_mixer(wave, rate, loops)


def _checked_rate(sample_rate: Any) -> float:
    rule = f"createSound: sample_rate must be from 1,000 to {MAX_SAMPLE_RATE:,} samples a second"
    try:
        rate: float = number(sample_rate)
    except (TypeError, OverflowError):
        raise TypeError(f"{rule}, not {sample_rate!r}") from None
    if not 1000 <= rate <= MAX_SAMPLE_RATE:
        raise ValueError(f"{rule}, not {sample_rate!r}")
    return rate


def _checked_array(given: Any) -> NDArray[Any]:
    try:
        values = np.asarray(given)
    except ValueError:  # Its rows differ in length.
        values = np.asarray(None)
    if values.dtype.kind not in "fi" or not values.ndim:
        raise TypeError(
            "createSound: filename must be a file's name, or an array of samples that are floats "
            f"or signed ints, not {reprlib.repr(given)}"
        )
    if values.shape[1:] not in ((), (1,), (2,)) or not len(values):
        raise ValueError(
            "createSound: the samples must be of shape (n,) for mono or (n, 2) for stereo, with n "
            f"above 0, not {values.shape}. np.column_stack([left, right]) makes stereo."
        )
    return values.reshape(len(values), -1)
