"""Seeded random programs print the same in C++ and in Python."""

from collections import Counter

import pytest

from tests.port.generators.functions import Aliasing, Arithmetic
from tests.port.generators.judging import KINDS, judge, true_outputs


@pytest.mark.parametrize("seed", range(3))
def test_arithmetic_and_control_flow(workshop, seed):
    source = workshop.write("main.cpp", Arithmetic(seed).program(functions=8))
    assert workshop.run(workshop.port(source)) == workshop.run_with_gcc(source)


@pytest.mark.parametrize("seed", range(5))
def test_copies_and_references(workshop, seed):
    source = workshop.write("main.cpp", Aliasing(seed).program(functions=4))
    assert workshop.run(workshop.port(source)) == workshop.run_with_gcc(source)


@pytest.mark.parametrize("kind", KINDS)
def test_a_port_is_never_wrong_in_silence(tmp_path, kind):
    count = 80 if kind is KINDS[0] else 30
    programs = [kind(seed).program() for seed in range(count)]
    pairs = zip(programs, true_outputs(programs, tmp_path), strict=True)
    results = [judge(program, expected, tmp_path) for program, expected in pairs]
    assert {seed: why for seed, (verdict, why) in enumerate(results) if verdict == "wrong"} == {}
    assert Counter(verdict for verdict, _ in results)["same"] >= 0.9 * count
