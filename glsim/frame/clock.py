"""Sixty updates a second, on any monitor."""

from collections.abc import Callable, Iterator

TIME_STEP = 1.0 / 60.0

# Lateness beyond this is forgiven, so a slow program slows down instead of racing to catch up.
_LONGEST_LAG = 0.1


class Pacer:
    """Says when the next update is due. `now` is the clock, in seconds."""

    def __init__(self, now: Callable[[], float], speed: float = 1.0) -> None:
        self._now = now
        self.speed = speed
        self.restart()

    def restart(self) -> None:
        """Owe nothing for the time that has passed: the next update is due now."""
        self._due_at = self._now()

    def due_updates(self, draw_seconds: float = 0.0) -> Iterator[None]:
        """Yield once for each update that is due, stopping in time to draw and read input."""
        started, count = self._now(), 0
        self._due_at = max(self._due_at, started - _LONGEST_LAG)
        while self._due_at <= started:
            self._due_at += TIME_STEP / self.speed
            yield
            count += 1
            spent = self._now() - started
            # Catching up must not make a game that fits in a frame miss a refresh: it would then
            # owe two updates in every turn, for good.
            one_more = spent / count + draw_seconds
            if one_more <= TIME_STEP:
                spent += one_more
            if spent >= TIME_STEP:
                break

    def time_to_spare(self) -> float:
        """Return the seconds until the next update."""
        return max(0.0, self._due_at - self._now())
