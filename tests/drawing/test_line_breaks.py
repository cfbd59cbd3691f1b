import itertools
import math
import unicodedata

import numpy as np
import pytest

from glsim import *
from glsim.drawing.line_breaks import split_lines
from tests.pictures import difference, picture


def wrapped(text, like):
    """The lines of `text`, in the width of the text `like`."""
    return split_lines(text, "", getTextSize(like, 1.0).x)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\u2028"], ids=ascii)
def test_every_newline_starts_a_line(newline):
    for text in (f"a{newline}", f"{newline}a", f"a{newline}b"):
        assert getTextSize(text, 1.0).y == pytest.approx(0.72 + 1.3)


@pytest.mark.parametrize("font", [None, "DejaVuSansMono.ttf"])
def test_a_tab_goes_to_the_next_fixed_stop(font):
    def width(text):
        return getTextSize(text, 1.0, font).x

    stop = width("\t")
    assert stop == pytest.approx(width("000000"))
    for name in ("Jill", "Li", "WWW", "김철수", "e\u0301"):
        assert width(f"{name}\t7") == pytest.approx(stop + width("7"))
    assert width("000000\t") == width("\t\t") == pytest.approx(2 * stop)


@pytest.mark.parametrize(
    ("text", "like", "lines"),
    [
        ("one two three", "one two", ["one two", "three"]),
        ("one   two  ", "three", ["one", "two"]),
        ("  one two\n\nsix", "  three", ["  one", "two", "", "six"]),
        ("a well-known fact", "a well-kno", ["a well-", "known", "fact"]),
        ("x = -300", "x = -30", ["x =", "-300"]),
        ("at 10\u00a0kg", "at 10 k", ["at", "10\u00a0kg"]),
        ("공이 벽에 부딪힌다", "공이 벽에 부딪", ["공이 벽에", "부딪힌다"]),
        ("가나다라마바사", "가나다", ["가나다", "라마바", "사"]),
        (unicodedata.normalize("NFD", "한글날"), "한글", ["한글", "날"]),
        ("あいう。えお", "あいう", ["あい", "う。え", "お"]),
        ("v\u20d7v\u20d7", ".", ["v\u20d7", "v\u20d7"]),
    ],
)
def test_lines_wrap_between_words_and_inside_one_that_is_too_long(text, like, lines):
    assert wrapped(text, like) == lines


def test_wrapping_loses_nothing_and_fills_each_line():
    random = np.random.default_rng(0)
    pool = ["a", "I", "fill", "Wow,", "공이", "부딪힌다.", "Δt", "x\u0304", "12.5"]
    for _ in range(100):
        words = random.choice(pool, random.integers(1, 40)).tolist()
        width = random.uniform(5.0, 40.0)
        lines = split_lines(" ".join(words), "", width)
        assert " ".join(lines).split() == words
        assert getTextSize(" ".join(words), 0.5, width=0.5 * width).x <= 0.5 * width
        for line, following in itertools.pairwise(lines):
            assert getTextSize(f"{line} {following.split()[0]}", 1.0).x > width


@pytest.mark.parametrize("align", ["left", "center", "right"])
def test_wrapped_text_is_drawn_and_measured_as_its_lines(align):
    text, lines = "공이 벽에 hits the wall", "공이 벽에\nhits the\nwall"
    assert getTextSize(text, 0.2, width=0.9) == getTextSize(lines, 0.2)
    drawn = picture(lambda: drawText(Colors.black, text, 0.2, align, width=0.9))
    assert difference(drawn, picture(lambda: drawText(Colors.black, lines, 0.2, align))) == 0


@pytest.mark.parametrize("size", [0.07, 0.1, 0.3, -0.3, 3e9])
def test_text_fits_in_its_own_width(size):
    whole = getTextSize("one 둘 three", size)
    assert getTextSize("one 둘 three", size, width=whole.x) == whole
    assert getTextSize("one 둘 three", size, width=math.inf) == whole


@pytest.mark.parametrize("width", [0, -1.0, math.nan, "wide"])
def test_a_wrong_width_is_named(width):
    with pytest.raises((TypeError, ValueError), match="getTextSize: width must be"):
        getTextSize("a", width=width)
