"""Reads calls, and decides whether each goes to the program, the engine or a library."""

from __future__ import annotations

from itertools import zip_longest
from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind

from glsim.port import tree, types
from glsim.port.reading import (
    bitsets,
    clang_types,
    cursors,
    engine,
    engine_edits,
    expressions,
    library_calls,
    places,
)
from glsim.port.reading.cursors import Unreadable
from glsim.port.shapes import named, uncast
from glsim.port.types import CONTAINERS, ITERATORS, VECTORS, Tag, Type

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader


def read_call(reader: Reader, cursor: Cursor) -> tree.Expression:
    target, kind = cursor.referenced, reader.type(cursor.type).value
    given = [a for a in cursor.get_arguments() if not cursors.is_default_argument(a)]
    if target is not None and target.kind == CursorKind.CONSTRUCTOR:
        made = _construction(reader, kind, target, given)
        if isinstance(made, tree.Construct) and kind.record:
            made.is_bare = not reader.origin(cursor).text.endswith((")", "}"))
        return made
    parts = cursors.operands(cursor)
    if target is None and len(parts) == 1 and reader.type(parts[0].type) == kind:
        return reader.read(parts[0])
    if target is None or target.kind not in cursors.FUNCTION_KINDS:
        if not parts:
            return construct(reader, kind, [])
        return tree.Invoke(kind, reader.read(parts[0]), [reader.stored(a) for a in given])

    receiver, qualified = None, False
    if cursors.owner_of(target) is not None and not target.is_static_method():
        access = cursors.unwrapped(parts[0])
        if access.kind == CursorKind.MEMBER_REF_EXPR and access.referenced == target:
            receiver = expressions.object_of(reader, access)
            qualified = bool(cursors.children_of_kind(access, CursorKind.TYPE_REF))
        else:
            receiver = reader.read(given.pop(0))
    if receiver and receiver.type.tag is Tag.FUNCTION and target.spelling == "operator()":
        return tree.Invoke(kind, receiver, _passed(reader, target, given))
    if receiver and target.kind == CursorKind.DESTRUCTOR:
        return tree.Delete(types.VOID, places.address_of(receiver))  # which frees nothing
    if receiver and receiver.type.tag is Tag.FUNCTION and target.spelling != "operator=":
        return places.convert(receiver, kind)

    name = _provided_name(reader, target)
    if name is None:
        function = reader.function(target)
        return tree.Call(kind, function, receiver, _passed(reader, target, given), qualified)
    if name == "method:update" and qualified:
        return tree.Literal(types.VOID, None)
    if name.startswith("function:") or (receiver and receiver.type.tag in VECTORS):
        engine_edits.check_unedited(reader, target)
    if name.startswith("method:") and receiver is None:  # a student made it static
        owner = cursors.owner_of(target)
        receiver = tree.Construct(reader.type(owner.type), []) if owner is not None else None
    arguments = _arguments(reader, target, given)
    call = tree.LibraryCall(kind, name, [receiver, *arguments] if receiver else arguments)
    return library_calls.lower(reader, call, target)


def _arguments(reader: Reader, function: Cursor, given: list[Cursor]) -> list[tree.Expression]:
    wanted = [parameter.type for parameter in cursors.parameters(function)]
    arguments = []
    for argument, declared in zip_longest(given, wanted[: len(given)]):
        kind = clang_types.parameter_type(reader, declared) if declared is not None else None
        is_decayed = kind is not None and kind != reader.type(declared)
        arguments.append(
            reader.read(argument, kind if is_decayed or _is_braces(argument) else None)
        )
    return arguments


def _is_braces(argument: Cursor) -> bool:
    return bool(argument.kind == CursorKind.INIT_LIST_EXPR)


def _provided_name(reader: Reader, function: Cursor) -> str | None:
    """What glsim or a library calls this function; None if the program defines it."""
    name: str = function.spelling
    owner = cursors.owner_of(function)
    in_stub = function.location.is_in_system_header
    if owner is None:
        file = reader.parsed.file_at(function.canonical.location)
        in_engine = function.semantic_parent.spelling == "jm" if in_stub else False
        in_engine = in_engine or (file is not None and file.path.stem.lower() == "drawfunctions")
        if in_engine and (drawing := engine.function_name(function)):
            return f"function:{drawing}"
        prints_vector = file is not None and file.path.stem.lower() == "vector2"
        return name if in_stub or (prints_vector and name == "operator<<") else None
    if name == "operator=" and function.is_default_method():
        return name
    if engine_class := engine.class_name(owner):
        method = engine.member_name(engine_class, function)
        if not method:
            return None
        if method == "getInstance":
            return f"function:{engine_class}.{method}"
        return method if method.startswith("operator") else f"method:{method}"
    if not in_stub:
        return None
    if clang_types.provided_class(owner):
        return f"method:{name}"
    if name.startswith("operator"):
        return name
    return f"{library_calls.family(reader.type(owner.type))}.{name}"


