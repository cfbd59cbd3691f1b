"""Splitting a frame into the few draw calls that it needs, in order."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from glsim.drawing.draw_list import BOX, CIRCLE, IMAGE, LINE, POINT, POLYGON, STAR, Shapes
from glsim.render.instances import ELLIPSE, OUTLINE
from glsim.render.pictures import texture_names

# The kinds that share a function in the shaders. Bit n of a mask stands for family n.
FAMILIES = {
    "DISC": (CIRCLE,),
    "SLAB": (BOX, LINE, POINT),
    "STAR": (STAR,),
    "ELLIPSE": (ELLIPSE,),
    "POLYGON": (POLYGON,),
    "OUTLINE": (OUTLINE,),
    "PICTURE": (IMAGE,),
}
_FAMILY_BIT = np.zeros(OUTLINE + 1, np.uint8)
for _bit, _kinds in enumerate(FAMILIES.values()):
    _FAMILY_BIT[list(_kinds)] = 1 << _bit

# A software rasteriser pays for every family in the shader at every pixel. So a frame with few
# changes of family is cut at each, and any other gives its longest runs a call of their own.
_FEW_RUNS = 7
_LONGEST_RUNS = 3
_LONG_RUN = 200


@dataclass(frozen=True, slots=True)
class Batch:
    shapes: Shapes
    families: int
    texture: int | None


def batches(shapes: Shapes) -> Iterator[Batch]:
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

    pictures = np.flatnonzero(kinds == IMAGE)
    textures = texture_names(shapes)[pictures]
    cuts.update(pictures[1:][textures[1:] != textures[:-1]].tolist())

    for start, end in pairwise(sorted(cuts)):
        first = pictures.searchsorted(start)
        textured = first < len(pictures) and pictures[first] < end
        mask = int(np.bitwise_or.reduce(families[start:end]))
        yield Batch(shapes[start:end], mask, int(textures[first]) if textured else None)
