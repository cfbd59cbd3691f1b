"""Deciding whether a key, click or scroll is for the viewer's tools, the runner or the game."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import partial

from glsim import keys
from glsim.drawing.viewport import View
from glsim.hosts.window import Event, Press, Scroll
from glsim.input.latch import Cursor
from glsim.overlay.canvas import Canvas
from glsim.overlay.slider_panels import slider_at
from glsim.viewer.viewer import Viewer


class Request(Enum):
    """What the viewer asks of the loop, each by its key."""

    QUIT = keys.GLFW_KEY_ESCAPE
    PAUSE = keys.GLFW_KEY_F2
    GO_ON = keys.GLFW_KEY_ENTER  # only while paused
    STEP = keys.GLFW_KEY_F3
    RESTART = keys.GLFW_KEY_F5
    SLOWER = keys.GLFW_KEY_F6
    FASTER = keys.GLFW_KEY_F7
    SCREENSHOT = keys.GLFW_KEY_F8
    RECORD = keys.GLFW_KEY_F9


@dataclass(frozen=True, slots=True)
class Click:
    """On the paused picture: a request to say what drew it there."""

    cursor: Cursor


_REQUESTS = {request.value: request for request in Request} | {
    keys.GLFW_KEY_KP_ENTER: Request.GO_ON
}
_CLICK_REACH = 4.0  # pixels; further is a drag
_REWIND = {
    keys.GLFW_KEY_LEFT: -1,
    keys.GLFW_KEY_RIGHT: 1,
    keys.GLFW_KEY_DOWN: -60,
    keys.GLFW_KEY_UP: 60,
}


class Controls:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._drag: Callable[[View, Cursor], None] | None = None
        self._clicked_at: Cursor | None = None

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    def requests(
        self, events: deque[Event], view: View, cursor: Cursor
    ) -> Iterator[Request | Click | Event]:
        """Work the viewer's own tools. Yield what the loop must do, and the game's events."""
        while events:
            event, paused = events.popleft(), self._viewer.paused
            if isinstance(event, Press):
                yield from self._pressed(event, view) if event.down else self._let_go(event, view)
            elif not paused:
                yield event
            elif isinstance(event, Scroll):
                paused.zoom(event.steps, view, event.cursor)
        if self._drag:
            self._drag(view, cursor)

    def _pressed(self, event: Press, view: View) -> Iterator[Request | Press]:
        paused, request = self._viewer.paused, _REQUESTS.get(event.code)
        # A game that takes these keys still lends the F-keys with Shift, and all while paused.
        lent = paused or (event.shift and request is not Request.QUIT)
        if paused and event.code in _REWIND:
            paused.move(_REWIND[event.code])
        elif not (self._viewer.simulation.viewer_keys or lent or event.click):
            yield event
        elif event.repeat and request is not Request.STEP:
            return
        elif request and (paused or request is not Request.GO_ON):
            yield request
        elif event.code == keys.GLFW_KEY_F1:
            self._viewer.help_shown = not self._viewer.help_shown
        elif event.code == keys.GLFW_KEY_F4 and (self._viewer.ghost or paused):
            self._viewer.clear()
        elif event.code == keys.GLFW_MOUSE_BUTTON_LEFT and (drag := self._grab(view, event.cursor)):
            self._drag = drag
        elif not (paused and event.click):
            yield event

    def _let_go(self, event: Press, view: View) -> Iterator[Click | Press]:
        if self._drag and event.code == keys.GLFW_MOUSE_BUTTON_LEFT:
            self._drag(view, event.cursor)
            start, self._drag, self._clicked_at = self._clicked_at, None, None
            if start and self._viewer.paused and math.dist(start, event.cursor) <= _CLICK_REACH:
                yield Click(event.cursor)
        yield event  # Always, or a key that was held when the pause began would stick.

    def _grab(self, view: View, cursor: Cursor) -> Callable[[View, Cursor], None] | None:
        viewer, paused = self._viewer, self._viewer.paused
        if name := slider_at(viewer.frame.sliders, Canvas(view), cursor):
            return partial(viewer.drag_slider, name)
        if paused and paused.on_bar(view, cursor):
            return paused.scrub
        if not paused:
            return None
        self._clicked_at = cursor
        return partial(paused.hold, paused.in_window(view).world_at(cursor))
