"""Where a ball's path meets a wall or a side of the box, and how it slides along them.

A wall is known by its index, and a side by a negative number. `sub` is a SUBSTEP record.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from glsim.physics.compiling import as_int64, helper, inlined
from glsim.physics.records import BOTTOM, LEFT, RIGHT, TOP, WallGrid
from glsim.physics.wall_grid import column_of, row_of

NO_WALL = -5
# A path that cuts less than this share of a radius into a wall misses it. So a ball that slides
# along one wall does not catch on the end of the next.
GRAZE = 1e-9
# Walls that meet at up to 15 degrees are parts of one curve. A sharper joint is a corner.
SMOOTH_COSINE = math.cos(math.radians(15.1))
# How many corners, and walls in all, a ball slides past in one move. Then it stops at the next.
MOST_CORNERS, MOST_WALLS_PASSED = 12, 256


class Touch(NamedTuple):
    """A path meets a wall. Near there the wall is a line, `gap` away along its normal."""

    fraction: float  # of the path
    wall: int
    nx: float
    ny: float
    gap: float
    speed: float  # the wall's own, along the normal


MISS = Touch(math.inf, NO_WALL, 0.0, 0.0, math.inf, 0.0)


@inlined
def sides_at(sub: Any, time: float, radius: float) -> tuple[float, float, float, float]:
    """The box that a ball's centre must stay in."""
    return (
        sub.left + sub.left_speed * time + radius,
        sub.bottom + sub.bottom_speed * time + radius,
        sub.right + sub.right_speed * time - radius,
        sub.top + sub.top_speed * time - radius,
    )


@inlined
def into_box(sub: Any, time: float, radius: float, x: float, y: float) -> tuple[float, float]:
    left, bottom, right, top = sides_at(sub, time, radius)
    return min(max(x, left), right), min(max(y, bottom), top)


@inlined
def slack_of(radius: float, path: tuple[float, float, float, float]) -> float:
    """How deep a path may cut into a wall unnoticed: more than rounding makes it."""
    return GRAZE * min(radius, abs(path[2]) + abs(path[3]))


@helper
def first_touch(
    sub: Any,
    grid: WallGrid,
    radius: float,
    path: tuple[float, float, float, float],
    time: float,
    duration: float,
    slack: float,
    ignored: int,
) -> Touch:
    """The first wall on the straight path (x, y, dx, dy), which starts at `time`."""
    x, y, dx, dy = path
    left, bottom, right, top = sides_at(sub, time, radius)
    first = MISS
    for side in (
        Touch(0.0, LEFT, 1.0, 0.0, x - left, sub.left_speed),
        Touch(0.0, BOTTOM, 0.0, 1.0, y - bottom, sub.bottom_speed),
        Touch(0.0, RIGHT, -1.0, 0.0, right - x, -sub.right_speed),
        Touch(0.0, TOP, 0.0, -1.0, top - y, -sub.top_speed),
    ):
        closing = side.speed * duration - (side.nx * dx + side.ny * dy)
        if closing > side.gap + slack and side.wall != ignored:
            fraction = side.gap / closing if side.gap > 0.0 else 0.0
            if fraction < first.fraction:
                first = Touch(fraction, side.wall, side.nx, side.ny, side.gap, side.speed)
    if not len(grid.walls):
        return first

    low, high = (
        column_of(grid, x + min(dx, 0.0) - radius),
        column_of(grid, x + max(dx, 0.0) + radius),
    )
    lowest, highest = (
        row_of(grid, y + min(dy, 0.0) - radius),
        row_of(grid, y + max(dy, 0.0) + radius),
    )
    for row in range(lowest, highest + 1):
        cell = row * grid.columns
        for slot in range(
            grid.starts[np.uint32(cell + low)], grid.starts[np.uint32(cell + high + 1)]
        ):
            index = grid.members[slot]
            fraction, nx, ny = _sweep(grid.walls[index], radius, path, slack)
            if fraction < first.fraction and index != ignored:
                gap = -fraction * (nx * dx + ny * dy)
                first = Touch(fraction, as_int64(index), nx, ny, gap, 0.0)
    return first


