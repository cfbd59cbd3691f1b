"""Library calls. Most are a line of a table: `{0}` is the first argument, or a method's object."""

import ast
import re
from collections.abc import Callable
from functools import cache

import numpy as np

from glsim.port import text, tree
from glsim.port.shapes import constant, size_in_bytes, uncast
from glsim.port.text import Code, Precedence
from glsim.port.translation import (
    algorithms,
    arithmetic,
    assignments,
    containers,
    conversions,
    expressions,
    streams,
    values,
)
from glsim.port.translation.context import Context, Untranslatable
from glsim.port.types import Tag

Handler = Callable[[Context, tree.LibraryCall], Code | None]

_MATH = [
    "sin", "cos", "tan", "atan", "atan2", "sinh", "cosh", "tanh", "cbrt", "hypot", "copysign",
    "isnan", "isinf", "isfinite",
]  # fmt: skip
_LETTER_TESTS = ["isdigit", "isalpha", "isalnum", "isspace", "isupper", "islower"]

# Several spellings differ in how many arguments they take. An empty one does nothing.
SPELLINGS: dict[str, str | list[str]] = {
    **{name: [f"math.{name}({{0}})", f"math.{name}({{0}}, {{1}})"] for name in _MATH},
    **{name: f"int(bytes([{{0}} % 256]).{name}())" for name in _LETTER_TESTS},
    **{name: f"float(math.{name}({{0}}))" for name in ("floor", "ceil", "trunc")},
    **{name: f"ieee(math.{name}, {{0}})" for name in ("asin", "acos", "exp")},
    "round": "math.copysign(math.floor(abs({0}) + 0.5), {0})",
    "lround": "int(math.copysign(math.floor(abs({0}) + 0.5), {0}))",
    "abs": "abs({0})",
    "min": ["min({0})", "min({0}, {1})"],
    "max": ["max({0})", "max({0}, {1})"],
    "clamp": "min(max({0}, {1}), {2})",
    "rand": "random.randint(0, 32767)",
    "time": "int(time.time())",
    "difftime": "float({0} - {1})",
    "localtime": "time.localtime({0})",
    **{f"tm.tm_{part}": f"{{0}}.tm_{part}" for part in ("sec", "min", "hour", "mday")},
    "tm.tm_mon": "{0}.tm_mon - 1",
    "tm.tm_year": "{0}.tm_year - 1900",
    "tm.tm_wday": "({0}.tm_wday + 1) % 7",
    "clock": "int(seconds_running() * 1000)",
    "glfwGetTime": "seconds_running()",
    "GetTickCount": "int(seconds_running() * 1000)",
    "GetTickCount64": "int(seconds_running() * 1000)",
    "timeGetTime": "int(seconds_running() * 1000)",
    "steady_clock.now": "time.perf_counter()",
    "time_point.time_since_epoch": "{0}",
    "sleep_for": "time.sleep({0})",
    "Sleep": "time.sleep({0} / 1000)",
    "exit": "sys.exit({0})",
    "abort": "sys.exit(3)",
    "atoi": "leading_number({0}, int, 0)",
    "atof": "leading_number({0}, float, 0.0)",
    **dict.fromkeys(["stoi", "stol", "stoll"], "leading_number({0}, int)"),
    **dict.fromkeys(["stof", "stod"], "leading_number({0}, float)"),
    "strlen": "len({0})",
    "strcmp": "({0} > {1}) - ({0} < {1})",
    "string.compare": "({0} > {1}) - ({0} < {1})",
    "string.substr": ["{0}[{1}:]", "{0}[{1}:][:{2}]"],
    "string.find": ["unsigned({0}.find({1}), 64)", "unsigned({0}.find({1}, {2}), 64)"],
    "string.rfind": "unsigned({0}.rfind({1}), 64)",
    "string.pop_back": "{0}[:-1]",
    "string.erase": ["{0}[:{1}]", "{0}[:{1}] + {0}[{1}:][{2}:]"],
    "string.erase_range": "{0}[:{1}] + {0}[{2}:]",
    "string.insert": "{0}[:{1}] + {2} + {0}[{1}:]",
    "string.replace": "{0}[:{1}] + {3} + {0}[{1}:][{2}:]",
    "string.reserve": "",
    "puts": "print({0})",
    "putchar": 'print(chr({0}), end="")',
    "getchar": "cin.get()",
    "getch": "getch()",
    "fflush": "",
    "stream.sync_with_stdio": "",
    "stream.tie": "",
    "stream.flush": "",
    "stream.good": "{0}.good()",
    "stream.eof": "{0}.eof()",
    "stream.fail": "not {0}",
    "stream.clear": "{0}.clear()",
    "stream.is_open": "{0}.is_open()",
    "stream.close": "{0}.close()",
    "stream.get": "{0}.get()",
    "stream.get_char": "chr({0}.get() % 256)",
    "stream.peek": "{0}.peek()",
    "stream.ignore": ["{0}.ignore()", "{0}.ignore({1})", "{0}.ignore({1}, {2})"],
    "stream.getline": ["{0}.getline({1})", "{0}.getline({1}, {2})"],
    "stream.str": ["{0}.text", "{0}.reset({1})"],
    "stream.precision": "{0}.set(precision={1})",
    "stream.width": "{0}.set(width={1})",
    "random_device.call": "random.getrandbits(32)",
    "mt19937.call": "{0}.getrandbits(32)",
    "mt19937.seed": "{0}.seed({1})",
    "uniform_int_distribution.call": "{1}.randint(*{0})",
    "uniform_real_distribution.call": "{1}.uniform(*{0})",
    "normal_distribution.call": "{1}.gauss(*{0})",
    "vector.size": "len({0})",
    "vector.empty": "not {0}",
    "vector.data": "{0}",
    "vector.reserve": "",
    "vector.shrink_to_fit": "",
    "vector.reverse": "{0}.reverse()",
    "map.count": "int({1} in {0})",
    "map.find": "{1} if {1} in {0} else None",
    "vec2.squaredNorm": "{0}.getDotProduct({0})",
    "vec2.normalized": "{0} / ({0}.getMagnitude() or 1.0)",
    "glPushMatrix": "beginTransformation()",
    "glPopMatrix": "endTransformation()",
    "glTranslatef": "translate({0}, {1})",
    "glScalef": "scale({0}, {1})",
    "glLineWidth": "setLineWidth({0})",
    "glBegin": "gl.begin({0})",
    "glEnd": "gl.end()",
    "glColor3f": "gl.color(({0}, {1}, {2}))",
    "glColor4f": "gl.color(({0}, {1}, {2}, {3}))",
    "glColor3fv": "gl.color({0})",
    "glVertex2f": "gl.vertex(({0}, {1}))",
    "glVertex2d": "gl.vertex(({0}, {1}))",
    "glVertex2fv": "gl.vertex({0})",
    "glPointSize": "gl.point_size({0})",
    "glFlush": "",
    "System_Create": "fmod.System()",
    "System.getVersion": "fmod.VERSION",
    "System.createSound": "{0}.createSound({1}, {2})",
    "System.playSound": "{0}.playSound({1}, paused={3})",
    "System.release": "{0}.release()",
    "Sound.setMode": "{0}.setMode({1})",
    "Channel.isPlaying": "{0} is not None and {0}.isPlaying()",
    "Channel.getPaused": "{0} is not None and {0}.paused",
    "Channel.getVolume": "{0}.volume",
    "FMOD_ErrorString": '"No errors."',
}

