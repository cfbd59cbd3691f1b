"""One frame as a PNG file."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from glsim.support.errors import GlsimError
from glsim.support.saving import PartialFile, replacing


def check_screenshot_path(path: Path) -> None:
    if path.suffix.lower() != ".png":
        raise GlsimError(f"cannot save a screenshot as '{path.name}': end the name with .png")


def save_screenshot(pixels: NDArray[np.uint8], path: Path) -> None:
    check_screenshot_path(path)
    with replacing(path) as partial:
        Image.fromarray(pixels).save(partial, "PNG")


class Screenshot:
    """A PNG file in the making, for a run that replaces all of its files together."""

    def __init__(self, pixels: NDArray[np.uint8], path: Path) -> None:
        self._pixels, self.file = pixels, PartialFile(path)

    def complete(self) -> None:
        self.file.complete(lambda: Image.fromarray(self._pixels).save(self.file.path, "PNG"))
