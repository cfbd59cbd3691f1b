"""What C++ does and Python does not, for the programs that `glsim port` writes."""

from glsim.cpp import fmod, gl
from glsim.cpp.console import getch, seconds_running
from glsim.cpp.numbers import fdiv, float32, idiv, ieee, imod, signed, unsigned
from glsim.cpp.objects import Pair, Ref, constructor, delete, shared
from glsim.cpp.streams import Stream, cerr, cin, cout
from glsim.cpp.strings import char_at, leading_number, with_char

__all__ = [
    "Pair",
    "Ref",
    "Stream",
    "cerr",
    "char_at",
    "cin",
    "constructor",
    "cout",
    "delete",
    "fdiv",
    "float32",
    "fmod",
    "getch",
    "gl",
    "idiv",
    "ieee",
    "imod",
    "leading_number",
    "seconds_running",
    "shared",
    "signed",
    "unsigned",
    "with_char",
]
