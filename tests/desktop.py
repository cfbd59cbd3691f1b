"""Real windows under Xvfb, worked by real keys and mouse.

scripts/test-windows names a Windows Python, under Wine, to run the programs in those windows.
"""

import json
import os
import signal
import subprocess
import sys
import textwrap
import time
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import ImageGrab

PATIENCE = 60.0  # seconds; only a failing test waits this long
WINE_PYTHON = os.environ.get("GLSIM_WINE_PYTHON")
WINDOWS = sys.platform == "win32" or bool(WINE_PYTHON)


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=reason)


@contextmanager
def _serving(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as server:
        try:
            yield server
        finally:
            server.terminate()


def _stop_wine():
    """It keeps to the display and the scaling that it started with."""
    if WINE_PYTHON:
        subprocess.run(["wineserver", "--kill"])
        subprocess.run(["wineserver", "--wait"])


@contextmanager
def virtual_display(size=(1400, 1050)):
    if sys.platform == "win32":
        pytest.skip("it takes Xvfb and xdotool: see scripts/test-windows")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "{}x{}x24".format(*size), "-noreset"]
    with _serving(command, stdout=subprocess.PIPE) as server:
        _stop_wine()
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            _stop_wine()


def environment(display=None):
    kept = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
    # A pipe on Windows has the system's code page, though a console takes any text.
    kept |= {"XDG_SESSION_TYPE": "x11", "PYTHONIOENCODING": "utf-8"}
    return kept | ({"DISPLAY": display} if display else {})


def until(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def reporting_game(update="", members="", size=(400, 300)):
    """A program that prints a line of JSON per frame: its number, and whatever is in `seen`."""
    return f'''"""A game that reports what it sees."""
import json
from glsim import *

class Reporter(Game2D):
    frame = 0
{textwrap.indent(textwrap.dedent(members), "    ")}
    def update(self):
        self.frame += 1
        seen = {{"frame": self.frame}}
{textwrap.indent(textwrap.dedent(update), "        ")}
        print(json.dumps(seen), flush=True)

Reporter("Reporter", *{size}).run()
print(json.dumps({{"after": "run"}}))
'''


class Desktop:
    """Runs one program at a time in `folder`."""

    def __init__(self, display, folder):
        self.display, self.folder, self.process = display, folder, None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process:
            self.process.kill()
            self.process.wait()

    def set_scaling(self, factor):
        dpi = round(96 * factor)
        if WINE_PYTHON:
            setting = r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t", "REG_DWORD"
            self.run("wine", "reg", "add", *setting, "/d", dpi, "/f")
            _stop_wine()
        else:
            (self.folder / "resources").write_text(f"Xft.dpi: {dpi}\n")
            self.run("xrdb", "-nocpp", "-merge", self.folder / "resources")

    def run(self, *command):
        done = subprocess.run(
            list(map(str, command)), env=environment(self.display), capture_output=True, text=True
        )
        return done.stdout

    def do(self, *words):
        return self.run("xdotool", *words)

    def launch(self, *arguments):
        with (self.folder / "out").open("w") as out, (self.folder / "err").open("w") as err:
            self.process = subprocess.Popen(
                [WINE_PYTHON or sys.executable, *arguments],
                cwd=self.folder,
                env=environment(self.display),
                stdout=out,
                stderr=err,
                # A test run started in the background would pass on its deafness to Ctrl-C.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )

    def open(self, *arguments):
        self.launch(*arguments)
        self.focus()

    def focus(self):
        self.window = until(self._find_window, "a window")
        self.do("windowfocus", "--sync", self.window)
        self.point_at(200, 150)

    def play(self, source, *options):
        (self.folder / "game.py").write_text(source, encoding="utf-8")
        self.open("-m", "glsim", "run", "game.py", *options)
        self.wait_frames(1)

    def _find_window(self):
        assert self.process.poll() is None, self.errors
        return self.do("search", "--onlyvisible", "--pid", self.process.pid).strip()

    def point_at(self, x, y):
        self.do("mousemove", "--window", self.window, x, y)

    def drag(self, start, end):
        self.point_at(*start)
        self.do("mousedown", 1)
        self.point_at(*end)
        self.do("mouseup", 1)

    @property
    def geometry(self):
        lines = self.do("getwindowgeometry", "--shell", self.window).split()
        values = dict(line.split("=") for line in lines)
        return tuple(int(values[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))

    def pixels(self):
        x, y, width, height = self.geometry
        screen = ImageGrab.grab(xdisplay=self.display).convert("RGB")
        return np.asarray(screen)[y : y + height, x : x + width]

    @property
    def errors(self):
        return (self.folder / "err").read_text(encoding="utf-8")

    @property
    def reports(self):
        whole_lines = (self.folder / "out").read_text(encoding="utf-8").split("\n")[:-1]
        return [json.loads(line) for line in whole_lines]

    def wait_frames(self, count):
        target = len(self.reports) + count
        until(lambda: len(self.reports) >= target, f"{count} more frames")
        return self.reports[-1]

    def wait_exit(self):
        return self.process.wait(PATIENCE)

    def quit(self):
        self.do("key", "Escape")
        return self.wait_exit()
