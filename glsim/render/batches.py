"""Splitting a frame into the few draw calls that it needs, in order."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from glsim.drawing.draw_list import CIRCLE, IMAGE, PIXEL_ART
from glsim.render.instances import Instances
from glsim.render.programs import ALL_KINDS, PROGRAMS

# In software, a frame with few changes of kind is cut at each. Any other gives its long runs of
# one kind, and its large quads, a call of their own.
_FEW_RUNS = 24
_LONG_RUN = 200
_LARGE_AREA = 20_000  # pixels
_DOT_RADIUS = 6.0  # Up to this many pixels, a circle costs more to set up than to fill.


class Batch(NamedTuple):
    """The quads of one draw call."""

    quads: Instances
    program: int
    texture: int  # 0 for none
    dots: bool = False  # They are tiny circles, each drawn as one triangle in place of two.


def batches(quads: Instances, software: bool) -> Iterator[Batch]:
    kinds = quads["kind"].astype(np.uint16)
    kinds[kinds == PIXEL_ART] = IMAGE
    pictures = np.flatnonzero(kinds == IMAGE)
    textures = quads["texture"][pictures]
    cuts = {0, len(quads), *pictures[1:][textures[1:] != textures[:-1]].tolist()}
    if software:
        runs = np.concatenate([[0], np.flatnonzero(kinds[1:] != kinds[:-1]) + 1, [len(quads)]])
        apart = np.arange(len(runs) - 1)
        if len(apart) > _FEW_RUNS:
            areas = np.add.reduceat(abs(quads["x_axis"]) * abs(quads["y_axis"]), runs[:-1])
            apart = apart[(np.diff(runs) >= _LONG_RUN) | (areas > _LARGE_AREA)]
        cuts.update(runs[apart].tolist(), runs[apart + 1].tolist())

    for start, end in pairwise(sorted(cuts)):
        first = pictures.searchsorted(start)
        texture = int(textures[first]) if first < len(pictures) and pictures[first] < end else 0
        if not software:
            yield Batch(quads[start:end], ALL_KINDS, texture)
            continue
        needed = int(np.bitwise_or.reduce(np.uint16(1) << kinds[start:end]))
        program = next(program for program in PROGRAMS if program & needed == needed)
        dots = program == 1 << CIRCLE and end - start >= _LONG_RUN and _are_dots(quads[start:end])
        yield Batch(quads[start:end], program, texture, dots)


def _are_dots(circles: Instances) -> bool:
    disc = abs(circles["x_axis"]).max() + 0.5 * circles["line_width"].max()
    ring = circles["ring"][:, 0].max() + 0.5 * circles["ring"][:, 1].max()
    return bool(max(disc, ring) <= _DOT_RADIUS)
