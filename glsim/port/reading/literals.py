"""Reads numbers and strings as they were written, and macros that name one."""

from __future__ import annotations

import codecs
import re
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from clang.cindex import Cursor

from glsim.port import lexing, tree, types
from glsim.port.parsing import MAIN, evaluate
from glsim.port.reading import cursors, records
from glsim.port.reading.cursors import Unreadable
from glsim.port.shapes import is_fixed, is_zero, uncast
from glsim.port.types import Tag

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader

_DECIMAL = re.compile(r"(\d*)\.?(\d*)([eE][-+]?\d+)?[fFlL]?")
_HEXADECIMAL = re.compile(r"(0[xX][\da-fA-F]+)[uUlL]*")
_LIBRARY_LIMIT = re.compile(r"\w+_(MAX|MIN|EPSILON)|CLOCKS_PER_SEC|EOF")
_BRACKETS = re.compile(rb"\w+\s*(\[[^\]]+\]\s*)+")
# One number, one string, or anything in one pair of parentheses: the same in any context.
_SELF_CONTAINED = re.compile(r'-?\s*[\w.]+(?:[eE][-+]\d+f?)?|"[^"]*"|\((?:[^()]|\([^()]*\))*\)')


def read_number(reader: Reader, cursor: Cursor) -> tree.Expression:
    kind, value = reader.type(cursor.type), evaluate(cursor)
    if value is None:
        raise Unreadable("a number that clang cannot evaluate")
    text = reader.origin(cursor).text
    if kind.tag is Tag.CHAR:
        return tree.Literal(kind, chr(int(value) & 0xFF))
    if kind.tag is Tag.BOOL:
        return tree.Literal(kind, bool(value))
    if kind.tag is not Tag.FLOAT:
        hexadecimal = _HEXADECIMAL.fullmatch(text)
        return tree.Literal(kind, value, hexadecimal[1] if hexadecimal else "")
    if text and (decimal := _DECIMAL.fullmatch(text)) and text[0] in "0123456789.":
        whole, fraction, exponent = decimal.groups()
        point = f".{fraction or 0}" if fraction or not exponent else ""
        spelling = f"{int(whole or 0)}{point}{(exponent or '').lower()}"
        return tree.Literal(kind, float(spelling), spelling)
    return tree.Literal(kind, float(str(np.float32(value))) if kind.size == 32 else value)


def read_string(reader: Reader, cursor: Cursor) -> tree.Expression:
    prefix, _, quoted = cursor.spelling.partition('"')
    if prefix not in ("", "u8"):
        raise Unreadable("a wide string")
    # clang spells every byte outside ASCII as an octal escape.
    data = codecs.decode(quoted[:-1], "unicode_escape")
    try:
        content = data.encode("latin-1").decode().partition("\0")[0]
        return tree.Literal(types.STRING, "main" if content == MAIN else content)
    except UnicodeError:
        raise Unreadable("a string whose escapes are not UTF-8 text") from None


def named_by_macro(reader: Reader, cursor: Cursor, value: tree.Expression) -> tree.Expression:
    """`value`, or a constant named as the #define that it came from."""
    name = reader.origin(cursor).text
    if name == "FMOD_VERSION":
        return tree.Name(value.type, reader.library_variable(name, value.type))
    if not name.isidentifier() or not is_fixed(value) or value.type.is_object:
        return value
    if name not in reader.macros:
        pattern = re.compile(rf"^[ \t]*#[ \t]*define[ \t]+{name}[ \t]+(.*)".encode(), re.MULTILINE)
        found = {m[1] for file in reader.parsed.files for m in pattern.finditer(file.data)}
        if len(found) != 1 and (found or not _LIBRARY_LIMIT.fullmatch(name)):
            return value
        definition = found.pop() if found else b"0"
        if not _SELF_CONTAINED.fullmatch(
            lexing.without_comments(definition.decode()).strip() or '""'
        ):
            return value
        comment = next(lexing.comments_in(definition), None)
        remark = comment[0].decode().strip("/* \t") if comment else ""
        kind = replace(value.type, const=True)
        reader.macros[name] = tree.Variable(
            name=name, type=kind, kind="global", initial=value, remark=remark, order=-1
        )
        reader.macros[name].origin = reader.origin(cursor)
        reader.declarations.append(reader.macros[name])
    return tree.Name(value.type, reader.macros[name])


def with_named_lengths(
    reader: Reader, declaration: Cursor, value: tree.Expression | None
) -> tree.Expression | None:
    """An array's first value, with its lengths as they were written: `[0] * COUNT`."""
    if value is None or value.type.tag is not Tag.ARRAY:
        return value
    source, start = reader.source(declaration), declaration.location.offset
    brackets = _BRACKETS.match(source, start)
    inside = range(start, brackets.end() if brackets else start)
    written = (c for c in cursors.operands(declaration) if c.extent.start.offset in inside)
    lengths = sorted(written, key=lambda c: c.extent.start.offset)
    return _sized(reader, value, lengths)


def _sized(reader: Reader, value: tree.Expression, lengths: list[Cursor]) -> tree.Expression:
    kind = value.type
    # Its size is 0 if a variable gives it, which g++ allows.
    if not lengths or kind.tag is not Tag.ARRAY or kind.size not in (0, evaluate(lengths[0])):
        return value
    length = uncast(reader.read(lengths[0]))
    if is_zero(value) or (isinstance(value, tree.Construct) and not value.arguments):
        item = records.default_value(kind.item, zeroed=True)
        assert item is not None
        return tree.Construct(kind, [length, _sized(reader, item, lengths[1:])])
    return replace(value, length=length) if isinstance(value, tree.Braces) else value
