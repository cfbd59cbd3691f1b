"""Each ball on its own: gravity, drag, flight, and leaning on the walls."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glsim.physics.compiling import helper, inlined, kernel
from glsim.physics.impacts import note_hit
from glsim.physics.records import Floats, Records, Scratch, WallGrid
from glsim.physics.walls import (
    NO_WALL,
    carried,
    into_box,
    nearest_allowed,
    put_beside_walls,
    sides_at,
    slide,
)


@kernel
def is_routine(
    positions: Floats, velocities: Floats, radii: Floats, masses: Floats, sizes: Floats, most: float
) -> bool:
    """Whether no motion is NaN or above `most`, and the radii and masses are still the `sizes`."""
    odd = 0
    for numbers in (positions.reshape(-1), velocities.reshape(-1)):
        for i in range(len(numbers)):
            odd += not abs(numbers[i]) <= most
    for i in range(len(radii)):
        odd += (radii[i] != sizes[0, i]) | (masses[i] != sizes[1, i])
    return odd == 0


@kernel
def read_state(
    substep: Records,
    balls: Records,
    positions: Floats,
    velocities: Floats,
    grid: WallGrid,
    top: float,
    changed: bool,
) -> tuple[float, float]:
    """Take the user's arrays. A ball placed in a wall is put beside it, as in the lecture.

    `changed` says that balls or walls have. Return the typical and the highest speed in radii,
    leaving out balls that rise above `top`.
    """
    sub = substep[0]
    box = sides_at(sub, 0.0, 0.0)
    if len(grid.walls):
        for ball in balls:
            ball.clear = not changed and (ball.x, ball.y) == (
                positions[ball.row, 0],
                positions[ball.row, 1],
            )
    for ball in balls:  # Nothing else is done here, so that many scattered reads overlap.
        row, radius = ball.row, ball.radius
        ball.x = min(max(positions[row, 0], box[0] + radius), box[2] - radius)
        ball.y = min(max(positions[row, 1], box[1] + radius), box[3] - radius)
        ball.vx, ball.vy = velocities[row, 0], velocities[row, 1]
    total = highest = 0.0
    for ball in balls:
        if ball.y < top or ball.vy < 0.0:
            squared = (ball.vx * ball.vx + ball.vy * ball.vy) / (ball.radius * ball.radius)
            total += squared
            highest = max(highest, squared)
    if len(grid.walls):
        for ball in balls:
            if not ball.clear:
                put_beside_walls(sub, grid, ball)
    return math.sqrt(total / len(balls)), math.sqrt(highest)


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
def slow_down(balls: Records, factor: float) -> None:
    for ball in balls:
        ball.vx, ball.vy = ball.vx * factor, ball.vy * factor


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
    substep: Records,
    balls: Records,
    supports: Records,
    grid: WallGrid,
    scratch: Scratch,
    log: Records,
) -> None:
    """Advance every ball to the end of the substep, and the box too."""
    sub, spots = substep[0], scratch.spots
    count = _move_unhindered(sub, balls, supports, len(grid.walls) > 0, scratch.hindered)
    for i in scratch.hindered[:count]:
        ball = balls[i]
        start = (spots[i, 0], spots[i, 1]) if len(grid.walls) and ball.struck else (ball.x, ball.y)
        if ball.held:
            _lean(sub, ball, supports[i], grid, start, log)
        else:
            _land(sub, ball, grid, start, log)
        ball.turns, ball.struck = 0, False
    sub.left, sub.bottom, sub.right, sub.top = sides_at(sub, sub.h, 0.0)


@helper
def _move_unhindered(
    sub: Any, balls: Records, supports: Records, walled: bool, hindered: NDArray[np.uint32]
) -> int:
    """Move the balls that meet no wall. List the others, and return how many they are."""
    h, lag_x, lag_y, count = sub.h, 0.5 * sub.gx * sub.h, 0.5 * sub.gy * sub.h, 0
    left, bottom, right, top = sides_at(sub, h, 0.0)
    for i in range(len(balls)):
        ball, support = balls[np.uint32(i)], supports[np.uint32(i)]
        held, vx, vy, r = ball.held, ball.vx, ball.vy, ball.radius
        if held:
            x, y = ball.x + vx * h, ball.y + vy * h
            unsure = walled or support.wall_x != 0.0 or support.wall_y != 0.0
        else:  # on the exact parabola that ends with its velocity
            x, y = ball.x + (vx - lag_x) * h, ball.y + (vy - lag_y) * h
            unsure = walled and (ball.struck or not ball.clear)
        if unsure or not (left + r <= x <= right - r and bottom + r <= y <= top - r):
            hindered[np.uint32(count)], count = i, count + 1
            continue
        ball.x, ball.y, ball.turns, ball.struck = x, y, 0, False
        if held:
            support.x, support.y = vx - support.x, vy - support.y
    return count


@inlined
def _lean(
    sub: Any, ball: Any, support: Any, grid: WallGrid, start: tuple[float, float], log: Records
) -> None:
    """Move a ball of a pile. The walls stop it, and what they add to its velocity is remembered."""
    h, radius, (x, y) = sub.h, ball.radius, start
    ball.vx, ball.vy = ball.vx - support.wall_x, ball.vy - support.wall_y
    if ball.struck:
        x, y = carried(sub, grid, radius, (x, y, ball.x - x, ball.y - y), 0.0)
    dx, dy = wanted_x, wanted_y = ball.vx * h, ball.vy * h
    is_new = support.wall_x == 0.0 and support.wall_y == 0.0
    if is_new or len(grid.walls):
        dx, dy, touch, _ = slide(sub, grid, radius, (x, y, dx, dy), h)
        if is_new and touch.wall != NO_WALL and touch.gap > 1e-6 * radius:
            push = (dx - wanted_x) * touch.nx + (dy - wanted_y) * touch.ny
            place = (x + dx, y + dy, touch.nx, touch.ny)
            note_hit(sub, log, ball, touch.wall, is_new, place, abs(push) / h / ball.inverse_mass)
    left, bottom, right, top = sides_at(sub, h, radius)
    dx, dy = min(max(dx, left - x), right - x), min(max(dy, bottom - y), top - y)
    ball.x, ball.y = into_box(sub, h, radius, x + dx, y + dy)
    wall_x, wall_y = (dx - wanted_x) / h, (dy - wanted_y) / h
    ball.vx, ball.vy = ball.vx + wall_x, ball.vy + wall_y
    support.x, support.y = ball.vx - support.x, ball.vy - support.y
    support.wall_x, support.wall_y = wall_x, wall_y
    if wall_y > 0.0 and ball.y <= bottom + 1e-6 * radius:
        ball.vx -= min(max(ball.vx, -sub.friction * wall_y), sub.friction * wall_y)


@helper
def _land(sub: Any, ball: Any, grid: WallGrid, start: tuple[float, float], log: Records) -> None:
    """Move a free ball that may meet a wall. `bounce` has left only the slowest hits, as a rule."""
    h, radius, (x, y) = sub.h, ball.radius, start
    to_x, to_y = (
        ball.x + (ball.vx - 0.5 * sub.gx * h) * h,
        ball.y + (ball.vy - 0.5 * sub.gy * h) * h,
    )
    if sub.friction > 0.0 and to_y < sides_at(sub, h, radius)[1] and ball.vy < sub.bottom_speed:
        to_x += _rub(ball, sub.friction * (sub.bottom_speed - ball.vy), sub.gx * h) * h
    dx, dy, one, other = slide(sub, grid, radius, (x, y, to_x - x, to_y - y), h)
    ball.x, ball.y = into_box(sub, h, radius, x + dx, y + dy)
    vx, vy = nearest_allowed(ball.vx, ball.vy, one, one.speed, other, other.speed)
    more_x, more_y = vx - ball.vx, vy - ball.vy
    squared = more_x * more_x + more_y * more_y
    # Faster than gravity could make it in two substeps: a hit that the allowance did not cover.
    is_hit = squared > 4.1 * (sub.gx * sub.gx + sub.gy * sub.gy) * h * h
    if is_hit:
        vx, vy = vx + sub.wall_restitution * more_x, vy + sub.wall_restitution * more_y
        impulse = (1.0 + sub.wall_restitution) * math.sqrt(squared) / ball.inverse_mass
        note_hit(sub, log, ball, one.wall, is_hit, (ball.x, ball.y, one.nx, one.ny), impulse)
    elif one.wall >= 0 and other.speed == 0.0:
        # Turned from one wall onto another, it must not keep the speed of a fall that was stopped.
        unfallen = sub.gx * (to_x - x - dx) + sub.gy * (to_y - y - dy)
        most, speed = max(ball.vx**2 + ball.vy**2 - 2.0 * unfallen, 0.0), vx * vx + vy * vy
        if speed > most:  # A little more is taken, or it would rock in a wedge for ever.
            vx, vy = vx * most / speed, vy * most / speed
    ball.vx, ball.vy = vx, vy


@helper
def _rub(ball: Any, grip: float, pull: float) -> float:
    """Slow a ball on the floor by up to `grip`. Return the change in its mean speed.

    Its velocity is that at the end of the substep, in which gravity added `pull`.
    """
    first, unhindered = ball.vx - pull, ball.vx
    ball.vx -= min(max(ball.vx, -grip), grip)
    moving = 1.0  # the share of the substep before it stops
    if ball.vx == 0.0 and first != 0.0:
        moving = abs(first) / max(grip - math.copysign(1.0, first) * pull, abs(first))
    return float(0.5 * ((first + ball.vx) * moving - (first + unhindered)))
