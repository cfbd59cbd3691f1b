"""Operators. A helper appears only where the operands' signs could make Python differ."""

import numpy as np

from glsim.port import text, tree, types
from glsim.port.shapes import constant, fits, is_literal, uncast
from glsim.port.text import Code, Precedence
from glsim.port.translation import conversions, expressions, variables
from glsim.port.translation.context import Context, Untranslatable
from glsim.port.types import ITERATORS, Tag, Type

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "+": "-", "-": "+"}
_MODULAR = ("+", "-", "*", "<<")  # wrapping once at the end gives what wrapping each step would


def loose(cx: Context, node: tree.Expression) -> Code:
    """A number for arithmetic, where an int does for a float and a bool for an int."""
    while isinstance(node, tree.Cast) and node.style == "implicit" and not is_literal(node.operand):
        source, kind = node.operand.type.tag, node.type.tag
        if not (source is Tag.BOOL and kind is Tag.INT and not node.type.unsigned) and not (
            source in (Tag.INT, Tag.BOOL, Tag.ENUM, Tag.FLOAT) and kind is Tag.FLOAT
        ):
            break
        node = node.operand
    return expressions.value(cx, node)


def index(cx: Context, node: tree.Expression) -> Code:
    """A position or a count, which is never negative in a program that works."""
    if node.type.tag is Tag.INT and node.type.size >= 32:
        if isinstance(node, tree.Cast) and node.operand.type.tag in (Tag.INT, Tag.ENUM, Tag.BOOL):
            return (
                index(cx, node.operand)
                if node.operand.type.size <= node.type.size
                else loose(cx, node)
            )
        if node.type.size == 64 and _has_small_terms(cx, node):
            return unwrapped(cx, node)
    return loose(cx, node)


def _has_small_terms(cx: Context, node: tree.Expression) -> bool:
    """`npos + 1` is 0 only by wrapping."""
    if isinstance(node, tree.Binary) and node.operator in _MODULAR:
        return _has_small_terms(cx, node.left) and _has_small_terms(cx, node.right)
    return is_modest(node) or _is_count(cx, node, set())


def unary(cx: Context, node: tree.Unary) -> Code:
    if node.type.unsigned and node.operator != "+":
        return wrapped(unwrapped(cx, node), node.type)
    operand = expressions.value(cx, node.operand)
    return operand if node.operator == "+" else _prefixed(node.operator, operand)


def _prefixed(symbol: str, operand: Code) -> Code:
    return Code(symbol + operand.within(Precedence.POWER), Precedence.SIGN)


def binary(cx: Context, node: tree.Binary) -> Code:
    symbol, left, right = node.operator, node.left, node.right
    if symbol in _COMPARISONS:
        return compare(cx, left, symbol, right)
    kinds = (left.type.tag, right.type.tag)
    if node.type.tag is Tag.STRING:
        return text.binary(conversions.as_text(cx, left), "+", conversions.as_text(cx, right))
    if Tag.POINTER in kinds:
        raise Untranslatable("arithmetic on a pointer")
    if kinds[0] in ITERATORS:
        return _advance(cx, node)
    if node.type.tag is Tag.INT and symbol in _MODULAR and node.type.unsigned:
        code = unwrapped(cx, node)
        return code if _cannot_wrap(cx, node) else wrapped(code, node.type)
    if node.type.tag is Tag.INT and symbol in ("/", "%"):
        return _divide_whole(cx, node)
    operand = expressions.value if symbol in ("&", "|", "^") else loose
    first, second = operand(cx, left), operand(cx, right)
    if node.type.tag is Tag.FLOAT and symbol == "/" and cx.facts.signs.may_be_zero(right):
        return text.call("fdiv", first, second)
    code = text.binary(first, symbol, second)
    sets_sign = symbol == "<<" and (constant(left) is None or constant(right) == node.type.size - 1)
    return wrapped(code, node.type) if sets_sign else code


def _advance(cx: Context, node: tree.Binary) -> Code:
    position, symbol = expressions.value(cx, node.left), node.operator
    amount = index(cx, node.right)
    if node.left.type.tag is Tag.REVERSE_ITERATOR:
        if node.right.type.tag is Tag.REVERSE_ITERATOR:
            return text.binary(amount, "-", position)
        symbol = _MIRRORED[symbol]
    if position.text == "0" and symbol == "+":
        return amount
    return position if amount.text == "0" else text.binary(position, symbol, amount)


