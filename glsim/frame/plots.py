"""The values that one run has plotted."""

import math

import numpy as np
from numpy.typing import NDArray

MAX_PLOTS = 256
PLOT_HISTORY = 8192  # frames: as far as rewinding reaches, and a graph's width more


class Plots:
    def __init__(self) -> None:
        self.plotted: dict[str, float] = {}  # in the latest frame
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
        self.plotted[name] = value

    def end_frame(self, frame: int) -> None:
        for name, values in self._history.items():
            values[frame % PLOT_HISTORY] = self.plotted.get(name, math.nan)

    def history(self, name: str, first: int, last: int) -> NDArray[np.float64]:
        """Return the values of those frames, with NaN where there is none."""
        return self._history[name].take(np.arange(first, last + 1), mode="wrap")
