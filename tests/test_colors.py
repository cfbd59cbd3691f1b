import re

import numpy as np
import pytest
from PIL import ImageColor

from glsim import RGB, Colors, drawFilledSquare
from glsim.support import compiled
from tests.pictures import picture

LECTURE = {
    "red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255), "skyblue": (178, 255, 255),
    "gray": (128, 128, 128), "yellow": (255, 255, 0), "olive": (128, 128, 0), "black": (0, 0, 0),
    "white": (255, 255, 255), "gold": (255, 223, 0), "silver": (192, 192, 192),
    "pink": (255, 192, 203), "hotpink": (255, 105, 180),
}  # fmt: skip


def test_the_lectures_colours_stand_and_css_adds_the_rest():
    for name, value in (LECTURE | {"orange": (255, 165, 0), "purple": (128, 0, 128)}).items():
        assert getattr(Colors, name) == RGB(*value)


def test_ints_are_bytes_and_floats_are_fractions():
    assert RGB(51, 0, 255) == RGB(0.2, 0.0, 1.0) == RGB(np.uint8([51, 0, 255]))
    assert (RGB(1, 0, 0).r, RGB(1.0, 0, 0).r) == (1 / 255, 1.0)
    assert RGB(0, 0, 0, 51).a == RGB(0, 0, 0, 0.2).a == RGB(Colors.red, a=0.2).a == 0.2


def test_arithmetic_gives_colours_and_keeps_alpha():
    assert RGB(1.0, 0.5, 0.0, 0.25) * 0.5 + Colors.blue == RGB(0.5, 0.25, 1.0, 0.25)


def test_no_alias_changes_a_named_colour():
    for _ in range(2):  # The first read of a name takes another path.
        alias = Colors.tomato
        alias.r = 0.0
        Colors.tomato[1] = 0.0
    assert Colors.tomato == RGB(255, 99, 71)


def test_a_program_may_add_a_colour():
    mine = RGB(1, 2, 3)
    Colors.my_own = mine
    mine.r = 1.0
    assert Colors.my_own == RGB(1, 2, 3)


def test_a_misspelt_colour_gets_did_you_mean():
    with pytest.raises(AttributeError, match="Did you mean 'hotpink'"):
        _ = Colors.hotpnk


def test_a_changed_colour_is_drawn_changed_and_clamped():
    color = RGB(0.0, -3.0, 0.2)
    color.r += 7.0
    assert tuple(picture(lambda: drawFilledSquare(color, 1))[100, 100]) == (255, 0, 51)


def test_bytes_mixed_with_floats_warn(capsys):
    RGB(1, 0.5, 0)
    assert capsys.readouterr().err == ""
    RGB(255, 255 / 2, 0)
    assert "use int()" in capsys.readouterr().err


def test_an_int_alpha_of_one_warns(capsys):
    assert RGB(0, 0, 0, 1.0).a == RGB(0.0, 0.0, 0.0, 1).a == RGB(0, 0, 0, 255).a == 1.0
    assert capsys.readouterr().err == ""
    assert RGB(0, 0, 0, min(1, 1.5)).a == 1 / 255
    assert "write 1.0 for opaque" in capsys.readouterr().err


def test_editors_are_offered_every_named_colour():
    source = compiled.source_of("colors").read_text(encoding="utf-8")
    listed = source.partition("if TYPE_CHECKING")[2].partition(") =")[0].partition("(")[2]
    assert set(re.findall(r"\w+", listed)) == set(ImageColor.colormap)
