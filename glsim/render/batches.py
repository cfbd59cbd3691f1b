"""Splitting a frame into the few draw calls that it needs, in order."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise

import numpy as np

from glsim.drawing.draw_list import BOX, CIRCLE, IMAGE, LINE, POINT, POLYGON, STAR, Shapes
from glsim.drawing.viewport import View
from glsim.render.instances import CELL, ELLIPSE, OUTLINE

# The kinds that share a function in the shaders. Bit n of a mask stands for family n.
FAMILIES = {
    "DISC": (CIRCLE,),
    "SLAB": (BOX, LINE, POINT),
    "STAR": (STAR,),
    "ELLIPSE": (ELLIPSE,),
    "POLYGON": (POLYGON,),
    "OUTLINE": (OUTLINE,),
    "CELL": (CELL,),
    "PICTURE": (IMAGE,),
}
_FAMILY_BIT = np.zeros(CELL + 1, np.uint8)
for _bit, _kinds in enumerate(FAMILIES.values()):
    _FAMILY_BIT[list(_kinds)] = 1 << _bit

# A software rasteriser pays for every family in the shader at every pixel. So a frame with few
# changes of family is cut at each, and any other gives its longest runs a call of their own.
_FEW_RUNS = 7
_LONGEST_RUNS = 3
_LONG_RUN = 200
_SHAPES_PER_CALL = 150  # Two more calls cost about what joints would add to this many shapes.

# Up to this radius in pixels, a disc costs more to set up than to fill.
_DOT_RADIUS = 6.0


class Joined(Enum):
    """Which shapes in a batch abut others."""

    NONE, OPAQUE, ANY = range(3)


@dataclass(frozen=True, slots=True)
class Variant:
    """What a batch needs of the shaders."""

    families: int
    dots: bool = False  # only tiny discs, each inside one triangle in place of a quad's two
    rings: bool = True
    joints: Joined = Joined.NONE


@dataclass(frozen=True, slots=True)
class Batch:
    shapes: Shapes
    variant: Variant
    texture: int | None


def _joints(shapes: Shapes) -> Joined:
    joints = shapes["joints"]
    joined = abs(joints) > 1.0
    if not joined.any():
        return Joined.NONE
    sheer = (joints[joined] < 0.0) | (shapes["color"][joined] >> 24 < 255)
    return Joined.ANY if sheer.any() else Joined.OPAQUE


def _variant(shapes: Shapes, families: int, view: View) -> Variant:
    if families != _FAMILY_BIT[CIRCLE] or len(shapes) < _LONG_RUN:
        return Variant(families, joints=_joints(shapes))
    rings = bool(shapes["color2"].any())
    x_axis, size = shapes["x_axis"], shapes["size"]
    unit = view.scale * np.sqrt((x_axis[:, 0] ** 2 + x_axis[:, 1] ** 2).max())
    reach = max(
        unit * abs(size[:, radius]).max() + 0.5 * view.pixel_ratio * size[:, radius + 1].max()
        for radius in ((0, 2) if rings else (0,))
    )
    return Variant(families, bool(reach <= _DOT_RADIUS), rings)


def batches(shapes: Shapes, view: View) -> Iterator[Batch]:
    if not len(shapes):
        return
    kinds = shapes["kind"].copy()
    families = _FAMILY_BIT.take(kinds)
    runs = np.concatenate([[0], np.flatnonzero(families[1:] != families[:-1]) + 1, [len(shapes)]])
    if len(runs) - 1 <= _FEW_RUNS:
        cuts = set(runs.tolist())
    else:
        lengths = np.diff(runs)
        longest = np.argpartition(lengths, -_LONGEST_RUNS)[-_LONGEST_RUNS:]
        longest = longest[lengths[longest] >= _LONG_RUN]
        cuts = {0, len(shapes), *runs[longest].tolist(), *runs[longest + 1].tolist()}

    # Shapes that touch by chance must not slow the crowd around them.
    joined = np.flatnonzero(abs(shapes["joints"]) > 1.0)
    if len(joined) * _SHAPES_PER_CALL < len(shapes):
        cuts.update(joined.tolist(), (joined + 1).tolist())

    pictures = np.flatnonzero(kinds == IMAGE)
    textures = shapes["texture"][pictures]
    cuts.update(pictures[1:][textures[1:] != textures[:-1]].tolist())

    for start, end in pairwise(sorted(cuts)):
        first = pictures.searchsorted(start)
        textured = first < len(pictures) and pictures[first] < end
        variant = _variant(shapes[start:end], int(np.bitwise_or.reduce(families[start:end])), view)
        yield Batch(shapes[start:end], variant, int(textures[first]) if textured else None)
