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
from glsim.port.reading.cursors import Unreadable
from glsim.port.shapes import is_fixed
from glsim.port.types import Tag

if TYPE_CHECKING:
    from glsim.port.reading.reader import Reader

_DECIMAL = re.compile(r"(\d*)\.?(\d*)([eE][-+]?\d+)?[fFlL]?")
_HEXADECIMAL = re.compile(r"(0[xX][\da-fA-F]+)[uUlL]*")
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
    if not name.isidentifier() or not is_fixed(value) or value.type.is_object:
        return value
    if name not in reader.macros:
        pattern = re.compile(rf"^[ \t]*#[ \t]*define[ \t]+{name}[ \t]+(.*)".encode(), re.MULTILINE)
        found = [(f, m) for f in reader.parsed.files for m in pattern.finditer(f.data)]
        if len({match[1] for _, match in found}) != 1:
            return value
        file, match = found[0]
        if not _SELF_CONTAINED.fullmatch(
            lexing.without_comments(match[1].decode()).strip() or '""'
        ):
            return value
        comment = next(lexing.comments_in(match[1]), None)
        remark = comment[0].decode().strip("/* \t") if comment else ""
        kind = replace(value.type, const=True)
        reader.macros[name] = tree.Variable(
            name=name, type=kind, kind="global", initial=value, remark=remark, order=-1
        )
        reader.macros[name].origin = tree.Origin(file.name, 0, match[0].decode())
        reader.declarations.append(reader.macros[name])
    return tree.Name(value.type, reader.macros[name])
