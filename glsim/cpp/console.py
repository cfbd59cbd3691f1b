"""The keyboard and the clock of a console program."""

import sys

from glsim.cpp.streams import cin
from glsim.frame.current import current


def getch() -> int:
    """The code of the next key. Only a Windows console gives it without waiting for Enter."""
    if sys.platform == "win32" and sys.stdin.isatty():
        import msvcrt

        return ord(msvcrt.getwch())
    code = cin.get()
    if code < 0:
        raise SystemExit  # No key will ever come.
    return code


def seconds_running() -> float:
    """The real time since the program started, as glfwGetTime() and clock() count it."""
    return current.run.journal.seconds_running()
