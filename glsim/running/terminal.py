"""The terminal and a replay: nothing is printed twice, and nothing has to be typed twice."""

import builtins
import io
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from glsim.frame.current import current

# A wrapper closes its stream when it is freed, and the next program needs the terminal too.
_wrappers_of_the_terminal: list[object] = []


class _State:
    """Whether printing is held back, and whether input() is reading, which keeps its own answer."""

    muted = asking = False


_state = _State()


class _Input:
    """Stands in for input(), and keeps what it returns in the current run's journal."""

    def __init__(self, usual: Any) -> None:
        self._usual = usual

    def __call__(self, prompt: object = "", /) -> str:
        return current.run.journal.answer("input", lambda: self._ask(prompt), lasting=True)

    def _ask(self, prompt: object) -> str:
        muted, _state.muted = _state.muted, False  # New code may have a new question.
        _state.asking = True
        try:
            return str(self._usual(prompt))
        finally:
            _state.muted, _state.asking = muted, False


class _Stream:
    """Stands in for a standard stream, and passes on whatever a subclass does not change."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @property
    def buffer(self) -> "_Stream":
        return type(self)(self._stream.buffer)

    def detach(self) -> "_Stream":
        """Programs detach a stream to change its encoding. The next one will need it whole."""
        return self.buffer

    def close(self) -> None:
        self._stream.flush()


class _RememberedInput(_Stream):
    """Keeps what is read in the current run's journal."""

    def readline(self, size: int = -1) -> Any:
        return self._remembered("readline", size)

    def read(self, size: int = -1) -> Any:
        return self._remembered("read", size)

    def read1(self, size: int = -1) -> Any:
        return self._remembered("read1", size)

    def readlines(self) -> list[Any]:
        return list(self)

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration

    def _remembered(self, method: str, size: int) -> Any:
        read = getattr(self._stream, method)
        if _state.asking:
            return read(size)
        return current.run.journal.answer("stdin", lambda: read(size), lasting=True)


class _MutableOutput(_Stream):
    """Drops what is written while a replay catches up. A program may keep it, as logging does."""

    def write(self, data: Any) -> Any:
        return len(data) if _state.muted else self._stream.write(data)

    def writelines(self, lines: Any) -> None:
        for line in lines:
            self.write(line)


def remember_input() -> None:
    if not isinstance(builtins.input, _Input):
        builtins.input = _Input(builtins.input)
    if sys.stdin and not isinstance(sys.stdin, _RememberedInput):
        sys.stdin = _RememberedInput(sys.stdin)


def mute() -> None:
    """Hold back printing until unmute()."""
    _state.muted = True
    for name in ("stdout", "stderr"):
        if stream := getattr(sys, name):  # There is none under pythonw.
            setattr(sys, name, _MutableOutput(stream))


def unmute() -> None:
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError, ValueError):
            stream.flush()  # A wrapper of the program's may still hold what the replay printed.
    _state.muted = False


def release_streams(ended: Mapping[str, Any], outer: dict[str, Any]) -> None:
    """Leave the terminal usable after a program that has wrapped its streams."""
    for name in ("stdin", "stdout", "stderr"):
        stream = ended.get(name)
        if not isinstance(stream, io.TextIOWrapper):
            continue
        with suppress(OSError, ValueError):
            stream.flush()
            if stream.fileno() <= 2:
                _wrappers_of_the_terminal.append(stream)
                if _is_detached(outer[name]):
                    setattr(sys, name, stream)


def _is_detached(stream: object) -> bool:
    try:
        return getattr(stream, "buffer", stream) is None
    except ValueError:  # From Python 3.15 on.
        return True
