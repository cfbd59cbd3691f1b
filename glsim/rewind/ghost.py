"""The run that was left behind, shown faintly wherever it differs from the new one.

An old shape goes over the surfaces that it was drawn on, such as a floor or a tile map, and under
everything else. So it can be seen, and the new run stays solid.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from glsim.drawing.draw_list import CIRCLE, IMAGE, PIXEL_ART, SHAPE, TEXT, DrawList, Shapes
from glsim.frame.simulation import Frame, WindowSettings
from glsim.plots.curves import Plots
from glsim.render.instances import Indices, is_one_of, taken
from glsim.rewind.ghost_pixels import has_vanished, vanished_pixels
from glsim.rewind.matching import (
    BACKDROP_AREA,
    NO_MATCH,
    Footprints,
    footprints_of,
    same_form,
    without_twin,
)
from glsim.rewind.scrolling import through_new_camera
from glsim.rewind.timeline import Timeline

OPACITY = 0.3
_MOST_PICTURES = 16  # that are compared pixel by pixel in one frame
_SURFACE_AREA = 0.2  # A ghost lies over a shape, or a set of tiles, that is this large.


@dataclass(eq=False, slots=True)
class Ghost:
    """The frames and plots of the old run."""

    timeline: Timeline
    plots: Plots
    _latest: tuple[Frame, DrawList] | None = field(default=None, init=False)

    def around(self, frame: Frame) -> DrawList:
        """Return the frame's drawing with the ghost in it."""
        old = self.timeline.at(frame.number)
        if old.number != frame.number:
            return frame.drawing
        if self._latest is None or self._latest[0] is not frame:  # A pause asks again and again.
            width, height = frame.input.window_size or WindowSettings().size
            self._latest = frame, with_ghost(frame.drawing, old.drawing, width / height)
        return self._latest[1]


def with_ghost(new: DrawList, old: DrawList, aspect_ratio: float) -> DrawList:
    """Return the new drawing, with the old one's shapes that differ put faintly among its own."""
    old = old.seen_through(new.scene_view)
    if old == new or not old.records:
        return new
    after = footprints_of(new)
    window = complex(2.0 * aspect_ratio, 2.0)
    old, before, twins = through_new_camera(old, new, after, window)
    differs = twins == NO_MATCH
    # Under new text, old text would be misread: a minus over a faint plus.
    texts = np.flatnonzero(differs & (old.shapes["kind"] == TEXT))
    differs[texts] = same_form(before.only(texts), after) == NO_MATCH

    # A shape that has changed its colours, or a large one that has moved, is still a surface.
    is_ball = (old.shapes["kind"] == CIRCLE) & (before.area < _SURFACE_AREA)
    can_hide = (before.area > 0.0) & ~is_ball
    recoloured = _pair_by_place(np.flatnonzero(differs & can_hide), before, after, twins)
    _pair_backdrops(before, after, twins)
    depths = _depths(before, np.where(can_hide, twins, NO_MATCH))

    is_picture = is_one_of(old.shapes["kind"][recoloured], IMAGE, PIXEL_ART)
    pictures, cells = recoloured[is_picture], recoloured[~is_picture]
    old, pictures = _with_vanished_pixels(old, new, pictures, twins)
    on_top = np.append(pictures, _vanished_cells(old, new, cells, before, twins))

    differs &= before.area < window.real * window.imag  # It would only tint the whole window.
    differs[cells] = False
    differs[on_top], depths[on_top] = True, twins[on_top] + 1
    return _inserted(new, old, np.flatnonzero(differs), depths[differs])


def _pair_by_place(
    chosen: Indices, before: Footprints, after: Footprints, twins: Indices
) -> Indices:
    """Make twins of the chosen old shapes and new ones in their places. Return those that have."""
    if not len(chosen):
        return chosen
    free = np.flatnonzero(without_twin(twins, len(after)) & (after.area > 0.0))
    matches = same_form(before.only(chosen), after.only(free))
    found = matches != NO_MATCH
    paired: Indices = chosen[found]
    twins[paired] = free[matches[found]]
    return paired


