"""Comparing pointers, and arithmetic on them. One that moves is an Iterator; in text, a slice."""

from glsim.port import text, tree
from glsim.port.shapes import is_call, is_null, same, uncast
from glsim.port.text import Code
from glsim.port.translation import arithmetic, conversions, expressions, ranges
from glsim.port.translation.context import Context, Untranslatable
from glsim.port.types import ITERATORS, Tag


def at(cx: Context, start: tree.Expression, offset: Code) -> Code:
    if cx.facts.pointers.is_single(start):
        raise Untranslatable("arithmetic on a pointer that may be to one item")
    return text.call("Iterator", expressions.value(cx, start), offset)


def _position(cx: Context, pointer: tree.Expression) -> Code:
    is_made_here = (
        isinstance(inner := uncast(pointer), tree.Binary) or inner in cx.facts.pointers.offsets
    )
    return expressions.value(cx, pointer) if is_made_here else at(cx, pointer, text.number(0))


def arithmetic_on(cx: Context, node: tree.Binary) -> Code:
    left, symbol, right = node.left, node.operator, node.right
    match uncast(left):
        case tree.LibraryCall(container=tree.Expression() as array) if same(
            uncast(array), uncast(right)
        ):
            return expressions.value(cx, uncast(left))  # find(a, a + n, x) - a
        case tree.LibraryCall(container=tree.Expression()):
            raise Untranslatable("arithmetic on the pointer that an algorithm returns")
    if left.type.tag is not Tag.POINTER:
        left, right = right, left
    if left.type.is_text:
        if symbol != "+" or cx.facts.signs.may_be_negative(right):
            raise Untranslatable("moving a char pointer backwards, or subtracting two")
        return Code(f"{conversions.as_text(cx, left).atom}[{arithmetic.index(cx, right)}:]")
    if right.type.tag is Tag.POINTER:
        first, second = (text.call("int", _position(cx, side)) for side in (left, right))
        return text.binary(first, "-", second)
    steps = arithmetic.index(cx, right)
    return at(cx, left, steps if symbol == "+" else Code(f"-{steps.atom}"))


def compare(cx: Context, left: tree.Expression, symbol: str, right: tree.Expression) -> Code:
    """Also for functions, and for iterators over a map or a set."""
    if is_null(left):
        left, right = right, left
    is_end = is_call(uncast(right), "end", "rend") and right.type.tag in ITERATORS
    is_nothing = is_end or is_null(right) or is_null(uncast(right))
    if not is_nothing and (ends := _search_ends(cx, left, right)):
        return text.binary(ends[0], symbol, ends[1])
    if not is_nothing and any(map(cx.facts.pointers.is_moving, (left, right))):
        return text.binary(_position(cx, left), symbol, _position(cx, right))
    if symbol not in ("==", "!="):
        raise Untranslatable("comparing the order of two pointers")
    if is_end and is_call(search := uncast(left), "map.find"):
        whole, key = (expressions.value(cx, argument) for argument in search.arguments)
        return text.binary(key, "not in" if symbol == "==" else "in", whole)
    is_whole = left.type.item.is_object or cx.facts.pointers.is_array(left)
    by_identity = is_nothing or (left.type.tag is Tag.POINTER and is_whole)
    if not by_identity and left.type.is_text:
        raise Untranslatable("comparing the addresses of two strings")
    symbol = {"==": "is", "!=": "is not"}[symbol] if by_identity else symbol
    return text.binary(expressions.value(cx, left), symbol, expressions.value(cx, right))


def _search_ends(cx: Context, left: tree.Expression, right: tree.Expression) -> list[Code]:
    """`find(a, a + n, x) != a + n`, as two indices."""
    found = uncast(left)
    if left.type.tag is Tag.POINTER and isinstance(found, tree.LibraryCall) and found.container:
        return [ranges.position(cx, uncast(found.container), side) for side in (left, right)]
    return []


def check_use(cx: Context, pointer: tree.Expression) -> None:
    facts = cx.facts
    is_found = isinstance(pointer, tree.LibraryCall) and pointer.container is not None
    user = facts.flows.parent.get(pointer)
    if is_found and isinstance(user, tree.Declare | tree.Assign | tree.Call | tree.Jump):
        raise Untranslatable("keeping the pointer that an algorithm returns for an array")
    if facts.pointers.is_moving(pointer) and not facts.pointers.is_followed(pointer):
        raise Untranslatable("keeping a pointer here that arithmetic has moved")
