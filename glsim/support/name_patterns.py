"""Which files go along with a program that is ported or frozen.

A file goes along only if its whole path fits what the program spells out, for a program may lie
among private files. A pattern is that spelling, with a blank for each part that only a run knows.
"""

import re
import unicodedata
from itertools import product
from pathlib import Path, PureWindowsPath

TEXT, NUMBER = "\x01", "\x02"  # the two kinds of blank
_BLANKS = {TEXT: ".*", NUMBER: r" *-?\d+", r"\*": ".*"}
_MOST_PATTERNS = 1000
_LONGEST_PATH = 260


def joined(*pieces: set[str]) -> set[str]:
    """Return the patterns of pieces that are put end to end, given the patterns of each."""
    found = {""}
    for piece in pieces:
        sides = [found, piece or {TEXT}]
        if len(found) * len(piece) > _MOST_PATTERNS:
            larger = 1 if len(piece) > len(found) else 0
            sides[larger] = {TEXT}
        found = {re.sub(f"{TEXT}+", TEXT, start + end) for start, end in product(*sides)}
    return {pattern if len(pattern) <= _LONGEST_PATH else TEXT for pattern in found}


def has_blank(pattern: str) -> bool:
    return TEXT in pattern or NUMBER in pattern


def shown(pattern: str) -> str:
    return pattern.replace(TEXT, "*").replace(NUMBER, "<number>")


def is_vague(pattern: str) -> bool:
    """Whether it spells neither a folder nor any of a name, as `name + ".txt"` does not."""
    first = next(iter(PureWindowsPath(pattern).parts), "")
    return bool(re.fullmatch(rf"{TEXT}(\.\w+)?", first))


def files_fitting(folder: Path, pattern: str, suffixes: tuple[str, ...]) -> list[Path]:
    """Return the files of these kinds under `folder` that fit, in any letter case.

    A blank stands for a part of one name, never for a folder and a name. `*` and `**` are glob's.
    """
    parts = PureWindowsPath(pattern).parts  # It takes either slash.
    spells_kind = pattern.lower().endswith(suffixes)
    if is_vague(pattern) or not (spells_kind or (len(parts) > 1 and parts[-1] in (TEXT, "*"))):
        return []
    found = [folder]
    for part in parts:
        if part == "**":
            found = [below for place in found for below in place.glob("**")]
            continue
        expression = re.escape(_composed(part))
        for blank, meaning in _BLANKS.items():
            expression = expression.replace(blank, meaning)
        entries = (entry for place in found for entry in place.glob("[!.]*"))
        found = [e for e in entries if re.fullmatch(expression, _composed(e.name), re.IGNORECASE)]
    return sorted(file for file in found if file.suffix.lower() in suffixes and file.is_file())


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)  # macOS stores Hangul names as loose letters.
