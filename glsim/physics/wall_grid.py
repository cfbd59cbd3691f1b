"""Sorts the walls into a grid. They never move, so this is done only when some come or go."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glsim.physics.compiling import helper, inlined, kernel
from glsim.physics.records import WALL, Box, Floats, WallGrid

CELLS_PER_WALL = 3
ENTRIES_PER_WALL = 32  # Long or thick walls that would cross more cells get larger ones.


def build(starts: Floats, ends: Floats, radii: Floats, box: Box) -> WallGrid:
    """The grid covers the walls' middles, as far as balls can reach them."""
    walls = np.empty(len(radii), WALL)
    along = ends - starts
    lengths = np.hypot(*along.T)
    along[lengths == 0.0] = (1.0, 0.0)
    walls["x"], walls["y"] = starts.T
    walls["ux"], walls["uy"] = along.T / np.hypot(*along.T)
    walls["length"], walls["radius"] = lengths, radii

    middles = np.clip((starts + ends) / 2, (box.left, box.bottom), (box.right, math.inf))
    left, bottom = middles.min(axis=0).tolist() if len(walls) else (0.0, 0.0)
    width, height = np.ptp(middles, axis=0).tolist() if len(walls) else (0.0, 0.0)
    cells = CELLS_PER_WALL * len(walls) + 1
    size = max(math.sqrt(width * height / cells), max(width, height) / cells, 1e-30)
    members = np.empty(ENTRIES_PER_WALL * len(walls), np.uint32)
    while True:
        columns, rows = int(width / size) + 1, int(height / size) + 1
        cell_starts = np.zeros(columns * rows + 1, np.uint32)
        grid = WallGrid(walls, cell_starts, members, left, bottom, 1.0 / size, columns, rows)
        if fill(grid):
            return grid._replace(members=members[: cell_starts[-1]].copy())
        size *= 2.0


@kernel
def fill(grid: WallGrid) -> bool:
    """Counting sort of the walls into every cell that they cross. Return whether there was room."""
    starts: NDArray[np.uint32] = grid.starts
    total = 0
    for placing in (False, True):
        for index, wall in enumerate(grid.walls):
            end_y = wall.y + wall.uy * wall.length
            low, high = min(wall.y, end_y) - wall.radius, max(wall.y, end_y) + wall.radius
            for row in range(row_of(grid, low), row_of(grid, high) + 1):
                first, last = _columns_crossed(grid, wall, row)
                for cell in range(row * grid.columns + first, row * grid.columns + last + 1):
                    if placing:
                        starts[cell] -= 1
                        grid.members[starts[cell]] = index
                    else:
                        starts[cell] += 1
                        total += 1
            if total > len(grid.members):
                return False
        if not placing:
            for cell in range(1, len(starts)):
                starts[cell] += starts[cell - 1]
    return True


@helper
def _columns_crossed(grid: WallGrid, wall: Any, row: int) -> tuple[int, int]:
    margin = wall.radius + 1e-6 / grid.cells_per_unit
    low = grid.bottom + row / grid.cells_per_unit - margin if row > 0 else -math.inf
    high = grid.bottom + (row + 1) / grid.cells_per_unit + margin
    high = high if row < grid.rows - 1 else math.inf
    near, far = 0.0, wall.length
    if wall.uy != 0.0:
        near = min(max((low - wall.y) / wall.uy, 0.0), wall.length)
        far = min(max((high - wall.y) / wall.uy, 0.0), wall.length)
    x0, x1 = wall.x + wall.ux * near, wall.x + wall.ux * far
    return column_of(grid, min(x0, x1) - margin), column_of(grid, max(x0, x1) + margin)


@inlined
def column_of(grid: WallGrid, x: float) -> int:
    return int(min(max((x - grid.left) * grid.cells_per_unit, 0.0), grid.columns - 1.0))


@inlined
def row_of(grid: WallGrid, y: float) -> int:
    return int(min(max((y - grid.bottom) * grid.cells_per_unit, 0.0), grid.rows - 1.0))
