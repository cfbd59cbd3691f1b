"""References to numbers, pairs, second constructors and destructors."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")


class Ref:
    """A number, string or pointer that others can change, as `.value`: C++'s `int&` or `int*`."""

    def __init__(self, value: Any) -> None:
        self._owner: Any = [value]
        self._key: Any = 0
        self._is_attribute = False

    @staticmethod
    def to(owner: Any, key: Any) -> Ref:
        """Refer to an attribute, `Ref.to(ball, "mass")`, or to an item, `Ref.to(scores, 3)`."""
        reference = Ref(None)
        reference._owner, reference._key = owner, key
        reference._is_attribute = isinstance(key, str) and not isinstance(owner, dict)
        reference.value  # noqa: B018  As in C++, this makes a map's entry, or fails at once.
        return reference

    @property
    def value(self) -> Any:
        return getattr(self._owner, self._key) if self._is_attribute else self._owner[self._key]

    @value.setter
    def value(self, value: Any) -> None:
        if self._is_attribute:
            setattr(self._owner, self._key, value)
        else:
            self._owner[self._key] = value

    def __eq__(self, other: object) -> bool:
        """Whether both refer to the same place."""
        return isinstance(other, Ref) and self._owner is other._owner and self._key == other._key

    def __hash__(self) -> int:
        return hash((id(self._owner), self._key))

    def __repr__(self) -> str:
        return f"Ref({self.value!r})"


@dataclass(order=True, unsafe_hash=True)
class Pair:
    """std::pair: like a tuple, but its two parts can be assigned."""

    first: Any
    second: Any

    def __iter__(self) -> Iterator[Any]:
        return iter((self.first, self.second))

    def copy(self) -> Pair:
        return Pair(self.first, self.second)


class constructor:
    """Marks a method as another constructor, besides __init__.

    `Ball.from_size(2)` makes a Ball. In a derived class's constructor, `super().from_size(2)` or
    `Ball.from_size.on(self, 2)` sets up the object that is being made.
    """

    def __init__(self, setup: Callable[..., None]) -> None:
        self._setup = setup

    def __get__(self, instance: object, owner: type[Any]) -> Any:
        if instance is not None:
            return self._setup.__get__(instance)

        def make(*arguments: Any) -> Any:
            new = object.__new__(owner)
            self._setup(new, *arguments)
            return new

        make.on = self._setup  # type: ignore[attr-defined]
        return make


def delete(pointer: Any) -> None:
    """Run an object's destructor, its `destroy()`. Deleting None does nothing."""
    if pointer is not None:
        pointer.destroy()


def shared(pointer: T) -> T:
    """Have an object's `destroy()` run when the last name for it goes, as with std::shared_ptr."""
    if hasattr(pointer, "destroy"):
        kind: Any = type(pointer)
        pointer.__class__ = _self_destroying(kind)
    return pointer


@cache
def _self_destroying(base: type[Any]) -> type[Any]:
    def __del__(self: Any, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_finalizing():
            self.destroy()

    return type(base.__name__, (base,), {"__del__": __del__})
