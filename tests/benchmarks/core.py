"""Lecture-style code: the compiled core, the uncompiled one and the peers.

Each core runs in a process of its own, and they take turns.
"""

import contextlib
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from glsim.support import compiled
from tests.desktop import environment

ROOT = Path(__file__).parents[2]
MS, NS_EACH = 1e3, 1e9 / 10_000

# The title, the unit, glsim's work, and the peer's name and work: calls in lecture_work.py.
ROWS = [
    ("**update**, ns", NS_EACH, "update('glsim')", "pygame-ce's `Vector2`", "update('pygame')"),
    ("**pair**, ns", NS_EACH, "pair('glsim')", "pygame-ce's `Vector2`", "pair('pygame')"),
    (
        "A chain of 3,000 springs, ms",
        *(MS, "springs('glsim')", "pygame-ce's `Vector2`", "springs('pygame')"),
    ),
    (
        "A whole frame of 10,000 `RigidCircle`s, ms",
        *(MS, "frame()", "anti-aliased pygame-ce", "pygame_frame()"),
    ),
    (
        "`many_balls`: `update()` for 5,000 in a gas, ms",
        *(MS, "many_balls(5000)", "g++ -O2, every pair, no drawing", "all_pairs_in_cpp(5000)"),
    ),
    ("The port of `copy_in_range_for.cpp`, ms", MS, "port()", None, None),
    ("Starting Python and importing glsim, ms", MS, "start_up()", None, None),
]


@contextlib.contextmanager
def _worker(uncompiled):
    """Give a function that times one turn of some work in a process of its own."""
    settings = {"PYTHONPATH": str(ROOT), compiled.SWITCH: uncompiled}
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [sys.executable, "-m", "tests.benchmarks.lecture_work"],
            cwd=folder,
            env=environment() | settings | {"PYTHONDONTWRITEBYTECODE": ""},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process,
    ):

        def seconds(work):
            print(work, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield seconds


def _medians(contestants, rounds=15):
    times = {name: [] for name in contestants}
    for _ in range(rounds):
        for name, (worker, work) in contestants.items():
            worker(work)  # Warms the caches that the last contestant cooled.
            times[name].append(worker(work))
    return {name: statistics.median(samples) for name, samples in times.items()}


def _against_peers(workers):
    yield "| Work | Compiled | Uncompiled | Peer |\n|---|---|---|---|"
    for title, unit, work, peer, peers_work in ROWS:
        contestants = {name: (worker, work) for name, worker in workers.items()}
        if peer:
            contestants[peer] = workers["compiled"], peers_work
        medians = _medians(contestants)
        cells = {name: f"{seconds * unit:,.1f}" for name, seconds in medians.items()}
        if peer:
            fast, plain = (medians[peer] / medians[core] for core in workers)
            cells[peer] = f"{peer}: {cells[peer]} ({fast:.2f}x, {plain:.2f}x)"
        shown = [cells.get(name, "") for name in (*workers, peer)]
        yield f"| {title} | {' | '.join(shown)} |"
    yield (
        "\nBrackets give how many times faster the compiled core is, and then the uncompiled one. "
        "The algorithms of `many_balls` differ: glsim searches columns, and C++ tries every pair."
    )


def _scaling(workers):
    yield "| Ten times the balls, compiled | 500 to 5,000 | 5,000 to 50,000 |\n|---|---|---|"
    titles = {
        "many_balls": "`many_balls`: `update()`",
        "pairs_beside_a_giant": "`touchingPairs`, with one ball 50 times as wide",
    }
    for work, title in titles.items():
        turns = {n: (workers["compiled"], f"{work}({n})") for n in (500, 5_000, 50_000)}
        few, more, many = _medians(turns).values()
        yield f"| {title} | {more / few:.1f}x | {many / more:.1f}x |"


def report():
    if not compiled.binary_path().exists():
        sys.exit("the core is not compiled: run  python scripts/compile_core.py")
    with _worker(uncompiled="") as fast, _worker(uncompiled="1") as plain:
        workers = {"compiled": fast, "uncompiled": plain}
        return "\n\n".join("\n".join(part(workers)) for part in (_against_peers, _scaling))
