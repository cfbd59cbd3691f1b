"""Splitting a frame into the few draw calls that it needs, in order."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from glsim.drawing.draw_list import CIRCLE, IMAGE, PIXEL_ART
from glsim.render.instances import Quads
from glsim.render.programs import EVERYTHING, PROGRAMS, Program

# In software, a frame with few changes of kind is cut at each. Any other gives its long runs of
# one kind, and its large quads, a call of their own.
_FEW_RUNS = 24
_LONG_RUN = 200
_LARGE_AREA = 20_000  # pixels
_DOT_RADIUS = 6.0  # Up to this many pixels, a circle costs more to set up than to fill.


class Batch(NamedTuple):
    """One draw call."""

    quads: Quads
    part: slice
    program: Program
    texture: int  # 0 for none
    dots: bool = False  # They are tiny circles, each drawn as one triangle in place of two.


def batches(quads: Quads, software: bool) -> Iterator[Batch]:
    kinds = quads["kind"].astype(np.uint16)
    kinds[kinds == PIXEL_ART] = IMAGE
    pictures = np.flatnonzero(kinds == IMAGE)
    textures = quads["texture"][pictures]
    cuts = {0, quads.count, *pictures[1:][textures[1:] != textures[:-1]].tolist()}
    if software:
        runs = np.concatenate([[0], np.flatnonzero(kinds[1:] != kinds[:-1]) + 1, [quads.count]])
        apart = np.arange(len(runs) - 1)
        if len(apart) > _FEW_RUNS:
            areas = np.add.reduceat(abs(quads["x_axis"]) * abs(quads["y_axis"]), runs[:-1])
            apart = apart[(np.diff(runs) >= _LONG_RUN) | (areas > _LARGE_AREA)]
        cuts.update(runs[apart].tolist(), runs[apart + 1].tolist())

    for start, end in pairwise(sorted(cuts)):
        first = pictures.searchsorted(start)
        texture = int(textures[first]) if first < len(pictures) and pictures[first] < end else 0
        if not software:
            yield Batch(quads, slice(start, end), EVERYTHING, texture)
            continue
        bits = int(np.bitwise_or.reduce(np.uint16(1) << kinds[start:end]))
        needed = Program(bits, "ring" in quads and bool(quads["ring"][start:end].any()))
        program = next(program for program in PROGRAMS if program.covers(needed))
        dots = bits == 1 << CIRCLE and end - start >= _LONG_RUN
        if dots:
            reach = abs(quads["x_axis"][start:end]) + 0.5 * quads["line_width"][start:end]
            if needed.rings:
                radius, width = quads["ring"][start:end].T
                reach = np.maximum(reach, radius + 0.5 * width)
            dots = reach.max() <= _DOT_RADIUS
        yield Batch(quads, slice(start, end), program, texture, dots)