@inlined
def _sweep(
    wall: Any, radius: float, path: tuple[float, float, float, float], slack: float
) -> tuple[float, float, float]:
    """The fraction of a path at which a ball touches one wall, or infinity, and the normal."""
    x, y, dx, dy = path
    ux, uy, reach = wall.ux, wall.uy, wall.radius + radius
    # In the wall's own frame, s runs along it and t across.
    s, t = (x - wall.x) * ux + (y - wall.y) * uy, (y - wall.y) * ux - (x - wall.x) * uy
    ds, dt = dx * ux + dy * uy, dy * ux - dx * uy
    beside = max(min(t, t + dt), -max(t, t + dt))
    beyond = max(min(s, s + ds) - wall.length, -max(s, s + ds))
    if max(beside, beyond) > reach:
        return math.inf, 0.0, 0.0

    depth, nx, ny = overlap(wall, radius, x, y)
    if depth >= 0.0:
        return 0.0 if nx * dx + ny * dy < -slack else math.inf, nx, ny
    if abs(t) > reach:
        fraction = (abs(t) - reach) / abs(dt)
        s += fraction * ds
        if 0.0 < s < wall.length:
            side = math.copysign(1.0, t)
            return fraction if reach - side * (t + dt) > slack else math.inf, -uy * side, ux * side

    # Otherwise it can only meet the round end on that side.
    end = wall.length if s > 0.0 else 0.0
    x, y = x - wall.x - ux * end, y - wall.y - uy * end
    length = math.sqrt(dx * dx + dy * dy)
    dx, dy = dx / length, dy / length
    ahead, offset = -(x * dx + y * dy), x * dy - y * dx
    if not (ahead > 0.0 and abs(offset) < reach * (1.0 - GRAZE)):
        return math.inf, 0.0, 0.0
    short = math.sqrt(reach * reach - offset * offset)
    fraction = max(ahead - short, 0.0) / length
    nx, ny = (offset * dy - short * dx) / reach, (-offset * dx - short * dy) / reach
    return fraction if (1.0 - fraction) * length * short > slack * reach else math.inf, nx, ny


@inlined
def overlap(wall: Any, radius: float, x: float, y: float) -> tuple[float, float, float]:
    """How deep a ball is in a wall, and the way out."""
    x, y = x - wall.x, y - wall.y
    s, t = x * wall.ux + y * wall.uy, y * wall.ux - x * wall.uy
    s -= min(max(s, 0.0), wall.length)
    distance = math.sqrt(s * s + t * t)
    s, t = (s / distance, t / distance) if distance > 0.0 else (0.0, 1.0)
    return wall.radius + radius - distance, s * wall.ux - t * wall.uy, s * wall.uy + t * wall.ux


@inlined
def is_peg(grid: WallGrid, touch: Touch) -> bool:
    return touch.wall >= 0 and bool(grid.walls[touch.wall].length == 0.0)


@helper
def slide(
    sub: Any, grid: WallGrid, radius: float, path: tuple[float, float, float, float], time: float
) -> tuple[float, float, Touch, Touch, Touch]:
    """The allowed move nearest to the path's, and three walls that shaped it, or MISS.

    They are the last, the one before it, and the first if there was no corner and no peg.
    Balls change place only along paths that have been checked, so none gets through a wall.
    """
    x, y, wanted_x, wanted_y = path
    dx, dy = wanted_x, wanted_y
    first = last = earlier = MISS
    corners, slack = 0, slack_of(radius, path)
    for passed in range(MOST_WALLS_PASSED + 1):
        touch = first_touch(sub, grid, radius, (x, y, dx, dy), time, 0.0, slack, as_int64(NO_WALL))
        if touch.wall == NO_WALL:
            break
        if passed == 0:
            first = MISS if is_peg(grid, touch) else touch
        elif touch.nx * last.nx + touch.ny * last.ny < SMOOTH_COSINE or is_peg(grid, touch):
            first, corners = MISS, corners + 1
        last, earlier = touch, last
        if corners == MOST_CORNERS or passed == MOST_WALLS_PASSED:
            dx, dy = dx * touch.fraction, dy * touch.fraction
            break
        dx, dy = nearest_allowed(wanted_x, wanted_y, last, -last.gap, earlier, -earlier.gap)
    if earlier.nx * dx + earlier.ny * dy + earlier.gap > 1e3 * slack:
        earlier = MISS
    return dx, dy, last, earlier, first


