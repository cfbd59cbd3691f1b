"""Deciding whether a key, click or scroll is the viewer's or the game's, and acting on ours."""

from collections.abc import Callable
from functools import partial

from glsim import keys
from glsim.drawing.viewport import View
from glsim.frame.simulation import Simulation
from glsim.hosts.window import Press, Scroll
from glsim.input import Cursor
from glsim.overlay.canvas import Canvas
from glsim.overlay.sliders import drag_slider, slider_at
from glsim.viewer.paused import Paused

_REWIND = {
    keys.GLFW_KEY_LEFT: -1,
    keys.GLFW_KEY_RIGHT: 1,
    keys.GLFW_KEY_DOWN: -60,
    keys.GLFW_KEY_UP: 60,
}
_REPEATING = {keys.GLFW_KEY_F3}


class Controls:
    def __init__(self, simulation: Simulation, commands: dict[int, Callable[[], None]]) -> None:
        self._simulation = simulation
        self._commands = commands
        self._drag: Callable[[View, Cursor], None] | None = None

    def handle(self, event: Press | Scroll, view: View, paused: Paused | None) -> None:
        if isinstance(event, Press):
            self._handle_press(event, view, paused)
        elif paused:
            paused.zoom(event.steps, view, event.cursor)

    def _handle_press(self, event: Press, view: View, paused: Paused | None) -> None:
        click = event.cursor if event.code <= keys.GLFW_MOUSE_BUTTON_LAST else None
        if not event.down:
            if event.code == keys.GLFW_MOUSE_BUTTON_LEFT:
                self.follow(view, event.cursor)
                self._drag = None
            # Always passed on, or a key that was held when the pause began would stick.
            self._simulation.latch.change(event.code, False, click)
        elif event.code in self._commands:
            if not event.repeat or event.code in _REPEATING:
                self._commands[event.code]()
        elif paused and event.code in _REWIND:
            paused.move(_REWIND[event.code])
        elif paused and event.code == keys.GLFW_KEY_G:
            if not event.repeat:
                self._simulation.toggle_grid()
        elif event.code == keys.GLFW_MOUSE_BUTTON_LEFT and self._grab(view, event.cursor, paused):
            self.follow(view, event.cursor)
        elif not event.repeat and not (paused and click):
            self._simulation.latch.change(event.code, True, click)

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    def follow(self, view: View, cursor: Cursor) -> None:
        if self._drag:
            self._drag(view, cursor)

    def _grab(self, view: View, cursor: Cursor, paused: Paused | None) -> bool:
        probes = self._simulation.probes
        if name := slider_at(probes, Canvas(view), cursor):
            self._drag = lambda view, cursor: drag_slider(probes, name, Canvas(view), cursor)
        elif paused and paused.on_bar(view, cursor):
            self._drag = paused.scrub
        elif paused:
            self._drag = partial(paused.hold, paused.through(view).world_at(cursor))
        return self.dragging
