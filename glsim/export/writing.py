"""Keeps a file whole through Ctrl-C, and names it when the disk fails."""

import contextlib
import signal
import threading
from collections.abc import Iterator
from pathlib import Path

from glsim.errors import GlsimError


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Run a short write to `path` to its end; a Ctrl-C during it takes effect afterwards."""
    try:
        with _ctrl_c_deferred():
            yield
    except OSError as error:
        raise GlsimError(
            f"cannot write {path}: {error.strerror}. "
            "Close any program that has it open, free some space or choose another path."
        ) from error


@contextlib.contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # Signals reach no other.
        yield
        return
    pressed: list[int] = []
    usual_handler = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual_handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)
