import random

import numpy as np
import pytest

from glsim.sound import SoundEngine, SoundEngine_Singleton, output
from tests.sound.sound_files import listen, write_sound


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
def test_any_sequence_of_calls_gives_the_clipped_sum(engine, tmp_path, seed):
    choose = random.Random(seed)
    numbers = np.random.default_rng(seed)
    sounds = {name: numbers.integers(-32768, 32768, (choose.randint(1, 300), 2)) for name in "abcD"}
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
        assert (listen(len(expected)) == expected.clip(-32768, 32767)).all()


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
