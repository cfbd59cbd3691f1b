"""Looking at a paused program: which frame, through which camera, and the bar that shows it."""

from dataclasses import replace

from glsim.drawing.viewport import Camera, View
from glsim.input.latch import Cursor
from glsim.overlay.canvas import (
    FAINT_INK,
    HIGHLIGHT,
    LIGHT_INK,
    NIGHT,
    Canvas,
    Rect,
    dot,
    fill,
    write,
)
from glsim.rewind.timeline import Timeline

# Beyond this, float32 positions would be off by a visible part of a pixel.
MIN_ZOOM, MAX_ZOOM = 0.05, 1000.0
BAR_HEIGHT = 52.0

_ZOOM_PER_STEP = 1.25


def _bar(canvas: Canvas) -> Rect:
    return Rect(0.0, canvas.height - BAR_HEIGHT, canvas.width, BAR_HEIGHT)


def _track(canvas: Canvas) -> Rect:
    return Rect(18.0, canvas.height - 17.0, canvas.width - 36.0, 4.0)


class Paused:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._camera = Camera()
        self.frame_number = timeline.last
        self.moved: dict[str, float] = {}  # the sliders dragged during this pause

    def on(self, timeline: Timeline) -> "Paused":
        """Return the same pause at the end of another timeline."""
        paused = Paused(timeline)
        paused._camera, paused.moved = self._camera, self.moved
        return paused

    def through(self, view: View) -> View:
        return replace(view, camera=self._camera)

    def in_window(self, view: View) -> View:
        """The same, made small enough that the bar hides none of it."""
        camera, hidden = self._camera, min(0.5, BAR_HEIGHT / Canvas(view).height)
        zoom = camera.zoom * (1.0 - hidden)
        return replace(view, camera=Camera(camera.x, camera.y - hidden / zoom, zoom))

    def move(self, frames: int) -> None:
        self.frame_number = self._timeline.at(self.frame_number + frames).number

    def on_bar(self, view: View, cursor: Cursor) -> bool:
        canvas = Canvas(view)
        return _bar(canvas).holds(*canvas.point_of(cursor))

    def scrub(self, view: View, cursor: Cursor) -> None:
        canvas, first = Canvas(view), self._timeline.first
        fraction = _track(canvas).fraction_across(canvas.point_of(cursor)[0])
        self.frame_number = first + round(fraction * (self._timeline.last - first))

    def zoom(self, steps: float, view: View, cursor: Cursor) -> None:
        point = self.in_window(view).world_at(cursor)
        zoom = self._camera.zoom * _ZOOM_PER_STEP ** min(max(steps, -50.0), 50.0)
        self._camera = replace(self._camera, zoom=min(max(zoom, MIN_ZOOM), MAX_ZOOM))
        self.hold(point, view, cursor)

    def hold(self, point: tuple[float, float], view: View, cursor: Cursor) -> None:
        """Pan so that this world point lies under the cursor."""
        (x, y), camera = self.in_window(view).world_at(cursor), self._camera
        self._camera = replace(camera, x=camera.x + point[0] - x, y=camera.y + point[1] - y)

    def draw_bar(self, canvas: Canvas, view: View, cursor: Cursor) -> None:
        bar, track, timeline = _bar(canvas), _track(canvas), self._timeline
        behind, held = timeline.last - self.frame_number, timeline.last - timeline.first
        reached = track.width * (1.0 - behind / max(held, 1))
        fill(NIGHT, bar)
        fill(FAINT_INK, track)
        fill(HIGHLIGHT, replace(track, width=reached))
        dot(HIGHLIGHT, track.left + reached, track.top + 0.5 * track.height, 6.5)

        state = f"Paused at frame {self.frame_number}" + (f" of {timeline.last}" if behind else "")
        write(HIGHLIGHT, state, track.left, bar.top + 16.0)
        if (room := canvas.width - 480.0) > 240.0:
            hint = "Enter goes on, F3 steps, arrows rewind, a click inspects"
            write(LIGHT_INK, hint, 0.5 * canvas.width, bar.top + 16.0, 13.0, "center", room)
        (x, y), zoom = self.in_window(view).world_at(cursor), self._camera.zoom
        digits = 2 + len(str(int(zoom)))
        place = f"x {x:.{digits}f}    y {y:.{digits}f}    zoom {zoom:.3g}".replace("1e+03", "1000")
        write(LIGHT_INK, place, track.right, bar.top + 16.0, align="right")
