"""The CPU's share of a frame, which no GPU takes over, against pygame-ce's whole frame.

Each core runs in a process of its own, and they take turns.
"""

import contextlib
import functools
import os
import statistics
import subprocess
import sys
import time
import tracemalloc

from glsim.support import compiled
from tests.benchmarks import with_glsim, with_pygame
from tests.benchmarks.workloads import CPU_COUNTS, Scene

ROUNDS = 15


@functools.cache
def _frame(library, workload, count):
    if library == "pygame":
        return with_pygame.frame_of(workload, Scene.of(count), smooth=False)
    return with_glsim.cpu_share_of(workload, Scene.of(count))


def _measure(what, library, workload, count):
    frame = _frame(library, workload, int(count))
    frame()  # Warms the caches that the last contestant cooled.
    if what == "bytes":
        tracemalloc.start()
        frame()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak
    started = time.process_time()
    frame()
    return 1e3 * (time.process_time() - started)


@contextlib.contextmanager
def _worker(uncompiled):
    with subprocess.Popen(
        [sys.executable, "-m", __spec__.name],
        env=os.environ | {compiled.SWITCH: uncompiled},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def ask(*request):
            print(*request, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield ask


def _row(workload, count, fast, plain):
    turns = [(fast, "glsim", count), (plain, "glsim", count), (fast, "pygame", count)]
    turns.append((fast, "glsim", 10 * count))
    rounds = [[ask("ms", who, workload, n) for ask, who, n in turns] for _ in range(ROUNDS)]
    ours, uncompiled, theirs, tenfold = map(statistics.median, zip(*rounds, strict=True))
    little, much = (fast("bytes", "glsim", workload, n) for n in (count, 10 * count))
    return (
        f"| {count:,} {workload.replace('_', ' ')} | {ours:.1f} ({theirs / ours:.2f}x) "
        f"| {uncompiled:.1f} ({theirs / uncompiled:.2f}x) | {theirs:.1f} "
        f"| {tenfold / ours:.1f}x, {much / little:.1f}x |"
    )


def report():
    if not compiled.is_compiled():
        sys.exit("the core is not compiled: run  python scripts/compile_core.py")
    titles = "ms per frame | Compiled | Uncompiled | pygame-ce | Ten times as many: time, memory"
    with _worker("") as fast, _worker("1") as plain:
        rows = [_row(workload, count, fast, plain) for workload, count in CPU_COUNTS.items()]
    return "\n".join([f"| {titles} |", "|---|---|---|---|---|", *rows])


if __name__ == "__main__":
    for line in sys.stdin:
        print(_measure(*line.split()), flush=True)
