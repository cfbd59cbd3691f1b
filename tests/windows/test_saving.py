"""Windows lets no one rename an open file, and lets a program lock one against writing."""

import os
import re
import subprocess
import threading
from pathlib import Path

import pytest

from glsim.support.errors import GlsimError
from glsim.support.saving import check_writable, replacing
from tests.desktop import PATIENCE, environment, until
from tests.test_saving import command, updates_in

NAMES = ["run.gif", "run.mp4", "run.csv", "run.png"]
WAIT = "open('here', 'w').close(); input()"


def start(folder, name, **program):
    video = name if name.endswith("mp4") else "run.gif"
    pipes = dict.fromkeys(("stdin", "stderr"), subprocess.PIPE)
    arguments = command(folder, video, **program)
    return subprocess.Popen(arguments, cwd=folder, env=environment(), encoding="utf-8", **pipes)


def lock(path):
    """Open it as Excel does: others may only read."""
    import _winapi
    import msvcrt

    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 1, 0, _winapi.OPEN_EXISTING, 0, 0)
    return os.fdopen(msvcrt.open_osfhandle(handle, 0))


@pytest.mark.parametrize("name", NAMES)
def test_a_file_that_is_locked_already_gets_one_line_before_the_run(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with lock(tmp_path / name):
        process = start(tmp_path, name, before="open('started', 'w')")
        (line,) = process.communicate(timeout=PATIENCE)[1].splitlines()
    assert process.returncode == 1
    assert re.search(f"cannot write .*{name}: .* Close any program that has it open", line)
    assert {path.name for path in tmp_path.iterdir()} == {"game.py", name}


@pytest.mark.parametrize("name", NAMES[:3])
def test_a_file_that_is_locked_during_the_run_keeps_both_old_and_new(tmp_path, name):
    (tmp_path / name).write_text("mine")
    process = start(tmp_path, name, ending=WAIT)
    until((tmp_path / "here").exists, "the run")
    with lock(tmp_path / name):
        (line,) = process.communicate("\n", PATIENCE)[1].splitlines()
    assert (process.returncode, (tmp_path / name).read_text()) == (1, "mine")
    assert re.search(f"cannot write .*{name}: .* Close any program that has it open", line)
    (kept,) = tmp_path.glob(f"*partial*{name[-4:]}")
    assert "No file was replaced" in line and str(kept) in line
    assert updates_in(kept) == 500


@pytest.mark.parametrize("name", NAMES[:3])
def test_a_partial_file_that_is_being_previewed_loses_nothing(tmp_path, name):
    process = start(tmp_path, name, ending=WAIT)
    until((tmp_path / "here").exists, "the run")
    (partial,) = tmp_path.glob(name.replace(".", ".partial-*."))
    with partial.open("rb"):
        errors = process.communicate("\n", PATIENCE)[1]
    (line,) = errors.splitlines()
    assert "Close any program that has it open" in line
    assert updates_in(Path(line.rpartition(" is in ")[2].removesuffix("."))) == 500


@pytest.mark.parametrize("name", ["at 12:30.csv", "why?.csv", "a*.csv", "x" * 300 + ".csv"])
def test_a_name_that_windows_does_not_allow_is_refused_before_the_run(tmp_path, name):
    with pytest.raises(GlsimError, match="cannot write"):
        check_writable(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_file_that_a_scanner_has_open_for_a_moment_is_saved(tmp_path):
    with replacing(tmp_path / "a.png") as partial:
        partial.write_text("new")
        threading.Timer(0.2, partial.open("rb").close).start()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new"]


@pytest.mark.parametrize(("video", "event"), [("run.gif", 0), ("run.gif", 1), ("run.mp4", 1)])
def test_ctrl_c_and_ctrl_break_finish_the_files(tmp_path, video, event):
    # As a console does it. Wine's own cannot send Ctrl-Break.
    press = f"""
from ctypes import windll
def press():
    windll.kernel32.SetConsoleCtrlHandler(None, False)
    windll.kernel32.CreateThread(None, 0, windll.kernelbase.CtrlRoutine, {event}, 0, None)
    while True:
        time.sleep(0.01)
"""
    process = start(tmp_path, video, before=press, ending="press()")
    assert (process.communicate(timeout=PATIENCE)[1], process.returncode) == ("", 130)
    assert [updates_in(tmp_path / name) for name in (video, "run.csv")] == [400, 400]
    assert not list(tmp_path.glob("*partial*"))
