"""What a program that waits under a replay has not finished: open files, `with` and `try`."""

import builtins
import dis
import gc
import inspect
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from glsim.frame.stack import is_the_programs


def flush_open_files() -> set[Path]:
    """Write out what the program's files still hold back, and return their paths."""
    kinds, found = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom), set()
    for file in gc.get_objects():
        if type(file) in kinds and not file.closed and file.writable():
            name = getattr(file, "name", None)
            if isinstance(name, str) and os.path.isfile(name) and ".partial-" not in name:  # noqa: PTH113
                file.flush()
                found.add(Path(name).resolve())
    return found


def has_tidying_to_do() -> bool:
    """Whether the program called run() inside a `with` or a `try`."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if is_the_programs(frame):
            blocks = dis.Bytecode(frame.f_code).exception_entries  # type: ignore[attr-defined]
            if any(block.start <= frame.f_lasti < block.end for block in blocks):
                return True
    return False


@contextmanager
def sparing(files: set[Path]) -> Iterator[None]:
    """Throw away what is appended to any file, or written to one of these."""
    usual = io.open

    def spared(file: Any, mode: str = "r", *rest: Any, **named: Any) -> Any:
        named_file = isinstance(file, str | os.PathLike)
        if named_file and ("a" in mode or ("w" in mode and Path(file).resolve() in files)):
            file = os.devnull
        return usual(file, mode, *rest, **named)

    builtins.open = io.open = spared
    try:
        yield
    finally:
        builtins.open = io.open = usual
