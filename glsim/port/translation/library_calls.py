"""Writes library calls from their records, and those whose spelling depends on their arguments."""

import ast
import re
from functools import cache

import numpy as np

from glsim.port import library, text, tree, types
from glsim.port.library import Changes
from glsim.port.shapes import any_item, constant, is_call, is_pure, size_in_bytes, uncast
from glsim.port.text import Code, Precedence
from glsim.port.translation import (
    arithmetic,
    conversions,
    expressions,
    values,
)
from glsim.port.translation.context import WRITERS, Context, Python, Untranslatable, writes
from glsim.port.types import CONTAINERS, Tag

# What an item becomes when memset() gives each of its bytes this value.
_FILLED: dict[tuple[Tag, float | None], str] = {
    (Tag.INT, 0): "0",
    (Tag.INT, -1): "-1",
    (Tag.FLOAT, 0): "0.0",
    (Tag.BOOL, 0): "False",
    (Tag.BOOL, 1): "True",
    (Tag.POINTER, 0): "None",
}
_PLACEHOLDER = re.compile(r"\{(\d)(?::([ni]))?\}")
_PRECEDENCES = {
    ast.IfExp: Precedence.CHOICE,
    ast.BoolOp: Precedence.OR,
    ast.UnaryOp: Precedence.NOT,
    ast.Compare: Precedence.COMPARISON,
    ast.BinOp: Precedence.SUM,
}


def call(cx: Context, node: tree.LibraryCall, discarded: bool = False) -> Code | None:
    """The call's value; None if it is all written already, or has nothing to do."""
    kind, _, name = node.name.partition(":")
    if name:
        return _engine_call(cx, kind, name, node)
    record, shown = library.record_of(node), node.name.replace(".", "::")
    if record.spelling is not None:
        _check_references(cx, node)
        return spell(cx, record.spelling, _checked_arguments(cx, node))
    if node.name not in library.CALLS or node.name not in WRITERS:
        raise Untranslatable(f"{shown}(), which glsim has nothing for")
    cx.discarded = node if discarded else None
    code = WRITERS[node.name](cx, node)
    if code is None and not discarded and node.type.tag is not Tag.VOID:
        raise Untranslatable(f"using what {shown}() returns")
    return code


def _check_references(cx: Context, node: tree.LibraryCall) -> None:
    """A plain spelling moves objects, where C++ may move values under a reference."""
    if library.record_of(node).changes in (Changes.ITEMS, Changes.EVERYTHING):
        changed = (c for c in library.changed_by(node) if c.type.tag in CONTAINERS)
        if any(cx.facts.references.is_pinned(any_item(container)) for container in changed):
            cx.warn(cx.origin, "a reference to one of these items may not see this change")
    if library.record_of(node).is_place:
        arithmetic.check_comparable(cx, node.type, "<")


def _checked_arguments(cx: Context, node: tree.LibraryCall) -> list[tree.Expression]:
    if node.name != "string.substr" or not cx.facts.flows.catches:
        return node.arguments
    whole, start = (expressions.reusable(cx, given) for given in node.arguments[:2])
    start = text.call("std.within", whole, start, Code("or_end=True"))
    return [Python(types.STRING, whole), Python(types.INT, start), *node.arguments[2:]]


def spell(
    cx: Context, spellings: str | tuple[str, ...], arguments: list[tree.Expression]
) -> Code | None:
    if isinstance(spellings, tuple):
        fitting = [s for s in spellings if f"{{{len(arguments) - 1}" in s]
        if not fitting:
            raise Untranslatable("this form of the call")
        spellings = fitting[0]
    codes: dict[str, Code] = {}
    for position, argument in enumerate(arguments):
        uses = [form for at, form in _PLACEHOLDER.findall(spellings) if at == str(position)]
        if not uses:
            expressions.effect(cx, argument)
            continue
        if argument.type.is_text:
            code = conversions.as_text(cx, argument)
        else:
            forms = {"n": arithmetic.loose, "i": arithmetic.index, "": expressions.value}
            code = forms[uses[0]](cx, argument)
        is_reusable = len(uses) == 1 or is_pure(argument)
        codes[str(position)] = code if is_reusable else cx.held("value", code)
    return _fill(spellings, codes) if spellings else None


def _fill(spelling: str, codes: dict[str, Code]) -> Code:
    def argument(match: re.Match[str]) -> str:
        before, after = spelling[: match.start()], spelling[match.end() :]
        stands_alone = before.endswith(("(", ", ", "[", ":", "=")) and after[:1] in "),]:"
        return codes[match[1]].text if stands_alone else codes[match[1]].atom

    if _PLACEHOLDER.fullmatch(spelling):
        return codes[spelling[1]]
    if spelling == "not {0}":
        return text.negation(codes["0"])
    if (outer := re.fullmatch(r"([\w.]+)\((.*)\)", spelling)) and _is_expression(outer[2]):
        return text.call(outer[1], _fill(outer[2], codes))
    return Code(_PLACEHOLDER.sub(argument, spelling), _precedence(spelling))


