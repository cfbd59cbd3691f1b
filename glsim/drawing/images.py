"""ImageObject: a picture from a file."""

import os
import reprlib
import warnings
import weakref
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from pyglm import glm

from glsim.drawing.draw_list import IMAGE, WHITE
from glsim.drawing.pen import add_shape, asset_index, pen
from glsim.files import find_file

MAX_IMAGE_SIDE = 8192


@dataclass(frozen=True, eq=False)
class Bitmap:
    """Pixels whose colour is premultiplied by alpha, so filtering leaves no fringe."""

    pixels: Image.Image

    @property
    def nbytes(self) -> int:
        return 4 * self.pixels.width * self.pixels.height

    def __deepcopy__(self, memo: object) -> "Bitmap":
        return self


# Students load a bullet's picture for every bullet: they share one bitmap.
_loaded: weakref.WeakValueDictionary[object, Bitmap] = weakref.WeakValueDictionary()


class ImageObject:
    """A picture that draws one unit high and `ratio` wide, centred on the origin."""

    ratio = 1.0
    __bitmap: Bitmap | None = None

    def __init__(
        self,
        filename: str | os.PathLike[str] | None = None,
        tr_r: int = -1,
        tr_g: int = -1,
        tr_b: int = -1,
    ) -> None:
        if filename is not None:
            ImageObject.init(self, filename, tr_r, tr_g, tr_b)

    def init(
        self, filename: str | os.PathLike[str], tr_r: int = -1, tr_g: int = -1, tr_b: int = -1
    ) -> None:
        """Load a picture. Pixels of the colour `tr_r, tr_g, tr_b` become transparent."""
        key = (tr_r, tr_g, tr_b)
        if not all(isinstance(part, Integral) and -1 <= part <= 255 for part in key):
            raise ValueError(
                f"ImageObject: tr_r, tr_g and tr_b must be ints from 0 to 255, "
                f"not {reprlib.repr(key)}"
            )
        path = find_file(filename)
        status = path.stat()
        identity = (path, status.st_mtime_ns, status.st_size, key)
        bitmap = _loaded.get(identity) or _loaded.setdefault(identity, _load(path, key))
        self.__bitmap = bitmap
        self.ratio = bitmap.pixels.width / bitmap.pixels.height

    def draw(self) -> None:
        """Draw the picture under the current transform."""
        if self.__bitmap is None:
            raise ValueError("this ImageObject has no picture: call init(filename) before draw()")
        matrix = glm.scale(pen.matrix, glm.vec2(self.ratio, 1.0))
        add_shape(IMAGE, matrix, WHITE, size=(asset_index(self.__bitmap), 0, 0, 0))


def _load(path: Path, key: tuple[int, int, int]) -> Bitmap:
    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(path) as file,
        ):
            if max(file.size) > MAX_IMAGE_SIDE:
                raise Image.DecompressionBombError(f"it is {file.width}x{file.height}")
            rgba = np.array(_as_rgba(ImageOps.exif_transpose(file)))
    except Image.DecompressionBombError as error:
        raise ValueError(
            f"the picture {path} is too large ({error}): "
            f"scale it to at most {MAX_IMAGE_SIDE} pixels a side"
        ) from None
    except (OSError, SyntaxError, ValueError) as error:
        raise ValueError(
            f"cannot read the picture {path} ({error}): save it again as PNG, JPEG or BMP"
        ) from None
    if min(key) >= 0:
        rgba[(rgba[..., :3] == key).all(axis=-1)] = 0
    return Bitmap(Image.fromarray(rgba).convert("RGBa"))


def _as_rgba(image: Image.Image) -> Image.Image:
    if image.mode == "F" and np.asarray(image).max() <= 1.0:
        image = image.point(lambda level: level * 255.0)
    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    # Pillow's own conversion clips 16-bit grey at 255 instead of scaling it.
    levels = np.asarray(image)
    grey = (np.clip(levels, 0, 0xFFFF) >> 8).astype(np.uint8)
    alpha = np.where(levels == image.info.get("transparency"), 0, 255).astype(np.uint8)
    return Image.fromarray(np.dstack([grey, grey, grey, alpha]))
