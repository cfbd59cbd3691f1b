"""Copies of a program's values for the inspector, made without running any of its code."""

import sys
from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from itertools import islice
from pathlib import PurePath
from types import MemberDescriptorType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from glsim.colors import RGB
from glsim.support.members import Member
from glsim.support.stack import is_program_module
from glsim.vectors import vec2, vec3

MOST_ITEMS = 1000  # of one list
_MOST_VALUES = 200_000  # in one frame. What lies deeper cannot be opened.
_ITEMS_IN_A_LINE, _LONGEST_TEXT = 4, 60
_SMALL_ARRAY = 64  # elements. A larger one is copied once a frame.
_COLLECTIONS = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]", dict: "{}"}
_VECTORS = (RGB, vec2, vec3, glm.vec2, glm.vec3)
_MUTABLE = (list, dict, set, deque, np.ndarray, vec2)
_HIDDEN = ("__", "_Game2D__", "_abc_")

Label = str | int  # a name, or an index


class _Unassigned:
    """Stands for a member that is declared, but has no value."""


UNASSIGNED = _Unassigned()


@dataclass(frozen=True, slots=True)
class Value:
    """One row of the inspector."""

    text: str
    numbers: tuple[float, ...] = ()  # what a click plots
    identity: int = 0  # leads to its contents in the Heap
    length: int | None = None
    array: NDArray[Any] | None = None
    note: str = ""


Rows = dict[Label, Value]


class Heap:
    """The contents of one frame's objects and lists, as they are when `finish` is called."""

    def __init__(self) -> None:
        self.nbytes = 0
        self._contents: dict[int, Rows] = {}
        self._holders: Counter[int] = Counter()  # how many objects have each value as a member
        self._seen: dict[int, object] = {}  # Held, so that no identity is used twice.
        self._waiting: deque[object] = deque()
        self._arrays: dict[int, NDArray[Any]] = {}

    def value(self, thing: Any) -> Value:
        kind = type(thing)
        if numbers := numbers_of(thing):
            identity = self._remember(thing) if issubclass(kind, _MUTABLE) else 0
            return Value(summary(thing), numbers, identity)
        if issubclass(kind, np.ndarray):
            return replace(_array_value(self._copy_of(thing)), identity=self._remember(thing))
        if _collection_base(kind) or _has_members(kind):
            return Value(summary(thing), (), self._remember(thing), _length(thing))
        return Value(summary(thing))

    def rows(self, things: dict[Label, Any]) -> Rows:
        return {label: self.value(thing) for label, thing in things.items()}

    def members(self, owner: object) -> Rows:
        self._remember(owner)
        members, own = members_of(owner), _own_members(owner)
        rows = self.rows(members)
        for name, member in members.items():
            if name not in own and issubclass(type(member), (list, dict, set, deque, np.ndarray)):
                rows[name] = replace(rows[name], note=f"shared by every {type(owner).__name__}")
        return rows

    def finish(self) -> None:
        """Copy the contents, and let go of the program's objects."""
        count = 0
        while self._waiting and count < _MOST_VALUES:
            thing = self._waiting.popleft()
            if _collection_base(type(thing)):
                self._contents[id(thing)] = self.rows(children_of(thing))
            elif _has_members(type(thing)):
                rows = self._contents[id(thing)] = self.members(thing)
                self._holders.update({row.identity for row in rows.values()})
            count += len(self._contents.get(id(thing), ()))
        mutable = {key for key, thing in self._seen.items() if issubclass(type(thing), _MUTABLE)}
        self._holders = Counter({key: n for key, n in self._holders.items() if key in mutable})
        self.nbytes += 200 * count
        self._seen, self._waiting, self._arrays = {}, deque(), {}

    def contents(self, value: Value) -> Rows:
        """Return what opening that row shows."""
        if value.array is not None:
            count = min(value.length or 0, MOST_ITEMS)
            return {index: _array_value(value.array[index]) for index in range(count)}
        return self._contents.get(value.identity, {})

    def item(self, value: Value, index: int) -> Value | None:
        if value.array is not None:
            return _array_value(value.array[index])
        return self.contents(value).get(index)

    def note_on(self, value: Value) -> str:
        holders = self._holders[value.identity]
        return value.note or (f"shared by {holders} objects" if holders > 1 else "")

    def _remember(self, thing: object) -> int:
        if id(thing) not in self._seen:
            self._seen[id(thing)] = thing
            self._waiting.append(thing)
        return id(thing)

    def _copy_of(self, array: NDArray[Any]) -> NDArray[Any]:
        if array.dtype.hasobject:  # Its items are the program's, and cannot leave its process.
            return np.reshape([summary(item, 0) for item in array.flat], array.shape)
        if array.size <= _SMALL_ARRAY or id(array) not in self._arrays:
            self._arrays[id(array)] = np.array(array)
            self.nbytes += array.nbytes
        return self._arrays[id(array)]


