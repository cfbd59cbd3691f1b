"""The user's program as files: running it afresh and noticing saves."""

import importlib
import importlib.util
import linecache
import runpy
import sys
import time
import traceback
from pathlib import Path

from glsim.errors import GlsimError

_POLL_SECONDS = 0.15


class Restart(BaseException):
    """Unwinds the program. Not an Exception, so that its own handlers let it pass."""


class Program:
    def __init__(self, path: Path, module: str | None = None) -> None:
        self.path = path.resolve()
        self._module = module  # Set if it was started with python -m.
        self._known = {self.path}
        self._loaded: dict[Path, tuple[int, int]] = {}
        self._seen = self._loaded
        self._next_poll = 0.0

    @classmethod
    def running_now(cls) -> "Program | None":
        """Return the program that Python was started with, unless that is a prompt."""
        main = sys.modules["__main__"]
        path, spec = Path(getattr(main, "__file__", "")), getattr(main, "__spec__", None)
        return cls(path, spec and spec.name) if path.is_file() else None

    def execute(self) -> None:
        """Run it as __main__, with the modules beside it read afresh."""
        for name in self._own_modules():
            del sys.modules[name]
        importlib.invalidate_caches()
        linecache.checkcache()
        if self._module:
            runpy.run_module(self._module, run_name="__main__", alter_sys=True)
            return
        self._check_encoding()
        if str(self.path.parent) not in sys.path[:1]:
            sys.path.insert(0, str(self.path.parent))
        runpy.run_path(str(self.path), run_name="__main__")

    def _check_encoding(self) -> None:
        try:
            readable = "\0" not in importlib.util.decode_source(self.path.read_bytes())
        except (SyntaxError, UnicodeError):
            readable = False
        if not readable:
            raise GlsimError(f"{self.path} is not in UTF-8: save it again with that encoding")

    def _own_modules(self) -> dict[str, Path]:
        """Return the modules that were imported from the program's folder."""
        found, folder = {}, self.path.parent
        for name, module in list(sys.modules.items()):
            file, top = getattr(module, "__dict__", {}).get("__file__"), name.partition(".")[0]
            if file and top != "glsim" and file.startswith(str(folder / top)):
                found[name] = Path(file)
        self._known.update(found.values())
        return found

    def mentions(self, text: str) -> bool:
        """Whether the program or one of its modules has this text in quotes."""
        quoted = [f"{quote}{text}{quote}".encode() for quote in "\"'"]
        files = [self.path, *self._own_modules().values()]
        return any(form in file.read_bytes() for file in files for form in quoted)

    def _stamps(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for file in self._known.union(self.path.parent.glob("*.py")):
            try:
                status = file.stat()
            except OSError:  # Editors save by replacing the file.
                continue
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
            files.append(getattr(error, "filename", None) or "")
            self._known.update(p for p in map(Path, files) if p.is_relative_to(self.path.parent))
        added = {file: stamp for file, stamp in self._stamps().items() if file not in before}
        self._loaded = added | self._loaded

    def was_saved(self) -> bool:
        """Whether a file has changed since it was loaded, and has now stopped changing."""
        if time.monotonic() < self._next_poll:
            return False
        self._next_poll = time.monotonic() + _POLL_SECONDS
        before, self._seen = self._seen, self._stamps()
        return self._seen == before != self._loaded
