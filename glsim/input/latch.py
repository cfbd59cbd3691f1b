"""The snapshot of input that an update reads, and the latch that gathers it from events."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field

Cursor = tuple[float, float]  # logical pixels from the top left

# Changes of one key that may wait for their frames. More would replay long after they were typed.
_MOST_WAITING = 4
_NONE: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Snapshot:
    """GLFW numbers its buttons below its keys, so one set holds both."""

    down: frozenset[int] = _NONE
    went_down: frozenset[int] = _NONE
    came_up: frozenset[int] = _NONE
    wheel: float = 0.0
    text: str = ""
    cursor: Cursor = (0.0, 0.0)
    window_size: tuple[int, int] | None = None
    sliders: Mapping[str, float] = field(default_factory=dict)  # the ones that the user has set
    buttons: frozenset[str] = frozenset()  # the ones among the sliders that were just clicked


class Latch:
    """Gives every press and every release a frame of its own, however close they came."""

    def __init__(self) -> None:
        self.wheel, self.text = 0.0, ""  # since the last snapshot
        self.buttons: frozenset[str] = frozenset()  # likewise
        self._down = _NONE
        self._last = Snapshot()
        self._waiting: dict[int, deque[tuple[bool, Cursor | None]]] = {}

    def change(self, code: int, down: bool, cursor: Cursor | None = None) -> bool:
        """Return whether it is a change. A click's frame sees the `cursor` that it was made at."""
        waiting = self._waiting.setdefault(code, deque())
        if down == (waiting[-1][0] if waiting else code in self._down):
            return False
        if len(waiting) < _MOST_WAITING:
            waiting.append((down, cursor))
        else:
            waiting.pop()  # It cancels the change before it.
        return True

    def forget_taps(self) -> None:
        """Keep only what leads to each key's real state."""
        for waiting in self._waiting.values():
            while len(waiting) >= 2:
                waiting.pop()
                waiting.pop()

    def snapshot(
        self, cursor: Cursor, window_size: tuple[int, int], sliders: Mapping[str, float]
    ) -> Snapshot:
        changes = {code: waiting.popleft() for code, waiting in self._waiting.items() if waiting}
        went_down = came_up = _NONE
        if changes:
            went_down = frozenset(code for code, (down, _) in changes.items() if down)
            came_up = frozenset(changes) - went_down
            cursor = next((place for _, place in changes.values() if place), cursor)
            self._down = (self._down | went_down) - came_up
        snapshot = Snapshot(
            self._down,
            went_down,
            came_up,
            self.wheel,
            self.text,
            cursor,
            window_size,
            sliders,
            self.buttons,
        )
        self.wheel, self.text, self.buttons = 0.0, "", frozenset()
        if snapshot != self._last:  # Frames that are kept share one while nothing changes.
            self._last = snapshot
        return self._last
