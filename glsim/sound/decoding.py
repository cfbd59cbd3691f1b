"""Reads a sound file into the mixer's format, and refuses one that is damaged."""

import math
import struct
from array import array
from fractions import Fraction
from pathlib import Path
from weakref import WeakValueDictionary

from glsim.sound.mixer import CHANNELS, RATE, Samples
from glsim.support.errors import loading_library

MAX_MINUTES = 20
MAX_MEGABYTES = 500

# Encoders and editors misstate a length by this much in files that are whole.
_SLACK_SECONDS = 0.06
_SLACK_BYTES = 64
# A recorder that cannot seek back writes a length near 2**31 or 2**32 to mean "unknown".
_UNKNOWN_WAV_SIZE = 0x7FFF_0000
# miniaudio's resampler overflows on a larger denominator, and settles within this many frames.
_LARGEST_DENOMINATOR = 1_000_000
_SETTLING_FRAMES = 256

# Programs load one file again for every bullet, and at every restart.
_in_use: WeakValueDictionary[tuple[Path, int, int, bool], Samples] = WeakValueDictionary()


def load_samples(path: Path, loops: bool = False) -> Samples:
    """Return the file's samples, which callers share and must not change."""
    status = path.stat()
    version = (path, status.st_mtime_ns, status.st_size, loops)
    if (samples := _in_use.get(version)) is None:
        try:
            if status.st_size > MAX_MEGABYTES * 1_000_000:
                raise ValueError(f"it is over the limit of {MAX_MEGABYTES} MB. Save it as mp3.")
            # From bytes, because miniaudio cannot open a Hangul path on Windows.
            samples = _in_use[version] = _decode(path.read_bytes(), loops)
        except ValueError as reason:
            raise ValueError(f"cannot load the sound {path}: {reason}") from None
    return samples


def _decode(data: bytes, loops: bool) -> Samples:
    with loading_library("Sound", "miniaudio"):
        import miniaudio

    stated_seconds, stated_rate = _header(data)
    _check_length(stated_seconds)
    rate = stated_rate if loops else RATE
    samples = array("h")
    try:
        for chunk in miniaudio.stream_memory(
            data, nchannels=CHANNELS, sample_rate=rate, frames_to_read=16384
        ):
            samples += chunk
            _check_length(len(samples) / (rate * CHANNELS))
    except miniaudio.DecodeError:
        raise ValueError(
            "it is damaged, or is not wav, mp3, ogg (Vorbis) or flac. "
            "Save it as one of these in a sound editor; renaming it is not enough."
        ) from None
    missing_seconds = stated_seconds - len(samples) / (rate * CHANNELS)
    if missing_seconds > _SLACK_SECONDS or _wav_is_cut(data) or _ogg_is_cut(data):
        raise ValueError("the file is cut short. Copy or download it again.")
    if not samples:
        raise ValueError("it holds no sound. Save it again.")
    return samples if rate == RATE else _resampled_loop(samples, rate)


def _resampled_loop(samples: Samples, rate: int) -> Samples:
    """Convert to the mixer's rate so that the end still leads into the start.

    The resampler runs into the loop from its end, not from silence, and the loop is stretched
    by under half a frame, to a whole number of them.
    """
    import miniaudio

    old_frames = len(samples) // CHANNELS
    new_frames = max(round(old_frames * RATE / rate), 1)
    step = Fraction(old_frames, new_frames).limit_denominator(_LARGEST_DENOMINATOR)
    margin = _SETTLING_FRAMES * CHANNELS
    turns = samples * math.ceil(margin / len(samples))
    padded = b"".join([turns[-margin:], samples, turns[:margin]])
    bits = miniaudio.SampleFormat.SIGNED16
    converted = miniaudio.convert_frames(
        bits, CHANNELS, step.numerator, padded, bits, CHANNELS, step.denominator
    )
    start = round(_SETTLING_FRAMES / step) * CHANNELS
    return array("h", converted)[start : start + new_frames * CHANNELS]


def _check_length(seconds: float) -> None:
    if seconds > MAX_MINUTES * 60:
        raise ValueError(
            f"it is longer than the limit of {MAX_MINUTES} minutes. Shorten it, and loop it."
        )


def _header(data: bytes) -> tuple[float, int]:
    """Return the seconds and the rate that the file's header promises, or 0 and our own rate."""
    import miniaudio

    # mp3 comes last: it has no signature, and can be "found" inside the others.
    for read_header in (
        miniaudio.wav_get_info,
        miniaudio.flac_get_info,
        miniaudio.vorbis_get_info,
        miniaudio.mp3_get_info,
    ):
        try:
            header = read_header(data)
        except (miniaudio.MiniaudioError, ZeroDivisionError):
            continue
        return header.duration, header.sample_rate
    return 0.0, RATE


def _wav_is_cut(data: bytes) -> bool:
    if not data.startswith(b"RIFF"):
        return False
    end = 12
    while end + 8 <= len(data):
        name, size = struct.unpack_from("<4sI", data, end)
        end += 8 + 2 * math.ceil(size / 2)
        if name == b"data":
            return bool(size < _UNKNOWN_WAV_SIZE and end > len(data) + _SLACK_BYTES)
    return False


def _ogg_is_cut(data: bytes) -> bool:
    if not data.startswith(b"OggS"):
        return False
    last_page = data[data.rfind(b"OggS\0") :]
    if len(last_page) < 27:
        return True
    segment_count = last_page[26]
    return len(last_page) < 27 + segment_count + sum(last_page[27 : 27 + segment_count])
