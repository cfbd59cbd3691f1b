"""Refusing sets and dicts where order matters. C++'s `{x, y}` is a set in Python."""

import reprlib
from collections.abc import Mapping


class UnorderedError(TypeError):
    """A set or a dict was given where the order of the values matters."""


def refuse_unordered(value: object, what: str) -> None:
    """Raise UnorderedError if `value` is a set or a dict. `what` names it: "drawLine: the end"."""
    if isinstance(value, (set, frozenset)):
        raise UnorderedError(
            f"{what} cannot be the set {reprlib.repr(value)}, because a set has no order: "
            "write ( ) or [ ] in place of { }"
        ) from None
    if isinstance(value, Mapping):
        cure = "give its values in a list, such as list(d.values())"
        if not value:  # C++'s way to write zero
            cure = "write the values in ( ) or [ ] in place of { }"
        raise UnorderedError(f"{what} cannot be the dict {reprlib.repr(value)}: {cure}") from None
