"""Drawing draw lists with OpenGL 3.3, as instanced quads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import moderngl
import numpy as np

from glsim.drawing.draw_list import OFFSETS, SHAPE, DrawList, Edges
from glsim.drawing.viewport import View
from glsim.render.atlas import Atlas, Pixels
from glsim.render.bands import cut_into_bands
from glsim.render.batches import Batch, Variant, batches
from glsim.render.instances import as_words, faded, simplify
from glsim.render.pictures import place_pictures
from glsim.render.seams import join_seams
from glsim.render.shader_source import EDGES_PER_ROW, shader_source
from glsim.render.strokes import cut_strokes

_PICTURES_UNIT, _EDGES_UNIT = 0, 1


@dataclass(frozen=True, slots=True)
class Layer:
    """A draw list, the view to show it in, and a factor for the alpha of each of its shapes."""

    drawing: DrawList
    view: View
    opacity: float = 1.0


class Renderer:
    """Needs its context to be current at every call."""

    def __init__(self, context: moderngl.Context) -> None:
        self.draw_calls = 0  # in the last frame
        self._context = context
        self._instances = context.buffer(reserve=SHAPE.itemsize, dynamic=True)
        self._variants: dict[Variant, moderngl.VertexArray] = {}
        self._atlas = Atlas(context)
        self._edges: moderngl.Texture | None = None
        self._canvas: moderngl.Framebuffer | None = None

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
        for quads in self._variants.values():
            quads.program.release()
            quads.release()
        self._instances.release()
        self._atlas.release()
        self._release_canvas()
        if self._edges:
            self._edges.release()

    def _draw_layer(self, layer: Layer) -> None:
        drawing, view = layer.drawing, layer.view
        with np.errstate(all="ignore"):  # Far-off shapes may overflow, and tiny ones divide by 0.
            shapes, edges = simplify(faded(drawing.shapes, layer.opacity), drawing.edges, view)
            shapes, edges = join_seams(shapes, edges, drawing.assets, view)
            shapes, edges = cut_strokes(shapes, edges, view)
            shapes, edges = cut_into_bands(shapes, edges, view)
            shapes = place_pictures(shapes, drawing.assets, view, self._atlas)
            if len(edges):
                self._upload_edges(edges)
            for batch in batches(shapes, view):
                self._draw_batch(batch, view)

    def _draw_batch(self, batch: Batch, view: View) -> None:
        quads = self._variants.get(batch.variant) or self._compile(batch.variant)
        uniforms = {
            "u_view": (view.scale, *view.origin),
            "u_size": view.size,
            "u_pixel_ratio": view.pixel_ratio,
            "u_pictures": _PICTURES_UNIT,
            "u_edges": _EDGES_UNIT,
        }
        if batch.texture is not None:
            texture = self._atlas.texture(batch.texture)
            texture.use(_PICTURES_UNIT)
            uniforms["u_texels"] = (*texture.size, 1.0 / texture.width, 1.0 / texture.height)
        for name, value in uniforms.items():
            uniform: Any = quads.program.get(name, None)
            if uniform is not None:
                uniform.value = value
        self._instances.orphan(batch.shapes.nbytes)
        self._instances.write(as_words(batch.shapes))
        corners = 3 if batch.variant.dots else 4
        quads.render(moderngl.TRIANGLE_STRIP, corners, instances=len(batch.shapes))
        self.draw_calls += 1

    def _compile(self, variant: Variant) -> moderngl.VertexArray:
        program = self._context.program(
            vertex_shader=shader_source("shape.vert", variant),
            fragment_shader=shader_source("shape.frag", variant),
        )
        # Each field of a shape is the input `in_<field>`, unless these families never read it.
        layout, names = [], []
        for field in OFFSETS:
            attribute: Any = program.get(f"in_{field}", None)
            if attribute is None:
                layout.append(f"{SHAPE[field].itemsize}x")
            else:
                form = f"{SHAPE[field].itemsize // 4}{SHAPE[field].base.kind}"
                layout.append("4f1" if field.startswith("color") else form)
                names.append(attribute.name)
        content = [(self._instances, " ".join(layout) + "/i", *names)]
        quads = self._variants[variant] = self._context.vertex_array(program, content)
        return quads

    def _upload_edges(self, edges: Edges) -> None:
        rows = -(-len(edges) // EDGES_PER_ROW)
        if self._edges is None or self._edges.height < rows:
            if self._edges:
                self._edges.release()
            self._edges = self._context.texture((EDGES_PER_ROW, rows), 4, dtype="f4")
            self._edges.filter = moderngl.NEAREST, moderngl.NEAREST
        padded = edges.tobytes().ljust(rows * EDGES_PER_ROW * edges[0].nbytes, b"\0")
        self._edges.write(padded, viewport=(0, 0, EDGES_PER_ROW, rows))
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
