"""No run can cost the user a file."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import av
import pytest
from PIL import Image

from glsim.support.errors import GlsimError
from glsim.support.saving import PartialFile, free_name, replacing, save
from tests.desktop import PATIENCE, environment, not_on_windows, until

GAME = """
import os, random, signal, time
from glsim import *

class Noise(Game2D):
    frame = 0
    def update(self):
        self.frame += 1
        plot("early", self.frame)
        if self.frame > 70:
            plot("late", random.random())
        drawFilledCircle(RGB(random.random(), 0.0, 0.5), random.random())
        if self.frame == 401:
            {ending}

{before}
Noise("noise", 64, 48).run()
"""


def command(folder, video, ending="pass", before=""):
    (folder / "game.py").write_text(GAME.format(ending=ending, before=before))
    files = ["--record", video, "--csv", "run.csv", "--screenshot", "run.png"]
    return [
        sys.executable,
        "-B",
        "-m",
        "glsim",
        "run",
        "game.py",
        "--headless",
        "--frames",
        "500",
        *files,
    ]


def run(folder, video, **program):
    for name in (video, "run.csv", "run.png"):
        (folder / name).write_text("mine")
    return subprocess.run(
        command(folder, video, **program),
        cwd=folder,
        env=environment(),
        capture_output=True,
        text=True,
    )


def updates_in(path):
    if path.suffix == ".csv":
        header, *rows = path.read_text(encoding="utf-8-sig").splitlines()
        assert header == "frame,early,late"
        assert {row.count(",") for row in rows} == {2}
        return len(rows)
    if path.suffix == ".gif":
        with Image.open(path) as gif:
            return 2 * gif.n_frames
    with av.open(str(path)) as video:
        return len(list(video.decode(video=0)))


@pytest.mark.parametrize("video", ["run.gif", "run.mp4"])
def test_a_killed_run_spares_the_old_files_and_leaves_partial_ones_that_open(tmp_path, video):
    run(tmp_path, video, ending="os._exit(9)")
    assert {(tmp_path / name).read_text() for name in (video, "run.csv", "run.png")} == {"mine"}
    lengths = [updates_in(path) for path in tmp_path.glob("run.partial-*")]
    assert len(lengths) == 2
    assert all(400 - 3 * 60 <= length <= 400 for length in lengths)


@pytest.mark.parametrize(
    "name", [name for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
)
def test_a_signal_finishes_the_files_though_another_follows_at_every_line(tmp_path, name):
    again = f"""
import sys
def again(*_):
    signal.raise_signal(signal.{name})
    return again
def interrupt():
    try:
        signal.raise_signal(signal.{name})
    finally:
        sys.setprofile(lambda frame, *_: "export" in frame.f_code.co_filename and again())
"""
    deaf = signal.signal(signal.SIGINT, signal.default_int_handler)  # as a background job is
    try:
        done = run(tmp_path, "run.gif", ending="interrupt()", before=again)
    finally:
        signal.signal(signal.SIGINT, deaf)
    assert (done.returncode, done.stderr) == (130, "")
    assert [updates_in(tmp_path / name) for name in ("run.gif", "run.csv")] == [400, 400]
    assert Image.open(tmp_path / "run.png").size == (64, 48)
    assert not list(tmp_path.glob("*partial*"))


@not_on_windows("it has no limit on file size to set")
@pytest.mark.parametrize("video", ["run.gif", "run.mp4"])
def test_a_full_disk_gives_one_line_and_spares_the_old_file(tmp_path, video):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (16000, 16000))"
    done = run(tmp_path, video, before=full)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert f"cannot write {tmp_path / video}: {os.strerror(errno.EFBIG)}." in line
    assert (tmp_path / video).read_text() == "mine"


def test_two_runs_on_one_gif_leave_one_of_them_whole(tmp_path):
    wait = "open(f'{os.getpid()}.here', 'w').close(); input()"
    arguments = command(tmp_path, "run.gif", ending=wait)
    runs = [subprocess.Popen(arguments, cwd=tmp_path, stdin=subprocess.PIPE) for _ in range(2)]
    until(lambda: len(list(tmp_path.glob("*.here"))) == 2, "both to be writing")
    for process in runs:
        process.communicate(b"\n", PATIENCE)
    assert [process.returncode for process in runs] == [0, 0]
    assert updates_in(tmp_path / "run.gif") == updates_in(tmp_path / "run.csv") == 500


def test_a_file_that_is_locked_at_the_end_keeps_both_old_and_new(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    target = tmp_path / "실험.csv"
    target.write_text("old")
    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(GlsimError, match=r"실험\.csv: Access is denied\. Close.*is in .*partial"):
        save(target, b"new")
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["new", "old"]


def test_a_write_that_fails_leaves_nothing_behind(tmp_path):
    with pytest.raises(GlsimError, match="No space left"), replacing(tmp_path / "a.png") as path:
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert not list(tmp_path.iterdir())


@not_on_windows("it has no modes or FIFOs")
def test_a_link_a_mode_a_long_name_and_a_device_stay_what_they_are(tmp_path):
    real, link, sink = tmp_path / ("공" * 83 + ".png"), tmp_path / "a.png", tmp_path / "pipe.png"
    real.touch(0o600)
    link.symlink_to(real)
    save(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o600,
    )
    os.mkfifo(sink)
    with subprocess.Popen(["cat", sink], stdout=subprocess.PIPE) as reader:
        save(sink, b"through")
        assert (reader.stdout.read(), sink.is_fifo()) == (b"through", True)


def test_a_free_name_is_one_that_nobody_has_or_is_writing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a[1]-001.gif").touch()
    PartialFile(Path("a[1]-002.gif"))
    assert free_name("a[1]", ".gif").name == "a[1]-003.gif"


@not_on_windows("it has no limit on file size to set")
def test_when_one_output_cannot_be_written_the_others_stay_as_they_were(tmp_path):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (16000, 16000))"
    assert run(tmp_path, "run.gif", before=full).returncode == 1
    assert {(tmp_path / name).read_text() for name in ("run.csv", "run.png")} == {"mine"}


@pytest.mark.parametrize("name", ["run.gif", "run.csv", "run.png"])
def test_when_one_output_is_locked_at_the_end_none_is_replaced(tmp_path, name):
    done = run(tmp_path, "run.gif", ending=f"os.remove({name!r}); os.mkdir({name!r})")
    assert (done.returncode, f"cannot write {tmp_path / name}" in done.stderr) == (1, True)
    assert {path.read_text() for path in tmp_path.glob("run.???") if path.is_file()} == {"mine"}


@pytest.mark.parametrize(("speed", "length"), [(0.25, 2000), (2, 250)])
def test_a_recording_has_the_speed_that_was_asked_for(tmp_path, speed, length):
    subprocess.run([*command(tmp_path, "run.mp4"), "--speed", str(speed)], cwd=tmp_path, check=True)
    assert [updates_in(tmp_path / name) for name in ("run.mp4", "run.csv")] == [length, 500]