def _is_expression(spelling: str) -> bool:
    try:
        return not isinstance(ast.parse(spelling, mode="eval").body, ast.Tuple)
    except SyntaxError:
        return False


@cache
def _precedence(spelling: str) -> Precedence:
    return _PRECEDENCES.get(type(ast.parse(spelling, mode="eval").body), Precedence.ATOM)


def _engine_call(cx: Context, kind: str, name: str, node: tree.LibraryCall) -> Code:
    codes = [
        conversions.as_text(cx, argument)
        if argument.type.is_text
        else arithmetic.loose(cx, argument)
        for argument in node.arguments
    ]
    if kind == "function":
        return text.call(name, *codes)
    if name == "reportErrorAndExit":
        parts = text.joined([Code('"Error:"'), *codes[1:]])
        cx.emit(f"print({parts})")
        return Code("sys.exit(1)")
    if (
        name in ("getTimeStep", "what")
        and cx.frame.function
        and cx.frame.function.engine_name == name
    ):
        return Code(f"super().{name}()")
    return text.call(f"{codes[0].atom}.{name}", *codes[1:])


@writes("sqrt", "log", "log2", "log10")
def _of_positive(cx: Context, node: tree.LibraryCall) -> Code | None:
    """Where C++ gives NaN or infinity, math raises."""
    signs, argument = cx.facts.signs, node.arguments[0]
    is_safe = not signs.may_be_negative(argument)
    is_safe = is_safe and (node.name == "sqrt" or not signs.may_be_zero(argument))
    spelling = f"math.{node.name}({{0:n}})" if is_safe else f"ieee(math.{node.name}, {{0:n}})"
    return spell(cx, spelling, node.arguments)


@writes("pow")
def _power(cx: Context, node: tree.LibraryCall) -> Code | None:
    (base, exponent), signs = node.arguments, cx.facts.signs
    is_whole = uncast(exponent).type.tag is Tag.INT or (constant(exponent) or 0.5) % 1 == 0
    is_real = is_whole or not signs.may_be_negative(base)
    if is_real and not (signs.may_be_zero(base) and signs.may_be_negative(exponent)):
        first = base if base.type.tag is Tag.FLOAT else tree.Cast(node.type, base)
        return text.binary(expressions.value(cx, first), "**", arithmetic.loose(cx, exponent))
    return spell(cx, "ieee(math.pow, {0:n}, {1:n})", node.arguments)


@writes("fmod")
def _remainder(cx: Context, node: tree.LibraryCall) -> Code | None:
    is_safe = not cx.facts.signs.may_be_zero(node.arguments[1])
    return spell(
        cx,
        "math.fmod({0:n}, {1:n})" if is_safe else "ieee(math.fmod, {0:n}, {1:n})",
        node.arguments,
    )


@writes("toupper", "tolower")
def _change_case(cx: Context, node: tree.LibraryCall) -> Code:
    letter = conversions.letter(cx, node.arguments[0])
    return text.call("ord", text.call(node.name, letter))


@writes(*(f"string.find_{end}_{kind}of" for end in ("first", "last") for kind in ("", "not_")))
def _find_letter(cx: Context, node: tree.LibraryCall) -> Code:
    whole, letters = (expressions.reusable(cx, given) for given in node.arguments)
    with cx.scope():
        at, letter = cx.new_name("index"), cx.new_name("letter")
    test = text.binary(Code(letter), "not in" if "not" in node.name else "in", letters)
    found = f"({at} for {at}, {letter} in enumerate({whole}) if {test})"
    return Code(f"{'min' if 'first' in node.name else 'max'}({found}, default=2**64 - 1)")


@writes("distribution.call")
def _draw(cx: Context, node: tree.LibraryCall) -> Code:
    source, generator = map(uncast, node.arguments)
    holder = expressions.value(cx, generator)
    if not isinstance(source, tree.Construct) or len(source.arguments) != 2:
        return text.call(expressions.value(cx, source).atom, holder)
    kind = source.type.spelling.removesuffix("_distribution")
    method = {"uniform_int": "randint", "uniform_real": "uniform", "normal": "gauss"}[kind]
    bounds = (expressions.value(cx, bound) for bound in source.arguments)
    return text.call(f"{holder.atom}.{method}", *bounds)


@writes("tie")
def _tie(cx: Context, node: tree.LibraryCall) -> Code:
    """Only to compare: the reader has turned an assignment to it into several."""
    if not isinstance(cx.facts.flows.parent.get(node), tree.Binary):
        raise Untranslatable("keeping what tie() returns")
    return values.tuple_of([expressions.value(cx, part) for part in node.arguments])


