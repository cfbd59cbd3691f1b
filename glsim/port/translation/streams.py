"""Output as print() of an f-string, and other streams as glsim.cpp's Stream."""

import re
from dataclasses import dataclass

from glsim.port import text, tree, types
from glsim.port.analysis.flows import holders_of
from glsim.port.shapes import constant, is_call, is_pure, named, uncast
from glsim.port.text import Code, Precedence
from glsim.port.translation import arithmetic, conversions, expressions
from glsim.port.translation.context import Context, Untranslatable, writes
from glsim.port.types import Tag, Type

_CONVERSION = re.compile(r"%([-+ #0]*)(\d*)(\.\d*)?(?:hh|ll|I64|[hlLz])?(.?)", re.DOTALL)
_PRINTF_TYPES = {
    **dict.fromkeys("diuxXoc", Tag.INT),
    **dict.fromkeys("feEgG", Tag.FLOAT),
    **dict.fromkeys("sp", Tag.POINTER),
}
_FLAGS = {
    "fixed": 'notation="f"',
    "scientific": 'notation="e"',
    "defaultfloat": 'notation="g"',
    "boolalpha": "boolalpha=True",
    "noboolalpha": "boolalpha=False",
    "left": "left=True",
    "right": "left=False",
    "hex": "base=16",
    "oct": "base=8",
    "dec": "base=10",
    **{f"{no}{name}": f"{name}={not no}" for name in ("showpos", "showpoint") for no in ("", "no")},
}
_SETTINGS = {"setw": "width", "setprecision": "precision", "setfill": "fill"}
_IN, _OUT, _APPEND, _TRUNCATE = 1, 2, 8, 16  # as the stubs number std::ios's modes
_READ_AS = {
    Tag.INT: "int",
    Tag.FLOAT: "float",
    Tag.BOOL: "bool",
    Tag.STRING: "str",
    Tag.CHAR: "chr",
}


@dataclass
class _Field:
    """A value in an f-string, with its format."""

    code: Code
    format: str = ""


_Piece = str | _Field


@writes("stream.write", "printf", "fprintf")
def _write(cx: Context, node: tree.LibraryCall) -> Code | None:
    discarded = node is cx.discarded
    if node.name != "stream.write":
        if not discarded:
            raise Untranslatable("the number that printf() returns")
        target = named(uncast(node.arguments[0])) if node.name == "fprintf" else None
        if node.name == "fprintf" and not (target and target.name in ("stdout", "stderr")):
            raise Untranslatable("fprintf() to a file; use an ofstream")
        formatted = _formatted(cx, node.arguments[1:] if target else node.arguments)
        _print(cx, formatted, is_error=bool(target and target.name == "stderr"))
        return None
    stream, *items = node.arguments
    console = named(stream)
    if not (console and console.kind == "library" and discarded) or _has_settings(cx):
        return _write_to_stream(cx, expressions.value(cx, stream), items)
    pieces: list[_Piece] = []
    for item in items:
        with cx.collecting() as needed:
            piece = _shown(cx, item)
        if needed or _prints(cx, item):
            _print(cx, pieces, console.name != "cout")
            pieces = []
        cx.lines += needed
        pieces.append(piece)
    _print(cx, pieces, console.name != "cout")
    return None


@writes(*_SETTINGS)
def _setting_alone(cx: Context, node: tree.LibraryCall) -> None:
    raise Untranslatable(f"keeping what {node.name}() returns")


def _is_setting(node: tree.Node) -> bool:
    if isinstance(node, tree.LibraryCall):
        return node.name in (*_SETTINGS, "stream.precision", "stream.width", "stream.fill")
    return (
        isinstance(node, tree.Name)
        and node.variable.kind == "library"
        and node.variable.name in _FLAGS
    )


def _has_settings(cx: Context) -> bool:
    """Precision and the like stay in force, so then the stream itself has to do the formatting."""
    if cx.has_stream_settings is None:
        cx.has_stream_settings = any(map(_is_setting, cx.facts.flows.nodes))
    return cx.has_stream_settings


def _prints(cx: Context, item: tree.Expression) -> bool:
    if is_pure(item):
        return False
    printing = ("stream.write", "printf", "puts", "putchar", "exit")
    nodes = cx.facts.flows.reachable(item)
    return any(isinstance(node, tree.LibraryCall) and node.name in printing for node in nodes)


def _shown(cx: Context, item: tree.Expression) -> _Piece:
    inner, kind = uncast(item), item.type
    if kind.tag is Tag.MANIPULATOR and (flag := named(inner)):
        return "\n" if flag.name == "endl" else ""
    if isinstance(inner, tree.Literal) and isinstance(inner.value, str) and kind.tag is not Tag.INT:
        return inner.value
    if kind.is_text:
        return _Field(conversions.as_text(cx, item))
    if kind.tag is Tag.POINTER:
        return _Field(text.call("id", expressions.value(cx, item)), "016X")
    code = arithmetic.loose(cx, item) if kind.tag is Tag.FLOAT else expressions.value(cx, item)
    if kind.tag is Tag.INT and kind.size == 8:
        return _Field(text.call("chr", text.binary(code, "%", Code("256"))))
    return _Field(code, {Tag.FLOAT: "g", Tag.BOOL: "d"}.get(kind.tag, ""))


