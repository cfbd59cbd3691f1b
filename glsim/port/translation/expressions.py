"""Expressions. What Python can only say as a statement is written before the one that needs it."""

from collections.abc import Callable

from glsim.port import text, tree, types
from glsim.port.shapes import constant, is_place, is_pure, uncast
from glsim.port.text import Code
from glsim.port.translation import (
    arithmetic,
    assignments,
    calls,
    conversions,
    exceptions,
    functions,
    library_calls,
    lifetimes,
    pointers,
    values,
    variables,
)
from glsim.port.translation.context import Context, Python, Untranslatable
from glsim.port.types import MAPS, Tag


def value(cx: Context, node: tree.Expression) -> Code:
    """The expression's value, which may be shared with a variable."""
    code = new_value(cx, node)
    makes_one = isinstance(node, tree.Construct | tree.Braces | tree.Call) and not is_place(node)
    if makes_one and cx.facts.lifetimes.needs_destroying(node.type):
        wanted = node.type.record.name if node.type.record else "temporary"
        code = cx.temporary(wanted[0].lower() + wanted[1:], code)
        with cx.collecting() as ending:
            lifetimes.destroy(cx, Python(node.type, code))
        cx.afterwards[:0] = ending
        exceptions.check_unwinding(cx, cx.full_expression, "a temporary object")
    return code


def new_value(cx: Context, node: tree.Expression) -> Code:
    """The same, for a caller that will own the value if it is a new one."""
    code = _unrounded(cx, node)
    if not node.is_rounded or isinstance(node, tree.Assign):
        return code
    return text.call("float32", code.operands[0] if code.operator == "float" else code)


def _unrounded(cx: Context, node: tree.Expression) -> Code:
    if (answer := cx.facts.checks.answer(node)) is not None:
        effect(cx, node)
        return Code(str(answer))
    if node.type.tag is Tag.POINTER:
        pointers.check_use(cx, node)
    match node:
        case Python(code=code):
            return code
        case tree.Literal():
            return _literal(node)
        case tree.Name() | tree.Member() | tree.Index() | tree.Dereference() | tree.Entry():
            return variables.read(cx, node)
        case tree.AddressOf(operand=tree.Index() as item) if node in cx.facts.pointers.offsets:
            return pointers.at(cx, item.base, arithmetic.index(cx, item.index))
        case tree.AddressOf(operand=place):
            return value(cx, place) if place.type.is_object else variables.reference_to(cx, place)
        case tree.Unary(operator="!") | tree.Binary(operator="&&" | "||"):
            return _logic(cx, node, value)
        case tree.Binary(operator=",", left=left, right=right):
            effect(cx, left)
            return value(cx, right)
        case tree.Unary():
            return arithmetic.unary(cx, node)
        case tree.Binary():
            return arithmetic.binary(cx, node)
        case tree.Assign():
            return assignments.as_value(cx, node)
        case tree.Conditional():
            return choose(cx, node, lambda side: value(cx, side))
        case tree.Cast():
            return conversions.cast(cx, node)
        case tree.Call() | tree.Invoke():
            return calls.value_of(cx, node)
        case tree.LibraryCall():
            return library_calls.call(cx, node) or Code("None")
        case tree.Construct() | tree.Braces() | tree.New():
            return values.create(cx, node)
        case tree.FunctionValue():
            return functions.as_value(cx, node)
        case tree.Unsupported(reason=reason):
            raise Untranslatable(reason)
    effect(cx, node)
    return Code("None")


def effect(cx: Context, node: tree.Expression) -> None:
    """Write an expression whose value is not used."""
    match node:
        case tree.Assign():
            assignments.assign(cx, node)
        case tree.Delete(operand=pointer):
            lifetimes.delete(cx, pointer)
        case tree.Throw():
            exceptions.throw(cx, node)
        case tree.Binary(left=left, right=right) if cx.facts.checks.answer(node) is not None:
            effect(cx, left)
            effect(cx, right)
        case tree.Binary(operator=",", left=left, right=right):
            for side in (left, right):
                with cx.sequenced(side):
                    effect(cx, side)
        case tree.Binary(operator="&&" | "||" as symbol, left=left, right=right):
            test = condition(cx, left)
            with cx.block(f"if {test if symbol == '&&' else text.negation(test)}:"):
                statement(cx, right)
        case tree.Conditional(condition=test, then=then, otherwise=otherwise):
            with cx.block(f"if {condition(cx, test)}:"):
                statement(cx, then)
            with cx.block("else:"):
                statement(cx, otherwise)
        case tree.Cast(operand=inner, style="implicit" | "explicit" | "move"):
            effect(cx, inner)
        case tree.Call():
            calls.perform(cx, node)
        case tree.LibraryCall():
            if code := library_calls.call(cx, node, discarded=True):
                cx.emit(code.text)
        case _ if not is_pure(node) or _inserts(node):
            code = value(cx, node)
            if not code.is_name:
                cx.emit(code.text)


