"""vec2 and vec3. They have no in-place operators, so `a += b` never changes an alias of `a`."""

from __future__ import annotations

import math
import operator
import reprlib
from collections.abc import Iterable, Iterator
from typing import Any, Literal, Self, TypeAlias

import numpy as np

from glsim.members import Member

PointLike: TypeAlias = Iterable[float]  # a vec2, a tuple, a glm.vec2 or a numpy pair

_new = object.__new__
_NOT_NUMBERS = (TypeError, ValueError)


def number(value: Any) -> float:
    """Return `value` as a float. Unlike float(), this refuses text."""
    return math.ldexp(value, 0)


def divide(numerator: float, denominator: float) -> float:
    """Divide as C++ does: by zero gives inf or NaN."""
    if denominator:
        return numerator / denominator
    return numerator * math.copysign(math.inf, denominator)


class vec2:
    """A position or direction: `vec2(x, y)`, `vec2()` for zero, or `vec2(pair)`."""

    __slots__ = ("x", "y")

    x: float
    y: float

    def __init__(self, x: float | PointLike = (0.0, 0.0), y: float | None = None) -> None:
        try:
            first, second = x if y is None else (x, y)  # type: ignore[misc]
            self.x = math.ldexp(first, 0)  # type: ignore[arg-type]
            self.y = math.ldexp(second, 0)
        except _NOT_NUMBERS:
            given = reprlib.repr(x if y is None else (x, y))
            raise TypeError(f"vec2 needs two numbers, x and y, not {given}") from None

    def __set_name__(self, owner: type, name: str) -> None:
        setattr(owner, name, Member(name, self))

    def copy(self) -> vec2:
        """Return a vector that can change without changing this one."""
        return _vec2(self.x, self.y)

    def getMagnitude(self) -> float:
        """Return the length."""
        return math.sqrt(self.x * self.x + self.y * self.y)

    def getDotProduct(self, v: PointLike) -> float:
        """Return the dot product with `v`."""
        other = v if type(v) is vec2 else vec2(v)
        return self.x * other.x + self.y * other.y

    def __add__(self, v: PointLike) -> vec2:
        if type(v) is vec2:
            return _vec2(self.x + v.x, self.y + v.y)
        if isinstance(v, np.ndarray):
            return NotImplemented
        return self + vec2(v)

    def __radd__(self, v: PointLike | Literal[0]) -> vec2:
        return self.copy() if v == 0 else self + v  # sum() starts from 0.

    def __sub__(self, v: PointLike) -> vec2:
        if type(v) is vec2:
            return _vec2(self.x - v.x, self.y - v.y)
        if isinstance(v, np.ndarray):
            return NotImplemented
        return self - vec2(v)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        """Act as a pair beside numpy's values. Arithmetic that gives one pair gives a vec2."""
        operands = (tuple(value) if isinstance(value, vec2) else value for value in inputs)
        result = getattr(ufunc, method)(*operands, **options)
        arithmetic = ufunc in (np.add, np.subtract, np.multiply) and "out" not in options
        return vec2(result) if arithmetic and result.shape == (2,) else result

    def __rsub__(self, v: PointLike) -> vec2:
        return vec2(v) - self

    def __mul__(self, factor: float) -> vec2:
        if type(factor) is not float:
            try:
                factor = number(factor)
            except TypeError:
                return NotImplemented
        return _vec2(self.x * factor, self.y * factor)

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> vec2:
        if type(divisor) is float and divisor:
            return _vec2(self.x / divisor, self.y / divisor)
        divisor = number(divisor)
        return _vec2(divide(self.x, divisor), divide(self.y, divisor))

    def __neg__(self) -> vec2:
        return _vec2(-self.x, -self.y)

    def __pos__(self) -> vec2:
        return self.copy()

    def __len__(self) -> int:
        return 2

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))

    def __getitem__(self, index: int) -> float:
        return (self.x, self.y)[index]

    def __setitem__(self, index: int, value: float) -> None:
        setattr(self, ("x", "y")[index], number(value))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, vec2 | tuple):
            return (self.x, self.y) == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:  # Dataclasses refuse an unhashable default.
        return hash((self.x, self.y))

    def __repr__(self) -> str:
        return f"vec2({self.x!r}, {self.y!r})"

    def __str__(self) -> str:
        return f"{self.x:g} {self.y:g}"

    def __format__(self, spec: str) -> str:
        return " ".join(format(part, spec or "g") for part in self)


def _vec2(x: float, y: float) -> vec2:
    """Build a vec2 from floats without the constructor's checks."""
    v = _new(vec2)
    v.x = x
    v.y = y
    return v


class Triple:
    """The arithmetic that vec3 and RGB share."""

    __slots__ = ()
    __array_ufunc__ = None  # Makes `numpy_number * v` one of ours, not an array.

    def __iter__(self) -> Iterator[float]:
        raise NotImplementedError

    def _with(self, parts: Iterable[float]) -> Self:
        """Return a value like this one that has these three parts."""
        raise NotImplementedError

    def _operand(self, other: Iterable[float]) -> Iterable[float]:
        return vec3(other)

    def __set_name__(self, owner: type, name: str) -> None:
        setattr(owner, name, Member(name, self))

    def copy(self) -> Self:
        """Return a value that can change without changing this one."""
        return self._with(self)

    def __add__(self, other: Iterable[float]) -> Self:
        return self._with(map(operator.add, self, self._operand(other)))

    __radd__ = __add__

    def __sub__(self, other: Iterable[float]) -> Self:
        return self._with(map(operator.sub, self, self._operand(other)))

    def __rsub__(self, other: Iterable[float]) -> Self:
        return -self + other

    def __mul__(self, factor: float) -> Self:
        return self._with(map(number(factor).__mul__, self))

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> Self:
        divisor = number(divisor)
        return self._with(divide(part, divisor) for part in self)

    def __neg__(self) -> Self:
        return self._with(-part for part in self)

    def __len__(self) -> int:
        return 3

    def __getitem__(self, index: int) -> float:
        return tuple(self)[index]

    def __setitem__(self, index: int, value: float) -> None:
        setattr(self, ("r", "g", "b")[index], number(value))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Triple | tuple):
            return tuple(self) == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __str__(self) -> str:
        return format(self)

    def __format__(self, spec: str) -> str:
        return " ".join(format(part, spec or "g") for part in self)


def _alias(name: str) -> Any:
    return property(lambda v: getattr(v, name), lambda v, value: setattr(v, name, value))


class vec3(Triple):
    """Three numbers, as `.x`, `.y`, `.z` or `.r`, `.g`, `.b`."""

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
        try:
            self.x, self.y, self.z = map(number, parts)
        except _NOT_NUMBERS:
            raise TypeError(f"vec3 needs three numbers, not {reprlib.repr(parts)}") from None

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def _with(self, parts: Iterable[float]) -> Self:
        return type(self)(*parts)

    def getMagnitude(self) -> float:
        """Return the length."""
        return math.sqrt(self.getDotProduct(self))

    def getDotProduct(self, v: Iterable[float]) -> float:
        """Return the dot product with `v`."""
        other = vec3(v)
        return self.x * other.x + self.y * other.y + self.z * other.z

    def __repr__(self) -> str:
        return f"vec3({self.x!r}, {self.y!r}, {self.z!r})"
