"""The files that a run was asked to write."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing

from glsim.export.progress import ProgressBar
from glsim.export.recording import Recording, check_recording_path
from glsim.export.screenshot import check_screenshot_path, save_screenshot
from glsim.export.table import CsvTable
from glsim.frame.options import Options
from glsim.hosts.offscreen import offscreen
from glsim.render.atlas import Pixels
from glsim.support.errors import GlsimError
from glsim.support.interrupts import uninterrupted
from glsim.support.saving import check_writable


class Outputs:
    """Checks every path at once, and leaves each file alone until there is a frame for it."""

    def __init__(self, options: Options) -> None:
        if options.screenshot:
            check_screenshot_path(options.screenshot)
        if options.record:
            check_recording_path(options.record)
        if options.csv and options.csv.suffix.lower() not in (".csv", ".txt"):
            raise GlsimError(f"cannot save a table as '{options.csv.name}': end the name with .csv")
        for path in (options.screenshot, options.record, options.csv):
            if path:
                check_writable(path)
        if options.headless and (options.screenshot or options.record):
            offscreen()
        self._options = options
        self._frames = 0
        self._open_files = ExitStack()

    def add(self, plotted: Mapping[str, float], get_pixels: Callable[[], Pixels]) -> None:
        options, keep = self._options, self._open_files.enter_context
        if not self._frames:
            with uninterrupted():
                self._table = options.csv and keep(closing(CsvTable(options.csv)))
                self._recording = options.record and keep(closing(Recording(options.record)))
                self._progress = options.record and keep(closing(ProgressBar(options.frames)))
        self._frames += 1
        if self._table:
            self._table.add(self._frames, plotted)
        if self._recording:
            self._recording.add(get_pixels)
        if self._progress:
            self._progress.update(self._frames)

    def add_last(self, get_pixels: Callable[[], Pixels]) -> None:
        if self._options.screenshot:
            save_screenshot(get_pixels(), self._options.screenshot)

    def close(self) -> None:
        with uninterrupted():
            self._open_files.close()
