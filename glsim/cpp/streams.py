"""C++'s streams: cin, cout, files and string streams."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any, Self
from weakref import WeakKeyDictionary

from glsim.cpp.strings import NUMBER_PATTERNS
from glsim.frame.current import current
from glsim.support.files import find_file

_TOKENS: dict[Any, re.Pattern[str]] = {
    **NUMBER_PATTERNS,
    bool: re.compile(r"[01]"),
    str: re.compile(r"\S+"),
    chr: re.compile(r"\S"),
}
_SPACE = re.compile(r"\s*")


@dataclass(frozen=True)
class _Format:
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
        sign = "+" * self.showpos
        if isinstance(item, bool):
            text = str(item).lower() if self.boolalpha else str(int(item))
        elif isinstance(item, int) and self.base != 10:
            text = format(item % 2**32 if item < 0 else item, "x" if self.base == 16 else "o")
        elif isinstance(item, int | str):
            text = item if isinstance(item, str) else f"{item:{sign}d}"
        else:
            text = f"{item:{sign}{'#' * self.showpoint}.{self.precision}{self.notation}}"
        return text.ljust(self.width, self.fill) if self.left else text.rjust(self.width, self.fill)


class Stream:
    """A string stream, or after `open_reading` or `open_writing` a file. False once it fails."""

    def __init__(self, text: str = "") -> None:
        self._format = _Format()
        self._more: Callable[[], str] = str  # where further input comes from
        self._sink: Callable[[str], object] | None = None
        self._is_open = False
        self.reset(text)
        self.clear()

    def reset(self, text: str) -> None:
        """Start again with this text: `str(text)`."""
        self.text, self._position = text, 0

    def clear(self) -> None:
        """Forget a failure."""
        self._failed = self._ended = False

    def open_reading(self, filename: str) -> Self:
        """Read a file, which is found as pictures are."""
        try:
            self.reset(find_file(filename).read_text(encoding="utf-8-sig", errors="replace"))
        except OSError:
            return self._opened(False)
        return self._opened(True)

    def open_writing(self, filename: str, append: bool = False) -> Self:
        """Write a file: the one that `open_reading` would find, or a new one beside the program."""
        try:
            path = find_file(filename)
        except FileNotFoundError:
            path = Path(sys.argv[0]).parent / filename.replace("\\", "/")

        def add(text: str, mode: str = "a") -> None:
            with path.open(mode, encoding="utf-8") as file:
                file.write(text)

        try:
            add("", "a" if append else "w")
        except OSError:
            return self._opened(False)
        self._sink = add
        return self._opened(True)

    def _opened(self, succeeded: bool) -> Self:
        self._is_open, self._failed, self._ended = succeeded, not succeeded, False
        return self

    def is_open(self) -> bool:
        return self._is_open

    def close(self) -> None:
        self._is_open, self._sink = False, None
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
        for item in items:
            text = self._format.show(item)
            if self._format.width:
                self.set(width=0)
            if self._sink:
                self._sink(text)
            elif not self._failed:
                self.text += text
        return self

    def read(self, kind: Any, present: Any = None) -> Any:
        """`stream >> x` for an int, float, bool, str or chr. At the end, x stays `present`."""
        if not self._can_read():
            return present
        while (space := _SPACE.match(self.text, self._position)) and space.end() == len(self.text):
            self._position = space.end()
            if not self._has_more():
                self._failed = True
                return present
        self._position = space.end() if space else self._position
        token = _TOKENS[kind].match(self.text, self._position)
        if token is None:
            self._failed = True
            return kind(0)
        self._position = token.end()
        self._ended = kind is not chr and self._position == len(self.text)
        return token[0] if kind is chr else token[0] == "1" if kind is bool else kind(token[0])

    def getline(self, present: str = "", delimiter: str = "\n") -> str:
        """The text up to the delimiter, which is dropped. After a failure, `present`."""
        if not self._can_read():
            return present
        while (end := self.text.find(delimiter, self._position)) < 0 and self._has_more():
            pass
        line = self.text[self._position : end if end >= 0 else None]
        self._position += len(line) + (end >= 0)
        self._failed = end < 0 and not line
        return line

    def peek(self) -> int:
        """The next letter's code, or -1."""
        if self._can_read() and (self._position < len(self.text) or self._has_more()):
            return ord(self.text[self._position])
        return -1

    def get(self) -> int:
        """Take the next letter's code, or -1."""
        code = self.peek()
        self._position += code >= 0
        self._failed = code < 0
        return code

    def ignore(self, count: int = 1, delimiter: int = -1) -> Self:
        """Skip `count` letters, or up to the delimiter's code."""
        for _ in range(count):
            if self.peek() < 0 or self.get() == delimiter:
                break
        return self

    def _can_read(self) -> bool:
        self._failed = not self.good()
        return not self._failed

    def _has_more(self) -> bool:
        more = self._more()
        self.text += more
        self._ended = not more
        return bool(more)


_standard: WeakKeyDictionary[ModuleType, dict[str, Stream]] = WeakKeyDictionary()


def standard_streams() -> dict[str, Stream]:
    """The running program's own, so that a restart or a replay finds them as at first."""
    program = sys.modules["__main__"]
    if program not in _standard:
        cin, cout, cerr = Stream(), Stream(), Stream()
        # Looked up on each use, because a notebook or a test replaces them.
        cin._more = lambda: current.run.journal.answer("cin", sys.stdin.readline, lasting=True)
        cout._sink = lambda text: sys.stdout.write(text)
        cerr._sink = lambda text: sys.stderr.write(text)
        _standard[program] = {"cin": cin, "cout": cout, "cerr": cerr}
    return _standard[program]
