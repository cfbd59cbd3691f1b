"""The window: moderngl-window's glfw backend, with sizes and input taken from GLFW itself."""

import ctypes
import sys
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import glfw
import moderngl
import moderngl_window

from glsim.drawing.viewport import Size, View
from glsim.frame.simulation import WindowSettings
from glsim.hosts import placement
from glsim.hosts.offscreen import this_thread
from glsim.input.latch import Cursor
from glsim.render.renderer import Layer, Renderer
from glsim.support.errors import GlsimError

_IACE_DEFAULT = 0x10  # For ImmAssociateContextEx: give the window its input method back.


@dataclass(frozen=True, slots=True)
class Press:
    """A key or mouse button went down, repeated or came up."""

    code: int
    down: bool
    repeat: bool
    shift: bool
    cursor: Cursor

    @property
    def click(self) -> Cursor | None:
        return self.cursor if self.code <= glfw.MOUSE_BUTTON_LAST else None


@dataclass(frozen=True, slots=True)
class Scroll:
    """The wheel turned by some notches: up is positive."""

    steps: float
    cursor: Cursor


@dataclass(frozen=True, slots=True)
class Typed:
    """Text came from the keyboard or its input method."""

    text: str


Event = Press | Scroll | Typed


class _Loader:
    """Finds OpenGL through GLFW, which works on X11 and Wayland without the -dev packages."""

    def load_opengl_function(self, name: str) -> int:
        return int(glfw.get_proc_address(name) or 0)

    def release(self) -> None:
        """moderngl calls this; the context itself goes with the window."""


def _current_context() -> moderngl.Context:
    moderngl.init_context(_Loader())
    return moderngl.get_context()


def _open(settings: WindowSettings) -> Any:
    complaints: list[Any] = []
    glfw.set_error_callback(lambda _code, text: complaints.append(text))
    if not glfw.init():
        raise GlsimError(
            "there is no display to open a window on. Start a desktop or Xvfb, use "
            "glsim run --headless --frames N, or call animate(game) in a notebook."
        )
    try:
        return moderngl_window.get_window_cls("moderngl_window.context.glfw.Window")(
            title=settings.title,
            gl_version=(3, 3),
            size=settings.size,
            visible=False,
            context_creation_func=_current_context,
        )
    except ValueError as error:
        reason = complaints[0].decode(errors="replace") if complaints else error
        glfw.terminate()
        raise GlsimError(
            f"cannot open an OpenGL 3.3 window ({reason}). Update the graphics "
            "driver (on Debian or Ubuntu, install libgl1 libgl1-mesa-dri), or use --headless."
        ) from None
    finally:
        glfw.set_error_callback(lambda _code, _text: None)  # Wayland refuses harmless requests.


def expected_size(settings: WindowSettings) -> Size:
    """Return the logical size that a full-screen game will have. It takes over an open window."""
    return Window.opened.view.logical_size if Window.opened else placement.screen_size(settings)


class Window:
    """The process's one window: it gathers events, and shows what the renderer draws."""

    opened: ClassVar["Window | None"] = None

    def __init__(self, settings: WindowSettings) -> None:
        self._window = _open(settings)
        self._handle = glfw.get_current_context()
        self._events: deque[Event] = deque()
        self._waits_for_refresh = self._takes_text = True
        self._last_view = View(settings.size)
        self._asked_size = settings.size
        self._pointer: Cursor = (0.0, 0.0)  # in GLFW's window coordinates
        self._renderer = this_thread.window_renderer = Renderer(self._window.ctx)
        # These replace moderngl-window's, which renumber the buttons and act on Esc and F11.
        glfw.set_key_callback(self._handle, lambda _w, key, _s, *rest: self._add(key, *rest))
        glfw.set_mouse_button_callback(self._handle, lambda _w, *rest: self._add(*rest))
        glfw.set_char_callback(self._handle, lambda _w, code: self._events.append(Typed(chr(code))))
        glfw.set_scroll_callback(self._handle, self._scrolled)
        glfw.set_cursor_pos_callback(self._handle, self._moved)
        glfw.set_window_size_callback(self._handle, lambda *_: None)
        self.take_text(False)
        self._place(settings)
        self._pointer = glfw.get_cursor_pos(self._handle)
        Window.opened = self

    def _place(self, settings: WindowSettings) -> None:
        monitor = placement.chosen_monitor(settings)
        if monitor:
            placement.fit_on(monitor, self._handle, settings.size)
        glfw.show_window(self._handle)
        if monitor and settings.full_screen:
            placement.fill(monitor, self._handle)
        elif monitor:  # Only now has the window manager placed it, and surely given it a frame.
            placement.fit_on(monitor, self._handle, settings.size)

    def _add(self, code: int, action: int, modifiers: int) -> None:
        if code != glfw.KEY_UNKNOWN:
            down, repeat = action != glfw.RELEASE, action == glfw.REPEAT
            self._events.append(
                Press(code, down, repeat, bool(modifiers & glfw.MOD_SHIFT), self.cursor)
            )

    def _scrolled(self, _window: object, _across: float, steps: float) -> None:
        self._events.append(Scroll(steps, self.cursor))

    def _moved(self, _window: object, x: float, y: float) -> None:
        self._pointer = (x, y)

    def poll(self) -> deque[Event]:
        """Return what the user has done. Each event waits here until it is taken out."""
        glfw.poll_events()
        # Motion events stop at the window's edge.
        self._pointer = glfw.get_cursor_pos(self._handle)
        return self._events

    def take_text(self, wanted: bool) -> None:
        """Turn Windows' input method on or off: GLFW drops keys while it composes Hangul."""
        if sys.platform == "win32" and wanted != self._takes_text:
            window = ctypes.c_void_p(glfw.get_win32_window(self._handle))
            flags = _IACE_DEFAULT if wanted else 0
            ctypes.windll.imm32.ImmAssociateContextEx(window, None, flags)
        self._takes_text = wanted

    @property
    def closing(self) -> bool:
        return bool(self._window.is_closing)

    @property
    def view(self) -> View:
        """The present size or, while the window is minimised to nothing, the last one."""
        width, height = glfw.get_framebuffer_size(self._handle)
        if width > 0 and height > 0:
            ratio = glfw.get_window_content_scale(self._handle)[1]
            self._last_view = View((width, height), ratio or 1.0)
        return self._last_view

    @property
    def cursor(self) -> Cursor:
        factor = placement.units_per_pixel(self._handle)
        return self._pointer[0] / factor, self._pointer[1] / factor

    def adopt(self, settings: WindowSettings) -> None:
        """Suit the next game. The user's own resizing stands until a game asks for another size."""
        self._window.title = settings.title
        full_screen = settings.full_screen or glfw.get_window_monitor(self._handle)
        resized = settings.size != self._asked_size and not full_screen
        if resized and (monitor := placement.present_monitor(self._handle)):
            placement.fit_on(monitor, self._handle, settings.size)
        self._asked_size = settings.size

    def draw(self, layers: Sequence[Layer], *, wait: bool = False) -> None:
        """Draw the next picture. `wait` returns only when it is done, so that it can be timed."""
        self._renderer.draw(layers, self._window.ctx.screen)
        if wait:
            self._window.ctx.finish()

    def show(self, *, wait_for_refresh: bool = True) -> None:
        if wait_for_refresh != self._waits_for_refresh:
            self._waits_for_refresh = wait_for_refresh
            glfw.swap_interval(int(wait_for_refresh))
        self._window.swap_buffers()

    def close(self) -> None:
        Window.opened = this_thread.window_renderer = None
        self._renderer.release()
        self._window.ctx.release()
        self._window.destroy()
