"""Each ball on its own: gravity, drag, flight, and sliding on the walls."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glsim.physics.compiling import helper, inlined, kernel
from glsim.physics.curved_walls import (
    fastest_landing_squared,
    is_fixed_and_smooth,
    loss_on_curve,
    undo_wall_work,
    with_squared_speed,
)
from glsim.physics.impacts import log_hit
from glsim.physics.records import Floats, Records, Scratch, WallGrid
from glsim.physics.walls import (
    MISS,
    NO_WALL,
    into_box,
    is_trapped,
    move_within_walls,
    nearest_allowed,
    push_out_of_walls,
    sides_at,
    slide,
)


@kernel
def needs_no_checks(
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
                push_out_of_walls(sub, grid, ball)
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
        if ball.in_contact:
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
    sub, hit_positions = substep[0], scratch.hit_positions
    count = _move_clear_of_walls(sub, balls, supports, len(grid.walls) > 0, scratch.near_walls)
    for i in scratch.near_walls[:count]:
        ball = balls[i]
        start = (
            (hit_positions[i, 0], hit_positions[i, 1])
            if len(grid.walls) and ball.was_hit
            else (ball.x, ball.y)
        )
        if ball.in_contact:
            _move_resting(sub, ball, supports[i], grid, start, log)
        else:
            _move_free(sub, ball, grid, start, log)
        if len(grid.walls) and is_trapped(sub, grid, ball, start):
            sub.trapped = True
        ball.version, ball.was_hit = 0, False
    sub.left, sub.bottom, sub.right, sub.top = sides_at(sub, sub.h, 0.0)


@helper
def _move_clear_of_walls(
    sub: Any, balls: Records, supports: Records, walled: bool, near_walls: NDArray[np.uint32]
) -> int:
    """Move the balls that meet no wall. List the others, and return how many they are."""
    h, lag_x, lag_y, count = sub.h, 0.5 * sub.gx * sub.h, 0.5 * sub.gy * sub.h, 0
    left, bottom, right, top = sides_at(sub, h, 0.0)
    for i in range(len(balls)):
        ball, support = balls[np.uint32(i)], supports[np.uint32(i)]
        in_contact, vx, vy, r = ball.in_contact, ball.vx, ball.vy, ball.radius
        if in_contact:
            x, y = ball.x + vx * h, ball.y + vy * h
            unsure = walled or support.wall_x != 0.0 or support.wall_y != 0.0
        else:  # on the exact parabola that ends with its velocity
            x, y = ball.x + (vx - lag_x) * h, ball.y + (vy - lag_y) * h
            unsure = walled and (ball.was_hit or not ball.clear)
        if unsure or not (left + r <= x <= right - r and bottom + r <= y <= top - r):
            near_walls[np.uint32(count)], count = i, count + 1
            continue
        ball.x, ball.y, ball.version, ball.was_hit = x, y, 0, False
        if in_contact:
            support.x, support.y = vx - support.x, vy - support.y
    return count


@inlined
def _move_resting(
    sub: Any, ball: Any, support: Any, grid: WallGrid, start: tuple[float, float], log: Records
) -> None:
    """Move a ball of a pile. The walls stop it, and what they add to its velocity is remembered."""
    h, radius, (x, y) = sub.h, ball.radius, start
    ball.vx, ball.vy = ball.vx - support.wall_x, ball.vy - support.wall_y
    if ball.was_hit:
        x, y = move_within_walls(sub, grid, radius, (x, y, ball.x - x, ball.y - y), 0.0)
    dx, dy = wanted_x, wanted_y = ball.vx * h, ball.vy * h
    is_new = support.wall_x == 0.0 and support.wall_y == 0.0
    touch = first = MISS
    if is_new or len(grid.walls):
        dx, dy, touch, _, first = slide(sub, grid, radius, (x, y, dx, dy), h)
        if is_new and touch.wall != NO_WALL and touch.gap > 1e-6 * radius:
            push = (dx - wanted_x) * touch.nx + (dy - wanted_y) * touch.ny
            place = (x + dx, y + dy, touch.nx, touch.ny)
            log_hit(sub, log, ball, touch.wall, is_new, place, abs(push) / h / ball.inverse_mass)
    left, bottom, right, top = sides_at(sub, h, radius)
    dx, dy = min(max(dx, left - x), right - x), min(max(dy, bottom - y), top - y)
    ball.x, ball.y = into_box(sub, h, radius, x + dx, y + dy)
    wall_x, wall_y = (dx - wanted_x) / h, (dy - wanted_y) / h
    ball.vx, ball.vy = ball.vx + wall_x, ball.vy + wall_y
    before_x, before_y = support.x - sub.gx * h, support.y - sub.gy * h
    support.x, support.y = ball.vx - support.x, ball.vy - support.y
    support.wall_x, support.wall_y = wall_x, wall_y
    on_curve = is_fixed_and_smooth(grid, first, touch) and max(first.wall, touch.wall) >= 0
    if on_curve and not (is_new or ball.was_hit):
        undo_wall_work(ball, before_x, before_y, wall_x, wall_y)
    if wall_y > 0.0 and ball.y <= bottom + 1e-6 * radius:
        ball.vx -= min(max(ball.vx, -sub.friction * wall_y), sub.friction * wall_y)


@helper
def _move_free(
    sub: Any, ball: Any, grid: WallGrid, start: tuple[float, float], log: Records
) -> None:
    """Move a free ball that may meet a wall. `bounce` has left only the slowest hits, as a rule."""
    h, radius, (x, y) = sub.h, ball.radius, start
    to_x, to_y = (
        ball.x + (ball.vx - 0.5 * sub.gx * h) * h,
        ball.y + (ball.vy - 0.5 * sub.gy * h) * h,
    )
    if sub.friction > 0.0 and to_y < sides_at(sub, h, radius)[1] and ball.vy < sub.bottom_speed:
        grip = sub.friction * (sub.bottom_speed - ball.vy)
        to_x += _apply_floor_friction(ball, grip, sub.gx * h) * h
    path = (x, y, to_x - x, to_y - y)
    dx, dy, one, other, first = slide(sub, grid, radius, path, h)
    ball.x, ball.y = into_box(sub, h, radius, x + dx, y + dy)
    vx, vy = nearest_allowed(ball.vx, ball.vy, one, one.speed, other, other.speed)
    more_x, more_y = vx - ball.vx, vy - ball.vy
    squared = more_x * more_x + more_y * more_y
    # The squared speed that keeps its energy, now that the walls have shortened its fall.
    prevented_fall = sub.gx * (to_x - x - dx) + sub.gy * (to_y - y - dy)
    lossless = max(ball.vx**2 + ball.vy**2 - 2.0 * prevented_fall, 0.0)
    loss, kept = loss_on_curve(sub, ball, grid, path, first, one), vx * vx + vy * vy
    if loss >= 0.0:
        vx, vy = with_squared_speed(vx, vy, lossless - loss)
    elif squared > fastest_landing_squared(sub):  # A hit past the budget.
        vx, vy = vx + sub.wall_restitution * more_x, vy + sub.wall_restitution * more_y
        impulse = (1.0 + sub.wall_restitution) * math.sqrt(squared) / ball.inverse_mass
        place = (ball.x, ball.y, one.nx, one.ny)
        log_hit(sub, log, ball, one.wall, one.wall != NO_WALL, place, impulse)
    elif one.wall >= 0 and other.speed == 0.0 and kept > lossless:
        # In a corner a little more is taken, or it would rock in a wedge for ever.
        vx, vy = vx * lossless / kept, vy * lossless / kept
    ball.vx, ball.vy = vx, vy


@helper
def _apply_floor_friction(ball: Any, grip: float, pull: float) -> float:
    """Slow a ball on the floor by up to `grip`. Return the change in its mean speed.

    Its velocity is that at the end of the substep, in which gravity added `pull`.
    """
    first, frictionless = ball.vx - pull, ball.vx
    ball.vx -= min(max(ball.vx, -grip), grip)
    moving = 1.0  # the share of the substep before it stops
    if ball.vx == 0.0 and first != 0.0:
        moving = abs(first) / max(grip - math.copysign(1.0, first) * pull, abs(first))
    return float(0.5 * ((first + ball.vx) * moving - (first + frictionless)))
