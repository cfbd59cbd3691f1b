"""The typed tree: what a C++ program means, with nothing of libclang left in it.

Copies are not nodes. An expression names a place or makes a value, and whoever stores it decides
whether Python needs a copy. `p->x` is `(*p).x`, and `this` is the address of a reference, `self`.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal as OneOf

from glsim.port.types import VOID, Tag, Type


@dataclass(frozen=True)
class Origin:
    """Where something was written, and its C++."""

    file: str = ""
    line: int = 0
    text: str = ""


@dataclass(eq=False, kw_only=True)
class Declaration:
    """Anything that the program names."""

    name: str
    origin: Origin = Origin()
    order: int = 0
    comments: list[str | None] = field(default_factory=list)  # above it; None is an empty line
    remark: str = ""  # the comment beside it


@dataclass(eq=False, kw_only=True)
class Variable(Declaration):
    """`static` is a class's; `persistent` is a static local; `library` is named as in Python."""

    type: Type
    kind: OneOf[
        "local", "parameter", "field", "static", "persistent", "global", "enumerator", "library"
    ]
    initial: Expression | None = None  # or a parameter's default
    has_initializer: bool = False  # `initial` was written, and is not just the default
    owner: Record | Enumeration | None = None
    container: Expression | None = None  # of an iterator that only ever points into one

    @property
    def is_local(self) -> bool:
        return self.kind in ("local", "parameter")


@dataclass(eq=False, kw_only=True)
class Enumeration(Declaration):
    """An `enum`. It may have no name."""

    members: list[Variable] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Function(Declaration):
    """A function, a method or a lambda."""

    kind: OneOf["function", "method", "static", "constructor", "destructor", "lambda"]
    result: Type = VOID
    parameters: list[Variable] = field(default_factory=list)
    this: Variable | None = None
    owner: Record | None = None
    body: Block | None = None
    virtual: bool = False
    overrides: list[Function] = field(default_factory=list)
    engine_name: str = ""  # the engine calls it by this name
    is_implicit: bool = False
    builds_this: bool = False  # a constructor that was added to one of the engine's vectors


@dataclass(eq=False, kw_only=True)
class Record(Declaration):
    """A class. One that glsim provides has `engine` set, and holds only what was added to it."""

    engine: str = ""
    bases: list[Record] = field(default_factory=list)
    virtual_bases: list[Record] = field(default_factory=list)  # all, in the order they are made
    comparisons: dict[str, Function] = field(default_factory=dict)  # by their symbols
    members: list[Variable | Function] = field(default_factory=list)
    closing_comments: list[str | None] = field(default_factory=list)
    copy_constructor: Function | None = None
    copy_assignment: Function | None = None
    moves_itself: bool = False  # it has its own move constructor or assignment, which are not read
    before_run: list[Expression] = field(default_factory=list)  # from an edited Game2D::run
    problem: str = ""

    @property
    def type(self) -> Type:
        return Type(Tag.RECORD, record=self)

    @property
    def fields(self) -> list[Variable]:
        return [m for m in self.members if isinstance(m, Variable) and m.kind == "field"]

    def functions(self, *kinds: str) -> list[Function]:
        return [m for m in self.members if isinstance(m, Function) and m.kind in kinds]

    @property
    def lineage(self) -> list[Record]:
        """Its ancestors, the oldest first, and itself."""
        return list(dict.fromkeys([*(r for base in self.bases for r in base.lineage), self]))

    @property
    def part_types(self) -> list[Type]:
        return [*(base.type for base in self.bases), *(member.type for member in self.fields)]

    @property
    def is_plain(self) -> bool:
        """Whether C++ copies, moves and destroys it field by field."""
        special = self.copy_constructor or self.copy_assignment or self.functions("destructor")
        return not (special or self.moves_itself or self.engine)

    @property
    def own_bases(self) -> list[Record]:
        """The direct bases that are not virtual."""
        return [base for base in self.bases if base not in self.virtual_bases]

    @property
    def all_fields(self) -> list[Variable]:
        return [member for record in self.lineage for member in record.fields]

    @property
    def default_constructor(self) -> Function | None:
        constructors = self.functions("constructor")
        return next((c for c in constructors if all(p.initial for p in c.parameters)), None)


@dataclass(eq=False)
class Program:
    """All that main() can reach."""

    declarations: list[Declaration]
    main: Function
    warnings: list[tuple[Origin, str]]  # what the port does in another way than C++
    data_encoding: str | None = None  # of the files that its streams open


