"""Finds the globals that matter even if nothing names them: making or ending one does something."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from clang.cindex import Cursor, CursorKind, StorageClass

from glsim.port import library
from glsim.port.reading import cursors, engine

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader

_SPECIAL = (CursorKind.CONSTRUCTOR, CursorKind.DESTRUCTOR)


def has_effects(reader: Reader, variable: Cursor) -> bool:
    """Whether its code may reach a global that can change, or a library call that is not pure."""
    pending, seen = [variable], {variable}
    for declaration in pending:
        for node in declaration.walk_preorder():
            target = node.referenced if node.kind.is_expression() else None
            if target is not None and _is_effect(target, variable):
                return True
            found = _special_members(reader, node.type) if node.kind in _HOLDERS else []
            if target is not None and target.kind in cursors.FUNCTION_KINDS:
                found += filter(None, [reader.definition_of(target)])
            new = [f for f in found if f not in seen and not _is_provided(f)]
            seen.update(new)
            pending += new
    return False


_HOLDERS = (CursorKind.VAR_DECL, CursorKind.FIELD_DECL, CursorKind.CXX_BASE_SPECIFIER)


def _is_effect(target: Cursor, variable: Cursor) -> bool:
    if target.kind == CursorKind.FUNCTION_DECL and target.location.is_in_system_header:
        record = library.CALLS.get(target.spelling)
        return record is not None and not record.is_pure
    if target.kind != CursorKind.VAR_DECL or target.canonical == variable.canonical:
        return False
    is_local = target.semantic_parent.kind in cursors.FUNCTION_KINDS
    is_local = is_local and target.storage_class != StorageClass.STATIC
    return not is_local and not target.type.get_canonical().is_const_qualified()


def _is_provided(declaration: Cursor) -> bool:
    owner = cursors.owner_of(declaration)
    is_engine = owner is not None and bool(engine.class_name(owner))
    return bool(is_engine or declaration.location.is_in_system_header)


def _special_members(reader: Reader, kind: Any) -> list[Cursor]:
    """The constructors, destructor, bases and fields of the classes that a value holds."""
    kind = kind.get_canonical()
    if kind.get_array_size() >= 0:
        return _special_members(reader, kind.element_type)
    record = kind.get_declaration()
    if record.location.is_in_system_header:
        count = max(kind.get_num_template_arguments(), 0)
        items = (kind.get_template_argument_type(index) for index in range(count))
        return [member for item in items for member in _special_members(reader, item)]
    members = cursors.children_of_kind(record, *_SPECIAL, *_HOLDERS[1:])
    return [reader.definition_of(m) or m if m.kind in _SPECIAL else m for m in members]
