"""Python names for a program's declarations: the C++ ones wherever Python allows."""

import keyword
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import count

import glsim
from glsim import cpp
from glsim.port import tree
from glsim.port.analysis import Facts
from glsim.port.reading import engine
from glsim.port.types import Tag

MODULES = (
    "atexit",
    "bisect",
    "copy",
    "functools",
    "glsim",
    "itertools",
    "math",
    "random",
    "sys",
    "time",
)
IMPORTED = {"Callable": "collections.abc", "IntEnum": "enum", "defaultdict": "collections"}
_BUILTINS = [
    "abs", "all", "any", "bool", "bytes", "chr", "dict", "enumerate", "float", "id", "int",
    "isinstance", "len", "list", "map", "max", "min", "next", "object", "ord", "print", "range",
    "reversed", "round", "set", "sorted", "staticmethod", "str", "sum", "super", "zip", "format",
    "NotImplementedError", "self",
]  # fmt: skip

_OPERATORS = {
    "+": "add", "-": "sub", "*": "mul", "/": "truediv", "%": "mod", "<": "lt", "<=": "le",
    ">": "gt", ">=": "ge", "()": "call", "==": "equals", "!=": "differs", "=": "assign",
    "+=": "iadd", "-=": "isub", "*=": "imul", "/=": "idiv", "++": "increment", "--": "decrement",
    "[]": "at", "<<": "write", ">>": "read", "!": "is_false",
}  # fmt: skip
# `==` is not among them: lists and dicts must go on comparing pointers by identity.
SPECIAL_METHODS = {
    f"__{_OPERATORS[s]}__": s for s in ("+", "-", "*", "/", "%", "<", "<=", ">", ">=")
}


def legal(name: str) -> str:
    name = unicodedata.normalize("NFKC", re.sub(r"^__+", "_", re.sub(r"[^\w]+", "_", name)))
    name = name if name.isidentifier() else f"_{re.sub(r'[^a-zA-Z0-9]', '', name)}"
    return f"{name}_" if keyword.iskeyword(name) else name


def first_free(name: str, is_free: Callable[[str], bool], alternative: str = "") -> str:
    def candidates() -> Iterator[str]:
        yield name
        yield from [alternative] if alternative else []
        yield from (f"{name.rstrip('_')}_{number}" for number in count(2))

    return next(filter(is_free, candidates()))


