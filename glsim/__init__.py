"""The jm Game2D framework in Python. `from glsim import *` is all that a program needs."""

# ruff: noqa: E402, F403, F405, RUF022
from glsim.support import compiled as _compiled

_compiled.use_if_built()

from glsim.colors import RGB, Colors
from glsim.drawing.arrays import (
    drawArrows,
    drawFilledCircles,
    drawLines,
    drawPolyline,
    drawWiredCircles,
)
from glsim.drawing.arrows import drawArrow
from glsim.drawing.color_maps import getColorMap
from glsim.drawing.images import ImageObject
from glsim.drawing.polygons import (
    drawFilledPentagon,
    drawFilledPolygon,
    drawFilledRegularConvexPolygon,
    drawFilledTriangle,
    drawWiredBox,
    drawWiredPentagon,
    drawWiredPolygon,
    drawWiredRegularConvexPolygon,
    drawWiredSquare,
    drawWiredTriangle,
)
from glsim.drawing.shapes import (
    drawFilledBox,
    drawFilledCircle,
    drawFilledSquare,
    drawFilledStar,
    drawGrid,
    drawLine,
    drawPoint,
    drawWiredCircle,
)
from glsim.drawing.text import drawText, getTextSize
from glsim.drawing.transforms import (
    beginTransformation,
    endTransformation,
    getRadian,
    rotate,
    scale,
    setBackgroundColor,
    setLineWidth,
    setView,
    transformation,
    translate,
)
from glsim.frame.pausing import pauseHere
from glsim.frame.probes import button, histogram, plot, slider
from glsim.game import Game2D
from glsim.headless import Headless
from glsim.keys import *
from glsim.notebook import animate
from glsim.random_numbers import RandomNumberGenerator
from glsim.running import startup as _startup
from glsim.sound import SoundEngine, SoundEngine_Singleton
from glsim.timer import Timer
from glsim.touching import touchingPairs
from glsim.vectors import vec2, vec3

__all__ = [
    "RGB",
    "Colors",
    "drawFilledCircles",
    "drawLines",
    "drawArrows",
    "drawPolyline",
    "drawWiredCircles",
    "drawArrow",
    "getColorMap",
    "ImageObject",
    "drawFilledPentagon",
    "drawFilledPolygon",
    "drawFilledRegularConvexPolygon",
    "drawFilledTriangle",
    "drawWiredBox",
    "drawWiredPentagon",
    "drawWiredPolygon",
    "drawWiredRegularConvexPolygon",
    "drawWiredSquare",
    "drawWiredTriangle",
    "drawFilledBox",
    "drawFilledCircle",
    "drawFilledSquare",
    "drawFilledStar",
    "drawGrid",
    "drawLine",
    "drawPoint",
    "drawWiredCircle",
    "drawText",
    "getTextSize",
    "beginTransformation",
    "endTransformation",
    "getRadian",
    "rotate",
    "scale",
    "setBackgroundColor",
    "setLineWidth",
    "setView",
    "transformation",
    "translate",
    "Game2D",
    "Headless",
    "animate",
    "button",
    "histogram",
    "pauseHere",
    "plot",
    "slider",
    "RandomNumberGenerator",
    "SoundEngine",
    "SoundEngine_Singleton",
    "Timer",
    "touchingPairs",
    "vec2",
    "vec3",
]

