"""Finds a program's files and reads them, however Visual Studio saved them."""

import codecs
import html
import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PureWindowsPath

import charset_normalizer

from glsim.port.headers import Stub, stub_for
from glsim.port.lexing import check_nesting, without_comments
from glsim.port.pasting import with_plain_spaces
from glsim.support.errors import GlsimError
from glsim.support.files import find_file

MAX_SOURCE_BYTES = 1_000_000
MAX_FILES = 300
SOURCE_SUFFIXES = (".cpp", ".cc", ".cxx")
HEADER_SUFFIXES = (".h", ".hpp")

_FOLDER_DEPTH = 3
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)[">]', re.MULTILINE)
_MAIN = re.compile(r"\b(?:int|void)\s+main\s*\(")


@dataclass(eq=False)
class SourceFile:
    """One decoded file of the program."""

    path: Path
    name: str  # as messages show it
    alias: str  # a plain name, which is all that clang sees of the path
    text: str
    encoding: str
    missing_headers: dict[int, str] = field(default_factory=dict)  # by the line that includes them

    @cached_property
    def data(self) -> bytes:
        """What clang's offsets count in."""
        return self.text.encode()


def read_text(path: Path, encoding: str | None = None) -> str:
    return _decode(path, encoding)[0]


def _decode(path: Path, encoding: str | None) -> tuple[str, str]:
    """The text, and its encoding. One that is given replaces the guess, but no byte order mark."""
    try:
        if path.stat().st_size > MAX_SOURCE_BYTES:
            raise GlsimError(
                f"{path} is larger than {MAX_SOURCE_BYTES:,} bytes, the limit for one source file."
                " Split it, or move its data to a file that the program reads."
            )
        data = path.read_bytes()
    except OSError as error:
        raise GlsimError(f"cannot read {path}: {error.strerror}") from None
    if encoding and not data.startswith(_MARKS):
        try:
            text = data.decode(encoding)
        except UnicodeError as error:
            raise GlsimError(
                f"cannot read {path} with --encoding {encoding}: {error}."
                " Give its own, such as cp949, utf-8 or cp1252."
                " For the data files alone, use --data-encoding."
            ) from None
    else:
        match = charset_normalizer.from_bytes(
            data, cp_isolation=["utf_8", "utf_16", "cp949"], threshold=1.0
        ).best()
        if match is None or "\0" in str(match):
            raise GlsimError(
                f"{path} is not UTF-8, UTF-16 or CP949 text as Visual Studio saves it."
                " Save it as UTF-8, or name its encoding with --encoding."
            )
        text, encoding = str(match), match.encoding
    name = "utf-8" if text.encode() == data else codecs.lookup(encoding).name
    return with_plain_spaces(re.sub(r"\r+\n?", "\n", text)), name.removesuffix("-sig").upper()


def folded(name: str) -> str:
    """What a file's names have in common. macOS stores Hangul as loose letters."""
    return unicodedata.normalize("NFC", name).casefold()


def locate(folder: Path, name: str) -> Path | None:
    """The file that Windows would open for `name`, which ignores letter case."""
    try:
        return find_file(name, [folder]).resolve()
    except OSError:
        return None


class Project:
    """The files that make one program. `units` are compiled, the one with main() first."""

    def __init__(self, source: Path, encoding: str | None = None) -> None:
        if not source.exists():
            raise GlsimError(f"{source} does not exist. Give a main.cpp or a project's folder.")
        source = source.resolve()
        listing = _project_file(source)
        self.folder = (listing or source).parent if listing or source.is_file() else source
        self.files: dict[Path, SourceFile] = {}
        self.units: list[SourceFile] = []
        self.stubs: set[str] = set()
        self.left_out: dict[str, str] = {}  # the units that cannot be read, and why
        self._encoding = encoding
        self._include_folders: list[Path] = []
        if listing:
            paths = self._follow(listing)
        else:
            paths = self.find(SOURCE_SUFFIXES) if source.is_dir() else [source]
        first, *others = self._main_first(paths, source)
        self.units.append(self.load(first))
        for path in others:
            self._add_unit(path)
        if not listing and source.is_file():
            self._add_implementations()

    def notes(self) -> list[str]:
        files = self.files.values()
        read = {f.encoding: [o.name for o in files if o.encoding == f.encoding] for f in files}
        read.pop("UTF-8", None)
        notes = [f"read {_some(names)} as {encoding}" for encoding, names in read.items()]
        if absent := [name for file in files for name in file.missing_headers.values()]:
            notes.append(f"skipped the #include of {_some([*dict.fromkeys(absent)])}: not found")
        if why := next(iter(self.left_out.values()), None):
            notes.append(f"left out {_some([*self.left_out])}, which it cannot read ({why})")
        return notes

    @cached_property
    def _contents(self) -> list[Path]:
        """What is in the folder and just below it, leaving out other programs' folders."""
        found, folders = list[Path](), [self.folder]
        for _ in range(_FOLDER_DEPTH):
            entries = sorted(entry for folder in folders for entry in folder.glob("[!.]*"))
            found += entries
            folders = [entry for entry in entries if entry.is_dir() and not _is_a_program(entry)]
        return found

    def find(self, suffixes: tuple[str, ...]) -> list[Path]:
        """The project's files of these kinds, the least deep first."""
        return [
            path for path in self._contents if path.suffix.lower() in suffixes and path.is_file()
        ]

    def load(self, path: Path) -> SourceFile:
        """Read a file and all that it includes, pointing each #include at what it means."""
        path = path.resolve()
        if path in self.files:
            return self.files[path]
        if len(self.files) >= MAX_FILES:
            raise GlsimError(
                f"{self.folder} has more than {MAX_FILES} source files, the limit for one program."
                " Give the folder of one project."
            )
        alias = f"source{len(self.files)}.cpp"
        file = SourceFile(path, self._name(path), alias, *_decode(path, self._encoding))
        check_nesting(file.name, file.text)
        self.files[path] = file
        file.text = _INCLUDE.sub(lambda match: self._redirect(file, match), file.text)
        return file

    def _name(self, path: Path) -> str:
        inside = path.is_relative_to(self.folder)
        return path.relative_to(self.folder).as_posix() if inside else path.name

    def _add_unit(self, path: Path) -> None:
        """The program may need nothing of it, so it is no error if it cannot be read."""
        before = dict(self.files)
        try:
            self.units.append(self.load(path))
        except GlsimError as error:
            self.files, self.left_out[self._name(path)] = before, str(error)

    def _has(self, pattern: re.Pattern[str], path: Path) -> bool:
        try:
            return bool(pattern.search(without_comments(read_text(path, self._encoding))))
        except GlsimError:
            return False

    def add_header_of(self, class_name: str) -> None:
        """Compile the header that defines a class which no unit includes."""
        definition = re.compile(rf"\b(class|struct)\s+{re.escape(class_name)}\b[^;{{]*{{")
        if any(definition.search(without_comments(file.text)) for file in self.files.values()):
            return
        for path in self.find(HEADER_SUFFIXES):
            if self._has(definition, path):
                self.units.append(self.load(path))
                self._add_implementations()
                return

    def _redirect(self, file: SourceFile, include: re.Match[str]) -> str:
        name = include[2].strip()
        stub = stub_for(name)
        path = self._header(file, name, stub, is_quoted=include[1] == '"')
        if path and not (stub and (path == file.path or stub.replaces(path))):
            return f'#include "{self.load(path).alias}"'
        # Our stubs would clash with the rest of a project's own engine.
        if stub and not (
            stub.is_engine and any(p.name.lower() == "game2d.h" for p in self._contents)
        ):
            self.stubs.add(stub.file)
            return f'#include "{stub.file}"'
        if PureWindowsPath(name).suffix.lower() not in ("", *HEADER_SUFFIXES, *SOURCE_SUFFIXES):
            return include[0]  # It may hold data, whose absence no error would show.
        file.missing_headers[file.text.count("\n", 0, include.start()) + 1] = name
        return ""

    def _header(
        self, file: SourceFile, name: str, stub: Stub | None, is_quoted: bool
    ) -> Path | None:
        is_library = stub is not None and not stub.is_engine
        if is_library and not is_quoted:
            return None
        folders = [file.path.parent, self.folder, *self._include_folders]
        if path := next(filter(None, (locate(folder, name) for folder in folders)), None):
            return path
        # Without its .vcxproj a project's include folders are unknown, so look in all of them.
        # There "Math.h" is the project's, but "math.h" is still the library's.
        wanted, spelt = PureWindowsPath(name), str if is_library else folded
        nearby = self.find((wanted.suffix.lower(),))
        return next((path for path in nearby if spelt(path.name) == spelt(wanted.name)), None)

    def _follow(self, listing: Path) -> list[Path]:
        text = read_text(listing)
        for folders in re.findall(r"<AdditionalIncludeDirectories[^>]*>([^<]*)", text):
            for name in html.unescape(folders).replace("\\", "/").split(";"):
                roots = [self.folder]
                if name.startswith("$(SolutionDir)"):  # The solution may be here or one folder up.
                    roots.append(self.folder.parent)
                relative = re.sub(r"\$\((Project|Solution)Dir\)/?", "", name)
                self._include_folders += [root / relative for root in roots]
        paths = []
        for name, settings in _compiled_files(text):
            if re.search(r"<ExcludedFromBuild[^>]*>true", settings):
                continue
            if path := locate(self.folder, name):
                paths.append(path)
        return [path for path in paths if path.suffix.lower() not in HEADER_SUFFIXES]

    def _main_first(self, paths: list[Path], source: Path) -> list[Path]:
        """Of several files with a main(), keep the one that was given, or else the least deep."""
        if not paths:
            raise GlsimError(f"{source} has no .cpp file. Give a main.cpp or a project's folder.")
        mains = [path for path in paths if self._has(_MAIN, path)]
        least = min((len(path.parts) for path in mains), default=0)
        chosen = [source] if source in mains else [m for m in mains if len(m.parts) == least]
        if len(chosen) > 1:
            raise GlsimError(
                f"{source} has several files with a main(): {_some([*map(self._name, chosen)])}."
                " Give the one to port."
            )
        for path in () if mains else paths:  # Perhaps main() is in one that cannot be read.
            self.load(path)
        return chosen + [path for path in paths if path not in mains]

    def _add_implementations(self) -> None:
        """Beside a header that the program includes, Name.cpp is part of the program too."""
        count = 0
        while count < len(self.files):
            count = len(self.files)
            for header in list(self.files.values()):
                path = locate(header.path.parent, header.path.stem + ".cpp")
                if path and path not in self.files and not self._has(_MAIN, path):
                    self._add_unit(path)


def _is_a_program(folder: Path) -> bool:
    return any(folder.glob("*.vcxproj")) or any(folder.glob("*.sln"))


def _compiled_files(listing: str) -> list[tuple[str, str]]:
    entries = re.findall(
        r'<ClCompile\s+Include="([^"]+)"\s*(?:/>|>(.*?)</ClCompile>)', listing, re.S
    )
    return [(html.unescape(name), settings) for name, settings in entries]


def _project_file(source: Path) -> Path | None:
    if source.suffix.lower() == ".vcxproj":
        return source
    if source.suffix.lower() == ".sln":
        source = source.parent
    folder = source if source.is_dir() else source.parent
    listings = sorted(folder.glob("*.[vV][cC][xX][pP][rR][oO][jJ]"))
    if source.is_file():
        for listing in listings:
            compiled = _compiled_files(read_text(listing))
            if any(locate(folder, name) == source for name, _ in compiled):
                return listing
        return None
    if not listings and not any(p.suffix.lower() in SOURCE_SUFFIXES for p in folder.iterdir()):
        listings = sorted([*folder.glob("*/*.vcxproj"), *folder.glob("*/*/*.vcxproj")])
    if len(listings) > 1:
        names = [listing.relative_to(folder).as_posix() for listing in listings]
        raise GlsimError(f"{source} has several projects: {_some(names)}. Give the one to port.")
    return listings[0] if listings else None


def _some(names: list[str]) -> str:
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
