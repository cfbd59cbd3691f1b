"""Choosing the cheapest quad that shows each circle, regular polygon and star truly."""

import numpy as np

from glsim.drawing.draw_list import CIRCLE, POLYGON, REGULAR, STAR, TRIANGLE, Shapes
from glsim.render.instances import ELLIPSE, Flags, Placement, Quads

# In pixels.
_ROUND_ENOUGH = 0.02
_UNSEEN_SAG = 0.1  # A regular polygon whose sides sag less than this is drawn as a circle.


def choose_kinds(quads: Quads, shapes: Shapes, placement: Placement, huge: Flags) -> None:
    """Leave no REGULAR, and no shape too stretched or huge for its own shader."""
    kinds, (x_axis, y_axis, _) = quads["kind"], placement
    if len(regular := np.flatnonzero(kinds == REGULAR)):
        sides = shapes["corner_count"][regular]
        sag = abs(placement[:2, regular]).max(axis=0) * (1.0 - np.cos(np.pi / sides))
        kinds[regular] = np.where((sides >= 16) & (sag < _UNSEEN_SAG), CIRCLE, POLYGON)
    kinds[huge & quads.are(CIRCLE, STAR, TRIANGLE)] = POLYGON

    is_round = quads.are(CIRCLE, STAR)
    if is_round.any() and len(uneven := np.flatnonzero(is_round & (1j * x_axis != y_axis))):
        # Any transform is a turn plus a mirrored turn. It keeps a circle round if either is 0.
        turn, mirrored = 0.5 * (x_axis[uneven] + np.array([[-1j], [1j]]) * y_axis[uneven])
        is_stretched = np.minimum(abs(turn), abs(mirrored)) > _ROUND_ENOUGH
        stretched, turn, mirrored = (part[is_stretched] for part in (uneven, turn, mirrored))
        kinds[stretched] = np.where(kinds[stretched] == STAR, POLYGON, ELLIPSE)
        direction = np.exp(0.5j * (np.angle(turn) + np.angle(mirrored)))
        x_axis[stretched] = direction * (abs(turn) + abs(mirrored))
        y_axis[stretched] = direction * (abs(turn) - abs(mirrored)) * 1j


def join_rings(quads: Quads) -> Quads:
    """Fill in `ring`. A disc takes over a ring that follows it, which halves a ball's pixels."""
    circle, origin = quads.are(CIRCLE), quads["origin"]
    is_ring = circle & (quads["color"] == 0)
    if not is_ring.any():
        return quads
    pairs = (circle & ~is_ring)[:-1] & is_ring[1:] & (origin[:-1] == origin[1:])
    kept = np.flatnonzero(np.append(True, ~pairs))
    joined, ring = quads.taken(kept), kept + np.append(pairs, False)[kept]
    radii = np.where(is_ring[ring], abs(quads["x_axis"][ring]), 0.0)
    joined["ring"][:, 0], joined["ring"][:, 1] = radii, quads["line_width"][ring]
    joined["color2"] = quads["color2"][ring]
    return joined
