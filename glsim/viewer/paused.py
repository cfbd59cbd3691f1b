"""Looking at a paused program: which frame, through which camera, and the bar that shows it."""

import math
from dataclasses import replace

from glsim.drawing.draw_list import USUAL_VIEW
from glsim.drawing.viewport import Camera, View
from glsim.frame.simulation import Frame
from glsim.input.latch import Cursor
from glsim.overlay.canvas import (
    FAINT_INK,
    HIGHLIGHT,
    LIGHT_INK,
    NIGHT,
    SMALL_TEXT,
    Canvas,
    Rect,
    dot,
    fill,
    width_of,
    write,
)
from glsim.rewind.timeline import Timeline

MIN_ZOOM, MAX_ZOOM = 0.05, 1000.0
BAR_HEIGHT = 52.0

_ZOOM_PER_STEP = 1.25
_GAP = 24.0
_MORE_HINTS = ". Arrows rewind, F3 steps, a click inspects."


def _bar(canvas: Canvas) -> Rect:
    return Rect(0.0, canvas.height - BAR_HEIGHT, canvas.width, BAR_HEIGHT)


def _track(canvas: Canvas) -> Rect:
    return Rect(18.0, canvas.height - 17.0, canvas.width - 36.0, 4.0)


class Paused:
    """One pause: the frame shown, the zoom, and the sliders that have been dragged."""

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

    def draw_bar(self, canvas: Canvas, view: View, cursor: Cursor, frame: Frame) -> None:
        bar, track, timeline = _bar(canvas), _track(canvas), self._timeline
        behind, held = timeline.last - self.frame_number, timeline.last - timeline.first
        reached = track.width * (1.0 - behind / max(held, 1))
        fill(NIGHT, bar)
        fill(FAINT_INK, track)
        fill(HIGHLIGHT, replace(track, width=reached))
        dot(HIGHLIGHT, track.left + reached, track.top + 0.5 * track.height, 6.5)

        state, hint = f"Paused at frame {self.frame_number}", "Enter or F2 plays"
        if behind:
            state += f" of {timeline.last}"
            hint = f"Enter plays from here, F2 from frame {timeline.last}"
        place, y = self._place(view, cursor, frame), bar.top + 16.0
        write(HIGHLIGHT, state, track.left, y)
        # As much as fits, in this order: what the keys do, the cursor's place, more keys.
        left = track.left + width_of(state) + _GAP
        room = track.right - left - width_of(hint, SMALL_TEXT) - _GAP - width_of(place)
        if room > 0.0:
            write(LIGHT_INK, place, track.right, y, align="right")
        if room > width_of(_MORE_HINTS, SMALL_TEXT):
            hint += _MORE_HINTS
        write(LIGHT_INK, hint, left, y, SMALL_TEXT, room=track.right - left)

    def _place(self, view: View, cursor: Cursor, frame: Frame) -> str:
        """Return where the cursor is in the scene's units, to about a tenth of a pixel."""
        scene, zoom = frame.drawing.scene_view or USUAL_VIEW, self._camera.zoom
        x, y = scene.from_usual(*self.in_window(view).world_at(cursor))
        finest = math.floor(math.log10(scene.height / zoom)) - 3
        return (
            f"x {_rounded(x, finest)}    y {_rounded(y, finest)}    zoom {float(f'{zoom:.3g}'):g}"
        )


def _rounded(value: float, finest: int) -> str:
    """Write a number down to the digit for 10 ** finest."""
    if -7 <= finest <= 2:
        return f"{value:.{max(-finest, 0)}f}"
    leading = math.floor(math.log10(abs(value))) if value else finest
    return f"{value:.{min(max(leading - finest, 0), 15)}e}"
