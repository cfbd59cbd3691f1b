"""A std::bitset is an unsigned number of its size, so its methods are read as arithmetic."""

from glsim.port import tree, types
from glsim.port.reading.cursors import Unreadable
from glsim.port.shapes import clone, constant, is_pure
from glsim.port.types import Tag, Type


def _operate(left: tree.Expression, symbol: str, right: tree.Expression) -> tree.Expression:
    return tree.Binary(left.type, symbol, left, right)


def _size(bits: tree.Expression) -> tree.Expression:
    return tree.Literal(types.SIZE, bits.type.size)


def as_text(bits: tree.Expression) -> tree.Expression:
    return tree.LibraryCall(types.STRING, "bitset.to_string", [bits, _size(bits)])


def make(kind: Type, given: tree.Expression) -> tree.Expression:
    if not given.type.is_text:
        return tree.Cast(kind, given)
    return tree.LibraryCall(kind, "bitset.of_text", [given, tree.Literal(types.SIZE, kind.size)])


def bit(bits: tree.Expression, position: tree.Expression) -> tree.Expression:
    lowest = _operate(_operate(bits, ">>", position), "&", tree.Literal(bits.type, 1))
    return tree.Cast(types.BOOL, lowest)


def assignment(target: tree.Expression, value: tree.Expression) -> tree.Expression | None:
    """`bits[position] = value`, if that is what the target is."""
    match target:
        case tree.Cast(operand=tree.Binary(left=tree.Binary(left=bits, right=position))) if (
            bits.type.tag is Tag.BITSET
        ):
            return _set(bits, position, value)
    return None


def _set(bits: tree.Expression, position: tree.Expression, on: tree.Expression) -> tree.Expression:
    mask = _operate(tree.Literal(bits.type, 1), "<<", position)
    cleared = tree.Unary(bits.type, "~", clone(mask))
    if (known := constant(on)) is not None:
        return tree.Assign(bits.type, "|" if known else "&", mask if known else cleared, bits)
    if not is_pure(bits):
        raise Unreadable("setting a bit of a bitset that a call returns")
    sides = _operate(clone(bits), "|", mask), _operate(clone(bits), "&", cleared)
    return tree.Assign(bits.type, "", tree.Conditional(bits.type, on, *sides), bits)


def method(name: str, call: tree.LibraryCall) -> tree.Expression:
    bits, *given = call.arguments
    nothing, everything = (tree.Literal(bits.type, n) for n in (0, 2**bits.type.size - 1))
    match name, given:
        case "test", [position]:
            return bit(bits, position)
        case "set" | "reset", [position, *on]:
            return _set(bits, position, on[0] if on else tree.Literal(types.BOOL, name == "set"))
        case "set" | "reset", []:
            return tree.Assign(bits.type, "", everything if name == "set" else nothing, bits)
        case "flip", _:
            mask = _operate(tree.Literal(bits.type, 1), "<<", given[0]) if given else everything
            return tree.Assign(bits.type, "^", mask, bits)
        case "any" | "none" | "all", _:
            symbol = "!=" if name == "any" else "=="
            return tree.Binary(types.BOOL, symbol, bits, everything if name == "all" else nothing)
        case "size", _:
            return _size(bits)
        case "to_string", _:
            return as_text(bits)
        case "to_ulong" | "to_ullong", _:
            return tree.Cast(call.type, bits)
    return call
