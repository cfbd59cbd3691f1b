"""Builds the nodes that name a place. An iterator is an index or a key into a known container."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glsim.port import tree, types
from glsim.port.reading.cursors import Unreadable
from glsim.port.shapes import same, uncast
from glsim.port.types import ITERATORS, MAPS, SETS, Tag, Type

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader


_FRESH_STARTS = ("begin", "rbegin", "find", "find_if", "map.find")


def convert(value: tree.Expression, kind: Type) -> tree.Expression:
    if value.type == kind or Tag.VOID in (kind.tag, value.type.tag):
        return value
    if value.type.tag == kind.tag and kind.tag in (Tag.STRING, Tag.STREAM, Tag.FUNCTION, Tag.ARRAY):
        return value
    return tree.Cast(kind.value, value)


def member(kind: Type, base: tree.Expression, variable: tree.Variable) -> tree.Expression:
    if isinstance(entry := uncast(base), tree.Entry):
        if variable.name == "first":
            return entry.key
        return tree.Index(kind, entry.base, entry.key, checked=True)
    return tree.Member(kind, base, variable)


def address_of(place: tree.Expression) -> tree.Expression:
    if isinstance(place, tree.Dereference):
        return convert(place.operand, types.pointer_to(place.type))
    if place.type.tag is Tag.FUNCTION:
        return place
    return tree.AddressOf(types.pointer_to(place.type), place)


def dereference(reader: Reader, pointer: tree.Expression) -> tree.Expression:
    item, inner = pointer.type.item, uncast(pointer)
    if pointer.type.tag is Tag.FUNCTION:
        return pointer
    if isinstance(inner, tree.AddressOf):
        return convert(inner.operand, item)
    if pointer.type.tag in ITERATORS or (isinstance(inner, tree.LibraryCall) and inner.container):
        container = container_of(reader, pointer)
        if container.type.tag in MAPS:
            return tree.Entry(item, container, _as_key(pointer, container))
        if container.type.tag in SETS:
            return _as_key(pointer, container)
        return tree.Index(item, container, pointer)
    if isinstance(inner, tree.Binary) and inner.operator == "+" and inner.left.type.arguments:
        return element(item, inner.left, inner.right)
    if inner.type.tag in (Tag.ARRAY, Tag.STRING) or pointer.type.is_text:
        return element(item, inner, tree.Literal(types.INT, 0))
    return tree.Dereference(item, pointer)


def _as_key(iterator: tree.Expression, container: tree.Expression) -> tree.Expression:
    return tree.Cast(container.type.arguments[0], iterator)


def element(kind: Type, base: tree.Expression, index: tree.Expression) -> tree.Expression:
    inner = uncast(base)
    return tree.Index(kind, inner if inner.type.tag is not Tag.POINTER else base, index)


def container_of(reader: Reader, iterator: tree.Expression) -> tree.Expression:
    match iterator:
        case tree.LibraryCall(container=tree.Expression() as container):
            return container
        case tree.Name(variable=variable) | tree.Member(variable=variable) if (
            variable in reader.containers
        ):
            return reader.containers[variable]
        case tree.Binary(operator="+" | "-", left=inner) | tree.Assign(target=inner):
            return container_of(reader, inner)
        case tree.Cast(operand=inner):
            return container_of(reader, inner)
        case tree.AddressOf(operand=tree.Index(base=base)):
            return base
    if iterator.type.tag in (Tag.ARRAY, Tag.POINTER, Tag.STRING):
        return iterator
    raise Unreadable("an iterator whose container is not evident here")


def track_iterator(
    reader: Reader, target: tree.Expression, value: tree.Expression
) -> tree.Expression:
    """Note which container a variable's iterator points into; it must always be the same one."""
    if target.type.tag not in ITERATORS or isinstance(value, tree.Construct):
        return value
    if not isinstance(target, tree.Name | tree.Member) or target.variable.type.reference:
        return tree.Unsupported(value.type, "an iterator that is kept outside a variable")
    try:
        container = container_of(reader, value)
    except Unreadable as reason:
        return tree.Unsupported(value.type, str(reason))
    known = reader.containers.setdefault(target.variable, container)
    if not same(known, container):
        if not isinstance(value, tree.LibraryCall) or value.name not in _FRESH_STARTS:
            return tree.Unsupported(value.type, "an iterator that moves to another container")
        reader.containers[target.variable] = container
    return value
