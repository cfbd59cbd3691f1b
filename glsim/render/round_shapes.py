"""Choosing the cheapest quad that shows each circle, regular polygon and star truly."""

import numpy as np

from glsim.drawing.draw_list import CIRCLE, POLYGON, REGULAR, STAR, Shapes
from glsim.render.instances import ELLIPSE, Flags, Indices, Placement

# In pixels.
_ROUND_ENOUGH = 0.02
_UNSEEN_SAG = 0.1  # A regular polygon whose sides sag less than this is drawn as a circle.


def choose_kinds(shapes: Shapes, kinds: Indices, placement: Placement, huge: Flags) -> None:
    """Leave no REGULAR in `kinds`, and no CIRCLE or STAR that is stretched or huge."""
    x_axis, y_axis, _ = placement
    regular = np.flatnonzero(kinds == REGULAR)
    if len(regular):
        sides = shapes["corner_count"][regular]
        sag = abs(placement[:2, regular]).max(axis=0) * (1.0 - np.cos(np.pi / sides))
        kinds[regular] = np.where((sides >= 16) & (sag < _UNSEEN_SAG), CIRCLE, POLYGON)

    # Any transform is a turn plus a mirrored turn. It keeps a circle round if one of them is 0.
    upward = 1j * y_axis
    turn, mirrored = x_axis - upward, x_axis + upward
    stretched = np.minimum(abs(turn), abs(mirrored)) > _ROUND_ENOUGH
    circle = kinds == CIRCLE
    kinds[(kinds == STAR) & (stretched | huge) | circle & huge] = POLYGON

    ellipses = np.flatnonzero(circle & stretched & ~huge)
    if len(ellipses):
        turn, mirrored = 0.5 * turn[ellipses], 0.5 * mirrored[ellipses]
        direction = np.exp(0.5j * (np.angle(turn) + np.angle(mirrored)))
        x_axis[ellipses] = direction * (abs(turn) + abs(mirrored))
        y_axis[ellipses] = direction * (abs(turn) - abs(mirrored)) * 1j
        kinds[ellipses] = ELLIPSE


def discs_with_rings(shapes: Shapes, kinds: Indices, placement: Placement) -> Flags:
    """Return which shapes are a disc with a ring next. One quad draws both, at half the cost."""
    circle, hollow, origin = kinds == CIRCLE, shapes["color"] == 0, placement[2]
    pairs = (circle & ~hollow)[:-1] & (circle & hollow)[1:]
    if pairs.any():
        pairs &= origin[:-1] == origin[1:]
    return np.append(pairs, False)