# What an item becomes when memset() gives each of its bytes this value.
_FILLED: dict[tuple[Tag, float | None], str] = {
    (Tag.INT, 0): "0",
    (Tag.INT, -1): "-1",
    (Tag.FLOAT, 0): "0.0",
    (Tag.BOOL, 0): "False",
    (Tag.BOOL, 1): "True",
    (Tag.POINTER, 0): "None",
}
_PLACEHOLDER = re.compile(r"\{(\d)\}")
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
    if node.name in ("stream.write", "printf", "fprintf"):
        return streams.write(cx, node, discarded)
    if discarded and node.name in containers.STATEMENTS:
        containers.STATEMENTS[node.name](cx, node)
        return None
    for handlers in (_HANDLERS, containers.HANDLERS, algorithms.HANDLERS, streams.HANDLERS):
        if node.name in handlers:
            return handlers[node.name](cx, node)
    if node.name in containers.STATEMENTS and node.type.tag is Tag.VOID:
        return call(cx, node, discarded=True)
    if node.name not in SPELLINGS:
        raise Untranslatable(f"{node.name.replace('.', '::')}(), which glsim has nothing for")
    return spell(cx, SPELLINGS[node.name], node.arguments)


def spell(cx: Context, spellings: str | list[str], arguments: list[tree.Expression]) -> Code | None:
    if isinstance(spellings, list):
        fitting = [s for s in spellings if f"{{{len(arguments) - 1}}}" in s]
        if not fitting:
            raise Untranslatable("this form of the call")
        spellings = fitting[0]
    codes: dict[str, Code] = {}
    for position, argument in enumerate(arguments):
        uses = spellings.count(f"{{{position}}}")
        if uses == 0:
            expressions.effect(cx, argument)
        elif uses > 1:
            codes[str(position)] = expressions.reusable(cx, argument)
        elif argument.type.is_text and not spellings.startswith("{0}.getline"):
            codes[str(position)] = conversions.as_text(cx, argument)
        elif argument.type.tag is Tag.INT and "[" in spellings:
            codes[str(position)] = arithmetic.index(cx, argument)
        else:
            takes_any_number = spellings.startswith(("math.", "ieee(", "float("))
            number = arithmetic.loose if takes_any_number else expressions.value
            codes[str(position)] = number(cx, argument)
    return _fill(spellings, codes) if spellings else None


