import random

import numpy as np
import pytest

from glsim.sound import SoundEngine, SoundEngine_Singleton, output
from tests.sound.sound_files import listen, tone, write_sound


@pytest.fixture
def ramp(tmp_path):
    return write_sound(tmp_path / "ramp.wav", [1, 2, 3, 4, 5])


def left(frames):
    return listen(frames)[:, 0].tolist()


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
def test_any_sequence_of_calls_gives_the_sum(engine, tmp_path, seed):
    choose = random.Random(seed)
    numbers = np.random.default_rng(seed)
    sounds = {name: numbers.integers(-8000, 8000, (choose.randint(1, 300), 2)) for name in "abcD"}
    for name, samples in sounds.items():
        engine.createSound(write_sound(tmp_path / f"{name}.wav", *samples.T), name, name == "D")
    to_come = {name: [] for name in sounds}
    for _ in range(100):
        name = choose.choice("abcD")
        if choose.random() < 0.2:
            engine.stopSound(name)
            to_come[name] = []
        else:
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
        engine.createSound(write_sound(tmp_path / f"{name}.wav", [1000] * 9), name)
    engine.setVolume("a", 0.5)
    engine.playSound("a")
    engine.playSound("b")
    assert left(1) == [1500]
    for volume, expected in (0.25, 1250), (-0.01, 1000), (1.01, 2000), (np.float32(0.5), 1500):
        engine.setVolume("a", volume)
        assert left(1) == [expected]
    engine.createSound(write_sound(tmp_path / "new.wav", [200]), "a")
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
    assert (left(1), engine.isPlaying("ramp")) == ([0], False)


def test_beyond_sixteen_overlaps_the_oldest_stops(engine, ramp):
    engine.createSound(ramp, "ramp")
    engine.playSound("ramp")
    left(1)
    for _ in range(16):
        engine.playSound("ramp", overlap=True)
    assert left(1) == [16]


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


def test_a_pause_holds_a_sound_where_it_is(engine, ramp):
    engine.createSound(ramp, "ramp")
    engine.playSound("ramp")
    assert left(2) == [1, 2]
    output.set_paused(True)
    output.advance(1.0)
    assert left(9) == [0] * 9
    assert engine.isPlaying("ramp")
    output.set_paused(False)
    assert left(2) == [3, 4]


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
