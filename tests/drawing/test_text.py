import itertools
import unicodedata

import numpy as np
import pytest

from glsim import *
from glsim.drawing import fonts
from glsim.hosts.offscreen import offscreen
from tests.pictures import difference, game_of, ink, picture


def written(text, size=0.4, **alignment):
    return picture(lambda: drawText(Colors.black, text, size, **alignment))


def bounds(pixels):
    rows, columns = np.nonzero(ink(pixels) > 0.5)
    return np.array([columns.min(), columns.max() + 1, rows.min(), rows.max() + 1])


@pytest.mark.parametrize(("align", "across"), [("left", 0), ("center", 0.5), ("right", 1)])
@pytest.mark.parametrize(("valign", "down"), [("top", 0), ("middle", 0.5), ("bottom", 1)])
def test_the_aligned_part_lies_at_the_origin(align, across, valign, down):
    left, right, top, bottom = bounds(written("HH\nH", align=align, valign=valign))
    assert left + across * (right - left) == pytest.approx(100, abs=4)
    assert top + down * (bottom - top) == pytest.approx(100, abs=2)


def test_text_follows_the_transform():
    def turned():
        rotate(90)
        scale(2, 2)
        drawText(Colors.black, "Fq", 0.2)

    assert difference(picture(turned), np.rot90(written("Fq"))) <= 2


@pytest.mark.parametrize("size", [0.3, 2.0, 20.0, 300.0])
def test_an_edge_is_sharp_at_any_scale(size):
    def left_edge_of_stem():
        translate(-0.5 * size * (fonts.glyph_of("I").advance - 0.19), 0)
        drawText(Colors.black, "I", size)

    rows = [
        ink(picture(lambda: (translate(shift, 0), left_edge_of_stem()), (1600, 50)))[25]
        for shift in (0, 0.04 * size)
    ]
    for row in rows:
        assert ((row > 0.1) & (row < 0.9)).sum() <= 4
    assert any(row.max() > 0.5 > row.min() for row in rows)


def test_hangul_is_drawn_whole_however_it_was_typed(capsys):
    assert difference(written("점수"), written(unicodedata.normalize("NFD", "점수"))) == 0
    assert difference(written("점"), written("수")) > 200
    assert capsys.readouterr().err == ""


def test_without_a_korean_font_one_warning_names_the_package(monkeypatch, capsys):
    monkeypatch.setattr(fonts, "KOREAN_FONTS", ("no such font.ttf",))
    written("ok")
    assert capsys.readouterr().err == ""
    written("뷁쉙")
    fonts.glyph_of.cache_clear()
    assert capsys.readouterr().err.count("fonts-nanum") == 1


def test_numbers_and_odd_text_are_drawn_without_error():
    assert difference(written(42), written("42")) == 0
    assert not ink(written(" \t\r\n\0\ud800")).any()
    assert not ink(written("x", size=0)).any()
    with pytest.raises(ValueError, match=r"align must be one of .*'centre'"):
        written("x", align="centre")


def test_text_that_never_repeats_keeps_texture_memory_bounded():
    syllables = map(chr, itertools.count(0xAC00))
    text = ""
    run = Headless(game_of(lambda: drawText(Colors.black, text, 4.0)), (128, 128))
    for text in itertools.islice(syllables, 500):  # noqa: B007
        last = run.step().pixels()
    assert offscreen().renderer._atlas.nbytes <= 64 << 20
    assert difference(last, picture(lambda: drawText(Colors.black, text, 4.0), (128, 128))) == 0
    assert ink(last).any()