@writes("srand")
def _seed(cx: Context, node: tree.LibraryCall) -> Code | None:
    """Python seeds itself, and `glsim run --seed` can then fix the sequence."""
    seed = uncast(node.arguments[0])
    if is_call(seed, "random_device.call"):
        return None
    return text.call("random.seed", expressions.value(cx, seed))


@writes("__assert")
def _assertion(cx: Context, node: tree.LibraryCall) -> None:
    cx.emit(f"assert {expressions.test(cx, node.arguments[0])}")


@writes("system")
def _shell(cx: Context, node: tree.LibraryCall) -> Code:
    command = str(getattr(uncast(node.arguments[0]), "value", "")).strip().lower()
    if command == "pause":
        return Code("cin.getline()")
    if command in ("cls", "clear"):
        return Code('print("\\x1b[2J\\x1b[H", end="")')
    raise Untranslatable("system(), which runs a Windows command")


@writes("sleep_for", "Sleep")
def _sleep(cx: Context, node: tree.LibraryCall) -> Code:
    """A frame limiter asks for a negative time after a late frame."""
    given = node.arguments[0]
    if node.name == "Sleep":
        seconds = text.binary(arithmetic.unwrapped(cx, given), "/", text.number(1000))
    else:
        seconds = expressions.value(cx, given)
    if (constant(uncast(given)) or 0) <= 0:
        seconds = text.call("max", seconds, text.number(0))
    return text.call("time.sleep", seconds)


@writes("duration.count")
def _count(cx: Context, node: tree.LibraryCall) -> Code:
    """A duration is kept in seconds."""
    kind, code = node.arguments[0].type, expressions.value(cx, node.arguments[0])
    code = code if kind.size == 1 else text.binary(code, "*", text.number(kind.size))
    return text.call("int", code) if kind.item.tag is Tag.INT else code


@writes(*(f"numeric_limits.{name}" for name in ("max", "min", "lowest", "epsilon", "infinity")))
def _limit(cx: Context, node: tree.LibraryCall) -> Code:
    kind, name = node.type, node.name.rpartition(".")[2]
    if kind.tag is Tag.INT:
        limits = np.iinfo(f"uint{kind.size}" if kind.unsigned else f"int{kind.size}")
        return text.number({"max": limits.max, "epsilon": 0}.get(name, limits.min))
    if kind.tag is not Tag.FLOAT:
        raise Untranslatable(f"the limits of a {kind}")
    real = np.finfo(f"float{kind.size}")
    known = {"max": real.max, "min": real.tiny, "lowest": real.min, "epsilon": real.eps}
    return text.number(float(known.get(name, np.inf)))


@writes("glRotatef")
def _rotation(cx: Context, node: tree.LibraryCall) -> Code | None:
    if [constant(axis) for axis in node.arguments[1:]] != [0, 0, 1]:
        raise Untranslatable("glRotatef() about another axis than z")
    return spell(cx, "rotate({0})", node.arguments)


@writes(
    *(f"Channel.{name}" for name in ("isPlaying", "getPaused", "stop", "setPaused", "setVolume"))
)
def _on_channel(cx: Context, node: tree.LibraryCall) -> Code | None:
    """FMOD ignores a call on a channel that was never started."""
    target, name = node.arguments[0], node.name.partition(".")[2]
    channel = expressions.reusable(cx, target, "channel")
    given = (expressions.value(cx, argument) for argument in node.arguments[1:])
    action = text.call(f"{channel.atom}.{name}", *given)
    action = Code(f"{channel.atom}.paused") if name == "getPaused" else action
    if isinstance(target, tree.Dereference) and cx.facts.checks.is_not_null(target.operand, node):
        return action
    exists = text.binary(channel, "is not", Code("None"))
    if name in ("isPlaying", "getPaused"):
        return text.binary(exists, "and", action)
    cx.emit(f"if {exists}:", [text.Line(action.text)])
    return None


@writes("memset")
def _clear_memory(cx: Context, node: tree.LibraryCall) -> None:
    array, fill, size = map(uncast, node.arguments)

    def write(place: tree.Expression) -> None:
        kind = place.type
        if kind.item.tag is Tag.ARRAY:
            with cx.scope():
                row = Code(cx.new_name("row"))
                with cx.block(f"for {row} in {expressions.value(cx, place)}:"):
                    write(Python(kind.item, row))
            return
        item = _FILLED.get((kind.item.tag, constant(fill)))
        if (
            item is None
            or constant(size) != size_in_bytes(array.type)
            or (kind.item.unsigned and item == "-1")
        ):
            raise Untranslatable("memset() that does not set a whole array of numbers to 0 or -1")
        cx.emit(f"{expressions.value(cx, place).atom}[:] = [{item}] * {kind.size}")

    write(array)
