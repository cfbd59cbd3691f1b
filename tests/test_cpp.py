import io
import math
import random
import subprocess
import sys
import wave
from array import array
from fractions import Fraction
from types import ModuleType

import numpy as np
import pytest

from glsim import cpp
from glsim.cpp import *
from glsim.sound import output
from tests.pictures import picture, where


def test_integer_division_truncates_at_any_size():
    numbers = random.Random(1)
    for _ in range(500):
        a, b = (numbers.randint(-(2**n), 2**n) for n in numbers.choices([3, 31, 63], k=2))
        assert b == 0 or idiv(a, b) == int(Fraction(a, b))
        assert b == 0 or idiv(a, b) * b + imod(a, b) == a


@pytest.mark.parametrize("bits", [8, 16, 32])
def test_wrapping_is_that_of_machine_integers(bits):
    values = np.random.default_rng(bits).integers(-(2**40), 2**40, 200)
    assert [signed(int(v), bits) for v in values] == list(values.astype(f"int{bits}"))
    assert [unsigned(int(v), bits) for v in values] == list(values.astype(f"uint{bits}"))


def test_floating_point_gives_infinity_and_nan():
    assert (fdiv(1, 0), fdiv(1.0, -0.0), fdiv(3, 2)) == (math.inf, -math.inf, 1.5)
    assert (ieee(math.log, 0), ieee(math.exp, 1e9), ieee(math.sqrt, 4)) == (-math.inf, math.inf, 2)
    nans = [fdiv(0, 0), ieee(math.acos, 2), ieee(math.pow, -8, 0.5), ieee(math.fmod, 1, 0)]
    assert all(map(math.isnan, nans))
    assert (float32(0.1), float32(-1e39)) == (0.10000000149011612, -math.inf)


def test_a_ref_reaches_an_attribute_an_item_or_its_own_box():
    pair, scores = Pair(1, 2), {"first": 5}
    references = [Ref.to(pair, "first"), Ref.to(scores, "first"), Ref(7)]
    for reference in references:
        reference.value += 1
    assert (pair.first, scores["first"], references[2].value) == (2, 6, 8)
    assert references[0] == Ref.to(pair, "first") != Ref.to(pair.copy(), "first")


def test_a_second_constructor_makes_an_object_or_sets_up_a_base():
    class Ball:
        @constructor
        def from_size(self, size):
            self.size = size

    class Moon(Ball):
        def __init__(self):
            super().from_size(9)

    other = Ball()
    Ball.from_size.on(other, 3)
    assert (Ball.from_size(2).size, other.size, Moon().size) == (2, 3, 9)


def test_destructors_run_on_delete_and_with_the_last_shared_name():
    ended = []

    class Lamp:
        def destroy(self):
            ended.append(isinstance(self, Lamp))

    delete(None)
    Lamp()
    names = [shared(Lamp())] * 2
    names.pop()
    assert ended == []
    names.pop()
    delete(Lamp())
    assert ended == [True, True]


def test_strings():
    assert (char_at("ab", 1), char_at("", 0)) == ("b", "\0")
    assert (with_char("abc", 1, "x"), with_char("a", 2, "x")) == ("axc", "a\0x")
    assert (leading_number(" -12px", int), leading_number(".5e1,", float)) == (-12, 5.0)
    assert leading_number("px", int, 0) == 0
    with pytest.raises(ValueError, match="'px' does not start with a number"):
        leading_number("px", int)


def test_cin_reads_across_lines(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("3\n\n 4.5 이름 rest of it\nk"))
    assert [cin.read(kind) for kind in (int, float, str)] == [3, 4.5, "이름"]
    assert (cin.getline(), getch(), cin.read(int, 7), bool(cin)) == (
        " rest of it",
        ord("k"),
        7,
        False,
    )
    cin.clear()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_saved_on_windows_reads_as_a_clean_one(tmp_path, encoding):
    (tmp_path / "Keys.TXT").write_bytes("W 위\r\nS\r\n".encode(encoding))
    file = Stream().open_reading(str(tmp_path / "keys.txt"))
    assert [file.getline(), file.getline(), file.eof()] == ["W 위", "S", False]


def test_cin_keeps_only_the_line_that_it_is_reading(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("1234567\n" * 1000))
    assert sum(cin.read(int) for _ in range(1000)) == 1234567000
    assert len(cin._buffer) < 20


def test_a_letter_that_the_encoding_lacks_does_not_cut_a_file_short(tmp_path):
    Stream().open_writing(str(tmp_path / "a.txt"), encoding="cp949").write("공 🔴 끝")
    assert (tmp_path / "a.txt").read_bytes().decode("cp949") == "공 ? 끝"


@pytest.fixture
def ramp(tmp_path):
    output.set_silent(True)
    with wave.open(str(tmp_path / "ramp.wav"), "wb") as file:
        file.setparams((2, 2, 48_000, 0, "NONE", ""))
        file.writeframes(array("h", range(0, 2000, 10)).tobytes())
    yield str(tmp_path / "ramp.wav")
    output.stop_all()


def test_fmod_channels_overlap_pause_and_have_a_volume(ramp):
    system, mixer = fmod.System(), output._output.mixer
    sound = system.createSound(ramp, fmod.LOOP_NORMAL)
    first = system.playSound(sound)
    assert list(mixer.mix(1)) == [0, 10]
    second = system.playSound(sound)
    assert list(mixer.mix(1)) == [20, 40]
    second.stop()
    first.setPaused(True)
    mixer.mix(800)  # They fade out.
    assert (list(mixer.mix(1)), first.isPlaying(), second.isPlaying()) == ([0, 0], True, False)
    first.setPaused(False)
    first.setVolume(0.5)
    mixer.mix(800)  # It fades in, over eight whole turns of the loop.
    assert list(mixer.mix(1)) == [20, 25]
    system.release()
    assert not first.isPlaying()


def test_a_missing_fmod_sound_is_a_warning(capsys):
    system = fmod.System()
    assert not system.playSound(system.createSound("gone.wav")).isPlaying()
    assert system.playSound(system.createSound("gone.wav", fmod.LOOP_NORMAL)).isPlaying()
    system.release()
    assert "gone.wav" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("mode", "filled"), [(gl.QUADS, 2500), (gl.TRIANGLE_FAN, 2500), (gl.TRIANGLES, 1250)]
)
def test_gl_fills_what_opengl_would(mode, filled):
    def draw():
        gl.color((1, 0, 0))
        gl.begin(mode)
        for corner in [(0, 0), (1, 0), (1, 1), (0, 1)]:
            gl.vertex(corner)
        gl.end()

    assert len(where(picture(draw, (100, 100)), (255, 0, 0))[0]) == pytest.approx(filled, abs=110)


def test_gl_starts_afresh_in_each_program(monkeypatch):
    gl.point_size(9.0)
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))
    assert gl._state().point_size == 1.0


def test_the_helpers_do_not_load_the_porter():
    check = "import sys, glsim.cpp; assert not {'glsim.port', 'clang'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_the_guide_has_every_helper(pytestconfig):
    guide = (pytestconfig.rootpath / "docs" / "porting.md").read_text(encoding="utf-8")
    assert [name for name in cpp.__all__ if f"`{name}" not in guide] == []
