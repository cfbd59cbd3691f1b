import pickle
import random
from pathlib import Path

import numpy as np
import pytest

from glsim.sound import SoundEngine, SoundEngine_Singleton, output
from glsim.sound.mixer import CHANNELS, RAMP
from tests.sound.sound_files import listen, tone, write_sound


@pytest.fixture
def ramp(tmp_path):
    return write_sound(tmp_path / "ramp.wav", [1, 2, 3, 4, 5])


def left(frames):
    return listen(frames)[:, 0].tolist()


def settle():
    """Let a change of volume, or a stop, run its course."""
    listen(RAMP // CHANNELS)


def test_a_sound_plays_once_and_can_play_again(engine, ramp):
    engine.createSound(ramp, "ramp")
    assert left(2) == [0, 0]
    for _ in range(2):
        engine.playSound("ramp")
        assert engine.isPlaying("ramp")
        assert left(7) == [1, 2, 3, 4, 5, 0, 0]
        assert not engine.isPlaying("ramp")


def test_playing_or_loading_a_playing_sound_does_nothing(engine, ramp):
    for expected in [1, 2], [3, 4]:
        engine.createSound(ramp, "ramp")
        engine.playSound("ramp")
        assert left(2) == expected


def test_a_loop_has_no_gap_and_stopping_rewinds_it(engine, ramp):
    engine.createSound(ramp, "ramp", True)
    engine.playSound("ramp")
    assert left(12) == [1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 1, 2]
    engine.stopSound("ramp")
    engine.stopSound("ramp")
    settle()
    assert left(2) == [0, 0]
    engine.playSound("ramp")
    assert left(2) == [1, 2]


def test_reusing_a_name_stops_its_old_sound(engine, ramp, tmp_path):
    engine.createSound(ramp, "music", True)
    engine.playSound("music")
    engine.createSound(write_sound(tmp_path / "new.wav", [9]), "music")
    engine.playSound("music")
    assert left(2) == [9, 0]


def test_engines_mix_and_keep_their_own_names(engine, ramp):
    other = SoundEngine()
    engine.createSound(ramp, "ramp")
    other.createSound(ramp, "ramp")
    engine.playSound("ramp")
    assert left(1) == [1]
    other.playSound("ramp")
    assert left(6) == [3, 5, 7, 9, 5, 0]


@pytest.mark.parametrize("seed", range(5))
def test_any_sequence_of_plays_gives_the_sum(engine, tmp_path, seed):
    choose = random.Random(seed)
    numbers = np.random.default_rng(seed)
    sounds = {name: numbers.integers(-8000, 8000, (choose.randint(1, 300), 2)) for name in "abcD"}
    for name, samples in sounds.items():
        engine.createSound(write_sound(tmp_path / f"{name}.wav", *samples.T), name, name == "D")
    to_come = {name: [] for name in sounds}
    for _ in range(100):
        name = choose.choice("abcD")
        engine.playSound(name)
        repeated = np.resize(sounds[name], (10_001, 2)) if name == "D" else sounds[name]
        to_come[name] = to_come[name] if len(to_come[name]) else repeated
        expected = np.zeros((choose.randint(1, 100), 2))
        for name, samples in to_come.items():
            if len(samples):
                expected[: len(samples)] += samples[: len(expected)]
                to_come[name] = samples[len(expected) :]
        assert (listen(len(expected)) == expected).all()


def test_a_volume_lasts_and_changes_a_playing_sound_alone(engine, tmp_path):
    for name in "ab":
        engine.createSound(write_sound(tmp_path / f"{name}.wav", [1000] * 9000), name)
    engine.setVolume("a", 0.5)
    engine.playSound("a")
    engine.playSound("b")
    assert left(1) == [1500]
    for volume, expected in (0.25, 1250), (-0.01, 1000), (1.01, 2000), (np.float32(0.5), 1500):
        engine.setVolume("a", volume)
        settle()
        assert left(1) == [expected]
    engine.createSound(write_sound(tmp_path / "new.wav", [200]), "a")
    settle()
    engine.playSound("a")
    assert left(1) == [1100]


def test_a_wrong_volume_names_the_range(engine, ramp, capsys):
    engine.createSound(ramp, "ramp")
    with pytest.raises(TypeError, match="from 0 to 1, not 'loud'"):
        engine.setVolume("ramp", "loud")
    with pytest.raises(ValueError, match="from 0 to 1, not nan"):
        engine.setVolume("ramp", float("nan"))
    engine.setVolume("ramp", 50)
    assert "give 0.5" in capsys.readouterr().err


def test_an_effect_overlaps_itself_and_stops_as_one(engine, ramp):
    engine.createSound(ramp, "ramp")
    engine.playSound("ramp", overlap=True)
    assert left(2) == [1, 2]
    engine.playSound("ramp", overlap=True)
    assert left(4) == [4, 6, 8, 4]
    assert engine.isPlaying("ramp")
    engine.playSound("ramp", overlap=True)
    engine.stopSound("ramp")
    assert not engine.isPlaying("ramp")
    settle()
    assert left(1) == [0]


def test_beyond_sixteen_overlaps_the_oldest_stops(engine):
    engine.createSound([1000], "hum", True)
    engine.playSound("hum", volume=0.5)
    left(1)
    for _ in range(16):
        engine.playSound("hum", overlap=True)
    settle()
    assert left(1) == [16_000]


def test_a_plays_volume_is_its_own_and_multiplies_the_sounds(engine):
    engine.createSound([1000], "hum", True)
    engine.playSound("hum", volume=0.5)
    engine.playSound("hum", volume=0.1)
    assert left(1) == [500]
    engine.playSound("hum", overlap=True)
    assert left(1) == [1500]
    engine.setVolume("hum", 0.5)
    engine.playSound("hum", overlap=True, volume=0.25)
    settle()
    assert left(1) == [875]
    with pytest.raises(TypeError, match=r"playSound: volume must be .* not 'loud'"):
        engine.playSound("hum", volume="loud")


def test_an_argument_in_the_wrong_place_is_named(engine):
    samples = np.zeros(100)
    engine.createSound(samples, "hum")
    with pytest.raises(TypeError, match=r"overlap must be .* volume=0\.5"):
        engine.playSound("hum", 0.5)
    with pytest.raises(TypeError, match=r"use_loop must be .* sample_rate=44100"):
        engine.createSound(samples, "quiet", 44100)
    with pytest.raises(TypeError, match="sound_name must be a name"):
        engine.createSound("quiet", samples)
    with pytest.raises(TypeError, match="sound_name must be a name"):
        engine.playSound(samples)
    engine.createSound(samples, "quiet", 1)
    engine.playSound("quiet", 0)
    assert engine.isPlaying("quiet")


@pytest.mark.parametrize("seed", range(5))
def test_no_change_to_a_playing_sound_clicks(engine, seed):
    choose = random.Random(seed)
    changes = [
        lambda: engine.setVolume("hum", choose.choice([0.0, 1.0, choose.random()])),
        lambda: engine.stopSound("hum"),
        lambda: engine.playSound("hum"),
        lambda: engine.createSound(choose.choice([1, -1]) * tone(110, 0.1) / 32768, "hum", True),
        lambda: output.set_paused(True),
        lambda: output.set_paused(False),
        output.stop_all,
    ]
    changes[3]()
    heard = []
    for change in choose.choices(changes, [3, 1, 4, 1, 1, 2, 1], k=150):
        change()
        heard += left(choose.choice([100, 480, 768, 800, 2000]))
    steepest = 16_000 * 2 * np.pi * 110 / 48_000
    assert 0.9 * steepest < np.abs(np.diff(heard)).max() < 2 * steepest


def test_a_fade_set_in_every_frame_is_a_straight_line(engine):
    engine.createSound([24_000], "level", True)
    engine.playSound("level")
    heard = []
    for frame in range(13):
        engine.setVolume("level", 1 - frame / 12)
        heard += left(800)
    assert np.abs(heard[800:] - np.linspace(24_000, 0, 9600)).max() < 100


@pytest.mark.parametrize(
    ("samples", "frames"),
    [
        ([0.5, -1.0], [[16384, 16384], [-32768, -32768]]),
        (np.array([[0.25, -0.5]], np.float16), [[8192, -16384]]),
        (np.array([[0.25, 0.0], [0.5, 0.0]]).T, [[8192, 16384], [0, 0]]),
        (np.array([[32767], [-32768]], np.int16), [[32767, 32767], [-32768, -32768]]),
    ],
)
def test_an_array_plays_as_it_is(engine, samples, frames, capsys):
    engine.createSound(samples, "it")
    samples[0] = 0
    engine.playSound("it")
    assert listen(len(frames) + 1).tolist() == [*frames, [0, 0]]
    assert capsys.readouterr().err == ""


def test_an_array_has_its_own_sample_rate(engine):
    engine.createSound(tone(440, 0.5, 8000) / 32768, "it", sample_rate=8000)
    engine.playSound("it")
    assert np.abs(listen(24_000)[:, 0] - tone(440, 0.5))[1000:-1000].max() < 20
    assert not engine.isPlaying("it")


def test_an_array_that_is_too_loud_keeps_its_shape(engine, capsys):
    engine.createSound([-4.0, 2.0, 1.0], "it")
    engine.playSound("it")
    assert left(3) == [-32768, 16384, 8192]
    assert "from -1 to 1" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("samples", "rate", "message"),
    [
        (None, 8000, "filename must be a file's name, or an array"),
        ([[0.1], [0.1, 0.2]], 8000, "filename must be"),
        ([1j], 8000, "floats or signed ints"),
        ([], 8000, r"samples must be of shape .* not \(0,\)"),
        (np.zeros((2, 99)), 8000, r"not \(2, 99\).*column_stack"),
        ([0.0, np.nan], 8000, "samples hold NaN"),
        ([0.0, -np.inf], 8000, "samples hold NaN or inf"),
        (np.zeros(1_200_001), 1000, "20 minutes"),
        ([0.5], 44.1, r"sample_rate must be .* not 44\.1"),
        ([0.5], "fast", "sample_rate must be"),
    ],
)
def test_wrong_samples_are_named(engine, samples, rate, message):
    with pytest.raises((TypeError, ValueError), match=message):
        engine.createSound(samples, "it", sample_rate=rate)


