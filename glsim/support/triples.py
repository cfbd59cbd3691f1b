"""What vec3 and RGB share, and the rules for numbers that vec2 follows too."""

from __future__ import annotations

import copy
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, Self

from glsim.support.members import Member

# Called when a vector or colour is divided by zero, so that the viewer can name the program's line.
on_zero_division: Callable[[], object] | None = None


def number(value: Any) -> float:
    """Return `value` as a float. Unlike float(), this refuses text."""
    return math.ldexp(value, 0)


def divide(numerator: float, denominator: float) -> float:
    """Divide as C++ does: by zero gives inf or NaN."""
    if denominator:
        return numerator / denominator
    return numerator * math.copysign(math.inf, denominator)


def divide_parts(parts: Iterable[float], divisor: float) -> list[float]:
    """Divide each part of a vector or colour."""
    if not divisor and on_zero_division is not None:
        on_zero_division()
    return [divide(part, divisor) for part in parts]


def deep_copy(value: Any, memo: dict[int, Any]) -> Any:
    """Do what copy.deepcopy does for an object that has no __deepcopy__."""
    return copy._reconstruct(value, memo, *value.__reduce_ex__(4))  # type: ignore[attr-defined]


def ambiguous(kind: str, sign: str, parts: str) -> TypeError:
    """Return the error for `a * b` or `a / b` between two vectors or colours."""
    each = ", ".join(f"a.{part} {sign} b.{part}" for part in parts)
    dot = "a.getDotProduct(b), or " if sign == "*" and kind != "RGB" else ""
    return TypeError(f"{kind} {sign} {kind} has no single meaning: use {dot}{kind}({each})")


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
        """Return what is added or subtracted, as three numbers."""
        raise NotImplementedError

    def _factor(self, sign: str, value: Any) -> float:
        if isinstance(value, Triple):
            is_color = hasattr(self, "a")
            raise ambiguous("RGB", sign, "rgb") if is_color else ambiguous("vec3", sign, "xyz")
        return number(value)

    def __set_name__(self, owner: type, name: str) -> None:
        setattr(owner, name, Member(name, self))

    def copy(self) -> Self:
        """Return a value that can change without changing this one."""
        return self._with(self)

    def __add__(self, other: Iterable[float]) -> Self:
        return self._with(map(operator.add, self, self._operand(other)))

    def __radd__(self, other: Iterable[float] | Literal[0]) -> Self:
        if type(other) is int and other == 0:  # sum() starts from 0.
            return self.copy()
        if isinstance(other, Triple):  # Compiled, a subclass on the right is asked first.
            return Triple.__add__(other, self)  # type: ignore[return-value]
        return Triple.__add__(self, other)  # type: ignore[operator]

    def __sub__(self, other: Iterable[float]) -> Self:
        return self._with(map(operator.sub, self, self._operand(other)))

    def __rsub__(self, other: Iterable[float]) -> Self:
        if isinstance(other, Triple):
            return Triple.__sub__(other, self)  # type: ignore[return-value]
        return -self + other

    def __mul__(self, factor: float) -> Self:
        return self._with(map(self._factor("*", factor).__mul__, self))

    def __rmul__(self, factor: float) -> Self:
        return Triple.__mul__(self, factor)

    def __truediv__(self, divisor: float) -> Self:
        return self._with(divide_parts(self, self._factor("/", divisor)))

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
