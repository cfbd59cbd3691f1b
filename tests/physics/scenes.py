"""Scenes and measures shared by the physics tests and benchmarks. They use numpy alone."""

import math

import numpy as np

DT = 0.4 / 60
ELASTIC = {"restitution": 1, "wall_restitution": 1, "lid": True}


def run(world, steps, dt=DT):
    for _ in range(steps):
        world.step(dt)
    return world


def scattered(count, seed=0, fill=0.3, half_width=1.0):
    """Positions and radii (+-10%) that fill part of a square box without touching."""
    random = np.random.default_rng(seed)
    radius = half_width * math.sqrt(4 * fill / (math.pi * count))
    side = math.ceil(math.sqrt(count))
    spacing = 2 * half_width / side
    sites = random.permutation(side * side)[:count]
    centres = (np.column_stack(np.divmod(sites, side)) + 0.5) * spacing - half_width
    room = max(spacing / 2 - 1.1 * radius, 0)
    positions = centres + random.uniform(-room, room, (count, 2))
    return positions, radius * random.uniform(0.9, 1.1, count)


def gas_velocities(radii, seed=0, radii_per_step=0.2, dt=DT):
    """Maxwell's distribution, with the given root mean square speed."""
    speed = radii_per_step * radii.mean() / dt
    return np.random.default_rng(seed + 1).normal(0, speed / math.sqrt(2), (len(radii), 2))


def overlaps(positions, radii):
    """The depth of every overlapping pair, in radii of the smaller ball, by sweeping along x."""
    order = np.argsort(positions[:, 0] - radii)
    (x, y), radii = positions[order].T, radii[order]
    found = [np.zeros(0)]
    for shift in range(1, len(radii)):
        a, b = slice(None, -shift), slice(shift, None)
        if (x[b] - radii[b] > x[a] + radii[a]).all():
            break
        depth = radii[a] + radii[b] - np.hypot(x[a] - x[b], y[a] - y[b])
        found.append((depth / np.minimum(radii[a], radii[b]))[depth > 0])
    return np.concatenate(found)
