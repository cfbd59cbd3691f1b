"""The terminal and a replay: nothing is printed twice, and nothing has to be typed twice."""

import builtins
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from glsim.frame.current import current
from glsim.support.errors import GlsimError


@contextmanager
def remembering_input() -> Iterator[None]:
    """Keep what input() returns in the current run's journal."""
    usual = builtins.input

    def remembered(prompt: object = "", /) -> str:
        return current.run.journal.answer("input", lambda: usual(prompt), lasting=True)

    builtins.input = remembered
    try:
        yield
    finally:
        builtins.input = usual


class _Muted:
    """Stands in for a stream. A program that keeps it is heard again after the replay."""

    def __init__(self, stream: Any) -> None:
        self._stream, self.muted = stream, True

    def write(self, text: str) -> int:
        return len(text) if self.muted else int(self._stream.write(text))

    def readline(self, size: int = -1) -> str:
        if self.muted:
            raise GlsimError(
                "a replay cannot repeat what the program read from the terminal. "
                "It can when the program is started with glsim run, and reads only with input()"
            )
        return str(self._stream.readline(size))

    read = readline

    def fileno(self) -> int:
        return -1 if self.muted else int(self._stream.fileno())  # Or input() would go round it.

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def muted() -> Iterator[None]:
    keyboard, streams = sys.stdin, [_Muted(s) for s in (sys.stdin, sys.stdout, sys.stderr)]
    sys.stdin = streams[0]
    try:
        with redirect_stdout(streams[1]), redirect_stderr(streams[2]):
            yield
    finally:
        sys.stdin = keyboard
        for stream in streams:
            stream.muted = False
