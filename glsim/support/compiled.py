"""Importing the busiest modules from one binary, if it was built from exactly these sources.

The binary's name holds a checksum of the sources. So after an edit there is no binary of that
name, and Python runs the .py files.
"""

import functools
import inspect
import os
import sys
import zlib
from collections.abc import Iterable
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    ModuleSpec,
    SourceFileLoader,
)
from operator import attrgetter
from pathlib import Path
from types import ModuleType, WrapperDescriptorType
from typing import Any

PACKAGE = Path(__file__).parents[1]
MODULES = (
    "support.members",
    "support.triples",
    "vectors",
    "colors",
    "drawing.pen",
    "drawing.arguments",
    "drawing.transforms",
    "drawing.shapes",
)
SWITCH = "GLSIM_UNCOMPILED"
# A compiled __eq__ brings these along. They would hide a subclass's __eq__ from `!=`.
_IMPLIED_BY_EQ = {"__ne__", "__lt__", "__le__", "__gt__", "__ge__"}


def source_of(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")).with_suffix(".py")


def binary_path() -> Path:
    """Return where the binary for today's sources and this Python is, or would be."""
    checksum = 0
    for source in map(source_of, (*MODULES, "drawing.draw_list")):
        for file in (source, source.with_suffix(".pxd")):
            if file.exists():  # A frozen program may have no sources.
                checksum = zlib.crc32(file.read_bytes(), checksum)
    return PACKAGE / f"_core_{checksum:08x}{EXTENSION_SUFFIXES[0]}"


class _Finder:
    def __init__(self, binary: Path) -> None:
        self._binary = str(binary)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        if package != "glsim" or module not in MODULES:
            return None
        return ModuleSpec(name, _Loader(name, self._binary), origin=self._binary)


class _Loader(ExtensionFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        """Run the module, and make it look to errors, help() and inspect as its source would."""
        super().exec_module(module)
        module.__file__ = str(source_of(self.name.removeprefix("glsim.")))
        self._adopt(module, Path(module.__file__).read_text("utf-8"))

    def _adopt(self, owner: Any, source: str) -> None:
        for value in list(vars(owner).values()):
            if not callable(value) or getattr(value, "__module__", None) != self.name:
                continue
            if not isinstance(value, type):
                value.__wrapped__ = _Original(self.name, value.__qualname__)
                continue
            self._adopt(value, source)
            above = source.partition(f"\nclass {value.__name__}")[0]
            value.__firstlineno__ = above.count("\n") + 2  # type: ignore[attr-defined]
            value.__name__ = value.__name__  # Errors now say 'vec2', not 'glsim.vectors.vec2'.
            for name in _IMPLIED_BY_EQ & vars(value).keys():
                delattr(value, name)
            if isinstance(vars(value).get("__init__"), WrapperDescriptorType):
                value.__signature__ = _Signature(value)  # type: ignore[attr-defined]


class _Signature:
    """The signature of a class whose __init__ is compiled, and so has none."""

    def __init__(self, kind: type) -> None:
        self._kind = kind

    def __get__(self, instance: object, owner: type) -> inspect.Signature | None:
        if inspect.getattr_static(owner, "__init__") is not vars(self._kind)["__init__"]:
            return None  # A subclass has its own.
        return inspect.signature(getattr(_uncompiled(self._kind.__module__), self._kind.__name__))


class _Original:
    """Leads inspect to a function as its source has it. The source is run only if inspect asks."""

    def __init__(self, module: str, name: str) -> None:
        self._module, self._name = module, name

    @property
    def __wrapped__(self) -> Any:
        return attrgetter(self._name)(_uncompiled(self._module))


@functools.cache
def _uncompiled(name: str) -> ModuleType:
    module = ModuleType(name)
    SourceFileLoader(name, str(source_of(name.removeprefix("glsim.")))).exec_module(module)
    return module


def refuse_call(module: str, name: str, spare: int, keywords: Iterable[str] | None) -> None:
    """Raise Python's own error for a call whose arguments do not fit: it names the missing ones.

    Compiled functions call this. `spare` is how many parameters were not given by position.
    """
    function = _Original(module, name).__wrapped__
    function(*[None] * (function.__code__.co_argcount - spare), **dict.fromkeys(keywords or ()))


def use_if_built() -> None:
    if not os.environ.get(SWITCH) and (binary := binary_path()).exists():
        sys.meta_path.insert(0, _Finder(binary))


def describe() -> str:
    """Say which core this process runs, and why."""
    if isinstance(sys.modules["glsim.vectors"].__loader__, _Loader):
        return "compiled core"
    if os.environ.get(SWITCH):
        return f"uncompiled core, since {SWITCH} is set"
    if any(PACKAGE.glob("_core_*")):
        return "uncompiled core, since the binary is for other sources or another Python"
    return "uncompiled core: install glsim again with a C compiler for more speed"
