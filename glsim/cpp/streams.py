"""C++'s streams: cin, cout, files and string streams."""

from __future__ import annotations

import io
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any, Self
from weakref import WeakKeyDictionary

from glsim.cpp.strings import NUMBER_PATTERNS
from glsim.cpp.text_files import OutputFile, read_file
from glsim.support.files import find_file

_TOKENS: dict[Any, re.Pattern[str]] = {
    **NUMBER_PATTERNS,
    bool: re.compile(r"[01]"),
    str: re.compile(r"\S+", re.ASCII),
    chr: re.compile(r"\S", re.ASCII),
}


@dataclass(frozen=True)
class _Format:
    """What the manipulators have set."""

    width: int = 0
    fill: str = " "
    left: bool = False
    precision: int = 6
    notation: str = "g"
    base: int = 10
    boolalpha: bool = False
    showpos: bool = False
    showpoint: bool = False

    def show(self, item: object) -> str:
        sign = "+" if self.showpos else ""
        if isinstance(item, bool):
            text = str(item).lower() if self.boolalpha else str(int(item))
        elif isinstance(item, int) and self.base != 10:
            text = format(item % 2**32 if item < 0 else item, "x" if self.base == 16 else "o")
        elif isinstance(item, int | str):
            text = item if isinstance(item, str) else f"{item:{sign}d}"
        else:
            point = "#" if self.showpoint else ""
            text = f"{item:{sign}{point}.{self.precision}{self.notation}}"
        return text.ljust(self.width, self.fill) if self.left else text.rjust(self.width, self.fill)


