"""A picture's pixels, read from a file, a Pillow image or an array."""

import os
import warnings
import weakref
import zlib
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO, TextIOBase
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms, ImageOps

from glsim.drawing.arguments import wrong
from glsim.support.errors import warn_once
from glsim.support.files import find_file

MAX_IMAGE_SIDE = 8192
_SIZES = f"make it at least 1 and at most {MAX_IMAGE_SIDE} pixels a side"

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | Image.Image | NDArray[Any]
ColorKey: TypeAlias = tuple[int, int, int]
Box: TypeAlias = tuple[int, int, int, int]  # left, top, right, bottom


@dataclass(frozen=True, eq=False)
class Bitmap:
    """Pixels that never change, premultiplied by alpha so that filtering leaves no fringe."""

    pixels: Image.Image

    @property
    def nbytes(self) -> int:
        return 4 * self.pixels.width * self.pixels.height

    @cached_property
    def fingerprint(self) -> int:
        """The same for the same pixels, in any process."""
        return zlib.crc32(self.pixels.tobytes(), self.pixels.width)

    @cached_property
    def opaque(self) -> bool:
        return self.pixels.getchannel(3).getextrema() == (255, 255)

    def part(self, box: Box) -> "Bitmap":
        """Return a copy of part of it, so that no filter can reach the rest."""
        identity = (weakref.ref(self), box)
        return _shared.get(identity) or _shared.setdefault(identity, Bitmap(self.pixels.crop(box)))

    def __deepcopy__(self, memo: object) -> "Bitmap":
        return self


# Students load a bullet's picture for every bullet, and cut a tile for every tile: each is one.
_shared: weakref.WeakValueDictionary[object, Bitmap] = weakref.WeakValueDictionary()


def bitmap_of(source: Any, key: ColorKey) -> Bitmap:
    """Return the source's pixels, with those of the colour `key` made transparent."""
    if isinstance(source, str | os.PathLike):
        path = find_file(source)
        status = path.stat()
        identity = (path, status.st_mtime_ns, status.st_size, key)
        return _shared.get(identity) or _shared.setdefault(identity, _decoded(path, key))
    if isinstance(source, TextIOBase):
        raise TypeError('ImageObject: the file is open as text: open it with the mode "rb"')
    if isinstance(source, Image.Image) or hasattr(source, "read"):
        return _decoded(source, key)
    return Bitmap(_keyed(_from_array(source), key).convert("RGBa"))


def _keyed(rgba: Image.Image, key: ColorKey) -> Image.Image:
    if min(key) >= 0:
        pixels = np.array(rgba)
        pixels[(pixels[..., :3] == key).all(axis=-1)] = 0
        rgba = Image.fromarray(pixels)
    return rgba


def _decoded(source: Path | IO[bytes] | Image.Image, key: ColorKey) -> Bitmap:
    name = source if isinstance(source, Path) else getattr(source, "name", "that was given")
    if getattr(source, "closed", False):
        raise ValueError(f"the file {name} is closed: make the ImageObject while it is open")
    try:
        if isinstance(source, Image.Image):
            return _from_image(source, key)
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(source) as image,
        ):
            return _from_image(image, key)
    except Image.DecompressionBombError as error:
        raise ValueError(f"the picture {name} does not fit ({error}): {_SIZES}") from None
    # Pillow asserts when the file of an image that it has yet to read is closed.
    except (OSError, SyntaxError, ValueError, AssertionError) as error:
        cause = str(error) or "its file is closed"
        raise ValueError(
            f"cannot read the picture {name} ({cause}): save it again as PNG, JPEG or BMP"
        ) from None


def _fits(size: tuple[int, ...]) -> bool:
    return all(1 <= side <= MAX_IMAGE_SIDE for side in size)


def _from_image(source: Image.Image, key: ColorKey) -> Bitmap:
    if not _fits(source.size):
        raise Image.DecompressionBombError(f"it is {source.width}x{source.height}")
    _scale_transparent_color(source)
    image = ImageOps.exif_transpose(source)
    assert image
    # The key is a colour as the file stores it, so it is sought before the profile applies.
    rgba = _keyed(_as_rgba(image), key)
    return Bitmap(_in_srgb(rgba, image).convert("RGBa"))


