"""The snapshot of input that an update reads, and the latch that gathers it from events."""

from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass, field

from glsim import keys

Cursor = tuple[float, float]  # logical pixels from the top left

# Changes of one key that may wait for their frames. More would replay long after they were typed.
_MOST_WAITING = 4
_NONE: frozenset[int] = frozenset()

_REPEATING_KEYS = {
    keys.GLFW_KEY_BACKSPACE,
    keys.GLFW_KEY_DELETE,
    keys.GLFW_KEY_LEFT,
    keys.GLFW_KEY_RIGHT,
}
_FOCUS_KEYS = {keys.GLFW_KEY_ENTER, keys.GLFW_KEY_KP_ENTER, keys.GLFW_KEY_TAB}
# What a text box acts on: Esc, Enter, Tab, Backspace, Insert, Delete, arrows, pages, Home and End.
_EDITING_KEYS = {*range(keys.GLFW_KEY_ESCAPE, keys.GLFW_KEY_END + 1), keys.GLFW_KEY_KP_ENTER}


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The input of one update. GLFW numbers its buttons below its keys, so one set holds both."""

    down: frozenset[int] = _NONE
    went_down: frozenset[int] = _NONE
    came_up: frozenset[int] = _NONE
    wheel: float = 0.0
    text: str = ""
    cursor: Cursor = (0.0, 0.0)
    window_size: tuple[int, int] | None = None
    sliders: Mapping[str, float] = field(default_factory=dict)  # the ones that the user has set
    buttons: frozenset[str] = frozenset()  # the ones among the sliders that were just clicked


@dataclass(frozen=True, slots=True)
class _KeyEvent:
    """A key or mouse button went down, repeated or came up."""

    code: int
    down: bool
    cursor: Cursor | None = None
    repeat: bool = False


class Latch:
    """Gives every press and every release a frame of its own, however close they came.

    A snapshot cannot say whether its text came before or after its Backspace, so for a game that
    takes text the two are spread over frames, in order. From a `live` keyboard they never share a
    frame. A script's text may share one with the keys that follow it, as Headless promises.
    """

    def __init__(self, *, live: bool = False) -> None:
        self.text = ""  # typed since the last key event
        self.wheel = 0.0  # since the last snapshot
        self.buttons: frozenset[str] = frozenset()  # likewise
        self._live = live
        self._held: set[int] = set()  # what is really down
        self._down = _NONE  # what the game has been told is down
        self._last = Snapshot()
        # An event waits first for its turn among all, and then behind those of its own key.
        self._events: deque[_KeyEvent | str] = deque()
        self._waiting: defaultdict[int, deque[_KeyEvent]] = defaultdict(deque)

    def change(self, code: int, down: bool, cursor: Cursor | None = None) -> bool:
        """Return whether it is a change. A click's frame sees the `cursor` that it was made at."""
        if down == (code in self._held):
            return False
        self._held ^= {code}
        self._queue_text()
        self._events.append(_KeyEvent(code, down, cursor))
        return True

    def repeat(self, code: int) -> None:
        """Take a held key's auto-repeat, which only a game that takes text will see."""
        event = _KeyEvent(code, down=True, repeat=True)
        # One at a time, or a slow game would go on deleting after the key came up.
        if code in _REPEATING_KEYS and code in self._held and event not in self._events:
            self._queue_text()
            self._events.append(event)

    def forget_taps(self) -> None:
        """Of the keys and buttons, keep only what leads to each one's real state."""
        self._events = deque(event for event in self._events if isinstance(event, str))
        self._waiting.clear()
        for code in self._held ^ self._down:
            self._waiting[code].append(_KeyEvent(code, code in self._held))

    def forget_pending(self) -> None:
        """Drop all that was typed, tapped, scrolled or clicked but not yet given to an update."""
        self._events.clear()
        self.text, self.wheel, self.buttons = "", 0.0, frozenset()
        self.forget_taps()

    def snapshot(
        self,
        cursor: Cursor,
        window_size: tuple[int, int],
        sliders: Mapping[str, float],
        *,
        takes_text: bool = True,
    ) -> Snapshot:
        """Return the next update's input. `takes_text` is False if the game is known not to."""
        text = self._admit_events(takes_text)
        changes = [waiting.popleft() for waiting in self._waiting.values() if waiting]
        went_down = came_up = _NONE
        if changes:
            went_down = frozenset(change.code for change in changes if change.down)
            came_up = frozenset(change.code for change in changes if not change.down)
            cursor = next((change.cursor for change in changes if change.cursor), cursor)
            self._down = (self._down | went_down) - came_up
        snapshot = Snapshot(
            self._down,
            went_down,
            came_up,
            self.wheel,
            text,
            cursor,
            window_size,
            sliders,
            self.buttons,
        )
        self.wheel, self.buttons = 0.0, frozenset()
        if snapshot != self._last:  # Frames that are kept share one while nothing changes.
            self._last = snapshot
        return self._last

    def _queue_text(self) -> None:
        if self.text:
            self._events.append(self.text)
            self.text = ""

    def _admit_events(self, takes_text: bool) -> str:
        """Pass on the events that may share this frame, and return the text among them."""
        self._queue_text()
        text = ""
        while self._events and not self._must_wait(self._events[0], text, takes_text):
            event = self._events.popleft()
            if isinstance(event, str):
                text += event
            elif takes_text or not event.repeat:
                waiting = self._waiting[event.code]
                if len(waiting) < _MOST_WAITING:
                    waiting.append(event)
                else:
                    waiting.pop()  # It cancels the change before it.
        return text

    def _must_wait(self, event: _KeyEvent | str, text: str, takes_text: bool) -> bool:
        """Whether the event's order would be lost if it joined what this frame has so far."""
        edits = [self._waiting[code][0] for code in _EDITING_KEYS if self._waiting.get(code)]
        if not takes_text:  # Enter or Tab may be about to open a text box.
            opening = any(edit.down and edit.code in _FOCUS_KEYS for edit in edits)
            return opening and isinstance(event, str)
        if isinstance(event, str):
            return any(edit.down or self._live for edit in edits)
        if event.code not in _EDITING_KEYS:
            return False
        if self._live:
            return bool(text or edits)
        return bool(self._waiting[event.code])
