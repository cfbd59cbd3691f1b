"""The lecture's stopwatch."""

from glsim.frame.current import current


class Timer:
    """Measures real time from its creation, or from start(), to stop().

    A replay gives it the readings that it had, which `time.time()` cannot have.

        timer = Timer()
        sum(range(1_000_000))
        print(timer.stopAndGetElapsedMilli())
    """

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Start again from now."""
        self._started = current.run.journal.now()
        self._stopped: float | None = None

    start = reset

    def stop(self) -> None:
        """Mark the end. Stopping again moves it."""
        self._stopped = current.run.journal.now()

    def getElapsedMilli(self) -> float:
        """Return the milliseconds from start to stop, or to now if it has not been stopped."""
        end = current.run.journal.now() if self._stopped is None else self._stopped
        return (end - self._started) * 1000.0

    def stopAndGetElapsedMilli(self) -> float:
        """Stop, and return the milliseconds since the start."""
        self.stop()
        return self.getElapsedMilli()
