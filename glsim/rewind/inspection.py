"""Which line and which object drew each shape of a frame, found by tracing that frame's update."""

import linecache
import sys
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

from glsim.drawing import pen
from glsim.frame.simulation import Frame
from glsim.frame.stack import is_the_programs
from glsim.rewind.summaries import is_data, members_of, summary

Rows = dict[str, str]


@dataclass(frozen=True, slots=True)
class Finding:
    """What the inspector's panel says."""

    title: str
    notes: list[str]
    members: Rows
    variables: Rows
    on_the_right: bool = False


@dataclass(frozen=True, slots=True)
class _Stroke:
    """The shapes that one line drew at one time."""

    end: int  # how many shapes the frame had afterwards
    file: str
    line: int
    owner: str
    members: Rows
    variables: dict[str, Any]


class Inspection:
    def __init__(self, game: object) -> None:
        self._game = game
        self._strokes: list[_Stroke] = []
        self._members: dict[int, tuple[object, Rows]] = {}  # by id; the object keeps it its own
        self._seen = 0
        self._latest: tuple[FrameType, int] | None = None  # the program's line that is running

    @contextmanager
    def watching(self) -> Iterator[None]:
        outer = sys.gettrace()
        sys.settrace(self._trace)
        try:
            yield
        finally:
            sys.settrace(outer)

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "call" and not is_the_programs(frame):
            return None
        if self._latest and pen.pen.in_frame and pen.pen.count > self._seen:
            self._note(*self._latest)
        running = _caller(frame) if event == "return" else frame
        self._latest = (running, running.f_lineno) if running else None
        return self._trace

    def _note(self, frame: FrameType, line: int) -> None:
        self._seen = pen.pen.count
        owner = self._owner(frame)
        if id(owner) not in self._members:  # Now, since it may move after it has drawn itself.
            self._members[id(owner)] = owner, _summarised(members_of(owner))
        variables = {name: value for name, value in frame.f_locals.items() if value is not owner}
        members, file = self._members[id(owner)][1], frame.f_code.co_filename
        self._strokes.append(
            _Stroke(self._seen, file, line, type(owner).__name__, members, variables)
        )

    def _owner(self, frame: FrameType | None) -> object:
        """Return the `self` of that function or, for a plain one, of the nearest that called it."""
        while frame and "self" not in frame.f_locals:
            frame = _caller(frame)
        return frame.f_locals["self"] if frame else self._game

    def finish(self, frame: Frame, parted_at: int | None) -> None:
        self.frame, self._latest = frame, None
        self._games_members = _summarised(members_of(self._game))
        parted = f"The replay parted from the run at frame {parted_at}: these may differ."
        self._warnings = [parted] if parted_at else []

    def finding(self, shape: int | None) -> Finding:
        """Say what drew the shape of that index, or for None, what the game holds."""
        for dropped in self.frame.drawing.dropped:
            if shape is not None and dropped <= shape:
                shape += 1
        when = f" at frame {self.frame.number}"
        index = bisect_right(self._strokes, shape or 0, key=lambda stroke: stroke.end)
        if shape is None or index == len(self._strokes):
            return Finding(
                type(self._game).__name__ + when, self._warnings, self._games_members, {}
            )
        stroke = self._strokes[index]
        place = f"{Path(stroke.file).name}, line {stroke.line}"
        first = self._strokes[index - 1].end if index else 0
        if stroke.end - first > 1:
            place += f": shape {shape - first} of {stroke.end - first:,}, counted from 0"
        source = linecache.getline(stroke.file, stroke.line).strip()
        variables = _summarised(
            {n: value for n, value in stroke.variables.items() if is_data(value)}
        )
        return Finding(
            stroke.owner + when, [*self._warnings, place, source], stroke.members, variables
        )


def _summarised(values: dict[str, Any]) -> Rows:
    return {str(name): summary(value) for name, value in values.items()}


def _caller(frame: FrameType) -> FrameType | None:
    """Return the program's function that called this one, within the update."""
    caller = frame.f_back
    while caller and not is_the_programs(caller):
        if caller.f_globals.get("__name__") == "glsim.frame.simulation":
            return None
        caller = caller.f_back
    return caller
