"""Setting one line of text. A cluster is a character with the marks that sit on it."""

import functools
import itertools
import math
import re
import unicodedata
from collections.abc import Iterator
from typing import TypeAlias

from glsim.drawing import bidi
from glsim.drawing.fonts import BUILT_IN, Glyph, glyph_of, has, typefaces
from glsim.support.errors import warn_once

Placed: TypeAlias = tuple[Glyph, float, float]  # With its place on the baseline, in ems.

# Unicode's "default ignorable" characters that are not control or format codes.
_FILLERS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0000-\U000e0fff]"
)
# Right-to-left text needs these until its letters are joined and in order.
_STEERING = "\u061c\u200c\u200d\u200e\u200f"
# N'Ko, the scripts of India, Tibetan, Myanmar, Khmer and Mongolian.
_NEEDS_SHAPING = re.compile("[\u07c0-\u07ff\u0900-\u0dff\u0f00-\u109f\u1780-\u18af]")
# A font that lacks ẋ or é borrows the accent, so that they look like its x and e.
_PLAIN_ACCENT = re.compile("[^ijіј][\u0300-\u0304\u0306-\u0308\u030a]")
# How far across its letter a mark stands, by combining class. The others are centred.
_ACROSS = {19: 0.0, 24: 1.0, 25: 0.0, 216: 1.0, 228: 0.0, 232: 1.0, 233: 1.0, 234: 1.0}
_TAB_DIGITS = 6  # From one tab stop to the next: room for a Korean name.
_MARK_GAP = 0.06
_LOWEST_ACCENT = 0.45


def set_line(line: str, font: str) -> tuple[list[Placed], float]:
    """Return the line's visible glyphs and its width, in ems. `font` is the first choice."""
    placed: list[Placed] = []
    x = 0.0
    if font == BUILT_IN and line.isascii() and line.isprintable():  # Most labels: keep it quick.
        for glyph in map(glyph_of, line):
            if glyph.box:
                placed.append((glyph, x, 0.0))
            x += glyph.advance
        return placed, x
    for cluster, typeface in _in_typefaces(line, font):
        if cluster[0] == "\t":
            x = _next_tab_stop(x, font)
            continue
        parts, advance = _set_cluster(cluster, typeface)
        placed += [(glyph, x + right, up) for glyph, right, up in parts]
        x += advance
    return placed, x


def _next_tab_stop(x: float, font: str) -> float:
    """Return the next stop that is at least half a digit away, as CSS does."""
    digit = glyph_of("0", _lender("0", font) or BUILT_IN).advance
    spacing = _TAB_DIGITS * digit
    return spacing * (math.floor((x + 0.5 * digit) / spacing) + 1)


def _in_typefaces(line: str, font: str) -> Iterator[tuple[str, str]]:
    for is_word, group in itertools.groupby(_clusters(line), _is_in_a_word):
        clusters = list(group)
        shared = _typeface_for(frozenset(clusters), font) if is_word else None
        for cluster in clusters:
            own = _typeface_for(frozenset([cluster]), font) if shared is None else shared
            yield cluster, font if own is None else own


def _is_in_a_word(cluster: str) -> bool:
    return cluster[0].isalpha() or cluster[0].isdecimal()


@functools.lru_cache(maxsize=1024)
def _typeface_for(clusters: frozenset[str], font: str) -> str | None:
    for typeface in typefaces(font):
        if all(has(typeface, _spelling(cluster, typeface)[0]) for cluster in clusters):
            return typeface
    return None


def _clusters(line: str) -> list[str]:
    """Return the visible clusters, from left to right."""
    if line.isascii() and line.isprintable():
        return list(line)
    if _NEEDS_SHAPING.search(line):
        warn_once("drawText cannot join and reorder the letters of this script: draw a picture")
    turns = bidi.has_right_to_left(line)
    kept = "".join(c for c in line if not _is_invisible(c) or (turns and c in _STEERING))
    clusters: list[str] = []
    # Composed, or Hangul from a Mac falls into loose letters.
    for character in unicodedata.normalize("NFC", kept):
        if unicodedata.category(character) in ("Mn", "Me"):
            clusters.append((clusters.pop() if clusters else " ") + character)
        else:
            clusters.append(character)
    if not turns:
        return clusters
    ordered = bidi.left_to_right([c for c in bidi.joined(clusters) if c[0] not in "\u200c\u200d"])
    return [cluster for cluster in ordered if cluster[0] not in _STEERING]


def _is_invisible(character: str) -> bool:
    is_code = unicodedata.category(character) in ("Cc", "Cf", "Cs") and character != "\t"
    return is_code or bool(_FILLERS.match(character))


def _spelling(cluster: str, typeface: str) -> str:
    """Return the cluster as the letter and marks that are drawn for it."""
    if not has(typeface, cluster[0]):
        parts = unicodedata.normalize("NFD", cluster[0])
        if _PLAIN_ACCENT.fullmatch(parts) and _lender(parts[1], typeface) is not None:
            return parts + cluster[1:]
        if cluster[0].isspace() and _lender(cluster[0], typeface) is None:
            return " " + cluster[1:]
    return cluster


def _lender(character: str, font: str) -> str | None:
    return next((typeface for typeface in typefaces(font) if has(typeface, character)), None)


@functools.lru_cache(maxsize=16384)
def _set_cluster(cluster: str, typeface: str) -> tuple[list[Placed], float]:
    """Stack the marks on the letter by their ink, which works across fonts."""
    letter, *marks = list(_spelling(cluster, typeface))
    base = glyph_of(letter, typeface)
    placed = [(base, 0.0, 0.0)] if base.box else []
    left, bottom, right, top = base.box or (0.0, 0.0, base.advance, _LOWEST_ACCENT)
    for character in marks:
        lender = _lender(character, typeface)
        mark = glyph_of(character, typeface if lender is None else lender)
        if not mark.box:
            continue
        mark_left, mark_bottom, mark_right, mark_top = mark.box
        across = _ACROSS.get(unicodedata.combining(character), 0.5)
        x, y = left + across * (right - left) - 0.5 * (mark_left + mark_right), 0.0
        if mark_bottom > _LOWEST_ACCENT:
            y = max(top, _LOWEST_ACCENT) + _MARK_GAP - mark_bottom
            top = y + mark_top
        elif mark_top < 0.0:
            y = min(bottom - _MARK_GAP - mark_top, 0.0)
            bottom = y + mark_bottom
        placed.append((mark, x, y))
    return placed, base.advance
