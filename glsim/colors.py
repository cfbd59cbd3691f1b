"""RGB and the named Colors."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import floor
from numbers import Integral
from struct import Struct
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from PIL import ImageColor

from glsim.support import no_cython as cython
from glsim.support.errors import did_you_mean, warn_once
from glsim.support.ordering import refuse_unordered
from glsim.support.triples import Triple, deep_copy, number

ColorLike: TypeAlias = Iterable[float]  # an RGB, or the three or four numbers for one

_pack = Struct("4B").pack


class _Channel:
    """One of `.r`, `.g`, `.b` and `.a`. Setting it packs the colour's bytes again."""

    def __init__(self, index: int) -> None:
        self._index = index

    def __get__(self, color: RGB | None, owner: type) -> float:
        return self if color is None else color._channels[self._index]  # type: ignore[return-value]

    def __set__(self, color: RGB, value: float) -> None:
        channels = list(color._channels)
        channels[self._index] = number(value)
        r, g, b, a = channels
        _store(color, r, g, b, a)


def _is_whole(value: object) -> bool:
    return type(value) is int or (type(value) is not float and isinstance(value, Integral))


@cython.no_gc
@cython.cclass
class RGB(Triple):
    """RGB(r=(0.0, 0.0, 0.0), g=None, b=None, a=None)\n--\n
    A colour. Three ints count from 0 to 255, and floats from 0 to 1.

    Args:
        r: Red. Given alone, a colour to copy: an RGB, or three or four numbers.
        g: Green.
        b: Blue. With no arguments, the colour is black.
        a: Opacity, which is full unless given. A float runs from 0.0, unseen, to 1.0. Beside
            three ints, an int runs from 0 to 255.

    `.r`, `.g`, `.b` and `.a` are always floats from 0 to 1. Colours add, subtract and multiply by
    a number as vectors do, and keep their opacity.

    Example:
        >>> RGB(255, 0, 0) * 0.5 + Colors.blue
        RGB(0.5, 0.0, 1.0)
        >>> RGB(Colors.black, a=0.25)
        RGB(0.0, 0.0, 0.0, 0.25)
    """

    __slots__ = ("_channels", "_packed")

    _channels: tuple[float, float, float, float]
    # The four bytes that drawing calls record, or None if a channel is NaN or inf.
    _packed: bytes | None

    r = _Channel(0)
    g = _Channel(1)
    b = _Channel(2)
    a = _Channel(3)
    x, y, z = r, g, b

    def __init__(
        self,
        r: float | ColorLike = (0.0, 0.0, 0.0),
        g: float | None = None,
        b: float | None = None,
        a: float | None = None,
    ) -> None:
        if type(r) is type(g) is type(b) is float and a is None:
            _store(self, r, g, b, 1.0)
            return
        given: Any = (r, g, b) if g is not None or b is not None else r
        if type(given) is not tuple and type(given) is not RGB:
            refuse_unordered(given, "a colour")
        try:
            red, green, blue, *rest = given._channels if isinstance(given, RGB) else given
            (alpha,) = (a,) if a is not None else rest or (1.0,)
            full = 255.0 if _is_whole(red) and _is_whole(green) and _is_whole(blue) else 1.0
            if full == 1.0 and any(_is_whole(part) and part > 1 for part in (red, green, blue)):
                warn_once("RGB was given ints with floats, so all count from 0 to 1: use int()")
            if full == 255.0 and _is_whole(alpha) and alpha == 1:
                warn_once("RGB's alpha of 1 is an int, so it means 1/255: write 1.0 for opaque")
            opacity = number(alpha) / (full if _is_whole(alpha) else 1.0)
            _store(self, number(red) / full, number(green) / full, number(blue) / full, opacity)
        except (TypeError, ValueError):
            raise TypeError(
                "RGB needs three ints (0 to 255) or floats (0 to 1) and an optional alpha, "
                f"not {reprlib.repr(given)}"
            ) from None

    def __iter__(self) -> Iterator[float]:
        return iter(self._channels[:3])

    def _with(self, parts: Iterable[float]) -> Self:
        color = RGB.__new__(type(self))
        r, g, b = parts
        _store(color, r, g, b, self._channels[3])
        return color

    @cython.locals(twin="RGB")
    def copy(self) -> Self:
        """Return a colour that can change without changing this one."""
        twin = _blank() if type(self) is RGB else RGB.__new__(type(self))
        twin._channels = self._channels
        twin._packed = self._packed
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy() if type(self) is RGB else deep_copy(self, memo)

    def _operand(self, other: Iterable[float]) -> Iterable[float]:
        return other if type(other) is RGB else RGB(other)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, RGB):
            return self._channels == other._channels
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        shown = self._channels[:3] if self.a == 1.0 else self._channels
        return f"RGB({', '.join(map(repr, shown))})"


