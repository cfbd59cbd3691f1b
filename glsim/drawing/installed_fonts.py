"""Finding the fonts that are installed, for this user or for everyone."""

import os
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from PIL import ImageFont

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".dfont", ".woff", ".woff2", ".pfb")
_REGULAR_STYLES = ("Regular", "Book", "Roman", "Normal")


def with_file_name(names: Iterable[str]) -> Path | None:
    """Return the font file of the first name that has one. Letter case and suffix are free."""
    files = _font_files()
    for name in map(_folded, names):
        for file in files:
            if name in (_folded(file.name), _folded(file.stem)):
                return file
    return None


def with_family_name(name: str) -> Path | None:
    """Return the file of the font that a font menu shows as, say, "Malgun Gothic Bold"."""
    other_style = None
    for file in _font_files():
        try:
            family, style = ImageFont.FreeTypeFont(file).getname()
        except OSError:
            continue
        if _folded(name) == _folded(f"{family} {style}"):
            return file
        if _folded(name) == _folded(str(family)):
            if style in _REGULAR_STYLES:
                return file
            other_style = other_style or file
    return other_style


def _folded(name: str) -> str:
    # macOS stores Hangul file names as loose letters.
    return unicodedata.normalize("NFC", name).casefold().replace(" ", "")


def _font_files() -> list[Path]:
    return [
        Path(parent, name)
        for folder in _font_folders()
        for parent, _, names in sorted(os.walk(Path(folder).expanduser()))
        for name in sorted(names)
        if name.lower().endswith(_SUFFIXES)
    ]


def _font_folders() -> list[str]:
    """Return the user's folders, then the system's. Pillow's own search misses some of them."""
    if sys.platform == "win32":
        local = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
        windows = os.environ.get("WINDIR") or "C:/Windows"
        return [f"{local}/Microsoft/Windows/Fonts", f"{windows}/fonts"]
    if sys.platform == "darwin":
        return ["~/Library/Fonts", "/Library/Fonts", "/System/Library/Fonts"]
    own = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    return ["~/.fonts", *(f"{folder}/fonts" for folder in [own, *shared.split(":")])]
