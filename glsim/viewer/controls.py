"""The viewer's keys and mouse. Whatever is not the viewer's goes to the game."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from glsim import keys
from glsim.frame.simulation import Simulation
from glsim.hosts.window import Event, Press, Scroll
from glsim.input.latch import Cursor, Latch
from glsim.overlay.canvas import Canvas
from glsim.overlay.plot_panels import frame_at, graph_at
from glsim.overlay.slider_panels import button_at, slider_at, value_at
from glsim.rewind.replay import Afresh
from glsim.support.errors import GlsimError
from glsim.viewer.viewer import Viewer

_CLICK_REACH = 4.0  # pixels; further is a drag
_MODIFIERS = range(keys.GLFW_KEY_LEFT_SHIFT, keys.GLFW_KEY_RIGHT_SUPER + 1)

HELP = (
    ("F1", "show or hide this help"),
    ("F2", "pause or play"),
    ("F3", "step one frame"),
    ("F4", "clear the ghost of the old run, and the inspector"),
    ("F5", "restart the program"),
    ("F6, F7", "slower, faster"),
    ("F8", "save a screenshot"),
    ("F9", "start or stop recording a GIF"),
    ("F10", "hide or show the graphs and sliders"),
    ("G", "show or hide the grid"),
    ("Tab", "the next example"),
    ("Esc", "quit"),
    ("Left, Right", "while paused: a frame back or forward"),
    ("Down, Up", "while paused: a second back or forward"),
    ("Wheel, drag", "while paused: zoom and pan, or drag the timeline"),
    ("Enter", "while paused: play on from the frame shown"),
    ("Click", "while paused: what drew this, and what it holds"),
)


class GameInput(Protocol):
    """Where the game's own keys and text go."""

    latch: Latch

    def press(
        self, simulation: Simulation, code: int, down: bool, cursor: Cursor | None
    ) -> None: ...
    def type_text(self, text: str) -> None: ...


@dataclass(frozen=True, slots=True)
class _Action:
    """What a key does."""

    do: Callable[[], object]
    only_paused: bool = False
    repeats: bool = False
    shared: bool = False  # The game gets the key too.


