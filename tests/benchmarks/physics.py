"""BallWorld against pymunk and Box2D v3: `python -m tests.benchmarks.physics`.

The box [-1, 1]² is 30% filled, radii vary by 10%, mass is radius squared, and dt is 0.4/60. The gas
has a lid, no gravity, and a root mean square speed of 0.2 radius a step. The pile has fallen and
settled in glsim; each peer starts from that pile and settles it further before it is timed. The
balls among pegs are timed from the start; those that fall, until most have landed. Engines take
turns, a few steps each, and a figure is the median over the turns of a turn's mean step.
"""

import math
import statistics
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

import numpy as np

from tests.benchmarks.physics_peers import Box2D, Glsim, Pymunk, Scene
from tests.physics.scenes import DT, gas_velocities, overlaps, scattered

ROUNDS = 5
PYMUNK, BOX2D = "pymunk", "Box2D v3, two threads"


def gas(count):
    positions, radii = scattered(count)
    return Scene(positions, radii, gas_velocities(radii), gravity=0.0, lid=True)


def pile(count):
    positions, radii = scattered(count)
    return Scene(positions, radii, np.zeros((count, 2)), gravity=-9.8, lid=False)


def timed_steps(engine, steps):
    times = []
    for _ in range(steps):
        start = time.perf_counter()
        engine.step()
        times.append((time.perf_counter() - start) * 1e3)
    return times


def race(engines, steps):
    """Each engine's ms a step, all taking the same steps.

    Only some steps search for neighbours, so the median of single steps would leave that cost out.
    """
    times = {name: [] for name in engines}
    for _ in range(ROUNDS):
        for name, engine in engines.items():
            turn = timed_steps(engine, steps + 1)[1:]  # the first step refills the caches
            times[name].append(statistics.mean(turn))
    return {name: statistics.median(each) for name, each in times.items()}


def race_gas(count, steps, cell):
    """pymunk's tree is the faster for 10,000, and its spatial hash (with a `cell`) for 100,000."""
    scene = gas(count)
    pymunk = Pymunk(scene, iterations=1, cell=cell)
    return race({"glsim": Glsim(scene), PYMUNK: pymunk, BOX2D: Box2D(scene)}, steps)


def race_pile(count):
    """The times at rest, glsim's mean time while the balls fall, and a row of quality each."""
    scene = pile(count)
    ours = Glsim(scene)
    falling = statistics.mean(timed_steps(ours, 300))
    timed_steps(ours, 600)
    scene.positions = ours.positions().copy()
    engines = {
        "glsim": ours,
        PYMUNK: Pymunk(scene, substeps=4),
        BOX2D: Box2D(scene, substeps=16),
    }
    timed_steps(engines[PYMUNK], 200)
    timed_steps(engines[BOX2D], 400)
    times = race(engines, 10)
    quality = []
    for name, engine in engines.items():
        before = engine.positions().copy()
        engine.step()
        speed = math.sqrt(((engine.positions() - before) ** 2).sum(axis=1).mean()) / DT
        depths = overlaps(before, scene.radii)
        quality.append([name, f"{depths.mean():.1%}", f"{depths.max():.1%}", f"{speed:.0e}"])
    return times, falling, quality


def among_pegs(gravity):
    """10,000 balls and 1,000 pegs of their size, scattered together."""
    spots, radii = scattered(11_000)
    velocities = gas_velocities(radii[1000:])
    return Scene(spots[1000:], radii[1000:], velocities, gravity, lid=True, pegs=spots[:1000])


def race_pegs(gravity, steps, **pymunk_settings):
    scene = among_pegs(gravity)
    return race({"glsim": Glsim(scene), PYMUNK: Pymunk(scene, **pymunk_settings)}, steps)


def with_giant(count):
    """The gas with its middle cleared for one ball 50 times as wide."""
    scene = gas(count)
    radius = 50 * scene.radii.mean()
    kept = np.hypot(*scene.positions.T) > radius + scene.radii
    engine = Glsim(Scene(scene.positions[kept], scene.radii[kept], scene.velocities[kept], 0, True))
    engine.world.add((0, 0), radius)
    return engine


def allocated(count):
    """The most MB that a gas's arrays take at once, numba's own included."""
    scene = gas(count)
    tracemalloc.start()
    timed_steps(Glsim(scene), 20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def process_peak(scene_name, count, steps):
    """The peak resident MB of a new Python that runs the scene. Linux only."""
    code = (
        "from tests.benchmarks.physics import *\n"
        f"timed_steps(Glsim({scene_name}({count})), {steps})\n"
        "print(Path('/proc/self/status').read_text().split('VmHWM:')[1].split()[0])"
    )
    output = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2])
    return int(output) * 1024 / 1e6


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def verdict(target, met):
    return f"{target}: {'met' if met else 'MISSED'}"


def speed_rows(workload, times, targets):
    for peer in list(times)[1:]:
        ratio, target = times[peer] / times["glsim"], targets.get(peer)
        yield [
            workload,
            f"{times['glsim']:.2f}",
            peer,
            f"{times[peer]:.1f}",
            f"{ratio:.1f}x",
            verdict(f"{target}x", ratio >= target) if target else "",
        ]


def scaling_row(what, small, large):
    ratio = large / small
    return [what, f"{small:.2f}", f"{large:.1f}", f"{ratio:.1f}x", verdict("13x", ratio <= 13)]


def report() -> str:
    pile_times, falling, quality = race_pile(10_000)
    speeds = [
        *speed_rows("gas, 10,000", race_gas(10_000, 15, cell=None), {PYMUNK: 3.5}),
        *speed_rows("gas, 100,000", race_gas(100_000, 15, cell=2), {PYMUNK: 10}),
        *speed_rows("pile, 10,000", pile_times, {PYMUNK: 20, BOX2D: 4}),
        *speed_rows("gas, 10,000 among 1,000 pegs", race_pegs(0.0, 15, iterations=1), {PYMUNK: 3}),
        *speed_rows("the same, falling", race_pegs(-9.8, 30, substeps=4), {PYMUNK: 3}),
    ]
    counts = (10_000, 100_000)
    scaling = [
        scaling_row("gas, ms a step", *race({n: Glsim(gas(n)) for n in counts}, 15).values()),
        scaling_row(
            "gas and a ball 50 times as wide, ms a step",
            *race({n: with_giant(n) for n in counts}, 15).values(),
        ),
        scaling_row("gas, MB allocated", *map(allocated, counts)),
    ]
    peaks = [
        [f"{name}, 100,000", f"{peak:.0f}", verdict("under 500", peak < 500)]
        for name, steps in [("gas", 50), ("pile", 100)]
        for peak in [process_peak(name, 100_000, steps)]
    ]
    return "\n\n".join(
        [
            table(["Workload", "glsim, ms", "Peer", "Peer, ms", "Times faster", "Target"], speeds),
            f"In the 300 steps that it falls and settles, the pile takes {falling:.1f} ms a step.",
            table(["Pile at rest", "Mean overlap", "Worst overlap", "RMS speed"], quality),
            table(["Scaling", "10,000", "100,000", "Ratio", "At most"], scaling),
            table(["Whole process", "Peak MB", "Target"], peaks),
        ]
    )


if __name__ == "__main__":
    print(report())
