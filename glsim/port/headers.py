"""Which of our stub headers stands for a header that a program includes."""

from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

STUBS = Path(__file__).parent / "stubs"

_STANDARD = """
    algorithm array bitset cassert cctype cfloat chrono climits cmath cstddef cstdint cstdio
    cstdlib cstring ctime deque exception fstream functional initializer_list iomanip ios iosfwd
    iostream istream iterator limits list map memory mutex new numeric ostream queue random ratio
    set sstream stack stdexcept string thread tuple type_traits typeinfo unordered_map
    unordered_set utility vector assert.h conio.h corecrt_math.h corecrt_math_defines.h crtdbg.h
    ctype.h float.h limits.h malloc.h math.h memory.h stdbool.h stddef.h stdint.h stdio.h stdlib.h
    string.h tchar.h time.h stdc++.h
"""
_LIBRARIES = {
    "opengl.h": "glew.h glfw3.h gl.h glu.h glut.h freeglut.h glad.h stb_image.h",
    "fmod.h": "fmod.h fmod.hpp fmod_common.h fmod_errors.h",
    "windows.h": "windows.h mmsystem.h sdkddkver.h",
    "eigen.h": "dense core",
}
_ENGINE = """
    game2d.h drawfunctions.h vector2.h vector3.h rgb.h colors.h timer.h randomnumbergenerator.h
    imageobject.h soundengine.h soundengine_singleton.h primitivesgallery.h
"""


@dataclass(frozen=True)
class Stub:
    file: str
    always: bool = False  # even where the project has a copy of the real header
    is_engine: bool = False


def stub_for(include: str) -> Stub | None:
    name = PureWindowsPath(include).name.lower()
    if name in _STANDARD.split():
        return Stub("standard.h")
    if name in _ENGINE.split():
        return Stub("jm.h", is_engine=True)
    for file, names in _LIBRARIES.items():
        if name in names.split():
            return Stub(file, always=True)
    return None
