"""Importing the busiest modules from one binary, if it was built from exactly these sources.

The binary's name holds a checksum of the sources. So after an edit there is no binary of that
name, and Python runs the .py files.
"""

import importlib
import os
import sys
import zlib
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec
from pathlib import Path
from types import ModuleType

PACKAGE = Path(__file__).parents[1]
# Each has a .pxd file beside it, with its C types. The first imports none of the others.
MODULES = (
    "support.members",
    "support.triples",
    "vectors",
    "colors",
    "drawing.pen",
    "drawing.arguments",
    "drawing.transforms",
    "drawing.polygons",
    "drawing.shapes",
    "drawing.arrows",
)
SWITCH = "GLSIM_UNCOMPILED"
COMMAND = "python -m glsim compile"
# Cython adds these to a class that has __eq__. They would hide a subclass's __eq__ from `!=`.
_IMPLIED_BY_EQ = {"__ne__", "__lt__", "__le__", "__gt__", "__ge__"}

_load_error = ""  # why the binary was passed over, if it was


def source_of(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")).with_suffix(".py")


def binary_path() -> Path:
    """Return where the binary for today's sources and this Python is, or would be."""
    checksum = 0
    for source in map(source_of, MODULES):
        for file in (source, source.with_suffix(".pxd")):
            if file.exists():  # A frozen program may have no sources.
                checksum = zlib.crc32(file.read_bytes(), checksum)
    return PACKAGE / f"_core_{checksum:08x}{EXTENSION_SUFFIXES[0]}"


class _Finder:
    """Tells `import` that each of MODULES is in the binary."""

    def __init__(self, binary: Path) -> None:
        self._binary = str(binary)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        if package != "glsim" or module not in MODULES:
            return None
        return ModuleSpec(name, _Loader(name, self._binary), origin=self._binary)


class _Loader(ExtensionFileLoader):
    """Loads a compiled module, whose classes keep only the comparisons that their source has."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        for value in vars(module).values():
            if isinstance(value, type) and value.__module__ == self.name:
                for name in _IMPLIED_BY_EQ & vars(value).keys():
                    delattr(value, name)


def use_if_built() -> None:
    """Import MODULES from the binary from now on, if there is one and the system loads it."""
    global _load_error
    if os.environ.get(SWITCH) or not (binary := binary_path()).exists():
        return
    finder = _Finder(binary)
    sys.meta_path.insert(0, finder)
    try:
        importlib.import_module(f"glsim.{MODULES[0]}")
    except ImportError as error:  # Windows may block a file that nobody has signed.
        sys.meta_path.remove(finder)
        _load_error = str(error)


def is_compiled() -> bool:
    """Return whether this process runs the compiled core."""
    return any(isinstance(finder, _Finder) for finder in sys.meta_path)


def speed_advice() -> str | None:
    """Return what to tell a user whose updates run late, or None if compiling would not help."""
    if is_compiled() or os.environ.get(SWITCH) or _load_error or getattr(sys, "frozen", False):
        return None
    return f"Updates are running late. For more speed, run this once:  {COMMAND}"


def describe() -> str:
    """Say which core this process runs, and why."""
    if is_compiled():
        return "compiled core"
    if os.environ.get(SWITCH):
        return f"uncompiled core, since {SWITCH} is set"
    if _load_error:
        return f"uncompiled core, since the binary does not load: {_load_error}"
    if any(PACKAGE.glob("_core_*")):
        reason = "the binary is for other sources or another Python"
        return f"uncompiled core, since {reason}: run {COMMAND}"
    return f"uncompiled core: for more speed, run {COMMAND}"
