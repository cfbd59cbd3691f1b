"""Hands each comment of a file, once, to the statement or declaration that it belongs to."""

import re
import textwrap

from glsim.port.lexing import comments_in

# What may stand between a declaration and a comment that is still about it.
_FILLER = re.compile(
    rb"(?:\s+|#[^\n]*|(?:public|private|protected)\s*:|namespace\s+\w*\s*\{|using\s[^;]*;"
    rb"|template\s*<[^>]*>)*+"
)
_BESIDE = re.compile(rb"[ \t;,){]*")
_EMPTY_LINE_BEFORE = re.compile(rb"\n[ \t]*\n\s*(?:(?:public|private|protected)\s*:\s*)?\Z")


class Comments:
    """The comments of one file that no node has taken yet."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._spaced: set[int] = set()
        self._unclaimed = {match.start(): match.end() for match in comments_in(data)}

    def between(self, start: int, end: int) -> list[str | None]:
        """The comments in a stretch of the file, and the empty lines before them."""
        lines: list[str | None] = []
        for offset in [offset for offset in self._unclaimed if start <= offset < end]:
            lines += self.spacing(offset)
            lines += self._claim(offset)
        return lines

    def above(self, offset: int) -> list[str | None]:
        """The comments that lead up to a declaration."""
        start = offset
        for begin in reversed([begin for begin in self._unclaimed if begin < offset]):
            if not _FILLER.fullmatch(self._data, self._unclaimed[begin], start):
                break
            before = self._data[self._data.rfind(b"\n", 0, begin) + 1 : begin]
            if before.strip() and not before.strip().endswith(b":"):
                break
            start = begin
        return self.between(start, offset) + self.spacing(offset)

    def beside(self, offset: int) -> str:
        """The comment that follows the code ending at `offset`, on its line."""
        gap = _BESIDE.match(self._data, offset)
        start = gap.end() if gap else offset
        if start not in self._unclaimed or b"\n" in self._data[start : self._unclaimed[start]]:
            return ""
        return " ".join(self._claim(start)).strip()

    def spacing(self, offset: int) -> list[str | None]:
        is_new = offset not in self._spaced  # `int a, b;` declares twice at one offset
        self._spaced.add(offset)
        empty_line = _EMPTY_LINE_BEFORE.search(self._data, max(0, offset - 200), offset)
        return [None] if is_new and empty_line else []

    def _claim(self, start: int) -> list[str]:
        text = self._data[start : self._unclaimed.pop(start)].decode().expandtabs(4)
        if text.startswith("//"):
            return [line.rstrip() for line in text[2:].lstrip("/").split("\n")]
        first, *rest = text[2:].removesuffix("*/").strip("*").split("\n")
        if rest and all(line.lstrip().startswith("*") or not line.strip() for line in rest):
            rest = [line.lstrip().removeprefix("*") for line in rest]
        lines = "\n".join([first.strip(), textwrap.dedent("\n".join(rest))]).strip("\n ")
        return [f" {line}".rstrip() for line in lines.split("\n")]
