"""Reads a sound file into the mixer's format."""

from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np

from glsim.sound.conversion import check_length, downmixed, for_mixer
from glsim.sound.mixer import Samples
from glsim.support.errors import loading_library

MAX_MEGABYTES = 500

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

    chunks, frames = [], 0
    try:
        channels, rate = _channels_and_rate(data)
        if channels == 6 and data.startswith(b"OggS"):  # miniaudio decodes these as loud noise.
            raise ValueError("5.1 surround sound cannot be read from ogg. Save it as stereo.")
        for chunk in miniaudio.stream_memory(
            data, nchannels=channels, sample_rate=rate, frames_to_read=16384
        ):
            chunks.append(downmixed(np.array(chunk, np.float32).reshape(-1, channels)))
            frames += len(chunks[-1])
            check_length(frames / rate)
    except miniaudio.DecodeError:
        raise ValueError(
            "it is damaged, or is not wav, mp3, ogg (Vorbis) or flac. "
            "Save it as one of these in a sound editor; renaming it is not enough."
        ) from None
    if not frames:
        raise ValueError("it has no sound in it. Save or download it again.")
    wave = np.concatenate(chunks)
    del chunks  # A long piece of music takes hundreds of megabytes.
    return for_mixer(wave, rate, loops)


def _channels_and_rate(data: bytes) -> tuple[int, int]:
    """Ask miniaudio's decoder, which tells the format from the content, as no wrapper does."""
    from miniaudio import DecodeError, ffi, lib

    decoder = ffi.new("ma_decoder *")
    if lib.ma_decoder_init_memory(data, len(data), ffi.NULL, decoder) != lib.MA_SUCCESS:
        raise DecodeError
    channels, rate = decoder.outputChannels, decoder.outputSampleRate
    lib.ma_decoder_uninit(decoder)
    return channels, rate