def _fill(spelling: str, codes: dict[str, Code]) -> Code:
    def argument(match: re.Match[str]) -> str:
        before, after = spelling[: match.start()], spelling[match.end() :]
        stands_alone = before.endswith(("(", ", ", "[", ":", "=")) and after[:1] in "),]:"
        return codes[match[1]].text if stands_alone else codes[match[1]].atom

    if spelling == "{0}":
        return codes["0"]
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
    if name == "getTimeStep" and cx.frame.function and cx.frame.function.engine_name == name:
        return Code("super().getTimeStep()")
    return text.call(f"{codes[0].atom}.{name}", *codes[1:])


def _of_positive(cx: Context, node: tree.LibraryCall) -> Code | None:
    """Where C++ gives NaN or infinity, math raises."""
    signs, argument = cx.facts.signs, node.arguments[0]
    is_safe = not signs.may_be_negative(argument)
    is_safe = is_safe and (node.name == "sqrt" or not signs.may_be_zero(argument))
    return spell(
        cx,
        f"math.{node.name}({{0}})" if is_safe else f"ieee(math.{node.name}, {{0}})",
        node.arguments,
    )


def _power(cx: Context, node: tree.LibraryCall) -> Code | None:
    (base, exponent), signs = node.arguments, cx.facts.signs
    is_whole = uncast(exponent).type.tag is Tag.INT or (constant(exponent) or 0.5) % 1 == 0
    is_real = is_whole or not signs.may_be_negative(base)
    if is_real and not (signs.may_be_zero(base) and signs.may_be_negative(exponent)):
        first = base if base.type.tag is Tag.FLOAT else tree.Cast(node.type, base)
        return text.binary(expressions.value(cx, first), "**", arithmetic.loose(cx, exponent))
    return spell(cx, "ieee(math.pow, {0}, {1})", node.arguments)


def _remainder(cx: Context, node: tree.LibraryCall) -> Code | None:
    is_safe = not cx.facts.signs.may_be_zero(node.arguments[1])
    return spell(
        cx, "math.fmod({0}, {1})" if is_safe else "ieee(math.fmod, {0}, {1})", node.arguments
    )


def _change_case(cx: Context, node: tree.LibraryCall) -> Code:
    code = expressions.value(cx, node.arguments[0])
    letter = code.operands[0] if code.operator == "ord" else text.call("chr", code)
    return text.call("ord", Code(f"{letter.atom}.{node.name.removeprefix('to')}()"))


