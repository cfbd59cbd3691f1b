"""Tells the jm engine, which glsim replaces, from what a student wrote or added to it.

A student's copy may be in another namespace, and may start its functions with a capital.
"""

from clang.cindex import Cursor, CursorKind

from glsim.port.reading.cursors import children_of_kind, parameters

# Each overload's parameters: c is a colour, v a vector, n a number and s a string.
_SHAPES = {
    "Circle": "cn",
    "Box": "cnn",
    "Square": "cn",
    "Pentagon": "cn",
    "Triangle": "cn cvvv",
    "RegularConvexPolygon": "cnnn",
}
FUNCTIONS = {
    **{f"draw{fill}{name}": s for name, s in _SHAPES.items() for fill in ("Filled", "Wired")},
    "drawFilledStar": "cnn",
    "drawLine": "cvcv",
    "drawPoint": "cvn",
    "drawGrid": "cn",
    "beginTransformation": "-",
    "endTransformation": "-",
    "translate": "v nn",
    "rotate": "n",
    "scale": "nn",
    "getRadian": "n",
    "setLineWidth": "n",
}

_ARITHMETIC = {
    "operator+": "v c",
    "operator-": "v c -",
    "operator*": "n",
    "operator/": "n",
    "operator+=": "v c",
    "operator-=": "v c",
    "operator*=": "n",
    "operator/=": "n",
    "operator[]": "n",
    "operator=": "v c",
}
_SOUND = {"createSound": "ssn", "playSound": "s", "stopSound": "s"}
_QUESTIONS = [
    f"is{what}{state}"
    for what in ("Key", "MouseButton")
    for state in ("Pressed", "Released", "PressedAndReleased")
]
# A class's own name stands for its constructors.
METHODS = {
    "Vector2": {**_ARITHMETIC, "Vector2": "- nn", "getMagnitude": "-", "getDotProduct": "v"},
    "Vector3": {**_ARITHMETIC, "Vector3": "- nnn"},
    "RGB": {"RGB": "- nnn", "operator=": "c"},
    "Game2D": {
        **dict.fromkeys(_QUESTIONS, "n"),
        **dict.fromkeys(["getTimeStep", "drawGrid", "run", "update"], "-"),
        "Game2D": "- snnnn",
        "init": "snnnn",
        "getCursorPos": "n",
        "reportErrorAndExit": "ss",
    },
    "ImageObject": {"ImageObject": "- s", "init": "snnn", "draw": "-"},
    "Timer": dict.fromkeys(
        ["Timer", "start", "reset", "stop", "getElapsedMilli", "stopAndGetElapsedMilli"], "-"
    ),
    "RandomNumberGenerator": {
        "RandomNumberGenerator": "-",
        **dict.fromkeys(["getInt", "getFloat", "getDouble", "getFloatVector"], "nn"),
    },
    "SoundEngine": {**_SOUND, "SoundEngine": "-"},
    "SoundEngine_Singleton": {**_SOUND, "SoundEngine_Singleton": "-", "getInstance": "-"},
}
VALUE_TYPES = {"Vector2": "vec2", "Vector3": "vec3", "RGB": "RGB"}

# These cannot be added to from outside, so an extended one is translated whole.
_SEALED = ("Timer", "RandomNumberGenerator", "SoundEngine", "SoundEngine_Singleton")
_HALLMARKS = {
    "Game2D": "run",
    "ImageObject": "draw",
    "Timer": "stopAndGetElapsedMilli",
    "RandomNumberGenerator": "getInt",
    "SoundEngine": "createSound",
    "SoundEngine_Singleton": "createSound",
}

PUBLIC_FIELDS = {"Game2D": ("width", "height", "draw_grid"), "ImageObject": ("ratio",)}
PRIVATE_FIELDS = ("glfw_window", "timer", "key_status", "mbtn_status", "texture", "mersenne")
COMPONENTS = {"v0": "x", "v1": "y", "v2": "z"}

TIME_STEP = 1 / 60
WINDOW_SIZE = (1280, 960)


def class_name(record: Cursor) -> str:
    """The engine's class that this is, or nothing."""
    name: str = record.spelling
    if name not in METHODS or record.location.is_in_system_header:
        return name if name in METHODS else ""
    pattern = record.specialized_template
    if name in VALUE_TYPES:
        has_base = children_of_kind(record, CursorKind.CXX_BASE_SPECIFIER)
        if name == "RGB":
            return name if has_base else ""
        is_template = pattern is not None or record.kind == CursorKind.CLASS_TEMPLATE
        return name if is_template else ""
    definition = record.get_definition()
    if definition is None:
        return name if name == "Game2D" else ""
    methods = children_of_kind(definition, CursorKind.CXX_METHOD, CursorKind.CONSTRUCTOR)
    known = [member_name(name, method) for method in methods]
    if _HALLMARKS[name] not in known or (name in _SEALED and not all(known)):
        return ""
    return name


def member_name(engine_class: str, method: Cursor) -> str:
    """glsim's name for a method of an engine class, or nothing if a student added it."""
    if method.kind == CursorKind.CONSTRUCTOR:
        copies = method.is_copy_constructor() or method.is_move_constructor()
        known = copies or _shape(method) in METHODS[engine_class][engine_class].split()
        return engine_class if known else ""
    if method.kind == CursorKind.DESTRUCTOR or method.is_default_method():
        return str(method.spelling)
    return _look_up(METHODS[engine_class], method)


def function_name(function: Cursor) -> str:
    """glsim's name for one of the engine's drawing functions, or nothing."""
    return _look_up(FUNCTIONS, function)


def _look_up(table: dict[str, str], function: Cursor) -> str:
    name: str = function.spelling[:1].lower() + function.spelling[1:]
    return name if name in table and _shape(function) in table[name].split() else ""


def _shape(function: Cursor) -> str:
    letters = {"RGB": "c", "Vector3": "c", "Vector2": "v", "string": "s", "char": "s"}
    spellings = (parameter.type.get_canonical().spelling for parameter in parameters(function))
    shape = (next((v for k, v in letters.items() if k in text), "n") for text in spellings)
    return "".join(shape) or "-"
