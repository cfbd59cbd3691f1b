"""Balls that hit each other or a wall: the lecture's impulse, in the order of time."""

import math
from typing import Any

from glsim.physics.compiling import as_int64, helper, inlined, kernel
from glsim.physics.events import (
    CORE,
    flight_at,
    next_close_pair,
    next_near_wall,
    predict_again,
    predict_pair,
    predict_walls,
    take_due,
)
from glsim.physics.records import BOTTOM, LEFT, RIGHT, TOP, Neighbours, Records, Scratch, WallGrid
from glsim.physics.walls import move_within_walls

# A substep with a gentle hit is remembered for MEMORY more, and a pair rests once those add up to
# RESTING: four in quick succession.
MEMORY = 4
RESTING = 13
DEEP = 0.01  # an overlap, in radii, that counts as a hit even when the balls do not approach
TOO_DEEP = 0.2  # radii of overlap at which a spring would fling the balls apart
SEPARATION = 0.5  # the share of an overlap undone in a substep; all of it would make a crowd jitter
LEAST_SEPARATION = 0.02  # radii that even the heaviest ball is moved, out of a deep overlap
SKEW = 0.05  # radians
LEVEL = 1e-8  # a line of centres that slopes less than this is level
HITS_PER_BALL = 4  # what each substep adds to the hit budget
MOST_LEVERAGE = 1e7  # the most that hits at one instant may multiply each other's impulses


@kernel
def bounce(
    substep: Records,
    balls: Records,
    supports: Records,
    near: Neighbours,
    contacts: Records,
    recent: Records,
    grid: WallGrid,
    scratch: Scratch,
    log: Records,
) -> None:
    """Play out the hits of one substep. Each may lead to more, while the hit budget lasts."""
    _bounce(substep[0], balls, supports, near, contacts, recent, grid, scratch, log)


@inlined
def _bounce(
    sub: Any,
    balls: Records,
    supports: Records,
    near: Neighbours,
    contacts: Records,
    recent: Records,
    grid: WallGrid,
    scratch: Scratch,
    log: Records,
) -> None:
    sub.number += 1
    sub.crushed = sub.queued = sub.due = 0
    sub.hit_budget = max(sub.hit_budget, HITS_PER_BALL * len(balls))
    count = len(near.pairs)
    index = next_close_pair(balls, near.pairs, as_int64(0), sub.h)
    while index < count:
        pair, at_rest = near.pairs[index], near.at_rest[index]
        a, b = balls[pair.a], balls[pair.b]
        if sub.uneven or not at_rest:
            soft = CORE * min(a.radius, b.radius) if at_rest else 0.0
            if _overlap(a, b, soft) and _separate(sub, a, b, soft, grid, log):
                _consider_rest(sub, balls, supports, near, contacts, recent, index)
            who = (as_int64(pair.a), as_int64(pair.b), index)
            predict_pair(sub, balls, scratch.events, who, at_rest, 0.0)
        index = next_close_pair(balls, near.pairs, index + 1, sub.h)
    index = next_near_wall(sub, balls, grid, as_int64(0))
    while index < len(balls):
        balls[index].clear = predict_walls(sub, balls, grid, scratch, index, 0.0)
        index = next_near_wall(sub, balls, grid, index + 1)

    while take_due(sub, balls, scratch.events):
        due = scratch.events[len(scratch.events) - sub.due :]
        now = due[0].time
        sub.hit_budget -= len(due)
        for event in due:
            _compute_impulse(sub, balls, near, event, now)
        if len(due) > 1:
            _scale_simultaneous(balls, due, scratch.shares)
        for event in due:
            _apply_impulse(sub, balls, grid, scratch, event, now, log)
        for event in due:
            if event.pair >= 0 and _is_gentle(sub, balls[event.a], balls[event.b], event.rebound):
                _consider_rest(sub, balls, supports, near, contacts, recent, as_int64(event.pair))
            for index in (event.a, event.b if event.pair >= 0 else event.a):
                predict_again(sub, balls, near, grid, scratch, as_int64(index), now)


@inlined
def _compute_impulse(sub: Any, balls: Records, near: Neighbours, event: Any, now: float) -> None:
    """Find the change in speed along the normal, and the impulse for it, of a hit on its own."""
    a = balls[event.a]
    if event.pair >= 0:
        b = balls[event.b]
        event.nx, event.ny, _ = _line_of_centres(a, b, now)
        approach = (b.vx - a.vx) * event.nx + (b.vy - a.vy) * event.ny
        restitution = 0.0 if near.at_rest[event.pair] else sub.restitution
        inverse_mass = a.inverse_mass + b.inverse_mass
    else:
        _, _, vx, vy = flight_at(sub, a, now)
        vx -= sub.left_speed if event.b == LEFT else sub.right_speed if event.b == RIGHT else 0.0
        vy -= sub.bottom_speed if event.b == BOTTOM else sub.top_speed if event.b == TOP else 0.0
        approach = -vx * event.nx - vy * event.ny
        restitution = 0.0 if a.in_contact else sub.wall_restitution
        inverse_mass = a.inverse_mass
    event.rebound = (1.0 + restitution) * max(approach, 0.0)
    event.impulse = event.rebound / inverse_mass


