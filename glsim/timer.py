"""The lecture's stopwatch."""

import weakref
from typing import Any

from glsim.frame.clock import TIME_STEP
from glsim.frame.current import current
from glsim.frame.journal import Journal


class Timer:
    """Measures the time from its creation, or from start(), to stop().

    It stands still while the viewer is paused, and a replay gives it the readings that it had.
    With no window, or in a recording, each frame counts 1/60 s. Within one update it always
    measures real time.

        timer = Timer()
        sum(range(1_000_000))
        print(timer.stopAndGetElapsedMilli())
    """

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Start again from now."""
        journal = current.run.journal
        self._mark(journal, 0.0, journal.seconds_running())
        self._stopped_at: float | None = None

    start = reset

    def stop(self) -> None:
        """Mark the end. Stopping again moves it."""
        self._stopped_at = self._seconds()

    def getElapsedMilli(self) -> float:
        """Return the milliseconds from start to stop, or to now if it has not been stopped."""
        seconds = self._seconds() if self._stopped_at is None else self._stopped_at
        return round(seconds * 1000.0, 6)  # so that sixty frames are 1000 exactly

    def stopAndGetElapsedMilli(self) -> float:
        """Stop, and return the milliseconds since the start."""
        self.stop()
        return self.getElapsedMilli()

    def _mark(self, journal: Journal, seconds: float, clock: float) -> None:
        """Note what it showed, and the clock, at its first reading in this update."""
        self._journal = weakref.ref(journal)
        self._update, self._was_fixed = journal.updates, journal.update_is_fixed
        self._shown, self._clock = seconds, clock

    def _seconds(self) -> float:
        run, journal = current.run, self._journal()
        if journal is None or (run.simulation and journal is not run.journal):
            # It was made before this run, as in Headless(Game()), and counts from its start.
            self._journal, journal = weakref.ref(run.journal), run.journal
            self._update, self._was_fixed, self._clock = 0, journal.update_is_fixed, 0.0
        clock, frames = journal.seconds_running(), journal.updates - self._update
        if frames and self._was_fixed and journal.update_is_fixed:
            seconds = self._shown + frames * TIME_STEP
        else:
            seconds = self._shown + clock - self._clock
        if frames:
            self._mark(journal, seconds, clock)
        return seconds

    def __getstate__(self) -> dict[str, Any]:
        """A clock means nothing to another run, so a pickle holds only the time so far."""
        ours = vars(Timer())
        own = {name: value for name, value in vars(self).items() if name not in ours}
        return {**own, "_started": 0.0, "_stopped": self._stopped_at, "_running": self._seconds()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        own = dict(state)
        started, stopped = own.pop("_started"), own.pop("_stopped")
        Timer.reset(self)
        self._shown = own.pop("_running", 0.0)
        self._stopped_at = None if stopped is None else stopped - started
        vars(self).update(own)
