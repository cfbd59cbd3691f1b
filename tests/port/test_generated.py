"""Seeded random programs print the same in C++ and in Python."""

from collections import Counter

import pytest

from tests.port.generators.functions import Aliasing, Arithmetic
from tests.port.generators.judging import judge, true_outputs
from tests.port.generators.objects import Objects


@pytest.mark.parametrize("seed", range(3))
def test_arithmetic_and_control_flow(workshop, seed):
    source = workshop.write("main.cpp", Arithmetic(seed).program(functions=8))
    assert workshop.run(workshop.port(source)) == workshop.run_with_gcc(source)


@pytest.mark.parametrize("seed", range(5))
def test_copies_and_references(workshop, seed):
    source = workshop.write("main.cpp", Aliasing(seed).program(functions=4))
    assert workshop.run(workshop.port(source)) == workshop.run_with_gcc(source)


def test_objects_containers_and_globals_are_never_wrong_in_silence(tmp_path):
    programs = [Objects(seed).program() for seed in range(80)]
    pairs = zip(programs, true_outputs(programs, tmp_path), strict=True)
    results = [judge(program, expected, tmp_path) for program, expected in pairs]
    assert {seed: why for seed, (verdict, why) in enumerate(results) if verdict == "wrong"} == {}
    assert Counter(verdict for verdict, _ in results)["same"] >= 72
