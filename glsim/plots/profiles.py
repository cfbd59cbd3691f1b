"""Curves that are given whole in each frame, as arrays: the shape of a wave, or a spectrum."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glsim.plots.ranges import LARGEST
from glsim.plots.thinning import thin_line, thin_scatter

MAX_PROFILE_POINTS = 1_000_000
PROFILE_BYTES = 64_000_000  # for the past of all of a run's profiles

_PARTS = 1024  # of an evenly spaced line
_MOST_POINTS = 32_768  # of any other line, or of dots
_OVERHEAD = 400  # bytes of Python objects


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    """One frame's points. NaN is a gap."""

    xs: NDArray[np.float64]
    ys: NDArray[np.float64]
    is_function: bool  # x runs one way, as it does not around an orbit.

    @staticmethod
    def of(xs: NDArray[np.float64], ys: NDArray[np.float64], dots: bool) -> "Profile":
        """Return a copy of the points, thinned if they are more than a screen can show."""
        known = (abs(xs) < LARGEST) & (abs(ys) < LARGEST)
        ys = np.where(known, ys, np.nan)
        strides = np.diff(xs[known])
        is_function = bool((strides >= 0.0).all() or (strides <= 0.0).all())
        if dots:
            kept = thin_scatter(xs, ys, _MOST_POINTS)
        else:
            parts = _PARTS if is_function and _is_even(strides) else _MOST_POINTS // 2
            kept = thin_line(np.arange(len(ys), dtype=np.float64), ys, parts)
        return Profile(xs[kept], ys[kept], is_function)


def _is_even(strides: NDArray[np.float64]) -> bool:
    return not len(strides) or bool(abs(strides).max() <= 2.0 * abs(strides).min())


class ProfileHistory:
    """The profiles of recent frames, by curve. When memory runs short, the oldest frames go."""

    def __init__(self, most_frames: int) -> None:
        self._most_frames = most_frames
        self._frames: deque[tuple[dict[str, Profile], int]] = deque()  # with the bytes it added
        self._nbytes = 0

    def add_frame(self, given: dict[str, Profile]) -> None:
        """A curve that is not given stays as it was. What has not changed is stored once."""
        profiles = dict(self._frames[-1][0]) if self._frames else {}
        nbytes = 0
        for name, new in given.items():
            old = profiles.get(name)
            if old is None or not np.array_equal(old.xs, new.xs, equal_nan=True):
                profiles[name] = new
                nbytes += _OVERHEAD + new.xs.nbytes + new.ys.nbytes
            elif not np.array_equal(old.ys, new.ys, equal_nan=True):
                profiles[name] = Profile(old.xs, new.ys, new.is_function)
                nbytes += _OVERHEAD + new.ys.nbytes
        if self._frames and not nbytes:
            profiles = self._frames[-1][0]
        self._frames.append((profiles, nbytes))
        self._nbytes += nbytes
        while len(self._frames) > self._most_frames or (
            self._nbytes > PROFILE_BYTES and len(self._frames) > 1
        ):
            self._nbytes -= self._frames.popleft()[1]

    def holds(self, frames_ago: int) -> bool:
        return 0 <= frames_ago < len(self._frames)

    def get(self, name: str, frames_ago: int) -> Profile | None:
        return self._frames[-1 - frames_ago][0].get(name) if self.holds(frames_ago) else None
