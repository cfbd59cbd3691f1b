"""Reads statements, with the comments around them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from clang.cindex import Cursor, CursorKind, StorageClass

from glsim.port import lexing, library, tree, types
from glsim.port.parsing import initializer
from glsim.port.reading import cursors, expressions, literals, places, records
from glsim.port.reading.cursors import Unreadable
from glsim.port.shapes import clone, is_call, is_pure, named, parts, uncast
from glsim.port.types import ITERATORS, MAPS, NUMBERS, Tag, Type

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader

_REFUSED = {
    CursorKind.GOTO_STMT: "goto",
    CursorKind.LABEL_STMT: "a label for goto",
    CursorKind.CASE_STMT: "a case label inside another statement",
    CursorKind.DEFAULT_STMT: "a case label inside another statement",
}


def _evaluate(reader: Reader, cursor: Cursor) -> tree.Statement:
    """`tie(a, b) = whole;` is a statement for each part."""
    value, origin = reader.read(cursor), reader.origin(cursor)
    if not is_call(value, "tie.assign"):
        return tree.Evaluate(value)
    source, *targets = value.arguments
    entry = tree.Variable(name="entry", type=source.type.value, kind="local")
    assignments: list[tree.Statement] = [
        tree.Evaluate(expressions.assignment(reader, "", target, places.as_key(reader, part)))
        for target, part in zip(targets, parts(tree.Name(entry.type, entry)), strict=True)
        if target.type.tag is not Tag.UNKNOWN  # std::ignore
    ]
    steps = [tree.Declare(entry, source), *assignments]
    return tree.Block([replace(step, origin=origin) for step in steps])


def read_block(reader: Reader, cursor: Cursor, header_end: int | None = None) -> tree.Block:
    """A body, braced or not. Its remark is the comment beside its header."""
    comments, extent = reader.comments(cursor), cursor.extent
    remark = comments.beside(header_end) if header_end else ""
    if cursor.kind != CursorKind.COMPOUND_STMT:
        remark = remark or _remark_before(reader, cursor)
        return tree.Block([read_statement(reader, cursor)], remark=remark)
    remark = remark or _remark_before(reader, cursor) or comments.beside(extent.start.offset)
    statements = [read_statement(reader, child) for child in cursor.get_children()]
    if closing := comments.between(reader.floor, extent.end.offset):
        statements.append(tree.Block([], comments=closing))
    return tree.Block(statements, remark=remark)


def _remark_before(reader: Reader, body: Cursor) -> str:
    """The comment that ends the line of code above a body."""
    source, start = reader.source(body), body.extent.start.offset
    above = source[reader.floor : start].rstrip()
    line_start = above.rfind(b"\n") + 1
    comment = next(lexing.comments_in(above[line_start:]), None)
    if comment is None or not above[line_start:][: comment.start()].strip():
        return ""
    return reader.comments(body).beside(reader.floor + line_start + comment.start())


def read_statement(reader: Reader, cursor: Cursor) -> tree.Statement:
    comments, extent = reader.comments(cursor), cursor.extent
    above = comments.between(reader.floor, extent.start.offset)
    above += comments.spacing(extent.start.offset)
    statement: tree.Statement
    try:
        if cursor.kind.is_expression():
            statement = _evaluate(reader, cursor)
        elif cursor.kind in _READERS:
            statement = _READERS[cursor.kind](reader, cursor)
        else:
            raise Unreadable(_REFUSED.get(cursor.kind, "this kind of statement"))
    except Unreadable as reason:
        statement = tree.Evaluate(tree.Unsupported(types.VOID, str(reason)))
    statement.origin = reader.origin(cursor)
    statement.comments = above + comments.between(reader.floor, extent.end.offset)
    if isinstance(statement, tree.Block) and statement.remark:
        statement.comments.append(f" {statement.remark}")
    statement.remark = comments.beside(extent.end.offset)
    return statement


def _declarations(reader: Reader, cursor: Cursor) -> tree.Statement:
    found: list[tree.Statement] = []
    for child in cursor.get_children():
        if child.kind == CursorKind.VAR_DECL and child.storage_class != StorageClass.EXTERN:
            found.append(_declare(reader, child))
        elif child.kind == CursorKind.UNEXPOSED_DECL and cursors.operands(child):
            found.append(_unpack(reader, child))
    return found[0] if len(found) == 1 else tree.Block(found, scoped=False)


def _local(reader: Reader, cursor: Cursor) -> tree.Variable:
    name = cursor.spelling if cursor.spelling.isidentifier() else "entry"
    variable = tree.Variable(name=name, type=reader.type(cursor.type), kind="local")
    reader.locals[cursor] = variable
    return variable


def _declare(reader: Reader, cursor: Cursor) -> tree.Declare:
    variable = _local(reader, cursor)
    kind, is_static = variable.type, cursor.storage_class == StorageClass.STATIC
    if kind.tag in ITERATORS and not (is_static or kind.reference or cursor in reader.loose):
        reader.local_iterators[variable] = cursor
    initial = initializer(cursor)
    value = reader.read(initial, kind) if initial is not None else None
    value = value or records.default_value(kind, zeroed=is_static)
    value = literals.with_named_lengths(reader, cursor, value)
    if value and kind.reference:
        reader.loosen(named(value))
        value = _as_place(reader, cursor, value)
    if value:
        value = places.stored_in(reader, tree.Name(variable.type, variable), value)
    if is_static:
        variable.kind, variable.initial = "persistent", value
    return tree.Declare(variable, value, origin=reader.origin(cursor))


def _as_place(reader: Reader, cursor: Cursor, value: tree.Expression) -> tree.Expression:
    """What a local reference is bound to, where Python has no one thing to bind."""
    variable = reader.locals[cursor]
    if isinstance(entry := uncast(value), tree.Entry):  # it is known by its key
        variable.name, variable.type = "key", entry.key.type
        reader.aliases[cursor] = replace(entry, key=tree.Name(variable.type, variable))
        return entry.key
    if is_call(value, "min", "max") and len(value.arguments) == 2 and is_pure(value):
        first, second = value.arguments
        lower, higher = (second, first) if value.name == "min" else (first, second)
        if value.type.tag in NUMBERS:
            test = tree.Binary(types.BOOL, "<", clone(lower), clone(higher))
            return tree.Conditional(value.type, test, second, first)
    return value


def _unpack(reader: Reader, cursor: Cursor) -> tree.Statement:
    """`auto [a, b] = whole;`"""
    variable = _local(reader, cursor)
    value = reader.read(cursors.operands(cursor)[-1])
    value = _as_place(reader, cursor, value) if variable.type.reference else value
    _bind_parts(reader, cursor, reader.aliases.get(cursor) or tree.Name(variable.type, variable))
    return tree.Declare(variable, value, origin=reader.origin(cursor))


def _bind_parts(reader: Reader, cursor: Cursor, whole: tree.Expression) -> None:
    if not whole.type.record and whole.type.tag is not Tag.TUPLE:
        raise Unreadable(f"unpacking a {whole.type} into several names")
    names = cursors.children_of_kind(cursor, CursorKind.UNEXPOSED_DECL)
    reader.aliases.update(zip(names, parts(whole), strict=True))


def _with_preamble(
    reader: Reader, preamble: list[Cursor], build: Callable[[], tree.Statement]
) -> tree.Statement:
    """`if (int n = f())` and `if (start; condition)`."""
    before = [
        _declare(reader, part) if part.kind == CursorKind.VAR_DECL else read_statement(reader, part)
        for part in preamble
    ]
    return tree.Block([*before, build()]) if before else build()


def _if(reader: Reader, cursor: Cursor) -> tree.Statement:
    parts = list(cursor.get_children())
    first = next(index for index, part in enumerate(parts) if part.kind.is_expression())
    condition, then, *otherwise = parts[first:]
    if len(otherwise) > 1:
        raise Unreadable("an if with an initialiser that declares nothing")

    def build() -> tree.Statement:
        test = reader.read(condition)
        body = read_block(reader, then, condition.extent.end.offset)
        return tree.If(test, body, read_block(reader, otherwise[0]) if otherwise else None)

    return _with_preamble(reader, parts[:first], build)


def _while(reader: Reader, cursor: Cursor) -> tree.Statement:
    *declaration, condition, body = cursor.get_children()
    if not declaration:
        return tree.Loop(None, reader.read(condition), read_block(reader, body))
    declare = _declare(reader, declaration[0])
    stop = tree.Unary(types.BOOL, "!", reader.read(condition))
    check = tree.If(stop, tree.Block([tree.Jump("break")]), None)
    return tree.Loop(None, None, tree.Block([declare, check, read_block(reader, body)]))


def _do(reader: Reader, cursor: Cursor) -> tree.Statement:
    body, condition = cursor.get_children()
    block = read_block(reader, body)
    return tree.Loop(None, reader.read(condition), block, tests_first=False)


def _for(reader: Reader, cursor: Cursor) -> tree.Statement:
    *parts, body = cursor.get_children()
    slots: list[Cursor | None] = [None] * 3
    if len(parts) == 3:
        slots = list(parts)
    elif parts:
        # libclang leaves no marker for an omitted part, so count the semicolons before each.
        source, start = reader.source(cursor), cursor.extent.start.offset
        if not source.startswith(b"for", start) or len(parts) > 3:
            raise Unreadable("a for loop of this form")
        for part in parts:
            before = source[start : part.extent.start.offset].decode()
            slots[min(lexing.without_comments(before).count(";"), 2)] = part
    first, condition, step = slots
    return tree.Loop(
        read_statement(reader, first) if first is not None else None,
        reader.read(condition) if condition is not None else None,
        step=reader.read(step) if step is not None else None,
        body=read_block(reader, body),
    )


def _for_each(reader: Reader, cursor: Cursor) -> tree.Statement:
    declaration, source, body = list(cursor.get_children())[-3:]
    container = reader.read(source)
    variable = _local(reader, declaration)
    item: tree.Expression = tree.Name(variable.type.value, variable)
    first: list[tree.Statement] = []
    if container.type.tag in MAPS:
        key = tree.Variable(name="key", type=container.type.arguments[0], kind="local")
        kind = Type(Tag.TUPLE, container.type.arguments)
        entry = tree.Entry(kind, clone(container), tree.Name(key.type, key))
        is_copy = not variable.type.reference or variable.type != kind
        if declaration in reader.loose or (is_copy and variable.type != kind):
            variable.type = variable.type.value
            first = [tree.Declare(variable, places.convert(entry, variable.type))]
        else:
            item = reader.aliases[declaration] = entry
        variable = key
    if declaration.kind == CursorKind.UNEXPOSED_DECL:
        _bind_parts(reader, declaration, item)
    block = read_block(reader, body)
    if isinstance(item, tree.Entry) and is_copy and not _only_reads(block):
        reader.loose.add(declaration)  # read it again, with a copy of each entry
    block.statements[:0] = first
    return tree.ForEach(variable, container, block)


def _only_reads(body: tree.Block) -> bool:
    """Whether it can change nothing but numbers that it names."""
    for node in body.walk():
        if isinstance(node, tree.Assign):
            variable = named(node.target)
            if not variable or variable.type.reference or variable.type.is_object:
                return False
        elif isinstance(node, tree.Call | tree.Invoke | tree.AddressOf) or (
            isinstance(node, tree.LibraryCall) and library.changed_by(node)
        ):
            return False
    return True


def _switch(reader: Reader, cursor: Cursor) -> tree.Statement:
    *preamble, value, body = cursor.get_children()

    def build() -> tree.Statement:
        subject, cases = reader.read(value), list[tree.Case]()
        for child in body.get_children() if body.kind == CursorKind.COMPOUND_STMT else [body]:
            if child.kind in (CursorKind.CASE_STMT, CursorKind.DEFAULT_STMT):
                cases.append(_case(reader, child))
            elif cases:
                cases[-1].statements.append(read_statement(reader, child))
            else:
                raise Unreadable("a statement before a switch's first case")
        return tree.Switch(subject, cases)

    return _with_preamble(reader, preamble, build)


def _case(reader: Reader, cursor: Cursor) -> tree.Case:
    comments = reader.comments(cursor)
    case = tree.Case([], False, [], comments=comments.between(reader.floor, cursor.location.offset))
    while cursor.kind in (CursorKind.CASE_STMT, CursorKind.DEFAULT_STMT):
        *label, cursor = cursor.get_children()
        case.labels += [reader.read(part) for part in label]
        case.is_default |= not label
    case.remark = _remark_before(reader, cursor)
    case.statements.append(read_statement(reader, cursor))
    return case


def _return(reader: Reader, cursor: Cursor) -> tree.Statement:
    value = cursors.operands(cursor)
    function = reader.current
    wanted = function.result if function and function.kind != "lambda" else None
    return tree.Jump("return", reader.stored(value[0], wanted) if value else None)


def _try(reader: Reader, cursor: Cursor) -> tree.Statement:
    body, *handlers = cursor.get_children()
    return tree.Try(read_block(reader, body), [_catch(reader, handler) for handler in handlers])


def _catch(reader: Reader, cursor: Cursor) -> tree.Catch:
    *declaration, body = cursor.get_children()
    variable = _local(reader, declaration[0]) if declaration else None
    if variable:  # nothing else can see what was thrown
        variable.name = declaration[0].spelling or "error"
        variable.type = replace(variable.type, reference=variable.type.is_object)
    return tree.Catch(variable, read_block(reader, body))


_READERS: dict[CursorKind, Callable[[Reader, Cursor], tree.Statement]] = {
    CursorKind.COMPOUND_STMT: read_block,
    CursorKind.DECL_STMT: _declarations,
    CursorKind.IF_STMT: _if,
    CursorKind.WHILE_STMT: _while,
    CursorKind.DO_STMT: _do,
    CursorKind.FOR_STMT: _for,
    CursorKind.CXX_FOR_RANGE_STMT: _for_each,
    CursorKind.SWITCH_STMT: _switch,
    CursorKind.RETURN_STMT: _return,
    CursorKind.CXX_TRY_STMT: _try,
    CursorKind.BREAK_STMT: lambda reader, cursor: tree.Jump("break"),
    CursorKind.CONTINUE_STMT: lambda reader, cursor: tree.Jump("continue"),
    CursorKind.NULL_STMT: lambda reader, cursor: tree.Block([]),
}
