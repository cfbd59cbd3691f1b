"""Conversions between types. A char is a string of one letter, and a char array a string."""

from glsim.port import text, tree, types
from glsim.port.analysis.flows import Holder, holders_of
from glsim.port.shapes import constant, fits, is_call, is_literal, is_null, is_pure, parts, uncast
from glsim.port.text import Code
from glsim.port.translation import arithmetic, expressions, values
from glsim.port.translation.context import Context, Untranslatable, place_named
from glsim.port.types import ITERATORS, NUMBERS, SEQUENCES, VECTORS, Tag, Type

# A conversion within one of these groups leaves the Python value as it is.
_ALIKE = [
    VECTORS, SEQUENCES, ITERATORS, (Tag.RECORD,), (Tag.STREAM,), (Tag.DURATION,),
    (Tag.TIME_POINT,), (Tag.MANIPULATOR, Tag.FUNCTION, Tag.GREATER, Tag.LESS),
]  # fmt: skip


def cast(cx: Context, node: tree.Cast) -> Code:
    kind, operand = node.type, node.operand
    source = operand.type
    if node.style == "move":
        return expressions.value(cx, operand)
    if node.style == "copy":
        return values.owned(cx, operand, kind)
    if node.style == "dynamic":
        return _dynamic(cx, kind, operand)
    if node.style == "parts":
        whole = (
            operand if is_pure(operand) else place_named(source, expressions.reusable(cx, operand))
        )
        pairs = zip(parts(whole), kind.arguments, strict=True)
        return values.tuple_of([values.converted(cx, part, side) for part, side in pairs])
    if source.tag in types.KEY_ITERATORS or source == kind or kind.tag is Tag.VOID:
        return expressions.value(cx, operand)
    if kind.tag is Tag.BOOL:
        return _truth(cx, operand)
    if kind.tag in (*NUMBERS, Tag.BITSET) and source.tag in (*NUMBERS, Tag.BITSET):
        return _number(cx, node)
    if kind.tag is Tag.POINTER:
        return _pointer(cx, node)
    if kind.tag is Tag.STRING:
        return as_text(cx, operand)
    if kind.tag is Tag.DURATION and source.tag in NUMBERS:
        seconds = arithmetic.loose(cx, operand)
        return seconds if kind.size == 1 else text.binary(seconds, "/", text.number(kind.size))
    keeps_form = any(kind.tag in group and source.tag in group for group in _ALIKE)
    if not keeps_form and not (kind.tag is Tag.FUNCTION and (source.record or is_null(operand))):
        raise Untranslatable(f"converting a {source} to a {kind}")
    return expressions.value(cx, operand)


def letter(cx: Context, number: tree.Expression) -> Code:
    """The char of this code."""
    inner = uncast(number)
    return expressions.value(
        cx, inner if inner.type.tag is Tag.CHAR else tree.Cast(types.CHAR, number)
    )


def as_text(cx: Context, node: tree.Expression) -> Code:
    """A string, a letter, or a char array up to its terminating zero."""
    inner = uncast(node)
    if inner.type.tag is Tag.INT and node.type.tag is not Tag.CHAR and not is_null(node):
        raise Untranslatable("a number used as text")
    code = expressions.value(cx, inner if inner.type.tag is Tag.STRING else node)
    if inner.type.tag is Tag.STRING and inner.type.size and _may_hold_zeros(cx, inner):
        return Code(f'{code.atom}.partition("\\0")[0]')
    return code


def _may_hold_zeros(cx: Context, array: tree.Expression) -> bool:
    if isinstance(array, tree.Literal):
        return False
    for node in cx.facts.flows.nodes:
        letter = node.target if isinstance(node, tree.Assign) else None
        if isinstance(letter, tree.Index) and letter.base.type == array.type:
            return True
    return False


def _truth(cx: Context, operand: tree.Expression) -> Code:
    if (number := constant(operand)) is not None:
        return Code(str(bool(number)))
    if isinstance(operand, tree.Cast) and operand.operand.type == types.BOOL:
        return expressions.value(cx, operand.operand)
    code, source = expressions.value(cx, operand), operand.type.tag
    if source in (Tag.POINTER, Tag.FUNCTION, Tag.ARRAY):
        return text.binary(code, "is not", Code("None"))
    if source is Tag.CHAR:
        return text.binary(code, "!=", Code('"\\0"'))
    return text.call("bool", code)


