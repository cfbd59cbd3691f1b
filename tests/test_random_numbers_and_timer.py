import time

import pytest

from glsim import RandomNumberGenerator, Timer
from glsim.random_numbers import seed_run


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
