"""Which of our stub headers stands for a header that a program includes."""

import re
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

STUBS = Path(__file__).parent / "stubs"

_C = """
    assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign
    stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath threads time uchar
    wchar wctype
"""
_CPP = """
    algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex concepts
    condition_variable coroutine deque exception execution expected filesystem flat_map flat_set
    format forward_list fstream functional future generator initializer_list iomanip ios iosfwd
    iostream istream iterator latch limits list locale map mdspan memory memory_resource mutex new
    numbers numeric optional ostream print queue random ranges ratio regex scoped_allocator
    semaphore set shared_mutex source_location span spanstream sstream stack stacktrace stdexcept
    stdfloat stop_token streambuf string string_view strstream syncstream system_error thread tuple
    type_traits typeindex typeinfo unordered_map unordered_set utility valarray variant vector
    version
"""
_WITH_COMPILERS = """
    conio.h corecrt_math.h corecrt_math_defines.h crtdbg.h direct.h fcntl.h intrin.h io.h malloc.h
    memory.h process.h stdc++.h tchar.h unistd.h sys/stat.h sys/time.h sys/timeb.h sys/types.h
"""
_STANDARD = {
    *(form.format(name) for name in _C.split() for form in ("{}.h", "c{}")),
    *_CPP.split(),
    *_WITH_COMPILERS.split(),
}
# Each library's headers, and a mark of the real ones that a program's own would not have.
_LIBRARIES = {
    "opengl.h": (
        "glew.h glfw3.h gl.h glu.h glut.h freeglut.h glad.h stb_image.h",
        rb"APIENTRY|GLFWAPI|STBIDEF|__FREEGLUT_H__",
    ),
    "fmod.h": ("fmod.h fmod.hpp fmod_common.h fmod_errors.h", rb"Firelight|F_API|namespace FMOD"),
    "windows.h": ("windows.h mmsystem.h sdkddkver.h", rb"Microsoft Corp"),
    "eigen.h": ("dense core", rb'EIGEN_|#include "Core"'),
}
_ENGINE = """
    game2d.h drawfunctions.h vector2.h vector3.h rgb.h colors.h timer.h randomnumbergenerator.h
    imageobject.h soundengine.h soundengine_singleton.h primitivesgallery.h
"""


@dataclass(frozen=True)
class Stub:
    """One of our headers. `hallmark` is a pattern that only the real library's header has."""

    file: str
    hallmark: bytes = b""
    is_engine: bool = False

    def replaces(self, header: Path) -> bool:
        """Whether a project's file of this name is a copy of the library's, and not its own."""
        return bool(self.hallmark and re.search(self.hallmark, header.read_bytes()))


def stub_for(include: str) -> Stub | None:
    name = PureWindowsPath(include).name.lower()
    if name in _STANDARD or include.lower() in _STANDARD:
        return Stub("standard.h")
    if name in _ENGINE.split():
        return Stub("jm.h", is_engine=True)
    for file, (names, hallmark) in _LIBRARIES.items():
        if name in names.split():
            return Stub(file, hallmark)
    return None
