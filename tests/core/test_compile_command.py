"""`glsim compile`, on an installed copy of glsim and with no compiler on the PATH."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from glsim.cli import main
from glsim.support import compiled
from glsim.support.core_build import copy_package
from tests.desktop import environment, not_on_windows

pytest.importorskip("ziglang")


class Installed:
    """A copy of glsim as pip leaves it on a machine with no compiler."""

    def __init__(self, folder):
        self.site, self.temp = folder / "설치 폴더", folder / "임시 폴더"
        copy_package(compiled.PACKAGE, self.site)
        self.record = self.site / "glsim-1.dist-info" / "RECORD"
        self.record.parent.mkdir()
        self.record.write_text("glsim/__init__.py,,\n")
        self.record.with_name("METADATA").write_text("Name: glsim\nVersion: 1\n")
        self.temp.mkdir()

    def start(self, *arguments, uncompiled=""):
        settings = {"PYTHONPATH": str(self.site), "TMPDIR": str(self.temp)}
        if sys.platform != "win32":  # There it also leads to Python's own libraries.
            settings["PATH"] = ""
        return subprocess.Popen(
            [sys.executable, "-P", *arguments],
            env=environment() | settings | {compiled.SWITCH: uncompiled},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run(self, *arguments, **settings):
        with self.start(*arguments, **settings) as process:
            return process.communicate()[0], process.returncode

    def binaries(self):
        return [path.name for path in self.site.glob("glsim/_core_*")]

    def assert_unchanged(self):
        assert (self.binaries(), list(self.temp.iterdir())) == ([], [])
        assert "(uncompiled core: " in self.run("-m", "glsim", "--version")[0]


@pytest.fixture
def installed(tmp_path):
    return Installed(tmp_path)


def test_it_builds_a_core_that_gives_the_same_results(installed):
    binary = compiled.binary_path().name
    (installed.site / "glsim" / f"_core_00000000{binary[14:]}").write_text("from an older glsim")
    output, status = installed.run("-m", "glsim", "compile")
    assert status == 0, output
    assert output.count("glsim: [") == len(compiled.MODULES) + 2
    assert (installed.binaries(), list(installed.temp.iterdir())) == ([binary], [])
    assert installed.record.read_text() == f"glsim/__init__.py,,\nglsim/{binary},,\n"
    assert installed.run("-m", "glsim", "--version")[0] == "glsim 1 (compiled core)\n"
    assert installed.run("-m", "glsim", "compile") == ("glsim: the core is already compiled\n", 0)

    odd_uses = Path(__file__).with_name("odd_uses.py")
    fast, plain = (installed.run(odd_uses, uncompiled=switch)[0] for switch in ("", "1"))
    lines = zip(fast.splitlines(), plain.splitlines(), strict=True)
    assert [pair for pair in lines if pair[0] != pair[1]][:3] == []


@not_on_windows("it takes signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_it_leaves_glsim_as_it_was(installed, stop):
    with installed.start("-m", "glsim", "compile") as process:
        assert any("[2/" in line for line in process.stdout)
        process.send_signal(stop)
        assert process.stdout.read() == "glsim: stopped. glsim works as it did before.\n"
    assert process.returncode == 130
    installed.assert_unchanged()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("cdef nonsense x", "Cython cannot translate"),
        ('cdef extern from "missing.h":\n    pass', "the C compiler failed"),
    ],
)
def test_a_failure_is_explained_and_leaves_glsim_as_it_was(installed, mistake, message):
    types = compiled.source_of(compiled.MODULES[0]).with_suffix(".pxd")
    with (installed.site / types.relative_to(compiled.PACKAGE.parent)).open("a") as file:
        file.write(f"\n{mistake}\n")
    output, status = installed.run("-m", "glsim", "compile")
    assert (status, message in output, "Traceback" in output) == (1, True, False)
    installed.assert_unchanged()


def test_without_the_extra_it_names_it(monkeypatch, capsys):
    monkeypatch.setattr(compiled, "is_compiled", lambda: False)
    monkeypatch.setitem(sys.modules, "ziglang", None)
    assert main(["compile"]) == 1
    assert 'pip install ".[compile]"' in capsys.readouterr().err


def test_a_folder_that_cannot_be_written_is_refused_at_once(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(compiled, "is_compiled", lambda: False)
    monkeypatch.setattr(compiled, "binary_path", lambda: tmp_path / "missing" / "core")
    assert main(["compile"]) == 1
    assert capsys.readouterr().err.startswith("glsim: cannot write in")


def test_only_a_core_that_could_be_compiled_gets_the_advice(installed):
    program = "from glsim.support import compiled; print(compiled.speed_advice())"
    assert "python -m glsim compile" in installed.run("-c", program)[0]
    assert installed.run("-c", program, uncompiled="1")[0] == "None\n"
