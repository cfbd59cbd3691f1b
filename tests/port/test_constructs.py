"""Each construct and trap prints in Python what it prints in C++."""

import subprocess
import sys

import pytest

from glsim.port.compiler import port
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


@named("faults")
def test_prints_what_gcc_printed(workshop, source):
    assert workshop.run(workshop.port(source)) == source.with_suffix(".out").read_text()


def test_a_flood_fill_of_a_large_board(workshop):
    source = (HERE / "faults" / "flood_fill.cpp").read_text().replace("40", "100")
    assert workshop.run(workshop.port(source)) == "10000\n"


@pytest.mark.parametrize(
    ("code", "printed", "warning"),
    [
        (
            "list<int> line = { 1, 2, 4, 5 };"
            " for (auto it = line.begin(); it != line.end(); it++)"
            " if (*it % 2 == 0) line.erase(it);"
            " for (int n : line) cout << n;",
            "15",
            "",
        ),
        (
            "vector<int> v = { 1, 2 };"
            " for (int i = 0; i < v.size(); i++)"
            " { if (v[i] == 2) v.erase(v.begin() + i); cout << v[i]; }",
            "12",
            "past the end",
        ),
        (
            "vector<int> a = { 1 }, b = { 2 }; int& n = a[0]; a.swap(b); n = 3; cout << a.size();",
            "1",
            "does not move with it",
        ),
        (
            "vector<pair<int, int>> v(3); auto* p = &v[1]; p->first = 4; v.erase(v.begin());"
            " cout << p->first;",
            "4",
            "a pointer to a later item",
        ),
    ],
)
def test_what_has_no_faithful_python_has_a_plain_meaning(workshop, code, printed, warning):
    result = port(workshop.write("main.cpp", f"using namespace std; int main() {{ {code} }}"))
    assert workshop.run(result.text) == printed
    assert [warning in found.reason for found in result.warnings] == ([True] if warning else [])