def _number(cx: Context, node: tree.Cast) -> Code:
    kind, operand = node.type, node.operand
    source, number = operand.type, constant(operand)
    if kind.tag is Tag.CHAR:
        if number is not None and is_literal(operand):
            return text.string(chr(int(number) % 256))
        if isinstance(operand, tree.Cast) and operand.operand.type.tag is Tag.CHAR:
            return expressions.value(cx, operand.operand)
        code = expressions.value(
            cx, operand if source.tag is Tag.INT else tree.Cast(types.INT, operand)
        )
        if is_call(operand, "toupper", "tolower"):
            return code.operands[0]
        if _is_read_letter(cx, operand, set()):
            return text.call("to_char", code)
        return text.call("chr", text.binary(code, "%", Code("256")))
    if source.tag is Tag.CHAR:
        may_be_negative = cx.facts.signs.may_be_negative(operand)
        code = text.call("char_code" if may_be_negative else "ord", expressions.value(cx, operand))
        if kind.unsigned and may_be_negative:
            return arithmetic.wrapped(code, kind)
        return text.call("float", code) if kind.tag is Tag.FLOAT else code
    if kind.tag is Tag.FLOAT:
        if source.tag is Tag.FLOAT:
            return expressions.value(cx, operand)
        if number is not None and is_literal(operand):
            return text.number(float(number))
        return text.call("float", expressions.value(cx, operand))
    if source.tag in (Tag.FLOAT, Tag.BOOL):
        if number is not None and is_literal(operand):
            return text.number(int(number))
        if is_call(operand, "floor", "ceil"):
            return text.call(f"math.{operand.name}", arithmetic.loose(cx, operand.arguments[0]))
        return text.call("int", expressions.value(cx, operand))
    return _resize(cx, kind, operand)


def _is_read_letter(cx: Context, code: tree.Expression, seen: set[Holder]) -> bool:
    """Whether a stream's get() may have given it, which reads a letter such as Hangul whole."""
    holders = set(holders_of(uncast(code))) - seen
    seen |= holders
    sources = (source for holder in holders for source in cx.facts.flows.sources[holder])
    is_read = is_call(uncast(code), "stream.get", "stream.peek", "getchar")
    return is_read or any(_is_read_letter(cx, source, seen) for source in sources)


def _resize(cx: Context, kind: Type, operand: tree.Expression) -> Code:
    """From one type of whole number to another."""
    source, number = operand.type, constant(operand)
    if number is not None:
        holds = fits(number, kind)
    elif kind.unsigned:
        is_wide = kind.size >= source.size or (kind.size >= 32 and arithmetic.is_count(operand))
        holds = is_wide and not cx.facts.signs.may_be_negative(operand)
    else:
        holds = kind.size >= source.size + source.unsigned
        if not holds and kind.size >= 32 and arithmetic.fits_in_int(operand):
            return arithmetic.unwrapped(cx, operand)
    if holds:
        return expressions.value(cx, operand)
    narrows = kind.size <= source.size
    code = arithmetic.unwrapped(cx, operand) if narrows else expressions.value(cx, operand)
    return arithmetic.wrapped(code, kind)


def _pointer(cx: Context, node: tree.Cast) -> Code:
    kind, operand = node.type, node.operand
    source = operand.type
    if is_null(node):
        return Code("None")
    if source.tag is Tag.STRING:
        return as_text(cx, operand)
    items = (kind.item, source.item)
    related = Tag.VOID in (items[0].tag, items[1].tag) or all(item.is_object for item in items)
    if source.tag not in (Tag.POINTER, Tag.ARRAY, *VECTORS) or not (
        related or items[0] == items[1]
    ):
        raise Untranslatable(f"using a {source} as a pointer to another type")
    if kind.owner == "shared" and source.owner != "shared":
        code = values.owned(cx, operand, source)
        return text.call("shared", code) if cx.facts.lifetimes.needs_destroying(kind) else code
    if kind.owner and source.owner:
        return values.owned(cx, operand, source)
    return expressions.value(cx, operand)


def _dynamic(cx: Context, kind: Type, operand: tree.Expression) -> Code:
    if kind.tag is not Tag.POINTER or not kind.item.record:
        raise Untranslatable("dynamic_cast to a reference")
    code = expressions.reusable(cx, operand, "candidate")
    is_one = text.call("isinstance", code, Code(cx.names[kind.item.record]))
    return text.choice(code, is_one, Code("None"))
