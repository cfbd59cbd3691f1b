"""Turns library calls into plainer nodes: operators, indexing, and assignments of results."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind

from glsim.port import tree, types
from glsim.port.reading import cursors, expressions, places
from glsim.port.reading.cursors import Unreadable
from glsim.port.shapes import constant, size_in_bytes, uncast
from glsim.port.types import ITERATORS, MAPS, SEQUENCES, SETS, VECTORS, Tag, Type

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader

_SYNONYMS = {
    "vector.push": "vector.push_back",
    "vector.emplace": "vector.emplace_back",
    "vector.top": "vector.back",
    "vector.cbegin": "begin",
    "vector.cend": "end",
    "string.length": "vector.size",
    "string.size": "vector.size",
    "string.empty": "vector.empty",
    "string.data": "string.c_str",
    "map.size": "vector.size",
    "set.size": "vector.size",
    "map.empty": "vector.empty",
    "set.empty": "vector.empty",
    "map.contains": "map.count",
    "set.contains": "map.count",
    "set.count": "map.count",
    "set.find": "map.find",
    "size": "vector.size",
    "printf_s": "printf",
    "scanf_s": "scanf",
    "strcpy_s": "strcpy",
    "_getch": "getch",
    "labs": "abs",
    "fabs": "abs",
    "fmin": "min",
    "fmax": "max",
    "stable_sort": "sort",
    "random_shuffle": "shuffle",
    "System.createStream": "System.createSound",
    "vec2.norm": "method:getMagnitude",
    "vec2.dot": "method:getDotProduct",
}
_FLOAT_VERSIONS = re.compile(
    r"(a?(?:sin|cos|tan)h?|atan2|exp|log\d*|sqrt|cbrt|fabs|floor|ceil|round|trunc|pow|fmod|hypot"
    r"|fmin|fmax|copysign)f"
)
_CHANGES_RECEIVER = [
    "push_back", "push_front", "pop", "pop_back", "pop_front", "clear", "resize", "assign", "erase",
    "insert", "emplace", "remove", "remove_if", "sort", "reverse", "fill", "swap", "seed", "reset",
    "release",
]  # fmt: skip
_READS_RANGE = [
    "find", "find_if", "count", "count_if", "any_of", "all_of", "none_of", "accumulate",
    "min_element", "max_element",
]  # fmt: skip
_CHANGES_RANGE = [
    "remove", "remove_if", "sort", "reverse", "fill", "fill_n", "iota", "unique", "shuffle",
    "for_each", "transform",
]  # fmt: skip
_TM = Type(Tag.TM)
_SUCCESS = "FMOD_OK"


def family(kind: Type) -> str:
    """The one name for containers that are the same thing in Python."""
    groups = {"vector": SEQUENCES, "map": MAPS, "set": SETS}
    return next(
        (name for name, members in groups.items() if kind.tag in members),
        str(kind) if kind.tag is Tag.UNKNOWN else kind.tag.value,
    )


def lower(reader: Reader, call: tree.LibraryCall, function: Cursor) -> tree.Expression:
    if call.name.startswith("operator"):
        return _operator(reader, call.name.removeprefix("operator").strip(), call)
    if single := _FLOAT_VERSIONS.fullmatch(call.name):
        call.name = single[1]
    call.name = _SYNONYMS.get(call.name, call.name)
    owner, _, method = call.name.rpartition(".")
    if method in ("begin", "end", "rbegin", "rend"):
        container = uncast(call.arguments[0])
        return tree.LibraryCall(call.type, method, [container], container=container)
    if call.name in ("make_unique", "make_shared", "vector.emplace_back"):
        return _emplace(reader, call, function)
    if owner == "string":
        return _string_method(reader, method, call)
    if owner in ("System", "Sound", "Channel") or call.name == "System_Create":
        return _fmod(reader, method, call)
    return _plainer(reader, call) or _with_effects(reader, owner, method, call)


def _plainer(reader: Reader, call: tree.LibraryCall) -> tree.Expression | None:
    kind, arguments = call.type, call.arguments
    match call.name, arguments:
        case "vector.at" | "map.at", [base, index]:
            return tree.Index(kind, base, index, checked=True)
        case "vector.front" | "vector.back", [base]:
            return tree.Index(
                kind, base, tree.Literal(types.INT, 0 if "front" in call.name else -1)
            )
        case "vec2.x" | "vec2.y", [base]:
            return tree.Member(kind, base, reader.library_variable(call.name[-1], types.FLOAT))
        case "pointer.get" | "static_pointer_cast" | "duration_cast" | "forward", [value]:
            return tree.Cast(kind, value)
        case "dynamic_pointer_cast", [value]:
            return tree.Cast(kind, value, "dynamic")
        case "pointer.reset", [target, *value]:
            new = value[0] if value else tree.Literal(target.type, None)
            return expressions.assignment(reader, "", target, new)
        case "move" | "pointer.release", [value]:
            return tree.Cast(kind, value, "move")
        case "make_pair", _:
            pairs = zip(arguments, kind.arguments, strict=True)
            return tree.Construct(kind, [places.convert(value, side) for value, side in pairs])
        case "next" | "prev", [iterator, *steps] if iterator.type.tag is not Tag.KEY_ITERATOR:
            step = steps[0] if steps else tree.Literal(types.INT, 1)
            return tree.Binary(kind, "+" if call.name == "next" else "-", iterator, step)
        case "advance", [iterator, steps] if iterator.type.tag is not Tag.KEY_ITERATOR:
            return expressions.assignment(reader, "+", iterator, steps)
        case "glColor3fv" | "glVertex2fv", [given] if isinstance(uncast(given), tree.AddressOf):
            first = uncast(given).children[0]  # &color[0] is all of the colour
            if not isinstance(first, tree.Index) or constant(first.index) != 0:
                raise Unreadable(f"{call.name}() with this address")
            return tree.LibraryCall(kind, call.name, [first.base])
        case "copy", [first, last, tree.LibraryCall(name="back_inserter", arguments=[target])]:
            end = tree.LibraryCall(first.type, "end", [target], container=target)
            return tree.LibraryCall(kind, "vector.insert", [target, end, first, last], [target])
        case "time", [given] if isinstance(uncast(given), tree.AddressOf):
            now = tree.LibraryCall(kind, "time", [])
            return expressions.assignment(reader, "", places.dereference(reader, given), now)
        case "localtime" | "localtime_s", [*target, seconds]:
            calendar = tree.LibraryCall(_TM, "localtime", [places.dereference(reader, seconds)])
            if not target:
                return tree.New(kind, calendar)
            filled = places.dereference(reader, target[0])
            return _then(
                expressions.assignment(reader, "", filled, calendar), tree.Literal(kind, 0)
            )
        case "memcpy", [target, source, size]:
            target, source = uncast(target), uncast(source)
            if target.type != source.type or constant(size) != size_in_bytes(target.type):
                raise Unreadable("memcpy() that does not copy a whole array of numbers")
            return expressions.assignment(reader, "", target, source)
        case "distance", [first, last]:
            return tree.Binary(kind, "-", last, first)
        case "getline", [stream, target, *delimiter]:
            return _read_into(reader, stream, target, "stream.getline", delimiter)
        case "stream.getline", [stream, target, _, *delimiter]:
            return _read_into(reader, stream, uncast(target), "stream.getline", delimiter)
        case "stream.get", [stream, target]:
            return _read_into(reader, stream, target, "stream.get_char", [])
        case "scanf", [_, *targets]:
            return _scan(reader, call, targets)
        case "strcpy" | "strcat", [target, source]:
            return _write_text(reader, target, source, "+" if call.name == "strcat" else "")
        case "sprintf" | "sprintf_s" | "snprintf", [target, *rest]:
            text = tree.LibraryCall(types.STRING, "format", rest[rest[0].type.tag is Tag.INT :])
            return _write_text(reader, target, text, "")
    return None


def _with_effects(
    reader: Reader, owner: str, method: str, call: tree.LibraryCall
) -> tree.Expression:
    """Note what a call changes, and the container that its iterators point into."""
    arguments = call.arguments
    if call.name == "vector.pop":
        call.name = "vector.pop_back" if arguments[0].type.tag is Tag.STACK else "vector.pop_front"
    if owner:
        call.container = arguments[0] if call.type.tag in ITERATORS else None
        if method in _CHANGES_RECEIVER and owner != "stream":
            call.changes = arguments[: 2 if method == "swap" else 1]
    elif method in _READS_RANGE or method in _CHANGES_RANGE:
        call.container = places.container_of(reader, arguments[0])
        call.changes = [call.container] if method in _CHANGES_RANGE else []
    elif method == "swap":
        call.changes = arguments
    elif method == "memset":
        call.changes = [uncast(arguments[0])]
    return call


def _operator(reader: Reader, symbol: str, call: tree.LibraryCall) -> tree.Expression:
    kind, (first, *rest) = call.type, call.arguments
    if symbol.startswith('""'):
        return places.convert(first, kind)
    if symbol == "bool":
        return tree.Cast(kind, first)
    if symbol == "->":
        return places.address_of(places.dereference(reader, first))
    if symbol in ("++", "--"):
        return expressions.apply_unary(reader, "x" * len(rest) + symbol, kind, first)
    if symbol == "[]" or (symbol == "()" and first.type.tag is Tag.VEC2):
        return tree.Index(kind, uncast(first), rest[0])
    if symbol == "()":
        return tree.LibraryCall(kind, f"{first.type}.call", call.arguments)
    if not rest:
        operand = tree.Cast(types.BOOL, first) if symbol == "!" else first
        return expressions.apply_unary(reader, symbol, kind, operand)
    if symbol == "<<":
        earlier = uncast(first)
        is_chain = isinstance(earlier, tree.LibraryCall) and earlier.name == "stream.write"
        items = (
            earlier.arguments if isinstance(earlier, tree.LibraryCall) and is_chain else [earlier]
        )
        return tree.LibraryCall(kind, "stream.write", [*items, rest[0]])
    if symbol == ">>":
        target = uncast(rest[0])
        return _read_into(reader, first, target, "stream.read", [])
    if symbol.endswith("=") and symbol not in ("==", "!=", "<=", ">="):
        return expressions.assignment(reader, symbol[:-1], _assigned(first), rest[0])
    return tree.Binary(kind, symbol, first, rest[0])


def _assigned(target: tree.Expression) -> tree.Expression:
    """An RGB that uses vec3's `+=` is still an RGB."""
    return uncast(target) if target.type.tag in VECTORS else target


