"""Builds the nodes that name a place.

An iterator is an index or a key. A local one knows its container. Any other is `loose`: an Iterator
object that carries its container along.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from glsim.port import tree, types
from glsim.port.reading.cursors import Unreadable
from glsim.port.shapes import clone, constant, is_call, is_pure, named, parts, same, uncast
from glsim.port.types import ITERATORS, MAPS, SETS, Tag, Type

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader


def convert(value: tree.Expression, kind: Type) -> tree.Expression:
    source = value.type
    if source == kind or Tag.VOID in (kind.tag, source.tag) or kind.spelling == "__ignored":
        return value
    if kind.record and not kind.record.engine and source.tag is not Tag.UNKNOWN:
        related = source.record and (
            kind.record in source.record.lineage or source.record in kind.record.lineage
        )
        if not related:
            return constructed(kind.record, [value])
    if source.tag is kind.tag and kind.tag in (Tag.STRING, Tag.STREAM, Tag.FUNCTION, Tag.ARRAY):
        return value
    if kind.tag is Tag.VECTOR and is_call(value, "string.of_chars"):
        return tree.Braces(kind.value, value.arguments)
    if source.tag is kind.tag is Tag.TUPLE:
        if isinstance(value, tree.Construct):
            pairs = zip(value.arguments, kind.arguments, strict=False)
            return tree.Construct(kind.value, [convert(part, side) for part, side in pairs])
        return tree.Cast(kind.value, value, "parts")
    return tree.Cast(kind.value, value)


def address_of(place: tree.Expression) -> tree.Expression:
    if isinstance(place, tree.Dereference):
        return convert(place.operand, types.pointer_to(place.type))
    if place.type.tag is Tag.FUNCTION:
        return place
    if place.type.tag in ITERATORS:
        raise Unreadable("a pointer to an iterator")
    return tree.AddressOf(types.pointer_to(place.type), place)


def constructed(record: tree.Record, arguments: list[tree.Expression]) -> tree.Expression:
    """An object from these arguments, where clang has named no constructor."""
    if not arguments:
        return tree.Construct(record.type, [], record.default_constructor)
    fitting = [
        constructor
        for constructor in record.functions("constructor")
        if constructor is not record.copy_constructor
        if len(arguments) <= len(constructor.parameters)
        if all(parameter.initial for parameter in constructor.parameters[len(arguments) :])
    ]
    kinds = [argument.type for argument in arguments]
    exact = [c for c in fitting if [p.type for p in c.parameters[: len(kinds)]] == kinds]
    if len(exact or fitting) != 1:
        return tree.Unsupported(
            record.type, f"values that could mean several of {record.name}'s constructors"
        )
    (chosen,) = exact or fitting
    pairs = zip(arguments, chosen.parameters, strict=False)
    return tree.Construct(record.type, [convert(a, p.type) for a, p in pairs], chosen)


def dereference(reader: Reader, pointer: tree.Expression) -> tree.Expression:
    item, inner = pointer.type.item, uncast(pointer)
    if pointer.type.tag is Tag.FUNCTION:
        return pointer
    if isinstance(inner, tree.AddressOf):
        return convert(inner.operand, item)
    is_found = isinstance(inner, tree.LibraryCall) and inner.container
    if pointer.type.tag in ITERATORS or is_found:
        container = container_of(reader, pointer)
        if container.type.tag not in (*MAPS, *SETS):
            return tree.Index(item, container, pointer)
        key = tree.Cast(container.type.arguments[0], pointer)
        return tree.Entry(item, container, key) if container.type.tag in MAPS else key
    if isinstance(inner, tree.Binary) and inner.operator == "+" and inner.left.type.arguments:
        return element(item, inner.left, inner.right)
    if inner.type.tag in (Tag.ARRAY, Tag.STRING) or pointer.type.is_text:
        return element(item, inner, tree.Literal(types.INT, 0))
    return tree.Dereference(item, pointer)


def element(kind: Type, base: tree.Expression, index: tree.Expression) -> tree.Expression:
    inner = uncast(base)
    return tree.Index(kind, inner if inner.type.tag is not Tag.POINTER else base, index)


def part(whole: tree.Expression, position: int) -> tree.Expression:
    return parts(whole)[position]


def container_of(reader: Reader, iterator: tree.Expression) -> tree.Expression:
    match iterator:
        case tree.LibraryCall(container=tree.Expression() as container):
            return clone(container)
        case tree.Name(variable=tree.Variable(container=tree.Expression() as container)):
            return clone(container)
        case tree.Binary(operator="+" | "-", left=inner) | tree.Assign(target=inner):
            return container_of(reader, inner)
        case tree.Cast(operand=inner):
            return container_of(reader, inner)
        case tree.AddressOf(operand=tree.Index(base=base)):
            return clone(base)
    if iterator.type.tag not in ITERATORS:
        return clone(iterator)  # an array
    reader.loosen(named(iterator))
    kind = iterator.type.arguments[0]
    if not is_pure(iterator):
        reason = "an iterator straight from a call; put it in a variable first"
        return tree.Unsupported(kind, reason)
    carried = tree.LibraryCall(types.pointer_to(kind), "iterator.container", [clone(iterator)])
    return tree.Dereference(kind, carried)


def _is_loose(reader: Reader, iterator: tree.Expression) -> bool:
    match iterator:
        case tree.Name(variable=variable):
            return variable not in reader.local_iterators
        case tree.Assign(target=inner) | tree.Cast(operand=inner):
            return _is_loose(reader, inner)
        case tree.Binary(left=inner):
            return _is_loose(reader, inner)
    return not isinstance(iterator, tree.LibraryCall | tree.Conditional | tree.Construct)


def as_key(reader: Reader, value: tree.Expression) -> tree.Expression:
    """An iterator over a map or a set is used by its key."""
    if value.type.tag not in types.KEY_ITERATORS or not _is_loose(reader, value):
        return value
    return tree.LibraryCall(value.type, "iterator.key", [value], container_of(reader, value))


def holder(iterator: tree.Expression) -> tree.Expression:
    """The place that a loose iterator is kept in."""
    return iterator.arguments[0] if is_call(iterator, "iterator.key") else iterator


def loose(reader: Reader, value: tree.Expression) -> tree.Expression:
    """A value to store or pass: if it is an iterator, one that carries its container."""
    value = holder(value)
    if value.type.tag not in ITERATORS or _is_loose(reader, value):
        return value
    if isinstance(value, tree.Construct) or is_call(value, "iterator.keep"):
        return value
    if isinstance(value, tree.Conditional):
        return replace(
            value, then=loose(reader, value.then), otherwise=loose(reader, value.otherwise)
        )
    container = address_of(container_of(reader, value))
    return tree.LibraryCall(value.type, "iterator.keep", [container, value])


def stored_in(reader: Reader, target: tree.Expression, value: tree.Expression) -> tree.Expression:
    """Note which container a local iterator points into. One that is given two becomes loose."""
    variable = named(target)
    if variable is None or variable not in reader.local_iterators:
        return loose(reader, value)
    if isinstance(value, tree.Construct):
        return value
    if _is_loose(reader, holder(value)) or isinstance(value, tree.Conditional):
        reader.loosen(variable)
        return value
    container = container_of(reader, value)
    variable.container = variable.container or container
    if not same(variable.container, container):
        reader.loosen(variable)
    return value


def stepped(
    reader: Reader, iterator: tree.Expression, symbol: str, steps: tree.Expression
) -> tree.Expression:
    """`iterator + steps` or `iterator - steps`."""
    kind = iterator.type
    if kind.tag not in types.KEY_ITERATORS:
        return tree.Binary(kind, symbol, iterator, steps)
    if constant(steps) != 1:
        raise Unreadable("moving several steps at once through a map or a set")
    name = "map.next" if (symbol == "+") == (kind.tag is Tag.KEY_ITERATOR) else "map.previous"
    container = container_of(reader, iterator)
    return tree.LibraryCall(kind, name, [container, iterator], clone(container))