class Node:
    """An expression or a statement."""

    @cached_property
    def children(self) -> list[Node]:
        groups = (held if isinstance(held, list) else [held] for held in vars(self).values())
        return [item for group in groups for item in group if isinstance(item, Node)]

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in source order."""
        pending: list[Node] = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))


@dataclass(eq=False)
class Expression(Node):
    """`is_rounded` says that Python's double has to be rounded here, as C++'s float is."""

    type: Type
    is_rounded: bool = field(default=False, kw_only=True)


@dataclass(eq=False)
class Literal(Expression):
    """A number, a letter, a string or a null pointer."""

    value: int | float | str | None
    spelling: str = ""


@dataclass(eq=False)
class Name(Expression):
    """A variable that is not a field."""

    variable: Variable


@dataclass(eq=False)
class Member(Expression):
    """`base.variable`"""

    base: Expression
    variable: Variable


@dataclass(eq=False)
class Index(Expression):
    """`base[index]`"""

    base: Expression
    index: Expression
    checked: bool = False  # it is there: nothing is inserted, and a string does not end here
    throws: bool = False  # at()


@dataclass(eq=False)
class Entry(Expression):
    """The key and value that an iterator over a map points to."""

    base: Expression
    key: Expression


@dataclass(eq=False)
class Dereference(Expression):
    """`*operand`"""

    operand: Expression


@dataclass(eq=False)
class AddressOf(Expression):
    """`&operand`"""

    operand: Expression


@dataclass(eq=False)
class Unary(Expression):
    """`-x`, `+x`, `!x` or `~x`."""

    operator: str
    operand: Expression


@dataclass(eq=False)
class Binary(Expression):
    """Two operands and an operator, which may be the comma."""

    operator: str
    left: Expression
    right: Expression


@dataclass(eq=False)
class Assign(Expression):
    """`operator` is empty for `=`, and `+` for `+=`, `++x` and `x++`."""

    operator: str
    value: Expression
    target: Expression
    postfix: bool = False


@dataclass(eq=False)
class Conditional(Expression):
    """`condition ? then : otherwise`"""

    condition: Expression
    then: Expression
    otherwise: Expression


@dataclass(eq=False)
class Cast(Expression):
    """A `copy` or a conversion of `parts` makes a new object; any other style keeps the one."""

    operand: Expression
    style: OneOf["implicit", "explicit", "dynamic", "move", "copy", "parts"] = "implicit"


@dataclass(eq=False)
class Call(Expression):
    """A call of one of the program's own functions."""

    function: Function
    receiver: Expression | None
    arguments: list[Expression]
    qualified: bool = False  # Base::f(), which is never virtual


@dataclass(eq=False)
class LibraryCall(Expression):
    """`name` is like "sqrt" or "vector.push_back", whose receiver is the first argument."""

    name: str
    arguments: list[Expression]
    container: Expression | None = None  # what its iterator arguments point into


@dataclass(eq=False)
class Invoke(Expression):
    """A call through a value, such as a lambda or a function pointer."""

    callee: Expression
    arguments: list[Expression]


@dataclass(eq=False)
class Construct(Expression):
    """With no constructor and no arguments, the type's default value."""

    arguments: list[Expression]
    constructor: Function | None = None
    is_bare: bool = False  # `Ball ball;` or `new Ball`, with no brackets that would zero its fields


@dataclass(eq=False)
class Braces(Expression):
    """The items of a container, or the fields of an aggregate."""

    items: list[Expression]
    length: Expression | None = None  # an array's, if a constant names it


@dataclass(eq=False)
class New(Expression):
    """`new`, or with a count `new[]`."""

    value: Expression
    count: Expression | None = None


@dataclass(eq=False)
class Delete(Expression):
    """`delete` or `delete[]`."""

    operand: Expression


@dataclass(eq=False)
class Throw(Expression):
    """`throw`. With no operand, it throws again what was caught."""

    operand: Expression | None


@dataclass(eq=False)
class FunctionValue(Expression):
    """A function's name, or a lambda, whose body is then here too."""

    function: Function
    body: Block | None = None
    copied: list[Variable] = field(default_factory=list)


@dataclass(eq=False)
class Unsupported(Expression):
    """C++ that is refused, with the reason."""

    reason: str
    measures: Type | None = None  # if it is the `sizeof` of an object


@dataclass(eq=False, kw_only=True)
class Statement(Node):
    """A statement, with the comments above and beside it."""

    origin: Origin = Origin()
    comments: list[str | None] = field(default_factory=list)
    remark: str = ""


@dataclass(eq=False)
class Block(Statement):
    """Statements in braces. One that is not `scoped` only groups them."""

    statements: list[Statement]
    scoped: bool = True


@dataclass(eq=False)
class Evaluate(Statement):
    """An expression as a statement."""

    value: Expression


@dataclass(eq=False)
class Declare(Statement):
    """A local, or in a constructor a field."""

    variable: Variable
    value: Expression | None


@dataclass(eq=False)
class ConstructBase(Statement):
    """The call of a base's constructor."""

    value: Construct


@dataclass(eq=False)
class VirtualBases(Statement):
    """The bases that only the object's own class makes."""

    bases: list[ConstructBase]


@dataclass(eq=False)
class If(Statement):
    """`if`, with or without an `else`."""

    condition: Expression
    then: Block
    otherwise: Block | None


@dataclass(eq=False)
class Loop(Statement):
    """`for`, `while` or `do`."""

    start: Statement | None
    condition: Expression | None
    body: Block
    step: Expression | None = None
    tests_first: bool = True


@dataclass(eq=False)
class ForEach(Statement):
    """Over a map, `variable` is the key."""

    variable: Variable
    container: Expression
    body: Block


@dataclass(eq=False)
class Case(Statement):
    """The labels of a switch that stand together, and the statements up to the next."""

    labels: list[Expression]
    is_default: bool
    statements: list[Statement]


@dataclass(eq=False)
class Switch(Statement):
    """`switch`"""

    value: Expression
    cases: list[Case]


@dataclass(eq=False)
class Catch(Statement):
    """One handler of a `try`."""

    variable: Variable | None  # None catches everything
    body: Block


@dataclass(eq=False)
class Try(Statement):
    """`try`"""

    body: Block
    handlers: list[Catch]


@dataclass(eq=False)
class Jump(Statement):
    """`break`, `continue` or `return`."""

    keyword: OneOf["break", "continue", "return"]
    value: Expression | None = None
