"""Where a window must lie, and how large it may be, to show whole on a monitor."""

from typing import NamedTuple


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