if not cython.compiled:  # colors.pxd has it in C.
    _blank: Callable[[], Any] = partial(object.__new__, RGB)  # An RGB with no channels yet


def _store(color: RGB, r: float, g: float, b: float, a: float) -> None:
    color._channels = (r, g, b, a)
    if not math.isfinite(r + g + b + a):
        color._packed = None
        return
    if not (0.0 <= r <= 1.0 and 0.0 <= g <= 1.0 and 0.0 <= b <= 1.0 and 0.0 <= a <= 1.0):
        r, g, b, a = [min(max(channel, 0.0), 1.0) for channel in (r, g, b, a)]
    color._packed = _pack(
        floor(r * 255.0 + 0.5),
        floor(g * 255.0 + 0.5),
        floor(b * 255.0 + 0.5),
        floor(a * 255.0 + 0.5),
    )


# Where the lecture and CSS disagree, the lecture's value stands.
_LECTURE_COLORS = {"green": (0, 255, 0), "skyblue": (178, 255, 255), "gold": (255, 223, 0)}


class _NamedColor:
    """Gives out copies. A CSS colour is looked up at its first use, which keeps start-up short."""

    __slots__ = ("_color", "_name")

    def __init__(self, name: str, color: RGB | None = None) -> None:
        self._name = name
        self._color = color

    @cython.locals(color="RGB")
    def __get__(self, palette: object, owner: type) -> RGB:
        color = self._color
        if color is None:
            levels = _LECTURE_COLORS.get(self._name) or ImageColor.getrgb(self._name)
            color = self._color = RGB(levels)
        twin: RGB = _blank()
        twin._channels = color._channels
        twin._packed = color._packed
        return twin


class _Palette:
    """The lecture's named colours, and the rest of CSS's, in lower case.

    Each read is a copy, so changing it changes no other. A program may add its own.

    Example:
        >>> Colors.skyblue.b
        1.0
        >>> Colors.grass = RGB(60, 160, 70)
    """

    if TYPE_CHECKING:  # So that editors offer the names.
        (
            aliceblue, antiquewhite, aqua, aquamarine, azure, beige, bisque, black, blanchedalmond,
            blue, blueviolet, brown, burlywood, cadetblue, chartreuse, chocolate, coral,
            cornflowerblue, cornsilk, crimson, cyan, darkblue, darkcyan, darkgoldenrod, darkgray,
            darkgreen, darkgrey, darkkhaki, darkmagenta, darkolivegreen, darkorange, darkorchid,
            darkred, darksalmon, darkseagreen, darkslateblue, darkslategray, darkslategrey,
            darkturquoise, darkviolet, deeppink, deepskyblue, dimgray, dimgrey, dodgerblue,
            firebrick, floralwhite, forestgreen, fuchsia, gainsboro, ghostwhite, gold, goldenrod,
            gray, green, greenyellow, grey, honeydew, hotpink, indianred, indigo, ivory, khaki,
            lavender, lavenderblush, lawngreen, lemonchiffon, lightblue, lightcoral, lightcyan,
            lightgoldenrodyellow, lightgray, lightgreen, lightgrey, lightpink, lightsalmon,
            lightseagreen, lightskyblue, lightslategray, lightslategrey, lightsteelblue,
            lightyellow, lime, limegreen, linen, magenta, maroon, mediumaquamarine, mediumblue,
            mediumorchid, mediumpurple, mediumseagreen, mediumslateblue, mediumspringgreen,
            mediumturquoise, mediumvioletred, midnightblue, mintcream, mistyrose, moccasin,
            navajowhite, navy, oldlace, olive, olivedrab, orange, orangered, orchid, palegoldenrod,
            palegreen, paleturquoise, palevioletred, papayawhip, peachpuff, peru, pink, plum,
            powderblue, purple, rebeccapurple, red, rosybrown, royalblue, saddlebrown, salmon,
            sandybrown, seagreen, seashell, sienna, silver, skyblue, slateblue, slategray,
            slategrey, snow, springgreen, steelblue, tan, teal, thistle, tomato, turquoise, violet,
            wheat, white, whitesmoke, yellow, yellowgreen,
        ) = list[RGB]()  # fmt: skip

    def __getattr__(self, name: str) -> RGB:
        known = [known for known in dir(type(self)) if not known.startswith("_")]
        hint = did_you_mean(name, known) or " Make your own with RGB(r, g, b)."
        raise AttributeError(f"Colors has no '{name}'.{hint}", name=None, obj=None)

    def __setattr__(self, name: str, color: ColorLike) -> None:
        setattr(_Palette, name, _NamedColor(name, RGB(color)))


for _name in ImageColor.colormap:
    setattr(_Palette, _name, _NamedColor(_name))
Colors = _Palette()
