"""BallWorld: what the user holds. It checks every input, and leaves the step to the solver."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from glsim.physics import checks
from glsim.physics.records import Floats, Rules

Pairs = Iterable[Any]  # one (x, y) pair, or one for each ball
Numbers = float | Iterable[float]  # one number, or one for each ball


class BallWorld:
    """Balls that fall, bounce and pile up in a box, by the rules of lecture 3.2.

    >>> world = BallWorld([(-0.5, 0), (0.5, 0)], 0.1, [(1, 0), (-1, 0)], gravity=(0, 0))
    >>> world.step(0.5)
    >>> world.velocities.tolist()
    [[-0.5, 0.0], [0.5, 0.0]]

    `masses` default to the radii squared. `box` is (left, bottom, right, top); its top is open
    unless `lid` is true. A call that is refused leaves the world as it was.
    """

    __slots__ = ("_masses", "_positions", "_radii", "_rules", "_solver", "_velocities")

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
        box: Iterable[float] = (-1.0, -1.0, 1.0, 1.0),
        lid: bool = False,
    ) -> None:
        from glsim.physics.solver import Solver, load_kernels  # loads numba

        self._solver = Solver()
        self._positions, self._velocities = np.empty((0, 2)), np.empty((0, 2))
        self._radii, self._masses = np.empty(0), np.empty(0)
        self._rules = Rules(checks.gravity(gravity), 0.0, 0.0, 0.0, checks.box(box), False)
        self.restitution = restitution
        self.wall_restitution = wall_restitution
        self.floor_friction = floor_friction
        self.lid = lid
        self.add(positions, radii, velocities, masses=masses)
        load_kernels()

    def step(self, dt: float) -> None:
        """Advance by dt seconds, updating `positions` and `velocities` in place."""
        dt = checks.number("dt", dt, 0.0, checks.LARGEST)
        checks.require_finite("positions", self._positions)
        checks.require_finite("velocities", self._velocities)
        if dt >= checks.SMALLEST and len(self):
            self._solver.step(self._positions, self._velocities, dt, self._rules)

    def add(
        self,
        positions: Pairs,
        radii: Numbers,
        velocities: Pairs | None = None,
        *,
        masses: Numbers | None = None,
    ) -> None:
        """Append one ball or many. The world's arrays are replaced by longer ones."""
        positions = checks.positions(positions, already=len(self))
        count = len(positions)
        radii = checks.positives("radii", radii, count)
        checks.require_fit(radii, self._rules.walls)
        velocities = checks.pairs("velocities", (0, 0) if velocities is None else velocities, count)
        masses = radii**2 if masses is None else checks.positives("masses", masses, count)

        self._solver.add(radii, masses)
        self._positions = np.concatenate([self._positions, positions])
        self._velocities = np.concatenate([self._velocities, velocities])
        self._radii = np.concatenate([self._radii, radii])
        self._masses = np.concatenate([self._masses, masses])

    def remove(self, which: int | Iterable[int] | Iterable[bool]) -> None:
        """Remove balls by index, indices or mask. The rest keep their order, in new arrays."""
        kept = ~checks.selection(which, len(self))
        if kept.all():
            return
        self._solver.keep(kept)
        self._positions, self._velocities = self._positions[kept], self._velocities[kept]
        self._radii, self._masses = self._radii[kept], self._masses[kept]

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
        """Of shape (n,), read-only."""
        return np.broadcast_to(self._radii, len(self))

    @property
    def masses(self) -> Floats:
        """Of shape (n,), read-only."""
        return np.broadcast_to(self._masses, len(self))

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
    def gravity(self) -> tuple[float, float]:
        return self._rules.gravity

    @gravity.setter
    def gravity(self, value: Iterable[float]) -> None:
        self._rules = self._rules._replace(gravity=checks.gravity(value))

    @property
    def restitution(self) -> float:
        """The share of their approach speed with which two balls part, from 0 to 1."""
        return self._rules.restitution

    @restitution.setter
    def restitution(self, value: float) -> None:
        self._rules = self._rules._replace(restitution=checks.number("restitution", value, 0, 1))

    @property
    def wall_restitution(self) -> float:
        """The same for a ball and a wall, the floor or the lid."""
        return self._rules.wall_restitution

    @wall_restitution.setter
    def wall_restitution(self, value: float) -> None:
        value = checks.number("wall_restitution", value, 0, 1)
        self._rules = self._rules._replace(wall_restitution=value)

    @property
    def floor_friction(self) -> float:
        """Coulomb's coefficient: a sliding ball slows by this times gravity."""
        return self._rules.floor_friction

    @floor_friction.setter
    def floor_friction(self, value: float) -> None:
        value = checks.number("floor_friction", value, 0, checks.LARGEST)
        self._rules = self._rules._replace(floor_friction=value)

    @property
    def lid(self) -> bool:
        """Whether the top of the box is closed."""
        return self._rules.lid

    @lid.setter
    def lid(self, value: bool) -> None:
        rules = self._rules._replace(lid=checks.flag("lid", value))
        checks.require_fit(self._radii, rules.walls)
        self._rules = rules

    @property
    def box(self) -> tuple[float, float, float, float]:
        """(left, bottom, right, top), read-only."""
        left, bottom, right, top = self._rules.box
        return left, bottom, right, top
