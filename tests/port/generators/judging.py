"""Compares many small programs with g++, which builds them all at once."""

import contextlib
import io
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from unittest import mock

from glsim.port.compiler import PorterFault, port
from glsim.support.errors import GlsimError
from tests.port.generators.counters import Counters
from tests.port.generators.files import SCORES, Files
from tests.port.generators.filters import Filters
from tests.port.generators.objects import Objects
from tests.port.programs import gcc

KINDS = [Objects, Counters, Files, Filters]

PRELUDE = (Path(__file__).parent / "prelude.h").read_text(encoding="utf-8")
ENGINE = Path(__file__).parents[1] / "engine"

# One on each side of a program's globals tells whose constructors and destructors are printing.
_MARK = """
struct Mark {
    int n;
    Mark(int n) : n(n) { cout << "#" << n << "#"; }
    ~Mark() { cout << "#" << n << "#"; }
};
"""


def with_scores(folder):
    folder.mkdir(exist_ok=True)
    (folder / SCORES[0]).write_bytes(SCORES[1])
    return folder


def files_left(program, folder):
    paths = [folder / name for name in sorted(set(re.findall(r'"(\w+\.txt)"', program)))]
    return "".join(f" {path.name}={path.read_bytes()}" for path in paths if path.exists())


def true_outputs(programs, folder):
    """What each program prints, and leaves in its files, when g++ builds it."""
    parts = [f"namespace p{n} {{ Mark a({n}); {p} Mark z({n}); }}" for n, p in enumerate(programs)]
    calls = "".join(f"Mark({n}); p{n}::main(); " for n in range(len(programs)))
    source, built = folder / "all.cpp", folder / "all"
    source.write_text("\n".join([PRELUDE, _MARK, *parts, f"int main() {{ {calls}}}"]))
    gcc("-std=c++17", "-w", f"-I{ENGINE}", source, "-o", built)
    home = with_scores(folder / "gcc")
    printed = subprocess.check_output([built], cwd=home, text=True)
    outputs = defaultdict(str)
    for number, text in re.findall(r"#(\d+)#([^#]*)", printed):
        outputs[int(number)] += text
    return [outputs[n] + files_left(program, home) for n, program in enumerate(programs)]


def printed_by(python, folder):
    """Run a port to its very end, which includes the destructors of its globals."""
    with (
        contextlib.redirect_stdout(io.StringIO()) as printed,
        contextlib.chdir(folder),
        mock.patch("sys.argv", [str(folder / "game.py")]),
        contextlib.ExitStack() as at_exit,
        mock.patch("atexit.register", at_exit.callback),
        contextlib.suppress(SystemExit),
    ):
        exec(python, {"__name__": "__main__"})
    return printed.getvalue()


def judge(program, expected, folder):
    """Return "same", "refused", "warned" (it differs, with a warning) or "wrong", and why."""
    source = folder / "main.cpp"
    source.write_text(PRELUDE + program)
    try:
        result = port(source)
    except GlsimError as error:
        return "wrong" if isinstance(error, PorterFault) else "refused", str(error)
    if result.problems:
        return "refused", result.problems[0].reason
    try:
        printed = printed_by(result.text, with_scores(folder)) + files_left(program, folder)
    except Exception as error:
        printed = repr(error)
    if printed == expected:
        return "same", ""
    if result.warnings:
        return "warned", result.warnings[0].reason
    return "wrong", f"C++ prints {expected!r}, and the port {printed!r}"
