"""The hits that are predicted in this substep, in a heap with the earliest on top.

Within a substep, a ball's record holds the flight that it is on now, traced back to time 0. A hit
changes both the velocity and that starting point.
"""

import math
from typing import Any

import numpy as np

from glsim.physics.compiling import as_int64, helper, inlined
from glsim.physics.curved_walls import follows_curve
from glsim.physics.records import Neighbours, Records, Scratch, WallGrid
from glsim.physics.walls import GRAZE, NO_WALL, Touch, first_touch, into_box, sides_at, slack_of

INSTANT = 1e-6  # hits within this share of a substep happen together
# In an uneven world, a resting contact is hard for a fast hit, and at an overlap of CORE radii.
# A spring that suits a light ball would not stop a heavy one in time.
CORE = 0.3


@inlined
def _push(
    sub: Any, events: Records, time: float, who: tuple[int, int, int, int], nx: float, ny: float
) -> None:
    """The heap starts at 1. The events that are due wait at the other end of the array."""
    if sub.queued + sub.due + 2 >= len(events):
        return
    sub.queued += 1
    slot = sub.queued
    while slot > 1 and events[np.uint32(slot >> 1)].time > time:
        events[np.uint32(slot)] = events[np.uint32(slot >> 1)]
        slot >>= 1
    event = events[np.uint32(slot)]
    event.time, event.nx, event.ny = time, nx, ny
    event.a, event.b, event.pair, event.version = who


@inlined
def _drop_first(sub: Any, events: Records) -> None:
    last = np.uint32(sub.queued)
    sub.queued -= 1
    slot = 1
    while 2 * slot < last:
        child = 2 * slot
        child += events[np.uint32(child + 1)].time < events[np.uint32(child)].time
        if events[np.uint32(child)].time >= events[last].time:
            break
        events[np.uint32(slot)] = events[np.uint32(child)]
        slot = child
    events[np.uint32(slot)] = events[last]


@inlined
def take_due(sub: Any, balls: Records, events: Records) -> int:
    """Move the hits of the next instant to the end of `events`, latest first. Return how many."""
    sub.due, until = 0, math.inf
    while sub.queued and events[1].time <= until:
        event = events[1]
        if event.version == balls[event.a].version + (
            balls[event.b].version if event.pair >= 0 else 0
        ):
            until = min(until, event.time + INSTANT * sub.h)
            sub.due += 1
            events[len(events) - sub.due] = event
        _drop_first(sub, events)
    return int(sub.due)


@inlined
def next_close_pair(balls: Records, pairs: Records, first: int, h: float) -> int:
    """The index of the next pair that might touch within the time h. Most pairs are passed over."""
    for index in range(first, len(pairs)):
        pair = pairs[np.uint32(index)]
        a, b = balls[pair.a], balls[pair.b]
        dx, dy = a.x - b.x, a.y - b.y
        closing = (b.vx - a.vx) * dx + (b.vy - a.vy) * dy
        if dx * dx + dy * dy - (a.radius + b.radius) ** 2 <= (closing + abs(closing)) * h:
            return index
    return len(pairs)


@inlined
def next_near_wall(sub: Any, balls: Records, grid: WallGrid, first: int) -> int:
    """The index of the next free ball that might meet a wall in this substep."""
    h, walled = sub.h, len(grid.walls) > 0
    left, bottom, right, top = sides_at(sub, h, 0.0)
    fall_x, fall_y = 0.5 * sub.gx * h * h, 0.5 * sub.gy * h * h
    for index in range(first, len(balls)):
        ball = balls[np.uint32(index)]
        if not ball.in_contact:
            x, y, r = ball.x + ball.vx * h + fall_x, ball.y + ball.vy * h + fall_y, ball.radius
            if walled or not (left + r <= x <= right - r and bottom + r <= y <= top - r):
                return index
    return len(balls)


@inlined
def time_of_touch(a: Any, b: Any, distance: float, now: float, h: float) -> tuple[float, float]:
    """When a and b are first within `distance`, or infinity; and that times their closing speed.

    Gravity pulls both alike, so each flies straight as the other sees it.
    """
    vx, vy = a.vx - b.vx, a.vy - b.vy
    dx, dy = a.x - b.x + vx * now, a.y - b.y + vy * now
    apart = dx * dx + dy * dy - distance * distance
    closing = -(dx * vx + dy * vy)
    if apart > 2.0 * max(closing, 0.0) * (h - now):
        return math.inf, 0.0
    if apart <= 0.0:
        return now, closing
    discriminant = closing * closing - (vx * vx + vy * vy) * apart
    if discriminant < 0.0:
        return math.inf, 0.0
    closing_then = math.sqrt(discriminant)
    return now + apart / (closing + closing_then), closing_then


