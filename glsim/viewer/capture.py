"""The screenshot and recording keys."""

from collections.abc import Callable

from glsim.export.recording import Recording
from glsim.export.screenshot import save_screenshot
from glsim.render.atlas import Pixels
from glsim.saving import free_name


class Capture:
    def __init__(self, stem: str, announce: Callable[[str], None]) -> None:
        self._stem = stem
        self._announce = announce
        self._running: Recording | None = None

    @property
    def recording(self) -> bool:
        return self._running is not None

    def screenshot(self, pixels: Pixels) -> None:
        path = free_name(self._stem, ".png")
        save_screenshot(pixels, path)
        self._announce(f"saved {path}")

    def toggle_recording(self, get_pixels: Callable[[], Pixels]) -> None:
        if self._running:
            self.stop()
            return
        self._running = Recording(free_name(self._stem, ".gif"))
        self.add(get_pixels)  # So that the file is never empty, even while paused.

    def add(self, get_pixels: Callable[[], Pixels]) -> None:
        if self._running:
            self._running.add(get_pixels)

    def stop(self) -> None:
        if self._running:
            recording, self._running = self._running, None
            recording.close()
            if not recording.file.failed:
                self._announce(f"saved {recording.file.target}")
