"""Finds the pictures, sounds and data files that a program names."""

import re
from pathlib import Path, PurePosixPath, PureWindowsPath

from glsim.port import tree
from glsim.port.sources import HEADER_SUFFIXES, SOURCE_SUFFIXES, Project, folded, locate
from glsim.port.types import Tag

MEDIA = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga", ".wav", ".mp3", ".ogg", ".flac")
_DATA = (".txt", ".csv", ".dat", ".ini", ".json", ".map")
_FILE_NAME = re.compile(r"[^\0-\x1f*?\"<>|]{0,200}\.\w{1,5}")


def collect(project: Project, program: tree.Program) -> tuple[dict[str, Path], list[str]]:
    """Return the files by their place beside the port, and the names of those that are missing.

    A name that leads out of the project's folder is changed, in the program too, to a plain one.
    """
    found: dict[str, Path] = {}
    missing: dict[str, None] = {}
    for literal in _strings(program):
        name = str(literal.value)
        suffix = "." + name.rpartition(".")[2].lower()
        if not _FILE_NAME.fullmatch(name) or suffix in (*SOURCE_SUFFIXES, *HEADER_SUFFIXES):
            continue
        typed = PureWindowsPath(name)
        if name.lower() == suffix or "%" in name:  # the end of a name that the program builds
            built = project.find((suffix,)) if suffix in MEDIA + _DATA else []
            found |= {path.relative_to(project.folder).as_posix(): path for path in built}
            continue
        path = None if typed.anchor else locate(project.folder, name)
        if path and path.is_relative_to(project.folder) and ".." not in typed.parts:
            found[path.relative_to(project.folder).as_posix()] = path
            continue
        if suffix not in MEDIA:
            continue
        nearby = (p for p in project.find((suffix,)) if folded(p.name) == folded(typed.name))
        if (path := path or next(nearby, None)) is None:
            missing[name] = None
        elif typed.anchor or ".." in typed.parts:
            literal.value = path.name
            found[path.name] = path
        else:
            found[str(PurePosixPath(*typed.parts))] = path
    return found, list(missing)


def _strings(program: tree.Program) -> list[tree.Literal]:
    roots: list[tree.Node | None] = []
    for declaration in program.declarations:
        for member in (
            declaration.members if isinstance(declaration, tree.Record) else [declaration]
        ):
            if isinstance(member, tree.Variable):
                roots.append(member.initial)
            elif isinstance(member, tree.Function):
                roots += [member.body, *(parameter.initial for parameter in member.parameters)]
    nodes = (node for root in roots if root for node in root.walk())
    return [n for n in nodes if isinstance(n, tree.Literal) and n.type.tag is Tag.STRING]
