"""Reads functions, methods and lambdas."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind

from glsim.port import tree, types
from glsim.port.parsing import initializer
from glsim.port.reading import clang_types, cursors, records, statements
from glsim.port.reading.cursors import Unreadable
from glsim.port.types import Tag, Type

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader


def read_function(
    reader: Reader, function: tree.Function, cursor: Cursor, owner: Type | None
) -> None:
    definition = reader.definition_of(cursor)
    function.owner = owner.record if owner else None
    if function.owner:
        function.owner.members.append(function)
    else:
        reader.declarations.append(function)
    function.virtual = cursor.is_virtual_method()
    if owner:
        _make_member(reader, function, cursor, owner)
    if definition is not None and definition != cursor.canonical:
        reader.describe(function, cursor.canonical)
    reader.describe(function, definition or cursor)
    function.result = reader.type((definition or cursor).result_type)
    declared = cursors.parameters(definition or cursor)
    function.parameters = [_parameter(reader, parameter) for parameter in declared]

    def read_defaults() -> None:
        sources = zip(function.parameters, declared, cursors.parameters(cursor), strict=False)
        for parameter, *places in sources:
            default = initializer(places[0]) or initializer(places[1])
            if default is not None:
                parameter.initial = reader.read(default, parameter.type)

    # Known at once, because a constructor whose parameters all have defaults is the default one.
    for parameter, place in zip(function.parameters, cursors.parameters(cursor), strict=False):
        if initializer(place) is not None:
            parameter.initial = tree.Construct(parameter.type, [])
    reader.later(read_defaults)
    if definition is not None:
        reader.later(lambda: _read_body(reader, function, definition))


def _make_member(reader: Reader, function: tree.Function, cursor: Cursor, owner: Type) -> None:
    if not cursor.is_static_method():
        this = replace(owner, reference=True, const=cursor.is_const_method())
        function.this = tree.Variable(name="self", type=this, kind="parameter")
    if owner.record is None:
        # glsim's vectors cannot be added to, so a student's method on one becomes a function.
        function.builds_this = cursor.kind == CursorKind.CONSTRUCTOR
        function.name = f"{owner} {'from' if function.builds_this else function.name}"
    elif cursor.kind == CursorKind.CONSTRUCTOR:
        function.kind, function.this = "constructor", reader.this_for(owner.record)
    elif cursor.kind == CursorKind.DESTRUCTOR:
        function.kind = "destructor"
    else:
        function.kind = "method" if function.this else "static"


def _parameter(reader: Reader, cursor: Cursor) -> tree.Variable:
    kind = clang_types.parameter_type(reader, cursor.type)
    variable = tree.Variable(name=cursor.spelling or "_", type=kind, kind="parameter")
    reader.locals[cursor] = variable
    return variable


def _read_body(reader: Reader, function: tree.Function, definition: Cursor) -> None:
    body = cursors.body_of(definition)
    if body is None:
        function.body = tree.Block([]) if definition.is_default_method() else None
        return
    reader.current, reader.this = function, function.this
    reader.body, reader.floor = definition, definition.extent.start.offset
    prelude = _initializers(reader, function, definition)
    function.body = statements.read_block(reader, body)
    function.remark = function.remark or function.body.remark
    function.body.remark = ""
    function.body.statements[:0] = prelude
    if definition.type.is_function_variadic():
        reason = "a function with a variable number of arguments"
        failure = tree.Evaluate(tree.Unsupported(types.VOID, reason), origin=function.origin)
        function.body = tree.Block([failure])


def _initializers(reader: Reader, function: tree.Function, cursor: Cursor) -> list[tree.Statement]:
    if cursor.kind != CursorKind.CONSTRUCTOR:
        return []
    bases: dict[tree.Record, tree.ConstructBase] = {}
    fields: dict[tree.Variable, tree.Declare] = {}
    extras: list[tree.Statement] = []
    member: Cursor | None = None
    for child in cursor.get_children():
        if child.kind == CursorKind.MEMBER_REF:
            member = child.referenced
        elif child.kind.is_expression():
            statement = _initializer(reader, function, member, child)
            statement.origin = reader.origin(child)
            statement.remark = reader.comments(child).beside(child.extent.end.offset)
            if isinstance(statement, tree.Declare):
                fields[statement.variable] = statement
            elif isinstance(statement, tree.ConstructBase) and statement.value.type.record:
                bases[statement.value.type.record] = statement
            else:
                extras.append(statement)
            member = None
    if function.owner is None:
        return extras
    return extras + records.initialization(reader, function.owner, bases, fields)


def _initializer(
    reader: Reader, function: tree.Function, member: Cursor | None, cursor: Cursor
) -> tree.Statement:
    if function.owner is None and function.this:
        target: tree.Expression = tree.Name(function.this.type, function.this)
        if member is not None:
            component = reader.library_variable(member.spelling, types.FLOAT)
            target = tree.Member(types.FLOAT, target, component)
        return tree.Evaluate(tree.Assign(target.type, "", reader.read(cursor), target))
    if member is not None:
        field = reader.variable(member)
        return tree.Declare(field, reader.stored(cursor, field.type))
    value = reader.read(cursor)
    if isinstance(value, tree.Construct):
        return tree.ConstructBase(value)
    while isinstance(value, tree.Cast):
        value = value.operand
    base = reader.type(cursor.type)
    if base.record and function.this and not isinstance(value, tree.Unsupported):
        return _copy_base(base.record, function.this, value)
    return tree.Evaluate(value)


def _copy_base(base: tree.Record, this: tree.Variable, source: tree.Expression) -> tree.Statement:
    if base.copy_constructor:
        return tree.ConstructBase(tree.Construct(base.type, [source], base.copy_constructor))
    reason = f"copying the {base.name} part of an object in a constructor"
    return tree.Evaluate(tree.Unsupported(this.type, reason))


def read_lambda(reader: Reader, cursor: Cursor) -> tree.Expression:
    text = reader.origin(cursor).text
    captures = [capture.strip() for capture in text[1 : text.find("]")].split(",")]
    if any("=" in capture[1:] or capture == "*this" for capture in captures):
        raise Unreadable("a lambda capture with an initialiser")
    if re.match(r"[^{]*\bmutable\b", text):
        raise Unreadable("a mutable lambda")
    if re.match(r"[^{]*->[^{]*&\s*\{", text):
        raise Unreadable("a lambda that returns a reference")
    source = cursor
    if any("auto" in parameter.type.spelling for parameter in cursors.parameters(cursor)):
        instantiated = _instantiation(reader, cursor)
        if instantiated is None:
            raise Unreadable("a lambda with an auto parameter whose type is not evident")
        source = instantiated

    outer = set(reader.locals.values())
    function = tree.Function(name="action", kind="lambda", origin=reader.origin(cursor))
    function.parameters = [_parameter(reader, p) for p in cursors.parameters(source)]
    enclosing, reader.current = reader.current, function
    body = cursors.body_of(source)
    function.body = statements.read_block(reader, body) if body is not None else tree.Block([])
    reader.current = enclosing
    results = (n.value for n in function.body.walk() if isinstance(n, tree.Jump) and n.value)
    function.result = next((value.type.value for value in results), types.VOID)

    used = dict.fromkeys(n.variable for n in function.body.walk() if isinstance(n, tree.Name))
    copied = [
        variable
        for variable in used
        if variable in outer and variable.is_local
        if variable.name in captures or ("=" in captures and f"&{variable.name}" not in captures)
    ]
    return tree.FunctionValue(Type(Tag.FUNCTION), function, function.body, copied)


def _instantiation(reader: Reader, generic: Cursor) -> Cursor | None:
    """The one typed version of a generic lambda that the code around it calls."""
    if reader.body is None:
        return None
    found: list[Cursor] = []
    for call in cursors.descendants(reader.body, CursorKind.CALL_EXPR):
        callee = call.referenced
        if callee is None:
            continue
        in_stub = callee.location.is_in_system_header
        inner = cursors.descendants(callee, CursorKind.CALL_EXPR) if in_stub else [call]
        for target in (candidate.referenced for candidate in inner):
            if target is None or target.spelling != "operator()" or target in found:
                continue
            if target.semantic_parent.location == generic.location:
                found.append(target)
    return found[0] if len(found) == 1 else None
