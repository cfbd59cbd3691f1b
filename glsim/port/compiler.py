"""Runs the stages in order."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from clang.cindex import Cursor

from glsim.errors import GlsimError
from glsim.port import assets, lexing
from glsim.port.parsing import CompileError, Parsed
from glsim.port.reading import cursors, engine
from glsim.port.reading.reader import Reader
from glsim.port.sources import Project
from glsim.port.translation.context import Problem
from glsim.port.translation.module import translate

_MOST_ERRORS_SHOWN = 10
_NOT_IN_STUBS = re.compile(
    r"named .* in (namespace )?'(std|FMOD)\b|identifier '(gl[A-Zfu]|GL|FMOD)"
)
_ENGINE_FILES = {"drawfunctions", *(name.lower() for name in engine.METHODS)}


@dataclass(frozen=True)
class Port:
    text: str
    problems: list[Problem]  # each is marked in the text, and raises there
    warnings: list[Problem]
    assets: dict[str, Path]
    missing_assets: list[str]


def port(source: Path, main_class: str | None = None) -> Port:
    project = Project(source)
    if main_class:
        project.add_header_of(main_class)
    parsed = Parsed(project)
    with _room_to_recurse():
        reader = Reader(parsed)
        _refuse(_fatal_anywhere(reader, parsed.errors))
        program = reader.program(main_class)
        _refuse(_within(reader, parsed.errors, reader.reached))
        found, missing = assets.collect(project, program)
        try:
            text, problems, warnings = translate(program, source.resolve().name)
            compile(text, "the port", "exec")
        except (SyntaxError, MemoryError) as error:
            if isinstance(error, SyntaxError) and "too many" not in error.msg:
                raise
            raise GlsimError(
                f"{source} nests deeper than Python can: its limits are 20 loops and 100 levels"
                " of indentation. Move the inner part to a function."
            ) from None
    return Port(text, problems, warnings, found, missing)


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    """Every stage follows the tree, which may be as deep as the longest chain allowed."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 40 * lexing.MAX_CHAIN))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def _refuse(errors: list[CompileError]) -> None:
    if errors:
        shown = [str(error) for error in errors[:_MOST_ERRORS_SHOWN]]
        shown += [f"and {len(errors) - len(shown)} more"] * (len(errors) > len(shown))
        if any(_NOT_IN_STUBS.search(error.message) for error in errors):
            shown.append("glsim port knows only part of each library: the porting guide lists it.")
        raise GlsimError("\n".join(["the C++ does not compile, so nothing was written:", *shown]))


def _fatal_anywhere(reader: Reader, errors: list[CompileError]) -> list[CompileError]:
    """A function of the engine's, or an unused one, may use more than our stubs declare."""
    excusable = [
        error
        for error in errors
        if _NOT_IN_STUBS.search(error.message)
        or (error.file and error.file.path.stem.lower() in _ENGINE_FILES)
    ]
    definitions = [cursor for cursor in reader.top_level if excusable and cursor.is_definition()]
    members = [member for cursor in definitions for member in [cursor, *cursor.get_children()]]
    functions = [member for member in members if member.kind in cursors.FUNCTION_KINDS]
    excused = _within(reader, excusable, functions)
    return [error for error in errors if error not in excused]


def _within(
    reader: Reader, errors: list[CompileError], declarations: list[Cursor]
) -> list[CompileError]:
    spans = [
        (
            reader.parsed.file_at(cursor.location),
            cursor.extent.start.offset,
            cursor.extent.end.offset,
        )
        for cursor in (declarations if errors else ())
    ]
    return [
        error
        for error in errors
        if any(file is error.file and start <= error.offset <= end for file, start, end in spans)
    ]
