"""The window: moderngl-window's glfw backend, with sizes and input taken from GLFW itself."""

import ctypes
import functools
import sys
import threading
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import glfw
import moderngl
import moderngl_window

from glsim.drawing.viewport import Size, View
from glsim.frame.simulation import WindowSettings
from glsim.hosts.offscreen import this_thread
from glsim.hosts.placement import Rectangle, fitted
from glsim.input.latch import Cursor
from glsim.render.renderer import Layer, Renderer
from glsim.support.errors import GlsimError

# Wayland tells of neither panels nor title bars, so this much height is left free for them.
_WAYLAND_MARGIN = 96
_SECONDS_TO_RESIZE = 0.5  # A window manager may also refuse.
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


def _chosen_monitor(settings: WindowSettings) -> Any:
    monitors = glfw.get_monitors()
    if 0 <= settings.display < len(monitors):
        return monitors[settings.display]
    return glfw.get_primary_monitor()


def _on_wayland() -> bool:
    return bool(glfw.get_platform() == glfw.PLATFORM_WAYLAND)


def _rectangle_of(handle: Any) -> Rectangle:
    return Rectangle(*glfw.get_window_pos(handle), *glfw.get_window_size(handle))


def _work_area(monitor: Any) -> Rectangle:
    """The monitor less its taskbar and panels."""
    area = Rectangle(*glfw.get_monitor_workarea(monitor))
    if not _on_wayland():
        return area
    # There a monitor is measured in real pixels, but a window in logical ones, and at (0, 0).
    scale = glfw.get_monitor_content_scale(monitor)[1]
    return Rectangle(0, 0, int(area.width / scale), int(area.height / scale) - _WAYLAND_MARGIN)


def _units_per_pixel(handle: Any) -> float:
    """GLFW's screen coordinates per logical pixel: the scaling on Windows and X11, 1 on macOS."""
    width, pixels = glfw.get_window_size(handle)[0], glfw.get_framebuffer_size(handle)[0]
    scale: float = glfw.get_window_content_scale(handle)[1] or 1.0
    return scale * width / pixels if width and pixels else scale


def _place_on(monitor: Any, handle: Any, size: Size) -> Rectangle:
    """Where the window and its frame show whole, at that logical size or less."""
    width, height = (max(round(side * _units_per_pixel(handle)), 1) for side in size)
    room = _work_area(monitor).inset(*glfw.get_window_frame_size(handle))
    return fitted(Rectangle(*glfw.get_window_pos(handle), width, height), room)


def _move(handle: Any, place: Rectangle) -> None:
    if place != _rectangle_of(handle):
        glfw.set_window_size(handle, place.width, place.height)
        glfw.set_window_pos(handle, place.left, place.top)
        _wait_for_size(handle, (place.width, place.height))


def _fit_on(monitor: Any, handle: Any, size: Size) -> None:
    # Twice, since a window takes on the scaling and the frame of the monitor that it is moved to.
    for _ in range(2):
        _move(handle, _place_on(monitor, handle, size))


def _wait_for_size(handle: Any, size: Size) -> None:
    """A window manager resizes in its own time, but a game's first update must see the result."""
    deadline = time.monotonic() + _SECONDS_TO_RESIZE
    while glfw.get_window_size(handle) != size and time.monotonic() < deadline:
        glfw.wait_events_timeout(0.01)


def _logical_size(place: Rectangle, handle: Any) -> Size:
    return View((place.width, place.height), _units_per_pixel(handle)).logical_size


def _whole_screen(monitor: Any, handle: Any) -> Size:
    """The logical size of a full-screen window there."""
    units = _units_per_pixel(handle)
    if _on_wayland():
        units = glfw.get_monitor_content_scale(monitor)[1]
    width, height = glfw.get_video_mode(monitor).size
    return round(width / units), round(height / units)


@functools.cache
def _measure(settings: WindowSettings) -> Size:
    """Try the settings on a hidden window: only a window can be asked how thick its frame is."""
    if threading.current_thread() is not threading.main_thread():  # GLFW forbids it.
        return settings.size
    glfw.set_error_callback(lambda _code, _text: None)
    if not glfw.init():
        return settings.size
    try:
        glfw.window_hint(glfw.VISIBLE, False)
        glfw.window_hint(glfw.CLIENT_API, glfw.NO_API)
        handle, monitor = (
            glfw.create_window(*settings.size, "", None, None),
            _chosen_monitor(settings),
        )
        if not (handle and monitor):
            return settings.size
        _fit_on(monitor, handle, settings.size)
        if settings.full_screen:
            return _whole_screen(monitor, handle)
        return _logical_size(_place_on(monitor, handle, settings.size), handle)
    finally:
        glfw.terminate()


def expected_size(settings: WindowSettings) -> Size:
    """Return the logical size that a game's window will have, or its own with no display."""
    return Window.opened.size_for(settings) if Window.opened else _measure(settings)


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
        monitor = _chosen_monitor(settings)
        if monitor:
            _fit_on(monitor, self._handle, settings.size)
        glfw.show_window(self._handle)
        if monitor and settings.full_screen:
            mode = glfw.get_video_mode(monitor)
            glfw.set_window_monitor(self._handle, monitor, 0, 0, *mode.size, mode.refresh_rate)
            _wait_for_size(self._handle, mode.size)
        elif monitor:  # Only now has the window manager placed it, and surely given it a frame.
            _fit_on(monitor, self._handle, settings.size)

    def _present_monitor(self) -> Any:
        window = _rectangle_of(self._handle)
        return max(
            glfw.get_monitors(),
            key=lambda monitor: window.shared_area(_work_area(monitor)),
            default=None,
        )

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
            ctypes.windll.imm32.ImmAssociateContextEx(window, None, _IACE_DEFAULT * wanted)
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
        factor = _units_per_pixel(self._handle)
        return self._pointer[0] / factor, self._pointer[1] / factor

    def _must_resize_for(self, settings: WindowSettings) -> bool:
        """The user's own resizing stands until a game asks for another size."""
        full_screen = settings.full_screen or glfw.get_window_monitor(self._handle)
        return settings.size != self._asked_size and not full_screen

    def size_for(self, settings: WindowSettings) -> Size:
        """Return the logical size that adopt() would leave it with."""
        if self._must_resize_for(settings) and (monitor := self._present_monitor()):
            return _logical_size(_place_on(monitor, self._handle, settings.size), self._handle)
        return self.view.logical_size

    def adopt(self, settings: WindowSettings) -> None:
        """Suit the next game."""
        self._window.title = settings.title
        if self._must_resize_for(settings) and (monitor := self._present_monitor()):
            _fit_on(monitor, self._handle, settings.size)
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