class Controls:
    """Reads the window's events, one by one and in order."""

    def __init__(self, viewer: Viewer, game: GameInput) -> None:
        self._viewer, self._playback, self._game = viewer, viewer.playback, game
        self.cursor = viewer.window.cursor  # The game's: it stands still while a slider is dragged.
        self._drag: Callable[[Cursor], None] | None = None
        self._clicked_at: Cursor | None = None
        playback = self._playback
        self._actions = {
            keys.GLFW_KEY_ESCAPE: _Action(playback.quit),
            keys.GLFW_KEY_F1: _Action(self._toggle_help),
            keys.GLFW_KEY_F2: _Action(playback.toggle_pause),
            keys.GLFW_KEY_F3: _Action(playback.step, repeats=True),
            keys.GLFW_KEY_F4: _Action(playback.clear),
            keys.GLFW_KEY_F5: _Action(partial(self._restart, Afresh.SAME_PROGRAM)),
            keys.GLFW_KEY_F6: _Action(partial(viewer.change_speed, 0.5)),
            keys.GLFW_KEY_F7: _Action(partial(viewer.change_speed, 2.0)),
            keys.GLFW_KEY_F8: _Action(viewer.save_screenshot),
            keys.GLFW_KEY_F9: _Action(viewer.toggle_recording),
            keys.GLFW_KEY_F10: _Action(viewer.toggle_panels, shared=True),
            keys.GLFW_KEY_ENTER: _Action(playback.go_on, only_paused=True),
            keys.GLFW_KEY_KP_ENTER: _Action(playback.go_on, only_paused=True),
            keys.GLFW_KEY_LEFT: self._rewinding(-1),
            keys.GLFW_KEY_RIGHT: self._rewinding(1),
            keys.GLFW_KEY_DOWN: self._rewinding(-60),
            keys.GLFW_KEY_UP: self._rewinding(60),
        }
        if viewer.program and viewer.program.has_next_example:
            self._actions[keys.GLFW_KEY_TAB] = _Action(partial(self._restart, Afresh.NEXT_EXAMPLE))

    def read_input(self, *, saved: bool = False) -> None:
        """Stop at an event that the loop must act on. The later ones wait in the window."""
        playback, window = self._playback, self._viewer.window
        events = window.poll()
        try:
            if saved:
                playback.reload()
            while events and not (playback.step_wanted or playback.restart or playback.quitting):
                self._handle(events.popleft())
        except GlsimError as error:  # A key that cannot do its job says why.
            self._viewer.notices.announce(str(error))
        if self._drag:
            self._drag(window.cursor)
        else:
            self.cursor = window.cursor

    def takes_escape(self) -> bool:
        """During a replay, say whether Esc was pressed. Other keys wait for its end."""
        events = self._viewer.window.poll()
        escapes = [e for e in events if isinstance(e, Press) and e.code == keys.GLFW_KEY_ESCAPE]
        for escape in escapes:
            events.remove(escape)
        return any(escape.down for escape in escapes)

    def _handle(self, event: Event) -> None:
        if isinstance(event, Press):
            if not event.down:
                self._let_go(event)
            elif event.click:
                self._mouse_down(event)
            else:
                self._key_down(event)
        elif isinstance(event, Scroll):
            self._scroll(event)
        elif not self._playback.paused:
            self._game.type_text(event.text)

    def _key_down(self, event: Press) -> None:
        paused, action = self._playback.paused, self._actions.get(event.code)
        # A game that takes the viewer's keys still lends the F-keys with Shift, and all in a pause.
        lent = event.shift and event.code != keys.GLFW_KEY_ESCAPE
        is_ours = self._playback.simulation.viewer_keys or lent
        if action and (paused or (is_ours and not action.only_paused)):
            if action.repeats or not event.repeat:
                action.do()
            if action.shared:
                self._game.press(self._playback.simulation, event.code, True, None)
        elif event.repeat:
            if not paused:
                self._game.latch.repeat(event.code)
        else:
            self._game.press(self._playback.simulation, event.code, True, None)
            if paused and event.code != keys.GLFW_KEY_G and event.code not in _MODIFIERS:
                self._viewer.notices.show("The game is paused. F2 plays, and F3 steps one frame.")

    def _rewinding(self, frames: int) -> _Action:
        def move() -> None:
            assert self._playback.paused
            self._playback.paused.move(frames)

        return _Action(move, only_paused=True, repeats=True)

    def _restart(self, how: Afresh) -> None:
        self._playback.start_afresh(how)
        self._viewer.stop_recording()

    def _toggle_help(self) -> None:
        rows = [row for row in HELP if row[0] != "Tab" or keys.GLFW_KEY_TAB in self._actions]
        self._viewer.help = [] if self._viewer.help else rows

    def _scroll(self, event: Scroll) -> None:
        playback, view = self._playback, self._viewer.window.view
        if not playback.paused:
            self._game.latch.wheel += event.steps
        elif playback.inspector_panel.holds(Canvas(view), event.cursor):
            playback.inspector_panel.scroll(event.steps)
        else:
            playback.paused.zoom(event.steps, view, event.cursor)

    def _mouse_down(self, event: Press) -> None:
        playback, paused, view = self._playback, self._playback.paused, self._viewer.window.view
        canvas, cursor = Canvas(view), event.cursor
        if event.code != keys.GLFW_MOUSE_BUTTON_LEFT:
            if not paused:
                self._game.press(playback.simulation, event.code, True, cursor)
        elif paused and playback.inspector_panel.holds(canvas, cursor):
            index = playback.simulation.index
            playback.inspector_panel.click(canvas, cursor, index, playback.timeline)
        elif paused and paused.on_bar(view, cursor):
            self._drag = lambda cursor: paused.scrub(self._viewer.window.view, cursor)
        elif self._click_on_a_panel(canvas, cursor):
            return
        elif paused:
            held, self._clicked_at = paused.in_window(view).world_at(cursor), cursor
            self._drag = lambda cursor: paused.hold(held, self._viewer.window.view, cursor)
        else:
            self._game.press(playback.simulation, event.code, True, cursor)

    def _click_on_a_panel(self, canvas: Canvas, cursor: Cursor) -> bool:
        playback, panels = self._playback, self._playback.panels
        sliders, plots = playback.frame_to_draw.sliders, playback.run.plots
        if panels.hidden:
            return False
        if name := slider_at(sliders, canvas, cursor):
            self._drag = lambda at: playback.move_slider(name, value_at(sliders, name, canvas, at))
        elif clicked := button_at(sliders, canvas, cursor):
            self._game.latch.buttons |= {clicked}
        elif graph := graph_at(plots, canvas, panels, cursor):
            ghost = playback.ghost.plots if playback.ghost else None
            shown, latest = playback.frame.number, playback.timeline.last
            frame = frame_at(plots, canvas, shown, latest, ghost, panels, cursor)
            if playback.paused and frame is not None:
                playback.paused.move(frame - shown)
            else:
                panels.toggle_enlarged(graph)
        else:
            return False
        return True

    def _let_go(self, event: Press) -> None:
        playback = self._playback
        if self._drag and event.code == keys.GLFW_MOUSE_BUTTON_LEFT:
            self._drag(event.cursor)
            start, self._drag, self._clicked_at = self._clicked_at, None, None
            if start and playback.paused and math.dist(start, event.cursor) <= _CLICK_REACH:
                view = playback.paused.in_window(self._viewer.window.view)
                playback.choose(view, event.cursor)
        # Always, or a key that was held when the pause began would stick.
        self._game.press(playback.simulation, event.code, False, event.click)
