"""Short texts for a program's values, made without running any of its code."""

from collections import deque
from enum import Enum
from itertools import islice
from types import MemberDescriptorType, ModuleType
from typing import Any

import numpy as np
from pyglm import glm

from glsim.colors import RGB
from glsim.support.members import Member
from glsim.vectors import vec2, vec3

_ITEMS_SHOWN, _LONGEST_TEXT = 4, 60
_COLLECTIONS = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]", dict: "{}"}
_VECTORS = (RGB, vec2, vec3, glm.vec2, glm.vec3)


def members_of(owner: object) -> dict[str, Any]:
    """Return an object's data: its own, then what it takes from its classes."""
    try:
        found = dict(object.__getattribute__(owner, "__dict__"))
    except AttributeError:
        found = {}
    for kind in type(owner).__mro__:
        if kind.__module__ in ("builtins", "glsim.game"):
            continue
        for name, value in vars(kind).items():
            if type(value) is Member:
                found.setdefault(name, value.__get__(None, kind))
            elif type(value) is MemberDescriptorType:
                try:
                    found.setdefault(name, value.__get__(owner))
                except AttributeError:  # a slot that was never filled
                    continue
            elif is_data(value):
                found.setdefault(name, value)
    hidden = ("__", "_Game2D__", "_abc_")
    return {name: value for name, value in found.items() if not str(name).startswith(hidden)}


def is_data(value: object) -> bool:
    kind = type(value)
    return not (hasattr(kind, "__get__") or callable(value) or issubclass(kind, ModuleType))


def summary(value: Any, depth: int = 1) -> str:
    """Describe a value in a line. `depth` is how many levels of its contents to show."""
    kind = type(value)  # isinstance() would ask the object for its __class__.
    if issubclass(kind, Enum):
        return f"{kind.__name__}.{vars(value).get('_name_')}"
    if value is None or issubclass(kind, bool | np.bool_):
        return str(value)
    if issubclass(kind, int):
        return int.__repr__(value) if int.bit_length(value) < 200 else "a huge int"
    if issubclass(kind, float):
        return float.__format__(value, ".6g")
    if issubclass(kind, np.number):
        return f"{value:.6g}"
    if issubclass(kind, str):
        text = str.__getitem__(value, slice(_LONGEST_TEXT + 1))
        return repr(text[:_LONGEST_TEXT]) + "..." * (len(text) > _LONGEST_TEXT)
    if issubclass(kind, np.ndarray):
        array = np.asarray(value)
        first = _listed([summary(item, 0) for item in array.flat[:_ITEMS_SHOWN]], array.size)
        return f"{array.dtype} array {array.shape}" + f": {first}" * bool(depth)
    for base in kind.__mro__:
        if base in _VECTORS:
            parts = (base.__getitem__(value, index) for index in range(base.__len__(value)))
            return f"{kind.__name__}({', '.join(summary(part, 0) for part in parts)})"
        if base in _COLLECTIONS:
            return _collection(value, base, depth)
    if not depth or not (members := members_of(value)):
        return kind.__name__
    shown = [f"{name}={summary(members[name], 0)}" for name in islice(members, _ITEMS_SHOWN)]
    return f"{kind.__name__}({_listed(shown, len(members))})"


def _collection(value: Any, base: Any, depth: int) -> str:
    count = base.__len__(value)
    if not depth:
        return f"{type(value).__name__} of {count:,}"
    if base is dict:
        pairs = islice(dict.items(value), _ITEMS_SHOWN)
        items = [f"{summary(key, 0)}: {summary(item, 0)}" for key, item in pairs]
    else:
        items = [summary(item, 0) for item in islice(base.__iter__(value), _ITEMS_SHOWN)]
    listed = _COLLECTIONS[base][0] + _listed(items, count) + _COLLECTIONS[base][1]
    return f"{count:,} items: {listed}" if count > _ITEMS_SHOWN else listed


def _listed(items: list[str], count: int) -> str:
    return ", ".join(items + ["..."] * (count > len(items)))
