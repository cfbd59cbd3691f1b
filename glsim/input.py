"""Keys and mouse buttons: events in, one snapshot per frame out."""

import re
from collections import deque
from dataclasses import dataclass

from glsim import keys
from glsim.errors import did_you_mean

Cursor = tuple[float, float]  # logical pixels from the top left

# Changes of one key that may wait for their frames. More would replay long after they were typed.
_MOST_WAITING = 4

_CODES = {
    name.removeprefix("GLFW_").removeprefix("KEY_").replace("BUTTON_", ""): code
    for name, code in vars(keys).items()
    if name.startswith("GLFW_") and code >= 0 and not name.endswith("_LAST")
} | {"ESC": keys.GLFW_KEY_ESCAPE}


@dataclass(frozen=True, slots=True)
class Snapshot:
    """GLFW numbers its buttons below its keys, so one set holds both."""

    down: frozenset[int] = frozenset()
    came_up: frozenset[int] = frozenset()
    cursor: Cursor = (0.0, 0.0)
    window_size: tuple[int, int] | None = None


class Latch:
    """Gives every press and every release a frame of its own, however close they came."""

    def __init__(self) -> None:
        self._down: frozenset[int] = frozenset()
        self._waiting: dict[int, deque[tuple[bool, Cursor | None]]] = {}

    def change(self, code: int, down: bool, cursor: Cursor | None = None) -> None:
        """`cursor` is where a click was made, which its frame sees though the mouse moves on."""
        waiting = self._waiting.setdefault(code, deque())
        if down == (waiting[-1][0] if waiting else code in self._down):
            return
        if len(waiting) < _MOST_WAITING:
            waiting.append((down, cursor))
        else:
            waiting.pop()  # It cancels the change before it.

    def forget_taps(self) -> None:
        """Keep only what leads to each key's real state."""
        for waiting in self._waiting.values():
            while len(waiting) >= 2:
                waiting.pop()
                waiting.pop()

    def snapshot(self, cursor: Cursor, window_size: tuple[int, int]) -> Snapshot:
        changes = {code: waiting.popleft() for code, waiting in self._waiting.items() if waiting}
        came_up = frozenset(code for code, (down, _) in changes.items() if not down)
        cursor = next((place for _, place in changes.values() if place), cursor)
        self._down = self._down.union(changes) - came_up
        return Snapshot(self._down, came_up, cursor, window_size)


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


def play_script(script: tuple[ScriptedPress, ...], frame: int, latch: Latch) -> None:
    """Feed the latch the scripted changes for this update, the first being 1."""
    for code in {press.code for press in script if press.first <= frame <= press.last + 1}:
        held = any(press.code == code and press.first <= frame <= press.last for press in script)
        latch.change(code, held)
