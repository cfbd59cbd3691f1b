"""The lecture's stopwatch."""

import time


class Timer:
    """Measures real time from its creation, or from start(), to stop()."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Start again from now."""
        self._started = time.perf_counter()
        self._stopped: float | None = None

    start = reset

    def stop(self) -> None:
        """Mark the end. Stopping again moves it."""
        self._stopped = time.perf_counter()

    def getElapsedMilli(self) -> float:
        """Return the milliseconds from start to stop, or to now if it has not been stopped."""
        end = time.perf_counter() if self._stopped is None else self._stopped
        return (end - self._started) * 1000.0

    def stopAndGetElapsedMilli(self) -> float:
        """Stop, and return the milliseconds since the start."""
        self.stop()
        return self.getElapsedMilli()
