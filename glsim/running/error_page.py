"""The window while there is no program to show, since it failed to start."""

import time
from functools import partial

from glsim.frame.clock import TIME_STEP
from glsim.hosts.window import Press, Window
from glsim.keys import GLFW_KEY_ESCAPE, GLFW_KEY_F5
from glsim.overlay.canvas import Canvas
from glsim.running.program import Restart
from glsim.running.runner import Runner
from glsim.viewer.pages import draw_error


def show_error(runner: Runner, window: Window, error: str) -> None:
    """Keep the window open on an error until the user quits or restarts."""
    remedy = "Save the program" if runner.options.watch else "Mend it, and press F5"
    while not window.closing:
        events = window.poll()
        pressed = {event.code for event in events if isinstance(event, Press) and event.down}
        events.clear()
        if GLFW_KEY_ESCAPE in pressed:
            return
        if GLFW_KEY_F5 in pressed or runner.was_saved():
            raise Restart
        canvas = Canvas(window.view)
        window.draw(
            [canvas.layer(partial(draw_error, canvas, error, f"{remedy} to run it again."))]
        )
        window.show()
        time.sleep(3 * TIME_STEP)