def _seed(cx: Context, node: tree.LibraryCall) -> Code | None:
    """Python seeds itself, and `glsim run --seed` can then fix the sequence."""
    seed = uncast(node.arguments[0])
    if isinstance(seed, tree.LibraryCall) and seed.name in ("time", "clock", "GetTickCount"):
        return None
    return text.call("random.seed", expressions.value(cx, seed))


def _assertion(cx: Context, node: tree.LibraryCall) -> None:
    cx.emit(f"assert {expressions.test(cx, node.arguments[0])}")


def _shell(cx: Context, node: tree.LibraryCall) -> Code:
    command = str(getattr(uncast(node.arguments[0]), "value", "")).strip().lower()
    if command == "pause":
        return Code("cin.getline()")
    if command in ("cls", "clear"):
        return Code('print("\\x1b[2J\\x1b[H", end="")')
    raise Untranslatable("system(), which runs a Windows command")


def _count(cx: Context, node: tree.LibraryCall) -> Code:
    """A duration is kept in seconds."""
    kind, code = node.arguments[0].type, expressions.value(cx, node.arguments[0])
    code = code if kind.size == 1 else text.binary(code, "*", text.number(kind.size))
    return text.call("int", code) if kind.item.tag is Tag.INT else code


def _limit(cx: Context, node: tree.LibraryCall) -> Code:
    kind, name = node.type, node.name.rpartition(".")[2]
    if kind.tag is Tag.INT:
        limits = np.iinfo(f"{'u' * kind.unsigned}int{kind.size}")
        return text.number(limits.max if name == "max" else limits.min * (name != "epsilon"))
    if kind.tag is not Tag.FLOAT:
        raise Untranslatable(f"the limits of a {kind}")
    real = np.finfo(f"float{kind.size}")
    known = {"max": real.max, "min": real.tiny, "lowest": real.min, "epsilon": real.eps}
    return text.number(float(known.get(name, np.inf)))


def _rotation(cx: Context, node: tree.LibraryCall) -> Code | None:
    if [constant(axis) for axis in node.arguments[1:]] != [0, 0, 1]:
        raise Untranslatable("glRotatef() about another axis than z")
    return spell(cx, "rotate({0})", node.arguments)


def _on_channel(cx: Context, node: tree.LibraryCall) -> None:
    """FMOD ignores a call on a channel that was never started."""
    channel = expressions.reusable(cx, node.arguments[0], "channel").atom
    given = (expressions.value(cx, argument) for argument in node.arguments[1:])
    action = text.call(f"{channel}.{node.name.partition('.')[2]}", *given)
    cx.emit(f"if {channel} is not None:", [text.Line(action.text)])


def _clear_memory(cx: Context, node: tree.LibraryCall) -> None:
    array, fill, size = map(uncast, node.arguments)
    kind, is_whole = array.type, constant(size) == size_in_bytes(array.type)
    while kind.tag is Tag.ARRAY:
        kind = kind.item
    item = _FILLED.get((kind.tag, constant(fill)))
    if item is None or not is_whole or (kind.unsigned and item == "-1"):
        raise Untranslatable("memset() that does not set a whole array of numbers to 0 or -1")
    zeros = values.default(cx, array.type).text.replace(
        f"[{values.default(cx, kind)}]", f"[{item}]"
    )
    cx.emit(f"{expressions.value(cx, array).atom}[:] = {zeros}")


_HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(["sqrt", "log", "log2", "log10"], _of_positive),
    **{f"numeric_limits.{n}": _limit for n in ("max", "min", "lowest", "epsilon", "infinity")},
    **{f"Channel.{name}": _on_channel for name in ("stop", "setPaused", "setVolume")},
    "pow": _power,
    "fmod": _remainder,
    "toupper": _change_case,
    "tolower": _change_case,
    "srand": _seed,
    "__assert": _assertion,
    "system": _shell,
    "duration.count": _count,
    "glRotatef": _rotation,
    "memset": _clear_memory,
    "swap": lambda cx, node: assignments.swap(cx, *node.arguments),
    "vector.swap": lambda cx, node: assignments.swap(cx, *node.arguments),
}
