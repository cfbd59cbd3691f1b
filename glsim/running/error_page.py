"""The window while there is no program to show, since it failed to start."""

import time
from functools import partial

from glsim.frame.clock import TIME_STEP
from glsim.hosts.window import Press, Window
from glsim.keys import GLFW_KEY_ESCAPE, GLFW_KEY_F5
from glsim.overlay.canvas import Canvas
from glsim.running.runner import Runner
from glsim.viewer.pages import draw_error


def show_error(runner: Runner, window: Window, error: str) -> bool:
    """Keep the window open on an error until the user quits. Return True for a restart."""
    remedy = "Save the program" if runner.options.watch else "Mend it, and press F5"
    while not window.closing:
        events = window.poll()
        pressed = {event.code for event in events if isinstance(event, Press) and event.down}
        events.clear()
        if GLFW_KEY_ESCAPE in pressed:
            break
        if GLFW_KEY_F5 in pressed or runner.was_saved():
            return True
        canvas = Canvas(window.view)
        window.draw(
            [canvas.layer(partial(draw_error, canvas, error, f"{remedy} to run it again."))]
        )
        window.show()
        time.sleep(3 * TIME_STEP)
    return False
