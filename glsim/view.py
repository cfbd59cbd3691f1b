"""Where the world lies on a framebuffer."""

from dataclasses import dataclass

from glsim.vectors import number

MAX_WINDOW_SIDE = 8192

Size = tuple[int, int]


def checked_size(width: float, height: float) -> Size:
    """Return a window size as ints, or raise if there can be no such window."""
    try:
        fits = all(1 <= number(side) <= MAX_WINDOW_SIDE for side in (width, height))
    except TypeError:
        fits = False
    if not fits:
        raise ValueError(
            f"a window's width and height must be from 1 to {MAX_WINDOW_SIDE} pixels, "
            f"not {width!r} and {height!r}"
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
    size: Size  # in the framebuffer's own pixels
    pixel_ratio: float = 1.0
    camera: Camera = Camera()

    @property
    def logical_size(self) -> Size:
        width, height = (max(1, round(side / self.pixel_ratio)) for side in self.size)
        return width, height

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