def _divide_whole(cx: Context, node: tree.Binary) -> Code:
    left, right, signs = node.left, node.right, cx.facts.signs
    is_rand = isinstance(call := uncast(left), tree.LibraryCall) and call.name == "rand"
    if is_rand and node.operator == "%" and not signs.may_be_negative(right):
        return text.call("random.randrange", loose(cx, right))
    first, second = loose(cx, left), loose(cx, right)
    if signs.may_be_negative(left) or signs.may_be_negative(right):
        return text.call("idiv" if node.operator == "/" else "imod", first, second)
    return text.binary(first, "//" if node.operator == "/" else "%", second)


def unwrapped(cx: Context, node: tree.Expression) -> Code:
    """An unsigned value, right up to a multiple of 2**bits."""
    if node.type.unsigned and node.type.tag is Tag.INT:
        match node:
            case tree.Binary(operator=symbol, left=left, right=right) if symbol in _MODULAR:
                if left.type.tag not in ITERATORS:
                    second = loose(cx, right) if symbol == "<<" else None
                    return text.binary(unwrapped(cx, left), symbol, second or unwrapped(cx, right))
            case tree.Unary(operator="-" | "~" as symbol, operand=operand):
                return _prefixed(symbol, unwrapped(cx, operand))
            case tree.Cast(operand=operand) if operand.type.tag in (Tag.INT, Tag.ENUM):
                if not operand.type.unsigned:
                    return loose(cx, operand)
    return loose(cx, node)


def wrapped(code: Code, kind: Type) -> Code:
    bits = [] if kind.size == 32 else [text.number(kind.size)]
    return text.call("unsigned" if kind.unsigned else "signed", code, *bits)


def is_modest(node: tree.Expression) -> bool:
    """Whether it is made of lengths and ints, so that an int holds what `unwrapped` gives."""
    if (number := constant(node)) is not None:
        return fits(number, types.INT)
    match node:
        case tree.LibraryCall(name="vector.size" | "strlen" | "count" | "count_if" | "map.count"):
            return True
        case tree.Cast(operand=operand) if operand.type.tag is not Tag.FLOAT:
            return is_modest(operand) and (not operand.type.unsigned or operand.type.size < 32)
        case tree.Binary(left=left) if left.type.tag in ITERATORS:
            return True
        case tree.Binary(operator="+" | "-" | "*", left=left, right=right) if node.type.size == 64:
            return node.type.unsigned and is_modest(left) and is_modest(right)
        case tree.Binary(operator="%", right=right) if node.type.unsigned:
            return is_modest(right) and isinstance(uncast(right), tree.LibraryCall | tree.Literal)
        case tree.Binary(operator="/", left=tree.LibraryCall() as left):
            return is_modest(left)
    is_whole = node.type.tag in (Tag.INT, Tag.ENUM, Tag.BOOL, Tag.CHAR)
    return is_whole and node.type.size + node.type.unsigned <= 32


def _cannot_wrap(cx: Context, node: tree.Expression) -> bool:
    if constant(node) is not None:
        return True
    if isinstance(node, tree.Cast) and not node.operand.type.unsigned:
        return not cx.facts.signs.may_be_negative(node.operand)
    if isinstance(node, tree.Unary):
        return False
    if not isinstance(node, tree.Binary) or node.operator not in _MODULAR:
        return True
    left, right = node.left, node.right
    if node.type.size < 64 or not (_cannot_wrap(cx, left) and _cannot_wrap(cx, right)):
        return False
    if node.operator == "-":
        is_length = isinstance(left, tree.LibraryCall) and is_modest(left)
        return is_length and is_modest(right) and _is_bound_or_equated(cx, node)
    if node.operator == "+":
        return _is_count(cx, left, set()) and _is_count(cx, right, set())
    return node.operator == "*" and is_modest(left) and is_modest(right)


def _is_count(cx: Context, node: tree.Expression, assumed: set[tree.Variable]) -> bool:
    """Whether it only ever counts up from something small, and so is nowhere near 2**64."""
    match node:
        case tree.Name(variable=variable) | tree.Member(variable=variable) if node.type.size == 64:
            if variable in assumed:
                return True
            assumed.add(variable)
            is_plain = variable not in cx.facts.references.boxed and variable.kind != "library"
            sources = cx.facts.flows.sources[variable]
            return is_plain and all(_is_count(cx, source, assumed) for source in sources)
        case tree.Binary(operator="+" | "/" | "%", left=left, right=right):
            return _is_count(cx, left, assumed) and _is_count(cx, right, assumed)
        case tree.Cast(operand=operand) if operand.type.tag is Tag.INT:
            return _is_count(cx, operand, assumed)
        case tree.Binary(operator="-") | tree.Unary():
            return False
    is_negative = any(
        cx.facts.signs.may_be_negative(part)
        for part in node.walk()
        if isinstance(part, tree.Expression) and part.type.tag is Tag.INT
    )
    return is_modest(node) and not is_negative