class Stream:
    """A string stream, or after `open_reading` or `open_writing` a file. False once it fails."""

    def __init__(self, text: str = "") -> None:
        self._format = _Format()
        self._source: Callable[[], str] = self._read_written  # where further input comes from
        self._sink: Callable[[str], object] | None = self._write_text
        self._is_open = False
        self._unread_file: tuple[Path, str] | None = None  # its path and encoding
        self.reset(text)
        self.clear()

    @property
    def text(self) -> str:
        """All that a string stream holds: `str()`."""
        return self._written.getvalue()

    def reset(self, text: str) -> None:
        """Start again with this text: `str(text)`."""
        self._written, self._taken = io.StringIO(text, newline=""), 0
        self._buffer = ""  # the input that has been taken
        self._position = 0  # how far that has been read

    def _write_text(self, text: str) -> None:
        self._written.write(text)

    def _read_file(self) -> str:
        """As in C++, the first read sees what was written to the file since it was opened."""
        file, self._unread_file = self._unread_file, None
        return read_file(*file) if file else ""

    def _read_written(self) -> str:
        writing_at = self._written.tell()
        self._written.seek(self._taken)
        text = self._written.read()
        self._taken += len(text)
        self._written.seek(writing_at)
        return text

    def clear(self) -> None:
        """Forget a failure."""
        self._failed = self._ended = False

    def open_reading(self, filename: str, encoding: str = "utf-8") -> Self:
        """Read a file, which is found as pictures are."""
        if self._may_open():
            with suppress(OSError):
                path = find_file(filename)
                path.open("rb").close()
                self._opened(None)
                self._unread_file = path, encoding
        return self

    def open_writing(self, filename: str, append: bool = False, encoding: str = "utf-8") -> Self:
        """Write a file: the one that `open_reading` would find, or a new one beside the program."""
        if self._may_open():
            with suppress(OSError):
                self._opened(OutputFile(filename, append, encoding).write)
        return self

    def _may_open(self) -> bool:
        """As in C++, a stream that is open already fails, and touches no file."""
        self._failed = True  # until it has opened
        return not self._is_open

    def _opened(self, sink: Callable[[str], None] | None) -> None:
        self.reset("")
        self.clear()
        self._is_open, self._source, self._sink = True, self._read_file, sink

    def is_open(self) -> bool:
        return self._is_open

    def close(self) -> None:
        self._failed |= not self._is_open
        self._is_open, self._unread_file, self._sink = False, None, None
        self.reset("")

    def __bool__(self) -> bool:
        return not self._failed

    def good(self) -> bool:
        return not (self._failed or self._ended)

    def eof(self) -> bool:
        """Whether a read has met the end."""
        return self._ended

    def set(self, **settings: Any) -> Self:
        """Manipulators: width, fill, left, precision, notation ("f", "e", "g"), base, and the flags
        boolalpha, showpos and showpoint."""
        self._format = replace(self._format, **settings)
        return self

    def write(self, *items: object) -> Self:
        """`stream << item << ...`"""
        texts = []
        for item in items:
            texts.append(self._format.show(item))
            if self._format.width:
                self.set(width=0)
        if self._sink is None:
            self._failed = True
        elif self.good():
            self._sink("".join(texts))
        return self

    def read(self, kind: Any, present: Any = None) -> Any:
        """`stream >> x` for an int, float, bool, str or chr. At the end, x stays `present`."""
        if not self._can_read() or not self._skip_spaces():
            self._failed = True
            return present
        while token := _TOKENS[kind].match(self._buffer, self._position):
            if kind is chr or token.end() < len(self._buffer) or not self._take_more():
                break
        if token is None:
            self._failed = True
            return kind(0)
        self._position = token.end()
        if kind is bool:
            return token[0] == "1"
        return token[0] if kind is chr else kind(token[0])

    def getline(self, present: str = "", delimiter: str = "\n") -> str:
        """The text up to the delimiter, which is dropped. After a failure, `present`."""
        if not self._can_read():
            return present
        pieces = []
        while (end := self._buffer.find(delimiter, self._position)) < 0:
            pieces.append(self._buffer[self._position :])
            self._position = len(self._buffer)
            if not self._take_more():
                self._failed = not any(pieces)
                return "".join(pieces)
        pieces.append(self._buffer[self._position : end])
        self._position = end + 1
        return "".join(pieces)

    def peek(self) -> int:
        """The next letter's code, or -1."""
        if self._can_read() and (self._position < len(self._buffer) or self._take_more()):
            return ord(self._buffer[self._position])
        return -1

    def get(self) -> int:
        """Take the next letter's code, or -1."""
        code = self.peek()
        self._failed = code < 0
        if not self._failed:
            self._position += 1
        return code

    def get_char(self, present: str) -> str:
        """`stream.get(c)`. At the end, c stays `present`."""
        code = self.get()
        return present if code < 0 else chr(code)

    def ignore(self, count: int = 1, delimiter: int = -1) -> Self:
        """Skip `count` letters, or up to the delimiter's code."""
        for _ in range(count):
            if self.peek() < 0 or self.get() == delimiter:
                break
        return self

    def _can_read(self) -> bool:
        self._failed = not self.good()
        return not self._failed

    def _skip_spaces(self) -> bool:
        """Return whether anything follows them."""
        while not (word := _TOKENS[chr].search(self._buffer, self._position)):
            self._position = len(self._buffer)
            if not self._take_more():
                return False
        self._position = word.start()
        return True

    def _take_more(self) -> bool:
        """What has been read is dropped, or each line would cost as much as all before it."""
        more = self._source()
        if more:
            self._buffer, self._position = self._buffer[self._position :] + more, 0
        self._ended = not more
        return bool(more)


_standard: WeakKeyDictionary[ModuleType, dict[str, Stream]] = WeakKeyDictionary()


def standard_streams() -> dict[str, Stream]:
    """The running program's own, so that a restart or a replay finds them as at first."""
    program = sys.modules["__main__"]
    if program not in _standard:
        cin, cout, cerr = Stream(), Stream(), Stream()
        # Looked up on each use, because a notebook or a test replaces them.
        cin._source = lambda: sys.stdin.readline()
        cout._sink = lambda text: sys.stdout.write(text)
        cerr._sink = lambda text: sys.stderr.write(text)
        _standard[program] = {"cin": cin, "cout": cout, "cerr": cerr}
    return _standard[program]
