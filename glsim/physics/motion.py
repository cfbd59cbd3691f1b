"""Each ball on its own: gravity, flight and the walls."""

import math

import numpy as np

from glsim.physics.compiling import kernel
from glsim.physics.records import Floats, Records


@kernel
def read_state(
    balls: Records,
    positions: Floats,
    velocities: Floats,
    left: float,
    bottom: float,
    right: float,
    top: float,
) -> None:
    """Take the user's arrays. A ball placed in a wall is put beside it, as in the lecture."""
    for ball in balls:
        row, radius = ball.row, ball.radius
        ball.x = min(max(positions[row, 0], left + radius), right - radius)
        ball.y = min(max(positions[row, 1], bottom + radius), top - radius)
        ball.vx, ball.vy = velocities[row, 0], velocities[row, 1]


@kernel
def write_state(balls: Records, positions: Floats, velocities: Floats) -> None:
    """Fill the user's arrays in order: scattered reads are cheaper than scattered writes."""
    places = np.empty(len(balls), np.uint32)
    for place, ball in enumerate(balls):
        places[ball.row] = place
    for row in range(len(balls)):
        ball = balls[places[row]]
        positions[row, 0], positions[row, 1] = ball.x, ball.y
        velocities[row, 0], velocities[row, 1] = ball.vx, ball.vy


@kernel
def haste(balls: Records, top: float) -> tuple[float, float]:
    """The typical and the highest speed in radii, leaving out balls that rise above `top`."""
    total = highest = 0.0
    for ball in balls:
        if ball.y < top or ball.vy < 0.0:
            squared = (ball.vx * ball.vx + ball.vy * ball.vy) / (ball.radius * ball.radius)
            total += squared
            highest = max(highest, squared)
    return math.sqrt(total / len(balls)), math.sqrt(highest)


@kernel
def accelerate(balls: Records, supports: Records, gx: float, gy: float, h: float) -> None:
    """Add gravity, and repeat the support of the last substep as a first guess.

    Until `move`, a support holds the ball's velocity without it. The difference is then the new
    support, with no second pass over the contacts.
    """
    for i, ball in enumerate(balls):
        free_x, free_y = ball.vx + gx * h, ball.vy + gy * h
        if ball.held:
            support = supports[i]
            ball.vx, ball.vy = free_x + support.x, free_y + support.y
            support.x, support.y = free_x, free_y
        else:
            ball.vx, ball.vy = free_x, free_y


@kernel
def move(
    balls: Records,
    supports: Records,
    gx: float,
    gy: float,
    h: float,
    left: float,
    bottom: float,
    right: float,
    top: float,
    restitution: float,
    friction: float,
) -> None:
    """Advance every ball by the time h, inside the walls."""
    for i, ball in enumerate(balls):
        low_x, high_x = left + ball.radius, right - ball.radius
        low_y, high_y = bottom + ball.radius, top - ball.radius
        if ball.held:
            support = supports[i]
            ball.x, ball.vx, wall_x = _lean(ball.x, ball.vx - support.wall_x, low_x, high_x, h)
            ball.y, ball.vy, lift = _lean(ball.y, ball.vy - support.wall_y, low_y, high_y, h)
            support.x, support.y = ball.vx - support.x, ball.vy - support.y
            support.wall_x, support.wall_y = wall_x, lift
        else:
            falling = ball.vy
            ball.x, ball.vx = _fly(ball.x, ball.vx, gx, low_x, high_x, h, restitution)
            ball.y, ball.vy = _fly(ball.y, ball.vy, gy, low_y, high_y, h, restitution)
            lift = ball.vy - falling
        if friction > 0.0 and lift > 0.0:
            ball.vx -= min(max(ball.vx, -friction * lift), friction * lift)
        ball.hit_time = 0.0


@kernel
def _lean(x: float, v: float, low: float, high: float, h: float) -> tuple[float, float, float]:
    """Move a ball of a pile along one axis: position, velocity, and what a wall added to that."""
    end = x + v * h
    if low <= end <= high:
        return end, v, 0.0
    x = min(max(x, low), high)
    stopped = min(max(v, (low - x) / h), (high - x) / h)
    return min(max(x + stopped * h, low), high), stopped, stopped - v


@kernel
def _fly(
    x: float, v: float, g: float, low: float, high: float, h: float, restitution: float
) -> tuple[float, float]:
    """Move a free ball along one axis, on the exact parabola that ends with the velocity v."""
    x += (v - 0.5 * g * h) * h
    if x < low:
        height, v = _rebound(low - x, -v, -g, h, restitution)
        return min(low + height, high), v
    if x > high:
        height, v = _rebound(x - high, v, g, h, restitution)
        return max(high - height, low), -v
    return x, v


@kernel
def _rebound(
    depth: float, speed: float, pull: float, h: float, restitution: float
) -> tuple[float, float]:
    """Distance and speed away from a wall, for a ball that would have ended `depth` inside it.

    `speed` and `pull` point into the wall. The bounce happens at the moment of touch.
    """
    if speed <= 0.0:
        return 0.0, -speed
    arrival = math.sqrt(max(speed * speed - 2.0 * pull * depth, 0.0))
    since = min(2.0 * depth / (speed + arrival), h)
    height = (restitution * arrival - 0.5 * pull * since) * since
    if height < 0.0:  # a bounce shorter than a substep: the ball has come to rest
        return 0.0, 0.0
    return height, restitution * arrival - pull * since
