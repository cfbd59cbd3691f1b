"""Turns library calls into plainer nodes: operators, indexing, and assignments of results."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind

from glsim.port import library, tree, types
from glsim.port.reading import bitsets, calls, cursors, expressions, places
from glsim.port.reading.cursors import Unreadable
from glsim.port.shapes import clone, constant, is_call, named, size_in_bytes, uncast
from glsim.port.types import ITERATORS, MAPS, SEQUENCES, SETS, VECTORS, Tag, Type

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader

_SYNONYMS = {
    synonym: name
    for name, synonyms in {
        "vector.push_back": "vector.push",
        "vector.back": "vector.top",
        "vector.front": "priority_queue.top",
        "vector.size": "size string.length string.size map.size set.size priority_queue.size",
        "vector.empty": "empty string.empty map.empty set.empty priority_queue.empty",
        "vector.clear": "map.clear set.clear",
        "vector.reserve": "string.reserve",
        "string.c_str": "string.data",
        "map.count": "map.contains set.contains set.count",
        "map.find": "set.find",
        "map.erase": "set.erase",
        "map.lower_bound": "set.lower_bound",
        "map.upper_bound": "set.upper_bound",
        "swap": "vector.swap map.swap set.swap string.swap",
        "make_pair": "make_tuple",
        "printf": "printf_s",
        "scanf": "scanf_s",
        "strcpy": "strcpy_s",
        "getch": "_getch",
        "abs": "labs fabs",
        "min": "fmin",
        "max": "fmax",
        "sort": "stable_sort",
        "shuffle": "random_shuffle",
        "System.createSound": "System.createStream",
        "method:getMagnitude": "vec2.norm",
        "method:getDotProduct": "vec2.dot",
    }.items()
    for synonym in synonyms.split()
}

_EMPLACES = {
    **dict.fromkeys(["vector.emplace_back", "vector.emplace"], "vector.push_back"),
    "vector.emplace_front": "vector.push_front",
    "priority_queue.emplace": "priority_queue.push",
    "map.emplace": "map.insert",
    "set.emplace": "set.insert",
}
_FLOAT_VERSIONS = re.compile(
    r"(a?(?:sin|cos|tan)h?|atan2|exp|log\d*|sqrt|cbrt|fabs|floor|ceil|round|trunc|pow|fmod|hypot"
    r"|fmin|fmax|copysign)f"
)
_TM = Type(Tag.TM)


def family(kind: Type) -> str:
    """The one name for containers that are the same thing in Python."""
    if kind.tag in (Tag.UNKNOWN, Tag.PRIORITY_QUEUE):
        return str(kind)
    groups = {"vector": SEQUENCES, "map": MAPS, "set": SETS}
    return next((name for name, members in groups.items() if kind.tag in members), kind.tag.value)


def lower(reader: Reader, call: tree.LibraryCall, function: Cursor) -> tree.Expression:
    if call.name.startswith("operator"):
        return _operator(reader, call.name.removeprefix("operator").strip(), call)
    if single := _FLOAT_VERSIONS.fullmatch(call.name):
        call.name = single[1]
    call.name = _SYNONYMS.get(call.name, call.name)
    owner, _, method = call.name.rpartition(".")
    if method in ("begin", "end", "rbegin", "rend", "cbegin", "cend"):
        return _end(method.removeprefix("c"), call.type, uncast(call.arguments[0]))
    if call.name in ("make_unique", "make_shared", *_EMPLACES):
        return _emplace(reader, call, function)
    if call.name == "get":
        return places.part(call.arguments[0], function.get_template_argument_value(0))
    if owner == "string":
        return _string_method(reader, method, call)
    if owner == "bitset":
        return bitsets.method(method, call)
    if owner in ("System", "Sound", "Channel") or call.name == "System_Create":
        return _fmod(reader, method, call)
    return _on_items(reader, call) or _simplified(reader, call) or _with_container(reader, call)


def _end(name: str, kind: Type, container: tree.Expression) -> tree.Expression:
    return tree.LibraryCall(kind, name, [container], clone(container))


def _with_container(reader: Reader, call: tree.LibraryCall) -> tree.Expression:
    """Note the container that a call's iterators point into."""
    if library.record_of(call).on_range:
        call.container = places.container_of(reader, call.arguments[0])
    elif call.type.tag in ITERATORS and call.arguments:
        call.container = clone(call.arguments[0])
    return call


