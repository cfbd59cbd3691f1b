"""Cutting shapes far larger than the window, such as the Earth under a rocket, down to what shows.

It is done in doubles, since the shaders' float32 would lose their edges.
"""

import numpy as np

from glsim.drawing.draw_list import BOX, IMAGE, LINE, PIXEL_ART, Points
from glsim.drawing.viewport import View
from glsim.render.instances import Flags, Floats, Indices, Placement, Quads, clamped, spread

_UNSEEN_SAG = 0.02  # pixels
_MOST_SPLITS = 14  # After these, an arc is as short as doubles can tell.


def crop(quads: Quads, placement: Placement, huge: Flags, view: View) -> None:
    """Shorten the huge lines, boxes and pictures."""
    middle = 0.5 * complex(*view.size)
    lines = np.flatnonzero(huge & quads.are(LINE))
    along, _, start = placement[:, lines]
    length, direction = abs(along), along / abs(along)
    offset = (start - middle) * direction.conj()
    begin, across = offset.real, offset.imag
    first, last = np.clip([begin, begin + length], -abs(middle) - 2, abs(middle) + 2)
    placement[0, lines] = direction * (last - first)
    placement[2, lines] = middle + direction * (first + 1j * across)
    ends = [quads[field][lines].view(np.uint8).reshape(-1, 4) for field in ("color", "color2")]
    for field, place in (("color", first), ("color2", last)):
        share = np.clip((place - begin) / length, 0.0, 1.0)[:, None]
        blend = np.rint(ends[0] * (1.0 - share) + ends[1] * share).astype(np.uint8)
        quads[field][lines] = blend.view(np.uint32).ravel()

    boxes = np.flatnonzero(huge & quads.are(BOX, IMAGE, PIXEL_ART))
    lengths, offset = abs(placement[:2, boxes]), placement[2, boxes] - middle
    directions = placement[:2, boxes] / lengths
    sine = (directions[0].conj() * directions[1]).imag
    # Along each of its own axes: how far its centre is from the middle, and the part that is kept.
    centre = np.array([-(offset * directions[1].conj()).imag, (offset * directions[0].conj()).imag])
    centre, reach = centre / sine, (abs(middle) + 2) / abs(sine)
    low, high = np.clip([centre - 0.5 * lengths, centre + 0.5 * lengths], -reach, reach)
    placement[:2, boxes] = np.nan_to_num(directions * (high - low))
    placement[2, boxes] = middle + (directions * 0.5 * (low + high)).sum(axis=0)
    texels = quads["texel_rectangle"][boxes]
    texels[:, :2] += texels[:, 2:] * ((low + high - 2.0 * centre) / lengths).T * (1.0, -1.0)
    texels[:, 2:] *= ((high - low) / lengths).T
    quads["texel_rectangle"][boxes] = texels


def circle_corners(placement: Placement, view: View, margin: float) -> tuple[Indices, Points]:
    """Return polygons that are these circles wherever they show: each corner's circle and place."""
    middle = 0.5 * complex(*view.size)
    circle, quarter = spread(np.full(placement.shape[1], 4))
    angle, span = 0.5 * np.pi * quarter, np.full(len(circle), 0.5 * np.pi)
    for _ in range(_MOST_SPLITS):
        x_axis, y_axis, origin = placement[:, circle]
        radius, halfway = abs(x_axis) + abs(y_axis), angle + 0.5 * span
        away = abs(origin + x_axis * np.cos(halfway) + y_axis * np.sin(halfway) - middle)
        may_show = away < 0.5 * span * radius + abs(middle) + margin
        is_split = may_show & (radius * span**2 / 8.0 > _UNSEEN_SAG)
        if not is_split.any():
            break
        pieces = np.where(is_split, 4, 1)
        arc, place = spread(pieces)
        circle, span = circle[arc], (span / pieces)[arc]
        angle = angle[arc] + span * place
    return circle, np.exp(1j * angle)


def clip_edges(start: Points, end: Points, view: View, margin: float) -> tuple[Indices, Points]:
    """Press outlines onto a frame around the window. Return each new corner's edge, and place.

    An edge gets a corner where it crosses the line of each side, so inside the frame nothing moves.
    """
    low, high = -complex(margin, margin), complex(*view.size) + complex(margin, margin)
    leaves = (clamped(start, low, high) != start) | (clamped(end, low, high) != end)
    edge, place = spread(np.where(leaves, 5, 1))
    corners, start, step = start[edge], start[leaves], (end - start)[leaves]
    shares: list[Floats] = [(side.real - start.real) / step.real for side in (low, high)]
    shares += [(side.imag - start.imag) / step.imag for side in (low, high)]
    crossings = start + step * np.sort(np.nan_to_num(shares).clip(0.0, 1.0), axis=0)
    corners[place > 0] = crossings.T.ravel()
    corners = clamped(corners, low, high)
    is_new = (place == 0) | (corners != np.roll(corners, 1))
    return edge[is_new], corners[is_new]
