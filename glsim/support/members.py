"""C++'s rule for members: each object has its own, and assigning to one copies."""

from typing import Any

from glsim.support import no_cython as cython
from glsim.support.ordering import refuse_unordered

if not cython.compiled:  # Only compiled code calls it: members.pxd has it in C.
    stored: Any = None


class Member:
    """What a vector or colour becomes when it is declared in a class body."""

    __slots__ = ("_default", "_kind", "_name")

    def __init__(self, name: str, default: Any) -> None:
        self._name = name
        self._kind = type(default)
        self._default = default.copy()

    def __get__(self, instance: object, owner: type | None) -> object:
        if instance is None:
            return self._default
        if cython.compiled and (value := stored(instance, self._name)) is not None:
            return value
        try:
            return instance.__dict__[self._name]
        except (KeyError, AttributeError):
            return self._first_read(instance)

    def _first_read(self, instance: object) -> object:
        """Give the instance its own copy of the default."""
        try:
            return instance.__dict__.setdefault(self._name, self._default.copy())
        except AttributeError:  # A class with __slots__ can only use it as a constant.
            return self._default.copy()

    def __set__(self, instance: object, value: Any) -> None:
        try:
            copy = value.copy() if type(value) is self._kind else self._kind(value)
            instance.__dict__[self._name] = copy
        except TypeError:
            refuse_unordered(value, f"{type(instance).__name__}.{self._name}")
            raise TypeError(
                f"{type(instance).__name__}.{self._name} is declared as "
                f"{self._kind.__name__} and cannot hold {value!r}"
            ) from None

    def __delete__(self, instance: object) -> None:
        raise AttributeError(f"{type(instance).__name__}.{self._name} cannot be deleted")


def declared_members(kind: type) -> dict[str, Any]:
    """Return the vectors and colours that a class or its bases declare, with their defaults."""
    attributes: dict[str, Any] = {}
    for base in reversed(kind.__mro__):
        attributes.update(vars(base))
    return {
        name: member.__get__(None, kind)
        for name, member in attributes.items()
        if issubclass(type(member), Member)  # isinstance() could run the program's __class__.
    }
