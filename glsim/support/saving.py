"""How glsim writes every file: beside its target, and renamed over it only when whole."""

import errno
import itertools
import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from glsim.support.errors import GlsimError
from glsim.support.interrupts import uninterrupted

_LONGEST_STEM = 60  # characters, so that a partial name fits wherever its target's does
# Windows renames no open file, and virus scanners and thumbnailers open each new one briefly.
_RETRY_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)
_REMEDIES = {
    errno.ENOSPC: "Free some space, or choose another disk",
    errno.ENOENT: "Name a file in a folder that exists",
    errno.EACCES: "Close any program that has it open, or choose a place that you may write to",
}

saved_paths: set[Path] = set()  # So that glsim's own files are not taken for the program's.


class PartialFile:
    """A file in the making, such as run.partial-1234.mp4 for run.mp4."""

    def __init__(self, target: Path) -> None:
        self.target = target
        self.failed = self.whole = self._closed = False
        with _explained(self.target):
            # Windows would refuse these only at the rename: 12:30.csv is a hidden part of "12".
            if sys.platform == "win32" and re.search(":|.{256}", target.name):
                raise OSError("a name on Windows has no colon, and at most 255 characters")
            self._real = Path(os.path.realpath(self.target))  # Absolute, and a link stays one.
            self.check_target()
            if self._real.exists() and not self._real.is_file():
                self.path = self._real  # A pipe or a device has no old contents to lose.
                return
            for number in itertools.count(os.getpid()):
                name = f"{self._real.stem[:_LONGEST_STEM]}.partial-{number}{self._real.suffix}"
                self.path = self._real.with_name(name)
                with suppress(FileExistsError):
                    self.path.touch(exist_ok=False)
                    saved_paths.update((self.path, self._real))
                    break

    def check_target(self) -> None:
        """Raise if the target is locked, or read-only, which a rename would not respect."""
        with _explained(self.target), suppress(FileNotFoundError):
            if not stat.S_ISFIFO(self._real.stat().st_mode):  # exists() would hide a long name.
                self._real.open("ab").close()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Run a short write to its end. If it fails, the target is never replaced."""
        with uninterrupted(), _explained(self.target, self.path):
            try:
                yield
            except Exception:
                self.failed = True
                raise

    def complete(self, close: Callable[[], object] | None) -> None:
        """Call `close` to end the writing. None says that nothing was written."""
        closed, self._closed = self._closed, True
        if closed:
            return
        try:
            if close and self.failed:
                with suppress(OSError, GlsimError):  # The failure has been reported.
                    close()
            elif close:
                with self.writing():
                    close()
                    self._flush_to_disk()
                self.whole = True
        finally:
            if not self.whole and self.path.exists() and not self.path.stat().st_size:
                self.discard()

    def commit(self) -> None:
        """Take the target's place, if the file is whole."""
        if self.whole:
            self.whole = False
            with self.writing():
                self._replace_target()

    def _flush_to_disk(self) -> None:
        if self.path != self._real:
            with self.path.open("ab") as file:
                os.fsync(file.fileno())  # Or a power cut could leave neither file.

    def _replace_target(self) -> None:
        if self.path != self._real:
            with suppress(OSError):
                shutil.copymode(self._real, self.path)
            for seconds in _RETRY_PAUSES:
                with suppress(PermissionError):
                    self.path.replace(self._real)
                    return
                time.sleep(seconds)
            self.path.replace(self._real)

    def discard(self) -> None:
        if self.path != self._real:
            with suppress(OSError):
                self.path.unlink()


@contextmanager
def _explained(target: Path, partial: Path | None = None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = _REMEDIES.get(error.errno or 0, "Choose another path")
        kept = partial and partial.is_file() and partial.stat().st_size
        raise GlsimError(
            f"cannot write {target}: {error.strerror or error}. {remedy}."
            + (f" What was written is in {partial}." if kept else "")
        ) from error


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to write in one go, which then takes the target's place."""
    with uninterrupted():
        partial = PartialFile(target)
        try:
            with _explained(target):
                yield partial.path
        except BaseException:
            partial.discard()
            raise
        partial.complete(lambda: None)
        partial.commit()


def save(target: Path, data: bytes, *, make_folder: bool = False) -> None:
    if make_folder:
        with _explained(target.parent):
            target.parent.mkdir(parents=True, exist_ok=True)
    with replacing(target) as path:
        path.write_bytes(data)


def check_writable(target: Path) -> None:
    """Raise now if `target` could not be written later. Changes nothing."""
    with uninterrupted():
        PartialFile(target).discard()


def free_name(stem: str, suffix: str) -> Path:
    """Return the first `stem-001.suffix` in the current folder that nobody has, or is writing."""
    taken = {
        entry.name.partition(".partial-")[0].removesuffix(suffix)
        for entry in Path.cwd().glob(f"*{suffix}")
    }
    names = (f"{stem}-{number:03}" for number in itertools.count(1))
    return Path.cwd() / next(
        name + suffix for name in names if name not in taken and not Path(name + suffix).exists()
    )
