# mypy: disable-error-code="no-any-return, return-value"
"""vec2 and vec3. They have no in-place operators, so `a += b` never changes an alias of `a`."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Iterable, Iterator
from functools import partial
from math import hypot  # Compiled, math.hypot would be C's, which rounds differently.
from typing import Any, Literal, Self, TypeAlias

import numpy as np

from glsim.support import no_cython as cython
from glsim.support.members import Member
from glsim.support.ordering import refuse_unordered
from glsim.support.triples import Triple, ambiguous, deep_copy, divide_parts
from glsim.support.triples import divide as divide
from glsim.support.triples import number as number

PointLike: TypeAlias = Iterable[float]  # a vec2, a tuple, a glm.vec2 or a numpy pair

_NOT_NUMBERS = (TypeError, ValueError)
# Their cosines and sines, exactly, so that turning on a grid leaves no 6e-17 behind.
_QUARTER_TURNS = {90.0: (0.0, 1.0), 180.0: (-1.0, 0.0), 270.0: (0.0, -1.0)}


@cython.freelist(64)
@cython.no_gc
@cython.cclass
class vec2:
    """vec2(x=(0.0, 0.0), y=None)\n--\n
    A position or direction.

    Args:
        x: How far to the right. Given alone, a pair to copy: a vec2, a tuple or a numpy pair.
        y: How far up. With no arguments, the vector is zero.

    Vectors add and subtract, and multiply or divide by a number. Declared in a class body, a
    vector is a member as in C++: each object has its own, and assigning to it copies.

    Example:
        >>> velocity = vec2(3, 4)
        >>> vec2(1, 0) + velocity * 0.5
        vec2(2.5, 2.0)
        >>> velocity.getMagnitude()
        5.0
    """

    __slots__ = ("x", "y")

    x: float
    y: float

    def __init__(self, x: float | PointLike = (0.0, 0.0), y: float | None = None) -> None:
        if type(x) is float and type(y) is float and type(self) is vec2:
            self.x = x
            self.y = y
        elif type(x) is int and type(y) is int and type(self) is vec2:
            self.x = float(x)
            self.y = float(y)
        else:
            _fill(self, x if y is None else (x, y))

    def __set_name__(self, owner: type, name: str) -> None:
        setattr(owner, name, (_VectorMember if type(self) is vec2 else Member)(name, self))

    def copy(self) -> Self:
        """Return a vector that can change without changing this one."""
        if type(self) is not vec2:
            return _like(self, _pair(self))
        twin = _blank()
        twin.x = self.x
        twin.y = self.y
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy() if type(self) is vec2 else deep_copy(self, memo)

    @cython.locals(x=cython.double, y=cython.double)
    def getMagnitude(self) -> float:
        """Return the length."""
        if cython.compiled and not (type(self) is vec2 and type(self.x) is type(self.y) is float):
            return math.sqrt(vec2.getDotProduct(self, self))
        x, y = self.x, self.y
        return math.sqrt(x * x + y * y)

    def getNormalized(self) -> Self:
        """Return the vector of length 1 that points the same way. Zero stays zero.

        Example:
            >>> vec2(3, 4).getNormalized()
            vec2(0.6, 0.8)
        """
        x, y = _pair(self)
        return self / (hypot(x, y) or 1.0)

    def getDistance(self, v: PointLike) -> float:
        """Return the distance from this position to the position `v`.

        Example:
            >>> vec2(1, 1).getDistance(vec2(4, 5))
            5.0
        """
        return (self - (v if type(v) is vec2 else vec2(v))).getMagnitude()

    def getAngle(self) -> float:
        """Return the direction in degrees, anticlockwise from the x axis: over -180, up to 180.

        `rotate(v.getAngle())` turns the x axis along `v`. The angle of zero is 0.

        Example:
            >>> vec2(0, 2).getAngle()
            90.0
        """
        x, y = _pair(self)
        angle = math.degrees(math.atan2(y + 0.0, x + 0.0))  # Adding 0 makes -0 into 0.
        return 180.0 if angle == -180.0 else angle  # A tiny negative y rounds to -180.

    def getRotated(self, degrees: float) -> Self:
        """Return this vector turned anticlockwise by `degrees`, as rotate() turns a drawing.

        Example:
            >>> vec2(2, 0).getRotated(90)
            vec2(0.0, 2.0)
        """
        turn = number(degrees) % 360.0
        angle = math.radians(turn)
        cos, sin = _QUARTER_TURNS.get(turn) or (math.cos(angle), math.sin(angle))
        x, y = _pair(self)
        return _like(self, (x * cos - y * sin, x * sin + y * cos))

    @cython.locals(other="vec2")
    def getDotProduct(self, v: PointLike) -> float:
        """Return the dot product with `v`: positive if they point the same way, 0 if square on.

        Example:
            >>> vec2(1, 2).getDotProduct(vec2(3, 4))
            11.0
        """
        if type(self) is not vec2 or type(v) is not vec2:
            return vec2(_pair(self)).getDotProduct(vec2(v))
        other = v
        return self.x * other.x + self.y * other.y

    def getCrossProduct(self, v: PointLike) -> float:
        """Return the z of the cross product with `v`: positive if `v` points to this one's left.

        Example:
            >>> vec2(2, 0).getCrossProduct(vec2(0, 3))
            6.0
        """
        x, y = _pair(self)
        other_x, other_y = _pair(v if type(v) is vec2 else vec2(v))
        return x * other_y - y * other_x

    # Each operator builds its result in place: uncompiled, a helper's call would cost a third more.

    @cython.locals(other="vec2")
    def __add__(self, v: PointLike) -> Self:
        if type(self) is not vec2 or type(v) is not vec2:
            if isinstance(v, np.ndarray):
                return NotImplemented
            x, y = _pair(self)
            other = _term(v)
            return _like(self, (x + other.x, y + other.y))
        total, other = _blank(), v
        total.x = self.x + other.x
        total.y = self.y + other.y
        return total

    def __radd__(self, v: PointLike | Literal[0]) -> Self:
        if isinstance(v, vec2):  # Compiled, a subclass on the right is asked first.
            return vec2.__add__(v, self)
        return self.copy() if v == 0 else self + v  # sum() starts from 0.

    @cython.locals(other="vec2")
    def __sub__(self, v: PointLike) -> Self:
        if type(self) is not vec2 or type(v) is not vec2:
            if isinstance(v, np.ndarray):
                return NotImplemented
            x, y = _pair(self)
            other = _term(v)
            return _like(self, (x - other.x, y - other.y))
        difference, other = _blank(), v
        difference.x = self.x - other.x
        difference.y = self.y - other.y
        return difference

    def __rsub__(self, v: PointLike) -> Self:
        if isinstance(v, vec2):
            return vec2.__sub__(v, self)
        return _like(self, _pair(vec2.__sub__(_term(v), self)))

    def __mul__(self, factor: float) -> Self:
        if type(factor) is not float:
            try:
                factor = math.ldexp(factor, 0)  # number(factor), less a call
            except TypeError:
                if isinstance(factor, vec2):
                    raise ambiguous("vec2", "*", "xy") from None
                return NotImplemented
        if type(self) is not vec2:
            return _like(self, [part * factor for part in _pair(self)])
        product = _blank()
        product.x = self.x * factor
        product.y = self.y * factor
        return product

    def __rmul__(self, factor: float) -> Self:
        if type(self) is vec2 and type(factor) is float:
            product = _blank()
            product.x = self.x * factor
            product.y = self.y * factor
            return product
        return vec2.__mul__(self, factor)

    @cython.locals(x=cython.double, y=cython.double, by=cython.double)
    def __truediv__(self, divisor: float) -> Self:
        if type(divisor) is not float:
            if isinstance(divisor, vec2):
                raise ambiguous("vec2", "/", "xy")
            divisor = number(divisor)
        by = divisor
        if (
            type(self) is not vec2
            or by == 0.0
            or (cython.compiled and not type(self.x) is type(self.y) is float)
        ):
            return _like(self, divide_parts(_pair(self), divisor))
        quotient, x, y = _blank(), self.x, self.y
        quotient.x = x / by
        quotient.y = y / by
        return quotient

    def __neg__(self) -> Self:
        if type(self) is not vec2:
            return _like(self, [-part for part in _pair(self)])
        opposite = _blank()
        opposite.x = -self.x
        opposite.y = -self.y
        return opposite

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        """Act as a pair beside numpy's values. Arithmetic that gives one pair gives a vec2."""
        operands = (tuple(value) if isinstance(value, vec2) else value for value in inputs)
        result = getattr(ufunc, method)(*operands, **options)
        arithmetic = ufunc in (np.add, np.subtract, np.multiply) and "out" not in options
        return _like(self, vec2(result)) if arithmetic and result.shape == (2,) else result

    def __pos__(self) -> Self:
        return self.copy()

    def __len__(self) -> int:
        return 2

    def __iter__(self) -> Iterator[float]:
        return iter(_pair(self))

    def __getitem__(self, index: int) -> float:
        return _pair(self)[index]

    def __setitem__(self, index: int, value: float) -> None:
        setattr(self, ("x", "y")[index], number(value))

    def __eq__(self, other: object) -> bool:
        if type(other) is vec2:
            return _pair(self) == _pair(other)
        if isinstance(other, (vec2, tuple)):
            return _pair(self) == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:  # Dataclasses refuse an unhashable default.
        return hash(_pair(self))

    def __repr__(self) -> str:
        return f"vec2{_pair(self)!r}"

    def __str__(self) -> str:
        return "{:g} {:g}".format(*_pair(self))

    def __format__(self, spec: str) -> str:
        return " ".join(format(part, spec or "g") for part in self)


