"""The files that a run was asked to write."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack

from glsim.export.progress import ProgressBar
from glsim.export.recording import Recording, check_recording_path
from glsim.export.screenshot import Screenshot, check_screenshot_path
from glsim.export.table import CsvTable
from glsim.frame.options import Options
from glsim.hosts.offscreen import offscreen
from glsim.render.atlas import Pixels
from glsim.support.errors import GlsimError
from glsim.support.interrupts import uninterrupted
from glsim.support.saving import PartialFile, check_writable

_Output = CsvTable | Recording | Screenshot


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
        self._table: CsvTable | None = None
        self._recording: Recording | None = None
        self._progress: ProgressBar | None = None
        self._last_pixels: Pixels | None = None
        self._failed = False

    def add(self, plotted: Mapping[str, float], get_pixels: Callable[[], Pixels]) -> None:
        options = self._options
        try:
            if not self._frames:
                self._open_files()
            self._frames += 1
            if self._table:
                self._table.add(self._frames, plotted)
            if self._recording:
                self._recording.add_at_speed(get_pixels, options.speed)
        except GlsimError:
            self._failed = True
            raise
        if self._progress:
            self._progress.update(self._frames)

    def _open_files(self) -> None:
        options = self._options
        with uninterrupted():
            if options.csv:
                self._table = CsvTable(options.csv)
            if options.record:
                self._recording = Recording(options.record)
                self._progress = ProgressBar(options.frames)

    def add_last(self, get_pixels: Callable[[], Pixels]) -> None:
        if self._options.screenshot:
            self._last_pixels = get_pixels()

    def close(self) -> None:
        """Replace the old files: all of them or, if one cannot be written, none."""
        outputs: list[_Output] = [file for file in (self._table, self._recording) if file]
        pixels = self._last_pixels
        self._table = self._recording = self._last_pixels = None
        with uninterrupted():
            if self._progress:
                self._progress.close()
            with ExitStack() as completing:  # Each is completed, even after another has failed.
                for output in outputs:
                    completing.callback(output.complete)
                if self._failed:
                    return
                if pixels is not None and self._options.screenshot:
                    outputs.append(Screenshot(pixels, self._options.screenshot))
                    outputs[-1].complete()
            _commit_together([output.file for output in outputs])


def _commit_together(files: list[PartialFile]) -> None:
    try:
        for file in files:
            file.check_target()
    except GlsimError as error:
        kept = ", ".join(str(file.path) for file in files if file.whole)
        raise GlsimError(f"{error} No file was replaced. The new ones are {kept}.") from None
    for file in files:
        file.commit()
