"""Splitting text into lines: at each newline, and wherever a line would be too wide."""

import bisect
import re
import unicodedata
from collections.abc import Callable, Iterator

from glsim.drawing.typesetting import set_line

_NEWLINE = re.compile("\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
# The no-break spaces are left out, and the zero-width space is in.
_SPACES = " \t\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u200b\u3000"
# Chinese and Japanese have no spaces. Korean has, so its words stay whole, as English words do.
_UNSPACED = "\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff60"
_OPENING = r"(\[{‘“〈《「『【（"
_CLOSING = r")\]}’”〉》」』】）.,!?:;%…、。，．！？：；ー"
_WORD_END = re.compile(
    rf"(?<=[^{_SPACES}])(?=[{_SPACES}])"
    r"|(?<=\w[-–—])(?=[^\W\d])"
    rf"|(?<=[{_UNSPACED}])(?<![{_OPENING}])(?=[^{_CLOSING}])"
)
# So that text fits in the width that getTextSize gave for it.
_ROUNDING = 1e-6


def split_lines(text: str, font: str, width: float | None) -> list[str]:
    """Return the lines of `text`. With a `width`, in ems, long lines are wrapped to fit it."""
    if not text:
        return []
    paragraphs = [text] if text.isprintable() else _NEWLINE.split(text)
    if width is None:
        return paragraphs

    def fits(line: str) -> bool:
        return set_line(line, font)[1] <= width * (1.0 + _ROUNDING)

    return [line for paragraph in paragraphs for line in _wrapped(paragraph, fits)]


def _wrapped(paragraph: str, fits: Callable[[str], bool]) -> Iterator[str]:
    # Composed, so that no line ends inside a Hangul syllable.
    text = unicodedata.normalize("NFC", paragraph)
    if fits(text):
        yield text
        return
    text = text.rstrip(_SPACES)
    if not text:
        yield ""
    word_ends = [match.start() for match in _WORD_END.finditer(text)] + [len(text)]
    letter_ends = [i for i, c in enumerate(text) if not unicodedata.category(c).startswith("M")]
    letter_ends.append(len(text))
    start = 0
    while start < len(text):
        end = (
            _last_that_fits(text, start, word_ends, fits)
            or _last_that_fits(text, start, letter_ends, fits)
            or letter_ends[bisect.bisect_right(letter_ends, start)]  # One letter, though too wide.
        )
        yield text[start:end].rstrip(_SPACES)
        start = len(text) - len(text[end:].lstrip(_SPACES))


def _last_that_fits(
    text: str, start: int, ends: list[int], fits: Callable[[str], bool]
) -> int | None:
    """Return the last of `ends` at which a line that begins at `start` still fits."""
    first = bisect.bisect_right(ends, start)
    # Double the line until it is too long, so that the rest of a long text is never measured.
    length = 32
    while start + length < len(text) and fits(text[start : start + length]):
        length *= 2
    limit = bisect.bisect_right(ends, start + length)
    too_far = bisect.bisect_left(
        ends, True, first, limit, key=lambda end: not fits(text[start:end])
    )
    return ends[too_far - 1] if too_far > first else None
