"""The files that a run has changed, as they were before it, so that a replay finds them so."""

import filecmp
import itertools
import os
import shutil
import stat
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from glsim.support.stack import nearest_program_frame, place_of

MOST_BYTES, MOST_FILES = 256_000_000, 100_000


class _Was(Enum):
    """What stood at a path, where that was not a file."""

    ABSENT = auto()
    FOLDER = auto()


@dataclass
class KeptFiles:
    """The files as the abandoned future left them."""

    folder: Path
    places: dict[Path, Path] = field(default_factory=dict)  # where each one is kept
    deleted: list[Path] = field(default_factory=list)

    def drop_unneeded(self) -> bool:
        """Delete those that the replay has written again. Return whether any is left."""
        for path, place in list(self.places.items()):
            with suppress(OSError):
                if _same(path, place):
                    place.unlink()
                    del self.places[path]
        self.remove_empty_folders()
        return bool(self.places)

    def remove_empty_folders(self) -> None:
        for folder, _, _ in os.walk(self.folder, topdown=False):
            with suppress(OSError):
                Path(folder).rmdir()


class FileHistory:
    """Copies each file before the run first changes it. It lasts through replays."""

    def __init__(self) -> None:
        self.started = time.time()
        self.obstacle = ""  # the first thing that the program did that cannot be undone
        self._originals: dict[Path, Path | _Was] = {}
        self._copies: tempfile.TemporaryDirectory[str] | None = None
        self._bytes = 0
        self._lock = threading.RLock()

    @property
    def paths(self) -> set[Path]:
        return set(self._originals)

    def before_irreversible(self, cause: str) -> None:
        if not self.obstacle:
            caller = nearest_program_frame(sys._getframe())
            self.obstacle = f"{cause} ({place_of(caller)})" if caller else cause

    def before_change(self, path: Path) -> None:
        with self._lock:
            if path in self._originals:
                return
            try:
                self._remember(path)
            except OSError as error:
                self.before_irreversible(
                    f"changed {path}, of which no copy could be made ({error.strerror})"
                )

    def _remember(self, path: Path) -> None:
        if len(self._originals) >= MOST_FILES:
            self.before_irreversible(f"changed more than {MOST_FILES:,} files")
            return
        if not os.path.lexists(path):
            self._originals[path] = _Was.ABSENT
            return
        status = path.lstat()
        if stat.S_ISDIR(status.st_mode):
            self._originals[path] = _Was.FOLDER
        elif not stat.S_ISREG(status.st_mode):
            self.before_irreversible(f"changed {path}, which is not a plain file")
        elif self._bytes + status.st_size > MOST_BYTES:
            self.before_irreversible(
                f"changed {path}, which takes it past {MOST_BYTES // 1_000_000} MB of older files"
            )
        else:
            self._copies = self._copies or tempfile.TemporaryDirectory(
                prefix="glsim-", ignore_cleanup_errors=True
            )
            copy = Path(self._copies.name, str(len(self._originals)))
            shutil.copy2(path, copy)
            self._originals[path] = copy
            self._bytes += status.st_size

    def prepare_undo(self, program: Path) -> KeptFiles:
        """Make a new folder beside the program. Raise OSError now if undo() would fail."""
        for path in self._changed_files():
            if not os.access(path.parent, os.W_OK):
                raise PermissionError(13, "Its folder is read-only", str(path))
            if os.access(path, os.W_OK):
                path.open("ab").close()  # On Windows, Excel locks the file that it shows.
        names = (f"{program.stem}-kept-{number:03}" for number in itertools.count(1))
        kept = KeptFiles(next(f for f in map(program.with_name, names) if not f.exists()))
        if self._originals:
            kept.folder.mkdir()
        return kept

    def undo(self, kept: KeptFiles) -> None:
        """Keep today's versions in `kept`, and put back those from before the run."""
        for path in self._changed_files():
            if path.is_relative_to(kept.folder.parent):
                place = kept.folder / path.relative_to(kept.folder.parent)
            else:
                place = kept.folder / "elsewhere" / path.relative_to(path.anchor)
            place.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(self._originals[path], Path) and not path.is_symlink():
                shutil.copy2(path, place)  # An editor that shows it never sees it missing.
            else:
                shutil.move(path, place)
            kept.places[path] = place
        kept.deleted = [
            path for path in self._originals if path not in kept.places and not path.exists()
        ]
        self._restore_originals()

    def redo(self, kept: KeptFiles) -> None:
        """After a replay that failed, bring back the files as they were before undo()."""
        self._restore_originals()
        for path in sorted(kept.deleted, reverse=True):
            _remove(path)
        for path, place in list(kept.places.items()):
            if path.is_dir():
                _remove(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(place, path)
            del kept.places[path]
        kept.remove_empty_folders()

    def _changed_files(self) -> list[Path]:
        return [
            path
            for path, original in list(self._originals.items())
            if (path.is_file() or path.is_symlink())
            and not (isinstance(original, Path) and _same(path, original))
        ]

    def _restore_originals(self) -> None:
        for path in self._changed_files():
            original = self._originals[path]
            if isinstance(original, Path) and not path.is_symlink() and os.access(path, os.W_OK):
                shutil.copy2(original, path)
            else:
                _remove(path)
        for path in sorted(self._originals, reverse=True):  # A folder comes after what it holds.
            if self._originals[path] is not _Was.FOLDER and path.is_dir():
                _remove(path)
        for path, original in sorted(self._originals.items()):
            if original is _Was.FOLDER:
                path.mkdir(parents=True, exist_ok=True)
            elif isinstance(original, Path) and not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(original, path)

    def close(self) -> None:
        if self._copies:
            self._copies.cleanup()


def _same(one: Path, other: Path) -> bool:
    filecmp.clear_cache()  # It trusts a size and a time, which a quick rewrite may not change.
    return not one.is_symlink() and filecmp.cmp(one, other, shallow=False)


def _remove(path: Path) -> None:
    """Delete a file, or a folder that is empty. What others have put in one stays."""
    if path.is_dir() and not path.is_symlink():
        with suppress(OSError):
            path.rmdir()
    else:
        path.unlink(missing_ok=True)
