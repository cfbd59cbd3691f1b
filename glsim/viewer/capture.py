"""The screenshot and recording keys. Each call that saves returns what to tell the user."""

from collections.abc import Callable

from glsim.export.recording import Recording
from glsim.export.screenshot import save_screenshot
from glsim.render.atlas import Pixels
from glsim.support.errors import GlsimError
from glsim.support.saving import free_name


class Capture:
    """Saves files named after the program, under the first number that is free."""

    def __init__(self, stem: str) -> None:
        self._stem = stem
        self._running: Recording | None = None

    @property
    def recording(self) -> bool:
        return self._running is not None

    def screenshot(self, pixels: Pixels) -> str:
        path = free_name(self._stem, ".png")
        save_screenshot(pixels, path)
        return f"saved {path}"

    def record(self, get_pixels: Callable[[], Pixels]) -> None:
        self._running = Recording(free_name(self._stem, ".gif"))
        self.add(get_pixels, 1.0)  # So that the file is never empty, even while paused.

    def add(self, get_pixels: Callable[[], Pixels], speed: float) -> None:
        if not self._running:
            return
        try:
            self._running.add_at_speed(get_pixels, speed)
        except GlsimError:
            self.stop()
            raise

    def stop(self) -> str | None:
        recording, self._running = self._running, None
        if recording:
            recording.close()
        return f"saved {recording.file.target}" if recording and not recording.file.failed else None