def _array_value(array: Any) -> Value:
    if not np.ndim(array) or (numbers := numbers_of(array)):
        return Value(summary(array), numbers_of(array))
    return Value(summary(array), numbers, length=len(array), array=array)


def numbers_of(thing: Any) -> tuple[float, ...]:
    """Return the parts of a number or a vector, and nothing for any other value."""
    kind = type(thing)  # isinstance() would ask the object for its __class__.
    if issubclass(kind, float):
        return (float.__float__(thing),)
    if issubclass(kind, int) and not issubclass(kind, Enum):
        return (int.__float__(thing),) if int.bit_length(thing) < 1000 else ()
    if issubclass(kind, np.ndarray | np.generic):
        array = np.asarray(thing)
        short = array.dtype.kind in "biuf" and array.shape in ((), (2,), (3,))
        return tuple(array.astype(float).reshape(-1).tolist()) if short else ()
    if base := _vector_base(kind):
        return tuple(part for item in _parts(thing, base) for part in numbers_of(item))
    return ()


def children_of(thing: Any) -> dict[Label, Any]:
    """Return an object's members, or the first items of a collection."""
    base = _collection_base(type(thing))
    if base is dict:
        return {f"[{summary(k, 0)}]": v for k, v in islice(dict.items(thing), MOST_ITEMS)}
    if base:
        return dict(enumerate(islice(base.__iter__(thing), MOST_ITEMS)))
    return members_of(thing) if _has_members(type(thing)) else {}


def child_of(thing: Any, label: Label) -> Any:
    if isinstance(label, int) and type(thing) in (list, np.ndarray):
        return thing[label] if label < (_length(thing) or 0) else None
    return children_of(thing).get(label)


def members_of(owner: object) -> dict[Label, Any]:
    """Return an object's data: its own, then what its classes give or declare."""
    found = _own_members(owner)
    for kind in type(owner).__mro__:
        if kind.__module__.startswith("glsim.physics"):
            found |= _properties(kind, owner)
            found = {name: v for name, v in found.items() if not str(name).startswith("_")}
        elif is_programs_class(kind):
            for label, value in _class_members(kind, owner).items():
                found.setdefault(label, value)
    return {name: value for name, value in found.items() if not str(name).startswith(_HIDDEN)}


def _properties(kind: type, owner: object) -> dict[Label, Any]:
    """These are glsim's own code, so they are safe to run."""
    found: dict[Label, Any] = {}
    for name, value in vars(kind).items():
        if type(value) is property:
            # A world may not record its hits, and a subclass may not have built it yet.
            with suppress(ValueError, AttributeError):
                found[name] = value.__get__(owner)
    return found


def _own_members(owner: object) -> dict[Label, Any]:
    try:
        found = dict(object.__getattribute__(owner, "__dict__"))
    except AttributeError:
        found = {}
    for kind in type(owner).__mro__:
        if "__slots__" not in vars(kind):
            continue
        for name, slot in vars(kind).items():
            if type(slot) is MemberDescriptorType:
                try:
                    found[name] = slot.__get__(owner)
                except AttributeError:
                    found[name] = UNASSIGNED
    return found


def _class_members(kind: type, owner: object) -> dict[Label, Any]:
    found: dict[Label, Any] = dict.fromkeys(_annotations(kind), UNASSIGNED)
    for name, value in vars(kind).items():
        if issubclass(type(value), Member):
            found[name] = value.__get__(None, kind).copy()
        elif is_data(value):
            found[name] = value
    for base in type(owner).__mro__[type(owner).__mro__.index(kind) + 1 :]:
        for label in found.keys() & vars(base).keys():
            if found[label] is UNASSIGNED:  # A base gives it its value.
                del found[label]
    return found


def _annotations(kind: type) -> dict[str, Any]:
    if sys.version_info >= (3, 14):  # They are computed on demand, and may name unknown classes.
        import annotationlib

        return annotationlib.get_annotations(kind, format=annotationlib.Format.FORWARDREF)
    return dict(vars(kind).get("__annotations__", {}))