# Spelt out, because editors and type checkers do not follow a computed list.
__all__ += [
    "GLFW_KEY_UNKNOWN", "GLFW_KEY_SPACE", "GLFW_KEY_APOSTROPHE", "GLFW_KEY_COMMA", "GLFW_KEY_MINUS",
    "GLFW_KEY_PERIOD", "GLFW_KEY_SLASH", "GLFW_KEY_0", "GLFW_KEY_1", "GLFW_KEY_2", "GLFW_KEY_3",
    "GLFW_KEY_4", "GLFW_KEY_5", "GLFW_KEY_6", "GLFW_KEY_7", "GLFW_KEY_8", "GLFW_KEY_9",
    "GLFW_KEY_SEMICOLON", "GLFW_KEY_EQUAL", "GLFW_KEY_A", "GLFW_KEY_B", "GLFW_KEY_C", "GLFW_KEY_D",
    "GLFW_KEY_E", "GLFW_KEY_F", "GLFW_KEY_G", "GLFW_KEY_H", "GLFW_KEY_I", "GLFW_KEY_J",
    "GLFW_KEY_K", "GLFW_KEY_L", "GLFW_KEY_M", "GLFW_KEY_N", "GLFW_KEY_O", "GLFW_KEY_P",
    "GLFW_KEY_Q", "GLFW_KEY_R", "GLFW_KEY_S", "GLFW_KEY_T", "GLFW_KEY_U", "GLFW_KEY_V",
    "GLFW_KEY_W", "GLFW_KEY_X", "GLFW_KEY_Y", "GLFW_KEY_Z", "GLFW_KEY_LEFT_BRACKET",
    "GLFW_KEY_BACKSLASH", "GLFW_KEY_RIGHT_BRACKET", "GLFW_KEY_GRAVE_ACCENT", "GLFW_KEY_WORLD_1",
    "GLFW_KEY_WORLD_2", "GLFW_KEY_ESCAPE", "GLFW_KEY_ENTER", "GLFW_KEY_TAB", "GLFW_KEY_BACKSPACE",
    "GLFW_KEY_INSERT", "GLFW_KEY_DELETE", "GLFW_KEY_RIGHT", "GLFW_KEY_LEFT", "GLFW_KEY_DOWN",
    "GLFW_KEY_UP", "GLFW_KEY_PAGE_UP", "GLFW_KEY_PAGE_DOWN", "GLFW_KEY_HOME", "GLFW_KEY_END",
    "GLFW_KEY_CAPS_LOCK", "GLFW_KEY_SCROLL_LOCK", "GLFW_KEY_NUM_LOCK", "GLFW_KEY_PRINT_SCREEN",
    "GLFW_KEY_PAUSE", "GLFW_KEY_F1", "GLFW_KEY_F2", "GLFW_KEY_F3", "GLFW_KEY_F4", "GLFW_KEY_F5",
    "GLFW_KEY_F6", "GLFW_KEY_F7", "GLFW_KEY_F8", "GLFW_KEY_F9", "GLFW_KEY_F10", "GLFW_KEY_F11",
    "GLFW_KEY_F12", "GLFW_KEY_F13", "GLFW_KEY_F14", "GLFW_KEY_F15", "GLFW_KEY_F16", "GLFW_KEY_F17",
    "GLFW_KEY_F18", "GLFW_KEY_F19", "GLFW_KEY_F20", "GLFW_KEY_F21", "GLFW_KEY_F22", "GLFW_KEY_F23",
    "GLFW_KEY_F24", "GLFW_KEY_F25", "GLFW_KEY_KP_0", "GLFW_KEY_KP_1", "GLFW_KEY_KP_2",
    "GLFW_KEY_KP_3", "GLFW_KEY_KP_4", "GLFW_KEY_KP_5", "GLFW_KEY_KP_6", "GLFW_KEY_KP_7",
    "GLFW_KEY_KP_8", "GLFW_KEY_KP_9", "GLFW_KEY_KP_DECIMAL", "GLFW_KEY_KP_DIVIDE",
    "GLFW_KEY_KP_MULTIPLY", "GLFW_KEY_KP_SUBTRACT", "GLFW_KEY_KP_ADD", "GLFW_KEY_KP_ENTER",
    "GLFW_KEY_KP_EQUAL", "GLFW_KEY_LEFT_SHIFT", "GLFW_KEY_LEFT_CONTROL", "GLFW_KEY_LEFT_ALT",
    "GLFW_KEY_LEFT_SUPER", "GLFW_KEY_RIGHT_SHIFT", "GLFW_KEY_RIGHT_CONTROL", "GLFW_KEY_RIGHT_ALT",
    "GLFW_KEY_RIGHT_SUPER", "GLFW_KEY_LAST", "GLFW_KEY_MENU", "GLFW_MOUSE_BUTTON_1",
    "GLFW_MOUSE_BUTTON_LEFT", "GLFW_MOUSE_BUTTON_2", "GLFW_MOUSE_BUTTON_RIGHT",
    "GLFW_MOUSE_BUTTON_3", "GLFW_MOUSE_BUTTON_MIDDLE", "GLFW_MOUSE_BUTTON_4", "GLFW_MOUSE_BUTTON_5",
    "GLFW_MOUSE_BUTTON_6", "GLFW_MOUSE_BUTTON_7", "GLFW_MOUSE_BUTTON_8", "GLFW_MOUSE_BUTTON_LAST",
]  # fmt: skip

_startup.start_watching(globals()[name] for name in __all__)
