"""The solver's data: a record for a ball, a pair, a resting contact, a wall, a hit.

Pickles keep a record's fields by their order, so add new ones at the end.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Records = NDArray[Any]


def _record(**types: str) -> np.dtype[Any]:
    """A record type from the names of its fields, listed under each numpy type."""
    fields = [(name, code) for code, names in types.items() for name in names.split()]
    return np.dtype(fields, align=True)


LEFT, BOTTOM, RIGHT, TOP = -1, -2, -3, -4  # the sides of the box, among walls

# One cache line a ball.
BALL = np.dtype(
    [
        ("x", "f8"),
        ("y", "f8"),
        ("vx", "f8"),
        ("vy", "f8"),
        ("radius", "f8"),
        ("inverse_mass", "f8"),
        ("version", "u4"),  # how often, in this substep, a hit made its predicted hits invalid
        ("skin", "f4"),  # how far it may go before its neighbours must be found again
        ("row", "u4"),  # its index in the user's arrays: the solver keeps balls in grid order
        ("in_contact", "?"),  # whether it has a resting contact
        ("clear", "?"),  # whether it meets no wall in this substep, unless it is hit
        ("was_hit", "?"),  # whether it was hit in this substep
        ("stale", "?"),  # whether its next hits are yet to be predicted, after a hit
    ],
    align=True,
)

# For a ball in contact: the velocity that contacts and walls gave it in the last substep, and the
# walls' share of that.
SUPPORT = np.dtype([("x", "f8"), ("y", "f8"), ("wall_x", "f8"), ("wall_y", "f8")])

# Two balls that may soon meet.
PAIR = np.dtype([("a", "u4"), ("b", "u4")])

# An entry in a ball's linked list of neighbours. Pair p has the entries 2p and 2p + 1.
LINK = _record(u4="other", i4="next")

# A pair that was hit lately, known by its balls' rows: the substep of its last hit, and the one at
# which it is forgotten.
RECENT = _record(i8="pair last until")

# A predicted hit: of ball a on ball b or, if `pair` is negative, on wall b. It is void if the
# balls' versions no longer add up to this one's. The normal points at a.
EVENT = _record(f8="time nx ny impulse rebound", i4="a b pair", u4="version")

# A hit that happened, for the user: a is a row, and b is a row or a wall.
HIT = _record(f8="x y nx ny impulse", i4="a b", b1="on_wall")

# A ball's sums while hits at one instant are shared out. `parent` groups them, by union-find.
SHARE = _record(f8="vx vy wanted got", i8="parent")

# A segment from (x, y), along the unit vector (ux, uy).
WALL = _record(f8="x y ux uy length radius")

# Two balls that rest on each other, and the impulse that b gave a in the last substep.
CONTACT = np.dtype([("a", "u4"), ("b", "u4"), ("impulse_x", "f8"), ("impulse_y", "f8")], align=True)

# What the kernels are told about a substep, and the counts that they keep. The sides of the box
# are where they are at its start.
SUBSTEP = _record(
    f8="""h gx gy restitution wall_restitution friction left bottom right top
    left_speed bottom_speed right_speed top_speed gentle_speed gentle_radii negligible hard_hit""",
    i8="number pairs contacts crushed queued due logged hit_budget",
    b1="may_rest uneven trapped",
)


class WallGrid(NamedTuple):
    """The walls, and which of them cross each cell. The outer cells reach out for ever."""

    walls: Records
    starts: NDArray[np.uint32]  # where in `members` each cell begins, row by row
    members: NDArray[np.uint32]
    left: float
    bottom: float
    cells_per_unit: float
    columns: int
    rows: int


class Neighbours(NamedTuple):
    """The pairs that may touch, and each ball's list of them."""

    pairs: Records
    at_rest: NDArray[np.bool_]  # whether a pair has a resting contact
    heads: NDArray[np.int32]
    links: Records


class Scratch(NamedTuple):
    """Room to work in. Nothing in it outlasts a substep."""

    events: Records
    shares: Records
    hit_positions: Floats  # where each ball was last hit, on its own side of every wall
    near_walls: NDArray[np.uint32]  # the balls that a wall may keep from moving freely

    @classmethod
    def for_balls(cls, count: int) -> "Scratch":
        events, shares = np.empty(2 * count + 16384, EVENT), np.empty(count, SHARE)
        return cls(events, shares, np.empty((count, 2)), np.empty(count, np.uint32))


def empty_balls(count: int) -> Records:
    """Room for balls, each on a cache line of its own."""
    memory = np.empty((count + 1) * BALL.itemsize, np.uint8)
    return np.ndarray(count, BALL, memory, offset=-memory.ctypes.data % BALL.itemsize)


class Box(NamedTuple):
    """The four sides of the box, or how fast each of them moves."""

    left: float
    bottom: float
    right: float
    top: float

    def moved(self, velocity: "Box", time: float) -> "Box":
        return Box(*(side + speed * time for side, speed in zip(self, velocity, strict=True)))


STILL = Box(0.0, 0.0, 0.0, 0.0)


class Rules(NamedTuple):
    """Everything about a world but its balls and walls."""

    gravity: tuple[float, float]
    restitution: float
    wall_restitution: float
    floor_friction: float
    box: Box
    lid: bool
    drag: float = 0.0
    box_velocity: Box = STILL
    record_hits: bool = False

    @property
    def bounds(self) -> Box:
        """The box as balls meet it: without a lid, its sides go up for ever."""
        left, bottom, right, top = self.box
        return Box(left, bottom, right, top if self.lid else math.inf)
