"""Checking the number of a key or button that a program asks about."""

import operator

from glsim import keys
from glsim.support.errors import warn_once

_KEYS = {code for name, code in vars(keys).items() if name.startswith("GLFW_KEY_") and code > 0}
_BUTTONS = range(keys.GLFW_MOUSE_BUTTON_LAST + 1)
_NEVER_DOWN = -1  # As in C++, where a number that is no such key raises nothing.


def whole_number(value: int, expected: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"expected {expected}, not {value!r}") from None


def key_code(key: int) -> int:
    code = whole_number(key, "a key such as GLFW_KEY_R")
    if code in _KEYS:
        return code
    # By topic, since a program may well try every number.
    if code in _BUTTONS:
        warn_once(f"{code} is a mouse button, not a key: use isMouseButtonPressed", "button as key")
    elif ord("a") <= code <= ord("z"):
        hint = f"for ord('{chr(code)}'), write GLFW_KEY_{chr(code).upper()}"
        warn_once(f"there is no key {code}: {hint}", "small letter as key")
    elif code != keys.GLFW_KEY_UNKNOWN:
        warn_once(f"there is no key {code}: use a name such as GLFW_KEY_A", "no such key")
    return _NEVER_DOWN


def button_code(button: int) -> int:
    code = whole_number(button, "a button such as GLFW_MOUSE_BUTTON_LEFT")
    if code in _BUTTONS:
        return code
    hint = "for a key, use isKeyPressed" if code in _KEYS else "use GLFW_MOUSE_BUTTON_LEFT"
    warn_once(f"there is no mouse button {code}: {hint}", "no such button")
    return _NEVER_DOWN