def _in_srgb(rgba: Image.Image, original: Image.Image) -> Image.Image:
    """Convert from the picture's colour profile, such as Display P3, to the screen's colours."""
    profile = original.info.get("icc_profile")
    if not profile:
        return rgba
    if original.mode == "CMYK":
        colors = original
    elif Image.getmodebase(original.mode) == "L":
        colors = rgba.convert("L")
    else:
        colors = rgba.convert("RGB")
    srgb = ImageCms.createProfile("sRGB")
    try:
        converted = ImageCms.profileToProfile(colors, BytesIO(profile), srgb, outputMode="RGB")
    except ImageCms.PyCMSError:  # A browser too ignores a profile that is damaged or does not fit.
        return rgba
    assert converted
    converted.putalpha(rgba.getchannel("A"))
    return converted


def _as_rgba(image: Image.Image) -> Image.Image:
    if image.mode == "F" and np.asarray(image).max() <= 1.0:
        image = image.point(lambda level: level * 255.0)
    if not image.mode.startswith("I") or (image.mode == "I" and np.asarray(image).max() <= 255):
        return image.convert("RGBA")
    # Pillow's own conversion clips 16-bit grey at 255 instead of scaling it.
    levels = np.asarray(image)
    grey = (np.clip(levels, 0, 0xFFFF) >> 8).astype(np.uint8)
    alpha = np.where(levels == image.info.get("transparency"), 0, 255).astype(np.uint8)
    return Image.fromarray(np.dstack([grey, grey, grey, alpha]))


def _scale_transparent_color(image: Image.Image) -> None:
    """Pillow scales a PNG's pixels to 8 bits, but not the colour that it names as transparent."""
    color, unread = image.info.get("transparency"), getattr(image, "tile", None)
    if image.format != "PNG" or color is None or not unread:
        return
    stored_as = unread[0][3]
    if top := {"1": 1, "L;2": 3, "L;4": 15}.get(stored_as):
        image.info["transparency"] = (color & top) * (255 // top)
    elif stored_as == "RGB;16B":
        image.info["transparency"] = tuple(part >> 8 for part in color)


def _from_array(source: Any) -> Image.Image:
    try:
        array = np.asarray(source)
    except ValueError:  # Its rows differ in length.
        array = np.asarray(None)
    if array.dtype.kind not in "biuf" or not array.ndim:
        expected = "a file's name, an open file, a Pillow image or an array of numbers"
        raise wrong("ImageObject", "the picture", expected, source)
    if array.ndim < 2 or array.shape[2:] not in ((), (1,), (3,), (4,)):
        raise ValueError(
            "ImageObject: an array must be of shape (height, width), (height, width, 3) or "
            f"(height, width, 4), not {array.shape}"
        )
    if not _fits(array.shape[:2]):
        raise ValueError(f"ImageObject: the array is {array.shape[1]}x{array.shape[0]}: {_SIZES}")
    array = np.atleast_3d(array)
    levels = _levels(array)
    rgba = Image.fromarray(levels[..., 0] if array.shape[2] == 1 else levels).convert("RGBA")
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        warn_once("a picture's pixels with NaN or inf are left out: look for a division by zero")
        rgba.paste(0, mask=Image.fromarray(~np.isfinite(array).all(axis=2)))
    return rgba


@np.errstate(invalid="ignore", over="ignore")
def _levels(array: NDArray[Any]) -> NDArray[np.uint8]:
    whole = array.dtype.kind in "iu"
    brightest = array.max()
    if whole and brightest == 1 and array.shape[2] == 1:
        warn_once("a picture of the ints 0 and 1 is black: ints go to 255, so use .astype(float)")
    if (255 if whole else 1) * 2 < brightest < np.inf:
        warn_once("a picture is cut off at white: ints go from 0 to 255, and floats from 0 to 1")
    if array.dtype == np.uint8:
        return array
    scaled = array.astype(np.float32) * (1.0 if whole else 255.0) + 0.5
    levels: NDArray[np.uint8] = scaled.clip(0.0, 255.0).astype(np.uint8)
    return levels
