"""Finding the files that a program names, as they were typed on Windows."""

import inspect
import os
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from glsim.support.errors import did_you_mean

# As glsim is imported, the program has yet to change these.
FIRST_FOLDER, FIRST_SEARCH_PATH = os.path.realpath(os.curdir), frozenset(sys.path)


def find_file(name: str | os.PathLike[str], folders: Iterable[Path] | None = None) -> Path:
    """Return the file, whatever the letter case and slashes, from the first folder that has it.

    The folders default to the program's, the calling module's and the current one.
    """
    if not isinstance(name, str | os.PathLike):
        raise TypeError(f"a file name must be text or a path, not {name!r}")
    typed = os.fspath(name)
    path = Path(typed.replace("\\", "/"))
    if path.is_absolute():
        places, parts = [Path(path.anchor)], path.parts[1:]
        sought = [path.parent]
    else:
        places = list(dict.fromkeys(_program_folders() if folders is None else folders))
        parts, sought = path.parts, places
    for place in places:
        if found := _follow(place, parts):
            return found
    neighbours = [entry.name for place in places for entry in _entries(place / path.parent)]
    raise FileNotFoundError(
        f"cannot find '{typed}' in {' or '.join(map(str, sought))}."
        + did_you_mean(path.name, neighbours, cutoff=0.8)
    )


def _program_folders() -> list[Path]:
    files = [getattr(sys.modules.get("__main__"), "__file__", None), _calling_file()]
    files.append(sys.executable if getattr(sys, "frozen", False) else None)  # as PyInstaller sets
    return [Path(file).resolve().parent for file in files if file] + [Path.cwd()]


def _calling_file() -> str | None:
    frame = inspect.currentframe()
    while frame:
        module = frame.f_globals.get("__name__", "")
        if not module.startswith("glsim.") or module.startswith("glsim.examples."):
            return frame.f_globals.get("__file__")
        frame = frame.f_back
    return None


def _entries(folder: Path) -> list[Path]:
    return sorted(folder.glob("*"))


def _folded(name: str) -> str:
    # macOS stores Hangul file names as loose letters.
    return unicodedata.normalize("NFC", name).casefold()


def _follow(place: Path, parts: tuple[str, ...]) -> Path | None:
    for part in parts:
        if (place / part).exists():
            place /= part
            continue
        matches = [entry for entry in _entries(place) if _folded(entry.name) == _folded(part)]
        if not matches:
            return None
        if len(matches) > 1:
            choices = " or ".join(f"'{match.name}'" for match in matches)
            raise FileNotFoundError(f"'{part}' in {place} could be {choices}: use its exact name.")
        place = matches[0]
    return place if place.is_file() else None
