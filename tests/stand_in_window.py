"""Becomes sitecustomize.py in a program that tests/player.py runs. It stands in for the window.

Each turn of the loop reports what is on show, waits for the test's events, and runs one update.
"""

import hashlib
import os
import sys
from collections import deque
from importlib.machinery import PathFinder
from multiprocessing.connection import Client


class Window:
    closing, _is_new = False, True

    def __init__(self, settings):
        from glsim.frame.clock import Pacer

        Pacer.due_updates = lambda *_: iter([None])
        Pacer.time_to_spare = lambda _: 0.0
        self.cursor, self._events, self._layers = (0.0, 0.0), deque(), []

    def adopt(self, settings):
        from glsim.drawing.viewport import View

        self.view = View(settings.size)

    def draw(self, layers, wait=False):
        self._layers, self._is_new = layers, True

    def poll(self):
        from glsim.hosts import window
        from glsim.hosts.offscreen import pixels_of

        test.send(self._report())
        while (request := test.recv()) == "pixels":
            test.send(pixels_of(self._layers))
        for kind, *fields in request:
            if kind == "cursor":
                self.cursor = tuple(fields)
            elif kind in ("Press", "Shift"):
                press = window.Press(
                    *fields, repeat=False, shift=kind == "Shift", cursor=self.cursor
                )
                self._events.append(press)
            elif kind == "Scroll":
                self._events.append(window.Scroll(*fields, self.cursor))
            else:
                self._events.append(window.Typed(*fields))
        return self._events

    def _report(self):
        from glsim.drawing.draw_list import TEXT

        texts, (width, height) = [], self.view.size
        for layer in self._layers:
            for shape in layer.drawing.shapes[layer.drawing.shapes["kind"] == TEXT]:
                x, y = shape["origin"]
                place = (width + x * height) / 2, (1 - y) * height / 2
                text = layer.drawing.assets[shape["index"]].text
                texts.append((text, place, int(shape["color"]).to_bytes(4, "little")[:3]))
        scene = self._layers[0].drawing if self._layers else None
        picture = scene and hashlib.md5(scene.records + scene.outlines).hexdigest()
        # After a restart, the first turn has drawn nothing yet.
        is_new = self._is_new and not any(text.startswith("replaying,") for text, *_ in texts)
        self._is_new = False
        return {"texts": texts, "picture": picture, "waiting": len(self._events), "is_new": is_new}

    def take_text(self, wanted):
        pass

    def show(self, wait_for_refresh=True):
        pass

    def close(self):
        pass


class Replacer:
    """Lets glsim import its window as usual, and then takes that class's place."""

    def find_spec(self, name, path, target=None):
        if name != "glsim.hosts.window":
            return None
        spec = PathFinder.find_spec(name, path)
        execute = spec.loader.exec_module

        def execute_and_replace(module):
            execute(module)
            module.Window = Window

        spec.loader.exec_module = execute_and_replace
        return spec


if address := os.environ.pop("GLSIM_TEST_PLAYER", None):  # Not in its child processes.
    test = Client(address)
    sys.meta_path.insert(0, Replacer())
