"""Ports C++, runs the result, and asks g++ what it should print."""

import runpy
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from glsim.cli import main
from glsim.port.compiler import port

HERE = Path(__file__).parent


def gcc(*arguments, **options):
    if sys.platform == "win32":
        pytest.skip("it takes g++")
    return subprocess.run(["g++", *arguments], check=True, **options)


class Workshop:
    """A folder in which a test writes C++, ports it and runs the result."""

    def __init__(self, folder, capsys):
        self.folder, self._capsys = folder, capsys

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def port(self, source, main_class=None):
        """The Python for a file, a folder or C++ text, all of which must be translatable."""
        path = source if isinstance(source, Path) else self.write("main.cpp", source)
        result = port(path, main_class)
        assert [str(problem) for problem in result.problems] == []
        return result.text

    def load(self, python):
        """The program's globals, without running its main()."""
        return runpy.run_path(str(self.write("ported.py", python)))

    def run(self, python):
        path = self.write("ported.py", python)
        self._capsys.readouterr()
        limit = sys.getrecursionlimit()  # which a port that recurses raises
        try:
            with mock.patch.object(sys, "argv", [str(path)]):
                runpy.run_path(str(path), run_name="__main__")
        finally:
            sys.setrecursionlimit(limit)
        return self._capsys.readouterr().out

    def command(self, *arguments):
        """Run `glsim ...`, and return its exit status and its messages."""
        self._capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return status, self._capsys.readouterr().err

    def run_with_gcc(self, source):
        folder = self.folder / "gcc"
        folder.mkdir(exist_ok=True)
        gcc("-std=c++17", "-w", f"-I{HERE / 'engine'}", source, "-o", folder / "program")
        done = subprocess.run([folder / "program"], cwd=folder, capture_output=True, check=True)
        return done.stdout.decode()
