import pickle
import time

import pytest

from glsim import Headless, RandomNumberGenerator, Timer
from glsim.random_numbers import seed_run
from tests.pictures import game_of


def draws(generator):
    return [generator.getFloat(0, 1) for _ in range(5)]


def test_ranges_include_both_ends():
    generator = RandomNumberGenerator(1)
    assert {generator.getInt(-1, 2) for _ in range(200)} == {-1, 0, 1, 2}
    values = [part for _ in range(200) for part in generator.getFloatVector(2, 3)]
    assert 2 <= min(values) < 2.1 < 2.9 < max(values) <= 3


def test_a_seed_repeats_and_no_seed_does_not():
    assert draws(RandomNumberGenerator(4)) == draws(RandomNumberGenerator(4))
    assert draws(RandomNumberGenerator()) != draws(RandomNumberGenerator())


def test_a_seeded_run_repeats_but_its_generators_differ():
    runs = []
    for _ in range(2):
        seed_run(7)
        runs.append([draws(RandomNumberGenerator()) for _ in range(2)])
    assert runs[0] == runs[1]
    assert runs[0][0] != runs[0][1]


def test_bad_ranges_name_the_remedy():
    with pytest.raises(ValueError, match="3 and 1: swap"):
        RandomNumberGenerator().getInt(3, 1)
    with pytest.raises(TypeError, match="getFloat"):
        RandomNumberGenerator().getInt(0.5, 1)


def test_the_timer_measures_from_start_to_stop(monkeypatch):
    monkeypatch.setattr(time, "perf_counter", iter([1.0, 2.0, 2.25, 3.0]).__next__)
    timer = Timer()
    timer.start()
    timer.stop()
    assert timer.getElapsedMilli() == timer.getElapsedMilli() == 250
    assert timer.stopAndGetElapsedMilli() == 1000


def test_with_no_window_a_frame_is_a_sixtieth_of_a_second_however_long_it_takes():
    def update():
        readings.append((whole.getElapsedMilli(), lap.stopAndGetElapsedMilli()))
        lap.start()
        inside = Timer()
        time.sleep(0.03 if len(readings) < 4 else 0.0)
        slept.append(inside.getElapsedMilli())

    readings, slept, whole, lap = [], [], Timer(), Timer()
    first, other = Headless(game_of(update)), Headless(game_of(lambda: None))
    for _ in range(60):
        first.step()
        other.step(3)
    assert readings == [(round(n * 1000 / 60, 6), 16.666667) for n in range(1, 61)]
    assert min(slept[:3]) >= 29


def test_a_pickled_timer_goes_on_from_its_reading():
    timer = Timer()
    time.sleep(0.02)
    copy = pickle.loads(pickle.dumps(timer))
    timer.stop()
    assert 19 <= copy.getElapsedMilli() < 60_000
    assert pickle.loads(pickle.dumps(timer)).getElapsedMilli() == timer.getElapsedMilli()