def statement(cx: Context, node: tree.Expression) -> None:
    with cx.sequenced(node):
        effect(cx, node)


def _inserts(node: tree.Expression) -> bool:
    return any(isinstance(n, tree.Index) and n.base.type.tag in MAPS for n in node.walk())


def condition(cx: Context, node: tree.Expression) -> Code:
    """An expression of which only the truth matters."""
    match node:
        case tree.Cast(type=types.BOOL, operand=inner) if inner.type.tag in (
            Tag.INT,
            Tag.FLOAT,
            Tag.ENUM,
        ):
            if isinstance(inner, tree.Cast) and inner.operand.type == types.BOOL:
                return condition(cx, inner.operand)
            return value(cx, node if constant(inner) is not None else inner)
        case tree.Unary(operator="!") | tree.Binary(operator="&&" | "||"):
            return _logic(cx, node, condition)
        case tree.Binary(operator="==" | "!=" as symbol, left=left, right=right):
            flag, other = uncast(left), uncast(right)
            if flag.type == other.type == types.BOOL and isinstance(other, tree.Literal):
                code = condition(cx, flag)
                return code if other.value == (symbol == "==") else text.negation(code)
    code = value(cx, node)
    return code.operands[0] if code.operator == "bool" else code


def test(cx: Context, node: tree.Expression) -> Code:
    """The condition of an if or a loop."""
    return cx.finished(node, lambda: condition(cx, node))


def reusable(cx: Context, node: tree.Expression, name: str = "value") -> Code:
    """A value that can be written twice."""
    code = value(cx, node)
    return code if is_pure(node) else cx.held(name, code)


def choose(cx: Context, node: tree.Conditional, side: Callable[[tree.Expression], Code]) -> Code:
    """`a ? b : c`, each side translated by `side`."""
    literals = [getattr(branch, "value", None) for branch in (node.then, node.otherwise)]
    if node.type == types.BOOL and literals == [True, False]:
        return value(cx, node.condition)
    chooser = cx.finished(node.condition, lambda: condition(cx, node.condition))
    with cx.collecting() as first:
        then = cx.finished(node.then, lambda: side(node.then))
    with cx.collecting() as second:
        otherwise = cx.finished(node.otherwise, lambda: side(node.otherwise))
    if not first and not second:
        return text.choice(then, chooser, otherwise)
    name = cx.new_name("chosen")
    cx.emit(f"if {chooser}:", [*first, text.Line(f"{name} = {then}")])
    cx.emit("else:", [*second, text.Line(f"{name} = {otherwise}")])
    return Code(name)


def _logic(
    cx: Context, node: tree.Unary | tree.Binary, operand: Callable[[Context, tree.Expression], Code]
) -> Code:
    if isinstance(node, tree.Unary):
        inner = condition(cx, node.operand)
        if inner.operator == "not" and operand is value:
            return text.call("bool", inner.operands[0])
        return text.negation(inner)
    left = cx.finished(node.left, lambda: operand(cx, node.left))
    with cx.collecting() as needed:
        right = cx.finished(node.right, lambda: operand(cx, node.right))
    if not needed:
        return text.binary(left, "and" if node.operator == "&&" else "or", right)
    result = cx.temporary("holds", left)
    undecided = result if node.operator == "&&" else text.negation(result)
    cx.emit(f"if {undecided}:", [*needed, text.Line(f"{result} = {right}")])
    return result


def _literal(node: tree.Literal) -> Code:
    if isinstance(node.value, str):
        return text.string(node.value)
    if node.value is None:
        return Code("None")
    if node.type.tag is Tag.BITSET and node.value > 1:
        return text.number(node.value, bin(int(node.value)))
    if node.value == 2**64 - 1:
        return Code("0xFFFFFFFFFFFFFFFF")
    return text.number(node.value, node.spelling)
