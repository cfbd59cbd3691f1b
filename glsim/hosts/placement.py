"""Where a window must lie, and how large it may be, to show whole on a monitor."""

import functools
import sys
import threading
import time
from typing import Any, NamedTuple

import glfw

from glsim.drawing.viewport import Size, View
from glsim.frame.simulation import WindowSettings

# Wayland tells of neither panels nor title bars, so this much height is left free for them.
_WAYLAND_MARGIN = 96
_SECONDS_TO_RESIZE = 0.5  # A window manager may also refuse.


class Rectangle(NamedTuple):
    """A part of the desktop, in GLFW's screen coordinates: y runs down."""

    left: int
    top: int
    width: int
    height: int

    def inset(self, left: int, top: int, right: int, bottom: int) -> "Rectangle":
        width, height = self.width - left - right, self.height - top - bottom
        return Rectangle(self.left + left, self.top + top, max(width, 1), max(height, 1))

    def shared_area(self, other: "Rectangle") -> int:
        left, top = max(self.left, other.left), max(self.top, other.top)
        right = min(self.left + self.width, other.left + other.width)
        bottom = min(self.top + self.height, other.top + other.height)
        return max(right - left, 0) * max(bottom - top, 0)


def fitted(window: Rectangle, room: Rectangle) -> Rectangle:
    """Return the window if it lies in the room. Or else centre it, shrunk in shape if need be."""
    if window.shared_area(room) == window.width * window.height:
        return window
    scale = min(room.width / window.width, room.height / window.height, 1.0)
    width, height = max(round(window.width * scale), 1), max(round(window.height * scale), 1)
    left, top = room.left + (room.width - width) // 2, room.top + (room.height - height) // 2
    return Rectangle(left, top, width, height)


def chosen_monitor(settings: WindowSettings) -> Any:
    monitors = glfw.get_monitors()
    if 0 <= settings.display < len(monitors):
        return monitors[settings.display]
    return glfw.get_primary_monitor()


def present_monitor(handle: Any) -> Any:
    """The one that holds most of the window, or None if there is none."""
    window = _rectangle_of(handle)
    return max(
        glfw.get_monitors(),
        key=lambda monitor: window.shared_area(_work_area(monitor)),
        default=None,
    )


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


def units_per_pixel(handle: Any) -> float:
    """GLFW's screen coordinates per logical pixel: the scaling on Windows and X11, 1 on macOS."""
    width, pixels = glfw.get_window_size(handle)[0], glfw.get_framebuffer_size(handle)[0]
    scale: float = glfw.get_window_content_scale(handle)[1] or 1.0
    return scale * width / pixels if width and pixels else scale


def _place_on(monitor: Any, handle: Any, size: Size) -> Rectangle:
    """Where the window and its frame show whole, at that logical size or less."""
    width, height = (max(round(side * units_per_pixel(handle)), 1) for side in size)
    room = _work_area(monitor).inset(*glfw.get_window_frame_size(handle))
    return fitted(Rectangle(*glfw.get_window_pos(handle), width, height), room)


def _move(handle: Any, place: Rectangle) -> None:
    if place != _rectangle_of(handle):
        glfw.set_window_size(handle, place.width, place.height)
        glfw.set_window_pos(handle, place.left, place.top)
        _wait_for_size(handle, (place.width, place.height))


def fit_on(monitor: Any, handle: Any, size: Size) -> None:
    # Twice, since a window takes on the scaling and the frame of the monitor that it is moved to.
    for _ in range(2):
        _move(handle, _place_on(monitor, handle, size))


def _wait_for_size(handle: Any, size: Size) -> None:
    """A window manager resizes in its own time, but a game's first update must see the result."""
    deadline = time.monotonic() + _SECONDS_TO_RESIZE
    while glfw.get_window_size(handle) != size and time.monotonic() < deadline:
        glfw.wait_events_timeout(0.01)


def fill(monitor: Any, handle: Any) -> None:
    """Make the window full-screen there."""
    mode = glfw.get_video_mode(monitor)
    glfw.set_window_monitor(handle, monitor, 0, 0, *mode.size, mode.refresh_rate)
    _wait_for_size(handle, mode.size)


@functools.cache
def screen_size(settings: WindowSettings) -> Size:
    """The chosen monitor's size in logical pixels, or the settings' own if there is none to ask.

    No window may be open, since this ends by closing GLFW.
    """
    if threading.current_thread() is not threading.main_thread():  # GLFW forbids it.
        return settings.size
    glfw.set_error_callback(lambda _code, _text: None)
    if not glfw.init():
        return settings.size
    try:
        monitor = chosen_monitor(settings)
        if not monitor:
            return settings.size
        # macOS already measures a monitor in logical pixels.
        scale = 1.0 if sys.platform == "darwin" else glfw.get_monitor_content_scale(monitor)[1]
        return View(glfw.get_video_mode(monitor).size, scale).logical_size
    finally:
        glfw.terminate()
