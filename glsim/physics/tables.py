"""The tables that a BallWorld hands out. Each is a few arrays, with a row for each hit or wall."""

from dataclasses import dataclass

import numpy as np

from glsim.physics.records import Floats, Integers, Records


@dataclass(frozen=True, eq=False)
class _Impacts:
    """The columns that hits between balls and hits on walls share."""

    points: Floats
    normals: Floats
    impulses: Floats

    def __len__(self) -> int:
        return len(self.impulses)


@dataclass(frozen=True, eq=False)
class Hits(_Impacts):
    """Hits between balls, in the order of time.

    In hit i, the balls with the indices `a[i]` and `b[i]` touched at `points[i]`. Ball a gained the
    momentum `impulses[i] * normals[i]`, and ball b lost it.
    """

    a: Integers
    b: Integers


@dataclass(frozen=True, eq=False)
class WallHits(_Impacts):
    """Hits on walls, in the order of time.

    In hit i, the ball with the index `balls[i]` touched the wall with the id `walls[i]` at
    `points[i]`, and gained the momentum `impulses[i] * normals[i]`. The sides of the box have the
    ids `BallWorld.LEFT`, `BOTTOM`, `RIGHT` and `TOP`.
    """

    balls: Integers
    walls: Integers


@dataclass(frozen=True, eq=False)
class Walls:
    """The walls that were added: wall `ids[i]` runs from `starts[i]` to `ends[i]`."""

    ids: Integers
    starts: Floats
    ends: Floats
    radii: Floats

    def __len__(self) -> int:
        return len(self.ids)


NO_WALLS = Walls(np.empty(0, np.int64), np.empty((0, 2)), np.empty((0, 2)), np.empty(0))


def _impacts(log: Records) -> tuple[Floats, Floats, Floats]:
    points, normals = (np.column_stack([log[x], log[y]]) for x, y in [("x", "y"), ("nx", "ny")])
    return points, normals, log["impulse"].copy()


def ball_hits(log: Records, indices: Integers) -> Hits:
    """`indices` gives the present index of each ball in the log, or -1 for one that is gone."""
    log = log[~log["on_wall"]]
    log = log[(indices[log["a"]] >= 0) & (indices[log["b"]] >= 0)]
    return Hits(*_impacts(log), indices[log["a"]], indices[log["b"]])


def wall_hits(log: Records, indices: Integers, wall_ids: Integers) -> WallHits:
    log = log[log["on_wall"] & (indices[log["a"]] >= 0)]
    walls = log["b"].astype(np.int64)
    walls[walls >= 0] = wall_ids[walls[walls >= 0]]
    return WallHits(*_impacts(log), indices[log["a"]], walls)
