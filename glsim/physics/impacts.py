"""Balls that hit each other: the lecture's impulse, at the moment they touch."""

import math
from typing import Any

import numpy as np

from glsim.physics.compiling import kernel
from glsim.physics.records import Records

# Each hit is remembered for MEMORY more substeps, and a pair rests once those add up to RESTING:
# four hits in quick succession.
MEMORY = 4
RESTING = 13
DEEP = 0.01  # an overlap, in radii, that counts as a hit even when the balls do not approach
SUNK = 0.2  # radii of overlap at which a spring would fling the balls apart
UNDONE = 0.5  # the share of an overlap undone in a substep; all of it would make a crowd boil


@kernel
def bounce(
    balls: Records,
    supports: Records,
    pairs: Records,
    contacts: Records,
    contact_count: int,
    hits: Records,
    substep: int,
    h: float,
    restitution: float,
    may_rest: bool,
) -> tuple[int, int, int]:
    """Collide the pairs that touch within the time h.

    Bouncing cannot carry weight, so a pair that keeps hitting is moved to `contacts`. Return the
    new counts of pairs and contacts, and how many pairs would rest but have sunk too deep.
    """
    pair_count = crushed = 0
    for pair in pairs:
        a, b = balls[pair.a], balls[pair.b]
        time = _time_of_touch(a, b, h)
        hit = time <= h and _collide(a, b, time, h, restitution)
        pressed = hit and may_rest and _keeps_hitting(a.row, b.row, hits, substep)
        if pressed and not _sunk(a, b):
            contact = contacts[contact_count]
            contact.a, contact.b = pair.a, pair.b
            contact.impulse_x = contact.impulse_y = 0.0
            contact_count += 1
            _hold(a, supports[pair.a])
            _hold(b, supports[pair.b])
        else:
            pairs[np.uint32(pair_count)] = pair
            pair_count += 1
            crushed += pressed
    return pair_count, contact_count, crushed


@kernel
def _keeps_hitting(first: int, second: int, hits: Records, substep: int) -> bool:
    """Note a hit in a hash table, whose length is a power of two. A pair waits for a busy slot."""
    low, high = np.int64(min(first, second)), np.int64(max(first, second))
    pair = low << 32 | high
    hit = hits[(low * 0x9E3779B1 + high * 0x85EBCA77) >> 10 & (len(hits) - 1)]
    if hit.until > substep and hit.pair != pair:
        return False
    hit.pair, hit.until = pair, min(max(hit.until, substep) + MEMORY, substep + RESTING)
    return bool(hit.until == substep + RESTING)


@kernel
def _sunk(a: Any, b: Any) -> bool:
    nearest = a.radius + b.radius - SUNK * min(a.radius, b.radius)
    return bool((a.x - b.x) ** 2 + (a.y - b.y) ** 2 < nearest * nearest)


@kernel
def _hold(ball: Any, support: Any) -> None:
    if not ball.held:
        ball.held = True
        support.x = support.y = support.wall_x = support.wall_y = 0.0


@kernel
def _time_of_touch(a: Any, b: Any, h: float) -> float:
    """The first time that a and b touch, flying straight; more than h if not in this substep."""
    start: float = max(a.hit_time, b.hit_time)
    vx, vy = a.vx - b.vx, a.vy - b.vy
    dx, dy = a.x - b.x + vx * start, a.y - b.y + vy * start
    apart = dx * dx + dy * dy - (a.radius + b.radius) ** 2
    closing = -(dx * vx + dy * vy)
    if apart > 2.0 * max(closing, 0.0) * h:
        return math.inf
    if apart <= 0.0:
        return start
    discriminant = closing * closing - (vx * vx + vy * vy) * apart
    if discriminant < 0.0:
        return math.inf
    return start + float(apart / (closing + math.sqrt(discriminant)))


@kernel
def _collide(a: Any, b: Any, time: float, h: float, restitution: float) -> bool:
    """Bounce two balls that touch at `time`, and ease any overlap. Return whether it was a hit."""
    vx, vy = a.vx - b.vx, a.vy - b.vy
    dx, dy = a.x - b.x + vx * time, a.y - b.y + vy * time
    distance = math.sqrt(dx * dx + dy * dy)
    nx, ny = (dx / distance, dy / distance) if distance > 0.0 else _any_direction(a.row, b.row)
    parting = vx * nx + vy * ny
    mass = 1.0 / (a.inverse_mass + b.inverse_mass)
    impulse = -(1.0 + restitution) * min(parting, 0.0) * mass

    # Overlap is undone by moving the balls, not by speeding them up, which would add energy.
    overlap = a.radius + b.radius - distance - (parting + impulse / mass) * (h - time)
    # The new velocity will be used for the whole substep, but is right only from `time` on.
    shift = UNDONE * max(overlap, 0.0) * mass - impulse * time

    _push(a, nx, ny, impulse, shift, time)
    _push(b, -nx, -ny, impulse, shift, time)
    return bool(parting < 0.0 or overlap > DEEP * min(a.radius, b.radius))


@kernel
def _push(ball: Any, nx: float, ny: float, impulse: float, shift: float, time: float) -> None:
    ball.vx += nx * impulse * ball.inverse_mass
    ball.vy += ny * impulse * ball.inverse_mass
    ball.x += nx * shift * ball.inverse_mass
    ball.y += ny * shift * ball.inverse_mass
    ball.hit_time = time


@kernel
def _any_direction(first: int, second: int) -> tuple[float, float]:
    """A normal for coincident centres. It differs from pair to pair, or a heap becomes a line."""
    x = (first * 0.7548776662 + second * 0.3819660113) % 1.0 - 0.5
    y = (first * 0.5698402910 + second * 0.2360679775) % 1.0 + 0.01
    length = math.sqrt(x * x + y * y)
    return x / length, y / length
