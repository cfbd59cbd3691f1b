"""What C++ does and Python does not, for the programs that `glsim port` writes."""

from glsim.cpp import fmod, gl, jm, std
from glsim.cpp.console import getch, seconds_running, wall_time
from glsim.cpp.containers import Iterator, List, PriorityQueue, each_key, next_key
from glsim.cpp.numbers import fdiv, float32, idiv, ieee, imod, signed, unsigned
from glsim.cpp.objects import Pair, Ref, Tuple, constructor, delete, shared
from glsim.cpp.streams import Stream
from glsim.cpp.streams import standard_streams as _standard_streams
from glsim.cpp.strings import (
    char_at,
    char_code,
    leading_number,
    to_char,
    tolower,
    toupper,
    with_char,
)

__all__ = [
    "Iterator",
    "List",
    "Pair",
    "PriorityQueue",
    "Ref",
    "Stream",
    "Tuple",
    "cerr",
    "char_at",
    "char_code",
    "cin",
    "constructor",
    "cout",
    "delete",
    "each_key",
    "fdiv",
    "float32",
    "fmod",
    "getch",
    "gl",
    "idiv",
    "ieee",
    "imod",
    "jm",
    "leading_number",
    "next_key",
    "seconds_running",
    "shared",
    "signed",
    "std",
    "to_char",
    "tolower",
    "toupper",
    "unsigned",
    "wall_time",
    "with_char",
]

cin: Stream
cout: Stream
cerr: Stream


def __getattr__(name: str) -> Stream:
    if name not in ("cin", "cout", "cerr"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _standard_streams()[name]
