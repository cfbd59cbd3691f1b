"""Which pictures, sounds and fonts a game's source names."""

import ast
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path, PureWindowsPath

_MEDIA = (
    *(".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga", ".webp", ".tif", ".tiff"),
    *(".wav", ".mp3", ".ogg", ".flac", ".ttf", ".otf", ".ttc"),
)
_BLANK = re.compile(r"\{[^{}]*\}|%\d*[ds]")


def named_media(folder: Path, sources: Iterable[Path]) -> set[Path]:
    """Return the pictures, sounds and fonts under `folder` that the sources name in strings.

    A name may have blanks, as `f"walk{n}.png"` has, and its folder may be another string. Files
    that are not named stay out, for a program may lie among private pictures.
    """
    sources = list(sources)
    strings = {text for source in sources for text in _strings(ast.parse(source.read_bytes()))}
    paths = {PureWindowsPath(text).parts for text in strings}  # It takes either slash.
    files = {path for path in paths if path and path[-1].lower().endswith(_MEDIA)}
    named_folders = {path for path in paths - files if path and "*" not in path[0]}
    places = {folder, *(source.parent for source in sources)}
    for _ in range(2):  # As in Path(__file__).parent / "assets" / "sounds" / name.
        reached = (_matches(place, path) for place in places for path in named_folders)
        places |= {entry for entries in reached for entry in entries if entry.is_dir()}
    found = (entry for place in places for path in files for entry in _matches(place, path))
    return {entry for entry in found if entry.is_file()}


def _strings(node: ast.AST) -> Iterator[str]:
    """Yield the strings in the code, with a * for each part that is filled in later."""
    if (text := re.sub(r"\*+", "*", _pattern(node))).strip("*"):
        yield text.removeprefix("*/").removeprefix("*\\")
    for child in ast.iter_child_nodes(node):
        yield from _strings(child)


def _pattern(node: ast.AST) -> str:
    match node:
        case ast.Constant(str(text)):
            return _BLANK.sub("*", text)
        case ast.JoinedStr(parts):
            return "".join(map(_pattern, parts))
        case ast.BinOp(left, ast.Add(), right):
            return _pattern(left) + _pattern(right)
    return "*"


def _matches(place: Path, parts: tuple[str, ...]) -> list[Path]:
    found = [place]
    for part in parts:
        pattern = re.compile(re.escape(_composed(part)).replace(r"\*", ".*"), re.IGNORECASE)
        entries = (entry for folder in found for entry in folder.glob("*"))
        found = [entry for entry in entries if pattern.fullmatch(_composed(entry.name))]
    return found


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)  # macOS stores Hangul names as loose letters.