def _emplace(reader: Reader, call: tree.LibraryCall, function: Cursor) -> tree.Expression:
    """Read the `new` in the stub's body, for which clang has chosen the constructor."""
    parameters = cursors.parameters(function)
    given = call.arguments[len(call.arguments) - len(parameters) :]
    creation = next(cursors.descendants(function, CursorKind.CXX_NEW_EXPR), None)
    if creation is None:
        raise Unreadable(f"{function.spelling} with these arguments")
    reader.aliases.update(zip(parameters, given, strict=True))
    new = reader.read(creation)
    if not isinstance(new, tree.New):
        return new
    if call.name != "vector.emplace_back":
        return tree.Cast(call.type, new)
    container = call.arguments[0]
    return tree.LibraryCall(types.VOID, "vector.push_back", [container, new.value], [container])


def _string_method(reader: Reader, method: str, call: tree.LibraryCall) -> tree.Expression:
    text, *rest = call.arguments
    if method == "c_str":
        return text
    if method in ("at", "front", "back"):
        index = rest[0] if rest else tree.Literal(types.INT, 0 if method == "front" else -1)
        return tree.Index(types.CHAR, text, index, checked=True)
    if method in ("append", "push_back"):
        return expressions.assignment(reader, "+", text, rest[0])
    if method == "clear":
        return expressions.assignment(reader, "", text, tree.Literal(types.STRING, ""))
    if method == "erase" and rest[0].type.tag is Tag.ITERATOR:
        call.name = "string.erase_range"
        call.arguments += [tree.Binary(rest[0].type, "+", rest[0], tree.Literal(types.INT, 1))]
        call.arguments = call.arguments[:3]
    if method in ("pop_back", "erase", "insert", "replace"):
        call.type = text.type
        return expressions.assignment(reader, "", text, call)
    return call


