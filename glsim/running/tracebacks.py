"""Showing the user's error without the frames by which glsim reached their code."""

import ast
import contextlib
import io
import linecache
import re
import sys
from pathlib import Path
from types import FrameType, TracebackType

from glsim.support.errors import GlsimError
from glsim.support.stack import is_the_programs, outward_from

_PACKAGE = Path(__file__).resolve().parents[1]


def _is_ours(entry: TracebackType) -> bool:
    code = entry.tb_frame.f_code
    path = _PACKAGE.parent / code.co_filename  # That of compiled code starts with "glsim/".
    in_framework = path.is_relative_to(_PACKAGE) and path.parent.name != "examples"
    return in_framework or entry.tb_frame.f_globals is vars(contextlib)


def trim_traceback(error: Exception) -> None:
    """Keep the user's frames, and ours only where the error arose below theirs."""
    _suggest_self(error)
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


def _suggest_self(error: Exception) -> None:
    """C++ calls a method without naming its object."""
    name = error.name if isinstance(error, NameError) else None
    if name and not name.startswith("_") and hasattr(sys.modules["glsim"].Game2D, name):
        cure = f"glsim: '{name}' belongs to Game2D: write self.{name} in your game's class."
        if cure not in getattr(error, "__notes__", ()):
            error.add_note(cure)


def program_catches(error: Exception) -> bool:
    """Whether run() was called inside a `try` with an `except` for this error."""
    kinds = {kind.__name__ for kind in type(error).__mro__}
    frames = filter(is_the_programs, outward_from(sys._getframe()))
    return any(kinds & _caught_around(frame) for frame in frames)


def _caught_around(frame: FrameType) -> set[str]:
    """Return the names in the `except` clauses around the line that this frame is running."""
    try:
        tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    except SyntaxError:  # The file has been edited.
        return set()
    names = set()
    for node in ast.walk(tree):
        if not isinstance(node, ast.Try):
            continue
        if node.body[0].lineno <= frame.f_lineno <= (node.body[-1].end_lineno or 0):
            for handler in node.handlers:
                caught = ast.unparse(handler.type) if handler.type else "BaseException"
                names.update(re.findall(r"\w+", caught))
    return names
