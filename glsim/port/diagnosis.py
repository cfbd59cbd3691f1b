"""Which of clang's errors stop a port, and whether each is the program's or a gap in our stubs."""

import re
from functools import cache
from itertools import pairwise
from pathlib import PureWindowsPath

from clang.cindex import Cursor, TranslationUnit

from glsim.port.headers import STUBS
from glsim.port.parsing import CompileError, Parsed
from glsim.port.pasting import prose_lines
from glsim.port.reading import cursors, engine
from glsim.support.errors import GlsimError

_MOST_SHOWN = 10
_ENGINE_FILES = {"drawfunctions", *(name.lower() for name in engine.METHODS)}

_MEMBER = re.compile(r"named '(\w+)' in (?:namespace )?'((?:std|FMOD|Eigen|jm)\b[\w:]*)")
_UNDECLARED = re.compile(r"(?:identifier|type name|named|incomplete type) '(?:const )?(\w+)'")
_LIBRARY_STYLE = re.compile(
    r"(gl(fw|ew|ut?)?[A-Z]|GL|FMOD|stbi_|is_|M_|_[a-zA-Z]|u?int\w*_t$).*|[A-Z\d]+_(MIN|MAX)"
    r"|.*_(s|cast|distribution|engine|error|iterator)"
)


@cache
def _standard_names() -> set[str]:
    """Standard names that a stub may lack. Nothing else tells them from a misspelling."""
    return set((STUBS / "undeclared.txt").read_text(encoding="ascii").split())


def gap_in_stubs(parsed: Parsed, error: CompileError) -> str:
    """The part of a library that the program uses and our stubs lack, if that is the error."""
    member = _MEMBER.search(error.message)
    if member and ("jm.h" in parsed.stubs or not member[2].startswith("jm")):
        return f"{member[2]}::{member[1]}"
    if undeclared := _UNDECLARED.search(error.message):
        name = undeclared[1]
        is_windows = name[0].isupper() and "windows.h" in parsed.stubs
        is_standard = not {name, name.removesuffix("f")}.isdisjoint(_standard_names())
        return name if is_windows or is_standard or _LIBRARY_STYLE.fullmatch(name) else ""
    return f"{error.stub} in this form ({error.message})" if error.stub else ""


def refuse(parsed: Parsed, errors: list[CompileError]) -> None:
    """Only the likeliest cause is shown, because most other errors follow from it."""
    if not errors:
        return
    gaps = [f"{error.place}{gap}" for error in errors if (gap := gap_in_stubs(parsed, error))]
    undeclared = {found[1] for error in errors if (found := _UNDECLARED.search(error.message))}
    missing = [
        f"{file.name}:{line}: the header '{name}' is missing"
        for file in parsed.files
        for line, name in file.missing_headers.items()
        if not _is_pasted(name, file.text, undeclared)
    ]
    if lines := _pasted_prose(parsed, errors):
        first = "these lines are not C++, so nothing was written:"
        last = "Delete them, or put // before each."
    elif gaps:
        first = "glsim port knows only part of each library, so nothing was written. It lacks:"
        last = "docs/porting.md lists what it has. Use that, or take these lines out for now."
        lines = gaps + missing
    else:
        first = "the program has compile errors, so nothing was written:"
        last = "Fix these lines, or delete them if they are only a piece of another file."
        last += " If Visual Studio builds them, write them in a simpler way."
        lines = [str(error) for error in errors]
        if missing and undeclared:
            lines = missing + lines
            last = "Put the missing header in this folder, or paste its code above these lines."
    lines = list(dict.fromkeys(lines))
    if len(lines) > _MOST_SHOWN:
        lines[_MOST_SHOWN:] = [f"and {len(lines) - _MOST_SHOWN} more"]
    raise GlsimError("\n".join([first, *lines, last]))


def _is_pasted(header: str, text: str, undeclared: set[str]) -> bool:
    """Whether the class that a header is named after is in this text, and above its uses."""
    name = PureWindowsPath(header).stem
    definition = rf"\b(class|struct)\s+{re.escape(name)}\b[^;{{]*{{"
    return name not in undeclared and bool(re.search(definition, text))


def _pasted_prose(parsed: Parsed, errors: list[CompileError]) -> list[str]:
    """Each stretch of prose, in the files where clang stumbled on some."""
    found = []
    for file in parsed.files:
        numbers, rows = prose_lines(file.text), file.text.split("\n")
        if not any(error.file is file and error.line in numbers for error in errors):
            continue
        stretches = [[numbers[0]]]
        for previous, number in pairwise(numbers):
            if "".join(rows[previous : number - 1]).strip():
                stretches.append([])
            stretches[-1].append(number)
        for first, *rest in stretches:
            place = f"{first}-{rest[-1]}" if rest else first
            found.append(f"{file.name}:{place}: {rows[first - 1].strip()[:60]}")
    return found


def fatal_in(parsed: Parsed, unit: TranslationUnit) -> list[CompileError]:
    """A function of the engine's, or an unused one, may use more than our stubs declare."""
    errors = parsed.errors[unit]
    if not errors:
        return []
    definitions = [c for c in cursors.declarations_in(unit.cursor) if c.is_definition()]
    members = [member for cursor in definitions for member in [cursor, *cursor.get_children()]]
    functions = [member for member in members if member.kind in cursors.FUNCTION_KINDS]
    excusable = [e for e in errors if gap_in_stubs(parsed, e) or _is_in_engine(e)]
    causes = [f for f in functions if excusable and within(parsed, excusable, [f])]
    excused = set(within(parsed, errors, causes))
    return [error for error in errors if error not in excused]


def _is_in_engine(error: CompileError) -> bool:
    return error.file is not None and error.file.path.stem.lower() in _ENGINE_FILES


def within(
    parsed: Parsed, errors: list[CompileError], declarations: list[Cursor]
) -> list[CompileError]:
    spans = [
        (parsed.file_at(cursor.location), cursor.extent.start.offset, cursor.extent.end.offset)
        for cursor in (declarations if errors else ())
    ]
    return [
        error
        for error in errors
        if any(file is error.file and start <= error.offset <= end for file, start, end in spans)
    ]
