"""Presses that are written down in advance, as --press takes them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from glsim import keys
from glsim.support.errors import did_you_mean

_CODES = {
    name.removeprefix("GLFW_").removeprefix("KEY_").replace("BUTTON_", ""): code
    for name, code in vars(keys).items()
    if name.startswith("GLFW_") and code >= 0 and not name.endswith("_LAST")
} | {"ESC": keys.GLFW_KEY_ESCAPE}


@dataclass(frozen=True, slots=True)
class ScriptedPress:
    """A key or button that is down from one update to another, both included."""

    code: int
    first: int
    last: int

    @classmethod
    def parse(cls, text: str) -> "ScriptedPress":
        match = re.fullmatch(r"\s*(\w+)@(\d{1,12})(?:-(\d{1,12}))?\s*", str(text))
        if not match:
            raise ValueError(f"'{text}' is not KEY@FRAME or KEY@FIRST-LAST, as in R@120")
        name = match[1].upper().removeprefix("GLFW_").removeprefix("KEY_").replace("BUTTON_", "")
        if name not in _CODES:
            hint = did_you_mean(name, _CODES) or " Use GLFW's names: A, SPACE, LEFT, MOUSE_LEFT."
            raise ValueError(f"there is no key '{match[1]}'.{hint}")
        first, last = int(match[2]), int(match[3] or match[2])
        if last < first:
            raise ValueError(f"'{text}' ends before it starts: put the earlier frame first")
        return cls(_CODES[name], max(first, 1), max(last, 1))


def scripted_changes(script: tuple[ScriptedPress, ...], frame: int) -> Iterator[tuple[int, bool]]:
    """Yield each key that the script sets in this update, the first being 1, and if it is down."""
    for code in {press.code for press in script if press.first <= frame <= press.last + 1}:
        yield code, any(p.code == code and p.first <= frame <= p.last for p in script)
