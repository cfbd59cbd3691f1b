"""A port does the same again under the same --seed, and in a replay."""

import io
import time

import pytest

from glsim.frame.current import Run
from glsim.port.compiler import port
from glsim.random_numbers import generator_states, seed_run, set_generator_states
from glsim.running.terminal import remember_input
from tests.port.test_differences import game

HEADERS = "#include <iostream>\nusing namespace std;\n"
NOW = "chrono::system_clock::now().time_since_epoch().count()"


@pytest.fixture(autouse=True)
def _generators_left_as_they_were():
    states = generator_states()
    yield
    set_generator_states(states)


def main(body):
    return f"{HEADERS}int main() {{ {body} }}"


@pytest.mark.parametrize(
    "body",
    [
        "srand(time(NULL)); cout << rand() << rand();",
        "srand((unsigned)GetTickCount64() * 3 + 1); cout << rand() << rand();",
        "time_t t = 0; srand((unsigned)time(&t)); assert(t > 0); cout << rand() << rand();",
        "unsigned seed = time(0); srand(seed); cout << rand() << rand();",
        "mt19937 dice(time(0)); cout << dice();",
        "mt19937 dice; dice.seed(clock()); cout << dice();",
        f"auto seed = {NOW}; default_random_engine dice(seed); cout << dice();",
        "random_device device; mt19937 dice(device()); cout << dice();",
    ],
)
def test_the_runs_seed_decides_and_the_clock_does_not(workshop, monkeypatch, body):
    python, printed = workshop.port("#include <windows.h>\n" + main(body)), []
    for seed, hours in [(1, 0), (1, 1), (2, 1)]:
        monkeypatch.setattr("glsim.frame.journal.Journal.now", lambda _, h=hours: 1e6 + 3600 * h)
        seed_run(seed)
        printed.append(workshop.run(python))
    assert printed[0] == printed[1] != printed[2]


@pytest.mark.parametrize("change", ["seed = 5;", "seed = time(0) / 86400;", "seed /= 86400;"])
def test_a_seed_that_is_meant_to_repeat_is_kept(workshop, change):
    body = f"int seed = time(0); {change} srand(seed); int a = rand(); srand(seed);"
    assert workshop.run(workshop.port(main(body + "cout << (a == rand());"))) == "1"


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        (main("srand(time(0));"), []),
        (main("srand(time(0));\nsrand(time(0));"), [4]),
        (main("for (int i = 0; i < 2; i++) { mt19937 dice(time(0)); cout << dice(); }"), [3]),
        (HEADERS + "mt19937 dice(time(0));\nint main() { srand(time(0)); cout << dice(); }", []),
        (game("srand(time(0));"), [4]),
        (game("static std::mt19937 dice(time(0)); cout << dice();"), []),
        (game("", "Play() { srand(time(0)); }"), []),
    ],
)
def test_seeding_from_the_clock_again_is_warned_of(workshop, source, lines):
    warnings = port(workshop.write("main.cpp", source)).warnings
    assert [w.line for w in warnings if "as a seed again" in w.reason] == lines


def test_a_replay_is_given_the_same_typing_and_times(workshop, monkeypatch):
    python = workshop.port(
        "#include <conio.h>\n"
        + main(f"""
            string name; int n = 0;
            getline(cin, name); int key = _getch(); cin >> n;
            ofstream("log") << name << key << n << " " << time(0) << " " << {NOW};
        """)
    )
    monkeypatch.setattr("sys.stdin", io.StringIO("Kim\nk 3 left over\n"))
    remember_input()
    with (run := Run()).made_current():
        workshop.run(python)
    first = (workshop.folder / "log").read_text()
    assert first.startswith("Kim1073 ")
    assert int(first.split()[1]) == pytest.approx(time.time(), abs=60)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    remember_input()
    monkeypatch.setattr("glsim.cpp.console._EPOCH", 0.0)  # as in another process
    with Run.replaying(run.options, run.journal.for_replay()).made_current():
        workshop.run(python)
    assert (workshop.folder / "log").read_text() == first


def test_a_restart_does_not_inherit_the_format_of_cout(workshop):
    python = workshop.port(main('cout << 0.5 << " " << fixed << setprecision(2) << 0.5;'))
    assert [workshop.run(python), workshop.run(python)] == ["0.5 0.50"] * 2
