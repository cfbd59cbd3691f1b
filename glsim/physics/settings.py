"""The numbers of a BallWorld that may be assigned between steps."""

from collections.abc import Iterable

from glsim.physics import checks
from glsim.physics.records import Rules


class Settings:
    """Each is checked as it is assigned, and kept in the rules that the solver is given."""

    __slots__ = ("_rules",)
    _rules: Rules

    @property
    def gravity(self) -> tuple[float, float]:
        """The acceleration of a free ball."""
        return self._rules.gravity

    @gravity.setter
    def gravity(self, value: Iterable[float]) -> None:
        self._rules = self._rules._replace(gravity=checks.gravity(value))

    @property
    def restitution(self) -> float:
        """Two balls' separating speed after a hit, divided by their approach speed: 0 to 1."""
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
    def drag(self) -> float:
        """Every ball slows by this times its velocity, as on a table top."""
        return self._rules.drag

    @drag.setter
    def drag(self, value: float) -> None:
        self._rules = self._rules._replace(drag=checks.number("drag", value, 0, checks.LARGEST))

    @property
    def box(self) -> tuple[float, float, float, float]:
        """(left, bottom, right, top), read-only: `box_velocity` moves it."""
        left, bottom, right, top = self._rules.box
        return left, bottom, right, top

    @property
    def box_velocity(self) -> tuple[float, float, float, float]:
        """How fast each number of `box` changes. (0, 0, -0.1, 0) pushes the right side in.

        A side that moves is a piston: nothing slows it, and it does work on the balls.
        """
        left, bottom, right, top = self._rules.box_velocity
        return left, bottom, right, top

    @box_velocity.setter
    def box_velocity(self, value: Iterable[float]) -> None:
        self._rules = self._rules._replace(box_velocity=checks.box_velocity(value))

    @property
    def record_hits(self) -> bool:
        """Whether a step fills `hits` and `wall_hits`."""
        return self._rules.record_hits

    @record_hits.setter
    def record_hits(self, value: bool) -> None:
        self._rules = self._rules._replace(record_hits=checks.flag("record_hits", value))
