"""The types that the porter knows. Any other is UNKNOWN, and making one is refused."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from glsim.port.tree import Record


class Tag(Enum):
    """What kind of thing a type is. The value is its name in the stubs."""

    VOID = "void"
    BOOL = "bool"
    CHAR = "char"
    INT = "int"
    FLOAT = "float"
    ENUM = "enum"
    POINTER = "pointer"
    FUNCTION = "function"
    RECORD = "record"
    STRING = "string"
    STREAM = "stream"
    MANIPULATOR = "manipulator"
    VEC2 = "vec2"
    VEC3 = "vec3"
    RGB = "RGB"
    ARRAY = "array"
    VECTOR = "vector"
    DEQUE = "deque"
    LIST = "list"
    QUEUE = "queue"
    STACK = "stack"
    PRIORITY_QUEUE = "priority_queue"
    MAP = "map"
    UNORDERED_MAP = "unordered_map"
    SET = "set"
    UNORDERED_SET = "unordered_set"
    TUPLE = "tuple"  # a pair too
    BITSET = "bitset"
    ITERATOR = "iterator"
    REVERSE_ITERATOR = "reverse_iterator"
    KEY_ITERATOR = "key_iterator"
    REVERSE_KEY_ITERATOR = "reverse_key_iterator"
    GREATER = "greater"
    LESS = "less"
    DURATION = "duration"
    TIME_POINT = "time_point"
    TM = "tm"
    MT19937 = "mt19937"
    RANDOM_DEVICE = "random_device"
    DISTRIBUTION = "distribution"
    SYSTEM = "System"
    SOUND = "Sound"
    CHANNEL = "Channel"
    UNKNOWN = "unknown"


NUMBERS = (Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.ENUM, Tag.CHAR)
VECTORS = (Tag.VEC2, Tag.VEC3, Tag.RGB)
SEQUENCES = (Tag.ARRAY, Tag.VECTOR, Tag.DEQUE, Tag.LIST, Tag.QUEUE, Tag.STACK, Tag.PRIORITY_QUEUE)
MAPS = (Tag.MAP, Tag.UNORDERED_MAP)
SETS = (Tag.SET, Tag.UNORDERED_SET)
KEY_ITERATORS = (Tag.KEY_ITERATOR, Tag.REVERSE_KEY_ITERATOR)
ITERATORS = (Tag.ITERATOR, Tag.REVERSE_ITERATOR, *KEY_ITERATORS)
CONTAINERS = (*SEQUENCES, *MAPS, *SETS)
FMOD = (Tag.SYSTEM, Tag.SOUND, Tag.CHANNEL)
_STATEFUL = {Tag.RECORD, Tag.STREAM, Tag.MT19937}
_OBJECTS = {Tag.TUPLE, *_STATEFUL, *FMOD, *VECTORS, *CONTAINERS}


@dataclass(frozen=True)
class Type:
    """A C++ type. Two that differ only in `const` or `&` are equal."""

    tag: Tag
    arguments: tuple[Type, ...] = ()  # an iterator's are its container and its item
    size: int = 0  # a number's bits, an array's length, a duration's ticks per second
    unsigned: bool = False
    record: Record | None = None
    owner: Literal["", "unique", "shared"] = ""  # of a smart pointer
    spelling: str = ""  # which stream, distribution or unknown type it is
    order: Type | None = None  # the comparison that a map, a set or a priority queue was given
    reference: bool = field(default=False, compare=False)
    const: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        """As a message or a name calls it."""
        return self.record.name if self.record else self.spelling or self.tag.value

    @property
    def item(self) -> Type:
        """What a pointer points to, or a container holds."""
        return self.arguments[-1] if self.arguments else VOID

    @property
    def is_object(self) -> bool:
        """Whether Python can change it in place, so that sharing it differs from copying it."""
        return self.tag in _OBJECTS

    @property
    def has_state(self) -> bool:
        return self.tag in _STATEFUL

    @property
    def is_descending(self) -> bool:
        return self.order is not None and self.order.tag is Tag.GREATER

    @property
    def is_text(self) -> bool:
        return self.tag is Tag.STRING or (self.tag is Tag.POINTER and self.item.tag is Tag.CHAR)

    @property
    def value(self) -> Type:
        return replace(self, reference=False, const=False)


VOID = Type(Tag.VOID)
BOOL = Type(Tag.BOOL)
CHAR = Type(Tag.CHAR, size=8)
INT = Type(Tag.INT, size=32)
FLOAT = Type(Tag.FLOAT, size=32)
SIZE = Type(Tag.INT, size=64, unsigned=True)
STRING = Type(Tag.STRING)


def pointer_to(item: Type) -> Type:
    return Type(Tag.POINTER, (item.value,))


def within(kind: Type, through_owners: bool = False) -> list[Type]:
    """The type, and those of all that a value of it holds: fields, bases and items."""
    found = [kind]
    for part in found:
        inner = list(part.arguments) if part.is_object or (through_owners and part.owner) else []
        if part.record:
            inner = part.record.part_types
        found += [held for held in inner if held not in found and not held.reference]
    return found
