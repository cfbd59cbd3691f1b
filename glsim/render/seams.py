"""Keeping the background from showing between boxes, pictures and polygons that abut.

Two shapes that each cover half a pixel, painted in turn, leave a quarter of it bare. So a shape
is told which parts of its outline are joints, and there the shader paints under its neighbour.
Of two opaque shapes only the earlier does, and the later one's smooth edge divides them.
"""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from glsim.drawing.draw_list import BOX, IMAGE, POLYGON, SHAPE, TRANSFORM, Edges, Shapes
from glsim.drawing.viewport import View
from glsim.render.instances import as_shapes, as_words, taken
from glsim.render.joints import TOUCHING, Joints, find_joints
from glsim.render.segments import Flags, Indices, Points, Segments, spread

_MOST_EDGES = 1_000_000
_STUB = 2.0  # pixels
_ODD_PLACE = 0.1234 + 0.1234j  # Corners are rounded here, where no program's lie.

_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)], np.float32)
_SIDES = np.hstack([_SQUARE, np.roll(_SQUARE, -1, axis=0)])


def join_seams(
    shapes: Shapes, edges: Edges, assets: Sequence[Any], view: View
) -> tuple[Shapes, Edges]:
    """Return the shapes with `joints` filled in where they have any.

    A polygon's is 1 more than the number of its edges, from the first, that are joints. A box's or
    picture's is 2 more than the index of two rows of edges, which hold where the joint of each of
    its sides begins and ends; it is negative unless the shape is opaque.
    """
    kinds = shapes["kind"].copy()
    filled = (kinds == BOX) | (kinds == IMAGE) | (kinds == POLYGON) & (shapes["color2"] == 0)
    places = np.flatnonzero(filled)
    if len(places) < 2:
        return shapes, edges
    tiles = _geometry(taken(shapes, places), assets)
    outlines = edges.tobytes() if (tiles["kind"] == POLYGON).any() else b""
    if not (found := _joined(tiles.tobytes(), outlines, view)):
        return shapes, edges
    which, joined, rows = found
    places, polygon = places[which], joined["kind"] == POLYGON
    shapes = as_shapes(as_words(shapes).copy())
    shapes["joints"][places] = joined["joints"] + np.sign(joined["joints"]) * ~polygon * len(edges)
    if polygon.any():
        for field in (*TRANSFORM, "size"):
            shapes[field][places[polygon]] = joined[field][polygon]
        shapes["size"][places[polygon], 0] += len(edges)
    return shapes, np.concatenate([edges, rows])


def _geometry(tiles: Shapes, assets: Sequence[Any]) -> Shapes:
    """Leave only what joints depend on: `color` becomes its alpha, and a picture a unit box."""
    tiles["color"] >>= 24
    pictures = np.flatnonzero(tiles["kind"] == IMAGE)
    if len(pictures):
        whole = np.array([getattr(asset, "opaque", False) for asset in assets])
        tiles["color"][pictures] *= whole[tiles["size"][pictures, 0].astype(np.intp)]
        tiles["kind"][pictures], tiles["size"][pictures] = BOX, (1.0, 1.0, 0.0, 0.0)
    return tiles


