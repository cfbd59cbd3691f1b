"""Questions about an expression that its own nodes answer."""

import operator
from collections.abc import Callable
from dataclasses import fields, replace
from fractions import Fraction
from functools import cache
from itertools import starmap
from typing import Any, TypeGuard

from glsim.cpp.objects import PART_NAMES
from glsim.port import library, tree, types
from glsim.port.types import NUMBERS, Tag, Type

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_FOLDS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}
_START_EMPTY = (Tag.VECTOR, Tag.DEQUE, Tag.LIST, Tag.QUEUE, Tag.STACK)


def uncast(value: tree.Expression) -> tree.Expression:
    while isinstance(value, tree.Cast) and value.style in ("implicit", "explicit"):
        value = value.operand
    return value


def named(value: tree.Expression | None) -> tree.Variable | None:
    """The variable, if the expression is just that."""
    return value.variable if isinstance(value, tree.Name) else None


def mentions(node: tree.Node, variable: tree.Variable) -> int:
    return sum(isinstance(n, tree.Name) and n.variable is variable for n in node.walk())


def variables_in(value: tree.Expression | None) -> list[tree.Variable]:
    return [n.variable for n in (value.walk() if value else ()) if isinstance(n, tree.Name)]


def same(
    left: tree.Node, right: tree.Node, renamed: tuple[tree.Variable, tree.Variable] | None = None
) -> bool:
    """Whether two expressions are written alike, perhaps with one variable for another."""
    if type(left) is not type(right) or len(left.children) != len(right.children):
        return False
    if isinstance(left, tree.Name) and isinstance(right, tree.Name) and renamed:
        return left.variable is right.variable or (left.variable, right.variable) == renamed
    details = ("variable", "function", "name", "operator")
    if any(getattr(left, name, None) != getattr(right, name, None) for name in details):
        return False
    if isinstance(left, tree.Literal) and isinstance(right, tree.Literal):
        return left.value == right.value
    return all(same(a, b, renamed) for a, b in zip(left.children, right.children, strict=True))


def clone(value: tree.Expression) -> tree.Expression:
    """For an expression that is written in a second place, since a node has one parent."""
    if isinstance(value, tree.FunctionValue):
        return value
    changed: dict[str, Any] = {}
    for name in (part.name for part in fields(value)):
        if isinstance(held := getattr(value, name), tree.Expression):
            changed[name] = clone(held)
        elif isinstance(held, list):
            changed[name] = list(map(clone, held))
    return replace(value, **changed)


def is_call(value: tree.Node | None, *names: str) -> TypeGuard[tree.LibraryCall]:
    return isinstance(value, tree.LibraryCall) and value.name in names


@cache
def _part(position: int, kind: Type) -> tree.Variable:
    return tree.Variable(name=PART_NAMES[position], type=kind, kind="library")


def parts(whole: tree.Expression) -> list[tree.Expression]:
    """The places that an object, a pair or a tuple is made of."""
    kind = whole.type
    if isinstance(entry := uncast(whole), tree.Entry):
        held = tree.Index(kind.item, clone(entry.base), clone(entry.key), checked=True)
        return [clone(entry.key), held]
    members = kind.record.all_fields if kind.record else starmap(_part, enumerate(kind.arguments))
    return [tree.Member(member.type.value, clone(whole), member) for member in members]


def any_item(container: tree.Expression) -> tree.Expression:
    kind = container.type
    return tree.Index(kind.item, container, tree.Literal(types.INT, 0), checked=True)


def is_place(value: tree.Expression) -> bool:
    """Whether it names something that exists already, rather than making a new value."""
    match value:
        case tree.Name(variable=variable):
            return not variable.name.startswith("Colors.") and variable.kind != "enumerator"
        case tree.Member() | tree.Index() | tree.Dereference() | tree.Entry() | tree.Assign():
            return not (isinstance(value, tree.Assign) and value.postfix)
        case tree.Cast(operand=operand, style=style):
            if operand.type.tag in types.KEY_ITERATORS:
                return value.type.is_object  # a map's or a set's own key
            keeps_identity = value.type.is_object and operand.type.is_object
            return keeps_identity and style not in ("copy", "parts") and is_place(operand)
        case tree.Conditional(then=then, otherwise=otherwise):
            return is_place(then) or is_place(otherwise)
        case tree.Binary(operator=",", right=right):
            return is_place(right)
        case tree.Call(function=function):
            return function.result.reference
        case tree.LibraryCall():
            return library.record_of(value).is_place
    return False


def alternatives(place: tree.Expression) -> list[tree.Expression]:
    """The plain places that an expression may stand for."""
    match place:
        case tree.Conditional(then=then, otherwise=otherwise):
            return alternatives(then) + alternatives(otherwise)
        case tree.Cast(operand=inner) | tree.Assign(target=inner) | tree.Binary(right=inner):
            return alternatives(inner) if is_place(place) else []
        case tree.LibraryCall(arguments=given) if place.type.is_object and is_place(place):
            return [side for one in given if one.type.is_object for side in alternatives(one)]
    return [place]