def _on_items(reader: Reader, call: tree.LibraryCall) -> tree.Expression | None:
    """The container calls and algorithms that are others put together."""

    def made(kind: Type, name: str, *arguments: tree.Expression) -> tree.Expression:
        return _with_container(reader, tree.LibraryCall(kind, name, list(arguments)))

    def whole(container: tree.Expression) -> list[tree.Expression]:
        kind = Type(Tag.ITERATOR, (container.type, container.type.item))
        return [_end(name, kind, clone(container)) for name in ("begin", "end")]

    kind = call.type
    match call.name, call.arguments:
        case "vector.pop", [container]:
            call.name += "_back" if container.type.tag is Tag.STACK else "_front"
        case "vector.push_back" | "vector.push_front", [container, item]:
            call.arguments[1] = places.loose(reader, item)
        case "vector.assign", [container, *given]:
            new = calls.construct(reader, container.type, given)
            return expressions.assignment(reader, "", container, new)
        case "vector.insert", [container, position, first, second]:
            items = calls.construct(
                reader, Type(Tag.VECTOR, (container.type.item,)), [first, second]
            )
            return made(kind, call.name, container, position, items)
        case "map.insert" | "set.insert", [container, first, last]:
            return made(
                kind,
                "map.update",
                container,
                calls.construct(reader, container.type, [first, last]),
            )
        case "vector.insert", [container, position, item] if item.type == container.type.item:
            call.arguments[2] = tree.Braces(
                Type(Tag.VECTOR, (item.type,)), [places.loose(reader, item)]
            )
        case "vector.fill", [container, item]:
            return made(kind, "fill", *whole(container), item)
        case "fill_n", [first, count, item]:
            return made(
                kind, "fill", first, tree.Binary(first.type, "+", clone(first), count), item
            )
        case "copy" | "copy_if" | "transform", [first, last, target, *function]:
            inner = uncast(target)
            wanted = Type(Tag.VECTOR, (target.type.item,))
            items = made(wanted, call.name if function else "of_range", first, last, *function)
            if not is_call(inner, "back_inserter"):
                return made(types.VOID, "overwrite", target, items)
            container = inner.arguments[0]
            return made(types.VOID, "vector.insert", container, whole(container)[1], items)
        case "next" | "prev", [iterator, *steps]:
            step = steps[0] if steps else tree.Literal(types.INT, 1)
            return places.stepped(reader, iterator, "+" if call.name == "next" else "-", step)
        case "advance", [iterator, steps]:
            return expressions.assignment(reader, "+", iterator, steps)
        case "distance", [first, last] if first.type.tag not in types.KEY_ITERATORS:
            return tree.Binary(kind, "-", last, first)
        case "swap", [first, second] if first.type.tag in ITERATORS:
            for side in (first, second):
                reader.loosen(named(side))
            call.arguments = [places.holder(first), places.holder(second)]
    return None


def _simplified(reader: Reader, call: tree.LibraryCall) -> tree.Expression | None:
    kind, arguments = call.type, call.arguments
    match call.name, arguments:
        case "vector.at" | "map.at", [base, index]:
            return tree.Index(kind, base, index, checked=True, throws=True)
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
            return calls.construct(reader, kind, arguments)
        case "glColor3fv" | "glVertex2fv", [given] if isinstance(uncast(given), tree.AddressOf):
            first = uncast(given).children[0]  # &color[0] is all of the colour
            if not isinstance(first, tree.Index) or constant(first.index) != 0:
                raise Unreadable(f"{call.name}() with this address")
            return tree.LibraryCall(kind, call.name, [first.base])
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
            whole, original = _measured(target, size), _measured(source, size)
            if whole is None or original is None or whole.type != original.type:
                raise Unreadable("memcpy() that does not copy a whole array or object")
            return expressions.assignment(reader, "", whole, original)
        case "stream.setf" | "stream.put", [stream, item, *_]:
            return tree.LibraryCall(stream.type, "stream.write", [uncast(stream), item])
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
            if rest[0].type.tag is Tag.INT:  # the size of the buffer
                rest = rest[1:]
            text = tree.LibraryCall(types.STRING, "format", rest)
            return _write_text(reader, target, text, "")
    return None


