"""Cutting polygons with many edges into bands, since each pixel visits every edge it is given."""

import numpy as np

from glsim.drawing.draw_list import POLYGON, TRANSFORM, Edges, Shapes
from glsim.drawing.viewport import View
from glsim.render.instances import replace_each

BAND_HEIGHT = 16

_FEW_EDGES = 12
# Below this many visits of a pixel to an edge, cutting costs more than it saves.
_CHEAP_VISITS = 50_000


def cut_into_bands(shapes: Shapes, edges: Edges, view: View) -> tuple[Shapes, Edges]:
    if len(edges) <= _FEW_EDGES:
        return shapes, edges
    replacements, pool, pooled = {}, [edges], len(edges)
    for index in np.flatnonzero((shapes["kind"] == POLYGON) & (shapes["size"][:, 1] > _FEW_EDGES)):
        first, count, stroke, _ = shapes["size"][index].tolist()
        outline = edges[int(first) : int(first + count)]
        x_axis, y_axis, origin = view.scale * np.array(
            [shapes[part][index] for part in TRANSFORM], "d"
        )
        ends = outline[:, 0::2, None] * x_axis + outline[:, 1::2, None] * y_axis
        if np.ptp(ends[:, 0], axis=0).prod() * count < _CHEAP_VISITS:
            continue
        heights = ends[..., 1] + origin[1] + view.origin[1]
        reach = 0.5 * stroke * view.pixel_ratio + 1.0
        bottoms = np.arange(0, view.size[1], BAND_HEIGHT)[:, None]
        touches = (heights.max(axis=1) + reach >= bottoms) & (
            heights.min(axis=1) - reach <= bottoms + BAND_HEIGHT
        )
        counts = touches.sum(axis=1)
        used = np.flatnonzero(counts)
        bands = shapes[index : index + 1].repeat(len(used))
        bands["size"][:, 0] = pooled + (counts.cumsum() - counts)[used]
        bands["size"][:, 1] = counts[used]
        bands["size"][:, 3] = used + 1
        is_joint = np.arange(1, count + 1) < shapes["joints"][index]
        bands["joints"] = 1 + (touches[used] & is_joint).sum(axis=1)
        replacements[int(index)] = bands
        pool.append(outline[touches.nonzero()[1]])
        pooled += len(pool[-1])
    if not replacements:
        return shapes, edges
    return replace_each(shapes, replacements), np.concatenate(pool)
