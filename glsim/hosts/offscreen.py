"""Pixels without a window or a display."""

import ctypes
import sys
import threading
import weakref
from collections.abc import Sequence
from typing import Any

import moderngl

from glsim.render.atlas import Pixels
from glsim.render.renderer import Layer, Renderer
from glsim.support.errors import GlsimError


class Offscreen:
    """An OpenGL context with no window, for the thread that made it.

    It is current only during a call: one left current kills the next window.
    """

    def __init__(self) -> None:
        settings: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
        try:
            self.context = moderngl.create_context(330, standalone=True, **settings)
        except Exception as error:  # glcontext raises nothing more exact.
            raise GlsimError(
                f"OpenGL 3.3 is not available ({error}). Update the graphics driver; "
                "on Debian or Ubuntu, install libgl1 libegl1 libgl1-mesa-dri."
            ) from None
        if sys.platform == "win32":  # It starts current, and each `with` would restore that.
            ctypes.windll.opengl32.wglMakeCurrent(None, None)
        with self.context:
            self.renderer = Renderer(self.context)
        weakref.finalize(self, _release, self.context, threading.get_ident()).atexit = False

    def pixels(self, layers: Sequence[Layer]) -> Pixels:
        with self.context:
            return self.renderer.pixels(layers)


def _release(context: moderngl.Context, owner: int) -> None:
    if threading.get_ident() == owner:  # A forked process drops the other threads' contexts too.
        context.release()


class _ThreadHosts(threading.local):
    """What draws for this thread. On Windows, a context dies with the thread that made it."""

    window_renderer: Renderer | None = None  # Its context is current, so it draws everything.
    offscreen: Offscreen | None = None


this_thread = _ThreadHosts()


def offscreen() -> Offscreen:
    """Return this thread's offscreen host, which is kept so that shaders are compiled once."""
    if this_thread.offscreen is None:
        this_thread.offscreen = Offscreen()
    return this_thread.offscreen


def pixels_of(layers: Sequence[Layer]) -> Pixels:
    return (this_thread.window_renderer or offscreen()).pixels(layers)
