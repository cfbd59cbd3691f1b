"""A progress bar for a person at a terminal. A log or a pipe gets nothing."""

import math
import sys
import time

_WIDTH = 30
_SECONDS_BETWEEN_REDRAWS = 0.1


class ProgressBar:
    """Shows frames done out of `total`, or only their count if the total is None."""

    def __init__(self, total: int | None) -> None:
        self._total = total
        self._done: int | None = None
        self._drawn_at = -math.inf
        self._visible = sys.stderr is not None and sys.stderr.isatty()  # None under pythonw.

    def update(self, done: int) -> None:
        self._done = done
        if self._visible and time.monotonic() - self._drawn_at >= _SECONDS_BETWEEN_REDRAWS:
            self._drawn_at = time.monotonic()
            self._draw(done, end="")

    def close(self) -> None:
        """Show the last count and end the line. Closing again does nothing."""
        if self._visible and self._done is not None:
            self._draw(self._done, end="\n")
        self._visible = False

    def _draw(self, done: int, end: str) -> None:
        if self._total:
            share = min(done, self._total)
            bar = "#" * (_WIDTH * share // self._total)
            text = f"[{bar:-<{_WIDTH}}] {100 * share // self._total:3}% {done}/{self._total} frames"
        else:
            text = f"frame {done}"
        print(f"\rglsim: {text}", end=end, file=sys.stderr, flush=True)
