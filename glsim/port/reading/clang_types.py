"""libclang's types as the tree's."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from clang.cindex import Cursor, TypeKind

from glsim import cpp
from glsim.cpp.objects import PART_NAMES
from glsim.port import types
from glsim.port.reading import engine
from glsim.port.types import Tag, Type

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader

_SIGNED = (TypeKind.SCHAR, TypeKind.SHORT, TypeKind.INT, TypeKind.LONG, TypeKind.LONGLONG)
_UNSIGNED = (TypeKind.UCHAR, TypeKind.USHORT, TypeKind.UINT, TypeKind.ULONG, TypeKind.ULONGLONG)
_FLOATS = (TypeKind.FLOAT, TypeKind.DOUBLE, TypeKind.LONGDOUBLE)
_ARRAYS = (TypeKind.CONSTANTARRAY, TypeKind.INCOMPLETEARRAY, TypeKind.VARIABLEARRAY)
_PLAIN = {
    TypeKind.VOID: types.VOID,
    TypeKind.BOOL: types.BOOL,
    TypeKind.CHAR_S: types.CHAR,
    TypeKind.CHAR_U: types.CHAR,
    TypeKind.NULLPTR: types.pointer_to(types.VOID),
    TypeKind.FUNCTIONPROTO: Type(Tag.FUNCTION),
}
_TAGS = {
    **{tag.value: tag for tag in Tag},
    "initializer_list": Tag.VECTOR,
    "pair": Tag.TUPLE,
    "Vector2": Tag.VEC2,
    "ios": Tag.STREAM,
}


def read_type(reader: Reader, given: Any) -> Type:
    kind = (canonical := given.get_canonical()).kind
    if kind in (TypeKind.LVALUEREFERENCE, TypeKind.RVALUEREFERENCE):
        return replace(read_type(reader, canonical.get_pointee()), reference=True)
    found = _unqualified(reader, canonical)
    return replace(found, const=True) if canonical.is_const_qualified() else found


def parameter_type(reader: Reader, declared: Any) -> Type:
    """libclang shows `int values[]` as an array, though it is a pointer."""
    kind = reader.type(declared)
    return types.pointer_to(kind.item) if declared.get_canonical().kind in _ARRAYS else kind


def _unqualified(reader: Reader, canonical: Any) -> Type:
    kind = canonical.kind
    if kind in _PLAIN:
        return _PLAIN[kind]
    if kind in _SIGNED or kind in _UNSIGNED:
        return Type(Tag.INT, size=8 * canonical.get_size(), unsigned=kind in _UNSIGNED)
    if kind in _FLOATS:
        return Type(Tag.FLOAT, size=8 * canonical.get_size())
    if kind == TypeKind.ENUM:
        return Type(Tag.ENUM, size=32)
    if kind == TypeKind.POINTER:
        item = reader.type(canonical.get_pointee())
        return item if item.tag is Tag.FUNCTION else types.pointer_to(item)
    if kind in _ARRAYS:
        item, length = reader.type(canonical.element_type).value, canonical.get_array_size()
        if item.tag is Tag.CHAR:
            return Type(Tag.STRING, (item,), size=max(length, 1))
        return Type(Tag.ARRAY, (item,), size=max(length, 0))
    if kind == TypeKind.RECORD:
        return _class(reader, canonical)
    return Type(Tag.UNKNOWN, spelling=canonical.spelling)


def _class(reader: Reader, canonical: Any) -> Type:
    declaration = canonical.get_declaration()
    name = declaration.spelling
    if name.startswith("(lambda"):
        return Type(Tag.FUNCTION)
    engine_class = engine.class_name(declaration)
    is_own = not declaration.location.is_in_system_header
    if engine_class not in engine.VALUE_TYPES and (is_own or provided_class(declaration)):
        return reader.record(declaration).type
    if name == "function":
        return Type(Tag.FUNCTION)

    count = max(canonical.get_num_template_arguments(), 0)
    given = [canonical.get_template_argument_type(index) for index in range(count)]
    items = tuple(reader.type(item).value for item in given if item.kind != TypeKind.INVALID)
    numbers = [int(number) for number in re.findall(r"\b\d+", canonical.spelling)]
    unknown = Type(Tag.UNKNOWN, items, spelling=name)
    if engine_class:
        is_float = not items or items[0].tag is Tag.FLOAT
        return Type(Tag(engine.VALUE_TYPES[engine_class])) if is_float else unknown
    if name in ("unique_ptr", "shared_ptr"):
        items = items[0].arguments if canonical.spelling.endswith("[]>") else items
        return Type(Tag.POINTER, items, owner="unique" if name == "unique_ptr" else "shared")
    if name.endswith("stream"):
        return Type(Tag.STREAM, spelling=name)
    if name.endswith("_distribution"):
        return Type(Tag.DISTRIBUTION, items, spelling=name)
    match tag := _TAGS.get(name.removeprefix("__")):
        case None:
            return unknown
        case Tag.ARRAY | Tag.BITSET:
            return Type(tag, items, size=numbers[-1], unsigned=tag is Tag.BITSET)
        case Tag.DURATION:
            seconds, ticks = [*numbers, 1][:2] if numbers else (1, 1)
            return Type(tag, items[:1], size=ticks // seconds)
        case Tag.STRING:
            return Type(tag, (types.CHAR,))
        case Tag.VEC2 | Tag.GREATER | Tag.LESS:
            return Type(tag)
        case Tag.TUPLE:
            has_references = any(reader.type(item).reference for item in given)
            return unknown if has_references or len(items) > len(PART_NAMES) else Type(tag, items)
        case Tag.PRIORITY_QUEUE:
            return Type(tag, items[:1], order=items[-1])
        case Tag.MAP | Tag.UNORDERED_MAP | Tag.SET | Tag.UNORDERED_SET:
            if items[-1].tag not in (Tag.LESS, Tag.GREATER):
                return replace(unknown, spelling=f"{name} with its own comparison or hash")
            return Type(tag, items[:-1], order=items[-1])
    return Type(tag, items)


def provided_class(declaration: Cursor) -> str:
    """glsim's name for a class of the engine's or a standard exception; or nothing."""
    name: str = declaration.spelling
    is_error = declaration.location.is_in_system_header and name in cpp.std.EXCEPTIONS
    return f"std.{name}" if is_error else engine.class_name(declaration)
