"""Small questions about libclang's cursors."""

from collections.abc import Iterator
from typing import Any

from clang.cindex import Cursor, CursorKind

RECORD_KINDS = (CursorKind.CLASS_DECL, CursorKind.STRUCT_DECL, CursorKind.UNION_DECL)
FUNCTION_KINDS = (
    CursorKind.FUNCTION_DECL,
    CursorKind.CXX_METHOD,
    CursorKind.CONSTRUCTOR,
    CursorKind.DESTRUCTOR,
    CursorKind.CONVERSION_FUNCTION,
)

COMPARISONS = ("operator<", "operator>", "operator==")


class Unreadable(Exception):
    """C++ that the tree has no node for. Its text is the reason shown to the user."""


def operands(cursor: Cursor) -> list[Cursor]:
    return [child for child in cursor.get_children() if child.kind.is_expression()]


def children_of_kind(cursor: Cursor, *kinds: Any) -> list[Cursor]:
    return [child for child in cursor.get_children() if child.kind in kinds]


def parameters(function: Cursor) -> list[Cursor]:
    return list(function.get_arguments()) or children_of_kind(function, CursorKind.PARM_DECL)


def body_of(function: Cursor) -> Cursor | None:
    bodies = children_of_kind(function, CursorKind.COMPOUND_STMT, CursorKind.CXX_TRY_STMT)
    return bodies[0] if bodies else None


def descendants(cursor: Cursor, kind: Any) -> Iterator[Cursor]:
    return (node for node in cursor.walk_preorder() if node.kind == kind)


def unwrapped(cursor: Cursor) -> Cursor:
    """The expression inside any parentheses and implicit conversions."""
    while cursor.kind in (CursorKind.UNEXPOSED_EXPR, CursorKind.PAREN_EXPR):
        inner = operands(cursor)
        if len(inner) != 1:
            break
        cursor = inner[0]
    return cursor


def is_default_argument(cursor: Cursor) -> bool:
    return bool(cursor.kind == CursorKind.UNEXPOSED_EXPR and cursor.extent.start.line == 0)


def is_anonymous_member(field: Cursor) -> bool:
    """Whether this is the nameless union or struct that holds a vector's x and y."""
    return "(anonymous" in field.spelling or not field.spelling


def owner_of(cursor: Cursor) -> Cursor | None:
    """The class that a member belongs to."""
    parent = cursor.semantic_parent
    while parent is not None and parent.kind in RECORD_KINDS:
        if not parent.is_anonymous_record_decl():
            return parent
        parent = parent.semantic_parent
    return None


def declarations_in(scope: Cursor) -> Iterator[Cursor]:
    """The program's own top-level declarations, looking through namespaces."""
    for child in scope.get_children():
        if child.location.is_in_system_header:
            continue
        if child.kind in (CursorKind.NAMESPACE, CursorKind.LINKAGE_SPEC):
            yield from declarations_in(child)
        else:
            yield child