@functools.lru_cache(maxsize=4)  # A board changes its colours far more often than its squares.
def _joined(records: bytes, outlines: bytes, view: View) -> tuple[Indices, Shapes, Edges] | None:
    """Return which tiles have joints, those tiles with them, and the rows of edges they name."""
    tiles = as_shapes(as_words(np.frombuffer(records, SHAPE)).copy())
    edges = np.frombuffer(outlines, np.float32).reshape(-1, 4)
    size, box = tiles["size"], tiles["kind"] == BOX
    for column, axis in enumerate(("x_axis", "y_axis")):
        tiles[axis].view(np.complex64)[:, 0] *= np.where(box, abs(size[:, column]), 1.0)
        size[:, column] = np.where(box, (len(edges), 4)[column], size[:, column])
    if size[:, 1].sum() > _MOST_EDGES:
        return None
    segments = Segments.of(tiles, np.concatenate([edges, _SIDES]), view)
    if not (joints := find_joints(segments, tiles["color"], view)):
        return None
    joined = np.logical_or.reduceat(joints.begin < joints.end, segments.firsts)

    boxes = np.flatnonzero(joined & box)
    sides = segments.firsts[boxes, None] + np.arange(4)
    rows = np.hstack([joints.begin[sides], joints.end[sides]]).reshape(-1, 4)
    sign = np.where(tiles["color"][boxes] == 255, 1, -1)
    tiles["joints"][boxes] = sign * (2 + 2 * np.arange(len(boxes)))

    polygons = joined & ~box
    if polygons.any():
        pieces, counts, joint_counts = _split_at_joints(segments, polygons, joints)
        size[polygons, 0], size[polygons, 1] = len(rows) + counts.cumsum() - counts, counts
        tiles["joints"][polygons] = 1 + joint_counts
        # Their new edges are in pixels from the middle of the view.
        tiles["x_axis"][polygons], tiles["y_axis"][polygons] = np.eye(2) / view.scale
        tiles["origin"][polygons] = view.camera.x, view.camera.y
        rows = np.concatenate([rows, pieces.view(np.float64)])
    which = np.flatnonzero(joined)
    return which, taken(tiles, which), rows.astype(np.float32)


def _split_at_joints(
    segments: Segments, polygons: Flags, joints: Joints
) -> tuple[Points, Indices, Indices]:
    """Return these polygons' edges, joints first; and each one's numbers of edges and joints."""
    chosen = np.flatnonzero(polygons[segments.owner])
    begin, end = joints.begin[chosen].clip(0.0, 1.0), joints.end[chosen].clip(0.0, 1.0)
    # An edge too short to have been matched must not open a hole among joints.
    tiny = abs(segments.step[chosen]) < 2.0 * TOUCHING
    begin, end = np.where(tiny, 0.0, begin), np.where(tiny, 1.0, np.maximum(begin, end))
    shares = np.column_stack([begin, end, 0.0 * end, begin, end, 0.0 * end + 1.0]).reshape(-1, 2)
    kept = np.flatnonzero(shares[:, 0] < shares[:, 1])
    edge = chosen[kept // 3]
    pieces = segments.start[edge, None] + segments.step[edge, None] * shares[kept]

    # A stub, there and back, adds no area.
    borrower, stubs = _borrowed_stubs(segments, chosen, joints.lone)
    pieces = np.concatenate([pieces, stubs, stubs[:, ::-1]])
    owner = np.concatenate([segments.owner[edge], borrower, borrower])
    is_joint = np.concatenate([kept % 3 == 0, np.repeat([False, True], len(stubs))])
    counts = np.bincount(owner, minlength=len(polygons))[polygons]
    joint_counts = np.bincount(owner[is_joint], minlength=len(polygons))[polygons]
    return pieces[(2 * owner - is_joint).argsort(kind="stable")], counts, joint_counts


def _borrowed_stubs(segments: Segments, chosen: Indices, lone: Flags) -> tuple[Indices, Points]:
    """Find the lone edges at these edges' corners: paint under a neighbour must stop at them.

    Return whose corner each is at, and the two ends of its first pixels, running as theirs do.
    """
    rim = np.flatnonzero(lone & (abs(segments.step) >= 2.0 * TOUCHING))
    start, step = segments.start[rim], segments.step[rim]
    stub = step * np.minimum(_STUB / abs(step), 1.0)
    stubs = np.column_stack([start, start + stub, start + step - stub, start + step]).reshape(-1, 2)
    places = np.round(8.0 * np.column_stack([start, start + step]).ravel() + _ODD_PLACE)
    order = places.argsort()
    corners = np.round(8.0 * segments.start[chosen] + _ODD_PLACE)
    first, last = (places[order].searchsorted(corners, side) for side in ("left", "right"))
    corner, place = spread(np.minimum(last - first, 4))
    found, borrower = order[first[corner] + place], segments.owner[chosen[corner]]
    lender, winding = segments.owner[rim[found // 2]], np.sign(segments.twice_areas())
    stubs = np.where(
        (winding[borrower] == winding[lender])[:, None], stubs[found], stubs[found, ::-1]
    )
    return borrower[borrower != lender], stubs[borrower != lender]
