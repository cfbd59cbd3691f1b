"""Why a run cannot be replayed safely. Each check raises an error that names the cause."""

import ast
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from glsim.rewind.file_history import FileHistory
from glsim.running.program import Program
from glsim.support.errors import GlsimError
from glsim.support.saving import saved_paths

# These reach files only through Python, where glsim sees it. Other libraries may do so from C.
_WATCHABLE = {
    *(sys.stdlib_module_names - {"ctypes", "dbm", "shelve", "tkinter", "turtle", "winsound"}),
    *("glsim", "numpy", "PIL", "pyglm", "glm", "numba", "scipy", "matplotlib", "pandas"),
    *("pymunk", "sympy", "tqdm", "yaml"),
}
_MOST_FILES_SEARCHED = 50_000


def check_going_on(program: Program, history: FileHistory) -> None:
    if history.obstacle:
        raise GlsimError(f"the program {history.obstacle}, which cannot be undone")
    library = _unwatchable_library(program)
    if library and (path := next(_changed_unseen(program, history), None)):
        raise GlsimError(
            f"{path} has changed since the start, perhaps through {library}, "
            "whose changes cannot be undone"
        )


def check_second_process(program: Program, history: FileHistory) -> None:
    if history.obstacle:
        raise GlsimError(f"the program {history.obstacle}")
    if history.paths:
        raise GlsimError("the program writes files")
    if library := _unwatchable_library(program):
        raise GlsimError(f"the program imports {library}, which may write files")


def _unwatchable_library(program: Program) -> str | None:
    own = {part for file in program.files for part in file.with_suffix("").parts}
    imported = {name for file in program.files for name in _imports(file)}
    return min(imported - own - _WATCHABLE, default=None)


def _imports(file: Path) -> Iterator[str]:
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def _changed_unseen(program: Program, history: FileHistory) -> Iterator[Path]:
    """Yield the files in the program's folders that have changed in a way that was not seen."""
    known, terminal = history.paths | saved_paths, []
    for descriptor in (1, 2):  # The shell may have sent these to a file.
        with suppress(OSError):
            terminal.append(os.fstat(descriptor))
    for folder in {program.path.parent, program.folder.resolve(), Path.cwd().resolve()}:
        for path in islice(_data_files(folder, f"{program.path.stem}-kept-"), _MOST_FILES_SEARCHED):
            with suppress(OSError):
                status = path.stat()
                is_new = status.st_mtime >= history.started and path not in known
                if is_new and not any(os.path.samestat(status, other) for other in terminal):
                    yield path


def _data_files(top: Path, kept: str) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [s for s in subfolders if not s.startswith((".", "__pycache__", kept))]
        for name in names:
            if not name.startswith(".") and not name.endswith(".py"):
                yield Path(folder, name)