def _blank() -> Any:
    """Return a vec2 with no x or y yet."""
    return vec2.__new__(vec2)


if not cython.compiled:
    _blank = partial(object.__new__, vec2)  # The same, without a Python call.
    reference_count: Any = None  # Only compiled code calls these: members.pxd has them in C.
    stored: Any = None


class _VectorMember(Member):
    """A Member that copies a plain vec2 without a call, since every `+=` does so."""

    __slots__ = ()

    @cython.locals(given="vec2", twin="vec2")
    def __set__(self, instance: object, value: Any) -> None:
        if type(value) is not vec2:
            Member.__set__(self, instance, value)
            return
        given = value
        if cython.compiled:
            old = stored(instance, self._name)
            # If only `old` and the instance hold it, no program can tell that it is used again.
            if type(old) is vec2 and reference_count(old) == 2:
                twin = old
                twin.x = given.x
                twin.y = given.y
                return
        twin = _blank()
        twin.x = given.x
        twin.y = given.y
        instance.__dict__[self._name] = twin


# A subclass may have made x and y properties or dataclass fields, which compiled methods of vec2
# would pass over. So it is read and written through these functions, which take any object.


def _pair(v: Any) -> tuple[float, float]:
    return v.x, v.y


def _fill(v: Any, given: Any) -> None:
    if type(given) is vec2:
        given = _pair(given)
    elif type(given) is not tuple:
        refuse_unordered(given, "a vec2")
    try:
        x, y = given
        v.x = math.ldexp(x, 0)  # number(x), less a call
        v.y = math.ldexp(y, 0)
    except _NOT_NUMBERS:
        raise TypeError(f"vec2 needs two numbers, x and y, not {reprlib.repr(given)}") from None