@helper
def _scale_simultaneous(balls: Records, due: Records, shares: Records) -> None:
    """Scale the impulses of hits that share balls, so that together they give the right energy.

    Their proportions stay those of the hits on their own, so their order does not matter.
    """
    for event in due:
        for index in (event.a, event.b if event.pair >= 0 else event.a):
            share = shares[index]
            share.vx = share.vy = share.wanted = share.got = 0.0
            share.parent = index
    for event in due:
        for index, sign in ((event.a, 1.0), (event.b, -1.0)):
            if sign > 0.0 or event.pair >= 0:
                change = sign * event.impulse * balls[index].inverse_mass
                shares[index].vx += change * event.nx
                shares[index].vy += change * event.ny
                parent = _find_root(shares, event.a)
                shares[_find_root(shares, index)].parent = parent
    for event in due:
        vx, vy = shares[event.a].vx, shares[event.a].vy
        if event.pair >= 0:
            vx, vy = vx - shares[event.b].vx, vy - shares[event.b].vy
        total = shares[_find_root(shares, event.a)]
        total.wanted += event.impulse * event.rebound
        total.got += event.impulse * (vx * event.nx + vy * event.ny)
    for event in due:
        total = shares[_find_root(shares, event.a)]
        if 0.0 < total.wanted < math.inf:
            event.impulse /= max(total.got / total.wanted, 1.0 / MOST_LEVERAGE)


@helper
def _find_root(shares: Records, ball: int) -> int:
    index = as_int64(ball)
    while shares[index].parent != index:
        shares[index].parent = shares[shares[index].parent].parent
        index = shares[index].parent
    return int(index)


@inlined
def _apply_impulse(
    sub: Any, balls: Records, grid: WallGrid, scratch: Scratch, event: Any, now: float, log: Records
) -> None:
    a = balls[event.a]
    x, y, vx, _ = flight_at(sub, a, now)
    push_x, push_y = event.impulse * event.nx, event.impulse * event.ny
    if event.pair < 0 and event.b == BOTTOM:
        grip = sub.friction * event.impulse
        push_x -= min(max(vx / a.inverse_mass, -grip), grip)
    other = as_int64(balls[event.b].row) if event.pair >= 0 else as_int64(event.b)
    log_hit(sub, log, a, other, event.pair < 0, (x, y, event.nx, event.ny), event.impulse)
    for index, sign in ((event.a, 1.0), (event.b, -1.0)):
        if sign > 0.0 or event.pair >= 0:
            ball = balls[index]
            if len(grid.walls):
                _remember_hit_position(sub, ball, grid, scratch.hit_positions[index], now)
            more_x, more_y = sign * push_x * ball.inverse_mass, sign * push_y * ball.inverse_mass
            ball.vx, ball.vy = ball.vx + more_x, ball.vy + more_y
            ball.x, ball.y = ball.x - more_x * now, ball.y - more_y * now
            ball.was_hit = True
            # A negligible change of course leaves what was predicted good enough.
            swerve = event.impulse * ball.inverse_mass * (sub.h - now)
            is_plain = event.pair >= 0 and not (sub.uneven or len(grid.walls))
            if not (is_plain and swerve < sub.negligible * sub.h * ball.radius):
                ball.version, ball.stale = ball.version + 1, True


@helper
def _remember_hit_position(sub: Any, ball: Any, grid: WallGrid, position: Any, now: float) -> None:
    x, y = (position[0], position[1]) if ball.was_hit else (ball.x, ball.y)
    to_x, to_y, _, _ = flight_at(sub, ball, now)
    position[0], position[1] = move_within_walls(
        sub, grid, ball.radius, (x, y, to_x - x, to_y - y), now
    )


@inlined
def log_hit(
    sub: Any,
    log: Records,
    ball: Any,
    other: int,
    on_wall: bool,
    centre_and_normal: tuple[float, float, float, float],
    impulse: float,
) -> None:
    """The log has no room unless the user asked for hits."""
    if sub.logged < len(log):
        hit, (x, y, nx, ny) = log[sub.logged], centre_and_normal
        hit.a, hit.b, hit.on_wall, hit.impulse = ball.row, other, on_wall, impulse
        hit.x, hit.y, hit.nx, hit.ny = x - nx * ball.radius, y - ny * ball.radius, nx, ny
        sub.logged += 1


