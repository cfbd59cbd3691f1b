import itertools
import os
import shutil
import subprocess
import sys
import unicodedata

import numpy as np
import pytest

from glsim import *
from glsim.drawing import fonts
from glsim.drawing.text import LETTER, Label, lay_out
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


def laid_out(text, font=""):
    return np.frombuffer(lay_out(Label(text, 0.0, 0.0, font)), LETTER)


def glyphs(text, font=""):
    return [fonts.GLYPHS[number] for number in laid_out(text, font)["glyph"]]


@pytest.mark.parametrize("letter", "xnvFθω가")
@pytest.mark.parametrize("mark", "\u0302\u0304\u0307\u0308\u20d7")
def test_a_mark_sits_above_its_letter_and_takes_no_room(letter, mark, capsys):
    bare, marked = (written(text, 1.0, valign="bottom") for text in (letter, letter + mark))
    left, right, top, _ = bounds(bare)
    assert difference(bare[top - 1 :], marked[top - 1 :]) <= 2
    mark_left, mark_right, _, mark_bottom = bounds(marked[: top - 1])
    assert mark_left + mark_right == pytest.approx(left + right, abs=4)
    assert 2 <= top - mark_bottom <= 10
    assert getTextSize(letter + mark) == getTextSize(letter)
    assert capsys.readouterr().err == ""


def test_marks_stack_above_and_below():
    boxes = [bounds(written("q" + "\u0307\u0304\u0323\u0331"[:n], 0.6)) for n in range(5)]
    assert boxes[0][2] > boxes[1][2] > boxes[2][2] == boxes[4][2]
    assert boxes[0][3] == boxes[2][3] < boxes[3][3] < boxes[4][3]


@pytest.mark.parametrize(
    "code", "\u00ad\u034f\u200b\u200c\u200d\u200e\u2060\u3164\ufe0f\ufeff\U000e0101", ids=ascii
)
def test_an_invisible_character_takes_no_room(code, capsys):
    assert difference(written(f"{code}a{code}e{code}\u0301♥{code}"), written("aé♥")) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("word", ["Pokémon", "naïve", "Łódź", "Việt", "Δt", "10개", "Привет"])
def test_the_letters_of_a_word_are_in_one_typeface(word):
    letters = [glyph for glyph in glyphs(f"({word})") if glyph.character.isalnum()]
    assert len(letters) == len(word)
    assert len({glyph.font for glyph in letters}) == 1


@pytest.mark.parametrize(
    ("typed", "standing"),
    [
        ("אבג", "גבא"),
        ("ab אב גד cd", "ab דג בא cd"),
        ("אב 12.5% גד!", "!דג 12.5% בא"),
        ("אב (cd) 12", "12 (cd) בא"),
        ("ab (אב) 3", "ab (בא) 3"),
        ("\u200fab!", "!ab"),
        ("سلام ١٢", "١٢ \ufee1\ufefc\ufeb3"),
        ("بيت", "\ufe96\ufef4\ufe91"),
        ("ب\u200cت", "\ufe95\ufe8f"),
    ],
    ids=ascii,
)
def test_right_to_left_text_is_joined_and_in_order(typed, standing, capsys):
    assert [glyph.character for glyph in glyphs(typed)] == list(standing.replace(" ", ""))
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("text", ["\u202eabc", "नमस्ते", "ܫܠܡܐ"], ids=ascii)
def test_text_that_would_be_wrong_warns(text, capsys):
    glyphs(text)
    assert "warning: drawText" in capsys.readouterr().err


def test_any_characters_can_be_laid_out():
    pool = [*"ab1 ()\t\nلاאé가\u0301\u05b8\u20dd\u200d\u200f\u202b\ud800\u3000\uffff\U0010ffff"]
    for picks in np.random.default_rng(0).integers(len(pool), size=(500, 6)):
        text = "".join(pool[pick] for pick in picks)
        width = getTextSize(text, 1.0).x
        assert all(-1.0 <= x <= width + 1.0 for x in laid_out(text)["x"])


@pytest.mark.parametrize("font", [None, "NanumMyeongjo.ttf"])
def test_the_measured_size_is_that_of_the_ink(font):
    left, right, top, bottom = bounds(written("HHHH\nH", font=font))
    width, height = 100 * getTextSize("HHHH\nH", 0.4, font)
    assert right - left <= width <= right - left + 8
    assert bottom - top == pytest.approx(height, abs=2)
    assert getTextSize("", font=font) == vec2(0, 0)


def test_a_font_file_is_found_like_any_file_and_lends_what_it_lacks(tmp_path, monkeypatch):
    (tmp_path / "내 글꼴").mkdir()
    shutil.copy(fonts.find_font("DejaVuSerif.ttf"), tmp_path / "내 글꼴" / "Serif.TTF")
    monkeypatch.chdir(tmp_path)
    name = "내 글꼴\\serif.ttf"
    assert difference(written("Hi"), written("Hi", font=name)) > 200
    assert difference(written("Hi", font="DejaVuSerif.ttf"), written("Hi", font=name)) == 0
    serif, korean = glyphs("H 점", fonts.find_font(name))
    assert (serif.font, korean) == (fonts.find_font(name), *glyphs("점"))


def test_a_wrong_font_names_the_file_and_the_remedy(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"gone\.ttf"):
        written("x", font="gone.ttf")
    (tmp_path / "DejaVuSans.ttf").write_text("<html>Not found</html>")
    with pytest.raises(ValueError, match=r"DejaVuSans\.ttf.*ttf, otf or ttc"):
        written("x", font=tmp_path / "DejaVuSans.ttf")
    with pytest.raises(TypeError, match="font must be the name of a font file"):
        written("x", font=12)


def test_a_fingerprint_tells_labels_apart_and_is_the_same_in_another_run():
    labels = [Label("점", 0.0, 0.0), Label("수", 0.0, 0.0), Label("점", 0.5, 0.0)]
    assert len({label.fingerprint for label in labels}) == 3
    code = "from glsim.drawing.text import Label; print(Label('\\uc810', 0.0, 0.0).fingerprint)"
    env = os.environ | {"PYTHONHASHSEED": "1"}
    assert int(subprocess.check_output([sys.executable, "-c", code], env=env)) == (
        labels[0].fingerprint
    )
