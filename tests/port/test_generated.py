"""Seeded random programs print the same in C++ and in Python."""

import pytest

from tests.port.generators.functions import Aliasing, Arithmetic


@pytest.mark.parametrize("seed", range(3))
def test_arithmetic_and_control_flow(workshop, seed):
    source = workshop.write("main.cpp", Arithmetic(seed).program(functions=8))
    assert workshop.run(workshop.port(source)) == workshop.run_with_gcc(source)


@pytest.mark.parametrize("seed", range(5))
def test_copies_and_references(workshop, seed):
    source = workshop.write("main.cpp", Aliasing(seed).program(functions=4))
    assert workshop.run(workshop.port(source)) == workshop.run_with_gcc(source)
