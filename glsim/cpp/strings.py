"""Strings as C++ indexes and parses them."""

import re
from typing import TypeVar

from glsim.cpp.std import invalid_argument

Number = TypeVar("Number", int, float)

NUMBER_PATTERNS = {
    int: re.compile(r"[-+]?[0-9]+"),
    float: re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"),
}


def char_at(text: str, index: int) -> str:
    """`text[index]`, which is the terminating zero past the end."""
    return text[index] if index < len(text) else "\0"


def char_code(letter: str) -> int:
    """A char as a number, which is negative outside ASCII: char_code(chr(200)) is -56."""
    code = ord(letter)
    if code > 255:  # C++ would see the first byte of this letter.
        code = letter.encode(errors="surrogateescape")[0]
    return code if code < 128 else code - 256


def to_char(code: int) -> str:
    """The char for what a stream's `get()` gave: a whole letter, or -1 at the end."""
    return chr(code % 256 if code < 0 else code)


def toupper(letter: str) -> str:
    """Only ASCII changes, as in C++. `str.upper` would also change some bytes of a CP949 name."""
    return letter.upper() if letter.isascii() else letter


def tolower(letter: str) -> str:
    """Only ASCII changes, as in C++."""
    return letter.lower() if letter.isascii() else letter


def with_char(text: str, index: int, letter: str) -> str:
    """The string after `text[index] = letter`."""
    if index < 0:
        index += len(text)
    return text[:index].ljust(index, "\0") + letter + text[index + 1 :]


def leading_number(text: str, kind: type[Number], default: Number | None = None) -> Number:
    """The int or float that the text starts with, as stoi and stof read it: "12px" is 12."""
    if match := NUMBER_PATTERNS[kind].match(text.lstrip()):
        return kind(match[0])
    if default is None:
        raise invalid_argument(f"{text!r} does not start with a number")
    return default
