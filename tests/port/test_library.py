"""Every library record is run against g++, and a new one is safe before it says anything."""

import io
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import glsim
from glsim.cpp import gl
from glsim.port import library
from glsim.port.compiler import port
from glsim.port.translation import library_calls
from glsim.port.translation.context import WRITERS
from tests.port.programs import HERE, gcc

SOURCES = sorted((HERE / "library").glob("*.cpp"))
DRAWING = {
    glsim: "beginTransformation endTransformation translate rotate scale setLineWidth",
    gl: "begin end color vertex point_size",
}


def printing(name):
    return lambda *given: print(name, *(f"{n:g}" for part in given for n in np.ravel(part)))


@pytest.mark.parametrize("source", SOURCES, ids=[source.stem for source in SOURCES])
def test_prints_what_gcc_builds_it_to_print(workshop, monkeypatch, capsys, source):
    for module, names in DRAWING.items():
        for name in names.split():
            monkeypatch.setattr(module, name, printing(name))
    monkeypatch.setattr("sys.stdin", io.StringIO("k"))
    sound = next((Path(glsim.__file__).parent / "examples" / "assets").glob("*.wav"))
    shutil.copyfile(sound, "bang.wav")
    gcc("-std=c++17", "-w", source, "-o", "program")
    expected = subprocess.run(
        [workshop.folder / "program"], input="k", capture_output=True, text=True
    )
    try:
        printed, failed = workshop.run(workshop.port(source)), False
    except SystemExit as ending:
        printed, failed = capsys.readouterr().out, bool(ending.code)
    assert (printed, failed) == (expected.stdout, bool(expected.returncode))


def test_those_programs_use_every_record(monkeypatch):
    used, write = set(), library_calls.call

    def noting(cx, node, discarded=False):
        used.update(getattr(inner, "name", "") for inner in node.walk())
        return write(cx, node, discarded)

    monkeypatch.setattr(library_calls, "call", noting)
    for source in SOURCES:
        port(source)
    assert sorted(set(library.CALLS) - used) == []


def test_each_record_has_a_spelling_or_a_writer():
    assert set(WRITERS) == {name for name, call in library.CALLS.items() if call.spelling is None}


def test_a_record_that_gives_only_its_spelling_loses_no_copy(workshop, monkeypatch):
    monkeypatch.setitem(library.CALLS, "vector.reverse", library.Call("{0}.reverse()"))
    source = """
        int main() {
            std::list<int> line = { 1, 2 }, before = line;
            line.reverse();
            std::cout << before.front() << line.front();
        }
    """
    assert workshop.run(workshop.port(source)) == "12"


def test_and_warns_of_a_reference_that_it_may_leave_behind(workshop, monkeypatch):
    monkeypatch.setitem(library.CALLS, "vector.reverse", library.Call("{0}.reverse()"))
    source = """
        struct Box { int n = 0; };
        int main() { std::list<Box> line(2); Box& box = line.front(); line.reverse(); box.n++; }
    """
    (warning,) = port(workshop.write("main.cpp", source)).warnings
    assert "a reference to one of these items" in warning.reason
