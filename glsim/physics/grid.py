"""Which balls are near each other, in time proportional to their number.

This is a Verlet list: a ball's reach is its radius plus a skin, and the list holds until a ball has
moved further than its skin. Balls of like reach share a level, and each level is a grid with cells
as wide as its largest ball, so a ball need only look in the cells around it: on its own level and
the coarser ones. A level's cells wrap around a table sized by its number of balls, so empty space
costs nothing.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glsim.physics.compiling import inlined, kernel
from glsim.physics.records import Floats, Neighbours, Records

Indices = NDArray[np.uint32]

LEAST_SKIN = 0.25  # radii that even a still ball may move before the next search
LEVEL_RATIO = 2.5
LEVEL_COUNT = 32
# Only balls heaped on one spot have more. They meet the others as the heap spreads.
MOST_NEIGHBOURS = 48

LEVEL = np.dtype(
    [
        ("balls", "i8"),
        ("reach", "f8"),
        ("cells_per_unit", "f8"),
        ("first_cell", "i8"),
        ("cells", "i8"),
        ("columns", "i8"),
    ]
)


@kernel
def needs_new_search(balls: Records, anchors: Floats, h: float) -> bool:
    """Whether a ball has moved further than its skin, or will within the time h."""
    for i, ball in enumerate(balls):
        dx, dy = ball.x - anchors[i, 0], ball.y - anchors[i, 1]
        ex, ey = dx + ball.vx * h, dy + ball.vy * h
        if max(dx * dx + dy * dy, ex * ex + ey * ey) > np.float64(ball.skin) ** 2:
            return True
    return False


@inlined
def _level_of(ball: Any, smallest_radius: float) -> int:
    level, limit = 0, smallest_radius * (1.0 + LEAST_SKIN) * LEVEL_RATIO
    while ball.radius + ball.skin > limit and level < LEVEL_COUNT - 1:
        level, limit = level + 1, limit * LEVEL_RATIO
    return level


@inlined
def _cell_of(ball: Any, level: Any) -> int:
    """The ball's cell before wrapping. The clamp keeps a far-flung ball within integers."""
    column = math.floor(min(max(ball.x * level.cells_per_unit, -1e14), 1e14))
    row = math.floor(min(max(ball.y * level.cells_per_unit, -1e14), 1e14))
    return int(row * level.columns + column)


@kernel
def plan_levels(
    balls: Records, h: float, ahead: int, longest: float, smallest_radius: float, levels: Records
) -> int:
    """Give each ball a skin, and size the grids in the zeroed `levels`. Return the cells in all.

    A skin lasts one substep at least, and `ahead` of them if that adds no more than a radius.
    """
    finest_reach, coarser = 0.0, 0  # Most balls are on the finest level: total it in registers.
    for ball in balls:
        travel = math.sqrt(ball.vx * ball.vx + ball.vy * ball.vy) * h
        spare = LEAST_SKIN * ball.radius + min(travel * ahead, ball.radius)
        ball.skin = max(spare, min(travel, longest))
        index = _level_of(ball, smallest_radius)
        if index:
            levels[index].reach = max(levels[index].reach, ball.radius + ball.skin)
            levels[index].balls += 1
            coarser += 1
        else:
            finest_reach = max(finest_reach, ball.radius + ball.skin)
    levels[0].reach, levels[0].balls = finest_reach, len(balls) - coarser
    total = 0
    for level in levels:
        if level.balls:
            level.cells_per_unit = 0.5 / level.reach
            level.first_cell = total
            level.cells = 64
            while level.cells < 1.5 * level.balls:
                level.cells *= 2
            level.columns = int(math.sqrt(level.cells)) | 1
            total += level.cells
    return total


@kernel
def sort_by_cell(
    balls: Records,
    smallest_radius: float,
    levels: Records,
    starts: Indices,
    places: Indices,
    ball_cells: Indices,
    sorted_balls: Records,
    anchors: Floats,
) -> None:
    """Counting sort. Ball i goes to places[i], and cell c begins at starts[c] (given zeroed).

    `ball_cells` gets the cell of each sorted ball.
    """
    for i in range(len(balls)):
        level = levels[_level_of(balls[i], smallest_radius)]
        places[i] = level.first_cell + (_cell_of(balls[i], level) & (level.cells - 1))
    for cell in places:
        starts[cell] += 1
    end = 0
    for cell in range(len(starts)):
        end += starts[cell]
        starts[cell] = end
    for i in range(len(balls) - 1, -1, -1):
        cell = places[i]
        starts[cell] -= 1
        places[i] = starts[cell]
        ball_cells[places[i]] = cell
    for i, ball in enumerate(balls):
        place = places[i]
        sorted_balls[place] = ball
        anchors[place, 0], anchors[place, 1] = ball.x, ball.y


@kernel
def find_pairs(
    balls: Records, levels: Records, starts: Indices, ball_cells: Indices, pairs: Records
) -> int:
    """List the sorted balls whose reaches meet. Return how many, or -1 if `pairs` is too short."""
    count = 0
    for own in range(len(levels)):
        first = np.int64(starts[levels[own].first_cell])
        for other in range(own, len(levels)):
            level = levels[other]
            cells = starts[level.first_cell : level.first_cell + level.cells + 1]
            first_cell = level.first_cell
            size, columns, wrap, last = level.balls, level.columns, level.cells - 1, cells[-1]
            for a in range(first, first + levels[own].balls):
                full = count + MOST_NEIGHBOURS
                if full > len(pairs):
                    return -1
                ball = balls[np.uint32(a)]
                x, y, reach = ball.x, ball.y, ball.radius + ball.skin
                middle = (
                    ball_cells[np.uint32(a)] - first_cell if other == own else _cell_of(ball, level)
                )
                # Three cells in a row are one run of balls, which may wrap around. On its own level
                # a ball looks only forwards, so that a pair is found once.
                for row in range(0 if other == own else -1, 2):
                    forwards = other == own and row == 0
                    left = (middle + row * columns - 1 + forwards) & wrap
                    right = left + 3 - forwards
                    slot = a + 1 if forwards else cells[np.uint32(left)]
                    end = cells[np.uint32(right & wrap)] + (size if right > wrap else 0)
                    while slot < end and count < full:
                        b = np.uint32(slot if slot < last else slot - size)
                        near = balls[b]
                        dx, dy, both = x - near.x, y - near.y, reach + near.radius + near.skin
                        # Always written, and kept only if near: a branch here is mispredicted.
                        pair = pairs[np.uint32(count)]
                        pair.a, pair.b = a, b
                        count += dx * dx + dy * dy <= both * both
                        slot += 1
    return count


@kernel
def link(near: Neighbours, loose: int, contacts: Records) -> None:
    """List each ball's neighbours. The pairs after the first `loose` are those of `contacts`."""
    for index in range(len(near.heads)):
        near.heads[index] = -1
    for index, pair in enumerate(near.pairs):
        near.at_rest[index] = index >= loose
        if index >= loose:
            pair.a, pair.b = contacts[index - loose].a, contacts[index - loose].b
        for entry, own, other in ((2 * index, pair.a, pair.b), (2 * index + 1, pair.b, pair.a)):
            entered = near.links[np.uint32(entry)]
            entered.other, entered.next = other, near.heads[own]
            near.heads[own] = entry
