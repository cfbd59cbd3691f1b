"""Saying where NaN or inf came from, when it first reaches a shape."""

import gc
import linecache
import sys
from collections import deque
from collections.abc import Callable
from types import ModuleType

import numpy as np

from glsim.frame.simulation import Frame
from glsim.support.errors import tell
from glsim.support.stack import nearest_program_frame, place_of
from glsim.vectors import vec2

ShapeWatcher = Callable[[int, int], None]  # is told how many shapes come, and how many to a row

_FAR = 1e6  # screens. No scene that anyone means to draw reaches there.
_HUGE = 1e100  # No quantity in SI units is as large.
_MOST_OBJECTS = 50_000
_RECENT_FRAMES = 10  # A velocity's NaN needs a frame or two to reach a position.


class NonFiniteReport:
    """Does nothing until a vector is divided by zero, or a frame has dropped a shape."""

    def __init__(self) -> None:
        self.message = ""
        self._division: tuple[int, str] | None = None  # the first of the latest: frame and place
        self._last_division = 0
        # Set while the next update is watched, to find the line that draws the shape.
        self._first_frame, self._grew = 0, False
        self._places: list[tuple[int, str]] = []  # how many shapes each call drew, and where

    def note_division(self, frame_number: int) -> None:
        if self.message:
            return
        if not self._division or frame_number - self._last_division > _RECENT_FRAMES:
            self._division = frame_number, _calling_line()
        self._last_division = frame_number

    def watcher_beside(self, other: ShapeWatcher | None) -> ShapeWatcher | None:
        if self.message or not self._first_frame:
            return other

        def watch(count: int, per_row: int) -> None:
            self._places.append((count, _calling_line()))
            if other:
                other(count, per_row)

        return watch

    def check(self, before: Frame, frame: Frame, game: object) -> None:
        if self.message:
            return
        if self._first_frame:
            self._report(self._drawn_at(frame), self._other_cause())
        elif frame.drawing.dropped:
            self._first_frame = frame.number
            divided = self._divided(frame)
            self._grew = before.drawing.reach() > _FAR or _has_overflowed(game, divided)
            if self._division and divided and not self._grew:
                number, place = self._division
                self._report("", f"A vector was divided by zero in frame {number}, at {place}")

    def finish(self) -> None:
        """The run is over, so there will be no next update to watch."""
        if self._first_frame and not self.message:
            self._report("", self._other_cause())

    def _divided(self, frame: Frame) -> bool:
        return self._division is not None and frame.number - self._last_division <= _RECENT_FRAMES

    def _drawn_at(self, frame: Frame) -> str:
        drawn, places, self._places = 0, self._places, []
        for count, place in places if frame.drawing.dropped else ():
            drawn += count
            if frame.drawing.dropped[0] < drawn:
                return place
        return ""

    def _other_cause(self) -> str:
        if self._grew:
            return (
                "Its values had been growing without limit, as they do when the time step is too "
                "large or a sign is wrong. Try several smaller steps in each update."
            )
        if self._division:
            number, place = self._division
            return f"A vector was divided by zero earlier, in frame {number}, at {place}"
        return (
            "No value was seen to grow without limit, and no vector was divided by zero. "
            "Go back a frame, click the shape, and then step forward to see which value turns."
        )

    def _report(self, place: str, cause: str) -> None:
        lines = [f"In frame {self._first_frame}, a shape had NaN or inf in it, and was skipped."]
        if place:
            lines.append(f"It is drawn at {place}")
        self.message = "\n".join([*lines, cause])
        tell(f"warning: {self.message}")


def _has_overflowed(game: object, divided: bool) -> bool:
    """Walls keep a ball in view while its velocity overflows, so the picture may show nothing."""
    waiting = deque([game])
    seen: set[int] = set()
    while waiting and len(seen) < _MOST_OBJECTS:
        thing = waiting.popleft()
        kind = type(thing)
        if id(thing) in seen or callable(thing) or kind is ModuleType:
            continue
        seen.add(id(thing))
        if not issubclass(kind, float | vec2 | np.ndarray):
            waiting.extend(gc.get_referents(thing))
        elif (numbers := np.asarray(thing)).dtype.kind == "f":
            sizes = np.abs(numbers, dtype=float)
            if ((sizes > _HUGE) & (sizes < sys.float_info.max)).any():
                return True
            # A lone inf is often a first guess at a minimum, and a division gives inf too.
            if kind is vec2 and not divided and np.isinf(sizes).any():
                return True
    return False


def _calling_line() -> str:
    frame = nearest_program_frame(sys._getframe())
    if not frame:
        return "an unknown line"
    source = linecache.getline(frame.f_code.co_filename, frame.f_lineno).strip()
    place = place_of(frame)
    return f"{place}:  {source}" if source else place
