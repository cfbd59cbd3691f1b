import shutil
import sys
import unicodedata
from pathlib import Path

import numpy as np
import pytest

from glsim import *
from glsim.drawing import fonts
from tests.pictures import ink, picture

# Both were made for these tests, and have one letter, I.
PIXEL = Path(__file__).parent / "fonts" / "pixel.ttf"  # Two bars, on a grid of 8 to the em.
VARIABLE = Path(__file__).parent / "fonts" / "variable.ttf"  # Thin unless told otherwise.


@pytest.mark.parametrize("times", [1, 2, 3, 5])
@pytest.mark.parametrize("shift", [0.0, 0.3, 0.5])
@pytest.mark.parametrize("turn", [0, 90])
def test_a_pixel_font_is_crisp_at_each_multiple_of_its_size_wherever_it_lies(times, shift, turn):
    def draw():
        translate(shift / 100, shift / 100)
        rotate(turn)
        drawText(Colors.black, "IIII", 8 * times / 100, font=PIXEL)

    covered = np.rot90(ink(picture(draw)), -turn // 90)
    assert set(np.unique(covered)) == {0.0, 1.0}
    row = np.trim_zeros(covered[100])
    assert row.tolist() == np.tile([1, 0], 8)[:-1].repeat(times).tolist()


def test_a_pixel_font_at_another_size_keeps_its_weight():
    def ink_at(pixels):
        return ink(picture(lambda: drawText(Colors.black, "II", pixels / 100, font=PIXEL))).sum()

    assert ink_at(21) == pytest.approx(ink_at(8) * (21 / 8) ** 2, rel=0.06)


@pytest.mark.parametrize("name", ["DejaVuSansMono.ttf", "NanumSquareB.ttf", VARIABLE])
def test_other_fonts_have_no_pixel_grid(name):
    assert fonts.pixel_grid(fonts.find_font(name)) is None


def test_a_variable_font_is_drawn_in_its_regular_weight():
    row = ink(picture(lambda: drawText(Colors.black, "I", 1, font=VARIABLE)))[100]
    assert row.sum() / 100 == pytest.approx(0.095, abs=0.005)


@pytest.mark.parametrize(
    ("platform", "folder"),
    [
        ("win32", "local/Microsoft/Windows/Fonts"),
        ("win32", "windows/fonts"),
        ("darwin", "Library/Fonts"),
        ("linux", ".fonts"),
        ("linux", ".local/share/fonts/mine"),
    ],
)
@pytest.mark.parametrize("name", ["내 Font.TTF", "내 font.ttf", "내 font"])
def test_an_installed_font_is_found_in_any_letter_case(
    platform, folder, name, tmp_path, monkeypatch
):
    file = tmp_path / folder / unicodedata.normalize("NFD", "내 Font.TTF")
    file.parent.mkdir(parents=True)
    shutil.copy(PIXEL, file)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    for variable, place in {
        "HOME": tmp_path,
        "USERPROFILE": tmp_path,
        "LOCALAPPDATA": tmp_path / "local",
        "WINDIR": tmp_path / "windows",
    }.items():
        monkeypatch.setenv(variable, str(place))
    with monkeypatch.context() as pretending:
        pretending.setattr(sys, "platform", platform)
        found = fonts.find_font(name)
    assert Path(found) == file


@pytest.mark.parametrize(
    ("name", "file"),
    [("DejaVu Sans Mono", "DejaVuSansMono.ttf"), ("dejavu serif bold", "DejaVuSerif-Bold.ttf")],
)
def test_an_installed_font_is_found_by_the_name_in_a_font_menu(name, file):
    assert Path(fonts.find_font(name)).name == file


@pytest.mark.parametrize(("digits", "rise"), [("₀₁₂₃₄₅₆₇₈₉", -0.15), ("⁰¹²³⁴⁵⁶⁷⁸⁹", 0.33)])
def test_subscripts_and_superscripts_are_all_half_an_em_high(digits, rise):
    for digit in digits:
        covered = ink(picture(lambda: drawText(Colors.black, digit, 1, valign="bottom")))
        rows = np.flatnonzero(covered.max(axis=1) > 0.5)
        assert len(rows) == pytest.approx(50, abs=3)
        assert 100 - rows[-1] == pytest.approx(100 * rise, abs=3)
