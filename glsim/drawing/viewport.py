"""Where the world lies on a framebuffer."""

from dataclasses import dataclass
from typing import Any

from glsim.vectors import number

MAX_WINDOW_SIDE = 8192

Size = tuple[int, int]


def checked_size(size: Any) -> Size:
    """Return a window size as ints, or raise if there can be no such window."""
    try:
        width, height = map(number, size)
        fits = all(1 <= side <= MAX_WINDOW_SIDE for side in (width, height))
    except (TypeError, ValueError):
        fits = False
    if not fits:
        raise ValueError(
            f"a window's width and height must be from 1 to {MAX_WINDOW_SIDE} pixels, not {size!r}"
        )
    return int(width), int(height)


@dataclass(frozen=True, slots=True)
class Camera:
    """The world point in the middle of the window, and the enlargement."""

    x: float = 0.0
    y: float = 0.0
    zoom: float = 1.0


@dataclass(frozen=True, slots=True)
class View:
    """A framebuffer's size, and the part of the world that it shows."""

    size: Size  # in the framebuffer's own pixels
    pixel_ratio: float = 1.0
    camera: Camera = Camera()

    @property
    def logical_size(self) -> Size:
        width, height = (max(1, round(side / self.pixel_ratio)) for side in self.size)
        return width, height

    @property
    def middle(self) -> tuple[float, float]:
        """The cursor's place, in logical pixels, at which a game reads (0, 0)."""
        width, height = self.logical_size
        return 0.5 * (width - 1), 0.5 * (height - 1)

    def world_at(self, cursor: tuple[float, float]) -> tuple[float, float]:
        """Return the world point under a cursor given in logical pixels from the top left."""
        x, y = (part * self.pixel_ratio + 0.5 for part in cursor)
        return (x - self.origin[0]) / self.scale, (self.size[1] - y - self.origin[1]) / self.scale

    @property
    def scale(self) -> float:
        """Pixels per world unit."""
        return 0.5 * self.size[1] * self.camera.zoom

    @property
    def origin(self) -> tuple[float, float]:
        """The world's origin, in pixels from the bottom left."""
        return (
            0.5 * self.size[0] - self.camera.x * self.scale,
            0.5 * self.size[1] - self.camera.y * self.scale,
        )
