"""The solver's data: one record for a ball, one for a pair, one for a resting contact."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Records = NDArray[Any]

# One cache line a ball.
BALL = np.dtype(
    [
        ("x", "f8"),
        ("y", "f8"),
        ("vx", "f8"),
        ("vy", "f8"),
        ("radius", "f8"),
        ("inverse_mass", "f8"),
        ("hit_time", "f4"),  # when, within this substep, it was last hit
        ("leash", "f4"),  # how far it may go before its neighbours must be found again
        ("row", "u4"),  # its index in the user's arrays: the solver keeps balls in grid order
        ("held", "?"),  # whether it has a resting contact
    ],
    align=True,
)

# For a held ball: the velocity that contacts and walls gave it in the last substep, and the
# walls' share of that.
SUPPORT = np.dtype([("x", "f8"), ("y", "f8"), ("wall_x", "f8"), ("wall_y", "f8")])

# Two balls that may soon meet.
PAIR = np.dtype([("a", "u4"), ("b", "u4")])

# A pair that was hit lately, known by its balls' rows, and the substep at which that is forgotten.
HIT = np.dtype([("pair", "i8"), ("until", "i8")])

# Two balls that lean on each other, and the impulse that b gave a in the last substep.
CONTACT = np.dtype([("a", "u4"), ("b", "u4"), ("impulse_x", "f8"), ("impulse_y", "f8")], align=True)


def empty_balls(count: int) -> Records:
    """Room for balls, each on a cache line of its own."""
    memory = np.empty((count + 1) * BALL.itemsize, np.uint8)
    return np.ndarray(count, BALL, memory, offset=-memory.ctypes.data % BALL.itemsize)


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


class Rules(NamedTuple):
    """Everything about a world but its balls."""

    gravity: tuple[float, float]
    restitution: float
    wall_restitution: float
    floor_friction: float
    box: Box
    lid: bool

    @property
    def walls(self) -> Box:
        """The box as balls meet it: without a lid, its sides go up for ever."""
        left, bottom, right, top = self.box
        return Box(left, bottom, right, top if self.lid else math.inf)
