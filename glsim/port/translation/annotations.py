"""Types as Python's annotations spell them."""

from glsim.port.analysis.flows import Holder, type_of
from glsim.port.translation.context import Context
from glsim.port.types import ITERATORS, MAPS, SEQUENCES, SETS, VECTORS, Tag, Type

_SIMPLE = {
    Tag.VOID: "None",
    Tag.BOOL: "bool",
    Tag.CHAR: "str",
    Tag.STRING: "str",
    Tag.INT: "int",
    Tag.ENUM: "int",
    Tag.FLOAT: "float",
    Tag.DURATION: "float",
    Tag.TIME_POINT: "float",
    Tag.FUNCTION: "Callable",
    Tag.STREAM: "Stream",
    Tag.BITSET: "int",
    Tag.PRIORITY_QUEUE: "PriorityQueue",
    **dict.fromkeys(ITERATORS, "Iterator"),
    Tag.MT19937: "random.Random",
    Tag.SYSTEM: "fmod.System",
    Tag.SOUND: "fmod.Sound",
    Tag.CHANNEL: "fmod.Channel",
    **{tag: tag.value for tag in VECTORS},
}


def of_type(cx: Context, kind: Type) -> str:
    if kind.record:
        return cx.names[kind.record]
    if kind.is_text:
        return "str"
    if kind.tag is Tag.POINTER:
        if kind.item.tag is Tag.VOID:
            return "object"
        return of_type(cx, kind.item) if kind.item.is_object else "Ref"
    if kind.tag is Tag.DISTRIBUTION:
        return f"std.{kind.spelling}"
    if kind.tag is Tag.TUPLE:
        return "Pair" if len(kind.arguments) == 2 else "Tuple"
    if kind.tag in (*SEQUENCES, *SETS) and kind.tag not in _SIMPLE:
        return f"{'set' if kind.tag in SETS else 'list'}[{of_type(cx, kind.item)}]"
    if kind.tag in MAPS:
        return f"dict[{of_type(cx, kind.arguments[0])}, {of_type(cx, kind.item)}]"
    return _SIMPLE.get(kind.tag, "object")


def of(cx: Context, holder: Holder) -> str:
    """The type of what a variable is given, or of what a function returns."""
    kind = type_of(holder)
    if kind.reference and holder in cx.facts.references.boxed:
        return "Ref"
    sources = cx.facts.flows.sources[holder]
    if kind.tag is Tag.POINTER and any(map(cx.facts.pointers.is_array, sources)):
        return "str" if kind.is_text else f"list[{of_type(cx, kind.item)}]"
    return of_type(cx, kind)
