"""Runs the stages in order."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from glsim.port import assets, diagnosis, differences, lexing, rewriting, seeds, tree
from glsim.port.analysis import char_codes, rounding, unset_fields
from glsim.port.analysis.effects import Effects
from glsim.port.analysis.flows import Flows
from glsim.port.parsing import Parsed
from glsim.port.reading import engine_edits
from glsim.port.reading.reader import Reader
from glsim.port.sources import Project
from glsim.port.translation.context import Problem
from glsim.port.translation.module import translate
from glsim.support.errors import GlsimError


class PorterFault(GlsimError):
    """A mistake in the porter itself."""


@dataclass(frozen=True)
class Port:
    """The Python, and all that there is to tell about it."""

    text: str
    problems: list[Problem]  # each is marked in the text, and raises there
    warnings: list[Problem]
    assets: dict[str, Path]
    missing_assets: list[str]
    vague_assets: list[str]  # names such as *.txt, for which no file goes along
    folders: set[str]  # to make beside it, even if nothing is copied to them
    notes: list[str]  # how the files were read, and which were left out


def port(
    source: Path,
    main_class: str | None = None,
    encoding: str | None = None,
    data_encoding: str | None = None,
) -> Port:
    """`encoding` is that of the sources, and of the data files unless they have their own."""
    for name in filter(None, [encoding, data_encoding]):
        _check_encoding(name)
    try:
        with _room_to_recurse():
            return _port(source, main_class, encoding, data_encoding or encoding)
    except GlsimError:
        raise
    except OSError as error:
        raise GlsimError(f"cannot read {error.filename or source}: {error.strerror}") from None
    except Exception as error:
        raise PorterFault(
            f"glsim port failed on {source}, and wrote nothing. This is a bug in glsim ({error!r}):"
            " please report it, with the program."
        ) from error


def _check_encoding(name: str) -> None:
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise GlsimError(f"unknown encoding: {name}. Give one such as cp949 or utf-8.") from None


def _port(
    source: Path, main_class: str | None, encoding: str | None, data_encoding: str | None
) -> Port:
    project = Project(source, encoding)
    if main_class:
        project.add_header_of(main_class)
    program, flows = _read(project, main_class)
    program.data_encoding = data_encoding
    files = assets.collect(project.folder, flows)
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
    return Port(
        text,
        problems,
        warnings,
        files.found,
        files.missing,
        files.vague,
        files.folders,
        project.notes(),
    )


def _read(project: Project, main_class: str | None) -> tuple[tree.Program, Flows]:
    """As with a linker's libraries, a unit counts only if the program reaches something in it."""
    parsed = Parsed(project)
    fatal = {unit: diagnosis.fatal_in(parsed, unit) for unit in parsed.units}
    diagnosis.refuse(parsed, fatal[parsed.units[0]])
    reader = Reader(parsed)
    try:
        program = reader.program(main_class)
    finally:  # An error in what was read explains any exception better.
        needed = {cursor.translation_unit for cursor in reader.reached}
        errors = [error for unit in parsed.units if unit in needed for error in parsed.errors[unit]]
        stopping = [error for unit in parsed.units if unit in needed for error in fatal[unit]]
        diagnosis.refuse(parsed, stopping + diagnosis.within(parsed, errors, reader.reached))
    for file, unit in zip(project.units, parsed.units, strict=True):
        if fatal[unit]:
            project.left_out[file.name] = str(fatal[unit][0])
    flows = rewriting.simplify(program)
    differences.adapt(program, flows, engine_edits.check_used(reader, flows.nodes))
    seeds.take_from_run(program, flows)
    effects = Effects(flows)
    rounding.mark(flows, effects)
    program.warnings += unset_fields.warnings(program, flows, effects)
    program.warnings += char_codes.warnings(flows)
    return program, flows


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    """Every stage follows the tree, which may be as deep as the longest chain allowed."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 40 * lexing.MAX_CHAIN))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
