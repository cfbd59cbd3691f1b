"""Each construct and trap prints in Python what it prints in C++."""

import subprocess
import sys

import pytest

from tests.port.programs import HERE


def named(folder):
    paths = sorted((HERE / folder).glob("*.cpp"))
    return pytest.mark.parametrize("source", paths, ids=[path.stem for path in paths])


@named("constructs")
def test_prints_what_gcc_builds_it_to_print(workshop, source):
    assert workshop.run(workshop.port(source)) == workshop.run_with_gcc(source)


@named("measured")
def test_prints_what_it_prints_on_the_cpp_engine(workshop, source):
    assert workshop.command("port", source, "-o", "game.py")[0] == 0
    run = [sys.executable, "-m", "glsim", "run", "game.py", "--headless", "--frames", "60"]
    printed = subprocess.run(run, capture_output=True, text=True, check=True).stdout
    assert printed == source.with_suffix(".out").read_text()
