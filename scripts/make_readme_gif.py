"""Films docs/collision_lab.gif from a real window: rewind, change the restitution, go on, inspect.

Run it on a quiet machine, under  xvfb-run -s "-screen 0 800x600x24"  and with xdotool installed.
"""

import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import ImageGrab

from glsim.export.recording import Recording

TARGET = Path(__file__).parents[1] / "docs" / "collision_lab.gif"
PINK = (255, 105, 180)


def screen() -> NDArray[np.uint8]:
    return np.asarray(ImageGrab.grab(xdisplay="").convert("RGB"))


def xdotool(*words: object) -> None:
    subprocess.run(["xdotool", *map(str, words)], check=True, capture_output=True)


def film(frames: list[NDArray[np.uint8]], seconds: float) -> None:
    """Add 30 frames for each of those seconds."""
    started = time.monotonic()
    for index in range(round(30 * seconds)):
        frames.append(screen())
        time.sleep(max(0.0, started + (index + 1) / 30 - time.monotonic()))


def drag(frames: list[NDArray[np.uint8]], xs: range, y: int) -> None:
    xdotool("mousemove", xs[0], y, "mousedown", 1)
    for x in xs:
        xdotool("mousemove", x, y)
        film(frames, 1 / 30)
    xdotool("mouseup", 1)


def perform(frames: list[NDArray[np.uint8]]) -> None:
    while not (screen() == PINK).all(axis=-1).any():
        time.sleep(0.01)
    xdotool("mousemove", 400, 300, "search", "--name", "Collision lab", "windowfocus", "--sync")
    film(frames, 1.5)
    xdotool("key", "F2")
    film(frames, 0.5)
    drag(frames, range(785, 290, -15), 588)  # The timeline, to before the impact.
    film(frames, 0.5)
    drag(frames, range(80, 150, 4), 36)  # The restitution, to 1.
    film(frames, 0.8)
    xdotool("key", "Return")
    film(frames, 0.75)
    xdotool("key", "F2")
    film(frames, 2.0)
    rows, columns = np.nonzero((screen()[:380] == PINK).all(axis=-1))
    xdotool("mousemove", round(columns.mean()), rows.min() + 6, "click", 1)
    film(frames, 2.0)


def main() -> None:
    frames: list[NDArray[np.uint8]] = []
    command = [sys.executable, "-m", "glsim", "run", "collision_lab", "--size", "800x600"]
    with subprocess.Popen(command) as viewer:
        try:
            perform(frames)
        finally:
            viewer.terminate()
    with closing(Recording(TARGET)) as recording:
        for frame in frames:
            for _ in range(2):  # A GIF keeps every second update.
                recording.add(frame.copy)


if __name__ == "__main__":
    main()
