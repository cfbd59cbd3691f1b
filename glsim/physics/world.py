"""BallWorld: what the user holds. It checks every input, and leaves the step to the solver."""

from collections.abc import Iterable
from typing import Any, cast

import numpy as np

from glsim.physics import checks, tables
from glsim.physics.records import BOTTOM, LEFT, RIGHT, STILL, TOP, Floats, Integers, Records, Rules
from glsim.physics.settings import Settings
from glsim.physics.tables import NO_WALLS, Hits, WallHits, Walls

Pairs = Iterable[Any]  # one (x, y) pair, or one for each ball
Numbers = float | Iterable[float]  # one number, or one for each ball
OneOrMany = Any  # an int where one thing was given, and an array of ints where several were


class BallWorld(Settings):
    """Balls that fall, bounce and pile up in a box, by the rules of lecture 3.2.

    Use it when there are too many balls to collide in Python, or when they must rest on each other.
    It draws nothing: hand `positions` and `radii` to `drawFilledCircles`.

    Args:
        positions: The centres: one (x, y) pair, or n of them. `BallWorld([], [])` is empty.
        radii: One number for all, or one for each ball.
        velocities: One pair for all, or one for each ball. By default they start at rest.
        masses: One number for all, or one for each ball. By default, the radii squared.
        gravity: The acceleration of a free ball, in any direction.
        restitution: How well balls bounce off each other, from 0 (not at all) to 1 (elastic).
        wall_restitution: The same for a ball and a wall, or a side of the box.
        floor_friction: A ball that slides on the box's floor slows by this times gravity.
        drag: Air resistance: every ball slows by this times its velocity.
        box: (left, bottom, right, top).
        lid: Whether the top is closed. If not, the sides go up for ever.
        record_hits: Whether each step fills `hits` and `wall_hits`.

    A call that is refused leaves the world as it was. Here one ball knocks another against a wall:

    >>> world = BallWorld([(-0.5, 0), (0, 0)], 0.1, gravity=(0, 0), record_hits=True)
    >>> wall = world.add_wall((0.3, -1), (0.3, 1))
    >>> world.velocities[0] = (1, 0)
    >>> world.step(0.5)
    >>> world.velocities.round(3).tolist()
    [[0.25, 0.0], [0.75, 0.0]]
    >>> world.hits.points.round(3).tolist()
    [[-0.1, 0.0]]
    >>> world.step(0.1)
    >>> world.wall_hits.balls.tolist(), world.wall_hits.walls.tolist() == [wall]
    ([1], True)
    """

    __module__ = "glsim.physics"  # the public path, which pickles name

    LEFT, BOTTOM, RIGHT, TOP = LEFT, BOTTOM, RIGHT, TOP  # the box's sides, in `wall_hits.walls`

    __slots__ = (
        "_ids",
        "_masses",
        "_next_id",
        "_next_wall_id",
        "_positions",
        "_radii",
        "_sizes",  # the radii and masses as the solver has them
        "_solver",
        "_stepped",  # the ids of the balls and of the walls in the last step
        "_velocities",
        "_walls",
        "_walls_changed",
    )

    def __init__(
        self,
        positions: Pairs,
        radii: Numbers,
        velocities: Pairs | None = None,
        *,
        masses: Numbers | None = None,
        gravity: Iterable[float] = (0.0, -9.8),
        restitution: float = 0.5,
        wall_restitution: float = 0.7,
        floor_friction: float = 0.0,
        drag: float = 0.0,
        box: Iterable[float] = (-1.0, -1.0, 1.0, 1.0),
        lid: bool = False,
        record_hits: bool = False,
    ) -> None:
        from glsim.physics.solver import Solver, load_kernels  # loads numba

        self._solver = Solver()
        self._positions, self._velocities = np.empty((0, 2)), np.empty((0, 2))
        self._radii, self._masses = np.empty(0), np.empty(0)
        self._sizes = np.empty((2, 0))
        self._ids: Integers = np.empty(0, np.int64)
        self._next_id = self._next_wall_id = 0
        self._walls, self._walls_changed = NO_WALLS, False
        self._stepped = self._ids, NO_WALLS.ids
        self._rules = Rules(checks.gravity(gravity), 0.0, 0.0, 0.0, checks.box(box), False)
        self.restitution = restitution
        self.wall_restitution = wall_restitution
        self.floor_friction = floor_friction
        self.drag = drag
        self.lid = lid
        self.record_hits = record_hits
        self.add(positions, radii, velocities, masses=masses)
        load_kernels()

    def __getstate__(self) -> tuple[dict[str, Any] | None, dict[str, Any]]:
        from glsim.physics.pickling import to_plain  # loads numba

        attributes, slots = cast(Any, super().__getstate__())
        return attributes, to_plain(slots)

    def __setstate__(self, state: tuple[dict[str, Any] | None, dict[str, Any]]) -> None:
        from glsim.physics.pickling import from_plain

        attributes, slots = state  # Only a subclass has attributes.
        for name, value in (from_plain(slots) | (attributes or {})).items():
            setattr(self, name, value)

    def step(self, dt: float) -> None:
        """Advance by dt seconds, updating `positions` and `velocities` in place."""
        dt = checks.number("dt", dt, 0.0, checks.LARGEST)
        positions, velocities = self._positions, self._velocities
        radii, masses, sizes = self._radii, self._masses, self._sizes
        resized = not self._solver.needs_no_checks(
            positions, velocities, radii, masses, sizes, checks.LARGEST_MOTION
        )
        if resized:
            checks.require_finite("positions", positions)
            checks.require_finite("velocities", velocities)
            checks.positives("radii", radii, len(self))
            checks.positives("masses", np.where(masses == sizes[1], 1.0, masses), len(self))
            checks.require_fit(radii, self._rules.bounds)
        rules = after = self._rules
        backup = None
        if rules.box_velocity != STILL:
            after = rules._replace(box=rules.box.moved(rules.box_velocity, dt))
            checks.require_room(radii, after)
            if len(self._walls):  # Only the step can tell whether the piston traps a ball.
                backup = self.__getstate__(), positions.copy(), velocities.copy()

        if resized:
            self._sizes = np.stack([radii, masses])
            self._solver.resize(radii, masses)
        if self._walls_changed:
            walls, self._walls_changed = self._walls, False
            self._solver.set_walls(walls.starts, walls.ends, walls.radii, rules.box)
        self._solver.forget_hits()
        if dt >= checks.SMALLEST and len(self):
            self._solver.step(positions, velocities, dt, rules)
        if backup and self._solver.has_trapped_a_ball:
            state, positions[:], velocities[:] = backup
            self.__setstate__(state)
            raise ValueError(
                f"box_velocity is {tuple(rules.box_velocity)}, which would push a ball through "
                "a wall: give box_velocity (0, 0, 0, 0) before the box gets that small"
            )
        if after is not rules:  # The substeps reach the new box only to rounding error.
            margins = radii[:, None]
            positions.clip(after.bounds[:2] + margins, after.bounds[2:] - margins, out=positions)
        self._rules, self._stepped = after, (self._ids, self._walls.ids)

    def add(
        self,
        positions: Pairs,
        radii: Numbers,
        velocities: Pairs | None = None,
        *,
        masses: Numbers | None = None,
    ) -> OneOrMany:
        """Append one ball or many, given as to `BallWorld`, and return its id or their ids.

        The world's arrays are replaced by longer ones.
        """
        given = checks.points("positions", positions)
        positions = given.reshape(-1, 2)
        count = len(positions)
        checks.require_at_most("positions", len(self) + count, checks.MOST_BALLS, "balls")
        radii = checks.positives("radii", radii, count)
        checks.require_fit(radii, self._rules.bounds)
        velocities = checks.pairs("velocities", (0, 0) if velocities is None else velocities, count)
        masses = radii**2 if masses is None else checks.positives("masses", masses, count)

        self._solver.add(radii, masses)
        ids = self._next_id + np.arange(count, dtype=np.int64)
        self._ids, self._next_id = np.concatenate([self._ids, ids]), self._next_id + count
        self._positions = np.concatenate([self._positions, positions])
        self._velocities = np.ascontiguousarray(np.concatenate([self._velocities, velocities]))
        self._radii = np.concatenate([self._radii, radii])
        self._masses = np.concatenate([self._masses, masses])
        self._sizes = np.ascontiguousarray(np.hstack([self._sizes, [radii, masses]]))
        return int(ids[0]) if given.ndim == 1 else ids

    def remove(self, which: int | Iterable[int] | Iterable[bool]) -> None:
        """Remove balls by index, indices or mask. The rest keep their order, in new arrays."""
        kept = ~checks.selection(which, len(self))
        if kept.all():
            return
        self._solver.keep(kept)
        self._positions, self._velocities = self._positions[kept], self._velocities[kept]
        self._radii, self._masses = self._radii[kept], self._masses[kept]
        self._ids, self._sizes = self._ids[kept], self._sizes.compress(kept, axis=1)

    def index_of(self, ids: int | Iterable[int]) -> OneOrMany:
        """The present index of the ball with an id, or of each of several.

        >>> world = BallWorld([(0, 0), (0.5, 0)], 0.1)
        >>> player = world.add((-0.5, 0), 0.1)
        >>> world.remove(0)
        >>> world.positions[world.index_of(player)].tolist()
        [-0.5, 0.0]
        """
        indices = checks.places("ids", ids, self._ids, "ball", "world.ids")
        return indices if indices.ndim else int(indices)

    def add_wall(self, start: Pairs, end: Pairs, radius: Numbers = 0.0) -> OneOrMany:
        """Add one fixed wall or many, and return its id or their ids.

        Args:
            start: One end: an (x, y) pair, or n of them.
            end: The other end. Where it equals `start`, the wall is a round peg.
            radius: Half the wall's thickness: one number for all, or one for each.

        >>> world = BallWorld((0, 0.5), 0.05)
        >>> ramp = world.add_wall((-0.5, 0.3), (0.5, 0))
        >>> spots = [(-0.4, -0.5), (0, -0.5), (0.4, -0.5)]
        >>> pegs = world.add_wall(spots, spots, 0.02)
        >>> world.remove_wall(pegs[1])
        >>> len(world.walls)
        3
        """
        starts, ends, radii, is_one = checks.walls(start, end, radius, already=len(self._walls))
        ids = self._next_wall_id + np.arange(len(radii), dtype=np.int64)
        columns: Iterable[Any] = zip(
            vars(self._walls).values(), (ids, starts, ends, radii), strict=True
        )
        self._walls, self._walls_changed = Walls(*map(np.concatenate, columns)), True
        self._next_wall_id += len(ids)
        return int(ids[0]) if is_one else ids

    def remove_wall(self, ids: int | Iterable[int]) -> None:
        """Remove the wall with an id that `add_wall` gave, or several."""
        gone = checks.places("ids", ids, self._walls.ids, "wall", "world.walls.ids").ravel()
        if len(gone):
            self._walls = Walls(
                *(np.delete(column, gone, 0) for column in vars(self._walls).values())
            )
            self._walls_changed = True

    def __len__(self) -> int:
        return len(self._radii)

    def __repr__(self) -> str:
        return f"<BallWorld of {len(self):,} balls>"

    @property
    def positions(self) -> Floats:
        """The centres, of shape (n, 2). Write into it to move balls."""
        return self._positions

    @positions.setter
    def positions(self, value: Pairs) -> None:
        self._positions[:] = checks.pairs("positions", value, len(self))

    @property
    def velocities(self) -> Floats:
        """Of shape (n, 2). Write into it to push balls."""
        return self._velocities

    @velocities.setter
    def velocities(self, value: Pairs) -> None:
        self._velocities[:] = checks.pairs("velocities", value, len(self))

    @property
    def radii(self) -> Floats:
        """Of shape (n,). Write into it to grow or shrink balls; their masses stay."""
        return self._radii

    @radii.setter
    def radii(self, value: Numbers) -> None:
        radii = checks.positives("radii", value, len(self))
        checks.require_fit(radii, self._rules.bounds)
        self._radii[:] = radii

    @property
    def masses(self) -> Floats:
        """Of shape (n,). Write into it to make balls heavier or lighter."""
        return self._masses

    @masses.setter
    def masses(self, value: Numbers) -> None:
        self._masses[:] = checks.positives("masses", value, len(self))

    @property
    def ids(self) -> Integers:
        """Each ball's id, read-only. Ids count up from 0, and are never changed or used again."""
        return np.broadcast_to(self._ids, len(self))

    @property
    def walls(self) -> Walls:
        """The `ids`, `starts`, `ends` and `radii` of the walls that were added, read-only."""
        columns = vars(self._walls).values()
        return Walls(*(np.broadcast_to(column, column.shape) for column in columns))

    @property
    def hits(self) -> Hits:
        """The last step's hits between balls: `a`, `b`, `points`, `normals` and `impulses`."""
        return tables.ball_hits(*self._logged("hits"))

    @property
    def wall_hits(self) -> WallHits:
        """The last step's hits on walls: `balls`, `walls`, `points`, `normals` and `impulses`."""
        return tables.wall_hits(*self._logged("wall_hits"), self._stepped[1])

    def _logged(self, name: str) -> tuple[Records, Integers]:
        """The solver's log, and the present index of each ball in it, or -1."""
        if not self.record_hits:
            raise ValueError(
                f"{name} are not being recorded: give record_hits=True before the step"
            )
        then = self._stepped[0]
        if then is self._ids:
            return self._solver.hits, np.arange(len(then), dtype=np.int64)
        return self._solver.hits, checks.search(then, self._ids)

    @property
    def kinetic_energy(self) -> float:
        """The sum of m v² / 2."""
        return 0.5 * float(np.einsum("i,ij,ij", self._masses, self._velocities, self._velocities))

    @property
    def momentum(self) -> Floats:
        """The sum of m v, as a numpy pair."""
        total: Floats = np.einsum("i,ij", self._masses, self._velocities)
        return total

    @property
    def lid(self) -> bool:
        """Whether the top of the box is closed."""
        return self._rules.lid

    @lid.setter
    def lid(self, value: bool) -> None:
        rules = self._rules._replace(lid=checks.flag("lid", value))
        checks.require_fit(self._radii, rules.bounds)
        self._rules = rules
