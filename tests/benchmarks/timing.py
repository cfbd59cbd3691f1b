"""Timing several contestants in one run."""

import statistics
import time

ROUNDS, FRAMES = 15, 3


def median_ms(contestants, rounds=ROUNDS, frames=FRAMES):
    """Time the contestants in turn, so that a busy machine slows them alike."""
    times = {name: [] for name in contestants}
    for _ in range(rounds):
        for name, frame in contestants.items():
            frame()
            for _ in range(frames):
                started = time.perf_counter()
                frame()
                times[name].append((time.perf_counter() - started) * 1e3)
    return {name: statistics.median(samples) for name, samples in times.items()}