def _write_to_stream(cx: Context, stream: Code, items: list[tree.Expression]) -> Code:
    pending: list[Code] = []

    def flushed() -> Code:
        code = text.call(f"{stream.atom}.write", *pending) if pending else stream
        pending.clear()
        return code

    for item in items:
        inner = uncast(item)
        with cx.collecting() as needed:
            code = _setting(cx, inner) if _is_setting(inner) else _stream_item(cx, item)
        if (needed or _prints(cx, item)) and (pending or not stream.is_name):
            stream = cx.temporary("stream", flushed())
        cx.lines += needed
        if _is_setting(inner):
            stream = Code(f"{flushed().atom}.set({code})")
        else:
            pending.append(code)
    return flushed()


def _setting(cx: Context, node: tree.Expression) -> Code:
    if isinstance(node, tree.LibraryCall):
        return Code(f"{_SETTINGS[node.name]}={expressions.value(cx, node.arguments[0])}")
    assert isinstance(node, tree.Name)
    return Code(_FLAGS[node.variable.name])


def _stream_item(cx: Context, item: tree.Expression) -> Code:
    if item.type.tag in (Tag.FLOAT, Tag.BOOL):
        return expressions.value(cx, item)
    piece = _shown(cx, item)
    if isinstance(piece, _Field) and not piece.format:
        return piece.code
    return _joined(cx, [piece])


def _print(cx: Context, pieces: list[_Piece], is_error: bool) -> None:
    pieces = [piece for piece in pieces if piece != ""]
    if not pieces:
        return
    last, options = pieces[-1], [Code('end=""')]
    if isinstance(last, str) and last.endswith("\n"):
        pieces, options = [*pieces[:-1], *filter(None, [last[:-1]])], []
    if is_error:
        options.append(Code("file=sys.stderr"))
    is_bare = len(pieces) == 1 and isinstance(pieces[0], _Field) and not pieces[0].format
    shown = [p.code for p in pieces if isinstance(p, _Field)] if is_bare else [_joined(cx, pieces)]
    cx.emit(text.call("print", *(shown if pieces else []), *options).text)


def _joined(cx: Context, pieces: list[_Piece]) -> Code:
    if all(isinstance(piece, str) for piece in pieces):
        return text.string("".join(map(str, pieces)))
    fields = [piece for piece in pieces if isinstance(piece, _Field)]
    # Python 3.11 allows none of these inside an f-string's braces.
    awkward = [re.search(r"""['\\#]|f\"""", field.code.text) for field in fields]
    last_awkward = max((index for index, found in enumerate(awkward) if found), default=-1)
    for field in fields[: last_awkward + 1]:
        field.code = cx.temporary("shown", field.code)
    parts = []
    for piece in pieces:
        if isinstance(piece, str):
            parts.append(text.escaped(piece).replace("{", "{{").replace("}", "}}"))
        else:
            inside = piece.code.within(Precedence.CHOICE).replace('"', "'")
            inside = f"({inside})" if inside.startswith("{") else inside
            parts.append(f"{{{inside}:{piece.format}}}" if piece.format else f"{{{inside}}}")
    return Code(f'f"{"".join(parts)}"')


def _formatted(cx: Context, arguments: list[tree.Expression]) -> list[_Piece]:
    """printf's format and arguments."""
    pattern, *given = arguments
    literal = uncast(pattern)
    if (fixed := named(literal)) and fixed.type.const and fixed.initial:
        literal = uncast(fixed.initial)
    if not isinstance(literal, tree.Literal) or not isinstance(literal.value, str):
        raise Untranslatable("printf() with a format that is not a literal")
    pieces: list[_Piece] = []
    position = 0
    for match in _CONVERSION.finditer(literal.value):
        pieces.append(literal.value[position : match.start()])
        position = match.end()
        if match[4] != "%" and not given:
            raise Untranslatable(f"printf() with no argument for {match[0]}")
        pieces.append("%" if match[4] == "%" else _conversion(cx, match, given.pop(0)))
    for unused in given:
        expressions.effect(cx, unused)
    return [*pieces, literal.value[position:]]


def _conversion(cx: Context, match: re.Match[str], item: tree.Expression) -> _Field:
    flags, width, precision, letter = (part or "" for part in match.groups())
    kind = item.type
    wanted = _PRINTF_TYPES.get(letter)
    given = Tag.INT if kind.tag is Tag.ENUM else kind.tag
    if kind.is_text:
        given = Tag.POINTER
    if "#" in flags or given != wanted or (precision and wanted is Tag.INT):
        raise Untranslatable(f"printf()'s {match[0]} with a {kind}")
    if letter == "p":
        return _Field(text.call("id", expressions.value(cx, item)), "016X")
    precision = ".0" if precision == "." else precision
    if letter in "sc":
        is_letter = letter == "c"
        code = (
            expressions.value(cx, tree.Cast(types.CHAR, item))
            if is_letter
            else conversions.as_text(cx, item)
        )
        alignment = "<" if "-" in flags else ">"
        return _Field(code, alignment + width + precision if width else precision)
    if (
        wanted is Tag.INT
        and kind.unsigned != (letter not in "di")
        and not (kind.unsigned and arithmetic.fits_in_int(item))
    ):
        item = tree.Cast(Type(Tag.INT, size=kind.size, unsigned=not kind.unsigned), item)
    sign = next((flag for flag in "+ " if flag in flags), "")
    zeros = "0" if "0" in flags else ""
    padding = f"<{sign}" if "-" in flags else sign + zeros
    letter = "" if letter in "diu" else letter
    code = arithmetic.loose(cx, item) if wanted is Tag.FLOAT else expressions.value(cx, item)
    return _Field(code, padding + width + precision + letter)


