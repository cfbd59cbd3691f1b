"""The user's program as files: running it afresh and noticing saves."""

import importlib
import importlib.util
import linecache
import os
import runpy
import sys
import sysconfig
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from glsim.support.errors import GlsimError
from glsim.support.files import FIRST_FOLDER, FIRST_SEARCH_PATH

_POLL_SECONDS = 0.15


class Restart(BaseException):
    """Unwinds the program, past its own handlers. Its argument, if any, is a replay to make."""


class Program:
    def __init__(self, path: Path, module: str | None = None) -> None:
        self.path = path.resolve()
        self._module = module  # Set if it was started with python -m.
        # What was there before the program is not its own.
        self._other_modules, self._other_folders = set(sys.modules), set(sys.path)
        self._known = {self.path}
        self._first_folder = Path.cwd()
        self._loaded: dict[Path, tuple[int, int]] = {}
        self._seen = self._loaded
        self._next_poll = 0.0

    @classmethod
    def running_now(cls) -> "Program | None":
        """Return the program that Python was started with, unless that is a prompt."""
        main = sys.modules["__main__"]
        path, spec = Path(getattr(main, "__file__", "")), getattr(main, "__spec__", None)
        if not path.is_file():
            return None
        program = cls(path, spec and spec.name)
        program._other_modules, program._first_folder = {"__main__"}, Path(FIRST_FOLDER)
        program._other_folders = {folder for folder in FIRST_SEARCH_PATH if ".." not in folder}
        return program

    def execute(self) -> None:
        """Run it as __main__, with its own modules read afresh."""
        self.unload()
        for (
            file
        ) in self._known:  # Python trusts bytecode whose source has the same size and second.
            with suppress(OSError):
                Path(importlib.util.cache_from_source(file)).unlink()
        os.chdir(self._first_folder)
        importlib.invalidate_caches()
        linecache.checkcache()
        if self._module:
            runpy.run_module(self._module, run_name="__main__", alter_sys=True)
            return
        self._check_encoding()
        if str(self.path.parent) not in sys.path[:1]:
            sys.path.insert(0, str(self.path.parent))
        runpy.run_path(str(self.path), run_name="__main__")

    def unload(self) -> Callable[[], None]:
        """Forget its modules and the folders that it searched. Return a call that undoes this."""
        modules, folders = (
            {name: sys.modules.pop(name) for name in self._own_modules()},
            sys.path[:],
        )
        sys.path[:] = [folder for folder in folders if folder in self._other_folders]

        def put_back() -> None:
            self.unload()
            sys.modules.update(modules)
            sys.path[:] = folders

        return put_back

    def _check_encoding(self) -> None:
        try:
            readable = "\0" not in importlib.util.decode_source(self.path.read_bytes())
        except (SyntaxError, UnicodeError):
            readable = False
        if not readable:
            raise GlsimError(f"{self.path} is not in UTF-8: save it again with that encoding")

    def _is_own(self, name: str) -> bool:
        """Whether it is beside the program, or in a folder that the program put on the path."""
        if "site-packages" in name or "dist-packages" in name:
            return False
        place = _real(name)
        folders = [self.path.parent, *map(_real, set(sys.path) - self._other_folders)]
        # Paths compare as the system does: on Windows, in any letter case.
        inside = any(map(place.is_relative_to, folders))
        return inside and not place.is_relative_to(sysconfig.get_path("stdlib"))

    def _own_modules(self) -> list[str]:
        own = []
        for name in set(sys.modules) - self._other_modules:
            top = name.partition(".")[0]
            members = getattr(sys.modules[name], "__dict__", {})
            if top in ("glsim", "__main__") or top in sys.stdlib_module_names:
                continue
            file = members.get("__file__")
            # A folder with no __init__.py is a module with no file.
            places = [file] if file else members.get("__path__", ())
            if any(map(self._is_own, places)):
                own.append(name)
                self._known.update(_real(place) for place in places if file)
        return own

    def mentions(self, text: str) -> bool:
        """Whether the program or one of its modules has this text in quotes."""
        quoted = [f"{quote}{text}{quote}".encode() for quote in "\"'"]
        self._own_modules()
        return any(form in file.read_bytes() for file in self._known for form in quoted)

    def _stamps(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for file in self._known.union(self.path.parent.glob("*.py")):
            with suppress(OSError):  # Editors save by replacing the file.
                status = file.stat()
                stamps[file] = (status.st_mtime_ns, status.st_size)
        return stamps

    def mark_loaded(self) -> None:
        self._loaded = self._seen = self._stamps()

    def watch_imports(self, error: BaseException | None = None) -> None:
        """Also watch the modules in its sub-folders, even one that failed to import."""
        before = set(self._known)
        self._own_modules()
        if error:
            files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
            files.append(str(getattr(error, "filename", None) or self.path))
            self._known.update(_real(f) for f in files if f.endswith(".py") and self._is_own(f))
        added = {file: stamp for file, stamp in self._stamps().items() if file not in before}
        self._loaded = added | self._loaded

    def was_saved(self) -> bool:
        """Whether a file has changed since it was loaded, and has now stopped changing."""
        if time.monotonic() < self._next_poll:
            return False
        self._next_poll = time.monotonic() + _POLL_SECONDS
        before, self._seen = self._seen, self._stamps()
        return self._seen == before != self._loaded


def _real(place: str | os.PathLike[str]) -> Path:
    return Path(os.path.realpath(place))
