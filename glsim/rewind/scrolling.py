"""Recognising a camera that is made with translate(), from the scenery that it moves.

Scenery is a set of shapes that is longer than the window, and has moved as one.
There can be several layers of it, each at its own speed (parallax). The camera moves the front one.
"""

from dataclasses import dataclass, replace

import numpy as np

from glsim.drawing.draw_list import DrawList, Points, as_points
from glsim.render.instances import Flags, Indices, spread
from glsim.rewind.matching import (
    BACKDROP_AREA,
    NO_MATCH,
    Footprints,
    Hashes,
    footprints_of,
    rounded,
    same_form,
    same_look,
    without_twin,
)

_MOST_PAIRS = 20_000  # of an old and a new shape, in the vote
_MOST_SHIFTS = 6  # that are tried after the vote
_FEWEST_SHAPES = 3  # Fewer can move alike by chance.
_AGREEMENT = 0.75  # The share of a layer that must be found again: some coins may be taken.
_LENGTH = 1.02  # of the window. Balls that fall together in a box are no scenery.
_MIDDLE = 0.7  # of the window. Scores and health bars lie outside it.
_LARGEST_PLAYER = 1.0


@dataclass(frozen=True, slots=True)
class Scenery:
    """One layer: the looks of its shapes, and how far they lie from where the old run had them."""

    looks: Hashes
    shift: complex


def through_new_camera(
    old: DrawList, new: DrawList, after: Footprints, window: complex
) -> tuple[DrawList, Footprints, Indices]:
    """Move the old drawing as the camera has moved. Also return each shape's new twin."""
    before = footprints_of(old)
    twins = same_look(before, after)
    old_moved = (twins == NO_MATCH) & (old.shapes["view"] == 0)
    new_moved = without_twin(twins, len(after)) & (new.shapes["view"] == 0)
    layers = _find_scenery(before.only(old_moved), after.only(new_moved), window)
    if not layers:
        return old, before, twins

    shifts = np.zeros(len(before), complex)
    if new.scene_view is None:  # Otherwise setView() is the camera, and these layers lie behind.
        still = (same_form(before, after) != NO_MATCH) & (before.area < BACKDROP_AREA)
        in_world = _moved_by_camera(before, still, layers[-1], window)
        if not in_world.any():
            return old, before, twins
        shifts[in_world] = layers[-1].shift
        shifts[(twins != NO_MATCH) & (before.area >= BACKDROP_AREA)] = 0.0
    for layer in layers:
        shifts[np.isin(before.look, layer.looks)] = layer.shift
    shapes, before = old.shapes.copy(), before.moved(shifts)
    as_points(shapes["origin"])[:] += shifts / old.zooms(shapes)
    twins = same_look(before, after)

    # Tiles that only the new run draws must not hide the ghost: the last of a look stands for all.
    for layer in layers:
        members = np.flatnonzero(np.isin(after.look, layer.looks))
        looks, from_end = np.unique(after.look[members[::-1]], return_index=True)
        found = (twins != NO_MATCH) & np.isin(before.look, looks)
        twins[found] = members[::-1][from_end[looks.searchsorted(before.look[found])]]
    return replace(old, records=shapes.tobytes()), before, twins


def _find_scenery(old: Footprints, new: Footprints, window: complex) -> list[Scenery]:
    """Return the layers, the front one last, given only the shapes that differ."""
    extent = old.extent()
    if max(extent.real / window.real, extent.imag / window.imag) < _LENGTH:
        return []
    layers = []
    for candidate in _vote(old, new):
        if _has_scrolled(old.only(np.isin(old.look, candidate.looks)), new, candidate, window):
            layers.append(candidate)
    return sorted(layers, key=lambda layer: np.flatnonzero(np.isin(new.look, layer.looks))[-1])


def _moved_by_camera(old: Footprints, still: Flags, front: Scenery, window: complex) -> Flags:
    """Return which old shapes are in the world, and not fixed to the screen.

    `still` are those that lie at the same place on the screen in both runs.
    """
    scenery = np.isin(old.look, front.looks)
    index = np.arange(len(old))
    first, last = index[scenery][[0, -1]]
    still = still & ~scenery
    # What stays in the middle of the window is the player, whom the camera follows.
    followed = still & (index > first) & _inside(old.middle, _MIDDLE * window)
    if abs(old.only(followed).extent()) > _LARGEST_PLAYER:
        return np.zeros(len(old), bool)  # It is the world that stands still, and clouds drift by.
    fixed = still & ~followed
    # From the first fixed shape over the world, the rest is the HUD, even if it has changed.
    hud: Flags = fixed | np.logical_or.accumulate(fixed & (index > last))
    return ~hud


def _vote(old: Footprints, new: Footprints) -> list[Scenery]:
    """Let each pair of shapes that look alike vote for the shift between them.

    Return the winners. Each look goes to the first one that it has voted for.
    """
    old = old.only(old.look.argsort(kind="stable"))
    new = new.only(new.look.argsort(kind="stable"))
    first, end = new.look.searchsorted(old.look), new.look.searchsorted(old.look, "right")
    # In a crowd, the nth shape of a look pairs only with those that are about nth in the new run.
    nth = first + np.arange(len(old)) - old.look.searchsorted(old.look)
    reach = _MOST_PAIRS // (2 * len(old))
    low, high = np.clip(nth - reach, first, end), np.clip(nth + reach + 1, first, end)
    voter, offset = spread(high - low)
    shifts = new.middle[low[voter] + offset] - old.middle[voter]

    _, choice = np.unique(rounded(shifts), return_inverse=True)
    # A rare look counts for more, since a row of equal tiles fits at many shifts.
    votes = np.bincount(choice, (end - first)[voter] ** -0.5)
    candidates: list[Scenery] = []
    looks = old.look[voter]
    while len(looks) and len(candidates) < _MOST_SHIFTS:
        won = choice == choice[votes[choice].argmax()]
        candidates.append(Scenery(np.unique(looks[won]), complex(shifts[won][0])))
        left = ~np.isin(looks, candidates[-1].looks)
        looks, choice, shifts = looks[left], choice[left], shifts[left]
    return candidates


def _has_scrolled(old: Footprints, new: Footprints, layer: Scenery, window: complex) -> bool:
    shift = layer.shift

    def length(size: complex) -> float:
        """Return it along the shift, in windows."""
        if abs(shift.real) > abs(shift.imag):
            return size.real / window.real
        return size.imag / window.imag

    if length(old.extent()) < _LENGTH:
        return False
    moved = old.moved(shift)
    found = same_look(moved, new.only(np.isin(new.look, layer.looks))) != NO_MATCH
    expected = found | _inside(moved.middle, window)  # A program may leave out what is off screen.
    is_chance = found.sum() < _FEWEST_SHAPES and length(old.size[found].sum()) < 1.0
    return bool(found.sum() >= _AGREEMENT * expected.sum() and not is_chance)


def _inside(points: Points, size: complex) -> Flags:
    return (abs(points.real) < 0.5 * size.real) & (abs(points.imag) < 0.5 * size.imag)