def _like(model: Any, parts: Any) -> Any:
    """Return `parts` in the model's class, with whatever else the model holds."""
    x, y = parts
    if type(model) is vec2:
        plain = _blank()
        plain.x, plain.y = x, y
        return plain
    result = vec2.__new__(type(model))  # Its __init__ may take anything.
    state: Any = object.__getstate__(model)
    attributes, slots = state if isinstance(state, tuple) else (state, None)
    for name, value in {**(attributes or {}), **(slots or {}), "x": x, "y": y}.items():
        object.__setattr__(result, name, value)
    return result


def _term(v: Any) -> vec2:
    """Return what is added to a vec2 or subtracted from one, as a plain vec2."""
    if isinstance(v, (int, float)):
        raise TypeError(
            f"a vec2 and a number cannot be added or subtracted: use vec2({v}, {v}), "
            "or change its .x or .y"
        )
    return vec2(v)


def _alias(name: str) -> Any:
    return property(lambda v: getattr(v, name), lambda v, value: setattr(v, name, value))


class vec3(Triple):
    """Three numbers, with the arithmetic and the copying rules of vec2.

    Args:
        x: The first, also called `.r`. Given alone, any three numbers to copy.
        y: The second, also called `.g`.
        z: The third, also called `.b`. With no arguments, all are zero.

    Example:
        >>> sum([vec3(1, 2, 3), vec3(3, 2, 1)]) / 2
        vec3(2.0, 2.0, 2.0)
    """

    __slots__ = ("x", "y", "z")

    r = _alias("x")
    g = _alias("y")
    b = _alias("z")

    def __init__(
        self,
        x: float | Iterable[float] = (0.0, 0.0, 0.0),
        y: float | None = None,
        z: float | None = None,
    ) -> None:
        parts: Any = x if y is None and z is None else (x, y, z)
        if type(parts) is not tuple:
            refuse_unordered(parts, "a vec3")
        try:
            self.x, self.y, self.z = map(number, parts)
        except _NOT_NUMBERS:
            raise TypeError(f"vec3 needs three numbers, not {reprlib.repr(parts)}") from None

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def _with(self, parts: Iterable[float]) -> Self:
        return type(self)(*parts)

    def _operand(self, other: Iterable[float]) -> Iterable[float]:
        if isinstance(other, int | float):
            raise TypeError(
                f"a vec3 and a number cannot be added or subtracted: "
                f"use vec3({other}, {other}, {other}), or change its .x, .y or .z"
            )
        return vec3(other)

    def getMagnitude(self) -> float:
        """Return the length."""
        return math.sqrt(self.getDotProduct(self))

    def getDotProduct(self, v: Iterable[float]) -> float:
        """Return the dot product with `v`."""
        other = vec3(v)
        return self.x * other.x + self.y * other.y + self.z * other.z

    def __repr__(self) -> str:
        return f"vec3({self.x!r}, {self.y!r}, {self.z!r})"
