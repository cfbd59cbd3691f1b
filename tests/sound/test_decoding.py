import random
import struct
from pathlib import Path

import numpy as np
import pytest

from glsim.sound import decoding
from tests.sound.sound_files import CODECS, listen, read_with_ffmpeg, tone, write_sound


def heard(engine, path, frames):
    engine.createSound(path, "it")
    engine.playSound("it")
    return listen(frames)


def assert_alike(samples, expected):
    ours, theirs = samples[4800:19200], expected[4800:19200]
    assert np.abs(np.fft.rfft(ours)).argmax() == np.abs(np.fft.rfft(theirs)).argmax()
    assert ours.std() == pytest.approx(theirs.std(), rel=0.1)


@pytest.mark.parametrize("kind", CODECS)
@pytest.mark.parametrize("rate", [11_025, 22_050, 44_100, 48_000])
def test_stereo_keeps_pitch_loudness_length_and_sides(engine, tmp_path, kind, rate):
    left, right = tone(440, 0.5, rate), tone(660, 0.5, rate)
    path = write_sound(tmp_path / f"a.{kind}", left, right, rate=rate)
    samples = heard(engine, path, 48_000)
    for side in 0, 1:
        assert_alike(samples[:, side], read_with_ffmpeg(path)[:, side])
    # An mp3 starts where its header says, which some encoders get wrong: ask another decoder.
    start = np.flatnonzero(np.abs(read_with_ffmpeg(path)[:, 0]) > 4000)[0] if kind == "mp3" else 0
    loud = np.flatnonzero(np.abs(samples[:, 0]) > 4000)
    assert (loud[0], loud[-1]) == pytest.approx((start, start + 24_000), abs=100)


@pytest.mark.parametrize(
    ("kind", "codec", "rate"),
    [
        ("wav", "pcm_u8", 8_000),
        ("wav", "pcm_s24le", 96_000),
        ("wav", "pcm_f32le", 192_000),
        ("wav", "pcm_mulaw", 8_000),
        ("wav", "adpcm_ms", 22_050),
        ("wav", "adpcm_ima_wav", 22_050),
        ("mp3", None, 8_000),
        ("flac", None, 12_345),
    ],
)
def test_mono_of_any_depth_plays_on_both_sides(engine, tmp_path, kind, codec, rate):
    path = write_sound(tmp_path / f"a.{kind}", tone(440, 0.5, rate), rate=rate, codec=codec)
    samples = heard(engine, path, 24_000)
    assert_alike(samples[:, 0], tone(440, 0.5))
    assert (samples[:, 0] == samples[:, 1]).all()


def test_an_mp3_with_no_length_header_and_a_tag_plays(engine, tmp_path):
    path = write_sound(tmp_path / "a.mp3", tone(440, 0.5), write_xing="0")
    path.write_bytes(path.read_bytes() + b"TAG" + "노래".encode("cp949").ljust(125, b"\0"))
    assert_alike(heard(engine, path, 24_000)[:, 0], tone(440, 0.5))


def test_the_content_decides_the_format_and_the_name_may_be_sloppy(engine, tmp_path, monkeypatch):
    (tmp_path / "내 소리").mkdir()
    write_sound(tmp_path / "내 소리" / "총 Shot.WAV", tone(440, 0.5), container="mp3")
    monkeypatch.chdir(tmp_path)
    assert_alike(heard(engine, "내 소리\\총 shot.wav", 24_000)[:, 0], tone(440, 0.5))


@pytest.mark.parametrize("stated", [0xFFFFFFFF, 0x7FFFFFFF, 48_000 + 44])
def test_a_whole_wav_with_a_careless_length_plays(engine, tmp_path, stated):
    path = write_sound(tmp_path / "a.wav", tone(440, 0.5))
    data = bytearray(path.read_bytes())
    struct.pack_into("<I", data, data.index(b"data") + 4, stated)
    path.write_bytes(data)
    assert (heard(engine, path, 24_000)[:, 0] == tone(440, 0.5)).all()


def test_a_missing_file_says_where_it_was_sought(engine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match=r"boom\.wav") as error:
        engine.createSound("boom.wav", "boom")
    assert str(tmp_path) in str(error.value)


@pytest.mark.parametrize("kind", CODECS)
def test_a_cut_file_plays_what_is_there_or_is_refused_by_name(engine, tmp_path, kind):
    path = write_sound(tmp_path / f"whole.{kind}", tone(440, 1.5), tone(660, 1.5))
    data, whole = path.read_bytes(), decoding.load_samples(path)
    for length in [0, 3, 30, *random.Random(1).sample(range(len(data)), 25)]:
        path = tmp_path / f"cut {length}.{kind}"
        path.write_bytes(data[:length])
        try:
            part = decoding.load_samples(path)
        except ValueError as error:
            assert str(path) in str(error)
        else:
            intact = max(len(part) - 4096, 0)  # An ogg's last block is decoded from half its data.
            assert part[:intact] == whole[:intact]