@inlined
def nearest_allowed(
    x: float, y: float, one: Touch, least: float, other: Touch, other_least: float
) -> tuple[float, float]:
    """The vector nearest to (x, y) that goes at least so far along each of two normals."""
    lack = max(least - (one.nx * x + one.ny * y), 0.0)
    other_lack = max(other_least - (other.nx * x + other.ny * y), 0.0)
    x1, y1 = x + lack * one.nx, y + lack * one.ny
    x2, y2 = x + other_lack * other.nx, y + other_lack * other.ny
    if other.nx * x1 + other.ny * y1 >= other_least:
        return x1, y1
    if one.nx * x2 + one.ny * y2 >= least:
        return x2, y2
    sine = one.nx * other.ny - one.ny * other.nx
    if abs(sine) < GRAZE:
        return x1, y1
    return (
        (least * other.ny - other_least * one.ny) / sine,
        (other_least * one.nx - least * other.nx) / sine,
    )


@inlined
def move_within_walls(
    sub: Any, grid: WallGrid, radius: float, path: tuple[float, float, float, float], time: float
) -> tuple[float, float]:
    """Where a ball ends that is carried along a path, as far as the walls allow."""
    x, y, dx, dy = path
    if len(grid.walls):
        dx, dy, _, _, _ = slide(sub, grid, radius, path, time)
    return into_box(sub, time, radius, x + dx, y + dy)


@helper
def is_trapped(sub: Any, grid: WallGrid, ball: Any, start: tuple[float, float]) -> bool:
    """Whether a moving side of the box has just pushed a ball half its radius into a wall."""
    left, bottom, right, top = sides_at(sub, sub.h, ball.radius)
    if not (
        (ball.x <= left and sub.left_speed > 0.0)
        or (ball.y <= bottom and sub.bottom_speed > 0.0)
        or (ball.x >= right and sub.right_speed < 0.0)
        or (ball.y >= top and sub.top_speed < 0.0)
    ):
        return False
    path = (start[0], start[1], ball.x - start[0], ball.y - start[1])
    core = 0.5 * ball.radius
    slack = slack_of(core, path)
    touch = first_touch(sub, grid, core, path, 0.0, 0.0, slack, as_int64(NO_WALL))
    return touch.wall >= 0 and not is_peg(grid, touch)  # A peg has no other side to keep it from.


@helper
def push_out_of_walls(sub: Any, grid: WallGrid, ball: Any) -> None:
    """Move a ball out of the walls that it was placed in, the deepest first."""
    radius = ball.radius
    for _ in range(MOST_CORNERS):
        x, y, deepest, out_x, out_y = ball.x, ball.y, GRAZE * radius, 0.0, 0.0
        low, high = column_of(grid, x - radius), column_of(grid, x + radius)
        for row in range(row_of(grid, y - radius), row_of(grid, y + radius) + 1):
            cell = row * grid.columns
            for slot in range(grid.starts[cell + low], grid.starts[cell + high + 1]):
                depth, nx, ny = overlap(grid.walls[grid.members[slot]], radius, x, y)
                if depth > deepest:
                    deepest, out_x, out_y = depth, depth * nx, depth * ny
        if out_x == 0.0 and out_y == 0.0:
            return
        ball.x, ball.y = move_within_walls(sub, grid, radius, (x, y, out_x, out_y), 0.0)