def is_pure(value: tree.Node) -> bool:
    """Whether evaluating it twice, or not at all, makes no difference."""
    for node in value.walk():
        match node:
            case tree.Call() | tree.Invoke() | tree.Assign() | tree.New() | tree.Delete():
                return False
            case tree.Unsupported() | tree.Throw() | tree.Cast(style="move"):
                return False
            case tree.Construct(type=kind) | tree.Braces(type=kind) if needs_program(kind):
                return False
            case tree.LibraryCall() if not library.record_of(node).is_pure:
                return False
    return True


def is_null(pointer: tree.Expression) -> bool:
    inner = uncast(pointer)
    is_default = isinstance(inner, tree.Construct) and not inner.arguments
    is_literal = isinstance(inner, tree.Literal) and inner.value is None
    return pointer.type.tag is Tag.POINTER and (is_literal or is_default or constant(inner) == 0)


def is_zero(value: tree.Expression) -> bool:
    """Whether it is what its type holds by default."""
    if isinstance(value, tree.Braces):
        return value.type.tag is Tag.ARRAY and all(map(is_zero, value.items))
    return is_null(value) or (is_literal(uncast(value)) and constant(uncast(value)) == 0)


def constant(value: tree.Expression | None) -> int | float | None:
    """The number that an expression always has, where that is plain."""
    match value:
        case tree.Literal(value=int() | float() as number):
            return number
        case tree.Literal(type=types.CHAR, value=str() as letter):
            return (ord(letter) + 128) % 256 - 128
        case tree.Name(variable=variable) if variable.type.const and variable.kind != "parameter":
            return constant(variable.initial)
        case tree.Unary(operator="-" | "+" as sign, operand=operand):
            inner = constant(operand)
            if inner is None or value.type.unsigned:
                return None
            return -inner if sign == "-" else inner
        case tree.Cast(type=kind, operand=operand) if (inner := constant(operand)) is not None:
            if kind.tag is Tag.FLOAT:
                return float(inner)
            return int(inner) if kind.tag in (Tag.INT, Tag.ENUM) and fits(inner, kind) else None
        case tree.Binary(operator="/", left=left, right=right):
            a, b = constant(left), constant(right)
            if a is None or not b:
                return None
            return a / b if value.type.tag is Tag.FLOAT else int(Fraction(int(a), int(b)))
        case tree.Binary(operator=symbol, left=left, right=right) if symbol in _FOLDS:
            a, b = constant(left), constant(right)
            if a is None or b is None:
                return None
            result: float = _FOLDS[symbol](a, b)
            return result if value.type.tag is Tag.FLOAT or fits(result, value.type) else None
    return None


def is_literal(value: tree.Expression) -> bool:
    """A number that is written out, with or without a sign."""
    inner = value.operand if isinstance(value, tree.Unary) else value
    return isinstance(inner, tree.Literal) and constant(value) is not None


def size_in_bytes(array: Type) -> int:
    """Of an array of numbers, pointers, letters or vec2s; -1 for anything else."""
    count, kind = 1, array
    while kind.tag is Tag.ARRAY:
        count, kind = count * kind.size, kind.item
    if kind.tag is Tag.STRING and kind.size:
        return count * kind.size
    if kind.tag is Tag.VEC2:
        return count * 8
    if kind is array or kind.tag not in (*NUMBERS, Tag.POINTER) or kind.owner:
        return -1
    return count * (8 if kind.tag is Tag.POINTER else max(kind.size // 8, 1))


def fits(number: float, kind: Type) -> bool:
    if kind.unsigned:
        return bool(0 <= number < 2**kind.size)
    return bool(-(2 ** (kind.size - 1)) <= number < 2 ** (kind.size - 1))


def is_fixed(value: tree.Expression | None) -> bool:
    """Whether it has the same value whenever it is evaluated, and needs none of the program."""
    match value:
        case None | tree.Literal():
            return True
        case tree.Name(variable=variable):
            if variable.kind == "library":
                return variable.type.tag is not Tag.STREAM
            is_shared = variable.kind in ("global", "static", "enumerator")
            return is_shared and variable.type.const and is_fixed(variable.initial)
        case tree.Construct(type=kind, arguments=[]) if kind.tag in _START_EMPTY:
            return True
        case tree.Construct(type=kind) | tree.Braces(type=kind) if needs_program(kind):
            return False
        case tree.LibraryCall(name=name) if ":" in name or not library.record_of(value).is_pure:
            return False
        case tree.Member(variable=variable) if variable.kind != "library":
            return False
        case tree.Call() | tree.Invoke() | tree.New() | tree.Assign() | tree.AddressOf():
            return False
        case tree.FunctionValue() | tree.Unsupported() | tree.Dereference() | tree.Throw():
            return False
    return all(is_fixed(child) for child in value.children if isinstance(child, tree.Expression))


def needs_program(kind: Type) -> bool:
    """Whether making one runs the program's own code, or reads the clock or a file."""
    return any(part.has_state or (part.order and part.order.record) for part in types.within(kind))


def ends_in_jump(statements: list[tree.Statement]) -> bool:
    real = [s for s in statements if not (isinstance(s, tree.Block) and not s.statements)]
    match real[-1] if real else None:
        case tree.Jump() | tree.Evaluate(value=tree.LibraryCall(name="exit") | tree.Throw()):
            return True
        case tree.Block(statements=inner):
            return ends_in_jump(inner)
        case tree.If(then=then, otherwise=tree.Block() as otherwise):
            return ends_in_jump(then.statements) and ends_in_jump(otherwise.statements)
    return False
