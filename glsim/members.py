"""C++'s rule for members: each object has its own, and assigning to one copies."""

from collections.abc import Callable
from typing import Any


class Member:
    """What a vector or colour becomes when it is declared in a class body."""

    __slots__ = ("_copy_of", "_default", "_name")

    def __init__(self, name: str, default: object, copy_of: Callable[[Any], object]) -> None:
        self._name = name
        self._copy_of = copy_of
        self._default = copy_of(default)

    def __get__(self, instance: object, owner: type | None = None) -> object:
        if instance is None:
            return self._default
        try:
            return instance.__dict__[self._name]
        except KeyError:
            return instance.__dict__.setdefault(self._name, self._copy_of(self._default))
        except AttributeError:  # A class with __slots__ can only use it as a constant.
            return self._copy_of(self._default)

    def __set__(self, instance: object, value: object) -> None:
        try:
            instance.__dict__[self._name] = self._copy_of(value)
        except TypeError:
            raise TypeError(
                f"{type(instance).__name__}.{self._name} is declared as "
                f"{type(self._default).__name__} and cannot hold {value!r}"
            ) from None