def _pair_backdrops(before: Footprints, after: Footprints, twins: Indices) -> None:
    """Make twins of the very large shapes that are left, in the order in which they are drawn."""
    old = np.flatnonzero((twins == NO_MATCH) & (before.area >= BACKDROP_AREA))
    new = np.flatnonzero(without_twin(twins, len(after)) & (after.area >= BACKDROP_AREA))
    count = min(len(old), len(new))
    twins[old[:count]] = new[:count]


def _depths(before: Footprints, twins: Indices) -> Indices:
    """Return for each old shape how many new ones go under it: all up to its last surface."""
    paired = np.flatnonzero(twins != NO_MATCH)
    _, form = np.unique(before.form[paired], return_inverse=True)
    areas = np.bincount(form, before.area[paired])[form]  # Equal tiles make one surface.
    surfaces = paired[areas >= _SURFACE_AREA]
    depths = np.zeros(len(before) + 1, np.intp)
    depths[surfaces + 1] = twins[surfaces] + 1
    return np.maximum.accumulate(depths)[:-1]


def _vanished_cells(
    old: DrawList, new: DrawList, cells: Indices, before: Footprints, twins: Indices
) -> Indices:
    """Return which of these recoloured shapes stood out among all of their form, and now do not."""
    if not len(cells):
        return cells
    board = np.flatnonzero(np.isin(before.form, before.form[cells]) & (twins != NO_MATCH))
    return board[has_vanished(old.shapes["color"][board], new.shapes["color"][twins[board]])]


def _with_vanished_pixels(
    old: DrawList, new: DrawList, pictures: Indices, twins: Indices
) -> tuple[DrawList, Indices]:
    """Cut down each old picture that a new one would hide, so that it can go on top of that one.

    Return the drawing, and which of its shapes these are.
    """
    if not len(pictures):
        return old, pictures
    shapes, assets = old.shapes.copy(), list(old.assets)
    pairs = np.column_stack([shapes["index"][pictures], new.shapes["index"][twins[pictures]]])
    is_cut = np.zeros(len(pictures), bool)
    for pair in np.unique(pairs, axis=0)[:_MOST_PICTURES]:
        if vanished := vanished_pixels(old.assets[pair[0]], new.assets[pair[1]]):
            chosen = (pairs == pair).all(axis=1)
            shapes["index"][pictures[chosen]] = len(assets)
            assets.append(vanished)
            is_cut |= chosen
    return replace(old, records=shapes.tobytes(), assets=tuple(assets)), pictures[is_cut]


def _inserted(new: DrawList, old: DrawList, chosen: Indices, depths: Indices) -> DrawList:
    """Return one drawing, in which each chosen old shape is faint and follows `depths` new ones."""
    if not len(chosen):
        return new
    ghosts = _faded(taken(old.shapes, chosen))
    ghosts["index"][ghosts["corner_count"] > 0] += len(new.corners)
    ghosts["index"][is_one_of(ghosts["kind"], IMAGE, PIXEL_ART, TEXT)] += len(new.assets)
    # Only a view's height matters to the renderer, so one view serves for each height.
    views = {view.height: view for view in old.views}
    places = {height: len(new.views) + place for place, height in enumerate(views)}
    ghosts["view"] = np.array([places[view.height] for view in old.views])[ghosts["view"]]

    both = np.frombuffer(ghosts.tobytes() + new.records, SHAPE)
    order = np.append(depths, np.arange(len(new.shapes))).argsort(kind="stable")
    return replace(
        new,
        records=taken(both, order).tobytes(),
        outlines=new.outlines + old.outlines,
        assets=new.assets + old.assets,
        views=(*new.views, *views.values()),
    )


def _faded(shapes: Shapes) -> Shapes:
    for name in ("color", "color2"):
        alpha = np.rint(OPACITY * (shapes[name] >> 24)).astype(np.uint32)
        shapes[name] = shapes[name] & 0xFFFFFF | alpha << 24
    return shapes
