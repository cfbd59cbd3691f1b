"""Operators. A helper appears only where the operands' signs could make Python differ."""

from glsim.port import library, text, tree, types
from glsim.port.library import Gives
from glsim.port.shapes import COMPARISONS, constant, fits, is_call, is_literal, uncast
from glsim.port.text import Code, Precedence
from glsim.port.translation import containers, conversions, expressions, pointers
from glsim.port.translation.context import Context, Untranslatable
from glsim.port.types import ITERATORS, Tag, Type

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "+": "-", "-": "+"}
_MODULAR = ("+", "-", "*", "<<")  # wrapping once at the end gives what wrapping each step would


def loose(cx: Context, node: tree.Expression) -> Code:
    """A number for arithmetic, where an int does for a float and a bool for an int."""
    while isinstance(node, tree.Cast) and node.style == "implicit" and not is_literal(node.operand):
        if node.is_rounded:
            break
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
    return fits_in_int(node) or _is_count(cx, node, set())


def unary(cx: Context, node: tree.Unary) -> Code:
    if node.type.tag is Tag.BITSET:
        return wrapped(_prefixed("~", loose(cx, node.operand)), node.type)
    if node.type.unsigned and node.operator != "+":
        return wrapped(unwrapped(cx, node), node.type)
    operand = expressions.value(cx, node.operand)
    return operand if node.operator == "+" else _prefixed(node.operator, operand)


def _prefixed(symbol: str, operand: Code) -> Code:
    return Code(symbol + operand.within(Precedence.POWER), Precedence.SIGN)


def binary(cx: Context, node: tree.Binary) -> Code:
    symbol, left, right = node.operator, node.left, node.right
    if symbol in COMPARISONS:
        return compare(cx, left, symbol, right)
    kinds = (left.type.tag, right.type.tag)
    if node.type.tag is Tag.STRING:
        return text.binary(conversions.as_text(cx, left), "+", conversions.as_text(cx, right))
    if Tag.POINTER in kinds:
        return pointers.arithmetic_on(cx, node)
    if kinds[0] in ITERATORS:
        return _advance(cx, node)
    if node.type.tag is Tag.BITSET:
        code = text.binary(loose(cx, left), symbol, index(cx, right))
        is_mask = isinstance(left, tree.Literal)
        return wrapped(code, node.type) if symbol == "<<" and not is_mask else code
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
    left, symbol, right = node.left, node.operator, node.right
    position, amount = expressions.value(cx, left), index(cx, right)
    if right.type.tag in ITERATORS:
        position, amount = (
            containers.index_of(cx, *side) for side in ((left, position), (right, amount))
        )
    if left.type.tag is Tag.REVERSE_ITERATOR:
        if right.type.tag is Tag.REVERSE_ITERATOR:
            return text.binary(amount, "-", position)
        symbol = _MIRRORED[symbol]
    return text.offset(position, symbol, amount)


def is_count(node: tree.Expression) -> bool:
    return isinstance(node, tree.LibraryCall) and library.record_of(node).gives is Gives.COUNT


def check_comparable(cx: Context, kind: Type, symbol: str) -> None:
    """Python compares lists and tuples by itself, and knows only a class's own `<`."""
    for record in (part.record for part in (kind, *_held(kind)) if part.record):
        own = next((r.comparisons["<"] for r in record.lineage if "<" in r.comparisons), None)
        if symbol in ("==", "!=") or own is None or own.this is None:
            raise Untranslatable(f"this comparison of objects of the class {record.name}")


def _held(kind: Type) -> list[Type]:
    items = kind.arguments if kind.is_object else ()
    return [part for item in items for part in (item, *_held(item))]


def _divide_whole(cx: Context, node: tree.Binary, any_sign: bool = False) -> Code:
    left, right, signs = node.left, node.right, cx.facts.signs
    if is_call(uncast(left), "rand") and node.operator == "%" and not signs.may_be_negative(right):
        return text.call("random.randrange", loose(cx, right))
    first, second = loose(cx, left), loose(cx, right)
    if not any_sign and (signs.may_be_negative(left) or signs.may_be_negative(right)):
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


def fits_in_int(node: tree.Expression) -> bool:
    """Whether it is made of lengths and ints, so that an int holds what `unwrapped` gives."""
    if (number := constant(node)) is not None:
        return fits(number, types.INT)
    match node:
        case tree.LibraryCall() if is_count(node):
            return True
        case tree.Cast(operand=operand) if operand.type.tag is not Tag.FLOAT:
            return fits_in_int(operand) and (not operand.type.unsigned or operand.type.size < 32)
        case tree.Binary(left=left) if left.type.tag in ITERATORS:
            return True
        case tree.Binary(operator="+" | "-" | "*", left=left, right=right) if node.type.size == 64:
            return node.type.unsigned and fits_in_int(left) and fits_in_int(right)
        case tree.Binary(operator="%", right=right) if node.type.unsigned:
            return fits_in_int(right) and isinstance(uncast(right), tree.LibraryCall | tree.Literal)
        case tree.Binary(operator="/", left=tree.LibraryCall() as left):
            return fits_in_int(left)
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
        is_length = isinstance(left, tree.LibraryCall) and fits_in_int(left)
        return is_length and fits_in_int(right) and _is_bound_or_equated(cx, node)
    if node.operator == "+":
        return _is_count(cx, left, set()) and _is_count(cx, right, set())
    return node.operator == "*" and fits_in_int(left) and fits_in_int(right)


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
    return fits_in_int(node) and not is_negative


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
    if set(kinds) & {Tag.POINTER, Tag.FUNCTION, *types.KEY_ITERATORS}:
        return pointers.compare(cx, left, symbol, right)
    check_comparable(cx, left.type, symbol)
    if kinds[0] is Tag.REVERSE_ITERATOR:
        symbol = _MIRRORED.get(symbol, symbol)
    if found := _compare_search(cx, left, symbol, right):
        return found
    is_equation = symbol in ("==", "!=")
    letters = [side.operand if isinstance(side, tree.Cast) else side for side in (left, right)]
    if all(side.type.tag is Tag.CHAR for side in letters):
        if is_equation or not any(map(cx.facts.signs.may_be_negative, letters)):
            return text.binary(loose(cx, letters[0]), symbol, loose(cx, letters[1]))
        left, right = (tree.Cast(types.INT, side) for side in letters)
    is_remainder = isinstance(left, tree.Binary) and left.operator == "%" and constant(right) == 0
    if is_equation and is_remainder and isinstance(left, tree.Binary):
        return text.binary(_divide_whole(cx, left, any_sign=True), symbol, loose(cx, right))
    return text.binary(loose(cx, left), symbol, loose(cx, right))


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