def _measured(pointer: tree.Expression, size: tree.Expression) -> tree.Expression | None:
    """The array or object that a pointer is to, if `size` is all of it."""
    whole = uncast(pointer)
    whole = whole.operand if isinstance(whole, tree.AddressOf) else whole
    is_all = getattr(size, "measures", None) == whole.type or constant(size) == size_in_bytes(
        whole.type
    )
    return whole if is_all else None


def _operator(reader: Reader, symbol: str, call: tree.LibraryCall) -> tree.Expression:
    kind, (first, *rest) = call.type, call.arguments
    if symbol.startswith('""'):
        return places.convert(first, kind)
    if symbol == "bool":
        return tree.Cast(kind, first)
    if symbol == "->":
        return places.address_of(places.dereference(reader, first))
    if symbol in ("++", "--"):
        return expressions.apply_unary(reader, f"x{symbol}" if rest else symbol, kind, first)
    if symbol == "[]" and first.type.tag is Tag.BITSET:
        return bitsets.bit(first, rest[0])
    if symbol == "[]" and first.type.tag in ITERATORS:
        return places.dereference(reader, places.stepped(reader, first, "+", rest[0]))
    if symbol == "()" and first.type.tag in (Tag.GREATER, Tag.LESS):
        return tree.Binary(kind, ">" if first.type.tag is Tag.GREATER else "<", *rest)
    if symbol == "[]" or (symbol == "()" and first.type.tag is Tag.VEC2):
        return tree.Index(kind, uncast(first), rest[0])
    if symbol == "()":
        return tree.LibraryCall(kind, f"{family(first.type)}.call", call.arguments)
    if not rest:
        operand = tree.Cast(types.BOOL, first) if symbol == "!" else first
        return expressions.apply_unary(reader, symbol, kind, operand)
    if symbol == "<<" and first.type.tag is Tag.STREAM:
        earlier, item = uncast(first), rest[0]
        items = earlier.arguments if is_call(earlier, "stream.write") else [earlier]
        item = bitsets.as_text(item) if item.type.tag is Tag.BITSET else item
        return tree.LibraryCall(kind, "stream.write", [*items, item])
    if symbol == ">>" and first.type.tag is Tag.STREAM:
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
    if call.name not in _EMPLACES:
        return tree.Cast(call.type, new)
    arguments = [call.arguments[0], places.loose(reader, new.value)]
    return tree.LibraryCall(call.type, _EMPLACES[call.name], arguments)


def _string_method(reader: Reader, method: str, call: tree.LibraryCall) -> tree.Expression:
    text, *rest = call.arguments
    if method == "c_str":
        return text
    if method in ("at", "front", "back"):
        index = rest[0] if rest else tree.Literal(types.INT, 0 if method == "front" else -1)
        return tree.Index(types.CHAR, text, index, checked=True, throws=method == "at")
    if len(rest) == {"append": 2, "assign": 2, "insert": 3}.get(method):  # a count and a letter
        rest[-2:] = [tree.Construct(text.type, rest[-2:])]
    if method in ("append", "push_back", "assign"):
        return expressions.assignment(reader, "" if method == "assign" else "+", text, rest[0])
    if method == "clear":
        return expressions.assignment(reader, "", text, tree.Literal(types.STRING, ""))
    if method == "erase" and rest[0].type.tag is Tag.ITERATOR:
        call.name = "string.erase_range"
        rest = [*rest, places.stepped(reader, clone(rest[0]), "+", tree.Literal(types.INT, 1))][:2]
    if method in ("pop_back", "erase", "insert", "replace", "resize"):
        changed = tree.LibraryCall(text.type, call.name, [clone(text), *rest])
        return expressions.assignment(reader, "", text, changed)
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
    value = tree.LibraryCall(target.type, name, [clone(stream), clone(target), *extra])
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
    success = tree.Name(call.type, reader.library_variable("FMOD_OK", call.type))
    if method in ("init", "update", "close") or call.name == "Sound.release":
        return success
    if not method.startswith(("System_Create", "createSound", "playSound", "get", "is")):
        return _then(call, success)
    output = uncast(call.arguments.pop())
    if isinstance(output, tree.Literal):
        return _then(call, success)
    target = places.dereference(reader, output)
    call.type = target.type
    version = tree.Name(target.type, reader.library_variable("FMOD_VERSION", target.type))
    result = version if method == "getVersion" else call
    return _then(expressions.assignment(reader, "", target, result), success)
