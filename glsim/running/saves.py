"""Noticing that the program has been saved, for --watch."""

import time
import traceback
from contextlib import suppress
from pathlib import Path

from glsim.running.program import Program
from glsim.support.stack import is_program_file

_POLL_SECONDS = 0.15


class SaveWatcher:
    """Compares the sizes and times of the program's files with those at which it was loaded."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._next_poll = 0.0
        self.mark_loaded()

    def mark_loaded(self) -> None:
        self._loaded = self._seen = self._stamps()

    def watch_imports(self, error: BaseException | None = None) -> None:
        """Also watch the modules found since it was loaded, even one that failed to import."""
        if error:
            names = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
            names.append(str(getattr(error, "filename", "")))
            self._program.files.update(Path(n).resolve() for n in names if is_program_file(n))
        self._loaded = self._stamps() | self._loaded

    def was_saved(self) -> bool:
        """Whether a file has changed since it was loaded, and has now stopped changing."""
        if time.monotonic() < self._next_poll:
            return False
        self._next_poll = time.monotonic() + _POLL_SECONDS
        before, self._seen = self._seen, self._stamps()
        return self._seen == before != self._loaded

    def _stamps(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for file in self._program.files.union(self._program.path.parent.glob("*.py")):
            with suppress(OSError):  # Editors save by replacing the file.
                status = file.stat()
                stamps[file] = (status.st_mtime_ns, status.st_size)
        return stamps
