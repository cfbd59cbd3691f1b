"""Works the viewer with no display, turn by turn, and reads what its window would show."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
import time
from multiprocessing.connection import Listener
from pathlib import Path

from glsim import keys
from tests.desktop import PATIENCE, environment

SIZE = (1067, 800)  # where a unit of the viewer's panels is a pixel
HOSTS = {
    "python": ["game.py"],
    "glsim run": ["-m", "glsim", "run", "game.py"],
    "IPython": ["-m", "IPython", "--quick", "--HistoryManager.enabled=False", "-c", "%run game.py"],
    "debugpy": ["-Xfrozen_modules=off", "-m", "debugpy", "--listen", "127.0.0.1:0", "game.py"],
}


def program(update="", before="", around="game.run()", members=""):
    """A game that counts its frames in `n`, and draws a red ball in the middle."""
    return f"""
from glsim import *
{textwrap.dedent(before)}
class Game(Game2D):
    n = 0
{textwrap.indent(textwrap.dedent(members), " " * 4)}
    def update(self):
        self.n += 1
{textwrap.indent(textwrap.dedent(update), " " * 8)}
        drawFilledCircle(Colors.red, 0.1)

game = Game("game", *{SIZE})
{textwrap.dedent(around)}
"""


class Player:
    def __init__(self, folder, shared_folder):
        self.folder, self.process, self.shown = folder, None, None
        self._site = shared_folder / "site-packages"  # So that it is not the program's own.
        self._logs = shared_folder / f"{folder.name}-logs"
        self._site.mkdir(exist_ok=True)
        self._logs.mkdir()
        shutil.copy(Path(__file__).with_name("stand_in_window.py"), self._site / "sitecustomize.py")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process:
            self.process.kill()
            self.process.wait()

    def save(self, source, name="game.py"):
        time.sleep(0.02)  # Two saves in one tick of the file system's clock look like one.
        (self.folder / name).write_text(source, encoding="utf-8")

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def start(self, source=None, *options, host="glsim run", typed=""):
        """Return with frame 0 built, and no update run."""
        if source:
            self.save(source)
        variables = environment() | {"PYTHONUNBUFFERED": "1"}
        folders = [str(self._site), *filter(None, [os.environ.get("PYTHONPATH")])]
        (self._logs / "in").write_text(typed)
        with (
            Listener() as listener,
            (self._logs / "in").open() as keyboard,
            (self._logs / "out").open("w") as out,
            (self._logs / "err").open("w") as err,
        ):
            variables |= {"GLSIM_TEST_PLAYER": listener.address}
            self.process = subprocess.Popen(
                [sys.executable, *HOSTS.get(host, ()), *map(str, options)],
                cwd=self.folder,
                env=variables | {"PYTHONPATH": os.pathsep.join(folders)},
                stdin=keyboard,
                stdout=out,
                stderr=err,
            )
            self._pipe = listener.accept()
        self.listen()
        assert self.shown, self.errors
        return self

    def tell(self, *events):
        assert self.shown, f"the program has ended: {self.errors}"
        self._pipe.send(events)

    def listen(self):
        assert self._pipe.poll(PATIENCE), self.errors
        try:
            self.shown = self._pipe.recv()
        except (EOFError, OSError):
            self.shown = None
        return self

    def send(self, *events):
        self.tell(*events)
        return self.listen()

    def turn(self, *events):
        """Send events, and return when they have been carried out and drawn."""
        self.send(*events)
        while self.shown and (self.shown["waiting"] or not self.shown["is_new"]):
            self.send()
        return self

    def play(self, frames):
        for _ in range(frames):
            self.turn()
        return self

    def hold(self, name, down=True):
        return self.turn(("Press", _code(name), down))

    def key(self, *names):
        """Tap each key. While the game plays, each tap takes one frame."""
        for name in names:
            self.turn(("Press", _code(name), True), ("Press", _code(name), False))
        return self

    def click(self, x=SIZE[0] / 2, y=(SIZE[1] - 52) / 2):
        return self.turn(("cursor", x, y), ("Press", 0, True), ("Press", 0, False))

    def click_on(self, text):
        x, y = next(place for shown, place, _ in self.shown["texts"] if shown == text)
        return self.click(x + 2, y)

    def drag(self, start, end):
        return self.turn(
            ("cursor", *start), ("Press", 0, True), ("cursor", *end), ("Press", 0, False)
        )

    def pause(self):
        """Shift-F2 works in any game. It runs one more update: return that frame's number."""
        return self.turn(("Shift", _code("F2"), True), ("Press", _code("F2"), False)).frame

    def rewind_to(self, frame):
        back = self.frame - frame
        taps = ["DOWN"] * (back // 60) + ["LEFT"] * (back % 60)
        self.turn(*[("Press", _code(name), down) for name in taps for down in (True, False)])
        assert self.frame == frame
        return self

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"gave up, with this on show: {self.text}"
            time.sleep(0.01)
            self.turn()
        return self

    def until_shown(self, words):
        return self.until(lambda: words in self.text)

    def pixels(self):
        self._pipe.send("pixels")
        return self._pipe.recv()

    def quit(self):
        self.key("ESCAPE")
        return self.process.wait(PATIENCE)

    @property
    def texts(self):
        return [text for text, _, _ in self.shown["texts"]]

    @property
    def text(self):
        return " ".join(" ".join(self.texts).split())

    def value_of(self, name):
        """What the inspector shows beside that name."""
        return self.texts[self.texts.index(name) + 1]

    @property
    def frame(self):
        """The frame in the pause bar, or None while the game plays."""
        found = re.search(r"Paused at frame (\d+)", self.text)
        return int(found[1]) if found else None

    @property
    def output(self):
        return (self._logs / "out").read_text(encoding="utf-8")

    @property
    def errors(self):
        return (self._logs / "err").read_text(encoding="utf-8")


def _code(name):
    return getattr(keys, f"GLFW_KEY_{name}")