@inlined
def predict_pair(
    sub: Any, balls: Records, events: Records, who: tuple[int, int, int], at_rest: bool, now: float
) -> None:
    """Queue the next hit of (a, b, their pair's index).

    Balls that lose energy can hit each other endlessly in a finite time. So for one that was hit
    already, a negligible hit waits for the next substep.
    """
    first, second, pair = who
    a, b = balls[np.uint32(first)], balls[np.uint32(second)]
    smaller = min(a.radius, b.radius)
    distance, version = a.radius + b.radius, as_int64(a.version) + as_int64(b.version)
    time, closing = time_of_touch(a, b, distance, now, sub.h)
    if at_rest and time <= sub.h and closing <= sub.hard_hit * smaller * distance:
        distance -= CORE * smaller
        time, closing = time_of_touch(a, b, distance, now, sub.h)
    if time <= sub.h and closing > (sub.negligible * smaller * distance if version else 0.0):
        _push(sub, events, time, (first, second, pair, version), 0.0, 0.0)


@inlined
def flight_at(sub: Any, ball: Any, time: float) -> tuple[float, float, float, float]:
    """A ball's position and velocity. One that is held up by others does not fall."""
    fall = 0.0 if ball.in_contact else time
    vx, vy = ball.vx + sub.gx * fall, ball.vy + sub.gy * fall
    return ball.x + 0.5 * (ball.vx + vx) * time, ball.y + 0.5 * (ball.vy + vy) * time, vx, vy


@helper
def predict_walls(
    sub: Any, balls: Records, grid: WallGrid, scratch: Scratch, index: int, now: float
) -> bool:
    """Queue a ball's next hit on a wall. Return whether its way is clear of walls."""
    ball = balls[index]
    x, y, vx, vy = flight_at(sub, ball, now)
    x, y = into_box(sub, now, ball.radius, x, y)
    if ball.was_hit and len(grid.walls):
        x, y = scratch.hit_positions[index, 0], scratch.hit_positions[index, 1]
    gx, gy = (0.0, 0.0) if ball.in_contact else (sub.gx, sub.gy)
    left, ignored, earliest = sub.h - now, as_int64(NO_WALL), math.inf
    slack = slack_of(
        ball.radius, (x, y, (abs(vx) + abs(gx) * left) * left, (abs(vy) + abs(gy) * left) * left)
    )
    for attempt in range(4):
        path = (x, y, (vx + 0.5 * gx * left) * left, (vy + 0.5 * gy * left) * left)
        touch = first_touch(sub, grid, ball.radius, path, now, left, slack, ignored)
        if touch.wall == NO_WALL:
            return attempt == 0
        leaving, pull = vx * touch.nx + vy * touch.ny - touch.speed, -gx * touch.nx - gy * touch.ny
        wait, arrival = _landing(touch, leaving, pull)
        bounces = wait <= left and arrival > max(1.001 * pull * sub.h, GRAZE * ball.radius / sub.h)
        if bounces:
            speed = math.sqrt((vx + gx * wait) ** 2 + (vy + gy * wait) ** 2)
            bounces = not follows_curve(sub, grid, ball.radius, path, touch, arrival, speed)
        if bounces:
            if wait > earliest + INSTANT * sub.h:
                break
            who = (index, touch.wall, -1, as_int64(ball.version))
            _push(sub, scratch.events, now + wait, who, touch.nx, touch.ny)
            if ignored != NO_WALL:
                break
            ignored, earliest = as_int64(touch.wall), wait  # It may meet a second at that instant.
        else:
            # It lies on this wall, and flies on along it.
            vx, vy = vx - leaving * touch.nx, vy - leaving * touch.ny
            gx, gy = gx + pull * touch.nx, gy + pull * touch.ny
    return False


@inlined
def _landing(touch: Touch, leaving: float, pull: float) -> tuple[float, float]:
    """How soon, and how fast, a parabola meets the wall's line."""
    gap = max(touch.gap, 0.0)
    arrival = math.sqrt(max(leaving * leaving + 2.0 * pull * gap, 0.0))
    if leaving < 0.0:
        return 2.0 * gap / (arrival - leaving), arrival
    return (leaving + arrival) / pull if pull > 0.0 else math.inf, arrival


@inlined
def predict_again(
    sub: Any,
    balls: Records,
    near: Neighbours,
    grid: WallGrid,
    scratch: Scratch,
    index: int,
    now: float,
) -> None:
    """Queue the next hits of a ball that was hit. Stale neighbours will queue theirs with it."""
    if not balls[index].stale:
        return
    balls[index].stale = False
    if sub.hit_budget <= 0:
        return
    entry = near.heads[index]
    while entry >= 0:
        link, pair = near.links[np.uint32(entry)], entry >> 1
        at_rest = near.at_rest[np.uint32(pair)]
        if not balls[link.other].stale and (sub.uneven or not at_rest):
            who = (index, as_int64(link.other), pair)
            predict_pair(sub, balls, scratch.events, who, at_rest, now)
        entry = link.next
    x, y, _, _ = flight_at(sub, balls[index], sub.h)
    if len(grid.walls) or into_box(sub, sub.h, balls[index].radius, x, y) != (x, y):
        predict_walls(sub, balls, grid, scratch, index, now)
