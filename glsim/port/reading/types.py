"""libclang's types as the tree's."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from clang.cindex import TypeKind

from glsim.port import tree
from glsim.port.reading import engine
from glsim.port.tree import Type

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader

_SIGNED = (TypeKind.SCHAR, TypeKind.SHORT, TypeKind.INT, TypeKind.LONG, TypeKind.LONGLONG)
_UNSIGNED = (TypeKind.UCHAR, TypeKind.USHORT, TypeKind.UINT, TypeKind.ULONG, TypeKind.ULONGLONG)
_FLOATS = (TypeKind.FLOAT, TypeKind.DOUBLE, TypeKind.LONGDOUBLE)
_ARRAYS = (TypeKind.CONSTANTARRAY, TypeKind.INCOMPLETEARRAY, TypeKind.VARIABLEARRAY)
_PLAIN = {
    TypeKind.VOID: tree.VOID,
    TypeKind.BOOL: tree.BOOL,
    TypeKind.CHAR_S: tree.CHAR,
    TypeKind.CHAR_U: tree.CHAR,
    TypeKind.NULLPTR: tree.pointer_to(tree.VOID),
    TypeKind.FUNCTIONPROTO: Type("function"),
}
_RENAMED = {"initializer_list": "vector", "__Vector2": "vec2", "ios": "stream"}


def read_type(reader: Reader, given: Any) -> Type:
    kind = (canonical := given.get_canonical()).kind
    if kind in (TypeKind.LVALUEREFERENCE, TypeKind.RVALUEREFERENCE):
        return replace(read_type(reader, canonical.get_pointee()), reference=True)
    found = _unqualified(reader, canonical)
    return replace(found, const=True) if canonical.is_const_qualified() else found


def parameter_type(reader: Reader, declared: Any) -> Type:
    """libclang shows `int values[]` as an array, though it is a pointer."""
    kind = reader.type(declared)
    return tree.pointer_to(kind.item) if declared.get_canonical().kind in _ARRAYS else kind


def _unqualified(reader: Reader, canonical: Any) -> Type:
    kind = canonical.kind
    if kind in _PLAIN:
        return _PLAIN[kind]
    if kind in _SIGNED or kind in _UNSIGNED:
        return Type("int", size=8 * canonical.get_size(), unsigned=kind in _UNSIGNED)
    if kind in _FLOATS:
        return Type("float", size=8 * canonical.get_size())
    if kind == TypeKind.ENUM:
        return Type("enum", size=32)
    if kind == TypeKind.POINTER:
        item = reader.type(canonical.get_pointee())
        return item if item.name == "function" else tree.pointer_to(item)
    if kind in _ARRAYS:
        item, length = reader.type(canonical.element_type).value, canonical.get_array_size()
        if item.name == "char":
            return Type("string", (item,), size=max(length, 1))
        return Type("array", (item,), size=max(length, 0))
    if kind == TypeKind.RECORD:
        return _class(reader, canonical)
    return Type(f"unknown {canonical.spelling}")


def _class(reader: Reader, canonical: Any) -> Type:
    declaration = canonical.get_declaration()
    name = declaration.spelling
    if name.startswith("(lambda"):
        return Type("function")
    engine_class = engine.class_name(declaration)
    if not declaration.location.is_in_system_header and engine_class not in engine.VALUE_TYPES:
        return reader.record(declaration).type
    if engine_class and engine_class not in engine.VALUE_TYPES:
        return reader.record(declaration).type
    if name == "function":
        return Type("function")

    count = max(canonical.get_num_template_arguments(), 0)
    given = [canonical.get_template_argument_type(index) for index in range(count)]
    items = tuple(reader.type(item).value for item in given if item.kind != TypeKind.INVALID)
    numbers = [int(number) for number in re.findall(r"\b\d+", canonical.spelling)]
    if engine_class:
        if items and items[0].name != "float":
            return Type(f"unknown {canonical.spelling}")
        return Type(engine.VALUE_TYPES[engine_class])
    if name in ("unique_ptr", "shared_ptr"):
        items = items[0].arguments if canonical.spelling.endswith("[]>") else items
        return Type("pointer", items, owner=name.removesuffix("_ptr"))
    if name == "array":
        return Type("array", items, size=numbers[-1])
    if name == "duration":
        seconds, ticks = [*numbers, 1][:2] if numbers else (1, 1)
        return Type("duration", items[:1], size=ticks // seconds)
    if name == "string":
        return Type("string", (tree.CHAR,))
    if name.endswith("stream"):
        return Type("stream", (Type(name),))
    name = _RENAMED.get(name, name).removeprefix("__")
    return Type(name, () if name == "vec2" else items)