@writes("format")
def _format(cx: Context, node: tree.LibraryCall) -> Code:
    return _joined(cx, _formatted(cx, node.arguments))


@writes("to_string")
def _to_string(cx: Context, node: tree.LibraryCall) -> Code:
    code = expressions.value(cx, node.arguments[0])
    if node.arguments[0].type.tag is Tag.FLOAT:
        return _joined(cx, [_Field(code, "f")])
    return text.call("str", code)


@writes("stream.read")
def _read(cx: Context, node: tree.LibraryCall) -> Code:
    """The variable's present value goes in, because a stream that has failed leaves it alone."""
    stream, present = (expressions.value(cx, argument) for argument in node.arguments)
    if node.type.tag not in _READ_AS:
        raise Untranslatable(f"reading a {node.type} from a stream")
    return text.call(f"{stream.atom}.read", Code(_READ_AS[node.type.tag]), present)


@writes("stream.open")
def _open(cx: Context, node: tree.LibraryCall) -> Code:
    return opened(cx, node.arguments[0], node.arguments[1:])


def opened(cx: Context, stream: tree.Expression, arguments: list[tree.Expression]) -> Code:
    """A Stream either reads, or writes from an empty file, or appends. Any other use is refused."""
    name, *given = arguments
    kind = uncast(stream).type.spelling
    implied = {"ifstream": _IN, "ofstream": _OUT}.get(kind, 0)
    mode = uncast(given[0]) if given else tree.Literal(types.INT, implied or _IN | _OUT)
    sides = [mode.then, mode.otherwise] if isinstance(mode, tree.Conditional) else [mode]
    uses = [_use_of(cx, kind, _mode_bits(side) | implied) for side in sides]
    if len(set(uses)) > 1 and "read" in uses:
        raise Untranslatable("a file mode that is chosen at run time; open the file in each branch")

    holder, options = expressions.value(cx, stream).atom, [conversions.as_text(cx, name)]
    if isinstance(mode, tree.Conditional) and len(set(uses)) > 1:
        test = expressions.condition(cx, mode.condition)
        options.append(Code(f"append={test if uses[0] == 'append' else text.negation(test)}"))
    else:
        expressions.effect(cx, mode)
        if uses[0] == "append":
            options.append(Code("append=True"))
    if encoding := cx.program.data_encoding:
        options.append(Code(f"encoding={text.string(encoding)}"))
    return text.call(f"{holder}.open_{'reading' if uses[0] == 'read' else 'writing'}", *options)


def _mode_bits(mode: tree.Expression) -> int:
    match mode := uncast(mode):
        case tree.Binary(operator="|", left=left, right=right):
            return _mode_bits(left) | _mode_bits(right)
    if (bits := constant(mode)) is None:
        raise Untranslatable("a file mode that is chosen at run time; open the file in each branch")
    return int(bits)


def _use_of(cx: Context, kind: str, bits: int) -> str:
    if bits in (_OUT, _OUT | _TRUNCATE):
        return "write"
    if bits in (_APPEND, _OUT | _APPEND):
        return "append"
    if bits == _IN or (bits == _IN | _OUT and kind != "ofstream" and not _may_write_fstream(cx)):
        return "read"
    raise Untranslatable(
        "this file mode; read text with an ifstream, and write or append it with an ofstream"
    )


def _may_write_fstream(cx: Context) -> bool:
    """Also through a reference, such as an ostream&, which may be one."""
    calls = (node for node in cx.facts.flows.nodes if is_call(node, "stream.write"))
    pending = [uncast(call.arguments[0]) for call in calls]
    for stream in pending:
        if stream.type.spelling == "fstream":
            return True
        holders = holders_of(stream.operand if isinstance(stream, tree.Dereference) else stream)
        for source in (uncast(s) for holder in holders for s in cx.facts.flows.sources[holder]):
            source = source.operand if isinstance(source, tree.AddressOf) else source
            if source not in pending:
                pending.append(source)
    return False


@writes("string.of_chars")
def _of_chars(cx: Context, node: tree.LibraryCall) -> Code:
    numbers = [constant(uncast(argument)) for argument in node.arguments]
    if None not in numbers:
        return text.string("".join(chr(int(n or 0) % 256) for n in numbers).rstrip("\0"))
    letters = text.joined(expressions.value(cx, argument) for argument in node.arguments)
    return Code(f'"".join([{letters}]).rstrip("\\0")')