class Names:
    """Chooses each declaration's name once, so that no two clash."""

    def __init__(self, program: tree.Program, facts: Facts) -> None:
        self._flows = facts.flows
        self._names: dict[tree.Declaration, str] = {}
        self._generated: dict[str, str] = {}
        self.globals = {
            *MODULES,
            *IMPORTED,
            *_BUILTINS,
            *cpp.__all__,
            "vec2",
            "vec3",
            "RGB",
            "Colors",
        }
        self.globals |= {*engine.FUNCTIONS, "setBackgroundColor"}
        self.globals |= {record.engine for record in facts.flows.records}
        self._add(program.main)
        for declaration in program.declarations:
            self._add(declaration)
        for variable in facts.flows.home:
            if variable.kind == "persistent":
                self._add(variable)
        self._members: dict[tree.Record, list[tree.Declaration]] = {
            r: [] for r in self._flows.records
        }
        for record in sorted(self._flows.records, key=lambda record: len(record.lineage)):
            self._name_constructors(record)
            # What the engine calls, and then what others override, has the first choice.
            for member in sorted(record.members, key=lambda m: not getattr(m, "engine_name", "")):
                self._add_member(record, member)

    def __getitem__(self, declaration: tree.Declaration) -> str:
        return self._names.get(declaration, declaration.name)

    def new_global(self, name: str) -> str:
        if name not in self._generated:
            self._generated[name] = first_free(name, lambda n: n not in self.globals)
            self.globals.add(self._generated[name])
        return self._generated[name]

    def generated(self, method: str) -> str:
        """The name, the same in every class, of a method that C++ supplies by itself."""
        used = {self[member] for members in self._members.values() for member in members}
        return first_free(method, lambda name: name not in used, f"{method}_")

    def is_hidden(self, method: tree.Function, record: tree.Record, exact: bool) -> bool:
        """Whether Python, given some `record`, could find another method of this one's name."""
        inherited = method.owner.lineage if method.owner else []
        classes = [record] if exact else self._flows.descendants(record)
        return any(
            self[member] == self[method]
            for candidate in classes
            for ancestor in candidate.lineage
            if ancestor not in inherited
            for member in self._members[ancestor]
        )

    def _add(self, declaration: tree.Declaration) -> None:
        if declaration in self._names:
            return
        if isinstance(declaration, tree.Variable) and declaration.kind == "library":
            return
        if isinstance(declaration, tree.Record) and declaration.engine:
            return
        if isinstance(declaration, tree.Enumeration):
            self._add_enumerators(declaration)
            if not declaration.name:
                return
        name, alternative = legal(declaration.name), legal(declaration.name) + "_"
        if isinstance(declaration, tree.Function):
            name = _function_name(declaration, special=False)
            alternative = f"{name}_{_type_words(declaration)}"
        self._names[declaration] = first_free(name, lambda n: n not in self.globals, alternative)
        self.globals.add(self._names[declaration])

    def _add_enumerators(self, enumeration: tree.Enumeration) -> None:
        used = {"name", "value", "mro"}
        for member in enumeration.members:
            if not enumeration.name:
                self._add(member)
                continue
            name = legal(member.name.strip("_") or "member")
            self._names[member] = first_free(name, lambda n: n not in used, f"{name}_")
            used.add(self._names[member])

    def _name_constructors(self, record: tree.Record) -> None:
        constructors = record.functions("constructor")
        ordinary = [c for c in constructors if c is not record.copy_constructor]
        main = max(ordinary, key=lambda c: len(self._flows.calls[c]), default=None)
        used = {legal(member.name) for ancestor in record.lineage for member in ancestor.members}
        for constructor in constructors:
            words = [legal(p.name).strip("_") or str(p.type) for p in constructor.parameters[:3]]
            name = "_".join(["from", *words]) if words else "default"
            name = "copy_of" if constructor is record.copy_constructor else name
            name = "__init__" if constructor is main else first_free(name, lambda n: n not in used)
            self._names[constructor] = name
            used.add(name)

    def _add_member(self, record: tree.Record, member: tree.Variable | tree.Function) -> None:
        if isinstance(member, tree.Function) and member.kind in ("constructor", "destructor"):
            return
        self._members[record].append(member)
        if member in self._names or member.kind == "library":
            return
        if isinstance(member, tree.Variable):
            family, name = [], legal(member.name)
            alternative = f"{self[record].lower()}_{name}"
        else:
            family, name = self._flows.family(member), _function_name(member, special=True)
            alternative = f"{name.strip('_')}_{_type_words(member) or 'own'}"
            if engine_name := next((f.engine_name for f in family if f.engine_name), ""):
                self._names.update(dict.fromkeys(family, engine_name))
                return
        owners = [f.owner for f in family if f.owner] or [record]
        relatives = {r for o in owners for heir in self._flows.descendants(o) for r in heir.lineage}
        taken = {
            self._names.get(other) or getattr(other, "engine_name", "")
            for relative in relatives
            for other in relative.members
            if relative is record or not _may_hide(member, other)
        }
        for relative in relatives:
            if relative.engine:
                free = {"width", "height"} if not relative.members else set()
                taken |= (
                    set(dir(getattr(glsim, relative.engine, cpp.std.exception)))
                    - free
                    - set(SPECIAL_METHODS)
                )
        chosen = first_free(name, lambda candidate: candidate not in taken, alternative)
        self._names.update(dict.fromkeys([*family, member], chosen))


def _may_hide(member: tree.Declaration, other: tree.Declaration) -> bool:
    """A method that is not virtual can always be called through its class."""
    if not isinstance(member, tree.Function) or not isinstance(other, tree.Function):
        return False
    if other.virtual or other.engine_name or not member.owner or not other.owner:
        return False
    return not member.virtual or other.owner in member.owner.lineage


def _function_name(function: tree.Function, special: bool) -> str:
    prefix, found, symbol = function.name.partition("operator")
    if not found or symbol[:1].isalnum() or symbol[:1] == "_" or not symbol:
        return legal(function.name)
    if symbol.strip() not in _OPERATORS:
        return legal(f"{prefix}to_{function.result}")
    word = _OPERATORS[symbol.strip()]
    if word == "sub" and len(function.parameters) + bool(function.this) == 1:
        word = "neg"
    is_special = f"__{word}__" in SPECIAL_METHODS and len(function.parameters) == 1
    return f"__{word}__" if special and (is_special or word == "call") else legal(prefix + word)


def _type_words(function: tree.Function) -> str:
    kinds = [p.type.item if p.type.tag is Tag.POINTER else p.type for p in function.parameters]
    words = [legal(str(kind)) for kind in kinds]
    return "_".join(dict.fromkeys(words))
