"""The state of a translation: where lines go, what locals are called, and what went wrong."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from glsim.port import text, tree, types
from glsim.port.analysis import Facts
from glsim.port.text import Code, Line
from glsim.port.translation.names import Names, first_free, legal
from glsim.port.types import Type


class Untranslatable(Exception):
    """C++ that has no faithful Python. Its text completes "cannot translate ..."."""


@dataclass(frozen=True, order=True)
class Problem:
    """A refusal or a warning, at its line of the C++."""

    file: str
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.reason}"


@dataclass(eq=False)
class Python(tree.Expression):
    """An expression that is translated already."""

    code: Code


def place_named(kind: Type, code: Code) -> tree.Expression:
    """The same, for what exists already, so that whoever stores it makes a copy."""
    if not kind.is_object:
        return Python(kind, code)
    return tree.Dereference(kind, Python(types.pointer_to(kind), code))


Writer = Callable[["Context", tree.LibraryCall], Code | None]
WRITERS: dict[str, Writer] = {}


def writes(*names: str) -> Callable[[Writer], Writer]:
    """Marks the function that spells these library calls. It returns None if it wrote them."""

    def register(writer: Writer) -> Writer:
        WRITERS.update(dict.fromkeys(names, writer))
        return writer

    return register


@dataclass
class Scope:
    """One C++ block: its names, and the objects that end with it."""

    names: set[str] = field(default_factory=set)
    to_destroy: list[tree.Expression] = field(default_factory=list)
    # A loop or switch, which `break` leaves. `on_continue` writes what a `continue` means here.
    is_breakable: bool = False
    on_continue: Callable[[], None] | None = None


@dataclass
class Frame:
    """One Python function being written."""

    function: tree.Function | None
    reserved: set[str] = field(default_factory=set)  # globals that it uses
    scopes: list[Scope] = field(default_factory=lambda: [Scope()])
    rebound_globals: set[str] = field(default_factory=set)
    rebound_outer: set[str] = field(default_factory=set)
    outer_names: set[str] = field(default_factory=set)


class Context:
    """What every part of the translation is handed."""

    def __init__(self, program: tree.Program) -> None:
        self.program = program
        self.facts = Facts(program)
        self.names = Names(program, self.facts)
        self.problems: set[Problem] = set()
        self.warnings: set[Problem] = set()
        self.lines: list[Line] = []
        self.afterwards: list[Line] = []  # to run when the current full expression is over
        self.frame = Frame(None)
        self.full_expression: tree.Node | None = None
        self.discarded: tree.Node | None = None  # the library call whose value is not used
        self.origin = tree.Origin()  # of the statement being written
        self.class_body: tree.Record | None = None
        self.locals: dict[tree.Variable, str] = {}
        self.mirrors: dict[tree.Variable, tree.Expression] = {}
        # For a loop's key: its map, and the name of its value.
        self.map_values: dict[tree.Variable, tuple[tree.Expression, str]] = {}
        self.past_the_end: dict[tree.Node, Code] = {}  # what an item is, if it has been erased
        self.limits: dict[tree.Variable, tree.Expression] = {}  # what each counter stays below
        self.unchecked: list[str] = []  # the statement's indices that may be past the end
        self.statics: dict[tree.Variable, list[Line]] = {}
        self.copied: set[tree.Record] = set()
        self.assigned: set[tree.Record] = set()
        self.keys: set[tree.Record] = set()
        self.is_draft = False
        self.has_stream_settings: bool | None = None

    def emit(self, code: str, body: list[Line] | None = None, comment: str | None = None) -> None:
        self.lines.append(Line(code, body, comment or None))

    @contextmanager
    def collecting(self) -> Iterator[list[Line]]:
        outer, self.lines = self.lines, []
        try:
            yield self.lines
        finally:
            self.lines = outer

    @contextmanager
    def block(self, header: str, comment: str = "") -> Iterator[None]:
        with self.collecting() as body:
            yield
        self.emit(header, body, comment)

    @contextmanager
    def scope(self, scope: Scope | None = None) -> Iterator[Scope]:
        self.frame.scopes.append(scope or Scope())
        try:
            yield self.frame.scopes[-1]
        finally:
            self.frame.scopes.pop()

    @contextmanager
    def sequenced(self, whole: tree.Node | None) -> Iterator[list[Line]]:
        """A full expression: what it put off is written when it ends."""
        outer = self.afterwards, self.full_expression
        self.afterwards, self.full_expression = [], whole
        try:
            yield self.afterwards
            self.lines += self.afterwards
        finally:
            self.afterwards, self.full_expression = outer

    def finished(self, whole: tree.Node, translate: Callable[[], Code]) -> Code:
        """The value of a full expression, with nothing of it left to do."""
        with self.sequenced(whole) as afterwards:
            code = translate()
            return self.temporary("result", code) if afterwards else code

    def visible_names(self) -> set[str]:
        frame = self.frame
        return frame.outer_names.union(frame.reserved, *(scope.names for scope in frame.scopes))

    def new_name(self, wanted: str) -> str:
        taken = self.visible_names()
        # A draft's locals cannot be taken for globals, which is how it finds the globals in use.
        wanted = f"_draft_{len(taken)}" if self.is_draft else legal(wanted)
        alternative = f"{wanted}_" if wanted in self.frame.reserved else ""
        name = first_free(wanted, lambda candidate: candidate not in taken, alternative)
        self.frame.scopes[-1].names.add(name)
        return name

    def declare(self, variable: tree.Variable) -> str:
        self.locals[variable] = self.new_name(variable.name)
        return self.locals[variable]

    def held(self, wanted: str, value: Code) -> Code:
        """A value under a name, which it may have already."""
        return value if value.is_name else self.temporary(wanted, value)

    def temporary(self, wanted: str, value: Code) -> Code:
        name = self.new_name(wanted)
        self.emit(f"{name} = {value}")
        return Code(name)

    @contextmanager
    def guarded(self, origin: tree.Origin) -> Iterator[None]:
        """If what is inside cannot be translated, write a statement that says so and raises."""
        lines, start, outer, self.origin = self.lines, len(self.lines), self.origin, origin
        outer_unchecked, self.unchecked = self.unchecked, []
        try:
            yield
        except Untranslatable as reason:
            del lines[start:]
            self.refuse(origin, str(reason))
        if self.unchecked and origin.file:
            self._name_source(lines[start:])
        self.origin, self.unchecked = outer, outer_unchecked

    def _name_source(self, lines: list[Line]) -> None:
        """A comment lets an IndexError's traceback name the C++ line, also after edits."""
        for line in lines:
            code = line.code.replace("'", '"')  # as it was before it went into an f-string
            if not line.source and any(index.replace("'", '"') in code for index in self.unchecked):
                line.source = f"{self.origin.file}:{self.origin.line}"
            self._name_source(line.body or [])

    def warn(self, origin: tree.Origin, reason: str, is_at_line: bool = True) -> None:
        """For what the port does in its own way, because the C++ has no one meaning to keep."""
        self.warnings.add(Problem(origin.file, origin.line, f"warning: {reason}"))
        place = "" if is_at_line else f"{origin.file}:{origin.line}: "
        self.lines.append(Line(comment=f" NOTE: {place}{reason}"))

    def refuse(self, origin: tree.Origin, reason: str) -> None:
        problem = Problem(origin.file, origin.line, f"cannot translate {reason}")
        self.problems.add(problem)
        rows = [row.strip() for row in origin.text.split("\n")]
        shown = rows if len(rows) <= 12 else [*rows[:11], "..."]
        self.lines += text.comment_lines([f" NOT PORTED: {row}" for row in shown])
        self.emit(f"raise NotImplementedError({text.string(str(problem))})")
