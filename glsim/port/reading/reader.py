"""Finds each declaration that the program reaches, once, across its translation units."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable
from typing import Any

from clang.cindex import Cursor, CursorKind, LinkageKind, StorageClass

from glsim.port import tree, types
from glsim.port.parsing import MAIN, Parsed, initializer
from glsim.port.reading import (
    clang_types,
    cursors,
    engine,
    engine_edits,
    expressions,
    functions,
    literals,
    places,
    records,
    startup,
)
from glsim.port.reading.comments import Comments
from glsim.port.reading.cursors import Unreadable
from glsim.port.sources import SourceFile
from glsim.port.types import Tag, Type
from glsim.support.errors import GlsimError, did_you_mean

_LIBRARY_CONSTANTS = {
    "__pi": "math.pi",
    "__e": "math.e",
    "__infinity": "math.inf",
    "__nan": "math.nan",
}


class Reader:
    """Turns clang's cursors into the tree, and remembers what it has turned."""

    def __init__(self, parsed: Parsed) -> None:
        self.parsed = parsed
        self.top_level: list[Cursor] = []
        self.loose: set[Cursor] = set()  # local iterators that turned out to need their container
        self._definitions: dict[str, Cursor] = {}
        self._order: dict[str, int] = {}
        for unit in parsed.units:
            for cursor in cursors.declarations_in(unit.cursor):
                self._index(cursor)
        functions = (c for c in self.top_level if c.kind == CursorKind.FUNCTION_DECL)
        self.operators = [c for c in functions if c.spelling in cursors.COMPARISONS]
        self._start()

    def _start(self) -> None:
        self.declarations: list[tree.Declaration] = []
        self.warnings: list[tuple[tree.Origin, str]] = []
        self.locals: dict[Cursor, tree.Variable] = {}
        self.aliases: dict[Cursor, tree.Expression] = {}  # names that stand for an expression
        self.local_iterators: dict[tree.Variable, Cursor] = {}
        self.signatures: dict[tree.Function, str] = {}
        self.macros: dict[str, tree.Variable] = {}
        self.checked: set[Cursor] = set()
        self.reached: list[Cursor] = []
        self.current: tree.Function | None = None
        self.body: Cursor | None = None
        self.this: tree.Variable | None = None
        self.floor = 0  # comments before this offset are not the current function's
        self.depth = 0
        self.in_macro = False
        self._known: dict[object, Any] = {}
        self._types: dict[tuple[int, int], Type] = {}
        self._comments: dict[SourceFile, Comments] = {}
        self._pending: deque[Callable[[], None]] = deque()

    def _index(self, cursor: Cursor) -> None:
        self.top_level.append(cursor)
        usr = cursor.get_usr()
        self._order.setdefault(usr, len(self.top_level))
        if cursor.is_definition() and usr not in self._definitions:
            self._definitions[usr] = cursor
            if cursor.kind == CursorKind.VAR_DECL:  # globals are made in the order of these
                self._order[usr] = len(self.top_level)

    def program(self, main_class: str | None) -> tree.Program:
        loose = len(self.loose)
        main = self._main_for(main_class) if main_class else self._main()
        for cursor in self._definitions.values():
            if cursor.kind == CursorKind.VAR_DECL and startup.has_effects(self, cursor):
                self.variable(cursor)
        while self._pending:
            self._pending.popleft()()
        if len(self.loose) > loose:
            self._start()
            return self.program(main_class)
        records.link_overrides(self)
        self.declarations.sort(key=lambda declaration: declaration.order)
        return tree.Program(self.declarations, main, self.warnings)

    def loosen(self, iterator: tree.Variable | None) -> None:
        """Have the program read again, with this local as a loose iterator."""
        if iterator and iterator in self.local_iterators:
            self.loose.add(self.local_iterators[iterator])

    def _games(self) -> dict[str, Cursor]:
        classes = (c for c in self._definitions.values() if c.kind in cursors.RECORD_KINDS)
        return {c.spelling: c for c in classes if records.derives_from_game(c)}

    def _main(self) -> tree.Function:
        for cursor in self._definitions.values():
            if cursor.spelling == MAIN and cursor.kind == CursorKind.FUNCTION_DECL:
                main = self.function(cursor)
                main.name = "main"
                return main
        games = ", ".join(self._games()) or "none"
        raise GlsimError(
            "the program has no main(). Give the file or folder that has it,"
            f" or pick a Game2D class with --main (found: {games})."
        )

    def _main_for(self, class_name: str) -> tree.Function:
        games = self._games()
        if class_name not in games:
            raise GlsimError(
                f"--main {class_name}: the program has no Game2D class of that name"
                f" (it has: {', '.join(games) or 'none'}).{did_you_mean(class_name, games)}"
            )
        record = self.record(games[class_name])
        if record.default_constructor is None and not any(
            all(initializer(parameter) for parameter in cursors.parameters(constructor))
            for constructor in cursors.children_of_kind(games[class_name], CursorKind.CONSTRUCTOR)
        ):
            raise GlsimError(
                f"--main {class_name}: its constructor needs arguments. Start it from main()."
            )
        main = tree.Function(name="main", kind="function", order=len(self.top_level) + 1)
        self.declarations.append(main)

        def start() -> None:
            game = tree.Construct(record.type, [], record.default_constructor)
            run = tree.LibraryCall(types.VOID, "method:run", [game])
            main.body = tree.Block([tree.Evaluate(run, origin=record.origin)])

        self.later(start)
        return main

    def later(self, work: Callable[[], None]) -> None:
        """Bodies are read after declarations, which may refer to each other in circles."""
        self._pending.append(work)

    def read(self, cursor: Cursor, wanted: Type | None = None) -> tree.Expression:
        return expressions.read_expression(self, cursor, wanted)

    def stored(self, cursor: Cursor, wanted: Type | None = None) -> tree.Expression:
        """A value that goes anywhere but to a local variable."""
        return places.loose(self, self.read(cursor, wanted))

    def type(self, given: Any) -> Type:
        key = (given.data[0], given.data[1])
        if key not in self._types:
            self._types[key] = clang_types.read_type(self, given)
        return self._types[key]

    def definition_of(self, cursor: Cursor) -> Cursor | None:
        found = cursor.get_definition()
        return found if found is not None else self._definitions.get(cursor.get_usr())

    def comments(self, cursor: Cursor) -> Comments:
        file = self.parsed.file_at(cursor.location)
        if file is None:
            return Comments(b"")
        if file not in self._comments:
            self._comments[file] = Comments(file.data)
        return self._comments[file]

    def source(self, cursor: Cursor) -> bytes:
        """The whole text of the file that a cursor is in."""
        file = self.parsed.file_at(cursor.location)
        return file.data if file else b""

    def origin(self, cursor: Cursor) -> tree.Origin:
        extent = cursor.extent
        file = self.parsed.file_at(extent.start)
        if file is None:
            return tree.Origin()
        text = file.data[extent.start.offset : min(extent.end.offset, extent.start.offset + 2000)]
        return tree.Origin(file.name, extent.start.line, text.decode(errors="ignore"))

    def describe(self, declaration: tree.Declaration, cursor: Cursor) -> None:
        """Give a declaration its place in the source, and its comments."""
        declaration.origin = self.origin(cursor)
        declaration.order = self.order_of(cursor)
        comments, extent = self.comments(cursor), cursor.extent
        declaration.comments += comments.above(extent.start.offset)
        declaration.remark = declaration.remark or comments.beside(extent.end.offset)
        self.reached.append(cursor)

    def order_of(self, cursor: Cursor) -> int:
        scope: Cursor | None = cursor
        while scope is not None and scope.kind != CursorKind.NAMESPACE:
            for candidate in (scope, scope.specialized_template):
                if candidate is not None and candidate.get_usr() in self._order:
                    return self._order[candidate.get_usr()]
            scope = scope.semantic_parent
        return -1

    def record(self, cursor: Cursor) -> tree.Record:
        usr = cursor.get_usr()
        if usr not in self._known:
            definition = self.definition_of(cursor) or cursor
            name = definition.spelling if definition.spelling.isidentifier() else "Unnamed"
            provided = clang_types.provided_class(definition)
            self._known[usr] = record = tree.Record(name=provided or name, engine=provided)
            self.declarations.append(record)
            records.read_record(self, record, definition)
        found: tree.Record = self._known[usr]
        return found

    def function(self, cursor: Cursor) -> tree.Function:
        usr = cursor.get_usr()
        owner = cursors.owner_of(cursor)
        owner_type = self.type(owner.type) if owner is not None else None
        if usr not in self._known:
            self._known[usr] = function = tree.Function(name=cursor.spelling, kind="function")
            self.signatures[function] = usr.rpartition("@F@")[2]
            functions.read_function(self, function, cursor, owner_type)
        found: tree.Function = self._known[usr]
        return found

    def variable(self, cursor: Cursor) -> tree.Variable:
        """The field, global, static member or enumerator that a cursor declares."""
        if cursor in self.locals:
            return self.locals[cursor]
        if cursor.kind == CursorKind.ENUM_CONSTANT_DECL:
            self._enumeration(cursor.semantic_parent)
        owner = cursors.owner_of(cursor)
        record = self.type(owner.type).record if owner is not None else None
        key: object = cursor.get_usr()
        if cursor.linkage == LinkageKind.INTERNAL and not cursor.type.is_const_qualified():
            # Each unit that includes a static variable has its own.
            key = (key, id(cursor.translation_unit)) if cursor.kind == CursorKind.VAR_DECL else key
        if key not in self._known:
            self._known[key] = self._new_variable(cursor, record)
        found: tree.Variable = self._known[key]
        return found

    def library_variable(self, name: str, kind: Type) -> tree.Variable:
        found: tree.Variable = self._known.setdefault(
            ("library", name), tree.Variable(name=name, type=kind, kind="library")
        )
        return found

    def _new_variable(self, cursor: Cursor, owner: tree.Record | None) -> tree.Variable:
        name, kind = cursor.spelling, self.type(cursor.type)
        parent = cursor.semantic_parent
        is_color = kind.tag is Tag.RGB and parent is not None and parent.spelling == "Colors"
        if cursor.location.is_in_system_header and cursor.kind == CursorKind.VAR_DECL:
            name = f"Colors.{name}" if is_color else _LIBRARY_CONSTANTS.get(name, name)
            return self.library_variable(name, kind)
        if owner and owner.engine and name in engine.PUBLIC_FIELDS.get(owner.engine, ()):
            return self.library_variable(name, kind)
        if owner and owner.engine and name in engine.PRIVATE_FIELDS:
            raise Unreadable(f"{owner.engine}::{name} is inside the engine, which glsim replaces")
        if owner and owner.engine and cursor.kind == CursorKind.FIELD_DECL:
            engine_edits.check_added_field(self, cursor)
        if cursor.kind == CursorKind.FIELD_DECL and owner is None:
            raise Unreadable(f"the field '{name}' was added to a class that glsim provides")
        if parent is not None and parent.kind in cursors.FUNCTION_KINDS:
            raise Unreadable(f"'{name}' is declared where it cannot be translated")

        variable = tree.Variable(name=name, type=kind, kind="global", owner=owner)
        definition = cursor
        if owner:
            variable.kind = "field" if cursor.kind == CursorKind.FIELD_DECL else "static"
            owner.members.append(variable)
        else:
            self.declarations.append(variable)
        if variable.kind != "field":
            definition = self.definition_of(cursor) or cursor
            if initializer(definition) is None and initializer(cursor.canonical) is not None:
                definition = cursor.canonical
            variable.type = self.type(definition.type)
        if is_color and kind.const:
            variable.name, variable.kind = f"Colors.{name}", "library"
            variable.origin, variable.order = self.origin(definition), self.order_of(definition)
        else:
            self.describe(variable, cursor if owner else definition)
        self.later(lambda: self._read_initial(variable, definition))
        return variable

    def _read_initial(self, variable: tree.Variable, cursor: Cursor) -> None:
        self.current, self.floor = None, cursor.extent.start.offset
        owner = variable.owner if variable.kind == "field" else None
        self.this = self.this_for(owner) if isinstance(owner, tree.Record) else None
        initial = self._field_initializer(cursor) if self.this else initializer(cursor)
        if initial is not None:
            variable.initial, variable.has_initializer = self.stored(initial, variable.type), True
        elif cursor.storage_class == StorageClass.EXTERN:
            reason = f"'{variable.name}' is declared, but no file of the project defines it"
            variable.initial = tree.Unsupported(variable.type, reason)
        else:
            variable.initial = records.default_value(variable.type, variable.kind != "field")
        variable.initial = literals.with_named_lengths(self, cursor, variable.initial)

    def _field_initializer(self, field: Cursor) -> Cursor | None:
        found = cursors.operands(field)
        if not found or field.is_bitfield():
            return None
        before = self.source(field)[field.location.offset : found[-1].extent.start.offset + 1]
        return found[-1] if re.search(rb"[={]", before) else None

    def _enumeration(self, cursor: Cursor) -> None:
        members = cursors.children_of_kind(cursor, CursorKind.ENUM_CONSTANT_DECL)
        if members[0].get_usr() in self._known:
            return
        name = cursor.spelling if cursor.spelling.isidentifier() else ""
        enumeration = tree.Enumeration(name=name)
        self.describe(enumeration, cursor)
        self.declarations.append(enumeration)
        for member in members:
            kind = Type(Tag.ENUM, size=32, const=True)
            value = tree.Literal(types.INT, member.enum_value)
            variable = tree.Variable(
                name=member.spelling, type=kind, kind="enumerator", initial=value, owner=enumeration
            )
            self.describe(variable, member)
            enumeration.members.append(variable)
            self._known[member.get_usr()] = variable

    def this_for(self, record: tree.Record) -> tree.Variable:
        """One `self` for a class's constructors and the initial values of its fields."""
        kind = Type(Tag.RECORD, record=record, reference=True)
        found: tree.Variable = self._known.setdefault(
            ("this", record), tree.Variable(name="self", type=kind, kind="parameter")
        )
        return found
