"""Pixels without a window or a display."""

import functools
import sys
import threading
from collections.abc import Sequence
from typing import Any

import moderngl

from glsim.render.atlas import Pixels
from glsim.render.renderer import Layer, Renderer
from glsim.support.errors import GlsimError


class _OpenWindow(threading.local):
    renderer: Renderer | None = None


open_window = _OpenWindow()  # A thread has one current context, so its window draws everything.


class Offscreen:
    """Its context is current only during a call: one left current kills the next window."""

    def __init__(self) -> None:
        settings: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
        try:
            self.context = moderngl.create_context(330, standalone=True, **settings)
        except Exception as error:  # glcontext raises nothing more exact.
            raise GlsimError(
                f"OpenGL 3.3 is not available ({error}). Update the graphics driver; "
                "on Debian or Ubuntu, install libgl1 libegl1 libgl1-mesa-dri."
            ) from None
        with self.context:
            self.renderer = Renderer(self.context)

    def pixels(self, layers: Sequence[Layer]) -> Pixels:
        with self.context:
            return self.renderer.pixels(layers)


@functools.cache
def offscreen() -> Offscreen:
    """Return the process's one offscreen host, so that shaders are compiled once."""
    return Offscreen()


def pixels_of(layers: Sequence[Layer]) -> Pixels:
    return (open_window.renderer or offscreen()).pixels(layers)
