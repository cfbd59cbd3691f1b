"""Finds a program's files and reads them, however Visual Studio saved them."""

import html
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PureWindowsPath

import charset_normalizer

from glsim.errors import GlsimError
from glsim.port.headers import stub_for
from glsim.port.lexing import check_nesting, without_comments

MAX_SOURCE_BYTES = 1_000_000
MAX_FILES = 300
SOURCE_SUFFIXES = (".cpp", ".cc", ".cxx")
HEADER_SUFFIXES = (".h", ".hpp")

_FOLDER_DEPTH = 3
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)[">]', re.MULTILINE)
_MAIN = re.compile(r"\b(?:int|void)\s+main\s*\(")


@dataclass(eq=False)
class SourceFile:
    path: Path
    name: str  # as messages show it
    alias: str  # a plain name, which is all that clang sees of the path
    text: str
    includes: list["SourceFile"] = field(default_factory=list)

    @cached_property
    def data(self) -> bytes:
        """What clang's offsets count in."""
        return self.text.encode()


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_SOURCE_BYTES:
            raise GlsimError(
                f"{path} is larger than {MAX_SOURCE_BYTES:,} bytes, the limit for one source file."
                " Split it, or move its data to a file that the program reads."
            )
        data = path.read_bytes()
    except OSError as error:
        raise GlsimError(f"cannot read {path}: {error.strerror}") from None
    match = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp949"], threshold=1.0
    ).best()
    if match is None or "\0" in str(match):
        raise GlsimError(
            f"{path} is not UTF-8, UTF-16 or CP949 text as Visual Studio saves it."
            " Save it as UTF-8."
        )
    return re.sub(r"\r+\n?", "\n", str(match))


def locate(folder: Path, name: str) -> Path | None:
    """The file that Windows would open for `name`, which ignores letter case."""
    for part in PureWindowsPath(name).parts:
        if not (folder / part).exists():
            entries = sorted(folder.iterdir()) if folder.is_dir() else []
            part = next((e.name for e in entries if e.name.lower() == part.lower()), part)
        folder = folder / part
    return folder.resolve() if folder.is_file() else None


class Project:
    """The files that make one program. `units` are compiled, the one with main() first."""

    def __init__(self, source: Path) -> None:
        if not source.exists():
            raise GlsimError(f"{source} does not exist. Give a main.cpp or a project's folder.")
        source = source.resolve()
        listing = _project_file(source)
        self.folder = (listing or source).parent if listing or source.is_file() else source
        self.files: dict[Path, SourceFile] = {}
        self._include_folders = [self.folder]
        if listing:
            paths = self._follow(listing)
        else:
            paths = self.find(SOURCE_SUFFIXES) if source.is_dir() else [source]
        self.units = self._with_one_main([self.load(path) for path in paths], source)
        if not listing and source.is_file():
            self._add_implementations()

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
        inside = path.is_relative_to(self.folder)
        name = path.relative_to(self.folder).as_posix() if inside else path.name
        file = SourceFile(path, name, f"source{len(self.files)}.cpp", read_text(path))
        check_nesting(name, file.text)
        self.files[path] = file
        file.text = _INCLUDE.sub(lambda match: self._redirect(file, match), file.text)
        return file

    def add_header_of(self, class_name: str) -> None:
        """Compile the header that defines a class which no unit includes."""
        definition = re.compile(rf"\b(class|struct)\s+{re.escape(class_name)}\b[^;{{]*{{")
        if any(definition.search(without_comments(file.text)) for file in self.files.values()):
            return
        for path in self.find(HEADER_SUFFIXES):
            small = path.stat().st_size <= MAX_SOURCE_BYTES
            if small and definition.search(without_comments(read_text(path))):
                self.units.append(self.load(path))
                self._add_implementations()
                return

    def _redirect(self, file: SourceFile, include: re.Match[str]) -> str:
        quoted, name = include[1] == '"', include[2].strip()
        stub = stub_for(name)
        if stub and (stub.always or not quoted) and not stub.is_engine:
            return f'#include "{stub.file}"'
        folders = [file.path.parent, *self._include_folders]
        path = next(filter(None, (locate(folder, name) for folder in folders)), None)
        if path is None and not (stub and not stub.is_engine):
            # Without its .vcxproj a project's include folders are unknown, so look in all of them.
            wanted = PureWindowsPath(name.lower())
            nearby = self.find((wanted.suffix,))
            path = next((p for p in nearby if p.name.lower() == wanted.name), None)
        if path:
            file.includes.append(self.load(path))
            return f'#include "{file.includes[-1].alias}"'
        if stub and stub.is_engine and any(p.name.lower() == "game2d.h" for p in self._contents):
            return include[0]  # our stubs would clash with the rest of the project's own engine
        return f'#include "{stub.file}"' if stub else include[0]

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

    def _with_one_main(self, units: list[SourceFile], source: Path) -> list[SourceFile]:
        if not units:
            raise GlsimError(f"{source} has no .cpp file. Give a main.cpp or a project's folder.")
        mains = [unit for unit in units if _MAIN.search(without_comments(unit.text))]
        others = [unit for unit in units if unit not in mains]
        if len(mains) > 1:
            chosen = [unit for unit in mains if unit.path == source]
            if not chosen:
                raise GlsimError(
                    f"{source} has several files with a main(): {_some([m.name for m in mains])}."
                    " Give the one to port."
                )
            mains = chosen
        return mains + others

    def _add_implementations(self) -> None:
        """Beside a header that the program includes, Name.cpp is part of the program too."""
        count = 0
        while count < len(self.files):
            count = len(self.files)
            for header in list(self.files.values()):
                path = locate(header.path.parent, header.path.stem + ".cpp")
                is_new = path is not None and path not in self.files
                if path and is_new and not _MAIN.search(without_comments(read_text(path))):
                    self.units.append(self.load(path))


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
