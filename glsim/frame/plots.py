"""The values that one run has plotted."""

import math
import unicodedata
from array import array

import numpy as np
from numpy.typing import NDArray

from glsim.errors import GlsimError, did_you_mean

MAX_PLOTS = 256
PLOT_HISTORY = 8192  # frames: as far as rewinding reaches, and a graph's width more


class Plots:
    def __init__(self, keep_all: bool = False) -> None:
        self.plotted: dict[str, float] = {}  # in the latest frame
        self.latest = 0  # That frame's number. Each game of a run counts from 1.
        self._keep_all = keep_all
        self._frames_ended = 0  # of all its games
        self._whole: dict[str, array[float]] = {}
        self._history: dict[str, NDArray[np.float64]] = {}

    @property
    def names(self) -> list[str]:
        return list(self._history)

    def begin_frame(self) -> None:
        self.plotted = {}

    def add_point(self, name: str, value: float) -> None:
        if name not in self._history:
            if len(self._history) >= MAX_PLOTS:
                raise ValueError(
                    f"plot: '{name}' is one more than the limit of {MAX_PLOTS}: "
                    "keep each name the same from frame to frame"
                )
            self._history[name] = np.full(PLOT_HISTORY, np.nan)
            if self._keep_all:
                self._whole[name] = array("d", [math.nan]) * self._frames_ended
        self.plotted[name] = value

    def end_frame(self, frame: int) -> None:
        for name, values in self._history.items():
            values[frame % PLOT_HISTORY] = self.plotted.get(name, math.nan)
        for name, whole in self._whole.items():
            whole.append(self.plotted.get(name, math.nan))
        self.latest = frame
        self._frames_ended += 1

    def history(self, name: str, first: int, last: int) -> NDArray[np.float64]:
        """Return the values of those frames, with NaN where there is none."""
        frames = np.arange(first, last + 1)
        if name not in self._history:
            return np.full(len(frames), np.nan)
        held = (self.latest - PLOT_HISTORY < frames) & (frames <= self.latest)
        return np.where(held, self._history[name].take(frames, mode="wrap"), np.nan)

    def whole_history(self, name: str) -> NDArray[np.float64]:
        """Return a value for each frame so far, counting on from game to game as the CSV does."""
        name = unicodedata.normalize("NFC", name)
        if name not in self._whole:
            known = ", ".join(f"'{known}'" for known in self._whole) or "none yet"
            hint = did_you_mean(name, self._whole)
            raise GlsimError(f"there is no plot '{name}'. The plots: {known}.{hint}")
        return np.array(self._whole[name])
