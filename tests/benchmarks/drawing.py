"""Drawing against pygame-ce and pyglet, the cost of recording, and how both scale."""

import tracemalloc

from glsim import *
from glsim.drawing import pen
from tests.benchmarks import with_glsim, with_pygame, with_pyglet
from tests.benchmarks.timing import median_ms
from tests.benchmarks.workloads import COUNTS, Scene


def _against_peers():
    peers = ("pygame-ce, anti-aliased", "pygame-ce, aliased", "pyglet Batch, aliased")
    yield f"| ms per frame | glsim | {' | '.join(peers)} |\n|---|---|---|---|---|"
    for workload, count in COUNTS.items():
        scene = Scene.of(count)
        contestants = {
            "glsim": with_glsim.frame_of(workload, scene),
            peers[0]: with_pygame.frame_of(workload, scene, smooth=True),
            peers[1]: with_pygame.frame_of(workload, scene, smooth=False),
        }
        if workload != "array":
            contestants[peers[2]] = with_pyglet.frame_of(workload, scene)
        ms = median_ms(contestants)
        cells = [f"{ms[p]:.1f} ({ms[p] / ms['glsim']:.2f}x)" if p in ms else "" for p in peers]
        yield f"| {workload}, {count:,} | {ms['glsim']:.1f} | {' | '.join(cells)} |"


def _six_calls(begin, move, fill, width, ring, end, count):
    place, color, black = vec2(0.1, 0.2), Colors.hotpink, Colors.black

    def update():
        for _ in range(count):
            begin()
            move(place)
            fill(color, 0.009)
            width(2.0)
            ring(black, 0.01)
            end()

    return lambda: pen.record(update)


def _recording(count=10_000):
    real = (beginTransformation, translate, drawFilledCircle, setLineWidth, drawWiredCircle)
    none, one, two = (lambda: None), (lambda a: None), (lambda a, b: None)
    ms = median_ms(
        {
            "real": _six_calls(*real, endTransformation, count),
            "empty": _six_calls(none, one, two, one, two, none, count),
        }
    )
    real_us, empty_us = (ms[name] * 1e3 / count for name in ("real", "empty"))
    yield (
        f"Recording one ball: {real_us:.2f} µs, against {empty_us:.2f} µs for six empty calls "
        f"({real_us / empty_us:.1f}x)."
    )


def _peak_bytes(frame):
    tracemalloc.start()
    frame()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _scaling():
    yield "| Ten times the shapes | Time | Peak memory of a frame |\n|---|---|---|"
    for workload, count in COUNTS.items():
        frames = {n: with_glsim.frame_of(workload, Scene.of(n)) for n in (count, 10 * count)}
        few, many = median_ms(frames, rounds=3, frames=3).values()
        little, much = map(_peak_bytes, frames.values())
        yield f"| {workload}, to {10 * count:,} | {many / few:.1f}x | {much / little:.1f}x |"


def report():
    return "\n\n".join("\n".join(part()) for part in (_against_peers, _recording, _scaling))