@pytest.mark.parametrize("release", ["f32f8a3", "af2ba5f"])
def test_an_engine_that_a_release_pickled_plays(engine, release):
    saved = pickle.loads(Path(__file__).with_name(f"engine-{release}.pickle").read_bytes())
    saved.setVolume("ramp", 0.5)
    saved.playSound("ramp")
    assert left(4) == [5, 10, 15, 5]


def test_one_sound_at_full_scale_is_untouched(engine, tmp_path):
    engine.createSound(write_sound(tmp_path / "a.wav", [32767, -32768]), "a")
    engine.playSound("a")
    assert left(2) == [32767, -32768]


@pytest.mark.parametrize("pitches", [(440, 554), (440, 440), (55, 82, 110), range(200, 1000, 100)])
def test_loud_sounds_together_keep_their_shape_and_the_level_returns(engine, tmp_path, pitches):
    tones = [1.7 * tone(hertz, 1.0) for hertz in pitches]
    for name, samples in enumerate([*tones, [1000] * 144_000]):
        engine.createSound(write_sound(tmp_path / f"{name}.wav", samples), name)
        engine.playSound(name)
    heard = np.concatenate([left(768) for _ in range(187)])
    assert np.abs(heard).max() in range(30_000, 32_700)
    for start in range(4800, 47_000, 768):
        span = slice(start, start + 768)
        assert np.corrcoef(heard[span], sum(tones)[span])[0, 1] > 0.998
    assert np.abs(np.diff(heard[48_000:])).max() <= 1
    assert heard[-1] == 1000


