"""The screenshot and recording keys."""

from collections.abc import Callable
from pathlib import Path

from glsim.export.paths import claim_new_file
from glsim.export.recording import Recording, open_recording
from glsim.export.screenshot import save_screenshot
from glsim.render.atlas import Pixels


class Capture:
    def __init__(self, stem: str, announce: Callable[[str], None]) -> None:
        self._stem = stem
        self._announce = announce
        self._running: tuple[Recording, Path] | None = None

    @property
    def recording(self) -> bool:
        return self._running is not None

    def screenshot(self, pixels: Pixels) -> None:
        path = claim_new_file(self._stem, ".png")
        save_screenshot(pixels, path)
        self._announce(f"saved {path}")

    def toggle_recording(self, get_pixels: Callable[[], Pixels]) -> None:
        if self._running:
            self.stop()
            return
        path = claim_new_file(self._stem, ".gif")
        self._running = open_recording(path), path
        self.add(get_pixels)  # So that the file is never empty, even while paused.

    def add(self, get_pixels: Callable[[], Pixels]) -> None:
        if self._running:
            self._running[0].add(get_pixels)

    def stop(self) -> None:
        if self._running:
            (recording, path), self._running = self._running, None
            recording.close()
            self._announce(f"saved {path}")
