"""Finds the pictures, sounds and data files that a program names."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from glsim.port import tree
from glsim.port.analysis.flows import Flows, Holder, holders_of
from glsim.port.shapes import constant, is_call, uncast
from glsim.port.sources import HEADER_SUFFIXES, SOURCE_SUFFIXES, locate
from glsim.port.types import NUMBERS, Tag
from glsim.support import name_patterns
from glsim.support.name_patterns import NUMBER, TEXT, joined

MEDIA = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga", ".wav", ".mp3", ".ogg", ".flac")
_DATA = (".txt", ".csv", ".dat", ".ini", ".json", ".map")
_FILE_NAME = re.compile(r"[^\0\3-\x1f*?\"<>|]{1,200}(\.\w{1,5}|" + TEXT + ")")
_CONVERSION = re.compile(r"%[-+ #\d.]*[hl]*[a-zA-Z]")


@dataclass
class Assets:
    """The files that go along with a port, and the names for which none does."""

    found: dict[str, Path] = field(default_factory=dict)  # by their place beside the port
    missing: list[str] = field(default_factory=list)
    folders: set[str] = field(default_factory=set)  # the project's, in which it may make a file
    vague: list[str] = field(default_factory=list)  # such as *.txt


def collect(folder: Path, flows: Flows) -> Assets:
    """A name that leads out of the project's folder is changed, in the program too."""
    assets, renamed = Assets(), dict[str, str]()
    literals = [n for n in flows.nodes if isinstance(n, tree.Literal) and n.type.tag is Tag.STRING]
    for name in sorted(_Spellings(flows).whole()):
        suffix = "." + name.rpartition(".")[2].lower()
        if not _FILE_NAME.fullmatch(name):
            continue
        if inner := _folder_of(folder, name):
            assets.folders.add(inner)
        if name_patterns.has_blank(name):
            files = name_patterns.files_fitting(folder, name, MEDIA + _DATA)
            assets.found |= {file.relative_to(folder).as_posix(): file for file in files}
            if name_patterns.is_vague(name) and suffix in MEDIA + _DATA:
                assets.vague.append(name_patterns.shown(name))
            elif not files and suffix in MEDIA:
                assets.missing.append(name_patterns.shown(name))
        elif suffix not in (*SOURCE_SUFFIXES, *HEADER_SUFFIXES):
            typed = PureWindowsPath(name)
            path = None if typed.anchor else locate(folder, name)
            if path and path.is_relative_to(folder) and ".." not in typed.parts:
                assets.found[path.relative_to(folder).as_posix()] = path
            elif suffix in MEDIA:
                path = path or _moved_with_project(folder, typed)
                if path and any(literal.value == name for literal in literals):
                    renamed[name], assets.found[path.name] = path.name, path
                else:
                    assets.missing.append(name)
    for literal in literals:
        literal.value = renamed.get(str(literal.value), literal.value)
    return assets


def _folder_of(folder: Path, name: str) -> str:
    """The project's folder that a path such as logs/run.txt leads into, if it has one."""
    parent = PureWindowsPath(name).parent
    is_inside = parent.parts and not parent.anchor and ".." not in parent.parts
    return parent.as_posix() if is_inside and folder.joinpath(*parent.parts).is_dir() else ""


def _moved_with_project(folder: Path, typed: PureWindowsPath) -> Path | None:
    """The project's file whose whole path ends a longer one, such as C:/Users/me/game/car.png."""
    endings = ("/".join(typed.parts[start:]) for start in range(1, len(typed.parts)))
    return next(filter(None, (locate(folder, ending) for ending in endings)), None)


class _Spellings:
    """The text that each of a program's expressions may have."""

    def __init__(self, flows: Flows) -> None:
        self._flows = flows
        self._patterns: dict[Holder, set[str]] = {}
        self._pieces: set[tree.Node] = set()  # the expressions that another is made of
        self._added: dict[Holder, list[tree.Expression]] = defaultdict(list)
        for node in flows.nodes:
            added: tree.Expression
            if is_call(node, "vector.push_back", "stream.write"):
                container, added = node.arguments[0], node
            elif isinstance(node, tree.Assign) and isinstance(node.target, tree.Index):
                container, added = node.target.base, node.value
            else:
                continue
            for holder in holders_of(container):
                self._added[holder].append(added)

    def whole(self) -> set[str]:
        """The patterns that are no piece of a longer one."""
        nodes = self._flows.nodes
        self._pieces |= {node.target for node in nodes if isinstance(node, tree.Assign)}
        found = {n: self._of(n) for n in nodes if isinstance(n, tree.Expression) and n.type.is_text}
        return set().union(*(found[node] for node in found.keys() - self._pieces))

    def _any_of(self, *pieces: tree.Expression) -> set[str]:
        self._pieces.update(pieces)
        return set().union(*map(self._of, pieces))

    def _held_by(self, holder: Holder) -> set[str]:
        """Each value is worked out from those before it, as `path += ".txt"` needs."""
        if holder not in self._patterns:
            self._patterns[holder] = set()
            for source in [*self._flows.sources[holder], *self._added[holder]]:
                self._patterns[holder] = self._patterns[holder] | self._any_of(source)
        return self._patterns[holder] or {TEXT}

    def _of(self, value: tree.Expression) -> set[str]:
        match value:
            case tree.Literal(value=str() as text):
                return {text}
            case tree.Cast(operand=operand) if value.type.tag not in NUMBERS:
                return self._any_of(operand)
            case _ if value.type.tag is Tag.CHAR:
                is_digit = any(getattr(node, "value", "") == "0" for node in value.walk())
                return {NUMBER if is_digit else TEXT}
            case _ if value.type.tag in NUMBERS:
                number = constant(value)
                return {str(number) if isinstance(number, int) else NUMBER}
            case tree.Name(variable=held) | tree.Member(variable=held) if held.kind != "library":
                return self._held_by(held)
            case tree.Call():
                return set().union(*map(self._held_by, self._flows.targets(value)))
            case tree.Binary(operator="+", left=left, right=right):
                return joined(self._any_of(left), self._any_of(right))
            case tree.Index(base=inner) | tree.Dereference(operand=inner):
                return self._any_of(inner)
            case tree.Member(base=inner) | tree.Entry(base=inner):
                return self._any_of(inner)
            case tree.Conditional(then=then, otherwise=otherwise):
                return self._any_of(then, otherwise)
            case tree.Braces(items=items) | tree.Construct(arguments=items):
                return self._any_of(*items) if items or value.type.is_object else {""}
            case tree.LibraryCall(name="to_string" | "stream.str", arguments=[inner]):
                return self._any_of(inner)
            case tree.LibraryCall(name="vector.push_back", arguments=[_, item]):
                return self._any_of(item)
            case tree.LibraryCall(name="stream.write", arguments=[stream, *items]):
                start = {"" if text == TEXT else text for text in self._any_of(stream)}
                shown = (item for item in items if uncast(item).type.tag is not Tag.MANIPULATOR)
                return joined(start, *map(self._any_of, shown))
            case tree.LibraryCall(name="format", arguments=[form, *given]):
                return set().union(*(self._filled(text, given) for text in self._any_of(form)))
        return {TEXT}

    def _filled(self, form: str, given: list[tree.Expression]) -> set[str]:
        first, *rest = _CONVERSION.split(form)
        pieces = [{first}]
        for value, following in zip(given, rest, strict=False):
            pieces += [{NUMBER} if value.type.tag is Tag.INT else self._any_of(value), {following}]
        return joined(*pieces)
