"""Reads classes, and spells out the construction that C++ leaves implicit."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind

from glsim.port import tree
from glsim.port.reading import cursors, engine_edits
from glsim.port.types import NUMBERS, Type

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader


def read_record(reader: Reader, record: tree.Record, cursor: Cursor) -> None:
    if record.engine:
        record.order, record.origin = -1, reader.origin(cursor)
        if record.engine == "Game2D" and not cursor.location.is_in_system_header:
            engine_edits.read_settings(reader, record, cursor)
        return
    reader.describe(record, cursor)
    if not cursor.is_definition():
        return
    if cursor.kind == CursorKind.UNION_DECL:
        record.problem = "a union's members share memory"
    for base in cursor.type.get_bases():
        if parent := reader.type(base.type).record:
            record.bases.append(parent)
        else:
            record.problem = f"its base, {base.type.spelling}, is a library's class"
    record.virtual_bases = list(dict.fromkeys(_virtual_bases(reader, cursor)))

    is_instantiation = cursor.specialized_template is not None
    members = [*cursor.type.get_fields(), *cursor.type.get_methods()]
    for member in members if is_instantiation else cursor.get_children():
        _read_member(reader, record, member)
    if not record.functions("constructor") and not _declares_constructor(cursor):
        _add_implicit_constructor(reader, record)
    extent = cursor.extent
    reader.later(lambda: _find_comparisons(reader, record, cursor))
    reader.later(
        lambda: record.closing_comments.extend(
            reader.comments(cursor).between(extent.start.offset, extent.end.offset)
        )
    )


def _virtual_bases(reader: Reader, cursor: Cursor) -> Iterator[tree.Record]:
    for base in cursor.type.get_bases():
        yield from _virtual_bases(reader, base.type.get_canonical().get_declaration())
        if base.is_virtual_base() and (record := reader.type(base.type).record):
            yield record


def _find_comparisons(reader: Reader, record: tree.Record, cursor: Cursor) -> None:
    """The operators that the library's algorithms and containers call."""
    friends = cursors.children_of_kind(cursor, CursorKind.FRIEND_DECL)
    candidates = [*(f for friend in friends for f in friend.get_children()), *reader.operators]
    for function in (c for c in candidates if c.spelling in cursors.COMPARISONS):
        sides = [p.type.get_canonical() for p in cursors.parameters(function)]
        classes = [(side.get_pointee() if "&" in side.spelling else side) for side in sides]
        if [kind.get_declaration().get_usr() for kind in classes] == [cursor.get_usr()] * 2:
            record.comparisons[function.spelling.removeprefix("operator")] = reader.function(
                function
            )
    for method in record.functions("method"):
        if method.name in cursors.COMPARISONS and method.parameters[0].type.record is record:
            record.comparisons[method.name.removeprefix("operator")] = method


def _read_member(reader: Reader, record: tree.Record, member: Cursor) -> None:
    if member.kind in cursors.RECORD_KINDS and member.is_anonymous_record_decl():
        record.problem = "a union's members share memory"
    elif member.kind in (CursorKind.FIELD_DECL, CursorKind.VAR_DECL):
        reader.variable(member)
        if member.kind == CursorKind.FIELD_DECL and member.is_bitfield():
            record.problem = f"'{member.spelling}' is a bit field"
    elif member.kind in cursors.FUNCTION_KINDS:
        if member.is_default_method() or member.is_deleted_method():
            if member.kind == CursorKind.DESTRUCTOR and member.is_virtual_method():
                reader.function(member)
        elif member.is_move_constructor() or member.is_move_assignment_operator_method():
            record.moves_itself = True
        else:
            function = reader.function(member)
            if member.is_copy_constructor():
                record.copy_constructor = function
            elif member.is_copy_assignment_operator_method():
                record.copy_assignment = function
    if member.kind == CursorKind.CONSTRUCTOR and _is_defaulted_default(member):
        _add_implicit_constructor(reader, record)


def _is_defaulted_default(constructor: Cursor) -> bool:
    return bool(constructor.is_default_method() and constructor.is_default_constructor())


def _declares_constructor(cursor: Cursor) -> bool:
    return bool(cursors.children_of_kind(cursor, CursorKind.CONSTRUCTOR))


def _add_implicit_constructor(reader: Reader, record: tree.Record) -> None:
    this = reader.this_for(record)
    constructor = tree.Function(
        name=record.name, kind="constructor", owner=record, this=this, is_implicit=True
    )
    constructor.origin = record.origin
    record.members.append(constructor)

    def fill() -> None:
        constructor.body = tree.Block(initialization(reader, record, {}, {}))

    reader.later(fill)


def initialization(
    reader: Reader,
    record: tree.Record,
    bases: dict[tree.Record, tree.ConstructBase],
    fields: dict[tree.Variable, tree.Declare],
) -> list[tree.Statement]:
    """A constructor's initialiser list, completed and in the order that C++ runs it."""
    if record in bases:
        return [bases[record]]

    def made(base: tree.Record) -> tree.ConstructBase:
        default = tree.Construct(base.type, [], base.default_constructor)
        return bases.get(base) or tree.ConstructBase(default, origin=record.origin)

    statements: list[tree.Statement] = [made(base) for base in record.own_bases]
    if record.virtual_bases:
        statements.insert(0, tree.VirtualBases([made(base) for base in record.virtual_bases]))
    for field in record.fields:
        default_field = tree.Declare(field, None, origin=field.origin)
        statements.append(fields.get(field) or default_field)
        if field not in fields:
            # The field's own initial value may not have been read yet.
            reader.later(partial(_use_initial_value, default_field))
    return statements


def _use_initial_value(initializer: tree.Declare) -> None:
    initializer.value = initializer.variable.initial


def default_value(kind: Type, zeroed: bool = False) -> tree.Expression | None:
    """What a variable with no initialiser holds; None where C++ leaves that undefined."""
    if not zeroed and kind.tag in NUMBERS:
        return None
    return tree.Construct(kind.value, [], kind.record.default_constructor if kind.record else None)


def derives_from_game(cursor: Cursor) -> bool:
    bases = [base.type.get_canonical().get_declaration() for base in cursor.type.get_bases()]
    return any(base.spelling == "Game2D" or derives_from_game(base) for base in bases)


def link_overrides(reader: Reader) -> None:
    for record in reader.declarations:
        if not isinstance(record, tree.Record):
            continue
        ancestors = record.lineage[:-1]
        for method in record.functions("method"):
            method.overrides = [
                other
                for ancestor in ancestors
                for other in ancestor.functions("method")
                if other.virtual and reader.signatures[other] == reader.signatures[method]
            ]
            is_update = method.virtual and method.name in ("update", "Update")
            is_game = any(ancestor.engine == "Game2D" for ancestor in ancestors)
            if is_update and is_game and not method.parameters:
                method.engine_name = "update"
            if method.name == "what" and any(a.engine.startswith("std.") for a in ancestors):
                method.engine_name = "what"
