"""Reads expressions, making every implicit conversion a node."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind, TypeKind

from glsim.cpp.objects import PART_NAMES
from glsim.port import lexing, tree, types
from glsim.port.parsing import evaluate, unary_operator
from glsim.port.reading import bitsets, calls, cursors, engine, functions, literals, places
from glsim.port.reading.cursors import Unreadable, operands
from glsim.port.shapes import clone, is_call, uncast
from glsim.port.types import MAPS, NUMBERS, SEQUENCES, SETS, VECTORS, Tag, Type

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader

_MAY_BE_A_MACRO = (
    CursorKind.INTEGER_LITERAL,
    CursorKind.FLOATING_LITERAL,
    CursorKind.STRING_LITERAL,
    CursorKind.PAREN_EXPR,
    CursorKind.UNARY_OPERATOR,
)
_REFUSED = {
    CursorKind.CXX_REINTERPRET_CAST_EXPR: "reinterpret_cast",
    CursorKind.CXX_TYPEID_EXPR: "typeid",
}
_NAMED_LIBRARY_VALUES = ("GLFW_KEY_", "GLFW_MOUSE_", "__", "FMOD_", "GL_")


def read_expression(reader: Reader, cursor: Cursor, wanted: Type | None) -> tree.Expression:
    """`wanted` is the type that the value initialises, which braces alone do not say."""
    kind = cursor.kind
    reader.depth += 1
    try:
        if reader.depth > lexing.MAX_CHAIN + 10:
            origin = reader.origin(cursor)
            raise lexing.too_long(origin.file, origin.line)
        if kind == CursorKind.INIT_LIST_EXPR:
            value = _braces(reader, cursor, _type_of_braces(reader.type(cursor.type), wanted))
        elif kind in _MAY_BE_A_MACRO and not reader.in_macro and _is_one_word(reader, cursor):
            value = _macro(reader, cursor)
        elif kind in _READERS:
            value = _READERS[kind](reader, cursor)
        else:
            raise Unreadable(_REFUSED.get(kind, "this kind of expression"))
    except Unreadable as reason:
        return tree.Unsupported(wanted or reader.type(cursor.type), str(reason))
    finally:
        reader.depth -= 1
    value = places.as_key(reader, value)
    return places.convert(value, wanted) if wanted else value


def _is_one_word(reader: Reader, cursor: Cursor) -> bool:
    return reader.origin(cursor).text.isidentifier()


def _macro(reader: Reader, cursor: Cursor) -> tree.Expression:
    reader.in_macro = True
    try:
        return literals.named_by_macro(reader, cursor, _READERS[cursor.kind](reader, cursor))
    finally:
        reader.in_macro = False


def _implicit(reader: Reader, cursor: Cursor) -> tree.Expression:
    kind, inner = reader.type(cursor.type), operands(cursor)
    if not inner:
        return tree.Construct(kind.value, [])
    if len(inner) > 1:
        raise Unreadable("this kind of expression")
    value = reader.read(inner[0])
    is_decayed = value.type.tag is Tag.POINTER and kind.tag in (Tag.ARRAY, Tag.STRING)
    return value if is_decayed else places.convert(value, kind)


def _cast(reader: Reader, cursor: Cursor) -> tree.Expression:
    kind, source = reader.type(cursor.type).value, operands(cursor)[-1]
    value = reader.read(source, kind if source.kind == CursorKind.INIT_LIST_EXPR else None)
    if cursor.kind == CursorKind.CXX_DYNAMIC_CAST_EXPR:
        return tree.Cast(kind, value, "dynamic")
    if kind.is_object and cursor.kind == CursorKind.CXX_FUNCTIONAL_CAST_EXPR:
        is_new = isinstance(value, tree.Construct | tree.Braces)
        return value if is_new else tree.Cast(kind, value, "copy")
    if isinstance(value, tree.Cast) and value.style == "implicit" and value.type == kind:
        return tree.Cast(kind, value.operand, "explicit")
    return (
        value if value.type == kind or kind.tag is Tag.VOID else tree.Cast(kind, value, "explicit")
    )


def _name(reader: Reader, cursor: Cursor) -> tree.Expression:
    target = cursor.referenced
    if target is None and operands(cursor):  # a template's number, as it was instantiated
        return reader.read(operands(cursor)[0])
    if target is None:
        raise Unreadable(f"the name '{cursor.spelling}'")
    if target in reader.aliases:
        return clone(reader.aliases[target])
    if target.kind in cursors.FUNCTION_KINDS:
        return calls.function_value(reader, target)
    variable = reader.variable(target)
    is_stub = variable.kind == "library" and target.location.is_in_system_header
    is_plain = variable.type.tag is Tag.INT and not target.spelling.startswith(
        _NAMED_LIBRARY_VALUES
    )
    if is_stub and is_plain and (number := evaluate(cursor)) is not None:
        return tree.Literal(variable.type.value, number)
    if is_stub and variable.type.tag is Tag.INT and variable.initial is None:
        variable.initial = tree.Literal(variable.type.value, evaluate(cursor))
    return tree.Name(variable.type.value, variable)


def this_object(reader: Reader) -> tree.Expression:
    if reader.this is None:
        raise Unreadable("'this' outside a method")
    return tree.Name(reader.this.type.value, reader.this)


def object_of(reader: Reader, access: Cursor) -> tree.Expression:
    """The object on the left of `.` or `->`."""
    inner = operands(access)
    if not inner:
        return this_object(reader)
    base = reader.read(inner[0])
    is_arrow = inner[0].type.get_canonical().kind == TypeKind.POINTER
    return places.dereference(reader, base) if is_arrow else base


def _member(reader: Reader, cursor: Cursor) -> tree.Expression:
    target = cursor.referenced
    if target is None or target.kind != CursorKind.FIELD_DECL:
        return _name(reader, cursor)
    base = object_of(reader, cursor)
    if cursors.is_anonymous_member(target):
        return base
    name, kind = target.spelling, reader.type(cursor.type).value
    if base.type.tag in VECTORS:
        if name in ("data", "rgb"):
            return uncast(base)
        name = engine.COMPONENTS.get(name, name)
        if name in "xyzrgb":
            return tree.Member(kind, uncast(base), reader.library_variable(name, types.FLOAT))
    if base.type.tag is Tag.TM:
        return tree.LibraryCall(kind, f"tm.{name}", [base])
    if base.type.tag is Tag.TUPLE:
        return places.part(base, PART_NAMES.index(name))
    if target.location.is_in_system_header and not base.type.record:
        raise Unreadable(f"the library field '{name}'")
    return tree.Member(kind, uncast(base), reader.variable(target))


def _subscript(reader: Reader, cursor: Cursor) -> tree.Expression:
    base, index = (reader.read(part) for part in operands(cursor))
    return places.element(reader.type(cursor.type).value, base, index)


def _unary(reader: Reader, cursor: Cursor) -> tree.Expression:
    operand = reader.read(operands(cursor)[0])
    return apply_unary(reader, unary_operator(cursor), reader.type(cursor.type).value, operand)


def apply_unary(
    reader: Reader, symbol: str, kind: Type, operand: tree.Expression
) -> tree.Expression:
    if symbol == "*":
        return places.dereference(reader, operand)
    if symbol == "&":
        return places.address_of(operand)
    if symbol[-2:] in ("++", "--"):
        one = tree.Literal(types.INT, 1)
        return assignment(reader, symbol[-1], operand, one, postfix=symbol[0] == "x")
    if not symbol:
        raise Unreadable("this operator")
    return tree.Unary(kind, symbol, operand)


def assignment(
    reader: Reader,
    symbol: str,
    target: tree.Expression,
    value: tree.Expression,
    postfix: bool = False,
) -> tree.Expression:
    if set_bit := bitsets.assignment(target, value):
        if symbol:
            raise Unreadable(f"{symbol}= on one bit of a bitset")
        return set_bit
    if is_call(target, "tie"):
        return tree.LibraryCall(types.VOID, "tie.assign", [value, *target.arguments])
    if target.type.tag in types.KEY_ITERATORS and symbol:
        value, symbol = places.stepped(reader, clone(target), symbol, value), ""
    target = places.holder(target)
    if not symbol:
        value = places.stored_in(reader, target, places.convert(value, target.type))
    return tree.Assign(target.type, symbol, value, target, postfix)


def _binary(reader: Reader, cursor: Cursor) -> tree.Expression:
    first, second = operands(cursor)
    symbol, kind = cursor.spelling, reader.type(cursor.type).value
    if symbol == "/" and (count := _item_count(reader, first, second)):
        return count
    left = reader.read(first)
    if symbol == "=":
        return assignment(reader, "", left, reader.read(second, left.type))
    if cursor.kind == CursorKind.COMPOUND_ASSIGNMENT_OPERATOR:
        return assignment(reader, symbol[:-1], left, reader.read(second))
    if symbol in (".*", "->*"):
        raise Unreadable("a pointer to a member")
    return tree.Binary(kind, symbol, left, reader.read(second))


def _item_count(reader: Reader, whole: Cursor, part: Cursor) -> tree.Expression | None:
    """`sizeof(array) / sizeof(array[0])`."""
    whole, part = cursors.unwrapped(whole), cursors.unwrapped(part)
    if not whole.kind == part.kind == CursorKind.CXX_UNARY_EXPR or not operands(whole):
        return None
    array = reader.read(operands(whole)[0])
    size, item_size = evaluate(whole), evaluate(part)
    if array.type.tag is not Tag.ARRAY or not size or not item_size:
        return None
    if size != item_size * array.type.size:
        return None
    return tree.LibraryCall(reader.type(whole.type), "vector.size", [array])


def _size_of(reader: Reader, cursor: Cursor) -> tree.Expression:
    given = list(cursor.get_children())
    kind = whole = reader.type(given[-1].type) if given else types.INT
    while kind.tag is Tag.ARRAY:
        kind = kind.item
    is_plain = kind.tag in (*NUMBERS, Tag.VEC2, Tag.POINTER) or (
        kind.tag is Tag.STRING and kind.size
    )
    if not is_plain:
        return tree.Unsupported(types.SIZE, "the size in bytes of an object", whole)
    return tree.Literal(reader.type(cursor.type), evaluate(cursor))


def _conditional(reader: Reader, cursor: Cursor) -> tree.Expression:
    condition, then, otherwise = (reader.read(part) for part in operands(cursor))
    kind = reader.type(cursor.type).value
    return tree.Conditional(kind, condition, then, otherwise)


def _type_of_braces(own: Type, wanted: Type | None) -> Type:
    """clang may give braces no type, or that of an array where they fill another kind of object."""
    if wanted is None:
        return own
    fills_object = own.tag is Tag.ARRAY and wanted.is_object and wanted.tag is not Tag.ARRAY
    return wanted if own.tag is Tag.VOID or fills_object else own


def _braces(reader: Reader, cursor: Cursor, kind: Type) -> tree.Expression:
    pending = operands(cursor)
    kind = kind.value
    if kind.tag is Tag.ARRAY and len(pending) == 1 and kind.item.tag is not Tag.ARRAY:
        is_std_array = cursor.type.get_canonical().kind == TypeKind.RECORD
        if is_std_array and pending[0].type.get_canonical().kind == TypeKind.CONSTANTARRAY:
            return reader.read(pending[0], kind)
    value = _fill(reader, kind, pending)
    if pending:
        raise Unreadable("an initialiser with more values than it has places")
    return value


def _fill(reader: Reader, kind: Type, pending: list[Cursor]) -> tree.Expression:
    """Take the values of one `kind` from the front of `pending`."""
    if not pending:
        return calls.construct(reader, kind, [])
    if reader.type(pending[0].type) == kind and kind.is_object and len(pending) == 1:
        return reader.read(pending.pop())
    if kind.tag is Tag.STRING and reader.type(pending[0].type).tag in NUMBERS:
        letters = [reader.read(pending.pop(0), types.CHAR) for _ in list(pending)]
        return tree.LibraryCall(kind, "string.of_chars", letters)
    if kind.tag in (*SEQUENCES, *SETS):
        items: list[tree.Expression] = []
        while pending and (len(items) < kind.size or not kind.size):
            items.append(_item(reader, kind.item, pending))
        return tree.Braces(kind, items)
    if kind.record and _is_aggregate(kind.record):
        fields = kind.record.fields
        return tree.Braces(kind, [_item(reader, f.type, pending) for f in fields if pending])
    if kind.tag in MAPS:
        entry = Type(Tag.TUPLE, kind.arguments)
        return tree.Braces(kind, [reader.read(pending.pop(0), entry) for _ in list(pending)])
    if kind.is_object or kind.tag is Tag.DISTRIBUTION:
        wanted = _parameter_types(kind, len(pending))
        return calls.construct(reader, kind, [reader.read(pending.pop(0), t) for t in wanted])
    return reader.read(pending.pop(0), kind)


def _parameter_types(kind: Type, count: int) -> list[Type | None]:
    """What this many values in braces stand for, where only one constructor could take them."""
    constructors = kind.record.functions("constructor") if kind.record else []
    options = [[p.type for p in c.parameters] for c in constructors]
    options += [list(kind.arguments)] if kind.tag is Tag.TUPLE else []
    fitting = [option for option in options if len(option) >= count]
    return list(fitting[0][:count]) if len(fitting) == 1 else [None] * count


def _item(reader: Reader, kind: Type, pending: list[Cursor]) -> tree.Expression:
    is_nested = kind.tag is Tag.ARRAY or (kind.record is not None and _is_aggregate(kind.record))
    has_braces = pending[0].kind == CursorKind.INIT_LIST_EXPR
    if is_nested and not has_braces and reader.type(pending[0].type) != kind:
        return _fill(reader, kind, pending)  # C++ lets the inner braces be left out
    if kind.record and not has_braces and uncast(value := reader.read(pending[0])).type != kind:
        pending.pop(0)
        return calls.construct(reader, kind, [value]) if not value.type.record else value
    return reader.stored(pending.pop(0), kind)


def _is_aggregate(record: tree.Record) -> bool:
    constructors = record.functions("constructor")
    return not record.engine and not record.bases and all(c.is_implicit for c in constructors)


def _new(reader: Reader, cursor: Cursor) -> tree.Expression:
    kind, parts = reader.type(cursor.type), operands(cursor)
    source, start = reader.source(cursor), cursor.extent.start.offset
    is_array = bool(parts) and source[start : parts[0].extent.start.offset].rstrip().endswith(b"[")
    is_array = is_array or (len(parts) > 1 and reader.type(parts[-1].type).tag is Tag.ARRAY)
    sizes = [part for part in parts if reader.type(part.type).tag is Tag.INT] if is_array else []
    if not sizes:
        value = (
            reader.read(parts[-1], kind.item) if parts else calls.construct(reader, kind.item, [])
        )
        return tree.New(kind, value)
    count = reader.read(max(sizes, key=lambda size: -size.extent.start.offset))
    if kind.is_text:
        return tree.Literal(types.STRING, "")
    if parts[-1].kind == CursorKind.INIT_LIST_EXPR and operands(parts[-1]):
        return tree.New(kind, reader.read(parts[-1]), count)
    return tree.New(kind, calls.construct(reader, kind.item, []), count)


_READERS: dict[CursorKind, Callable[[Reader, Cursor], tree.Expression]] = {
    CursorKind.INTEGER_LITERAL: literals.read_number,
    CursorKind.FLOATING_LITERAL: literals.read_number,
    CursorKind.CHARACTER_LITERAL: literals.read_number,
    CursorKind.CXX_BOOL_LITERAL_EXPR: literals.read_number,
    CursorKind.STRING_LITERAL: literals.read_string,
    CursorKind.CXX_NULL_PTR_LITERAL_EXPR: lambda r, c: tree.Literal(r.type(c.type), None),
    CursorKind.PAREN_EXPR: lambda reader, cursor: reader.read(operands(cursor)[0]),
    CursorKind.UNEXPOSED_EXPR: _implicit,
    CursorKind.CSTYLE_CAST_EXPR: _cast,
    CursorKind.CXX_STATIC_CAST_EXPR: _cast,
    CursorKind.CXX_CONST_CAST_EXPR: _cast,
    CursorKind.CXX_DYNAMIC_CAST_EXPR: _cast,
    CursorKind.CXX_FUNCTIONAL_CAST_EXPR: _cast,
    CursorKind.DECL_REF_EXPR: _name,
    CursorKind.MEMBER_REF_EXPR: _member,
    CursorKind.CXX_THIS_EXPR: lambda reader, cursor: places.address_of(this_object(reader)),
    CursorKind.ARRAY_SUBSCRIPT_EXPR: _subscript,
    CursorKind.UNARY_OPERATOR: _unary,
    CursorKind.BINARY_OPERATOR: _binary,
    CursorKind.COMPOUND_ASSIGNMENT_OPERATOR: _binary,
    CursorKind.CONDITIONAL_OPERATOR: _conditional,
    CursorKind.CXX_UNARY_EXPR: _size_of,
    CursorKind.CXX_NEW_EXPR: _new,
    CursorKind.CXX_THROW_EXPR: lambda r, c: tree.Throw(
        types.VOID, r.read(operands(c)[0]) if operands(c) else None
    ),
    CursorKind.CXX_DELETE_EXPR: lambda r, c: tree.Delete(types.VOID, r.read(operands(c)[0])),
    CursorKind.CALL_EXPR: lambda reader, cursor: calls.read_call(reader, cursor),
    CursorKind.LAMBDA_EXPR: lambda reader, cursor: functions.read_lambda(reader, cursor),
}