def function_value(reader: Reader, function: Cursor) -> tree.Expression:
    if function.location.is_in_system_header:
        is_setting = function.result_type.spelling.endswith("__manipulator")
        if is_setting or function.spelling in ("toupper", "tolower"):
            kind = Type(Tag.MANIPULATOR)
            return tree.Name(kind, reader.library_variable(function.spelling, kind))
        raise Unreadable(f"the library function {function.spelling} as a value")
    if function.kind == CursorKind.CXX_METHOD and not function.is_static_method():
        raise Unreadable("a pointer to a method")
    if reader.type(function.result_type).reference:
        raise Unreadable("a pointer to a function that returns a reference")
    if _provided_name(reader, function):
        raise Unreadable(f"the engine's {function.spelling} as a value")
    return tree.FunctionValue(Type(Tag.FUNCTION), reader.function(function))


def _construction(
    reader: Reader, kind: Type, constructor: Cursor, given: list[Cursor]
) -> tree.Expression:
    is_copy = constructor.is_copy_constructor() or constructor.is_move_constructor()
    keeps = not is_copy and (kind.record or kind.tag is Tag.TUPLE)
    arguments = (_passed if keeps else _arguments)(reader, constructor, given)
    is_own = not constructor.location.is_in_system_header and not constructor.is_default_method()
    if (
        kind.record
        and not kind.record.engine
        and constructor.spelling != kind.record.name
        and constructor.spelling in (base.name for base in kind.record.lineage)
    ):
        raise Unreadable("a constructor that is inherited with `using`")
    if constructor.is_move_constructor() and is_own:
        raise Unreadable("a move constructor")
    if is_copy:
        return arguments[0] if arguments else construct(reader, kind, [])
    owner = cursors.owner_of(constructor)
    engine_class = engine.class_name(owner) if owner is not None else ""
    if engine_class and not engine.member_name(engine_class, constructor):
        if kind.record:
            raise Unreadable(f"a constructor that was added to the engine's {engine_class}")
        return tree.Call(kind, reader.function(constructor), None, arguments)
    if kind.record and is_own and not engine_class:
        return tree.Construct(kind, arguments, reader.function(constructor))
    return construct(reader, kind, arguments)


def construct(reader: Reader, kind: Type, arguments: list[tree.Expression]) -> tree.Expression:
    """A value of `kind` from these arguments, where clang has named no constructor of ours."""
    if kind.record and not kind.record.engine:
        return places.constructed(kind.record, arguments)
    tags = [argument.type.tag for argument in arguments]
    if (
        kind.tag is Tag.TUPLE
        and tags
        and (len(tags) == len(kind.arguments) > 1 or tags != [kind.tag])
    ):
        pairs = zip(arguments, kind.arguments, strict=True)
        return tree.Construct(kind, [places.loose(reader, places.convert(a, t)) for a, t in pairs])
    if len(arguments) == 1:
        only = arguments[0]
        if isinstance(braces := uncast(only), tree.Braces) and kind.tag is Tag.STRING:
            return tree.LibraryCall(kind, "string.of_chars", braces.items)
        if isinstance(braces, tree.Braces) and kind.tag is not Tag.TUPLE:
            return tree.Braces(kind, braces.items)
        if kind.tag in (Tag.POINTER, Tag.STRING, Tag.FUNCTION, Tag.DURATION, Tag.TUPLE):
            return places.convert(only, kind)
        if kind.tag is Tag.BITSET:
            return bitsets.make(kind, only)
    if kind.tag in (*CONTAINERS, Tag.STRING) and tags and tags[0] in (*ITERATORS, Tag.POINTER):
        return tree.LibraryCall(
            kind, "of_range", arguments, places.container_of(reader, arguments[0])
        )
    if kind.tag is Tag.RGB and Tag.FLOAT in tags:
        arguments = [places.convert(argument, types.FLOAT) for argument in arguments]
    return tree.Construct(kind, arguments)


def _passed(reader: Reader, function: Cursor, given: list[Cursor]) -> list[tree.Expression]:
    """The arguments of a function of the program's, which may keep or change an iterator."""
    arguments = _arguments(reader, function, given)
    for argument, parameter in zip(arguments, cursors.parameters(function), strict=False):
        if argument.type.tag in ITERATORS and (kind := reader.type(parameter.type)).reference:
            reader.loosen(None if kind.const else named(argument))
    return [places.loose(reader, argument) for argument in arguments]