@inlined
def _overlap(a: Any, b: Any, depth: float) -> bool:
    return bool((a.x - b.x) ** 2 + (a.y - b.y) ** 2 < (a.radius + b.radius - depth) ** 2)


@helper
def _separate(sub: Any, a: Any, b: Any, soft: float, grid: WallGrid, log: Records) -> bool:
    """Move two balls apart, to a depth of `soft`. Return whether they were much deeper.

    Speeding them up instead would add energy.
    """
    nx, ny, distance = _line_of_centres(a, b, 0.0)
    parting = (a.vx - b.vx) * nx + (a.vy - b.vy) * ny
    overlap = a.radius + b.radius - soft - distance
    overlap -= max(parting, -sub.restitution * parting) * sub.h
    smaller = min(a.radius, b.radius)
    if overlap <= 0.0:
        return False
    if overlap > DEEP * smaller and parting >= 0.0:
        log_hit(sub, log, a, as_int64(b.row), parting < 0.0, (a.x, a.y, nx, ny), 0.0)
    if (
        overlap > 4.0 * TOO_DEEP * smaller
    ):  # Askew, or a heap in a corner jams in rows along the walls.
        nx, ny = nx - SKEW * ny, ny + SKEW * nx
    least = LEAST_SEPARATION * smaller if overlap > 0.5 * TOO_DEEP * smaller else 0.0
    per_share = SEPARATION * overlap / (a.inverse_mass + b.inverse_mass)
    owed = 0.0  # What a wall keeps the lighter ball from doing, the other does.
    for ball, sign in (
        ((a, 1.0), (b, -1.0)) if a.inverse_mass > b.inverse_mass else ((b, -1.0), (a, 1.0))
    ):
        x, y, shift = ball.x, ball.y, max(per_share * ball.inverse_mass, least) + owed
        path = (x, y, sign * shift * nx, sign * shift * ny)
        ball.x, ball.y = move_within_walls(sub, grid, ball.radius, path, 0.0)
        owed = shift - sign * ((ball.x - x) * nx + (ball.y - y) * ny)
    return bool(overlap > DEEP * smaller)


@inlined
def _line_of_centres(a: Any, b: Any, time: float) -> tuple[float, float, float]:
    """The unit vector from b to a, and their distance."""
    x, y = a.x - b.x + (a.vx - b.vx) * time, a.y - b.y + (a.vy - b.vy) * time
    distance = length = math.sqrt(x * x + y * y)
    if distance == 0.0:  # The direction differs from pair to pair, or a heap becomes a line.
        x = (a.row * 0.7548776662 + b.row * 0.3819660113) % 1.0 - 0.5
        y = (a.row * 0.5698402910 + b.row * 0.2360679775) % 1.0 + 0.01
        length = math.sqrt(x * x + y * y)
    # Each hit multiplies a tilt, so rounding alone would throw a ball out of a row on the floor.
    return x / length, y / length if abs(y) > LEVEL * length else 0.0, distance


@inlined
def _is_gentle(sub: Any, a: Any, b: Any, rebound: float) -> bool:
    return bool(rebound <= sub.gentle_speed + sub.gentle_radii * min(a.radius, b.radius))


@inlined
def _consider_rest(
    sub: Any,
    balls: Records,
    supports: Records,
    near: Neighbours,
    contacts: Records,
    recent: Records,
    index: int,
) -> None:
    """Bouncing cannot carry weight, so a pair that keeps hitting gently gets a resting contact."""
    pair = near.pairs[index]
    a, b = balls[pair.a], balls[pair.b]
    if near.at_rest[index] or not (sub.may_rest and _keeps_hitting(a, b, recent, sub.number)):
        return
    if _overlap(a, b, TOO_DEEP * min(a.radius, b.radius)):
        sub.crushed += 1
        return
    contact = contacts[sub.contacts]
    contact.a, contact.b, contact.impulse_x, contact.impulse_y = pair.a, pair.b, 0.0, 0.0
    sub.contacts += 1
    near.at_rest[index] = True
    for end in (pair.a, pair.b):
        if not balls[end].in_contact:
            balls[end].in_contact, support = True, supports[end]
            support.x = support.y = support.wall_x = support.wall_y = 0.0


@inlined
def _keeps_hitting(a: Any, b: Any, recent: Records, substep: int) -> bool:
    """Note a hit in a hash table, whose length is a power of two. A pair waits for a busy slot."""
    low, high = as_int64(min(a.row, b.row)), as_int64(max(a.row, b.row))
    pair = low << 32 | high
    slot = recent[(low * 0x9E3779B1 + high * 0x85EBCA77) >> 10 & (len(recent) - 1)]
    if slot.last == substep or (slot.until > substep and slot.pair != pair):
        return False
    slot.pair, slot.last = pair, substep
    slot.until = min(max(slot.until, substep) + MEMORY, substep + RESTING)
    return bool(slot.until == substep + RESTING)