@pytest.mark.parametrize("loops", [False, True])
@pytest.mark.parametrize(
    ("rate", "hertz"), [(8000, 3000), (22_050, 9000), (44_100, 10_000), (96_000, 15_000)]
)
def test_resampling_adds_no_tone(engine, tmp_path, rate, hertz, loops):
    path = write_sound(tmp_path / "a.wav", tone(hertz, 1.0, rate), rate=rate)
    engine.createSound(path, "it", loops)
    engine.playSound("it")
    spectrum = np.abs(np.fft.rfft(listen(48_000)[:, 0] * np.hanning(48_000))) / 12_000
    assert spectrum[hertz] == pytest.approx(16_000, rel=0.01)
    spectrum[hertz - 20 : hertz + 21] = 0
    assert spectrum.max() < 1.6  # 80 dB weaker.


def test_resampling_drops_a_tone_too_high_to_play(engine, tmp_path):
    path = write_sound(tmp_path / "a.wav", tone(30_000, 0.2, 96_000), rate=96_000)
    assert np.abs(heard(engine, path, 9000)[500:]).max() <= 2


def test_resampling_does_not_clip_a_square_wave_at_full_scale(engine, tmp_path):
    square = np.resize([32767] * 21 + [-32767] * 21, 22_050)
    path = write_sound(tmp_path / "a.wav", square, rate=22_050)
    spectrum = np.abs(np.fft.rfft(heard(engine, path, 48_000)[:, 0] * np.hanning(48_000)))
    assert spectrum[11_100:].max() < 1e-4 * spectrum.max()


@pytest.mark.parametrize("kind", ["wav", "flac"])
@pytest.mark.parametrize("count", [3, 4, 6, 8])
def test_surround_is_as_loud_as_stereo_and_keeps_its_sides(engine, tmp_path, kind, count):
    path = write_sound(tmp_path / f"same.{kind}", *[tone(440, 0.1)] * count)
    assert np.abs(heard(engine, path, 4800).T - tone(440, 0.1)).max() <= 1
    path = write_sound(tmp_path / f"a.{kind}", *[tone(300 + 70 * n, 0.1) for n in range(count)])
    assert np.abs(heard(engine, path, 4800) - read_with_ffmpeg(path)).max() <= 3


def test_a_surround_ogg_is_refused_with_the_remedy(engine):
    with pytest.raises(ValueError, match=r"surround\.ogg.*Save it as stereo"):
        engine.createSound(Path(__file__).with_name("surround.ogg"), "it")


def test_other_formats_are_refused_with_the_ones_that_work(engine, tmp_path):
    page = tmp_path / "page.mp3"
    page.write_text("<html>Not found</html>" * 100)
    opus = write_sound(tmp_path / "opus.ogg", tone(440, 0.5), codec="libopus")
    aac = write_sound(tmp_path / "song.m4a", tone(440, 0.5), codec="aac", container="mp4")
    for path in page, opus, aac:
        with pytest.raises(ValueError, match=rf"{path.name}.*wav, mp3, ogg \(Vorbis\) or flac"):
            engine.createSound(path, "other")


def test_a_wav_of_no_samples_is_refused(engine, tmp_path):
    path = write_sound(tmp_path / "a.wav", tone(440, 0.1))
    data = path.read_bytes()
    path.write_bytes(data[: data.index(b"data")] + b"data\0\0\0\0")
    with pytest.raises(ValueError, match="no sound"):
        engine.createSound(path, "empty", True)


def test_limits(engine, tmp_path, monkeypatch):
    long = write_sound(tmp_path / "long.wav", np.zeros(100 * (20 * 60 + 1)), rate=100)
    with pytest.raises(ValueError, match=r"long\.wav.*20 minutes"):
        engine.createSound(long, "long")
    monkeypatch.setattr(decoding, "MAX_MEGABYTES", 0.1)
    with pytest.raises(ValueError, match=r"long\.wav.*limit of 0\.1 MB"):
        engine.createSound(long, "large")


def test_a_file_is_decoded_once_until_it_changes(tmp_path):
    path = write_sound(tmp_path / "a.wav", [1, 2])
    first = decoding.load_samples(path)
    assert decoding.load_samples(path) is first
    write_sound(path, [3, 4, 5])
    assert list(decoding.load_samples(path)) == [3, 3, 4, 4, 5, 5]