def _write_text(
    reader: Reader, target: tree.Expression, text: tree.Expression, symbol: str
) -> tree.Expression:
    if uncast(target).type.tag is not Tag.STRING:
        raise Unreadable("writing text through a char pointer")
    return expressions.assignment(reader, symbol, uncast(target), text)


def _then(first: tree.Expression, second: tree.Expression) -> tree.Expression:
    return tree.Binary(second.type, ",", first, second)


def _read_into(
    reader: Reader,
    stream: tree.Expression,
    target: tree.Expression,
    name: str,
    extra: list[tree.Expression],
) -> tree.Expression:
    """`stream >> x` is `x = stream.read(x), stream`."""
    stream = uncast(stream)
    if isinstance(stream, tree.Binary):
        return _then(stream.left, _read_into(reader, stream.right, target, name, extra))
    value = tree.LibraryCall(target.type, name, [stream, target, *extra])
    return _then(expressions.assignment(reader, "", target, value), stream)


def _scan(
    reader: Reader, call: tree.LibraryCall, targets: list[tree.Expression]
) -> tree.Expression:
    pattern = uncast(call.arguments[0])
    text = pattern.value if isinstance(pattern, tree.Literal) else None
    if not isinstance(text, str) or not re.fullmatch(r"(\s*%l*[dfsu]| %c)+", text):
        raise Unreadable("scanf with this format")
    kind = Type(Tag.STREAM, spelling="istream")
    stream: tree.Expression = tree.Name(kind, reader.library_variable("cin", kind))
    for target in map(uncast, targets):
        if target.type.tag is not Tag.INT:
            place = target if target.type.tag is Tag.STRING else places.dereference(reader, target)
            stream = _read_into(reader, stream, place, "stream.read", [])
    return _then(stream, tree.Literal(types.INT, text.count("%")))


def _fmod(reader: Reader, method: str, call: tree.LibraryCall) -> tree.Expression:
    """Every call succeeds, and its last argument, if that is an address, receives its result."""
    success = tree.Name(call.type, reader.library_variable(_SUCCESS, call.type))
    if method in ("init", "update", "close") or call.name == "Sound.release":
        return success
    if not method.startswith(("System_Create", "createSound", "playSound", "get", "is")):
        return _then(call, success)
    output = uncast(call.arguments.pop())
    if isinstance(output, tree.Literal):
        return _then(call, success)
    target = places.dereference(reader, output)
    call.type = target.type
    return _then(expressions.assignment(reader, "", target, call), success)
