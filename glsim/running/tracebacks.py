"""Showing the user's error without the frames by which glsim reached their code."""

import contextlib
import io
import runpy
import sys
from pathlib import Path
from types import TracebackType

from glsim.support.errors import GlsimError

_PACKAGE = Path(__file__).resolve().parents[1]


def _is_ours(entry: TracebackType) -> bool:
    code = entry.tb_frame.f_code
    path = _PACKAGE.parent / code.co_filename  # That of compiled code starts with "glsim/".
    in_framework = path.is_relative_to(_PACKAGE) and path.parent.name != "examples"
    return in_framework or entry.tb_frame.f_globals is vars(runpy)


def trim_traceback(error: Exception) -> None:
    """Keep the user's frames, and ours only where the error arose below theirs."""
    entries, entry = [], error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    kept, below_theirs = None, not isinstance(error, SyntaxError)
    for entry in reversed(entries):
        below_theirs &= _is_ours(entry)
        if below_theirs or not _is_ours(entry):
            kept = TracebackType(kept, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    error.__traceback__ = kept


def describe(error: Exception) -> str:
    if isinstance(error, GlsimError):
        return f"glsim: {error}\n"
    trim_traceback(error)
    # In Python 3.11 only the interpreter's own hook adds "Did you mean".
    with contextlib.redirect_stderr(io.StringIO()) as report:
        sys.__excepthook__(type(error), error, error.__traceback__)
    return report.getvalue()
