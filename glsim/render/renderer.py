"""Drawing draw lists with OpenGL 3.3, as instanced quads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import moderngl
import numpy as np
from pyglm import glm

from glsim.drawing.draw_list import DrawList, Points
from glsim.drawing.viewport import View
from glsim.render.atlas import Atlas, Pixels
from glsim.render.batches import Batch, batches
from glsim.render.instances import INSTANCE
from glsim.render.preparation import prepare
from glsim.render.programs import EDGES_PER_ROW, EVERYTHING, Program, shader_source

_FIELDS = INSTANCE.names or ()
_ATLAS_UNIT, _EDGES_UNIT = 0, 1
_SOFTWARE = re.compile("llvmpipe|softpipe|swiftshader|software|basic render", re.IGNORECASE)
_QUAD = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
_TRIANGLE = [(-1.7321, -1), (1.7321, -1), (0, 2), (0, 2)]  # around the circle inside the quad


@dataclass(frozen=True, slots=True)
class Layer:
    """A draw list, and the view to show it in."""

    drawing: DrawList
    view: View


class Renderer:
    """Draws layers. It needs its context to be current at every call."""

    def __init__(self, context: moderngl.Context, software: bool | None = None) -> None:
        """`software` says whether there is no GPU. By default, the driver's name tells."""
        if software is None:
            software = bool(_SOFTWARE.search(context.info["GL_RENDERER"]))
        self._software = software
        self.draw_calls = 0  # in the last frame
        self._context = context
        self._inputs = {field: context.buffer(reserve=16, dynamic=True) for field in _FIELDS}
        self._programs: dict[Program, moderngl.VertexArray] = {}
        self._atlas = Atlas(context)
        self._edges: moderngl.Texture | None = None
        self._canvas: moderngl.Framebuffer | None = None
        if not software:  # Now, since building a program in mid-game would drop frames.
            self._build(EVERYTHING)

    def draw(self, layers: Sequence[Layer], target: moderngl.Framebuffer | None = None) -> None:
        """Draw on the first layer's background: into `target`, or else out of sight."""
        size = layers[0].view.size
        target = target or self._canvas_of(size)
        target.use()
        target.viewport = target.scissor = (0, 0, *size)
        red, green, blue, _ = (byte / 255.0 for byte in layers[0].drawing.background)
        target.clear(red, green, blue, 1.0)
        self._context.enable_only(moderngl.BLEND)
        self._context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self.draw_calls = 0
        for layer in layers:
            self._draw_layer(layer)
        self._atlas.end_frame()

    def pixels(self, layers: Sequence[Layer]) -> Pixels:
        """Return the picture as rows of RGB, from the top."""
        self.draw(layers)
        width, height = size = layers[0].view.size
        data = self._canvas_of(size).read(components=3, alignment=1)
        return np.frombuffer(data, np.uint8).reshape(height, width, 3)[::-1].copy()

    def release(self) -> None:
        # Left to the garbage collector, a closed window's objects would delete the next one's.
        for array in self._programs.values():
            array.program.release()
            array.release()
        for buffer in self._inputs.values():
            buffer.release()
        self._atlas.release()
        self._release_canvas()
        if self._edges:
            self._edges.release()

    def _draw_layer(self, layer: Layer) -> None:
        quads, edges = prepare(layer.drawing, layer.view, self._atlas)
        if len(edges):
            self._upload_edges(edges)
        if quads.count:
            for batch in batches(quads, self._software):
                self._draw_batch(batch, layer.view)

    def _draw_batch(self, batch: Batch, view: View) -> None:
        array = self._programs.get(batch.program) or self._build(batch.program)
        width, height = view.size
        program: Any = array.program
        program["projection"].write(glm.ortho(0, width, 0, height, -1, 1).to_bytes())
        program["corners"].value = _TRIANGLE if batch.dots else _QUAD
        if batch.texture:
            self._atlas.texture(batch.texture).use(_ATLAS_UNIT)
        for field in array.extra:
            values = np.ascontiguousarray(batch.quads[field][batch.part], INSTANCE[field].base)
            self._inputs[field].orphan(values.nbytes)
            self._inputs[field].write(values)
        corners, count = 3 if batch.dots else 4, batch.part.stop - batch.part.start
        array.render(moderngl.TRIANGLE_STRIP, corners, instances=count)
        self.draw_calls += 1

    def _build(self, which: Program) -> moderngl.VertexArray:
        program: Any = self._context.program(
            vertex_shader=shader_source("vert", which), fragment_shader=shader_source("frag", which)
        )
        for name, unit in (("atlas", _ATLAS_UNIT), ("edge_table", _EDGES_UNIT)):
            if program.get(name, None):
                program[name].value = unit
        fields = [field for field in _FIELDS if program.get(f"in_{field}", None)]
        content = []
        for field in fields:
            size, letter = INSTANCE[field].itemsize, INSTANCE[field].base.kind.replace("c", "f")
            form = "4f1" if field.startswith("color") else f"{size // 4}{letter}"
            content.append((self._inputs[field], f"{form}/i", f"in_{field}"))  # i: per instance
        array = self._programs[which] = self._context.vertex_array(program, content)
        array.extra = fields
        return array

    def _upload_edges(self, ends: Points) -> None:
        rows = -(-len(ends) // (2 * EDGES_PER_ROW))
        if self._edges is None or self._edges.height < rows:
            if self._edges:
                self._edges.release()
            self._edges = self._context.texture((EDGES_PER_ROW, rows), 4, dtype="f4")
            self._edges.filter = moderngl.NEAREST, moderngl.NEAREST
        texels = np.zeros(2 * EDGES_PER_ROW * rows, np.complex64)
        texels[: len(ends)] = ends
        self._edges.write(texels, viewport=(0, 0, EDGES_PER_ROW, rows))
        self._edges.use(_EDGES_UNIT)

    def _canvas_of(self, size: tuple[int, int]) -> moderngl.Framebuffer:
        if self._canvas is None or self._canvas.size != size:
            self._release_canvas()
            self._canvas = self._context.framebuffer([self._context.renderbuffer(size)])
        return self._canvas

    def _release_canvas(self) -> None:
        if self._canvas:
            self._canvas.color_attachments[0].release()
            self._canvas.release()
