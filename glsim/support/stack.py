"""Telling the program's own code from glsim's, Python's and the libraries'."""

import functools
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import FrameType
from typing import Any

_PACKAGE = Path(__file__).resolve().parents[1]
_STANDARD_LIBRARY = Path(os.__file__).resolve().parent
# Editors bring their debuggers along, outside site-packages.
_DEBUGGERS = ("debugpy", "pydev", "_pydev")


@functools.cache
def is_program_file(file: str) -> bool:
    """Whether this is Python source that belongs to no library. The examples count."""
    return file.lower().endswith((".py", ".pyw")) and is_program_folder(str(Path(file).parent))


def is_program_folder(folder: str) -> bool:
    path = Path(os.path.realpath(folder))
    if path.is_relative_to(_PACKAGE):
        return path.name == "examples"
    installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return not (installed or path.is_relative_to(_STANDARD_LIBRARY))


def is_program_module(namespace: Mapping[str, Any]) -> bool:
    """Whether these are the globals of one of the program's modules, or of a notebook."""
    name, file = str(namespace.get("__name__")), namespace.get("__file__")
    if not isinstance(file, str):
        return name == "__main__"
    return is_program_file(file) and not name.startswith(_DEBUGGERS)


def is_the_programs(frame: FrameType) -> bool:
    return is_program_module(frame.f_globals)


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def place_of(frame: FrameType) -> str:
    """Return where it is, for a message: game.py, line 12."""
    return f"{Path(frame.f_code.co_filename).name}, line {frame.f_lineno}"


def outward_from(frame: FrameType | None) -> Iterator[FrameType]:
    """Yield a frame, then the one that called it, and so on."""
    while frame:
        yield frame
        frame = frame.f_back


def nearest_program_frame(frame: FrameType | None) -> FrameType | None:
    return next(filter(is_the_programs, outward_from(frame)), None)
