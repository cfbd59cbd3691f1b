"""Plant five mistakes in two_balls, find each with real keys, and save docs/debugging/*.png.

It needs Xvfb and xdotool.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageGrab

from glsim import examples

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "debugging"
WIDTH, HEIGHT, BAR = 960, 720, 47


class Window:
    """One run of a changed two_balls."""

    def __init__(self, display: str) -> None:
        self._display = display

    def do(self, words: str, seconds: float = 1.0) -> None:
        environment = os.environ | {"DISPLAY": self._display}
        subprocess.run(["xdotool", *words.split()], env=environment, check=True)
        time.sleep(seconds)

    def pause_at(self, frame: int) -> None:
        self.do("key F2")
        self.do("key --delay 30" + " Down" * 30 + " Right" * frame)

    def click(self, x: float, y: float) -> None:
        """Click a point of the paused scene."""
        half = (HEIGHT - BAR) / 2
        self.do(f"mousemove {WIDTH / 2 + x * half:.0f} {half - y * half:.0f} click 1", 6.0)

    def click_line(self, from_bottom: int, x: int = 200) -> None:
        """Click a line of the inspector, counting its last value as 1."""
        self.do(f"mousemove {x} {HEIGHT - BAR - 27 - 18 * from_bottom} click 1", 6.0)

    def save(self, name: str) -> None:
        picture = ImageGrab.grab((0, 0, WIDTH, HEIGHT), xdisplay=self._display)
        picture.convert("RGB").save(FOLDER / f"{name}.png", optimize=True)


@contextmanager
def planted(display: str, changes: dict[str, str]) -> Iterator[Window]:
    """Run two_balls with these lines changed."""
    source = examples.path_of("two_balls").read_text(encoding="utf-8")
    for old, new in changes.items():
        assert old in source, old
        source = source.replace(old, new)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "two_balls.py").write_text(source, encoding="utf-8")
        command = [sys.executable, "-m", "glsim", "run", "two_balls.py", f"--size={WIDTH}x{HEIGHT}"]
        with subprocess.Popen(command, cwd=folder, env=os.environ | {"DISPLAY": display}) as game:
            window = Window(display)
            try:
                window.do("search --sync --onlyvisible --name Two windowmove 0 0 windowfocus")
                yield window
            finally:
                game.terminate()


def film(display: str) -> None:
    with planted(display, {"rb1.vel -= impulse": "rb1.vel += impulse"}) as window:
        window.pause_at(20)
        window.click(0.14, 0.2)
        window.do("key Right")
        window.save("sign")

    push_apart = {
        "vec2(0.8, 0.3)": "vec2(-0.8, 0.3)",
        "vec2(-5.0, 0.0)": "vec2(5.0, 0.0)",
        "            if vel_rel": "            rb0.pos += normal * 0.01\n            if vel_rel",
    }
    with planted(display, push_apart) as window:
        window.save("division")

    drag = {"self.vel += gravity * dt": "self.vel += (gravity - self.vel * 305.0) * dt"}
    with planted(display, drag) as window:
        window.pause_at(2)
        window.click(-0.8, 0.3)
        window.click_line(4, x=WIDTH - 200)
        window.do("key Up", 3.0)
        window.save("time_step")

    trail = {
        "    mass = 1.0\n\n": "    mass = 1.0\n    trail = []\n\n",
        "        beginTransformation()\n": "        self.trail.append(self.pos.copy())\n"
        "        drawPolyline(Colors.gray, self.trail)\n        beginTransformation()\n",
    }
    with planted(display, trail) as window:
        window.pause_at(15)
        window.click(0.3, 0.17)
        window.save("shared_list")

    with planted(display, {"vec2(5.0,": "vec2(48.0,", "vec2(-5.0,": "vec2(-48.0,"}) as window:
        window.pause_at(2)
        window.click(0.5, 0.8)
        window.do("key Right")
        window.save("tunnelling")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        try:
            film(f":{int(server.stdout.readline())}")
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