@pytest.mark.parametrize(
    ("rate", "frames", "kind"),
    [
        (44_100, 22_050, "wav"),
        (44_100, 10_007, "flac"),
        (44_100, 1_500_001, "wav"),
        (22_050, 50, "wav"),
        (11_025, 3001, "wav"),
        (8_000, 4000, "wav"),
        (12_345, 777, "flac"),
        (96_000, 30_001, "wav"),
        (192_000, 30_002, "wav"),
    ],
)
def test_a_seamless_loop_has_no_click_at_any_rate(engine, tmp_path, rate, frames, kind):
    turns = round(440 * frames / rate)
    wave = np.round(16_000 * np.sin(2 * np.pi * turns * np.arange(frames) / frames + 1.0))
    engine.createSound(write_sound(tmp_path / f"a.{kind}", wave, rate=rate), "loop", True)
    engine.playSound("loop")
    period = round(frames * 48_000 / rate)
    heard = listen(period + 2000)[:, 0]
    assert (heard[period:] == heard[:2000]).all()
    bends = np.abs(np.diff(heard, 2))
    assert bends[period - 20 : period + 20].max() <= 1.1 * bends[20 : period - 20].max() + 4
    assert heard.std() == pytest.approx(wave.std(), rel=0.05)


def test_a_pause_holds_a_sound_where_it_is(engine):
    engine.createSound(np.arange(9000), "count")
    engine.playSound("count")
    assert left(2) == [0, 1]
    output.set_paused(True)
    settle()
    output.advance(1.0)
    assert left(9) == [0] * 9
    assert engine.isPlaying("count")
    output.set_paused(False)
    settle()
    assert left(1) == [2 + RAMP // CHANNELS]


def test_stop_all_leaves_nothing_playing_or_paused(engine, ramp):
    engine.createSound(ramp, "ramp", True)
    engine.playSound("ramp")
    output.set_paused(True)
    output.stop_all()
    assert not engine.isPlaying("ramp")
    engine.playSound("ramp")
    assert left(2) == [1, 2]


@pytest.mark.parametrize("call", ["playSound", "stopSound", "isPlaying"])
def test_an_unknown_name_lists_the_known_ones(engine, ramp, call):
    with pytest.raises(ValueError, match=r"'canon'.*createSound"):
        getattr(engine, call)("canon")
    engine.createSound(ramp, "cannon")
    engine.createSound(ramp, "배경")
    with pytest.raises(ValueError, match=r"'canon'\. Did you mean 'cannon'\?.*'cannon', '배경'"):
        getattr(engine, call)("canon")


def test_the_singleton_is_one_engine(engine, ramp):
    SoundEngine_Singleton.getInstance().createSound(ramp, "shared")
    SoundEngine_Singleton.getInstance().playSound("shared")
    assert left(2) == [1, 2]
