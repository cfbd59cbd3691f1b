"""Runs libclang over a project's files, against our stub headers."""

import ctypes
import re
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from clang import cindex
from clang.cindex import Cursor

import glsim
from glsim.port.headers import STUBS
from glsim.port.sources import Project, SourceFile
from glsim.support.errors import GlsimError

MAIN = "glsim_main"  # main() is renamed, because only Visual C++ lets it return void

# -Wno-everything also allows what clang makes an error by choice and Visual C++ only warns of.
_FLAGS = f"""
    -xc++ -std=c++17 -nostdinc --target=x86_64-pc-windows-msvc -fms-compatibility -fms-extensions
    -fno-spell-checking -ferror-limit=0 -Wno-everything -Dmain={MAIN}
""".split()


_CLASH = re.compile(r"(?:reference to|redefinition of) '(\w+)' (?:is ambiguous|as different)", re.A)


@dataclass(frozen=True)
class CompileError:
    """One of clang's errors, at its place in the program."""

    file: SourceFile | None
    line: int
    offset: int
    message: str
    stub: str  # the stub's declaration that it is inside, or that was all that clang could try

    @property
    def place(self) -> str:
        return f"{self.file.name}:{self.line}: " if self.file else ""

    def __str__(self) -> str:
        return self.place + self.message


class Parsed:
    """A project's translation units, and what clang could not accept in them."""

    def __init__(self, project: Project) -> None:
        self.files = list(project.files.values())
        self._files = {file.alias: file for file in self.files}
        self.units: list[Any] = []
        self.stubs = project.stubs
        self.errors: dict[Any, list[CompileError]] = {}  # by unit
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            folder = Path(scratch)
            for alias, file in self._files.items():
                (folder / alias).write_bytes(file.data)
            (folder / "key_codes.h").write_text(_key_codes(), encoding="ascii")
            prelude = folder / "prelude.h"
            prelude.write_text(_prelude([]), encoding="ascii")
            flags = [*_FLAGS, f"-I{folder}", f"-I{STUBS}", "-include", str(prelude)]
            index = cindex.Index.create()
            self._parse(index, folder, project.units, flags)
            errors = {error: None for errors in self.errors.values() for error in errors}
            mended = {error.file for error in errors if error.file and _fix_array_delete(error)}
            clashes = [found[1] for error in errors if (found := _CLASH.match(error.message))]
            if mended or clashes:
                prelude.write_text(_prelude(clashes), encoding="ascii")
                for file in mended:
                    (folder / file.alias).write_bytes(file.data)
                self._parse(index, folder, project.units, flags)

    def _parse(self, index: Any, folder: Path, units: list[SourceFile], flags: list[str]) -> None:
        try:
            self.units = [index.parse(str(folder / unit.alias), flags) for unit in units]
        except cindex.TranslationUnitLoadError:
            raise GlsimError("clang gave up on the program. Check that it is C++.") from None
        self.errors = {
            unit: [self._error(unit, d) for d in unit.diagnostics if d.severity >= d.Error]
            for unit in self.units
        }

    def file_at(self, location: Any) -> SourceFile | None:
        """The project's file that a location is in; None in a stub."""
        file = location.file
        return self._files.get(re.split(r"[/\\]", file.name)[-1]) if file else None

    def _error(self, unit: Any, diagnostic: Any) -> CompileError:
        message = diagnostic.spelling.replace(MAIN, "main")
        message = re.sub(r" at \S*source\d+\.cpp:\d+:\d+", "", message)
        places = [place.location for place in (diagnostic, *diagnostic.children)]
        ours = places[:1] if places[0].is_in_system_header else places[1:]
        is_ours = ours and all(place.is_in_system_header for place in ours)
        stub = _qualified(Cursor.from_location(unit, ours[0])) if is_ours else ""
        for place in places:
            if file := self.file_at(place):
                return CompileError(file, place.line, place.offset, message, stub)
        return CompileError(None, 0, 0, message, stub)


def _qualified(cursor: Cursor | None) -> str:
    if cursor is None or cursor.kind == cindex.CursorKind.TRANSLATION_UNIT:
        return ""
    return f"{_qualified(cursor.semantic_parent)}::{cursor.spelling}".strip(":")


def _prelude(clashes: list[str]) -> str:
    """The stubs declare all of the library, so they give up the names that the program took."""
    hide = [f"#define {name} __library_{name}" for name in clashes]
    restore = [f"#undef {name}" for name in clashes]
    return "\n".join([*hide, '#include "standard.h"', *restore, ""])


def _fix_array_delete(error: CompileError) -> bool:
    """Visual C++ lets an array be deleted. `+array` is the pointer that it takes it for."""
    if not error.file or not re.match(r"cannot delete expression of type '.*\]'", error.message):
        return False
    data = error.file.data
    keyword = re.compile(rb"delete\s*(?:\[\s*\])?(?<!\s)").match(data, error.offset)
    if keyword is None or not data[keyword.end() : keyword.end() + 1].isspace():
        return False
    error.file.data = data[: keyword.end()] + b"+" + data[keyword.end() + 1 :]
    return True


def _key_codes() -> str:
    names = [name for name in glsim.__all__ if name.startswith("GLFW_")]
    codes = ", ".join(f"{name} = {getattr(glsim, name)}" for name in names)
    return f"#pragma once\n#pragma clang system_header\nconstexpr int {codes};\n"


@cache
def _native(name: str, result: Any, *parameters: Any) -> Any:
    """A libclang function that its Python bindings leave out."""
    return ctypes.CFUNCTYPE(result, *parameters)((name, cindex.conf.lib))


# In the order of libclang's CXUnaryOperatorKind.
_UNARY = ["", "x++", "x--", "++", "--", "&", "*", "+", "-", "~", "!"]


def unary_operator(cursor: Cursor) -> str:
    kind: int = _native("clang_getCursorUnaryOperatorKind", ctypes.c_int, Cursor)(cursor)
    return _UNARY[kind] if kind < len(_UNARY) else ""


def evaluate(cursor: Cursor) -> int | float | None:
    """The value of a constant number."""
    handle = ctypes.c_void_p
    result = _native("clang_Cursor_Evaluate", handle, Cursor)(cursor)
    if not result:
        return None
    kind = _native("clang_EvalResult_getKind", ctypes.c_int, handle)(result)
    value: int | float | None = None
    if kind == 1 and _native("clang_EvalResult_isUnsignedInt", ctypes.c_uint, handle)(result):
        value = _native("clang_EvalResult_getAsUnsigned", ctypes.c_ulonglong, handle)(result)
    elif kind == 1:
        value = _native("clang_EvalResult_getAsLongLong", ctypes.c_longlong, handle)(result)
    elif kind == 2:
        value = _native("clang_EvalResult_getAsDouble", ctypes.c_double, handle)(result)
    _native("clang_EvalResult_dispose", None, handle)(result)
    return value


def initializer(variable: Cursor) -> Cursor | None:
    found = _native("clang_Cursor_getVarDeclInitializer", Cursor, Cursor)(variable)
    return Cursor.from_result(found, variable)
