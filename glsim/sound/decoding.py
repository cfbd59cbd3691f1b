"""Reads a sound file into the mixer's format, and refuses one that is damaged."""

import math
import struct
from array import array
from pathlib import Path
from weakref import WeakValueDictionary

from glsim.sound.mixer import CHANNELS, RATE, Samples

MAX_MINUTES = 20
MAX_MEGABYTES = 500

# Encoders and editors misstate a length by this much in files that are whole.
_SLACK_SECONDS = 0.06
_SLACK_BYTES = 64
# A recorder that cannot seek back writes a length near 2**31 or 2**32 to mean "unknown".
_UNKNOWN_WAV_SIZE = 0x7FFF_0000

# Programs load one file again for every bullet, and at every restart.
_in_use: WeakValueDictionary[tuple[Path, int, int], Samples] = WeakValueDictionary()


def load_samples(path: Path) -> Samples:
    """Return the file's samples, which callers share and must not change."""
    status = path.stat()
    version = (path, status.st_mtime_ns, status.st_size)
    if (samples := _in_use.get(version)) is None:
        try:
            if status.st_size > MAX_MEGABYTES * 1_000_000:
                raise ValueError(f"it is over the limit of {MAX_MEGABYTES} MB. Save it as mp3.")
            # From bytes, because miniaudio cannot open a Hangul path on Windows.
            samples = _in_use[version] = _decode(path.read_bytes())
        except ValueError as reason:
            raise ValueError(f"cannot load the sound {path}: {reason}") from None
    return samples


def _decode(data: bytes) -> Samples:
    import miniaudio

    stated_seconds = _stated_seconds(data)
    _check_length(stated_seconds)
    samples = array("h")
    try:
        for chunk in miniaudio.stream_memory(
            data, nchannels=CHANNELS, sample_rate=RATE, frames_to_read=16384
        ):
            samples += chunk
            _check_length(len(samples) / (RATE * CHANNELS))
    except miniaudio.DecodeError:
        raise ValueError(
            "it is damaged, or is not wav, mp3, ogg (Vorbis) or flac. "
            "Save it as one of these in a sound editor; renaming it is not enough."
        ) from None
    missing_seconds = stated_seconds - len(samples) / (RATE * CHANNELS)
    if missing_seconds > _SLACK_SECONDS or _wav_is_cut(data) or _ogg_is_cut(data):
        raise ValueError("the file is cut short. Copy or download it again.")
    if not samples:
        raise ValueError("it holds no sound. Save it again.")
    return samples


def _check_length(seconds: float) -> None:
    if seconds > MAX_MINUTES * 60:
        raise ValueError(
            f"it is longer than the limit of {MAX_MINUTES} minutes. Shorten it, and loop it."
        )


def _stated_seconds(data: bytes) -> float:
    """Return the length that the file's header promises, or 0 if it has none."""
    import miniaudio

    # mp3 comes last: it has no signature, and can be "found" inside the others.
    for read_header in (
        miniaudio.wav_get_info,
        miniaudio.flac_get_info,
        miniaudio.vorbis_get_info,
        miniaudio.mp3_get_info,
    ):
        try:
            return float(read_header(data).duration)
        except (miniaudio.MiniaudioError, ZeroDivisionError):
            continue
    return 0.0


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
