"""References to numbers, pairs, second constructors and destructors."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Self, TypeVar

from glsim.cpp import containers

T = TypeVar("T")
PART_NAMES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


class Ref:
    """A number, string or pointer that others can change, as `.value`: C++'s `int&` or `int*`."""

    def __init__(self, value: Any) -> None:
        self._owner: Any = [value]
        self._key: Any = 0
        self._is_attribute = False

    @staticmethod
    def to(owner: Any, key: Any) -> Ref:
        """Refer to an attribute, `Ref.to(ball, "mass")`, or to an item, `Ref.to(scores, 3)`."""
        if isinstance(owner, list):
            key = range(len(owner))[key]  # the last item now may not be the last later
            key = containers.Iterator(owner, key) if isinstance(owner, containers.List) else key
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
        return hash((id(self._owner), None if isinstance(self._owner, list) else self._key))

    def __repr__(self) -> str:
        return f"Ref({self.value!r})"


class _Parts:
    """Orders by `<` alone, as C++ does. Pointers have no order, and count as equal."""

    def __iter__(self) -> Iterator[Any]:
        return iter(vars(self).values())

    def __lt__(self, other: _Parts) -> bool:
        for mine, theirs in zip(self, other, strict=True):
            try:
                if mine < theirs or theirs < mine:
                    return bool(mine < theirs)
            except TypeError:
                continue
        return False

    def __le__(self, other: _Parts) -> bool:
        return not other < self

    def copy(self) -> Self:
        return type(self)(*self)


@dataclass(unsafe_hash=True)
class Pair(_Parts):
    """std::pair: like a tuple, but its two parts can be assigned."""

    first: Any
    second: Any


class Tuple(_Parts):
    """std::tuple: a Pair of up to eight parts, which go on with `third`, `fourth` and so on."""

    def __init__(self, *parts: Any) -> None:
        vars(self).update(zip(PART_NAMES[: len(parts)], parts, strict=True))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tuple) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"Tuple{tuple(self)}"


class constructor:
    """Marks a method as another constructor, besides __init__.

    `Ball.from_size(2)` makes a Ball. In a derived class's constructor, `super().from_size(2)` or
    `Ball.from_size.on(self, 2)` sets up the object that is being made.
    """

    def __init__(self, setup: Callable[..., None]) -> None:
        self._setup = setup

    def __get__(self, instance: object, owner: Any) -> Any:
        if instance is not None:
            return self._setup.__get__(instance)

        def make(*arguments: Any) -> Any:
            new = owner.__new__(owner)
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
