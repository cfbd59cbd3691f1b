"""What a program leaves running or open, and ending that when the process goes on without it."""

import atexit
import ctypes
import functools
import gc
import io
import os
import stat
import sys
import threading
import time
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from glsim.rewind.side_effects import watch
from glsim.support.stack import is_the_programs, module_of, nearest_program_frame

_SECONDS_TO_FINISH, _SECONDS_TO_STOP = 1.0, 0.1
_EXECUTORS = "concurrent.futures.thread"
_FILE_TYPES = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom, io.FileIO)  # outer first


class Cleanup:
    """The exit handlers and threads of one execution. Without one, Python sees to them."""

    current: "Cleanup | None" = None

    def __init__(self, *, at_exit: bool = False) -> None:
        self.handlers: list[functools.partial[object]] = []
        self.threads: list[threading.Thread] = []
        self._awaited: list[threading.Thread] = []  # those that Python would wait for
        self._workers: list[threading.Thread] = []  # Their executors wait for these.
        self._at_exit = at_exit  # Under plain `python`, glsim may not see the program end.
        if at_exit:
            _register(flush_files)
            threading._register_atexit(self.join_threads)  # type: ignore[attr-defined]

    def add_handler(self, handler: "functools.partial[object]") -> None:
        self.handlers.append(handler)
        if self._at_exit:  # Again each time, to come before the libraries' that it may need.
            _register(self.run_handlers)

    def add_thread(self, thread: threading.Thread, *, is_worker: bool) -> None:
        """Make it a daemon, so that it cannot hang the exit if its program is restarted."""
        self.threads = [*filter(threading.Thread.is_alive, self.threads), thread]
        if is_worker:
            self._workers = [*filter(threading.Thread.is_alive, self._workers), thread]
        elif not thread.daemon:
            self._awaited = [*filter(threading.Thread.is_alive, self._awaited), thread]
        thread.daemon = True
        vars(thread)["glsim_abandoned"] = False

    def run_handlers(self) -> None:
        watch.in_exit_handler = True
        try:
            while self.handlers:
                try:
                    self.handlers.pop()()
                except SystemExit:
                    continue
                except Exception:
                    traceback.print_exc()
        finally:
            watch.in_exit_handler = False

    def join_threads(self) -> None:
        while self._awaited:
            self._awaited.pop().join()

    def stop_threads(self) -> None:
        """Give them a moment to finish, and then end them. One that is blocked ends as it wakes."""
        _wait_for([*self._awaited, *self._workers], _SECONDS_TO_FINISH)
        for thread in self.threads:
            vars(thread)["glsim_abandoned"] = True  # It may finish a write, but not begin one.
        _wait_for(self.threads, _SECONDS_TO_STOP)
        if busy := [thread.ident or 0 for thread in self.threads if _is_busy(thread)]:
            _raise_exit_in(busy)
        _wait_for(self.threads, _SECONDS_TO_STOP)
        for thread in self.threads:
            vars(thread)["join"] = lambda timeout=None: None  # An executor joins its own at exit.
        self.threads, self._awaited, self._workers = [], [], []


def _is_busy(thread: threading.Thread) -> bool:
    """An executor's worker that waits for a task is not. It ends when its executor is freed."""
    frame = sys._current_frames().get(thread.ident or 0)
    return thread.is_alive() and frame is not None and module_of(frame) != _EXECUTORS


def _raise_exit_in(threads: list[int]) -> None:
    """This thread comes last, and takes its own exception at once.

    That lowers a flag which a blocked thread would leave raised, and which in Python 3.11 hangs
    any debugger.
    """
    identities = [ctypes.c_ulong(identity) for identity in (*threads, threading.get_ident())]
    raise_in, ending = ctypes.pythonapi.PyThreadState_SetAsyncExc, ctypes.py_object(SystemExit)
    with suppress(SystemExit):
        for identity in identities:
            raise_in(identity, ending)


def _wait_for(threads: list[threading.Thread], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while any(map(_is_busy, threads)) and time.monotonic() < deadline:
        time.sleep(0.005)


_register, _unregister, _start = atexit.register, atexit.unregister, threading.Thread.start


def install_hooks() -> None:
    """Send the program's exit handlers and threads to the current Cleanup. Python lists neither."""

    def register(function: Callable[..., object], /, *arguments: Any, **named: Any) -> Any:
        if Cleanup.current and callable(function) and is_the_programs(sys._getframe(1)):
            Cleanup.current.add_handler(functools.partial(function, *arguments, **named))
            return function
        return _register(function, *arguments, **named)

    def unregister(function: Callable[..., object], /) -> None:
        if cleanup := Cleanup.current:
            cleanup.handlers = [known for known in cleanup.handlers if known.func != function]
        _unregister(function)

    def start(self: threading.Thread) -> None:
        caller = sys._getframe(1)
        if Cleanup.current and self.ident is None:
            if is_the_programs(caller):
                Cleanup.current.add_thread(self, is_worker=False)
            elif module_of(caller) == _EXECUTORS and nearest_program_frame(caller):
                Cleanup.current.add_thread(self, is_worker=True)
        _start(self)

    atexit.register, atexit.unregister = register, unregister
    threading.Thread.start = start  # type: ignore[method-assign]


def flush_files() -> None:
    """The garbage collector may close a file before its buffer, which loses what that holds."""
    for file, _ in _open_files():
        with suppress(OSError, ValueError):
            if file.writable():
                file.flush()


def close_files(paths: Collection[Path]) -> None:
    """Or an old program could still write to its files after the new one has."""
    if not paths:
        return
    identities = set()
    for path in paths:
        with suppress(OSError):
            identities.add(_identity(path.stat()))
    for file, status in _open_files():
        if _identity(status) in identities:
            with suppress(OSError, ValueError):
                file.close()


def _open_files() -> Iterator[tuple[Any, os.stat_result]]:
    files = [file for file in gc.get_objects() if type(file) in _FILE_TYPES]
    for file in sorted(files, key=lambda file: _FILE_TYPES.index(type(file))):
        with suppress(OSError, ValueError):
            status = os.fstat(file.fileno())
            if file.fileno() > 2 and stat.S_ISREG(status.st_mode):
                yield file, status


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino
