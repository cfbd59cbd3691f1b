"""pauseHere(): a breakpoint that pauses the window."""

import sys

from glsim.frame.current import current


def pauseHere(why: object = "") -> None:
    """Pause after this update, and show the calling function's variables as they are now.

    With no window it does nothing.

    Args:
        why: A few words for the panel's title.

    Example:
        if overlap > 0.05:
            pauseHere("deep overlap")
    """
    run = current.run
    if run.pause and run.simulation:
        run.pause(str(why), sys._getframe(1))
