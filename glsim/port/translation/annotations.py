"""Types as Python's annotations spell them."""

from glsim.port import tree
from glsim.port.analysis.flows import Holder
from glsim.port.translation.context import Context

_SIMPLE = {
    "void": "None",
    "bool": "bool",
    "char": "str",
    "string": "str",
    "int": "int",
    "enum": "int",
    "float": "float",
    "duration": "float",
    "time_point": "float",
    "function": "Callable",
    "stream": "Stream",
    "pair": "Pair",
    "mt19937": "random.Random",
    "System": "fmod.System",
    "Sound": "fmod.Sound",
    "Channel": "fmod.Channel",
    **{name: name for name in tree.VECTORS},
}


def of_type(cx: Context, kind: tree.Type) -> str:
    if kind.record:
        return cx.names[kind.record]
    if kind.is_text:
        return "str"
    if kind.name == "pointer":
        if kind.item.name == "void":
            return "object"
        return of_type(cx, kind.item) if kind.item.is_object else "Ref"
    if kind.name in (*tree.SEQUENCES, *tree.SETS):
        return f"{'set' if kind.name in tree.SETS else 'list'}[{of_type(cx, kind.item)}]"
    if kind.name in tree.MAPS:
        return f"dict[{of_type(cx, kind.arguments[0])}, {of_type(cx, kind.item)}]"
    return _SIMPLE.get(kind.name, "object")


def of(cx: Context, holder: Holder) -> str:
    """The type of what a variable is given, or of what a function returns."""
    kind = holder.type if isinstance(holder, tree.Variable) else holder.result
    if kind.reference and holder in cx.facts.references.boxed:
        return "Ref"
    sources = cx.facts.flows.sources[holder]
    if kind.name == "pointer" and any(map(cx.facts.references.is_array, sources)):
        return "str" if kind.is_text else f"list[{of_type(cx, kind.item)}]"
    return of_type(cx, kind)
