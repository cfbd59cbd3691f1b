"""Ctrl-C and its relatives, which end a run but never cut a write short."""

import math
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

# Ctrl-C, kill, a closed terminal, and Ctrl-Break on Windows.
_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
_ECHO_SECONDS = 1.0  # One that comes this soon after another would interrupt the tidying up.


@contextmanager
def _handling(signals: Iterable[int], handler: Callable[[int, object], None]) -> Iterator[None]:
    with ExitStack() as restoring:
        if threading.current_thread() is threading.main_thread():  # Signals reach no other.
            for number in signals:
                restoring.callback(signal.signal, number, signal.signal(number, handler))
        yield


@contextmanager
def interruptible() -> Iterator[None]:
    """Let each signal raise KeyboardInterrupt, unless it is ignored or the program handles it."""
    last = -math.inf

    def interrupt(_number: int, _frame: object) -> None:
        nonlocal last
        if time.monotonic() - last > _ECHO_SECONDS:
            last = time.monotonic()
            raise KeyboardInterrupt

    usual = (signal.SIG_DFL, signal.default_int_handler)
    with _handling([s for s in _SIGNALS if signal.getsignal(s) in usual], interrupt):
        yield


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Run a block to its end. A signal that comes during it takes effect afterwards."""
    waiting: list[int] = []
    handled = [number for number in _SIGNALS if callable(signal.getsignal(number))]
    try:
        with _handling(handled, lambda n, _: waiting.append(n)):
            yield
    finally:
        if waiting:
            signal.raise_signal(waiting[0])