def _is_bound_or_equated(cx: Context, difference: tree.Binary) -> bool:
    """Where `v.size() - 1` may be -1: no length equals that, and C++ would loop off the end."""
    test = cx.facts.flows.parent.get(difference)
    if not isinstance(test, tree.Binary) or constant(difference.right) is None:
        return False
    other = test.left if test.right is difference else test.right
    if test.operator in ("==", "!="):
        return not isinstance(other, tree.Binary) and _cannot_wrap(cx, other)
    is_limit = test.operator in ("<", "<=") and test.right is difference
    return is_limit and isinstance(cx.facts.flows.parent.get(test), tree.Loop)


def compare(cx: Context, left: tree.Expression, symbol: str, right: tree.Expression) -> Code:
    kinds = (left.type.tag, right.type.tag)
    if Tag.STRING in kinds:
        return text.binary(conversions.as_text(cx, left), symbol, conversions.as_text(cx, right))
    if Tag.POINTER in kinds or Tag.KEY_ITERATOR in kinds or Tag.FUNCTION in kinds:
        return _compare_pointers(cx, left, symbol, right)
    if kinds[0] is Tag.REVERSE_ITERATOR:
        symbol = _MIRRORED.get(symbol, symbol)
    if found := _compare_search(cx, left, symbol, right):
        return found
    first = _comparand(cx, left, symbol, right)
    second = _comparand(cx, right, symbol, left)
    if first.operator == second.operator == "ord":
        first, second = first.operands[0], second.operands[0]
    if symbol in ("==", "!=") and first.operator == "imod" and second.text == "0":
        first = text.binary(first.operands[0], "%", first.operands[1])
    return text.binary(first, symbol, second)


def _comparand(cx: Context, node: tree.Expression, symbol: str, other: tree.Expression) -> Code:
    """A float never equals the double 0.1, though the double that stands for it would."""
    code, number = loose(cx, node), constant(other)
    is_widened = isinstance(node, tree.Cast) and node.operand.type == types.FLOAT
    is_double = uncast(other).type == Type(Tag.FLOAT, size=64)
    if (
        symbol in ("==", "!=")
        and is_widened
        and is_double
        and number is not None
        and abs(number) < 1e38
        and float(np.float32(number)) != number
    ):
        return text.call("float32", code)
    return code


def _compare_search(
    cx: Context, left: tree.Expression, symbol: str, right: tree.Expression
) -> Code | None:
    """`m.count(k) > 0` and `s.find(t) != npos` ask whether one thing is in another."""
    search, limit = uncast(left), constant(right)
    if not isinstance(search, tree.LibraryCall) or len(search.arguments) != 2:
        return None
    answers = {
        ("map.count", 0): {">": "in", "!=": "in", "==": "not in", "<=": "not in"},
        ("string.find", 2**64 - 1): {"!=": "in", "==": "not in"},
    }
    if word := answers.get((search.name, int(limit if limit is not None else -1)), {}).get(symbol):
        whole, part = (expressions.value(cx, argument) for argument in search.arguments)
        return text.binary(part, word, whole)
    return None


def _compare_pointers(
    cx: Context, left: tree.Expression, symbol: str, right: tree.Expression
) -> Code:
    if symbol not in ("==", "!="):
        raise Untranslatable("comparing the order of two pointers")
    if variables.is_null(left):
        left, right = right, left
    search = uncast(left)
    if (
        isinstance(search, tree.LibraryCall)
        and search.name == "map.find"
        and isinstance(end := uncast(right), tree.LibraryCall)
        and end.name == "end"
    ):
        whole, key = (expressions.value(cx, argument) for argument in search.arguments)
        return text.binary(key, "not in" if symbol == "==" else "in", whole)
    first, second = expressions.value(cx, left), expressions.value(cx, right)
    by_identity = second.text == "None" or (
        left.type.tag is Tag.POINTER and left.type.item.is_object
    )
    if not by_identity and left.type.is_text:
        raise Untranslatable("comparing the addresses of two strings")
    return text.binary(
        first, {"==": "is", "!=": "is not"}[symbol] if by_identity else symbol, second
    )
