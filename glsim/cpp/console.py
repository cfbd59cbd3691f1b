"""The keyboard and the clock of a console program."""

import sys
import time

from glsim.cpp.streams import standard_streams
from glsim.frame.current import current

_EPOCH = time.time() - time.perf_counter()


def getch() -> int:
    """The code of the next key. Only a Windows console gives it without waiting for Enter."""
    if sys.platform == "win32" and sys.stdin.isatty():
        import msvcrt

        return ord(current.run.journal.answer("getch", msvcrt.getwch, lasting=True))
    code = standard_streams()["cin"].get()
    if code < 0:
        raise SystemExit  # No key will ever come.
    return code


def seconds_running() -> float:
    """The real time since the program started, as glfwGetTime() and clock() count it."""
    return current.run.journal.seconds_running()


def wall_time() -> float:
    """The seconds since 1970, as time() and <chrono> count them. A replay reads the same again."""
    journal = current.run.journal  # A replay may run in another process, with another _EPOCH.
    return journal.answer("epoch", lambda: _EPOCH, lasting=True) + journal.now()