def is_data(value: object) -> bool:
    kind = type(value)
    return not (hasattr(kind, "__get__") or callable(value) or issubclass(kind, ModuleType))


def is_programs_class(kind: type) -> bool:
    """A class from a file that was loaded by hand has no module to ask, and is the program's."""
    module = sys.modules.get(kind.__module__)
    return module is None or is_program_module(vars(module))


def _has_members(kind: type) -> bool:
    if issubclass(kind, Enum | str | bytes | int | float | _Unassigned):
        return False
    physics = kind.__module__.startswith("glsim.physics")
    return physics or kind is SimpleNamespace or is_programs_class(kind)


def _collection_base(kind: type) -> Any:
    return next((base for base in kind.__mro__ if base in _COLLECTIONS), None)


def _vector_base(kind: type) -> Any:
    return next((base for base in kind.__mro__ if base in _VECTORS), None)


def _parts(vector: Any, base: Any) -> list[Any]:
    return [base.__getitem__(vector, index) for index in range(base.__len__(vector))]


def _length(thing: Any) -> int | None:
    if issubclass(type(thing), np.ndarray):
        return len(thing) if thing.ndim else None
    base = _collection_base(type(thing))
    return base.__len__(thing) if base else None


def summary(value: Any, depth: int = 1) -> str:
    """Describe a value in a line. A number, vector or colour comes out as it would be typed."""
    kind = type(value)
    if issubclass(kind, Enum):
        return f"{kind.__name__}.{vars(value).get('_name_')}"
    if value is None or issubclass(kind, bool | np.bool_):
        return str(value)
    if value is UNASSIGNED:
        return "not assigned yet"
    if issubclass(kind, int):
        return int.__repr__(value) if int.bit_length(value) < 200 else "a huge int"
    if issubclass(kind, float | np.floating):
        text = format(numbers_of(value)[0], ".6g")
        return f"{text}.0" if text.lstrip("-").isdigit() else text
    if issubclass(kind, np.number) or kind is complex or kind is range:
        return str(value)
    if issubclass(kind, str):
        text = str.__getitem__(value, slice(_LONGEST_TEXT + 1))
        return repr(text[:_LONGEST_TEXT]) + ("..." if len(text) > _LONGEST_TEXT else "")
    if issubclass(kind, PurePath) and not is_programs_class(kind):
        return f"Path({str(value)!r})"
    if issubclass(kind, np.ndarray):
        return _array_summary(np.asarray(value), depth)
    if base := _vector_base(kind):
        parts = _parts(value, base)
        if base is RGB and (alpha := vars(RGB)["a"].__get__(value, RGB)) != 1.0:
            parts.append(alpha)
        return f"{kind.__name__}({', '.join(summary(part, 0) for part in parts)})"
    if base := _collection_base(kind):
        return _collection_summary(value, base, depth)
    if not (depth and _has_members(kind) and (members := members_of(value))):
        return kind.__name__
    shown = [f"{name}={summary(members[name], 0)}" for name in islice(members, _ITEMS_IN_A_LINE)]
    return f"{kind.__name__}({_listed(shown, len(members))})"


def _array_summary(array: NDArray[Any], depth: int) -> str:
    if not array.ndim:
        return summary(array[()], 0)
    if array.ndim == 1 and len(array) <= _ITEMS_IN_A_LINE:
        return f"[{', '.join(summary(item, 0) for item in array)}]"
    heading = f"{array.dtype} array {array.shape}"
    if not depth:
        return heading
    first = [summary(item, 0) for item in array.flat[:_ITEMS_IN_A_LINE]]
    return f"{heading}: {_listed(first, array.size)}"


def _collection_summary(value: Any, base: Any, depth: int) -> str:
    count = base.__len__(value)
    if not depth:
        return f"{type(value).__name__} of {count:,}"
    if base is dict:
        pairs = islice(dict.items(value), _ITEMS_IN_A_LINE)
        items = [f"{summary(key, 0)}: {summary(item, 0)}" for key, item in pairs]
    else:
        items = [summary(item, 0) for item in islice(base.__iter__(value), _ITEMS_IN_A_LINE)]
    listed = _COLLECTIONS[base][0] + _listed(items, count) + _COLLECTIONS[base][1]
    return f"{count:,} items: {listed}" if count > _ITEMS_IN_A_LINE else listed


def _listed(items: list[str], count: int) -> str:
    return ", ".join([*items, "..."] if count > len(items) else items)
