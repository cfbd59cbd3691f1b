"""Walls that meet at a slight angle act as one smooth curve.

A ball that slides along them is turned by each joint. It does not bounce, and keeps its energy.
"""

import math
from typing import Any

import numpy as np

from glsim.physics.compiling import helper, inlined
from glsim.physics.records import WallGrid
from glsim.physics.wall_grid import column_of, row_of
from glsim.physics.walls import NO_WALL, SMOOTH_COSINE, Touch, is_peg, overlap, sides_at

# A ball that follows a curve meets each wall at the angle of a joint. This leaves some room.
ANGLE_MARGIN = 1.5
STEEPEST = ANGLE_MARGIN * math.sqrt(1.0 - SMOOTH_COSINE**2)  # the sine of the angle of incidence
HIGHEST_HOP = 0.05  # radii: a ball that passes a joint higher than this is flying, not sliding


@inlined
def follows_curve(
    sub: Any,
    grid: WallGrid,
    radius: float,
    path: tuple[float, float, float, float],
    touch: Touch,
    normal_speed: float,
    speed: float,
) -> bool:
    """Whether a path meets its wall only because the curve that it slides along has turned."""
    if not (len(grid.walls) and touch.speed == 0.0 and normal_speed < STEEPEST * speed):
        return False
    if is_peg(grid, touch):
        return False
    x, y = path[0] + touch.fraction * path[2], path[1] + touch.fraction * path[3]
    return _joint_explains(sub, grid, radius, x, y, touch, normal_speed / speed)


@helper
def _joint_explains(
    sub: Any, grid: WallGrid, radius: float, x: float, y: float, touch: Touch, incidence: float
) -> bool:
    """Whether a wall near the ball at (x, y) slants enough to have sent it in at this sine."""
    contact_x, contact_y = x - radius * touch.nx, y - radius * touch.ny
    farthest = min(2.0 * radius, HIGHEST_HOP * radius / incidence)
    left, bottom, right, top = sides_at(sub, 0.0, 0.0)
    for nx, ny, height in (
        (1.0, 0.0, contact_x - left),
        (0.0, 1.0, contact_y - bottom),
        (-1.0, 0.0, right - contact_x),
        (0.0, -1.0, top - contact_y),
    ):
        is_near = height <= farthest * abs(nx * touch.ny - ny * touch.nx)  # along the wall
        if is_near and _is_joint(touch, nx, ny, incidence):
            return True

    low, high = column_of(grid, contact_x - farthest), column_of(grid, contact_x + farthest)
    for row in range(row_of(grid, contact_y - farthest), row_of(grid, contact_y + farthest) + 1):
        cell = row * grid.columns
        for slot in range(
            grid.starts[np.uint32(cell + low)], grid.starts[np.uint32(cell + high + 1)]
        ):
            wall = grid.walls[grid.members[slot]]
            side = math.copysign(1.0, (y - wall.y) * wall.ux - (x - wall.x) * wall.uy)
            slants = _is_joint(touch, -wall.uy * side, wall.ux * side, incidence)
            if slants and wall.length and overlap(wall, farthest, contact_x, contact_y)[0] >= 0.0:
                return True
    return False


@inlined
def _is_joint(touch: Touch, nx: float, ny: float, incidence: float) -> bool:
    """Whether the angle between two normals is slight, yet large enough for that incidence."""
    cosine, sine = nx * touch.nx + ny * touch.ny, abs(nx * touch.ny - ny * touch.nx)
    return cosine >= SMOOTH_COSINE and incidence <= ANGLE_MARGIN * sine


@inlined
def with_squared_speed(vx: float, vy: float, squared: float) -> tuple[float, float]:
    """The velocity in the same direction whose speed has this square."""
    if vx == 0.0 and vy == 0.0:
        return vx, vy
    factor = math.sqrt(max(squared, 0.0) / (vx * vx + vy * vy))
    return vx * factor, vy * factor


@inlined
def is_fixed_and_smooth(grid: WallGrid, first: Touch, last: Touch) -> bool:
    """Whether a slide met walls that may be a curve: no corner, and no piston."""
    return len(grid.walls) > 0 and first.wall != NO_WALL and first.speed == last.speed == 0.0


@inlined
def undo_wall_work(
    ball: Any, before_x: float, before_y: float, push_x: float, push_y: float
) -> None:
    """A curve does no work on a ball that slides along it, but a push at the substep's end does."""
    work = 0.5 * (push_x * (before_x + ball.vx) + push_y * (before_y + ball.vy))
    squared = ball.vx * ball.vx + ball.vy * ball.vy
    if work * work < STEEPEST**2 * (push_x * push_x + push_y * push_y) * squared:
        ball.vx, ball.vy = with_squared_speed(ball.vx, ball.vy, squared - 2.0 * work)


@inlined
def fastest_landing_squared(sub: Any) -> float:
    """A ball that is faster than gravity could make it in two substeps hits a wall."""
    return float(4.1 * (sub.gx * sub.gx + sub.gy * sub.gy) * sub.h * sub.h)


@inlined
def loss_on_curve(
    sub: Any,
    ball: Any,
    grid: WallGrid,
    path: tuple[float, float, float, float],
    first: Touch,
    last: Touch,
) -> float:
    """The squared speed that a ball loses by landing on a curve, or -1 if it meets no curve."""
    if not is_fixed_and_smooth(grid, first, last):
        return -1.0
    # Its flight ends this deep in the first wall: go back to the surface.
    depth = -(first.nx * path[2] + first.ny * path[3]) - first.gap
    pull = -(sub.gx * first.nx + sub.gy * first.ny)
    landing = max((ball.vx * first.nx + ball.vy * first.ny) ** 2 - 2.0 * pull * depth, 0.0)
    squared = ball.vx**2 + ball.vy**2
    if landing > 1e-12 * squared and follows_curve(
        sub, grid, ball.radius, path, first, math.sqrt(landing), math.sqrt(squared)
    ):
        return 0.0
    if last.wall != first.wall and landing <= fastest_landing_squared(sub):
        return float(landing)
    return -1.0
