"""ImageObject: a picture from a file, a Pillow image or an array."""

import reprlib
from numbers import Integral

from glsim.colors import ColorLike
from glsim.drawing.arguments import as_color, as_number
from glsim.drawing.bitmaps import Bitmap, Source, bitmap_of
from glsim.drawing.draw_list import IMAGE, PIXEL_ART, WHITE
from glsim.drawing.pen import add_asset


class ImageObject:
    """A picture that draws one unit high and `ratio` wide, centred on the origin.

    Args:
        filename: A file's name, a file open in the mode "rb", a Pillow image, or a numpy array.
            An array is (height, width) for grey, (height, width, 3) for RGB or (height, width, 4)
            for RGBA, top row first, of ints from 0 to 255, floats from 0 to 1, or bools. The
            pixels are copied: to show a change, make a new ImageObject.
        tr_r, tr_g, tr_b: A colour, from 0 to 255, whose pixels become transparent.
        smooth: False keeps each pixel a crisp square when enlarged, as pixel art needs.

    Example:
        sheet = ImageObject("hero.png", smooth=False)
        poses = [sheet.region(16 * i, 0, 16, 16) for i in range(4)]
        poses[0].draw(RGB(1.0, 1.0, 1.0, 0.5))  # in update(): half faded
    """

    ratio = 1.0
    __bitmap: Bitmap | None = None
    __smooth = True

    def __init__(
        self,
        filename: Source | None = None,
        tr_r: int = -1,
        tr_g: int = -1,
        tr_b: int = -1,
        *,
        smooth: bool = True,
    ) -> None:
        self.__smooth = bool(smooth)
        if filename is not None:
            ImageObject.init(self, filename, tr_r, tr_g, tr_b)

    def init(
        self,
        filename: Source,
        tr_r: int = -1,
        tr_g: int = -1,
        tr_b: int = -1,
        *,
        smooth: bool | None = None,
    ) -> None:
        """Load a picture, with the arguments of ImageObject(). `smooth` stays unless given."""
        key = (tr_r, tr_g, tr_b)
        if not all(isinstance(part, Integral) and -1 <= part <= 255 for part in key):
            raise ValueError(
                f"ImageObject: tr_r, tr_g and tr_b must be ints from 0 to 255, "
                f"not {reprlib.repr(key)}"
            )
        self.__show(bitmap_of(filename, key))
        if smooth is not None:
            self.__smooth = bool(smooth)

    def region(self, x: int, y: int, width: int, height: int) -> "ImageObject":
        """Return a picture of part of this one, such as a tile of a sheet.

        Args:
            x, y: The part's top left corner, in pixels from this picture's top left.
            width, height: Its size in pixels.

        Example:
            second_tile = ImageObject("tiles.png").region(16, 0, 16, 16)
        """
        bitmap = self.__loaded("region")
        given = {"x": x, "y": y, "width": width, "height": height}
        parts = [as_number("region", name, value) for name, value in given.items()]
        if not all(part.is_integer() for part in parts):
            raise ValueError(f"region: give whole numbers of pixels, not {x, y, width, height}")
        left, top, across, down = map(int, parts)
        right, bottom = left + across, top + down
        if not (
            0 <= left < right <= bitmap.pixels.width and 0 <= top < bottom <= bitmap.pixels.height
        ):
            raise ValueError(
                f"region: {across}x{down} pixels at ({left}, {top}) are no part of this "
                f"{bitmap.pixels.width}x{bitmap.pixels.height} picture: "
                "give x, y, width and height, from its top left"
            )
        part = ImageObject(smooth=self.__smooth)
        part.__show(bitmap.part((left, top, right, bottom)))
        return part

    def draw(self, color: ColorLike | None = None) -> None:
        """Draw the picture under the current transform.

        Args:
            color: Multiplies each pixel, so a colour tints the picture and an alpha fades it.

        Example:
            coin.draw(RGB(1.0, 1.0, 1.0, 0.3))
        """
        tint = WHITE if color is None else as_color("ImageObject.draw", "color", color)
        kind = IMAGE if self.__smooth else PIXEL_ART
        add_asset(kind, tint, float(self.ratio), 1.0, self.__bitmap or self.__loaded("draw"))

    def __show(self, bitmap: Bitmap) -> None:
        self.__bitmap = bitmap
        self.ratio = bitmap.pixels.width / bitmap.pixels.height

    def __loaded(self, call: str) -> Bitmap:
        if self.__bitmap is None:
            raise ValueError(
                f"this ImageObject has no picture: call init(filename) before {call}()"
            )
        return self.__bitmap
