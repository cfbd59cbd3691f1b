"""Streams a run's frames into a GIF or an MP4 that plays at the game's true speed."""

import functools
import importlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from glsim.export.gif import GifEncoder
from glsim.export.mp4 import Mp4Encoder
from glsim.support.errors import GlsimError, needing_extra
from glsim.support.saving import PartialFile

_ENCODERS: dict[str, type[GifEncoder | Mp4Encoder]] = {".gif": GifEncoder, ".mp4": Mp4Encoder}
_ROUNDING = 1e-9


def check_recording_path(path: Path) -> None:
    """Raise unless this installation can record to the path's format. Touches no file."""
    extension = path.suffix.lower()
    if extension not in _ENCODERS:
        raise GlsimError(f"cannot record to '{path}': end its name with {' or '.join(_ENCODERS)}.")
    if extension == ".mp4":
        with needing_extra("Recording to .mp4", "video", "av"):
            importlib.import_module("av")


class Recording:
    """A file in the making, which has the size of its first frame."""

    def __init__(self, path: Path) -> None:
        check_recording_path(path)
        self.file = PartialFile(path)
        self._format = _ENCODERS[path.suffix.lower()]
        self._encoder: GifEncoder | Mp4Encoder | None = None
        self._frame: NDArray[np.uint8] | None = None
        self._updates = 0
        self._owed = 0.0  # sixtieths of a second that are due, or less than 0 if it is ahead
        self._closed = False

    def add(self, get_pixels: Callable[[], NDArray[np.uint8]]) -> None:
        """Add 1/60 s. `get_pixels` gives RGB rows from the top, and is called only if needed."""
        if self._closed:
            raise ValueError(f"the recording {self.file.target} is closed")
        if self._updates % self._format.UPDATES_PER_FRAME == 0:
            pixels = get_pixels()
            if pixels.size:  # A minimised window has none, and repeats the last frame.
                self._frame = self._fitted(pixels)
            if self._frame is None:
                return
            with self.file.writing():
                if self._encoder is None:
                    height, width = self._frame.shape[:2]
                    self._encoder = self._format(self.file.path, width, height)
                self._encoder.write(self._frame)
        self._updates += 1

    def add_at_speed(self, get_pixels: Callable[[], NDArray[np.uint8]], speed: float) -> None:
        """Add one update of a game that runs at this speed: four times over at 0.25."""
        self._owed += 1.0 / speed
        get_pixels = functools.cache(get_pixels)
        while self._owed > _ROUNDING:
            self._owed -= 1.0
            self.add(get_pixels)

    def complete(self) -> None:
        """End the writing, and leave the file under its partial name."""
        encoder, self._encoder, self._closed = self._encoder, None, True
        self.file.complete(encoder.close if encoder else None)

    def close(self) -> None:
        """Finish the file. With no frames there is none, and an older file stays as it was."""
        self.complete()
        self.file.commit()

    def _fitted(self, pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Return a copy at the recording's size, between black bars if its shape has changed."""
        if self._frame is None or pixels.shape == self._frame.shape:
            return pixels.copy()
        height, width = self._frame.shape[:2]
        scale = min(width / pixels.shape[1], height / pixels.shape[0])
        size = max(1, round(pixels.shape[1] * scale)), max(1, round(pixels.shape[0] * scale))
        canvas = Image.new("RGB", (width, height))
        scaled = Image.fromarray(pixels).resize(size, Image.Resampling.BILINEAR)
        canvas.paste(scaled, ((width - size[0]) // 2, (height - size[1]) // 2))
        return np.asarray(canvas)
